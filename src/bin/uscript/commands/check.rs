//! `uscript check`

use std::path::Path;

use rayon::prelude::*;
use unrealscript::{Diagnostic, Project, Severity, Source};

use super::{dialects, fix, report_failures};
use crate::args::{Check, ReportFormat, Shared};
use crate::formats::{human, json, lines, sarif};
use crate::input::files::STANDARD_INPUT;
use crate::input::workspace::Workspace;
use crate::output::{Failure, Outcome, Output, counted};

/// How many files' reports are worked out before they are printed and dropped.
const BATCH: usize = 1024;

pub fn run(arguments: &Check, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    if arguments.fix && arguments.paths.iter().any(|path| path == Path::new(STANDARD_INPUT)) {
        return Err(Failure::new(
            "--fix changes files, so it cannot take standard input".to_owned(),
        ));
    }
    let mut workspace = Workspace::load(&arguments.paths, shared, &arguments.rules)?;
    let mut tally = Tally::default();
    let mut kept = Vec::new();
    for group in &mut workspace.groups {
        if arguments.fix {
            tally.fixed += fix::fix_all(group, &mut workspace.failures);
        }
        let sources: Vec<&Source> = group.project.sources().collect();
        for batch in sources.chunks(BATCH) {
            let reports: Vec<(Vec<Diagnostic>, String)> = batch
                .par_iter()
                .with_max_len(16)
                .map(|source| report(&group.project, source, arguments.format, output))
                .collect();
            for (diagnostics, text) in reports {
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
        output.status(&tally.summary(&dialects(&workspace)));
    }
    // The system frees a whole game's model faster than dropping it does.
    std::mem::forget(workspace);
    Ok(outcome)
}

fn report(
    project: &Project,
    source: &Source,
    format: ReportFormat,
    output: &Output,
) -> (Vec<Diagnostic>, String) {
    let diagnostics = project.diagnostics_of(source);
    let print = |diagnostic: &Diagnostic| match format {
        ReportFormat::Human => human::report(diagnostic, output.has_color) + "\n",
        ReportFormat::Short => lines::short(diagnostic),
        ReportFormat::Json => json::line(diagnostic),
        ReportFormat::Ucc => lines::ucc(diagnostic),
        ReportFormat::Github => lines::github(diagnostic),
        ReportFormat::Sarif => String::new(),
    };
    let text = diagnostics.iter().map(print).collect();
    (diagnostics, text)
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

    fn summary(&self, dialects: &str) -> String {
        let mut line = format!("checked {} as {dialects}: ", counted(self.files, "file"));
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
