//! Compares paths as the games' own system does: without regard to case, and through links.

use std::path::{Component, Path, PathBuf};

use crate::source::canonicalize;
pub use crate::source::has_extension;

/// The canonical path of a file, also if the file or its folders are deleted or not yet saved.
pub fn real_path(path: &Path) -> PathBuf {
    let through = |existing: &Path| {
        let mut real = canonicalize(existing).ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

/// An absolute path without `.` or `..` that keeps the symbolic links which the user named.
pub fn as_given(path: &Path) -> PathBuf {
    let mut given = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            // Above a link lies the parent of its target.
            Component::ParentDir if given.is_symlink() => given = real_path(&given.join(part)),
            Component::ParentDir => _ = given.pop(),
            other => given.push(other),
        }
    }
    given
}

/// A path's aliases: its absolute spellings from [`as_given`] to [`real_path`], with one more link
/// resolved in each. If `/mod/Pack` is a link, `Pack/A.uc` is `/mod/Pack/A.uc` and
/// `/store/Pack/A.uc`.
pub fn aliases(path: &Path) -> Vec<PathBuf> {
    let (given, mut aliases) = (as_given(path), Vec::new());
    for start in given.ancestors() {
        let mut alias = real_path(start);
        let has_no_link = alias == start;
        alias.extend(given.strip_prefix(start).into_iter().flatten());
        aliases.push(alias);
        if has_no_link {
            break;
        }
    }
    aliases.dedup();
    aliases.reverse();
    aliases
}

/// Whether a file is like `._Lamp.uc`, which macOS adds in archives and on foreign disks.
pub fn is_macos_metadata(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

/// Whether a path's last part is this name, in any case.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|actual| actual.eq_ignore_ascii_case(name))
}
