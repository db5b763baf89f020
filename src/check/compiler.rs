//! What the engine's classes show of their compiler, so that nobody has to name their game.

use foldhash::{HashMap, HashSet};

use crate::ast::Name;
use crate::diagnostic::Finding;
use crate::model::Summary;
use crate::source::{Evidence, Games, Quirk};

/// How many of the engine's classes must use a quirk. One use may be a slip.
const SEVERAL: usize = 2;

/// The quirks that a compiler takes.
#[derive(Debug, Default)]
pub(super) struct Compiler {
    quirks: HashSet<String>,
    /// Those that are the only ones known to have one of the quirks. It takes all theirs.
    games: Games,
}

impl Compiler {
    /// From the engine's classes, each with the quirks that it uses.
    pub fn of<'a>(classes: impl Iterator<Item = (&'a Summary, &'a [Quirk])>) -> Self {
        let mut compiler = Self::default();
        // By name, since a class may be given twice.
        let mut users: HashMap<&str, HashSet<&Name>> = HashMap::default();
        for (summary, quirks) in classes {
            let Some(header) = &summary.header else { continue };
            for quirk in quirks {
                let users = users.entry(&quirk.name).or_default();
                users.insert(&header.name.text);
                if users.len() >= SEVERAL {
                    compiler.add(quirk);
                }
            }
        }
        compiler
    }

    fn add(&mut self, quirk: &Quirk) {
        self.quirks.insert(quirk.name.to_string());
        if quirk.games.is_one_compiler() {
            self.games = self.games.and(quirk.games);
        }
    }

    pub fn takes(&self, quirk: &Quirk) -> bool {
        self.games.overlaps(quirk.games) || self.quirks.contains(&*quirk.name)
    }
}

/// Whether a class came with the game's engine: it is in `Core` or `Engine`, or has native code.
pub(super) fn is_of_engine(summary: &Summary) -> bool {
    let is_native =
        |word: &&str| summary.header.as_ref().is_some_and(|header| header.has_modifier(word));
    is_in_engine_package(summary) || ["native", "intrinsic"].iter().any(is_native)
}

pub(super) fn is_in_engine_package(summary: &Summary) -> bool {
    summary
        .package
        .as_ref()
        .is_some_and(|own| own.eq_ignore_ascii_case("Core") || own.eq_ignore_ascii_case("Engine"))
}

/// The quirks that one of the engine's classes uses, by its parser's findings.
pub(super) fn quirks_of(findings: Vec<Finding>) -> Vec<Quirk> {
    let used = findings.into_iter().filter_map(|finding| finding.quirk.map(|quirk| *quirk));
    let mut quirks: Vec<Quirk> = used.filter(|quirk| quirk.evidence != Evidence::None).collect();
    quirks.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    quirks.dedup();
    quirks
}
