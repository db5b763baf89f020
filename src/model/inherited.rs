//! A map by name that a class shares with its ancestors, so that each class stores only its own entries.

use std::sync::Arc;

use foldhash::HashMap;

use crate::ast::Name;

/// A stack of layers, each more than twice as large as the one above it. So a lookup passes through
/// few layers, however many ancestors a class has.
#[derive(Debug)]
pub(crate) struct Inherited<T>(Option<Arc<Layer<T>>>);

#[derive(Debug)]
struct Layer<T> {
    entries: HashMap<Name, Arc<T>>,
    below: Inherited<T>,
}

impl<T> Inherited<T> {
    pub fn get(&self, name: &Name) -> Option<&Arc<T>> {
        self.layers().find_map(|layer| layer.entries.get(name))
    }

    /// Every entry, the nearest first. One that a nearer class replaces may still follow.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<T>> {
        self.layers().flat_map(|layer| layer.entries.values())
    }

    /// This map with a subclass's entries over it.
    pub fn with(&self, own: impl IntoIterator<Item = (Name, T)>) -> Self {
        let mut entries = HashMap::from_iter(own.into_iter().map(|(name, it)| (name, it.into())));
        if entries.is_empty() {
            return self.clone();
        }
        let mut below = self;
        while let Some(layer) = below.0.as_ref().filter(|it| it.entries.len() <= 2 * entries.len())
        {
            for (name, entry) in &layer.entries {
                entries.entry(name.clone()).or_insert_with(|| Arc::clone(entry));
            }
            below = &layer.below;
        }
        Self(Some(Arc::new(Layer { entries, below: below.clone() })))
    }

    fn layers(&self) -> impl Iterator<Item = &Layer<T>> {
        std::iter::successors(self.0.as_deref(), |layer| layer.below.0.as_deref())
    }
}

impl<T> Clone for Inherited<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Inherited<T> {
    fn default() -> Self {
        Self(None)
    }
}
