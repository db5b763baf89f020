//! The nodes of a file and its declarations: the class header, constants, structs and variables.

use super::{
    CppText, Defaults, Directive, DocComment, Empty, Enum, Expr, Function, Ident, Ignores, Invalid,
    Literal, Local, MacroCall, Metadata, Path, Replication, ReplicationEntry, ReplicationRule,
    State, Type,
};
use crate::source::Span;

tree_types! {
    /// A whole `.uc` file.
    pub struct File {
        /// The whole text.
        pub span: Span,
        /// Every declaration in text order, including the class header.
        pub declarations: Vec<Declaration>,
        /// The `#if`, `#define` and `#include` lines that were acted on. Such a line may cut through
        /// any node, so walks do not visit it as a child.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        pub directives: Vec<Directive>,
    }

    /// One item of a class, struct or state.
    pub enum Declaration {
        /// `class Crate extends Box;`
        Class(Box<ClassHeader>),
        /// `const Lids = 3;`
        Const(Box<Const>),
        /// `enum EGear { G_Low };`
        Enum(Box<Enum>),
        /// `struct Slot { var int Id; };`
        Struct(Box<Struct>),
        /// `var int Id;`
        Var(Box<Var>),
        /// `function Pop();`
        Function(Box<Function>),
        /// `state Idle { }`
        State(Box<State>),
        /// `ignores Pop;`, in a state, or in XIII in a class.
        Ignores(Ignores),
        /// `local int Id;`, in a state.
        Local(Box<Local>),
        /// `replication { if (bNetDirty) Id; }`
        Replication(Replication),
        /// `defaultproperties { Id=1 }`
        Defaults(Defaults),
        /// `cpptext { void Pop(); }`
        CppText(CppText),
        /// `cppbitmask(Bits) { var bool bHot; }`
        BitMask(Box<BitMask>),
        /// `#exec OBJ LOAD FILE=Pack.utx`
        Directive(Directive),
        /// `` `Accessors(Heat) ``
        Macro(MacroCall),
        /// `;`
        Empty(Empty),
        /// Text that could not be parsed as a declaration.
        Invalid(Invalid),
        /// `import enum EHeat from Kitchen.Stove;`
        Import(Box<Import>),
    }

    /// `class Lid extends Part within Crate config(Game);` or `interface Openable;`
    pub struct ClassHeader {
        /// The whole node.
        pub span: Span,
        /// The doc comment.
        pub doc: Option<DocComment>,
        /// Whether the keyword is `interface`.
        pub is_interface: bool,
        /// The class's name.
        pub name: Ident,
        /// The parent, after `extends`, `expands` or `based on`.
        pub extends: Option<Path>,
        /// The rest of the header, in order. `within Crate` is a modifier with one argument, and so
        /// is Unreal 227's second `extends`.
        pub modifiers: Vec<Modifier>,
    }

    /// `transient`, `config(Game)`, `native(901)`, `public{private}`
    pub struct Modifier {
        /// The whole node.
        pub span: Span,
        /// The word.
        pub name: Ident,
        /// The values in parentheses after the word, or the names after a bare `implements`.
        pub arguments: Vec<Expr>,
        /// The C++ access in braces, or the C++ bases of `inherits(…)`.
        pub cpp: Option<CppText>,
    }

    /// `import enum EHeat from Kitchen.Stove;`, `import class Kitchen.Stove;`: in Tribes: Vengeance
    /// and SWAT 4, a name from elsewhere.
    pub struct Import {
        /// The whole node.
        pub span: Span,
        /// The word after `import`.
        pub kind: ImportKind,
        /// What is imported.
        pub name: Path,
        /// The class that declares an enum or struct.
        pub from: Option<Path>,
    }

    /// `const Lids = 3;`
    pub struct Const {
        /// The whole node.
        pub span: Span,
        /// The doc comment.
        pub doc: Option<DocComment>,
        /// The words before the name, as in Unreal 227's `const noexport Lids = 3;`.
        pub modifiers: Vec<Modifier>,
        /// The type in `const EGear Start;`, which no compiler takes.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Option<Type>,
        /// The constant's name.
        pub name: Ident,
        /// What follows the `=`.
        pub value: Option<Expr>,
        /// The comment that ends the constant's line.
        pub trailing_comment: Option<Box<DocComment>>,
    }

    /// `struct native Big extends Slot { var int Id; };`, standalone or as the type of a `var`.
    pub struct Struct {
        /// The whole node, with the `;` of a standalone struct.
        pub span: Span,
        /// The doc comment. An inline struct shares the doc comment of its `var`.
        pub doc: Option<DocComment>,
        /// The C++ name in `struct {FWide} Wide`.
        pub cpp_name: Option<CppText>,
        /// The words before the name.
        pub modifiers: Vec<Modifier>,
        /// The struct's name.
        pub name: Ident,
        /// The parent struct.
        pub extends: Option<Path>,
        /// What stands between the braces.
        pub members: Vec<Declaration>,
    }

    /// `var(Cargo) config int Ids[8], Count;`
    pub struct Var {
        /// The whole node.
        pub span: Span,
        /// The doc comment.
        pub doc: Option<DocComment>,
        /// The editor categories. It is `Some` and empty for `var()`.
        pub categories: Option<Vec<Ident>>,
        /// The words before the type.
        pub modifiers: Vec<Modifier>,
        /// The type that all the names share.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The names.
        pub declarators: Vec<Declarator>,
        /// The comment that ends the declaration's line: `var int Fuel; // What is left`.
        pub trailing_comment: Option<Box<DocComment>>,
    }

    /// `Hulls[2]{FHull*}<ToolTip=Shapes>`: one declared name with its size, C++ type and metadata.
    pub struct Declarator {
        /// The whole node.
        pub span: Span,
        /// The variable's name.
        pub name: Ident,
        /// The size of a static array: `8`, `Lids`, `EGear`, `EGear.EnumCount`, `ArrayCount(Ids)`.
        pub size: Option<Box<Expr>>,
        /// The C++ type.
        pub cpp: Option<CppText>,
        /// The UE3 metadata.
        pub metadata: Option<Metadata>,
        /// The UE2 tooltip. Several strings in a row become the lines of one string.
        pub tooltip: Option<Box<Literal>>,
        /// The comment that ends the name's line, if more names follow: `Fuel, // What is left`.
        pub trailing_comment: Option<Box<DocComment>>,
    }

    /// `cppbitmask(Bits) { var bool bHot; }`: Unreal 227's group of flags, which are class members.
    pub struct BitMask {
        /// The whole node.
        pub span: Span,
        /// The C++ name of the group.
        pub name: Ident,
        /// What stands between the braces.
        pub members: Vec<Declaration>,
    }
}

