//! The second pass: what is wrong in one tree.

use std::path::PathBuf;

use crate::ast::{Name, Tree};
use crate::decl::{Gap, Gaps};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::lint::{self, Options, Outcome, Subject};
use crate::semantic::Analysis;
use crate::syntax::preprocess::Calls;

/// The diagnostics of one file, and how much of it could be checked.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) missing: Vec<Name>,
    pub(super) missing_packages: Vec<Name>,
    pub(super) gaps: Gaps,
    pub(super) needed: Vec<PathBuf>,
}

impl Report {
    /// All the diagnostics, [rendered](Diagnostic::render). Without any, the text is empty.
    #[cfg(feature = "render")]
    pub fn render(&self) -> String {
        crate::diagnostic::render_all(&self.diagnostics)
    }

    /// The errors, warnings and notes, in text order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The diagnostics, to keep.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// The types that the script names or inherits from, and that no given class is or declares.
    pub fn missing_classes(&self) -> &[Name] {
        &self.missing
    }

    /// The packages whose objects the script names, and that are not among the checker's.
    pub fn missing_packages(&self) -> &[Name] {
        &self.missing_packages
    }

    /// The packages of the install that have classes which the script names and the project lacks.
    /// Each is a file, or a folder of scripts. Add their classes as references, and ask again.
    pub fn needed_references(&self) -> &[PathBuf] {
        &self.needed
    }

    /// Whether some of the script's names or types could not be checked.
    pub fn is_partial(&self) -> bool {
        self.gaps.first().is_some()
    }

    /// The reasons why some names or types could not be checked.
    ///
    /// ```
    /// let lamp = unrealscript::Source::from("class Lamp extends Light;");
    /// let report = unrealscript::Checker::default().check([&lamp]).report(&lamp);
    /// assert!(report.gaps().eq([unrealscript::Gap::AbsentClass]));
    /// ```
    pub fn gaps(&self) -> impl Iterator<Item = Gap> + use<> {
        self.gaps.iter()
    }
}

/// Joins the parser's findings with those of the lints.
pub(super) fn examine<'a>(
    subject: Subject<'a, impl Tree>,
    analysis: &'a Analysis<'a>,
    (mut findings, calls): (Vec<Finding>, &Calls),
    options: Options<'a>,
) -> Outcome {
    let outcome = lint::check(subject, analysis, options);
    // The parser's guesses give way to what the types show: a word that is a type is no unknown
    // modifier, and an operator that the whole ancestry lacks is an error.
    let guess_of = |finding: &Finding| match finding.code {
        Code::MissingComma => Some((Code::UnknownModifier, finding.span)),
        Code::OperatorMismatch => Some((finding.code, finding.span)),
        _ => None,
    };
    let settled: foldhash::HashSet<_> = outcome.findings.iter().filter_map(guess_of).collect();
    findings.retain(|guess| !settled.contains(&(guess.code, guess.span)));
    findings.extend(outcome.findings.into_iter().map(|finding| calls.explain(finding)));
    Outcome { findings, ..outcome }
}
