//! `defaultproperties`, read by line and without tokens.
//!
//! The engine's reader forgives nearly anything, so a fault inside a block is only a warning. Just
//! two are errors: passing a limit, and a `}` that the struct around the block shows to be missing.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::combinator::{opt, verify};
use nom::sequence::preceded;

use super::default_text::*;
use super::default_values::{elements, property};
use crate::ast::{
    ArrayOperation, ArrayOperationKind, Defaults, DefaultsEntry, MacroCall, Subobject,
};
use crate::source::{Span, is_line_break};
use crate::syntax::lex::Kind;
use crate::syntax::lex::located::{Scan, byte, byte_if, lexeme, locate, offset, skip};
use crate::syntax::lex::regions::braced;
use crate::syntax::lex::trivia::{blanks, trivia};
use crate::syntax::lex::words::{Keyword, word};
use crate::syntax::parse::kit::{Context, Detail, Expected, Res, Tokens, fail, lookahead};
use crate::syntax::parse::recover::blocks::{added_closer, report_missing_closer};
use crate::syntax::parse::validate::generations::{
    self, ARRAY_OPERATION, STRUCT_DEFAULTS, SUBOBJECT,
};
use crate::syntax::parse::wording;

/// `defaultproperties { Watts=60 }`, or the same with `structdefaultproperties`.
pub fn defaults(start: Tokens<'_>) -> Res<'_, Defaults> {
    let (cx, mut opener) = (start.cx, start.advance());
    if opener.is(Kind::OpenParen) && opener.following_byte() == b')' {
        start.report(wording::ignored_text(opener.advance().advance().since(opener)).off());
        opener = opener.advance().advance();
    }
    match (start.keyword(), opener.is(Kind::OpenBrace)) {
        (Keyword::StructDefaultProperties, true) => STRUCT_DEFAULTS.used_at(cx, start.span()),
        (_, true) => generations::defaults_opener(opener),
        (Keyword::DefaultProperties, false) if lacks_opener(opener) => {
            start.report(wording::unopened_defaults(opener.after_previous()))
        }
        (_, false) if lacks_opener(opener) => {
            opener.error(|_| wording::unopened_struct_defaults(opener.after_previous()))
        }
        (_, false) => return fail(opener, Expected::Token(Kind::OpenBrace)),
    }
    let is_skipped = cx.mode.detail < Detail::Whole;
    let (rest, entries) =
        if is_skipped { (skipped_block(opener), Vec::new()) } else { block(opener) };
    let body = Box::new(cx.defaults_text(Span::new(inside_start(opener), rest.previous_end)));
    Ok((rest, Defaults { span: rest.since(start), entries, is_skipped, body }))
}

/// Whether the lines of defaults, or the end of the file, follow the keyword at once.
fn lacks_opener(next: Tokens<'_>) -> bool {
    next.is(Kind::End) || next.starts_line() && lookahead::declaration(next).is_none()
}

/// The offset after the `{`, or after the keyword if there is none.
fn inside_start(opener: Tokens<'_>) -> u32 {
    if opener.is(Kind::OpenBrace) { opener.token.span.end } else { opener.previous_end }
}

/// `{ … }`, which may lack its `{`, and at the end of a file its `}`.
fn block(opener: Tokens<'_>) -> (Tokens<'_>, Vec<DefaultsEntry>) {
    let (cx, limit) = (opener.cx, added_closer(opener));
    let inside = Span::new(inside_start(opener), limit.unwrap_or(cx.text.len() as u32));
    let (after, entries) = entries(locate(cx.text, inside, Layout::lines(cx)), Until::Brace);
    let closer = skip_separators(after);
    if closer.starts_with('}') {
        return (opener.resume(offset(&closer) + 1), entries);
    }
    let end = inside.start + cx.text[inside.range()].trim_ascii_end().len() as u32;
    let rest = opener.resume(end.max(offset(&after)));
    if limit.is_some() {
        report_missing_closer(opener.offset(), rest, rest);
    } else if opener.is(Kind::OpenBrace) {
        opener.report(wording::unclosed_defaults(opener.span()));
    }
    (rest, entries)
}

/// Most blocks have balanced braces. One that has not is read, unreported, to find its end.
fn skipped_block(opener: Tokens<'_>) -> Tokens<'_> {
    let balanced = braced(opener.bytes()).ok().filter(|_| added_closer(opener).is_none());
    let rest = balanced.map(|(_, text)| opener.resume(opener.offset() + text.len() as u32));
    rest.filter(|rest| matches!(rest.token.kind, Kind::End | Kind::CloseBrace)).unwrap_or_else(
        || {
            let (reports, mark) = (&opener.cx.reports, opener.cx.reports.mark());
            let (rest, _) = block(opener);
            if !reports.has_errors_since(mark) {
                reports.roll_back(mark);
            }
            rest
        },
    )
}

/// The entries of a block that was read before, whose text after the `{` is `body`.
pub fn entries_again(cx: &Context<'_>, body: Span) -> Vec<DefaultsEntry> {
    entries(locate(cx.text, body, Layout::lines(cx)), Until::Brace).1
}

/// Lines with no block around them.
pub fn lone_entries(input: Tokens<'_>) -> Vec<DefaultsEntry> {
    entries(input.located(Layout::lines(input.cx)), Until::End).1
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    End,
    Brace,
    EndObject,
}

/// Gives the text after the last entry.
fn entries(mut input: Text<'_>, until: Until) -> (Text<'_>, Vec<DefaultsEntry>) {
    let mut found = Vec::new();
    loop {
        let line = skip_separators(input);
        let is_done = match line.as_bytes() {
            [] => true,
            [b'}', after @ ..] => {
                until != Until::End && (starts_line(line) || !continues_with_entry(after))
            }
            bytes @ [b'e' | b'E', ..] => {
                until == Until::EndObject && object_line(b"end")(bytes).is_ok()
            }
            _ => false,
        };
        if is_done {
            return (input, found);
        }
        // Nearly every line is a property, and an entry is large to move through `alt`.
        let rest = if let Ok((rest, property)) = property(line) {
            found.push(DefaultsEntry::Property(property));
            rest
        } else {
            let (rest, entry) = other_entry(line).unwrap_or_else(|_| junk_line(line));
            found.push(entry);
            rest
        };
        input = rest;
        if !is_at_line_end(rest) {
            let (rest, junk) = junk_line(after_gap(rest));
            found.push(junk);
            input = rest;
        }
    }
}

/// White space, comments, and the `;` or `,` that lines often end with.
#[inline]
fn skip_separators(input: Text<'_>) -> Text<'_> {
    let mut rest = input.as_bytes();
    loop {
        match trivia(rest).map_or(rest, |(rest, ())| rest) {
            [b';' | b',' | b'|', after @ ..] => rest = after,
            next => return skip(input, input.len() - next.len()),
        }
    }
}

/// After `,` the engine reads no further, but `;` and `|` start another entry.
fn is_at_line_end(input: Text<'_>) -> bool {
    let is_end = |text: Text<'_>| {
        matches!(text.as_bytes(), [] | [b'\r' | b'\n' | b'}' | b';' | b'|', ..] | [b'/', b'/', ..])
    };
    if is_end(input) {
        return true;
    }
    let next = after_gap(input);
    let has_crossed_line =
        input.as_bytes()[..input.len() - next.len()].iter().copied().any(is_line_break);
    is_end(next) || has_crossed_line || (next.starts_with(',') && is_end(after_gap(skip(next, 1))))
}

fn starts_line(input: Text<'_>) -> bool {
    let before = &input.extra.state.cx.text.as_bytes()[..offset(&input) as usize];
    before
        .iter()
        .rev()
        .find(|byte| !matches!(byte, b' ' | b'\t'))
        .is_none_or(|&byte| is_line_break(byte))
}

/// A `}` after a value ends the block, unless more lines of defaults follow it.
fn continues_with_entry(after_brace: &[u8]) -> bool {
    let one_of = |bytes: &'static [u8]| byte_if(move |byte| bytes.contains(&byte));
    let index = (one_of(b"(["), take_while(|byte: u8| byte.is_ascii_digit()), one_of(b")]"));
    (trivia, word, opt(index), blanks, byte(b'=')).parse_complete(after_brace).is_ok()
}

fn other_entry(input: Text<'_>) -> Read<'_, DefaultsEntry> {
    alt((operation, subobject, inner_block, macro_call.map(DefaultsEntry::Macro)))
        .parse_complete(input)
}

/// `List.Add(3)`, `List.Empty`
fn operation(input: Text<'_>) -> Read<'_, DefaultsEntry> {
    let kind = ident.map_opt(|word| {
        use ArrayOperationKind::*;
        let kinds = [
            ("Add", Add),
            ("Empty", Empty),
            ("Remove", Remove),
            ("RemoveIndex", RemoveIndex),
            ("Replace", Replace),
        ];
        kinds.into_iter().find(|(spelling, _)| word.text == *spelling).map(|(_, kind)| kind)
    });
    let (rest, (name, kind, arguments)) =
        (ident, preceded(punct(b'.'), kind), opt(elements)).parse_complete(input)?;
    let (span, arguments) = (span_between(input, rest), arguments.unwrap_or_default());
    ARRAY_OPERATION.used_at(input.extra.state.cx, span);
    Ok((rest, DefaultsEntry::Operation(Box::new(ArrayOperation { span, name, kind, arguments }))))
}

/// `Begin Object Class=Lamp Name=L0` … `End Object`
fn subobject(input: Text<'_>) -> Read<'_, DefaultsEntry> {
    let cx = input.extra.state.cx;
    let (mut rest, (_, begin)) = lexeme(object_line(b"begin"))(input)?;
    let mut header = Vec::new();
    while !is_at_line_end(rest) {
        let field = laid_out(after_gap(rest), Layout::header(cx));
        let entry = property.map(DefaultsEntry::Property).parse_complete(field);
        let (after, entry) = entry.unwrap_or_else(|_| junk_line(field));
        header.push(entry);
        rest = laid_out(after, Layout::lines(cx));
    }
    let (mut rest, entries) = deeper(rest, |inside| entries(inside, Until::EndObject))?;
    match lexeme::<_, _, ()>(object_line(b"end"))(skip_separators(rest)) {
        Ok((after, _)) => rest = after,
        Err(_) => cx.reports.add(wording::unclosed_subobject(cx.span(begin))),
    }
    SUBOBJECT.used_at(cx, cx.span(begin));
    let span = span_between(input, rest);
    Ok((rest, DefaultsEntry::Subobject(Box::new(Subobject { span, header, entries }))))
}

/// `Begin Object` or `End Object`
fn object_line<'a>(first: &'static [u8]) -> impl Fn(&'a [u8]) -> Scan<'a, ()> {
    let exactly = |wanted: &'static [u8]| {
        verify(word, move |found: &[u8]| found.eq_ignore_ascii_case(wanted))
    };
    move |input| (exactly(first), blanks, exactly(b"object")).map(drop).parse_complete(input)
}

/// A second `defaultproperties {` inside the first. Its lines count as the outer block's, and its
/// `}` ends that block.
fn inner_block(input: Text<'_>) -> Read<'_, DefaultsEntry> {
    let keyword = verify(word, |found: &[u8]| found.eq_ignore_ascii_case(b"defaultproperties"));
    let (rest, (_, span)) = lexeme((keyword, trivia, byte(b'{')))(input)?;
    Ok((rest, DefaultsEntry::Junk(reported_junk(input.extra.state.cx, span))))
}

/// The rest of a line that is no entry.
fn junk_line(input: Text<'_>) -> (Text<'_>, DefaultsEntry) {
    let cx = input.extra.state.cx;
    // A comment that is never closed hides all the rest.
    let first = if input.starts_with("/*") {
        input.len()
    } else {
        input.chars().next().map_or(0, char::len_utf8)
    };
    let length = junk(skip(input, first), b"").len() + first;
    let length = input[..length].trim_ascii_end().len().max(first.min(1));
    let span = Span::new(offset(&input), offset(&input) + length as u32);
    let is_macro = input[..length].contains('`');
    let entry = match is_macro {
        true => DefaultsEntry::Macro(MacroCall { span: cx.span(span), text: cx.raw(span) }),
        false => DefaultsEntry::Junk(reported_junk(cx, span)),
    };
    (skip(input, length), entry)
}
