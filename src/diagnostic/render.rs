//! A diagnostic as the text that the command prints, drawn by miette.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::{Diagnostic, Error};

impl Diagnostic {
    /// The report with its source excerpt, as the command prints it without colour. Neither the terminal
    /// nor the environment changes it, so it suits a snapshot test.
    ///
    /// ```
    /// let parsed = unrealscript::Parser::new().variable("var int Watts");
    /// assert!(parsed.diagnostics()[0].render().starts_with("error[missing-semicolon]"));
    /// ```
    pub fn render(&self) -> String {
        self.render_with(&GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()))
    }

    /// [`render`](Self::render), with the colours and characters of a handler.
    pub fn render_with(&self, handler: &GraphicalReportHandler) -> String {
        let mut text = String::new();
        // Writing to a string fails only if an excerpt does, and the message is written before that.
        _ = handler
            .clone()
            .with_links(false)
            .with_wrap_lines(false)
            .render_report(&mut text, &Headed(self));
        text
    }
}

impl Error {
    /// Each of its diagnostics, [rendered](Diagnostic::render).
    pub fn render(&self) -> String {
        render_all(self.diagnostics())
    }
}

/// An empty line follows each report.
pub(crate) fn render_all(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.render() + "\n").collect()
}

/// miette shows a severity only as a symbol and a colour; this puts the word beside the code.
#[derive(Debug)]
struct Headed<'a>(&'a Diagnostic);

impl Display for Headed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Headed<'_> {}

impl miette::Diagnostic for Headed<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.0.severity(), self.0.code())))
    }

    fn severity(&self) -> Option<miette::Severity> {
        miette::Diagnostic::severity(self.0)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        miette::Diagnostic::help(self.0)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.0.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        miette::Diagnostic::related(self.0)
    }
}
