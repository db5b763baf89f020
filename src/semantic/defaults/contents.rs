//! An array's effective default as a [`DynamicArray`].

use super::apply::Applier;
use super::values::null_of;
use crate::ast::LiteralValue;
use crate::model::{Class, DynamicArray, Value, Var};

impl<'m> Class<'m> {
    /// What an array holds when an object of this class is made, if all of that is known. A static
    /// array's contents end at the last element that is set. See [`defaults`](Self::defaults) for
    /// any other variable.
    pub fn contents(self, array: Var<'m>) -> Option<DynamicArray> {
        array.array().filter(|_| self.descends_from(array.class()))?;
        let value = match array.owner().map(|owner| Applier::default().of_struct(owner)) {
            Some(Value::Struct(members)) => {
                let own = members.into_iter().find(|(name, _)| name == array.key());
                own.map_or(Value::Array(Vec::new()), |(_, value)| value)
            }
            Some(unknown) => unknown,
            None => {
                // Below a class that hides the array, no line can change it.
                let sees = |class: &Self| class.var_named(array.key()).found() == Some(array);
                let slots = self.lineage().find(sees)?.slots();
                match slots.settled(array.key()) {
                    Some(slot) => slot.value.clone(),
                    None if slots.may_set(array.class()) => Value::Unknown,
                    None => Value::Array(Vec::new()),
                }
            }
        };
        let Value::Array(elements) = Some(value).filter(Value::is_known)? else { return None };
        let null = match (null_of(Some(array)), elements.first()) {
            (Value::Unknown, Some(Value::Struct(_))) => Value::Struct(Vec::new()),
            (Value::Unknown, _) => LiteralValue::None.into(),
            (null, _) => null,
        };
        let mut contents = DynamicArray::new(null);
        contents.elements = elements;
        Some(contents)
    }
}

impl<'m> Var<'m> {
    /// What the array starts with in the class or struct that declares it. For a subclass, see
    /// [`Class::contents`].
    pub fn contents(self) -> Option<DynamicArray> {
        self.class().contents(self)
    }
}
