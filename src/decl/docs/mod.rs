//! Which comment describes a declaration, and what of it is prose.
//!
//! The tree has only `/** … */` and the comments that end a line. The others are sought in the text
//! when someone asks, so a check pays nothing for them.
//!
//! `above` finds comments, `code` tells prose from code, `prose` takes the decoration off, and
//! `headers` and `headings` know what is not about the declaration.

mod above;
mod code;
mod headers;
mod headings;
mod prose;

use super::class::ClassData;
use crate::ast::{self, DocComment, Ident};
use crate::source::{Source, Span};
use crate::syntax::lex::docs;
use above::Comments;
use prose::Prose;

/// A declaration, with the comments that its node has.
pub(crate) struct Documented<'a> {
    pub name: &'a Ident,
    /// The whole declaration.
    pub span: Span,
    pub doc: Option<&'a DocComment>,
    pub trailing: Option<&'a DocComment>,
}

impl ClassData {
    /// What the comments before the header say of the class.
    pub fn description(&self) -> Option<String> {
        let header = self.header.as_deref()?;
        let (comments, name) = (Comments::of(self), &header.name.text);
        let blocks = comments.blocks_before(header.span.start);
        let prose = blocks.map(|block| Prose::of(block, name));
        let leading = headers::description(prose, name);
        let is_after = |doc: &&DocComment| doc.span.start >= header.span.start;
        leading.or_else(|| Prose::of([&*header.doc.as_ref().filter(is_after)?.raw], name).text())
    }

    /// The first of these that says something: the `/** … */` that touches the declaration, the
    /// comment that ends its line, the comments right above it, the one that ends its header, and a
    /// `/** … */` further up.
    pub fn description_of(&self, member: &Documented<'_>) -> Option<String> {
        let (comments, name) = (Comments::of(self), &*member.name.text);
        let prose = |raw: &str| Prose::of([raw], name);
        // What a macro or an include declares has the span of the call, whose comments are not its own.
        let is_written = self.source.slice(member.name.span).eq_ignore_ascii_case(name);
        let start = self.start_with_var(member.span);
        let is_before = |doc: &DocComment| is_written && doc.span.end <= start;
        let doc =
            member.doc.filter(|doc| !is_before(doc) || !comments.is_orphan(doc.span, start, name));
        let is_far = doc.is_some_and(|doc| is_before(doc) && comments.is_apart(doc.span, start));
        let doc = doc.map(|doc| prose(&doc.raw));

        let near = || headings::without_heading(doc.clone().filter(|_| !is_far)?, name, false);
        let trailing = || {
            // The tree keeps none for a function.
            let after = || docs::trailing(self.source.text(), member.span.end);
            let is_plain = is_written && self.source.slice(member.span).ends_with(");");
            let after = is_plain.then(after).flatten().map(|span| self.source.slice(span));
            prose(member.trailing.map(|it| &*it.raw).or(after)?).text()
        };
        let above = |start: u32| {
            let block = Prose::of(comments.block_above(start, name).filter(|_| is_written), name);
            headings::without_heading(block, name, comments.is_followed(member.span.end))
        };
        let far = || doc.clone().filter(|doc| !doc.has_rule)?.text();
        let after_header = || {
            let has_body =
                is_written && self.source.slice(member.span).trim_end_matches(';').ends_with('}');
            prose(has_body.then(|| comments.after_header(member.name.span, member.span))??).text()
        };
        (near().or_else(trailing))
            .or_else(|| above(member.name.span.start))
            .or_else(|| above(start))
            .or_else(after_header)
            .or_else(far)
    }

    /// Where a declaration starts. An inline enum or struct starts with its `var`.
    fn start_with_var(&self, span: Span) -> u32 {
        let next = self.vars.partition_point(|var| var.head.span.end < span.end);
        let head =
            self.vars.get(next).map(|var| &var.head).filter(|var| span.start < var.ty.span().end);
        let var = head.map(|var| var.span).filter(|var| var.contains(span));
        let is_type =
            |var: &Span| !self.source.slice(Span::new(var.start, span.start)).contains('{');
        var.filter(is_type).map_or(span.start, |var| var.start)
    }
}

/// Last name first. In a list over several lines, each line's comment is about the names on it.
pub fn trailing_comments(var: &ast::Var, source: &Source) -> Vec<Option<DocComment>> {
    let (mut trailing, mut next_start) = (var.trailing_comment.as_deref(), var.span.end);
    let mut comments = Vec::with_capacity(var.declarators.len());
    for name in var.declarators.iter().rev() {
        let between = Span::new(name.span.end, std::mem::replace(&mut next_start, name.span.start));
        trailing = name
            .trailing_comment
            .as_deref()
            .or(trailing.filter(|_| !source.slice(between).contains(['\n', '\r'])));
        comments.push(trailing.cloned());
    }
    comments
}
