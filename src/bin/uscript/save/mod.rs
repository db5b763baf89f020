//! Writes a new text into a user's file, and changes nothing else about the file. This folder
//! imports nothing from the rest of the command.

mod signals;
#[cfg(unix)]
mod unix;

use std::io;

use unrealscript::Source;

pub use signals::deferred;

/// On Unix, the file is replaced atomically if a new file can have its links, owner and attributes.
/// Otherwise it is written in place, which on Windows alone keeps its owner and access list.
pub fn save(original: &Source, text: &str) -> io::Result<()> {
    deferred(|| {
        #[cfg(unix)]
        if unix::replace(original.path(), &original.bytes_to_save(text)?)? {
            return Ok(());
        }
        original.save(text)
    })
}
