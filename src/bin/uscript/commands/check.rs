//! `uscript check`

use std::path::Path;

use rayon::prelude::*;
use unrealscript::{Diagnostic, Severity};

use super::gaps::{Gaps, is_gap_note};
use super::{ReadAs, failures_of, fix, report_failures};
use crate::args::{Check, Input, Kind, ReportFormat, Shared};
use crate::formats::{human, json, lines, sarif};
use crate::input::files::STANDARD_INPUT;
use crate::input::group::{Examined, Group};
use crate::input::workspace::Workspace;
use crate::output::{Failure, Outcome, Output, counted};

/// How many files' reports are worked out before they are printed and dropped.
const BATCH: usize = 1024;

pub fn run(arguments: &Check, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    if let Some(reason) =
        why_unfixable(&arguments.input).filter(|_| arguments.fix && !arguments.diff)
    {
        return Err(Failure::new(reason.to_owned()));
    }
    let mut workspace = Workspace::find(&arguments.input, shared, &arguments.rules);
    let mut reports = Reports {
        format: Some(arguments.format).filter(|_| !arguments.diff),
        ..Reports::default()
    };
    let mut fixes = 0;
    workspace.each_group(|group, failures| {
        if arguments.diff {
            fixes += fix::show(group, output);
        } else if arguments.fix {
            fixes += fix::apply(group, failures);
        }
        reports.add(group, output);
    })?;
    let Reports { mut tally, read_as, gaps, kept, .. } = reports;
    *(if arguments.diff { &mut tally.fixable } else { &mut tally.fixed }) = fixes;
    let (has_scripts, failures) = (workspace.has_scripts, failures_of(workspace));
    if arguments.format == ReportFormat::Sarif {
        let reasons: Vec<String> = failures.iter().map(|failure| failure.0.to_string()).collect();
        output.print(&json::line(&sarif::log(&kept, &reasons)));
    }
    let outcome = report_failures(&failures, output).max(Outcome::of(tally.errors > 0));
    if has_scripts {
        // What comes on standard input is usually a file, which `--fix` could mend.
        let could_fix = arguments.input.text.is_none() && arguments.input.kind() != Kind::Auto;
        gaps.summary().iter().for_each(|line| output.status(line));
        output.status(&tally.summary(&read_as, could_fix));
    }
    Ok(outcome)
}

/// What a run has found so far.
#[derive(Default)]
struct Reports {
    /// `None` if they are only counted.
    format: Option<ReportFormat>,
    tally: Tally,
    read_as: ReadAs,
    gaps: Gaps,
    /// For SARIF, which is one document.
    kept: Vec<Diagnostic>,
}

impl Reports {
    fn add(&mut self, group: &Group, output: &Output) {
        self.read_as.add_group(group);
        let format = self.format;
        let render = |found: &[Diagnostic]| {
            format.map(|format| render(found, format, output)).unwrap_or_default()
        };
        let report = |Examined { mut diagnostics, dialect, kind, missing, .. }: Examined<'_>| {
            let notes: Vec<Diagnostic> =
                diagnostics.extract_if(.., |found| is_gap_note(found)).collect();
            (render(&diagnostics), diagnostics, dialect, kind, (missing, notes))
        };
        for batch in group.texts().chunks(BATCH) {
            let reports: Vec<_> = batch
                .par_iter()
                .with_max_len(16)
                .map(|&text| group.examine(text, report))
                .collect();
            for (text, mut diagnostics, dialect, kind, (missing, notes)) in reports {
                let note = self.gaps.add(missing, notes);
                output.print(&(text + &render(note.as_slice())));
                diagnostics.extend(note);
                self.read_as.add(dialect, kind);
                self.tally.add(&diagnostics);
                self.kept.extend(
                    diagnostics.into_iter().filter(|_| format == Some(ReportFormat::Sarif)),
                );
            }
        }
    }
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
