//! `<DisplayName=Low gear | Hidden>`. A value is free text, so this is read without tokens.

use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::combinator::{opt, peek, recognize};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::ast::{Ident, Metadata, MetadataEntry, MetadataValue, Name};
use crate::diagnostic::{Code, Finding};
use crate::lex::located::{Located, Scan, byte, byte_if, lexeme, offset};
use crate::lex::quoted;
use crate::lex::trivia::blanks;
use crate::parse::Sign;
use crate::parse::kit::{Context, Res, Tokens};
use crate::source::{Span, is_line_break};

type Text<'a> = Located<'a, &'a Context<'a>>;

pub fn metadata(input: Tokens<'_>) -> Res<'_, Metadata> {
    let (cx, text) = (input.cx, input.located(input.cx));
    let list = preceded(lexeme(byte(b'<')), separated_list1(lexeme(byte(b'|')), entry));
    let (rest, entries) = { list }.parse_complete(text).unwrap_or((text, Vec::new()));
    let mut entries: Vec<MetadataEntry> = entries.into_iter().flatten().collect();
    let end = if rest.starts_with('>') {
        offset(&rest) + 1
    } else {
        entries.clear();
        unterminated(input, offset(&rest))
    };
    let rest = input.resume(end);
    let span = rest.since(input);
    cx.note(Sign::Ue3);
    if cx.may_precede_ue3() && !cx.has_error_from(input.offset()) {
        let finding = Finding::new(Code::MetadataBeforeUe3, span, "metadata needs UE3")
            .label("earlier compilers stop here");
        cx.report(finding.help("remove it, or move its text to a comment"));
    }
    Ok((rest, Metadata { span, entries }))
}

/// Reports a missing `>`, and gives the likely end: before the `,` or `;` that ends the line.
fn unterminated(input: Tokens<'_>, line_end: u32) -> u32 {
    let line = &input.cx.text[input.offset() as usize..line_end as usize];
    let code = line.split("//").next().unwrap_or(line);
    let code = code.split([';', '}']).next().unwrap_or(code).trim_end_matches([',', ' ', '\t']);
    let end = input.offset() + code.len() as u32;
    input.cx.error(input.offset(), || {
        Finding::new(
            Code::UnterminatedMetadata,
            input.cx.span(Span::at(end)),
            "missing `>` after the metadata",
        )
        .label("expected `>`")
        .related(input.cx.span(Span::new(input.offset(), input.offset() + 1)), "to close this")
        .help("metadata must end on the line where it starts")
    });
    input.cx.stay_quiet_through(input.resume(end).offset());
    end
}

/// `Key`, `Key=free text` or `Key="quoted text"`. Blank text is no entry.
fn entry(input: Text<'_>) -> IResult<Text<'_>, Option<MetadataEntry>, ()> {
    let cx = input.extra.state;
    let key = lexeme(take_till(|byte| byte == b'=' || ends_entry(byte)));
    let value = preceded(lexeme(byte(b'=')), lexeme(alt((quoted_text, take_till(ends_entry)))));
    let (rest, ((_, key), value)) = (key, opt(value)).parse_complete(input)?;
    let (key, value) = (trimmed(cx, key), value.map(|(_, span)| trimmed(cx, span)));
    let entry = (!key.is_empty()).then(|| MetadataEntry {
        span: cx.span(value.map_or(key, |value| key.to(value))),
        key: Ident { span: cx.span(key), text: Name::new(&cx.text[key.range()]) },
        value: value.map(|span| {
            let is_quoted = quoted::string(&cx.text.as_bytes()[span.range()])
                .is_ok_and(|(after, _)| after.is_empty());
            let text = if is_quoted { Span::new(span.start + 1, span.end - 1) } else { span };
            MetadataValue { span: cx.span(span), text: cx.raw(text) }
        }),
    });
    Ok((rest, entry))
}

/// In quotes, a value may hold `|` and `>`.
fn quoted_text(input: &[u8]) -> Scan<'_, &[u8]> {
    terminated(recognize((blanks, quoted::string, blanks)), peek(byte_if(ends_entry)))
        .parse_complete(input)
}

fn ends_entry(byte: u8) -> bool {
    matches!(byte, b'|' | b'>') || is_line_break(byte)
}

fn trimmed(cx: &Context<'_>, span: Span) -> Span {
    let text = cx.text[span.range()].trim_ascii_end();
    let end = span.start + text.len() as u32;
    Span::new(end - text.trim_ascii_start().len() as u32, end)
}
