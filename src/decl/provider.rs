//! Hands class data to a model, either at once or when a lookup first needs it.
//!
//! A lazy class starts as its header alone, with the names that it may export to all other classes.
//! So a lookup reads only the classes that it passes through. A listed class starts even without its text: its
//! head is a stub with its name and parent, and its package's tables give its members' names.

use std::fmt;
use std::hash::BuildHasher;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use foldhash::fast::FixedState;

use super::class::ClassData;
use super::names::Kinds;
use crate::ast::Name;
use crate::source::Dialect;

/// Every class that has an enum exports this word, since an implicit last value is written nowhere.
pub(crate) const IMPLICIT_VALUE: &str = "_MAX";

/// The kinds that a package lists, beside those that a class [exports](Lazy::exported).
pub(crate) const LISTED: [Kinds; 4] =
    [Kinds::VAR, Kinds::CONST, Kinds::ANY_FUNCTION, Kinds::ENUM_VALUE];

#[derive(Debug, Clone)]
pub(crate) struct Provider {
    /// The class data. For a lazy class it ends after the header.
    pub head: Arc<ClassData>,
    pub lazy: Option<Arc<Lazy>>,
}

pub(crate) struct Lazy {
    /// The [`name_hash`] of each enum, enum value, struct and state that has no syntax error, and of
    /// any other words. A listed class leaves out its enum values.
    pub exported: Vec<u64>,
    pub listed: Option<Box<Lister>>,
    read: Box<Reader>,
    /// The class data before UE3, and from UE3 on. The two read strings differently.
    whole: [OnceLock<Arc<ClassData>>; 2],
}

type Reader = dyn Fn(Dialect) -> Arc<ClassData> + Send + Sync + UnwindSafe + RefUnwindSafe;

/// The names of a listed class's members of one of the [`LISTED`] kinds, or of its types. `None` if only
/// its text can tell.
pub(crate) type Lister =
    dyn Fn(Kinds) -> Option<Vec<Name>> + Send + Sync + UnwindSafe + RefUnwindSafe;

impl Provider {
    pub fn eager(data: ClassData) -> Self {
        Self { head: Arc::new(data), lazy: None }
    }

    pub fn lazy(
        head: ClassData,
        exported: Vec<u64>,
        listed: Option<Box<Lister>>,
        read: Box<Reader>,
    ) -> Self {
        let lazy = Lazy { exported, listed, read, whole: Default::default() };
        Self { head: Arc::new(head), lazy: Some(Arc::new(lazy)) }
    }

    pub fn listed(&self) -> Option<&Lister> {
        self.lazy.as_ref()?.listed.as_deref()
    }

    /// All of the class data. A lazy class is read here.
    #[inline]
    pub fn whole(&self, dialect: Dialect) -> &ClassData {
        let Some(lazy) = &self.lazy else { return &self.head };
        lazy.whole[usize::from(dialect >= Dialect::Ue3)].get_or_init(|| (lazy.read)(dialect))
    }
}

impl fmt::Debug for Lazy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lazy").finish_non_exhaustive()
    }
}

pub(crate) fn name_hash(name: &Name) -> u64 {
    FixedState::default().hash_one(name)
}
