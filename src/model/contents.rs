//! What an array starts with: its defaults applied line by line, as values of its element type.

use super::summary::key_of;
use super::{ArrayKind, Class, DynamicArray, Struct, Symbol, Value, Var, config};
use crate::ast::{
    ArrayOperation, ArrayOperationKind, Builtin, DefaultValue, DefaultsEntry, LiteralValue, Name, ObjectRef,
    Property, Type, ValueForm,
};
use crate::source::Dialect;

pub(super) fn starting<'m>(class: Class<'m>, array: Var<'m>) -> Option<DynamicArray> {
    array.array()?;
    class.descends_from(array.class()).then_some(())?;
    let mut filling = Filling::new(Reader { class, var: Some(array) });
    if let Some(index) = array.scope.owner {
        let defaults = &Struct { class: array.class(), index }.summary().defaults;
        defaults
            .iter()
            .filter(|entry| key_of(entry) == Some(array.key()))
            .for_each(|entry| filling.apply(entry));
        return filling.finish().filter(|_| !array.class().summary().has_hidden_defaults);
    }
    let mut lineage: Vec<Class<'m>> =
        class.lineage().take_while(|&ancestor| ancestor != array.class()).collect();
    lineage.push(array.class());
    for &class in lineage.iter().rev() {
        filling.reader.class = class;
        class.summary().defaults_of(array.key()).for_each(|entry| filling.apply(entry));
        filling.is_known &= !class.summary().has_hidden_defaults;
        if array.is_config() {
            config::apply(
                if array.summary.is_global_config { array.class() } else { class },
                array,
                &mut filling,
            );
        }
    }
    filling.finish()
}

/// An array being filled. An element is `None` until something sets it.
pub(super) struct Filling<'m> {
    pub reader: Reader<'m>,
    elements: Vec<Option<Value>>,
    pub is_known: bool,
}

impl<'m> Filling<'m> {
    fn new(reader: Reader<'m>) -> Self {
        Self { reader, elements: Vec::new(), is_known: true }
    }

    /// Emptying an array makes it known again, whatever came before.
    pub fn clear(&mut self) {
        self.elements.clear();
        self.is_known = true;
    }

    pub fn push(&mut self, value: &DefaultValue) {
        self.set(self.elements.len(), value);
    }

    /// A struct value changes only the members that it names.
    pub fn set(&mut self, index: usize, value: &DefaultValue) {
        let size = self.reader.var.and_then(Var::size).and_then(|size| usize::try_from(size).ok());
        if size.is_some_and(|size| index >= size) {
            return;
        } else if index > crate::limits::ARRAY_INDEX {
            self.is_known = false;
            return;
        }
        self.elements.resize(self.elements.len().max(index + 1), None);
        let old = self.elements[index].take();
        self.elements[index] = if value.form == ValueForm::Empty { old } else { self.read(value, old) };
    }

    fn read(&mut self, value: &DefaultValue, old: Option<Value>) -> Option<Value> {
        let new = self.reader.value(value, old);
        self.is_known &= new.is_some();
        new
    }

    fn apply(&mut self, entry: &DefaultsEntry) {
        match entry {
            DefaultsEntry::Property(property) => self.assign(property),
            DefaultsEntry::Operation(operation) => self.operate(operation),
            _ => {}
        }
    }

    fn assign(&mut self, property: &Property) {
        let is_static = self.reader.var.and_then(Var::array) == Some(ArrayKind::Static);
        match (&property.index, &property.value.form) {
            _ if !property.members.is_empty() => self.is_known = false,
            (Some(index), _) => match self.reader.index(index) {
                Some(index) => self.set(index, &property.value),
                None => self.is_known = false,
            },
            (None, _) if is_static => self.set(0, &property.value),
            (None, ValueForm::List(elements)) => {
                self.clear();
                elements.iter().for_each(|element| self.push(element));
            }
            (None, ValueForm::Empty) => self.clear(),
            // Engines differ on what a single value does to a whole array.
            (None, _) => self.is_known = false,
        }
    }

