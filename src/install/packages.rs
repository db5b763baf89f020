//! [`Packages`]: every package that a check may look into, by name, and the order of the build.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};

use super::file::PackageFile;
use crate::ast::Name;
use crate::package::{PackageError, name_of};
use crate::source::{Listings, Source, has_extension};
use crate::syntax::exec::stem_of;

/// The packages in which a [`Checker`](crate::Checker::packages) looks up objects. Each is opened only
/// when something needs it.
///
/// They come from an [`Install`](crate::Install::packages), or are [added](Self::add) one by one. A
/// *reference* here is the path of a package's file, or of a folder with its scripts.
#[derive(Debug, Default)]
pub struct Packages {
    /// The files of each name, in the order in which the engine searches.
    pub(super) files: HashMap<Name, Vec<Arc<PackageFile>>>,
    /// The `Classes` folder of each package that has its sources.
    pub(super) sources: HashMap<Name, PathBuf>,
    /// The packages that are being checked.
    pub(super) own: HashSet<Name>,
    added: HashSet<Name>,
    pub(super) order: Vec<Name>,
    pub(super) places: HashMap<Name, usize>,
    /// The places in other config files that the build may as well use.
    pub(super) rival_places: Vec<HashMap<Name, usize>>,
    /// The config file that lists the checked packages.
    pub(super) order_file: Option<PathBuf>,
    /// The folder in which an install's compiler runs. `None` without an install.
    pub(super) compiler_folder: Option<PathBuf>,
    pub(super) configs: Vec<PathBuf>,
    listings: Mutex<Listings>,
    code_packages: OnceLock<Vec<Name>>,
    extensions: OnceLock<HashSet<Name>>,
    /// The files that only an `#exec` line names.
    others: Mutex<HashMap<PathBuf, Arc<PackageFile>>>,
}

impl Packages {
    /// No packages. A check then knows only the objects that the scripts themselves make.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a package's file, before any other of its name. It is not opened yet.
    pub fn add(&mut self, file: impl Into<PathBuf>) {
        self.add_file(Arc::new(PackageFile::new(file.into())));
    }

    pub(crate) fn add_file(&mut self, file: Arc<PackageFile>) {
        self.added.insert(name_of(&file.path));
        (self.code_packages, self.extensions) = Default::default();
        self.files.entry(name_of(&file.path)).or_default().insert(0, file);
    }

    /// The packages that an install's config files list to be built, in order. It may be empty.
    pub fn build_order(&self) -> &[Name] {
        &self.order
    }

    /// The config files that gave the paths and the order.
    pub fn config_files(&self) -> &[PathBuf] {
        &self.configs
    }

    /// The references that are loaded before the checked packages are built. A package that has
    /// its sources is read from those.
    pub fn references(&self) -> Vec<PathBuf> {
        self.built_before().iter().filter_map(|name| self.reference(name)).collect()
    }

    /// The references whose classes a package's file uses.
    pub fn dependencies(&self, file: &Path) -> Vec<PathBuf> {
        let file = self.file_at(file);
        let others = file.dependencies().iter().filter(|name| !self.own.contains(*name));
        others.filter_map(|name| self.reference(name)).collect()
    }

    /// The [scripts](crate::Package::scripts) of a package's file, which is read once.
    pub fn scripts(&self, file: &Path) -> Result<Vec<Source>, PackageError> {
        self.file_at(file).scripts().map(<[_]>::to_vec).map_err(Clone::clone)
    }

    /// The files that something has needed, and that could not be read.
    pub fn unreadable(&self) -> Vec<(&Path, &PackageError)> {
        let files = self.files.values().flatten();
        let mut failed =
            Vec::from_iter(files.filter_map(|file| Some((&*file.path, file.failure()?))));
        failed.sort_by_key(|&(path, _)| path);
        failed
    }

