//! A class that is open in the editor.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use lsp_types::{Diagnostic, TextDocumentContentChangeEvent, Url};
use unrealscript::ast::File;
use unrealscript::{Parsed, Source};

use super::{paths, positions};

pub struct Document {
    pub version: i32,
    /// Its file as the editor spells it, unless it has none.
    pub file: Option<PathBuf>,
    /// What the groups know it by: the file's real path, or else the URI.
    pub key: PathBuf,
    /// The editor's text, under the path that it has in its group's project.
    pub source: Source,
    pub group: Option<usize>,
    /// A project keeps no bodies, so the first request after an edit parses them.
    pub tree: OnceCell<Parsed<File>>,
    pub published: Vec<Diagnostic>,
}

impl Document {
    pub fn new(uri: &Url, version: i32, text: String) -> Self {
        let file = paths::file_of(uri);
        let key = file.as_deref().map_or_else(|| format!("<{uri}>").into(), paths::real);
        let source = source_of(file.as_deref().unwrap_or(&key), text);
        Self {
            version,
            file,
            key,
            source,
            group: None,
            tree: OnceCell::new(),
            published: Vec::new(),
        }
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let text = match change.range {
            Some(range) => {
                let (old, span) =
                    (self.source.text(), positions::span(&self.source, range).range());
                let (before, after) = (old.get(..span.start), old.get(span.end..));
                [before.unwrap_or_default(), &change.text, after.unwrap_or_default()].concat()
            }
            None => change.text,
        };
        self.source = source_of(self.source.path(), text);
    }
}

/// A `Source` drops a byte order mark, but an editor that sends one counts it. A space is as wide.
fn source_of(path: &Path, text: String) -> Source {
    match text.strip_prefix('\u{FEFF}') {
        Some(rest) => Source::new(path, format!(" {rest}")),
        None => Source::new(path, text),
    }
}
