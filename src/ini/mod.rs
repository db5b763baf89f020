//! Config files, as far as they give starting values to variables.

mod grammar;

use std::sync::Arc;

use foldhash::HashMap;

use crate::ast::{DefaultValue, Name};
use crate::diagnostic::Finding;
use crate::limits;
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
    /// The places of the lines, by their section's class and their key.
    places: HashMap<(Name, Name), Vec<(usize, usize)>>,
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
        let (text, start) = if refusal.is_some() { ("", 0) } else { source.content_in_text() };
        let joined = grammar::join_continued_lines(text, start)
            .map_or_else(|| Arc::clone(source.shared_text()), Arc::new);
        let sections = grammar::sections(&joined[..text.len()], start);
        let mut places: HashMap<(Name, Name), Vec<(usize, usize)>> = HashMap::default();
        for (place, section) in sections.iter().enumerate() {
            let class = section.class();
            for (index, line) in section.lines.iter().enumerate() {
                places.entry((class.clone(), line.key.clone())).or_default().push((place, index));
            }
        }
        Self { sections, source, refusal, joined, places }
    }

    /// The lines that have a key, in the sections of all classes of a name.
    pub fn lines(
        &self,
        class: &str,
        key: &str,
    ) -> impl Iterator<Item = (&Section, &Line)> + use<'_> {
        let places = self.places.get(&(Name::new(class), Name::new(key))).into_iter().flatten();
        places
            .map(|&(section, line)| (&self.sections[section], &self.sections[section].lines[line]))
    }

    pub fn text(&self, line: &Line) -> &str {
        &self.joined[line.value.range()]
    }

    pub fn value(&self, line: &Line) -> DefaultValue {
        config_value(&RawText::new(&self.joined, line.value))
    }

    /// The name of the file that this one is a patch on.
    pub fn based_on(&self) -> Option<&str> {
        let (_, line) = self
            .lines("Configuration", "BasedOn")
            .find(|(section, _)| section.name == "Configuration")?;
        self.text(line).rsplit(['/', '\\']).next()
    }
}

impl Section {
    /// The last word of `[Package.Class]` or `[Object Class]`. No class has a name past the limit.
    pub fn class(&self) -> Name {
        Name::new(
            self.name
                .rsplit(['.', ' '])
                .next()
                .filter(|word| word.len() <= limits::WORD)
                .unwrap_or_default(),
        )
    }
}
