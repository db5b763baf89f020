use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use atomic_write_file::unix::OpenOptionsExt;
use xattr::FileExt;

/// A new file with all but the text of an old one. On Linux it has no name until it is whole.
pub struct Successor(AtomicWriteFile);

impl Successor {
    /// `None` if no new file can stand in for the old one.
    pub fn of(path: &Path, old: &File) -> Option<Self> {
        let metadata = old.metadata().ok().filter(|metadata| metadata.nlink() == 1)?;
        let new = AtomicWriteFile::options().preserve_owner(true).open(path).ok()?;
        // The folder may have given the new file an access list that the old one lacks.
        for name in new.list_xattr().into_iter().flatten() {
            if old.get_xattr(&name).ok()?.is_none() {
                new.remove_xattr(&name).ok()?;
            }
        }
        for name in old.list_xattr().into_iter().flatten() {
            new.set_xattr(&name, &old.get_xattr(&name).ok()??).ok()?;
        }
        // Changing the owner clears some bits of the mode.
        new.set_permissions(metadata.permissions()).ok()?;
        Some(Self(new))
    }

    pub fn replace_with(mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)?;
        // `commit` names the file before it syncs, which should not be the slow part.
        self.0.sync_all()?;
        self.0.commit()
    }
}
