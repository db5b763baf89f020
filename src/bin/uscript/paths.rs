//! Converts between the spellings of a path: as typed, absolute, through symbolic links, and real.

use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::LazyLock;

use unrealscript::load::internal::paths;
pub use unrealscript::load::internal::paths::real_path;

/// A path that a user wrote, with both `/` and `\` as this system's separator. Settings and build
/// scripts travel between systems. Paths from the disk or an editor must not pass through here.
pub fn native(path: &Path) -> PathBuf {
    let replace = |text: &str| text.replace(['/', '\\'], MAIN_SEPARATOR_STR).into();
    path.to_str().map_or_else(|| path.to_owned(), replace)
}

/// See [`paths::as_given`].
pub fn as_given(path: &Path) -> PathBuf {
    paths::as_given(&HERE.join(path))
}

/// The current folder as the shell shows it, which may be through a link.
static HERE: LazyLock<PathBuf> = LazyLock::new(|| {
    let here = std::env::current_dir().unwrap_or_default();
    let shown = std::env::var_os("PWD").map(PathBuf::from);
    shown.filter(|shown| shown.is_absolute() && real_path(shown) == here).unwrap_or(here)
});

/// See [`paths::aliases`].
pub fn aliases(path: &Path) -> Vec<PathBuf> {
    paths::aliases(&HERE.join(path))
}

/// A path that a CI service can match to the repository: without `..` or symbolic links. A relative
/// path stays relative if it leads below the current folder.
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
    path.to_string_lossy().replace(MAIN_SEPARATOR_STR, "/")
}

/// A path as short as it can be written from the current folder: through `..` if it lies in one of the
/// three folders above, and else absolute.
pub fn from_here(path: &Path) -> PathBuf {
    let (path, here) = (real_path(&as_given(path)), real_path(Path::new(".")));
    let bases = here.ancestors().take_while(|base| base.parent().is_some()).enumerate();
    let from = |(steps, base): (usize, &Path)| {
        let inside =
            path.strip_prefix(base).ok().filter(|it| steps <= 3 || it.as_os_str().is_empty())?;
        Some(PathBuf::from_iter(
            std::iter::repeat_n(Component::ParentDir, steps).chain(inside.components()),
        ))
    };
    let relative = bases.into_iter().find_map(from);
    relative.map_or(path.clone(), |it| if it.as_os_str().is_empty() { ".".into() } else { it })
}
