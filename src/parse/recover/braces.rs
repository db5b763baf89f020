//! Blocks, and the search for a `}` that is missing.
//!
//! A missing `}` shows only when the next declaration starts, since each block takes its parent's
//! closer. So a body that ends unclosed is searched by indentation, then read again with the answer.

use super::openers::{is_spare_closer, lost_opener, open};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::regions::braced;
use crate::lex::words::Keyword;
use crate::parse::kit::lookahead::statement;
use crate::parse::kit::{Reads, Res, Tokens};
use crate::source::{Span, line_end};

/// A test for what cannot stand in a block, and so shows that its `}` is missing.
pub type Ends = for<'a> fn(Tokens<'a>) -> bool;

/// A missing `}`: the `{` that lacks it, and the token that it belongs before.
#[derive(Debug, Clone, Copy)]
pub struct Gap {
    pub opener: u32,
    pub before: u32,
}

/// `{ item… }`
#[inline]
pub fn block_of<'a, T>(
    mut item: impl FnMut(Tokens<'a>) -> (Tokens<'a>, T),
    ends: Ends,
) -> impl FnMut(Tokens<'a>) -> Res<'a, Vec<T>> {
    move |opener| {
        let (input, ()) = open(opener, ends)?;
        let (input, items) = items_of(opener, input, &mut item, ends);
        Ok((close(opener, input), items))
    }
}

/// The items of the block that `opener` opens, up to its `}` or to where that is missing.
#[inline]
pub fn items_of<'a, T>(
    opener: Tokens<'a>,
    mut input: Tokens<'a>,
    mut item: impl FnMut(Tokens<'a>) -> (Tokens<'a>, T),
    ends: impl Fn(Tokens<'a>) -> bool,
) -> (Tokens<'a>, Vec<T>) {
    let (mut items, gap) = (Vec::new(), gap_of(opener));
    let is_closed = |next: Tokens<'_>| {
        next.is(Kind::End) || (next.is(Kind::CloseBrace) && !is_spare_closer(next))
    };
    while !is_closed(input) && input.offset() < gap && !ends(input) {
        let (rest, found) = item(input);
        items.push(found);
        input = rest;
    }
    (input, items)
}

/// The `}` of the block that `opener` opens, or the report that it is missing.
#[inline]
pub fn close<'a>(opener: Tokens<'a>, input: Tokens<'a>) -> Tokens<'a> {
    if input.is(Kind::CloseBrace) && input.offset() < gap_of(opener) {
        return input.advance();
    }
    if gap_of(opener) == u32::MAX {
        input.cx.count_unclosed_block();
    }
    report_gap(opener.offset(), input);
    input
}

/// The offset at which this block is known to lack its `}`, or else the largest.
#[inline]
pub fn gap_of(opener: Tokens<'_>) -> u32 {
    opener
        .cx
        .gap
        .get()
        .filter(|gap| gap.opener == opener.offset())
        .map_or(u32::MAX, |gap| gap.before)
}

