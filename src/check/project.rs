use foldhash::HashMap;

use super::checked::{Checked, DialectOrigin, Surroundings};
use super::{Checker, Reading, Script};
use crate::diagnostic::{Diagnostic, Generation, finalize};
use crate::ini::ConfigFile;
use crate::lint;
use crate::model::{Class, Model};
use crate::parse::{Fragment, Operators};
use crate::source::{Dialect, Sign, Source, detect};

/// Scripts and config files that are checked together, with the [`Model`] of their classes.
#[derive(Debug)]
pub struct Project {
    checker: Checker,
    model: Model,
    /// One for each script, in the model's order.
    readings: Vec<Reading>,
    /// The scripts' places, by the identity of their sources.
    places: HashMap<usize, usize>,
    detected: Option<Dialect>,
    uses_227: bool,
}

impl Project {
    pub(super) fn new(checker: Checker, scripts: impl IntoIterator<Item = Script>) -> Self {
        let (summaries, readings): (Vec<_>, Vec<Reading>) =
            scripts.into_iter().map(|script| (script.summary, script.reading)).unzip();
        let places = summaries
            .iter()
            .enumerate()
            .map(|(id, summary)| (summary.source.identity(), id))
            .collect();
        let mut project = Self {
            checker,
            model: Model::new(summaries, Dialect::Ue3),
            readings,
            places,
            detected: None,
            uses_227: false,
        };
        project.agree_on_dialect_and_operators();
        project
    }

    /// Adds a config file. Later ones are patches on earlier ones.
    pub fn add_config(&mut self, source: impl Into<Source>) {
        self.model.add_config(ConfigFile::read(source.into()));
    }

    /// Replaces the script of the same path and start of range, or adds a new one. No other is parsed
    /// again, unless the change gives it another dialect or a new operator.
    pub fn update(&mut self, script: Script) {
        let id = self.find(script.source()).unwrap_or(self.readings.len());
        self.put(id, script);
        self.agree_on_dialect_and_operators();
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
        let scripts = (0..self.readings.len()).filter(|&id| !self.readings[id].is_reference);
        scripts
            .map(|id| self.model.class_at(id).source())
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

    /// The diagnostics of one of [`sources`](Self::sources), in text order. The lints run in this call,
    /// so several threads can share the files.
    pub fn diagnostics_of(&self, source: &Source) -> Vec<Diagnostic> {
        let levels = &self.checker.parser.levels;
        let findings = match self.places.get(&source.identity()) {
            Some(&id) if self.readings[id].is_reference => return Vec::new(),
            Some(&id) => self.readings[id].pending.findings_in(self.model.class_at(id), levels),
            None => {
                let mut configs = self.model.configs().iter();
                let config = configs.find(|config| config.source.identity() == source.identity());
                config.map(|config| lint::check_config(&self.model, config)).unwrap_or_default()
            }
        };
        finalize(findings, source, self.generation(), levels)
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
        let mut operators = Operators::default();
        for id in host.into_iter().flat_map(Class::lineage).filter_map(Class::id) {
            operators.merge(&self.readings[id].operators);
        }
        let (host, generation) =
            (host.and_then(Class::id), self.detected.map(|_| self.generation()));
        Checked::new(
            &self.checker.parser,
            source,
            Surroundings { model: &self.model, host, operators, generation },
        )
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

    fn put(&mut self, id: usize, script: Script) {
        if id < self.readings.len() {
            self.places.remove(&self.model.class_at(id).source().identity());
            self.readings[id] = script.reading;
        } else {
            self.readings.push(script.reading);
        }
        self.places.insert(script.summary.source.identity(), id);
        self.model.put(id, script.summary);
    }

    /// Reads again the few files whose parse turns out to depend on the others: one with a `\n`
    /// if the dialect is not UE3 after all, and one that fails without an operator that it inherits.
    fn agree_on_dialect_and_operators(&mut self) {
        let given = self.checker.parser.dialect;
        self.detected = given.or_else(|| detect(self.readings.iter().map(|reading| reading.signs)));
        let dialect = self.detected.unwrap_or(Dialect::Ue3);
        self.model.set_dialect(dialect);
        self.uses_227 = self.readings.iter().any(|reading| reading.signs.has(Sign::Unreal227));
        let declarers: Vec<usize> = (0..self.readings.len())
            .filter(|&id| !self.readings[id].operators.is_empty())
            .collect();
        for id in 0..self.readings.len() {
            let (class, reading) = (self.model.class_at(id), &self.readings[id]);
            let has_wrong_values = reading
                .read_as
                .is_some_and(|read_as| read_as != dialect && read_as.max(dialect) >= Dialect::Ue3);
            let mut operators = Operators::default();
            let mut lacks_operators = false;
            if reading.has_syntax_errors || has_wrong_values {
                operators.clone_from(&reading.operators);
                for &declarer in declarers
                    .iter()
                    .filter(|&&declarer| class.descends_from(self.model.class_at(declarer)))
                {
                    lacks_operators |= operators.merge(&self.readings[declarer].operators);
                }
            }
            if has_wrong_values || lacks_operators {
                let read_as =
                    if has_wrong_values { Some(dialect) } else { given.or(reading.read_as) };
                let script = self.checker.read(
                    class.source().clone(),
                    read_as,
                    operators,
                    reading.is_reference,
                );
                self.put(id, script);
            }
        }
    }
}
