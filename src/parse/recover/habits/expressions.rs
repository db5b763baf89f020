//! Expressions that are right in another language, told by the text around a miss.

use crate::diagnostic::{Code, Finding, quoted};
use crate::lex::Kind;
use crate::lex::words::is_word_byte;
use crate::parse::kit::{Expected, Tokens};
use crate::source::Span;

/// Other languages' operators, each with ours.
const OPERATORS: [(&str, &str); 8] = [
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=<", "<="),
    ("=>", ">="),
    (":=", "="),
    ("->", "."),
    ("::", "."),
];

/// `found` is the token that did not fit.
pub fn habit(found: Tokens<'_>, expected: Expected) -> Option<Finding> {
    number(found, expected)
        .or_else(|| operator(found))
        .or_else(|| assignment(found, expected))
        .or_else(|| after_operand(found, expected))
}

fn wrong(span: Span, message: impl Into<String>, label: &str, help: impl Into<String>) -> Finding {
    Finding::new(Code::UnexpectedToken, span, message.into())
        .label(label.to_owned())
        .help(help.into())
}

/// The last of the text before `found`: enough for any habit, and a bound on the search.
fn before(found: Tokens<'_>) -> &[u8] {
    let end = found.offset() as usize;
    &found.cx.text.as_bytes()[end.saturating_sub(128)..end]
}

/// The text without its last word, and that word.
fn split_last_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_end();
    text.split_at(text.iter().rposition(|&byte| !is_word_byte(byte)).map_or(0, |at| at + 1))
}

/// `1,5`, `.5`, and the commas of `(1,2,3)` and `A[1,2]`.
fn number(found: Tokens<'_>, expected: Expected) -> Option<Finding> {
    let (earlier, word) = split_last_word(before(found));
    let is_after_number = found.touches_previous()
        && !word.is_empty()
        && word.iter().all(u8::is_ascii_digit)
        && !earlier.ends_with(b".");
    let span = found.span();
    Some(match (found.bytes(), expected) {
        ([b',', ..], Expected::Closer(Kind::CloseBracket, _))
            if found.advance().following_byte() == b']' =>
        {
            let help = "for a second dimension, make an array of structs that each hold an array";
            wrong(span, "an array has only one index", "expected `]`", help)
        }
        ([b',', b'0'..=b'9', ..], Expected::Closer(Kind::CloseParen, _))
            if is_after_number && found.advance().following_byte() == b',' =>
        {
            wrong(
                span,
                "parentheses hold only one value",
                "expected `)`",
                "for a vector, write `vect(1,2,3)`",
            )
        }
        ([b',', b'0'..=b'9', ..], _) if is_after_number => {
            Finding::new(Code::DecimalComma, span, "a comma is not a decimal point")
                .label("the number ends here")
                .help("write a dot, as in `1.5`")
        }
        ([b'.', b'0'..=b'9', ..], Expected::Part(_) | Expected::Item(_)) => wrong(
            span,
            "a number must start with a digit",
            "expected `0` before this",
            "write `0.5`, not `.5`",
        ),
        _ => return None,
    })
}

/// `A === B`, `A->B`. The first part may have been read as an operator of ours.
fn operator(found: Tokens<'_>) -> Option<Finding> {
    let (text, at) = (found.cx.text.as_bytes(), found.offset() as usize);
    OPERATORS.into_iter().find_map(|(theirs, ours)| {
        let mut starts = at.saturating_sub(theirs.len() - 1)..=at;
        let start = starts.find(|&start| text[start..].starts_with(theirs.as_bytes()))?;
        // `class<>` lacks a type, and `F() -> int` reaches for no member.
        let (_, word) = split_last_word(&before(found)[..before(found).len() - (at - start)]);
        let is_type =
            [&b"class"[..], b"array", b"delegate"].iter().any(|ty| word.eq_ignore_ascii_case(ty));
        let is_spaced = text[..start].last().is_none_or(u8::is_ascii_whitespace);
        (!is_type && (ours != "." || !is_spaced)).then(|| {
            let span = found.cx.span(Span::of(start..start + theirs.len()));
            wrong(
                span,
                format!("`{theirs}` is not an operator"),
                "no such operator",
                format!("write `{ours}`"),
            )
        })
    })
}

/// `A |= B`, `if (A = B)`
fn assignment(found: Tokens<'_>, expected: Expected) -> Option<Finding> {
    let is_after_operator = before(found).last().is_some_and(|byte| b"%|&^<>".contains(byte));
    Some(match (found.bytes(), expected) {
        ([b'=', ..], Expected::Part(_)) if is_after_operator => {
            let help = "write it out, as in `A = A | B`";
            wrong(found.span(), "this operator has no form with `=`", "no such operator", help)
        }
        (_, Expected::Closer(Kind::CloseParen, _))
            if found.is(Kind::Equals) && !found.starts_line() =>
        {
            Finding::new(
                Code::AssignmentInExpression,
                found.span(),
                "`=` cannot stand inside an expression",
            )
            .label("this assigns")
            .help("compare with `==`, or assign in a statement of its own")
        }
        _ => return None,
    })
}

/// What goes on where an expression seemed to be over: `A and B`, `not A`, `(int)A`, `class"A"`.
fn after_operand(found: Tokens<'_>, expected: Expected) -> Option<Finding> {
    if found.starts_line() || !matches!(expected, Expected::Closer(..) | Expected::Token(_)) {
        return None;
    }
    let ((_, word), is_word) = (split_last_word(before(found)), found.is(Kind::Word));
    let last = |length: usize| {
        found.cx.span(Span::new(found.previous_end - length as u32, found.previous_end))
    };
    let is_plain_gap = found.offset() - found.previous_end <= 1;
    Some(if ["and", "or"].iter().any(|word| found.text().eq_ignore_ascii_case(word)) {
        let message = format!("{} is not an operator", quoted(found.text()));
        wrong(found.span(), message, "expected a symbol", "write `&&` for and, and `||` for or")
    } else if is_plain_gap && is_word && word.eq_ignore_ascii_case(b"not") {
        wrong(last(word.len()), "`not` is not an operator", "expected a symbol", "write `!`")
    } else if found.is(Kind::String)
        && found.touches_previous()
        && word.eq_ignore_ascii_case(b"class")
    {
        let help = "write `class'Lamp'`";
        wrong(found.span(), "an object's name stands in single quotes", "this is a string", help)
    } else {
        let ty = cast_type(before(found))
            .filter(|_| is_plain_gap && (is_word || found.is(Kind::Number)))?;
        let help = format!("write {}", quoted(format!("{ty}({})", found.text())));
        wrong(
            last(ty.len() + 2),
            "a cast is written like a call",
            "the parentheses go around the value",
            help,
        )
    })
}

/// The `int` of text that ends in `(int)`, where that is no call's argument.
fn cast_type(text: &[u8]) -> Option<&str> {
    let inside =
        text.trim_ascii_end().strip_suffix(b")").filter(|inside| !inside.ends_with(b" "))?;
    let (earlier, ty) = split_last_word(inside);
    let (earlier, callee) = split_last_word(earlier.strip_suffix(b"(")?);
    let is_call = if callee.is_empty() {
        earlier.ends_with(b"]")
    } else {
        !callee.eq_ignore_ascii_case(b"return")
    };
    str::from_utf8(ty)
        .ok()
        .filter(|ty| !is_call && ty.starts_with(|first: char| first.is_ascii_alphabetic()))
}
