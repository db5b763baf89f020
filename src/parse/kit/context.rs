use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::diagnostic::{Code, Finding, Findings, Level};
use crate::parse::operators::Operators;
use crate::parse::recover::braces::Gap;
use crate::parse::signs::{Sign, Signs};

use crate::preprocess::SourceMap;
use crate::source::{Dialect, RawText, Span};

/// The choices that shape one parse.
#[derive(Clone, Copy)]
pub struct Mode<'a> {
    pub dialect: Option<Dialect>,
    pub skips_bodies: bool,
    pub operators: &'a Operators,
}

impl Mode<'_> {
    /// The generation whose values literals get.
    pub fn values(self) -> Dialect {
        self.dialect.unwrap_or(Dialect::Ue3)
    }
}

/// The first engine that has a piece of syntax.
#[derive(Clone, Copy)]
pub enum Since {
    Ue2,
    /// UE2, and Unreal 227 among the UE1 games.
    Ue2And227,
    Ue3,
    /// UE3, and Unreal 227 among the UE1 games.
    Ue3And227,
}

/// What all rules of one parse share.
pub struct Context<'a> {
    pub text: &'a str,
    pub mode: Mode<'a>,
    shared_text: &'a Arc<String>,
    map: Option<&'a SourceMap>,
    findings: RefCell<Findings>,
    progress: Cell<Progress>,
    pub signs: Cell<Signs>,
    pub has_newline_escape: Cell<bool>,
    pub depth: Cell<usize>,
    /// The operators and accesses of the expression being read.
    pub links: Cell<usize>,
    /// Whether a `:` ends the expression, even in a class that declares it as an operator.
    pub is_before_colon: Cell<bool>,
    /// Where a body that is being read again is known to lack a `}`.
    pub gap: Cell<Option<Gap>>,
    /// The `}` that has no `{` in a function that is being read again.
    pub spare_closer: Cell<Option<u32>>,
    /// The end of a body that is being read again because its braces are sound after all.
    pub sound_until: Cell<u32>,
    /// The bytes that searches and discarded readings may still cover, so that damage stays linear.
    fuel: Cell<usize>,
}

