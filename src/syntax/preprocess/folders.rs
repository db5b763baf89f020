//! [`IncludeFolders`]: finds include files and `Globals.uci` on disk.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use super::Includes;
use crate::source::{Listings, Source, canonicalize};

const GLOBALS: &str = "Globals.uci";
/// XCOM 2's build tools append this file, which lies beside the mod's packages, to `Core`'s globals.
const EXTRA_GLOBALS: &str = "extra_globals.uci";

/// Finds includes on disk, in any letter case and with either slash.
///
/// It reads only below the folders that it is given and the script's own tree: the script's folder
/// or, under `Package/Classes`, the folder that holds the packages. Neither `..` nor a symbolic
/// link leads out. Each file is read once, so make a new one to see changes.
#[derive(Debug, Default)]
pub struct IncludeFolders {
    folders: Vec<PathBuf>,
    named_globals: Vec<Source>,
    cache: Mutex<Cache>,
}

#[derive(Debug, Default)]
struct Cache {
    /// By the script's folder as given and the path as written.
    found: HashMap<(OsString, String), Option<Source>>,
    /// By the script's folder as given: the globals of all packages, and the script's own.
    globals: HashMap<OsString, (Arc<[Source]>, Option<Source>)>,
    /// The globals of all packages, by the folders that they are looked for in.
    shared_globals: HashMap<Vec<PathBuf>, Arc<[Source]>>,
    listings: Listings,
    files: HashMap<PathBuf, Option<Source>>,
}

impl IncludeFolders {
    /// Looks only in each script's own tree.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also looks in this folder, which may hold `.uci` files or packages.
    pub fn folder(mut self, folder: impl AsRef<Path>) -> Self {
        let folder =
            canonicalize(folder.as_ref()).ok().filter(|folder| !self.folders.contains(folder));
        self.folders.extend(folder);
        self
    }

    /// Also gives every script the macros of this file, after those of the `Globals.uci` files of
    /// other packages.
    pub fn globals_file(mut self, file: impl AsRef<Path>) -> Self {
        let known = canonicalize(file.as_ref())
            .ok()
            .and_then(|real| self.cache().files.get(&real).cloned());
        self.named_globals.extend(known.unwrap_or_else(|| read_file(file.as_ref())));
        self
    }

    /// Takes this text for the file of its path, as an editor does before it saves. The file must exist.
    pub fn unsaved(mut self, text: Source) -> Self {
        let Ok(real) = canonicalize(text.path()) else { return self };
        let is_same = |file: &&mut Source| canonicalize(file.path()).is_ok_and(|file| file == real);
        self.named_globals.iter_mut().filter(is_same).for_each(|file| *file = text.clone());
        self.cache().files.insert(real, Some(text));
        self
    }

    /// `Core`'s globals come first, then `extra_globals.uci`, then the other packages'.
    fn globals_of_packages(&self, cache: &mut Cache, holders: &[PathBuf]) -> Arc<[Source]> {
        let (mut found, mut seen) = (Vec::new(), HashSet::default());
        for holder in holders.iter().rev() {
            let names = cache
                .listings
                .list(holder)
                .iter()
                .filter(|name| Path::new(name).extension().is_none());
            let packages: Vec<PathBuf> =
                names.map(|name| holder.join(name)).chain([holder.clone()]).collect();
            found.extend(
                packages.iter().filter_map(|package| cache.read(package, GLOBALS, holders)),
            );
        }
        found.reverse();
        found.retain(|source| seen.insert(source.identity()));
        found.reverse();
        let package =
            |source: &Source| source.path().parent()?.file_name().map(OsStr::to_ascii_lowercase);
        let (core, others): (Vec<_>, Vec<_>) = found
            .into_iter()
            .partition(|source| package(source).is_some_and(|name| name == "core"));
        let extra =
            holders.iter().rev().filter_map(|holder| cache.read(holder, EXTRA_GLOBALS, holders));
        let extra = extra.filter(|source| seen.insert(source.identity()));
        core.into_iter()
            .chain(extra)
            .chain(others)
            .chain(self.named_globals.iter().cloned())
            .collect()
    }

    /// Where one script's includes are looked for, nearest first. They must lie below one of these.
    fn search(&self, script: &Source) -> Vec<PathBuf> {
        [script_tree(script), self.folders.clone()].concat()
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Includes for IncludeFolders {
    fn find(&self, script: &Source, path: &str) -> Option<Source> {
        let key = (folder_as_given(script), path.to_owned());
        let mut cache = self.cache();
        if let Some(found) = cache.found.get(&key) {
            return found.clone();
        }
        let search = self.search(script);
        let found = search.iter().find_map(|start| cache.read(start, path, &search));
        cache.found.insert(key, found.clone());
        found
    }

    /// The globals of all packages, since the compiler keeps the macros of each earlier package. The
    /// script's own file follows, perhaps once more, so that all packages share what precedes it.
    fn globals(&self, script: &Source) -> Vec<Source> {
        let (key, mut cache) = (folder_as_given(script), self.cache());
        if !cache.globals.contains_key(&key) {
            let starts = self.search(script);
            // The first two folders are the script's own package.
            let (own, holders) = starts.split_at(script_tree(script).len().min(2));
            let shared = cache.shared_globals.get(holders).cloned().unwrap_or_else(|| {
                let shared = self.globals_of_packages(&mut cache, holders);
                cache.shared_globals.insert(holders.to_vec(), Arc::clone(&shared));
                shared
            });
            let own = own.iter().find_map(|folder| cache.read(folder, GLOBALS, &starts));
            cache.globals.insert(key.clone(), (shared, own));
        }
        let (shared, own) = &cache.globals[&key];
        let is_last =
            |own: &&Source| shared.last().is_some_and(|last| last.identity() == own.identity());
        shared.iter().chain(own.iter().filter(|own| !is_last(own))).cloned().collect()
    }
}

/// The script's folder and, under `Package/Classes`, its package and the folder that holds that.
fn script_tree(script: &Source) -> Vec<PathBuf> {
    let Some((folder, package)) = script.folder().zip(script.package_folder()) else {
        return Vec::new();
    };
    let above = [Some(package.as_path()), package.parent()]
        .into_iter()
        .flatten()
        .filter(|_| folder != package);
    [folder.as_path()]
        .into_iter()
        .chain(above)
        .filter_map(|start| canonicalize(start).ok())
        .collect()
}

fn folder_as_given(script: &Source) -> OsString {
    let is_file = script.has_extension("uc");
    script.path().with_file_name(if is_file { "*.uc" } else { "" }).into()
}

impl Cache {
    fn read(&mut self, start: &Path, written: &str, trees: &[PathBuf]) -> Option<Source> {
        let path = canonicalize(&self.listings.find(start, written)?).ok()?;
        trees.iter().find(|tree| path.starts_with(tree))?;
        self.files.entry(path).or_insert_with_key(|path| read_file(path)).clone()
    }
}

fn read_file(path: &Path) -> Option<Source> {
    // A device or a pipe could block for ever.
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let here = std::env::current_dir().unwrap_or_default();
    Source::read(path.strip_prefix(here).unwrap_or(path)).ok()
}
