//! Functions with their signatures, and states.

use super::lookup::climb;
use super::{Class, Function, Kind, Lookup, Parameter, State, Symbol, Ty};
use crate::ast::{self, FunctionKind, Ident, Name, Path, Type, has_modifier};
use crate::decl::{Flag, Gap, Kinds, Typed};
use crate::limits;

impl<'m> Function<'m> {
    /// The function's name, or an operator's symbol.
    pub fn name(self) -> &'m str {
        &self.declaration().name.text
    }

    /// Which keyword declares it.
    pub fn kind(self) -> FunctionKind {
        self.declaration().kind
    }

    /// The type of its result, as written.
    pub fn return_type(self) -> Option<&'m Type> {
        self.declaration().return_type.as_ref()
    }

    /// The resolved type of the result. `None` for a function that gives nothing.
    pub fn result(self) -> Option<Ty<'m>> {
        Some(self.type_of(self.data.result?, self.return_type()?))
    }

    /// The parameters, in order.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = Parameter<'m>> + Clone {
        (0..self.data.parameters.len()).map(move |place| Parameter { function: self, place })
    }

    pub(super) fn parameter_at(self, place: usize) -> Option<Parameter<'m>> {
        (place < self.data.parameters.len()).then_some(Parameter { function: self, place })
    }

    /// Whether it has this modifier, whatever its case.
    pub fn has_modifier(self, word: &str) -> bool {
        self.declaration().has_modifier(word)
    }

    /// The declaration. Its body, if it has one, holds no statements.
    pub fn declaration(self) -> &'m ast::Function {
        &self.data.declared
    }

    /// The class that declares it.
    pub fn class(self) -> Class<'m> {
        self.class
    }

    /// The state that declares it.
    pub fn state(self) -> Option<State<'m>> {
        Some(State {
            class: self.class,
            data: &self.class.data().states[self.data.state? as usize],
        })
    }

    /// The nearest function that this one overrides. A private one is not overridden.
    pub fn overridden(self) -> Option<Self> {
        let name = &self.declaration().name.text;
        let found = match self.state() {
            _ if self.kind().is_operator() => None,
            Some(state) => (state.parent().and_then(|parent| parent.function_named(name).found()))
                .or_else(|| self.class.function_named(name).found()),
            None => self.class.parent()?.function_named(name).found(),
        };
        let found = match found {
            Some(nearest) if nearest.has(Flag::Overloaded) || self.has(Flag::Overloaded) => {
                nearest.class.functions_named(name).find(|other| other.has_parameters_of(self))
            }
            other => other,
        };
        found.filter(|original| *original != self && !original.has(Flag::Private))
    }

    pub(crate) fn has(self, flag: Flag) -> bool {
        self.data.flags.has(flag)
    }

    fn has_parameters_of(self, other: Self) -> bool {
        self.parameters().map(Parameter::ty).eq(other.parameters().map(Parameter::ty))
    }

    /// The functions that this one overrides, nearest first.
    pub(super) fn overridden_chain(self) -> impl Iterator<Item = Self> {
        let name = &self.declaration().name.text;
        self.class
            .functions_named(name)
            .filter(move |&other| other != self && !other.has(Flag::Private))
    }

    /// Whether the function is a delegate, or overrides one.
    pub(crate) fn is_delegate(self) -> bool {
        self.kind() == FunctionKind::Delegate
            || self.class.nearest(&self.declaration().name.text, Kinds::DELEGATE).is_some()
    }

    /// Whether the signature may not be what the author meant, or what the real build sees.
    pub(crate) fn is_uncertain(self) -> bool {
        self.data.gap.is_some()
    }

    /// The type of a call of the function.
    pub(crate) fn call_type(self) -> Ty<'m> {
        let nothing = if self.is_uncertain() { Ty::UNKNOWN } else { Kind::Nothing.into() };
        self.result().unwrap_or(nothing)
    }

    #[inline]
    fn type_of(self, typed: Typed, written: &Type) -> Ty<'m> {
        if self.is_uncertain() { Ty::UNKNOWN } else { self.class.declared_type(typed, written) }
    }
}

