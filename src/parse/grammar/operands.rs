//! What operators work on: literals, names, casts and `new`, with their members, indexes and calls.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::separated_list0;
use nom::sequence::{preceded, terminated};

use super::expressions::{arguments, expression, link, prefix_operator};
use super::literals::{self, literal, starts_number};
use super::text::macro_call;
use super::types::{angled, builtin_kind, class_type, path};
use crate::ast::{
    BuiltinType, Call, Cast, Construct, ConstructArgument, Expr, Group, Index, Literal, Member,
    New, Scope, Scoped, Type,
};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Word};
use crate::parse::kit::lookahead::starts_line_afresh;
use crate::parse::kit::{
    Expected, Res, Tokens, any_word, at, bracketed, fail, name, nested, parenthesized, spanned,
    speculate, token, when,
};

pub fn starts_operand(input: Tokens<'_>) -> bool {
    matches!(
        input.token.kind,
        Kind::Word | Kind::Macro | Kind::String | Kind::Name | Kind::OpenParen
    ) || starts_number(input)
        || prefix_operator(input).is_some()
}

/// What `foreach` goes through: `Owner.Near(K, A)`, `Items(Item)` or `(Owner.Items)(Item)`.
pub fn iterator(input: Tokens<'_>) -> Res<'_, Expr> {
    input.cx.links.set(0);
    match operand(input)? {
        (list, callee @ Expr::Group(_)) if list.is(Kind::OpenParen) => {
            let (rest, arguments) = arguments(list)?;
            Ok((rest, Expr::Call(Box::new(Call { span: rest.since(input), callee, arguments }))))
        }
        found => Ok(found),
    }
}

/// `A.B[I].F(X)`
#[inline]
pub fn operand(start: Tokens<'_>) -> Res<'_, Expr> {
    let first = primary(start);
    match first {
        Ok((rest, operand)) if starts_access(rest) => accesses(start, rest, operand),
        _ => first,
    }
}

#[inline]
fn starts_access(input: Tokens<'_>) -> bool {
    matches!(input.token.kind, Kind::Dot | Kind::OpenParen | Kind::OpenBracket)
}

/// The members, indexes and calls after an operand.
fn accesses<'a>(start: Tokens<'a>, mut input: Tokens<'a>, mut operand: Expr) -> Res<'a, Expr> {
    while starts_access(input) {
        link(input)?;
        (input, operand) = match input.token.kind {
            Kind::Dot => member(start, input.advance(), operand)?,
            Kind::OpenBracket => {
                let (rest, index) =
                    bracketed(Kind::OpenBracket, expression, Kind::CloseBracket)(input)?;
                (
                    rest,
                    Expr::Index(Box::new(Index { span: rest.since(start), array: operand, index })),
                )
            }
            _ if is_callable(&operand) => {
                let (rest, arguments) = arguments(input)?;
                (rest, call_or_cast(start, rest, operand, arguments))
            }
            _ => break,
        };
    }
    Ok((input, operand))
}

/// Only a name is called, so in `F() (A).B` a `;` or a `,` is missing. `Rows[I](X)` calls a delegate.
fn is_callable(operand: &Expr) -> bool {
    matches!(
        operand,
        Expr::Ident(_) | Expr::Member(_) | Expr::Scoped(_) | Expr::Index(_) | Expr::Macro(_)
    )
}

/// `int(A)` is a cast. A function may be named `Name` too, so it takes exactly one argument to be one.
#[inline]
fn call_or_cast(start: Tokens<'_>, rest: Tokens<'_>, callee: Expr, arguments: Vec<Expr>) -> Expr {
    let span = rest.since(start);
    let arguments = match (builtin_kind(start.keyword()), &callee) {
        (Some(kind), Expr::Ident(word)) => match <[Expr; 1]>::try_from(arguments) {
            Ok([value]) => {
                let ty = Type::Builtin(BuiltinType { span: word.span, kind, length: None });
                return Expr::Cast(Box::new(Cast { span, ty, value }));
            }
            Err(arguments) => arguments,
        },
        _ => arguments,
    };
    Expr::Call(Box::new(Call { span, callee, arguments }))
}

/// What follows a dot: `B`, `default.V`, `static.F` or `const.C`.
#[inline]
fn member<'a>(start: Tokens<'a>, input: Tokens<'a>, object: Expr) -> Res<'a, Expr> {
    match scope_of(input)
        .filter(|scope| matches!(scope, Scope::Default | Scope::Static | Scope::Const))
    {
        Some(scope) => scoped(start, input, Some(object), scope),
        None => {
            let (rest, member) = name("a member's name")(input)?;
            Ok((rest, Expr::Member(Box::new(Member { span: rest.since(start), object, member }))))
        }
    }
}

/// `Pack.Crate`, as an expression.
pub fn dotted_name<'a>(what: &'static str) -> impl Fn(Tokens<'a>) -> Res<'a, Expr> {
    move |start| {
        let (rest, (first, second)) =
            (name(what), when(at(Kind::Dot), preceded(token(Kind::Dot), name(what))))
                .parse_complete(start)?;
        let object = Expr::Ident(first);
        Ok((
            rest,
            match second {
                Some(member) => {
                    Expr::Member(Box::new(Member { span: rest.since(start), object, member }))
                }
                None => object,
            },
        ))
    }
}

#[inline]
fn scope_of(input: Tokens<'_>) -> Option<Scope> {
    let scope = match input.keyword() {
        Keyword::Default => Scope::Default,
        Keyword::Static => Scope::Static,
        Keyword::Const => Scope::Const,
        Keyword::Global => Scope::Global,
        Keyword::Super => Scope::Super,
        _ => return None,
    };
    matches!((scope, input.following_byte()), (_, b'.') | (Scope::Super, b'(')).then_some(scope)
}

/// `default.V`, `super(Base).F`
fn scoped<'a>(
    start: Tokens<'a>,
    input: Tokens<'a>,
    object: Option<Expr>,
    scope: Scope,
) -> Res<'a, Expr> {
    let ancestor = when(at(Kind::OpenParen), parenthesized(path("a class name")));
    let (rest, (ancestor, member)) =
        (ancestor, preceded(token(Kind::Dot), name("a member's name")))
            .parse_complete(input.advance())?;
    Ok((
        rest,
        Expr::Scoped(Box::new(Scoped { span: rest.since(start), object, scope, ancestor, member })),
    ))
}

