//! Where names are written, and what each refers to. Navigation, colours and rename all read this.
//!
//! `tree` lists the names that the compiler sees, `quoted` and `paths` give those in quotes a
//! meaning, and `written` finds them in the text, also among the arguments of macros.

mod config;
mod paths;
pub(super) mod quoted;
mod tree;
mod written;

pub(super) use paths::is_member_class;

use super::Document;
use super::words::word_at;
use crate::semantic::{Analysis, Target};
use crate::source::Span;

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
    /// In a tree, that of the macro's call if the word comes from one.
    pub span: Span,
    pub target: Option<Target<'a>>,
    pub usage: Usage,
}

impl Document<'_> {
    /// The names that the compiler sees, in the order of the tree.
    pub(super) fn each_mention(&self, mut found: impl FnMut(Mention<'_>)) {
        if let Some(config) = self.config {
            config::each(self.project.model(), config, None, &mut found);
        } else if let Some(class) = self.class {
            let (analysis, tree) =
                (Analysis::new(class, self.parsed().tree()), self.parsed().tree());
            tree::read(tree, &analysis, &self.source, None).mentions.into_iter().for_each(found);
        }
    }

    /// The names that are written at some offsets, which are in order, or else all. In text order.
    pub(super) fn each_written(&self, offsets: Option<&[u32]>, mut found: impl FnMut(Mention<'_>)) {
        let mut found = |own: Mention<'_>| {
            if offsets.is_none_or(|offsets| own.span.holds_any(offsets)) {
                found(own);
            }
        };
        if let Some(config) = self.config {
            config::each(self.project.model(), config, offsets, &mut found);
        } else if let Some(class) = self.class {
            let parsed = self.parsed();
            let analysis = Analysis::around(class, parsed.tree(), offsets);
            let reading = tree::read(parsed.tree(), &analysis, &self.source, offsets);
            written::place(reading, parsed, &analysis, offsets).into_iter().for_each(found);
        }
    }

    /// Answers for the name at an offset, if that has a known meaning. A word wins over an operator beside it.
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
        self.each_written(Some(&[offset]), |own| {
            if let Some(target) = own.target.filter(|_| result.is_none() && is_meant(own.span)) {
                result = Some(answer(own, target));
            }
        });
        result
    }
}
