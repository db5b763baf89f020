//! What is kept of a text's checks until the dialect and the other classes are known.

use crate::diagnostic::{Code, Finding, Levels};
use crate::lint::{self, Examination, Question};
use crate::model::Class;
use crate::preprocess::Calls;

#[derive(Debug, Default)]
pub(super) struct Pending {
    findings: Vec<Finding>,
    questions: Vec<Question>,
    calls: Calls,
}

impl Pending {
    /// Joins the parser's findings with what the lints made of the tree.
    pub fn new(mut findings: Vec<Finding>, calls: Calls, examination: Examination<'_>) -> Self {
        let Examination { findings: linted, mut questions, .. } = examination;
        findings.extend(linted.into_vec().into_iter().map(|finding| calls.explain(finding)));
        questions.shrink_to_fit();
        Self { findings, questions, calls }
    }

    /// All the findings, now that the text is a class of a model.
    pub fn findings_in(&self, class: Class<'_>, levels: &Levels) -> Vec<Finding> {
        let answers = lint::answer(class, &self.questions, levels);
        // A word that turns out to be a type is no unknown modifier.
        let is_type = |word: &Finding| {
            answers
                .iter()
                .any(|answer| answer.code == Code::MissingComma && answer.span == word.span)
        };
        let own =
            self.findings.iter().filter(|own| own.code != Code::UnknownModifier || !is_type(own));
        own.cloned()
            .chain(answers.iter().map(|answer| self.calls.explain(answer.clone())))
            .collect()
    }
}
