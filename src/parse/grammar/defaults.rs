//! `defaultproperties`, read by line and without tokens.
//!
//! The engine's reader forgives nearly anything, so nothing inside a block is an error here.

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::combinator::{opt, verify};
use nom::multi::fold_many0;
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::default_values::{
    Layout, Read, Text, elements, gap, ident, index_value, junk, macro_call, punct, value,
};
use crate::ast::{
    ArrayOperation, ArrayOperationKind, DefaultValue, Defaults, DefaultsEntry, Ident, Junk,
    MacroCall, Property, Subobject,
};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::located::{Scan, byte, byte_if, lexeme, locate, offset};
use crate::lex::trivia::{blanks, trivia};
use crate::lex::words::{Keyword, word};
use crate::limits;
use crate::parse::kit::{Context, Expected, Res, Since, Tokens, fail, leading};
use crate::parse::recover::braces::{gap_of, report_gap};
use crate::source::{Span, is_line_break};

/// `defaultproperties { Watts=60 }`
pub fn defaults<'a>(keyword: Keyword) -> impl Fn(Tokens<'a>) -> Res<'a, Defaults> {
    move |start| {
        let (cx, (mut opener, ())) = (start.cx, leading(keyword)(start)?);
        if opener.is(Kind::OpenParen) && opener.following_byte() == b')' {
            cx.report(ignored_text(opener.advance().advance().since(opener)));
            opener = opener.advance().advance();
        }
        if !opener.is(Kind::OpenBrace) {
            return fail(opener, Expected::Token(Kind::OpenBrace));
        }
        if keyword == Keyword::StructDefaultProperties {
            cx.note_later_syntax(start.span(), Since::Ue3, "`structdefaultproperties` needs UE3");
        } else if !opener.starts_line() && cx.may_precede_ue3() && opener.following_byte() != b'}' {
            let finding = Finding::new(
                Code::BraceOnDefaultsLine,
                opener.span(),
                "with `{` on this line, all the defaults are skipped",
            );
            cx.report(
                finding
                    .label("the compiler looks for this on the next line")
                    .help("put the brace on a line of its own"),
            );
        }
        let is_skipped = cx.mode.skips_bodies;
        let (rest, entries) =
            if is_skipped { (skipped_block(opener), Vec::new()) } else { block(opener) };
        let body = cx.raw(Span::new(opener.offset(), rest.previous_end));
        Ok((rest, Defaults { span: rest.since(start), entries, is_skipped, body }))
    }
}

/// `{ … }`, which at the end of a file may lack its `}`.
fn block(opener: Tokens<'_>) -> (Tokens<'_>, Vec<DefaultsEntry>) {
    let (cx, limit) = (opener.cx, gap_of(opener));
    let inside = Span::new(opener.token.span.end, limit.min(cx.text.len() as u32));
    let (after, entries) = entries(locate(cx.text, inside, Layout::lines(cx)), Until::Brace);
    let closer = skip_separators(after);
    if closer.starts_with('}') {
        return (opener.resume(offset(&closer) + 1), entries);
    }
    let end = inside.start + cx.text[inside.range()].trim_ascii_end().len() as u32;
    let rest = opener.resume(end.max(offset(&after)));
    match limit {
        u32::MAX => cx.report(unclosed(opener.span(), "the defaults have no closing `}`")),
        _ => report_gap(opener.offset(), rest),
    }
    (rest, entries)
}

/// Most blocks have balanced braces. One that has not is read, unreported, to find its end.
fn skipped_block(opener: Tokens<'_>) -> Tokens<'_> {
    let rest = crate::lex::regions::braced(opener.bytes())
        .map(|(_, text)| opener.resume(opener.offset() + text.len() as u32));
    match rest {
        Ok(rest)
            if matches!(rest.token.kind, Kind::End | Kind::CloseBrace)
                && gap_of(opener) == u32::MAX =>
        {
            rest
        }
        _ => {
            let mark = opener.cx.mark();
            let (rest, _) = block(opener);
            if opener.cx.mark().errors == mark.errors {
                opener.cx.roll_back(mark);
            }
            rest
        }
    }
}

/// The entries of a block that was read before, whose text from the `{` on is `body`.
pub fn entries_again(cx: &Context<'_>, body: Span) -> Vec<DefaultsEntry> {
    entries(locate(cx.text, Span::new(body.start + 1, body.end), Layout::lines(cx)), Until::Brace).1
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
            let (rest, junk) = junk_line(gap(rest));
            found.push(junk);
            input = rest;
        }
    }
}

