use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::expand::Expander;
use super::hash::Flags;
use super::macros::{Macro, Macros};
use crate::ast::Name;
use crate::source::Source;

/// Where a parser gets included files. Without one, a parser reads no file.
///
/// [`IncludeFolders`](crate::IncludeFolders) looks on disk. Return clones of one [`Source`] for
/// one file, and its definitions are read only once.
pub trait Includes: Send + Sync {
    /// The file that `` `include(path) `` means in `script`.
    fn find(&self, script: &Source, path: &str) -> Option<Source>;

    /// The `Globals.uci` files whose macros `script` sees. Later ones override earlier ones.
    fn globals(&self, _script: &Source) -> Vec<Source> {
        Vec::new()
    }
}

/// What all files of a run share: the user's definitions, the includes, and what was read from them.
#[derive(Clone, Default)]
pub(crate) struct Environment {
    pub(super) defines: Macros,
    /// What `Object` sets with `#define`, which holds in every class.
    pub flags: Arc<Flags>,
    includes: Option<Arc<dyn Includes>>,
    read: Arc<Mutex<HashMap<PathBuf, Reading>>>,
}

/// The definitions that some files made, if that is all they do.
struct Reading {
    sources: Vec<Source>,
    macros: Option<Arc<Macros>>,
}

impl Environment {
    pub fn define(&mut self, name: &str, text: &str) {
        self.defines.insert(Name::new(name), Some(Macro::plain(text)));
        self.read = Arc::default();
    }

    pub fn set_includes(&mut self, includes: Arc<dyn Includes>) {
        self.includes = Some(includes);
        self.read = Arc::default();
    }

    /// The value of a flag that the script itself does not set.
    pub(super) fn flag(&self, name: &Name) -> Option<bool> {
        let by_user = || Some(!matches!(&*self.defines.get(name)?.as_ref()?.body, "0" | ""));
        self.flags.get(name).copied().or_else(by_user)
    }

    pub(super) fn find(&self, script: &Source, path: &str) -> Option<Source> {
        self.includes.as_ref()?.find(script, path)
    }

    pub(super) fn globals(&self, script: &Source) -> Option<Arc<Macros>> {
        let sources = self.includes.as_ref()?.globals(script);
        let folder = script.path().parent().unwrap_or(Path::new(""));
        self.read_once(folder, &sources, || {
            Some(Expander::new(script, self, None).globals(&sources))
        })
    }

    /// The macros of an include that only defines macros, whatever is defined before it.
    pub(super) fn plain_definitions(&self, include: &Source) -> Option<Arc<Macros>> {
        let read = || Expander::new(include, self, None).plain_definitions();
        self.read_once(include.path(), std::slice::from_ref(include), read)
    }

    fn read_once(
        &self,
        key: &Path,
        sources: &[Source],
        read: impl FnOnce() -> Option<Macros>,
    ) -> Option<Arc<Macros>> {
        let lock = || self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let is_current = |reading: &&Reading| {
            reading.sources.iter().map(Source::identity).eq(sources.iter().map(Source::identity))
        };
        if let Some(reading) = lock().get(key).filter(is_current) {
            return reading.macros.clone();
        }
        let macros = read().map(Arc::new);
        lock()
            .insert(key.to_owned(), Reading { sources: sources.to_vec(), macros: macros.clone() });
        macros
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment").field("defines", &self.defines.keys()).finish_non_exhaustive()
    }
}
