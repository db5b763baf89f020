//! Reports with source excerpts, drawn by miette.

use miette::{GraphicalReportHandler, GraphicalTheme};
use unrealscript::Diagnostic;

pub fn report(diagnostic: &Diagnostic, has_color: bool) -> String {
    diagnostic.render_with(&handler(has_color))
}

/// A failure of the command, such as a bad setting.
pub fn render(failure: &dyn miette::Diagnostic, has_color: bool) -> String {
    let mut text = String::new();
    // Writing to a string fails only if an excerpt does, and the message is written before that.
    _ = handler(has_color).render_report(&mut text, failure);
    text
}

fn handler(has_color: bool) -> GraphicalReportHandler {
    let theme =
        if has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false)
}
