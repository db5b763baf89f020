//! Finds the files that paths and wildcards stand for.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use walkdir::{DirEntry, WalkDir};

use super::error::LoadError;
use super::paths::{has_extension, is_macos_metadata, is_named, real_path};

/// The files below some paths, in a fixed order, each once. Links are followed.
#[derive(Debug, Clone, Default)]
pub struct FileSearch {
    /// The files that were found.
    pub files: Vec<PathBuf>,
    /// The paths that were folders.
    pub folders: Vec<PathBuf>,
    /// The paths that were files or folders, with their wildcards expanded.
    pub named: Vec<PathBuf>,
    /// The symbolic links to folders that lie below the named folders.
    pub links: Vec<PathBuf>,
    /// The paths that could not be read.
    pub errors: Vec<LoadError>,
    /// The folders below the named folders that hold a `Classes` folder.
    pub(super) packages: Vec<PathBuf>,
    real_folders: HashSet<PathBuf>,
    real_files: HashSet<PathBuf>,
}

impl FileSearch {
    /// A path may have the wildcards `*`, `?` and `**`. A named file always counts, and a file in a
    /// folder needs one of the extensions, in any case.
    pub fn new(paths: &[PathBuf], extensions: &[&str]) -> Self {
        let mut found = Self::default();
        for path in paths.iter().cloned().flat_map(expand) {
            found.named.push(path.clone());
            match fs::metadata(&path) {
                Ok(metadata) if metadata.is_dir() => found.add_folder(path, extensions),
                Ok(_) => found.add_file(path),
                Err(_) if path.iter().any(has_wildcard) => {
                    let reason = "no file or folder matches this pattern";
                    found.errors.push(LoadError::new("read", &path, reason));
                }
                Err(error) => found.errors.push(LoadError::new("read", &path, error)),
            }
        }
        found
    }

    /// The scripts below some paths, and the compiled packages of each folder among them that has no script.
    pub fn classes(paths: &[PathBuf]) -> Self {
        let mut found = Self::new(paths, &["uc"]);
        let others = found.folders.iter().filter(|folder| !found.holds_file_below(folder));
        let packages = Self::new(&Vec::from_iter(others.cloned()), &["u"]);
        packages.files.into_iter().for_each(|package| found.add_file(package));
        found
    }

    /// The named folders, and those below them that hold an engine's packages, whose macros all mods see.
    pub fn include_folders(&self) -> Vec<PathBuf> {
        let is_core = |package: &&PathBuf| is_named(package, "Core");
        let holders = self.packages.iter().filter(is_core).filter_map(|core| core.parent());
        self.folders.iter().cloned().chain(holders.map(Path::to_owned)).collect()
    }

    /// Whether a file was found, under this path or another.
    pub fn holds(&self, file: &Path) -> bool {
        let real = real_path(file);
        self.real_files.contains(&real)
            || real.parent().is_some_and(|folder| self.real_folders.contains(folder))
    }

    /// Whether a file was found below a folder, or a script lies there that was found under another path.
    pub(super) fn holds_file_below(&self, folder: &Path) -> bool {
        self.files.iter().any(|file| file.starts_with(folder))
            || !Self::new(&[folder.to_owned()], &["uc"]).files.is_empty()
    }

    fn add_file(&mut self, path: PathBuf) {
        let is_searched_for = has_extension(&path, "uc");
        if !(is_searched_for && self.holds(&path)) && self.real_files.insert(real_path(&path)) {
            self.files.push(path);
        }
    }

    /// Links are followed last, so that a folder which a link leads to as well keeps its own name.
    fn add_folder(&mut self, folder: PathBuf, extensions: &[&str]) {
        let (first_file, first_link) = (self.files.len(), self.links.len());
        self.walk(&folder, extensions, false);
        let mut next_link = first_link;
        while let Some(link) = self.links.get(next_link).cloned() {
            self.walk(&link, extensions, true);
            next_link += 1;
        }
        if next_link > first_link {
            self.files[first_file..].sort();
        }
        self.folders.push(folder);
    }

