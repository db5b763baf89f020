//! What `uscript symbols` lists of a class. These structs are its JSON, and the table's input.

use std::cell::Cell;

use serde::{Serialize, Serializer};
use unrealscript::ast::{LiteralValue, Metadata};
use unrealscript::limits;
use unrealscript::model::{ArrayKind, Class, Const, Enum, Struct, Symbol, Value, Var};

use super::about::About;
use super::functions::{FunctionEntry, StateEntry};
use crate::formats::kind_of;

#[derive(Serialize)]
pub struct ClassEntry<'m> {
    pub file: String,
    pub encoding: &'static str,
    pub class: &'m str,
    pub package: Option<&'m str>,
    pub extends: Option<String>,
    pub ancestors: Vec<&'m str>,
    pub is_interface: bool,
    #[serde(flatten)]
    pub about: Option<About>,
    pub enums: Vec<EnumEntry<'m>>,
    pub consts: Vec<ConstEntry<'m>>,
    pub vars: Vec<VarEntry<'m>>,
    pub structs: Vec<StructEntry<'m>>,
    pub functions: Vec<FunctionEntry<'m>>,
    pub operators: Vec<FunctionEntry<'m>>,
    pub states: Vec<StateEntry<'m>>,
    /// The parents' dynamic arrays whose contents this class changes.
    pub inherited: Vec<VarEntry<'m>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inherited_members: Option<Vec<InheritedEntry<'m>>>,
}

#[derive(Serialize)]
pub struct InheritedEntry<'m> {
    pub name: &'m str,
    pub kind: &'static str,
    pub from: &'m str,
    pub package: Option<&'m str>,
    pub file: String,
    #[serde(flatten)]
    pub about: About,
}

#[derive(Serialize)]
pub struct EnumEntry<'m> {
    pub name: &'m str,
    pub count: usize,
    pub max_name: Option<&'m str>,
    pub values: Vec<ValueEntry<'m>>,
    #[serde(serialize_with = "as_object")]
    pub metadata: Option<&'m Metadata>,
    #[serde(flatten)]
    pub about: About,
}

#[derive(Serialize)]
pub struct ValueEntry<'m> {
    pub name: &'m str,
    pub ordinal: u32,
    #[serde(serialize_with = "as_object")]
    pub metadata: Option<&'m Metadata>,
    #[serde(flatten)]
    pub about: About,
}

#[derive(Serialize)]
pub struct ConstEntry<'m> {
    pub name: &'m str,
    pub value: Option<LiteralValue>,
    #[serde(flatten)]
    pub about: About,
}

#[derive(Serialize)]
pub struct StructEntry<'m> {
    pub name: &'m str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extends: Option<String>,
    pub vars: Vec<VarEntry<'m>>,
    #[serde(flatten)]
    pub about: About,
}

/// An outer `None` leaves the field out; an inner one is `null`, for unknown.
#[derive(Serialize)]
pub struct VarEntry<'m> {
    pub name: &'m str,
    #[serde(rename = "type")]
    pub ty: String,
    pub array: Option<ArrayKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Option<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Option<Vec<Value>>>,
    pub categories: Vec<&'m str>,
    #[serde(serialize_with = "as_object")]
    pub metadata: Option<&'m Metadata>,
    pub tooltip: Option<&'m str>,
    /// The class whose file the place is in, unless that is the listed one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<&'m str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(flatten)]
    pub about: About,
}

