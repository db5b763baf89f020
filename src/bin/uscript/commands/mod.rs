//! One file per command.

pub mod check;
pub mod explain;
mod fix;
pub mod parse;
pub mod symbols;
mod symbols_table;

use std::fmt;

use clap::CommandFactory;
use unrealscript::{Dialect, DialectOrigin};

use crate::args::Arguments;
use crate::input::group::Group;
use crate::input::workspace::Workspace;
use crate::output::{Failure, Outcome, Output};

pub fn completions(shell: clap_complete::Shell, output: &Output) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "uscript", &mut script);
    output.print(&String::from_utf8_lossy(&script));
    Outcome::Clean
}

/// Reports the paths that could not be used, and gives the status that they call for.
fn report_failures(workspace: &Workspace, output: &Output) -> Outcome {
    workspace.failures.iter().for_each(|failure| output.failure(failure));
    if workspace.failures.is_empty() && !workspace.has_scripts {
        output.failure(&Failure::new("no .uc file was found in the given paths".to_owned()));
    }
    if workspace.failures.is_empty() && workspace.has_scripts {
        Outcome::Clean
    } else {
        Outcome::Unusable
    }
}

/// The dialects that a run's texts were read in.
#[derive(Default)]
struct Dialects(Vec<(Dialect, DialectOrigin)>);

impl Dialects {
    fn add(&mut self, dialect: (Dialect, DialectOrigin)) {
        if !self.0.contains(&dialect) {
            self.0.push(dialect);
        }
    }

    /// A group with nothing to report on has a dialect too.
    fn of_scripts(workspace: &Workspace) -> Self {
        let mut dialects = Self::default();
        let is_counted =
            |group: &&Group| group.fragments.as_ref().is_none_or(|own| own.sources.is_empty());
        for group in workspace.groups.iter().filter(is_counted) {
            dialects.add((group.project.dialect(), group.project.dialect_origin()));
        }
        dialects
    }
}

/// `ue2 (detected)`
impl fmt::Display for Dialects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.0.iter().map(|(dialect, origin)| match origin {
            DialectOrigin::Given => dialect.to_string(),
            DialectOrigin::Detected => format!("{dialect} (detected)"),
            _ => format!("{dialect} (assumed; set --dialect)"),
        });
        f.write_str(&names.collect::<Vec<String>>().join(" and "))
    }
}
