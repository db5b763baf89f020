use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::checked::{Checked, DialectOrigin, Surroundings};
use super::compiler::Compiler;
use super::script::Reading;
use super::{Checker, Report, Script, report};
use crate::ast::File;
use crate::diagnostic::{Code, Diagnostic, Generation, finalize};
use crate::ini::ConfigFile;
use crate::lint::{self, Subject};
use crate::model::{Class, Model};
use crate::parse::{Detail, Draft, Fragment, Parsed, Parser};
use crate::semantic::Analysis;
use crate::source::{Dialect, Sign, Signs, Source};

/// Scripts and config files that are checked together, with the [`Model`] of their classes.
#[derive(Debug)]
pub struct Project {
    pub(super) checker: Checker,
    pub(super) model: Model,
    /// One for each script, in the model's order.
    pub(super) readings: Vec<Reading>,
    /// The scripts' places, by the identity of their sources.
    places: HashMap<usize, usize>,
    /// The scripts that declare new operators.
    pub(super) operator_declarers: Vec<usize>,
    pub(super) detected: Option<Dialect>,
    pub(super) uses_227: bool,
    /// What the engine's declarations show of the compiler, and what its bodies do.
    pub(super) compiler: [OnceLock<Compiler>; 2],
}

impl Project {
    pub(super) fn new(
        checker: Checker,
        scripts: impl IntoIterator<Item = Script>,
        earlier: Option<Self>,
    ) -> Self {
        let (summaries, readings): (Vec<_>, Vec<Reading>) =
            scripts.into_iter().map(|script| (script.summary, script.reading)).unzip();
        let mut project = Self {
            checker,
            model: match earlier {
                Some(earlier) => earlier.model.refilled(summaries),
                None => Model::new(summaries, Dialect::Ue3),
            },
            readings,
            places: HashMap::default(),
            operator_declarers: Vec::new(),
            detected: None,
            uses_227: false,
            compiler: Default::default(),
        };
        project.number_scripts();
        project.agree();
        project
    }

    /// Adds a config file that every class reads. Later ones are patches on earlier ones, but each
    /// follows the file that its `BasedOn` names.
    pub fn add_config(&mut self, source: impl Into<Source>) {
        self.model.add_config(ConfigFile::read(source.into(), false));
    }

    /// The same for a file of a game's config folder. Only the classes that name it read it:
    /// `config(Game)` names `DefaultGame.ini`, `XComGame.ini` and the files that those are based on.
    pub fn add_config_by_name(&mut self, source: impl Into<Source>) {
        self.model.add_config(ConfigFile::read(source.into(), true));
    }

    /// Gives the config file of this path a new text, and says whether there is one.
    pub fn update_config(&mut self, source: impl Into<Source>) -> bool {
        let (source, mut is_found) = (source.into(), false);
        self.model.change_configs(|old| {
            let is_same = old.source.path().as_os_str() == source.path().as_os_str();
            is_found |= is_same;
            Some(if is_same { ConfigFile::read(source.clone(), old.is_found_by_name) } else { old })
        });
        is_found
    }

    /// Replaces the script of the same path and start of range, or adds a new one. No other is read
    /// again, unless the change gives it another dialect.
    pub fn update(&mut self, script: Script) {
        let id = self.find(script.source()).unwrap_or(self.readings.len());
        self.put(id, script);
        self.agree();
    }

    /// Drops the scripts or the config file of this path, spelled as it was given, and says whether there was one.
    ///
    /// ```
    /// use unrealscript::{Checker, Source};
    ///
    /// let mut project = Checker::default().check([Source::new("Lamp.uc", "class Lamp;")]);
    /// assert!(project.remove("Lamp.uc"));
    /// assert!(project.model().class("Lamp").is_none());
    /// ```
    pub fn remove(&mut self, path: impl AsRef<Path>) -> bool {
        let is_named = |source: &Source| source.path().as_os_str() == path.as_ref().as_os_str();
        if self.model.configs().iter().any(|config| is_named(&config.source)) {
            self.model.change_configs(|config| (!is_named(&config.source)).then_some(config));
            return true;
        }
        let before = self.readings.len();
        for id in (0..before).rev() {
            if is_named(self.model.class_at(id).source()) {
                self.readings.remove(id);
                self.model.remove(id);
                self.compiler = Default::default();
            }
        }
        self.number_scripts();
        self.agree();
        self.readings.len() < before
    }

