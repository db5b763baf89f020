//! Rules about code that parses but is wrong, a file per family, each with its own wording.
//!
//! A file is looked at twice. [`examine`] runs on its tree, reports what the tree alone shows, and
//! writes down [`Question`]s. Then the bodies are dropped. Once every class is known, [`answer`]
//! settles those against the model. So each file is parsed once, and no tree outlives its parse.

mod arrays;
mod code;
mod comments;
mod config;
mod constants;
mod defaults;
mod enums;
mod locals;
mod members;
mod question;

pub(crate) use config::check_config;
pub(crate) use question::Question;

use crate::ast::{File, Tree};
use crate::diagnostic::{Finding, Findings, Levels};
use crate::model::Class;
use crate::source::Source;

/// What is known about a file before the other classes are.
pub(crate) struct Examination<'a> {
    pub source: &'a Source,
    pub levels: &'a Levels,
    /// Whether the rules that hold only before UE3 can matter.
    pub may_precede_ue3: bool,
    pub findings: Findings,
    pub questions: Vec<Question>,
}

pub(crate) fn examine(file: &File, examination: &mut Examination<'_>) {
    comments::check(examination);
    members::check_duplicates(&file.declarations, &mut examination.findings);
    file.walk(&mut code::Walker::new(examination));
}

pub(crate) fn answer(class: Class<'_>, questions: &[Question], levels: &Levels) -> Vec<Finding> {
    let mut findings = Findings::default();
    findings.extend(questions.iter().filter_map(|question| question.answer(class)));
    members::check_class(class, levels, &mut findings);
    arrays::check_sizes(class, &mut findings);
    defaults::check_class(class, &mut findings);
    findings.into_vec()
}
