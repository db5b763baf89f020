//! [`Analysis`]: the resolver's results for one tree, and the questions that they answer.

use super::import::{Destination, Problem};
use std::sync::OnceLock;

use foldhash::HashSet;

use super::node_map::NodeMap;
use super::records::{Callee, Conversion, Miss};
use super::target::{Local, Target};
use crate::ast::{Call, DefaultValue, Expr, Ident, Literal, Name, Operator, Subobject};
use crate::decl::Gaps;
use crate::model::{Class, Function, Scope, State, Symbol, Ty};
use crate::source::Span;

/// What the names and expressions of one tree mean.
///
/// An analysis knows nodes by their address, since all nodes from one macro call have one span. So
/// ask with references into the tree that was analysed, not with copies.
#[derive(Debug)]
pub struct Analysis<'a> {
    pub(super) class: Class<'a>,
    pub(super) types: NodeMap<Ty<'a>>,
    pub(super) targets: NodeMap<Target<'a>>,
    pub(super) callees: NodeMap<Callee<'a>>,
    /// The functions and states in the order in which they end, so a state follows its functions.
    pub(super) bodies: Vec<Body<'a>>,
    /// Why some names or types stayed unknown.
    pub(crate) gaps: Gaps,
    /// The first name or operator that a limit kept from being resolved.
    pub(crate) past_limit: Option<Span>,
    /// Whether any word names a `deprecated` member, or a `private` or `protected` one of another class.
    pub(crate) names_guarded_member: bool,
    pub(crate) misses: Vec<Miss<'a>>,
    /// The start of each miss with its place among `misses`, in text order.
    misses_by_start: OnceLock<Vec<(u32, usize)>>,
    pub(crate) conversions: Vec<Conversion<'a>>,
    /// What the importer drops or garbles of the defaults.
    pub(crate) import_problems: Vec<Problem<'a>>,
    /// The objects, functions and dotted strings of the defaults, each with the variable that it is for.
    pub(crate) default_references: Vec<(&'a DefaultValue, Destination<'a>)>,
}

/// A function, a state, or the statements of a fragment.
#[derive(Debug)]
pub(crate) struct Body<'a> {
    pub span: Span,
    pub state: Option<State<'a>>,
    /// Each local, with whether any code names it.
    pub locals: Vec<(Local<'a>, bool)>,
    /// Whether a macro that was not found may declare or use a local.
    pub has_unknown_macro: bool,
}

impl<'a> Analysis<'a> {
    /// An empty analysis, with room for this number of names.
    pub(crate) fn empty(class: Class<'a>, names: usize) -> Self {
        Self {
            class,
            types: NodeMap::with_capacity(names),
            targets: NodeMap::with_capacity(names),
            callees: NodeMap::with_capacity(names / 4),
            bodies: Vec::new(),
            gaps: Gaps::default(),
            past_limit: None,
            names_guarded_member: false,
            misses: Vec::new(),
            misses_by_start: OnceLock::new(),
            conversions: Vec::new(),
            import_problems: Vec::new(),
            default_references: Vec::new(),
        }
    }

    /// The class that the tree declares or stands in.
    pub fn class(&self) -> Class<'a> {
        self.class
    }

    /// The type of an expression. A callee and the name of a type have the unknown type.
    pub fn type_of(&self, expression: &Expr) -> Ty<'a> {
        self.types.get(expression).unwrap_or(Ty::UNKNOWN)
    }

    /// The declaration that a word refers to, or that it is the name of.
    pub fn target_of(&self, word: &Ident) -> Option<Target<'a>> {
        self.targets.get(word)
    }

    /// What a literal names: `Lamp` for `class'Lamp'`, the state in `GotoState('Idle')`, and for any
    /// other object its class.
    pub fn target_of_literal(&self, literal: &Literal) -> Option<Target<'a>> {
        self.targets.get(literal)
    }

    /// The enum value, constant, function or class that a value in the defaults names.
    pub fn target_of_default(&self, value: &DefaultValue) -> Option<Target<'a>> {
        self.targets.get(value)
    }

    /// The declaration that the operands' types choose for an operator.
    pub fn overload_of(&self, operator: &Operator) -> Option<Function<'a>> {
        self.targets.get(operator)?.symbol()?.as_function()
    }

    /// All that a bare word can mean at an offset, nearest first and without what is hidden: locals,
    /// the state's functions, then the members and enum values of the class, its parents and its
    /// outer classes. Types of other classes are in [`Model::classes`](crate::model::Model::classes).
    pub fn scope_at(&self, offset: u32) -> Vec<Target<'a>> {
        let mut seen = HashSet::default();
        // A function and a variable of one name do not hide each other.
        let is_function =
            |target: &Target<'_>| matches!(target, Target::Symbol(Symbol::Function(_)));
        let members = self.scope(offset).visible().map(Target::Symbol);
        (self.locals_at(offset).chain(members))
            .filter(|target| seen.insert((Name::new(target.name()), is_function(target))))
            .collect()
    }

    /// What a bare word would mean at an offset.
    pub(crate) fn lookup_at(&self, offset: u32, name: &Name) -> Option<Target<'a>> {
        let local = self.locals_at(offset).find(|local| *name == local.name());
        local.or_else(|| self.scope(offset).any_word(name).found().map(Target::Symbol))
    }

    pub(crate) fn locals_at(&self, offset: u32) -> impl Iterator<Item = Target<'a>> {
        self.bodies_at(offset).flat_map(|body| &body.locals).map(|&(local, _)| Target::Local(local))
    }

    pub(crate) fn scope(&self, offset: u32) -> Scope<'a> {
        Scope { state: self.bodies_at(offset).find_map(|body| body.state), ..self.class.scope() }
    }

    /// The misses that start in a span, in text order.
    pub(crate) fn misses_in(&self, span: Span) -> impl Iterator<Item = &Miss<'a>> {
        let sorted = self.misses_by_start.get_or_init(|| {
            let mut starts =
                Vec::from_iter(self.misses.iter().map(|miss| miss.span.start).zip(0..));
            starts.sort_unstable();
            starts
        });
        let later = &sorted[sorted.partition_point(|&(start, _)| start < span.start)..];
        let inside = later.iter().take_while(move |&&(start, _)| start < span.end);
        inside.map(|&(_, at)| &self.misses[at])
    }

    /// The class whose variables a subobject sets.
    pub(crate) fn class_of_subobject(&self, object: &Subobject) -> Option<Class<'a>> {
        Some(self.targets.get(object)?.class())
    }

    /// The function around an offset, then the state.
    pub(crate) fn bodies_at(&self, offset: u32) -> impl Iterator<Item = &Body<'a>> {
        let later = &self.bodies[self.bodies.partition_point(|body| body.span.end < offset)..];
        let innermost = later.first().filter(|body| body.span.start <= offset);
        let state = later.first().and_then(|next| next.state);
        let last = later.partition_point(|body| state.is_some() && body.state == state);
        let outer = later[..last].last().filter(|body| last > 1 && body.span.start <= offset);
        innermost.into_iter().chain(outer)
    }

    pub(crate) fn bodies(&self) -> &[Body<'a>] {
        &self.bodies
    }

    /// What `A`, `B.A` or `default.A` names, in any brackets.
    pub(crate) fn named_by(&self, expression: &Expr) -> Option<Target<'a>> {
        self.target_of(expression.ungrouped().last_word()?)
    }

    pub(crate) fn callee_of(&self, call: &Call) -> Option<Callee<'a>> {
        self.callees.get(call)
    }
}
