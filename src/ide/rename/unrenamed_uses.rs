//! Finds the places that may use an old name, and that a rename cannot safely change.

use std::cell::LazyCell;

use foldhash::HashSet;

use crate::ast::{Node, Tree};
use crate::diagnostic::quoted;
use crate::ide::Document;
use crate::ide::macros::{LONGEST_PATH, included_by};
use crate::ide::words::{is_one_of, offsets_of, word_at, words_within};
use crate::model::Intrinsic;
use crate::model::Symbol;
use crate::semantic::Target;
use crate::source::{Source, Span, line_end};
use crate::syntax::lex::Kind;
use crate::syntax::lex::scan::tokens_within;
use crate::syntax::lex::words::Word;

/// A name whose unrenamed uses are looked for.
#[derive(Debug, Clone)]
pub(super) struct OldName {
    pub word: String,
    /// Whether it is an `exec` function, which a string can call as a console command.
    pub is_command: bool,
}

/// Warnings about the files that a rename does not read, such as maps.
pub(super) fn cautions(target: Target<'_>) -> Vec<String> {
    let (name, class) = (quoted(target.name()), target.class());
    let absent = class.absent_ancestor().filter(|_| !class.is_rooted());
    vec![match (target.symbol(), absent) {
        (Some(Symbol::Class(_)), _) => {
            format!("Maps that name {name} are not changed")
        }
        (Some(Symbol::Function(_) | Symbol::State(_)), Some(parent)) => {
            let parent = quoted(&parent.text);
            format!("{parent} is not given. If it has {name}, that is no longer overridden")
        }
        _ => return Vec::new(),
    }]
}

impl OldName {
    /// Where a document has the word and may mean the old name, other than at the sorted `named`
    /// spans.
    pub fn unresolved_in(&self, document: &Document<'_>, named: &[Span]) -> Vec<Span> {
        let mut unresolved = self.written_in(&document.source, document.config.is_some());
        unresolved.retain(|span| named.binary_search(span).is_err());
        if !unresolved.is_empty() && document.class.is_some() {
            let labels = editor_labels(document);
            unresolved.retain(|span| !Span::any_holds(&labels, span.start));
        }
        unresolved
    }

    /// Where a text has the word outside comments and prose.
    pub fn written_in(&self, source: &Source, is_config: bool) -> Vec<Span> {
        let text = source.text();
        if text.len() > crate::limits::FILE_SIZE || offsets_of(text, &self.word).is_empty() {
            Vec::new()
        } else if is_config {
            self.in_config(source)
        } else {
            self.in_code(text, source.span())
        }
    }

    fn in_config(&self, source: &Source) -> Vec<Span> {
        let lines = (1..).map_while(|number| source.line(number));
        let settings = lines.filter(|&line| !source.slice(line).trim_start().starts_with(';'));
        let words = settings.flat_map(|line| words_within(source.text(), line));
        words.filter(|&span| self.is(source.slice(span))).collect()
    }

    fn in_code(&self, text: &str, part: Span) -> Vec<Span> {
        let mut found = Vec::new();
        for token in tokens_within(text, part) {
            let first = words_within(text, token.span).next();
            let is_exec = first.is_some_and(|word| text[word.range()].eq_ignore_ascii_case("exec"));
            let is_console_line = LazyCell::new(|| is_console_line(text, token.span));
            let may_mean = |span: &Span| match token.kind {
                Kind::Word => token.word == Word::PLAIN,
                Kind::String => {
                    *is_console_line
                        || self.is_command && first == Some(*span)
                        || text[..span.start as usize].ends_with('.')
                        || span.range().len() + 2 == token.span.range().len()
                }
                // In `Sound'Pack.Lamp'` the word is an asset's name. In `Button'Pack.Lamp.Ok'` it may
                // be the class that has the subobject.
                Kind::Name => {
                    let mut later = words_within(text, Span::new(span.end, token.span.end));
                    !is_asset(text, token.span)
                        || text[span.range()].contains("__")
                        || later.next().is_some() && later.next().is_none() && first != Some(*span)
                }
                Kind::Directive => !is_exec,
                kind => kind.is_unclosed_quote() || kind == Kind::UnclosedComment,
            };
            let words = words_within(text, token.span).filter(|span| self.is(&text[span.range()]));
            found.extend(words.filter(may_mean));
        }
        found
    }

    /// The compiler derives `Default__Lamp` from a class, and `__OnPop__Delegate` from a delegate.
    fn is(&self, written: &str) -> bool {
        written.eq_ignore_ascii_case(&self.word)
            || written.split("__").any(|part| part.eq_ignore_ascii_case(&self.word))
    }
}

/// Whether the game may run a string as a command, as it does `"admin set Lamp Watts 3"`.
fn is_console_line(text: &str, string: Span) -> bool {
    const VERBS: [&str; 4] = ["set", "get", "summon", "mutate"];
    let callee = text[..string.start as usize].trim_end_matches([' ', '\t', '(']).len() as u32;
    text[word_at(text, callee).range()].eq_ignore_ascii_case("ConsoleCommand")
        || words_within(text, string).take(2).any(|word| is_one_of(&text[word.range()], &VERBS))
}

/// Whether a name in single quotes follows a class of objects that no script declares.
fn is_asset(text: &str, name: Span) -> bool {
    let class = &text[word_at(text, name.start).range()];
    !is_one_of(class, &["", "class", "enum"]) && !Intrinsic::is_of_member(class)
}

/// The categories and the metadata, whose words only the game's editor shows. In text order.
fn editor_labels(document: &Document<'_>) -> Vec<Span> {
    let of_node = |node: Node<'_>| match node {
        Node::Var(var) => var.categories.iter().flatten().map(|category| category.span).collect(),
        Node::MetadataEntry(entry) => vec![entry.span],
        _ => Vec::new(),
    };
    let mut labels: Vec<Span> = document.parsed().tree().descendants().flat_map(of_node).collect();
    labels.sort_unstable();
    labels
}

/// Adds the files that a script includes from an offset on, in any branch, and their includes in
/// turn. `seen` has the identities of the files found so far.
pub(super) fn add_includes(
    script: &Document<'_>,
    from: u32,
    seen: &mut HashSet<usize>,
    found: &mut Vec<Source>,
) {
    let mut pending = vec![(script.source.clone(), from)];
    while let Some((source, from)) = pending.pop() {
        let text = source.text();
        for at in offsets_of(text, "include").into_iter().filter(|&at| at > from) {
            let start = text[..at as usize].trim_end_matches([' ', '\t']).len().saturating_sub(1);
            let call = text.get(start..line_end_within(text, at as usize));
            let include = call.and_then(|call| included_by(script, &script.source, call));
            if let Some(include) = include.filter(|file| seen.insert(file.identity())) {
                pending.push((include.clone(), 0));
                found.push(include);
            }
        }
    }
}

/// The end of the line, or of as much of it as a path can take.
fn line_end_within(text: &str, offset: usize) -> usize {
    let limit = (offset..text.len().min(offset + 2 * LONGEST_PATH) + 1)
        .rfind(|&at| text.is_char_boundary(at));
    line_end(&text[..limit.unwrap_or(offset)], offset)
}
