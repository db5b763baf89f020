//! Imports the defaults that a compiled package stores. They are differences from the parent class,
//! and the bytes of an array or a struct read only with its declaration.

use super::{Action, Change, Destination, Patch};
use crate::ast::{Builtin, LiteralValue, Name, has_modifier};
use crate::limits;
use crate::model::{ArrayKind, Class, Kind, Struct, Symbol, Triple, Ty};
use crate::package::{StoredClass, StoredTag, TagKind};
use crate::source::Dialect;

/// Wherever this module gives `None`, the bytes do not fit the declarations.
type Changes<'m> = Option<Vec<Change<'m>>>;
type Rest<'b, T> = Option<(&'b [u8], T)>;

pub(crate) struct Subobject<'m> {
    pub name: Name,
    pub class: Name,
    pub is_edit: bool,
    pub changes: Changes<'m>,
}

#[derive(Clone, Copy)]
struct Decoder<'m> {
    class: Class<'m>,
    stored: &'m StoredClass,
    depth: usize,
}

pub(crate) fn of_class(class: Class<'_>) -> Changes<'_> {
    let decoder = Decoder::of(class)?;
    Some(decoder.tags(decoder.stored.own()?, Some(Symbol::Class(class)))?.1)
}

pub(crate) fn of_struct(declared: Struct<'_>) -> Changes<'_> {
    let decoder = Decoder::of(declared.class)?;
    if declared.class.dialect() < Dialect::Ue3 {
        return Some(Vec::new());
    }
    let tags = decoder.stored.of_struct(&declared.name().into())?;
    Some(decoder.tags(tags, Some(Symbol::Struct(declared)))?.1)
}

pub(crate) fn subobjects(class: Class<'_>) -> impl Iterator<Item = Subobject<'_>> {
    Decoder::of(class).into_iter().flat_map(move |decoder| {
        decoder.stored.subobjects().map(move |object| {
            let (package, name) = object.class.rsplit_once('.').unwrap_or_default();
            let of = class.find_class(Some(package), &name.into()).found();
            let is_component = of.and_then(|of| {
                let is_component =
                    of.lineage().any(|it| it.name().eq_ignore_ascii_case("Component"));
                (is_component || of.is_rooted()).then_some(is_component)
            });
            let is_component = is_component.or((class.dialect() < Dialect::Ue3).then_some(false));
            let tags = is_component.and_then(|it| decoder.stored.of_subobject(&object, it));
            let changes = tags.and_then(|tags| Some(decoder.tags(tags, of.map(Symbol::Class))?.1));
            Subobject { name: object.name, class: object.class, is_edit: object.is_edit, changes }
        })
    })
}

impl<'m> Decoder<'m> {
    fn of(class: Class<'m>) -> Option<Self> {
        Some(Self { class, stored: class.source().compiled_class()?, depth: 0 })
    }

    fn tags<'b>(self, bytes: &'b [u8], owner: Option<Symbol<'m>>) -> Rest<'b, Vec<Change<'m>>> {
        let (rest, tags) = self.stored.tags(bytes)?;
        let values = tags.iter().filter(|tag| tag.kind != TagKind::Other);
        Some((rest, values.map(|tag| self.change(tag, owner)).collect()))
    }

    fn change(self, tag: &StoredTag<'_>, owner: Option<Symbol<'m>>) -> Change<'m> {
        let to = Destination::of(owner.and_then(|owner| owner.key(&tag.name).found()));
        let read = match tag.kind {
            TagKind::Array => self.elements(tag.bytes, to),
            TagKind::Struct => self.structure(tag.bytes, to.ty, tag.of_struct.as_ref()),
            // UE3 stores an enum's value by its name.
            TagKind::Byte if tag.bytes.len() > 1 => self.enum_value(tag.bytes, to.ty),
            kind => self.literal(tag.bytes, kind, to.ty),
        };
        let patch =
            read.filter(|(rest, _)| rest.is_empty()).map_or(Patch::Unknown, |(_, patch)| patch);
        let is_element =
            tag.index > 0 || to.var().and_then(|var| var.array()) == Some(ArrayKind::Static);
        let action = match tag.index {
            _ if !is_element => Action::Set(patch),
            index @ ..=limits::ARRAY_INDEX => Action::SetAt(index, patch),
            _ => Action::Set(Patch::Unknown),
        };
        Change::new(&tag.name, to.key, action)
    }

    fn literal<'b>(self, bytes: &'b [u8], kind: TagKind, ty: Ty<'m>) -> Rest<'b, Patch<'m>> {
        let (rest, literal) = self.stored.literal(kind, bytes)?;
        Some((
            rest,
            Patch::Literal(match (ty.kind, literal) {
                (Kind::Enum(declared), LiteralValue::Int(ordinal)) => declared.literal_at(ordinal),
                (_, literal) => literal,
            }),
        ))
    }

    /// The implicit last value is stored as `None`.
    fn enum_value<'b>(self, bytes: &'b [u8], ty: Ty<'m>) -> Rest<'b, Patch<'m>> {
        let (rest, LiteralValue::Name(name)) = self.stored.literal(TagKind::Name, bytes)? else {
            return None;
        };
        Some((
            rest,
            match ty.kind {
                Kind::Enum(declared) if name == "None" => {
                    Patch::Literal(declared.literal_at(declared.count() as i32))
                }
                _ if name == "None" => Patch::Unknown,
                _ => Patch::Literal(LiteralValue::Identifier(name)),
            },
        ))
    }

    fn elements<'b>(self, bytes: &'b [u8], to: Destination<'m>) -> Rest<'b, Patch<'m>> {
        let (mut rest, count) = self.stored.count(bytes)?;
        let mut elements = Vec::new();
        for _ in 0..count {
            let (after, element) = self.untagged(rest, to)?;
            elements.push(element);
            rest = after;
        }
        Some((rest, Patch::List(elements)))
    }

    /// An element, or a member of a struct without tags. It takes at least a byte, which bounds the work.
    fn untagged<'b>(self, bytes: &'b [u8], to: Destination<'m>) -> Rest<'b, Patch<'m>> {
        let kind = match to.ty.kind {
            Kind::Struct(_) => {
                return self
                    .structure(bytes, to.ty, None)
                    .filter(|(rest, _)| rest.len() < bytes.len());
            }
            Kind::Enum(_) if self.stored.version() >= 178 => return self.enum_value(bytes, to.ty),
            Kind::Enum(_) | Kind::Builtin(Builtin::Byte) => TagKind::Byte,
            Kind::Builtin(Builtin::Int) => TagKind::Int,
            Kind::Builtin(Builtin::Bool) => TagKind::Bool,
            Kind::Builtin(Builtin::Float) => TagKind::Float,
            Kind::Builtin(Builtin::Name) => TagKind::Name,
            Kind::Builtin(Builtin::String) => TagKind::String,
            Kind::Object(_) | Kind::Class(_) => TagKind::Object,
            Kind::Delegate(_) => TagKind::Delegate,
            _ => return self.triple(bytes, Triple::of(to.var()?)?),
        };
        self.literal(bytes, kind, to.ty)
    }

    /// `named` is the name that a tag gives its struct.
    fn structure<'b>(
        mut self,
        bytes: &'b [u8],
        ty: Ty<'m>,
        named: Option<&Name>,
    ) -> Rest<'b, Patch<'m>> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= limits::NESTING)?;
        let by_name = || self.class.bare_type(named?).found();
        let declared = ty.element_struct().or_else(by_name).and_then(Symbol::as_struct);
        let name = declared.map(Struct::name).or(named.map(Name::as_str))?;
        if let Some(triple) = Triple::named(name) {
            return self.triple(bytes, triple);
        }
        let has = |word| declared.is_some_and(|it| has_modifier(&it.data.declared.modifiers, word));
        let has_tags = match self.stored.version() {
            ..118 => false,
            118..178 => !name.eq_ignore_ascii_case("Color"),
            _ => !(has("immutable") || has("immutablewhencooked") && self.stored.is_cooked()),
        };
        let (rest, members) = match has_tags {
            true => self.tags(bytes, declared.map(Symbol::Struct))?,
            false => self.members(bytes, declared?)?,
        };
        Some((rest, Patch::Members(members)))
    }

    /// Every member in turn. A struct's own come before its parent's.
    fn members<'b>(self, mut rest: &'b [u8], declared: Struct<'m>) -> Rest<'b, Vec<Change<'m>>> {
        let mut changes = Vec::new();
        for var in declared.lineage().flat_map(Struct::vars) {
            let to = Destination::of(Some(Symbol::Var(var)));
            let is_static = var.array() == Some(ArrayKind::Static);
            for index in 0..if is_static { var.size()?.max(1) as usize } else { 1 } {
                let (after, patch) = if var.is_dynamic() {
                    self.elements(rest, to)?
                } else {
                    self.untagged(rest, to)?
                };
                let action =
                    if is_static { Action::SetAt(index, patch) } else { Action::Set(patch) };
                changes.push(Change::new(var.key(), to.key, action));
                rest = after;
            }
        }
        Some((rest, changes))
    }

    fn triple<'b>(self, mut rest: &'b [u8], triple: Triple) -> Rest<'b, Patch<'m>> {
        let kind = if triple == Triple::Vector { TagKind::Float } else { TagKind::Int };
        let mut whole = crate::model::Value::Literal(triple.null());
        for member in triple.members() {
            let (after, number) = self.stored.literal(kind, rest)?;
            whole.set_member(member, number.into());
            rest = after;
        }
        let crate::model::Value::Literal(whole) = whole else { return None };
        Some((rest, Patch::Literal(whole)))
    }
}
