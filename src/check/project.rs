//! [`Project`]: scripts that are checked together, and the second pass over each.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::checked::{Checked, DialectOrigin};
use super::compiler::Compiler;
use super::script::ScriptFacts;
use super::{Checker, Report, Script, report};
use crate::ast::{File, Name};
use crate::decl::{Gap, Gaps};
use crate::diagnostic::{
    Code, Diagnostic, Finding, Generation, Level, cut_to_limit, finalize, unused_suppressions,
};
use crate::limits;
use crate::lint::{self, Subject};
use crate::model::{Class, Model};
use crate::semantic::Analysis;
use crate::source::{Dialect, Signs, Source};
use crate::syntax::ini::ConfigFile;
use crate::syntax::parse::{Detail, Fragment, Parsed, Parser, RawParse, UnparsedText};

/// Scripts and config files that are checked together, with the [`Model`] of their classes.
#[derive(Debug)]
pub struct Project {
    pub(super) checker: Checker,
    pub(super) model: Model,
    /// The facts of each script. A script's id is its index here and in the model.
    pub(super) facts: Vec<ScriptFacts>,
    /// The scripts' ids, by the identity of their sources.
    pub(super) ids_by_source: HashMap<usize, usize>,
    /// The scripts' ids by path. Few runs need this index.
    pub(super) ids_by_path: OnceLock<HashMap<OsString, Vec<usize>>>,
    /// The scripts that declare new operators, without the lazy references and with them.
    pub(super) operator_declarers: [OnceLock<Vec<usize>>; 2],
    /// The names of the `.uc` files that the scripts include.
    pub(super) included: OnceLock<HashSet<Name>>,
    pub(super) detected: Option<Dialect>,
    pub(super) compiler: Compiler,
    #[cfg(feature = "packages")]
    pub(super) missing_packages: OnceLock<Vec<Name>>,
}

impl Project {
    pub(super) fn new(
        checker: Checker,
        scripts: impl IntoIterator<Item = Script>,
        earlier: Option<Self>,
    ) -> Self {
        let (classes, facts): (Vec<_>, Vec<ScriptFacts>) =
            scripts.into_iter().map(|script| (script.class, script.facts)).unzip();
        #[allow(unused_mut, reason = "only a build with packages changes it")]
        let mut model = match earlier {
            Some(earlier) => earlier.model.refilled(classes),
            None => Model::new(classes, Dialect::Ue3),
        };
        #[cfg(feature = "packages")]
        model.packages.clone_from(&checker.packages);
        let mut project = Self {
            checker,
            model,
            facts,
            ids_by_source: HashMap::default(),
            ids_by_path: OnceLock::new(),
            operator_declarers: Default::default(),
            included: OnceLock::new(),
            detected: None,
            compiler: Default::default(),
            #[cfg(feature = "packages")]
            missing_packages: OnceLock::new(),
        };
        project.number_scripts();
        project.resolve_dialect();
        project
    }

    /// What the declarations mean.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The generation in force.
    pub fn dialect(&self) -> Dialect {
        self.model.dialect()
    }

    /// Whether the dialect was given, detected or assumed. Unless given, it alone causes no error.
    pub fn dialect_origin(&self) -> DialectOrigin {
        DialectOrigin::of(self.checker.parser.dialect, self.detected.is_some())
    }

