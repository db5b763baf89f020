//! A package's file, which is opened when something first needs it.

use std::path::PathBuf;
use std::sync::OnceLock;

use foldhash::HashSet;

use crate::ast::Name;
use crate::package::{Package, PackageError, StoredClass};
use crate::source::{Source, has_extension};

#[derive(Debug)]
pub(crate) struct PackageFile {
    pub path: PathBuf,
    opened: OnceLock<Result<Box<Opened>, PackageError>>,
}

#[derive(Debug)]
struct Opened {
    package: Package,
    scripts: OnceLock<Result<Vec<Source>, PackageError>>,
    listed: OnceLock<Option<Vec<StoredClass>>>,
    classes: OnceLock<HashSet<Name>>,
    dependencies: OnceLock<Vec<Name>>,
}

impl Opened {
    fn new(package: Package) -> Box<Self> {
        let (scripts, listed, classes, dependencies) = Default::default();
        Box::new(Self { package, scripts, listed, classes, dependencies })
    }
}

impl PackageFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, opened: OnceLock::new() }
    }

    pub fn package(&self) -> Result<&Package, &PackageError> {
        Ok(&self.open()?.package)
    }

    pub fn scripts(&self) -> Result<&[Source], &PackageError> {
        let opened = self.open()?;
        opened.scripts.get_or_init(|| opened.package.scripts()).as_deref()
    }

    pub fn listed(&self) -> Option<&[StoredClass]> {
        let opened = self.open().ok()?;
        opened.listed.get_or_init(|| opened.package.listed()).as_deref()
    }

    pub fn has_class(&self, name: &Name) -> bool {
        self.open().is_ok_and(|it| {
            it.classes.get_or_init(|| it.package.class_names().collect()).contains(name)
        })
    }

    /// The packages whose classes this one uses.
    pub fn dependencies(&self) -> &[Name] {
        self.open().map_or(&[], |it| it.dependencies.get_or_init(|| it.package.dependencies()))
    }

    /// Why a part that has been asked for could not be read. This reads nothing itself.
    pub fn failure(&self) -> Option<&PackageError> {
        self.opened.get()?.as_ref().map_or_else(Some, |opened| {
            let of_scripts = opened.scripts.get().and_then(|it| it.as_ref().err());
            of_scripts.or_else(|| opened.package.failure())
        })
    }

    /// Whether the classes have been asked for. This reads nothing itself.
    pub fn is_loaded(&self) -> bool {
        let opened = self.opened.get().and_then(|it| it.as_ref().ok());
        opened.is_some_and(|it| it.scripts.get().is_some() || it.listed.get().is_some())
    }

    /// Whether the compiler wrote it. A file of assets may hold classes too, but no build looks there.
    pub fn is_code(&self) -> bool {
        has_extension(&self.path, "u")
    }

    fn open(&self) -> Result<&Opened, &PackageError> {
        self.opened.get_or_init(|| Package::open(&self.path).map(Opened::new)).as_deref()
    }
}
