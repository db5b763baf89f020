//! The state that all rules of one parse share: the text, the options, the limits and the reports.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::reports::{Mark, Reports};
use crate::ast::{DefaultsText, Directive};
use crate::diagnostic::Findings;
use crate::limits;
use crate::source::{Dialect, RawText, Sign, Signs, Span};
use crate::syntax::parse::operators::Operators;
use crate::syntax::preprocess::SourceMap;

/// Searches and discarded parses may cover the text this many times, and these bytes besides.
const FUEL_PER_BYTE: usize = 8;
const FREE_FUEL: usize = 4 << 20;

/// The stack that one parse may take, so that it fits a thread's usual 2 MiB. An optimised build
/// needs a fraction of this at the nesting limit; an unoptimised one may be refused a little earlier.
const STACK_BYTES: usize = 1792 << 10;

/// The choices that shape one parse.
#[derive(Clone, Copy)]
pub struct Mode<'a> {
    pub dialect: Option<Dialect>,
    pub detail: Detail,
    pub operators: &'a Operators,
    pub most_reports: usize,
}

/// How much of a text is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// No body of a function, state, replication block or defaults.
    Declarations,
    /// All that other classes can refer to, so states too.
    Outline,
    #[default]
    Whole,
}

impl Mode<'_> {
    /// The generation whose values literals get.
    pub fn values(self) -> Dialect {
        self.dialect.unwrap_or(Dialect::Ue3)
    }

    /// Whether findings that hold only before UE3 can matter.
    pub fn may_precede_ue3(self) -> bool {
        self.dialect != Some(Dialect::Ue3)
    }
}

/// What a second parse takes to be true of the braces. Each number is an offset.
#[derive(Clone, Copy, PartialEq)]
pub enum Repair {
    /// The `{` at `opener` lacks its `}`, which belongs before the token at `before`.
    AddCloser { opener: u32, before: u32 },
    /// This `}` lacks its `{`. The statement that lines up with it takes it, or else it is skipped.
    SpareCloser(u32),
    /// The braces are right up to here, and a declaration among them is only misplaced.
    TrustUntil(u32),
}

/// What all rules of one parse share.
pub struct Context<'a> {
    pub text: &'a str,
    pub mode: Mode<'a>,
    pub reports: Reports<'a>,
    /// The `#` lines that the preprocessor took out.
    pub directives: &'a [Directive],
    /// Whether an `#include` was not found, which may declare operators.
    pub lacks_include: bool,
    shared_text: &'a Arc<String>,
    map: Option<&'a SourceMap>,
    signs: Cell<Signs>,
    depth: Cell<usize>,
    stack_start: usize,
    /// The operators and accesses of the expression being read.
    links: Cell<usize>,
    ends_at_colon: Cell<bool>,
    repair: Cell<Option<Repair>>,
    has_run_out: Cell<bool>,
    /// Where the first block of C++ starts.
    pub first_cpp: OnceCell<u32>,
    /// The bytes that searches and discarded parses may still cover, so that damage stays linear.
    fuel: Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(
        text: &'a Arc<String>,
        length: usize,
        map: Option<&'a SourceMap>,
        mode: Mode<'a>,
        findings: Findings,
    ) -> Self {
        Self {
            text: &text[..length],
            mode,
            reports: Reports::new(&text[..length], findings, mode.most_reports),
            directives: &[],
            lacks_include: false,
            shared_text: text,
            map,
            signs: Cell::default(),
            depth: Cell::new(0),
            stack_start: stack_position(),
            links: Cell::new(0),
            ends_at_colon: Cell::new(false),
            repair: Cell::new(None),
            has_run_out: Cell::new(false),
            first_cpp: OnceCell::new(),
            fuel: Cell::new(FUEL_PER_BYTE * length + FREE_FUEL),
        }
    }

    /// Leads from the expanded text to the user's file.
    #[inline]
    pub fn span(&self, span: Span) -> Span {
        self.map.map_or(span, |map| map.span(span))
    }

    /// A block of defaults, with what leads from its text back to the user's file.
    pub fn defaults_text(&self, span: Span) -> DefaultsText {
        let segments = self.map.map(|map| map.part(span)).unwrap_or_default().into();
        DefaultsText { text: self.raw(span), segments }
    }

    /// The span in the user's file of the byte at this offset.
    pub fn byte_at(&self, offset: u32) -> Span {
        self.span(Span::new(offset, offset + 1))
    }

    #[inline]
    pub fn raw(&self, span: Span) -> RawText {
        RawText::new(self.shared_text, span)
    }

    pub fn note(&self, sign: Sign) {
        self.signs.update(|signs| signs.with(sign));
    }

    pub fn signs(&self) -> Signs {
        self.signs.get()
    }

    #[inline]
    pub fn is_at_depth_limit(&self) -> bool {
        self.depth.get() >= limits::NESTING
            || self.stack_start.abs_diff(stack_position()) > STACK_BYTES
    }

    #[inline]
    pub fn deeper<T>(&self, read: impl FnOnce() -> T) -> T {
        with(&self.depth, self.depth.get() + 1, read)
    }

    #[inline]
    pub fn start_expression(&self) {
        self.links.set(0);
    }

    /// Counts one more operator or access, and says whether the expression is within its limit.
    #[inline]
    pub fn add_link(&self) -> bool {
        self.links.update(|links| links + 1);
        self.links.get() <= limits::CHAIN
    }

    /// Reads something whose operators do not count for the expression around it.
    pub fn aside<T>(&self, read: impl FnOnce() -> T) -> T {
        with(&self.links, self.links.get(), read)
    }

    /// Whether a `:` ends the expression, even in a class that declares it as an operator.
    pub fn ends_at_colon(&self) -> bool {
        self.ends_at_colon.get()
    }

    #[inline]
    pub fn ending_at_colon<T>(&self, ends: bool, read: impl FnOnce() -> T) -> T {
        with(&self.ends_at_colon, ends, read)
    }

    #[inline]
    pub fn repair(&self) -> Option<Repair> {
        self.repair.get()
    }

    pub fn with_repair<T>(&self, repair: Repair, read: impl FnOnce() -> T) -> T {
        with(&self.repair, Some(repair), read)
    }

    pub fn finish_repair(&self) {
        self.repair.set(None);
    }

    /// Whether the text ended inside a block in any parse, even if a repair then closed it earlier.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.get()
    }

    pub fn run_out(&self) {
        self.has_run_out.set(true);
    }

    /// Whether any of the budget for searches and discarded parses is left.
    pub fn has_fuel(&self) -> bool {
        self.fuel.get() > 0
    }

    pub fn burn_fuel(&self, bytes: usize) {
        self.fuel.update(|fuel| fuel.saturating_sub(bytes));
    }

    /// Whether a parse that may be thrown away is still worth its time.
    pub fn may_guess(&self) -> bool {
        self.reports.is_explaining() && self.has_fuel()
    }

    /// Takes back a parse that ran from `start` to `end`, and pays for it.
    pub fn discard(&self, mark: Mark, start: u32, end: u32) {
        self.burn_fuel(2 * end.saturating_sub(start) as usize);
        self.reports.roll_back(mark);
    }
}

#[inline]
fn stack_position() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}

/// Gives a cell a value while `read` runs.
#[inline]
fn with<V, T>(cell: &Cell<V>, value: V, read: impl FnOnce() -> T) -> T {
    let outer = cell.replace(value);
    let result = read();
    cell.set(outer);
    result
}
