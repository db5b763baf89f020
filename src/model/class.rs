//! A model's classes, and the members of each.

use std::mem::discriminant;

use super::hierarchy::Link;
use super::spelling::Spellings;
use super::{Class, Const, Entry, Enum, Function, Model, State, Struct, Symbol, Var};
use crate::ast::{ClassHeader, Expr, FunctionKind, Ident, Name, Type};
use crate::decl::{ClassData, Flag, Kinds};
use crate::source::{Dialect, Games, Sign, Source};

impl Model {
    /// The generation that names and contents follow.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Every class and interface, in the order of the scripts. A reference is left out if a checked
    /// script has its package and name.
    pub fn classes(&self) -> impl Iterator<Item = Class<'_>> {
        self.scripts().filter(|class| !class.link().is_replaced && class.head().header.is_some())
    }

    /// The class `Name` or `Package.Name`, whatever its case. It is `None` if several fit.
    pub fn class(&self, name: &str) -> Option<Class<'_>> {
        let (package, name) = name.rsplit_once('.').map_or((None, name), |(a, b)| (Some(a), b));
        let id = self.hierarchy.find(&self.classes, package, &Name::new(name), None).found()?;
        Some(self.class_at(id as usize))
    }

    /// Every script's class, also one without a header or that another replaces.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = Class<'_>> + Clone {
        self.entries.iter().map(|entry| self.class_of(entry))
    }

    /// The class `Object`.
    pub(crate) fn root(&self) -> Option<Class<'_>> {
        self.hierarchy.root.map(|id| self.class_at(id as usize))
    }

    /// UT 469, Unreal 227 or neither. These patches replace a UE1 game's compiler, not its classes.
    pub(crate) fn patch(&self) -> Games {
        // Both patches gave `Object` variables of the type `pointer`.
        let is_pointer = |ty: &Type| matches!(ty, Type::Named(path) if path.name.text == "pointer");
        let mut vars = self.root().into_iter().flat_map(Class::vars);
        // What is compiled with Unreal 227 runs only on its engine, whose own classes show the syntax.
        let is_telling = |class: &Class<'_>| {
            let head = class.head();
            self.root().is_none()
                || head.source.compiled_as().is_none()
                || head.is_in_engine_package()
        };
        *self.patch.get_or_init(|| {
            match self
                .scripts()
                .filter(is_telling)
                .any(|class| class.data().signs.has(Sign::Unreal227))
            {
                true => Games::UNREAL_227,
                false if vars.any(|var| is_pointer(var.element_type())) => Games::UT_469,
                false => Games::NONE,
            }
        })
    }

    pub(crate) fn class_at(&self, id: usize) -> Class<'_> {
        self.class_of(&self.entries[id])
    }

    pub(crate) fn class_of<'m>(&'m self, entry: &'m Entry) -> Class<'m> {
        Class { model: self, entry }
    }

    pub(crate) fn has_references(&self) -> bool {
        self.hierarchy.has_references
    }

    /// Whether the engine's own classes are among the given ones.
    pub(crate) fn has_actor(&self) -> bool {
        self.has_class_named(&Name::new("Actor"))
    }

    /// Whether a package has a class of this name, in any number of copies.
    pub(crate) fn has_class_in(&self, package: &str, name: &Name) -> bool {
        let mut ids = self.hierarchy.candidates(&self.classes, Some(package), name);
        ids.any(|id| self.classes[id as usize].head.package.is_some())
    }

    pub(crate) fn has_package(&self, package: &Name) -> bool {
        self.class_of_package(package).is_some()
    }

    /// The last class of a package.
    pub(crate) fn class_of_package(&self, package: &Name) -> Option<Class<'_>> {
        let all =
            || self.classes().filter_map(|it| Some((Name::new(it.package()?), it.id()?))).collect();
        Some(self.class_at(*self.hierarchy.packages.get_or_init(all).get(package)?))
    }

    pub(crate) fn has_class_named(&self, name: &Name) -> bool {
        self.hierarchy.has_name(name)
    }

    /// A list that holds every class, enum and struct that one typo would turn into the word.
    pub(crate) fn types_like<'m>(&'m self, word: &str) -> impl Iterator<Item = &'m str> {
        let of_types = || {
            let declared = self
                .classes()
                .flat_map(|class| class.type_names().into_iter().chain([class.key().into()]));
            Spellings::of_types(declared, self.has_actor())
        };
        let spellings = self.spellings.get_or_init(of_types);
        // A package keeps one spelling of a name for all its uses, and the declaration may have another.
        let as_declared = |name: &'m Name| {
            let class = self.hierarchy.find(&self.classes, None, name, None);
            let class = class.map(|id| Symbol::Class(self.class_at(id as usize)));
            let declared = class.if_absent(|| self.exported(name, Kinds::TYPE)).found();
            declared.filter(|it| it.class().is_listed()).map_or(name.as_str(), Symbol::name)
        };
        spellings.like(word).map(as_declared)
    }
}

