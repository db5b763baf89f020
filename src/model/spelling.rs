//! Finds the types whose names are one slip from a word, in a time that their number does not change.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::{Intrinsic, Model};
use crate::ast::Name;

/// Longer names are not compared.
const LONGEST: usize = 128;
/// How many names may share a shortened form.
const MOST_ALIKE: usize = 16;

/// Two words are one slip apart only if leaving at most one letter out of each makes them equal.
#[derive(Debug, Default)]
pub(super) struct Spellings {
    names: Vec<Name>,
    by_shortened: HashMap<u64, Vec<u32>>,
}

impl Spellings {
    fn of(model: &Model) -> Self {
        let declared = model.classes().flat_map(|class| {
            let enums = class.enums().map(|declared| declared.name());
            enums.chain(class.structs().map(|declared| declared.name())).chain([class.name()])
        });
        let builtin = ["bool", "byte", "float", "int", "name", "string", "class", "array"];
        let intrinsic = Intrinsic::names().filter(|_| model.has_actor());
        let names: Vec<Name> = builtin
            .into_iter()
            .chain(intrinsic)
            .map(Name::new)
            .chain(declared.map(Name::new))
            .collect();
        let mut by_shortened: HashMap<u64, Vec<u32>> = HashMap::default();
        for (name, index) in names.iter().zip(0..) {
            for form in shortened(name) {
                let alike = by_shortened.entry(form).or_default();
                alike.extend((alike.len() < MOST_ALIKE).then_some(index));
            }
        }
        Self { names, by_shortened }
    }
}

impl Model {
    /// Among them is every class, enum and struct that one slip would turn into the word.
    pub(crate) fn types_like(&self, word: &str) -> impl Iterator<Item = &str> + use<'_> {
        let spellings = self.spellings.get_or_init(|| Spellings::of(self));
        let alike =
            shortened(word).into_iter().filter_map(|form| spellings.by_shortened.get(&form));
        alike.flatten().map(|&index| spellings.names[index as usize].as_str())
    }
}

/// The hashes of a word, and of the word without each of its letters.
fn shortened(word: &str) -> Vec<u64> {
    let word = if word.len() > LONGEST { Vec::new() } else { word.as_bytes().to_ascii_lowercase() };
    let mut buffer = Vec::with_capacity(word.len());
    let without = |at: usize| {
        buffer.clear();
        buffer.extend(word[..at].iter().chain(word.iter().skip(at + 1)));
        FixedState::default().hash_one(&buffer as &Vec<u8>)
    };
    (0..=word.len()).map(without).collect()
}
