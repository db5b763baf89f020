//! What all kinds of declaration have in common: a name, a place, a doc comment and a signature.

use super::{Class, Enum, Function, Kind, State, Struct, Symbol, Ty, Var};
use crate::ast::{self, Modifier, Name, Node, Tree};
use crate::decl::{Documented, Flag, Gap};
use crate::limits;
use crate::source::Span;

impl<'m> Symbol<'m> {
    /// The name as it is declared.
    pub fn name(self) -> &'m str {
        self.declared().map_or("", |it| &it.name.text)
    }

    /// The place of that name in the source of [`class`](Self::class).
    pub fn span(self) -> Span {
        self.declared().map(|it| it.name.span).unwrap_or_default()
    }

    /// What the comments say of the declaration: its doc comment, the comment that ends its line, or
    /// the comments right above it. Rules of dashes, code that was commented out, the heading of a
    /// group and a file's copyright are left out.
    ///
    /// ```
    /// use unrealscript::Checker;
    ///
    /// let project = Checker::default().check(["class Lamp;\n//=======\n// Halves the light.\nfunction Dim();"]);
    /// let dim = project.model().class("Lamp").unwrap().lookup("Dim").unwrap();
    /// assert_eq!(dim.doc().unwrap(), "Halves the light.");
    /// ```
    pub fn doc(self) -> Option<String> {
        let class = self.class().data();
        match self {
            Self::Class(_) => class.description(),
            _ => class.description_of(&self.declared()?),
        }
    }

    /// The words that modify the declaration, such as `config` or `native(901)`.
    pub fn modifiers(self) -> &'m [Modifier] {
        match self {
            Self::Class(class) => class.header().map_or(&[], |header| &header.modifiers),
            Self::Enum(declared) => &declared.declaration().modifiers,
            Self::EnumValue(_) => &[],
            Self::Const(constant) => &constant.declaration().modifiers,
            Self::Struct(declared) => &declared.declaration().modifiers,
            Self::Var(var) => var.modifiers(),
            Self::Function(function) => &function.declaration().modifiers,
            Self::State(state) => &state.declaration().modifiers,
        }
    }

    /// The enum of a value, the struct of a variable or constant, or the state of a function.
    pub fn container(self) -> Option<Self> {
        match self {
            Self::EnumValue(value) => Some(Self::Enum(value.enumeration())),
            Self::Const(constant) => constant.scope().owner.map(Self::Struct),
            Self::Var(var) => var.owner().map(Self::Struct),
            Self::Function(function) => function.state().map(Self::State),
            _ => None,
        }
    }

    /// The declaration in one line, as in `var config int Ids[8]` or `function Pop(int Count)`.
    pub fn signature(self) -> String {
        match self {
            Self::Class(class) => {
                class.header().map(ast::ClassHeader::signature).unwrap_or_default()
            }
            Self::Enum(declared) => declared.declaration().signature(),
            Self::EnumValue(value) => format!("{}.{}", value.enumeration().name(), value.name()),
            Self::Const(constant) => constant.data.declared.signature(),
            Self::Struct(declared) => declared.data.declared.signature(),
            Self::Var(var) => var.declaration().signature(),
            Self::Function(function) => function.declaration().signature(),
            Self::State(state) => state.data.declared.signature(),
        }
    }

    /// The whole node that declares it, in a tree of its class's source. For a variable that is the
    /// `var`, which may declare others too.
    ///
    /// ```
    /// use unrealscript::{Checker, ast::Node};
    ///
    /// let project = Checker::default().check(["class Lamp; function Dim() { Destroy(); }"]);
    /// let dim = project.model().class("Lamp").unwrap().lookup("Dim").unwrap();
    /// let parsed = project.parse(dim.class().source());
    /// let Some(Node::Function(function)) = dim.declaration_in(parsed.tree()) else { panic!() };
    /// assert_eq!(function.body.as_ref().unwrap().statements.len(), 1);
    /// ```
    pub fn declaration_in(self, tree: &impl Tree) -> Option<Node<'_>> {
        let name = self.declared()?.name;
        tree.descendants().find(|node| match (self, node) {
            (Self::Class(_), Node::ClassHeader(ast::ClassHeader { name: word, .. }))
            | (Self::Enum(_), Node::Enum(ast::Enum { name: word, .. }))
            | (Self::EnumValue(_), Node::EnumValue(ast::EnumValue { name: word, .. }))
            | (Self::Const(_), Node::Const(ast::Const { name: word, .. }))
            | (Self::Struct(_), Node::Struct(ast::Struct { name: word, .. }))
            | (Self::Function(_), Node::Function(ast::Function { name: word, .. }))
            | (Self::State(_), Node::State(ast::State { name: word, .. })) => word == name,
            (Self::Var(_), Node::Var(var)) => var.declarators.iter().any(|one| one.name == *name),
            _ => false,
        })
    }

    /// The class that declares it.
    pub fn class(self) -> Class<'m> {
        match self {
            Self::Class(class) => class,
            Self::Enum(declared) => declared.class,
            Self::EnumValue(value) => value.enumeration().class,
            Self::Const(constant) => constant.class,
            Self::Struct(declared) => declared.class,
            Self::Var(var) => var.class(),
            Self::Function(function) => function.class,
            Self::State(state) => state.class,
        }
    }

    /// What `name` means after this symbol and a dot. For a variable or function, its type decides.
    pub fn member(self, name: &str) -> Option<Self> {
        let owner = match self {
            Self::State(state) => return state.function(name).map(Self::Function),
            Self::Var(var) => var.class.lookup_type(var.element_type())?,
            Self::Function(function) => function.class.lookup_type(function.return_type()?)?,
            other => other,
        };
        owner.qualified(&Name::new(name)).found().filter(|&member| member != owner)
    }

    /// Whether this is a variable or a function with the modifier.
    pub(crate) fn has(self, flag: Flag) -> bool {
        self.as_var().is_some_and(|var| var.has(flag))
            || self.as_function().is_some_and(|it| it.has(flag))
    }

    /// Why the declaration may not be what the author meant, or what the real build sees.
    pub(crate) fn gap(self) -> Option<Gap> {
        match self {
            Self::Class(class) => class.data().gaps.first(),
            Self::Enum(declared) => declared.data.gap,
            Self::EnumValue(value) => value.enumeration().data.gap,
            Self::Const(constant) => constant.data.gap,
            Self::Struct(declared) => declared.data.gap,
            Self::Var(var) => var.data.gap,
            Self::Function(function) => function.data.gap,
            Self::State(state) => state.data.gap,
        }
    }

    /// The type of a variable, or of a function that is named and not called.
    pub(crate) fn value_type(self) -> Ty<'m> {
        match self {
            Self::Var(var) => var.ty(),
            Self::Function(function) => Kind::Delegate(function).into(),
            _ => Ty::UNKNOWN,
        }
    }

    #[inline]
    fn declared(self) -> Option<Documented<'m>> {
        macro_rules! of {
            ($node:expr, $trailing:expr) => {{
                let (name, span, doc) = (&$node.name, $node.span, $node.doc.as_ref());
                Documented { name, span, doc, trailing: $trailing }
            }};
        }
        Some(match self {
            Self::Class(class) => of!(class.header()?, None),
            Self::Enum(declared) => of!(declared.declaration(), None),
            Self::EnumValue(it) => {
                of!(it.declaration(), it.declaration().trailing_comment.as_deref())
            }
            Self::Const(it) => of!(it.declaration(), it.declaration().trailing_comment.as_deref()),
            Self::Struct(declared) => of!(declared.declaration(), None),
            Self::Function(function) => of!(function.declaration(), None),
            Self::State(state) => of!(state.declaration(), None),
            Self::Var(Var { data, .. }) => {
                let (name, head) = (&data.declarator.name, &data.head);
                let are_near = |end: u32, start: u32| {
                    start.saturating_sub(end) as usize <= limits::SHARED_COMMENT
                };
                let is_early = are_near(head.ty.span().end, name.span.start);
                Documented {
                    name,
                    span: if is_early { head.span } else { data.declarator.span },
                    doc: head.doc.as_ref().filter(|doc| is_early && doc.span.start < head.span.end),
                    trailing: data
                        .trailing_comment
                        .as_ref()
                        .filter(|it| are_near(data.declarator.span.end, it.span.start)),
                }
            }
        })
    }
}

macro_rules! downcasts {
    ($($method:ident $kind:ident,)*) => {
        impl<'m> Symbol<'m> {$(
            pub(crate) fn $method(self) -> Option<$kind<'m>> {
                if let Self::$kind(found) = self { Some(found) } else { None }
            }
        )*}
    };
}

downcasts! {
    as_class Class, as_enum Enum, as_struct Struct, as_var Var, as_function Function, as_state State,
}
