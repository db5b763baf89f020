//! Where an old name may live on, out of a rename's reach.

use crate::diagnostic::quoted;
use crate::ide::Document;
use crate::ide::words::{tokens_within, words_within};
use crate::lex::Kind;
use crate::model::Symbol;
use crate::semantic::Target;
use crate::source::Span;

/// About the files that are not read.
pub(super) fn cautions(target: Target<'_>) -> Vec<String> {
    let (name, class) = (quoted(target.name()), target.class());
    let absent = class.absent_ancestor().filter(|_| !class.is_rooted());
    Vec::from_iter(match (target.symbol(), absent) {
        (Some(Symbol::Class(_)), _) => {
            Some(format!("Maps and `.int` files that name {name} are not changed"))
        }
        (Some(Symbol::Var(var)), _) if var.has_modifier("localized") => {
            Some(format!("The texts of {name} in `.int` files are not moved"))
        }
        (Some(Symbol::Function(_) | Symbol::State(_)), Some(parent)) => Some(format!(
            "{} is not given. If it has {name}, that is no longer overridden",
            quoted(&parent.text)
        )),
        _ => None,
    })
}

/// Where a script has a word that is none of its `named` places, and that may yet mean the name: in
/// a macro's definition, behind an open quote, or in a string that the game reads as a command.
pub(super) fn loose_words(document: &Document<'_>, word: &str, named: &[Span]) -> Vec<Span> {
    let (text, mut loose) = (document.text(), Vec::new());
    let tokens = tokens_within(text, document.source.span()).filter(|_| document.is_code());
    for token in tokens.filter(|own| own.kind != Kind::Directive && own.kind != Kind::Macro) {
        let words = || words_within(text, token.span);
        let is = |span: Span, word: &str| text[span.range()].eq_ignore_ascii_case(word);
        let is_command = words().next().is_some_and(|verb| is(verb, "set") || is(verb, "get"));
        let may_mean = |span: &Span| match token.kind {
            Kind::String => is_command || text[..span.start as usize].ends_with('.'),
            Kind::Word => document.parsed().replaced.call_at(*span).is_some(),
            kind => kind.is_unclosed_quote() || kind == Kind::UnclosedComment,
        };
        let unnamed = words().filter(|&span| is(span, word) && named.binary_search(&span).is_err());
        loose.extend(unnamed.filter(may_mean));
    }
    loose
}
