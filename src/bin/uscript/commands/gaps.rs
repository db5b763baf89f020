//! What a run could not check, for lack of the game's classes.

use std::cmp::Reverse;
use std::collections::HashMap;

use unrealscript::ast::Name;
use unrealscript::{Diagnostic, escape_controls};

use crate::output::counted;

/// How many of the missing classes the summary names.
const NAMES_SHOWN: usize = 3;

#[derive(Default)]
pub struct Gaps {
    partial_classes: usize,
    /// How many scripts lack each class.
    missing: HashMap<Name, usize>,
    has_noted: bool,
    pub has_references: bool,
}

impl Gaps {
    /// Nearly every script of a mod would have the note, so only the run's first is given back.
    pub fn add(
        &mut self,
        missing: Option<Vec<Name>>,
        notes: Vec<Diagnostic>,
    ) -> Option<Diagnostic> {
        self.partial_classes += usize::from(missing.is_some());
        missing.into_iter().flatten().for_each(|name| *self.missing.entry(name).or_default() += 1);
        notes.into_iter().next().filter(|_| !std::mem::replace(&mut self.has_noted, true))
    }

    pub fn lacks_classes(&self) -> bool {
        !self.missing.is_empty()
    }

    pub fn summary(&self) -> Option<String> {
        let mut missing: Vec<(&Name, &usize)> = self.missing.iter().collect();
        missing.sort_by_key(|&(name, count)| (Reverse(count), name.as_str()));
        let names: Vec<String> =
            missing.iter().take(NAMES_SHOWN).map(|(name, _)| escape_controls(name)).collect();
        let lacking = match missing.len() - names.len() {
            _ if names.is_empty() => "an ancestor, a macro or an include".to_owned(),
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        };
        let advice = match (self.has_references, names.is_empty()) {
            (false, _) => "with the game's scripts as --reference, every name and type is checked",
            (true, false) => "no reference holds what is named",
            (true, true) => "give its folder or its definition too",
        };
        let classes = counted(self.partial_classes, "class");
        (self.partial_classes > 0).then(|| {
            format!("{classes} could not be fully checked, for lack of {lacking}; {advice}")
        })
    }
}
