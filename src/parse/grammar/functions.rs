//! Functions, events, delegates and operators.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::expressions::full_expression;
use super::literals::number;
use super::modifiers::{is_unknown_before_type, modifiers, words_before_type};
use super::statements::{block, body};
use super::text::doc;
use super::types::ty;
use super::variables::{declarator, variable_type};
use crate::ast::{Block, Function, FunctionKind, Ident, Modifier, Name, Parameter};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::Sign;
use crate::parse::kit::lookahead;
use crate::parse::kit::{
    Expected, Res, Since, Tokens, at, fail, keyword, leading, name, parenthesized, spanned, token,
    when,
};
use crate::parse::recover::habits::semicolon_before_body;
use crate::parse::recover::list::comma_list;
use crate::parse::recover::openers::closer_without_opener;
use crate::parse::recover::report::{report_missing, semicolon};

/// `static final function int Count(int From) { … }`, whose keyword is known to stand at `head`.
/// `word` is `None` where the keyword is missing.
pub fn function<'a>(
    head: Tokens<'a>,
    word: Option<Keyword>,
) -> impl Fn(Tokens<'a>) -> Res<'a, Function> {
    move |input| {
        let kind = word.map_or(FunctionKind::Function, kind_of);
        let before = modifiers(Some(Role::Function), |modifier| modifier.offset() < head.offset());
        let introducer = when(|_| word.is_some(), leading(word.unwrap_or(Keyword::Function)));
        let precedence = when(|_| kind == FunctionKind::Operator, parenthesized(precedence));
        let (rest, (doc, mut modifiers, _, precedence, after)) =
            (doc, before, introducer, precedence, later_modifiers(kind)).parse_complete(input)?;
        modifiers.extend(after);
        let has_result = |next: Tokens<'_>| {
            next.is_word() && !matches!(next.following_byte(), b'(' | b')' | b';' | b'{')
        };
        let (rest, (return_type, name, parameters, is_const, body)) = (
            when(has_result, ty),
            function_name(kind),
            parameters,
            trailing_const,
            body_or_semicolon,
        )
            .parse_complete(rest)?;
        if kind == FunctionKind::Delegate {
            input.cx.note_later_syntax(head.span(), Since::Ue2, "delegates need UE2");
        }
        if let Some(modifier) = modifiers.iter().find(|modifier| is_network_modifier(modifier)) {
            input.cx.note_later_syntax(
                modifier.span,
                Since::Ue3,
                "functions are replicated by modifier only from UE3 on",
            );
        }
        Ok((
            rest,
            Function {
                span: rest.since(input),
                doc,
                kind,
                precedence,
                modifiers,
                return_type,
                name,
                parameters,
                is_const,
                body,
            },
        ))
    }
}

fn kind_of(keyword: Keyword) -> FunctionKind {
    match keyword {
        Keyword::Event => FunctionKind::Event,
        Keyword::Delegate => FunctionKind::Delegate,
        Keyword::Operator => FunctionKind::Operator,
        Keyword::PreOperator => FunctionKind::PreOperator,
        Keyword::PostOperator => FunctionKind::PostOperator,
        _ => FunctionKind::Function,
    }
}

fn is_network_modifier(modifier: &Modifier) -> bool {
    modifier.name.text == "server" || modifier.name.text == "client"
}

/// The `20` of `operator(20)`.
fn precedence(input: Tokens<'_>) -> Res<'_, u8> {
    number.map(|value| value.whole_number().unwrap_or(0).clamp(0, 254) as u8).parse_complete(input)
}

/// The modifiers after the keyword, as in `function static int Count()`.
fn later_modifiers<'a>(kind: FunctionKind) -> impl Fn(Tokens<'a>) -> Res<'a, Vec<Modifier>> {
    modifiers(Some(Role::Function), move |word| match word.following_byte() {
        b'(' => {
            matches!(word.keyword(), Keyword::Native | Keyword::Intrinsic)
                && word.advance().following_byte().is_ascii_digit()
        }
        _ if word.token.word.modifies(Role::Function) => word.is_before_word(),
        _ => !kind.is_operator() && is_unknown_before_type(word),
    })
}

/// `Count`, or for an operator a run of symbols such as `+=`.
fn function_name<'a>(kind: FunctionKind) -> impl Fn(Tokens<'a>) -> Res<'a, Ident> {
    move |input| {
        if !kind.is_operator() || input.is_word() {
            return name("the function's name")(input);
        }
        let length = input
            .bytes()
            .iter()
            .take(8)
            .take_while(|byte| b"!#$%&*+-./:<=>?@\\^|~[]".contains(byte))
            .count();
        if length == 0 {
            return fail(input, Expected::Part("the operator's symbol"));
        }
        let rest = input.resume(input.offset() + length as u32);
        let text = Name::new(&input.cx.text[input.offset() as usize..][..length]);
        Ok((rest, Ident { span: rest.since(input), text }))
    }
}

/// `(int From, optional out int Ids[4])`
fn parameters(input: Tokens<'_>) -> Res<'_, Vec<Parameter>> {
    comma_list(Kind::OpenParen, parameter, Kind::CloseParen)(input)
}

/// `optional out int Ids[4] = -1`
fn parameter(input: Tokens<'_>) -> Res<'_, Parameter> {
    let (rest, (modifiers, ty)) =
        (words_before_type(Role::Parameter), variable_type).parse_complete(input)?;
    let default = when(at(Kind::Equals), spanned(preceded(token(Kind::Equals), full_expression)));
    let (rest, (declarator, default)) = (declarator(&ty), default).parse_complete(rest)?;
    if let Some((_, span)) = &default {
        input.cx.note_later_syntax(*span, Since::Ue3, "default values of parameters need UE3");
    }
    let default = default.map(|(value, _)| Box::new(value));
    Ok((rest, Parameter { span: rest.since(input), modifiers, ty, declarator, default }))
}

/// The `const` after the parameters, unless it starts a constant on the next line.
fn trailing_const(input: Tokens<'_>) -> Res<'_, bool> {
    if input.keyword() != Keyword::Const || input.is_before_word() && input.starts_line() {
        return Ok((input, false));
    }
    input.cx.note(Sign::Ue3);
    opt(keyword(Keyword::Const)).map(|word| word.is_some()).parse_complete(input)
}

fn body_or_semicolon(input: Tokens<'_>) -> Res<'_, Option<Block>> {
    match input.token.kind {
        Kind::OpenBrace => body.map(Some).parse_complete(input),
        Kind::Semicolon if input.following_byte() == b'{' => {
            preceded(semicolon_before_body, body).map(Some).parse_complete(input)
        }
        _ if input.following_byte() == b'{' && is_stray(input) => {
            report_missing(input, Expected::Item("`{` or `;`"));
            body.map(Some).parse_complete(input.advance())
        }
        _ if lacks_opener(input) => block.map(Some).parse_complete(input),
        _ => semicolon.map(|()| None).parse_complete(input),
    }
}

/// Whether a token before a `{` starts nothing that has a block of its own.
fn is_stray(input: Tokens<'_>) -> bool {
    let starts_block = matches!(lookahead::statement(input), Some(Keyword::Do | Keyword::Else));
    !starts_block && !input.is(Kind::Directive) && lookahead::declaration(input).is_none()
}

/// Whether code follows the header, and not the next member or a state's first label.
fn lacks_opener(input: Tokens<'_>) -> bool {
    lookahead::declaration(input).is_none_or(|head| head == Keyword::Local)
        && input.following_byte() != b':'
        && !input.cx.has_error_from(input.offset())
        && closer_without_opener(input, lookahead::ends_code).is_some()
}
