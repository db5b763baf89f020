//! A file's path as a CI service can match it to the repository.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use crate::input::paths::real_path;

/// Without `..` or symbolic links. A relative path stays so, if it leads below the current folder.
pub fn resolved(path: &Path) -> PathBuf {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| real_path(Path::new(".")));
    let real = real_path(path);
    match real.strip_prefix(&*HERE) {
        Ok(inside) if path.is_relative() => inside.to_owned(),
        _ => real,
    }
}

/// Git and GitHub know only `/`, on Windows too.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
