//! Prints `defaultproperties` blocks, whose values are spelled differently from those in code.

use super::PrintError;
use super::statements::refuse_if_skipped;
use super::text;
use super::writer::*;
use crate::ast::*;
use crate::diagnostic::quoted;
use crate::source::{Dialect, Span};
use crate::syntax::parse::config_value;

printing! {
    Defaults |block, out| {
        refuse_if_skipped(block.is_skipped, block.span, out);
        let keyword = if out.is_in_struct { "structdefaultproperties" } else { "defaultproperties" };
        put!(out: keyword, LINE, "{", inner_lines(&block.entries), LINE, "}")
    };
    DefaultsEntry |entry, out| print_variant(entry, out);
    [DefaultsEntry] |entries, out| lines(without_junk(entries), |_, _| false, out);
    Property |Property { name, index, members, value, .. }, out| {
        // UE3 takes an enum value only in square brackets, and earlier engines a number only in round ones.
        let is_round = out.dialect < Dialect::Ue3 || index.as_ref().is_some_and(|index| matches!(index.literal(), Some(LiteralValue::Int(_))));
        let (open, close) = if is_round { ("(", ")") } else { ("[", "]") };
        put!(out: name, each(open, index.as_slice(), close), each(".", members, ""), "=", value)
    };
    ArrayOperation |operation, out| {
        put!(out: operation.name, ".", *format!("{:?}", operation.kind));
        match &operation.arguments[..] {
            [] if operation.kind == ArrayOperationKind::Empty => {}
            arguments => put!(out: list(arguments)),
        }
    };
    Subobject |object, out| {
        put!(out: "Begin Object");
        without_junk(&object.header).for_each(|field| put!(out: " ", field));
        put!(out: inner_lines(&object.entries), LINE, "End Object")
    };
    DefaultValue |value, out| out.deeper(value.span, |out| match &value.form {
        ValueForm::Literal(_) if has_spelling(value) => out.write(&value.raw),
        ValueForm::Literal(literal) => print_literal(literal, value.span, out),
        ValueForm::Struct(members) => put!(out: "(", joined(&without_junk(members).collect::<Vec<_>>(), ","), ")"),
        ValueForm::List(elements) => put!(out: list(elements)),
        ValueForm::Text | ValueForm::Macro => out.write(&value.raw),
        ValueForm::Empty => {}
    });
}

fn without_junk(entries: &[DefaultsEntry]) -> impl Iterator<Item = &DefaultsEntry> {
    entries.iter().filter(|entry| !matches!(entry, DefaultsEntry::Junk(_)))
}

fn inner_lines(entries: &[DefaultsEntry]) -> impl Print {
    Piece(move |out| without_junk(entries).for_each(|entry| put!(out: inner_line(entry))))
}

/// `(1,,3)`. An empty element at the end needs a comma of its own.
fn list(elements: &[DefaultValue]) -> impl Print {
    let ends_empty = elements.last().is_some_and(|last| last.form == ValueForm::Empty);
    Piece(move |out| put!(out: "(", joined(elements, ","), ends_empty.then_some(","), ")"))
}

/// Whether a number's or bool's source text still parses to its value. That spelling is then kept,
/// since a string variable takes the text as written: `Version=1.50` is not `Version=1.5`.
fn has_spelling(value: &DefaultValue) -> bool {
    matches!(
        value.literal(),
        Some(LiteralValue::Int(_) | LiteralValue::Float(_) | LiteralValue::Bool(_))
    ) && value.raw.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
        && config_value(&value.raw, Dialect::Ue3).0.form == value.form
}

/// A literal as defaults write it, and why the importer would not read that back.
pub(crate) fn default_literal(
    literal: &LiteralValue,
    dialect: Dialect,
) -> (String, Option<PrintError>) {
    let (mut out, span) = (Writer::new(dialect), Span::default());
    let read = |text: &str| config_value(&text.into(), dialect).0.literal().cloned();
    match literal {
        LiteralValue::Name(name) => print_name(name, span, &mut out),
        // Without its class, an object is a word, a dotted word, or any other path in quotes.
        LiteralValue::Object(object) if object.class.is_none() => {
            let path = Vec::from_iter(object.path.iter().map(Name::as_str)).join(".");
            if path.contains('\'') || ObjectRef::parse(None, &path) != *object {
                out.refuse(span, format!("{} is no object's path", quoted(&path)));
            }
            match read(&path) {
                Some(LiteralValue::Identifier(word)) if word == *path => out.write(&path),
                Some(dotted) if dotted == *literal => out.write(&path),
                _ => print_literal(&path.as_str().into(), span, &mut out),
            }
        }
        LiteralValue::Identifier(_) | LiteralValue::Object(_) => {
            print_literal(literal, span, &mut out);
            if read(&out.text).as_ref() != Some(literal) {
                out.refuse(span, format!("{} is no word and no object", quoted(&out.text)));
            }
        }
        _ => print_literal(literal, span, &mut out),
    }
    (out.text.clone(), out.finish().err())
}

fn print_literal(literal: &LiteralValue, span: Span, out: &mut Writer) {
    match literal {
        LiteralValue::Bool(is_true) => out.write(if *is_true { "True" } else { "False" }),
        LiteralValue::Vector(_) | LiteralValue::Rotator(_) | LiteralValue::Range(_) => {
            out.refuse(span, format!("defaults have no `{literal}`: build a struct value instead"));
        }
        LiteralValue::Name(name) if out.dialect < Dialect::Ue3 => print_name(name, span, out),
        LiteralValue::String(text) if out.dialect >= Dialect::Ue3 && !text.contains('\0') => {
            out.write(&literal.to_string().replace('\r', "\\r"))
        }
        _ => put!(out: text::value(literal, span)),
    }
}

/// Only UE3 reads a name in single quotes, and every generation one in double quotes.
fn print_name(name: &Name, span: Span, out: &mut Writer) {
    print_literal(&name.as_str().into(), span, out)
}
