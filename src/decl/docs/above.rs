//! Finds the comments above a declaration in its script's text.

use super::code;
use super::prose::start_of;
use crate::decl::ClassData;
use crate::limits;
use crate::source::{Span, indentation, is_line_break, line_end};
use crate::syntax::lex::docs::{CONTINUATION_INDENT, is_doc};
use crate::syntax::lex::trivia::comments;
use crate::syntax::lex::words::words_in;

/// A script's comments, in order.
#[derive(Clone, Copy)]
pub(super) struct Comments<'a> {
    text: &'a str,
    spans: &'a [Span],
}

impl<'a> Comments<'a> {
    pub fn of(class: &'a ClassData) -> Self {
        let (text, whole) = (class.source.text(), class.source.span());
        Self { text, spans: class.comments.get_or_init(|| comments(text, whole).collect()) }
    }

    /// All comments before an offset, in blocks that empty lines part.
    pub fn blocks_before(self, offset: u32) -> impl Iterator<Item = Vec<&'a str>> {
        let blocks = self.before(offset).chunk_by(move |a, b| !self.is_apart(*a, b.start));
        blocks.map(move |block| block.iter().map(|&span| self.slice(span)).collect())
    }

    /// The comments that fill the lines right above what starts at an offset. A block that starts with
    /// the declaration's name may stand further up.
    pub fn block_above(self, offset: u32, name: &str) -> impl Iterator<Item = &'a str> {
        let lines = self.lines_above(offset);
        // The lines that go on with the comment of the line above are that line's.
        let margin = indentation(self.text, offset as usize) + CONTINUATION_INDENT;
        let goes_on = |span: &&Span| indentation(self.text, span.start as usize) > margin;
        let block = &lines[lines.iter().take_while(goes_on).count()..];
        let first_word = block.iter().find_map(|&span| words_in(self.slice(span)).next());
        let is_far = block.last().is_some_and(|&last| self.is_apart(last, offset));
        let block = if is_far && first_word != Some(name) { &[] } else { block };
        block.iter().map(move |&span| self.slice(span))
    }

    /// The last run of plain comments before an offset that have their lines to themselves.
    fn lines_above(self, offset: u32) -> &'a [Span] {
        let (before, mut next) = (self.before(offset), offset);
        let is_in_run = |span: &&Span| {
            let end = std::mem::replace(&mut next, span.start);
            let between = self.slice(Span::new(span.end, end));
            let touches = match end == offset {
                true => between.bytes().any(is_line_break),
                false => !self.is_apart(**span, end),
            };
            between.trim_ascii_end().is_empty()
                && touches
                && self.starts_line(span.start)
                && !is_doc(self.slice(**span))
        };
        &before[before.len() - before.iter().rev().take_while(is_in_run).count()..]
    }

    /// The comment that ends a header's line, as in `function Dim() // Halves it`. One among the
    /// parameters, or after code of the body, is about those.
    pub fn after_header(self, name: Span, whole: Span) -> Option<&'a str> {
        let next = *self.spans.get(self.before(name.end).len())?;
        let between = self.text.get(name.end as usize..next.start.min(whole.end) as usize)?;
        let header = start_of(between, limits::WORD).trim_end().trim_end_matches('{');
        let is_closed = header.matches('(').count() == header.matches(')').count();
        let is_on_line = between.len() <= limits::WORD && !between.bytes().any(is_line_break);
        (whole.contains(next) && is_on_line && is_closed && !header.contains(['{', ';', '=', ':']))
            .then(|| self.slice(next))
            .filter(|comment| comment.starts_with("//"))
    }

    /// Whether a doc comment was written for another declaration, which is now commented out.
    pub fn is_orphan(self, doc: Span, start: u32, name: &str) -> bool {
        start_of(self.slice(Span::new(doc.end, start)), limits::DESCRIPTION)
            .split(['\n', '\r'])
            .rfind(|line| code::is_declaration(line.trim_start_matches(['/', '*', ' ', '\t'])))
            .is_some_and(|line| !code::mentions(line, name))
    }

    /// Whether an empty line stands between a comment and an offset.
    pub fn is_apart(self, comment: Span, offset: u32) -> bool {
        let between = start_of(self.slice(Span::new(comment.end, offset)), limits::DESCRIPTION);
        // A file that was converted twice ends its lines with `\r\r\n`.
        let mut lines = between.split(if between.contains('\n') { '\n' } else { '\r' });
        // The first and the last line are those of the comment and of the offset.
        _ = (lines.next(), lines.next_back());
        lines.any(|line| line.trim().is_empty())
    }

    /// Whether code goes on in the line below the one that has this offset.
    pub fn is_followed(self, offset: u32) -> bool {
        let rest = start_of(&self.text[offset as usize..], limits::WORD);
        let rest = &rest[line_end(rest, 0)..];
        let next = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        next.trim_start_matches([' ', '\t']).starts_with(|first: char| first.is_ascii_alphabetic())
    }

    fn before(self, offset: u32) -> &'a [Span] {
        &self.spans[..self.spans.partition_point(|span| span.end <= offset)]
    }

    fn starts_line(self, offset: u32) -> bool {
        let before = self.text[..offset as usize].trim_end_matches([' ', '\t']);
        before.bytes().next_back().is_none_or(is_line_break)
    }

    fn slice(self, span: Span) -> &'a str {
        &self.text[span.range()]
    }
}
