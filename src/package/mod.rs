//! Reads compiled packages (`.u`, `.utx`, `.upk` and so on) of all three generations, with nom over bytes.
//!
//! | Files | What they read |
//! | --- | --- |
//! | `error`, `format` | Faults, and the primitives |
//! | `header`, `storage`, `tables`, `assets` | Where everything lies, and each object's path and class |
//! | `tags`, `bytecode`, `fields`, `reader` | What the compiler made of a script |
//! | `classes`, `modifiers`, `signatures`, `scripts` | A script for each class |
//! | `defaults`, `file` | The defaults, the enums and single scripts, when something asks for them |
//! | `listing`, `values` | One class: its members' names, its script and its stored values |
//!
//! May import `limits`, `source`, `diagnostic` and `syntax` with its `ast`.

mod assets;
mod bytecode;
mod classes;
mod defaults;
mod error;
mod fields;
mod file;
mod format;
mod header;
mod listing;
mod modifiers;
mod reader;
mod scripts;
mod signatures;
mod storage;
mod tables;
mod tags;
mod values;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use assets::Asset;
pub(crate) use assets::{Names, dotted};
pub use error::PackageError;
#[cfg(feature = "load")]
pub(crate) use listing::MemberKind;
pub(crate) use listing::StoredClass;
pub(crate) use tags::TagKind;
pub(crate) use values::StoredTag;

use crate::ast::Name;
use crate::source::{Dialect, Source, has_extension};
use assets::AssetIndex;
use file::OpenFile;
use format::Reference;

/// A compiled package: a `.u` file, or one of textures, sounds or other assets.
///
/// Opening it reads only its tables. Its classes come as scripts, which a [`Checker`](crate::Checker)
/// takes like any other:
///
/// ```no_run
/// use unrealscript::{Checker, Package};
///
/// let (checker, engine) = (Checker::default(), Package::open("System/Engine.u")?);
/// let project = checker.project(engine.scripts()?.into_iter().map(|text| checker.reference(text)));
/// assert!(project.model().class("Engine.Actor").is_some());
/// # Ok::<(), unrealscript::PackageError>(())
/// ```
#[derive(Debug)]
pub struct Package {
    file: Arc<OpenFile>,
    assets: OnceLock<AssetIndex>,
}

impl Package {
    /// The extensions of the games' packages, in lower case. Maps are left out, since no script names
    /// their objects.
    pub const EXTENSIONS: &[&str] = &["u", "upk", "utx", "uax", "usx", "ukx", "umx", "ugx", "upx"];

    /// Whether a path ends with one of [`EXTENSIONS`](Self::EXTENSIONS), in any case.
    pub fn has_extension(path: &Path) -> bool {
        Self::EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    }

    /// Reads the tables of a file. The package is named after it.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, PackageError> {
        Self::read(path.into(), None)
    }

    /// [`open`](Self::open) for a file that is in memory.
    pub fn from_bytes(
        path: impl Into<PathBuf>,
        bytes: impl Into<Arc<[u8]>>,
    ) -> Result<Self, PackageError> {
        Self::read(path.into(), Some(bytes.into()))
    }

    fn read(path: PathBuf, bytes: Option<Arc<[u8]>>) -> Result<Self, PackageError> {
        Ok(Self { file: Arc::new(OpenFile::read(path, bytes)?), assets: OnceLock::new() })
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &Name {
        &self.file.name
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// The generation that the package's version belongs to.
    pub fn dialect(&self) -> Dialect {
        self.file.tables.header.format.dialect()
    }

    /// A script for each class: its embedded text, or its [declarations](Self::declarations) where
    /// the text is stripped. Neither shows the defaults, but a model gets their values all the same.
    ///
    /// The script of `Actor` in `System/Engine.u` has the path `System/Engine.u/Actor.uc`.
    pub fn scripts(&self) -> Result<Vec<Source>, PackageError> {
        self.sources(true)
    }

    /// A script for each class that is written from its compiled declarations, without code.
    pub fn declarations(&self) -> Result<Vec<Source>, PackageError> {
        self.sources(false)
    }

    /// The textures, sounds, meshes, groups, subobjects and so on, in the order of the table.
    pub fn assets(&self) -> impl Iterator<Item = Asset> {
        self.file.tables.assets().map(|object| self.asset(object))
    }

    /// Reads each class, member, text and set of defaults to its last byte, and gives their number.
    pub fn verify(&self) -> Result<usize, PackageError> {
        self.file.reader()?.verify()
    }

    /// The packages whose classes this one uses.
    pub fn dependencies(&self) -> Vec<Name> {
        self.imported_packages(|class| *class == "Class")
    }

    /// The packages of the imports of some classes, each once.
    pub(crate) fn imported_packages(&self, is_wanted: impl Fn(&Name) -> bool) -> Vec<Name> {
        let (tables, mut seen) = (&self.file.tables, foldhash::HashSet::default());
        let imports = tables.imports.iter().filter(|import| is_wanted(&tables.name(import.class)));
        let outermost = imports.filter_map(|import| tables.outers(import.outer).last());
        let others =
            outermost.filter(|&package| package.import().is_some() && seen.insert(package));
        others.map(|package| tables.name_of(package)).collect()
    }

    pub(crate) fn class_names(&self) -> impl Iterator<Item = Name> {
        self.file.tables.classes().map(|(_, class)| self.file.tables.name(class.name))
    }

    /// The assets of some names, in any group.
    pub(crate) fn assets_named<'a>(&'a self, names: Names<'a>) -> impl Iterator<Item = Asset> {
        let index = self.assets.get_or_init(|| AssetIndex::of(&self.file.tables));
        index.get(names).map(|object| self.asset(object))
    }

    fn asset(&self, object: Reference) -> Asset {
        let class = object.export().map(|place| self.file.tables.exports[place].class);
        let path =
            [self.file.name.clone()].into_iter().chain(self.file.tables.path(object)).collect();
        Asset { path, class: self.file.tables.name_of(class.unwrap_or_default()) }
    }

    pub(crate) fn is_compressed(&self) -> bool {
        self.file.tables.header.compression.is_some()
    }

    /// The classes, with none of their scripts read yet. `None` if only [`scripts`](Self::scripts) can tell:
    /// for its error, if the tables list no member at all, and in Tribes: Vengeance and SWAT 4, which have
    /// `#define` and rename `overloaded` functions.
    pub(crate) fn listed(&self) -> Option<Vec<StoredClass>> {
        let classes = self.classes().ok()?;
        let has_members = classes.iter().any(|it| !it.class.members.is_empty());
        (has_members && !self.file.tables.header.format.is_vengeance()).then_some(classes)
    }

    fn classes(&self) -> Result<Vec<StoredClass>, PackageError> {
        let stored = |class| StoredClass { file: Arc::clone(&self.file), class };
        Ok(self.file.classes()?.iter().cloned().map(stored).collect())
    }

    /// Why the [script](StoredClass::script) of a [`listed`](Self::listed) class could not be read.
    pub(crate) fn failure(&self) -> Option<&PackageError> {
        self.file.failure()
    }

    fn sources(&self, uses_text: bool) -> Result<Vec<Source>, PackageError> {
        let texts = match self.file.classes()? {
            [] => Vec::new(),
            classes => scripts::scripts(&mut self.file.reader()?, classes, uses_text)?,
        };
        Ok(self.classes()?.iter().zip(texts).map(|(class, text)| class.source(text)).collect())
    }
}

/// The package that a file holds.
pub(crate) fn name_of(file: &Path) -> Name {
    Name::new(&file.file_stem().unwrap_or_default().to_string_lossy())
}
