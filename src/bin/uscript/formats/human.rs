//! Reports with source excerpts, drawn by miette.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use unrealscript::Diagnostic;

pub fn report(diagnostic: &Diagnostic, has_color: bool) -> String {
    render(&Headed(diagnostic), has_color)
}

pub fn render(diagnostic: &dyn miette::Diagnostic, has_color: bool) -> String {
    let theme =
        if has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false);
    let mut text = String::new();
    // Writing to a string fails only if an excerpt does, and the message is written before that.
    _ = handler.render_report(&mut text, diagnostic);
    text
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
