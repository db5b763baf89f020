//! The texts that one set of settings governs: scripts of one project, or fragments beside it.

use unrealscript::ast::{Declaration, DefaultsEntry, Expr, Literal, Statement, Type};
use unrealscript::model::Class;
use unrealscript::{Diagnostic, Dialect, DialectOrigin, Fragment, Project, Source};

use super::kind;
use super::setup::Setup;
use crate::args::Kind;

pub struct Group {
    pub setup: Setup,
    /// With fragments, it holds only the references and the config files.
    pub project: Project,
    pub fragments: Option<Fragments>,
}

pub struct Fragments {
    pub kind: Kind,
    /// The class in whose scope they stand. The project has it.
    pub scope: Option<String>,
    pub sources: Vec<Source>,
}

/// What is known of one text.
pub struct Examined<'a> {
    pub diagnostics: Vec<Diagnostic>,
    /// `None` for a config file, and for a script without a header.
    pub class: Option<Class<'a>>,
    pub dialect: (Dialect, DialectOrigin),
}

impl Group {
    /// The texts that are reported on.
    pub fn sources(&self) -> Vec<&Source> {
        self.fragments.iter().flat_map(|own| &own.sources).chain(self.project.sources()).collect()
    }

    pub fn diagnostics_of(&self, source: &Source) -> Vec<Diagnostic> {
        self.examine(source, |examined| examined.diagnostics)
    }

    /// Checks one of the [`sources`](Self::sources). A fragment's class lives only as long as `take` runs.
    pub fn examine<R>(&self, source: &Source, take: impl FnOnce(Examined<'_>) -> R) -> R {
        let is_config = || self.project.sources().any(|config| config.path() == source.path());
        let Some(fragments) = self.fragments.as_ref().filter(|_| !is_config()) else {
            return take(Examined {
                diagnostics: self.project.diagnostics_of(source),
                class: self.project.class_of(source).filter(|class| class.header().is_some()),
                dialect: (self.project.dialect(), self.project.dialect_origin()),
            });
        };
        match kind::resolve(fragments.kind, &self.setup.parser, source) {
            Kind::Type => self.fragment::<Type, R>(fragments, source, take),
            Kind::Literal => self.fragment::<Literal, R>(fragments, source, take),
            Kind::Expression => self.fragment::<Expr, R>(fragments, source, take),
            Kind::Statements => self.fragment::<Vec<Statement>, R>(fragments, source, take),
            Kind::Defaults => self.fragment::<Vec<DefaultsEntry>, R>(fragments, source, take),
            Kind::Declarations | Kind::File | Kind::Auto => {
                self.fragment::<Vec<Declaration>, R>(fragments, source, take)
            }
        }
    }

    fn fragment<T: Fragment, R>(
        &self,
        fragments: &Fragments,
        source: &Source,
        take: impl FnOnce(Examined<'_>) -> R,
    ) -> R {
        let in_scope =
            fragments.scope.as_ref().and_then(|class| self.project.fragment_in::<T>(class, source));
        let checked = in_scope.unwrap_or_else(|| self.project.fragment(source));
        take(Examined {
            diagnostics: checked.diagnostics().to_vec(),
            class: Some(checked.class()),
            dialect: (checked.parsed().dialect(), checked.dialect_origin()),
        })
    }

    /// Replaces the text of the same path.
    pub fn update(&mut self, source: Source) {
        match &mut self.fragments {
            Some(fragments) => {
                let old = fragments.sources.iter_mut().find(|old| old.path() == source.path());
                old.into_iter().for_each(|old| *old = source.clone());
            }
            None => self.project.update(self.setup.checker.script(source)),
        }
    }
}
