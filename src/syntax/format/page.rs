//! The formatter's working data: a file's tokens in lines, with the gaps and indentation chosen so far.

use std::ops::Range;

use super::FormatStyle;
use super::roles::{Marks, Role};
use crate::ast::{Node, Tree, roots_of};
use crate::source::{Source, Span, is_line_break};
use crate::syntax::lex::words::words_in;
use crate::syntax::parse::Parsed;
use crate::syntax::tokens::{Regions, scan};

/// Tokens past this column are not aligned, which keeps the cost of long lines linear.
pub(super) const LAST_COLUMN: u32 = u8::MAX as u32;

pub(super) struct Page<'a> {
    pub source: &'a Source,
    /// The source's text up to the end of its content.
    pub text: &'a str,
    pub style: FormatStyle,
    pub pieces: Vec<Piece>,
    pub lines: Vec<Line>,
    /// The trailing comments that belong to a node of the tree, in text order.
    pub owned_comments: Vec<Span>,
    /// The blocks of defaults, in text order.
    pub defaults: Vec<Span>,
    /// Whether the formatter is turned off at the end of the file.
    pub ends_frozen: bool,
}

/// A token, and the white space before it.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub span: Span,
    pub role: Role,
    pub gap: Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    Tight,
    Space,
    /// Padding from the first column to the second.
    Padded(u8, u8),
    /// A line break: the piece starts a line.
    Break,
    AsWritten,
}

/// The tokens from one line break between tokens to the next.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The index of the line's first piece, and that piece's offset in the text.
    pub first: u32,
    pub start: u32,
    /// The offset of the line's first token that is not a comment or directive.
    pub code: Option<u32>,
    pub place: Place,
    /// Whether the line keeps its indentation as written.
    pub is_fixed: bool,
    /// Whether a gap in the line is wider than needed, and so may be part of an aligned column.
    pub is_padded: bool,
    pub old_indent: u32,
    pub indent: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Level(u32),
    /// The line continues the statement or declaration of the last line with a `Level`.
    Continued,
}

