//! Arrays as values: the two kinds of array, and a dynamic array that behaves as the engine's does.

use super::Triple;
use std::fmt;

use crate::ast::{LiteralValue, Name};
use crate::limits;

/// The two kinds of array.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum ArrayKind {
    /// `int A[4]`, and also `array<int> A[4]`, which the compiler makes static.
    Static,
    /// `array<int> A`
    Dynamic,
}

/// The value of a variable, or of an element of a [`DynamicArray`]. Its literals display as in code.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number, string, name, object or enum value.
    Literal(LiteralValue),
    /// The members of a struct that a line or the struct's own defaults have set. The others are null.
    Struct(Vec<(Name, Value)>),
    /// The elements of an array. A static array's end at the last that is set.
    Array(Vec<Value>),
    /// The given files do not settle the value.
    Unknown,
}

macro_rules! from_literals {
    ($($literal:ty),*) => {$(
        impl From<$literal> for Value {
            fn from(literal: $literal) -> Self {
                Self::Literal(literal.into())
            }
        }
    )*};
}

from_literals!(i32, f32, bool, &str);

impl From<LiteralValue> for Value {
    fn from(literal: LiteralValue) -> Self {
        Self::Literal(literal)
    }
}

/// A dynamic array that behaves as the engine's does.
///
/// It holds at most [`limits::ARRAY_INDEX`]` + 1` elements: a change that would take more is not
/// made, and its method gives `false`.
///
/// ```
/// use unrealscript::ast::LiteralValue::Int;
/// use unrealscript::model::DynamicArray;
///
/// let mut levels = DynamicArray::new(Int(0));
/// levels.set(2, Int(7));
/// levels.remove(0, 1);
/// assert_eq!(levels.elements(), [Int(0).into(), Int(7).into()]);
/// assert_eq!(*levels.get(9), Int(0).into());
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct DynamicArray {
    null: Value,
    pub(crate) elements: Vec<Value>,
}

impl DynamicArray {
    /// An empty array whose element type has this null value.
    pub fn new(null: impl Into<Value>) -> Self {
        Self { null: null.into(), elements: Vec::new() }
    }

    /// The elements, in order.
    pub fn elements(&self) -> &[Value] {
        &self.elements
    }

    /// `Array.Length`
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether the length is 0.
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// `Array.Length = length`: pads with null values, or drops the tail.
    pub fn set_len(&mut self, length: usize) -> bool {
        let fits = length <= limits::ARRAY_INDEX + 1;
        if fits {
            self.elements.resize(length, self.null.clone());
        }
        fits
    }

    /// `Array[index]`. Past the end it is the null value.
    pub fn get(&self, index: usize) -> &Value {
        self.elements.get(index).unwrap_or(&self.null)
    }

    /// `Array[index] = value`. Past the end, the array grows.
    pub fn set(&mut self, index: usize, value: impl Into<Value>) -> bool {
        let fits = index < self.len() || self.set_len(index.saturating_add(1));
        if fits {
            self.elements[index] = value.into();
        }
        fits
    }

    /// `Array[index].member = value`. This never grows the array: past the end, or on an element
    /// that is no struct, the write is lost.
    pub fn set_member(&mut self, index: usize, member: &str, value: impl Into<Value>) -> bool {
        let Some(element) = self.elements.get_mut(index) else { return false };
        element.set_member(member, value.into())
    }

    /// `Array.Insert(at, count)`: puts null values before `at`, or at the end if `at` is past it.
    pub fn insert(&mut self, at: usize, count: usize) -> bool {
        let (at, fits) = (at.min(self.len()), self.set_len(self.len().saturating_add(count)));
        if fits {
            self.elements[at..].rotate_right(count);
        }
        fits
    }

    /// `Array.Remove(at, count)`: deletes as many of those elements as there are.
    pub fn remove(&mut self, at: usize, count: usize) {
        self.elements.drain(at.min(self.len())..at.saturating_add(count).min(self.len()));
    }
}

impl Value {
    /// Whether no part of the value is [unknown](Self::Unknown).
    pub fn is_known(&self) -> bool {
        match self {
            Self::Literal(_) => true,
            Self::Struct(members) => members.iter().all(|(_, member)| member.is_known()),
            Self::Array(elements) => elements.iter().all(Self::is_known),
            Self::Unknown => false,
        }
    }

    pub(crate) fn set_member(&mut self, member: &str, value: Self) -> bool {
        let component =
            |names: [&str; 3]| names.iter().position(|name| name.eq_ignore_ascii_case(member));
        let number = if let Self::Literal(literal) = &value { Some(literal) } else { None };
        match self {
            Self::Struct(members) => {
                match members.iter_mut().find(|(name, _)| *name == member) {
                    Some((_, old)) => *old = value,
                    None => members.push((Name::new(member), value)),
                }
                true
            }
            Self::Literal(LiteralValue::Vector(parts)) => component(Triple::Vector.members())
                .zip(number.and_then(LiteralValue::real_number))
                .map(|(at, new)| parts[at] = new)
                .is_some(),
            Self::Literal(LiteralValue::Rotator(parts)) => component(Triple::Rotator.members())
                .zip(number.and_then(LiteralValue::whole_number))
                .map(|(at, new)| parts[at] = new)
                .is_some(),
            _ => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = match self {
            Self::Literal(literal) => return literal.fmt(f),
            Self::Unknown => return f.write_str("?"),
            Self::Struct(members) => {
                members.iter().map(|(name, value)| format!("{name}={value}")).collect()
            }
            Self::Array(elements) => elements.iter().map(Self::to_string).collect(),
        };
        write!(f, "({})", parts.join(", "))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct AsMap<'a>(&'a [(Name, Value)]);

        impl serde::Serialize for AsMap<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
            }
        }

        #[derive(serde::Serialize)]
        #[serde(tag = "kind", content = "value", rename_all = "lowercase")]
        enum Compound<'a> {
            Struct(AsMap<'a>),
            Array(&'a [Value]),
        }

        match self {
            Self::Literal(literal) => literal.serialize(serializer),
            Self::Unknown => serializer.serialize_none(),
            Self::Struct(members) => Compound::Struct(AsMap(members)).serialize(serializer),
            Self::Array(elements) => Compound::Array(elements).serialize(serializer),
        }
    }
}
