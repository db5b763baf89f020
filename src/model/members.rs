//! Constants, structs and variables.

use super::lookup::climb;
use super::{ArrayKind, Class, Const, Kind, Lookup, Scope, Struct, Symbol, Ty, Var};
use crate::ast::{self, Modifier, Name, Path, Type, has_modifier};
use crate::decl::{Flag, Gap};
use crate::limits;

impl<'m> Const<'m> {
    /// The constant's name.
    pub fn name(self) -> &'m str {
        &self.data.declared.name.text
    }

    /// The declaration.
    pub fn declaration(self) -> &'m ast::Const {
        &self.data.declared
    }

    pub(crate) fn scope(self) -> Scope<'m> {
        Scope { owner: self.class.struct_at(self.data.owner), ..self.class.scope() }
    }
}

impl<'m> Class<'m> {
    fn struct_at(self, index: Option<u32>) -> Option<Struct<'m>> {
        Some(Struct { class: self, data: &self.data().structs[index? as usize] })
    }
}

impl<'m> Struct<'m> {
    /// The struct's name.
    pub fn name(self) -> &'m str {
        &self.data.declared.name.text
    }

    /// The declaration, without its members.
    pub fn declaration(self) -> &'m ast::Struct {
        &self.data.declared
    }

    /// The parent's name as written.
    pub fn extends(self) -> Option<&'m Path> {
        self.data.declared.extends.as_ref()
    }

    /// The parent, if it is among the given classes' structs.
    pub fn parent(self) -> Option<Self> {
        self.look_up_parent().found()
    }

    fn look_up_parent(self) -> Lookup<Self> {
        let Some(path) = self.extends() else { return Lookup::Absent };
        let resolve =
            || self.class.type_named(path).found().map_or(Kind::Unknown, Kind::of_type).into();
        let parent = self.class.cached(self.data.parent_number, resolve).symbol();
        Lookup::of(parent.and_then(Symbol::as_struct), || Some(Gap::AbsentClass))
    }

    /// The struct's own variables.
    pub fn vars(self) -> impl Iterator<Item = Var<'m>> {
        self.data.vars.iter().map(move |data| Var { class: self.class, data })
    }

    /// The variable of this name, own or inherited.
    pub fn var(self, name: &str) -> Option<Var<'m>> {
        self.var_named(&Name::new(name)).found()
    }

    pub(crate) fn var_named(self, name: &Name) -> Lookup<Var<'m>> {
        climb(self, Self::look_up_parent, |Self { class, data }| {
            Lookup::of(data.var(name).map(|data| Var { class, data }), || data.gap)
        })
    }

    /// One of the struct's own constants, or else a variable.
    pub(super) fn member(self, name: &Name) -> Lookup<Symbol<'m>> {
        match self.data.consts.get(name).map(|&place| &self.class.data().consts[place]) {
            Some(data) => Lookup::Found(Symbol::Const(Const { class: self.class, data })),
            None => self.var_named(name).map(Symbol::Var),
        }
    }

    /// The struct, then its parents.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |declared| declared.parent()).take(limits::NESTING)
    }
}

impl<'m> Var<'m> {
    /// The variable's name.
    pub fn name(self) -> &'m str {
        &self.data.declarator.name.text
    }

    /// The class that declares it or its struct.
    pub fn class(self) -> Class<'m> {
        self.class
    }

    /// Its type, or for an array the type of the elements.
    pub fn element_type(self) -> &'m Type {
        self.written_type().element().unwrap_or(self.written_type())
    }

    /// Which kind of array it is, if any.
    pub fn array(self) -> Option<ArrayKind> {
        match (self.written_size(), self.written_type()) {
            (Some(_), _) => Some(ArrayKind::Static),
            (None, Type::Array(_)) => Some(ArrayKind::Dynamic),
            (None, _) => None,
        }
    }

    /// Whether it is marked `config` or `globalconfig`.
    pub fn is_config(self) -> bool {
        self.has(Flag::Config) || self.has(Flag::GlobalConfig)
    }

    /// The words before its type.
    pub fn modifiers(self) -> &'m [Modifier] {
        &self.data.head.modifiers
    }

    /// The name with its size, metadata and tooltip.
    pub fn declarator(self) -> &'m ast::Declarator {
        &self.data.declarator
    }

    /// What the editor shows over it: UE2's string after the name, or UE3's `ToolTip`.
    pub fn tooltip(self) -> Option<&'m str> {
        match self.declarator().tooltip.as_ref().map(|literal| &literal.value) {
            Some(ast::LiteralValue::String(text)) => Some(text),
            _ => self.declarator().metadata.as_ref()?.get("ToolTip"),
        }
    }

    /// The categories under which the editor shows it. `var()` has that of its class or struct,
    /// and a plain `var` has none.
    pub fn categories(self) -> Vec<&'m str> {
        match self.data.head.categories.as_deref() {
            Some([]) => vec![self.owner().map_or(self.class.name(), Struct::name)],
            named => named.into_iter().flatten().map(|name| name.text.as_str()).collect(),
        }
    }

    /// Whether it has this modifier, whatever its case.
    pub fn has_modifier(self, word: &str) -> bool {
        has_modifier(self.modifiers(), word)
    }

    /// The variable's resolved type. It is unknown if the declaration is broken.
    pub fn ty(self) -> Ty<'m> {
        match self.data.gap {
            Some(_) => Ty::UNKNOWN,
            None => self.class.declared_type(self.data.typed, self.written_type()),
        }
    }

    pub(crate) fn has(self, flag: Flag) -> bool {
        self.data.typed.flags.has(flag)
    }

    /// The struct that the variable is a member of.
    pub(crate) fn owner(self) -> Option<Struct<'m>> {
        self.class.struct_at(self.data.owner)
    }

    pub(crate) fn scope(self) -> Scope<'m> {
        Scope { owner: self.owner(), ..self.class.scope() }
    }

    /// The `var` with this name alone. An inline enum or struct has become a plain type name.
    pub fn declaration(self) -> ast::Var {
        ast::Var { declarators: vec![self.data.declarator.clone()], ..(*self.data.head).clone() }
    }

    pub(crate) fn written_size(self) -> Option<&'m ast::Expr> {
        self.data.declarator.size.as_deref()
    }

    pub(crate) fn written_type(self) -> &'m Type {
        &self.data.head.ty
    }

    pub(crate) fn is_dynamic(self) -> bool {
        self.array() == Some(ArrayKind::Dynamic)
    }

    pub(crate) fn key(self) -> &'m Name {
        &self.data.declarator.name.text
    }

    /// The class, enum or struct that the variable or its elements are. A `class<Lamp>` has none.
    pub(crate) fn named_type(self) -> Option<Symbol<'m>> {
        match self.element_type() {
            Type::Named(path) => self.class.type_named(path).found(),
            _ => None,
        }
    }
}
