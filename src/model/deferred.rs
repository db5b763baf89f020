//! References that are read when something first needs them.
//!
//! Such a class starts as a summary of its header, with [clues](Deferred::clues) to the names that
//! it may give to all other classes. So a lookup reads only the classes that it passes through.

use std::fmt;
use std::hash::BuildHasher;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::{Class, Model, Slot, Summary};
use crate::ast::Name;
use crate::source::Dialect;

/// The clue of every class that has an enum, since its implicit last value is written nowhere.
pub(crate) const IMPLICIT_VALUE: &str = "_MAX";

pub(crate) struct Deferred {
    /// Among these are its enums, their values, its structs and its states.
    clues: Vec<u64>,
    read: AssertUnwindSafe<Box<Reader>>,
    /// As it is read before UE3, and from UE3 on.
    whole: [OnceLock<Arc<Summary>>; 2],
}

/// Which deferred classes may declare a name.
#[derive(Debug, Default)]
pub(super) struct Candidates {
    by_clue: OnceLock<Index>,
    /// It takes the reading of them all, which only a mistake in the code calls for.
    by_any_name: OnceLock<Index>,
}

type Reader = dyn Fn(Dialect) -> Arc<Summary> + Send + Sync;
type Index = HashMap<u64, Vec<usize>>;

impl Deferred {
    pub fn new<'a>(
        clues: impl Iterator<Item = &'a str>,
        read: impl Fn(Dialect) -> Arc<Summary> + Send + Sync + 'static,
    ) -> Self {
        let clues = clues.map(|word| key(&Name::new(word))).collect();
        Self { clues, read: AssertUnwindSafe(Box::new(read)), whole: Default::default() }
    }

    pub(super) fn whole(&self, dialect: Dialect) -> &Summary {
        self.whole[usize::from(dialect >= Dialect::Ue3)].get_or_init(|| (self.read.0)(dialect))
    }
}

impl fmt::Debug for Deferred {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deferred").finish_non_exhaustive()
    }
}

impl Model {
    /// What the deferred classes declare under a name, in their order. With `is_global`, only the
    /// enums, their values, the structs and the states are sure to be among it.
    pub(super) fn deferred_declarers(&self, name: &Name, is_global: bool) -> Vec<(usize, Slot)> {
        let index = match is_global {
            true => self.candidates.by_clue.get_or_init(|| self.index(|_, own| own.clues.clone())),
            false => self.candidates.by_any_name.get_or_init(|| {
                self.index(|class, _| class.summary().slots().map(|(own, _)| key(own)).collect())
            }),
        };
        if index.is_empty() {
            return Vec::new();
        }
        let may_be_implicit = is_global && name.to_ascii_uppercase().contains(IMPLICIT_VALUE);
        let with_enums = may_be_implicit.then(|| index.get(&key(&Name::new(IMPLICIT_VALUE))));
        let of_class = |&id: &usize| self.class_at(id).own(name).map(move |slot| (id, slot));
        let mut ids = index.get(&key(name)).cloned().unwrap_or_default();
        ids.extend(with_enums.flatten().into_iter().flatten());
        ids.sort_unstable();
        ids.dedup();
        ids.iter().flat_map(of_class).collect()
    }

    fn index(&self, keys: impl Fn(Class<'_>, &Deferred) -> Vec<u64>) -> Index {
        let mut index = Index::default();
        for (id, head) in self.summaries.iter().enumerate() {
            for key in head.deferred.iter().flat_map(|own| keys(self.class_at(id), own)) {
                let ids = index.entry(key).or_default();
                ids.extend((ids.last() != Some(&id)).then_some(id));
            }
        }
        index
    }
}

fn key(name: &Name) -> u64 {
    FixedState::default().hash_one(name)
}