    /// The files that are reported on: the scripts that are no references, then the config files.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        (self.model.scripts().filter(|class| !class.is_reference()).map(Class::source))
            .chain(self.model.configs().iter().map(|config| &config.source))
    }

    /// The class that one of the project's scripts declares. A source with the same path and text
    /// counts as that script.
    pub fn class_of(&self, script: &Source) -> Option<Class<'_>> {
        let is_same = |&id: &usize| self.model.class_at(id).source().is_same_file(script);
        let by_identity = self.ids_by_source.get(&script.identity()).copied();
        let id = by_identity.or_else(|| self.scripts_at(script.path()).find(is_same))?;
        Some(self.model.class_at(id))
    }

    /// Every diagnostic, file by file.
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.sources().flat_map(|source| self.diagnostics_of(source))
    }

    /// The diagnostics of one of [`sources`](Self::sources), in text order. The script's bodies are
    /// parsed and checked in this call, so several threads can share the files.
    ///
    /// A reference has none. A text that the project does not hold is checked in a copy
    /// [`with`](Self::with) that text, which is slower.
    pub fn diagnostics_of(&self, source: &Source) -> Vec<Diagnostic> {
        self.report(source).into_diagnostics()
    }

    /// [`diagnostics_of`](Self::diagnostics_of), with what could not be checked.
    ///
    /// ```
    /// let lamp = unrealscript::Source::from("class Lamp extends Light;");
    /// let report = unrealscript::Checker::default().check([&lamp]).report(&lamp);
    /// assert!(report.is_partial() && report.missing_classes() == ["Light"]);
    /// ```
    pub fn report(&self, source: &Source) -> Report {
        self.report_by(source, &self.checker.parser)
    }

    /// A [`report`](Self::report) with only the diagnostics that `filter` leaves. The limit of
    /// [`REPORTS`](limits::REPORTS) applies after the filter, so those that it drops crowd out no others.
    ///
    /// ```
    /// let lamp = unrealscript::Source::from("class Lamp; const A = 1e3; var int B[0];");
    /// let project = unrealscript::Checker::default().check([&lamp]);
    /// let report = project.filtered_report(&lamp, |all| all.retain(|own| own.is_error()));
    /// assert_eq!(report.diagnostics().len(), 1);
    /// ```
    pub fn filtered_report(
        &self,
        source: &Source,
        filter: impl FnOnce(&mut Vec<Diagnostic>),
    ) -> Report {
        let mut parser = self.checker.parser.clone();
        parser.levels.most_reports = limits::FILTERED_REPORTS;
        let mut report = self.report_by(source, &parser);
        filter(&mut report.diagnostics);
        cut_to_limit(&mut report.diagnostics, limits::REPORTS, source);
        report
    }

    /// `parser` differs from the project's own at most in its levels.
    fn report_by(&self, source: &Source, parser: &Parser) -> Report {
        match self.class_of(source) {
            Some(class) if class.is_reference() || self.is_only_included(class) => {
                return Report::default();
            }
            Some(class) => return self.examine(class, parser).1,
            None => {}
        }
        let Some(config) = self.config_of(source) else {
            return self.with(source).report_by(source, parser);
        };
        let mut findings = lint::check_config(&self.model, config, &parser.levels);
        let patch = || self.patch(Signs::default());
        findings.retain_mut(|finding| finding.extension.is_none() || finding.stays_under(patch()));
        let diagnostics = finalize(findings, source, self.generation(), &parser.levels);
        Report { diagnostics, ..Report::default() }
    }

    /// A script's whole tree with its syntax errors, read as the checker reads it: in the project's
    /// dialect, and with the operators that it inherits.
    pub fn parse(&self, script: &Source) -> Parsed<File> {
        let class = self.class_of(script);
        let mut raw = self.raw_parse(script, class, Detail::Whole);
        self.apply_compiler(&mut raw.findings, class, raw.signs);
        Parsed::new(raw, script.clone(), self.generation(), &self.checker.parser.levels)
            .map(File::or_empty)
    }

    /// What the names and expressions of a [parsed](Self::parse) script or reference mean. Gives
    /// `None` if its source is not in the project. See [`semantic`](crate::semantic) for an example.
    pub fn analyze<'a>(&'a self, parsed: &'a Parsed<File>) -> Option<Analysis<'a>> {
        Some(Analysis::new(self.class_of(parsed.source())?, parsed.tree()))
    }

    /// Checks a [`Fragment`] that sees the project's classes, enums and structs, and whose parent is
    /// unknown. The project stays as it is.
    ///
    /// ```
    /// use unrealscript::{Checker, ast::Var};
    ///
    /// let project = Checker::default().check(["class Car; enum EGear { G_Low, G_Top };"]);
    /// let checked = project.fragment::<Var>("var int Ratios[EGear];");
    /// assert_eq!(checked.class().var("Ratios").unwrap().size(), Some(2));
    /// ```
    pub fn fragment<T: Fragment>(&self, source: impl Into<Source>) -> Checked<'_, T> {
        Checked::new(&self.checker, source.into(), Some(self), None)
    }

    /// Checks a [`Fragment`] in the scope of a class, as if it stood in a subclass. Gives `None` if
    /// [`Model::class`] does not find that class.
    ///
    /// ```
    /// use unrealscript::{Checker, Code, ast::Statement};
    ///
    /// let project = Checker::default().check(["class Lamp; const Bulbs = 2; var int Watts[Bulbs];"]);
    /// let checked = project.fragment_in::<Statement>("Lamp", "Watts[2] = 60;").unwrap();
    /// assert_eq!(checked.diagnostics()[0].code(), Code::IndexOutOfBounds);
    /// ```
    pub fn fragment_in<T: Fragment>(
        &self,
        class: &str,
        source: impl Into<Source>,
    ) -> Option<Checked<'_, T>> {
        let host = self.model.class(class)?;
        Some(Checked::new(&self.checker, source.into(), Some(self), Some(host)))
    }

    pub(super) fn examine(&self, class: Class<'_>, parser: &Parser) -> (File, Report) {
        let (source, operators) = (class.source(), self.operators_of(Some(class)));
        let RawParse { tree, findings, signs, calls, replaced, unreliable, .. } =
            parser.raw_parse(source, Some(self.dialect()), operators, parser.detail).0;
        let (file, patch) = (File::or_empty(tree), || self.patch(signs));
        let text = UnparsedText::of(source, &file.declarations, &unreliable, &replaced);
        let subject = Subject { tree: &file, members: &file.declarations, lines: &[], text };
        let analysis = Analysis::new(class, &file);
        let mut options = self.checker.options(self.dialect_origin(), &patch);
        options.levels = &parser.levels;
        // Looking for a class may find a package unreadable, so that comes first.
        #[cfg(feature = "packages")]
        let (needed, absent) = (self.needed_by(&analysis), self.absent_from_install(&analysis));
        #[cfg(feature = "packages")]
        if let Some(absent) = &absent {
            (options.is_complete, options.is_otherwise_complete) = (absent.is_empty(), true);
            options.absent_packages = absent;
        }
        #[cfg(not(feature = "packages"))]
        let needed = Vec::new();
        let lint::Outcome { mut findings, mut missing, missing_packages, gaps: of_lints } =
            report::examine(subject, &analysis, (findings, &calls), options);
        self.apply_compiler(&mut findings, Some(class), signs);
        let mut gaps = Gaps::default();
        if options.checks_types {
            // A syntax error has its own report, and leaves much unknown.
            gaps = if unreliable.syntax_errors().is_empty() {
                analysis.gaps.union(of_lints)
            } else {
                gaps
            };
            gaps.add((!missing.is_empty()).then_some(Gap::AbsentClass));
            let lacks_macros = findings.iter().any(|finding| finding.code == Code::MissingMacros);
            gaps.add(lacks_macros.then_some(Gap::UnreadText));
        }
        let root = Name::new("Object");
        let lacks_root =
            gaps.has(Gap::AbsentObject) && class.is_rooted() && !self.model.has_class_named(&root);
        missing.extend(lacks_root.then_some(root));
        settle_macro_typo(&mut findings, &options, self.dialect());
        let is_whole = options.checks_types
            && gaps.first().is_none()
            && unreliable.syntax_errors().is_empty()
            && parser.detail == Detail::Whole;
        if is_whole && parser.levels.asks_for(Code::UnusedAllow) {
            findings.extend(unused_suppressions(source, &findings, self.dialect(), &parser.levels));
        }
        let diagnostics = finalize(findings, source, self.generation(), &parser.levels);
        (file, Report { diagnostics, missing, missing_packages, gaps, needed })
    }

    pub(crate) fn config_of(&self, source: &Source) -> Option<&ConfigFile> {
        self.model.configs_at(source.path()).find(|config| config.source.is_same_file(source))
    }

    pub(crate) fn parser(&self) -> &Parser {
        &self.checker.parser
    }

    pub(crate) fn raw_parse(
        &self,
        source: &Source,
        class: Option<Class<'_>>,
        detail: Detail,
    ) -> RawParse<Option<File>> {
        self.checker
            .parser
            .raw_parse(source, Some(self.dialect()), self.operators_of(class), detail)
            .0
    }

    /// Each script's class with its facts, in the model's order.
    pub(super) fn scripts(&self) -> impl Iterator<Item = (Class<'_>, &ScriptFacts)> + Clone {
        self.model.scripts().zip(&self.facts)
    }

    pub(super) fn generation(&self) -> Generation {
        let is_compiled =
            self.model.root().is_some_and(|root| root.source().compiled_as().is_some());
        Generation {
            dialect: self.dialect(),
            is_guess: self.checker.parser.dialect.is_none() && !is_compiled,
        }
    }

    pub(super) fn scripts_at(&self, path: &Path) -> impl Iterator<Item = usize> + use<'_> {
        let index = self.ids_by_path.get_or_init(|| {
            let mut index = HashMap::<OsString, Vec<usize>>::default();
            for (id, class) in self.model.scripts().enumerate() {
                index.entry(class.head().source.path().into()).or_default().push(id);
            }
            index
        });
        index.get(path.as_os_str()).into_iter().flatten().copied()
    }
}

/// A misspelt macro is an error where everything is given. Once it is reported, the note on missing macros is spare.
fn settle_macro_typo(findings: &mut Vec<Finding>, options: &lint::Options<'_>, dialect: Dialect) {
    let Some(typo) = findings.iter_mut().find(|it| it.code == Code::UnknownMacro) else { return };
    if options.is_complete {
        *typo = typo.clone().level_in(dialect, Level::Error);
    }
    if !typo.is_hidden(dialect, options.levels) {
        findings.retain(|it| it.code != Code::MissingMacros);
    }
}
