//! Puts a [`Miss`] into words.

use super::habits::expressions as foreign;
use super::skip::{is_stray_brace, merge_marker_end};
use crate::diagnostic::{Code, Finding, quoted};
use crate::lex::Kind;
use crate::limits;
use crate::parse::conflicts;
use crate::parse::kit::lookahead::{declaration, starts_line_afresh};
use crate::parse::kit::{Expected, Miss, Tokens};

use crate::source::{Span, indentation, line_end};

/// `found` is the token that did not fit.
pub fn explain(miss: Miss, found: Tokens<'_>) -> Finding {
    let plain = || match miss.expected {
        Expected::LessNesting => {
            too_much(found, format!("this nests more than {} deep", limits::NESTING))
        }
        Expected::FewerParts => {
            too_much(found, format!("this type has more than {} parts", limits::NESTING))
        }
        Expected::ShorterChain => {
            too_much(found, format!("this expression has more than {} operators", limits::CHAIN))
        }
        Expected::Token(Kind::Semicolon) => missing_semicolon(found),
        Expected::Token(Kind::Comma) => missing_comma(found),
        Expected::Token(kind) => unexpected(found, &format!("`{}`", spelling(kind)), true),
        Expected::Closer(kind, opener) => unclosed(found, kind, opener),
        Expected::Part(what) => unexpected(found, what, true),
        Expected::Item(what) => unexpected(found, what, false),
    };
    bad_text(found).or_else(|| foreign::habit(found, miss.expected)).unwrap_or_else(plain)
}

fn too_much(found: Tokens<'_>, message: String) -> Finding {
    Finding::new(Code::LimitExceeded, found.span(), message)
        .label("past the limit here")
        .help("split it into smaller parts")
}

/// A quote that is not closed turns the rest of its line inside out, so it explains whatever went
/// wrong before it on that line.
pub fn unclosed_quote_on_line(found: Tokens<'_>) -> Option<Tokens<'_>> {
    let is_on_line = |next: &Tokens<'_>| {
        found.cx.burn_fuel((next.token.span.end - next.previous_end) as usize);
        next.offset() == found.offset() || (!next.starts_line() && found.cx.has_fuel())
    };
    found.onward().take(256).take_while(is_on_line).find(|next| next.token.kind.is_unclosed_quote())
}

/// Text that is wrong wherever it stands.
fn bad_text(found: Tokens<'_>) -> Option<Finding> {
    if let Some(end) = merge_marker_end(found) {
        return Some(conflicts::marker(found.cx.span(Span::new(found.offset(), end))));
    }
    let character = found.text().chars().next()?;
    match found.token.kind {
        Kind::UnclosedComment => {
            let opener = found.cx.span(Span::new(found.offset(), found.offset() + 2));
            let finding =
                Finding::new(Code::UnterminatedComment, opener, "this comment is never closed");
            Some(
                finding
                    .label("no `*/` matches this")
                    .help("comments nest: each `/*` inside needs its own `*/`"),
            )
        }
        Kind::LongWord => Some(
            too_much(found, format!("this word has more than {} characters", limits::WORD))
                .help("shorten it"),
        ),
        Kind::Stray if matches!(character, '“' | '”' | '„' | '‘' | '’') => {
            Some(curly_quote(found, character))
        }
        Kind::Stray if !character.is_ascii_graphic() => {
            let message =
                format!("the character U+{:04X} cannot stand in code", u32::from(character));
            let finding = Finding::new(Code::InvalidCharacter, found.span(), message);
            Some(match character {
                '\u{A0}' => finding
                    .label("a no-break space")
                    .fix("Use a plain space", [(found.span(), " ")]),
                _ => finding
                    .label("not ASCII text")
                    .help("such characters are allowed only in strings and comments"),
            })
        }
        _ => unclosed_quote_on_line(found).map(unclosed_quote),
    }
}

fn unclosed_quote(quote: Tokens<'_>) -> Finding {
    let (code, message, label) = match quote.token.kind {
        Kind::UnclosedString => {
            (Code::UnterminatedString, "this string is not closed on its line", "no closing `\"`")
        }
        _ => (Code::UnterminatedName, "this name is not closed on its line", "no closing `'`"),
    };
    let help = match quote.text().ends_with("\\\"") {
        true => "`\\\"` is a quote inside the string; write `\\\\` for a backslash",
        false => "a quote is missing here or earlier on the line",
    };
    Finding::new(code, quote.span(), message).label(label).help(help)
}

