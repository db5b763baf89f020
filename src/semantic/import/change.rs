//! What one line does to one variable, free of its text.

use crate::ast::{LiteralValue, Name};
use crate::model::{Symbol, Var};

#[derive(Debug, Clone)]
pub(crate) struct Change<'m> {
    /// The key as it is declared, or else as it is written.
    pub name: Name,
    /// The variable or delegate, unless its class or struct is not given.
    pub key: Option<Symbol<'m>>,
    pub action: Action<'m>,
}

#[derive(Debug, Clone)]
pub(crate) enum Action<'m> {
    /// `Heat=1`, `List=(1,2)`, `List.Empty`
    Set(Patch<'m>),
    /// `Slot(2)=1`
    SetAt(usize, Patch<'m>),
    Add(Patch<'m>),
    Remove(Patch<'m>),
    RemoveAt(usize),
    Replace(Patch<'m>, Patch<'m>),
}

/// A value, as it is laid over the one before it.
#[derive(Debug, Clone)]
pub(crate) enum Patch<'m> {
    /// The engine ignores the text.
    Keep,
    /// The given files do not settle the value.
    Unknown,
    Literal(LiteralValue),
    /// Some members of a struct. The others stay.
    Members(Vec<Change<'m>>),
    /// All elements of a dynamic array.
    List(Vec<Patch<'m>>),
}

impl<'m> Change<'m> {
    pub fn new(written: &Name, key: Option<Symbol<'m>>, action: Action<'m>) -> Self {
        Self { name: key.map_or_else(|| written.clone(), |key| Name::new(key.name())), key, action }
    }

    /// Whether the line leaves its variable as it is. An ignored element still makes a dynamic array grow.
    pub fn is_void(&self) -> bool {
        let is_dynamic = || self.key.and_then(Symbol::as_var).is_some_and(Var::is_dynamic);
        match self.action {
            Action::Set(Patch::Keep) => true,
            Action::SetAt(_, Patch::Keep) => !is_dynamic(),
            _ => false,
        }
    }

    /// Whether nothing is left of the value before.
    pub fn replaces_all(&self) -> bool {
        matches!(self.action, Action::Set(Patch::Unknown | Patch::Literal(_) | Patch::List(_)))
    }
}

impl From<Option<LiteralValue>> for Patch<'_> {
    fn from(known: Option<LiteralValue>) -> Self {
        known.map_or(Self::Unknown, Self::Literal)
    }
}
