//! Sorts texts by their settings and their game, and checks each group as one project.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unrealscript::load::internal::{Reading, package_folders};
use unrealscript::{Package, Project, Source, TextKind};

use super::files::{self, ARGUMENT, FileSearch};
use super::game::GameCache;
use super::group::{Fragments, Group};
use super::home::{Home, Homes};
use super::selection::Selection;
use super::setup::{Options, Setup};
use super::{own_configs, settings};
use crate::args::{Input, Kind, Rules, Shared};
use crate::failure::{Failure, of_errors};
use crate::paths::aliases;

/// All scripts that some paths stand for. Most commands take one group at a time, so that memory holds
/// one project. The server keeps all groups, in a `LiveWorkspace`.
pub struct Workspace {
    input: Input,
    pub(super) shared: Shared,
    pub(super) rules: Rules,
    /// The scripts that are not read yet, by their homes.
    pub(super) unread: Vec<(Home, Vec<PathBuf>)>,
    pub(super) homes: RefCell<Homes>,
    /// Whether a compiled package among the paths stands for its classes.
    opens_packages: bool,
    /// Whether a mod in a game gets its own config files if nothing names any, and any mod its localisation files.
    pub finds_configs: bool,
    /// When the references are read, if not as usual.
    pub reading: Option<Reading>,
    pub(super) games: GameCache,
    pub(super) selection: Selection,
    /// The symbolic links to folders below the paths that the user gave.
    pub(super) links: Vec<PathBuf>,
    /// Where includes may lie.
    folders: Vec<PathBuf>,
    /// The localisation files among the paths.
    localizations: Vec<PathBuf>,
    /// The paths that could not be read. The others are checked all the same.
    pub failures: Vec<Failure>,
    /// Whether the paths held any script, counting those that are excluded.
    pub has_scripts: bool,
}

impl Workspace {
    pub fn find(input: &Input, shared: &Shared, rules: &Rules) -> Self {
        Self::of(
            files::with_input(&input.paths, |paths| {
                FileSearch::new(paths, &[&["uc"], Source::LANGUAGES].concat())
            }),
            input,
            shared,
            rules,
        )
    }

    /// A compiled package among the paths stands for its classes, and so do those of folders without any script.
    pub fn find_with_packages(input: &Input, shared: &Shared, rules: &Rules) -> Self {
        let found = files::with_input(&input.paths, FileSearch::classes);
        Self { opens_packages: true, ..Self::of(found, input, shared, rules) }
    }

    fn of(mut found: FileSearch, input: &Input, shared: &Shared, rules: &Rules) -> Self {
        let localizations =
            found.files.extract_if(.., |path| files::is_localization(path)).collect();
        found.files.extend(input.text.is_some().then(|| ARGUMENT.into()));
        let (folders, mut homes) = (found.include_folders(), Homes::default());
        Self {
            input: input.clone(),
            shared: shared.clone(),
            rules: rules.clone(),
            has_scripts: !found.files.is_empty(),
            folders,
            localizations,
            unread: by_home(found.files, shared, &mut homes),
            homes: RefCell::new(homes),
            opens_packages: false,
            finds_configs: false,
            reading: None,
            games: GameCache::default(),
            selection: Selection::new(&found.named, shared),
            links: found.links,
            failures: of_errors(found.errors).collect(),
        }
    }

    /// Says that the command changes the scripts, or shows how it would. That leaves more
    /// references out.
    pub fn prepare_to_write(&mut self) {
        self.selection.is_for_writing = true;
    }

    /// Gives a workspace without scripts the group of the current folder.
    pub fn ensure_group(&mut self) {
        if self.unread.is_empty() {
            self.unread.push((self.home_of(Path::new(settings::FILE_NAME)), Vec::new()));
        }
    }

    pub(super) fn home_of(&self, script: &Path) -> Home {
        self.homes.borrow_mut().of(script, &self.shared)
    }

    /// Drops scripts. A settings file whose scripts are all dropped is not read.
    pub fn retain_scripts(&mut self, keeps: impl Fn(&Path) -> bool) {
        self.unread.retain_mut(|(_, scripts)| {
            scripts.retain(|script| keeps(script));
            !scripts.is_empty()
        });
    }

    /// Runs a command on each group in turn.
    pub fn each_group(
        &mut self,
        mut act: impl FnMut(&mut Group, &mut Vec<Failure>),
    ) -> Result<(), Failure> {
        if self.input.kind() == Kind::File && self.input.scope.is_some() {
            return Err(Failure::new(
                "--in is for fragments; a file's header names its parent".to_owned(),
            ));
        }
        let mut earlier = None;
        for (options, scripts) in self.read_settings()? {
            let mut group = self.load(options, scripts, earlier.take());
            if let Some(class) = &self.input.scope
                && group.project.model().class(class).is_none()
            {
                return Err(unknown_scope(class));
            }
            act(&mut group, &mut self.failures);
            earlier = Some(group.project);
        }
        // The system frees a whole game's model faster than dropping it does.
        std::mem::forget((earlier, std::mem::take(&mut self.games)));
        Ok(())
    }

