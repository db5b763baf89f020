//! The objects that the compiler makes of a script: classes, their members, and the script's text.
//!
//! Each is read to its last byte, so a layout that differs is refused, and never misread.

use nom::Parser;
use nom::combinator::{cond, verify};
use nom::number::complete::{le_u16, le_u32, u8 as byte};
use nom::sequence::preceded;

use super::bytecode::{Code, code};
use super::error::Fault;
use super::format::{Format, NameId, Read, Reference, Rule, require, skip};
use super::tables::{Kind, PropertyKind, Tables};
use super::tags::tags;
use crate::source::Dialect;

const REPLICATED_PROPERTY: u64 = 0x20;
const REPLICATED_FUNCTION: u32 = 0x40;
/// In UT2004, a property with this flag has a string for the editor.
const HAS_TOOLTIP: u64 = 0x0200_0000;

/// A class or a member. The members of each scope form a linked list.
pub(super) struct Field {
    pub next: Reference,
    pub first_member: Reference,
    pub body: Body,
}

pub(super) enum Body {
    Class(Class),
    State(State),
    Function(Function),
    Struct(Struct),
    Enum(Vec<NameId>),
    /// The value as it was written.
    Const(String),
    Property(Property),
}

#[derive(Default)]
pub(super) struct Class {
    pub flags: u32,
    pub within: Reference,
    pub config: Option<NameId>,
    pub interfaces: Vec<Reference>,
    /// From UE3 on, the object that holds the defaults.
    pub defaults: Reference,
    /// Before UE3, the tags of the defaults.
    pub tags: Vec<u8>,
}

/// Before UE3 a struct has neither flags nor defaults.
#[derive(Default)]
pub(super) struct Struct {
    pub flags: u32,
    pub tags: Vec<u8>,
}

pub(super) struct State {
    pub flags: u32,
    pub labels: Vec<NameId>,
}

pub(super) struct Function {
    pub flags: u32,
    pub native: u16,
    pub precedence: u8,
    /// The name as it was written, which for an operator is its symbol.
    pub symbol: NameId,
}

pub(super) struct Property {
    pub kind: PropertyKind,
    pub size: u32,
    pub flags: u64,
    pub category: NameId,
    /// The enum, class, struct, element or delegate that the type names.
    pub target: Reference,
}

/// Runs a rule over all of an object's bytes.
pub(super) fn whole<'a, T>(
    mut rule: impl Rule<'a, T>,
    bytes: &'a [u8],
) -> Result<T, nom::Err<Fault>> {
    let (rest, value) = rule.parse_complete(bytes)?;
    require(rest.is_empty(), Fault::Layout).map(|()| value)
}

/// What every object but a class starts with. The object that holds a UE3 class's defaults is only this.
pub(super) fn object<'a>(tables: &Tables) -> impl Rule<'a, &'a [u8]> {
    preceded(preamble(tables.header.format), tags(tables))
}

fn preamble<'a>(f: Format) -> impl Rule<'a, ()> {
    (cond(f.is_vengeance(), skip(12)), f.since(322, skip(4))).map(drop)
}

/// A `TextBuffer`: two positions, then the text.
pub(super) fn text<'a>(tables: &Tables) -> impl Rule<'a, String> {
    preceded((object(tables), skip(8)), tables.header.format.string()).map(String::from)
}

pub(super) fn field<'a>(tables: &Tables, kind: Kind) -> impl Rule<'a, Field> {
    let f = tables.header.format;
    move |input| {
        let start =
            (preamble(f), cond(kind != Kind::Class, tags(tables)), f.before(756, f.reference()));
        let (rest, next) = preceded(start, f.reference()).parse_complete(input)?;
        let leaf = |body| Field { next, first_member: Reference::NONE, body };
        match kind {
            Kind::Enum => f.list(f.name()).map(Body::Enum).map(leaf).parse_complete(rest),
            Kind::Const => {
                f.string().map(|text| leaf(Body::Const(text.into()))).parse_complete(rest)
            }
            Kind::Property(kind) => {
                property(f, kind).map(Body::Property).map(leaf).parse_complete(rest)
            }
            Kind::Text => Err(nom::Err::Error(Fault::Layout)),
            _ => scope(tables, kind, next, rest),
        }
    }
}

fn property<'a>(f: Format, kind: PropertyKind) -> impl Rule<'a, Property> {
    move |input| {
        let is_chosen = (f.version, f.licensee) == (845, 120);
        let (rest, (size, flags, _, category, _enum_of_size)) =
            (le_u32, f.flags(190), cond(is_chosen, f.name()), f.name(), f.since(401, skip(4)))
                .parse_complete(input)?;
        let replication = cond(flags & REPLICATED_PROPERTY != 0, le_u16);
        let tooltip = cond(f.is_ut2004() && flags & HAS_TOOLTIP != 0, f.string());
        let (rest, target) = preceded(
            (replication, cond(f.is_vengeance(), editor_hints(f)), tooltip),
            target(f, kind),
        )
        .parse_complete(rest)?;
        Ok((rest, Property { kind, size, flags, category, target }))
    }
}

/// Tribes: Vengeance has two bytes more than SWAT 4. Their meaning is unknown, so only zeros are passed over.
fn editor_hints<'a>(f: Format) -> impl Rule<'a, ()> {
    (f.name(), f.name(), f.string(), f.since(130, verify(le_u16, |&part| part == 0))).map(drop)
}

