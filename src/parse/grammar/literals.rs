//! Numbers, strings, names, objects, and `vect`, `rot` and `rng`.

use nom::sequence::preceded;

use super::expressions;
use crate::ast::{Call, Expr, Literal, LiteralValue, Name, ObjectRef, Scope};
use crate::diagnostic::{Code, Finding, Level};
use crate::lex::number::{Magnitude, magnitude};
use crate::lex::words::Keyword;
use crate::lex::{Kind, quoted};
use crate::parse::kit::{Expected, Res, Tokens, any_word, fail, spanned, token};
use crate::parse::validate::literals as spelling;
use crate::source::Span;

/// A literal with nothing around it. Only here is a bare word one: an enum value or a function.
pub fn lone_literal(input: Tokens<'_>) -> Res<'_, Literal> {
    let value = |input| match Tokens::keyword(input) {
        _ if starts_number(input) => lone_number(input),
        _ if input.is(Kind::String) => string(input),
        _ if input.is(Kind::Name) => name(input),
        _ if !input.is(Kind::Word) => fail(input, Expected::Item("a literal")),
        _ if input.following_byte() == b'\'' => object(input),
        Keyword::Vect | Keyword::Rot | Keyword::Rng if input.following_byte() == b'(' => {
            lone_components(input)
        }
        keyword => Ok((
            input.advance(),
            word_value(keyword).unwrap_or_else(|| LiteralValue::Identifier(input.text().into())),
        )),
    };
    literal(value)(input)
}

/// Makes a node of a value rule.
#[inline]
pub fn literal<'a>(
    value: impl Fn(Tokens<'a>) -> Res<'a, LiteralValue>,
) -> impl Fn(Tokens<'a>) -> Res<'a, Literal> {
    move |input| {
        value(input).map(|(rest, value)| (rest, Literal { span: rest.since(input), value }))
    }
}

/// `true`, `false`, `None`, `Self`
#[inline]
pub fn word_value(keyword: Keyword) -> Option<LiteralValue> {
    match keyword {
        Keyword::True => Some(LiteralValue::Bool(true)),
        Keyword::False => Some(LiteralValue::Bool(false)),
        Keyword::None => Some(LiteralValue::None),
        Keyword::SelfRef => Some(LiteralValue::SelfRef),
        _ => None,
    }
}

/// A sign is part of a number only where an operand starts, so `N -1` is a subtraction.
#[inline]
pub fn starts_number(input: Tokens<'_>) -> bool {
    input.is(Kind::Number)
        || (matches!(input.token.kind, Kind::Minus | Kind::Plus)
            && input.following_byte().is_ascii_digit())
}

/// `42`, `-0x1F`, `+2.5f`
pub fn number(input: Tokens<'_>) -> Res<'_, LiteralValue> {
    let is_negative = input.is(Kind::Minus);
    let digits = if is_negative || input.is(Kind::Plus) { input.advance() } else { input };
    let (true, Ok((ignored, magnitude))) =
        (digits.is(Kind::Number), magnitude(digits.text().as_bytes()))
    else {
        return fail(digits, Expected::Part("a number"));
    };
    let value = signed(magnitude, is_negative);
    spelling::check_number(digits, magnitude, ignored, is_negative, &value);
    Ok((digits.advance(), value))
}

pub fn signed(magnitude: Magnitude, is_negative: bool) -> LiteralValue {
    match magnitude {
        Magnitude::Integer { low_bits, .. } if is_negative => {
            LiteralValue::Int((low_bits as i32).wrapping_neg())
        }
        Magnitude::Integer { low_bits, .. } => LiteralValue::Int(low_bits as i32),
        Magnitude::Float(number) => LiteralValue::Float(if is_negative { -number } else { number }),
    }
}

/// Alone, `1.5e-2` cannot be the subtraction that it is in code.
fn lone_number(input: Tokens<'_>) -> Res<'_, LiteralValue> {
    let mark = input.cx.mark();
    let (rest, value) = number(input)?;
    let digits = if input.is(Kind::Number) { input } else { input.advance() };
    let Some(finding) = spelling::signed_exponent(digits, &value) else { return Ok((rest, value)) };
    input.cx.roll_back(mark);
    input.cx.error(rest.offset(), || finding.always_error());
    fail(rest, Expected::Item("nothing more"))
}

/// `"say \"hi\""`
pub fn string(input: Tokens<'_>) -> Res<'_, LiteralValue> {
    let (rest, ()) = token(Kind::String)(input)?;
    spelling::check_string(input);
    Ok((
        rest,
        LiteralValue::String(quoted::unescape(between_quotes(input), input.cx.mode.values())),
    ))
}

/// `'Lobby'`, `''`
pub fn name(input: Tokens<'_>) -> Res<'_, LiteralValue> {
    let (rest, ()) = token(Kind::Name)(input)?;
    spelling::check_name(input, between_quotes(input));
    Ok((rest, LiteralValue::Name(Name::new(between_quotes(input)))))
}

/// `Sound'Pack.Beep'`, with any white space around the quotes and dots.
pub fn object(input: Tokens<'_>) -> Res<'_, LiteralValue> {
    let (path, class) = any_word(input)?;
    let (rest, ()) = token(Kind::Name)(path)?;
    Ok((rest, object_value(Some(class.text), between_quotes(path))))
}

pub fn object_value(class: Option<Name>, path: &str) -> LiteralValue {
    let path = path
        .trim_ascii()
        .trim_matches('"')
        .split(['.'])
        .map(|part| Name::new(part.trim_ascii()))
        .collect();
    LiteralValue::Object(Box::new(ObjectRef { class, path }))
}

fn between_quotes(input: Tokens<'_>) -> &str {
    let text = input.text();
    &text[1..text.len() - 1]
}

/// `vect(4, -2.5, 0)`. With a name inside it stays a call: only the model tells a constant, which
/// the compiler takes, from a variable.
pub fn components(input: Tokens<'_>) -> Res<'_, Expr> {
    let (rest, ((callee, arguments), span)) = spanned((any_word, expressions::arguments))(input)?;
    if arguments.iter().all(|argument| number_in(argument).is_some()) {
        match struct_value(input, &arguments, span) {
            Ok(value) => return Ok((rest, Expr::Literal(Literal { span, value }))),
            Err(finding) => input.cx.report(in_doubt_if_range(input, *finding)),
        }
    } else if let Some(argument) = arguments.iter().find(|argument| is_never_constant(argument)) {
        input.cx.report(in_doubt_if_range(
            input,
            spelling::non_literal_component(&callee.text, argument.span()),
        ));
    }
    Ok((rest, Expr::Call(Box::new(Call { span, callee: Expr::Ident(callee), arguments }))))
}

fn number_in(argument: &Expr) -> Option<&LiteralValue> {
    match argument {
        Expr::Literal(literal) => literal.value.real_number().map(|_| &literal.value),
        _ => None,
    }
}

fn is_never_constant(argument: &Expr) -> bool {
    match argument {
        Expr::Ident(_) | Expr::Macro(_) => false,
        Expr::Scoped(scoped) => scoped.scope != Scope::Const,
        Expr::Group(group) => !group.is_braced,
        Expr::Unary(unary) => !matches!(unary.operand, Expr::Ident(_) | Expr::Macro(_)),
        other => number_in(other).is_none(),
    }
}

/// `vect(4, -2.5, 0)` alone, where no name can be a constant.
fn lone_components(input: Tokens<'_>) -> Res<'_, LiteralValue> {
    let (rest, (arguments, span)) = spanned(preceded(any_word, expressions::arguments))(input)?;
    let value = match arguments.iter().find(|argument| number_in(argument).is_none()) {
        Some(argument) => {
            Err(Box::new(spelling::non_literal_component(input.text(), argument.span())))
        }
        None => struct_value(input, &arguments, span),
    };
    value.map(|value| (rest, value)).or_else(|finding| {
        input.cx.error(input.offset(), || *finding);
        fail(input, Expected::Item("a literal"))
    })
}

/// The value of the `vect`, `rot` or `rng` at `input`, whose arguments are all numbers.
fn struct_value(
    input: Tokens<'_>,
    arguments: &[Expr],
    span: Span,
) -> Result<LiteralValue, Box<Finding>> {
    let numbers = || arguments.iter().filter_map(number_in);
    let reals = || numbers().filter_map(LiteralValue::real_number).collect::<Vec<f32>>();
    let wholes = || numbers().filter_map(LiteralValue::whole_number).collect::<Vec<i32>>();
    let (value, wanted, shape) = match input.keyword() {
        Keyword::Vect => {
            (reals().try_into().ok().map(LiteralValue::Vector), 3, "write `vect(X, Y, Z)`")
        }
        Keyword::Rot => (
            wholes().try_into().ok().map(LiteralValue::Rotator),
            3,
            "write `rot(Pitch, Yaw, Roll)`",
        ),
        _ => (reals().try_into().ok().map(LiteralValue::Range), 2, "write `rng(Min, Max)`"),
    };
    value.ok_or_else(|| {
        let message = format!("`{}` takes {wanted} numbers, not {}", input.text(), arguments.len());
        Box::new(
            Finding::new(Code::WrongComponentCount, span, message)
                .label("in this literal")
                .help(shape),
        )
    })
}

/// Only some engines have `rng`; in the others a class may declare a function of that name.
fn in_doubt_if_range(input: Tokens<'_>, finding: Finding) -> Finding {
    if input.keyword() == Keyword::Rng { finding.at_most(Level::Warning) } else { finding }
}
