//! Writes a new text into the file that a source was read from.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};

use super::Source;

impl Source {
    /// Writes a new text over the file, in the old one's encoding and with its byte order mark.
    ///
    /// Plain ASCII counts as UTF-8, which the games read as 8-bit text, so add nothing else to such a file.
    ///
    /// It writes in place, so the file keeps its links, owner and attributes, and it undoes a write
    /// that fails. To replace the file atomically instead, take [`bytes_to_save`](Self::bytes_to_save).
    pub fn save(&self, text: &str) -> io::Result<()> {
        let (old, new) = self.old_and_new_bytes(text)?;
        overwrite(OpenOptions::new().write(true).open(self.path())?, &old, &new)
    }

    /// What [`save`](Self::save) would write. Both fail if the file is read-only or has changed since
    /// it was read, or if a byte of it or a character of the new text would be lost.
    pub fn bytes_to_save(&self, text: &str) -> io::Result<Vec<u8>> {
        Ok(self.old_and_new_bytes(text)?.1)
    }

    fn old_and_new_bytes(&self, text: &str) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let metadata = fs::metadata(self.path())?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is no regular file"));
        } else if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let old = fs::read(self.path())?;
        if self.encode(self.text()).as_ref() != Some(&old) {
            return Err(io::Error::other(
                "it has changed, or holds bytes that would not survive being written back",
            ));
        }
        let new = self
            .encode(text)
            .ok_or_else(|| io::Error::other("its encoding cannot hold the new text"))?;
        Ok((old, new))
    }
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
