use crate::diagnostic::{Code, Diagnostic, Error, Finding};
use crate::source::{Dialect, Source, Span};

/// A tree and all its diagnostics. The tree survives errors: what could not be read is an
/// [`Invalid`](crate::ast::Invalid) node, and a fragment that could not be read at all is `None`.
#[derive(Debug, Clone)]
pub struct Parsed<T> {
    tree: T,
    diagnostics: Vec<Diagnostic>,
    source: Source,
    dialect: Dialect,
}

impl<T> Parsed<T> {
    pub(crate) fn new(
        tree: T,
        diagnostics: Vec<Diagnostic>,
        source: Source,
        dialect: Dialect,
    ) -> Self {
        Self { tree, diagnostics, source, dialect }
    }

    /// The tree.
    pub fn tree(&self) -> &T {
        &self.tree
    }

    /// The errors, warnings and notes, in text order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The text that the spans index into.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The dialect that was given, or else worked out from the text.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The tree and the diagnostics, to keep.
    pub fn into_parts(self) -> (T, Vec<Diagnostic>) {
        (self.tree, self.diagnostics)
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed::new(change(self.tree), self.diagnostics, self.source, self.dialect)
    }

    /// The tree, if there is no error.
    pub fn into_result(self) -> Result<T, Error> {
        match Error::new(self.diagnostics) {
            Some(error) => Err(error),
            None => Ok(self.tree),
        }
    }
}

impl<T> Parsed<Option<T>> {
    /// The fragment, if it was read and there is no error.
    pub fn require(self) -> Result<T, Error> {
        let source = self.source.clone();
        // Only a comment that silenced the error leaves neither a tree nor an error.
        self.into_result()?.ok_or_else(|| {
            let finding = Finding::new(
                Code::UnexpectedToken,
                Span::at(source.span().start),
                "the text could not be read",
            );
            Error::of(finding, &source)
        })
    }
}
