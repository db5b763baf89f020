//! Writes a new text into a user's file, and changes nothing else about the file.

mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::{self, OpenOptions};
use std::io;

use unrealscript::Source;

/// Replaces the file atomically, so that a crash leaves the old text or the new. If a new file
/// could not have its links, its owner or its attributes, it is written in place.
pub fn save(original: &Source, text: &str) -> io::Result<()> {
    // Through a symbolic link, the file is replaced and the link stays.
    let path = fs::canonicalize(original.path())?;
    let new = original.bytes_to_save(text)?;
    // Leave to write to the folder is no leave to change the file.
    let file = OpenOptions::new().write(true).open(&path)?;
    signals::deferred(|| match system::Successor::of(&path, &file) {
        Some(successor) => {
            drop(file);
            successor.replace_with(&new)
        }
        None => original.save(text),
    })
}
