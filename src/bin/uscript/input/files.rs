//! Finds and reads the files that the command line names, among which `-` is standard input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use unrealscript::load::internal::FileSearch;
pub use unrealscript::load::internal::paths::{has_extension, is_macos_metadata, is_named};
use unrealscript::{Source, limits};

use crate::failure::Failure;

pub const STANDARD_INPUT: &str = "-";
/// The path that reports give for text from the command line.
pub const ARGUMENT: &str = "<text>";

/// What `search` finds below the paths, and then standard input if they name it.
pub fn with_input(paths: &[PathBuf], search: impl FnOnce(&[PathBuf]) -> FileSearch) -> FileSearch {
    let (input, on_disk): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|path| path == Path::new(STANDARD_INPUT));
    let mut found = search(&on_disk);
    found.files.extend(input.first().cloned());
    found.named.extend(input.first().cloned());
    found
}

pub fn read(path: &Path) -> Result<Source, Failure> {
    let source = if path == Path::new(STANDARD_INPUT) {
        standard_input().map(|bytes| Source::from_bytes(STANDARD_INPUT, bytes))
    } else {
        Source::read(path)
    };
    source.map_err(|error| Failure::cannot("read", path, error))
}

/// Reads no more than it takes to see that the text is too large, even in UTF-16.
pub fn standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().take(2 * limits::FILE_SIZE as u64 + 8).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn is_localization(path: &Path) -> bool {
    has_any_extension(path, Source::LANGUAGES)
}

pub fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path, extension))
}

/// Whether a file is read with the parser of config files.
pub fn is_config(path: &Path) -> bool {
    has_extension(path, "ini") || is_localization(path)
}
