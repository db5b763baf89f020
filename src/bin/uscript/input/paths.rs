//! The names that one file has.

#[cfg(not(windows))]
use std::fs::canonicalize;
use std::path::{Path, PathBuf};

// The standard library's function gives `\\?\C:\…`, which no user would type.
#[cfg(windows)]
use omnipath::sys_canonicalize as canonicalize;

/// The one name of a file, also if it or its folders are deleted or not yet saved.
pub fn real_path(path: &Path) -> PathBuf {
    let through = |existing: &Path| {
        let mut real = canonicalize(existing).ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

/// A path with this system's separator. Settings and build scripts travel between systems.
pub fn native(path: &Path) -> PathBuf {
    match path.to_str() {
        Some(text) if cfg!(windows) => text.replace('/', "\\").into(),
        Some(text) if text.contains('\\') && !path.exists() => text.replace('\\', "/").into(),
        _ => path.to_owned(),
    }
}
