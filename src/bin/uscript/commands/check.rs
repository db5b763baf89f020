//! `uscript check`: checks each group of scripts, prints the diagnostics, and sums them up.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use unrealscript::load::internal::Reading;
use unrealscript::{Diagnostic, Misfit, Severity, escape_controls};

use super::gaps::Gaps;
use super::summary::{ParsedAs, failures_of, report_failures};
use super::{fix, repeats};
use crate::args::{Check, Input, Kind, ReportFormat, Shared};
use crate::failure::Failure;
use crate::formats::{human, json, lines, sarif};
use crate::input::baseline::Baseline;
use crate::input::files::STANDARD_INPUT;
use crate::input::git::Ignored;
use crate::input::group::{Examined, Filter, Group, Text, is_gap_note};
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output, counted};

/// How many files' reports are worked out before they are printed and dropped.
const BATCH: usize = 1024;

pub fn run(arguments: &Check, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let writes = arguments.fix && !arguments.diff;
    if let Some(reason) = why_unfixable(&arguments.input).filter(|_| writes) {
        return Err(Failure::new(reason.to_owned()));
    }
    let mut workspace = Workspace::find(&arguments.input, shared, &arguments.rules);
    workspace.finds_configs = true;
    let edits = arguments.fix || arguments.diff;
    if edits {
        workspace.prepare_to_write();
    } else {
        // A report can be made again if a package turns out to be damaged, and a fix cannot.
        workspace.reading = Some(Reading::ReadOnDemand);
    }
    if arguments.skip_git_ignored {
        let ignored = Ignored::ask()?;
        workspace.retain_scripts(|script| !ignored.holds(script));
    }
    let recording = arguments.write_baseline.as_deref().map(Baseline::to_record).transpose()?;
    let format = Some(arguments.format).filter(|_| !arguments.diff);
    let mut reports = Reports { format, recording, ..Reports::default() };
    let mut fixes = 0;
    workspace.each_group(|group, failures| {
        let path = group.setup.settings.baseline.as_deref().filter(|_| reports.recording.is_none());
        let baseline = match path.map(Baseline::read).transpose() {
            Ok(baseline) => baseline,
            Err(failure) => return failures.push(failure),
        };
        // Another generation's rules would "mend" what is right.
        if edits && matches!(group.project.misfit(), Some(Misfit::Generation(_))) {
            failures.push(Failure::new("no fix is made, since the game does not fit".to_owned()));
        } else if arguments.diff {
            fixes += fix::show(group, output);
        } else if arguments.fix {
            fixes += fix::apply(group, failures);
        }
        let before = reports.tally.errors + reports.tally.warnings;
        reports.add(group, baseline.as_ref(), failures, output);
        // Asking whether the game fits the mod reads more of the game, which a clean mod can skip.
        let has_reports = reports.tally.errors + reports.tally.warnings > before;
        let misfit = (has_reports || reports.gaps.lacks_classes()).then(|| group.project.misfit());
        failures
            .extend(misfit.flatten().map(|misfit| Failure::new(misfit.to_string()).as_warning()));
    })?;
    let Reports { mut tally, parsed_as, gaps, held, recording, .. } = reports;
    let (shown, folded) = repeats::fold(held);
    tally.take_back(&folded);
    print(&shown, format, output);
    if let Some(baseline) = recording.filter(|_| workspace.has_scripts) {
        baseline.write()?;
        tally.recorded_in = Some(baseline.path);
    }
    *(if arguments.diff { &mut tally.fixable } else { &mut tally.fixed }) = fixes;
    let (has_scripts, failures) = (workspace.has_scripts, failures_of(workspace));
    if arguments.format == ReportFormat::Sarif {
        let errors = failures.iter().filter(|failure| !failure.is_warning());
        let reasons: Vec<String> = errors.map(|error| error.0.to_string()).collect();
        output.print(&json::line(&sarif::log(&shown, &reasons)));
    }
    let outcome = report_failures(&failures, output).max(Outcome::of(tally.errors > 0));
    if has_scripts && !parsed_as.dialects.is_empty() {
        // What comes on standard input is usually a file, which `--fix` could mend.
        let could_fix = arguments.input.text.is_none() && arguments.input.kind() != Kind::Auto;
        gaps.summary().for_each(|line| output.status(&line));
        repeats::hint(&folded).iter().for_each(|line| output.status(line));
        output.status(&tally.summary(&parsed_as, could_fix));
    }
    Ok(outcome)
}

