//! Enums, standalone and inline.

use nom::Parser;
use nom::sequence::{preceded, terminated};

use super::expressions::full_expression;
use super::metadata::metadata;
use super::modifiers::words_before_name;
use super::text::{doc, macro_call};
use crate::ast::{Enum, EnumValue, Ident, Name};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::kit::{Res, Tokens, at, leading, name, spanned, token, when};
use crate::parse::recover::habits::end_of_type;
use crate::parse::recover::list::comma_list;

/// `enum EGear { G_Low, G_Top };`
pub fn standalone_enum(input: Tokens<'_>) -> Res<'_, Enum> {
    spanned(terminated(enumeration, end_of_type(input)))
        .map(|(declared, span)| Enum { span, ..declared })
        .parse_complete(input)
}

/// `enum EGear <DisplayName=Gears> { G_Low, G_Top, }`
pub fn enumeration(input: Tokens<'_>) -> Res<'_, Enum> {
    let header =
        preceded(leading(Keyword::Enum), (words_before_name(None), name("the enum's name")));
    spanned((doc, header, when(at(Kind::Less), metadata), values))
        .map(|((doc, (modifiers, name), metadata, values), span)| Enum {
            span,
            doc,
            modifiers,
            name,
            metadata,
            values,
        })
        .parse_complete(input)
}

/// `{ G_Low, G_Top, }`
fn values(input: Tokens<'_>) -> Res<'_, Vec<EnumValue>> {
    let (rest, mut values) = comma_list(Kind::OpenBrace, value, Kind::CloseBrace)(input)?;
    values.iter_mut().zip(0..).for_each(|(value, ordinal)| value.ordinal = ordinal);
    if values.is_empty() && !input.cx.has_error_from(input.offset()) {
        let finding = Finding::new(Code::EmptyEnum, rest.since(input), "this enum has no values");
        input.cx.report(finding.label("nothing here").help("give it at least one value"));
    }
    Ok((rest, values))
}

/// `G_Low<DisplayName=Low gear>`
fn value(input: Tokens<'_>) -> Res<'_, EnumValue> {
    spanned((
        doc,
        value_name,
        when(at(Kind::Less), metadata),
        when(at(Kind::Equals), number_of_value),
    ))
    .map(|((doc, name, metadata, _), span)| EnumValue { span, doc, name, ordinal: 0, metadata })
    .parse_complete(input)
}

fn value_name(input: Tokens<'_>) -> Res<'_, Ident> {
    match input.token.kind {
        Kind::Macro => macro_call
            .map(|call| Ident { span: call.span, text: Name::new(&call.text) })
            .parse_complete(input),
        _ => name("an enum value")(input),
    }
}

/// `= 3`, as in C.
fn number_of_value(input: Tokens<'_>) -> Res<'_, ()> {
    let (rest, (_, span)) = spanned((token(Kind::Equals), full_expression))(input)?;
    let finding =
        Finding::new(Code::EnumValueNumber, span, "an enum value cannot be given a number")
            .label("remove this");
    input.cx.report(
        finding.help("values are numbered by position from 0; use constants for other numbers"),
    );
    Ok((rest, ()))
}
