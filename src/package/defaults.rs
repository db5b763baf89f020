//! Finds the bytes that hold the defaults of each class: its own, its structs' and its subobjects'.

use foldhash::HashMap;
use nom::Parser;

use super::fields::{self, Body, whole};
use super::format::Reference;
use super::reader::Reader;
use super::tables::{Export, Kind};
use crate::ast::Name;
use crate::source::Dialect;

/// No subobject's tags are this long. What follows them may be a texture.
const SUBOBJECT_BYTES: u32 = 1 << 20;

/// What cannot be read is left out.
#[derive(Debug, Default)]
pub(super) struct ClassDefaults {
    pub tags: Option<Vec<u8>>,
    pub structs: HashMap<Name, Vec<u8>>,
    /// Each with all its bytes. Where its tags start depends on its class.
    pub subobjects: Vec<(Reference, Option<Vec<u8>>)>,
}

pub(super) fn read(reader: &mut Reader<'_>) -> HashMap<Reference, ClassDefaults> {
    let tables = reader.tables;
    let is_ue3 = tables.header.format.dialect() == Dialect::Ue3;
    let mut classes =
        HashMap::from_iter(tables.classes().map(|(class, _)| (class, ClassDefaults::default())));
    let mut exports = Vec::from_iter(tables.exports().filter(|(_, export)| export.size > 0));
    exports.sort_by_key(|(_, export)| export.offset);
    for (object, export) in exports {
        let Some(outermost) = tables.outers(object).last() else { continue };
        let template = tables.class_with_defaults(outermost).filter(|_| is_ue3);
        let Some(class) = classes.get_mut(&template.unwrap_or(outermost)) else {
            continue;
        };
        reader.storage.forget_before(export.offset.into());
        match (tables.kind_of(export), object == outermost) {
            (None, true) => {
                let tags = reader.parse(object, |tables, _, bytes| {
                    whole(fields::object(tables).map(Vec::from), bytes)
                });
                class.tags = tags.ok();
            }
            (Some(Kind::Class), true) if !is_ue3 => {
                if let Ok(Body::Class(own)) = reader.field(object).map(|field| field.body) {
                    class.tags = Some(own.tags);
                }
            }
            (Some(Kind::Struct), _) if is_ue3 => {
                if let Ok(Body::Struct(own)) = reader.field(object).map(|field| field.body) {
                    class.structs.insert(tables.name(export.name), own.tags);
                }
            }
            (None, false) if is_ue3 == template.is_some() => {
                class.subobjects.push((object, start_of(reader, export)))
            }
            _ => {}
        }
    }
    classes
}

fn start_of(reader: &mut Reader<'_>, export: &Export) -> Option<Vec<u8>> {
    let size = export.size.min(SUBOBJECT_BYTES);
    Some(reader.storage.read(export.offset.into(), size.into()).ok()?.into_owned())
}
