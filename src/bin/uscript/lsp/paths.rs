//! Between URIs and paths.

use std::path::{Component, Path, PathBuf};

use lsp_types::Url;

use crate::input::files::has_extension;
use crate::input::settings;

/// The file that a URI names. `git:/Lamp.uc` has a path too, but is another text than that file.
pub fn file_of(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok()).flatten()
}

/// Keeps the editor's spelling of a path where it can, even through symbolic links.
pub fn uri_of(path: &Path) -> Option<Url> {
    let is_plain = path.is_absolute() && path.components().all(|part| part != Component::ParentDir);
    Url::from_file_path(if is_plain { path.to_owned() } else { real(path) }).ok()
}

/// The one name of a file, also if it or its folders are deleted or not yet saved.
pub fn real(path: &Path) -> PathBuf {
    let through = |existing: &Path| {
        let mut real = existing.canonicalize().ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

pub fn is_class(uri: &Url) -> bool {
    !["uci", "ini", "toml"].iter().any(|extension| has_extension(Path::new(uri.path()), extension))
}

/// Whether the file bears on how every script is read.
pub fn is_include_or_settings(path: &Path) -> bool {
    has_extension(path, "uci")
        || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(settings::FILE_NAME))
}