/// White space, comments, and the `;` or `,` that lines often end with.
fn skip_separators(input: Text<'_>) -> Text<'_> {
    let mut rest = input.as_bytes();
    while let Ok((after, _)) =
        (trivia, byte_if(|byte| matches!(byte, b';' | b',' | b'|'))).parse_complete(rest)
    {
        rest = after;
    }
    input.take_from(input.len() - trivia(rest).map_or(rest, |(rest, ())| rest).len())
}

/// After `,` the engine reads no further, but `;` and `|` start another entry.
fn is_at_line_end(input: Text<'_>) -> bool {
    let is_end = |text: Text<'_>| {
        matches!(text.as_bytes(), [] | [b'\r' | b'\n' | b'}' | b';' | b'|', ..] | [b'/', b'/', ..])
    };
    if is_end(input) {
        return true;
    }
    let next = gap(input);
    let has_crossed_line =
        input.as_bytes()[..input.len() - next.len()].iter().copied().any(is_line_break);
    is_end(next) || has_crossed_line || (next.starts_with(',') && is_end(gap(next.take_from(1))))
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
    let key = (
        trivia,
        word,
        opt((
            byte_if(|byte| b"([".contains(&byte)),
            take_while(|byte: u8| byte.is_ascii_digit()),
            byte_if(|byte| b")]".contains(&byte)),
        )),
        blanks,
        byte(b'='),
    );
    { key }.parse_complete(after_brace).is_ok()
}