    /// Whether there is neither an install nor a file.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && !self.is_install()
    }

    pub(crate) fn is_install(&self) -> bool {
        self.compiler_folder.is_some()
    }

    /// The packages before the last checked one. One that is not listed is built after all that are,
    /// and with no list, any compiled package may be loaded.
    pub(crate) fn built_before(&self) -> Vec<Name> {
        let places = self.own.iter().map(|name| self.place_of(name).unwrap_or(usize::MAX));
        let mut names =
            Vec::from_iter(self.order.iter().take(places.max().unwrap_or(usize::MAX)).cloned());
        if self.order.is_empty() && self.is_install() {
            names = self.code_packages().to_vec();
            names.retain(|name| self.code_file(name).is_some() || self.has_engine_sources());
        }
        names.retain(|name| !self.own.contains(name));
        names
    }

    /// Whether a package lies in the install, and was not only added.
    pub(crate) fn is_installed(&self, package: &Name) -> bool {
        !self.added.contains(package)
            && (self.files.contains_key(package) || self.sources.contains_key(package))
    }

    pub(crate) fn place_of(&self, package: &Name) -> Option<usize> {
        self.places.get(package).copied()
    }

    /// Whether any config that the build may use lists a package no later than another.
    pub(crate) fn may_precede(&self, package: &Name, user: &Name) -> bool {
        let mut all = [&self.places].into_iter().chain(&self.rival_places);
        all.any(|places| places.get(package).zip(places.get(user)).is_some_and(|(a, b)| a <= b))
    }

    pub(crate) fn order_file(&self) -> Option<&Path> {
        self.order_file.as_deref()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.files.keys()
    }

    pub(crate) fn files_named(&self, package: &Name) -> &[Arc<PackageFile>] {
        self.files.get(package).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn code_file(&self, package: &Name) -> Option<&Arc<PackageFile>> {
        self.files_named(package).iter().find(|file| file.is_code())
    }

    pub(crate) fn sources_of(&self, package: &Name) -> Option<&Path> {
        self.sources.get(package).map(PathBuf::as_path)
    }

    /// The packages that have a `.u` file or sources: the listed ones in their order, then the others by name.
    pub(crate) fn code_packages(&self) -> &[Name] {
        self.code_packages.get_or_init(|| {
            let compiled =
                self.files.iter().filter(|(_, files)| files.iter().any(|it| it.is_code()));
            let compiled = compiled.map(|(name, _)| name);
            let mut names = Vec::from_iter(compiled.chain(self.sources.keys()).cloned());
            names.sort_by_cached_key(|name| {
                (self.place_of(name).unwrap_or(usize::MAX), name.to_ascii_lowercase())
            });
            names.dedup();
            names
        })
    }

    pub(crate) fn has_script(&self, folder: &Path, class: &Name) -> bool {
        self.listings().find(folder, &format!("{class}.uc")).is_some()
    }

    /// The file at a path of an `#exec` line.
    pub(crate) fn exec_file(&self, script: &Source, written: &str) -> Option<PathBuf> {
        self.exec_starts(script, written)
            .find_map(|start| self.listings().find_now(&start, written))
    }

    /// Whether the folder of an `#exec` line's file is there, and lacks that file. `is_package` if the
    /// line loads it, for the engine then looks among all the game's packages too.
    pub(crate) fn lacks_file(&self, script: &Source, written: &str, is_package: bool) -> bool {
        let is_known = is_package && !self.files_named(&stem_of(written)).is_empty();
        if is_known
            || script.classes_package().is_none()
            || self.exec_file(script, written).is_some()
        {
            return false;
        }
        let (folder, name) = written.rsplit_once(['/', '\\']).unwrap_or(("", written));
        if is_package && folder.is_empty() {
            return self.is_install() && self.extensions().contains(&extension_of(name.as_ref()));
        }
        // Without an install, the package's own folder shows nothing, and `..` may lead anywhere.
        let is_vague = folder.is_empty() || is_package && folder.starts_with("..");
        let has_folder = |start: PathBuf| self.is_asset_folder(&start, folder);
        (self.is_install() || !is_vague) && self.exec_starts(script, written).any(has_folder)
    }

    /// A copy of only a mod's scripts keeps those that a model's exporter wrote beside the model.
    fn is_asset_folder(&self, start: &Path, written: &str) -> bool {
        let mut listings = self.listings();
        let Some(folder) = listings.find_now(start, written).filter(|it| it.is_dir()) else {
            return false;
        };
        let names = listings.list(&folder);
        names.is_empty() || !names.iter().all(|name| has_extension(name.as_ref(), "uc"))
    }

    /// The path of an `#exec` line starts at the package's folder, which a build has beside the compiler's.
    fn exec_starts(&self, script: &Source, written: &str) -> impl Iterator<Item = PathBuf> + use<> {
        script
            .package_folder()
            .into_iter()
            .chain(self.compiler_folder.clone().filter(|_| written.starts_with("..")))
    }

    pub(crate) fn file_at(&self, path: &Path) -> Arc<PackageFile> {
        let known = self.files_named(&name_of(path)).iter().find(|file| file.path == path);
        known.cloned().unwrap_or_else(|| {
            let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
            let new = || Arc::new(PackageFile::new(path.to_owned()));
            Arc::clone(others.entry(path.to_owned()).or_insert_with(new))
        })
    }

    /// The kinds of package that there are. A copy of a game may lack all its textures, or all its sounds.
    fn extensions(&self) -> &HashSet<Name> {
        let files = self.files.values().flatten();
        self.extensions.get_or_init(|| files.map(|file| extension_of(&file.path)).collect())
    }

    fn has_engine_sources(&self) -> bool {
        self.sources.contains_key(&Name::new("Core"))
    }

    fn reference(&self, package: &Name) -> Option<PathBuf> {
        let compiled = || self.code_file(package).or(self.files_named(package).first());
        let sources = self.sources.get(package).filter(|_| !self.added.contains(package));
        sources.or_else(|| Some(&compiled()?.path)).cloned()
    }

    fn listings(&self) -> std::sync::MutexGuard<'_, Listings> {
        self.listings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn extension_of(file: &Path) -> Name {
    Name::new(&file.extension().unwrap_or_default().to_string_lossy())
}
