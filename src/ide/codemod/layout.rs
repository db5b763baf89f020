//! Places a new line among a file's own, with their line break and margin.

use crate::source::{Edit, Source, Span, line_end};

/// The line break that ends the line around an offset, or else the line before.
pub(super) fn line_break(source: &Source, offset: u32) -> &str {
    let after = |line: u32| Some(Span::new(source.line(line)?.end, source.line(line + 1)?.start));
    let line = source.line_number(offset);
    after(line).or_else(|| after(line - 1)).map_or("\n", |span| source.slice(span))
}

/// The white space that leads the line around an offset.
pub(super) fn margin(source: &Source, offset: u32) -> &str {
    let text = source.line(source.line_number(offset)).map_or("", |span| source.slice(span));
    &text[..text.len() - text.trim_ascii_start().len()]
}

pub(super) fn starts_line(source: &Source, offset: u32) -> bool {
    let line = source.line(source.line_number(offset)).unwrap_or_default();
    source.slice(Span::new(line.start, offset)).trim_ascii().is_empty()
}

/// A line after a node, and after the separators and the `//` comment that end the node's line.
pub(super) fn line_after(source: &Source, node: Span, text: &str) -> Edit {
    let (newline, margin) = (line_break(source, node.end), margin(source, node.start));
    let end = line_end(source.text(), node.end as usize);
    let rest = source.text()[node.end as usize..end].trim_start_matches([' ', '\t', ';', ',']);
    let is_closed_comment =
        rest.starts_with("/*") && rest.trim_ascii_end().ends_with("*/") && !rest.contains('}');
    match rest.is_empty() || rest.starts_with("//") || is_closed_comment {
        true => Edit::insert(end as u32, format!("{newline}{margin}{text}")),
        false => Edit::insert(node.end, format!("{newline}{margin}{text}{newline}")),
    }
}

/// A line before the `}` or the `End Object` at an offset.
pub(super) fn line_before(source: &Source, closer: u32, margin: &str, text: &str) -> Edit {
    let (newline, outer) = (line_break(source, closer), self::margin(source, closer));
    match starts_line(source, closer) {
        true => Edit::insert(closer - outer.len() as u32, format!("{margin}{text}{newline}")),
        false => Edit::insert(closer, format!("{newline}{margin}{text}{newline}{outer}")),
    }
}

/// One level of indentation: that of the file's first indented line of code, or else a tab.
pub(super) fn indent(source: &Source) -> &str {
    let code = source
        .text()
        .lines()
        .filter(|line| line.trim_ascii_start().starts_with(char::is_alphabetic));
    let mut margins = code.map(|line| &line[..line.len() - line.trim_ascii_start().len()]);
    margins.find(|margin| !margin.is_empty()).unwrap_or("\t")
}
