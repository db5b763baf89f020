//! Located text, and the bridge from byte rules to it.

use nom::combinator::success;
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Input, Parser};
use nom_locate::LocatedSpan;

use crate::source::Span;

/// The result of a rule over plain bytes. Its failure carries nothing, so trying one is free.
pub(crate) type Scan<'a, T> = IResult<&'a [u8], T, ()>;

/// Text that knows its place in the file, with the state `X` of the grammar that reads it.
pub(crate) type Located<'a, X = ()> = LocatedSpan<&'a str, Origin<X>>;

/// Slicing a `LocatedSpan` counts the newlines that it passes, so text from the middle of a file
/// starts afresh and remembers its offset here.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Origin<X> {
    base: u32,
    pub state: X,
}

impl<X> Origin<X> {
    pub fn with_state(self, state: X) -> Self {
        Self { state, ..self }
    }
}

/// The part of `text` that `span` covers.
#[inline]
pub(crate) fn locate<X>(text: &str, span: Span, state: X) -> Located<'_, X> {
    Located::new_extra(&text[span.range()], Origin { base: span.start, state })
}

/// The offset in the file at which `input` starts.
#[inline]
pub(crate) fn offset<X>(input: &Located<'_, X>) -> u32 {
    input.extra.base + input.location_offset() as u32
}

/// Runs a byte rule on located text, and gives its output with its span.
/// The rule must stop at an ASCII byte or at the end, so that it never splits a character.
#[inline]
pub(crate) fn lexeme<'a, X: Clone, O, E: ParseError<Located<'a, X>>>(
    rule: impl Parser<&'a [u8], Output = O, Error = ()>,
) -> impl FnMut(Located<'a, X>) -> IResult<Located<'a, X>, (O, Span), E> {
    padded_lexeme(success(()), rule)
}

/// The same, after padding that is no part of the span. Every token's span is made here, from the
/// place that nom_locate gives. The text is split only once, since each split counts newlines.
#[inline]
pub(crate) fn padded_lexeme<'a, X: Clone, O, E: ParseError<Located<'a, X>>>(
    mut padding: impl Parser<&'a [u8], Output = (), Error = ()>,
    mut rule: impl Parser<&'a [u8], Output = O, Error = ()>,
) -> impl FnMut(Located<'a, X>) -> IResult<Located<'a, X>, (O, Span), E> {
    move |input| {
        let bytes = input.fragment().as_bytes();
        let start = padding.parse_complete(bytes).map_or(bytes, |(start, ())| start);
        let Ok((after, output)) = rule.parse_complete(start) else {
            return Err(nom::Err::Error(E::from_error_kind(input, ErrorKind::Fail)));
        };
        let rest = input.take_from(bytes.len() - after.len());
        let (end, length) = (offset(&rest), (start.len() - after.len()) as u32);
        Ok((rest, (output, Span::new(end - length, end))))
    }
}

/// One given byte.
#[inline]
pub(crate) fn byte<'a>(wanted: u8) -> impl Fn(&'a [u8]) -> Scan<'a, u8> {
    byte_if(move |found| found == wanted)
}

/// One byte that passes a test.
#[inline]
pub(crate) fn byte_if<'a>(test: impl Fn(u8) -> bool) -> impl Fn(&'a [u8]) -> Scan<'a, u8> {
    move |input| match input {
        [first, rest @ ..] if test(*first) => Ok((rest, *first)),
        _ => Err(nom::Err::Error(())),
    }
}

/// Everything up to the line break.
#[inline]
pub(crate) fn rest_of_line(input: &[u8]) -> Scan<'_, &[u8]> {
    Ok(input.take_split(memchr::memchr2(b'\n', b'\r', input).unwrap_or(input.len())))
}
