//! A game as it is installed: its folders, its config files, its packages and their build order.
//!
//! May import `limits`, `source`, `diagnostic`, `syntax` with its `ast`, and `package`.

mod config;
mod file;
mod layout;
mod packages;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use walkdir::WalkDir;

pub(crate) use file::PackageFile;
pub use packages::Packages;

use crate::ast::Name;
use crate::package::{Package, name_of};
use crate::source::{Dialect, Listings};
use crate::syntax::ini::ConfigFile;
use config::Config;
use layout::{
    EARLY_FOLDERS, Layout, UE3_FOLDERS, existing, ini_files, is_of_program, scripts_folder,
};

/// The folder of an installed game or SDK. Letter case in its paths is ignored on every system.
///
/// ```no_run
/// use unrealscript::{Checker, Install, Source};
///
/// let install = Install::at("UnrealTournament").expect("the folder has System/Core.u");
/// let packages = install.packages(&["UnrealTournament/MyMod".into()]);
/// let (checker, mut scripts) = (Checker::default(), Vec::new());
/// for file in packages.references().iter().filter(|path| path.is_file()) {
///     scripts.extend(packages.scripts(file)?.into_iter().map(|text| checker.reference(text)));
/// }
/// scripts.push(checker.script(Source::read("UnrealTournament/MyMod/Classes/Gun.uc")?));
/// let project = checker.packages(packages).project(scripts);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Install {
    root: PathBuf,
    layout: Layout,
    /// What the mods of this game share.
    cache: Mutex<Cache>,
}

#[derive(Debug, Default)]
struct Cache {
    listings: Listings,
    configs: Option<Vec<Config>>,
    /// The packages in each folder.
    files: HashMap<PathBuf, Vec<Arc<PackageFile>>>,
}

impl Install {
    /// The game in this folder: one with `System/Core.u`, or in UE3 with a folder such as `UDKGame` and
    /// the package `Core`, compiled or in `Development/Src`.
    pub fn at(folder: impl AsRef<Path>) -> Option<Self> {
        let (root, mut cache) = (std::path::absolute(folder).ok()?, Cache::default());
        let layout = Layout::at(&root, &mut cache.listings)?;
        Some(Self { root, layout, cache: Mutex::new(cache) })
    }

    /// The game in a folder that a user named, which may also be its `System` or `Development/Src`.
    pub fn near(folder: impl AsRef<Path>) -> Option<Self> {
        const PARTS: [&str; 6] =
            ["System", "Src", "SrcOrig", "Development", "ExportedScript", "UTGame"];
        let is_part = |folder: &&Path| {
            folder
                .file_name()
                .is_some_and(|name| PARTS.iter().any(|it| name.eq_ignore_ascii_case(it)))
        };
        let folder = std::path::absolute(folder).ok()?;
        folder
            .ancestors()
            .take(folder.ancestors().take_while(is_part).count() + 1)
            .find_map(Self::at)
    }

    /// The absolute path of the game's folder.
    pub fn folder(&self) -> &Path {
        &self.root
    }

    /// The folders that hold the packages whose macros every script sees. There are none before UE3.
    pub fn include_folders(&self) -> &[PathBuf] {
        if self.layout.ue3_game.is_some() { &self.layout.source_roots } else { &[] }
    }

    /// The folder of the game's config files.
    pub fn config_folder(&self) -> Option<&Path> {
        self.layout.config_folder.as_deref()
    }

    /// The generation of the game, unless its package `Core` cannot be read.
    pub fn dialect(&self) -> Option<Dialect> {
        if self.layout.ue3_game.is_some() {
            return Some(Dialect::Ue3);
        }
        Some(
            Package::open(self.cache().listings.find(&self.root, "System/Core.u")?).ok()?.dialect(),
        )
    }

    /// The packages as a build of a mod sees them. `own` has the absolute folder of each of the
    /// mod's packages, which may lie outside the game. No package is opened here.
    pub fn packages(&self, own: &[PathBuf]) -> Packages {
        let (cache, mut packages) = (&mut *self.cache(), Packages::new());
        let folder_name =
            |folder: &PathBuf| Some(Name::new(&folder.file_name()?.to_string_lossy()));
        packages.own = own.iter().filter_map(folder_name).collect();
        let configs = self.configs(own, &packages.own, cache);
        choose_order(&mut packages, &configs, &mut cache.listings);
        for folder in self.package_folders(own, &configs, &mut cache.listings) {
            let depth = if self.layout.ue3_game.is_some() { usize::MAX } else { 1 };
            let files = cache.files.entry(folder).or_insert_with_key(|it| files_in(it, depth));
            packages.files.reserve(files.len());
            for file in files {
                packages.files.entry(name_of(&file.path)).or_default().push(Arc::clone(file));
            }
        }
        let beside = own.iter().filter_map(|package| package.parent());
        for holder in distinct(self.layout.source_roots.iter().map(PathBuf::as_path).chain(beside))
        {
            for folder in self.layout.children(holder, &mut cache.listings) {
                let found = folder_name(&folder).zip(scripts_folder(&folder, &mut cache.listings));
                found.map(|(name, classes)| packages.sources.entry(name).or_insert(classes));
            }
        }
        packages.compiler_folder = self.layout.config_folder.clone().or(Some(self.root.clone()));
        packages
    }

