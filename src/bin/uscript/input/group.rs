//! A group: the texts that one settings file governs, with their project. Checks or fixes one text.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;
use unrealscript::ast::{Declaration, DefaultsEntry, Expr, Literal, Name, Statement, Type};
use unrealscript::model::Class;
use unrealscript::{
    Code, Diagnostic, Dialect, DialectOrigin, Fragment, Gap, Project, Severity, Source,
};

use super::setup::Setup;
use crate::args::Kind;
use crate::failure::Failure;

pub struct Group {
    pub setup: Setup,
    /// The scripts, the references and the config files.
    pub project: Project,
    pub fragments: Fragments,
}

pub struct Fragments {
    pub kind: Kind,
    /// The class that `--in` names, in whose scope the fragments stand.
    pub scope: Option<String>,
    pub sources: Vec<Source>,
}

/// A fragment, or else a script or config file of the project.
pub struct Text {
    pub source: Source,
    kind: Kind,
}

/// Drops some of one text's diagnostics, before the limit on their number applies.
pub type Filter<'a> = &'a mut dyn FnMut(&mut Vec<Diagnostic>);

/// The result of checking one text.
pub struct Examined<T> {
    pub diagnostics: Vec<Diagnostic>,
    /// What the caller made of the class. `None` for a config file, and for a script without a header.
    pub class: Option<T>,
    pub dialect: (Dialect, DialectOrigin),
    pub kind: Kind,
    /// Why a part of a script is unchecked.
    pub gaps: Vec<Gap>,
    /// The classes that the script names and that are not given.
    pub missing: Vec<Name>,
    /// The same for the packages of its objects.
    pub missing_packages: Vec<Name>,
    /// The packages that have classes which the script names, and that are not read yet.
    needed: Vec<PathBuf>,
}

impl<T> Examined<T> {
    /// Whether a further package could change the result. A fragment does not say what it lacks.
    fn is_provisional(&self) -> bool {
        self.kind != Kind::File
            || !self.needed.is_empty()
            || !self.diagnostics.is_empty()
            || self.gaps.contains(&Gap::AbsentClass)
    }
}

/// The note that nearly every script of a mod has while its game is not given.
pub fn is_gap_note(diagnostic: &Diagnostic) -> bool {
    diagnostic.code() == Code::MissingClasses && diagnostic.severity() == Severity::Note
}

impl Group {
    /// The texts that are reported on.
    pub fn texts(&self) -> Vec<Text> {
        let fragments = self.fragments.sources.iter().map(|source| (source, self.fragments.kind));
        let files = self.project.sources().map(|source| (source, Kind::File));
        fragments.chain(files).map(|(source, kind)| Text { source: source.clone(), kind }).collect()
    }

    /// Checks some of the [`texts`](Self::texts) in parallel. If one needs a further package, that is
    /// read, and those whose results it could change are checked again.
    pub fn examine_all<T: Send, U: Send>(
        &mut self,
        texts: &[Text],
        failures: &mut Vec<Failure>,
        examine: impl Fn(&Self, &Text) -> (Examined<T>, U) + Sync,
    ) -> Vec<(Examined<T>, U)> {
        let mut results: Vec<_> =
            texts.par_iter().with_max_len(16).map(|text| examine(self, text)).collect();
        loop {
            let needed =
                results.iter().flat_map(|(examined, _)| &examined.needed).cloned().collect();
            let before = failures.len();
            if !self.setup.add_needed(&mut self.project, needed, failures) {
                return results;
            }
            // A package that turns out to be unreadable makes any unknown name less certain.
            let is_stale = |old: &Examined<T>| old.is_provisional() || failures.len() > before;
            let stale =
                Vec::from_iter(results.iter_mut().zip(texts).filter(|((old, _), _)| is_stale(old)));
            stale.into_par_iter().for_each(|(result, text)| *result = examine(self, text));
        }
    }

