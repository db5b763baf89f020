//! Reports a slip once, and finds where to go on.

use super::explain::{explain, missing_comma, starts_own_line, unclosed_quote_on_line};
use super::skip::is_stray_brace;
use crate::ast::Invalid;
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::kit::lookahead;
use crate::parse::kit::{Expected, Miss, Reads, Res, Tokens, fail};

/// Goes from an item's start, past the token at fault, to where the next item can start.
pub type Skip = for<'a> fn(start: Tokens<'a>, fault: Tokens<'a>) -> Tokens<'a>;

/// Reports a miss, and gives the last token that it explains.
#[cold]
pub fn report(input: Tokens<'_>, miss: Miss) -> Tokens<'_> {
    let found = input.resume(miss.after);
    input.cx.error(found.offset(), || explain(miss, found));
    let last =
        input.cx.is_explaining().then(|| unclosed_quote_on_line(found)).flatten().unwrap_or(found);
    input.cx.stay_quiet_through(last.offset());
    last
}

/// Reports that something is missing here, for a rule that goes on as if it were not.
pub fn report_missing(input: Tokens<'_>, expected: Expected) {
    report(input, Miss::new(input, expected));
}

/// A rule that cannot fail: text that it does not match is reported, skipped and left as `Invalid`.
#[inline]
pub fn or_invalid<'a, T>(
    mut rule: impl Reads<'a, T>,
    skip: Skip,
    invalid: impl Fn(Invalid) -> T,
) -> impl FnMut(Tokens<'a>) -> (Tokens<'a>, T) {
    move |start| {
        let mark = start.cx.mark();
        rule.parse_complete(start).unwrap_or_else(|error| {
            let miss = Miss::of(error, start);
            if start.cx.has_error_from(start.offset()) {
                start.cx.stay_quiet_through(start.resume(miss.after).offset());
            } else {
                start.cx.roll_back(mark);
            }
            let rest = skip(start, report(start, miss));
            let rest = if rest.is(Kind::UnclosedComment) && start.cx.has_error_from(rest.offset()) {
                rest.advance()
            } else {
                rest
            };
            // What was skipped may have held the `if` of an `else`, or the brace that the end lacks.
            if rest.keyword() == Keyword::Else
                || (rest.is(Kind::End) && rest.previous_end > miss.after)
            {
                start.cx.stay_quiet_through(rest.offset());
            }
            (rest, invalid(Invalid { span: rest.since(start) }))
        })
    }
}

/// `;`. Where one is plainly missing, the item stands and the next is read as usual.
#[inline]
pub fn semicolon(input: Tokens<'_>) -> Res<'_, ()> {
    if input.is(Kind::Semicolon) {
        return Ok((input.advance(), ()));
    }
    let is_next_item = input.starts_line()
        && (input.is_word() || matches!(input.token.kind, Kind::Directive | Kind::Step));
    if is_next_item
        || (matches!(input.token.kind, Kind::CloseBrace | Kind::End) && !is_stray_brace(input))
        || lookahead::declaration(input).is_some()
    {
        let errors = input.cx.mark().errors;
        report_missing(input, Expected::Token(Kind::Semicolon));
        if input.cx.mark().errors > errors && starts_own_line(input) {
            input.cx.speak_again_after(input.previous_end);
        }
        return Ok((input, ()));
    }
    fail(input, Expected::Token(Kind::Semicolon))
}

/// Reports a `,` that can only be missing here.
pub fn report_missing_comma(input: Tokens<'_>) {
    match unclosed_quote_on_line(input) {
        Some(_) => report_missing(input, Expected::Token(Kind::Comma)),
        None => input.cx.error(input.offset(), || {
            missing_comma(input).fix("Insert `,`", [(input.after_previous(), ",")])
        }),
    }
}
