//! Gives each line its nesting level, by walking the tree and the lines together in text order.

use super::page::{Page, Place};
use super::roles::Role;
use crate::ast::*;
use crate::source::Span;
use crate::syntax::parse::{Content, Fragment};

/// The line of code on which a node starts, with its level. The node's children nest relative to it.
#[derive(Clone, Copy)]
struct Anchor {
    level: u32,
    line: usize,
}

struct Nesting<'p, 'a> {
    page: &'p mut Page<'a>,
    /// The first line that has no place yet.
    next: usize,
    last: Anchor,
    /// The start of the first line whose `}` closes the defaults with ignored text after it.
    leftover: Option<u32>,
}

pub(super) fn nest_file(page: &mut Page<'_>, file: &File) {
    nest(page, |nesting| {
        file.declarations.iter().for_each(|member| nesting.declaration(member, 0))
    });
}

pub(super) fn nest_fragment(page: &mut Page<'_>, tree: &impl Fragment) {
    nest(page, |nesting| match tree.content() {
        Content::Statements(code) => {
            code.iter().for_each(|statement| nesting.statement(statement, 0))
        }
        Content::Defaults(lines) => lines.iter().for_each(|line| nesting.entry(line, 0)),
        _ => roots_of(tree).into_iter().for_each(|node| nesting.node(node, 0)),
    });
}

fn nest(page: &mut Page<'_>, place_lines: impl FnOnce(&mut Nesting<'_, '_>)) {
    let mut nesting = Nesting { page, next: 0, last: Anchor { level: 0, line: 0 }, leftover: None };
    place_lines(&mut nesting);
    // The engine ignores that text, and the parser finds its end by indentation, so it must not move.
    if let Some(start) = nesting.leftover {
        page.freeze(Span::new(start.saturating_sub(1), u32::MAX));
    }
}

impl Nesting<'_, '_> {
    fn declaration(&mut self, declaration: &Declaration, level: u32) {
        self.node(roots_of(declaration)[0], level);
    }

    fn node(&mut self, node: Node<'_>, level: u32) {
        let span = node.span();
        let anchor = self.start(span, level);
        match node {
            Node::Enum(declared) => self.enumeration(declared, anchor),
            Node::Struct(declared) => self.members(span, &declared.members, anchor),
            Node::BitMask(mask) => self.members(span, &mask.members, anchor),
            Node::Var(var) => match &var.ty {
                Type::Enum(inline) => self.enumeration(inline, anchor),
                Type::Struct(inline) => self.members(inline.span, &inline.members, anchor),
                _ => {}
            },
            Node::Function(function) => {
                self.code_before(function.name.span.end, Place::Level(anchor.level));
                function.body.iter().for_each(|body| self.block(body, anchor));
            }
            Node::State(state) => self.state(state, anchor),
            Node::Replication(block) => self.replication(block, anchor),
            Node::Defaults(block) => self.defaults(block, anchor),
            _ => {}
        }
        self.finish(span);
    }

    fn enumeration(&mut self, declared: &Enum, anchor: Anchor) {
        self.open(declared.span, declared.values.first().map(|value| value.span), anchor);
        declared.values.iter().for_each(|value| self.leaf(value.span, anchor.level + 1));
        self.close(declared.span, declared.values.last().map(|value| value.span), anchor);
    }

    fn members(&mut self, span: Span, members: &[Declaration], anchor: Anchor) {
        self.open(span, members.first().map(Declaration::span), anchor);
        members.iter().for_each(|member| self.declaration(member, anchor.level + 1));
        self.close(span, members.last().map(Declaration::span), anchor);
    }

    fn state(&mut self, state: &State, anchor: Anchor) {
        let mut spans = state
            .members
            .iter()
            .map(Declaration::span)
            .chain(state.code.iter().map(Statement::span));
        self.open(state.span, spans.clone().next(), anchor);
        for member in &state.members {
            let is_flush =
                matches!(member, Declaration::Ignores(_)) && self.is_flush(member.span(), anchor);
            self.declaration(member, anchor.level + u32::from(!is_flush));
        }
        self.statements(&state.code, anchor);
        self.close(state.span, spans.next_back(), anchor);
    }

    fn replication(&mut self, block: &Replication, anchor: Anchor) {
        self.open(block.span, block.entries.first().map(ReplicationEntry::span), anchor);
        for entry in &block.entries {
            let level = self.start(entry.span(), anchor.level + 1).level;
            if let ReplicationEntry::Rule(ReplicationRule { names, span, .. }) = entry
                && let Some(first) = names.first()
            {
                self.code_before(first.span.start, Place::Continued);
                if self.line_of(first.span).is_some() {
                    self.through(span.end - 1, Place::Level(level + 1));
                }
            }
            self.finish(entry.span());
        }
        self.close(block.span, block.entries.last().map(ReplicationEntry::span), anchor);
    }

