//! The text of defaults and config files, which is read by line and without tokens.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use crate::ast::{Ident, Junk, MacroCall, Name};
use crate::limits;
use crate::source::Span;
use crate::syntax::lex::located::{Located, Scan, byte, lexeme, offset, skip};
use crate::syntax::lex::regions::balanced;
use crate::syntax::lex::trivia::{blanks, block_comment, trivia};
use crate::syntax::lex::words::{is_word_byte, word};
use crate::syntax::lex::{macro_name, quoted};
use crate::syntax::parse::kit::Context;
use crate::syntax::parse::wording;

pub type Text<'a> = Located<'a, Layout<'a>>;
pub type Read<'a, T> = IResult<Text<'a>, T, ()>;

/// What surrounds the text being read.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub cx: &'a Context<'a>,
    /// In `{ }` a line break is white space. Elsewhere it ends every open bracket and quote.
    pub is_braced: bool,
    pub within: Within,
    pub is_config: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Line,
    Parentheses,
    /// The `Begin Object` line, where white space ends a value.
    Header,
}

impl<'a> Layout<'a> {
    pub fn lines(cx: &'a Context<'a>) -> Self {
        Self { cx, is_braced: false, within: Within::Line, is_config: false }
    }

    pub fn header(cx: &'a Context<'a>) -> Self {
        Self { within: Within::Header, ..Self::lines(cx) }
    }
}

/// The same text inside other brackets.
pub fn laid_out<'a>(input: Text<'a>, layout: Layout<'a>) -> Text<'a> {
    input.map_extra(|origin| origin.with_state(layout))
}

/// A key, or a word that unknown macros are pasted into.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ident(input: Text<'_>) -> Read<'_, Ident> {
    let (rest, (text, span)) = lexeme(|bytes| match word(bytes) {
        Ok(([b'`', ..], _)) | Err(_) => pasted_word(bytes),
        plain => plain,
    })(input)?;
    let text = Name::at_start_of(input.fragment(), text.len());
    Ok((rest, Ident { span: input.extra.state.cx.span(span), text }))
}

/// ``Slot`{Number}Name``
#[inline(never)]
fn pasted_word(input: &[u8]) -> Scan<'_, &[u8]> {
    let more = many0_count(alt((macro_name, take_while1(is_word_byte))));
    recognize((opt(word), macro_name, more)).parse_complete(input)
}

/// `` `Extra(A, B="x") ``: a macro that was not found.
pub fn macro_call(input: Text<'_>) -> Read<'_, MacroCall> {
    let cx = input.extra.state.cx;
    let (mut rest, _) = lexeme((macro_name, take_while(is_word_byte)))(input)?;
    if rest.starts_with('(') && cx.has_fuel() {
        match lexeme::<_, _, ()>(balanced(b'(', b')'))(rest) {
            Ok((after, _)) => rest = after,
            Err(_) => cx.burn_fuel(rest.len()),
        }
    }
    let span = Span::new(offset(&input), offset(&rest));
    Ok((rest, MacroCall { span: cx.span(span), text: cx.raw(span) }))
}

/// One punctuation byte, after any gap.
pub fn punct<'a>(wanted: u8) -> impl Fn(Text<'a>) -> Read<'a, ()> {
    move |input| lexeme(byte(wanted))(after_gap(input)).map(|(rest, _)| (rest, ()))
}

/// Passes white space and comments, but a line break only in braces.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn after_gap(input: Text<'_>) -> Text<'_> {
    match input.as_bytes() {
        [..=b' ' | b'/', ..] => {
            skip(input, gap_length(input.as_bytes(), input.extra.state.is_braced))
        }
        _ => input,
    }
}

fn gap_length(input: &[u8], is_braced: bool) -> usize {
    let in_line = (blanks, many0_count((block_comment, blanks)));
    let gap = if is_braced { trivia(input) } else { in_line.map(drop).parse_complete(input) };
    gap.map_or(0, |(rest, ())| input.len() - rest.len())
}

/// The text up to the line's end, a comment, a `}` that it did not open, or a stop outside brackets and quotes.
pub fn junk<'a>(input: Text<'a>, stops: &[u8]) -> &'a str {
    let (bytes, mut at, mut depth) = (input.fragment().as_bytes(), 0, 0_usize);
    loop {
        at += match &bytes[at..] {
            [] | [b'\r' | b'\n', ..] | [b'/', b'/' | b'*', ..] => break,
            [first, ..] if depth == 0 && (*first == b'}' || stops.contains(first)) => break,
            // A stray quote, as in `"a"",B=1`, must not pair with the next value's.
            rest @ [b'"', next, ..] if !stops.contains(next) => {
                quoted::string_or_stray(rest).map_or(1, |(_, string)| string.len())
            }
            [bracket, ..] => {
                depth = (depth + usize::from(b"({".contains(bracket)))
                    .saturating_sub(usize::from(b")}".contains(bracket)));
                1
            }
        };
    }
    &input.fragment()[..at]
}

pub fn reported_junk(cx: &Context<'_>, span: Span) -> Junk {
    cx.reports.add(wording::ignored_text(cx.span(span)));
    Junk { span: cx.span(span) }
}

/// Runs a rule one level deeper. At the limit, the text is left to be junk.
pub fn deeper<'a, T>(input: Text<'a>, rule: impl FnOnce(Text<'a>) -> (Text<'a>, T)) -> Read<'a, T> {
    let (cx, start) = (input.extra.state.cx, offset(&input));
    if !cx.is_at_depth_limit() {
        return Ok(cx.deeper(|| rule(input)));
    }
    let finding = || wording::too_deep(cx.span(Span::at(start)), limits::NESTING);
    cx.reports.error(start, start + input.len() as u32, finding);
    Err(nom::Err::Error(()))
}

/// The span in the user's file of what lies between two points.
pub fn span_between(start: Text<'_>, rest: Text<'_>) -> Span {
    start.extra.state.cx.span(Span::new(offset(&start), offset(&rest)))
}
