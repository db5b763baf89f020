//! Finds, by indentation, where a missing `}` belongs.
//!
//! ```text
//! function F()
//! {
//!     if (A)
//!     {
//!         B();
//!     C();      <- indented like the `if`, so the `}` belongs before it
//! }             <- this closes the `if` instead, though it lines up with the function
//! function G()  <- only here does the parser notice
//! ```

use crate::source::{Span, indentation, line_end};
use crate::syntax::lex::Kind;
use crate::syntax::lex::regions::braced;
use crate::syntax::lex::trivia::comments;
use crate::syntax::lex::words::Keyword;
use crate::syntax::parse::kit::Tokens;
use crate::syntax::parse::kit::lookahead::{Ends, is_label};

/// The end of the body at `opener`, if its braces put `declaration` inside it, and so does indentation
/// or the `;` that ends a struct with defaults.
#[cold]
pub fn end_of_sound_braces(opener: Tokens<'_>, declaration: Tokens<'_>) -> Option<u32> {
    let (text, depth) = (opener.cx.text, opener.indentation());
    let is_indented = !declaration.starts_line() || declaration.indentation() > depth;
    (is_indented || declaration.keyword() == Keyword::DefaultProperties).then_some(())?;
    let length = braced(opener.bytes()).ok().map(|(_, body)| body.len());
    opener.cx.burn_fuel(length.unwrap_or(opener.bytes().len()));
    let end = opener.offset() + length? as u32;
    let is_inside =
        end > declaration.offset() && (is_indented || text[end as usize..].starts_with(';'));
    (is_inside && indentation(text, end as usize - 1) == depth).then_some(end)
}

/// Where the `}` would be written: after the block's last line, and any comments indented as deep.
pub fn closer_place(opener: u32, next: Tokens<'_>) -> u32 {
    const MOST_COMMENTS: usize = 256;
    let (text, last) = (next.cx.text, next.previous_end);
    let is_one_line = line_end(text, opener as usize) >= last as usize && last > opener + 1;
    if is_one_line || !next.starts_line() {
        return last;
    }
    let outer = indentation(text, opener as usize);
    let comments = comments(text, Span::new(last, next.offset())).take(MOST_COMMENTS);
    let inner = comments.take_while(|comment| indentation(text, comment.start as usize) > outer);
    let end = line_end(text, inner.last().map_or(last, |comment| comment.end) as usize);
    let next_line = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    if next_line < text.len() { (next_line as u32).min(next.offset()) } else { last }
}

#[derive(Default)]
struct Block {
    opener: u32,
    parent: Option<usize>,
    indentation: usize,
    /// The indentation of the `}` that closes this block if nothing is repaired.
    closer: Option<usize>,
    first_line: Option<usize>,
    /// The first token that indentation puts outside the block, or else its closer.
    exit: Option<u32>,
    has_if: bool,
    /// Whether the block has an `else` without an `if`, which shows its end better than indentation.
    has_orphan_else: bool,
}

/// Finds the unclosed block in a body. Gives the offset of its `{`, the offset of the token that
/// the missing `}` belongs before, and the declaration that ends the body.
#[cold]
pub fn missing_closer(body: Tokens<'_>, ends: Ends) -> Option<(u32, u32, Tokens<'_>)> {
    let (blocks, stop) = survey(body, ends)?;
    // A block's gain is how many more closers line up with their openers if that block is the
    // unclosed one. In the example above, the last `}` fits the function and not the `if`.
    let mut gains: Vec<i32> = Vec::with_capacity(blocks.len());
    for block in &blocks {
        let fits = |owner: &Block| i32::from(block.closer == Some(owner.indentation));
        let gain = |parent: usize| gains[parent] + fits(&blocks[parent]) - fits(block);
        gains.push(block.parent.map_or(0, gain));
    }
    let (_, best) = blocks.iter().enumerate().rev().max_by_key(|&(index, block)| {
        (
            gains[index] + i32::from(block.has_orphan_else),
            usize::from(block.closer.is_none()) * index,
        )
    })?;
    Some((best.opener, best.exit.unwrap_or(stop.offset()), stop))
}

/// The blocks of a body that is never closed, parents first.
fn survey(body: Tokens<'_>, ends: Ends) -> Option<(Vec<Block>, Tokens<'_>)> {
    let (mut blocks, mut current) = (Vec::<Block>::new(), None::<usize>);
    let (mut indentation, mut previous) = (body.indentation(), Kind::OpenBrace);
    for input in body.search() {
        if input.is(Kind::End) || ends(input) {
            return Some((blocks, input));
        } else if input.starts_line() {
            indentation = input.indentation();
        }
        if let Some(block) = current.map(|index| &mut blocks[index]) {
            block.take(input, indentation, previous);
            if input.is(Kind::CloseBrace) {
                current = Some(block.parent?);
            }
        }
        if input.is(Kind::OpenBrace) {
            let (opener, parent) = (input.offset(), current.replace(blocks.len()));
            blocks.push(Block { opener, parent, indentation, ..Block::default() });
        }
        previous = input.token.kind;
    }
    None
}

impl Block {
    /// Notes one token that stands directly in this block.
    fn take(&mut self, input: Tokens<'_>, indentation: usize, previous: Kind) {
        let starts_item = input.starts_line()
            && !matches!(previous, Kind::Comma | Kind::Operator | Kind::OpenParen | Kind::Equals);
        let is_orphan_else = input.keyword() == Keyword::Else && !self.has_if;
        self.closer = input.is(Kind::CloseBrace).then_some(indentation);
        if self.closer.is_some()
            || is_orphan_else
            || (starts_item && self.excludes(input, indentation))
        {
            self.exit.get_or_insert(input.offset());
        }
        self.has_orphan_else |= is_orphan_else;
        self.has_if |= input.keyword() == Keyword::If;
        // Code on the opener's line stands for a first line that is indented.
        self.first_line.get_or_insert(if input.starts_line() {
            indentation
        } else {
            self.indentation + 2
        });
    }

    /// Whether indentation puts a line outside this block. Labels and `#` lines are often outdented.
    fn excludes(&self, line: Tokens<'_>, indentation: usize) -> bool {
        let is_outdented = self.first_line.is_some_and(|first| indentation < first)
            && indentation <= self.indentation + 1;
        !line.is(Kind::Directive)
            && if is_label(line) { indentation < self.indentation } else { is_outdented }
    }
}