impl<'m> Parameter<'m> {
    /// The parameter's name.
    pub fn name(self) -> &'m str {
        &self.declaration().declarator.name.text
    }

    /// The parameter's resolved type.
    pub fn ty(self) -> Ty<'m> {
        self.function.type_of(self.function.data.parameters[self.place], &self.declaration().ty)
    }

    /// Whether a call may leave it out: it is `optional`, or has a default value.
    pub fn is_optional(self) -> bool {
        self.has(Flag::Optional)
    }

    /// Whether it has this modifier, such as `out` or `coerce`.
    pub fn has_modifier(self, word: &str) -> bool {
        has_modifier(&self.declaration().modifiers, word)
    }

    /// The declaration.
    pub fn declaration(self) -> &'m ast::Parameter {
        &self.function.declaration().parameters[self.place]
    }

    pub(crate) fn has(self, flag: Flag) -> bool {
        self.function.data.parameters[self.place].flags.has(flag)
    }

    /// Whether the function may write to the argument.
    pub(crate) fn is_written(self) -> bool {
        self.has(Flag::Out) && !self.has(Flag::Const)
    }
}

impl<'m> State<'m> {
    /// The state's name.
    pub fn name(self) -> &'m str {
        &self.data.declared.name.text
    }

    /// The class that declares it.
    pub fn class(self) -> Class<'m> {
        self.class
    }

    /// The declaration, without its functions, constants and code.
    pub fn declaration(self) -> &'m ast::State {
        &self.data.declared
    }

    /// The state that it extends, or else its version in the nearest parent class.
    pub fn parent(self) -> Option<Self> {
        self.look_up_parent().found()
    }

    pub(crate) fn look_up_parent(self) -> Lookup<Self> {
        let name = &self.data.declared.name.text;
        let earlier = || self.class.parent().map_or(Lookup::Absent, |it| it.state_named(name));
        match self.extends().map(|path| &path.name.text) {
            Some(other) if other != name => self.class.state_named(other),
            Some(_) => earlier().or_gap(|| self.class.gap_for(name)),
            None => Lookup::of(earlier().found(), || None),
        }
    }

    /// The state's own functions.
    pub fn functions(self) -> impl Iterator<Item = Function<'m>> {
        let own = &self.class.data().functions[self.data.functions.clone()];
        own.iter().map(move |data| Function { class: self.class, data })
    }

    /// The function of this name in the state or its parents.
    pub fn function(self, name: &str) -> Option<Function<'m>> {
        self.function_named(&Name::new(name)).found()
    }

    /// The names in the state's own `ignores` lists.
    pub fn ignored(self) -> impl Iterator<Item = &'m Ident> {
        self.declaration().members.iter().flat_map(|member| match member {
            ast::Declaration::Ignores(list) => &list.names[..],
            _ => &[],
        })
    }

    /// The labels of the state's own code.
    pub fn labels(self) -> &'m [Ident] {
        &self.data.labels
    }

    pub(crate) fn extends(self) -> Option<&'m Path> {
        self.data.declared.extends.as_ref()
    }

    pub(crate) fn function_named(self, name: &Name) -> Lookup<Function<'m>> {
        self.search(|state| {
            let slot = state.class.own_in(state.data.index, name, Kinds::STATE_FUNCTION)?;
            state.class.symbol(slot).and_then(Symbol::as_function)
        })
    }

    /// The label of this name in the nearest state whose code has one.
    pub(crate) fn label(self, name: &Name) -> Lookup<(Class<'m>, &'m Ident)> {
        self.search(|Self { class, data }| {
            Some((
                class,
                &data.labels[class.own_in(data.index, name, Kinds::LABEL)?.index as usize],
            ))
        })
    }

    /// Why the state may have or inherit a function or a label that the model does not show.
    pub(crate) fn gap(self) -> Option<Gap> {
        self.search(|_| None::<()>).gap()
    }

    fn search<T>(self, find: impl Fn(Self) -> Option<T>) -> Lookup<T> {
        let parent = |state: Self| {
            state.look_up_parent().or_gap(|| state.extends().map(|_| Gap::BrokenDeclaration))
        };
        climb(self, parent, |state| Lookup::of(find(state), || state.data.gap))
    }

    /// The state, then its parents.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |state| state.parent()).take(limits::NESTING)
    }
}
