//! Reads the single values of a compiled class's defaults. Arrays and structs need their
//! declarations, so the importer takes those apart.

use nom::Parser;
use nom::combinator::cond;
use nom::number::complete::{le_f32, le_i32, u8 as byte};
use nom::sequence::preceded;

use super::fields;
use super::format::{Reference, skip};
use super::listing::StoredClass;
use super::tags::{TagKind, each_tag};
use crate::ast::{LiteralValue, Name, ObjectRef};

pub(crate) struct StoredTag<'a> {
    pub name: Name,
    pub index: usize,
    pub kind: TagKind,
    pub of_struct: Option<Name>,
    pub bytes: &'a [u8],
}

pub(crate) struct StoredSubobject<'a> {
    pub name: Name,
    /// With its package.
    pub class: Name,
    /// Whether the tags hold the differences from an inherited subobject.
    pub is_edit: bool,
    bytes: Option<&'a [u8]>,
}

/// What was read, after the bytes that follow it.
type Rest<'a, T> = Option<(&'a [u8], T)>;

impl StoredClass {
    pub fn version(&self) -> u16 {
        self.file.tables.header.format.version
    }

    pub fn is_cooked(&self) -> bool {
        self.file.tables.header.is_cooked
    }

    /// The tags of the class's own defaults.
    pub fn own(&self) -> Option<&[u8]> {
        self.file.defaults_of(self.class.reference)?.tags.as_deref()
    }

    /// The tags of a struct's defaults.
    pub fn of_struct(&self, name: &Name) -> Option<&[u8]> {
        self.file.defaults_of(self.class.reference)?.structs.get(name).map(Vec::as_slice)
    }

    pub fn subobjects(&self) -> impl Iterator<Item = StoredSubobject<'_>> {
        let (tables, all) = (&self.file.tables, self.file.defaults_of(self.class.reference));
        all.into_iter().flat_map(|all| &all.subobjects).filter_map(move |(object, bytes)| {
            let export = &tables.exports[object.export()?];
            let class = super::dotted(&self.path(export.class)).into();
            let (name, bytes) = (tables.name(export.name), bytes.as_deref());
            Some(StoredSubobject { name, class, is_edit: export.has_archetype, bytes })
        })
    }

    /// The tags of a subobject. UE3 puts a component's class and name before them.
    pub fn of_subobject<'a>(
        &self,
        object: &StoredSubobject<'a>,
        is_component: bool,
    ) -> Option<&'a [u8]> {
        let start = cond(is_component && self.version() >= 178, skip(12));
        Some(
            preceded(start, fields::object(&self.file.tables))
                .parse_complete(object.bytes?)
                .ok()?
                .1,
        )
    }

    pub fn tags<'a>(&self, bytes: &'a [u8]) -> Rest<'a, Vec<StoredTag<'a>>> {
        let (tables, mut tags) = (&self.file.tables, Vec::new());
        let (rest, ()) = each_tag(tables, bytes, |tag| {
            let (name, of_struct) =
                (tables.name(tag.name), tag.of_struct.map(|it| tables.name(it)));
            tags.push(StoredTag {
                name,
                index: tag.index as usize,
                kind: tag.kind,
                of_struct,
                bytes: tag.bytes,
            })
        })
        .ok()?;
        Some((rest, tags))
    }

    /// The length of a dynamic array. Each element takes at least a byte.
    pub fn count<'a>(&self, bytes: &'a [u8]) -> Rest<'a, usize> {
        let (rest, count) = self.file.tables.header.format.index().parse_complete(bytes).ok()?;
        Some((rest, usize::try_from(count).ok().filter(|&count| count <= rest.len())?))
    }

    pub fn literal<'a>(&self, kind: TagKind, bytes: &'a [u8]) -> Rest<'a, LiteralValue> {
        let (tables, f) = (&self.file.tables, self.file.tables.header.format);
        let read = match kind {
            TagKind::Byte => byte.map(|it| i32::from(it).into()).parse_complete(bytes),
            TagKind::Bool => byte.map(|it| (it != 0).into()).parse_complete(bytes),
            TagKind::Int => le_i32.map(Into::into).parse_complete(bytes),
            TagKind::Float => le_f32.map(Into::into).parse_complete(bytes),
            TagKind::String => f.string().map(|it| (*it).into()).parse_complete(bytes),
            TagKind::Name => f.name().map(|it| tables.name(it).into()).parse_complete(bytes),
            TagKind::Object => f.reference().map(|it| self.object(it)).parse_complete(bytes),
            TagKind::Delegate => preceded(f.reference(), f.name())
                .map(|it| {
                    if tables.is_none(it) {
                        LiteralValue::None
                    } else {
                        LiteralValue::Identifier(tables.name(it))
                    }
                })
                .parse_complete(bytes),
            TagKind::Array | TagKind::Struct | TagKind::Other => return None,
        };
        read.ok()
    }

    /// A subobject of UE3's defaults has only its own name, as in a script, since each subclass has a copy.
    fn object(&self, object: Reference) -> LiteralValue {
        let (tables, mut path) = (&self.file.tables, self.path(object));
        let class = match (object.export(), object.import()) {
            (Some(place), _) => Some(tables.exports[place].class)
                .filter(|&it| it != Reference::NONE)
                .map(|it| tables.name_of(it)),
            (_, Some(place)) => Some(tables.name(tables.imports[place].class)),
            _ => return LiteralValue::None,
        };
        let own = format!("Default__{}", self.class.name);
        if path.len() > 2 && path[1] == *own {
            path.drain(..path.len() - 1);
        }
        ObjectRef { class: Some(class.unwrap_or_else(|| Name::new("Class"))), path }.into()
    }

    /// An object's path, from its package on.
    fn path(&self, object: Reference) -> Vec<Name> {
        let tables = &self.file.tables;
        let outermost = tables.outers(object).last().and_then(Reference::export);
        // Cooking copies objects of other packages in, each below an object for its package.
        let is_own = outermost.is_some_and(|place| {
            !tables.header.is_cooked || tables.name_of(tables.exports[place].class) != "Package"
        });
        is_own.then(|| self.file.name.clone()).into_iter().chain(tables.path(object)).collect()
    }
}