impl<'a> Page<'a> {
    pub fn new(parsed: &'a Parsed<impl Tree>, style: &FormatStyle) -> Self {
        let (source, (text, first)) = (parsed.source(), parsed.source().content_in_text());
        let mut marks = Marks {
            regions: Regions::of(parsed),
            roles: vec![None; text.len()],
            defaults: Vec::new(),
            skipped: Vec::new(),
            owned_comments: Vec::new(),
        };
        // A fragment's lines of defaults have no block around them.
        let is_line = |node: &Node<'_>| {
            matches!(
                node,
                Node::Property(_) | Node::ArrayOperation(_) | Node::Subobject(_) | Node::Junk(_)
            )
        };
        marks.defaults.extend(roots_of(parsed.tree()).iter().any(is_line).then(|| source.span()));
        parsed.tree().walk(&mut marks);
        let Marks { regions, roles, defaults, skipped, mut owned_comments } = marks;
        owned_comments.sort_unstable();
        let size = text.len() - first;
        let (pieces, lines) = (Vec::with_capacity(size / 5), Vec::with_capacity(size / 24));
        let mut page = Self {
            source,
            text,
            style: style.clone(),
            pieces,
            lines,
            owned_comments,
            defaults: defaults.clone(),
            ends_frozen: false,
        };
        let mut end = first;
        scan(source, regions, |lexeme, span| {
            let role = Role::of(lexeme, roles[span.start as usize], &text.as_bytes()[span.range()]);
            page.push(role, span, std::mem::replace(&mut end, span.end as usize));
        });
        defaults.into_iter().for_each(|block| page.keep_inside_of_lines(block));
        skipped.into_iter().for_each(|body| page.freeze(body));
        page.freeze_where_turned_off();
        page
    }

    #[inline]
    fn push(&mut self, role: Role, span: Span, previous_end: usize) {
        let gap = match &self.text.as_bytes()[previous_end..span.start as usize] {
            [] if !self.pieces.is_empty() => Gap::Tight,
            [b' '] if !self.pieces.is_empty() => Gap::Space,
            _ => self.wide_gap(role, span, previous_end),
        };
        if let Some(line) = self.lines.last_mut().filter(|line| line.code.is_none()) {
            line.code = (!role.is_comment() && role != Role::Foreign).then_some(span.start);
        }
        self.pieces.push(Piece { span, role, gap });
    }

    /// Starts a line if the gap holds a line break.
    fn wide_gap(&mut self, role: Role, span: Span, previous_end: usize) -> Gap {
        let gap = &self.text[previous_end..span.start as usize];
        let is_plain = is_plain(gap);
        let Some(margin) = gap
            .bytes()
            .rposition(is_line_break)
            .map(|at| at + 1)
            .or(self.pieces.is_empty().then_some(0))
        else {
            return if is_plain { Gap::Space } else { Gap::AsWritten };
        };
        // The later lines of a block comment cannot move, so its first line stays too.
        let is_tall = || self.text.as_bytes()[span.range()].iter().copied().any(is_line_break);
        let is_fixed =
            !is_plain || role == Role::Foreign || role == Role::BlockComment && is_tall();
        let old_indent = self.style.advance(0, &gap[margin..]);
        self.lines.push(Line {
            first: self.pieces.len() as u32,
            start: span.start,
            code: None,
            place: Place::Level(0),
            is_fixed,
            is_padded: false,
            old_indent,
            indent: old_indent,
        });
        if is_plain { Gap::Break } else { Gap::AsWritten }
    }

    /// Keeps the spacing within each line of a defaults block, after the block's `{`.
    fn keep_inside_of_lines(&mut self, block: Span) {
        let pieces = self.pieces_in(block);
        for (index, piece) in self.pieces[pieces].iter_mut().enumerate() {
            let is_inside = index > 1 || index == 1 && piece.role != Role::OpenBrace;
            if is_inside && piece.gap != Gap::Break {
                piece.gap = Gap::AsWritten;
            }
        }
    }

    /// Keeps the white space before each token in `part`, except a token at its very start.
    pub fn freeze(&mut self, part: Span) {
        let inside = self.pieces_in(Span::new(part.start + 1, part.end));
        self.pieces[inside].iter_mut().for_each(|piece| piece.gap = Gap::AsWritten);
        let first = self.lines.partition_point(|line| line.start <= part.start);
        self.lines[first..]
            .iter_mut()
            .take_while(|line| line.start < part.end)
            .for_each(|line| line.is_fixed = true);
    }

    /// Freezes the text from `// uscript: fmt off` to `// uscript: fmt on`, or else to the end.
    fn freeze_where_turned_off(&mut self) {
        let mut off: Option<Span> = None;
        let comments = self.pieces.iter().filter(|piece| piece.role.is_comment());
        let switches = comments
            .filter_map(|piece| Some((piece.span, switch(&self.text[piece.span.range()])?)));
        for (comment, is_on) in switches.collect::<Vec<(Span, bool)>>() {
            match off {
                Some(first) if is_on => self.freeze(first.to(comment)),
                _ => {}
            }
            off = if is_on { None } else { off.or(Some(comment)) };
        }
        self.ends_frozen = off.is_some();
        off.into_iter().for_each(|first| self.freeze(Span::new(first.start, u32::MAX)));
    }

    /// The pieces that start in a span.
    pub fn pieces_in(&self, span: Span) -> Range<usize> {
        let at = |offset: u32| self.pieces.partition_point(|piece| piece.span.start < offset);
        at(span.start)..at(span.end.max(span.start))
    }

    pub fn pieces_of(&self, line: usize) -> Range<usize> {
        let end = self.lines.get(line + 1).map_or(self.pieces.len(), |next| next.first as usize);
        self.lines[line].first as usize..end
    }

    pub fn token(&self, piece: usize) -> &'a str {
        &self.text[self.pieces[piece].span.range()]
    }

    /// The white space that was written before a piece.
    #[inline]
    pub fn old_gap(&self, piece: usize) -> &'a str {
        let start = piece
            .checked_sub(1)
            .map_or(self.source.span().start, |before| self.pieces[before].span.end);
        &self.text[start as usize..self.pieces[piece].span.start as usize]
    }

    /// The new column of a piece, given the new column of the piece before it.
    pub fn new_column(&self, piece: usize, column_before: u32) -> u32 {
        let end = self.style.advance(column_before, self.token(piece - 1));
        match self.pieces[piece].gap {
            Gap::Tight | Gap::Break => end,
            Gap::Space => end + 1,
            Gap::Padded(_, column) => column.into(),
            Gap::AsWritten => self.style.advance(end, self.old_gap(piece)),
        }
    }

    /// Each piece of a line after the first, with its old column, up to `LAST_COLUMN` or a line break.
    pub fn old_columns(&self, line: usize) -> impl Iterator<Item = (usize, u32)> {
        self.pieces_of(line).skip(1).scan(self.lines[line].old_indent, move |column, piece| {
            let before = self.token(piece - 1);
            // Longer text cannot end within `LAST_COLUMN`, even at four bytes per character.
            if before.len() + self.old_gap(piece).len() > 4 * LAST_COLUMN as usize {
                return None;
            }
            *column = self.style.advance(self.style.advance(*column, before), self.old_gap(piece));
            (*column <= LAST_COLUMN && !before.bytes().any(is_line_break))
                .then_some((piece, *column))
        })
    }
}

/// Whether a gap is only blanks and line breaks. A form feed or a stray byte order mark must stay.
pub(super) fn is_plain(gap: &str) -> bool {
    gap.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'))
}

/// `Some(true)` for a `uscript: fmt on` comment, `Some(false)` for `uscript: fmt off`.
fn switch(comment: &str) -> Option<bool> {
    let order = comment.trim_start_matches(['/', '*', ' ', '\t']).strip_prefix("uscript:")?;
    let mut words = words_in(order).map(str::to_ascii_lowercase);
    match (words.next()?.as_str(), words.next()?.as_str()) {
        ("fmt", "on") => Some(true),
        ("fmt", "off") => Some(false),
        _ => None,
    }
}
