//! Literals that compile to something other than what they say.
//!
//! These checks run with the grammar, since a literal's text is gone once a macro has produced it.

use crate::ast::LiteralValue;
use crate::diagnostic::{Code, Finding, quoted};
use crate::lex::number::{Magnitude, float};
use crate::lex::quoted::newline_escape;
use crate::lex::words::is_word_byte;
use crate::parse::kit::Tokens;
use crate::source::Span;

/// `ignored` is the end of the token that has no part in the value.
#[inline]
pub fn check_number(
    digits: Tokens<'_>,
    magnitude: Magnitude,
    ignored: &[u8],
    is_negative: bool,
    value: &LiteralValue,
) {
    let is_out_of_range = match magnitude {
        Magnitude::Integer { is_past_32_bits: true, .. } => true,
        Magnitude::Integer { low_bits, radix: 10, .. } => {
            low_bits > i32::MAX as u32 + u32::from(is_negative)
        }
        Magnitude::Integer { .. } => false,
        Magnitude::Float(number) => number.is_infinite(),
    };
    if is_out_of_range || !matches!(ignored, [] | [b'f' | b'F']) {
        let finding = match is_out_of_range {
            true => out_of_range(digits, value),
            false => signed_exponent(digits, value)
                .unwrap_or_else(|| ignored_ending(digits, magnitude, ignored, value)),
        };
        digits.cx.report(finding);
    }
}

fn out_of_range(digits: Tokens<'_>, value: &LiteralValue) -> Finding {
    let finding = Finding::new(
        Code::NumberOutOfRange,
        digits.span(),
        format!("{} does not fit in 32 bits", quoted(digits.text())),
    );
    match value {
        LiteralValue::Int(wrapped) => finding
            .label(format!("wraps around to {wrapped}"))
            .help("an int runs from -2147483648 to 2147483647; for more, write a float with `.0`"),
        _ => finding.label("becomes infinity").help("the largest float is about 3.4e38"),
    }
}

/// `2.5e-3`, of which `digits` is the `2.5e`.
pub fn signed_exponent(digits: Tokens<'_>, value: &LiteralValue) -> Option<Finding> {
    let (text, after) = digits.bytes().split_at(digits.text().len());
    let ([mantissa @ .., b'e' | b'E' | b'd' | b'D'], [sign @ (b'+' | b'-'), b'0'..=b'9', ..]) =
        (text, after)
    else {
        return None;
    };
    mantissa.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.').then_some(())?;
    let length =
        text.len() + 1 + after[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let written = &digits.cx.text[digits.offset() as usize..][..length];
    let span = digits.cx.span(Span::new(digits.offset(), digits.offset() + length as u32));
    let operation = if *sign == b'-' { "minus" } else { "plus" };
    let meant = LiteralValue::Float(float(written.as_bytes()));
    let finding = Finding::new(
        Code::SignedExponent,
        span,
        format!("{} is not one number: an exponent cannot have a sign", quoted(written)),
    );
    let exponent = quoted(&written[text.len() + 1..]).replace('`', "");
    Some(
        finding
            .label(format!("this is {value} {operation} {exponent}"))
            .help(format!("write the number out: `{meant}`")),
    )
}

fn ignored_ending(
    digits: Tokens<'_>,
    magnitude: Magnitude,
    ignored: &[u8],
    value: &LiteralValue,
) -> Finding {
    let (written, span) = (quoted(digits.text()), digits.span());
    let (read, ending) = digits.text().split_at(digits.text().len() - ignored.len());
    let finding = match (magnitude, ignored) {
        (Magnitude::Integer { radix: 8, .. }, _) if read.len() > 1 => Finding::new(
            Code::AccidentalOctal,
            span,
            format!("the `x` makes {written} an octal number"),
        )
        .help("start with `0x` for hexadecimal, or drop the `x` for decimal"),
        (Magnitude::Integer { radix: 10, .. }, [b'e' | b'E' | b'd' | b'D', b'0'..=b'9', ..]) => {
            Finding::new(
                Code::ExponentWithoutDot,
                span,
                format!("{written} has no dot, so its exponent is ignored"),
            )
            .help(format!("write {}", quoted(format!("{read}.0{ending}"))))
        }
        _ => Finding::new(
            Code::IgnoredNumberSuffix,
            span,
            format!("the compiler ignores the {} in {written}", quoted(ending)),
        )
        .help(format!("write {} if that is meant", quoted(read))),
    };
    finding.label(format!("this is {value}"))
}

#[inline]
pub fn check_string(string: Tokens<'_>) {
    let Some(at) = newline_escape(string.text()).map(|at| string.offset() + at as u32) else {
        return;
    };
    string.cx.has_newline_escape.set(true);
    if string.cx.may_precede_ue3() {
        let finding = Finding::new(
            Code::IneffectiveEscape,
            string.cx.span(Span::new(at, at + 2)),
            "`\\n` is no line break before UE3",
        );
        string.cx.report(
            finding
                .fine_in_227()
                .label("this is the letter n")
                .help("join the parts with `$ Chr(10) $`, or write `\\\\n` for a backslash and n"),
        );
    }
}

#[inline]
pub fn check_name(name: Tokens<'_>, text: &str) {
    if text.bytes().all(is_word_byte) || text.contains('`') {
        return;
    }
    let is_invalid = |character: &char| {
        !character.is_ascii_alphanumeric() && !matches!(character, '_' | ' ' | '-')
    };
    name.cx.report(match text.chars().find(is_invalid) {
        Some(character) => {
            let help = match character {
                '.' => "put the class before an object's path, as in `Sound'Pack.Beep'`",
                _ => "a name holds letters, digits and `_`; use a string for other text",
            };
            let message = format!("a name cannot hold {}", quoted(character.to_string()));
            let finding = Finding::new(Code::InvalidNameCharacter, name.span(), message)
                .label("in this name")
                .help(help);
            // Which letters a compiler takes beyond ASCII depends on its locale.
            if character.is_alphabetic() {
                finding.at_most(crate::diagnostic::Level::Warning)
            } else {
                finding
            }
        }
        None => {
            Finding::new(Code::NameWithSeparator, name.span(), "this name holds a space or a dash")
                .label("not every compiler takes it")
                .help("use `_`")
        }
    });
}

pub fn non_literal_component(literal: &str, span: Span) -> Finding {
    Finding::new(Code::NonLiteralComponent, span, format!("`{literal}` takes only number literals"))
        .label("not a number literal")
        .help("it is a literal, not a function: multiply one, as in `vect(0,0,1) * Height`, or assign the members")
}
