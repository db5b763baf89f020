//! `vector` and `rotator`: the two structs that every game has, and whose values are literals.

use super::Var;
use crate::ast::{Builtin, LiteralValue, Type};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Triple {
    Vector,
    Rotator,
}

impl Triple {
    pub fn named(name: &str) -> Option<Self> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        if is("vector") { Some(Self::Vector) } else { is("rotator").then_some(Self::Rotator) }
    }

    /// The name decides, so `Object` need not be given.
    pub fn of(var: Var<'_>) -> Option<Self> {
        if let Type::Named(path) = var.element_type() { Self::named(&path.name.text) } else { None }
    }

    pub fn component(self) -> Builtin {
        if self == Self::Vector { Builtin::Float } else { Builtin::Int }
    }

    pub fn members(self) -> [&'static str; 3] {
        if self == Self::Vector { ["X", "Y", "Z"] } else { ["Pitch", "Yaw", "Roll"] }
    }

    pub fn null(self) -> LiteralValue {
        match self {
            Self::Vector => LiteralValue::Vector([0.0; 3]),
            Self::Rotator => LiteralValue::Rotator([0; 3]),
        }
    }

    /// The members of a vector or a rotator, with their names.
    pub fn split(value: &LiteralValue) -> Option<[(&'static str, LiteralValue); 3]> {
        let (kind, parts) = match value {
            LiteralValue::Vector(parts) => (Self::Vector, parts.map(LiteralValue::Float)),
            LiteralValue::Rotator(parts) => (Self::Rotator, parts.map(LiteralValue::Int)),
            _ => return None,
        };
        let ([a, b, c], [x, y, z]) = (kind.members(), parts);
        Some([(a, x), (b, y), (c, z)])
    }
}
