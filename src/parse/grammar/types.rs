//! Types, dynamic arrays among them.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::enums::enumeration;
use super::expressions::expression;
use super::modifiers::known_words_before_type;
use super::structs::structure;
use super::text::cpp_in_brackets;
use crate::ast::{
    ArrayType, Builtin, BuiltinType, ClassType, DelegateType, GenericType, Path, Type,
};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::limits;
use crate::parse::kit::{
    Expected, Reads, Res, Since, Tokens, any_word, at, bracketed, fail, name, nested, spanned,
    token, when,
};
use crate::parse::recover::habits::size_in_angles;
use crate::parse::recover::report::report_missing;
use crate::source::Span;

pub fn ty(input: Tokens<'_>) -> Res<'_, Type> {
    if builtin_kind(input.keyword()).is_some() {
        return builtin(input);
    }
    match (input.keyword(), input.following_byte()) {
        (Keyword::Class, b'.') => path("a type").map(Type::Named).parse_complete(input),
        (Keyword::Class, _) => class_type.map(Type::Class).parse_complete(input),
        (Keyword::Array, b'<') => nested(array)(input),
        (Keyword::Delegate, b'<') => delegate(input),
        (Keyword::Map | Keyword::LazyArray, b'<') => nested(generic_of_types)(input),
        (Keyword::Map, b'{') | (Keyword::Pointer | Keyword::Button, b'<') => generic_of_text(input),
        (Keyword::Enum, _) if declares_in_place(input) => {
            enumeration.map(|declared| Type::Enum(Box::new(declared))).parse_complete(input)
        }
        (Keyword::Struct, _) if declares_in_place(input) => {
            structure.map(|declared| Type::Struct(Box::new(declared))).parse_complete(input)
        }
        _ => path("a type").map(Type::Named).parse_complete(input),
    }
}

/// `Enum` and `Struct` are also classes, as in `(Enum Kind)`.
fn declares_in_place(input: Tokens<'_>) -> bool {
    let next = input.advance();
    next.is(Kind::OpenBrace)
        || (next.is_word() && !matches!(next.following_byte(), b';' | b',' | b')' | b'[' | b'('))
}

pub fn builtin_kind(keyword: Keyword) -> Option<Builtin> {
    Some(match keyword {
        Keyword::Bool => Builtin::Bool,
        Keyword::Byte => Builtin::Byte,
        Keyword::Int => Builtin::Int,
        Keyword::Float => Builtin::Float,
        Keyword::String => Builtin::String,
        Keyword::Name => Builtin::Name,
        _ => return None,
    })
}

/// `int`, `string[32]`
fn builtin(input: Tokens<'_>) -> Res<'_, Type> {
    let Some(kind) = builtin_kind(input.keyword()) else {
        return fail(input, Expected::Part("a type"));
    };
    let is_sized = |next: Tokens<'_>| {
        kind == Builtin::String && next.is(Kind::OpenBracket) && next.following_byte() != b']'
    };
    let length =
        when(is_sized, bracketed(Kind::OpenBracket, expression.map(Box::new), Kind::CloseBracket));
    spanned(preceded(token(Kind::Word), length))
        .map(|(length, span)| Type::Builtin(BuiltinType { span, kind, length }))
        .parse_complete(input)
}

/// `Slot`, `Crate.Slot`
#[inline]
pub fn path<'a>(what: &'static str) -> impl Fn(Tokens<'a>) -> Res<'a, Path> {
    move |start| {
        let (mut input, mut last) = name(what)(start)?;
        let mut qualifiers = Vec::new();
        while input.is(Kind::Dot) {
            if qualifiers.len() + 1 == limits::NESTING {
                return fail(input, Expected::FewerParts);
            }
            let (rest, part) = name("a name after the dot")(input.advance())?;
            qualifiers.push(std::mem::replace(&mut last, part));
            input = rest;
        }
        Ok((input, Path { span: input.since(start), qualifiers, name: last }))
    }
}

/// `class`, `class<Crate>`
pub fn class_type(input: Tokens<'_>) -> Res<'_, ClassType> {
    spanned(preceded(token(Kind::Word), when(at(Kind::Less), angled(path("a class name")))))
        .map(|(limit, span)| ClassType { span, limit })
        .parse_complete(input)
}

/// `array<int>`, `array<const Slot>`
fn array(input: Tokens<'_>) -> Res<'_, Type> {
    let (rest, ((modifiers, element), span)) = spanned(preceded(
        token(Kind::Word),
        angled((known_words_before_type, terminated(ty, size_in_angles))),
    ))(input)?;
    if matches!(&element, Type::Array(inner) if inner.element.element().is_none()) {
        input.cx.report(nested_array(element.span()));
    }
    Ok((rest, Type::Array(Box::new(ArrayType { span, modifiers, element }))))
}

pub fn nested_array(span: Span) -> Finding {
    Finding::new(Code::NestedArray, span, "an array cannot hold arrays")
        .label("a second dimension")
        .help("wrap the inner array in a struct, and make an array of that")
}

/// `delegate<Crate.OnPop>`
fn delegate(input: Tokens<'_>) -> Res<'_, Type> {
    let (rest, (signature, span)) =
        spanned(preceded(token(Kind::Word), angled(path("a delegate's name"))))(input)?;
    input.cx.note_later_syntax(span, Since::Ue3, "`delegate<…>` types need UE3");
    Ok((rest, Type::Delegate(DelegateType { span, signature })))
}

/// `map<name, int>`
fn generic_of_types(input: Tokens<'_>) -> Res<'_, Type> {
    spanned((any_word, angled(separated_list1(token(Kind::Comma), cut(ty)))))
        .map(|((name, arguments), span)| {
            Type::Generic(Box::new(GenericType { span, name, arguments, cpp: None }))
        })
        .parse_complete(input)
}

/// `map{INT, FName}`, `pointer<FHull*>`
fn generic_of_text(input: Tokens<'_>) -> Res<'_, Type> {
    spanned((any_word, cpp_in_brackets))
        .map(|((name, cpp), span)| {
            Type::Generic(Box::new(GenericType {
                span,
                name,
                arguments: Vec::new(),
                cpp: Some(cpp),
            }))
        })
        .parse_complete(input)
}

/// `< … >`. The `>` may be the first half of a `>>`, which is read on and reported.
pub fn angled<'a, T>(mut inside: impl Reads<'a, T>) -> impl FnMut(Tokens<'a>) -> Res<'a, T> {
    move |opener| {
        let (input, ()) = token(Kind::Less)(opener)?;
        let (input, output) = inside.parse_complete(input)?;
        let closer = Expected::Closer(Kind::Greater, opener.offset());
        match input.token.kind {
            Kind::Greater => {
                if input.text().starts_with(">>")
                    && !input.cx.text[..input.offset() as usize].ends_with('>')
                {
                    input.cx.error(input.offset(), || joined_brackets(input));
                }
                Ok((input.resume(input.offset() + 1), output))
            }
            Kind::Word if matches!(input.following_byte(), b';' | b',' | b')' | b'(' | b'=') => {
                report_missing(input, closer);
                Ok((input, output))
            }
            _ => fail(input, closer),
        }
    }
}

fn joined_brackets(input: Tokens<'_>) -> Finding {
    let spaced = if input.text() == ">>" { "> >" } else { "> > >" };
    Finding::new(Code::JoinedAngleBrackets, input.span(), "`>>` cannot close two types")
        .label("read as the shift operator")
        .help("put a space between them: `> >`")
        .fix("Separate the brackets", [(input.span(), spaced)])
}
