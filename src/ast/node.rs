//! The one table of node kinds and their children, which the visitor and the printer both follow.

use super::*;
use crate::source::Span;

/// Anything that holds nodes: a node, an enum of nodes, or an `Option`, `Box` or list of those.
///
/// ```
/// use unrealscript::ast::{File, Node, Tree};
///
/// let file: File = "class Lamp; var enum EMode { MODE_Off, MODE_On } Mode;".parse()?;
/// let values = file.descendants().filter(|node| matches!(node, Node::EnumValue(_)));
/// assert_eq!(values.count(), 2);
/// # Ok::<(), unrealscript::Error>(())
/// ```
pub trait Tree: sealed::Roots {
    /// Calls the visitor for every node, parents before children, in text order.
    fn walk<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        self.roots(&mut |node| visit::walk(node, visitor, 0));
    }

    /// Every node, the outermost too, parents before children, in text order.
    fn descendants(&self) -> Descendants<'_> {
        let mut roots = Vec::new();
        self.roots(&mut |node| roots.push(node));
        Descendants::new(roots)
    }

    /// The tree as text, one indented line per node. It is for people, and may change.
    fn outline(&self) -> String {
        let mut printer = outline::Printer::default();
        self.walk(&mut printer);
        printer.finish()
    }
}

impl<T: sealed::Roots + ?Sized> Tree for T {}

mod sealed {
    pub trait Roots {
        fn roots<'a>(&'a self, found: &mut impl FnMut(super::Node<'a>));
    }
}

use sealed::Roots;

impl<T: Roots> Roots for [T] {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        self.iter().for_each(|item| item.roots(found));
    }
}

impl<T: Roots> Roots for Vec<T> {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        self.as_slice().roots(found);
    }
}

impl<T: Roots> Roots for Option<T> {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        self.as_slice().roots(found);
    }
}

impl<T: Roots + ?Sized> Roots for Box<T> {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        (**self).roots(found);
    }
}

impl Roots for ValueForm {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        match self {
            Self::Struct(members) => members.roots(found),
            Self::List(elements) => elements.roots(found),
            Self::Literal(_) | Self::Text | Self::Macro | Self::Empty => {}
        }
    }
}

macro_rules! nodes {
    ($($kind:ident [$($child:ident)*])*) => {
        /// A reference to a node of any kind.
        #[derive(Debug, Clone, Copy)]
        #[non_exhaustive]
        pub enum Node<'a> {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $kind(&'a $kind),)*
        }

        impl<'a> Node<'a> {
            /// The node's place in the text.
            pub fn span(self) -> Span {
                match self { $(Self::$kind(node) => node.span,)* }
            }

            /// The name of the node's type, such as `EnumValue`.
            pub fn kind(self) -> &'static str {
                match self { $(Self::$kind(_) => stringify!($kind),)* }
            }

            /// Calls `found` with each child and the name of the field that holds it, in text order.
            #[inline]
            pub(super) fn each_child(self, found: &mut impl FnMut(&'static str, Node<'a>)) {
                match self {
                    $(Self::$kind(_node) => {
                        $(_node.$child.roots(&mut |child| found(stringify!($child), child));)*
                    })*
                }
            }
        }

        $(impl Roots for $kind {
            fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
                found(Node::$kind(self));
            }
        })*
    };
}

nodes! {
    File [declarations]
    ClassHeader [name extends modifiers]
    Modifier [name arguments cpp]
    Const [modifiers ty name value]
    Enum [modifiers name metadata values]
    EnumValue [name metadata]
    Metadata [entries]
    MetadataEntry [key value]
    MetadataValue []
    Struct [cpp_name modifiers name extends members]
    Var [categories modifiers ty declarators]
    Declarator [name size cpp metadata tooltip]
    BitMask [name members]
    Function [modifiers return_type name parameters body]
    Parameter [modifiers ty declarator default]
    State [modifiers category name extends header_macro members code]
    Ignores [names]
    Replication [entries]
    ReplicationRule [condition names]

    BuiltinType [length]
    ClassType [package limit]
    ArrayType [modifiers element count]
    DelegateType [signature]
    GenericType [name arguments cpp]
    Path [qualifiers name]

    Local [modifiers ty declarators]
    LocalDeclaration [declaration]
    Block [statements]
    Assignment [target value]
    ExprStatement [expression]
    If [branches otherwise]
    Branch [condition body]
    While [condition body]
    DoUntil [body condition]
    For [init condition step body]
    Foreach [iterator body]
    Switch [subject body]
    Case [value]
    Label [name]
    Jump [value]
    Assert [condition]

    Literal []
    Ident []
    Member [object member]
    Scoped [object ancestor member]
    Index [array index]
    Call [callee arguments]
    Cast [ty value]
    Unary [operand]
    Binary [left right]
    Conditional [condition then otherwise]
    Group [inner]
    New [arguments class template constructor_arguments]
    Construct [ty arguments]
    ConstructArgument [name value]

    Defaults [entries]
    Property [name index members value]
    ArrayOperation [name arguments]
    Subobject [header entries]
    DefaultValue [form junk]
    Junk []

    CppText []
    Directive []
    MacroCall []
    Invalid []
    Empty []
    Import [name from]
    NamedArgument [name value]
}

macro_rules! choices {
    ($($choice:ident [$($variant:ident)*])*) => {$(
        impl $choice {
            /// The node's place in the text.
            pub fn span(&self) -> Span {
                match self { $(Self::$variant(node) => node.span,)* }
            }
        }

        impl Roots for $choice {
            fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
                match self { $(Self::$variant(node) => node.roots(found),)* }
            }
        }
    )*};
}

choices! {
    Declaration [
        Class Const Enum Struct Var Function State Ignores Local Replication Defaults CppText BitMask Directive
        Macro Empty Invalid Import
    ]
    Type [Builtin Named Class Array Delegate Generic Enum Struct]
    Statement [
        Local Block Assignment Expression If While DoUntil For Foreach Switch Case Label Jump Assert Declaration
        Empty Invalid
    ]
    Expr [
        Literal Ident Member Scoped Index Call Cast Unary Binary Conditional Group New Construct Macro Omitted
        Invalid NamedArgument
    ]
    ReplicationEntry [Rule Macro Invalid]
    DefaultsEntry [Property Operation Subobject Macro Junk]
}

impl<'a> Roots for Node<'a> {
    fn roots<'b>(&'b self, found: &mut impl FnMut(Node<'b>)) {
        found(*self);
    }
}

impl<'a> Node<'a> {
    /// The nodes directly inside this one, in text order.
    pub fn children(self) -> Vec<Node<'a>> {
        let mut children = Vec::new();
        self.each_child(&mut |_, child| children.push(child));
        children
    }
}
