//! The texts that one set of settings governs: scripts of one project, or fragments beside it.

use unrealscript::ast::{Declaration, DefaultsEntry, Expr, Literal, Name, Statement, Type};
use unrealscript::model::Class;
use unrealscript::{Diagnostic, Dialect, DialectOrigin, Fragment, Project, Source};

use super::kind;
use super::setup::Setup;
use crate::args::Kind;

pub struct Group {
    pub setup: Setup,
    /// The scripts, the references and the config files.
    pub project: Project,
    pub fragments: Fragments,
}

pub struct Fragments {
    pub kind: Kind,
    /// The class in whose scope they stand. The project has it.
    pub scope: Option<String>,
    pub sources: Vec<Source>,
}

/// A fragment, or else a script or config file of the project.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub source: &'a Source,
    pub is_fragment: bool,
}

/// What is known of one text.
pub struct Examined<'a> {
    pub diagnostics: Vec<Diagnostic>,
    /// `None` for a config file, and for a script without a header.
    pub class: Option<Class<'a>>,
    pub dialect: (Dialect, DialectOrigin),
    pub kind: Kind,
    /// `Some` if absent text left a part of a script unchecked, with the classes that it lacks.
    pub missing: Option<Vec<Name>>,
}

impl Group {
    /// The texts that are reported on.
    pub fn texts(&self) -> Vec<Text<'_>> {
        let fragments =
            self.fragments.sources.iter().map(|source| Text { source, is_fragment: true });
        fragments
            .chain(self.project.sources().map(|source| Text { source, is_fragment: false }))
            .collect()
    }

    pub fn diagnostics_of(&self, text: Text<'_>) -> Vec<Diagnostic> {
        self.examine(text, |examined| examined.diagnostics)
    }

    /// Checks one text. A fragment's class lives only as long as `take` runs.
    pub fn examine<R>(&self, text: Text<'_>, take: impl FnOnce(Examined<'_>) -> R) -> R {
        let Text { source, is_fragment } = text;
        let kind = if is_fragment { self.fragments.kind } else { Kind::File };
        match kind::resolve(kind, &self.setup.parser, source) {
            kind @ Kind::Declarations => self.fragment::<Vec<Declaration>, R>(kind, source, take),
            kind @ Kind::Type => self.fragment::<Type, R>(kind, source, take),
            kind @ Kind::Literal => self.fragment::<Literal, R>(kind, source, take),
            kind @ Kind::Expression => self.fragment::<Expr, R>(kind, source, take),
            kind @ Kind::Statements => self.fragment::<Vec<Statement>, R>(kind, source, take),
            kind @ Kind::Defaults => self.fragment::<Vec<DefaultsEntry>, R>(kind, source, take),
            Kind::File | Kind::Auto => {
                let report = self.project.report(source);
                take(Examined {
                    missing: report.is_partial().then(|| report.missing_classes().to_vec()),
                    diagnostics: report.into_diagnostics(),
                    class: self.project.class_of(source).filter(|class| class.header().is_some()),
                    dialect: (self.project.dialect(), self.project.dialect_origin()),
                    kind: Kind::File,
                })
            }
        }
    }

    fn fragment<T: Fragment, R>(
        &self,
        kind: Kind,
        source: &Source,
        take: impl FnOnce(Examined<'_>) -> R,
    ) -> R {
        let scope = self.fragments.scope.as_ref();
        let in_scope = scope.and_then(|class| self.project.fragment_in::<T>(class, source));
        let checked = in_scope.unwrap_or_else(|| self.project.fragment(source));
        take(Examined {
            diagnostics: checked.diagnostics().to_vec(),
            class: Some(checked.class()),
            dialect: (checked.parsed().dialect(), checked.dialect_origin()),
            kind,
            missing: None,
        })
    }

    /// Replaces the text of the same path.
    pub fn update(&mut self, source: Source) {
        match self.fragments.sources.iter_mut().find(|old| old.path() == source.path()) {
            Some(old) => *old = source,
            None => self.project.update(self.setup.checker.script(source)),
        }
    }
}
