//! `uscript symbols` for people: a block per class, with aligned columns.

use crate::formats::table::{aligned, block, title};
use unrealscript::model::{ArrayKind, Value};

use super::entries::{ClassEntry, ConstEntry, EnumEntry, VarEntry};
use super::functions::FunctionEntry;
use crate::output::counted;

/// The longest list of elements shown, in characters. JSON has them all.
const CONTENTS_WIDTH: usize = 72;

pub fn table(class: &ClassEntry<'_>) -> String {
    let mut lines = vec![title(class.class, class.extends.as_deref(), &class.file)];
    if class.ancestors.len() > 1 {
        lines.push(format!("  ancestors: {}", class.ancestors.join(", ")));
    }
    let function_rows = |all: &[FunctionEntry<'_>]| all.iter().map(function_row).collect();
    let var_rows = |vars: &[VarEntry<'_>]| vars.iter().map(var_row).collect();
    let mut section = |title: &str, rows: Vec<[String; 3]>, shows_empty: bool| {
        if shows_empty || !rows.is_empty() {
            lines.extend([String::new(), format!("  {title}")].into_iter().chain(aligned(&rows)));
        }
    };
    for declared in &class.enums {
        let title = format!("enum {} ({})", declared.name, counted(declared.count, "value"));
        section(&title, enum_rows(declared), true);
    }
    section("constants", class.consts.iter().map(const_row).collect(), false);
    for declared in &class.structs {
        let title = match &declared.extends {
            Some(parent) => format!("struct {} extends {parent}", declared.name),
            None => format!("struct {}", declared.name),
        };
        section(&title, var_rows(&declared.vars), true);
    }
    section("variables", var_rows(&class.vars), false);
    section("functions", function_rows(&class.functions), false);
    section("operators", function_rows(&class.operators), false);
    for state in &class.states {
        section(&state.about.signature, function_rows(&state.functions), true);
    }
    section("inherited arrays that it changes", var_rows(&class.inherited), false);
    let inherited = class.inherited_members.as_deref().unwrap_or_default();
    for members in inherited.chunk_by(|a, b| a.from == b.from) {
        let rows = members.iter().map(|it| [it.name, &it.about.signature, ""].map(str::to_owned));
        section(&format!("inherited from {}", members[0].from), rows.collect(), false);
    }
    block(&lines)
}

fn function_row(function: &FunctionEntry<'_>) -> [String; 3] {
    [function.name, &function.about.signature, ""].map(str::to_owned)
}

fn const_row(constant: &ConstEntry<'_>) -> [String; 3] {
    match &constant.value {
        Some(value) => [constant.name.to_owned(), value.kind().to_owned(), value.to_string()],
        None => [constant.name, "?", "unknown"].map(str::to_owned),
    }
}

fn enum_rows(declared: &EnumEntry<'_>) -> Vec<[String; 3]> {
    let width = declared.count.to_string().len();
    let values = declared.values.iter().map(|value| {
        let shown = value.metadata.and_then(|metadata| metadata.get("DisplayName"));
        let shown = shown.map(|name| format!("\"{name}\"")).unwrap_or_default();
        [format!("{:width$}", value.ordinal), value.name.to_owned(), shown]
    });
    let max_row = |name: &str| [declared.count.to_string(), name.into(), "(implicit)".into()];
    values.chain(declared.max_name.map(max_row)).collect()
}

fn var_row(var: &VarEntry<'_>) -> [String; 3] {
    let ty = match (var.array, var.size.flatten()) {
        (None, _) => var.ty.clone(),
        (Some(ArrayKind::Dynamic), _) => {
            format!("array<{}{}>", var.ty, if var.ty.ends_with('>') { " " } else { "" })
        }
        (_, Some(size)) => format!("{}[{size}]", var.ty),
        (_, None) => format!("{}[?]", var.ty),
    };
    let contents = match &var.elements {
        None => String::new(),
        Some(None) => "unknown".to_owned(),
        Some(Some(elements)) => contents(elements),
    };
    [var.name.to_owned(), ty, contents]
}

fn contents(elements: &[Value]) -> String {
    let shown: Vec<String> = elements.iter().take(CONTENTS_WIDTH).map(Value::to_string).collect();
    let listed = shown.join(", ");
    match listed.char_indices().nth(CONTENTS_WIDTH) {
        Some((cut, _)) => format!("{}… ({})", &listed[..cut], counted(elements.len(), "element")),
        None if elements.is_empty() => "empty".to_owned(),
        None => listed,
    }
}
