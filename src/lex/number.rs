//! Numbers in code, by the compiler's loose rule.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{digit0, digit1};
use nom::combinator::{opt, peek, recognize};
use nom::sequence::preceded;

use super::located::{Scan, byte, byte_if};

/// What the compiler makes of a number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Magnitude {
    Integer { low_bits: u32, radix: u32, is_past_32_bits: bool },
    Float(f32),
}

/// A run of digits, `A` to `F`, `X` and dots that starts with a digit. All of it is one token.
pub(crate) fn glob(input: &[u8]) -> Scan<'_, &[u8]> {
    let is_part = |byte: u8| byte.is_ascii_hexdigit() || matches!(byte, b'.' | b'x' | b'X');
    preceded(peek(byte_if(|byte| byte.is_ascii_digit())), take_while(is_part)).parse_complete(input)
}

/// The value of a glob. What is left over is what the compiler ignores.
pub(crate) fn magnitude(glob: &[u8]) -> Scan<'_, Magnitude> {
    if glob.iter().any(|byte| matches!(byte, b'x' | b'X')) {
        alt((hexadecimal, preceded(peek(byte(b'0')), integer(8)), integer(10))).parse_complete(glob)
    } else if glob.contains(&b'.') {
        recognize((digit1, opt((byte(b'.'), digit0)), opt((exponent_letter, digit1))))
            .map(|text| Magnitude::Float(float(text)))
            .parse_complete(glob)
    } else {
        integer(10)(glob)
    }
}

/// `0xC0FFEE`
pub(crate) fn hexadecimal(input: &[u8]) -> Scan<'_, Magnitude> {
    preceded((byte(b'0'), byte_if(|byte| matches!(byte, b'x' | b'X'))), integer(16))
        .parse_complete(input)
}

/// Digits in a base. Past 32 bits the value wraps, as in the C library of the compilers' time.
pub(crate) fn integer<'a>(radix: u32) -> impl Fn(&'a [u8]) -> Scan<'a, Magnitude> {
    move |input| {
        let (rest, digits) =
            take_while1(|byte| char::from(byte).is_digit(radix)).parse_complete(input)?;
        let (mut low_bits, mut is_past_32_bits) = (0_u32, false);
        for digit in digits.iter().filter_map(|&byte| char::from(byte).to_digit(radix)) {
            let wide = u64::from(low_bits) * u64::from(radix) + u64::from(digit);
            (low_bits, is_past_32_bits) = (wide as u32, is_past_32_bits || wide >> 32 != 0);
        }
        Ok((rest, Magnitude::Integer { low_bits, radix, is_past_32_bits }))
    }
}

/// `E`, or `D` as in Fortran.
pub(crate) fn exponent_letter(input: &[u8]) -> Scan<'_, u8> {
    byte_if(|byte| matches!(byte, b'e' | b'E' | b'd' | b'D'))(input)
}

/// The value of digits with an optional dot and exponent. The engine reads a double, then narrows it.
pub(crate) fn float(text: &[u8]) -> f32 {
    let text = str::from_utf8(text).unwrap_or_default();
    text.parse::<f64>().or_else(|_| text.replace(['d', 'D'], "e").parse()).unwrap_or_default()
        as f32
}
