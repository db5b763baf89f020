use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::Includes;
use crate::source::Source;

const GLOBALS: &str = "Globals.uci";

/// Finds includes on disk, in any letter case and with either slash.
///
/// It reads only below the folders that it is given and the script's own tree: the script's folder
/// or, under `Package/Classes`, the folder that holds the packages. Neither `..` nor a symbolic
/// link leads out. Each file is read once, so make a new one to see changes.
#[derive(Debug, Default)]
pub struct IncludeFolders {
    folders: Vec<PathBuf>,
    cache: Mutex<Cache>,
}

#[derive(Debug, Default)]
struct Cache {
    /// By the script's folder as given and the path as written.
    found: HashMap<(PathBuf, String), Option<Source>>,
    globals: HashMap<PathBuf, Vec<Source>>,
    listings: HashMap<PathBuf, Vec<PathBuf>>,
    files: HashMap<PathBuf, Option<Source>>,
}

/// Where one script's includes are looked for, nearest first, and where they must lie.
struct Search {
    starts: Vec<PathBuf>,
    trees: Vec<PathBuf>,
}

impl IncludeFolders {
    /// Looks only in each script's own tree.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also looks in this folder, which may hold `.uci` files or packages.
    pub fn folder(mut self, folder: impl AsRef<Path>) -> Self {
        let folder = fs::canonicalize(folder).ok().filter(|folder| !self.folders.contains(folder));
        self.folders.extend(folder);
        self
    }

    fn search(&self, script: &Source) -> Search {
        let mut starts = Vec::new();
        if let (Some(folder), Some(package)) = (script.folder(), script.package_folder()) {
            let above = if folder == package { 1 } else { 3 };
            starts.extend(
                folder.ancestors().take(above).filter_map(|start| fs::canonicalize(start).ok()),
            );
        }
        let trees = starts.iter().chain(&self.folders).cloned().collect();
        starts.extend_from_slice(&self.folders);
        Search { starts, trees }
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
        let found = search.starts.iter().find_map(|start| cache.read(start, path, &search));
        cache.found.insert(key, found.clone());
        found
    }

    /// `Core`'s first and the script's own last, with those of the other packages between: the
    /// compiler keeps the macros of every package that it built before.
    fn globals(&self, script: &Source) -> Vec<Source> {
        let key = folder_as_given(script);
        let mut cache = self.cache();
        if let Some(found) = cache.globals.get(&key) {
            return found.clone();
        }
        let search = self.search(script);
        let mut packages: Vec<PathBuf> = Vec::new();
        for start in search.starts.iter().rev() {
            packages.extend(
                cache.list(start).iter().filter(|entry| entry.extension().is_none()).cloned(),
            );
            packages.push(start.clone());
        }
        let mut found: Vec<Source> = Vec::new();
        for source in packages.iter().filter_map(|package| cache.read(package, GLOBALS, &search)) {
            found.retain(|earlier| earlier.identity() != source.identity());
            found.push(source);
        }
        let package =
            |source: &Source| source.path().parent()?.file_name().map(OsStr::to_ascii_lowercase);
        found.sort_by_key(|source| package(source).is_none_or(|name| name != "core"));
        cache.globals.insert(key, found.clone());
        found
    }
}

fn folder_as_given(script: &Source) -> PathBuf {
    let is_file = script.has_extension("uc");
    script.path().with_file_name(if is_file { "*.uc" } else { "" })
}

impl Cache {
    fn read(&mut self, start: &Path, written: &str, search: &Search) -> Option<Source> {
        let mut path = start.to_owned();
        for part in written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            path = match part {
                ".." => path.parent()?.to_owned(),
                _ => self.entry(&path, part)?,
            };
        }
        let path = fs::canonicalize(path).ok()?;
        search.trees.iter().find(|tree| path.starts_with(tree))?;
        self.files.entry(path).or_insert_with_key(|path| read_file(path)).clone()
    }

    /// The entry of this name, spelled exactly or else in another case.
    fn entry(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let entries = self.list(folder);
        let exact = entries.iter().find(|entry| entry.file_name().is_some_and(|own| own == name));
        let is_alike =
            |entry: &&PathBuf| entry.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        exact.or_else(|| entries.iter().find(is_alike)).cloned()
    }

    fn list(&mut self, folder: &Path) -> &[PathBuf] {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
            paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            paths
        })
    }
}

fn read_file(path: &Path) -> Option<Source> {
    // A device or a pipe could block for ever.
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let here = std::env::current_dir().unwrap_or_default();
    Source::read(path.strip_prefix(here).unwrap_or(path)).ok()
}
