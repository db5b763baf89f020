//! The nodes of `defaultproperties`: properties, array operations, subobjects and their values.

use super::{Ident, LiteralValue, MacroCall};
use crate::source::{RawText, Segment, Span};

tree_types! {
    /// `defaultproperties { … }` or `structdefaultproperties { … }`
    pub struct Defaults {
        /// The whole node.
        pub span: Span,
        /// The lines, in order.
        pub entries: Vec<DefaultsEntry>,
        /// Whether the body was skipped in declarations-only mode.
        pub is_skipped: bool,
        /// The text from the `{` on, from which the entries can be read again.
        #[cfg_attr(feature = "serde", serde(skip))]
        pub(crate) body: Box<DefaultsText>,
    }

    /// One line of defaults, or one member of a struct value.
    pub enum DefaultsEntry {
        /// `Slot(2)=1`
        Property(Property),
        /// `List.Add(3)`
        Operation(Box<ArrayOperation>),
        /// `Begin Object Class=Lamp Name=L0` … `End Object`
        Subobject(Box<Subobject>),
        /// `` `DefineSetting(3) ``
        Macro(MacroCall),
        /// Text that the engine ignores.
        Junk(Junk),
    }

    /// `Heat=1`, `Slot(2)=1`, `Slot[K_Left]=1`, `Pos.X=1`
    pub struct Property {
        /// The whole node.
        pub span: Span,
        /// The variable.
        pub name: Ident,
        /// The element.
        pub index: Option<Box<DefaultValue>>,
        /// The struct members after dots.
        pub members: Box<[Ident]>,
        /// What follows the `=`.
        pub value: DefaultValue,
    }

    /// `List.Add(3)`, `List.Empty`, `List.Replace(3, 4)`
    pub struct ArrayOperation {
        /// The whole node.
        pub span: Span,
        /// The array.
        pub name: Ident,
        /// The word after the dot.
        pub kind: ArrayOperationKind,
        /// What stands in parentheses.
        pub arguments: Vec<DefaultValue>,
    }

    /// `Begin Object Class=Lamp Name=L0` … `End Object`
    pub struct Subobject {
        /// The whole node.
        pub span: Span,
        /// The rest of the `Begin Object` line.
        pub header: Vec<DefaultsEntry>,
        /// The lines up to `End Object`.
        pub entries: Vec<DefaultsEntry>,
    }

    /// `1.5`, `"text"`, `(X=1,Y=2)`: a value as the defaults write it.
    pub struct DefaultValue {
        /// The whole node.
        pub span: Span,
        /// The text as written.
        pub raw: RawText,
        /// The parsed value.
        pub form: ValueForm,
        /// Text after the value that the engine ignores, as in `1.0/8.0`.
        pub junk: Option<Junk>,
    }

    /// Text in the defaults that the engine ignores. A warning reports it. Among a struct's members,
    /// an empty one stands between the two commas of `,,`.
    pub struct Junk {
        /// The whole node.
        pub span: Span,
    }
}

/// The source text of a defaults block. `==` ignores it.
#[derive(Debug, Clone, Default)]
pub(crate) struct DefaultsText {
    pub text: RawText,
    /// Empty unless macros were expanded.
    pub segments: Box<[Segment]>,
}

impl PartialEq for DefaultsText {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The syntactic form of a [`DefaultValue`]. The value's type depends on the variable.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "node", content = "value", rename_all = "snake_case")
)]
#[cfg_attr(all(test, feature = "serde"), derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum ValueForm {
    /// `-0.5`, `1e-3`, `True`, `"text"`, `K_Left`, `Mesh'Pack.Box'`, `Pack.Box`
    Literal(LiteralValue),
    /// `(X=1,Y=2)`
    Struct(Box<[DefaultsEntry]>),
    /// `(1,2)` or `()`: a whole array.
    List(Box<[DefaultValue]>),
    /// `Rear-Left`: a name or string without quotes.
    Text,
    /// A value that holds a macro that was not found.
    Macro,
    /// Nothing, as in `Tip=`.
    Empty,
}

keyword_types! {
    /// What an [`ArrayOperation`] does.
    pub enum ArrayOperationKind {
        /// `.Add(Value)`
        Add,
        /// `.Empty`
        Empty,
        /// `.Remove(Value)`
        Remove,
        /// `.RemoveIndex(Index)`
        RemoveIndex,
        /// `.Replace(Old, New)`
        Replace,
    }
}

impl DefaultsEntry {
    /// The variable that the line sets or changes.
    pub(crate) fn key(&self) -> Option<&Ident> {
        match self {
            Self::Property(property) => Some(&property.name),
            Self::Operation(operation) => Some(&operation.name),
            _ => None,
        }
    }

    /// Whether an unknown macro may stand for any lines or members here.
    pub(crate) fn is_macro(&self) -> bool {
        match self {
            Self::Property(property) => property.name.is_macro(),
            other => matches!(other, Self::Macro(_)),
        }
    }
}

impl Subobject {
    /// The text after `Class=`. A subobject without a class edits an inherited subobject.
    pub fn class(&self) -> Option<&str> {
        self.header_value("Class")
    }

    /// The text after `Name=`.
    pub fn name(&self) -> Option<&str> {
        self.header_value("Name")
    }

    fn header_value(&self, key: &str) -> Option<&str> {
        Some(self.header_property(key)?.value.raw.trim_matches('"'))
    }

    pub(crate) fn header_property(&self, key: &str) -> Option<&Property> {
        self.header.iter().find_map(|entry| match entry {
            DefaultsEntry::Property(property) if property.name.text == key => Some(property),
            _ => None,
        })
    }
}

impl DefaultValue {
    /// The value, if it is a single literal or word.
    pub fn literal(&self) -> Option<&LiteralValue> {
        match &self.form {
            ValueForm::Literal(literal) => Some(literal),
            _ => None,
        }
    }
}
