//! The replication block.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::{preceded, terminated};

use super::control_flow::condition;
use super::states::member_names;
use super::text::macro_call;
use crate::ast::{Replication, ReplicationEntry, ReplicationRule};
use crate::diagnostic::{Code, Finding, Level};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::Sign;
use crate::parse::kit::lookahead::{declaration, misspelling_of};
use crate::parse::kit::{Expected, Res, Since, Tokens, fail, keyword, leading, spanned, token};
use crate::parse::recover::braces::{block_of, repaired, unread};
use crate::parse::recover::report::{or_invalid, semicolon};
use crate::parse::recover::skip::skip_statement;
use crate::source::Dialect;

/// `replication { reliable if (bNetOwner) Ammo; }`
pub fn replication(input: Tokens<'_>) -> Res<'_, Replication> {
    let is_skipped = input.cx.mode.skips_bodies;
    let entries = |body| match is_skipped {
        true => unread(ends_block).map(|_| Vec::new()).parse_complete(body),
        false => repaired(
            block_of(or_invalid(entry, skip_statement, ReplicationEntry::Invalid), ends_block),
            ends_block,
        )(body),
    };
    spanned(preceded(leading(Keyword::Replication), entries))
        .map(|(entries, span)| Replication { span, entries, is_skipped })
        .parse_complete(input)
}

fn ends_block(input: Tokens<'_>) -> bool {
    declaration(input).is_some()
}

fn entry(input: Tokens<'_>) -> Res<'_, ReplicationEntry> {
    match input.token.kind {
        Kind::Macro => terminated(macro_call, opt(token(Kind::Semicolon)))
            .map(ReplicationEntry::Macro)
            .parse_complete(input),
        _ => rule.map(ReplicationEntry::Rule).parse_complete(input),
    }
}

/// `reliable if (bNetOwner) Ammo, Reload;`
fn rule(input: Tokens<'_>) -> Res<'_, ReplicationRule> {
    let (rest, is_reliable) = reliability(input)?;
    if rest.keyword() != Keyword::If {
        return fail(rest, Expected::Item("`if`"));
    }
    let (rest, (condition, names)) =
        terminated((condition, member_names), semicolon).parse_complete(rest.advance())?;
    if is_reliable.is_some() {
        input.cx.note(Sign::BeforeUe3);
        let finding = Finding::new(
            Code::RemovedSyntax,
            input.span(),
            "UE3's replication block takes a bare `if`",
        );
        let finding = finding
            .label("remove this")
            .help("mark functions `reliable server` or `reliable client` instead");
        input.cx.report(finding.level_in(Dialect::Ue2, Level::Inapplicable));
    } else if !input.cx.has_error_from(input.offset()) {
        input.cx.note_later_syntax(
            input.span(),
            Since::Ue3,
            "before UE3, `reliable` or `unreliable` must precede the `if`",
        );
    }
    Ok((rest, ReplicationRule { span: rest.since(input), is_reliable, condition, names }))
}

fn reliability(input: Tokens<'_>) -> Res<'_, Option<bool>> {
    match misspelling_of(input, &[Keyword::Reliable, Keyword::Unreliable]) {
        Some(meant) => {
            value(Some(meant == Keyword::Reliable), leading(meant)).parse_complete(input)
        }
        None => opt(alt((
            value(true, keyword(Keyword::Reliable)),
            value(false, keyword(Keyword::Unreliable)),
        )))
        .parse_complete(input),
    }
}
