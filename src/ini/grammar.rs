//! The lines of a config file. As in the engine, one that fits no rule is passed over.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::digit1;
use nom::combinator::{opt, rest, success, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Action, Line, Section};
use crate::ast::Name;
use crate::lex::located::{Located, byte, lexeme, locate};
use crate::lex::trivia::blanks;
use crate::lex::words::is_word_byte;
use crate::source::{Span, line_end};

type Read<'a, T> = IResult<Located<'a>, T, ()>;

pub(super) fn sections(text: &str, start: usize) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for span in lines(text, start) {
        let input = locate(text, span, ());
        if let Ok((_, section)) = header(text, input) {
            sections.push(section);
        } else if let (Ok((_, line)), Some(section)) = (line(text, input), sections.last_mut()) {
            section.lines.push(line);
        }
    }
    sections
}

/// `[Package.Class]`
fn header<'a>(text: &str, input: Located<'a>) -> Read<'a, Section> {
    delimited(lexeme(byte(b'[')), lexeme(take_till(|byte| byte == b']')), lexeme(byte(b']')))
        .map(|(_, span)| Section {
            span,
            name: Name::new(text[span.range()].trim_ascii()),
            lines: Vec::new(),
        })
        .parse_complete(input)
}

/// `+Key[2] = Value`. A `;` after the value may be a comment or data, so it stays part of it.
fn line<'a>(text: &str, input: Located<'a>) -> Read<'a, Line> {
    let action = alt((
        value(Action::AddUnique, byte(b'+')),
        value(Action::Add, byte(b'.')),
        value(Action::Remove, byte(b'-')),
        value(Action::Clear, byte(b'!')),
        success(Action::Set),
    ));
    let index = delimited(
        lexeme((blanks, byte(b'['), blanks)),
        lexeme(digit1),
        lexeme((blanks, byte(b']'))),
    );
    let index =
        index.map(|(_, span): (_, Span)| (text[span.range()].parse().unwrap_or(usize::MAX), span));
    let assigned = preceded(lexeme((blanks, byte(b'='), blanks)), lexeme(rest));
    (lexeme((action, blanks)), lexeme(take_while1(is_word_byte)), opt(index), opt(assigned))
        .map_opt(|(((action, _), _), (_, key_span), index, assigned)| {
            // `!Key` needs no value.
            let value = assigned
                .map(|(_, span)| span)
                .or((action == Action::Clear).then_some(Span::at(key_span.end)))?;
            Some(Line { action, key: Name::new(&text[key_span.range()]), key_span, index, value })
        })
        .parse_complete(input)
}

/// The spans of the lines from an offset on, without the white space around them.
fn lines(text: &str, mut next: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let start = text.len() - text.get(next..)?.trim_ascii_start().len();
        let end = line_end(text, start);
        next = end + 1;
        Some(Span::of(start..start + text[start..end].trim_ascii_end().len()))
    })
}

/// Blanks out each `\\` at a line's end with its line break, keeping every offset.
pub(super) fn join_continued_lines(text: &str, start: usize) -> Option<String> {
    let mut joined: Option<Vec<u8>> = None;
    for line in lines(text, start)
        .filter(|line| text[line.range()].ends_with("\\\\") && !text[line.range()].starts_with(';'))
    {
        let end = line_end(text, line.end as usize);
        let next = (end + if text[end..].starts_with("\r\n") { 2 } else { 1 }).min(text.len());
        joined.get_or_insert_with(|| text.as_bytes().to_vec())[line.end as usize - 2..next]
            .fill(b' ');
    }
    String::from_utf8(joined?).ok()
}
