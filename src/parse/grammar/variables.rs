//! `var` and `local`, and static arrays.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::expressions::full_expression;
use super::literals::{literal, string};
use super::metadata::metadata;
use super::modifiers::{known_words_before_type, words_before_type};
use super::text::{cpp_in_brackets, doc};
use super::types::{nested_array, ty};
use crate::ast::{Builtin, Declarator, Expr, Ident, Local, Type, Var};
use crate::diagnostic::{Code, Finding, quoted};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::{
    Expected, Res, Tokens, at, bracketed, fail, leading, lookahead, name, parenthesized, spanned,
    speculate, token, when,
};
use crate::parse::recover::habits::{
    element_not_in_angles, empty_size, initializer, late_modifier, round_size, size_on_type,
    type_argument,
};
use crate::parse::recover::report::{report_missing, report_missing_comma, semicolon};
use crate::source::Span;

/// `var(Cargo) config int Ids[8], Count;`
pub fn var(input: Tokens<'_>) -> Res<'_, Var> {
    var_from(input, leading(Keyword::Var)(input)?.0)
}

/// What follows `var`, for a declaration that began at `start`.
pub fn var_from<'a>(start: Tokens<'a>, input: Tokens<'a>) -> Res<'a, Var> {
    let (_, doc) = doc(start)?;
    let head = (when(at(Kind::OpenParen), categories), words_before_type(Role::Var));
    let (rest, ((categories, modifiers), (mut ty, declarators))) =
        terminated((head, type_and_names), semicolon).parse_complete(input)?;
    match &mut ty {
        Type::Enum(inline) if inline.doc.is_none() => inline.doc.clone_from(&doc),
        Type::Struct(inline) if inline.doc.is_none() => inline.doc.clone_from(&doc),
        _ => {}
    }
    Ok((rest, Var { span: rest.since(start), doc, categories, modifiers, ty, declarators }))
}

/// `local array<int> Ids, Spare;`
pub fn local(input: Tokens<'_>) -> Res<'_, Local> {
    spanned(preceded(leading(Keyword::Local), local_without_keyword))
        .map(|(local, span)| Local { span, ..local })
        .parse_complete(input)
}

pub fn local_without_keyword(input: Tokens<'_>) -> Res<'_, Local> {
    spanned(terminated((known_words_before_type, type_and_names), semicolon))
        .map(|((modifiers, (ty, declarators)), span)| Local { span, modifiers, ty, declarators })
        .parse_complete(input)
}

/// `()`, `(Cargo, Size)`
fn categories(input: Tokens<'_>) -> Res<'_, Vec<Ident>> {
    parenthesized(|inside| {
        let list = separated_list1(token(Kind::Comma), cut(name("a category")));
        let (rest, names) = when(|next: Tokens<'_>| !next.is(Kind::CloseParen), list)(inside)?;
        if rest.is_word() && matches!(rest.following_byte(), b',' | b')') {
            fail(rest, Expected::Token(Kind::Comma))
        } else {
            Ok((rest, names.unwrap_or_default()))
        }
    })(input)
}

/// `int Ids[8], Count`
fn type_and_names(input: Tokens<'_>) -> Res<'_, (Type, Vec<Declarator>)> {
    let (mut input, ty) = variable_type(input)?;
    let mut declarators = Vec::with_capacity(1);
    loop {
        let (rest, found) = terminated(
            declarator(&ty),
            (when(at(Kind::OpenParen), round_size), when(at(Kind::Equals), initializer)),
        )
        .parse_complete(input)?;
        declarators.push(found);
        input = match rest.token.kind {
            Kind::Comma => rest.advance(),
            Kind::Word if lacks_comma(rest) => {
                // In `var bool config bX;` or `var class Actor X;` the first name is none.
                if input.token.word.modifies(Role::Var) {
                    input.cx.error(rest.offset(), || late_modifier(input));
                } else if input.keyword().is_builtin_type()
                    || matches!(&ty, Type::Class(class) if class.limit.is_none())
                {
                    report_missing(rest, Expected::Token(Kind::Comma));
                } else {
                    report_missing_comma(rest);
                }
                rest
            }
            _ => return Ok((rest, (ty, declarators))),
        };
    }
}

/// Whether another name follows, and not the next line's declaration or statement.
fn lacks_comma(input: Tokens<'_>) -> bool {
    lookahead::statement(input).is_none()
        && matches!((input.following_byte(), input.starts_line()), (b',' | b';', _) | (b'[', false))
}

/// The type of a variable or parameter.
pub fn variable_type(input: Tokens<'_>) -> Res<'_, Type> {
    let (rest, found) = ty(input)?;
    let is_bare_array =
        input.keyword() == Keyword::Array && rest.previous_end == input.token.span.end;
    let (rest, ()) = match rest.token.kind {
        Kind::OpenBracket => size_on_type(input, &found, rest)?,
        Kind::Less => type_argument(input, rest)?,
        Kind::Word | Kind::OpenParen if is_bare_array => {
            input.cx.error(rest.offset(), || element_not_in_angles(rest.span()));
            (rest, ())
        }
        _ => (rest, ()),
    };
    Ok((rest, found))
}

/// `Hulls[2]{FHull*}<ToolTip=Shapes>` or `Count "How many"`
pub fn declarator<'a>(ty: &Type) -> impl Fn(Tokens<'a>) -> Res<'a, Declarator> {
    move |input| {
        let suffixes = (
            when(at(Kind::OpenBracket), static_size),
            when(starts_cpp_type, cpp_in_brackets),
            when(at(Kind::Less), metadata),
            when(at(Kind::String), literal(string).map(Box::new)),
        );
        let (rest, ((name, (size, cpp, metadata, tooltip)), span)) =
            spanned((name("the variable's name"), suffixes))(input)?;
        let declarator = Declarator { span, name, size: size.flatten(), cpp, metadata, tooltip };
        if let Some(finding) = declarator.size.as_ref().and_then(|size| unsizable(ty, size)) {
            input.cx.report(finding);
        }
        Ok((rest, declarator))
    }
}

/// A `{` after a name may also open a body, where a parameter list lacks its `)`.
fn starts_cpp_type(input: Tokens<'_>) -> bool {
    input.is(Kind::OpenBrace) && {
        let inside = input.advance();
        match (input.starts_line(), inside.starts_line()) {
            (false, false) => true,
            (true, false) => inside.is_word(),
            (false, true) => {
                speculate(input, cpp_in_brackets).is_some_and(|rest| !rest.starts_line())
            }
            (true, true) => false,
        }
    }
}

/// `[8]`, `[Lids]`, `[EGear.EnumCount]`, `[ArrayCount(Ids)]`
fn static_size(input: Tokens<'_>) -> Res<'_, Option<Box<Expr>>> {
    let size = || {
        let inside = when(
            |inside: Tokens<'_>| !inside.is(Kind::CloseBracket),
            full_expression.map(Box::new),
        );
        spanned(bracketed(Kind::OpenBracket, inside, Kind::CloseBracket))
    };
    let (rest, ((size, span), second)) =
        (size(), when(at(Kind::OpenBracket), size())).parse_complete(input)?;
    if let Some((_, span)) = second {
        input.cx.error(input.offset(), || nested_array(span));
    } else if size.is_none() {
        input.cx.error(input.offset(), || empty_size(span));
    } else if let Some(Expr::Literal(literal)) = size.as_deref()
        && literal.value.real_number().is_none_or(|number| number.fract() != 0.0)
    {
        input.cx.error(input.offset(), || size_is_no_count(literal.span));
    }
    Ok((rest, size))
}

fn size_is_no_count(span: Span) -> Finding {
    Finding::new(Code::UnexpectedToken, span, "an array's size must be a whole number")
        .label("expected the number of elements")
        .help("write a number, a constant or an enum")
}

/// The types that do not go with a static size.
fn unsizable(ty: &Type, size: &Expr) -> Option<Finding> {
    match ty {
        Type::Array(array) => Some(
            Finding::new(
                Code::SizedDynamicArray,
                size.span(),
                "a dynamic array with a size is not dynamic",
            )
            .label(format!(
                "this makes it a plain static array of {}",
                quoted(array.element.to_string())
            ))
            .related(array.span, "this `array<…>` is ignored")
            .help("drop the size for an array that grows, or drop `array<…>` for a fixed one"),
        ),
        _ if ty.builtin() == Some(Builtin::Bool) => Some(
            Finding::new(Code::StaticBoolArray, size.span(), "a static array cannot hold `bool`")
                .label("this makes it an array")
                .related(ty.span(), "booleans are single bits, which cannot be indexed")
                .help("use `byte`, with 0 and 1"),
        ),
        _ => None,
    }
}
