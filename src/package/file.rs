//! What a package and the scripts of its classes share.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::defaults::{self, ClassDefaults};
use super::error::PackageError;
use super::format::Reference;
use super::reader::Reader;
use super::storage::Storage;
use super::tables::Tables;
use crate::ast::Name;

#[derive(Debug)]
pub(super) struct OpenFile {
    pub path: PathBuf,
    pub name: Name,
    /// The contents, if they did not come from the file.
    bytes: Option<Arc<[u8]>>,
    pub tables: Tables,
    defaults: OnceLock<HashMap<Reference, ClassDefaults>>,
}

impl OpenFile {
    pub fn read(path: PathBuf, bytes: Option<Arc<[u8]>>) -> Result<Self, PackageError> {
        let tables = Tables::read(&mut Storage::open(&path, bytes.as_ref())?)?;
        Ok(Self { name: super::name_of(&path), path, bytes, tables, defaults: OnceLock::new() })
    }

    pub fn reader(&self) -> Result<Reader<'_>, PackageError> {
        Reader::new(&self.tables, Storage::open(&self.path, self.bytes.as_ref())?)
    }

    /// All classes are read at once, so that no block is expanded twice.
    pub fn defaults_of(&self, class: Reference) -> Option<&ClassDefaults> {
        let read =
            || self.reader().map(|mut reader| defaults::read(&mut reader)).unwrap_or_default();
        self.defaults.get_or_init(read).get(&class)
    }
}
