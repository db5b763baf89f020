//! What `symbols`, `defaults`, `tree` and `doc` share: going through the classes, and ending the run.

use unrealscript::model::Class;
use unrealscript::{Diagnostic, Source, escape_controls, limits};

use super::summary::{ParsedAs, failures_of, report_failures};
use crate::failure::Failure;
use crate::formats::lines;
use crate::input::group::{Group, Text};
use crate::input::progress::Progress;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output};

/// How many listings are held at once. A listing can run to many megabytes.
const BATCH: usize = 16;

/// One class in the chosen format.
pub struct Listed<T> {
    pub content: T,
    /// Whether there was room for all its values.
    pub is_whole: bool,
}

pub struct Listing<'o> {
    output: &'o Output,
    classes: usize,
    errors: Vec<Diagnostic>,
    is_cut: bool,
    parsed_as: ParsedAs,
}

impl<'o> Listing<'o> {
    pub fn new(output: &'o Output) -> Self {
        Self {
            output,
            classes: 0,
            errors: Vec::new(),
            is_cut: false,
            parsed_as: ParsedAs::default(),
        }
    }

    /// Checks some texts of a group and lists their classes, in parallel. `take` gets them in order.
    pub fn add_texts<T: Send>(
        &mut self,
        (group, failures): (&mut Group, &mut Vec<Failure>),
        texts: &[Text],
        list: impl Fn(Class<'_>) -> Listed<T> + Sync,
        mut take: impl FnMut(T),
    ) {
        self.parsed_as.add_group(group);
        for batch in texts.chunks(BATCH) {
            let examine = |group: &Group, text: &Text| (group.examine(text, None, &list), ());
            for (text, (examined, ())) in
                batch.iter().zip(group.examine_all(batch, failures, examine))
            {
                self.parsed_as.add(examined.dialect, examined.kind);
                // A compiler has accepted a compiled class.
                let is_script = text.source.compiled_package().is_none();
                self.errors.extend(
                    examined.diagnostics.into_iter().filter(|it| is_script && it.is_error()),
                );
                examined
                    .class
                    .into_iter()
                    .for_each(|listed| self.add(&text.source, listed, &mut take));
            }
        }
    }

    /// Checks the texts for the packages that they need. Only errors of syntax count, since only those
    /// can hide a declaration.
    pub fn check(&mut self, (group, failures): (&mut Group, &mut Vec<Failure>), texts: &[Text]) {
        self.parsed_as.add_group(group);
        let progress = Progress::new("checking");
        let examine = |group: &Group, text @ Text { source, .. }: &Text| {
            let examined = group.examine(text, None, |_| ());
            let is_script =
                group.project.class_of(source).is_some() && source.compiled_package().is_none();
            let is_suspect = is_script && examined.diagnostics.iter().any(Diagnostic::is_error);
            progress.step(texts.len());
            (examined, is_suspect.then(|| group.project.parse(source).into_parts().1))
        };
        for (examined, of_syntax) in group.examine_all(texts, failures, examine) {
            self.classes += usize::from(examined.class.is_some());
            self.errors.extend(of_syntax.into_iter().flatten().filter(Diagnostic::is_error));
        }
    }

    pub fn add<T>(&mut self, source: &Source, listed: Listed<T>, take: impl FnOnce(T)) {
        self.classes += 1;
        take(listed.content);
        if !listed.is_whole {
            self.is_cut = true;
            let (file, most) =
                (escape_controls(&source.path().to_string_lossy()), limits::CONTENTS);
            self.output.status(&format!(
                "{file}: error: its arrays hold more than {most} values, or its values take as many steps; the rest are listed as unknown"
            ));
        }
    }

    /// Prints the scripts' errors, the failures and the summary, which starts with `verb`.
    pub fn finish(self, verb: &str, workspace: Workspace) -> Outcome {
        let Self { output, classes, errors, is_cut, parsed_as } = self;
        errors.iter().for_each(|error| output.status(&lines::short(error)));
        let has_scripts = workspace.has_scripts;
        let outcome = report_failures(&failures_of(workspace), output);
        if has_scripts {
            output.status(&format!("{verb} {}", parsed_as.describe(classes, "class")));
        }
        outcome.max(Outcome::of(is_cut || !errors.is_empty()))
    }
}
