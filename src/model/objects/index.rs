//! Where a model's objects lie: in compiled packages, and in those that its scripts make.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::made::{Made, subobjects};
use crate::ast::Name;
use crate::install::{PackageFile, Packages};
use crate::model::spelling::Spellings;
use crate::model::{Class, Model};
use crate::package::{Asset, Names};
use crate::source::Dialect;

/// What has been worked out for one state of a model. Each part waits until a literal needs it.
#[derive(Debug, Default)]
pub(crate) struct ObjectIndex {
    members: OnceLock<Members>,
    /// For the checked packages, and then for the references that are scripts.
    made: [OnceLock<Made>; 2],
    subobjects: [OnceLock<HashMap<Name, Vec<Asset>>>; 2],
    loaded: OnceLock<Loaded>,
    /// The names of the checked scripts' objects, and then of all that a build has loaded.
    spellings: [OnceLock<Spellings>; 2],
    package_spellings: OnceLock<Spellings>,
}

#[derive(Debug, Default)]
struct Members {
    /// Every package that has a class in the model.
    packages: HashMap<Name, Member>,
    /// The files whose classes are in the model.
    files: Vec<Arc<PackageFile>>,
}

#[derive(Debug, Default)]
struct Member {
    is_checked: bool,
    /// The ids of the classes that come from scripts.
    scripts: Vec<usize>,
    is_whole: OnceLock<bool>,
}

/// The packages that a build loads beside those of its classes.
#[derive(Debug)]
pub(super) struct Loaded {
    pub files: Vec<Arc<PackageFile>>,
    pub is_whole: bool,
}

/// The scripts whose objects are searched. The references come second, since all of them must be read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tier {
    Checked,
    References,
}

#[derive(Clone, Copy)]
pub(crate) struct Objects<'m> {
    pub(super) model: &'m Model,
    pub packages: &'m Packages,
}

impl Model {
    /// `None` unless the checker has [packages](crate::Checker::packages).
    pub(crate) fn objects(&self) -> Option<Objects<'_>> {
        Some(Objects { model: self, packages: self.packages.as_deref()? })
    }
}

impl<'m> Objects<'m> {
    pub fn has_classes_of(self, package: &Name) -> bool {
        self.model.has_package(package)
    }

    pub fn is_checked(self, package: &Name) -> bool {
        self.members().packages.get(package).is_some_and(|member| member.is_checked)
    }

