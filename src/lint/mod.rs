//! Rules about code that parses but is wrong, a file per family, each with its own wording.
//!
//! A text is looked at twice. An [`Examination`] runs on its tree, reports what the tree alone
//! shows, and writes down [`Question`]s. Then the bodies are dropped. Once every class is known,
//! [`answer`] settles those against the model. So the lints need no second parse.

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

use crate::ast::{Declaration, DefaultsEntry, Tree};
use crate::diagnostic::{Finding, Findings, Levels};
use crate::model::Class;
use crate::source::{Dialect, Source};

/// What is known about a file before the other classes are.
pub(crate) struct Examination<'a> {
    pub source: &'a Source,
    pub levels: &'a Levels,
    /// Whether the rules that hold only before UE3 can matter.
    pub may_precede_ue3: bool,
    pub findings: Findings,
    pub questions: Vec<Question>,
}

impl<'a> Examination<'a> {
    pub fn new(source: &'a Source, levels: &'a Levels, dialect: Option<Dialect>) -> Self {
        let may_precede_ue3 = dialect.is_none_or(|dialect| dialect < Dialect::Ue3);
        Self {
            source,
            levels,
            may_precede_ue3,
            findings: Findings::default(),
            questions: Vec::new(),
        }
    }

    /// `members` and `lines` are the declarations and the defaults at the tree's top level.
    pub fn examine(&mut self, tree: &impl Tree, members: &[Declaration], lines: &[DefaultsEntry]) {
        comments::check(self);
        members::check_duplicates(members, &mut self.findings);
        defaults::check_duplicates(lines, &mut self.findings);
        tree.walk(&mut code::Walker::new(self));
    }
}

pub(crate) fn answer(class: Class<'_>, questions: &[Question], levels: &Levels) -> Vec<Finding> {
    let mut findings = Findings::default();
    findings.extend(questions.iter().filter_map(|question| question.answer(class)));
    members::check_class(class, levels, &mut findings);
    arrays::check_sizes(class, &mut findings);
    defaults::check_class(class, &mut findings);
    findings.into_vec()
}
