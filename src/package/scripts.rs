//! Gives each class of a package a script: its embedded text, or else its compiled declarations.

use std::sync::Arc;

use super::classes::{Class, is_word};
use super::error::PackageError;
use super::format::Reference;
use super::reader::Reader;
use super::signatures;
use super::tables::Tables;
use crate::syntax::lex::scan::words_outside_comments;

/// The script of each class.
pub(super) fn scripts(
    reader: &mut Reader<'_>,
    classes: &[Arc<Class>],
    uses_text: bool,
) -> Result<Vec<String>, PackageError> {
    let (tables, mut texts) = (reader.tables, vec![None; classes.len()]);
    let offset =
        |(place, class): (usize, &Arc<Class>)| Some((tables.export(class.text?).offset, place));
    let mut offsets =
        Vec::from_iter(classes.iter().enumerate().filter(|_| uses_text).filter_map(offset));
    // In the order of the file, so that each page is read once and then dropped.
    offsets.sort_unstable();
    for (offset, place) in offsets {
        reader.storage.forget_before(offset.into());
        texts[place] = whole_text(reader, &classes[place])?;
    }
    classes.iter().zip(texts).map(|(class, text)| completed(reader, class, text)).collect()
}

/// The script of one class.
pub(super) fn script(reader: &mut Reader<'_>, class: &Class) -> Result<String, PackageError> {
    let text = whole_text(reader, class)?;
    completed(reader, class, text)
}

fn whole_text(reader: &mut Reader<'_>, class: &Class) -> Result<Option<String>, PackageError> {
    let text = class.text.map(|text| reader.text(text)).transpose()?;
    Ok(text.filter(|text| is_whole(text, class, reader.tables)))
}

fn completed(
    reader: &mut Reader<'_>,
    class: &Class,
    text: Option<String>,
) -> Result<String, PackageError> {
    let text = text.map_or_else(|| signatures::script(reader, class.reference), Ok)?;
    with_subobjects(text, class, reader)
}

/// Whether a text declares all of its class. Stripping leaves a space, a notice or the header alone,
/// what an `#include` adds is not stored, and a bad copy leaves zeros.
fn is_whole(text: &str, class: &Class, tables: &Tables) -> bool {
    let is_keyword =
        |word: &str| ["class", "interface"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let mut words = words_outside_comments(text);
    let mut previous = "";
    let has_include = || {
        let mut lines = memchr::memchr_iter(b'#', text.as_bytes());
        lines.any(|at| {
            text.as_bytes()[at + 1..].get(..7).is_some_and(|it| it.eq_ignore_ascii_case(b"include"))
        })
    };
    words.any(|word| is_keyword(std::mem::replace(&mut previous, word)) && class.name == word)
        && (!class.has_members(tables) || words.any(starts_member))
        && !has_include()
        && !text.trim_end_matches('\0').contains('\0')
}

fn starts_member(word: &str) -> bool {
    let keywords =
        ["var", "function", "event", "delegate", "operator", "preoperator", "postoperator"];
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The defaults are not stored as text, but a subclass needs the subobjects that it may edit.
fn with_subobjects(
    mut text: String,
    class: &Class,
    reader: &mut Reader<'_>,
) -> Result<String, PackageError> {
    let tables = reader.tables;
    let named = |&it: &Reference| [tables.name_of(tables.export(it).class), tables.name_of(it)];
    let mut objects = class
        .subobjects
        .iter()
        .map(named)
        .filter(|it| it.iter().all(|name| is_word(name)))
        .peekable();
    if objects.peek().is_some() {
        text += "\n\n// `uscript defaults` shows the values of the compiled defaults.\ndefaultproperties\n{\n";
        for [class, name] in objects {
            let lines = format!("\tBegin Object Class={class} Name={name}\n\tEnd Object\n");
            reader.storage.charge(lines.len() as u64)?;
            text += &lines;
        }
        text += "}\n";
    }
    Ok(text)
}
