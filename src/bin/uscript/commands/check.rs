//! `uscript check`

use std::path::Path;

use rayon::prelude::*;
use unrealscript::{Diagnostic, Severity};

use super::{Dialects, fix, report_failures};
use crate::args::{Check, Input, Kind, ReportFormat, Shared};
use crate::formats::{human, json, lines, sarif};
use crate::input::files::STANDARD_INPUT;
use crate::input::group::Examined;
use crate::input::workspace::Workspace;
use crate::output::{Failure, Outcome, Output, counted};

/// How many files' reports are worked out before they are printed and dropped.
const BATCH: usize = 1024;

pub fn run(arguments: &Check, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    if arguments.fix {
        refuse_unfixable(&arguments.input)?;
    }
    let mut workspace = Workspace::load(&arguments.input, shared, &arguments.rules)?;
    let (mut tally, mut dialects) = (Tally::default(), Dialects::of_scripts(&workspace));
    let mut kept = Vec::new();
    for group in &mut workspace.groups {
        if arguments.fix {
            tally.fixed += fix::fix_all(group, &mut workspace.failures);
        }
        for batch in group.sources().chunks(BATCH) {
            let report = |Examined { diagnostics, dialect, .. }: Examined<'_>| {
                (render(&diagnostics, arguments.format, output), diagnostics, dialect)
            };
            let reports: Vec<(String, Vec<Diagnostic>, _)> = batch
                .par_iter()
                .with_max_len(16)
                .map(|source| group.examine(source, report))
                .collect();
            for (text, diagnostics, dialect) in reports {
                dialects.add(dialect);
                tally.add(&diagnostics);
                output.print(&text);
                kept.extend(
                    diagnostics.into_iter().filter(|_| arguments.format == ReportFormat::Sarif),
                );
            }
        }
    }
    if arguments.format == ReportFormat::Sarif {
        output.print(&json::line(&sarif::log(&kept)));
    }
    let outcome = report_failures(&workspace, output).max(Outcome::of(tally.errors > 0));
    if workspace.has_scripts {
        output.status(&tally.summary(
            if arguments.input.kind() == Kind::File { "file" } else { "fragment" },
            &dialects,
        ));
    }
    // The system frees a whole game's model faster than dropping it does.
    std::mem::forget(workspace);
    Ok(outcome)
}

fn refuse_unfixable(input: &Input) -> Result<(), Failure> {
    let reason = if input.paths.iter().any(|path| path == Path::new(STANDARD_INPUT)) {
        "--fix changes files, so it cannot take standard input"
    } else if input.text.is_some() {
        "--fix changes files, so it cannot take -e"
    } else if input.kind() == Kind::Auto {
        "--fix does not rest on a guess; say what the fragments are with --as"
    } else {
        return Ok(());
    };
    Err(Failure::new(reason.to_owned()))
}

fn render(diagnostics: &[Diagnostic], format: ReportFormat, output: &Output) -> String {
    let print = |diagnostic: &Diagnostic| match format {
        ReportFormat::Human => human::report(diagnostic, output.has_color) + "\n",
        ReportFormat::Short => lines::short(diagnostic),
        ReportFormat::Json => json::line(diagnostic),
        ReportFormat::Ucc => lines::ucc(diagnostic),
        ReportFormat::Github => lines::github(diagnostic),
        ReportFormat::Sarif => String::new(),
    };
    diagnostics.iter().map(print).collect()
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    notes: usize,
    fixable: usize,
    fixed: usize,
}

impl Tally {
    fn add(&mut self, diagnostics: &[Diagnostic]) {
        self.files += 1;
        for diagnostic in diagnostics {
            self.fixable += usize::from(diagnostic.fix().is_some());
            match diagnostic.severity() {
                Severity::Error => self.errors += 1,
                Severity::Warning => self.warnings += 1,
                _ => self.notes += 1,
            }
        }
    }

    fn summary(&self, noun: &str, dialects: &Dialects) -> String {
        let mut line = format!("checked {} as {dialects}: ", counted(self.files, noun));
        line +=
            &format!("{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"));
        if self.notes > 0 {
            line += &format!(", {}", counted(self.notes, "note"));
        }
        if self.fixed > 0 {
            line += &format!("; applied {}", counted(self.fixed, "fix"));
        } else if self.fixable > 0 {
            line += &format!("; --fix mends {}", self.fixable);
        }
        line
    }
}
