//! The tables of names, imports and exports, which give every object's path and class.

use encoding_rs::WINDOWS_1252;
use nom::Parser;
use nom::combinator::cond;
use nom::number::complete::le_u32;

use super::error::{Fault, PackageError};
use super::format::{Format, NameId, Read, Reference, Rule, require, skip, until_zero};
use super::header::{Header, header};
use super::storage::Storage;
use crate::ast::Name;
use crate::limits;

#[derive(Debug)]
pub(super) struct Tables {
    pub header: Header,
    pub names: Vec<Name>,
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
    /// What the objects of each imported class declare, by the import's place.
    kinds: Vec<Option<Kind>>,
}

/// An object of another package that this one uses.
#[derive(Debug, Clone, Copy)]
pub(super) struct Import {
    pub class: NameId,
    pub outer: Reference,
    pub name: NameId,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Export {
    /// None for a class.
    pub class: Reference,
    pub parent: Reference,
    pub outer: Reference,
    pub name: NameId,
    /// From UE3 on, whether the object starts as a copy of another, and not of its class's defaults.
    pub has_archetype: bool,
    pub flags: u64,
    pub size: u32,
    pub offset: u32,
}

/// The sorts of object that the compiler makes of a script.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Class,
    State,
    Function,
    Struct,
    Enum,
    Const,
    Text,
    Property(PropertyKind),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum PropertyKind {
    /// A type that has no parts, with its keyword.
    Plain(&'static str),
    Byte,
    /// An object, a component, an interface or a struct.
    Named,
    Class,
    Array,
    Map,
    Delegate,
    /// The first games' `string[80]`.
    SizedString,
}

impl Kind {
    fn of(class: &str) -> Option<Self> {
        use PropertyKind::*;
        Some(match &*class.to_ascii_lowercase() {
            "state" => Self::State,
            "function" => Self::Function,
            "struct" | "scriptstruct" => Self::Struct,
            "enum" => Self::Enum,
            "const" => Self::Const,
            "textbuffer" => Self::Text,
            other => Self::Property(match other.strip_suffix("property")? {
                "int" => Plain("int"),
                "bool" => Plain("bool"),
                "float" => Plain("float"),
                "name" => Plain("name"),
                "str" => Plain("string"),
                "pointer" => Plain("pointer"),
                "byte" => Byte,
                "object" | "component" | "interface" | "struct" => Named,
                "class" => Class,
                "array" => Array,
                "map" => Map,
                "delegate" => Delegate,
                "string" => SizedString,
                _ => return None,
            }),
        })
    }
}

impl Tables {
    pub fn read(storage: &mut Storage) -> Result<Self, PackageError> {
        let header = storage.items(0, 1, header)?.remove(0);
        storage.expand(header.compression.as_ref())?;
        let f = header.format;
        let names =
            storage.items(header.names.into(), f.names, |it| name_entry(f).parse_complete(it))?;
        let imports =
            storage.items(header.imports.into(), f.imports, |it| import(f).parse_complete(it))?;
        let exports =
            storage.items(header.exports.into(), f.exports, |it| export(f).parse_complete(it))?;
        let mut tables = Self { header, names, imports, exports, kinds: Vec::new() };
        tables.validate(storage.size())?;
        let is_of_core = |import: &Import| tables.name_of(import.outer) == "Core";
        let kind = |it: &Import| is_of_core(it).then(|| Kind::of(&tables.name(it.name))).flatten();
        tables.kinds = tables.imports.iter().map(kind).collect();
        Ok(tables)
    }

    /// After this, every object lies in the file, and every path has an end.
    fn validate(&self, size: u64) -> Result<(), Fault> {
        let is_inside =
            |it: &Export| it.size == 0 || u64::from(it.offset) + u64::from(it.size) <= size;
        let mut all = (-(self.imports.len() as i32)..=self.exports.len() as i32).map(Reference);
        if !self.exports.iter().all(is_inside) {
            Err(Fault::Cut)
        } else if all.any(|object| self.outers(object).nth(limits::NESTING).is_some()) {
            Err(Fault::Damaged("an object's path"))
        } else {
            Ok(())
        }
    }

    pub fn name(&self, id: NameId) -> Name {
        let stem = &self.names[id.index as usize];
        id.number
            .checked_sub(1)
            .map_or_else(|| stem.clone(), |number| format!("{stem}_{number}").into())
    }

    pub fn is_none(&self, id: NameId) -> bool {
        id.number == 0 && self.names[id.index as usize] == "None"
    }

    /// An object's own name, or `None`.
    pub fn name_of(&self, object: Reference) -> Name {
        self.entry(object).map_or_else(|| Name::new(""), |(name, _)| self.name(name))
    }

    pub fn outer_of(&self, object: Reference) -> Reference {
        self.entry(object).map_or(Reference::NONE, |(_, outer)| outer)
    }

    /// The object, then each that it lies in. An import ends with its package, and an export does not.
    pub fn outers(&self, object: Reference) -> impl Iterator<Item = Reference> {
        let all = std::iter::successors(Some(object), |&inner| Some(self.outer_of(inner)));
        all.take_while(|&outer| outer != Reference::NONE)
    }

    /// The names of [`outers`](Self::outers), outermost first.
    pub fn path(&self, object: Reference) -> Vec<Name> {
        let mut path: Vec<Name> = self.outers(object).map(|part| self.name_of(part)).collect();
        path.reverse();
        path
    }

    pub fn kind_of(&self, export: &Export) -> Option<Kind> {
        match export.class {
            Reference::NONE => Some(Kind::Class),
            class => self.kinds[class.import()?],
        }
    }

    /// Each export with its reference.
    pub fn exports(&self) -> impl Iterator<Item = (Reference, &Export)> {
        (1..).map(Reference).zip(&self.exports)
    }

    /// The package's own classes. A cooked package may hold copies of other packages' too.
    pub fn classes(&self) -> impl Iterator<Item = (Reference, &Export)> {
        self.exports().filter(|(_, it)| (it.class, it.outer) == Default::default() && it.size > 0)
    }

    /// The entry of an object that is known to be an export.
    pub fn export(&self, object: Reference) -> &Export {
        &self.exports[object.0 as usize - 1]
    }

    /// UE3 keeps a class's defaults in an object of that class, beside it. For such an object, the class.
    pub fn class_with_defaults(&self, object: Reference) -> Option<Reference> {
        let export = &self.exports[object.export()?];
        self.names[export.name.index as usize].starts_with("Default__").then_some(export.class)
    }

    /// The exports that are no declarations.
    pub fn assets(&self) -> impl Iterator<Item = Reference> {
        self.exports()
            .filter(|(_, export)| self.kind_of(export).is_none())
            .map(|(object, _)| object)
    }

    fn entry(&self, object: Reference) -> Option<(NameId, Reference)> {
        let exported =
            object.export().map(|place| (self.exports[place].name, self.exports[place].outer));
        exported.or_else(|| {
            object.import().map(|place| (self.imports[place].name, self.imports[place].outer))
        })
    }
}

fn name_entry<'a>(f: Format) -> impl Rule<'a, Name> {
    let text = move |input| -> Read<'a, Name> {
        let decoded = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
        let (rest, text) = match f.version {
            ..64 => until_zero(1).map(decoded).parse_complete(input)?,
            _ => f.string().parse_complete(input)?,
        };
        require(text.len() <= limits::WORD, Fault::Damaged("a name"))?;
        Ok((rest, Name::new(&text)))
    };
    (text, f.flags(195)).map(|(name, _)| name)
}

fn import<'a>(f: Format) -> impl Rule<'a, Import> {
    let package_of_class = f.name();
    (package_of_class, f.name(), f.outer(), f.name()).map(|(_, class, outer, name)| Import {
        class,
        outer,
        name,
    })
}

fn export<'a>(f: Format) -> impl Rule<'a, Export> {
    move |input| {
        let archetype = f.since(220, le_u32);
        let (rest, (class, parent, outer, name, archetype, flags, size)) =
            (f.reference(), f.reference(), f.outer(), f.name(), archetype, f.flags(195), f.index())
                .parse_complete(input)?;
        let offset = cond(size != 0 || f.version >= 249, f.index());
        let components = cond((178..543).contains(&f.version), f.list(skip(12)));
        let network = (skip(4), f.list(skip(4)), skip(16), f.since(475, skip(4)));
        let (rest, (offset, ..)) =
            (offset, components, f.since(322, network)).parse_complete(rest)?;
        let (size, offset) = (size as u32, offset.unwrap_or(0) as u32);
        let has_archetype = archetype.is_some_and(|it| it != 0);
        Ok((rest, Export { class, parent, outer, name, has_archetype, flags, size, offset }))
    }
}
