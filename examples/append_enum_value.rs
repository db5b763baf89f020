//! Appends a value to an enum of a script, and keeps every other byte of the file.
//!
//! `cargo run --example append_enum_value -- Lamp.uc EMode MODE_Dim`

use std::env;

use miette::{IntoDiagnostic, Result, bail, miette};
use unrealscript::ast::{Enum, EnumValue, File, Node, Tree};
use unrealscript::{Edit, Parsed, Parser, Source, ToSource, TokenKind, apply_edits};

fn main() -> Result<()> {
    let [_, path, owner, value] = &env::args().collect::<Vec<String>>()[..] else {
        bail!("give a script, one of its enums, and the new value");
    };
    let source = Source::read(path).into_diagnostic()?;
    source.save(&appended(&source, owner, value)?).into_diagnostic()
}

/// The script's text with the value at the end of the enum.
pub fn appended(source: &Source, owner: &str, value: &str) -> Result<String> {
    let parsed = Parser::new().file(source);
    if let Some(error) = parsed.diagnostics().iter().find(|found| found.is_error()) {
        return Err(error.clone().into());
    }
    let declared = parsed.tree().descendants().find_map(|node| match node {
        Node::Enum(declared) if declared.name.text == owner => Some(declared),
        _ => None,
    });
    let declared = declared.ok_or_else(|| miette!("the script has no enum {owner:?}"))?;
    if declared.values.iter().any(|old| old.name.text == value) {
        bail!("the enum already has {value:?}");
    }
    // Printing refuses a value that is no word.
    let value = EnumValue::new(value).to_source(parsed.dialect())?;
    Ok(apply_edits(source, &edits(&parsed, declared, &value)?)?)
}

fn edits(parsed: &Parsed<File>, declared: &Enum, value: &str) -> Result<Vec<Edit>> {
    let source = parsed.source();
    let Some(last) = declared.values.last().filter(|last| !parsed.is_from_macro(last.span)) else {
        bail!("a macro writes the enum's last value");
    };
    let mut tail = parsed.tokens();
    tail.retain(|token| token.span.start >= last.span.end && token.kind != TokenKind::Space);
    tail.truncate(tail.iter().position(|token| source.slice(token.span) == "}").unwrap_or(0));
    if tail.iter().any(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Symbol)) {
        bail!("a macro or a conditional ends the enum");
    }
    let has_comma = tail.iter().any(|token| source.slice(token.span) == ",");
    // The new value follows the last one's comments, and is set off as that one is.
    let end = tail.last().map_or(last.span.end, |token| token.span.end);
    let line = source.position(last.span.start).line;
    let is_own_line = line > source.position(declared.name.span.start).line;
    let gap =
        match is_own_line || tail.iter().any(|token| source.slice(token.span).starts_with("//")) {
            true => line_break(source, line).to_owned() + margin(source, line),
            false => " ".to_owned(),
        };
    Ok(match has_comma {
        true => vec![Edit::insert(end, format!("{gap}{value},"))],
        false => vec![Edit::insert(last.span.end, ","), Edit::insert(end, format!("{gap}{value}"))],
    })
}

fn margin(source: &Source, line: u32) -> &str {
    let text = source.line(line).map_or("", |span| source.slice(span));
    &text[..text.len() - text.trim_start().len()]
}

fn line_break(source: &Source, line: u32) -> &str {
    match (source.line(line), source.line(line + 1)) {
        (Some(own), Some(next)) => &source.text()[own.end as usize..next.start as usize],
        _ => "\n",
    }
}
