//! Parses config (`.ini`) files, as far as they give initial values to variables.
//!
//! May import `limits`, `source`, `diagnostic`, `ast`, `lex` and `parse`.

mod grammar;
mod merge;
mod order;

use std::sync::Arc;

pub(crate) use merge::Merged;
pub(crate) use order::Order;

use crate::ast::{DefaultValue, Name};
use crate::diagnostic::Finding;
use crate::limits;
use crate::source::{Dialect, RawText, Source, Span};
use crate::syntax::parse::{config_value, refusal};

#[derive(Debug, Clone)]
pub(crate) struct ConfigFile {
    pub source: Source,
    pub sections: Vec<Section>,
    /// The faults that belong to no section.
    pub faults: Vec<(Span, Fault)>,
    /// Whether a class reads this file only if its `config(Name)` matches the file's name.
    pub is_found_by_name: bool,
    /// The error for a file that was not parsed at all, because it is binary or too large.
    pub refusal: Option<Finding>,
    /// The text with each `\\` that continues a line blanked out.
    joined: Arc<String>,
}

/// `[Package.Class]` and its lines.
#[derive(Debug, Clone)]
pub(crate) struct Section {
    pub span: Span,
    pub name: Name,
    pub lines: Vec<Line>,
    pub faults: Vec<(Span, Fault)>,
}

/// `+Key=Value`, `Key[2]=Value`
#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub action: Action,
    pub key: Name,
    pub key_span: Span,
    pub index: Option<Index>,
    pub value: Span,
    /// Whether a fault, such as a broken header above, changed what the line means.
    pub is_stray: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Index {
    /// The span of the index, without its brackets.
    pub span: Span,
    /// A number, or the name of an enum's value.
    pub text: Name,
    /// Whether the index is written `(2)`. The engine recognises only `[2]`.
    pub is_round: bool,
}

/// Why the engine does not read a line as its author meant it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Fault {
    BrokenHeader,
    MergeMarker,
    NoAssignment,
    SpaceAfterContinuation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    /// No prefix.
    Set,
    /// `+`: append, unless the same line is there.
    AddUnique,
    /// `.`: append.
    Add,
    /// `-`: remove the same line.
    Remove,
    /// `!`: remove every line of the key.
    Clear,
}

impl ConfigFile {
    pub fn read(source: Source, is_found_by_name: bool) -> Self {
        let refusal = refusal(&source);
        let (text, start) = if refusal.is_some() { ("", 0) } else { source.content_in_text() };
        let joined = grammar::join_continued_lines(text, start)
            .map_or_else(|| Arc::clone(source.shared_text()), Arc::new);
        let (sections, faults) = grammar::sections(&joined[..text.len()], start);
        Self { sections, faults, is_found_by_name, source, refusal, joined }
    }

    pub fn is_localization(&self) -> bool {
        Source::LANGUAGES.iter().any(|language| self.source.has_extension(language))
    }

    /// Whether this is a package's localisation file, such as `Engine.int`.
    pub fn localizes(&self, package: &str) -> bool {
        let stem = self.source.path().file_stem().unwrap_or_default();
        stem.eq_ignore_ascii_case(package) && !self.source.has_extension("ini")
    }

    pub fn text(&self, line: &Line) -> &str {
        &self.joined[line.value.range()]
    }

    /// Parses a line's value, and gives the findings about its syntax too.
    pub fn value(&self, line: &Line, dialect: Dialect) -> (DefaultValue, Vec<Finding>) {
        config_value(&RawText::new(&self.joined, line.value), dialect)
    }

    /// The path after `BasedOn=`: the file that this file patches.
    pub fn based_on(&self) -> Option<&str> {
        let sections = self.sections.iter().filter(|section| section.name == "Configuration");
        let line =
            sections.flat_map(|section| &section.lines).find(|line| line.key == "BasedOn")?;
        Some(self.text(line).trim_matches('"'))
    }
}

impl Index {
    /// The index, if it is a number. A number that overflows gives `usize::MAX`.
    pub fn number(&self) -> Option<usize> {
        let is_number = self.text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| self.text.parse().unwrap_or(usize::MAX))
    }
}

impl Section {
    /// The last word of `[Package.Class]` or `[Object Class]`, unless it is too long for a name.
    pub fn class(&self) -> Name {
        let word = self.name.rsplit(['.', ' ']).next().unwrap_or_default();
        Name::new(if word.len() <= limits::WORD { word } else { "" })
    }
}