/// Reads a body, and reads it again if it ends unclosed: without the `}` that indentation can place,
/// or past a declaration that only stands in the wrong place.
#[inline]
pub fn repaired<'a, T>(
    mut body: impl Reads<'a, T>,
    ends: Ends,
) -> impl FnMut(Tokens<'a>) -> Res<'a, T> {
    move |opener| {
        let (cx, mark) = (opener.cx, opener.cx.mark());
        let result = body.parse_complete(opener);
        let is_second_reading = || cx.gap.get().is_some() || cx.sound_until.get() > 0;
        if cx.mark().unclosed_blocks == mark.unclosed_blocks
            || is_second_reading()
            || !cx.has_fuel()
        {
            return result;
        }
        let Ok((stop, _)) = result else { return result };
        if let Some(end) = end_beyond(opener, stop) {
            cx.sound_until.set(end);
        } else if let Some((gap, _)) = find_gap(opener, ends) {
            cx.gap.set(Some(gap));
        } else {
            return result;
        }
        drop(result);
        cx.discard(mark, opener.offset(), stop.offset());
        let result = body.parse_complete(opener);
        cx.gap.set(None);
        cx.sound_until.set(0);
        result
    }
}

/// The end of the body, if both its braces and its layout put this declaration inside it.
#[cold]
fn end_beyond(opener: Tokens<'_>, declaration: Tokens<'_>) -> Option<u32> {
    let (text, depth) = (opener.cx.text, opener.indentation());
    (!declaration.starts_line() || declaration.indentation() > depth).then_some(())?;
    let length = braced(opener.bytes()).ok().map(|(_, body)| body.len());
    opener.cx.burn_fuel(length.unwrap_or(opener.bytes().len()));
    let end = opener.offset() + length? as u32;
    (end > declaration.offset() && crate::source::indentation(text, end as usize - 1) == depth)
        .then_some(end)
}

/// `{ … }` unread, as C++ text and skipped bodies are. Gives the span inside the braces.
pub fn unread<'a>(ends: Ends) -> impl Fn(Tokens<'a>) -> Res<'a, Span> {
    move |opener| {
        if !opener.is(Kind::OpenBrace) {
            let closer = lost_opener(opener, ends)?;
            return Ok((closer.advance(), Span::new(opener.offset(), closer.offset())));
        }
        let (cx, start) = (opener.cx, opener.offset());
        let closed = cx.has_fuel().then(|| braced(opener.bytes()).ok()).flatten();
        let end = closed.map(|(_, text)| start + text.len() as u32);
        let (gap, rest) = match (end, cx.gap.get()) {
            // The last `}` was the enclosing block's.
            (Some(end), Some(gap)) if (start..end).contains(&gap.opener) => {
                let before = if gap.opener == start { gap.before } else { end - 1 };
                (gap, opener.onward().find(|next| next.offset() >= before).unwrap_or(opener))
            }
            (Some(end), _) => return Ok((opener.resume(end), Span::new(start + 1, end - 1))),
            (None, _) => {
                cx.burn_fuel(opener.bytes().len() / 8);
                let end = opener.resume(cx.text.len() as u32);
                find_gap(opener, ends).unwrap_or((Gap { opener: start, before: end.offset() }, end))
            }
        };
        report_gap(
            gap.opener,
            opener.onward().find(|next| next.offset() >= gap.before).unwrap_or(rest),
        );
        cx.stay_quiet_through(rest.offset());
        Ok((rest, Span::new(start + 1, rest.previous_end.max(start + 1))))
    }
}

#[cold]
pub fn report_gap(opener: u32, next: Tokens<'_>) {
    next.cx.error(next.offset(), || {
        let (cx, opener) = (next.cx, Span::new(opener, opener + 1));
        Finding::new(
            Code::MissingBrace,
            cx.span(Span::at(closer_place(opener.start, next))),
            "missing `}`",
        )
        .label("expected `}`")
        .related(cx.span(opener), "to close this block")
        .help("what follows, and its indentation, show that the block ends here")
    });
}

/// Where the `}` would be written: after the block's last line, or the comments indented like it.
fn closer_place(opener: u32, next: Tokens<'_>) -> u32 {
    let text = next.cx.text;
    let is_one_line = line_end(text, opener as usize) >= next.previous_end as usize
        && next.previous_end > opener + 1;
    if is_one_line || !next.starts_line() {
        return next.previous_end;
    }
    let outer = crate::source::indentation(text, opener as usize);
    let comments =
        crate::lex::trivia::comments(text, Span::new(next.previous_end, next.offset())).take(256);
    let inner = comments
        .take_while(|comment| crate::source::indentation(text, comment.start as usize) > outer);
    let last_line_end =
        line_end(text, inner.last().map_or(next.previous_end, |comment| comment.end) as usize);
    let next_line = last_line_end + if text[last_line_end..].starts_with("\r\n") { 2 } else { 1 };
    if next_line < text.len() { (next_line as u32).min(next.offset()) } else { next.previous_end }
}

