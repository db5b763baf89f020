//! A block of comments as paragraphs, without rules, markers and code that was commented out.

use super::code;
use crate::ast::comment_text;
use crate::limits;
use crate::syntax::lex::docs::is_doc;
use crate::syntax::lex::words::{is_word, words_in};

/// What rules and boxes are drawn with.
const RULE_MARKS: [char; 11] = ['-', '=', '*', '/', '\\', '#', '~', '_', '+', '<', '>'];

#[derive(Clone, Default)]
pub(super) struct Prose {
    pub paragraphs: Vec<Vec<String>>,
    /// Whether a rule of dashes or the like frames the text.
    pub has_rule: bool,
}

impl Prose {
    /// `comments` have their delimiters, and stand above or beside the declaration of `name`.
    pub fn of<'a>(comments: impl IntoIterator<Item = &'a str>, name: &str) -> Self {
        let mut room = limits::DESCRIPTION;
        let comments = comments.into_iter().map_while(|comment| {
            let read = start_of(comment, room);
            room -= read.len();
            (read.len() > 2 || read == comment).then_some(read)
        });
        let (comments, mut prose) = (Vec::from_iter(comments), Self::default());
        for run in comments.chunk_by(|a, b| a.starts_with("//") && b.starts_with("//")) {
            let raw = run.join("\n");
            prose.has_rule |= raw.as_bytes().windows(5).any(is_rule);
            prose.add(&comment_text(&raw), name, is_doc(&raw));
        }
        prose.paragraphs.retain(|lines| !lines.is_empty());
        prose
    }

    pub fn text(&self) -> Option<String> {
        let paragraphs = Vec::from_iter(self.paragraphs.iter().map(|lines| lines.join("\n")));
        Some(paragraphs.join("\n\n").trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// Code ends what stood above it, since that was the code's comment. But an example stays, and
    /// an earlier form of the declaration changes nothing.
    fn add(&mut self, text: &str, name: &str, is_doc: bool) {
        let (mut takes_examples, mut is_after_code) = (false, false);
        self.paragraphs.push(Vec::new());
        for line in text.split('\n') {
            let is_label = is_after_code && line.trim().strip_suffix(':').is_some_and(is_word);
            is_after_code = !takes_examples && (is_label || code::is_code(line));
            if is_after_code {
                if !code::is_declaration(line) || !code::mentions(line, name) {
                    self.paragraphs = vec![Vec::new()];
                }
                continue;
            }
            let line = undecorated(line);
            let is_first = self.paragraphs.iter().rev().all(Vec::is_empty);
            let is_title = (is_first || line.ends_with("()"))
                && is_title(line, name)
                && (!is_doc || text.contains('\n'));
            takes_examples |= line.ends_with(':') || is_doc && !line.is_empty();
            match self.paragraphs.last_mut() {
                _ if is_title || is_marker(line) => {}
                Some(lines) if !line.is_empty() => lines.push(line.to_owned()),
                Some(lines) if lines.is_empty() => {}
                _ => self.paragraphs.push(Vec::new()),
            }
        }
    }
}

/// At most `length` bytes from the start of a text.
pub(super) fn start_of(text: &str, length: usize) -> &str {
    &text[..(0..=length.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

fn is_rule(marks: &[u8]) -> bool {
    marks.iter().all(|&mark| RULE_MARKS.contains(&char::from(mark)))
}

/// `Lamps` for `--- Lamps ---`, and nothing for a rule. A single mark may be a bullet, and stays.
fn undecorated(line: &str) -> &str {
    let line = line.trim_end();
    let line = line.trim_start().strip_prefix("<summary>").unwrap_or(line);
    let line = line.strip_suffix("</summary>").unwrap_or(line);
    // Doxygen's `//!`.
    let line = line.strip_prefix("! ").unwrap_or(line);
    if line.chars().all(|mark| mark.is_whitespace() || mark == '|' || RULE_MARKS.contains(&mark)) {
        return "";
    }
    let inside = line.trim_start().trim_start_matches(RULE_MARKS);
    let line = if line.trim_start().len() - inside.len() > 2 { inside.trim_start() } else { line };
    let inside = line.trim_end_matches(RULE_MARKS);
    let is_border = inside.ends_with("  ") || inside.ends_with('\t');
    if line.len() - inside.len() > 2 || is_border { inside.trim_end() } else { line }
}

/// `Dim`, `Dim()`, `Lamp.uc`, `Lamp::Dim`, `state Idle`: a line that only repeats the name.
fn is_title(line: &str, name: &str) -> bool {
    let line = line.trim().trim_end_matches(['.', ':', '(', ')', ' ']);
    let line = line.strip_suffix(".uc").unwrap_or(line);
    let title = line.rsplit_once("::").map_or(line, |(_, last)| last);
    let is_keyword =
        |word: &str| ["class", "function", "state"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let title = title
        .split_once(' ')
        .filter(|(first, _)| is_keyword(first))
        .map_or(title, |(_, rest)| rest);
    title == name || title.eq_ignore_ascii_case(name) && name.len() > 4
}

/// A line for tools, or one that marks where a patch starts or ends: `uscript: allow(…)`, `#endif`,
/// `ifdef WITH_FANS`, `END of Sam's changes`, `FANS_BEGIN`.
fn is_marker(line: &str) -> bool {
    let words = Vec::from_iter(words_in(line).take(6));
    let is = |word: &str, list: &[&str]| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_flag = |word: &str| !word.contains(char::is_lowercase);
    let is_edge = |word: &str| {
        is_flag(word) && word.split('_').any(|part| matches!(part, "BEGIN" | "START" | "END"))
    };
    let is_prose =
        line.contains('=') || words.iter().any(|word| is(word, &["the", "true", "false"]));
    line.trim_start().starts_with("uscript:")
        || match words[..] {
            [first, ..] if is(first, &["ifdef", "ifndef", "endif"]) => true,
            _ if is_prose => false,
            [first, flag] if is(first, &["if", "else", "end"]) && is_flag(flag) => true,
            [first, ..] if is(first, &["start", "begin", "end"]) && line.contains('#') => {
                words.len() < 3
                    || words.len() < 5
                        && words.iter().any(|word| is(word, &["issue", "bug", "fix"]))
            }
            [only] if is(only, &["else", "end"]) => true,
            [first, ..] if is_edge(first) => words.len() < 6 || first.contains('_'),
            [.., last] => words.len() < 4 && is_edge(last),
            [] => false,
        }
}
