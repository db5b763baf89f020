use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// The right to delete or rename a file.
const DELETE: u32 = 0x1_0000;

/// A copy of an old file, which has its attributes and its other streams.
pub struct Successor {
    copy: TempPath,
    path: PathBuf,
}

impl Successor {
    /// `None` if no new file can stand in for the old one.
    pub fn of(path: &Path, old: &File) -> Option<Self> {
        (winapi_util::file::information(old).ok()?.number_of_links() == 1).then_some(())?;
        // A program that has the file open may let others write to it, and yet not replace it.
        OpenOptions::new().access_mode(DELETE).open(path).ok()?;
        let copy = NamedTempFile::new_in(path.parent()?).ok()?.into_temp_path();
        fs::copy(path, &copy).ok()?;
        Some(Self { copy, path: path.to_owned() })
    }

    pub fn replace_with(mut self, bytes: &[u8]) -> io::Result<()> {
        let mut file = OpenOptions::new().write(true).open(&self.copy)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()?;
        drop(file);
        // `persist` would reset the attributes.
        fs::rename(&self.copy, &self.path)?;
        self.copy.disable_cleanup(true);
        Ok(())
    }
}
