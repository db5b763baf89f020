//! The error of [`ToSource::to_source`](super::ToSource::to_source).

use std::fmt;

use crate::source::Span;

/// Why a tree has no source text in a dialect.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PrintError {
    pub(super) message: String,
    pub(super) span: Span,
}

impl PrintError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: Span::default() }
    }

    /// The span of the offending node, or else of the whole tree, in the text that it was parsed
    /// from. A node that was built in code has an empty span.
    pub fn span(&self) -> Span {
        self.span
    }
}

impl fmt::Display for PrintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PrintError {}

impl miette::Diagnostic for PrintError {}
