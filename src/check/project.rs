use std::path::Path;

use foldhash::HashMap;

use super::{Checker, Pending, Script};
use crate::diagnostic::{Code, Diagnostic, Finding, Generation, finalize};
use crate::ini::ConfigFile;
use crate::lint;
use crate::model::{Class, Model};
use crate::parse::{Operators, Sign, detect};
use crate::source::{Dialect, Source};

/// Scripts and config files that are checked together, with the [`Model`] of their classes.
#[derive(Debug)]
pub struct Project {
    checker: Checker,
    model: Model,
    /// One for each script, in the model's order.
    pending: Vec<Pending>,
    /// The scripts' places, by the identity of their sources.
    places: HashMap<usize, usize>,
    detected: Option<Dialect>,
    uses_227: bool,
}

/// How a project came by its dialect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialectOrigin {
    /// The parser was told.
    Given,
    /// The files' syntax shows it.
    Detected,
    /// Nothing shows it, so it is UE3, which takes the most.
    Assumed,
}

impl Project {
    pub(super) fn new(checker: Checker, scripts: impl IntoIterator<Item = Script>) -> Self {
        let (summaries, pending): (Vec<_>, Vec<Pending>) =
            scripts.into_iter().map(|script| (script.summary, script.pending)).unzip();
        let places = summaries
            .iter()
            .enumerate()
            .map(|(id, summary)| (summary.source.identity(), id))
            .collect();
        let mut project = Self {
            checker,
            model: Model::new(summaries, Dialect::Ue3),
            pending,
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

    /// Replaces the script of the same path, or adds a new one. No other is parsed again, unless
    /// the change gives it another dialect or a new operator.
    pub fn update(&mut self, script: Script) {
        let id = self.find(script.source().path()).unwrap_or(self.pending.len());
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
        let scripts = (0..self.pending.len()).filter(|&id| !self.pending[id].is_reference);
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
        let findings = match self.class_of(source) {
            Some(class) if self.pending[class.id()].is_reference => return Vec::new(),
            Some(class) => {
                let pending = &self.pending[class.id()];
                let answers = lint::answer(class, &pending.questions, levels);
                // A word that turns out to be a type is no unknown modifier.
                let is_type = |word: &Finding| {
                    answers
                        .iter()
                        .any(|answer| answer.code == Code::MissingComma && answer.span == word.span)
                };
                let own = pending
                    .findings
                    .iter()
                    .filter(|finding| finding.code != Code::UnknownModifier || !is_type(finding));
                own.cloned()
                    .chain(answers.iter().map(|finding| pending.calls.explain(finding.clone())))
                    .collect()
            }
            None => {
                let config = self
                    .model
                    .configs()
                    .iter()
                    .find(|config| config.source.identity() == source.identity());
                config.map(|config| lint::check_config(&self.model, config)).unwrap_or_default()
            }
        };
        let generation = Generation {
            dialect: self.dialect(),
            is_guess: self.checker.parser.dialect.is_none(),
            uses_227: self.uses_227,
        };
        finalize(findings, source, generation, levels)
    }

    fn find(&self, path: &Path) -> Option<usize> {
        (0..self.pending.len())
            .find(|&id| self.model.class_at(id).source().path().as_os_str() == path.as_os_str())
    }

    fn put(&mut self, id: usize, script: Script) {
        if id < self.pending.len() {
            self.places.remove(&self.model.class_at(id).source().identity());
            self.pending[id] = script.pending;
        } else {
            self.pending.push(script.pending);
        }
        self.places.insert(script.summary.source.identity(), id);
        self.model.put(id, script.summary);
    }

    /// Reads again the few files whose parse turns out to depend on the others: one with a `\n`
    /// if the dialect is not UE3 after all, and one that fails without an operator that it inherits.
    fn agree_on_dialect_and_operators(&mut self) {
        let given = self.checker.parser.dialect;
        self.detected = given.or_else(|| detect(self.pending.iter().map(|pending| pending.signs)));
        let dialect = self.detected.unwrap_or(Dialect::Ue3);
        self.model.set_dialect(dialect);
        self.uses_227 = self.pending.iter().any(|pending| pending.signs.has(Sign::Unreal227));
        let declarers: Vec<usize> =
            (0..self.pending.len()).filter(|&id| !self.pending[id].operators.is_empty()).collect();
        for id in 0..self.pending.len() {
            let (class, pending) = (self.model.class_at(id), &self.pending[id]);
            let has_wrong_values = pending
                .read_as
                .is_some_and(|read_as| read_as != dialect && read_as.max(dialect) >= Dialect::Ue3);
            let mut operators = Operators::default();
            let mut lacks_operators = false;
            if pending.has_syntax_errors || has_wrong_values {
                operators.clone_from(&pending.operators);
                for &declarer in declarers
                    .iter()
                    .filter(|&&declarer| class.descends_from(self.model.class_at(declarer)))
                {
                    lacks_operators |= operators.merge(&self.pending[declarer].operators);
                }
            }
            if has_wrong_values || lacks_operators {
                let read_as =
                    if has_wrong_values { Some(dialect) } else { given.or(pending.read_as) };
                let script = self.checker.read(
                    class.source().clone(),
                    read_as,
                    operators,
                    pending.is_reference,
                );
                self.put(id, script);
            }
        }
    }
}
