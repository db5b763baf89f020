//! Effective defaults as JSON: each value in the form of a [`Value`], with what its type adds.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::object::ObjectDefaults;
use super::setting::{Setting, ValueOrigin};
use super::values::{member_of, ordinal_of};
use crate::ast::LiteralValue;
use crate::model::{Value, Var};

/// A value or a part of one, with its variable.
struct Typed<'a, 'm> {
    setting: &'a Setting<'m>,
    var: Option<Var<'m>>,
    value: &'a Value,
}

/// The members or elements of a value.
struct Inside<'a, 'm>(&'a Typed<'a, 'm>);

/// Items that serialize as a map.
struct Entries<K, V>(Vec<(K, V)>);

impl Serialize for ObjectDefaults<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.subobject {
            Some(object) => map.serialize_entry("class", &object.class.0)?,
            None => map.serialize_entry("class", self.holder.name())?,
        }
        map.serialize_entry("package", &self.class().and_then(|class| class.package()))?;
        match self.origin() {
            Some(origin) => origin.add_to(&mut map)?,
            None => {
                map.serialize_entry("file", &self.holder.source().path().to_string_lossy())?;
                map.serialize_entry("encoding", self.holder.source().encoding().as_str())?;
            }
        }
        let settings = self.settings();
        map.serialize_entry(
            "values",
            &Entries(settings.iter().map(|it| (it.name(), it)).collect()),
        )?;
        if self.subobject.is_none() {
            let objects = self.subobjects().into_iter().map(|object| (object.key(), object));
            map.serialize_entry("subobjects", &Entries(objects.collect()))?;
        }
        map.end()
    }
}

impl Serialize for Setting<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(
            "value",
            &Typed { setting: self, var: self.var(), value: self.value() },
        )?;
        self.written().map(|text| map.serialize_entry("written", text)).transpose()?;
        self.origin().map(|origin| origin.add_to(&mut map)).transpose()?;
        map.end()
    }
}

impl ValueOrigin<'_> {
    fn add_to<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("from", self.class.name())?;
        map.serialize_entry("file", &self.source.path().to_string_lossy())?;
        map.serialize_entry("line", &self.line())
    }
}

impl Serialize for Typed<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Extended<'a> {
            #[serde(flatten)]
            literal: &'a LiteralValue,
            #[serde(skip_serializing_if = "Option::is_none")]
            ordinal: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            subobject: Option<crate::ast::Name>,
        }

        let kind = match self.value {
            Value::Literal(literal) => {
                let ordinal = ordinal_of(self.var, self.value);
                let subobject = self.setting.subobject_in(self.value).map(|object| object.key());
                return Extended { literal, ordinal, subobject }.serialize(serializer);
            }
            Value::Struct(_) => "struct",
            Value::Array(_) => "array",
            Value::Unknown => return serializer.serialize_none(),
        };
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("kind", kind)?;
        map.serialize_entry("value", &Inside(self))?;
        map.end()
    }
}

impl Serialize for Inside<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Typed { setting, var, value } = *self.0;
        match value {
            Value::Struct(members) => {
                serializer.collect_map(members.iter().map(|(name, value)| {
                    (name, Typed { setting, var: member_of(var, name), value })
                }))
            }
            Value::Array(elements) => {
                serializer.collect_seq(elements.iter().map(|value| Typed { setting, var, value }))
            }
            plain => plain.serialize(serializer),
        }
    }
}

impl<K: Serialize, V: Serialize> Serialize for Entries<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
