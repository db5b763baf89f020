//! Where names are written, and what each refers to. Navigation, colours and rename all read this.
//!
//! `tree` lists the names that the compiler sees, `paths` resolves the parts of an object's path,
//! `written` finds each name's place in the text, and `config` lists the names in a config file.
//!
//! May import every layer from `source` to `check`, and the shared parts that `ide/mod.rs` lists.

mod config;
mod paths;
mod tree;
mod written;

use super::Document;
use super::words::{is_one_of, offsets_of, word_at};
use crate::model::Class;
use crate::semantic::{Analysis, Target};
use crate::source::Span;
use tree::Mentions;

/// What is done with a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Usage {
    /// It is declared.
    Declaration,
    /// It is assigned, stepped, or set in defaults or a config file.
    Write,
    /// Anything else.
    Read,
}

/// One name in a tree or a text.
#[derive(Clone, Copy)]
pub(super) struct Mention<'a> {
    pub word: &'a str,
    /// The word's place. In a tree, a word that comes from a macro has the span of the macro's
    /// call.
    pub span: Span,
    pub target: Option<Target<'a>>,
    pub usage: Usage,
}

impl Document<'_> {
    /// Visits the names that the compiler sees, in the order of the tree. Then visits each place
    /// where a script's text has one of the `words`, in text order.
    pub(super) fn each_mention(&self, words: &[&str], mut found: impl FnMut(Mention<'_>)) {
        if let Some(config) = self.config {
            config::each(self.project.model(), config, None, &mut found);
        } else if let Some(class) = self.class {
            let (mut names, analysis) = self.read(class, None);
            names.mentions.iter().copied().for_each(&mut found);
            let mut offsets: Vec<u32> =
                words.iter().flat_map(|word| offsets_of(self.text(), word)).collect();
            if offsets.is_empty() {
                return;
            }
            offsets.sort_unstable();
            let is_wanted = |mention: &Mention<'_>| is_one_of(mention.word, words);
            names.mentions.retain(is_wanted);
            let written = written::place(names, self.parsed(), &analysis, Some(&offsets));
            written.into_iter().filter(is_wanted).for_each(found);
        }
    }

    /// Visits in text order the names that are written at some sorted offsets, or all names for
    /// `None`.
    pub(super) fn each_written(&self, offsets: Option<&[u32]>, mut found: impl FnMut(Mention<'_>)) {
        let mut found = |mention: Mention<'_>| {
            if offsets.is_none_or(|offsets| mention.span.holds_any(offsets)) {
                found(mention);
            }
        };
        if let Some(config) = self.config {
            config::each(self.project.model(), config, offsets, &mut found);
        } else if let Some(class) = self.class {
            let (names, analysis) = self.read(class, offsets);
            written::place(names, self.parsed(), &analysis, offsets).into_iter().for_each(found);
        }
    }

    fn read<'a>(
        &'a self,
        class: Class<'a>,
        offsets: Option<&'a [u32]>,
    ) -> (Mentions<'a>, Analysis<'a>) {
        let mut names = Mentions::default();
        let analysis =
            Analysis::in_steps(class, self.parsed().tree(), offsets, |part, analysis| {
                names.add(part, analysis, &self.source, offsets)
            });
        (names, analysis)
    }

    /// Calls `answer` for the name at an offset, if it is resolved. A word wins over an operator
    /// beside it.
    pub(super) fn with_name_at<T>(
        &self,
        offset: u32,
        mut answer: impl FnMut(Mention<'_>, Target<'_>) -> T,
    ) -> Option<T> {
        let (word, mut result) = (word_at(self.text(), offset), None);
        let is_meant = |span: Span| match word.is_empty() {
            true => span.range().contains(&(offset as usize)),
            false => word.contains(span),
        };
        self.each_written(Some(&[offset]), |mention| {
            let is_first = result.is_none() && is_meant(mention.span);
            if let Some(target) = mention.target.filter(|_| is_first) {
                result = Some(answer(mention, target));
            }
        });
        result
    }
}
