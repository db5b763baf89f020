//! Finds files by the paths that games and scripts write: in any letter case, and with either slash.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::HashMap;

/// The names in each folder that has been looked into, with the time of its last change.
#[derive(Debug, Default)]
pub(crate) struct Listings(HashMap<PathBuf, (Option<SystemTime>, Vec<OsString>)>);

impl Listings {
    /// The file or folder at a written path. A name that is spelled exactly wins over another case.
    pub fn find(&mut self, start: &Path, written: &str) -> Option<PathBuf> {
        self.follow(start, written, false)
    }

    /// [`find`](Self::find), which reads a folder again if it has changed since.
    #[cfg(feature = "packages")]
    pub fn find_now(&mut self, start: &Path, written: &str) -> Option<PathBuf> {
        self.follow(start, written, true)
    }

    /// The names in a folder, in order without regard to case.
    pub fn list(&mut self, folder: &Path) -> &[OsString] {
        let (_, names) = self.0.entry(folder.to_owned()).or_insert_with(|| {
            let changed = last_change(folder);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
            names.sort_by_cached_key(|name| (name.to_ascii_lowercase(), name.clone()));
            (changed, names)
        });
        names
    }

    fn follow(&mut self, start: &Path, written: &str, is_current: bool) -> Option<PathBuf> {
        let mut parts = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        parts.try_fold(start.to_owned(), |folder, part| {
            if part == ".." {
                return folder.parent().map(Path::to_owned);
            } else if is_current
                && self.0.get(&folder).is_some_and(|it| it.0 != last_change(&folder))
            {
                self.0.remove(&folder);
            }
            self.entry(&folder, part)
        })
    }

    fn entry(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let names = self.list(folder);
        let later =
            &names[names.partition_point(|entry| letters(entry).lt(letters(name.as_ref())))..];
        let alike = later.iter().take_while(|entry| entry.eq_ignore_ascii_case(name));
        Some(folder.join(alike.min_by_key(|entry| *entry != name)?))
    }
}

fn letters(name: &OsStr) -> impl Iterator<Item = u8> {
    name.as_encoded_bytes().iter().map(u8::to_ascii_lowercase)
}

fn last_change(folder: &Path) -> Option<SystemTime> {
    folder.metadata().ok()?.modified().ok()
}

/// The real path of a file. On Windows the standard library gives `\\?\C:\…`, which no user would type.
pub fn canonicalize(path: &Path) -> std::io::Result<PathBuf> {
    #[cfg(windows)]
    return omnipath::sys_canonicalize(path);
    #[cfg(not(windows))]
    std::fs::canonicalize(path)
}
