//! The summary's lines on what a run could not check, and why.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use unrealscript::ast::Name;
use unrealscript::{Diagnostic, Gap, escape_controls};

use crate::input::group::Group;
use crate::input::setup::Setup;
use crate::output::counted;
use crate::paths::from_here;

/// How many of the missing classes the summary names.
const NAMES_SHOWN: usize = 3;

#[derive(Default)]
pub struct Gaps {
    /// Each class counts once, for the reason that the user can best do something about.
    classes: BTreeMap<Gap, usize>,
    /// How many scripts lack each class.
    missing: HashMap<Name, usize>,
    /// How many scripts name an object of each package that is not given.
    missing_packages: HashMap<Name, usize>,
    has_noted: bool,
    has_references: bool,
    /// The folders of the installs in use.
    games: BTreeSet<PathBuf>,
    /// The packages that those lack.
    absent_packages: Vec<Name>,
}

impl Gaps {
    /// Nearly every script of a mod would have the note, so only the run's first is given back.
    pub fn add(
        &mut self,
        reasons: Vec<Gap>,
        missing: Vec<Name>,
        notes: Vec<Diagnostic>,
    ) -> Option<Diagnostic> {
        let of_class = |gap| if gap == Gap::AbsentObject { Gap::AbsentClass } else { gap };
        if let Some(reason) = reasons.into_iter().map(of_class).min() {
            *self.classes.entry(reason).or_default() += 1;
        }
        missing.into_iter().for_each(|name| *self.missing.entry(name).or_default() += 1);
        notes.into_iter().next().filter(|_| !std::mem::replace(&mut self.has_noted, true))
    }

    pub fn add_packages(&mut self, missing: Vec<Name>) {
        missing.into_iter().for_each(|name| *self.missing_packages.entry(name).or_default() += 1);
    }

    pub fn add_group(&mut self, group: &Group) {
        let Setup { game, loader, .. } = &group.setup;
        self.has_references |=
            !game.files.scripts().files.is_empty() || !loader.packages().is_empty();
        self.games.extend(game.files.install().map(|install| from_here(install.folder())));
        let absent = group.project.absent_packages().into_iter();
        self.absent_packages
            .extend(Vec::from_iter(absent.filter(|it| !self.absent_packages.contains(it))));
    }

    pub fn lacks_classes(&self) -> bool {
        !self.missing.is_empty()
    }

    pub fn summary(&self) -> impl Iterator<Item = String> {
        let game = |folder: &PathBuf| {
            format!("used the game in {}", escape_controls(&folder.to_string_lossy()))
        };
        self.games.iter().map(game).chain(self.classes.iter().map(|(reason, &count)| {
            let why = match reason {
                Gap::BrokenDeclaration => "since a declaration that is needed has an error",
                Gap::UnreadText => "for lack of a macro, an include or a flag's definition",
                Gap::Limit => "since a lookup passes one of the checker's limits",
                Gap::Ambiguous => "since several types or enum values share a name",
                Gap::NoScript => "since no script describes a native type that is used",
                Gap::AbsentPackage => &match most_often(&self.missing_packages) {
                    Some(names) => format!("for lack of the objects in {names}"),
                    None => "since an object may lie in a package that is not given".to_owned(),
                },
                _ => &self.absent_classes(),
            };
            format!("{} could not be fully checked, {why}", counted(count, "class"))
        }))
    }

    fn absent_classes(&self) -> String {
        let lacking =
            most_often(&self.missing).unwrap_or("a class that the given classes use".to_owned());
        let advice = match self.has_references {
            false => {
                "with the game as --game or --reference, every name and type is checked".to_owned()
            }
            true if self.absent_packages.is_empty() => "no reference holds such a class".to_owned(),
            true => {
                format!("the game's folder has no readable {}", listed(self.absent_packages.iter()))
            }
        };
        format!("for lack of {lacking}; {advice}")
    }
}

fn most_often(counts: &HashMap<Name, usize>) -> Option<String> {
    let mut names = Vec::from_iter(counts.keys());
    names.sort_by_key(|&name| (Reverse(counts[name]), name.as_str()));
    (!names.is_empty()).then(|| listed(names.into_iter()))
}

fn listed<'a>(mut names: impl ExactSizeIterator<Item = &'a Name>) -> String {
    let shown = Vec::from_iter(names.by_ref().take(NAMES_SHOWN).map(|name| escape_controls(name)))
        .join(", ");
    match names.len() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
