//! What the tables show of each class, without a read of any object.

use super::error::PackageError;
use super::format::Reference;
use super::reader::misread;
use super::signatures::is_implicit;
use super::tables::{Kind, Tables};
use crate::ast::Name;
use crate::syntax::lex::words::is_word_byte;

#[derive(Debug)]
pub(super) struct Class {
    pub reference: Reference,
    pub name: Name,
    pub text: Option<Reference>,
    /// Its variables, and its constants, enums, structs, functions and states at any depth.
    pub members: Vec<(Kind, Reference)>,
    /// From UE3 on, the objects of its defaults.
    pub subobjects: Vec<Reference>,
}

impl Class {
    /// Whether the script declared a variable or a function outside its states.
    pub fn has_members(&self, tables: &Tables) -> bool {
        self.members.iter().any(|&(kind, member)| {
            matches!(kind, Kind::Property(_) | Kind::Function)
                && tables.outer_of(member) == self.reference
                && !is_implicit(&tables.name_of(member))
        })
    }
}

/// The package's classes, in the order of the table.
pub(super) fn classes(tables: &Tables) -> Result<Vec<Class>, PackageError> {
    let (mut classes, mut places) = (Vec::new(), vec![u32::MAX; tables.exports.len() + 1]);
    for (reference, export) in tables.classes() {
        // The name becomes a file's.
        let name = Some(tables.name(export.name)).filter(|name| is_word(name));
        let name = name.ok_or_else(|| misread(tables, reference))?;
        places[reference.0 as usize] = classes.len() as u32;
        let (text, members, subobjects) = Default::default();
        classes.push(Class { reference, name, text, members, subobjects });
    }
    for (object, export) in tables.exports().filter(|(_, export)| export.size > 0) {
        let kind = tables.kind_of(export);
        let owner = match kind {
            None => tables.class_with_defaults(export.outer),
            Some(Kind::Class) => None,
            Some(Kind::Property(_) | Kind::Text) => Some(export.outer),
            Some(_) => tables.outers(object).last(),
        };
        let place = owner.and_then(Reference::export).map(|index| places[index + 1]);
        let Some(class) = place.and_then(|place| classes.get_mut(place as usize)) else { continue };
        match kind {
            None => class.subobjects.push(object),
            Some(Kind::Text) if tables.name(export.name) == "ScriptText" => {
                class.text = Some(object)
            }
            Some(Kind::Text) => {}
            Some(kind) => class.members.push((kind, object)),
        }
    }
    Ok(classes)
}

pub(super) fn is_word(name: &str) -> bool {
    name.bytes().all(is_word_byte)
}