fn target<'a>(f: Format, kind: PropertyKind) -> impl Rule<'a, Reference> {
    move |input| match kind {
        PropertyKind::Plain(_) => Ok((input, Reference::NONE)),
        PropertyKind::SizedString => skip(4).map(|()| Reference::NONE).parse_complete(input),
        PropertyKind::Byte | PropertyKind::Named | PropertyKind::Array => {
            f.reference().parse_complete(input)
        }
        // `Class` and then its limit; a map's key and then its value.
        PropertyKind::Class | PropertyKind::Map => {
            preceded(f.reference(), f.reference()).parse_complete(input)
        }
        PropertyKind::Delegate => (f.reference(), f.since(185, f.reference()))
            .map(|(own, declared)| declared.filter(|&it| it != Reference::NONE).unwrap_or(own))
            .parse_complete(input),
    }
}

/// A field that has members and code: a struct, a function, a state or a class.
fn scope<'a>(tables: &Tables, kind: Kind, next: Reference, input: &'a [u8]) -> Read<'a, Field> {
    let f = tables.header.format;
    let (parent, text) = (f.since(756, f.reference()), f.reference());
    let cpp_text = cond(f.version >= 120 && !f.is_ut2004(), f.reference());
    let struct_flags = cond(f.is_ut2004() || f.is_vengeance(), skip(4));
    let (processed_text, line_and_position) = (cond(f.is_vengeance(), f.reference()), skip(8));
    let between = (cpp_text, struct_flags, processed_text, line_and_position);
    let (rest, (_, _, first_member, symbol, _, code)) =
        (parent, text, f.reference(), f.before(160, f.name()), between, code(tables))
            .parse_complete(input)?;
    let (rest, body) = match kind {
        Kind::Function => function(f, symbol).map(Body::Function).parse_complete(rest)?,
        Kind::State => state(tables, code, rest).map(|(rest, state)| (rest, Body::State(state)))?,
        Kind::Class => {
            class(tables).map(Body::Class).parse_complete(state(tables, code, rest)?.0)?
        }
        _ => {
            let parts =
                (le_u32, tags(tables)).map(|(flags, tags)| Struct { flags, tags: tags.into() });
            f.since(178, parts)
                .map(|it| Body::Struct(it.unwrap_or_default()))
                .parse_complete(rest)?
        }
    };
    Ok((rest, Field { next, first_member, body }))
}

fn function<'a>(f: Format, symbol: Option<NameId>) -> impl Rule<'a, Function> {
    move |input| {
        let old = |length| f.before(64, skip(length));
        let (rest, (_, native, _, precedence, _, flags)) =
            (old(2), le_u16, old(1), byte, old(2), le_u32).parse_complete(input)?;
        let replication = cond(flags & REPLICATED_FUNCTION != 0, le_u16);
        let (rest, later) = preceded(replication, f.since(160, f.name())).parse_complete(rest)?;
        Ok((
            rest,
            Function { flags, native, precedence, symbol: symbol.or(later).unwrap_or_default() },
        ))
    }
}

fn state<'a>(tables: &Tables, code: Code<'_>, input: &'a [u8]) -> Read<'a, State> {
    let f = tables.header.format;
    let masks = skip(if f.version < 691 { 16 } else { 4 });
    let functions = f.since(160, f.list((f.name(), f.reference()).map(drop)));
    let (rest, (_, labels, flags, _)) = (masks, le_u16, le_u32, functions).parse_complete(input)?;
    Ok((rest, State { flags, labels: code.labels(tables, labels)? }))
}

fn class<'a>(tables: &Tables) -> impl Rule<'a, Class> {
    let f = tables.header.format;
    move |input| match f.dialect() {
        Dialect::Ue3 => ue3_class(f).parse_complete(input),
        _ => (early_class(f), tags(tables))
            .map(|(class, tags)| Class { tags: tags.into(), ..class })
            .parse_complete(input),
    }
}

fn early_class<'a>(f: Format) -> impl Rule<'a, Class> {
    let (record_size, guid) = (f.before(62, skip(4)), skip(16));
    let dependencies = (f.list((f.reference(), skip(8))), names(f));
    let references = move || f.list(f.reference());
    let vengeance = (skip(16), f.string(), f.string(), names(f), references(), references());
    let tail = (f.since(99, names(f)), cond(f.is_vengeance(), vengeance));
    (record_size, le_u32, guid, dependencies, f.since(62, (f.reference(), f.name())), tail).map(
        |(_, flags, _, _, later, (_, vengeance))| Class {
            flags,
            within: later.map_or(Reference::NONE, |(within, _)| within),
            config: later.map(|(_, config)| config),
            interfaces: vengeance.map(|(.., interfaces, _)| interfaces).unwrap_or_default(),
            ..Class::default()
        },
    )
}

fn ue3_class<'a>(f: Format) -> impl Rule<'a, Class> {
    let (platforms, hidden) = (f.before(547, byte), f.before(540, names(f)));
    let components = f.list((f.name(), f.reference()).map(drop));
    let interfaces = f.list((f.reference(), f.reference()).map(|(class, _table)| class));
    let categories =
        (f.since(603, names(f)), f.since(540, names(f)), names(f), f.since(671, names(f)));
    let editor =
        (categories, f.since(749, skip(4)), f.since(789, names(f)), f.since(813, f.string()));
    let (unused, library) =
        (cond((576..673).contains(&f.version), skip(4)), f.since(655, f.name()));
    let tail = preceded((editor, unused, library), f.reference());
    (le_u32, platforms, f.reference(), f.name(), (hidden, components), interfaces, tail).map(
        |(flags, _, within, config, _, interfaces, defaults)| Class {
            flags,
            within,
            config: Some(config),
            interfaces,
            defaults,
            tags: Vec::new(),
        },
    )
}

/// A list of names that nothing needs.
fn names<'a>(f: Format) -> impl Rule<'a, ()> {
    f.list(f.name().map(drop)).map(drop)
}
