//! The state that all rules share: their options, and the findings so far.

use std::cell::OnceCell;

use foldhash::HashSet;

use crate::ast::{Declaration, Name};
use crate::decl::Gaps;
use crate::diagnostic::{Code, Finding, Findings, Level, Levels};
use crate::model::Class;
use crate::semantic::{Analysis, Target};
use crate::source::{Dialect, Extension, Games, Span};
use crate::syntax::parse::UnparsedText;

#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub levels: &'a Levels,
    pub checks_types: bool,
    /// Whether every class that the code may name is given.
    pub is_complete: bool,
    /// Whether every class is given, except the classes of `absent_packages`.
    pub is_otherwise_complete: bool,
    pub absent_packages: &'a [Name],
    /// Whether the dialect is UE3 only for lack of any sign.
    pub is_dialect_assumed: bool,
    /// Which patch has replaced the compiler of a UE1 game. Asking may take a parse of all classes.
    pub patch: &'a dyn Fn() -> Games,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub findings: Vec<Finding>,
    /// The absent types that the text needs.
    pub missing: Vec<Name>,
    pub missing_packages: Vec<Name>,
    pub gaps: Gaps,
}

pub(super) struct Linter<'a> {
    pub analysis: &'a Analysis<'a>,
    pub class: Class<'a>,
    pub dialect: Dialect,
    pub text: UnparsedText<'a>,
    /// The tree's top-level declarations.
    pub declarations: &'a [Declaration],
    pub options: Options<'a>,
    /// Whether the text is a config file's, which knows no constants.
    pub is_config: bool,
    /// The findings that hold however the code around them is meant.
    pub findings: Findings,
    /// The findings that rest on names and types.
    typed: Findings,
    /// The findings about code that compiles. They give way to any other on their line.
    suspicions: Findings,
    /// What the rules could not check, beyond the gaps of the analysis.
    pub gaps: Gaps,
    /// The packages that literals name, and that are not given. One may come twice.
    pub missing_packages: Vec<Name>,
    /// The blocks that the compiler passes over, whose names therefore need not exist.
    pub uncompiled: Vec<Span>,
    /// The class's own and inherited members with their names, once a suggestion needs them.
    pub members: OnceCell<Vec<(&'a str, Target<'a>)>>,
}

impl<'a> Linter<'a> {
    pub fn new(analysis: &'a Analysis<'a>, text: UnparsedText<'a>, options: Options<'a>) -> Self {
        let class = analysis.class();
        Self {
            analysis,
            class,
            dialect: class.dialect(),
            text,
            declarations: &[],
            options,
            is_config: false,
            findings: Findings::new(options.levels.most_reports),
            typed: Findings::new(options.levels.most_reports),
            suspicions: Findings::new(options.levels.most_reports),
            gaps: Gaps::default(),
            missing_packages: Vec::new(),
            uncompiled: Vec::new(),
            members: OnceCell::new(),
        }
    }

    /// Reports a finding that rests on names and types.
    #[inline]
    pub fn report(&mut self, finding: impl Into<Option<Finding>>) {
        if let Some(finding) = finding.into().filter(|_| self.options.checks_types) {
            self.typed.push(finding);
        }
    }

    /// Reports code that compiles and can hardly be meant. A macro's text serves many calls, and need not suit each.
    #[inline]
    pub fn suspect(&mut self, finding: impl Into<Option<Finding>>) {
        let finding = finding
            .into()
            .filter(|it| self.options.checks_types && !self.text.is_from_macro(it.span.start));
        self.suspicions.extend(finding);
    }

    /// Far past the report limit, working a finding out is wasted time.
    pub fn has_room(&self) -> bool {
        self.typed.len() < 2 * self.options.levels.most_reports
    }

    /// Marks code that Unreal 227 allows. Only the engine's classes show which UE1 a mod is for.
    pub fn unless_227(&self, finding: Finding) -> Finding {
        match self.class.model().root() {
            Some(_) => finding.fine_in(Games::UNREAL_227),
            None => finding.fine_in(Games::UNREAL_227).level_in(Dialect::Ue1, Level::Warning),
        }
    }

    /// Marks a string used as a name before UE3. Only the engine's classes show that this is wrong.
    pub fn unless_string_to_name(&self, finding: Finding) -> Finding {
        const CAST: Extension =
            Extension::looser_rule("a string as a name", Games::VENGEANCE.and(Games::XIII));
        match self.class.model().root() {
            Some(_) => finding.unless(CAST),
            None => finding.of_extension(CAST).at_most(Level::Warning),
        }
    }

    /// Marks a line of defaults for which UE2 fails the build. XIII's sources have many such lines.
    pub fn failing_ue2(&self, finding: Finding) -> Finding {
        match self.dialect == Dialect::Ue2 && !self.is_config {
            true => finding.level_in(Dialect::Ue2, Level::Error).milder_in(Games::XIII),
            false => finding.at_most(Level::Warning),
        }
    }

    pub fn finish(self, missing: Vec<Name>) -> Outcome {
        let mut findings = self.findings.into_vec();
        // The engine's own classes leave no doubt about the generation.
        let model = self.class.model();
        let is_sure =
            !self.options.is_dialect_assumed && model.root().is_some() && model.has_actor();
        let (mut typed, mut suspicions) = (self.typed.into_vec(), self.suspicions.into_vec());
        if !suspicions.is_empty() {
            let line = |finding: &Finding| self.class.source().line_number(finding.span.start);
            let others = findings
                .iter()
                .chain(&typed)
                .filter(|it| !it.is_hidden(self.dialect, &Levels::new()));
            let taken =
                HashSet::from_iter(others.filter(|it| it.code != Code::MissingClasses).map(line));
            suspicions.retain(|finding| !taken.contains(&line(finding)));
            typed.append(&mut suspicions);
        }
        for finding in typed {
            let at = finding.span.start;
            if !self.text.may_cause(finding.code, finding.span)
                && !Span::any_holds(&self.uncompiled, at)
            {
                let finding = if is_sure { finding.settled_in(self.dialect) } else { finding };
                findings.push(finding.warning_if(self.text.unreliable.is_assumed(at)));
            }
        }
        let (mut missing_packages, mut seen) = (self.missing_packages, HashSet::default());
        missing_packages.retain(|name| seen.insert(name.clone()));
        Outcome { findings, missing, missing_packages, gaps: self.gaps }
    }
}
