//! The effective defaults that a model keeps for each class. They borrow nothing, and name a class by its id.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::inherited::Inherited;
use super::{Class, Value};
use crate::ast::{self, Name};
use crate::limits;
use crate::source::{RawText, Source, Span};

/// What is set in one class or subobject, with all that it inherits.
#[derive(Debug, Clone, Default)]
pub(crate) struct Slots {
    pub by_name: Inherited<Slot>,
    /// How many variables have been set.
    pub count: u32,
    /// The [level](Class::level) of the nearest class whose defaults have text that was not read. It
    /// may set any variable of that class.
    pub unread_level: Option<u32>,
    /// The steps that padding, copying and searching have taken, in the ancestors too.
    pub steps: usize,
    /// The class's own subobjects, as they are written.
    pub subobjects: Vec<ast::Subobject>,
}

/// One variable that is set.
#[derive(Debug, Clone)]
pub(crate) struct Slot {
    pub name: Name,
    pub value: Value,
    /// The slot's place in a listing.
    pub order: u32,
    /// The level of the class that last changed the value.
    pub level: u32,
    /// The last line that changed the value. A variable that only hides an inherited one has none.
    pub origin: Option<Origin>,
    pub parts: Option<Box<Parts>>,
    /// The text of a value that is unknown.
    pub written: Option<RawText>,
}

/// The lines that set single elements or members.
#[derive(Debug, Clone)]
pub(crate) struct Parts {
    pub origins: HashMap<Part, Origin>,
    /// The line that set all the others.
    pub rest: Option<Origin>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Element(usize),
    Member(Name),
}

#[derive(Debug, Clone)]
pub(crate) struct Origin {
    /// `None` for a fragment.
    pub class: Option<u32>,
    pub source: Source,
    /// A compiled value has no text.
    pub span: Option<Span>,
}

#[derive(Debug)]
pub(crate) struct SubobjectSlots {
    pub name: Name,
    /// The object's class as it is written, and its id if it is given.
    pub class: (Option<Name>, Option<u32>),
    /// The last `Begin Object` of the object.
    pub origin: Origin,
    pub slots: Arc<Slots>,
}

#[derive(Debug, Default)]
pub(crate) struct KeptDefaults {
    pub slots: OnceLock<Arc<Slots>>,
    pub subobjects: OnceLock<Inherited<SubobjectSlots>>,
}

/// The steps behind all the defaults that a model keeps. A short line can pad a huge array, and
/// each subclass can copy it.
#[derive(Debug, Default)]
pub(crate) struct KeptSteps(AtomicUsize);

impl KeptSteps {
    /// Whether there is room to keep the result of so many more steps.
    pub fn admit(&self, steps: usize) -> bool {
        let add = |kept: usize| {
            Some(kept + steps.max(usize::from(kept == 0)))
                .filter(|&sum| sum <= 2 * limits::CONTENTS)
        };
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok()
    }

    pub fn is_used(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }
}

impl<'m> Class<'m> {
    pub(crate) fn kept_defaults(self) -> &'m KeptDefaults {
        &self.entry.cache.defaults
    }

    /// A number that grows from parent to child.
    pub(crate) fn level(self) -> u32 {
        self.depth() as u32 + u32::from(self.is_fragment())
    }

    pub(crate) fn origin(self, source: &Source, span: Option<Span>) -> Origin {
        Origin {
            class: self.entry.id.filter(|_| !self.is_fragment()),
            source: source.clone(),
            span,
        }
    }
}
