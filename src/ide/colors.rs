//! Semantic highlighting: the kind and usage of each name, for an editor's colours.

use super::{Document, Kind, Usage};
use crate::decl::Flag;
use crate::semantic::Target;
use crate::source::Span;
use crate::syntax::lex::words::{Word, is_word};

/// A name whose meaning is known, or text that is not compiled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colored {
    /// The place in the text. Only [`Kind::Unread`] can span lines.
    pub span: Span,
    /// What the name or the text is.
    pub kind: Kind,
    /// What is done with the name here.
    pub usage: Usage,
    /// Whether it is a constant, an enum's value or a `const` variable.
    pub is_read_only: bool,
    /// Whether it is a `static` function.
    pub is_static: bool,
    /// Whether a reference declares it.
    pub is_from_reference: bool,
}

impl Document<'_> {
    /// Calls `found` with the place and the meaning of each resolved name, in text order.
    pub fn each_name(&self, mut found: impl FnMut(Span, Target<'_>)) {
        self.each_written(None, |mention| {
            if let Some(target) = mention.target.filter(|_| is_word(mention.word)) {
                found(mention.span, target);
            }
        });
    }

    /// The resolved names and the branches that are not taken, in text order and without overlaps.
    pub fn colors(&self) -> Vec<Colored> {
        let plain = |span: Span, kind: Kind| Colored {
            span,
            kind,
            usage: Usage::Read,
            is_read_only: false,
            is_static: false,
            is_from_reference: false,
        };
        let mut colors = Vec::new();
        self.each_written(None, |mention| {
            let Some(target) = mention.target.filter(|_| is_word(mention.word)) else { return };
            let kind = match Kind::from(target) {
                Kind::Enum if !target.name().eq_ignore_ascii_case(mention.word) => Kind::EnumValue,
                kind => kind,
            };
            colors.push(Colored {
                usage: mention.usage,
                is_read_only: matches!(kind, Kind::Const | Kind::EnumValue)
                    || target.is_variable() && target.has(Flag::Const),
                is_static: target.has(Flag::Static),
                is_from_reference: target.class().is_reference(),
                ..plain(mention.span, kind)
            });
        });
        if self.class.is_some() {
            let unread = self.parsed().replaced.unread.iter().filter(|span| !span.is_empty());
            colors.extend(unread.map(|&span| plain(span, Kind::Unread)));
        }
        colors.sort_by_key(|colored| colored.span);
        colors.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        colors
    }
}

/// Whether a word is a keyword or a modifier somewhere. Most of them can be names too.
pub fn is_keyword(word: &str) -> bool {
    Word::of(word.as_bytes()) != Word::PLAIN
}