fn other_entry(input: Text<'_>) -> Read<'_, DefaultsEntry> {
    alt((operation, subobject, inner_block, macro_call.map(DefaultsEntry::Macro)))
        .parse_complete(input)
}

/// `Heat=1`, `Slot(2)=1`, `Slot[K_Left]=1`, `Pos.X=1`
#[inline]
pub fn property(input: Text<'_>) -> Read<'_, Property> {
    let (rest, (name, index, members)) = key(input)?;
    let (rest, value) = value(rest)?;
    Ok((rest, Property { span: name.span.to(value.span), name, index, members, value }))
}

type Key = (Ident, Option<Box<DefaultValue>>, Box<[Ident]>);

/// All of a property up to and with its `=`.
pub fn key(input: Text<'_>) -> Read<'_, Key> {
    let (rest, name) = ident(input)?;
    if rest.starts_with('=') {
        return Ok((rest.take_from(1), (name, None, Box::default())));
    }
    if !matches!(gap(rest).as_bytes(), [b'=' | b'(' | b'[' | b'.', ..]) {
        return Err(nom::Err::Error(()));
    }
    let members =
        fold_many0(preceded(punct(b'.'), ident), Vec::new, |mut members: Vec<Ident>, member| {
            members.push(member);
            members
        })
        .map(Vec::into_boxed_slice);
    let (rest, (index, members)) =
        terminated((opt(index.map(Box::new)), members), punct(b'=')).parse_complete(rest)?;
    Ok((rest, (name, index, members)))
}

/// `(2)`, `[K_Left]`
fn index(input: Text<'_>) -> Read<'_, DefaultValue> {
    let cx = input.extra.state.cx;
    let (rest, index) = alt((
        preceded(punct(b'('), terminated(index_value, punct(b')'))),
        preceded(punct(b'['), terminated(index_value, punct(b']'))),
    ))
    .parse_complete(input)?;
    let digits = index.raw.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 4
        && index.raw[..digits]
            .parse::<usize>()
            .ok()
            .is_none_or(|number| number > limits::ARRAY_INDEX)
    {
        cx.report(index_too_large(index.span));
    }
    Ok((rest, index))
}

pub fn index_too_large(span: Span) -> Finding {
    Finding::new(
        Code::LimitExceeded,
        span,
        format!("this index is larger than {}", limits::ARRAY_INDEX),
    )
    .label("past the limit")
    .help("every element before it would be filled in")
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
    let (cx, span) = (input.extra.state.cx, span_between(input, rest));
    cx.note_later_syntax(span, Since::Ue3And227, "array operations in defaults need UE3");
    Ok((
        rest,
        DefaultsEntry::Operation(Box::new(ArrayOperation {
            span,
            name,
            kind,
            arguments: arguments.unwrap_or_default(),
        })),
    ))
}

/// `Begin Object Class=Lamp Name=L0` … `End Object`
fn subobject(input: Text<'_>) -> Read<'_, DefaultsEntry> {
    let cx = input.extra.state.cx;
    let (mut rest, (_, begin)) = lexeme(object_line(b"begin"))(input)?;
    let mut header = Vec::new();
    while !is_at_line_end(rest) {
        let field = gap(rest).map_extra(|origin| origin.with_state(Layout::header(cx)));
        let (after, entry) = property
            .map(DefaultsEntry::Property)
            .parse_complete(field)
            .unwrap_or_else(|_| junk_line(field));
        header.push(entry);
        rest = after.map_extra(|origin| origin.with_state(Layout::lines(cx)));
    }
    let (rest, entries) = deeper(rest, |inside| entries(inside, Until::EndObject))?;
    let rest = match lexeme::<_, _, ()>(object_line(b"end"))(skip_separators(rest)) {
        Ok((rest, _)) => rest,
        Err(_) => {
            cx.report(unclosed(cx.span(begin), "this subobject has no `End Object`"));
            rest
        }
    };
    cx.note_later_syntax(cx.span(begin), Since::Ue2And227, "subobjects need UE2");
    Ok((
        rest,
        DefaultsEntry::Subobject(Box::new(Subobject {
            span: span_between(input, rest),
            header,
            entries,
        })),
    ))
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
    let length = junk(input.take_from(first), b"").len() + first;
    let length = input[..length].trim_ascii_end().len().max(first.min(1));
    let span = Span::new(offset(&input), offset(&input) + length as u32);
    let is_macro = input[..length].contains('`');
    let entry = match is_macro {
        true => DefaultsEntry::Macro(MacroCall { span: cx.span(span), text: cx.raw(span) }),
        false => DefaultsEntry::Junk(reported_junk(cx, span)),
    };
    (input.take_from(length), entry)
}

pub fn reported_junk(cx: &Context<'_>, span: Span) -> Junk {
    cx.report(ignored_text(cx.span(span)));
    Junk { span: cx.span(span) }
}

/// Runs a rule one level deeper. At the limit, the text is left to be junk.
pub fn deeper<'a, T>(input: Text<'a>, rule: impl FnOnce(Text<'a>) -> (Text<'a>, T)) -> Read<'a, T> {
    let cx = input.extra.state.cx;
    let depth = cx.depth.get();
    if depth >= limits::NESTING {
        cx.error(offset(&input), || {
            let message = format!("this nests more than {} deep", limits::NESTING);
            Finding::new(Code::LimitExceeded, cx.span(Span::at(offset(&input))), message)
                .label("past the limit here")
        });
        cx.stay_quiet_through(offset(&input) + input.len() as u32);
        return Err(nom::Err::Error(()));
    }
    cx.depth.set(depth + 1);
    let result = rule(input);
    cx.depth.set(depth);
    Ok(result)
}

pub fn span_between(start: Text<'_>, rest: Text<'_>) -> Span {
    start.extra.state.cx.span(Span::new(offset(&start), offset(&rest)))
}

pub fn ignored_text(span: Span) -> Finding {
    Finding::new(Code::IgnoredDefaultsText, span, "this is no part of any default value")
        .label("the engine passes over this")
        .help("each line is `Key=Value`, with no arithmetic and nothing after the value")
}

pub fn unclosed(opener: Span, message: &'static str) -> Finding {
    Finding::new(Code::UnclosedDefault, opener, message)
        .label("opened here")
        .help("the engine goes on, but may drop the value; close it")
}
