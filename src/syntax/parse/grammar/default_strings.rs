//! Strings in defaults and config files, which each generation reads in its own way.

use nom::combinator::opt;

use super::default_text::*;
use crate::ast::{LiteralValue, ValueForm};
use crate::source::{Dialect, Sign, Span, line_end};
use crate::syntax::lex::located::{byte, lexeme, offset, skip};
use crate::syntax::lex::quoted;
use crate::syntax::parse::wording;

/// `"text"`
pub fn string(input: Text<'_>) -> Read<'_, ValueForm> {
    let (rest, ((_, inside, closer), _)) =
        lexeme((byte(b'"'), quoted::string_text, opt(byte(b'"'))))(input)?;
    let cx = input.extra.state.cx;
    if closer.is_none() {
        cx.reports.add(wording::unclosed_default_string(cx.byte_at(offset(&input))));
    }
    let more = closer.map_or(0, |_| up_to_last_quote(rest));
    let text = &input.fragment()[1..=inside.len() + more];
    Ok((skip(rest, more), ValueForm::Literal(LiteralValue::String(value_of(input, text)))))
}

/// In UE2, a line's string ends at its last quote: `"the "Big One". More"`. Gives how far that
/// lies beyond the first closing quote.
fn up_to_last_quote(rest: Text<'_>) -> usize {
    let Layout { cx, within, is_config, .. } = rest.extra.state;
    if within != Within::Line || is_config || matches!(rest.as_bytes(), [] | [b'\r' | b'\n', ..]) {
        return 0;
    }
    let line = &rest.fragment()[..line_end(rest.fragment(), 0)];
    cx.burn_fuel(line.len());
    let is_separated = line.trim_ascii_start().starts_with([';', '|', '/', '}']);
    let text = line.trim_ascii_end().trim_end_matches(';');
    if is_separated || !text.ends_with('"') || !cx.has_fuel() {
        return 0;
    }
    cx.note(Sign::Dependent);
    if cx.mode.values() == Dialect::Ue2 { text.len() } else { 0 }
}

fn value_of(opener: Text<'_>, text: &str) -> Box<str> {
    let Layout { cx, is_config, .. } = opener.extra.state;
    if !text.contains('\\') {
        return text.into();
    }
    let dialect = cx.mode.values();
    if is_config {
        return quoted::unescape(text, dialect);
    }
    let (value, garbled) = quoted::unescape_default(text, dialect);
    if Dialect::ALL.iter().any(|&other| quoted::unescape_default(text, other).0 != value) {
        cx.note(Sign::Dependent);
    }
    if let Some(start) = garbled.map(|at| offset(&opener) + 1 + at as u32) {
        cx.reports.add(wording::garbled_escape(cx.span(Span::new(start, start + 1))));
    }
    value
}
