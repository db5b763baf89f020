//! Declarations as other languages write them.

use nom::Parser;

use crate::ast::Type;
use crate::diagnostic::{Code, Finding, quoted};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::grammar::expressions::full_expression;
use crate::parse::grammar::text::cpp_in_brackets;
use crate::parse::grammar::types::{angled, nested_array, ty};
use crate::parse::kit::lookahead::misspelling_of;
use crate::parse::kit::{
    Expected, Res, Tokens, bracketed, fail, leading, spanned, speculate, when,
};
use crate::parse::recover::report::semicolon;
use crate::source::Span;

/// The `:` or `inherits` of `class Lamp : Actor`.
pub fn is_foreign_extends(input: Tokens<'_>) -> bool {
    let is_foreign =
        (input.is(Kind::Colon) || input.keyword() == Keyword::Inherits) && input.is_before_word();
    if is_foreign {
        input.cx.error(input.offset(), || {
            Finding::new(Code::UnexpectedToken, input.span(), "a parent's name follows `extends`")
                .label("expected `extends`")
                .help("write `class Lamp extends Actor;`")
        });
    }
    is_foreign
}

/// The `;` of a class header, or the `{` of `class Lamp extends Actor { … }`.
pub fn end_of_header(input: Tokens<'_>) -> Res<'_, ()> {
    if !input.is(Kind::OpenBrace) {
        return semicolon(input);
    }
    input.cx.error(input.offset(), || {
        Finding::new(
            Code::UnexpectedToken,
            input.span(),
            "a class has no braces around its members",
        )
        .label("expected `;`")
        .help("end the header with `;`, and remove the last `}`: the whole file is the class")
    });
    Ok((input.advance(), ()))
}

/// The `;` of an enum or struct, after the names of `enum EGear { G_Low } Gear;` if it has any.
pub fn end_of_type<'a>(start: Tokens<'a>) -> impl Fn(Tokens<'a>) -> Res<'a, ()> {
    move |input| {
        let is_name = input.is(Kind::Word)
            && !input.starts_line()
            && b";,[".contains(&input.following_byte());
        let line = input.onward().take(64).take_while(|next| is_name && !next.starts_line());
        let Some(end) = { line }.find(|next| next.is(Kind::Semicolon)) else {
            return semicolon(input);
        };
        input.cx.error(input.offset(), || {
            Finding::new(
                Code::MissingKeyword,
                input.span(),
                "a member variable is declared with `var`",
            )
            .label("this names a variable")
            .related(start.span(), "expected `var` before this")
            .help("write `var` first to declare the type and the variable together")
        });
        Ok((end.advance(), ()))
    }
}

/// The `;` of `function F(); { … }`.
pub fn semicolon_before_body(input: Tokens<'_>) -> Res<'_, ()> {
    input.cx.error(input.offset(), || {
        Finding::new(
            Code::UnexpectedToken,
            input.span(),
            "a function with a body has no `;` after its header",
        )
        .label("this ends the function")
        .related(input.advance().span(), "so this body belongs to none")
        .help("remove the `;`")
    });
    Ok((input.advance(), ()))
}

/// The `[4]` of `int[4] A`, whose type starts at `start`.
pub fn size_on_type<'a>(start: Tokens<'a>, found: &Type, size: Tokens<'a>) -> Res<'a, ()> {
    let inside = when(|inside: Tokens<'_>| !inside.is(Kind::CloseBracket), full_expression);
    let (rest, (length, span)) =
        spanned(bracketed(Kind::OpenBracket, inside, Kind::CloseBracket))(size)?;
    if !rest.is_word() {
        return fail(size, Expected::Part("the variable's name"));
    }
    start.cx.error(size.offset(), || match length {
        None => empty_size(span),
        Some(_) if start.keyword() == Keyword::Array => element_not_in_angles(span),
        Some(_) => {
            let written = &start.cx.text[size.offset() as usize..rest.previous_end as usize];
            let finding = Finding::new(
                Code::SizeOnType,
                span,
                "an array's size follows its name, not its type",
            )
            .label("move this after the name")
            .help(format!("write {}", quoted(format!("{found} {}{written}", rest.text()))));
            let gap = if rest.touches_previous() { " " } else { "" };
            match rest.following_byte() {
                b';' | b')' => finding.fix(
                    "Move the size after the name",
                    [(span, gap), (Span::at(rest.span().end), written)],
                ),
                _ => finding,
            }
        }
    });
    Ok((rest, ()))
}

/// `array[int] A`, `array(int) A` or `array A`
pub fn element_not_in_angles(span: Span) -> Finding {
    Finding::new(Code::UnexpectedToken, span, "a dynamic array's type stands in `< >`")
        .label("expected `<`")
        .help("write `array<int> A`")
}

/// The `<int>` of `List<int> A` or `arary<int> A`, whose type starts at `start`.
pub fn type_argument<'a>(start: Tokens<'a>, opener: Tokens<'a>) -> Res<'a, ()> {
    let Some(rest) = opener
        .cx
        .may_guess()
        .then(|| speculate(opener, angled(ty)))
        .flatten()
        .filter(|rest| rest.is_word())
    else {
        return Ok((opener, ()));
    };
    match misspelling_of(start, &[Keyword::Array, Keyword::Class, Keyword::Delegate]) {
        Some(meant) => _ = leading(meant)(start)?,
        None => start.cx.error(opener.offset(), || {
            let message = format!("{} takes no type in `< >`", quoted(start.text()));
            Finding::new(Code::UnexpectedToken, rest.since(opener), message)
                .label("only `array`, `class` and `delegate` take one")
                .help("for a list, write `array<int> A`")
        }),
    }
    Ok((rest, ()))
}

/// The `, 4` of `array<int, 4>`, or the `[4]` of `array<int[4]>`.
pub fn size_in_angles(input: Tokens<'_>) -> Res<'_, ()> {
    let length = match input.token.kind {
        Kind::Comma => 2,
        Kind::OpenBracket => 3,
        _ => return Ok((input, ())),
    };
    let Some(rest) = input.onward().nth(length).filter(|rest| rest.is(Kind::Greater)) else {
        return Ok((input, ()));
    };
    input.cx.error(input.offset(), || match input.token.kind {
        Kind::OpenBracket => nested_array(rest.since(input)),
        _ => Finding::new(Code::UnexpectedToken, rest.since(input), "`array<…>` takes only a type")
            .label("remove this")
            .help("a dynamic array has no fixed size; for a static one, write `int A[4]`"),
    });
    Ok((rest, ()))
}

/// The `(4)` of `var int A(4);`
pub fn round_size(opener: Tokens<'_>) -> Res<'_, ()> {
    let closer = opener.advance().advance();
    if !opener.advance().is(Kind::Number) || !closer.is(Kind::CloseParen) {
        return Ok((opener, ()));
    }
    let rest = closer.advance();
    opener.cx.error(opener.offset(), || {
        Finding::new(Code::UnexpectedToken, rest.since(opener), "an array's size stands in `[ ]`")
            .label("expected square brackets")
            .help("write `int A[4]`; a starting value belongs in `defaultproperties`")
    });
    Ok((rest, ()))
}

/// `int A[]`
pub fn empty_size(span: Span) -> Finding {
    Finding::new(Code::EmptyArraySize, span, "this array has no size")
        .label("expected a size")
        .help("write `int A[4]` for a static array, or `array<int> A` for one that grows")
}

/// `var bool config bLit;`
pub fn late_modifier(word: Tokens<'_>) -> Finding {
    Finding::new(
        Code::UnexpectedToken,
        word.span(),
        format!("the modifier {} follows the type", quoted(word.text())),
    )
    .label("move this before the type")
    .help("the order is `var`, modifiers, type, names")
}

/// `= 5`, as in other languages.
pub fn initializer(input: Tokens<'_>) -> Res<'_, ()> {
    input.cx.error(input.offset(), || {
        Finding::new(
            Code::VariableInitializer,
            input.span(),
            "a variable cannot be given a value where it is declared",
        )
        .label("the declaration must end before this")
        .help("set a member in `defaultproperties`, and assign a local after the last `local`")
    });
    match input.advance() {
        list if list.is(Kind::OpenBrace) => cpp_in_brackets.map(drop).parse_complete(list),
        value => full_expression.map(drop).parse_complete(value),
    }
}