fn curly_quote(found: Tokens<'_>, opener: char) -> Finding {
    let (straight, closers) = if matches!(opener, '‘' | '’') {
        ("'", &['’', '‘'][..])
    } else {
        ("\"", &['”', '“'][..])
    };
    let finding = Finding::new(
        Code::CurlyQuote,
        found.span(),
        "typographic quotes are not quotes to the compiler",
    )
    .label(format!("write `{straight}`"))
    .help("word processors and web pages curl quotes; retype them");
    let (text, start) = (found.cx.text, found.token.span.end as usize);
    let line = &text[start..line_end(text, start)];
    match line
        .find(closers)
        .filter(|&at| !line[..at].contains([straight.as_bytes()[0] as char, '\\']))
    {
        Some(at) => {
            let closer = found.cx.span(Span::of(start + at..start + at + opener.len_utf8()));
            finding.fix("Use straight quotes", [(found.span(), straight), (closer, straight)])
        }
        None => finding,
    }
}

fn missing_semicolon(found: Tokens<'_>) -> Finding {
    let ends_here = (matches!(found.token.kind, Kind::CloseBrace | Kind::End)
        && !is_stray_brace(found))
        || starts_line_afresh(found)
        || declaration(found).is_some();
    if !ends_here && !found.starts_line() && !found.is_word() {
        return unexpected(found, "`;`", false);
    }
    let finding = Finding::new(
        Code::MissingSemicolon,
        found.after_previous(),
        format!("missing `;` before {}", describe(found)),
    )
    .label("expected `;`");
    match ends_here || starts_own_line(found) {
        true => finding.help("end it with `;`").fix("Insert `;`", [(found.after_previous(), ";")]),
        false => finding.help("end it with `;`, or join the two parts with an operator"),
    }
}

/// A line that is indented further may go on with the last one, after a missing operator.
pub fn starts_own_line(input: Tokens<'_>) -> bool {
    input.starts_line()
        && input.is_word()
        && input.indentation() <= indentation(input.cx.text, input.previous_end as usize)
}

pub fn missing_comma(found: Tokens<'_>) -> Finding {
    Finding::new(
        Code::MissingComma,
        found.after_previous(),
        format!("missing `,` before {}", describe(found)),
    )
    .label("expected `,`")
    .help("separate the items with commas")
}

fn unclosed(found: Tokens<'_>, closer: Kind, opener: u32) -> Finding {
    let code = if closer == Kind::CloseBrace { Code::MissingBrace } else { Code::UnclosedBracket };
    let (closer, opener_span) = (spelling(closer), found.cx.span(Span::new(opener, opener + 1)));
    let message = format!("missing `{closer}` before {}", describe(found));
    if let Some(call) = found.cx.call_at(opener) {
        return Finding::new(code, call, message).label("opened in this expansion");
    }
    let finding = Finding::new(code, found.after_previous(), message)
        .label(format!("expected `{closer}`"))
        .related(opener_span, "to close this")
        .help(format!("add the `{closer}` here, or earlier if an inner part should end first"));
    // With one word or number inside, the closer can go nowhere else.
    let inside = &found.cx.text[opener as usize + 1..found.previous_end.max(opener + 1) as usize];
    let is_single =
        inside.len() < 128 && inside.trim().bytes().all(crate::lex::words::is_word_byte);
    match is_single
        && matches!(found.token.kind, Kind::Semicolon | Kind::OpenBrace)
        && closer != "}"
    {
        true => finding.fix("Insert the closing bracket", [(found.after_previous(), closer)]),
        false => finding,
    }
}

/// If the line ends where something must follow, the gap is at fault and not the next line.
fn unexpected(found: Tokens<'_>, what: &str, may_be_gap: bool) -> Finding {
    let is_gap =
        found.is(Kind::End) || (may_be_gap && found.starts_line() && found.previous_end > 0);
    // A macro that ends with an operator is at fault too.
    let call = found
        .previous_end
        .checked_sub(1)
        .and_then(|last| found.cx.call_at(last))
        .filter(|_| may_be_gap);
    let span = call.unwrap_or_else(|| if is_gap { found.after_previous() } else { found.span() });
    Finding::new(Code::UnexpectedToken, span, format!("expected {what}, found {}", describe(found)))
        .label(format!("expected {what}"))
        .help("something is missing before this, or it does not belong here")
}

fn describe(found: Tokens<'_>) -> String {
    match found.token.kind {
        Kind::End => "the end of the text".to_owned(),
        Kind::Directive => "`#`".to_owned(),
        _ => quoted(found.text()),
    }
}

fn spelling(kind: Kind) -> &'static str {
    match kind {
        Kind::OpenParen => "(",
        Kind::CloseParen => ")",
        Kind::OpenBracket => "[",
        Kind::CloseBracket => "]",
        Kind::OpenBrace => "{",
        Kind::CloseBrace => "}",
        Kind::Semicolon => ";",
        Kind::Comma => ",",
        Kind::Dot => ".",
        Kind::Colon => ":",
        Kind::Question => "?",
        Kind::Equals => "=",
        Kind::Less => "<",
        Kind::Greater => ">",
        _ => "…",
    }
}