#[inline]
fn primary(input: Tokens<'_>) -> Res<'_, Expr> {
    match input.token.kind {
        Kind::Word => word(input),
        Kind::String => literal(literals::string).map(Expr::Literal).parse_complete(input),
        Kind::Name => literal(literals::name).map(Expr::Literal).parse_complete(input),
        Kind::OpenParen => group(input, Kind::CloseParen),
        Kind::Macro => macro_call.map(Expr::Macro).parse_complete(input),
        Kind::OpenBrace if !input.starts_line() && !input.advance().starts_line() => {
            let (rest, constant) = group(input, Kind::CloseBrace)
                .or_else(|_| fail(input, Expected::Part("an expression")))?;
            input.cx.note_227_syntax(
                constant.span(),
                "a constant expression in braces needs Unreal 227",
            );
            Ok((rest, constant))
        }
        _ if starts_number(input) => {
            literal(literals::number).map(Expr::Literal).parse_complete(input)
        }
        _ => fail(input, Expected::Part("an expression")),
    }
}

/// What starts with a word.
#[inline]
fn word(input: Tokens<'_>) -> Res<'_, Expr> {
    if input.token.word != Word::PLAIN
        && let Some(special) = keyword_operand(input)
    {
        return special;
    }
    let ident = input.ident();
    match input.advance() {
        path if path.is(Kind::Name) => {
            literal(literals::object).map(Expr::Literal).parse_complete(input)
        }
        rest => Ok((rest, Expr::Ident(ident))),
    }
}

/// The operands that a keyword starts. `None` where the word is a plain name after all.
fn keyword_operand(input: Tokens<'_>) -> Option<Res<'_, Expr>> {
    if let Some(value) = literals::word_value(input.keyword()) {
        return Some(Ok((input.advance(), Expr::Literal(Literal { span: input.span(), value }))));
    }
    if let Some(scope) = scope_of(input) {
        return Some(scoped(input, input, None, scope));
    }
    Some(match (input.keyword(), input.following_byte()) {
        (_, b'\'') if input.keyword() != Keyword::Case && input.keyword() != Keyword::Return => {
            return None;
        }
        (Keyword::Vect | Keyword::Rot | Keyword::Rng, b'(') => literals::components(input),
        (Keyword::Class, b'<') if is_angled_call(input) => class_cast(input),
        (Keyword::Construct, b'<') if is_angled_call(input) => construct(input),
        (Keyword::New, next) if next == b'(' || input.is_before_word() => nested(new)(input),
        (Keyword::Switch | Keyword::Assert | Keyword::Until | Keyword::Stop, _) => return None,
        _ if starts_line_afresh(input) => fail(input, Expected::Part("an expression")),
        _ => return None,
    })
}

/// `< Name > (` follows. Otherwise `Class < X` compares a variable.
fn is_angled_call(input: Tokens<'_>) -> bool {
    speculate(input.advance().advance(), path("a type"))
        .is_some_and(|rest| rest.is(Kind::Greater) && rest.following_byte() == b'(')
}

/// `(A)`, `{A}`
fn group(input: Tokens<'_>, close: Kind) -> Res<'_, Expr> {
    spanned(bracketed(input.token.kind, expression, close))
        .map(|(inner, span)| {
            Expr::Group(Box::new(Group { span, is_braced: close == Kind::CloseBrace, inner }))
        })
        .parse_complete(input)
}

/// `class<Lamp>(K)`
fn class_cast(input: Tokens<'_>) -> Res<'_, Expr> {
    spanned((class_type, parenthesized(expression)))
        .map(|((ty, value), span)| Expr::Cast(Box::new(Cast { span, ty: Type::Class(ty), value })))
        .parse_complete(input)
}

/// `new(Outer, "Name") class'Lamp'(Template)`. A `(` right after `new` is always its own.
fn new(input: Tokens<'_>) -> Res<'_, Expr> {
    let template = when(
        at(Kind::OpenParen),
        parenthesized(when(|inside: Tokens<'_>| !inside.is(Kind::CloseParen), expression)),
    );
    spanned(preceded(token(Kind::Word), (when(at(Kind::OpenParen), arguments), operand, template)))
        .map(|((arguments, class, template), span)| {
            Expr::New(Box::new(New {
                span,
                arguments: arguments.unwrap_or_default(),
                class,
                template: template.flatten(),
            }))
        })
        .parse_complete(input)
}

/// `Construct<Rotator>(Yaw=A, Roll=0)`
fn construct(input: Tokens<'_>) -> Res<'_, Expr> {
    let is_named = |next: Tokens<'_>| next.is_word() && next.advance().is(Kind::Equals);
    let argument = spanned((when(is_named, terminated(any_word, token(Kind::Equals))), expression))
        .map(|((name, value), span)| ConstructArgument { span, name, value });
    let arguments = when(
        |inside: Tokens<'_>| !inside.is(Kind::CloseParen),
        separated_list0(token(Kind::Comma), cut(argument)),
    );
    input.cx.note_227_syntax(input.span(), "`Construct<…>` needs Unreal 227");
    spanned(preceded(
        token(Kind::Word),
        (angled(path("a struct's name")), parenthesized(arguments)),
    ))
    .map(|((ty, arguments), span)| {
        Expr::Construct(Box::new(Construct { span, ty, arguments: arguments.unwrap_or_default() }))
    })
    .parse_complete(input)
}
