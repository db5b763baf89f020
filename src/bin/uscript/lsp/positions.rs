//! Between byte offsets and the protocol's lines and UTF-16 columns.

use lsp_types::{Position, Range};
use unrealscript::{Source, Span};

/// A position past the end of its line or of the text means that end. One inside a surrogate pair
/// means that character's start.
pub fn offset(source: &Source, position: Position) -> u32 {
    let Some(line) = source.line(position.line.saturating_add(1)) else {
        return source.text().len() as u32;
    };
    let mut units = 0;
    let holder = source.slice(line).char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    holder.map_or(line.end, |(at, _)| line.start + at as u32)
}

pub fn span(source: &Source, range: Range) -> Span {
    let (start, end) = (offset(source, range.start), offset(source, range.end));
    Span::new(start.min(end), start.max(end))
}

pub fn position(source: &Source, offset: u32) -> Position {
    let place = source.position(offset);
    let line = source.line(place.line).unwrap_or_default();
    let before = source.slice(Span::new(line.start, offset.min(line.end)));
    let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
    Position::new(place.line.saturating_sub(1), units as u32)
}

pub fn range(source: &Source, span: Span) -> Range {
    Range::new(position(source, span.start), position(source, span.end))
}
