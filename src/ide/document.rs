//! [`Document`]: one file of a project, which every question of an editor starts from.

use std::cell::OnceCell;

use crate::ast::File;
use crate::check::Project;
use crate::model::Class;
use crate::source::{Source, Span};
use crate::syntax::ini::ConfigFile;
use crate::syntax::parse::{Parsed, refusal};

/// One file of a project, as an editor asks about it. It is parsed at most once, when first needed.
#[derive(Debug)]
pub struct Document<'p> {
    pub(super) project: &'p Project,
    pub(super) source: Source,
    pub(super) class: Option<Class<'p>>,
    pub(super) config: Option<&'p ConfigFile>,
    parsed: OnceCell<Parsed<File>>,
}

/// A place in some file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub source: Source,
    /// The place in its text.
    pub span: Span,
}

impl<'p> Document<'p> {
    /// `source` is a script, a reference or a config file of the project, or has the path and text
    /// of such a file. For any other text, such as an include, only the syntax and the macros are
    /// known.
    pub fn new(project: &'p Project, source: &Source) -> Self {
        let (class, config) = (project.class_of(source), project.config_of(source));
        let held = class.map(Class::source).or(config.map(|config| &config.source));
        let source = held.unwrap_or(source).clone();
        Self { project, source, class, config, parsed: OnceCell::new() }
    }

    /// The text that the spans index into.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The file's text, or an empty text if the file is too large.
    pub(super) fn text(&self) -> &str {
        let is_refused = self.source.span().range().len() > crate::limits::FILE_SIZE;
        if is_refused { "" } else { self.source.text() }
    }

    /// Whether the file holds UnrealScript that can be parsed.
    pub(super) fn is_code(&self) -> bool {
        self.config.is_none() && refusal(&self.source).is_none()
    }

    /// The file's whole tree, as [`Project::parse`] gives it.
    pub fn parsed(&self) -> &Parsed<File> {
        self.parsed.get_or_init(|| self.project.parse(&self.source))
    }

    pub(super) fn location(&self, span: Span) -> Location {
        Location::new(&self.source, span)
    }

    /// The project's scripts and config files, and its references if `has_references`.
    pub(super) fn all(&self, has_references: bool) -> impl Iterator<Item = Self> + use<'p> {
        let (project, model) = (self.project, self.project.model());
        let references =
            model.classes().filter(move |class| has_references && class.is_reference());
        let sources = project.sources().chain(references.map(Class::source));
        sources.map(move |source| Self::new(project, source))
    }
}

impl Location {
    pub(super) fn new(source: &Source, span: Span) -> Self {
        Self { source: source.clone(), span }
    }
}
