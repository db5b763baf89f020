//! Works out which compiler a project is for, so that nobody has to name their game, and takes back
//! the findings about the extensions that this compiler has.
//!
//! The engine's classes compile, so an extension that several of them use is in the compiler. Each
//! piece of evidence is gathered only when a finding depends on it.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::Project;
use super::script::{ScriptFacts, extensions_of};
use crate::ast::Name;
use crate::diagnostic::Finding;
use crate::model::Class;
use crate::source::{Dialect, Evidence, Extension, Games, Sign, Signs};
use crate::syntax::parse::Detail;

/// How many of the engine's classes must use an extension. One use may be a mistake.
const SEVERAL: usize = 2;

/// What a project has shown of its compiler so far.
#[derive(Debug, Default)]
pub(super) struct Compiler {
    by_declarations: OnceLock<Uses>,
    by_bodies: OnceLock<Uses>,
    /// The [patch](crate::model::Model::patch) of a UE1 game, which a mod's bodies may show too.
    pub patch: OnceLock<Games>,
}

/// The extensions that the engine's classes use.
#[derive(Debug, Default)]
struct Uses {
    names: HashSet<String>,
    /// Each game that is alone in having one of the extensions. Its other extensions count too.
    games: Games,
}

impl Uses {
    fn of<'a>(classes: impl Iterator<Item = (Class<'a>, Vec<Extension>)>) -> Self {
        let mut uses = Self::default();
        // By name, since a class may be given twice.
        let mut users: HashMap<String, HashSet<&Name>> = HashMap::default();
        for (header, used) in classes.filter_map(|(class, used)| Some((class.header()?, used))) {
            for Extension { name, games, .. } in used {
                let users = users.entry(name.to_string()).or_default();
                users.insert(&header.name.text);
                if users.len() >= SEVERAL {
                    uses.names.insert(name.into_owned());
                    uses.games = uses.games.and(games.of_one_engine());
                }
            }
        }
        uses
    }

    fn shows(&self, extension: &Extension) -> bool {
        self.games.overlaps(extension.games) || self.names.contains(&*extension.name)
    }
}

impl Project {
    /// Drops the findings about extensions that the compiler accepts. Findings that the given
    /// classes cannot decide get a shared cause. `signs` are those of the text that the findings
    /// are about.
    pub(super) fn apply_compiler(
        &self,
        findings: &mut Vec<Finding>,
        class: Option<Class<'_>>,
        signs: Signs,
    ) {
        let is_engine = class.is_some_and(|class| class.head().is_in_engine_package());
        let (levels, dialect) = (&self.checker.parser.levels, self.dialect());
        findings.retain_mut(|finding| {
            let Some(extension) = finding.extension.as_deref() else { return true };
            // The engine compiles, so a known game's syntax in it is no mistake.
            if is_engine && extension.is_of_known_engine() {
                return false;
            // Gathering the evidence may take a parse of the engine, which a hidden finding is not worth.
            } else if self.detected.is_some() && finding.is_hidden(dialect, levels) {
                return true;
            }
            let is_of_patch = extension.games.overlaps(Games::UT_469.and(Games::UNREAL_227));
            // A patch replaces the compiler of a game whose older scripts may be the ones at hand.
            let is_open =
                self.model.root().is_none() || extension.games.of_one_engine() == Games::UT_469;
            let patch = || if is_of_patch { self.patch(signs) } else { Games::NONE };
            let is_shown = self.engine_shows(extension);
            if is_open {
                finding.blame_compiler(dialect);
            }
            if is_shown { finding.stays_with_extension() } else { finding.stays_under(patch()) }
        });
    }

    /// The engine's bodies are parsed only for an extension that its declarations leave open.
    fn engine_shows(&self, extension: &Extension) -> bool {
        let engine = || self.scripts().filter(|(_, facts)| facts.extensions.is_some());
        let declared = |(class, facts): (_, &ScriptFacts)| {
            (class, facts.whole().extensions.clone().unwrap_or_default())
        };
        let in_body = |class| {
            extensions_of(self.raw_parse(Class::source(class), Some(class), Detail::Whole).findings)
        };
        let in_bodies = || Uses::of(engine().map(|(class, _)| (class, in_body(class))));
        let Compiler { by_declarations, by_bodies, .. } = &self.compiler;
        extension.may_be_of_engine()
            && (by_declarations.get_or_init(|| Uses::of(engine().map(declared))).shows(extension)
                || extension.evidence == Evidence::Bodies
                    && by_bodies.get_or_init(in_bodies).shows(extension))
    }

    /// The patch that the project, or a text with these signs, is written for.
    pub(super) fn patch(&self, signs: Signs) -> Games {
        // Without the engine's classes, only the mod's bodies can show the patch.
        let in_bodies = || (0..self.facts.len()).any(|id| self.all_signs(id).has(Sign::Unreal227));
        let of_project = || match self.model.root() {
            None if in_bodies() => Games::UNREAL_227,
            _ => self.model.patch(),
        };
        let shown = Games::shown_by(signs, self.dialect());
        let is_open = shown == Games::NONE && self.dialect() == Dialect::Ue1;
        if is_open { *self.compiler.patch.get_or_init(of_project) } else { shown }
    }
}