    fn walk(&mut self, folder: &Path, extensions: &[&str], is_linked: bool) {
        let is_wanted = |path: &Path| {
            extensions.iter().any(|it| has_extension(path, it)) && !is_macos_metadata(path)
        };
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        // The walk follows no link, so the real path of a folder below needs no system call.
        let real_root = real_path(folder);
        let mut entries = WalkDir::new(folder).sort_by(by_name).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let error = error.io_error().map(|why| LoadError::new("read", path, why));
                    self.errors.extend(error);
                    continue;
                }
            };
            let (path, kind) = (entry.path(), entry.file_type());
            // The folder that was named is no package below itself.
            let is_below = entry.depth() > 1 || entry.depth() == 1 && is_linked;
            if is_below && entry.file_name().eq_ignore_ascii_case("Classes") {
                self.packages.extend(path.parent().map(Path::to_owned));
            }
            if kind.is_dir() || entry.depth() == 0 {
                // A folder that links lead to twice is read once, which also ends every loop.
                let real = real_root.join(path.strip_prefix(folder).unwrap_or(path));
                if entry.file_name() == ".git" || !self.real_folders.insert(real) {
                    entries.skip_current_dir();
                }
            } else if kind.is_symlink() && path.is_dir() {
                self.links.push(entry.into_path());
            } else if is_wanted(path) {
                // A link that leads nowhere is kept, and fails when it is read.
                let is_file =
                    kind.is_file() || kind.is_symlink() && (path.is_file() || !path.exists());
                if is_file
                    && (self.real_files.is_empty() || !self.real_files.contains(&real_path(path)))
                {
                    self.files.push(entry.into_path());
                }
            }
        }
    }
}

/// The paths that `*` and `?` match, ignoring case, since Windows shells pass them on as typed.
/// A path that exists as written, or matches nothing, stands for itself.
fn expand(path: PathBuf) -> Vec<PathBuf> {
    if path.exists() || !path.iter().any(has_wildcard) {
        return vec![path];
    }
    let mut matches = vec![PathBuf::new()];
    for part in &path {
        let folders = matches.iter();
        matches = match has_wildcard(part) {
            true => folders.flat_map(|folder| matching(folder, &part.to_string_lossy())).collect(),
            false => folders.map(|folder| folder.join(part)).filter(|path| path.exists()).collect(),
        };
    }
    // `Classes\*` means the scripts there, not every file.
    let names_extension =
        path.extension().is_some_and(|extension| !extension.to_string_lossy().contains('*'));
    matches.retain(|path| names_extension || path.is_dir() || has_extension(path, "uc"));
    if matches.is_empty() { vec![path] } else { matches }
}

/// The `?` of Windows' prefix `\\?\` is no wildcard.
fn has_wildcard(part: &OsStr) -> bool {
    Path::new(part).file_name().is_some() && part.to_string_lossy().contains(['*', '?'])
}

fn matching(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    // Only `*` and `?` are special, as on Windows.
    let escaped: String = pattern
        .chars()
        .map(|c| if "[]{}".contains(c) { format!("[{c}]") } else { c.to_string() })
        .collect();
    let Ok(glob) = GlobBuilder::new(&escaped).case_insensitive(true).build() else {
        return Vec::new();
    };
    let (matcher, is_recursive) = (glob.compile_matcher(), pattern == "**");
    let start = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let (least, most) = if is_recursive { (0, usize::MAX) } else { (1, 1) };
    let walk = WalkDir::new(start).min_depth(least).max_depth(most);
    let is_match = |entry: &DirEntry| match is_recursive {
        true => entry.file_type().is_dir(),
        false => matcher.is_match(entry.file_name()) && !is_macos_metadata(entry.path()),
    };
    let entries = walk.sort_by_file_name().into_iter().flatten().filter(is_match);
    entries.filter_map(|entry| Some(folder.join(entry.path().strip_prefix(start).ok()?))).collect()
}