struct Block {
    opener: u32,
    parent: Option<usize>,
    indentation: usize,
    /// The indentation of the `}` that it takes, if nothing is repaired.
    closer: Option<usize>,
    first_line: Option<usize>,
    /// The first token that indentation puts outside the block, or else its closer.
    exit: Option<u32>,
    has_if: bool,
    /// Whether an `else` in it follows no `if`, which places the gap better than indentation does.
    has_orphan_else: bool,
}

/// Finds the `}` that the body at `opener` lacks, and the declaration that ends the body.
#[cold]
fn find_gap<'a>(opener: Tokens<'a>, ends: Ends) -> Option<(Gap, Tokens<'a>)> {
    let (blocks, stop) = survey(opener, ends)?;
    // If a block lost its `}`, the closer that it takes fits its parent instead, and so on outwards.
    let mut gains: Vec<i32> = Vec::with_capacity(blocks.len());
    for block in &blocks {
        let fits = |indentation: usize| i32::from(block.closer == Some(indentation));
        gains.push(block.parent.map_or(0, |parent| {
            gains[parent] + fits(blocks[parent].indentation) - fits(block.indentation)
        }));
    }
    let best = (0..blocks.len()).rev().max_by_key(|&index| {
        (
            gains[index] + i32::from(blocks[index].has_orphan_else),
            blocks[index].closer.is_none() as usize * index,
        )
    })?;
    Some((
        Gap { opener: blocks[best].opener, before: blocks[best].exit.unwrap_or(stop.offset()) },
        stop,
    ))
}

/// The blocks of a body that is never closed, parents first.
fn survey<'a>(opener: Tokens<'a>, ends: Ends) -> Option<(Vec<Block>, Tokens<'a>)> {
    let (mut blocks, mut current) = (Vec::<Block>::new(), None::<usize>);
    let (mut indentation, mut previous) = (opener.indentation(), Kind::OpenBrace);
    for input in opener.onward() {
        // Weighted, since tokens cost more than the raw searches that share the fuel.
        opener.cx.burn_fuel(2 * (input.token.span.end - input.previous_end) as usize);
        if input.is(Kind::End) || ends(input) {
            return Some((blocks, input));
        } else if !opener.cx.has_fuel() {
            return None;
        }
        let starts_line = input.starts_line();
        if starts_line {
            indentation = input.indentation();
        }
        if let Some(block) = current.map(|index| &mut blocks[index]) {
            let is_between_items =
                !matches!(previous, Kind::Comma | Kind::Operator | Kind::OpenParen | Kind::Equals);
            let is_orphan_else = input.keyword() == Keyword::Else && !block.has_if;
            if input.is(Kind::CloseBrace)
                || is_orphan_else
                || (starts_line && is_between_items && block.excludes(input, indentation))
            {
                block.exit.get_or_insert(input.offset());
            }
            block.has_orphan_else |= is_orphan_else;
            block.has_if |= input.keyword() == Keyword::If;
            // Code on the opener's line stands for a first line that is indented.
            block.first_line.get_or_insert(if starts_line {
                indentation
            } else {
                block.indentation + 2
            });
            if input.is(Kind::CloseBrace) {
                block.closer = Some(indentation);
                current = Some(block.parent?);
            }
        }
        if input.is(Kind::OpenBrace) {
            let (opener, parent) = (input.offset(), current);
            blocks.push(Block {
                opener,
                parent,
                indentation,
                closer: None,
                first_line: None,
                exit: None,
                has_if: false,
                has_orphan_else: false,
            });
            current = Some(blocks.len() - 1);
        }
        previous = input.token.kind;
    }
    None
}

impl Block {
    /// Whether a line's indentation puts it outside. Labels and C++ directives stand out to the left anyway.
    fn excludes(&self, line: Tokens<'_>, indentation: usize) -> bool {
        let is_label = matches!(statement(line), Some(Keyword::Case | Keyword::Default))
            || line.following_byte() == b':';
        let is_outdented = self.first_line.is_some_and(|first| indentation < first)
            && indentation <= self.indentation + 1;
        !line.is(Kind::Directive)
            && if is_label { indentation < self.indentation } else { is_outdented }
    }
}