impl<'m> Class<'m> {
    /// The class's name. A fragment, or a script whose header could not be read, gives `""`.
    pub fn name(self) -> &'m str {
        self.header().map_or("", |header| &header.name.text)
    }

    /// The name for comparing and sorting. A listed class is not read for it, so its letter case may differ.
    pub(crate) fn key(self) -> &'m str {
        self.head().header.as_ref().map_or("", |header| &header.name.text)
    }

    /// The folder above `Classes`, or else the script's own folder.
    pub fn package(self) -> Option<&'m str> {
        self.head().package.as_deref()
    }

    /// The script that declares it.
    pub fn source(self) -> &'m Source {
        &self.as_written().source
    }

    /// The header as written, with the parent's name and the modifiers.
    pub fn header(self) -> Option<&'m ClassHeader> {
        self.as_written().header.as_deref()
    }

    /// The parent, if it is among the given classes.
    pub fn parent(self) -> Option<Self> {
        self.link().parent.map(|id| self.model.class_at(id as usize))
    }

    /// The given ancestors, from the parent up.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.lineage().skip(1)
    }

    /// The variables, constants, enums, structs, functions and states that the class inherits and
    /// that no nearer class declares again, from the parent up.
    pub fn inherited_members(self) -> impl Iterator<Item = Symbol<'m>> {
        let is_nearest = move |&member: &Symbol<'m>| match member {
            Symbol::State(state) => self.state(state.name()) == Some(state),
            Symbol::Function(function) => self
                .function(function.name())
                .is_some_and(|nearest| nearest == function || nearest.has(Flag::Overloaded)),
            Symbol::Var(var) => self.var_named(var.key()).found() == Some(var),
            Symbol::Class(_) | Symbol::EnumValue(_) => false,
            _ => self.member(member.name()).is_none_or(|nearest| {
                discriminant(&nearest) != discriminant(&member) || nearest == member
            }),
        };
        let members = self.ancestors().flat_map(Self::symbols);
        members.filter(move |member| member.container().is_none() && is_nearest(member))
    }

    /// The class's own enums, with the inline ones and those inside structs.
    pub fn enums(self) -> impl Iterator<Item = Enum<'m>> {
        self.data().enums.iter().map(move |data| Enum { class: self, data })
    }

    /// The class's own constants, with those inside structs, states and functions.
    pub fn consts(self) -> impl Iterator<Item = Const<'m>> {
        self.data().consts.iter().map(move |data| Const { class: self, data })
    }

    /// The class's own structs, with the inline and nested ones.
    pub fn structs(self) -> impl Iterator<Item = Struct<'m>> {
        self.data().structs.iter().map(move |data| Struct { class: self, data })
    }

    /// The class's own variables.
    pub fn vars(self) -> impl Iterator<Item = Var<'m>> {
        self.data().vars.iter().map(move |data| Var { class: self, data })
    }

    /// The class's own functions, events and delegates, without those of its states.
    pub fn functions(self) -> impl Iterator<Item = Function<'m>> {
        self.all_functions()
            .filter(|function| function.state().is_none() && !function.kind().is_operator())
    }

    /// The operators that the class declares.
    pub fn operators(self) -> impl Iterator<Item = Function<'m>> {
        self.all_functions().filter(|function| function.kind().is_operator())
    }

    /// The class's own states.
    pub fn states(self) -> impl Iterator<Item = State<'m>> {
        self.data().states.iter().map(move |data| State { class: self, data })
    }

    /// Whether it is declared with `interface`.
    pub fn is_interface(self) -> bool {
        // In UE3, a stub shows an interface by the top of its line, which spares reading the class.
        let is_shown = self.is_listed() && self.is_rooted() && self.dialect() == Dialect::Ue3;
        let top = self.link().top.filter(|_| is_shown);
        let data =
            top.map_or_else(|| self.as_written(), |top| self.model.class_at(top as usize).head());
        data.header.as_ref().is_some_and(|header| header.is_interface)
    }

    /// The given interfaces that the class itself names in `implements(…)`.
    pub fn interfaces(self) -> impl Iterator<Item = Self> {
        self.interface_names().filter_map(move |name| self.find_class(None, &name.text).found())
    }

    /// The given classes that extend this one, or that name it in `implements(…)`.
    pub fn subtypes(self) -> impl Iterator<Item = Self> {
        let is_implemented = move |other: Self| {
            self.is_interface() && other.interfaces().any(|interface| interface == self)
        };
        self.model
            .classes()
            .filter(move |&other| other.parent() == Some(self) || is_implemented(other))
    }

    /// The class after `within`, own or inherited, if it is among the given classes.
    pub fn outer(self) -> Option<Self> {
        self.within().found()
    }

    /// The function, event or delegate of this name, own or inherited.
    pub fn function(self, name: &str) -> Option<Function<'m>> {
        self.function_named(&Name::new(name)).found()
    }

    /// The state of this name, own or inherited.
    pub fn state(self, name: &str) -> Option<State<'m>> {
        self.state_named(&Name::new(name)).found()
    }

    /// The variable of this name, own or inherited, unless a nearer member hides it.
    pub fn var(self, name: &str) -> Option<Var<'m>> {
        self.member(name)?.as_var()
    }

    /// The nearest member of this name, in the class or its parents. Enum values are not members.
    pub fn member(self, name: &str) -> Option<Symbol<'m>> {
        self.inherited(&Name::new(name), Kinds::MEMBER).found()
    }

    /// What a bare word means in this class's code: a variable, constant or function of the class, its
    /// parents or its outer classes; or else an enum value; or else a class, enum or struct.
    pub fn lookup(self, name: &str) -> Option<Symbol<'m>> {
        self.scope().any_word(&Name::new(name)).found()
    }

    /// The class, enum or struct that a type stands for here. For a dynamic array, that of its elements.
    pub fn lookup_type(self, ty: &Type) -> Option<Symbol<'m>> {
        let element = self.resolve(ty).element();
        let limit =
            element.class_limit().filter(|_| !matches!(ty, Type::Class(it) if it.limit.is_none()));
        element.symbol().filter(|it| it.as_function().is_none()).or(limit.map(Symbol::Class))
    }

    /// The inherited dynamic arrays that this class's defaults or config sections change.
    pub fn changed_arrays(self) -> Vec<Var<'m>> {
        let in_config =
            self.sections().flat_map(|(_, section)| &section.lines).map(|line| &line.key);
        let mut seen = foldhash::HashSet::default();
        let keys = self
            .data()
            .defaults
            .keys(self.dialect())
            .chain(in_config)
            .filter(|&key| seen.insert(key));
        keys.filter_map(|key| self.var(key))
            .filter(|var| var.is_dynamic() && var.class() != self)
            .collect()
    }

    /// What the class itself puts in scope.
    pub(crate) fn members(self) -> impl Iterator<Item = Symbol<'m>> {
        (self.vars().map(Symbol::Var))
            .chain(self.consts().map(Symbol::Const))
            .chain(self.enums().map(Symbol::Enum))
            .chain(self.structs().map(Symbol::Struct))
            .chain(self.functions().map(Symbol::Function))
            .chain(self.enums().flat_map(Enum::values).map(Symbol::EnumValue))
    }

    /// The class itself and all that it declares, also in its enums, structs and states.
    pub fn symbols(self) -> impl Iterator<Item = Symbol<'m>> {
        std::iter::once(Symbol::Class(self))
            .chain(self.consts().map(Symbol::Const))
            .chain(self.enums().map(Symbol::Enum))
            .chain(self.enums().flat_map(Enum::values).map(Symbol::EnumValue))
            .chain(self.structs().map(Symbol::Struct))
            .chain(self.vars().chain(self.structs().flat_map(Struct::vars)).map(Symbol::Var))
            .chain(self.all_functions().map(Symbol::Function))
            .chain(self.states().map(Symbol::State))
    }

    /// The names of the class's enums and structs. A listed class is not read for them.
    fn type_names(self) -> Vec<Name> {
        self.entry.provider.listed().and_then(|list| list(Kinds::TYPE)).unwrap_or_else(|| {
            let names = self.enums().map(Enum::name).chain(self.structs().map(Struct::name));
            names.map(Name::new).collect()
        })
    }

    /// Every function, those of the states and the operators too.
    pub(crate) fn all_functions(self) -> impl Iterator<Item = Function<'m>> {
        self.data().functions.iter().map(move |data| Function { class: self, data })
    }

    pub(crate) fn delegates(self) -> impl Iterator<Item = Function<'m>> {
        self.functions().filter(|function| function.kind() == FunctionKind::Delegate)
    }

    /// The class names in the parentheses of one of the header's modifiers.
    pub(super) fn names_after(self, word: &str) -> impl Iterator<Item = &'m Ident> {
        let modifiers = self.header().into_iter().flat_map(|header| &header.modifiers);
        let lists = modifiers.filter(move |modifier| modifier.name.text == word);
        lists.flat_map(|list| &list.arguments).filter_map(Expr::last_word)
    }

    pub(crate) fn has_modifier(self, word: &str) -> bool {
        self.header().is_some_and(|header| header.has_modifier(word))
    }

    pub(crate) fn interface_names(self) -> impl Iterator<Item = &'m Ident> {
        self.names_after("implements")
    }

    pub(crate) fn model(self) -> &'m Model {
        self.model
    }

    /// Whether the class is only built on, and not reported on.
    pub fn is_reference(self) -> bool {
        self.head().is_reference
    }

    /// A lazy class is read here.
    #[inline]
    pub(crate) fn data(self) -> &'m ClassData {
        self.entry.provider.whole(self.entry.dialect)
    }

    fn is_listed(self) -> bool {
        self.entry.provider.listed().is_some()
    }

    /// Class data with the script's own text and header. A listed class is read here.
    fn as_written(self) -> &'m ClassData {
        if self.is_listed() { self.data() } else { self.head() }
    }

    /// Class data that may end after the header. It may be a stub, whose source has the right path.
    pub(crate) fn head(self) -> &'m ClassData {
        &self.entry.provider.head
    }

    /// The model's dialect, or a fragment's own.
    pub(crate) fn dialect(self) -> Dialect {
        self.entry.dialect
    }

    /// The class's place among the scripts. A fragment has that of the class in whose scope it stands.
    pub(crate) fn id(self) -> Option<usize> {
        self.entry.id.map(|id| id as usize)
    }

    pub(crate) fn is_fragment(self) -> bool {
        self.entry.is_fragment
    }

    /// The class of `Self`. A fragment has that of its scope.
    pub(crate) fn self_class(self) -> Self {
        self.parent().filter(|_| self.is_fragment()).unwrap_or(self)
    }

    pub(crate) fn has_hidden_defaults(self) -> bool {
        self.data().skips_defaults || self.data().defaults.has_macro(self.dialect())
    }

    /// The patch that has replaced the compiler of the class's UE1 game, as far as declarations show it.
    pub(crate) fn patch(self) -> Games {
        if self.data().signs.has(Sign::Unreal227) { Games::UNREAL_227 } else { self.model.patch() }
    }

    pub(super) fn link(self) -> &'m Link {
        &self.entry.link
    }
}
