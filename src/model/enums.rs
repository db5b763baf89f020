//! Enums and their values.

use super::{Class, Enum, EnumValue, Lookup};
use crate::ast::{self, Name};
use crate::decl::Kinds;
use crate::source::Dialect;

impl<'m> Enum<'m> {
    /// The enum's name.
    pub fn name(self) -> &'m str {
        &self.declaration().name.text
    }

    /// The class that declares it.
    pub fn class(self) -> Class<'m> {
        self.class
    }

    /// The declaration, with its spans, metadata and doc comment.
    pub fn declaration(self) -> &'m ast::Enum {
        &self.data.declared
    }

    /// The declared values, in order.
    pub fn values(self) -> impl Iterator<Item = EnumValue<'m>> {
        (0..self.count() as u32).map(move |ordinal| EnumValue { owner: self, ordinal })
    }

    /// The number of declared values, as `EnumCount` gives it.
    pub fn count(self) -> usize {
        self.declaration().values.len()
    }

    /// The value with this ordinal, as `GetEnum` finds it. Out of range, the engine gives the name `None`.
    pub fn value_at(self, ordinal: i32) -> Option<EnumValue<'m>> {
        let ordinal = u32::try_from(ordinal).ok().filter(|&it| (it as usize) < self.count())?;
        Some(EnumValue { owner: self, ordinal })
    }

    /// The value of this name, whatever its case.
    pub fn value(self, name: &str) -> Option<EnumValue<'m>> {
        self.value_named(&Name::new(name)).found().filter(|_| !name.is_empty())
    }

    /// The name of the implicit last value, which equals [`count`](Self::count). It is `None` where
    /// the class declares that name outright. Before UE3 it exists only in C++ headers.
    pub fn max_name(self) -> Option<&'m str> {
        let name = &self.data.max_names[usize::from(self.class.dialect() >= Dialect::Ue3)];
        self.class.own(name, Kinds::MEMBER | Kinds::ENUM_VALUE).next().is_none().then_some(name)
    }

    pub(crate) fn value_named(self, name: &Name) -> Lookup<EnumValue<'m>> {
        let slot = self.class.own_in(self.data.index, name, Kinds::ENUM_VALUE);
        Lookup::of(slot.map(|slot| EnumValue { owner: self, ordinal: slot.index }), || {
            self.data.gap
        })
    }

    /// A number as a value of the enum. UE3 has a name for the number after the last value too.
    pub(crate) fn literal_at(self, ordinal: i32) -> ast::LiteralValue {
        let is_max = ordinal as usize == self.count() && self.class.dialect() >= Dialect::Ue3;
        let name =
            self.value_at(ordinal).map(EnumValue::name).or(self.max_name().filter(|_| is_max));
        name.map_or(ordinal.into(), |name| ast::LiteralValue::Identifier(name.into()))
    }

    /// Whether a word is the implicit last value in either generation's spelling.
    pub(crate) fn has_max_named(self, name: &Name) -> bool {
        self.data.max_names.contains(name)
    }

    /// The number of values, unless an unknown macro may stand for more.
    pub(crate) fn known_count(self) -> Option<i32> {
        (!self.data.has_macro).then(|| self.count() as i32)
    }
}

impl<'m> EnumValue<'m> {
    /// The value's name.
    pub fn name(self) -> &'m str {
        &self.declaration().name.text
    }

    /// Its position in the enum, from 0.
    pub fn ordinal(self) -> u32 {
        self.ordinal
    }

    /// What the editor shows: the `DisplayName`, or else the value's own name.
    pub fn display_name(self) -> &'m str {
        self.declaration().display_name()
    }

    /// The enum that it belongs to.
    pub fn enumeration(self) -> Enum<'m> {
        self.owner
    }

    /// The declaration, with its spans, metadata and doc comment.
    pub fn declaration(self) -> &'m ast::EnumValue {
        &self.owner.data.declared.values[self.ordinal as usize]
    }
}
