//! A file that is open in the editor.

use std::path::{Path, PathBuf};

use lsp_types::{Diagnostic, TextDocumentContentChangeEvent, Url};
use unrealscript::Source;
use unrealscript::ide::Surface;

use crate::input::files::has_extension;
use crate::input::includes::IncludeLog;
use crate::lsp::protocol::{copies, positions, uris};
use crate::paths::real_path;

pub struct Document {
    pub version: i32,
    /// The file's real path, or else the URI. The workspace knows the document by this key.
    pub key: PathBuf,
    /// The editor's text, under the editor's spelling of the path.
    pub source: Source,
    /// Whether the text starts with a byte order mark, for which `source` has a space.
    pub has_mark: bool,
    kind: FileKind,
    /// The diagnostics that the editor last got, if it got any.
    pub published: Option<Vec<Diagnostic>>,
    /// The declarations that other files could see before the latest edit, if those are known.
    pub surface: Option<Surface>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Script,
    Include,
    Config,
    /// Another version of a file, such as `git:` shows in a diff. It must not stand in for the file.
    Copy,
    /// The read-only file that shows a class of a compiled package.
    Compiled,
    /// Settings and baselines, which count as they are on disk.
    Settings,
}

impl FileKind {
    pub fn of(uri: &Url) -> Self {
        match Path::new(uri.path()) {
            path if has_extension(path, "toml") || has_extension(path, "json") => Self::Settings,
            _ if !["file", "untitled"].contains(&uri.scheme()) => Self::Copy,
            _ if uris::file_of(uri).is_some_and(|file| copies::original_of(&file).is_some()) => {
                Self::Compiled
            }
            path if has_extension(path, "uci") => Self::Include,
            path if crate::input::files::is_config(path) => Self::Config,
            _ => Self::Script,
        }
    }
}

impl Document {
    pub fn new(uri: &Url, version: i32, text: String) -> Self {
        let file = uris::file_of(uri);
        let key = key_of(uri).unwrap_or_else(|| format!("<{uri}>").into());
        let kind = FileKind::of(uri);
        let has_mark = text.starts_with('\u{FEFF}');
        let source = source_of(file.as_deref().unwrap_or(&key), text);
        Self { version, key, source, has_mark, kind, published: None, surface: None }
    }

    /// A file of any name is an include once a script includes it.
    pub fn kind(&self, includes: &IncludeLog) -> FileKind {
        let path = self.source.path();
        match self.kind {
            FileKind::Script if !has_extension(path, "uc") && includes.may_be_include(path) => {
                FileKind::Include
            }
            other => other,
        }
    }

    /// Whether the document's text takes the place of the file's in the workspace.
    pub fn counts(&self) -> bool {
        !matches!(self.kind, FileKind::Copy | FileKind::Compiled | FileKind::Settings)
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let text = match change.range {
            Some(range) => {
                let (old, span) =
                    (self.source.text(), positions::span(&self.source, range).range());
                let (before, after) = (old.get(..span.start), old.get(span.end..));
                [before.unwrap_or_default(), &change.text, after.unwrap_or_default()].concat()
            }
            None => {
                self.has_mark = change.text.starts_with('\u{FEFF}');
                change.text
            }
        };
        self.source = source_of(self.source.path(), text);
    }
}

/// The key of the file that a URI names, or of the compiled class that it shows.
pub fn key_of(uri: &Url) -> Option<PathBuf> {
    let file = uris::file_of(uri)?;
    Some(real_path(&copies::original_of(&file).unwrap_or(file)))
}

/// A `Source` drops a byte order mark, but an editor that sends one counts it. A space is as wide.
fn source_of(path: &Path, text: String) -> Source {
    match text.strip_prefix('\u{FEFF}') {
        Some(rest) => Source::new(path, format!(" {rest}")),
        None => Source::new(path, text),
    }
}
