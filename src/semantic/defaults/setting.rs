//! [`Setting`]: one variable's effective default, with where it comes from.

use std::fmt;
use std::sync::Arc;

use super::object::ObjectDefaults;
use super::print::Printer;
use super::values::ordinal_of;
use crate::ast::{LiteralValue, Name};
use crate::model::{Class, Slot, Value, Var};
use crate::source::{Source, Span};
use crate::syntax::print::PrintError;

/// The effective default of a variable or delegate, or of one of its elements or members.
///
/// It displays as its class's defaults would write the value, with `?` for what is unknown. A static
/// array, which takes a line for each element there, displays as a list.
#[derive(Debug, Clone)]
pub struct Setting<'m> {
    pub(super) owner: ObjectDefaults<'m>,
    pub(super) slot: Arc<Slot>,
    /// For a part of a variable: the array or member that it is, and whether it is one element of that.
    pub(super) part_of: Option<(Option<Var<'m>>, bool)>,
}

/// The line that last changed a value.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ValueOrigin<'m> {
    /// The class whose defaults or config section have the line.
    pub class: Class<'m>,
    /// That class's script, or a config or localisation file.
    pub source: Source,
    /// The line's text. A value from a compiled package has none.
    pub span: Option<Span>,
}

impl ValueOrigin<'_> {
    /// The line's number, from 1.
    pub fn line(&self) -> Option<u32> {
        Some(self.source.line_number(self.span?.start))
    }
}

impl<'m> Setting<'m> {
    pub(super) fn unset(owner: &ObjectDefaults<'m>, name: &Name, value: Value) -> Self {
        let (name, origin) = (name.clone(), None);
        let slot = Slot { name, value, order: 0, level: 0, origin, parts: None, written: None };
        Self { owner: owner.clone(), slot: Arc::new(slot), part_of: None }
    }

    /// The name of the variable, member or delegate.
    pub fn name(&self) -> &str {
        &self.slot.name
    }

    /// The declaration of the variable or member. A delegate has none, nor has a variable of a class
    /// that is not given.
    pub fn var(&self) -> Option<Var<'m>> {
        match self.part_of {
            Some((var, _)) => var,
            None => self.owner.class()?.var_named(&self.slot.name).found(),
        }
    }

    /// The value. It is [`Value::Unknown`], or has such parts, where the given files do not settle it.
    pub fn value(&self) -> &Value {
        &self.slot.value
    }

    /// For an enum's value, its number.
    pub fn ordinal(&self) -> Option<u32> {
        ordinal_of(self.var(), self.value())
    }

    /// Where the value was set, unless nothing sets it. A part of a member or of an element has the
    /// origin of that member or element.
    pub fn origin(&self) -> Option<ValueOrigin<'m>> {
        Some(self.owner.place_of(self.slot.origin.as_ref()?))
    }

    /// For an unknown value, the text that sets it, if that is a single line's.
    pub fn written(&self) -> Option<&str> {
        self.slot.written.as_deref()
    }

    /// The subobject that the value names.
    pub fn subobject(&self) -> Option<ObjectDefaults<'m>> {
        self.subobject_in(self.value())
    }

    /// The lines of defaults that give the variable this value, from its null value on.
    ///
    /// Fails for an unknown value, and for one that the class's generation has no text for.
    pub fn to_source(&self) -> Result<String, PrintError> {
        let is_element = self.part_of.is_some_and(|(_, is_element)| is_element);
        let mut printer = Printer::new(self.owner.holder.dialect());
        printer.lines(&self.slot.name, self.var(), is_element, self.value());
        printer.finish()
    }

    pub(super) fn subobject_in(&self, value: &Value) -> Option<ObjectDefaults<'m>> {
        let Value::Literal(LiteralValue::Object(object)) = value else { return None };
        object.class.as_ref().is_none_or(|class| *class != "Class").then_some(())?;
        self.owner.subobject_named(object, self.origin()?.class)
    }
}

impl fmt::Display for Setting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(self.owner.holder.dialect());
        printer.value(self.var(), self.value());
        f.pad(&printer.text)
    }
}