/// The part of the state that a speculative parse must take back.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    findings: usize,
    pub errors: usize,
    pub unclosed_blocks: usize,
    /// A syntax error before this offset follows from the last one.
    quiet_until: u32,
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
            shared_text: text,
            map,
            progress: Cell::new(Progress { findings: findings.len(), ..Progress::default() }),
            findings: RefCell::new(findings),
            signs: Cell::default(),
            has_newline_escape: Cell::new(false),
            depth: Cell::new(0),
            links: Cell::new(0),
            is_before_colon: Cell::new(false),
            gap: Cell::new(None),
            spare_closer: Cell::new(None),
            sound_until: Cell::new(0),
            fuel: Cell::new(8 * length + (4 << 20)),
        }
    }

    /// Leads from the expanded text to the user's file.
    #[inline]
    pub fn span(&self, span: Span) -> Span {
        self.map.map_or(span, |map| map.span(span))
    }

    /// The span of the macro call that produced the byte at this offset, if one did.
    pub fn call_at(&self, offset: u32) -> Option<Span> {
        Some(self.span(Span::new(offset, offset + 1))).filter(|origin| origin.range().len() > 1)
    }

    #[inline]
    pub fn raw(&self, span: Span) -> RawText {
        RawText::new(self.shared_text, span)
    }

    /// Reports something that leaves the parse in step.
    #[cold]
    pub fn report(&self, finding: Finding) {
        let mut findings = self.findings.borrow_mut();
        findings.push(finding);
        self.update(|progress| progress.findings = findings.len());
    }

    /// Reports a syntax error at the token that starts at `offset`, unless it follows from the last one.
    #[cold]
    pub fn error(&self, offset: u32, finding: impl FnOnce() -> Finding) {
        if !self.follows_from_last_error(offset) && self.is_explaining() {
            self.report(finding());
            self.update(|progress| progress.errors += 1);
        }
        self.stay_quiet_through(offset);
    }

    /// An error in the same statement and on the same line as the last one is its echo.
    fn follows_from_last_error(&self, offset: u32) -> bool {
        let Some(last) = self.mark().quiet_until.checked_sub(1) else { return false };
        let between = self.text.as_bytes().get(last as usize..offset as usize).unwrap_or_default();
        let opens_block =
            between.get(1..).is_some_and(|after| after.len() < 256 && after.contains(&b'{'));
        between.len() < 256
            && !opens_block
            && memchr::memchr3(b';', b'\n', b'\r', between).is_none()
    }

    /// Far past the report limit, working an error out is wasted time.
    pub fn is_explaining(&self) -> bool {
        self.mark().errors < 10 * crate::limits::REPORTS
    }

    /// Whether a reading that may be thrown away is still worth its time.
    pub fn may_guess(&self) -> bool {
        self.is_explaining() && self.has_fuel()
    }

    /// Whether there is still room for findings of a code.
    pub fn is_reporting(&self, code: Code) -> bool {
        !self.findings.borrow().is_full(code)
    }

    pub fn stay_quiet_through(&self, offset: u32) {
        self.update(|progress| progress.quiet_until = progress.quiet_until.max(offset + 1));
    }

    /// Lets the next item report slips of its own, after an error that plainly ended before it.
    pub fn speak_again_after(&self, offset: u32) {
        self.update(|progress| progress.quiet_until = offset);
    }

    /// Whether an error was met at or after this offset.
    pub fn has_error_from(&self, offset: u32) -> bool {
        self.mark().quiet_until > offset
    }

    pub fn has_errors(&self) -> bool {
        self.mark().errors > 0
    }

    pub fn count_unclosed_block(&self) {
        self.update(|progress| progress.unclosed_blocks += 1);
    }

    #[inline]
    pub fn mark(&self) -> Progress {
        self.progress.get()
    }

    pub fn roll_back(&self, mark: Progress) {
        self.findings.borrow_mut().truncate(mark.findings);
        self.progress.set(mark);
    }

    /// Takes back a reading that ran from `start` to `end`, and pays for it.
    pub fn discard(&self, mark: Progress, start: u32, end: u32) {
        self.burn_fuel(2 * end.saturating_sub(start) as usize);
        self.roll_back(mark);
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress.get();
        change(&mut progress);
        self.progress.set(progress);
    }

    pub fn has_fuel(&self) -> bool {
        self.fuel.get() > 0
    }

    pub fn burn_fuel(&self, bytes: usize) {
        self.fuel.set(self.fuel.get().saturating_sub(bytes));
    }

    pub fn note(&self, sign: Sign) {
        self.signs.set(self.signs.get().with(sign));
    }

    /// Whether findings that hold only before UE3 can matter.
    pub fn may_precede_ue3(&self) -> bool {
        self.mode.dialect != Some(Dialect::Ue3)
    }

    /// Notes syntax that earlier generations lack.
    pub fn note_later_syntax(&self, span: Span, since: Since, message: &'static str) {
        let (sign, in_ue1, in_ue2) = match since {
            Since::Ue2 => (Sign::SinceUe2, Level::Warning, Level::Inapplicable),
            Since::Ue2And227 => (Sign::SinceUe2, Level::Off, Level::Inapplicable),
            Since::Ue3 => (Sign::Ue3, Level::Warning, Level::Warning),
            Since::Ue3And227 => (Sign::NotUe2, Level::Off, Level::Warning),
        };
        self.note(sign);
        let levels = [in_ue1, in_ue2, Level::Inapplicable];
        if self.mode.dialect.is_none_or(|dialect| levels[dialect as usize] != Level::Inapplicable) {
            let finding = Finding::new(Code::LaterSyntax, span, message)
                .label("not in this generation's stock compiler")
                .help("do without it, or check that the dialect is set right");
            self.report(finding.level_in(Dialect::Ue1, in_ue1).level_in(Dialect::Ue2, in_ue2));
        }
    }

    /// Notes one of Unreal 227's own additions.
    pub fn note_227_syntax(&self, span: Span, message: &'static str) {
        self.note(Sign::Ue1);
        self.note(Sign::Unreal227);
        self.report(
            Finding::new(Code::Unreal227Syntax, span, message)
                .label("no other compiler takes this"),
        );
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings.into_inner().into_vec()
    }
}
