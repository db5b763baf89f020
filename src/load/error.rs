//! [`LoadError`]: a path that could not be used.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::diagnostic::Severity;
use crate::source::escape_controls;

/// A file or folder that could not be read or used. The other paths are read all the same.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoadError {
    verb: &'static str,
    path: PathBuf,
    reason: String,
    severity: Severity,
}

impl LoadError {
    pub(super) fn new(verb: &'static str, path: &Path, reason: impl fmt::Display) -> Self {
        Self { verb, path: path.to_owned(), reason: reason.to_string(), severity: Severity::Error }
    }

    pub(super) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// It is an error if the caller asked for the path. A package that merely lies in a game is a note.
    pub fn severity(&self) -> Severity {
        self.severity
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verb, path, reason, .. } = self;
        f.write_str(&escape_controls(&format!("cannot {verb} {}: {reason}", path.display())))
    }
}

impl std::error::Error for LoadError {}

pub(super) fn read(path: &Path) -> Result<crate::Source, LoadError> {
    crate::Source::read(path).map_err(|error| LoadError::new("read", path, error))
}
