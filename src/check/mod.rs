//! Checks scripts and fragments. A first pass reads each script's declarations, and one model is
//! made of them. A second pass then parses, analyses, lints and drops one script at a time.
//!
//! May import every earlier layer: `limits`, `source`, `diagnostic`, `syntax` with its `ast`, `package`, `install`, `decl`,
//! `model`, `semantic` and `lint`.

mod changes;
mod checked;
mod compiler;
mod dialect;
mod exported_names;
mod fixing;
mod fragment_class;
mod from_str;
mod included;
#[cfg(feature = "load")]
mod listed;
mod misfit;
#[cfg(feature = "packages")]
mod needs;
mod project;
mod report;
mod script;

pub use checked::{Checked, DialectOrigin};
pub use misfit::Misfit;
pub use project::Project;
pub use report::Report;
pub use script::Script;

use crate::ast::Name;
use crate::lint::Options;
use crate::source::{Games, Source};
use crate::syntax::parse::{Fragment, Parser};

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
    skips_types: bool,
    /// `None` leaves it to the install.
    is_complete: Option<bool>,
    absent_packages: Vec<Name>,
    #[cfg(feature = "packages")]
    packages: Option<std::sync::Arc<crate::Packages>>,
}

impl Checker {
    /// A checker with this parser's dialect, macros, includes and levels.
    pub fn new(parser: Parser) -> Self {
        Self { parser, ..Self::default() }
    }

    /// Whether names and types are checked. They are, unless this says not.
    ///
    /// ```
    /// let text = r#"class Lamp; function Dim(int Watts) { Watts = "low"; }"#;
    /// let checker = unrealscript::Checker::default();
    /// assert_eq!(checker.check([text]).diagnostics().count(), 1);
    /// assert_eq!(checker.types(false).check([text]).diagnostics().count(), 0);
    /// ```
    pub fn types(mut self, checks_types: bool) -> Self {
        self.skips_types = !checks_types;
        self
    }

    /// Says that the scripts and references hold every class that the code may name. An unknown
    /// class is then an error.
    ///
    /// ```
    /// let project = unrealscript::Checker::default().complete(true).check(["class Lamp extends Light;"]);
    /// assert!(project.diagnostics().any(|found| found.is_error()));
    /// ```
    pub fn complete(mut self, is_complete: bool) -> Self {
        self.is_complete = Some(is_complete);
        self
    }

    /// Names a package that the code builds on and that is not given. An unknown class may be one
    /// of that package's, so under [`complete`](Self::complete) it is an error only where another
    /// package is written before it.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default().complete(true).absent_package("Shades");
    /// let has_error = |text: &str| checker.check([text]).diagnostics().any(|found| found.is_error());
    /// assert!(!has_error("class Lamp extends Light;"));
    /// assert!(has_error("class Lamp extends Engine.Light;"));
    /// ```
    pub fn absent_package(mut self, package: &str) -> Self {
        self.absent_packages.push(Name::new(package));
        self
    }

    /// Looks up the objects that literals name, and the files that `#exec` lines read. Those of an
    /// [`Install`](crate::Install) bring its build order too, and make the project
    /// [`complete`](Self::complete) unless [one is absent](Project::absent_packages) or that is set.
    ///
    /// The packages' classes are not added by this. They are references like any other.
    ///
    /// ```
    /// use unrealscript::{Checker, Code, Packages, Source};
    ///
    /// let text = "class Bell;\n#exec AUDIO IMPORT NAME=Ring\nfunction Sound Get() { return Sound'Bells.Rign'; }";
    /// let project = Checker::default().packages(Packages::new()).check([Source::new("Bells/Classes/Bell.uc", text)]);
    /// assert!(project.diagnostics().any(|found| found.code() == Code::UnknownObject));
    /// ```
    #[cfg(feature = "packages")]
    pub fn packages(mut self, packages: impl Into<std::sync::Arc<crate::Packages>>) -> Self {
        self.packages = Some(packages.into());
        self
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

    /// Reads the declarations of one file that is to be checked.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let project = checker.project([checker.script("class A; var int B[0];")]);
    /// assert_eq!(project.diagnostics().count(), 1);
    /// ```
    pub fn script(&self, source: impl Into<Source>) -> Script {
        Script::read(&self.parser, source.into(), self.parser.dialect, false)
    }

    /// Reads only a file's declarations, for other scripts to build on. It is never reported on,
    /// and a checked script of the same package and name replaces it.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let game = checker.reference("class Light; const Bulbs = 2;");
    /// let project = checker.project([game, checker.script("class Lamp extends Light; var int W[Bulbs];")]);
    /// assert_eq!(project.model().class("Lamp").unwrap().var("W").unwrap().size(), Some(2));
    /// assert_eq!(project.sources().count(), 1);
    /// ```
    pub fn reference(&self, source: impl Into<Source>) -> Script {
        Script::read(&self.parser, source.into(), self.parser.dialect, true)
    }

    /// A [`reference`](Self::reference) whose members may be left unread until something needs
    /// them. It suits one check of a small mod against a large game.
    ///
    /// The reports are the same as with `reference`.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let game = checker.reference_on_demand("class Light; enum EMode { MODE_Off, MODE_On };");
    /// let project = checker.project([game, checker.script("class Lamp; var int W[EMode];")]);
    /// assert_eq!(project.model().class("Lamp").unwrap().var("W").unwrap().size(), Some(2));
    /// ```
    pub fn reference_on_demand(&self, source: impl Into<Source>) -> Script {
        let source = source.into();
        Script::lazy(&self.parser, &source).unwrap_or_else(|| self.reference(source))
    }

    /// Puts scripts together. Their order is the order of the reports.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let project = checker.project(["class A;", "class B;"].map(|text| checker.script(text)));
    /// assert_eq!(project.model().classes().count(), 2);
    /// ```
    pub fn project(&self, scripts: impl IntoIterator<Item = Script>) -> Project {
        Project::new(self.clone(), scripts, None)
    }

    /// [`project`](Self::project), built from a project that is no longer needed. That saves most of the work if
    /// both start with clones of the same scripts, as when several mods follow one game's references.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default();
    /// let game = checker.reference("class Light;");
    /// let first = checker.project([game.clone(), checker.script("class Lamp extends Light;")]);
    /// let second = checker.project_after(first, [game, checker.script("class Torch extends Light;")]);
    /// assert!(second.model().class("Lamp").is_none() && second.model().class("Torch").is_some());
    /// ```
    pub fn project_after(
        &self,
        earlier: Project,
        scripts: impl IntoIterator<Item = Script>,
    ) -> Project {
        Project::new(self.clone(), scripts, Some(earlier))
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
        Checked::new(self, source.into(), None, None)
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

    fn options<'a>(&'a self, origin: DialectOrigin, patch: &'a dyn Fn() -> Games) -> Options<'a> {
        Options {
            levels: &self.parser.levels,
            checks_types: !self.skips_types,
            is_complete: self.is_complete == Some(true) && self.absent_packages.is_empty(),
            is_otherwise_complete: self.is_complete == Some(true),
            absent_packages: &self.absent_packages,
            is_dialect_assumed: origin == DialectOrigin::Assumed,
            patch,
        }
    }
}
