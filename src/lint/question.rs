//! What a body asks of the model, kept after the body is gone.

use std::sync::Arc;

use super::{arrays, constants, enums, members};
use crate::ast::{Expr, Ident, Name};
use crate::diagnostic::Finding;
use crate::model::{Class, Symbol, Var, Variable};
use crate::source::Span;

#[derive(Debug)]
pub(crate) enum Question {
    /// `Array[3]`
    ConstantIndex(Place, Box<Expr>),
    /// `Array[I]`
    ElementAccess(Place, Span),
    /// `Array.Length += 1`
    LengthChange(Place, Span),
    /// `Array.Remove(0)`, with the number of arguments.
    ArrayMethod(Place, Ident, usize),
    /// A name in the replication block.
    Replicated(Ident),
    /// The size of a local or a parameter.
    Size(Box<Expr>),
    /// The `Kind` of `array<class<Kind> >`.
    ClassLimit(Ident),
    /// The `Pawn` of `var Pawn Enemy Target;`, which was read as a modifier.
    TypeAsModifier(Ident),
    /// `Mode == MODE_On`
    EnumUse(Place, Ident),
    /// `EMode.MODE_On`
    QualifiedValue(Name, Ident),
    /// A word that ends in `_MAX`.
    MaxUse(Ident),
    /// `GetEnum(enum'EMode', 3)`
    GetEnum(Name, Box<Expr>),
    /// `string(Mode)`
    ToString(Place, Span),
    /// A word inside `vect`, `rot` or `rng`.
    Component(Name, Ident),
}

impl Question {
    pub(super) fn answer(&self, class: Class<'_>) -> Option<Finding> {
        match self {
            Self::ConstantIndex(place, index) => arrays::out_of_bounds(
                place.array(class)?,
                class.evaluate(index)?.whole_number()?,
                index.span(),
            ),
            Self::ElementAccess(place, span) => arrays::element_access(place.array(class)?, *span),
            Self::LengthChange(place, span) => arrays::length_change(place.array(class)?, *span),
            Self::ArrayMethod(place, method, count) => {
                arrays::method_arguments(place.array(class)?, method, *count)
            }
            Self::Replicated(name) => arrays::replicated(class.property(&name.text)?, name),
            Self::Size(size) => arrays::bad_size(class.scope(), size),
            Self::ClassLimit(limit) => arrays::limit_is_variable(class, limit),
            Self::TypeAsModifier(word) => members::type_as_modifier(class, word),
            Self::EnumUse(place, word) => enums::misspelt_value(class, place.single(class)?, word),
            Self::QualifiedValue(owner, word) => {
                enums::misspelt_qualified_value(class, owner, word)
            }
            Self::MaxUse(word) => enums::implicit_max(class, word),
            Self::GetEnum(name, index) => enums::get_enum_out_of_range(class, name, index),
            Self::ToString(place, span) => enums::cast_to_string(class, place, *span),
            Self::Component(literal, word) => constants::component(class, literal, word),
        }
    }
}

/// The way to a variable: `Rows[I].Cells`.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub root: Root,
    pub members: Vec<Name>,
    /// Whether the last step takes one element.
    pub is_indexed: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Root {
    Member(Name),
    /// `class'Lamp'.default.Watts`, `Lamp(Owner).Watts`
    OfClass(Box<(Name, Name)>),
    Local(Arc<Variable>),
}

impl Place {
    fn var<'m>(&'m self, class: Class<'m>) -> Option<Var<'m>> {
        let root = match &self.root {
            Root::Member(name) => class.value_named(name)?.as_var()?,
            // A function of the class's name may be what is called.
            Root::OfClass(names) if matches!(class.member(&names.0), Some(Symbol::Function(_))) => {
                return None;
            }
            Root::OfClass(names) => {
                class.class_named(None, &names.0)?.member(&names.1)?.as_var()?
            }
            Root::Local(summary) => Var { scope: class.scope(), summary },
        };
        self.members.iter().try_fold(root, |var, member| var.named_type()?.member(member)?.as_var())
    }

    fn array<'m>(&'m self, class: Class<'m>) -> Option<Var<'m>> {
        self.var(class).filter(|var| !self.is_indexed && var.array().is_some())
    }

    /// The variable, if the place is one value of its type.
    pub(super) fn single<'m>(&'m self, class: Class<'m>) -> Option<Var<'m>> {
        self.var(class).filter(|var| self.is_indexed == var.array().is_some())
    }
}