    /// All groups at once, for a command whose result spans them.
    pub fn all_groups(&mut self) -> Result<Vec<Group>, Failure> {
        let groups = self.read_settings()?.into_iter();
        Ok(groups.map(|(options, scripts)| self.load(options, scripts, None)).collect())
    }

    /// Runs a command that needs no project on each group, with the paths of its scripts.
    pub fn each_setup(
        &mut self,
        mut act: impl FnMut(&mut Setup, &[PathBuf], &mut Vec<Failure>),
    ) -> Result<(), Failure> {
        for (options, scripts) in self.read_settings()? {
            let mut setup = options.set_up(&self.games, &self.folders, &mut self.failures);
            let scripts = self.selection.user_scripts(&setup, scripts, &mut self.failures);
            act(&mut setup, &scripts, &mut self.failures);
        }
        Ok(())
    }

    /// A bad settings file stops a command before it has printed or changed anything.
    fn read_settings(&mut self) -> Result<Vec<(Options, Vec<PathBuf>)>, Failure> {
        let read = |(home, scripts): (Home, _)| {
            Ok((Options::read(&home, &self.shared, &self.rules)?, scripts))
        };
        self.unread.drain(..).map(read).collect()
    }

    pub(super) fn load(
        &mut self,
        options: Options,
        mut scripts: Vec<PathBuf>,
        earlier: Option<Project>,
    ) -> Group {
        let (kind, scope, failures) =
            (self.input.kind(), self.input.scope.clone(), &mut self.failures);
        let mut setup = options.set_up(&self.games, &self.folders, failures);
        setup.reading = self.reading.unwrap_or(setup.reading);
        let mut sources =
            Vec::from_iter(self.input.text.as_deref().map(|text| Source::new(ARGUMENT, text)));
        scripts.retain(|_| sources.is_empty());
        if kind != Kind::File {
            for path in scripts.drain(..).filter(|path| !setup.settings.excludes(&aliases(path))) {
                sources.extend(files::read(&path).map_err(|failure| failures.push(failure)));
            }
        }
        let is_script = |source: &mut Source| match kind {
            Kind::Auto => scope.is_none() && setup.parser.kind_of(&*source) == TextKind::File,
            other => other == Kind::File,
        };
        let mut read: Vec<Source> = sources.extract_if(.., is_script).collect();
        for path in scripts.extract_if(.., |path| Package::has_extension(path)) {
            if !self.opens_packages {
                let reason = "it is a compiled package; build on it with --reference, or list it with `symbols`";
                failures.push(Failure::cannot("check", &path, reason));
                continue;
            }
            match Package::open(&path).and_then(|package| package.scripts()) {
                Ok(classes) => read.extend(classes),
                Err(error) => failures.push(Failure::cannot("read", &path, error)),
            }
        }
        let scripts = self.selection.user_scripts(&setup, scripts, failures);
        let mut project = setup.project(&scripts, read, earlier, failures);
        // Whoever names single scripts asks about those alone.
        let install = setup.game.files.install().filter(|_| !self.folders.is_empty());
        if self.finds_configs && (install.is_some() || !self.localizations.is_empty()) {
            let packages = package_folders(scripts.iter().map(PathBuf::as_path));
            let mut found =
                own_configs::localizations(&self.localizations, install, &packages, &project);
            if let Some(install) = install.filter(|_| setup.settings.ini.is_empty()) {
                found.extend(own_configs::find(install, &packages, &project));
            }
            found.retain(|config| !setup.settings.excludes(&aliases(config.path())));
            found.into_iter().for_each(|config| project.add_config_by_name(config));
        }
        Group { setup, project, fragments: Fragments { kind, scope, sources } }
    }
}

fn unknown_scope(class: &str) -> Failure {
    Failure::new(format!(
        "--in: no single class `{class}` is among the references; \
         give its folder with --reference, or write Package.Class"
    ))
}

fn by_home(scripts: Vec<PathBuf>, shared: &Shared, homes: &mut Homes) -> Vec<(Home, Vec<PathBuf>)> {
    let mut groups: Vec<(Home, Vec<PathBuf>)> = Vec::new();
    let mut group_of_home: HashMap<Home, usize> = HashMap::new();
    let mut group_of_folder: HashMap<std::ffi::OsString, usize> = HashMap::new();
    for script in scripts {
        let folder = script.parent().unwrap_or(Path::new("")).as_os_str();
        let group = group_of_folder.get(folder).copied().unwrap_or_else(|| {
            let home = homes.of(&script, shared);
            let group = *group_of_home.entry(home.clone()).or_insert_with(|| {
                groups.push((home, Vec::new()));
                groups.len() - 1
            });
            group_of_folder.insert(folder.to_owned(), group);
            group
        });
        groups[group].1.push(script);
    }
    groups
}
