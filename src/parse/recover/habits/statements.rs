//! Statements as other languages write them.

use nom::Parser;

use super::keywords::starts_variable;
use crate::ast::{Call, Expr};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::regions::balanced;
use crate::lex::words::{Word, is_word_byte};
use crate::parse::grammar::expressions::full_expression;
use crate::parse::grammar::statements::assignment_or_expression;
use crate::parse::grammar::types;
use crate::parse::kit::{Res, Tokens, lookahead, speculate, token};
use crate::source::Span;

pub fn parenthesized_index(input: Tokens<'_>, call: &Call, index: &Expr) -> Finding {
    let span = Span::new(call.callee.span().end.min(index.span().start), call.span.end);
    let finding = Finding::new(
        Code::ParenthesizedIndex,
        span,
        "in code, an array element is written with `[ ]`",
    )
    .label("this is a call, which cannot be assigned to")
    .help("round brackets index an array only in `defaultproperties`");
    let opener = input
        .onward()
        .take(256)
        .find(|next| next.is(Kind::OpenParen) && next.span().start >= span.start);
    match opener.filter(|_| {
        span.end > span.start
            && call.name().is_some_and(|name| is_declared_as_array(input.cx.text, &name.text))
    }) {
        Some(opener) => finding.fix(
            "Use square brackets",
            [(opener.span(), "["), (Span::new(span.end - 1, span.end), "]")],
        ),
        None => finding,
    }
}

/// Whether the file shows that a name is an array's, and not a function's or a type's.
fn is_declared_as_array(text: &str, name: &str) -> bool {
    let text = &text.as_bytes()[..text.len().min(1 << 20)];
    memchr::memmem::find_iter(text, name).take(64).any(|at| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let follows_type =
            before.trim_ascii_end().ends_with(b">") && matches!(after, [b';' | b',' | b')', ..]);
        !before.last().copied().is_some_and(is_word_byte)
            && (after.starts_with(b"[") || follows_type)
    })
}

/// `elseif` or `elif`, which is read as the two words.
pub fn is_joined_else_if(input: Tokens<'_>) -> bool {
    let is_joined = input.is(Kind::Word)
        && ["elseif", "elsif", "elif"].iter().any(|word| input.text().eq_ignore_ascii_case(word))
        && input.following_byte() == b'(';
    if is_joined {
        input.cx.error(input.offset(), || {
            Finding::new(Code::MisspelledKeyword, input.span(), "`else if` is two words")
                .label("read as `else if`")
                .suggest(Some("else if"))
                .fix("Write `else if`", [(input.span(), "else if")])
        });
    }
    is_joined
}

/// The `int` of `for (int I = 0; …)`. Gives the text after the type.
pub fn loop_variable_type(input: Tokens<'_>) -> Res<'_, ()> {
    if !input.is_before_word() || !starts_variable(input) {
        return Ok((input, ()));
    }
    input.cx.error(input.offset(), || {
        Finding::new(Code::MissingKeyword, input.span(), "a `for` loop cannot declare its variable")
            .label("remove the type")
            .help("declare it with `local` at the top of the function")
    });
    types::ty.map(drop).parse_complete(input)
}

pub fn not_assignable(target: &Expr) -> Finding {
    Finding::new(Code::UnexpectedToken, target.span(), "this cannot be assigned to")
        .label("expected a variable")
        .help("only a variable, a member or an array element can stand before `=`")
}

/// `do … while (C);`
pub fn do_while(word: Tokens<'_>) -> Finding {
    let finding =
        Finding::new(Code::DoWhile, word.span(), "a `do` loop ends with `until`, not `while`")
            .label("expected `until`")
            .help("`until` stops when its condition is true, so negate the condition");
    let opener = word.advance();
    match balanced(b'(', b')')(opener.bytes()) {
        Ok((_, condition)) => {
            let end = word.cx.span(Span::at(opener.offset() + condition.len() as u32));
            finding.fix(
                "Write `until` with the opposite condition",
                [(word.span(), "until"), (opener.span(), "(!("), (end, ")")],
            )
        }
        Err(_) => finding,
    }
}

/// `if !(A)` or `if (A) && (B)`: the condition, if one stands here that no parentheses enclose.
#[cold]
pub fn bare_condition(input: Tokens<'_>) -> Option<(Tokens<'_>, Expr)> {
    let starts_body = |rest: &Tokens<'_>| matches!(rest.token.kind, Kind::OpenBrace | Kind::Word);
    input.cx.may_guess().then(|| speculate(input, full_expression))?.filter(starts_body)?;
    let (rest, condition) = full_expression(input).ok()?;
    input.cx.error(input.offset(), || {
        Finding::new(
            Code::UnexpectedToken,
            condition.span(),
            "the whole condition must stand in parentheses",
        )
        .label("put `( )` around this")
        .help("write `if (!A)` or `if ((A) && (B))`")
    });
    // What follows may be the rest of a slip, and no statement.
    input.cx.stay_quiet_through(rest.offset());
    Some((rest, condition))
}

/// The `then` of `if (C) then …`. Gives the text after it.
#[inline]
pub fn stray_then(input: Tokens<'_>) -> Res<'_, ()> {
    let is_then = input.is(Kind::Word) && input.text().eq_ignore_ascii_case("then");
    if !is_then || !(input.is_before_word() || input.following_byte() == b'{') {
        return Ok((input, ()));
    }
    input.cx.error(input.offset(), || {
        Finding::new(Code::UnexpectedToken, input.span(), "an `if` has no `then`")
            .label("remove this")
            .help("the statement follows the `)`")
    });
    Ok((input.advance(), ()))
}

/// The `;` in a `for`, which `for (A, B, C)` and `for (A in B)` lack.
pub fn end_of_clause(input: Tokens<'_>) -> Res<'_, ()> {
    if input.is(Kind::CloseParen) || input.text().eq_ignore_ascii_case("in") {
        input.cx.error(input.offset(), || {
            Finding::new(
                Code::UnexpectedToken,
                input.span(),
                "a `for` has three parts, separated by `;`",
            )
            .label("expected `;` before this")
            .help("write `for (I = 0; I < Count; I++)`")
        });
    }
    token(Kind::Semicolon)(input)
}

/// A statement among a state's functions.
pub fn check_for_unlabelled_code(input: Tokens<'_>) {
    let is_plain = input.is(Kind::Word) && input.token.word == Word::PLAIN;
    let is_statement =
        || speculate(input, assignment_or_expression).is_some_and(|end| end.is(Kind::Semicolon));
    let is_control =
        || lookahead::statement(input).is_some() && lookahead::declaration(input).is_none();
    if input.cx.may_guess() && if is_plain { is_statement() } else { is_control() } {
        input.cx.error(input.offset(), || {
            Finding::new(
                Code::UnexpectedToken,
                input.span(),
                "a state's code must start with a label",
            )
            .label("this is outside any function")
            .help("write `Begin:` before it, after the state's functions")
        });
    }
}
