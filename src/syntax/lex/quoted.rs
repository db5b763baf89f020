//! Strings and names.

use memchr::memrchr;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::combinator::{opt, recognize, value};
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{Input, Parser};

use super::located::{Scan, byte, byte_if, offset_of_any};
use crate::source::{Dialect, is_line_break};

/// A string, or else an open quote up to the last `\"` of its line. A search that goes on from there
/// does not take each `\"` for the start of another string, which would be quadratic.
pub(crate) fn string_or_stray(input: &[u8]) -> Scan<'_, &[u8]> {
    let (rest, (_, text)) = (byte(b'"'), string_text).parse_complete(input)?;
    let last_quote = if rest.starts_with(b"\"") { Some(text.len()) } else { memrchr(b'"', text) };
    Ok(input.take_split(last_quote.map_or(1, |at| at + 2)))
}

/// `"say \"hi\""`, with its quotes.
pub(crate) fn string(input: &[u8]) -> Scan<'_, &[u8]> {
    recognize(delimited(byte(b'"'), string_text, byte(b'"'))).parse_complete(input)
}

/// `'Lobby'`, with its quotes. Names have no escapes.
pub(crate) fn name(input: &[u8]) -> Scan<'_, &[u8]> {
    let text = take_till(|byte| byte == b'\'' || is_line_break(byte));
    recognize(delimited(byte(b'\''), text, byte(b'\''))).parse_complete(input)
}

/// `say \"hi\"`: what follows an opening quote, up to the closing quote or the line's end.
pub(crate) fn string_text(input: &[u8]) -> Scan<'_, &[u8]> {
    recognize(many0_count(alt((plain_text, escape)))).parse_complete(input)
}

/// `say `, with a last backslash if that is only the second byte of a wide character.
#[inline]
fn plain_text(input: &[u8]) -> Scan<'_, ()> {
    let (text, rest) = input.split_at(offset_of_any(input, b"\"\\\n\r"));
    match (text, rest) {
        ([], _) => Err(nom::Err::Error(())),
        ([.., 0x80..=0xFF], [b'\\', b'"', after @ ..]) if !is_in_step_after_escape(after) => {
            Ok((&rest[1..], ()))
        }
        _ => Ok((rest, ())),
    }
}

/// `\"`, `\\`, `\n`. A line break cannot be escaped.
#[inline]
fn escape(input: &[u8]) -> Scan<'_, ()> {
    value((), (byte(b'\\'), opt(byte_if(|byte| !is_line_break(byte))))).parse_complete(input)
}

/// The text of a string or name token without its quotes.
#[inline]
pub(crate) fn between_quotes(token: &str) -> &str {
    &token[1..token.len() - 1]
}

/// In Shift-JIS, GBK and Big5 a character may end in the byte of a backslash. Before a quote it
/// is an escape unless an escape would turn the rest of the line inside out.
fn is_in_step_after_escape(rest: &[u8]) -> bool {
    const REACH: usize = 1024;
    let (mut at, mut is_quoted) = (0, true);
    while at < REACH {
        match (&rest[at..], is_quoted) {
            ([] | [b'\r' | b'\n', ..], _) | ([b'/', b'/' | b'*', ..], false) => return !is_quoted,
            ([b'\\', _, ..], true) => at += 1,
            ([b'\\' | 0x80.., ..], false) => return false,
            ([b'"', ..], _) => is_quoted = !is_quoted,
            _ => {}
        }
        at += 1;
    }
    true
}

/// The value of the text between a string's quotes. Before UE3 a backslash only keeps the next character.
pub(crate) fn unescape(text: &str, dialect: Dialect) -> Box<str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut value, mut characters) = (String::with_capacity(text.len()), text.chars());
    while let Some(character) = characters.next() {
        value.push(match character {
            '\\' => match characters.next() {
                Some('n') if dialect >= Dialect::Ue3 => '\n',
                escaped => escaped.unwrap_or('\\'),
            },
            plain => plain,
        });
    }
    value.into()
}

/// The value of a string in the defaults, and the offset of the first backslash that garbles it.
///
/// In UE1 and UE3, an escape other than `\\`, `\"` and UE3's `\n` and `\r` is two hexadecimal digits.
/// Any other character counts as the digit 0, and the code 0 is dropped.
pub(crate) fn unescape_default(text: &str, dialect: Dialect) -> (Box<str>, Option<usize>) {
    if dialect == Dialect::Ue2 {
        return (unescape(text, dialect), None);
    }
    let (mut value, mut garbled, mut characters) = (String::new(), None, text.char_indices());
    while let Some((at, character)) = characters.next() {
        let mut next = || characters.next().map(|(_, next)| next);
        value.extend(match (character == '\\').then(&mut next).flatten() {
            None => Some(character),
            Some('n') if dialect >= Dialect::Ue3 => Some('\n'),
            Some('r') if dialect >= Dialect::Ue3 => Some('\r'),
            Some(kept @ ('\\' | '"')) => Some(kept),
            first => {
                let [high, low] = [first, next()].map(|digit| digit?.to_digit(16));
                garbled = garbled.or(high.and(low).is_none().then_some(at));
                char::from_u32(16 * high.unwrap_or(0) + low.unwrap_or(0)).filter(|&it| it != '\0')
            }
        });
    }
    (value.into(), garbled)
}

/// The offset of the first `\n` in a string's text.
pub(crate) fn newline_escape(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let backslash = from + memchr::memchr(b'\\', text.as_bytes().get(from..)?)?;
        if text.as_bytes().get(backslash + 1) == Some(&b'n') {
            return Some(backslash);
        }
        from = backslash + 2;
    }
}
