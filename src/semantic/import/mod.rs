//! The importer: turns a line of defaults or of a config file into the [`Change`] that the engine
//! makes, and says what it drops or garbles. The resolver runs it to write down names and
//! [`Problem`]s, and `defaults` to apply the changes.
//!
//! `lines` reads keys, indexes and brackets, `scalars` and `numbers` read single values, and
//! `members` finds where a malformed struct ends. `config` and `compiled` give the same changes
//! for config files and compiled packages.
//!
//! May import `limits`, `source`, `syntax` with its `ast`, `package`, `decl`, `model`, and the files of `semantic`.

mod change;
#[cfg(feature = "packages")]
pub(super) mod compiled;
pub(super) mod config;
mod lines;
mod members;
mod numbers;
mod problem;
mod scalars;

pub(crate) use change::{Action, Change, Patch};
pub(crate) use problem::{Fault, Malformed, Problem, Unfit};

use crate::ast::{DefaultValue, Ident};
use crate::model::{Lookup, Scope, Symbol, Ty, Var};
use crate::source::{Dialect, Games, Span};

pub(crate) struct Importer<'a, 'o, O> {
    /// Where the text is written, which decides what its constants mean.
    scope: Scope<'a>,
    dialect: Dialect,
    /// Whether the text is a config file's, which the game reads without the compiler's constants.
    is_config: bool,
    observer: &'o mut O,
}

/// What a value is for: a variable or delegate with the type of its elements, as far as those are known.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub key: Option<Symbol<'a>>,
    pub ty: Ty<'a>,
}

/// Hears what the importer finds on its way. `()` ignores it all.
pub(crate) trait Observer<'a> {
    fn key(&mut self, _word: &'a Ident, _owner: Symbol<'a>, _found: Lookup<Symbol<'a>>) {}

    /// A single value or an index, with the constant, enum value, function or class that it names.
    fn value(&mut self, _: &'a DefaultValue, _: Destination<'a>, _named: Option<Symbol<'a>>) {}

    fn problem(&mut self, _problem: Problem<'a>) {}
}

impl Observer<'_> for () {}

/// Counts the problems.
#[derive(Default)]
pub(crate) struct Problems(pub usize);

impl Observer<'_> for Problems {
    fn problem(&mut self, _: Problem<'_>) {
        self.0 += 1;
    }
}

impl<'a> Destination<'a> {
    pub fn of(key: Option<Symbol<'a>>) -> Self {
        Self { key, ty: key.map_or(Ty::UNKNOWN, |key| key.value_type().element()) }
    }

    pub fn var(self) -> Option<Var<'a>> {
        self.key?.as_var()
    }
}

impl<'a, 'o, O: Observer<'a>> Importer<'a, 'o, O> {
    pub fn new(scope: Scope<'a>, observer: &'o mut O) -> Self {
        Self { scope, dialect: scope.class.dialect(), is_config: false, observer }
    }

    /// Reports a fault. The variable stays as it is, unless the caller gives another patch.
    #[cold]
    fn refuse(&mut self, span: Span, to: Destination<'a>, fault: Fault<'a>) -> Patch<'a> {
        self.observer.problem(Problem { span, to, fault });
        Patch::Keep
    }

    /// A UE2 mod without its game may show no sign of UE2, and must not lose what only UE1 drops.
    fn is_surely_ue1(&self) -> bool {
        let class = self.scope.class;
        self.dialect == Dialect::Ue1 && (class.data().is_dialect_given || class.model().has_actor())
    }

    fn is_227(&self) -> bool {
        self.dialect == Dialect::Ue1 && self.scope.class.patch() == Games::UNREAL_227
    }
}
