//! One file per command.

pub mod check;
pub mod explain;
mod fix;
pub mod parse;
pub mod symbols;
mod symbols_table;

use clap::CommandFactory;
use unrealscript::DialectOrigin;

use crate::args::Arguments;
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

/// `ue2 (detected)`
fn dialects(workspace: &Workspace) -> String {
    let mut names: Vec<String> = Vec::new();
    for project in workspace.groups.iter().map(|group| &group.project) {
        let name = match project.dialect_origin() {
            DialectOrigin::Given => project.dialect().to_string(),
            DialectOrigin::Detected => format!("{} (detected)", project.dialect()),
            _ => format!("{} (assumed; set --dialect)", project.dialect()),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(" and ")
}