    /// Each config that a build of the mod may use, the likeliest first.
    fn configs(&self, own: &[PathBuf], names: &HashSet<Name>, cache: &mut Cache) -> Vec<Config> {
        let Cache { listings, configs, .. } = cache;
        let of_game = &*configs.get_or_insert_with(|| self.layout.configs(&self.root, listings));
        if self.layout.ue3_game.is_some() {
            let patches = self.ue3_patches(own, listings);
            return of_game.iter().map(|config| config.with(&patches)).collect();
        }
        // `ucc make -ini=..\MyMod\make.ini`
        let inside = Vec::from_iter(own.iter().flat_map(|package| ini_files(package, listings)));
        let mut all =
            Vec::from_iter(inside.iter().filter_map(|it| Some(Config(vec![config::read(it)?]))));
        all.extend_from_slice(of_game);
        let lists_mod =
            |config: &Config| config.build_order().iter().any(|name| names.contains(name));
        // `ucc make -mod=MyMod` lays the mod's own `Default.ini` over the game's.
        let default = of_game.last().cloned().unwrap_or_default();
        for folder in self.layout.children(&self.root, listings) {
            let patch = listings.find(&folder, "System/Default.ini");
            let patched = patch.and_then(|path| Some(default.with(&[config::read(&path)?])));
            all.extend(patched.filter(lists_mod));
        }
        all
    }

    /// The game's file for the editor, then the mod's own files beside its `Src` folder.
    fn ue3_patches(&self, own: &[PathBuf], listings: &mut Listings) -> Vec<ConfigFile> {
        let of_mod =
            Vec::from_iter(mod_folders(own).filter_map(|folder| listings.find(folder, "Config")));
        let mut patches = Vec::new();
        for folder in distinct(self.layout.config_folder.iter().chain(&of_mod)) {
            let is_of_game = Some(folder) == self.layout.config_folder.as_ref();
            let is_patch = |path: &PathBuf| {
                let stem = name_of(path).to_ascii_lowercase();
                stem.ends_with("editor") || stem.ends_with("engine") && !is_of_game
            };
            patches.extend(
                ini_files(folder, listings)
                    .into_iter()
                    .filter(is_patch)
                    .filter_map(|it| config::read(&it)),
            );
        }
        patches
    }

    /// A mod's repository often has folders of packages too, which its users copy into the game.
    fn package_folders(
        &self,
        own: &[PathBuf],
        configs: &[Config],
        listings: &mut Listings,
    ) -> Vec<PathBuf> {
        let mut folders = self.layout.usual_folders(&self.root, listings);
        for config in configs {
            folders.extend(self.layout.package_folders(&self.root, config, listings));
        }
        let usual = if self.layout.ue3_game.is_some() { UE3_FOLDERS } else { EARLY_FOLDERS };
        folders.extend(mod_folders(own).flat_map(|folder| existing(folder, usual, listings)));
        distinct(folders.into_iter()).collect()
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes the order of the first config that lists the mod, or else of the first that lists any package.
fn choose_order(packages: &mut Packages, configs: &[Config], listings: &mut Listings) {
    let orders = configs.iter().map(|config| (config, config.build_order()));
    // A list that lacks `Core` patches one that is not there.
    let orders = Vec::from_iter(orders.filter(|(_, order)| order.iter().any(|it| *it == "Core")));
    let lists_mod = |order: &[Name]| order.iter().any(|name| packages.own.contains(name));
    let Some((config, order)) = orders.iter().min_by_key(|(_, order)| !lists_mod(order)) else {
        return;
    };
    // Nothing tells `Game.ini` from `Backup.ini` beside it, unless the game's program is there.
    let folder_of = |config: &Config| {
        let path = config.0.last()?.source.path();
        let is_default = name_of(path).to_ascii_lowercase().starts_with("default");
        path.parent().filter(|_| !is_default).map(Path::to_owned)
    };
    let is_live = config.0.last().is_some_and(|it| is_of_program(it.source.path(), listings));
    let folder = folder_of(config).filter(|_| !is_live);
    let rivals = orders.iter().filter(|(other, _)| folder.is_some() && folder_of(other) == folder);
    let places = |order: &[Name]| order.iter().cloned().zip(0..).collect();
    packages.rival_places = rivals.map(|(_, order)| places(order)).collect();
    (packages.places, packages.order) = (places(order), order.clone());
    packages.configs = config.0.iter().map(|file| file.source.path().to_owned()).collect();
    packages.order_file = config.file_that_lists(&packages.own).map(Path::to_owned);
}

/// Each package's folder, the folder that holds it, and the one above a `Src`.
fn mod_folders(packages: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let is_src =
        |folder: &Path| folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case("Src"));
    let depth = move |package: &Path| if package.parent().is_some_and(is_src) { 3 } else { 2 };
    distinct(packages.iter().flat_map(move |package| package.ancestors().take(depth(package))))
}

fn files_in(folder: &Path, depth: usize) -> Vec<Arc<PackageFile>> {
    let entries = WalkDir::new(folder).max_depth(depth).follow_links(true).into_iter().flatten();
    let files =
        entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let mut paths = Vec::from_iter(files.filter(|path| Package::has_extension(path)));
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths.into_iter().map(|path| Arc::new(PackageFile::new(path))).collect()
}

fn distinct<T: Clone + Eq + std::hash::Hash>(
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let mut seen = HashSet::default();
    items.filter(move |item| seen.insert(item.clone()))
}
