//! Hands class data to a model, either at once or when a lookup first needs it.
//!
//! A lazy class starts as its header alone, with the names that it may export to all other classes.
//! So a lookup reads only the classes that it passes through. A compiled class also has the names that its
//! package lists, and may start as a stub, without its text.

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
    /// any other words. A stub leaves out its enum values.
    pub exported: Vec<u64>,
    pub listed: Option<Listed>,
    read: Box<Reader>,
    /// The class data before UE3, and from UE3 on. The two read strings differently.
    whole: [OnceLock<Arc<ClassData>>; 2],
}

type Reader = dyn Fn(Dialect) -> Arc<ClassData> + Send + Sync + UnwindSafe + RefUnwindSafe;

/// What a compiled package's tables show of a lazy class.
pub(crate) struct Listed {
    /// The names of its members of one of the [`LISTED`] kinds, or of its types. `None` if only its text can tell.
    pub names: Box<Lister>,
    /// Whether the head has a stand-in for the text, with only the class's name and parent.
    pub is_stub: bool,
}

type Lister = dyn Fn(Kinds) -> Option<Vec<Name>> + Send + Sync + UnwindSafe + RefUnwindSafe;

impl Provider {
    pub fn eager(data: ClassData) -> Self {
        Self { head: Arc::new(data), lazy: None }
    }

    pub fn lazy(
        head: ClassData,
        exported: Vec<u64>,
        listed: Option<Listed>,
        read: Box<Reader>,
    ) -> Self {
        let lazy = Lazy { exported, listed, read, whole: Default::default() };
        Self { head: Arc::new(head), lazy: Some(Arc::new(lazy)) }
    }

    pub fn listed(&self) -> Option<&Listed> {
        self.lazy.as_ref()?.listed.as_ref()
    }

    pub fn is_stub(&self) -> bool {
        self.listed().is_some_and(|listed| listed.is_stub)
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
