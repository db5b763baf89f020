//! [`Offsets`]: turns the library's byte offsets into indexes of the caller's string.

use unrealscript::Span;

use crate::data::{Data, object};

/// What a language's strings are indexed by: how many units a character takes.
#[derive(Clone, Copy)]
pub struct Unit(pub fn(char) -> usize);

#[derive(Default)]
pub struct Offsets {
    /// 1 if the caller's string starts with a byte order mark, which the library drops.
    first: u32,
    /// After each character that is not ASCII: its end, and how many more bytes than units lie before that.
    surplus: Vec<(u32, u32)>,
}

impl Offsets {
    pub fn new(text: &str, unit: Unit, has_mark: bool) -> Self {
        let mut sum = 0;
        let wide = text.char_indices().filter(|(_, character)| !character.is_ascii());
        let surplus = wide.map(|(start, character)| {
            sum += (character.len_utf8() - unit.0(character)) as u32;
            ((start + character.len_utf8()) as u32, sum)
        });
        Self { first: has_mark.into(), surplus: surplus.collect() }
    }

    pub fn index(&self, offset: u32) -> u32 {
        let before = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= offset)];
        self.first + offset - before.last().map_or(0, |&(_, sum)| sum)
    }

    pub fn span(&self, span: Span) -> Data {
        object!("Span", start: self.index(span.start), end: self.index(span.end))
    }
}