    fn defaults(&mut self, block: &Defaults, anchor: Anchor) {
        let last = block
            .entries
            .iter()
            .rfind(|entry| !matches!(entry, DefaultsEntry::Junk(_)))
            .map(DefaultsEntry::span);
        let end = self.closer(block.span, last).map_or(block.span.end, |closer| closer + 1);
        self.open(block.span, block.entries.first().map(DefaultsEntry::span), anchor);
        let inside = block.entries.iter().take_while(|entry| entry.span().start < end);
        inside.for_each(|entry| self.entry(entry, anchor.level + 1));
        self.close(block.span, last, anchor);
        if end < block.span.end {
            self.leftover.get_or_insert(self.page.lines[self.next.saturating_sub(1)].start);
        }
    }

    fn entry(&mut self, entry: &DefaultsEntry, level: u32) {
        let DefaultsEntry::Subobject(object) = entry else { return self.leaf(entry.span(), level) };
        let level = self.start(object.span, level).level;
        object.entries.iter().for_each(|entry| self.entry(entry, level + 1));
        while let Some(line) =
            self.page.lines.get(self.next).filter(|line| line.start < object.span.end)
        {
            self.place(Place::Level(level + u32::from(line.code.is_none())));
        }
    }

    fn block(&mut self, block: &Block, anchor: Anchor) {
        self.code_before(block.span.start, Place::Continued);
        self.start(block.span, anchor.level);
        let inner = self.statements(&block.statements, anchor);
        self.through_closer(block.span.end.saturating_sub(1), inner, anchor);
    }

    /// Places a list of statements, and gives the level of the last code. Labels stand at the level
    /// of the braces, and so do cases, unless the author indented the first case.
    fn statements(&mut self, statements: &[Statement], anchor: Anchor) -> u32 {
        let (mut inner, mut case_level, mut case) = (anchor.level + 1, None, None);
        for statement in statements {
            let span = statement.span();
            match (statement, case.take()) {
                (Statement::Label(_), _) => _ = self.label(span, anchor.level, inner),
                (Statement::Case(_), _) => {
                    let level = *case_level.get_or_insert_with(|| {
                        anchor.level + u32::from(!self.is_flush(span, anchor))
                    });
                    let placed = self.label(span, level, inner);
                    (case, inner) = (Some(placed), placed.level.min(level) + 1);
                }
                (Statement::Block(_), Some(case)) if self.is_flush(span, case) => {
                    self.statement(statement, case.level)
                }
                _ => self.statement(statement, inner),
            }
        }
        inner
    }

    /// Places a label or case. A comment above it that is indented deeper belongs to the code before.
    fn label(&mut self, span: Span, level: u32, inner: u32) -> Anchor {
        if let Some(line) = self.line_of(span) {
            while self.next < line {
                let is_for_code = self.is_deeper(self.next, line);
                self.place(Place::Level(if is_for_code { inner } else { level }));
            }
        }
        let anchor = self.start(span, level);
        self.finish(span);
        anchor
    }

    fn statement(&mut self, statement: &Statement, level: u32) {
        let anchor = self.start(statement.span(), level);
        match statement {
            Statement::Block(block) => self.block(block, anchor),
            Statement::If(chain) => self.chain(chain, anchor),
            Statement::While(repeat) => self.repeated(&repeat.body, repeat.until.as_ref(), anchor),
            Statement::For(repeat) => self.body(&repeat.body, anchor),
            Statement::Foreach(repeat) => self.body(&repeat.body, anchor),
            Statement::Switch(switch) => self.block(&switch.body, anchor),
            Statement::DoUntil(repeat) => {
                self.repeated(&repeat.body, repeat.condition.as_ref(), anchor)
            }
            Statement::Declaration(local) => self.declaration(&local.declaration, anchor.level),
            _ => {}
        }
        self.finish(statement.span());
    }

    /// A loop's body, and the test of any `until` after it.
    fn repeated(&mut self, body: &Statement, until: Option<&Expr>, anchor: Anchor) {
        self.body(body, anchor);
        until
            .iter()
            .for_each(|test| self.code_before(test.span().start, Place::Level(anchor.level)));
    }

