//! The end of a command's output: the failures of the run, and how its texts were parsed.

use clap::ValueEnum;
use unrealscript::{Dialect, DialectOrigin};

use crate::args::Kind;
use crate::failure::Failure;
use crate::input::group::Group;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output, counted};

/// Why parts of a run could not be done.
pub fn failures_of(workspace: Workspace) -> Vec<Failure> {
    let mut failures = workspace.failures;
    // A bad `.editorconfig` fails for each script.
    failures.dedup_by_key(|failure| failure.in_one_line());
    if failures.iter().all(Failure::is_warning) && !workspace.has_scripts {
        failures.push(no_scripts());
    }
    failures
}

pub fn no_scripts() -> Failure {
    Failure::new("no .uc file was found in the given paths".to_owned())
}

/// Prints the failures, and gives the exit status that they call for.
pub fn report_failures(failures: &[Failure], output: &Output) -> Outcome {
    failures.iter().for_each(|failure| output.failure(failure));
    if failures.iter().all(Failure::is_warning) { Outcome::Clean } else { Outcome::Unusable }
}

/// The dialects and the kinds of fragment that a run's texts were parsed as, for its summary.
#[derive(Default)]
pub struct ParsedAs {
    pub dialects: Vec<(Dialect, DialectOrigin)>,
    fragments: Vec<Kind>,
}

impl ParsedAs {
    /// A group with nothing to report on has a dialect too.
    pub fn add_group(&mut self, group: &Group) {
        if group.fragments.sources.is_empty() {
            self.add((group.project.dialect(), group.project.dialect_origin()), Kind::File);
        }
    }

    /// Where groups came to one dialect in different ways, the least certain way is kept.
    pub fn add(&mut self, (dialect, origin): (Dialect, DialectOrigin), kind: Kind) {
        self.dialects.retain(|&(known, how)| known != dialect || doubt(how) >= doubt(origin));
        if self.dialects.iter().all(|&(known, _)| known != dialect) {
            self.dialects.push((dialect, origin));
        }
        if kind != Kind::File && !self.fragments.contains(&kind) {
            self.fragments.push(kind);
        }
    }

    /// `3 files as ue2 (detected)`, `1 fragment (statements) as ue3`
    pub fn describe(&self, count: usize, noun: &str) -> String {
        let name = |kind: &Kind| Some(kind.to_possible_value()?.get_name().to_owned());
        let kinds: Vec<String> = self.fragments.iter().filter_map(name).collect();
        let texts = match kinds.join(", ").as_str() {
            "" => counted(count, noun),
            kinds => format!("{} ({kinds})", counted(count, "fragment")),
        };
        let dialects = self.dialects.iter().map(|(dialect, origin)| match origin {
            DialectOrigin::Given => dialect.to_string(),
            DialectOrigin::Detected => format!("{dialect} (detected)"),
            _ => format!("{dialect} (assumed; set --dialect)"),
        });
        format!("{texts} as {}", dialects.collect::<Vec<String>>().join(" and "))
    }
}

fn doubt(origin: DialectOrigin) -> u8 {
    match origin {
        DialectOrigin::Given => 0,
        DialectOrigin::Detected => 1,
        _ => 2,
    }
}