    /// Checks one text. A fragment's class lives only during this call, so `read_class` takes
    /// what the caller needs from the class.
    pub fn examine<T>(
        &self,
        &Text { ref source, kind }: &Text,
        filter: Option<Filter<'_>>,
        read_class: impl FnOnce(Class<'_>) -> T,
    ) -> Examined<T> {
        let kind = kind.resolve(&self.setup.parser, source);
        let examine_fragment = match kind {
            Kind::Declarations => Self::fragment::<Vec<Declaration>, _>,
            Kind::Type => Self::fragment::<Type, _>,
            Kind::Literal => Self::fragment::<Literal, _>,
            Kind::Expression => Self::fragment::<Expr, _>,
            Kind::Statements => Self::fragment::<Vec<Statement>, _>,
            Kind::Defaults => Self::fragment::<Vec<DefaultsEntry>, _>,
            Kind::File | Kind::Auto => return self.file(source, filter, read_class),
        };
        examine_fragment(self, kind, source, filter, read_class)
    }

    fn file<T>(
        &self,
        source: &Source,
        filter: Option<Filter<'_>>,
        read_class: impl FnOnce(Class<'_>) -> T,
    ) -> Examined<T> {
        let report = match filter {
            Some(filter) => self.project.filtered_report(source, filter),
            None => self.project.report(source),
        };
        let class = self.project.class_of(source).filter(|class| class.header().is_some());
        Examined {
            gaps: report.gaps().collect(),
            missing: report.missing_classes().to_vec(),
            missing_packages: report.missing_packages().to_vec(),
            needed: report.needed_references().to_vec(),
            diagnostics: report.into_diagnostics(),
            class: class.map(read_class),
            dialect: (self.project.dialect(), self.project.dialect_origin()),
            kind: Kind::File,
        }
    }

    fn fragment<F: Fragment, T>(
        &self,
        kind: Kind,
        source: &Source,
        filter: Option<Filter<'_>>,
        read_class: impl FnOnce(Class<'_>) -> T,
    ) -> Examined<T> {
        let scope = self.fragments.scope.as_ref();
        let in_scope = scope.and_then(|class| self.project.fragment_in::<F>(class, source));
        let checked = in_scope.unwrap_or_else(|| self.project.fragment(source));
        let mut diagnostics = checked.diagnostics().to_vec();
        filter.into_iter().for_each(|filter| filter(&mut diagnostics));
        let class = Some(read_class(checked.class()));
        let dialect = (checked.parsed().dialect(), checked.dialect_origin());
        Examined {
            diagnostics,
            class,
            dialect,
            kind,
            gaps: Vec::new(),
            missing: Vec::new(),
            missing_packages: Vec::new(),
            needed: Vec::new(),
        }
    }

    /// A text with its certain fixes applied, and the number of fixes.
    pub fn fix(&self, &Text { ref source, kind }: &Text) -> (String, usize) {
        let project = &self.project;
        let scope = self.fragments.scope.as_ref().and_then(|class| project.model().class(class));
        match kind.resolve(&self.setup.parser, source) {
            Kind::Declarations => project.fix_fragment::<Vec<Declaration>>(scope, source),
            Kind::Type => project.fix_fragment::<Type>(scope, source),
            Kind::Literal => project.fix_fragment::<Literal>(scope, source),
            Kind::Expression => project.fix_fragment::<Expr>(scope, source),
            Kind::Statements => project.fix_fragment::<Vec<Statement>>(scope, source),
            Kind::Defaults => project.fix_fragment::<Vec<DefaultsEntry>>(scope, source),
            Kind::File | Kind::Auto if project.class_of(source).is_some() => project.fix(source),
            // A config file.
            Kind::File | Kind::Auto => (String::new(), 0),
        }
    }

    /// Replaces each text by the source that has its path.
    pub fn update(&mut self, sources: Vec<Source>) {
        let mut new: BTreeMap<PathBuf, Source> =
            sources.into_iter().map(|source| (source.path().to_owned(), source)).collect();
        for old in &mut self.fragments.sources {
            new.remove(old.path()).into_iter().for_each(|source| *old = source);
        }
        self.project.extend(new.into_values().map(|source| self.setup.checker.script(source)));
    }
}
