//! `uscript check`

use std::path::Path;

use rayon::prelude::*;
use unrealscript::{Diagnostic, Severity};

use super::gaps::{Gaps, is_gap_note};
use super::{ReadAs, fix, report_failures};
use crate::args::{Check, Input, Kind, ReportFormat, Shared};
use crate::formats::{human, json, lines, sarif};
use crate::input::files::STANDARD_INPUT;
use crate::input::group::Examined;
use crate::input::workspace::Workspace;
use crate::output::{Failure, Outcome, Output, counted};

/// How many files' reports are worked out before they are printed and dropped.
const BATCH: usize = 1024;

pub fn run(arguments: &Check, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    if let Some(reason) = why_unfixable(&arguments.input).filter(|_| arguments.fix) {
        return Err(Failure::new(reason.to_owned()));
    }
    let mut workspace = Workspace::load(&arguments.input, shared, &arguments.rules)?;
    let (mut tally, mut read_as) = (Tally::default(), ReadAs::new(&workspace));
    let (mut kept, mut gaps) = (Vec::new(), Gaps::default());
    for group in &mut workspace.groups {
        if arguments.fix {
            tally.fixed += fix::fix_all(group, &mut workspace.failures);
        }
        for batch in group.texts().chunks(BATCH) {
            let report =
                |Examined { mut diagnostics, dialect, kind, missing, .. }: Examined<'_>| {
                    let notes: Vec<Diagnostic> =
                        diagnostics.extract_if(.., |found| is_gap_note(found)).collect();
                    (
                        render(&diagnostics, arguments.format, output),
                        diagnostics,
                        dialect,
                        kind,
                        (missing, notes),
                    )
                };
            let reports: Vec<_> = batch
                .par_iter()
                .with_max_len(16)
                .map(|&text| group.examine(text, report))
                .collect();
            for (mut text, mut diagnostics, dialect, kind, (missing, notes)) in reports {
                let note = gaps.add(missing, notes);
                text += &render(note.as_slice(), arguments.format, output);
                diagnostics.extend(note);
                read_as.add(dialect, kind);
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
        // What comes on standard input is usually a file, which `--fix` could mend.
        let could_fix = arguments.input.text.is_none() && arguments.input.kind() != Kind::Auto;
        gaps.summary().iter().for_each(|line| output.status(line));
        output.status(&tally.summary(&read_as, could_fix));
    }
    // The system frees a whole game's model faster than dropping it does.
    std::mem::forget(workspace);
    Ok(outcome)
}

fn why_unfixable(input: &Input) -> Option<&'static str> {
    if input.paths.iter().any(|path| path == Path::new(STANDARD_INPUT)) {
        Some("--fix changes files, so it cannot take standard input")
    } else if input.text.is_some() {
        Some("--fix changes files, so it cannot take -e")
    } else if input.kind() == Kind::Auto {
        Some("--fix does not rest on a guess; say what the fragments are with --as")
    } else {
        None
    }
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

    fn summary(&self, read_as: &ReadAs, could_fix: bool) -> String {
        let mut line = format!("checked {}: ", read_as.describe(self.files, "file"));
        line +=
            &format!("{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"));
        if self.notes > 0 {
            line += &format!(", {}", counted(self.notes, "note"));
        }
        if self.fixed > 0 {
            line += &format!("; applied {}", counted(self.fixed, "fix"));
        } else if self.fixable > 0 && could_fix {
            line += &format!("; --fix mends {}", self.fixable);
        }
        line
    }
}
