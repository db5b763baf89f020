//! States and their code.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::separated_list1;
use nom::sequence::delimited;

use super::class::extends;
use super::declarations::member;
use super::modifiers::modifiers;
use super::statements::any_statement;
use super::text::{doc, macro_call};
use crate::ast::{Declaration, Ident, Ignores, State, Statement};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::lookahead::{self, ends_code, ends_state};
use crate::parse::kit::{
    Res, Tokens, at, leading, name, nested, parenthesized, spanned, token, when,
};
use crate::parse::recover::braces::{close, items_of, repaired, unread};
use crate::parse::recover::habits::check_for_unlabelled_code;
use crate::parse::recover::openers::open;
use crate::parse::recover::report::{report_missing_comma, semicolon};
use crate::parse::validate::placement::{Place, function_after_label};

/// `auto state() Idle extends Rest { … }`, whose keyword is known to stand at `head`.
pub fn state<'a>(head: Tokens<'a>) -> impl Fn(Tokens<'a>) -> Res<'a, State> {
    move |input| {
        let before = modifiers(Some(Role::State), |modifier| modifier.offset() < head.offset());
        let editable =
            when(at(Kind::OpenParen), parenthesized(when(Tokens::is_word, name("a category"))));
        let header = (
            doc,
            before,
            leading(Keyword::State),
            editable,
            name("the state's name"),
            extends,
            when(at(Kind::Macro), macro_call),
        );
        let (rest, (doc, modifiers, (), editable, name, extends, header_macro)) =
            { header }.parse_complete(input)?;
        let is_skipped = input.cx.mode.skips_bodies;
        let (rest, (members, code)) = match is_skipped {
            true => unread(ends_state).map(|_| (Vec::new(), Vec::new())).parse_complete(rest)?,
            false => nested(repaired(state_body, ends_state))(rest)?,
        };
        let (span, is_editable) = (rest.since(input), editable.is_some());
        Ok((
            rest,
            State {
                span,
                doc,
                modifiers,
                is_editable,
                name,
                extends,
                header_macro,
                members,
                code,
                is_skipped,
            },
        ))
    }
}

/// `{ ignores Pop; function Fill() {} Begin: Sleep(1); }`
fn state_body(opener: Tokens<'_>) -> Res<'_, (Vec<Declaration>, Vec<Statement>)> {
    let (input, ()) = open(opener, ends_state)?;
    let starts_code = |next: Tokens<'_>| next.is_word() && next.following_byte() == b':';
    let (input, members) =
        items_of(opener, input, state_member, |next| starts_code(next) || ends_state(next));
    let (input, code) = items_of(opener, input, state_statement, ends_code);
    Ok((close(opener, input), (members, code)))
}

fn state_member(input: Tokens<'_>) -> (Tokens<'_>, Declaration) {
    check_for_unlabelled_code(input);
    member(Place::State)(input)
}

fn state_statement(input: Tokens<'_>) -> (Tokens<'_>, Statement) {
    if lookahead::declaration(input).is_some_and(Keyword::declares_function) {
        input.cx.error(input.offset(), || function_after_label(input));
    }
    any_statement(input)
}

/// `ignores Pop, Fill;`
pub fn ignores(input: Tokens<'_>) -> Res<'_, Ignores> {
    spanned(delimited(leading(Keyword::Ignores), member_names, semicolon))
        .map(|(names, span)| Ignores { span, names })
        .parse_complete(input)
}

/// `Pop, Fill`
pub fn member_names(input: Tokens<'_>) -> Res<'_, Vec<Ident>> {
    separated_list1(comma_between_names, cut(name("a member's name"))).parse_complete(input)
}

fn comma_between_names(input: Tokens<'_>) -> Res<'_, ()> {
    if input.is(Kind::Word)
        && matches!(input.following_byte(), b',' | b';')
        && lookahead::statement(input).is_none()
    {
        report_missing_comma(input);
        return Ok((input, ()));
    }
    token(Kind::Comma)(input)
}
