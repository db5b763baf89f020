//! Constants, structs, variables and functions.

use super::summary::{ConstSummary, FunctionSummary, StructSummary};
use super::{Class, Scope, Symbol, Variable};
use crate::ast::{FunctionKind, Name, Path, Type};
use crate::limits;

/// A constant of a [`Class`].
#[derive(Debug, Clone, Copy)]
pub struct Const<'m> {
    pub(crate) class: Class<'m>,
    pub(crate) summary: &'m ConstSummary,
}

impl<'m> Const<'m> {
    /// The constant's name.
    pub fn name(self) -> &'m str {
        &self.summary.name.text
    }

    pub(crate) fn scope(self) -> Scope<'m> {
        Scope { class: self.class, owner: self.summary.owner }
    }
}

/// A struct of a [`Class`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Struct<'m> {
    pub(crate) class: Class<'m>,
    pub(crate) index: usize,
}

impl<'m> Struct<'m> {
    /// The struct's name.
    pub fn name(self) -> &'m str {
        &self.summary().name.text
    }

    /// The parent's name as written.
    pub fn extends(self) -> Option<&'m Path> {
        self.summary().extends.as_ref()
    }

    /// The parent, if it is among the given classes' structs.
    pub fn parent(self) -> Option<Self> {
        match self.class.type_named(self.extends()?)? {
            Symbol::Struct(parent) => Some(parent),
            _ => None,
        }
    }

    /// The struct's own variables.
    pub fn vars(self) -> impl Iterator<Item = Var<'m>> {
        let scope = Scope { class: self.class, owner: Some(self.index) };
        self.summary().vars.iter().map(move |summary| Var { scope, summary })
    }

    /// The variable of this name, own or inherited.
    pub fn var(self, name: &str) -> Option<Var<'m>> {
        let mut lineage =
            std::iter::successors(Some(self), |declared| declared.parent()).take(limits::NESTING);
        lineage.find_map(|owner| {
            let scope = Scope { class: owner.class, owner: Some(owner.index) };
            Some(Var { scope, summary: owner.summary().var(name)? })
        })
    }

    pub(crate) fn summary(self) -> &'m StructSummary {
        &self.class.summary().structs[self.index]
    }

    /// What tells it from every other struct of the model.
    pub(crate) fn id(self) -> (usize, usize) {
        (std::ptr::from_ref(self.class.summary()).addr(), self.index)
    }
}

/// A variable of a [`Class`] or a [`Struct`].
#[derive(Debug, Clone, Copy)]
pub struct Var<'m> {
    pub(crate) scope: Scope<'m>,
    pub(crate) summary: &'m Variable,
}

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

impl<'m> Var<'m> {
    /// The variable's name.
    pub fn name(self) -> &'m str {
        &self.summary.name.text
    }

    /// The class that declares it or its struct.
    pub fn class(self) -> Class<'m> {
        self.scope.class
    }

    /// Its type, or for an array the type of the elements.
    pub fn element_type(self) -> &'m Type {
        self.summary.ty.element().unwrap_or(&self.summary.ty)
    }

    /// Which kind of array it is, if any.
    pub fn array(self) -> Option<ArrayKind> {
        match (&self.summary.size, &*self.summary.ty) {
            (Some(_), _) => Some(ArrayKind::Static),
            (None, Type::Array(_)) => Some(ArrayKind::Dynamic),
            (None, _) => None,
        }
    }

    /// Whether it is marked `config` or `globalconfig`.
    pub fn is_config(self) -> bool {
        self.summary.is_config
    }

    pub(crate) fn is_dynamic(self) -> bool {
        self.array() == Some(ArrayKind::Dynamic)
    }

    pub(crate) fn key(self) -> &'m Name {
        &self.summary.name.text
    }

    /// The class, enum or struct that its elements are, and not merely name, as `class<Lamp>` does.
    pub(crate) fn named_type(self) -> Option<Symbol<'m>> {
        match self.element_type() {
            Type::Named(path) => self.class().type_named(path),
            _ => None,
        }
    }
}

/// A function, event or delegate of a [`Class`].
#[derive(Debug, Clone, Copy)]
pub struct Function<'m> {
    pub(crate) class: Class<'m>,
    pub(crate) summary: &'m FunctionSummary,
}

impl<'m> Function<'m> {
    /// The function's name.
    pub fn name(self) -> &'m str {
        &self.summary.name.text
    }

    /// Which keyword declares it.
    pub fn kind(self) -> FunctionKind {
        self.summary.kind
    }

    /// The type of its result.
    pub fn return_type(self) -> Option<&'m Type> {
        self.summary.return_type.as_deref()
    }
}
