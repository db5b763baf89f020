//! `uscript defaults` for spreadsheets: a row for each class, and a column for each variable.

use std::collections::HashMap;

use unrealscript::ast::{LiteralValue, Name};
use unrealscript::escape_controls;
use unrealscript::model::{Class, Value};
use unrealscript::semantic::{ObjectDefaults, Setting};

pub struct Row {
    class: [String; 2],
    cells: Vec<(Name, String)>,
}

impl Row {
    pub fn new(
        class: Class<'_>,
        defaults: &ObjectDefaults<'_>,
        chosen: Option<&[(&str, Setting<'_>)]>,
    ) -> Self {
        let cells = match chosen {
            Some(chosen) => chosen.iter().map(|(path, it)| (Name::new(path), cell(it))).collect(),
            None => defaults.settings().iter().map(|it| (Name::new(it.name()), cell(it))).collect(),
        };
        Self { class: [class.name(), class.package().unwrap_or_default()].map(as_text), cells }
    }
}

/// Gives `print` each line. Without chosen columns, each variable that a class sets has one.
pub fn write<'a>(chosen: impl Iterator<Item = &'a str>, rows: &[Row], mut print: impl FnMut(&str)) {
    let (mut header, mut places) = (vec!["class".to_owned(), "package".to_owned()], HashMap::new());
    for name in
        chosen.map(Name::new).chain(rows.iter().flat_map(|row| &row.cells).map(|it| it.0.clone()))
    {
        places.entry(name).or_insert_with_key(|name| {
            header.push(as_text(name));
            header.len() - 1
        });
    }
    print(&line(&header));
    for row in rows {
        let mut cells = vec![""; header.len()];
        cells[..2].copy_from_slice(&row.class.each_ref().map(String::as_str));
        row.cells.iter().for_each(|(name, text)| cells[places[name]] = text);
        print(&line(&cells));
    }
}

/// All text is quoted, so that a spreadsheet that splits at `;` finds no new cell in it.
fn line(cells: &[impl AsRef<[u8]>]) -> String {
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(cells);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A string, a name or an object's path stands without the script's quotes.
fn cell(setting: &Setting<'_>) -> String {
    match setting.value() {
        Value::Literal(LiteralValue::Int(number)) => number.to_string(),
        Value::Literal(LiteralValue::Float(number)) if number.is_finite() => number.to_string(),
        Value::Literal(LiteralValue::String(text)) => as_text(text),
        Value::Literal(LiteralValue::Name(name)) => as_text(name),
        Value::Literal(LiteralValue::Object(object)) => {
            as_text(&Vec::from_iter(object.path.iter().map(Name::as_str)).join("."))
        }
        _ => as_text(&setting.to_string()),
    }
}

/// A leading `'` keeps a spreadsheet from taking text for a formula.
fn as_text(text: &str) -> String {
    let text = escape_controls(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