    fn chain(&mut self, chain: &If, mut anchor: Anchor) {
        for branch in &chain.branches {
            self.code_before(branch.span.start, Place::Level(anchor.level));
            // An `if` on the line below its `else` stays indented if the author indented it.
            if self.line_of(branch.span).is_some() {
                anchor = self.start(
                    branch.span,
                    anchor.level + u32::from(!self.is_flush(branch.span, anchor)),
                );
            }
            self.body(&branch.body, anchor);
        }
        if let Some(last) = &chain.otherwise {
            self.code_before(last.span().start, Place::Level(anchor.level));
            self.body(last, anchor);
        }
    }

    /// Places the body of an `if` or a loop.
    fn body(&mut self, body: &Statement, anchor: Anchor) {
        if let Statement::Block(block) = body {
            return self.block(block, anchor);
        }
        self.code_before(body.span().start, Place::Continued);
        self.statement(body, anchor.level + 1);
    }

    fn leaf(&mut self, span: Span, level: u32) {
        self.start(span, level);
        self.finish(span);
    }

    /// Places the rest of a header, and the `{` before the first item.
    fn open(&mut self, whole: Span, first_item: Option<Span>, anchor: Anchor) {
        let header = Span::new(whole.start, first_item.map_or(whole.end, |item| item.start));
        if let Some(opener) = self.find(Role::OpenBrace, header) {
            self.code_before(opener, Place::Continued);
            self.through(opener, Place::Level(anchor.level));
        }
    }

    fn close(&mut self, whole: Span, last_item: Option<Span>, anchor: Anchor) {
        if let Some(closer) = self.closer(whole, last_item) {
            self.through_closer(closer, anchor.level + 1, anchor);
        }
    }

    fn closer(&self, whole: Span, last_item: Option<Span>) -> Option<u32> {
        let tail = Span::new(last_item.map_or(whole.start, |item| item.end), whole.end);
        self.find(Role::CloseBrace, tail)
    }

    /// The offset of the first piece in a span that has this role.
    fn find(&self, role: Role, span: Span) -> Option<u32> {
        let pieces = &self.page.pieces[self.page.pieces_in(span)];
        pieces.iter().find(|piece| piece.role == role).map(|piece| piece.span.start)
    }

    fn through_closer(&mut self, closer: u32, inner: u32, anchor: Anchor) {
        while let Some(line) = self.page.lines.get(self.next).filter(|line| line.start <= closer) {
            self.place(Place::Level(if line.code == Some(closer) { anchor.level } else { inner }));
        }
    }

    /// Places the lines up to a node's first line. A node that starts mid-line gets that line's level.
    #[inline]
    fn start(&mut self, span: Span, level: u32) -> Anchor {
        self.through(span.start, Place::Level(level));
        self.last
    }

    #[inline]
    fn finish(&mut self, span: Span) {
        self.through(span.end.saturating_sub(1), Place::Continued);
    }

    #[inline]
    fn through(&mut self, offset: u32, place: Place) {
        while self.page.lines.get(self.next).is_some_and(|line| line.start <= offset) {
            self.place(place);
        }
    }

    /// Places the lines up to the last code before an offset. Comment lines after that stay unplaced.
    fn code_before(&mut self, offset: u32, place: Place) {
        let lines = self.page.lines[self.next..].iter().take_while(|line| line.start < offset);
        if let Some(last) = lines.filter_map(|line| line.code).filter(|&code| code < offset).last()
        {
            self.through(last, place);
        }
    }

    #[inline]
    fn place(&mut self, place: Place) {
        let line = &mut self.page.lines[self.next];
        line.place = place;
        if let (Place::Level(level), Some(_)) = (place, line.code) {
            self.last = Anchor { level, line: self.next };
        }
        self.next += 1;
    }

    /// The line whose code starts with a node, unless that line has been placed.
    fn line_of(&self, span: Span) -> Option<usize> {
        let mut lines =
            self.page.lines[self.next..].iter().take_while(|line| line.start <= span.start);
        lines.position(|line| line.code == Some(span.start)).map(|ahead| self.next + ahead)
    }

    /// Whether a node starts a line that the author did not indent deeper than the anchor's line.
    fn is_flush(&self, span: Span, anchor: Anchor) -> bool {
        self.line_of(span).is_some_and(|line| !self.is_deeper(line, anchor.line))
    }

    /// A fixed line never counts as deeper, since it would compare differently in a second run.
    fn is_deeper(&self, line: usize, other: usize) -> bool {
        let (line, other) = (&self.page.lines[line], &self.page.lines[other]);
        line.old_indent > other.old_indent && !line.is_fixed && !other.is_fixed
    }
}
