//! Suppression comments, which silence a code on one line: `// uscript: allow(signed-exponent)`.

use std::collections::HashMap;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, space0};
use nom::multi::separated_list1;
use nom::sequence::delimited;
use nom::{IResult, Offset, Parser};

use super::{Code, Finding, Levels, quoted};
use crate::source::{Dialect, Source, Span};

const MARKER: &str = "uscript:";

/// How far before its marker a comment is examined, so that a huge line stays linear.
const LOOK_BACK: usize = 4096;

static FINDER: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(MARKER));

pub(super) struct Suppressions<'a> {
    source: &'a Source,
    /// Each line and code, with the code's place in the comment.
    silenced: HashMap<(u32, Code), Span>,
}

impl<'a> Suppressions<'a> {
    /// Finds a source's suppressions. A comment after code covers its line, and a lone comment the next.
    pub fn read(source: &'a Source, findings: &mut Vec<Finding>) -> Self {
        let (text, first) = (source.text(), source.span().start as usize);
        let mut silenced = HashMap::new();
        for at in FINDER.find_iter(source.slice(source.span()).as_bytes()).map(|at| first + at) {
            let Ok((_, names)) = allowance(&text[at..]) else { continue };
            let line = source.line_number(at as u32);
            let start = source.line(line).map_or(at, |span| first.max(span.start as usize));
            let Some(code_before) =
                before_comment(&text.as_bytes()[start.max(at.saturating_sub(LOOK_BACK))..at])
            else {
                continue;
            };
            let covered = line + u32::from(code_before.trim_ascii().is_empty());
            for name in names {
                let span = Span::of(text.offset(name)..text.offset(name) + name.len());
                match name.parse::<Code>() {
                    Ok(code) => _ = silenced.insert((covered, code), span),
                    Err(unknown) => {
                        let message = format!("there is no diagnostic code {}", quoted(name));
                        let finding = Finding::new(Code::UnknownCode, span, message)
                            .label("silences nothing");
                        findings.push(finding.suggest(name, unknown.nearest().map(Code::as_str)));
                    }
                }
            }
        }
        Self { source, silenced }
    }

    pub fn silence(&self, finding: &Finding) -> bool {
        !self.silenced.is_empty()
            && self
                .silenced
                .contains_key(&(self.source.line_number(finding.span.start), finding.code))
    }
}

/// The comments that silence none of a whole check's findings. The rule of a code that is off may not have run.
pub(crate) fn unused_suppressions(
    source: &Source,
    findings: &[Finding],
    dialect: Dialect,
    levels: &Levels,
) -> Vec<Finding> {
    let mut left = Suppressions::read(source, &mut Vec::new()).silenced;
    if !left.is_empty() {
        findings
            .iter()
            .for_each(|it| _ = left.remove(&(source.line_number(it.span.start), it.code)));
    }
    let is_on = |code: Code| {
        code != Code::UnusedAllow && levels.severity(code, code.level(dialect)).is_some()
    };
    let unused = left.into_iter().filter(|&((_, code), _)| is_on(code));
    let finding = |((_, code), span)| {
        Finding::new(Code::UnusedAllow, span, format!("nothing here gets `{code}`"))
            .label("silences nothing")
            .help("remove it from the comment")
    };
    unused.map(finding).collect()
}

/// `uscript: allow(code, code)`
fn allowance(input: &str) -> IResult<&str, Vec<&str>, ()> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    let names = separated_list1(char(','), delimited(space0, name, space0));
    delimited((tag(MARKER), space0, tag("allow"), space0, char('(')), names, char(')')).parse(input)
}

/// The text before the comment opener that ends `line`, unless that opener is inside a string.
fn before_comment(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_end();
    let before =
        [&b"//"[..], b"/*", b";"].into_iter().find_map(|opener| line.strip_suffix(opener))?;
    let (mut is_quoted, mut bytes) = (false, before.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' if is_quoted => _ = bytes.next(),
            b'/' if !is_quoted && bytes.as_slice().starts_with(b"/") => break,
            b'"' => is_quoted = !is_quoted,
            _ => {}
        }
    }
    (!is_quoted).then_some(before)
}
