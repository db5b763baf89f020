//! Rules about config files: lines and values that do not reach a variable. The game loads any
//! file, so no finding here is an error.
//!
//! May import the files of `lint`, and every earlier layer from `source` to `semantic`.

mod keys;
mod localization;
mod sections;
mod values;

use foldhash::HashSet;

use crate::diagnostic::{Finding, Findings, Levels};
use crate::model::Model;
use crate::source::Dialect;
use crate::syntax::ini::ConfigFile;

pub(crate) fn check_config(model: &Model, file: &ConfigFile, levels: &Levels) -> Vec<Finding> {
    let (mut findings, mut keys, mut seen) =
        (Findings::new(levels.most_reports), keys::Seen::default(), HashSet::default());
    findings.extend(file.refusal.clone());
    if file.is_localization() {
        localization::check(model, file, &mut findings);
        return findings.into_vec();
    }
    findings.extend(file.faults.iter().map(sections::malformed));
    for section in &file.sections {
        let Some(class) = model.class_of_section(file, section) else {
            findings.extend(sections::misspelt(model, section));
            continue;
        };
        findings.extend(section.faults.iter().map(sections::malformed));
        for line in section.lines.iter().filter(|line| !line.is_stray) {
            if let Some(var) = keys::check(class, section, line, &mut keys, &mut findings) {
                values::check(class, var, file, line, &mut findings);
            }
        }
        // A mod's file is laid over the game's, which may have the lines of the game's classes.
        let is_all = model.dialect() < Dialect::Ue3 && !class.is_reference();
        if is_all && !section.name.contains(' ') && seen.insert(&section.name) {
            findings.extend(sections::emptied_arrays(class, section));
        }
    }
    findings.into_vec()
}
