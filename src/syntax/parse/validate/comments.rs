//! Comments that hang or confuse the compilers before UE3, or that UE1 reads.

use memchr::memmem;

use crate::diagnostic::{Code, Finding, Findings};
use crate::source::{Dialect, Games, Source, Span};
use crate::syntax::lex::trivia::comments;
use crate::syntax::parse::wording;

const KEYWORD: &str = "defaultproperties";

pub fn check(source: &Source, dialect: Dialect, findings: &mut Findings) {
    check_quotes(source, dialect, findings);
    check_joints(source, dialect, findings);
    if let Some(block) = (dialect == Dialect::Ue1).then(|| commented_defaults(source)).flatten() {
        let keyword = Span::new(block.start, block.start + KEYWORD.len() as u32);
        findings.push(wording::commented_defaults(keyword).fine_in(Games::UNREAL_227));
    }
}

/// UE1 cuts the defaults out line by line, before it looks for comments. Gives the text from a
/// `defaultproperties` line in a `/* */` comment to the end of that comment.
pub fn commented_defaults(source: &Source) -> Option<Span> {
    let (text, start) = source.content_in_text();
    (text.len() <= crate::limits::FILE_SIZE).then_some(())?;
    memmem::find(&text.as_bytes()[start..], b"/*")?;
    comments(text, Span::of(start..text.len())).find_map(|comment| {
        let inside = &text[comment.range()];
        let line =
            inside.lines().map(str::trim_ascii).find(|it| it.eq_ignore_ascii_case(KEYWORD))?;
        let at = line.as_ptr().addr() - text.as_ptr().addr();
        text[at + KEYWORD.len()..]
            .trim_ascii_start()
            .starts_with('{')
            .then(|| Span::new(at as u32, comment.end - 2))
    })
}

/// `/* old *//* older */`
fn check_joints(source: &Source, dialect: Dialect, findings: &mut Findings) {
    let (text, start) = source.content_in_text();
    if dialect < Dialect::Ue3
        && text.len() <= crate::limits::FILE_SIZE
        && memmem::find(&text.as_bytes()[start..], b"*//").is_some()
    {
        let mut end = None;
        for comment in comments(text, Span::of(start..text.len())) {
            if end.replace(comment.end) == Some(comment.start)
                && text[..comment.start as usize].ends_with("*/")
            {
                findings.push(wording::joined_comments(Span::new(
                    comment.start - 2,
                    comment.start + 2,
                )));
            }
        }
    }
}

/// `// 12\" wide`
fn check_quotes(source: &Source, dialect: Dialect, findings: &mut Findings) {
    let (text, start) = source.content_in_text();
    let content = &text.as_bytes()[start..];
    if dialect >= Dialect::Ue3
        || content.len() > crate::limits::FILE_SIZE
        || memmem::find(content, b"\\\"").is_none()
    {
        return;
    }
    for comment in comments(text, Span::of(start..text.len())) {
        if let Some(at) = stray_escaped_quote(&text.as_bytes()[comment.range()])
            .map(|at| comment.start + at as u32)
        {
            let finding = Finding::new(
                Code::EscapedQuoteInComment,
                Span::new(at, at + 2),
                "`\\\"` outside a string can hang the compiler",
            );
            findings.push(
                finding
                    .label("even in a comment")
                    .help("reword the comment, or double the backslash"),
            );
        }
    }
}

fn stray_escaped_quote(comment: &[u8]) -> Option<usize> {
    let (mut at, mut is_quoted) = (0, false);
    loop {
        match &comment[at..] {
            [] => return None,
            [b'\\', b'"', ..] if !is_quoted => return Some(at),
            [b'\\', b'"' | b'\\', ..] => at += 1,
            [b'"', ..] => is_quoted = !is_quoted,
            [b'\r' | b'\n', ..] => is_quoted = false,
            _ => {}
        }
        at += 1;
    }
}
