//! [`Parsed`]: the public result of a parse, a tree with its diagnostics.

use super::run::RawParse;
use crate::diagnostic::{
    Code, Diagnostic, Error, Finding, Generation, Levels, finalize, first_error,
};
use crate::source::{Dialect, Source, Span};
use crate::syntax::preprocess::Replaced;

/// A tree and all its diagnostics. The tree survives errors: what could not be read is an
/// [`Invalid`](crate::ast::Invalid) node, and a fragment that could not be read at all is `None`.
#[derive(Debug, Clone)]
pub struct Parsed<T> {
    tree: T,
    diagnostics: Vec<Diagnostic>,
    source: Source,
    dialect: Dialect,
    pub(crate) replaced: Replaced,
    /// The first error at the default levels, even if it is silenced.
    pub(crate) first_error: Option<Diagnostic>,
}

impl<T> Parsed<T> {
    pub(crate) fn new(
        raw: RawParse<T>,
        source: Source,
        generation: Generation,
        levels: &Levels,
    ) -> Self {
        let RawParse { tree, findings, replaced, .. } = raw;
        let first_error = first_error(&findings, &source, generation);
        let diagnostics = finalize(findings, &source, generation, levels);
        Self { tree, diagnostics, source, dialect: generation.dialect, replaced, first_error }
    }

    /// The tree.
    pub fn tree(&self) -> &T {
        &self.tree
    }

    /// The errors, warnings and notes, in text order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// All the diagnostics, [rendered](Diagnostic::render). Without any, the text is empty.
    #[cfg(feature = "render")]
    pub fn render(&self) -> String {
        crate::diagnostic::render_all(&self.diagnostics)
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

    /// Whether a macro or an include produced all of the node with this span. The span is then the
    /// call's, and its text is not the node's.
    ///
    /// ```
    /// use unrealscript::{Parser, ast::Expr};
    ///
    /// let parsed = Parser::new().define("LIDS", "3").expression("`LIDS + 1");
    /// let Some(Expr::Binary(sum)) = parsed.tree() else { panic!() };
    /// assert!(parsed.is_from_macro(sum.left.span()));
    /// assert!(!parsed.is_from_macro(sum.right.span()) && !parsed.is_from_macro(sum.span));
    /// ```
    pub fn is_from_macro(&self, span: Span) -> bool {
        self.replaced.call_at(span).is_some_and(|call| call.contains(span))
    }

    /// The tree and the diagnostics, to keep.
    pub fn into_parts(self) -> (T, Vec<Diagnostic>) {
        (self.tree, self.diagnostics)
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Parsed<U> {
        let Self { tree, diagnostics, source, dialect, replaced, first_error } = self;
        Parsed { tree: change(tree), diagnostics, source, dialect, replaced, first_error }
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
