//! The scripts under one settings file, as one project.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unrealscript::{Project, Source};

use super::paths;
use crate::args::{Rules, Shared};
use crate::input::files;
use crate::input::game::Games;
use crate::input::setup::{Choices, Setup};
use crate::output::Failure;

pub struct Group {
    /// The real path of the settings file, even if that could not be used.
    pub settings: Option<PathBuf>,
    pub setup: Setup,
    pub project: Project,
    /// By real path.
    members: HashMap<PathBuf, Member>,
    /// The real paths of the references.
    references: Vec<PathBuf>,
}

struct Member {
    /// `Project::update` knows a script only by the path that it was first given.
    path: PathBuf,
    is_reference: bool,
    /// Whether it came after the folders were read.
    is_late: bool,
}

impl Group {
    /// Adds to `problems` what the user should be told.
    pub fn load(
        settings: Option<PathBuf>,
        scripts: Vec<PathBuf>,
        folders: &[PathBuf],
        shared: &Shared,
        problems: &mut Vec<String>,
    ) -> Option<Self> {
        let mut failures = Vec::new();
        let choices = choices_or_defaults(settings.as_deref(), shared, problems)?;
        let setup = choices.set_up(&Games::default(), folders, &mut failures);
        let named: Vec<PathBuf> = folders.iter().map(|folder| files::real_path(folder)).collect();
        let project =
            setup.project(&setup.own_scripts(scripts, &named), Vec::new(), None, &mut failures);
        problems.extend(failures.first().map(|failure| failure.0.to_string()));
        let references = shared.reference.iter().chain(&setup.settings.references);
        let references = references.map(|path| paths::real(&files::native(path))).collect();
        Some(Self { settings, members: members_of(&project), setup, project, references })
    }

    pub fn holds(&self, key: &Path) -> bool {
        self.members.contains_key(key)
    }

    pub fn is_late(&self, key: &Path) -> bool {
        self.members.get(key).is_some_and(|member| member.is_late)
    }

    pub fn holds_any_below(&self, folder: &Path) -> bool {
        self.members.keys().any(|key| key.starts_with(folder))
    }

    pub fn path_of(&self, key: &Path) -> Option<&Path> {
        self.members.get(key).map(|member| &*member.path)
    }

    /// The reference folder that a file lies in.
    pub fn reference_around(&self, key: &Path) -> Option<&Path> {
        self.references.iter().map(PathBuf::as_path).find(|folder| key.starts_with(folder))
    }

    pub fn admit(&mut self, key: &Path, path: &Path, is_reference: bool) {
        self.members.entry(key.to_owned()).or_insert_with(|| Member {
            path: path.to_owned(),
            is_reference,
            is_late: true,
        });
    }

    /// Gives a member this text.
    pub fn put(&mut self, key: &Path, source: &Source) {
        let Some(member) = self.members.get(key) else { return };
        let source = match source.path().as_os_str() == member.path.as_os_str() {
            true => source.clone(),
            false => Source::new(&member.path, source.text()),
        };
        let checker = &self.setup.checker;
        self.project.update(if member.is_reference {
            checker.reference(source)
        } else {
            checker.script(source)
        });
    }

    pub fn remove(&mut self, key: &Path) {
        if let Some(member) = self.members.remove(key) {
            self.project.remove(member.path);
        }
    }
}

fn members_of(project: &Project) -> HashMap<PathBuf, Member> {
    let mut members = HashMap::new();
    let checked = project.sources().filter(|source| project.class_of(source).is_some());
    let classes = project.model().classes().map(|class| (class.source(), true));
    for (source, is_reference) in checked.map(|source| (source, false)).chain(classes) {
        let member = || Member { path: source.path().to_owned(), is_reference, is_late: false };
        members.entry(paths::real(source.path())).or_insert_with(member);
    }
    members
}

/// Leaves out the settings file if it is bad, and then the flags.
fn choices_or_defaults(
    settings: Option<&Path>,
    shared: &Shared,
    problems: &mut Vec<String>,
) -> Option<Choices> {
    let setup = |settings: Option<&Path>, shared: &Shared| {
        Choices::read(settings, shared, &Rules::default())
    };
    setup(settings, shared)
        .or_else(|failure| {
            problems
                .push(format!("{} (default settings are in use)", describe(&failure, settings)));
            setup(None, shared)
        })
        .or_else(|_| {
            setup(None, &Shared { include_dir: Vec::new(), globals: Vec::new(), ..shared.clone() })
        })
        .ok()
}

/// `uscript.toml:2: unknown field …`
fn describe(Failure(report): &Failure, settings: Option<&Path>) -> String {
    let place = || {
        let label = report.labels()?.next()?;
        let line = report
            .source_code()?
            .read_span(label.inner(), 0, 0)
            .ok()
            .map(|contents| contents.line() + 1);
        Some(format!("{}:{}: ", settings?.display(), line.unwrap_or(1)))
    };
    format!("{}{report}", place().unwrap_or_default())
}