keyword_types! {
    /// What an [`Import`] names.
    pub enum ImportKind {
        /// `class`
        Class,
        /// `enum`
        Enum,
        /// `struct`
        Struct,
        /// `package`
        Package,
    }
}

impl File {
    pub(crate) fn or_empty(file: Option<Self>) -> Self {
        file.unwrap_or_else(|| Self::new([]))
    }

    /// The class header, unless it is missing or could not be read.
    pub fn header(&self) -> Option<&ClassHeader> {
        self.declarations.iter().find_map(|declaration| match declaration {
            Declaration::Class(header) => Some(&**header),
            _ => None,
        })
    }

    /// The rules of the last `replication` block, which is the one that is compiled.
    pub fn replication_rules(&self) -> impl Iterator<Item = &ReplicationRule> {
        let last = self.declarations.iter().rev().find_map(|declaration| match declaration {
            Declaration::Replication(block) => Some(block),
            _ => None,
        });
        last.into_iter().flat_map(|block| &block.entries).filter_map(|entry| match entry {
            ReplicationEntry::Rule(rule) => Some(rule),
            _ => None,
        })
    }
}

impl ClassHeader {
    /// The outer class, after `within`.
    pub fn within(&self) -> Option<&Ident> {
        let within = self.modifiers.iter().find(|modifier| modifier.name.text == "within")?;
        within.arguments.first()?.last_word()
    }
}

shared_methods!(ClassHeader Var Function: {
    /// Whether the declaration has this modifier, whatever its case.
    pub fn has_modifier(&self, word: &str) -> bool {
        has_modifier(&self.modifiers, word)
    }
});

pub(crate) fn has_modifier(modifiers: &[Modifier], word: &str) -> bool {
    modifiers.iter().any(|modifier| modifier.name.text == word)
}