    fn operate(&mut self, operation: &ArrayOperation) {
        let null = self.reader.null();
        match (operation.kind, operation.arguments.as_slice()) {
            (ArrayOperationKind::Empty, _) => self.clear(),
            (ArrayOperationKind::Add, [value]) => self.push(value),
            (ArrayOperationKind::Remove, [value]) => {
                let unwanted = self.read(value, None);
                self.elements.retain(|element| element.as_ref().or(null.as_ref()) != unwanted.as_ref());
            }
            (ArrayOperationKind::RemoveIndex, [index]) => match self.reader.index(index) {
                Some(index) if index < self.elements.len() => _ = self.elements.remove(index),
                known => self.is_known &= known.is_some(),
            },
            (ArrayOperationKind::Replace, [old, new]) => {
                let (old, new) = (self.read(old, None), self.read(new, None));
                let matches = self
                    .elements
                    .iter_mut()
                    .filter(|element| element.as_ref().or(null.as_ref()) == old.as_ref());
                matches.for_each(|element| element.clone_from(&new));
            }
            _ => self.is_known = false,
        }
    }

    /// A gap holds the type's null value. Where the type is not given, the other elements may show it.
    fn finish(self) -> Option<DynamicArray> {
        let null = self.reader.null().or_else(|| {
            self.elements.iter().flatten().find_map(|element| match element {
                Value::Struct(_) => Some(Value::Struct(Vec::new())),
                Value::Literal(LiteralValue::Object(_) | LiteralValue::None) => {
                    Some(LiteralValue::None.into())
                }
                _ => None,
            })
        });
        let elements = self
            .elements
            .into_iter()
            .map(|element| element.or_else(|| null.clone()))
            .collect::<Option<Vec<Value>>>()?;
        let mut array = DynamicArray::new(null.unwrap_or(LiteralValue::None.into()));
        array.elements = elements;
        self.is_known.then_some(array)
    }
}

/// Reads default values as a variable's type, in the class that writes them.
#[derive(Clone, Copy)]
pub(super) struct Reader<'m> {
    class: Class<'m>,
    /// `None` for a member of a struct that is not given.
    var: Option<Var<'m>>,
}

impl<'m> Reader<'m> {
    pub fn builtin(self) -> Option<Builtin> {
        self.var?.element_type().builtin()
    }

    fn null(self) -> Option<Value> {
        let var = self.var?;
        Some(Value::Literal(match (var.element_type(), var.named_type()) {
            (Type::Builtin(builtin), _) => match builtin.kind {
                Builtin::Bool => LiteralValue::Bool(false),
                Builtin::Byte | Builtin::Int => LiteralValue::Int(0),
                Builtin::Float => LiteralValue::Float(0.0),
                Builtin::String => LiteralValue::String("".into()),
                Builtin::Name => LiteralValue::Name(Name::new("")),
            },
            (Type::Named(path), _) if path.name.text == "vector" => LiteralValue::Vector([0.0; 3]),
            (Type::Named(path), _) if path.name.text == "rotator" => LiteralValue::Rotator([0; 3]),
            (_, Some(Symbol::Enum(declared))) => {
                LiteralValue::Identifier(declared.value_at(0)?.name().into())
            }
            (_, Some(Symbol::Struct(_))) => return Some(Value::Struct(Vec::new())),
            (Type::Class(_) | Type::Delegate(_), _) | (_, Some(Symbol::Class(_))) => LiteralValue::None,
            _ => return None,
        }))
    }

    fn index(self, index: &DefaultValue) -> Option<usize> {
        usize::try_from(self.class.scope().default_index(index)?).ok()
    }

    fn value(self, value: &DefaultValue, old: Option<Value>) -> Option<Value> {
        let text = || value.raw.trim_matches('"');
        let literal = match (&value.form, self.builtin()) {
            (ValueForm::Macro, _) => return None,
            (ValueForm::Literal(LiteralValue::String(string)), Some(Builtin::String)) => {
                LiteralValue::String(string.clone())
            }
            (_, Some(Builtin::String)) => {
                self.constant(value).unwrap_or_else(|| LiteralValue::String(text().into()))
            }
            (ValueForm::Literal(name @ LiteralValue::Name(_)), Some(Builtin::Name)) => name.clone(),
            (_, Some(Builtin::Name)) => {
                self.constant(value).unwrap_or_else(|| LiteralValue::Name(text().into()))
            }
            (ValueForm::Literal(_), Some(Builtin::Bool)) => LiteralValue::Bool(
                text() == "1"
                    || text().eq_ignore_ascii_case("true")
                    || value.literal() == Some(&LiteralValue::Bool(true)),
            ),
            (ValueForm::Literal(literal), Some(number)) => self.number(literal, number)?,
            (ValueForm::Literal(literal), None) => self.named(literal)?,
            (ValueForm::Struct(members), _) => return self.structure(members, old),
            (ValueForm::List(elements), _) if !elements.is_empty() => {
                return elements
                    .iter()
                    .map(|element| self.value(element, None))
                    .collect::<Option<Vec<Value>>>()
                    .map(Value::Array);
            }
            (ValueForm::Text, _) => LiteralValue::Identifier(text().into()),
            (ValueForm::List(_), _) => {
                return old.or_else(|| self.null()).or(Some(Value::Struct(Vec::new())));
            }
            (ValueForm::Empty, _) => return old.or_else(|| self.null()),
        };
        Some(literal.into())
    }

