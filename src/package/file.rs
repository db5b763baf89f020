//! What a package and the scripts of its classes share.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::classes::{Class, classes};
use super::defaults::{self, ClassDefaults};
use super::error::PackageError;
use super::fields::Body;
use super::format::{NameId, Reference};
use super::reader::Reader;
use super::scripts;
use super::storage::Storage;
use super::tables::{Kind, Tables};
use crate::ast::Name;

#[derive(Debug)]
pub(super) struct OpenFile {
    pub path: PathBuf,
    pub name: Name,
    /// The contents, if they did not come from the file.
    bytes: Option<Arc<[u8]>>,
    pub tables: Tables,
    read: Parts,
}

/// What has been read beyond the tables.
#[derive(Debug, Default)]
struct Parts {
    classes: OnceLock<Result<Vec<Arc<Class>>, PackageError>>,
    /// Single scripts share one pass, so that no block is expanded twice.
    pass: Mutex<Option<Storage>>,
    failure: OnceLock<PackageError>,
    enums: OnceLock<Option<HashMap<Reference, Vec<NameId>>>>,
    defaults: OnceLock<HashMap<Reference, ClassDefaults>>,
}

impl OpenFile {
    pub fn read(path: PathBuf, bytes: Option<Arc<[u8]>>) -> Result<Self, PackageError> {
        let tables = Tables::read(&mut Storage::open(&path, bytes.as_ref())?)?;
        Ok(Self { name: super::name_of(&path), path, bytes, tables, read: Parts::default() })
    }

    pub fn reader(&self) -> Result<Reader<'_>, PackageError> {
        let mut storage = Storage::open(&self.path, self.bytes.as_ref())?;
        storage.expand(self.tables.header.compression.as_ref())?;
        Ok(Reader::new(&self.tables, storage))
    }

    /// All classes are read at once, so that no block is expanded twice.
    pub fn defaults_of(&self, class: Reference) -> Option<&ClassDefaults> {
        let read =
            || self.reader().map(|mut reader| defaults::read(&mut reader)).unwrap_or_default();
        self.read.defaults.get_or_init(read).get(&class)
    }

    pub fn classes(&self) -> Result<&[Arc<Class>], PackageError> {
        let all = || Ok(classes(&self.tables)?.into_iter().map(Arc::new).collect());
        self.read.classes.get_or_init(all).as_deref().map_err(Clone::clone)
    }

    /// The script of one class. [`failure`](Self::failure) has the reason for a `None`.
    pub fn script_of(&self, class: &Class) -> Option<String> {
        let mut pass = self.read.pass.lock().unwrap_or_else(PoisonError::into_inner);
        let resumed = pass.take().map(|storage| Reader::new(&self.tables, storage));
        let text = resumed.map_or_else(|| self.reader(), Ok).and_then(|mut reader| {
            let text = scripts::script(&mut reader, class);
            pass.insert(reader.storage).close();
            text
        });
        text.map_err(|error| self.read.failure.set(error)).ok()
    }

    pub fn failure(&self) -> Option<&PackageError> {
        self.read.failure.get()
    }

    /// The values of a class's enum, which the tables do not hold. All enums are read at once.
    pub fn values_of(&self, declared: Reference) -> Option<&[NameId]> {
        let all = self.read.enums.get_or_init(|| self.enums());
        all.as_ref()?.get(&declared).map(Vec::as_slice)
    }

    fn enums(&self) -> Option<HashMap<Reference, Vec<NameId>>> {
        let members = self.classes().ok()?.iter().flat_map(|class| &class.members);
        let mut enums = Vec::from_iter(members.filter(|it| it.0 == Kind::Enum).map(|it| it.1));
        enums.sort_by_key(|&it| self.tables.export(it).offset);
        let mut reader = self.reader().ok()?;
        let values = |object| {
            reader.storage.forget_before(self.tables.export(object).offset.into());
            let Body::Enum(values) = reader.field(object).ok()?.body else { return None };
            Some((object, values))
        };
        enums.into_iter().map(values).collect()
    }
}
