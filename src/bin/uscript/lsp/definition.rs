//! Where a name is declared.

use lsp_types::{Location, Position};

use super::cursor;
use super::editor::View;

pub fn at(view: &View<'_>, position: Position) -> Option<Location> {
    let target = cursor::at(view, position)?.target(&view.analysis()?)?;
    view.editor.location(target.class().source(), target.span())
}
