//! Sorts texts by the settings that govern them, and checks each group as one project.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unrealscript::Source;

use super::files::{self, Found};
use super::group::{Fragments, Group};
use super::setup::Setup;
use super::{kind, settings};
use crate::args::{Input, Kind, Rules, Shared};
use crate::output::Failure;

/// All that some paths stand for.
pub struct Workspace {
    pub groups: Vec<Group>,
    /// The paths that could not be read. The others are checked all the same.
    pub failures: Vec<Failure>,
    /// Whether there was a script, even an excluded one.
    pub has_scripts: bool,
}

impl Workspace {
    pub fn load(input: &Input, shared: &Shared, rules: &Rules) -> Result<Self, Failure> {
        let kind = input.kind();
        if kind == Kind::File && input.scope.is_some() {
            return Err(Failure::new(
                "--in is for fragments; a file's header names its parent".to_owned(),
            ));
        }
        let mut found = Found::search(&input.paths, "uc");
        let text = input.text.as_deref().map(files::from_argument);
        found.files.extend(text.as_ref().map(|text| text.path().to_owned()));
        let (mut failures, has_scripts) =
            (std::mem::take(&mut found.failures), !found.files.is_empty());
        let mut groups = Vec::new();
        for (path, mut scripts) in by_settings(std::mem::take(&mut found.files), shared) {
            let setup = Setup::new(path, shared, rules, &found.folders)?;
            let mut fragments: Vec<Source> = text.iter().cloned().collect();
            scripts.retain(|_| text.is_none());
            if kind != Kind::File {
                for path in scripts.drain(..).filter(|path| !setup.settings.excludes(path)) {
                    fragments.extend(files::read(&path).map_err(|failure| failures.push(failure)));
                }
            }
            let is_script = |source: &mut Source| match kind {
                Kind::Auto => input.scope.is_none() && kind::has_header(&setup.parser, source),
                other => other == Kind::File,
            };
            let read: Vec<Source> = fragments.extract_if(.., is_script).collect();
            let project = setup.project(scripts, read, &input.paths, &mut failures);
            if let Some(class) =
                input.scope.as_ref().filter(|class| project.model().class(class).is_none())
            {
                return Err(unknown_scope(class));
            }
            let group = Group {
                setup,
                project,
                fragments: Fragments { kind, scope: input.scope.clone(), sources: fragments },
            };
            groups.push(group);
        }
        Ok(Self { groups, failures, has_scripts })
    }
}

fn unknown_scope(class: &str) -> Failure {
    let class = unrealscript::escape_controls(class);
    Failure::new(format!(
        "--in: no single class `{class}` is among the references; \
         give its folder with --reference, or write Package.Class"
    ))
}

/// The settings file that governs a script.
pub fn settings_of(script: &Path, shared: &Shared) -> Option<PathBuf> {
    let found = || settings::find(script.parent().unwrap_or(Path::new("")));
    shared.settings.clone().or_else(|| (!shared.no_settings).then(found).flatten())
}

fn by_settings(scripts: Vec<PathBuf>, shared: &Shared) -> Vec<(Option<PathBuf>, Vec<PathBuf>)> {
    let mut groups: Vec<(Option<PathBuf>, Vec<PathBuf>)> = Vec::new();
    let mut group_of_folder: HashMap<std::ffi::OsString, usize> = HashMap::new();
    for script in scripts {
        let folder = script.parent().unwrap_or(Path::new("")).as_os_str();
        let group = group_of_folder.get(folder).copied().unwrap_or_else(|| {
            let path = settings_of(&script, shared);
            let group = groups.iter().position(|group| group.0 == path).unwrap_or_else(|| {
                groups.push((path, Vec::new()));
                groups.len() - 1
            });
            group_of_folder.insert(folder.to_owned(), group);
            group
        });
        groups[group].1.push(script);
    }
    groups
}
