//! A group in the server: a project whose files can be added, changed and removed one at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unrealscript::ast::Name;
use unrealscript::{Diagnostic, Misfit, Project, Report, Script, Source};

use crate::failure::Failure;
use crate::input::baseline::Baseline;
use crate::input::group::{Group, Text};
use crate::input::home::Home;
use crate::input::setup::Setup;
use crate::paths::real_path;

pub struct LiveGroup {
    /// Its settings file may be unusable.
    pub home: Home,
    pub setup: Setup,
    pub project: Project,
    pub baseline: Option<Baseline>,
    /// Why the game does not seem to be the mod's.
    pub misfit: Option<Misfit>,
    /// The project's files, by key.
    files: HashMap<PathBuf, GroupFile>,
    /// The diagnostics that `add_needed` came by, until the project changes. A key then costs one check.
    latest: Option<(Source, Vec<Diagnostic>)>,
}

pub struct GroupFile {
    /// The text, under the file's first path, by which the project knows the file.
    pub source: Source,
    pub role: Role,
    /// Whether a search of the folders found the file. Any other file leaves when it closes.
    pub is_found: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Script,
    Reference,
    Config,
}

impl LiveGroup {
    pub fn new(
        home: Home,
        mut group: Group,
        baseline: Option<Baseline>,
        failures: &mut Vec<Failure>,
    ) -> Self {
        if !group.setup.loader.packages().is_empty() {
            let examine = |group: &Group, text: &Text| (group.examine(text, None, |_| ()), ());
            group.examine_all(&group.texts(), failures, examine);
        }
        let Group { mut setup, mut project, .. } = group;
        let misfit = project.misfit();
        // The classes of another generation would give nearly every line a false report.
        if matches!(misfit, Some(Misfit::Generation(_))) {
            (setup.uses_references, setup.checker) = (false, setup.checker.complete(false));
            let scripts = project.sources().filter(|text| project.class_of(text).is_some());
            let scripts = scripts.cloned().collect();
            project = setup.project(&[], scripts, None, &mut Vec::new());
        }
        let mut live =
            Self { home, setup, project, baseline, misfit, files: HashMap::new(), latest: None };
        live.list_new_files();
        live
    }

    /// Reads what a changed script needs of its package and of the install.
    pub fn add_needed(&mut self, key: &Path, failures: &mut Vec<Failure>) {
        let Self { setup, project, files, .. } = self;
        let file = files
            .get(key)
            .filter(|it| it.role == Role::Script && !setup.loader.packages().is_empty());
        let Some(source) = file.map(|file| file.source.clone()) else { return };
        let given = files.values().map(|file| &file.source);
        let siblings = setup.loader.siblings([source.path()].into_iter(), given);
        let mut has_grown = !siblings.is_empty();
        if has_grown {
            project.extend(siblings);
        }
        loop {
            let report = self.report_in(&self.project, &source);
            let needed = report.needed_references().to_vec();
            if !self.setup.add_needed(&mut self.project, needed, failures) {
                self.latest = Some((source, report.into_diagnostics()));
                break;
            }
            has_grown = true;
        }
        if has_grown {
            self.list_new_files();
        }
    }

    fn list_new_files(&mut self) {
        let project = &self.project;
        let role =
            |source| if project.class_of(source).is_some() { Role::Script } else { Role::Config };
        let references = project.model().classes().map(|class| (class.source(), Role::Reference));
        for (source, role) in project.sources().map(|text| (text, role(text))).chain(references) {
            let member = || GroupFile { source: source.clone(), role, is_found: true };
            self.files.entry(real_path(source.path())).or_insert_with(member);
        }
    }

    pub fn get(&self, key: &Path) -> Option<&GroupFile> {
        self.files.get(key)
    }

    pub fn role_of(&self, key: &Path) -> Option<Role> {
        Some(self.get(key)?.role)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(move |(_, member)| member.role == role).map(|(key, _)| key)
    }

    /// The keys of all files.
    pub fn keys(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    /// Whether a file other than `key` declares the class that `text` declares.
    pub fn has_same_class(&self, key: &Path, text: &Source) -> bool {
        let alone = self.setup.checker.check([text]);
        let known_path = self.get(key).map(|member| member.source.path());
        let classes = self.project.model().classes();
        let mut others = classes.filter(|other| {
            // A script takes the place of its package's compiled classes.
            let is_stale = other.source().compiled_package().is_some()
                && other.package().map(Name::new) == text.package().map(Name::from);
            Some(other.source().path()) != known_path && !is_stale
        });
        let class = alone.model().classes().next();
        class.is_some_and(|class| {
            others.any(|other| other.name().eq_ignore_ascii_case(class.name()))
        })
    }

    /// Whether there is a baseline that may lack a file's reports: an editor reads all config files,
    /// and `check` is sure to read only those that `ini` names.
    pub fn is_beyond_baseline(&self, key: &Path) -> bool {
        self.baseline.is_some()
            && self.role_of(key) == Some(Role::Config)
            && !self.setup.settings.ini.iter().any(|named| key.starts_with(real_path(named)))
    }

    /// A file's diagnostics in this project or a copy of it, without those of the baseline.
    pub fn diagnostics_in(&self, project: &Project, source: &Source) -> Vec<Diagnostic> {
        let is_same = |(known, _): &&(Source, _)| {
            std::ptr::eq(project, &self.project) && std::ptr::eq(known.text(), source.text())
        };
        match self.latest.as_ref().filter(is_same) {
            Some((_, diagnostics)) => diagnostics.clone(),
            None => self.report_in(project, source).into_diagnostics(),
        }
    }

    fn report_in(&self, project: &Project, source: &Source) -> Report {
        let Some(baseline) = &self.baseline else { return project.report(source) };
        project.filtered_report(source, |all| _ = baseline.hide(project, all))
    }

    /// Sets a file's text. Only a new file takes `role` and `is_found`.
    pub fn put(&mut self, key: &Path, text: &Source, role: Role, is_found: bool) {
        self.latest = None;
        let new = || GroupFile { source: text.clone(), role, is_found };
        let member = self.files.entry(key.to_owned()).or_insert_with(new);
        member.source = match text.path().as_os_str() == member.source.path().as_os_str() {
            true => text.clone(),
            false => Source::new(member.source.path(), text.text()),
        };
        if member.role != Role::Config {
            self.project.update(member.read(&self.setup));
        } else if !self.project.update_config(&member.source) {
            self.project.add_config_by_name(&member.source);
        }
    }

    /// Turns references into scripts, or scripts into references.
    pub fn set_role(&mut self, keys: &[PathBuf], role: Role) {
        self.latest = None;
        self.project.extend(keys.iter().filter_map(|key| {
            let member = self.files.get_mut(key)?;
            member.role = role;
            Some(member.read(&self.setup))
        }));
    }

    pub fn remove(&mut self, key: &Path) {
        if let Some(member) = self.files.remove(key) {
            self.latest = None;
            self.project.remove(member.source.path());
        }
    }
}

impl GroupFile {
    fn read(&self, setup: &Setup) -> Script {
        match self.role {
            Role::Reference => setup.checker.reference(&self.source),
            _ => setup.checker.script(&self.source),
        }
    }
}
