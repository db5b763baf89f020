//! Finds the names of types or objects that are one typo from a word, however many there are.

use super::intrinsic::Intrinsic;
use crate::ast::Name;

/// How many names with one shortened form are offered as suggestions.
const MOST_ALIKE: usize = 16;

/// Two words are one typo apart only if leaving at most one letter out of each makes them equal.
#[derive(Debug, Default)]
pub(super) struct Spellings {
    names: Vec<Name>,
    /// The hash of each shortened form with the place of its name, in order.
    forms: Vec<(u32, u32)>,
}

impl Spellings {
    pub fn of_types(declared: impl Iterator<Item = Name>, has_engine: bool) -> Self {
        let builtin = ["bool", "byte", "float", "int", "name", "string", "class", "array"];
        let known = builtin.into_iter().chain(Intrinsic::names().filter(|_| has_engine));
        Self::new(known.map(Name::new).chain(in_order(declared)).collect())
    }

    #[cfg(feature = "packages")]
    pub fn of_objects(names: impl Iterator<Item = Name>) -> Self {
        Self::new(in_order(names))
    }

    fn new(names: Vec<Name>) -> Self {
        let of_name = |(name, place)| shortened(name).map(move |form| (form, place));
        let mut forms: Vec<(u32, u32)> =
            names.iter().map(Name::as_str).zip(0..).flat_map(of_name).collect();
        forms.sort_unstable_by_key(|&(form, place)| u64::from(form) << 32 | u64::from(place));
        Self { names, forms }
    }

    pub fn like(&self, word: &str) -> impl Iterator<Item = &Name> {
        let with_form = |form| {
            let later = &self.forms[self.forms.partition_point(|it| it.0 < form)..];
            later.iter().take(MOST_ALIKE).take_while(move |it| it.0 == form)
        };
        shortened(word).flat_map(with_form).map(|&(_, place)| &self.names[place as usize])
    }
}

/// Sorted, so that the order of the files does not choose between two near names.
fn in_order(names: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut names = Vec::from_iter(names);
    names.sort_by_cached_key(|name| (name.to_ascii_lowercase(), name.to_string()));
    names.dedup_by(|a, b| a.as_str() == b.as_str());
    names
}

/// The hashes of a word without each of its letters, and then of the whole word.
///
/// The hash is a polynomial in the letters, so each follows from the previous one in one step.
fn shortened(word: &str) -> impl Iterator<Item = u32> {
    const BASE: u32 = 0x9E37_79B1;
    let letters = || word.bytes().map(|byte| u32::from(byte.to_ascii_lowercase()));
    let hash = |skipped| {
        letters().skip(skipped).rfold(0, |sum, it| BASE.wrapping_mul(sum).wrapping_add(it))
    };
    let later =
        letters().zip(letters().skip(1)).scan((hash(1), 1), |(sum, weight), (back, gone)| {
            *sum = back.wrapping_sub(gone).wrapping_mul(*weight).wrapping_add(*sum);
            *weight = BASE.wrapping_mul(*weight);
            Some(*sum)
        });
    [hash(1)].into_iter().chain(later).chain([hash(0)])
}
