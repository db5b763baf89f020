//! Writes a new text into a user's file, and changes nothing else about the file.

mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};

use unrealscript::Source;

/// Replaces the file atomically, so that a crash leaves the old text or the new. If a new file
/// could not have its links, its owner or its attributes, it is written in place.
pub fn save(original: &Source, text: &str) -> io::Result<()> {
    // Through a symbolic link, the file is replaced and the link stays.
    let path = fs::canonicalize(original.path())?;
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let old = fs::read(&path)?;
    if original.encode(original.text()).as_ref() != Some(&old) {
        return Err(io::Error::other(
            "it has changed, or holds bytes that would not survive being written back",
        ));
    }
    let new = original
        .encode(text)
        .ok_or_else(|| io::Error::other("its encoding cannot hold the new text"))?;
    // Leave to write to the folder is no leave to change the file.
    let file = OpenOptions::new().write(true).open(&path)?;
    signals::deferred(|| match system::Successor::of(&path, &file) {
        Some(successor) => {
            drop(file);
            successor.replace_with(&new)
        }
        None => overwrite(file, &old, &new),
    })
}

/// The file grows first, so that a full disk fails the write before any old byte is lost.
fn overwrite(mut file: File, old: &[u8], new: &[u8]) -> io::Result<()> {
    let shared = old.len().min(new.len());
    let mut write = |at: usize, bytes: &[u8], length: usize| {
        file.seek(SeekFrom::Start(at as u64))?;
        file.write_all(bytes)?;
        file.set_len(length as u64)?;
        file.sync_all()
    };
    write(shared, &new[shared..], old.len().max(new.len()))
        .inspect_err(|_| _ = write(0, &[], old.len()))?;
    write(0, &new[..shared], new.len()).inspect_err(|_| _ = write(0, old, old.len()))
}
