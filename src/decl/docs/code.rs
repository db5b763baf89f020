//! Tells a line of code that was commented out from a line of prose.
//!
//! A single line is often no whole declaration or statement, so its tokens decide and not the parser.

use crate::source::Span;
use crate::syntax::lex::scan::tokens_within;
use crate::syntax::lex::words::{Keyword, Role, Word, words_in};
use crate::syntax::lex::{Kind, Token};

/// `var int Old;`, `function Dim(int Watts)`, `Dim(2);`, `}`
pub(super) fn is_code(line: &str) -> bool {
    let line = line.trim();
    let is_directive = line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("#exec"));
    is_directive
        || tokens(line).is_some_and(|tokens| declares(line, &tokens) || is_statement(line, &tokens))
}

/// `var int Old;`, `function Dim(int Watts)`, `MODE_Old,`
pub(super) fn is_declaration(line: &str) -> bool {
    tokens(line).is_some_and(|tokens| declares(line, &tokens))
}

pub(super) fn mentions(line: &str, name: &str) -> bool {
    words_in(line).any(|word| word.eq_ignore_ascii_case(name))
}

/// A line's tokens, unless it has three plain words in a row, which only prose does.
fn tokens(line: &str) -> Option<Vec<Token>> {
    let (mut found, mut run) = (Vec::new(), 0);
    for token in tokens_within(line, Span::of(0..line.len())) {
        // Metadata may hold prose.
        let is_metadata = || found.iter().any(|it: &Token| it.kind == Kind::Less);
        run = if token.kind == Kind::Word && token.word == Word::PLAIN { run + 1 } else { 0 };
        if run == 3 {
            return (is_metadata() && line.trim_end().ends_with(">;")).then(|| {
                found.push(Token { kind: Kind::Semicolon, ..token });
                found
            });
        }
        found.push(token);
    }
    Some(found)
}

fn declares(line: &str, tokens: &[Token]) -> bool {
    use Keyword::{Class, Const, Enum, Local, State, Struct, Var};
    let has = |kind: Kind| tokens.iter().any(|token| token.kind == kind);
    let is_modifier = |token: &&Token| {
        token.word.keyword != Const
            && (token.word.modifies(Role::Function) || token.word.modifies(Role::State))
            || matches!(token.kind, Kind::OpenParen | Kind::Number | Kind::CloseParen)
    };
    let ([first, .., last], Some(head)) = (tokens, tokens.iter().find(|it| !is_modifier(it)))
    else {
        return false;
    };
    let is_ended = matches!(last.kind, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace);
    let has_parent =
        tokens.iter().any(|it| matches!(it.word.keyword, Keyword::Extends | Keyword::Expands));
    match head.word.keyword {
        Var | Local | Const => has(Kind::Semicolon) || last.kind == Kind::Comma,
        Class | State | Struct | Enum => {
            is_ended || has_parent && tokens.len() > 3 && last.kind != Kind::Dot
        }
        keyword if keyword.declares_function() => {
            // `Delegate for clicks (left button)` has a space before its parenthesis.
            let has_parameters = tokens.windows(2).any(|pair| {
                pair[1].kind == Kind::OpenParen
                    && (is_ended || pair[0].span.end == pair[1].span.start)
            });
            has_parameters && (is_ended || matches!(last.kind, Kind::CloseParen | Kind::Comma))
        }
        _ => {
            tokens.len() == 2
                && (first.kind, last.kind) == (Kind::Word, Kind::Comma)
                && line.contains('_')
        }
    }
}

fn is_statement(line: &str, tokens: &[Token]) -> bool {
    use Keyword::{Break, Case, Continue, Else, For, Foreach, If, Return, Switch, While};
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return false };
    let has = |kind: Kind| tokens.iter().any(|token| token.kind == kind);
    let opens_at = |place: usize| tokens.get(place).is_some_and(|it| it.kind == Kind::OpenParen);
    match last.kind {
        Kind::OpenBrace => true,
        Kind::CloseBrace => tokens.len() == 1 || has(Kind::Semicolon),
        Kind::Semicolon if explains_values(line, tokens) => false,
        Kind::Semicolon => {
            first.kind != Kind::Word
                || matches!(first.word.keyword, Return | Break | Continue)
                || has(Kind::Equals)
                || has(Kind::OpenParen)
        }
        Kind::Colon => {
            first.word.keyword == Case && tokens.len() < 6 || matches!(line, "default:" | "Begin:")
        }
        Kind::CloseParen => match first.word.keyword {
            If | For | While | Switch => opens_at(1),
            Else | Foreach => opens_at(2),
            _ => first.kind == Kind::Macro,
        },
        _ => false,
    }
}

/// `0 = off; 1 = on;`, `default = 5;`, `e.g. Dim(1);`, `range 0..1 (default = 1);`
fn explains_values(line: &str, tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    let touches = first.span.end == second.span.start;
    first.kind == Kind::Number
        || first.word.keyword == Keyword::Default && second.kind != Kind::Dot
        || first.kind == Kind::Word
            && first.word == Word::PLAIN
            && second.kind == Kind::Number
            && !touches
        || ["e.g. ", "i.e. "].iter().any(|short| line.contains(short))
}