    /// Defaults know constants only from UE3 on.
    fn constant(self, value: &DefaultValue) -> Option<LiteralValue> {
        let Some(LiteralValue::Identifier(word)) = value.literal() else { return None };
        match self.class.value_named(word)? {
            Symbol::Const(constant) if self.class.model.dialect >= Dialect::Ue3 => constant.value(),
            _ => None,
        }
    }

    fn number(self, literal: &LiteralValue, kind: Builtin) -> Option<LiteralValue> {
        let number = match literal {
            LiteralValue::Identifier(_) if self.class.model.dialect < Dialect::Ue3 => LiteralValue::Int(0),
            LiteralValue::Identifier(word) => self.class.scope().value_named(word)?,
            LiteralValue::String(text) => LiteralValue::Float(text.trim().parse().ok()?),
            other => other.clone(),
        };
        match kind {
            Builtin::Float => number.real_number().map(LiteralValue::Float),
            Builtin::Byte => number.whole_number().map(|number| LiteralValue::Int(number & 0xFF)),
            _ => number.whole_number().map(LiteralValue::Int),
        }
    }

    /// An enum's value or an object, or as written where the type is not given.
    fn named(self, literal: &LiteralValue) -> Option<LiteralValue> {
        let is_class = matches!(self.var.map(Var::element_type), Some(Type::Class(_)));
        Some(match (self.var.and_then(Var::named_type), literal) {
            (Some(Symbol::Enum(declared)), _) => {
                let value = match literal {
                    LiteralValue::Identifier(word) => declared.value(word),
                    LiteralValue::String(word) => declared.value(word),
                    number => declared.value_at(number.whole_number()?),
                };
                LiteralValue::Identifier(value?.name().into())
            }
            (named, LiteralValue::Identifier(word)) if is_class || named.is_some() => {
                LiteralValue::Object(Box::new(ObjectRef { class: None, path: vec![word.clone()] }))
            }
            _ => literal.clone(),
        })
    }

    fn structure(self, members: &[DefaultsEntry], old: Option<Value>) -> Option<Value> {
        let mut whole = old
            .or_else(|| self.null())
            .filter(|null| *null != LiteralValue::None.into())
            .unwrap_or(Value::Struct(Vec::new()));
        let declared = self.var.and_then(Var::named_type);
        for member in members {
            let property = match member {
                DefaultsEntry::Property(property) => property,
                DefaultsEntry::Macro(_) => return None,
                _ => continue,
            };
            let name = &property.name.text;
            let reader = Self { var: declared.and_then(|declared| declared.member(name)?.as_var()), ..self };
            let old = if let Value::Struct(known) = &mut whole {
                known.iter_mut().find(|(own, _)| own == name)
            } else {
                None
            };
            let old = old.map(|(_, old)| std::mem::replace(old, Value::Array(Vec::new())));
            let value = if property.index.is_some() || reader.var.and_then(Var::array).is_some() {
                let mut filling = Filling::new(reader);
                if let Some(Value::Array(elements)) = old {
                    filling.elements = elements.into_iter().map(Some).collect();
                }
                // A gap in a member's array is filled too, so its index is held well below the limit.
                property
                    .index
                    .as_ref()
                    .map_or(Some(0), |index| reader.index(index))
                    .filter(|&index| index < 4096)?;
                filling.assign(property);
                Value::Array(filling.finish()?.elements)
            } else {
                reader.value(&property.value, old)?
            };
            whole.set_member(name, value);
        }
        Some(whole)
    }
}
