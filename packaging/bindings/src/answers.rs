//! The library's diagnostics, declarations and values as [`Data`].

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use unrealscript::ast::{LiteralValue, Metadata};
use unrealscript::model::{ArrayKind, Class, Const, Enum, EnumValue, Symbol, Value, Var};
use unrealscript::semantic::{ObjectDefaults, Setting};
use unrealscript::{Diagnostic, Source, Span};

use crate::data::{Data, object};
use crate::offsets::{Offsets, Unit};
use crate::tree;

/// How the caller indexes the texts that it gave.
pub struct Indexing {
    pub unit: Unit,
    /// The files that came as strings with a byte order mark.
    pub marked: HashSet<PathBuf>,
}

impl Indexing {
    pub fn offsets(&self, source: &Source) -> Offsets {
        Offsets::new(source.text(), self.unit, self.marked.contains(source.path()))
    }

    pub fn diagnostics(&self, all: &[Diagnostic]) -> Data {
        let mut known = HashMap::new();
        let mut span_in = |source: &Source, span: Span| {
            // Two texts may have one path.
            known.entry(source.text().as_ptr()).or_insert_with(|| self.offsets(source)).span(span)
        };
        Data::list(all.iter().map(|found| diagnostic(found, &mut span_in)))
    }
}

fn diagnostic(found: &Diagnostic, span_in: &mut impl FnMut(&Source, Span) -> Data) -> Data {
    let (source, position) = (found.source(), found.position());
    let related = Data::list(found.related().iter().map(|label| {
        let source = label.source().unwrap_or(source);
        let position = source.position(label.span().start);
        object!(
            "Related",
            message: label.message(),
            file: path(source.path()),
            line: position.line,
            column: position.column,
            span: span_in(source, label.span()),
        )
    }));
    let fix = found.fix().map(|fix| {
        let edits = fix.edits().iter();
        let edits = edits.map(
            |it| object!("Edit", span: span_in(source, it.span()), replacement: it.replacement()),
        );
        object!("Fix", title: fix.title(), edits: Data::list(edits))
    });
    object!(
        "Diagnostic",
        code: found.code().as_str(),
        severity: found.severity().to_string(),
        message: found.message(),
        help: found.help(),
        file: path(source.path()),
        line: position.line,
        column: position.column,
        span: span_in(source, found.span()),
        related: related,
        fix: fix,
        report: found.render(),
    )
}

pub fn path(path: &Path) -> Data {
    path.to_string_lossy().into_owned().into()
}

pub fn enums(class: Class<'_>) -> Data {
    let value = |it: EnumValue<'_>| {
        object!(
            "EnumValueInfo",
            name: it.name(),
            ordinal: it.ordinal(),
            display_name: it.display_name(),
            metadata: metadata(it.declaration().metadata.as_ref()),
            doc: Symbol::EnumValue(it).doc(),
        )
    };
    Data::list(class.enums().map(|it: Enum<'_>| {
        let values = Data::list(it.values().map(value));
        object!("EnumInfo", name: it.name(), values: values, max_name: it.max_name(), doc: Symbol::Enum(it).doc())
    }))
}

pub fn consts(class: Class<'_>) -> Data {
    Data::list(class.consts().map(|it: Const<'_>| {
        let value = it.value().map_or(Value::Unknown, Value::Literal);
        object!("ConstInfo", name: it.name(), kind: kind(&value), value: plain(&value), doc: Symbol::Const(it).doc())
    }))
}

pub fn vars(class: Class<'_>) -> Data {
    Data::list(class.vars().map(|it: Var<'_>| {
        object!(
            "VarInfo",
            name: it.name(),
            type: it.element_type().to_string(),
            array: it.array().map(|kind| if kind == ArrayKind::Static { "static" } else { "dynamic" }),
            size: it.size(),
            metadata: metadata(it.declarator().metadata.as_ref()),
            signature: Symbol::Var(it).signature(),
            doc: Symbol::Var(it).doc(),
        )
    }))
}

pub fn settings(defaults: &ObjectDefaults<'_>) -> Data {
    Data::list(defaults.settings().iter().map(setting))
}

pub fn subobjects(defaults: &ObjectDefaults<'_>) -> Data {
    Data::list(defaults.subobjects().iter().map(|it| {
        object!("SubobjectInfo", name: it.name(), class_name: it.class().map(Class::name), settings: settings(it))
    }))
}

pub fn setting(setting: &Setting<'_>) -> Data {
    let origin = setting.origin().map(|it| {
        object!("Origin", class_name: it.class.name(), file: path(it.source.path()), line: it.line())
    });
    object!(
        "Setting",
        name: setting.name(),
        kind: kind(setting.value()),
        value: plain(setting.value()),
        text: setting.to_string(),
        written: setting.written(),
        ordinal: setting.ordinal(),
        origin: origin,
    )
}

pub fn literal(literal: &LiteralValue) -> Data {
    match tree::data(literal, &Offsets::default()) {
        Data::Object(_, mut fields) => tree::take(&mut fields, "value"),
        other => other,
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Literal(literal) => literal.kind(),
        Value::Struct(_) => "struct",
        Value::Array(_) => "array",
        _ => "unknown",
    }
}

fn plain(value: &Value) -> Data {
    match value {
        Value::Literal(value) => literal(value),
        Value::Struct(members) => {
            mapping(members.iter().map(|(name, it)| (name.as_str(), plain(it))))
        }
        Value::Array(elements) => Data::list(elements.iter().map(plain)),
        _ => object!("Unknown"),
    }
}

fn metadata(metadata: Option<&Metadata>) -> Data {
    let entries = metadata.iter().flat_map(|it| &it.entries);
    mapping(entries.map(|entry| (entry.key.text.as_str(), entry.text().into())))
}

/// A script chooses these keys, so they stay apart from the fields of objects.
fn mapping<'a>(entries: impl Iterator<Item = (&'a str, Data)>) -> Data {
    object!("Mapping", entries: Data::list(entries.map(|(key, value)| Data::List(vec![key.into(), value]))))
}
