//! What identifies a report in a baseline. Users have stored fingerprints, so the rules here stay.
//!
//! A fingerprint has no line number, which edits move, and no message, which releases reword.

use serde::{Deserialize, Serialize};
use unrealscript::ast::{Node, Tree};
use unrealscript::{Diagnostic, Project, Source, Span, TokenKind};

use crate::input::files;

/// How many characters of a long statement count before the report's start, and from there on.
const BEFORE: usize = 40;
const AFTER: usize = 80;

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint {
    pub code: String,
    /// The function, state or config section around the report, if there is one.
    #[serde(rename = "in", default, skip_serializing_if = "String::is_empty")]
    scope: String,
    /// The statement or setting, without comments, white space and what is not ASCII.
    pub near: String,
}

/// A fingerprint for each diagnostic. All diagnostics must be of one file.
pub fn of_all(project: &Project, diagnostics: &[Diagnostic]) -> Vec<Fingerprint> {
    let Some(source) = diagnostics.first().map(Diagnostic::source) else { return Vec::new() };
    let is_config = project.class_of(source).is_none() && files::is_config(source.path());
    let statements = if is_config {
        Statements::of_config(source)
    } else {
        Statements::of_script(project, source)
    };
    let fingerprint = |report: &Diagnostic| Fingerprint {
        code: report.code().as_str().to_owned(),
        scope: statements.scope_at(report.span().start),
        near: statements.text_near(report.span()),
    };
    diagnostics.iter().map(fingerprint).collect()
}

/// A file cut into statements. All lists are in text order.
struct Statements<'a> {
    source: &'a Source,
    pieces: Vec<Piece>,
    comments: Vec<Span>,
    /// The states or sections, and then the functions, with their names.
    scopes: [Vec<(Span, String)>; 2],
}

/// A token of code, or a line of a config file.
#[derive(Clone, Copy)]
struct Piece {
    span: Span,
    /// The number of the statement that the piece belongs to.
    statement: usize,
}

impl<'a> Statements<'a> {
    fn of_config(source: &'a Source) -> Self {
        let lines: Vec<Span> = (1..).map_while(|number| source.line(number)).collect();
        let headers =
            lines.iter().filter(|&&line| source.slice(line).trim_start().starts_with('['));
        let section =
            |&line: &Span| (Span::new(line.start, u32::MAX), visible(source.slice(line)).collect());
        let scopes = [headers.map(section).collect(), Vec::new()];
        let pieces =
            lines.into_iter().enumerate().map(|(statement, span)| Piece { span, statement });
        Self { source, pieces: pieces.collect(), comments: Vec::new(), scopes }
    }

    /// A statement ends with `;` or a brace. In defaults, and around a `#` line, so does each line.
    fn of_script(project: &Project, source: &'a Source) -> Self {
        let (parsed, mut defaults) = (project.parse(source), Vec::new());
        let mut statements =
            Self { source, pieces: Vec::new(), comments: Vec::new(), scopes: Default::default() };
        for node in parsed.tree().descendants() {
            match node {
                Node::State(state) => {
                    statements.scopes[0].push((state.span, state.name.text.to_string()))
                }
                Node::Function(function) => {
                    statements.scopes[1].push((function.span, function.name.text.to_string()))
                }
                Node::Defaults(block) => defaults.push((block.span, ())),
                _ => {}
            }
        }
        let mut statement = 0;
        for token in parsed.tokens() {
            let (span, text) = (token.span, source.slice(token.span));
            let stands_alone = matches!(token.kind, TokenKind::Directive | TokenKind::Unread);
            match token.kind {
                TokenKind::Comment => statements.comments.push(span),
                TokenKind::Space => {
                    let ends_line = text.contains(['\n', '\r']);
                    statement += usize::from(ends_line && value_at(&defaults, span.start).is_some())
                }
                _ => {
                    statement += usize::from(stands_alone);
                    statements.pieces.push(Piece { span, statement });
                    statement += usize::from(stands_alone || matches!(text, ";" | "{" | "}"));
                }
            }
        }
        statements
    }

    fn scope_at(&self, offset: u32) -> String {
        let names =
            self.scopes.iter().filter_map(|scopes| value_at(scopes, offset).map(String::as_str));
        names.collect::<Vec<&str>>().join(".")
    }

    fn text_near(&self, report: Span) -> String {
        let at = report.start;
        // An empty span marks what is missing after a token.
        let is_before = |span: Span| span.end < at + u32::from(!report.is_empty());
        let comment = self.comments.get(self.comments.partition_point(|span| span.end <= at));
        if let Some(&span) = comment.filter(|span| span.start < at) {
            return self.joined(&[Piece { span, statement: 0 }], 0, at);
        }
        let place = self.pieces.partition_point(|piece| is_before(piece.span));
        match self.pieces.len().checked_sub(1) {
            Some(last) => self.joined(&self.pieces, place.min(last), at),
            None => String::new(),
        }
    }

    /// The text of the statement that has the piece at `place`, around an offset.
    fn joined(&self, pieces: &[Piece], place: usize, at: u32) -> String {
        let is_in_statement = |piece: &&Piece| piece.statement == pieces[place].statement;
        let part =
            |start: u32, end: u32| visible(self.source.slice(Span::new(start.min(end), end)));
        let earlier = pieces[..=place].iter().rev().take_while(is_in_statement);
        let earlier =
            earlier.flat_map(|piece| part(piece.span.start, piece.span.end.min(at)).rev());
        let earlier: Vec<char> = earlier.take(BEFORE).collect();
        let later = pieces[place..].iter().take_while(is_in_statement);
        let later = later.flat_map(|piece| part(piece.span.start.max(at), piece.span.end));
        earlier.into_iter().rev().chain(later.take(AFTER)).collect()
    }
}

/// The value of the last span that starts at or before an offset, if that span holds the offset.
fn value_at<T>(spans: &[(Span, T)], offset: u32) -> Option<&T> {
    let (span, value) = spans[..spans.partition_point(|(span, _)| span.start <= offset)].last()?;
    (offset <= span.end).then_some(value)
}

/// The printable ASCII of a text. Other characters may change with the file's encoding.
fn visible(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(char::is_ascii_graphic)
}
