//! A serializer that makes [`Data`] of a tree, so that new nodes and fields need no code here.
//!
//! It differs from the library's JSON in three ways. Every node names its type, spans index the
//! caller's string, and a literal's `value` is a plain one.

use serde::ser::{Error as _, Impossible, Serialize, SerializeMap, SerializeSeq, SerializeStruct};
use serde::ser::{SerializeTuple, Serializer};
use serde_json::Error;

use crate::data::{Data, Fields, object};
use crate::offsets::Offsets;

type Result<T = Data> = std::result::Result<T, Error>;

pub fn data(tree: &(impl Serialize + ?Sized), offsets: &Offsets) -> Data {
    tree.serialize(Builder(offsets)).expect("a tree has only the shapes that the builder knows")
}

/// The name of a kind, as the library's JSON spells it.
pub fn word(kind: &impl Serialize) -> Data {
    data(kind, &Offsets::default())
}

/// Removes a field, and gives its value.
pub fn take(fields: &mut Fields, name: &str) -> Data {
    let place = fields.iter().position(|(field, _)| *field == name);
    place.map_or(Data::Null, |place| fields.remove(place).1)
}

struct Builder<'a>(&'a Offsets);

struct Items<'a>(&'a Offsets, Vec<Data>);

struct Node<'a> {
    offsets: &'a Offsets,
    name: &'static str,
    fields: Fields,
}

/// `method(arguments) => result;` for each method of [`Serializer`] that needs no more.
macro_rules! methods {
    ($($method:ident($($argument:tt: $ty:ty),*) $(-> $ok:ty)? => $result:expr;)*) => {$(
        fn $method(self, $($argument: $ty),*) -> Result<$($ok)?> {
            $result
        }
    )*};
}

fn unknown_shape<T>() -> Result<T> {
    Err(Error::custom("no node has this shape"))
}

type Word = &'static str;
type Never = Impossible<Data, Error>;

impl<'a> Serializer for Builder<'a> {
    type Ok = Data;
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeMap = Node<'a>;
    type SerializeStruct = Node<'a>;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    methods! {
        serialize_bool(value: bool) => Ok(value.into());
        serialize_u8(number: u8) => Ok(Data::Int(number.into()));
        serialize_i32(number: i32) => Ok(number.into());
        serialize_u32(number: u32) => Ok(number.into());
        serialize_f32(number: f32) => Ok(Data::Float(number));
        serialize_str(text: &str) => Ok(text.into());
        serialize_unit_variant(_: Word, _: u32, variant: Word) => Ok(variant.into());
        serialize_none() => Ok(Data::Null);

        serialize_i8(_: i8) => unknown_shape();
        serialize_i16(_: i16) => unknown_shape();
        serialize_i64(_: i64) => unknown_shape();
        serialize_u16(_: u16) => unknown_shape();
        serialize_u64(_: u64) => unknown_shape();
        serialize_f64(_: f64) => unknown_shape();
        serialize_char(_: char) => unknown_shape();
        serialize_bytes(_: &[u8]) => unknown_shape();
        serialize_unit() => unknown_shape();
        serialize_unit_struct(_: Word) => unknown_shape();
        serialize_tuple_struct(_: Word, _: usize) -> Never => unknown_shape();
        serialize_tuple_variant(_: Word, _: u32, _: Word, _: usize) -> Never => unknown_shape();
        serialize_struct_variant(_: Word, _: u32, _: Word, _: usize) -> Never => unknown_shape();
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Word, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: Word, _: u32, _: Word, _: &T) -> Result {
        unknown_shape()
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'a>> {
        self.serialize_tuple(length.unwrap_or(0))
    }

    fn serialize_tuple(self, length: usize) -> Result<Items<'a>> {
        Ok(Items(self.0, Vec::with_capacity(length)))
    }

    /// The only maps are literals.
    fn serialize_map(self, _: Option<usize>) -> Result<Node<'a>> {
        self.serialize_struct("Literal", 3)
    }

    fn serialize_struct(self, name: Word, length: usize) -> Result<Node<'a>> {
        Ok(Node { offsets: self.0, name, fields: Vec::with_capacity(length) })
    }
}

impl SerializeSeq for Items<'_> {
    type Ok = Data;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        item.serialize(Builder(self.0)).map(|item| self.1.push(item))
    }

    fn end(self) -> Result {
        Ok(Data::List(self.1))
    }
}

impl SerializeTuple for Items<'_> {
    type Ok = Data;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Result {
        SerializeSeq::end(self)
    }
}

impl SerializeStruct for Node<'_> {
    type Ok = Data;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Word, value: &T) -> Result<()> {
        match (self.name, name, value.serialize(Builder(self.offsets))?) {
            ("Span", _, Data::Int(offset)) => {
                self.fields.push((name, self.offsets.index(offset as u32).into()))
            }
            // A default value has the `kind` and `value` of its form, and so looks like a literal.
            ("ValueForm", "node", kind) => {
                self.fields = vec![("kind", kind), ("value", Data::Null)]
            }
            ("ValueForm", _, Data::Object(_, literal)) => self.fields = literal,
            ("ValueForm", _, items) => self.fields[1].1 = items,
            (_, "form", Data::Object(_, form)) => self.fields.extend(form),
            // The tag of a choice, such as an expression. The node's own name says more.
            (_, "node", _) => {}
            (.., value) => self.fields.push((name, value)),
        }
        Ok(())
    }

    fn end(self) -> Result {
        Ok(Data::Object(self.name, self.fields))
    }
}

impl SerializeMap for Node<'_> {
    type Ok = Data;
    type Error = Error;

    fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(
        &mut self,
        key: &K,
        value: &V,
    ) -> Result<()> {
        let Data::Text(key) = key.serialize(Builder(self.offsets))? else { return unknown_shape() };
        let name = ["node", "span", "kind", "class", "value"].into_iter().find(|name| *name == key);
        name.map_or_else(unknown_shape, |name| self.serialize_field(name, value))
    }

    fn serialize_key<T: ?Sized>(&mut self, _: &T) -> Result<()> {
        unknown_shape()
    }

    fn serialize_value<T: ?Sized>(&mut self, _: &T) -> Result<()> {
        unknown_shape()
    }

    fn end(mut self) -> Result {
        let [class, value] = ["class", "value"].map(|name| take(&mut self.fields, name));
        let Some((_, Data::Text(kind))) = self.fields.last() else { return unknown_shape() };
        let named = |class, names: &[Word], items: Vec<Data>| {
            Data::Object(class, names.iter().copied().zip(items).collect())
        };
        let value = match (&**kind, value) {
            ("object", path) => object!("ObjectRef", class_name: class, path: path),
            ("vector", Data::List(items)) => named("Vector", &["x", "y", "z"], items),
            ("rotator", Data::List(items)) => named("Rotator", &["pitch", "yaw", "roll"], items),
            ("range", Data::List(items)) => named("Range", &["min", "max"], items),
            ("self", _) => "Self".into(),
            (_, plain) => plain,
        };
        self.fields.push(("value", value));
        Ok(Data::Object(self.name, self.fields))
    }
}
