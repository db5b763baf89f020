//! Gives each class of a package a script: its embedded text, or else its compiled declarations.

use foldhash::HashMap;

use super::error::PackageError;
use super::format::Reference;
use super::reader::Reader;
use super::signatures::{self, is_implicit};
use super::tables::{Export, Kind, Tables};
use crate::ast::Name;
use crate::syntax::lex::scan::words_outside_comments;
use crate::syntax::lex::words::is_word_byte;

/// What the tables show of one class.
struct Class<'t> {
    reference: Reference,
    export: &'t Export,
    text: Option<(Reference, &'t Export)>,
    /// Whether the script declared a variable or a function.
    has_members: bool,
    /// From UE3 on, the objects of its defaults.
    subobjects: Vec<&'t Export>,
}

/// Each class with its name and its script, in the order of the table.
pub(super) fn scripts(
    reader: &mut Reader<'_>,
    uses_text: bool,
) -> Result<Vec<(Reference, Name, String)>, PackageError> {
    let (tables, mut classes) = (reader.tables, classes(reader.tables));
    // In the order of the file, so that each page is read once and then dropped.
    classes.sort_by_key(|class| class.text.map(|(_, text)| text.offset));
    let mut texts = Vec::new();
    for class in &classes {
        let Some((text, export)) = class.text.filter(|_| uses_text) else {
            texts.push(None);
            continue;
        };
        reader.storage.forget_before(export.offset.into());
        texts.push(Some(reader.text(text)?).filter(|text| is_whole(text, class, tables)));
    }
    let mut scripts = Vec::new();
    for (class, text) in classes.iter().zip(texts) {
        // The name becomes a file's.
        let name = Some(tables.name(class.export.name)).filter(|name| is_word(name));
        let name = name.ok_or_else(|| reader.misread(class.reference))?;
        let text =
            text.map_or_else(|| signatures::script(reader, class.reference, class.export), Ok)?;
        scripts.push((class.reference, name, with_subobjects(text, class, reader)?));
    }
    scripts.sort_unstable_by_key(|&(class, ..)| class.0);
    Ok(scripts)
}

fn classes(tables: &Tables) -> Vec<Class<'_>> {
    let new = |(reference, export)| {
        (
            reference,
            Class { reference, export, text: None, has_members: false, subobjects: Vec::new() },
        )
    };
    let mut classes: HashMap<Reference, Class<'_>> = tables.classes().map(new).collect();
    for (reference, export) in tables.exports().filter(|(_, export)| export.size > 0) {
        let Some(kind) = tables.kind_of(export) else {
            let holder = export.outer.export().map(|place| &tables.exports[place]);
            let holder =
                holder.filter(|it| tables.names[it.name.index as usize].starts_with("Default__"));
            if let Some(class) = holder.and_then(|it| classes.get_mut(&it.class)) {
                class.subobjects.push(export);
            }
            continue;
        };
        let Some(class) = classes.get_mut(&export.outer) else { continue };
        match kind {
            Kind::Text if tables.name(export.name) == "ScriptText" => {
                class.text = Some((reference, export))
            }
            Kind::Property(_) | Kind::Function if !class.has_members => {
                class.has_members = !is_implicit(&tables.name(export.name))
            }
            _ => {}
        }
    }
    let mut classes: Vec<Class<'_>> = classes.into_values().collect();
    classes.sort_unstable_by_key(|class| class.reference.0);
    classes
}

/// Whether a text declares all of its class. Stripping leaves a space, a notice or the header alone,
/// and what an `#include` adds is not stored.
fn is_whole(text: &str, class: &Class<'_>, tables: &Tables) -> bool {
    let name = tables.name(class.export.name);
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
    words.any(|word| is_keyword(std::mem::replace(&mut previous, word)) && name == word)
        && (!class.has_members || words.any(starts_member))
        && !has_include()
}

fn starts_member(word: &str) -> bool {
    let keywords =
        ["var", "function", "event", "delegate", "operator", "preoperator", "postoperator"];
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The defaults are not stored as text, but a subclass needs the subobjects that it may edit.
fn with_subobjects(
    mut text: String,
    class: &Class<'_>,
    reader: &mut Reader<'_>,
) -> Result<String, PackageError> {
    let tables = reader.tables;
    let named = |it: &&Export| [tables.name_of(it.class), tables.name(it.name)];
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

fn is_word(name: &str) -> bool {
    name.bytes().all(is_word_byte)
}