impl<'m> ClassEntry<'m> {
    pub fn new(class: Class<'m>, lists_inherited: bool, budget: &ValueBudget) -> Self {
        let var = |var: Var<'m>| VarEntry::new(class, var, budget);
        let structure = |declared: Struct<'m>| StructEntry {
            name: declared.name(),
            extends: declared.extends().map(ToString::to_string),
            vars: declared.vars().map(var).collect(),
            about: About::new(Symbol::Struct(declared)),
        };
        let constant = |constant: Const<'m>| ConstEntry {
            name: constant.name(),
            value: constant.value(),
            about: About::new(Symbol::Const(constant)),
        };
        let inherited = |member: Symbol<'m>| InheritedEntry {
            name: member.name(),
            kind: kind_of(member),
            from: member.class().name(),
            package: member.class().package(),
            file: file_of(member.class()),
            about: About::new(member),
        };
        Self {
            file: file_of(class),
            encoding: class.source().encoding().as_str(),
            class: class.name(),
            package: class.package(),
            extends: match class.header() {
                Some(header) => header.extends.as_ref().map(ToString::to_string),
                None => class.parent().map(|scope| scope.name().to_owned()),
            },
            ancestors: class.ancestors().take(limits::NESTING).map(Class::name).collect(),
            is_interface: class.is_interface(),
            about: class.header().map(|_| About::new(Symbol::Class(class))),
            enums: class.enums().map(EnumEntry::new).collect(),
            consts: class.consts().map(constant).collect(),
            vars: class.vars().map(var).collect(),
            structs: class.structs().map(structure).collect(),
            functions: class.functions().map(FunctionEntry::new).collect(),
            operators: class.operators().map(FunctionEntry::new).collect(),
            states: class.states().map(StateEntry::new).collect(),
            inherited: class.changed_arrays().into_iter().map(var).collect(),
            inherited_members: lists_inherited
                .then(|| class.inherited_members().map(inherited).collect()),
        }
    }
}

impl<'m> EnumEntry<'m> {
    fn new(declared: Enum<'m>) -> Self {
        let values = declared.values().map(|value| ValueEntry {
            name: value.name(),
            ordinal: value.ordinal(),
            metadata: value.declaration().metadata.as_ref(),
            about: About::new(Symbol::EnumValue(value)),
        });
        Self {
            name: declared.name(),
            count: declared.count(),
            max_name: declared.max_name(),
            values: values.collect(),
            metadata: declared.declaration().metadata.as_ref(),
            about: About::new(Symbol::Enum(declared)),
        }
    }
}

impl<'m> VarEntry<'m> {
    fn new(class: Class<'m>, var: Var<'m>, budget: &ValueBudget) -> Self {
        let contents = (!budget.is_full()).then(|| class.contents(var)).flatten();
        let elements = contents.map(|contents| contents.elements().to_vec());
        elements.iter().flatten().for_each(|value| budget.take(value));
        let (size, elements) = match var.array() {
            Some(ArrayKind::Dynamic) => (None, Some(elements)),
            Some(_) => (Some(var.size()), elements.filter(|set| !set.is_empty()).map(Some)),
            None => (None, None),
        };
        Self {
            name: var.name(),
            ty: var.element_type().to_string(),
            array: var.array(),
            size,
            elements,
            categories: var.categories(),
            metadata: var.declarator().metadata.as_ref(),
            tooltip: var.tooltip(),
            from: (var.class() != class).then(|| var.class().name()),
            file: (var.class() != class).then(|| file_of(var.class())),
            about: About::new(Symbol::Var(var)),
        }
    }
}

/// Counts the values listed for one class, since a short line of defaults can pad a huge array.
#[derive(Default)]
pub struct ValueBudget(Cell<usize>);

impl ValueBudget {
    fn take(&self, value: &Value) {
        self.0.set(self.0.get() + 1);
        match value {
            Value::Struct(members) => members.iter().for_each(|(_, member)| self.take(member)),
            Value::Array(elements) => elements.iter().for_each(|element| self.take(element)),
            _ => {}
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.get() > limits::CONTENTS
    }
}

fn file_of(class: Class<'_>) -> String {
    class.source().path().to_string_lossy().into_owned()
}

fn as_object<S: Serializer>(
    metadata: &Option<&Metadata>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let entries = metadata.iter().flat_map(|metadata| &metadata.entries);
    serializer.collect_map(entries.map(|entry| (entry.key.text.as_str(), entry.text())))
}
