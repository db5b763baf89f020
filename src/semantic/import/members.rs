//! Finds the slip in a struct's value after which the engine reads no more members.

use super::Malformed;
use crate::ast::{DefaultValue, DefaultsEntry, Property};
use crate::source::Span;
use crate::syntax::lex::regions::balanced;
use crate::syntax::lex::words::word;

/// The first slip, with the number of members that are read before it.
pub(super) fn first_slip(members: &[DefaultsEntry]) -> Option<(usize, Span, Malformed)> {
    members.iter().enumerate().find_map(|(place, member)| match member {
        DefaultsEntry::Junk(empty) if empty.span.is_empty() => {
            Some((place, empty.span, Malformed::SpareComma))
        }
        DefaultsEntry::Junk(stray) => Some((place, stray.span, Malformed::NoEqualsSign)),
        DefaultsEntry::Property(own) => {
            let at = lost_comma(own, members.get(place + 1))?;
            Some((place + 1, Span::at(at), Malformed::NoComma))
        }
        _ => None,
    })
}

/// `(Label=Oats Grams=200)`, `(Label="Oats"Grams=200)`
fn lost_comma(own: &Property, next: Option<&DefaultsEntry>) -> Option<u32> {
    if let Some(junk) = &own.value.junk {
        let raw = own.value.raw.as_bytes();
        let (read, rest) = raw.split_at_checked(raw.len().checked_sub(junk.span.range().len())?)?;
        let is_member = word(rest).is_ok_and(|(after, _)| after.starts_with(b"="));
        return (is_member && matches!(read, [.., b'"' | b')'])).then_some(junk.span.start);
    }
    let Some(DefaultsEntry::Property(next)) = next else { return None };
    // The values' texts are expanded, so a comma that a macro wrote lies between them too.
    let ((text, part), (_, later)) = (own.value.raw.place(), next.value.raw.place());
    let between = text.as_bytes().get(part.end as usize..later.start as usize)?;
    (!between.contains(&b',')).then_some(own.span.end)
}

/// The `)` in the middle of `(Label=Oats),Grams=200)`.
pub(super) fn early_closer(value: &DefaultValue) -> Option<Span> {
    let (rest, inside) = balanced(b'(', b')')(value.raw.as_bytes()).ok()?;
    let rest = rest.trim_ascii_start();
    let (after_name, _) = word(rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start()).ok()?;
    let end = value.span.start + inside.len() as u32;
    matches!(after_name.trim_ascii_start(), [b'=' | b'[', ..]).then(|| Span::new(end - 1, end))
}