    /// The packages that have a class in the model.
    pub fn class_packages(self) -> impl Iterator<Item = &'m Name> {
        self.members().packages.keys()
    }

    /// The packages that have a file or scripts. One may come twice.
    pub fn package_names(self) -> impl Iterator<Item = &'m Name> {
        self.packages.names().chain(self.class_packages())
    }

    /// The files whose classes are in the model.
    pub fn class_files(self) -> &'m [Arc<PackageFile>] {
        &self.members().files
    }

    /// The packages whose files the checked scripts load with `#exec`, and those files.
    pub fn exec_loads(self) -> impl Iterator<Item = (&'m Name, &'m Arc<PackageFile>)> {
        let loads = self.made(Tier::Checked).loads.iter();
        loads.flat_map(|(package, loads)| loads.iter().map(move |load| (package, &load.file)))
    }

    /// A list that holds each name, of an [own](Self::own) object or else of [any](Self::everywhere),
    /// that one typo would turn into the word.
    pub fn names_like(self, word: &str, is_own: bool) -> impl Iterator<Item = &'m Name> {
        let name = |mut asset: Asset| asset.path.pop();
        let spellings =
            self.model.objects.spellings[usize::from(!is_own)].get_or_init(|| match is_own {
                true => Spellings::of_objects(self.own(Names::All).filter_map(name)),
                false => Spellings::of_objects(self.everywhere(Names::All).filter_map(name)),
            });
        spellings.like(word)
    }

    /// The same for the names of packages.
    pub fn packages_like(self, word: &str) -> impl Iterator<Item = &'m Name> {
        let all = || Spellings::of_objects(self.package_names().cloned());
        self.model.objects.package_spellings.get_or_init(all).like(word)
    }

    /// The files of a name. A checked package's `.u` is stale.
    pub(super) fn files_of(
        self,
        package: &Name,
    ) -> impl Iterator<Item = &'m Arc<PackageFile>> + use<'m> {
        let is_checked = self.is_checked(package);
        self.packages
            .files_named(package)
            .iter()
            .filter(move |file| !(is_checked && file.is_code()))
    }

    pub(super) fn has_scripts_of(self, package: &Name) -> bool {
        self.members().packages.get(package).is_some_and(|member| !member.scripts.is_empty())
    }

    /// Whether a checked package has a class for each script in its folder, and so all its objects.
    pub(super) fn is_whole(self, package: &Name) -> bool {
        let Some(member) = self.members().packages.get(package).filter(|it| it.is_checked) else {
            return false;
        };
        *member.is_whole.get_or_init(|| {
            let classes = member.scripts.iter().map(|&id| self.model.class_at(id).source());
            let given: HashSet<Name> =
                classes.clone().filter_map(|it| it.class_name()).map(Name::new).collect();
            let all = classes.take(1).flat_map(|script| script.package_scripts());
            all.map(|path| crate::package::name_of(&path)).all(|name| given.contains(&name))
        })
    }

    pub(super) fn made(self, tier: Tier) -> &'m Made {
        self.model.objects.made[tier as usize]
            .get_or_init(|| Made::of(self.classes(tier), self.packages))
    }

    pub(super) fn subobjects(self, tier: Tier) -> &'m HashMap<Name, Vec<Asset>> {
        self.model.objects.subobjects[tier as usize].get_or_init(|| subobjects(self.classes(tier)))
    }

    /// Opens each package that those of the classes and of `#exec` lines import from, directly or not.
    pub(super) fn loaded(self) -> &'m Loaded {
        self.model.objects.loaded.get_or_init(|| {
            let by_exec = [Tier::Checked, Tier::References].map(|tier| self.made(tier));
            let loads = by_exec.iter().flat_map(|made| made.loads.values().flatten());
            let mut files =
                Vec::from_iter(self.class_files().iter().chain(loads.map(|it| &it.file)).cloned());
            let mut is_whole = by_exec.iter().all(|made| made.open_ended.is_empty());
            let mut seen: HashSet<Name> =
                self.class_files().iter().map(|it| crate::package::name_of(&it.path)).collect();
            let mut next = 0;
            while let Some(file) = files.get(next).cloned() {
                is_whole &= file.package().is_ok();
                for name in
                    file.package().iter().flat_map(|package| package.imported_packages(|_| true))
                {
                    if seen.insert(name.clone()) {
                        is_whole &=
                            self.files_of(&name).next().is_some() || self.has_scripts_of(&name);
                        files.extend(self.files_of(&name).cloned());
                    }
                }
                next += 1;
            }
            Loaded { files, is_whole }
        })
    }

    /// The classes that may make objects. UE3 has no `#exec`, and finds a subobject by its class.
    fn classes(self, tier: Tier) -> impl Iterator<Item = Class<'m>> {
        let members =
            self.members().packages.values().filter(move |_| self.model.dialect() < Dialect::Ue3);
        let mut ids = Vec::from_iter(
            members
                .filter(|it| it.is_checked == (tier == Tier::Checked))
                .flat_map(|it| &it.scripts),
        );
        ids.sort_by_key(|&&id| self.model.class_at(id).source().path().as_os_str());
        ids.into_iter().map(move |&id| self.model.class_at(id))
    }

    fn members(self) -> &'m Members {
        self.model.objects.members.get_or_init(|| {
            let (mut members, mut files) = (Members::default(), HashSet::default());
            for (id, class) in
                self.model.scripts().enumerate().filter(|(_, it)| !it.link().is_replaced)
            {
                let Some(package) = class.package() else { continue };
                let member = members.packages.entry(Name::new(package)).or_default();
                match class.head().source.compiled_package() {
                    Some(file) if files.insert(file.as_os_str()) => {
                        members.files.push(self.packages.file_at(file))
                    }
                    Some(_) => {}
                    None => {
                        member.scripts.push(id);
                        member.is_checked |= !class.is_reference();
                    }
                }
            }
            members
        })
    }
}
