//! Checks scripts and fragments: the parser, then the model, then the lints.

mod checked;
mod from_str;
mod pending;
mod project;

use std::sync::LazyLock;

pub use checked::{Checked, DialectOrigin};
pub use project::Project;

use crate::ast::File;
use crate::lint::Examination;
use crate::model::{Model, Summary};
use crate::parse::{Fragment, Operators, Parser};
use crate::source::{Dialect, Signs, Source};
use checked::Surroundings;
use pending::Pending;

/// Checks scripts with every rule, as `uscript check` does.
///
/// ```
/// use unrealscript::{Checker, Code};
///
/// let project = Checker::default().check(["class Lamp; var int Levels[2]; defaultproperties\n{\nLevels(2)=1\n}"]);
/// let codes: Vec<Code> = project.diagnostics().map(|diagnostic| diagnostic.code()).collect();
/// assert_eq!(codes, [Code::IndexOutOfBounds]);
/// ```
///
/// To use several threads, call [`script`](Self::script) for each file in parallel, and hand the
/// results to [`project`](Self::project).
#[derive(Debug, Clone, Default)]
pub struct Checker {
    parser: Parser,
}

/// One file that has been parsed and is ready for a [`Project`]. It holds no function bodies.
#[derive(Debug)]
pub struct Script {
    summary: Summary,
    reading: Reading,
}

/// How a script was read, and what was found in it.
#[derive(Debug)]
struct Reading {
    pending: Pending,
    signs: Signs,
    /// The new operators that the file was read with.
    operators: Operators,
    /// The generation whose values its strings have, if that makes a difference.
    read_as: Option<Dialect>,
    has_syntax_errors: bool,
    is_reference: bool,
}

impl Checker {
    /// A checker with this parser's dialect, macros, includes and levels.
    pub fn new(parser: Parser) -> Self {
        Self { parser }
    }

    /// Checks these scripts, one after the other.
    ///
    /// ```
    /// let project = unrealscript::Checker::default().check(["class A;", "class B extends A;"]);
    /// assert_eq!(project.model().class("B").unwrap().parent().unwrap().name(), "A");
    /// ```
    pub fn check<S: Into<Source>>(&self, sources: impl IntoIterator<Item = S>) -> Project {
        self.project(sources.into_iter().map(|source| self.script(source)))
    }

    /// Parses one file, and runs the rules that need no other.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let project = checker.project([checker.script("class A; var int B[0];")]);
    /// assert_eq!(project.diagnostics().count(), 1);
    /// ```
    pub fn script(&self, source: impl Into<Source>) -> Script {
        self.read(source.into(), self.parser.dialect, Operators::default(), false)
    }

    /// Reads only a file's declarations, for other scripts to build on. It is never reported on.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let game = checker.reference("class Light; const Bulbs = 2;");
    /// let project = checker.project([game, checker.script("class Lamp extends Light; var int W[Bulbs];")]);
    /// assert_eq!(project.model().class("Lamp").unwrap().var("W").unwrap().size(), Some(2));
    /// assert_eq!(project.sources().count(), 1);
    /// ```
    pub fn reference(&self, source: impl Into<Source>) -> Script {
        self.read(source.into(), self.parser.dialect, Operators::default(), true)
    }

    /// Puts scripts together. Their order is the order of the reports.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let project = checker.project(["class A;", "class B;"].map(|text| checker.script(text)));
    /// assert_eq!(project.model().classes().count(), 2);
    /// ```
    pub fn project(&self, scripts: impl IntoIterator<Item = Script>) -> Project {
        Project::new(self.clone(), scripts)
    }

    /// Checks one [`Fragment`] with every rule. What it does not declare itself is unknown, and
    /// never an error. To give it other classes, see [`Project::fragment_in`].
    ///
    /// ```
    /// use unrealscript::{Checker, ast::Declaration};
    ///
    /// let text = "enum EGear { G_Low, G_Top }; var int Ratios[G_MAX], Spare[Elsewhere];";
    /// let checked = Checker::default().fragment::<Vec<Declaration>>(text);
    /// assert!(checked.diagnostics().is_empty());
    /// assert_eq!(checked.class().var("Ratios").unwrap().size(), Some(2));
    /// assert_eq!(checked.class().var("Spare").unwrap().size(), None);
    /// ```
    pub fn fragment<T: Fragment>(&self, source: impl Into<Source>) -> Checked<'static, T> {
        static NO_CLASSES: LazyLock<Model> = LazyLock::new(|| Model::new(Vec::new(), Dialect::Ue3));
        let (model, operators) = (&*NO_CLASSES, Operators::default());
        Checked::new(
            &self.parser,
            source.into(),
            Surroundings { model, host: None, operators, generation: None },
        )
    }

    /// [`Parser::prefix`], with every rule.
    ///
    /// ```
    /// use unrealscript::{Checker, Code, ast::Enum};
    ///
    /// let (rest, checked) = Checker::default().prefix::<Enum>("enum E { A, A }; %} and more");
    /// assert_eq!(rest, " %} and more");
    /// assert_eq!(checked.require().unwrap_err().first().code(), Code::DuplicateEnumValue);
    /// ```
    pub fn prefix<'t, T: Fragment>(&self, text: &'t str) -> (&'t str, Checked<'static, T>) {
        let (head, rest) = self.parser.split::<T>(text);
        let checked = self.fragment(head);
        (if checked.parsed().tree().is_some() { rest } else { text }, checked)
    }

    fn read(
        &self,
        source: Source,
        dialect: Option<Dialect>,
        inherited: Operators,
        is_reference: bool,
    ) -> Script {
        let (draft, operators) = self.parser.draft(
            &source,
            dialect,
            inherited,
            is_reference || self.parser.skips_bodies,
        );
        let file = File::or_empty(draft.tree);
        let pending = if is_reference {
            Pending::default()
        } else {
            let mut examination = Examination::new(&source, &self.parser.levels, dialect);
            examination.examine(&file, &file.declarations, &[]);
            Pending::new(draft.findings, draft.calls, examination)
        };
        let reading = Reading {
            pending,
            signs: draft.signs,
            operators,
            read_as: draft.depends_on_dialect.then(|| dialect.unwrap_or(Dialect::Ue3)),
            has_syntax_errors: draft.has_syntax_errors,
            is_reference,
        };
        Script { summary: Summary::new(source, file.declarations), reading }
    }
}

impl Script {
    /// The file's text.
    pub fn source(&self) -> &Source {
        &self.summary.source
    }
}