    /// What the declarations mean.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The generation in force.
    pub fn dialect(&self) -> Dialect {
        self.model.dialect()
    }

    /// Whether that was given, detected or assumed. Unless it was given, no error rests on it alone.
    pub fn dialect_origin(&self) -> DialectOrigin {
        match (self.checker.parser.dialect, self.detected) {
            (Some(_), _) => DialectOrigin::Given,
            (None, Some(_)) => DialectOrigin::Detected,
            (None, None) => DialectOrigin::Assumed,
        }
    }

    /// The files that are reported on: the scripts that are no references, then the config files.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        (self.model.scripts().filter(|class| !class.is_reference()).map(Class::source))
            .chain(self.model.configs().iter().map(|config| &config.source))
    }

    /// The class that one of the project's scripts declares.
    pub fn class_of(&self, script: &Source) -> Option<Class<'_>> {
        self.places.get(&script.identity()).map(|&id| self.model.class_at(id))
    }

    /// Every diagnostic, file by file.
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.sources().flat_map(|source| self.diagnostics_of(source))
    }

    /// The diagnostics of one of [`sources`](Self::sources), in text order. The script's bodies are
    /// parsed and checked in this call, so several threads can share the files.
    pub fn diagnostics_of(&self, source: &Source) -> Vec<Diagnostic> {
        self.report(source).into_diagnostics()
    }

    /// The same, with what could not be checked.
    ///
    /// ```
    /// let lamp = unrealscript::Source::from("class Lamp extends Light;");
    /// let report = unrealscript::Checker::default().check([&lamp]).report(&lamp);
    /// assert!(report.is_partial() && report.missing_classes() == ["Light"]);
    /// ```
    pub fn report(&self, source: &Source) -> Report {
        if let Some(&id) = self.places.get(&source.identity()) {
            let is_checked = !self.model.class_at(id).is_reference();
            return if is_checked { self.examine(id).1 } else { Report::default() };
        }
        let config = self.config_of(source);
        let findings =
            config.map(|config| lint::check_config(&self.model, config)).unwrap_or_default();
        let diagnostics =
            finalize(findings, source, self.generation(), &self.checker.parser.levels);
        Report { diagnostics, ..Report::default() }
    }

    /// A script's whole tree with its syntax errors, read as the checker reads it: in the project's
    /// dialect, and with the operators that it inherits.
    pub fn parse(&self, script: &Source) -> Parsed<File> {
        let class = self.class_of(script);
        let mut draft = self.draft(script, class, Detail::Whole);
        self.drop_quirks(&mut draft.findings, class);
        let generation = self.generation_of(draft.signs);
        Parsed::new(draft, script.clone(), generation, &self.checker.parser.levels)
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
        self.check_fragment(None, source.into())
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
        Some(self.check_fragment(Some(self.model.class(class)?), source.into()))
    }

    fn check_fragment<T: Fragment>(
        &self,
        host: Option<Class<'_>>,
        source: Source,
    ) -> Checked<'_, T> {
        let operators = self.operators_of(host);
        let (host, generation) =
            (host.and_then(Class::id), self.detected.map(|_| self.generation()));
        Checked::new(
            &self.checker,
            source,
            Surroundings {
                model: &self.model,
                host,
                operators,
                generation,
                drop_quirks: &|found| self.drop_quirks(found, None),
            },
        )
    }

    pub(super) fn examine(&self, id: usize) -> (File, Report) {
        let (class, parser) = (self.model.class_at(id), &self.checker.parser);
        let Draft { tree, findings, signs, calls, doubts, .. } =
            self.draft(class.source(), Some(class), parser.detail);
        let (file, options) = (
            File::or_empty(tree),
            self.checker.options(self.dialect_origin(), self.generation_of(signs)),
        );
        let subject =
            Subject { tree: &file, members: &file.declarations, lines: &[], doubts: &doubts };
        let analysis = Analysis::new(class, &file);
        let lint::Outcome { mut findings, mut missing } =
            report::examine(subject, &analysis, (findings, &calls), options);
        self.drop_quirks(&mut findings, Some(class));
        let lacks_members = analysis.has_unknowns && !class.is_whole() && doubts.slips().is_empty();
        let lacks_text = findings.iter().any(|finding| finding.code == Code::MissingMacros);
        let is_partial =
            options.checks_types && (!missing.is_empty() || lacks_members || lacks_text);
        if is_partial
            && lacks_members
            && class.is_rooted()
            && !self.model.has_class_named(&"Object".into())
        {
            missing.push("Object".into());
        }
        let diagnostics =
            finalize(findings, class.source(), self.generation_of(signs), &parser.levels);
        (file, Report { diagnostics, missing, is_partial })
    }

    pub(crate) fn config_of(&self, source: &Source) -> Option<&ConfigFile> {
        self.model.configs().iter().find(|own| own.source.identity() == source.identity())
    }

    pub(crate) fn parser(&self) -> &Parser {
        &self.checker.parser
    }

    /// The project as it would be if each first source were replaced by the second.
    pub(crate) fn with_changes(&self, changes: &[(Source, Source)]) -> Self {
        let mut trial = Self {
            checker: self.checker.clone(),
            model: self.model.copy(),
            readings: self.readings.clone(),
            places: self.places.clone(),
            operator_declarers: Vec::new(),
            compiler: Default::default(),
            ..*self
        };
        for (old, new) in changes {
            if let Some(&id) = self.places.get(&old.identity()) {
                trial.put(id, self.checker.script(new));
            }
        }
        for config in self.model.configs() {
            let change = changes.iter().find(|(old, _)| old.identity() == config.source.identity());
            let read =
                |(_, new): &(_, Source)| ConfigFile::read(new.clone(), config.is_found_by_name);
            trial.model.add_config(change.map_or_else(|| config.clone(), read));
        }
        trial.agree();
        trial
    }

    pub(crate) fn draft(
        &self,
        source: &Source,
        class: Option<Class<'_>>,
        detail: Detail,
    ) -> Draft<Option<File>> {
        self.checker.parser.draft(source, Some(self.dialect()), self.operators_of(class), detail).0
    }

    /// A script's bodies may show Unreal 227 where no declaration does.
    fn generation_of(&self, signs: Signs) -> Generation {
        Generation { uses_227: self.uses_227 || signs.has(Sign::Unreal227), ..self.generation() }
    }

    fn generation(&self) -> Generation {
        let is_guess = self.checker.parser.dialect.is_none();
        Generation { dialect: self.dialect(), is_guess, uses_227: self.uses_227 }
    }

    /// Ranges of one document are told apart by where they start.
    fn find(&self, script: &Source) -> Option<usize> {
        (0..self.readings.len()).find(|&id| {
            let known = self.model.class_at(id).source();
            known.path().as_os_str() == script.path().as_os_str()
                && known.span().start == script.span().start
        })
    }

    pub(super) fn put(&mut self, id: usize, script: Script) {
        let was_of_engine = self.readings.get(id).is_some_and(|old| old.quirks.is_some());
        if was_of_engine || script.reading.quirks.is_some() {
            self.compiler = Default::default();
        }
        if id < self.readings.len() {
            self.places.remove(&self.model.class_at(id).source().identity());
            self.readings[id] = script.reading;
        } else {
            self.readings.push(script.reading);
        }
        self.places.insert(script.summary.source.identity(), id);
        self.model.put(id, script.summary);
    }

    fn number_scripts(&mut self) {
        let identity = |id: usize| (self.model.class_at(id).source().identity(), id);
        self.places = (0..self.readings.len()).map(identity).collect();
    }
}

/// [`update`](Project::update) for many scripts at once.
impl Extend<Script> for Project {
    fn extend<I: IntoIterator<Item = Script>>(&mut self, scripts: I) {
        let key = |source: &Source| (source.path().as_os_str().to_owned(), source.span().start);
        let known =
            (0..self.readings.len()).rev().map(|id| (key(self.model.class_at(id).source()), id));
        let mut ids: HashMap<_, usize> = known.collect();
        for script in scripts {
            let id = *ids.entry(key(script.source())).or_insert(self.readings.len());
            self.put(id, script);
        }
        self.agree();
    }
}
