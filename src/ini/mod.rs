//! Config files, as far as they give starting values to variables.

mod grammar;

use std::sync::Arc;

use crate::ast::{DefaultValue, Name};
use crate::diagnostic::Finding;
use crate::parse::{config_value, refusal};
use crate::source::{RawText, Source, Span};

#[derive(Debug, Clone)]
pub(crate) struct ConfigFile {
    pub source: Source,
    pub sections: Vec<Section>,
    /// Why the file was not read at all.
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
}

/// `+Key=Value`, `Key[2]=Value`
#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub action: Action,
    pub key: Name,
    pub key_span: Span,
    pub index: Option<(usize, Span)>,
    pub value: Span,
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
    pub fn read(source: Source) -> Self {
        let refusal = refusal(&source);
        let text = if refusal.is_some() { "" } else { source.content() };
        let joined =
            grammar::join_continued_lines(text).map_or_else(|| Arc::clone(source.shared_text()), Arc::new);
        Self { sections: grammar::sections(&joined[..text.len()]), source, refusal, joined }
    }

    pub fn text(&self, line: &Line) -> &str {
        &self.joined[line.value.range()]
    }

    pub fn value(&self, line: &Line) -> DefaultValue {
        config_value(&RawText::new(&self.joined, line.value))
    }

    /// The name of the file that this one is a patch on.
    pub fn based_on(&self) -> Option<&str> {
        let section = self.sections.iter().find(|section| section.name == "Configuration")?;
        let path = self.text(section.lines.iter().find(|line| line.key == "BasedOn")?);
        path.rsplit(['/', '\\']).next()
    }
}
