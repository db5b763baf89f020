//! Tagged properties, which start every object and hold a class's defaults.

use nom::Parser;
use nom::bytes::complete::take;
use nom::combinator::{cond, recognize};
use nom::number::complete::{le_u16, le_u32, u8 as byte};

use super::error::Fault;
use super::format::{NameId, Read, Rule};
use super::tables::Tables;

/// One variable or element. How its bytes read may depend on the variable's declaration.
pub(super) struct Tag<'a> {
    pub name: NameId,
    pub index: u32,
    pub kind: TagKind,
    /// For a struct, its name.
    pub of_struct: Option<NameId>,
    pub bytes: &'a [u8],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum TagKind {
    Byte,
    Int,
    Bool,
    Float,
    Object,
    Name,
    Delegate,
    String,
    Array,
    Struct,
    /// A map or a pointer, which no script can give a value.
    Other,
}

/// The bytes of the tags up to the name `None`, and of that name.
pub(super) fn tags<'a>(tables: &Tables) -> impl Rule<'a, &'a [u8]> {
    recognize(move |input| each_tag(tables, input, |_| ()))
}

pub(super) fn each_tag<'a>(
    tables: &Tables,
    mut input: &'a [u8],
    mut found: impl FnMut(Tag<'a>),
) -> Read<'a, ()> {
    loop {
        let (rest, name) = tables.header.format.name().parse_complete(input)?;
        let (rest, tag) = match tables.header.format.version {
            _ if tables.is_none(name) => return Ok((rest, ())),
            ..223 => packed_tag(tables, name, rest)?,
            _ => named_tag(tables, name, rest)?,
        };
        found(tag);
        input = rest;
    }
}

/// One byte has the type, a code for the size, and a bool's value or else "has an index".
fn packed_tag<'a>(tables: &Tables, name: NameId, input: &'a [u8]) -> Read<'a, Tag<'a>> {
    let (rest, info) = byte(input)?;
    let kind = match info & 0xF {
        1 => TagKind::Byte,
        2 => TagKind::Int,
        3 => TagKind::Bool,
        4 => TagKind::Float,
        5 | 8 => TagKind::Object,
        6 => TagKind::Name,
        7 if tables.header.format.version >= 95 => TagKind::Delegate,
        9 => TagKind::Array,
        10 => TagKind::Struct,
        13 => TagKind::String,
        _ => TagKind::Other,
    };
    let size = |input| match info >> 4 & 7 {
        5 => byte.map(u32::from).parse_complete(input),
        6 => le_u16.map(u32::from).parse_complete(input),
        7 => le_u32(input),
        code => Ok((input, [1, 2, 4, 12, 16][usize::from(code)])),
    };
    let of_struct = cond(kind == TagKind::Struct, tables.header.format.name());
    let (rest, (of_struct, size)) = (of_struct, size).parse_complete(rest)?;
    let value = (cond(info >= 0x80, array_index).map(Option::unwrap_or_default), take(size));
    let (rest, value) = cond(kind != TagKind::Bool, value).parse_complete(rest)?;
    let (index, bytes) = value.unwrap_or((0, if info >= 0x80 { &[1] } else { &[0] }));
    Ok((rest, Tag { name, index, kind, of_struct, bytes }))
}

/// One, two or four bytes, the highest first. Its top bits say how many.
fn array_index(input: &[u8]) -> Read<'_, u32> {
    let (rest, first) = byte(input)?;
    let (further, high) = match first {
        ..0x80 => (0_usize, first),
        0x80..0xC0 => (1, first & 0x3F),
        _ => (3, first & 0x3F),
    };
    let join = |bytes: &[u8]| bytes.iter().fold(high.into(), |sum, &low| sum << 8 | u32::from(low));
    take::<_, _, Fault>(further).map(join).parse_complete(rest)
}

/// UE3 names the type, and then a struct or an enum. A bool's value is not counted in the size.
fn named_tag<'a>(tables: &Tables, name: NameId, input: &'a [u8]) -> Read<'a, Tag<'a>> {
    const KINDS: &[(&str, TagKind)] = &[
        ("FloatProperty", TagKind::Float),
        ("BoolProperty", TagKind::Bool),
        ("ObjectProperty", TagKind::Object),
        ("StructProperty", TagKind::Struct),
        ("IntProperty", TagKind::Int),
        ("ByteProperty", TagKind::Byte),
        ("NameProperty", TagKind::Name),
        ("StrProperty", TagKind::String),
        ("ArrayProperty", TagKind::Array),
        ("DelegateProperty", TagKind::Delegate),
        ("InterfaceProperty", TagKind::Object),
        ("ComponentProperty", TagKind::Object),
        ("ClassProperty", TagKind::Object),
    ];
    let f = tables.header.format;
    let (rest, (kind, size, index)) = (f.name(), le_u32, le_u32).parse_complete(input)?;
    let kind = KINDS.iter().find(|(name, _)| tables.names[kind.index as usize] == *name);
    let kind = kind.map_or(TagKind::Other, |&(_, kind)| kind);
    let detail =
        cond(kind == TagKind::Struct || kind == TagKind::Byte && f.version >= 633, f.name());
    let truth = cond(kind == TagKind::Bool, take(if f.version >= 673 { 1_usize } else { 4 }));
    let (rest, (detail, truth, bytes)) = (detail, truth, take(size)).parse_complete(rest)?;
    let (of_struct, bytes) =
        (detail.filter(|_| kind == TagKind::Struct), truth.map_or(bytes, |it| &it[..1]));
    Ok((rest, Tag { name, index, kind, of_struct, bytes }))
}
