//! Adds a value to an enum.

use super::layout::{line_break, margin};
use super::{CodemodError, Document, refuse};
use crate::ast::{EnumValue, Node, Tree};
use crate::diagnostic::quoted;
use crate::source::Edit;
use crate::syntax::print::ToSource;
use crate::syntax::tokens::TokenKind;

impl Document<'_> {
    /// The edits that add a value at the end of one of the script's enums, so that no ordinal changes.
    /// It is set off as the last value is, and has a trailing comma if that one has.
    pub fn add_enum_value(
        &self,
        owner: &str,
        value: impl Into<EnumValue>,
    ) -> Result<Vec<Edit>, CodemodError> {
        let (parsed, source, value) = (self.sound_tree()?, &self.source, value.into());
        let declared = parsed.tree().descendants().find_map(|node| match node {
            Node::Enum(declared) if declared.name.text == owner => Some(declared),
            _ => None,
        });
        let Some(declared) = declared else {
            return refuse(format!("the script has no enum {}", quoted(owner)));
        };
        if declared.values.iter().any(|old| old.name.text == value.name.text) {
            return refuse(format!("the enum already has {}", quoted(&value.name.text)));
        }
        let value = value.to_source(parsed.dialect())?;
        let Some(last) = declared.values.last().filter(|it| !parsed.is_from_macro(it.span)) else {
            return refuse("a macro writes the enum's last value");
        };
        let mut tail = parsed.tokens();
        tail.retain(|token| token.span.start >= last.span.end && token.kind != TokenKind::Space);
        tail.truncate(tail.iter().position(|token| source.slice(token.span) == "}").unwrap_or(0));
        if tail.iter().any(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Symbol)) {
            return refuse("a macro or a conditional ends the enum");
        }
        let has =
            |start: &str| tail.iter().any(|token| source.slice(token.span).starts_with(start));
        // The new value follows the last one's comments.
        let end = tail.last().map_or(last.span.end, |token| token.span.end);
        let is_below =
            source.line_number(last.span.start) > source.line_number(declared.name.span.start);
        let gap = match is_below || has("//") {
            true => [line_break(source, last.span.start), margin(source, last.span.start)].concat(),
            false => " ".to_owned(),
        };
        Ok(match has(",") {
            true => vec![Edit::insert(end, format!("{gap}{value},"))],
            false => vec![Edit::insert(last.span.end, ","), Edit::insert(end, gap + &value)],
        })
    }
}