/// What a run has found so far.
#[derive(Default)]
struct Reports {
    /// `None` with `--diff`, where the reports are only counted.
    format: Option<ReportFormat>,
    tally: Tally,
    parsed_as: ParsedAs,
    gaps: Gaps,
    /// The reports that wait for the end of the run: everything from the first report that may have
    /// repeats, and everything for SARIF, which is one document.
    held: Vec<Diagnostic>,
    /// The baseline that takes the reports in place of the output.
    recording: Option<Baseline>,
}

impl Reports {
    fn add(
        &mut self,
        group: &mut Group,
        baseline: Option<&Baseline>,
        failures: &mut Vec<Failure>,
        output: &Output,
    ) {
        self.parsed_as.add_group(group);
        let is_recording = self.recording.is_some();
        let examine = |group: &Group, text: &Text| {
            let (mut hidden, mut recorded) = (0, Vec::new());
            let mut filter = |all: &mut Vec<Diagnostic>| match baseline {
                Some(baseline) => hidden = baseline.hide(&group.project, all),
                None => recorded = Baseline::take_fingerprints(&group.project, all),
            };
            let filter = (baseline.is_some() || is_recording).then_some::<Filter<'_>>(&mut filter);
            (group.examine(text, filter, |_| ()), (hidden, recorded))
        };
        for batch in group.texts().chunks(BATCH) {
            let reports = group.examine_all(batch, failures, examine);
            for (Text { source, .. }, (examined, (hidden, recorded))) in batch.iter().zip(reports) {
                let Examined {
                    mut diagnostics,
                    dialect,
                    kind,
                    gaps,
                    missing,
                    missing_packages,
                    ..
                } = examined;
                self.gaps.add_packages(missing_packages);
                let notes = diagnostics.extract_if(.., |found| is_gap_note(found)).collect();
                self.tally.in_baseline += hidden + recorded.len();
                if let Some(recording) = &mut self.recording {
                    recording.record(source, recorded);
                }
                diagnostics.extend(self.gaps.add(gaps, missing, notes));
                self.parsed_as.add(dialect, kind);
                self.tally.add(&diagnostics);
                self.held.extend(diagnostics);
            }
            let must_wait = |report: &Diagnostic| {
                self.format == Some(ReportFormat::Sarif) || report.cause().is_some()
            };
            let ready = self.held.iter().position(must_wait).unwrap_or(self.held.len());
            print(self.held.drain(..ready).as_slice(), self.format, output);
        }
        self.gaps.add_group(group);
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

fn print(diagnostics: &[Diagnostic], format: Option<ReportFormat>, output: &Output) {
    let Some(format) = format else { return };
    let render = |diagnostic: &Diagnostic| match format {
        ReportFormat::Human => human::report(diagnostic, output.has_color) + "\n",
        ReportFormat::Short => lines::short(diagnostic),
        ReportFormat::Json => json::line(diagnostic),
        ReportFormat::Ucc => lines::ucc(diagnostic),
        ReportFormat::Github => lines::github(diagnostic),
        ReportFormat::Sarif => String::new(),
    };
    output.print(&diagnostics.par_iter().map(render).collect::<String>());
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    notes: usize,
    fixable: usize,
    fixed: usize,
    /// The number of reports that a baseline hides or records.
    in_baseline: usize,
    recorded_in: Option<PathBuf>,
}

impl Tally {
    fn add(&mut self, diagnostics: &[Diagnostic]) {
        self.files += 1;
        for diagnostic in diagnostics {
            self.fixable += usize::from(diagnostic.fix().is_some());
            *self.count_of(diagnostic) += 1;
        }
    }

    /// Uncounts the reports that were folded into another. Their fixes still count.
    fn take_back(&mut self, folded: &[Diagnostic]) {
        folded.iter().for_each(|diagnostic| *self.count_of(diagnostic) -= 1);
    }

    fn count_of(&mut self, diagnostic: &Diagnostic) -> &mut usize {
        match diagnostic.severity() {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
            _ => &mut self.notes,
        }
    }

    fn summary(&self, parsed_as: &ParsedAs, could_fix: bool) -> String {
        let mut line = format!("checked {}: ", parsed_as.describe(self.files, "file"));
        if let Some(path) = &self.recorded_in {
            let path = escape_controls(&path.to_string_lossy());
            return line + &format!("recorded {} in {path}", counted(self.in_baseline, "report"));
        }
        line +=
            &format!("{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"));
        if self.notes > 0 {
            line += &format!(", {}", counted(self.notes, "note"));
        }
        if self.in_baseline > 0 {
            line += &format!("; the baseline hides {}", self.in_baseline);
        }
        if self.fixed > 0 {
            line += &format!("; applied {}", counted(self.fixed, "fix"));
        } else if self.fixable > 0 && could_fix {
            line += &format!("; --fix mends {}", self.fixable);
        }
        line
    }
}
