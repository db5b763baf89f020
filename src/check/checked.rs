//! Checks one fragment with every rule.

use std::sync::LazyLock;

use super::fragment_class::TopLevel;
use super::{Checker, Project, report};
use crate::diagnostic::{Code, Diagnostic, Error, first_error};
use crate::lint::Subject;
use crate::model::{Class, Entry, Model};
use crate::semantic::Analysis;
use crate::source::{Dialect, Games, Source, detect};
use crate::syntax::parse::{Detail, Fragment, Parsed, UnparsedText};

/// A [`Fragment`] with the diagnostics of every rule, and with what its declarations mean.
///
/// It comes from [`Checker::fragment`](crate::Checker::fragment), or from a
/// [`Project`](crate::Project), which it then borrows.
#[derive(Debug)]
pub struct Checked<'p, T> {
    parsed: Parsed<Option<T>>,
    origin: DialectOrigin,
    model: &'p Model,
    class: Entry,
}

/// How a project or a fragment came by its dialect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialectOrigin {
    /// The parser was told.
    Given,
    /// The files' syntax shows it.
    Detected,
    /// Nothing shows the dialect, so it is UE3, which accepts the most syntax.
    Assumed,
}

impl DialectOrigin {
    pub(super) fn of(given: Option<Dialect>, is_detected: bool) -> Self {
        match given {
            Some(_) => Self::Given,
            None if is_detected => Self::Detected,
            None => Self::Assumed,
        }
    }
}

impl<'p, T: Fragment> Checked<'p, T> {
    /// The fragment sees the classes of `project`, and stands in the scope of the class `host`.
    pub(super) fn new(
        checker: &Checker,
        source: Source,
        project: Option<&'p Project>,
        host: Option<Class<'_>>,
    ) -> Self {
        static NO_CLASSES: LazyLock<Model> = LazyLock::new(|| Model::new(Vec::new(), Dialect::Ue3));
        let (parser, model) = (&checker.parser, project.map_or(&*NO_CLASSES, Project::model));
        let operators = project.map(|project| project.operators_of(host)).unwrap_or_default();
        // Where nothing shows the project's generation, the fragment's own syntax decides.
        let known = project.filter(|project| project.detected.is_some()).map(Project::generation);
        let (mut raw, generation) = match known {
            Some(known) => {
                (parser.raw_parse(&source, Some(known.dialect), operators, parser.detail).0, known)
            }
            None => parser.raw_parse_alone::<T>(&source, &operators),
        };
        let is_detected = known.is_some() || detect([raw.signs].into_iter()).is_some();
        let origin = DialectOrigin::of(parser.dialect, is_detected);
        let (dialect, levels, signs) = (generation.dialect, &parser.levels, raw.signs);
        // A lint's error does not keep a text from being formatted.
        let syntax_error = first_error(&raw.findings, &source, generation);
        let top = TopLevel::of(&raw.tree);
        let mut data = top.lower(source.clone(), &raw.unreliable);
        data.skips_defaults = parser.detail < Detail::Whole;
        (data.signs, data.is_dialect_given) = (signs, parser.dialect.is_some());
        let class = Entry::of_fragment(model, data, host.and_then(Class::id), dialect);
        let analysis = analysis_of(model.class_of(&class), &raw.tree);
        let (members, lines) = (&top.declarations[..], &top.defaults[..]);
        let text = UnparsedText::of(&source, members, &raw.unreliable, &raw.replaced);
        let subject = Subject { tree: &raw.tree, members, lines, text };
        let parsing = (std::mem::take(&mut raw.findings), &raw.calls);
        let shown = Games::shown_by(signs, dialect);
        let patch = || project.zip(known).map_or(shown, |(project, _)| project.patch(signs));
        let mut findings =
            report::examine(subject, &analysis, parsing, checker.options(origin, &patch)).findings;
        drop(analysis);
        findings.retain_mut(|finding| finding.stays_under(shown));
        project.inspect(|project| project.apply_compiler(&mut findings, None, signs));
        // A local may take a member's name.
        findings.retain(|finding| top.locals.is_empty() || finding.code != Code::HiddenMember);
        raw.findings = findings;
        let mut parsed = Parsed::new(raw, source, generation, levels);
        parsed.first_error = syntax_error;
        Self { parsed, origin, model, class }
    }

    /// The tree with its source, its dialect and all its diagnostics.
    pub fn parsed(&self) -> &Parsed<Option<T>> {
        &self.parsed
    }

    /// [`parsed`](Self::parsed), to keep: the result no longer borrows a project.
    pub fn into_parsed(self) -> Parsed<Option<T>> {
        self.parsed
    }

    /// The errors, warnings and notes, in text order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.parsed.diagnostics()
    }

    /// What the fragment declares, as the members of a nameless class. Locals count as its variables.
    ///
    /// Its parent is the class in whose scope it was checked, or else unknown. A header among
    /// the declarations only names it; a whole class is better checked as a script.
    pub fn class(&self) -> Class<'_> {
        self.model.class_of(&self.class)
    }

    /// What the fragment's names and expressions mean. Each call works that out anew.
    ///
    /// ```
    /// use unrealscript::{Checker, ast::Expr};
    ///
    /// let project = Checker::default().check(["class Lamp; var array<name> Tags;"]);
    /// let checked = project.fragment_in::<Expr>("Lamp", "Tags[0]").unwrap();
    /// let first = checked.parsed().tree().as_ref().unwrap();
    /// assert_eq!(checked.analysis().type_of(first).to_string(), "name");
    /// ```
    pub fn analysis(&self) -> Analysis<'_> {
        analysis_of(self.class(), self.parsed.tree())
    }

    /// Whether the dialect was given, detected or assumed.
    pub fn dialect_origin(&self) -> DialectOrigin {
        self.origin
    }

    /// The fragment, if it was read and no rule found an error.
    pub fn require(self) -> Result<T, Error> {
        self.parsed.require()
    }
}

fn analysis_of<'a>(class: Class<'a>, tree: &'a Option<impl Fragment>) -> Analysis<'a> {
    tree.as_ref().map_or_else(|| Analysis::empty(class, 0), |tree| Analysis::new(class, tree))
}
