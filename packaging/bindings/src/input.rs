//! [`Input`]: a file as the caller passed it.

use std::path::PathBuf;

use unrealscript::Source;

use crate::answers::Indexing;
use crate::offsets::Unit;

pub struct Input {
    pub bytes: Vec<u8>,
    /// Whether the bytes are the UTF-8 of a string, which spans must then index.
    pub is_string: bool,
}

impl Input {
    pub fn has_mark(&self) -> bool {
        self.is_string && self.bytes.starts_with("\u{FEFF}".as_bytes())
    }

    pub fn into_source(self, name: Option<&str>, unit: Unit) -> (Source, Indexing) {
        let path = PathBuf::from(name.unwrap_or("<text>"));
        let marked = self.has_mark().then(|| path.clone()).into_iter().collect();
        (Source::from_bytes(path, self.bytes), Indexing { unit, marked })
    }
}
