//! Operators, by precedence climbing.

use nom::Parser;
use nom::sequence::{preceded, separated_pair};

use super::literals::starts_number;
use super::operands::{operand, starts_operand};
use super::text::macro_call;
use crate::ast::{Binary, Conditional, Empty, Expr, FunctionKind, Name, Operator, Unary};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::limits;
use crate::parse::kit::lookahead::starts_line_afresh;
use crate::parse::kit::{
    Expected, Miss, Reads, Res, Since, Tokens, fail, nested, speculate, token,
};
use crate::parse::operators::{CONCATENATION, precedence};
use crate::source::Span;

/// An expression that is not part of another.
#[inline]
pub fn full_expression(input: Tokens<'_>) -> Res<'_, Expr> {
    input.cx.links.set(0);
    tighter_than(input, u8::MAX)
}

/// An expression in brackets or among arguments.
#[inline]
pub fn expression(input: Tokens<'_>) -> Res<'_, Expr> {
    let is_before_colon = input.cx.is_before_colon.replace(false);
    let result = nested(|input| tighter_than(input, u8::MAX))(input);
    input.cx.is_before_colon.set(is_before_colon);
    result
}

/// An operand with every following operator whose precedence number is below `bound`.
#[inline]
fn tighter_than(start: Tokens<'_>, bound: u8) -> Res<'_, Expr> {
    // A tree is large to move, so each layer hands on an operand that it has nothing to add to.
    let first = unary(start);
    match first {
        Ok((rest, left)) if !ends_expression(rest) => operations(start, rest, left, bound),
        _ => first,
    }
}

#[inline]
fn ends_expression(input: Tokens<'_>) -> bool {
    matches!(
        input.token.kind,
        Kind::Semicolon | Kind::Comma | Kind::CloseParen | Kind::CloseBracket
    )
}

/// The operators and right operands after `left`.
fn operations<'a>(
    start: Tokens<'a>,
    mut input: Tokens<'a>,
    mut left: Expr,
    bound: u8,
) -> Res<'a, Expr> {
    loop {
        (input, left) = match binary_operator(input) {
            Some((precedence, end)) if precedence < bound => {
                let (rest, operator) = operator(input, end, precedence)?;
                let (rest, right) = tighter_than(rest, precedence)?;
                (
                    rest,
                    Expr::Binary(Box::new(Binary {
                        span: rest.since(start),
                        left,
                        operator,
                        right,
                    })),
                )
            }
            None if input.is(Kind::Question) && Conditional::PRECEDENCE < bound => {
                let (rest, (then, otherwise)) = branches(input)?;
                (
                    rest,
                    Expr::Conditional(Box::new(Conditional {
                        span: rest.since(start),
                        condition: left,
                        then,
                        otherwise,
                    })),
                )
            }
            _ => return Ok((input, left)),
        };
    }
}

/// `? A : B`
fn branches(input: Tokens<'_>) -> Res<'_, (Expr, Expr)> {
    link(input)?;
    input.cx.note_later_syntax(input.span(), Since::Ue3And227, "`? :` needs UE3");
    let then = nested(before_colon(|then| tighter_than(then, u8::MAX)));
    let otherwise = |otherwise| tighter_than(otherwise, Conditional::PRECEDENCE + 1);
    preceded(token(Kind::Question), separated_pair(then, token(Kind::Colon), nested(otherwise)))
        .parse_complete(input)
}

/// Runs a rule that a `:` ends, even in a class that declares `:` as an operator.
pub fn before_colon<'a, T>(mut rule: impl Reads<'a, T>) -> impl FnMut(Tokens<'a>) -> Res<'a, T> {
    move |input| {
        let outer = input.cx.is_before_colon.replace(true);
        let result = rule.parse_complete(input);
        input.cx.is_before_colon.set(outer);
        result
    }
}

/// The precedence and the end of the binary operator that stands here.
#[inline]
fn binary_operator(input: Tokens<'_>) -> Option<(u8, u32)> {
    if let Some(declared) = declared(input, FunctionKind::Operator) {
        return (!input.is(Kind::Colon) || !input.cx.is_before_colon.get()).then_some(declared);
    }
    let precedence = match input.token.kind {
        Kind::Operator | Kind::Plus | Kind::Minus | Kind::Less | Kind::Greater => {
            precedence(input.text().as_bytes())?
        }
        Kind::Word
            if matches!(
                input.keyword(),
                Keyword::Dot | Keyword::Cross | Keyword::ClockwiseFrom
            ) =>
        {
            // `Dot = …` on a new line is the next statement, after a missing `;`.
            precedence(input.text().as_bytes()).filter(|_| input.following_byte() != b'=')?
        }
        // Between two operands an unknown macro can only join them, as in ``"a" `Separator B``.
        Kind::Macro => return Some((CONCATENATION, macro_operator_end(input)?)),
        _ => return None,
    };
    Some((precedence, input.token.span.end))
}

/// The precedence and the end of an operator that the class or a parent has declared.
#[inline]
fn declared(input: Tokens<'_>, kind: FunctionKind) -> Option<(u8, u32)> {
    if input.cx.mode.operators.is_empty() { None } else { find_declared(input, kind) }
}

#[cold]
fn find_declared(input: Tokens<'_>, kind: FunctionKind) -> Option<(u8, u32)> {
    let declared = input.cx.mode.operators.starting(kind, input.bytes(), input.text().len())?;
    Some((declared.precedence, input.offset() + declared.symbol.len() as u32))
}

/// As an operator, a macro takes only parentheses that touch it. Before `.` or `=` it is none: it
/// starts the next statement.
fn macro_operator_end(input: Tokens<'_>) -> Option<u32> {
    let call = input.advance().touches_previous().then(|| macro_call(input).ok()).flatten();
    let rest = call.map_or(input.advance(), |(rest, _)| rest);
    (!matches!(rest.token.kind, Kind::Dot | Kind::OpenBracket | Kind::Equals))
        .then_some(rest.previous_end)
}

#[inline]
fn operator(input: Tokens<'_>, end: u32, precedence: u8) -> Res<'_, Operator> {
    link(input)?;
    let span = Span::new(input.offset(), end);
    let symbol = Name::new(&input.cx.text[span.range()]);
    Ok((input.resume(end), Operator { span: input.cx.span(span), symbol, precedence }))
}

/// Counts one more step of a chain, which makes the tree deeper without any recursion here.
#[inline]
pub fn link(input: Tokens<'_>) -> Result<(), nom::Err<Miss>> {
    let links = input.cx.links.get() + 1;
    input.cx.links.set(links);
    if links > limits::CHAIN {
        Err(nom::Err::Failure(Miss::new(input, Expected::ShorterChain)))
    } else {
        Ok(())
    }
}

/// `!A`, `-A`, `I++`
#[inline]
fn unary(start: Tokens<'_>) -> Res<'_, Expr> {
    let has_own_operators = !start.cx.mode.operators.is_empty();
    if (has_own_operators || !start.is(Kind::Word))
        && let Some(end) = prefix_operator(start)
    {
        return prefixed(start, end);
    }
    let found = operand(start);
    match found {
        Ok((rest, operand))
            if has_own_operators || matches!(rest.token.kind, Kind::Step | Kind::Macro) =>
        {
            postfixed(start, rest, operand)
        }
        _ => found,
    }
}

fn prefixed(start: Tokens<'_>, operator_end: u32) -> Res<'_, Expr> {
    let (rest, operator) = operator(start, operator_end, 0)?;
    let (rest, operand) = nested(unary)(rest)?;
    Ok((
        rest,
        Expr::Unary(Box::new(Unary {
            span: rest.since(start),
            operator,
            is_postfix: false,
            operand,
        })),
    ))
}

fn postfixed<'a>(start: Tokens<'a>, mut input: Tokens<'a>, mut operand: Expr) -> Res<'a, Expr> {
    while let Some(end) = postfix_operator(input) {
        let (rest, operator) = operator(input, end, 0)?;
        let unary = Unary { span: rest.since(start), operator, is_postfix: true, operand };
        (input, operand) = (rest, Expr::Unary(Box::new(unary)));
    }
    Ok((input, operand))
}

#[inline]
pub fn prefix_operator(input: Tokens<'_>) -> Option<u32> {
    if let Some((_, end)) = declared(input, FunctionKind::PreOperator) {
        return (!input.is(Kind::Word) || starts_operand(input.advance())).then_some(end);
    }
    match input.token.kind {
        Kind::Not | Kind::Step => Some(input.token.span.end),
        Kind::Minus if !starts_number(input) => Some(input.token.span.end),
        // An unknown macro may stand for a sign, or for the start of a concatenation.
        Kind::Plus if input.following_byte() == b'`' => Some(input.token.span.end),
        Kind::Macro => {
            let (rest, _) = macro_call(input).ok()?;
            let is_literal = matches!(rest.token.kind, Kind::Number | Kind::String | Kind::Name);
            let is_word = rest.is(Kind::Word)
                && binary_operator(rest).is_none()
                && crate::parse::kit::lookahead::statement(rest).is_none();
            ((is_literal || is_word) && !rest.starts_line()).then_some(rest.previous_end)
        }
        _ => None,
    }
}

/// A symbol that is also a binary operator is postfix only where no operand follows.
#[inline]
fn postfix_operator(input: Tokens<'_>) -> Option<u32> {
    let is_last =
        |end: &u32| !starts_operand(input.resume(*end)) || starts_line_afresh(input.resume(*end));
    match input.token.kind {
        Kind::Step => {
            (!input.starts_line() || !input.is_before_word()).then_some(input.token.span.end)
        }
        Kind::Macro => macro_operator_end(input).filter(is_last),
        _ => declared(input, FunctionKind::PostOperator)
            .map(|(_, end)| end)
            .filter(|end| binary_operator(input).is_none() || is_last(end)),
    }
}

/// `(A, , C)`. Any argument may be left out, the last too.
pub fn arguments(opener: Tokens<'_>) -> Res<'_, Vec<Expr>> {
    let (mut input, ()) = token(Kind::OpenParen)(opener)?;
    let mut arguments = Vec::new();
    let closer = Expected::Closer(Kind::CloseParen, opener.offset());
    while !input.is(Kind::CloseParen) || !arguments.is_empty() {
        let (rest, argument) = match input.token.kind {
            Kind::Comma | Kind::CloseParen => {
                (input, Expr::Omitted(Empty { span: input.after_previous() }))
            }
            Kind::Semicolon | Kind::CloseBrace | Kind::End => return fail(input, closer),
            Kind::OpenBrace if input.starts_line() || input.advance().starts_line() => {
                return fail(input, closer);
            }
            _ => expression(input)?,
        };
        arguments.push(argument);
        match rest.token.kind {
            Kind::Comma => input = rest.advance(),
            Kind::CloseParen => return Ok((rest.advance(), arguments)),
            _ if is_another_argument(rest) => return fail(rest, Expected::Token(Kind::Comma)),
            _ => return fail(rest, closer),
        }
    }
    Ok((input.advance(), arguments))
}

#[cold]
fn is_another_argument(input: Tokens<'_>) -> bool {
    input.cx.may_guess()
        && speculate(input, expression)
            .is_some_and(|rest| matches!(rest.token.kind, Kind::Comma | Kind::CloseParen))
}
