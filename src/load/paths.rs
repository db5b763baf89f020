//! Compares paths as the games' own system does: without regard to case, and through links.

#[cfg(not(windows))]
use std::fs::canonicalize;
use std::path::{Path, PathBuf};

// The standard library's function gives `\\?\C:\…`, which no user would type.
#[cfg(windows)]
use omnipath::sys_canonicalize as canonicalize;

/// The canonical path of a file, also if the file or its folders are deleted or not yet saved.
pub fn real_path(path: &Path) -> PathBuf {
    let through = |existing: &Path| {
        let mut real = canonicalize(existing).ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

/// Whether a file is like `._Lamp.uc`, which macOS adds in archives and on foreign disks.
pub fn is_macos_metadata(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

/// Whether a path has this extension, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Whether a path's last part is this name, in any case.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|actual| actual.eq_ignore_ascii_case(name))
}
