//! Lossless tokens of a file as written, before macros are expanded, for the formatter and editors.
//! The tree tells which parts are not code, such as C++ text.
//!
//! May import `source`, `ast`, `lex`, `preprocess` and `parse`.

mod regions;
mod scan;

pub(crate) use regions::Regions;
pub(crate) use scan::{Lexeme, scan};

use crate::ast::Tree;
use crate::source::Span;
use crate::syntax::lex::Kind;
use crate::syntax::parse::Parsed;

/// A piece of a file's text. See [`Parsed::tokens`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Token {
    /// The kind of token.
    pub kind: TokenKind,
    /// The token's place in the text, which is never empty.
    pub span: Span,
}

/// The kinds of [`Token`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum TokenKind {
    /// White space, with any line breaks.
    Space,
    /// `// note` without its line break, or `/* note */`.
    Comment,
    /// A name or a keyword.
    Word,
    /// `2.5f`. In code a sign is a token of its own.
    Number,
    /// `"text"`
    String,
    /// `'Lobby'`
    Name,
    /// An operator, a bracket or a separator.
    Symbol,
    /// `#exec …`, `#if …`
    Directive,
    /// A macro with its arguments, or a whole `` `define ``.
    Macro,
    /// Text that is not code: metadata, C++, and a default value other than a word, number or string.
    Text,
    /// A branch of a conditional that was not taken, or the padding that ends an old file.
    Unread,
    /// A character that starts no token, or a string, name or comment that is never closed.
    Invalid,
}

impl<T: Tree> Parsed<T> {
    /// The tokens of the unexpanded text, in order. Comments and white space are tokens too.
    ///
    /// ```
    /// use unrealscript::{Parser, TokenKind};
    ///
    /// let parsed = Parser::new().variable("var int Watts<ToolTip=Don't // touch>; // at most 60");
    /// let tokens = parsed.tokens();
    /// let comments = tokens.iter().filter(|token| token.kind == TokenKind::Comment);
    /// assert!(comments.map(|token| parsed.source().slice(token.span)).eq(["// at most 60"]));
    /// ```
    pub fn tokens(&self) -> Vec<Token> {
        let mut regions = Regions::of(self);
        self.tree().walk(&mut regions);
        let (mut tokens, whole) = (Vec::new(), self.source().span());
        let mut end = whole.start;
        let mut push = |kind, span: Span| {
            let gap = Token { kind: TokenKind::Space, span: Span::new(end, span.start) };
            tokens.extend(
                [gap, Token { kind, span }].into_iter().filter(|token| !token.span.is_empty()),
            );
            end = span.end;
        };
        scan(self.source(), regions, |lexeme, span| push(kind_of(lexeme), span));
        push(
            TokenKind::Unread,
            Span::new(self.source().content_in_text().0.len() as u32, whole.end),
        );
        tokens
    }
}

fn kind_of(lexeme: Lexeme) -> TokenKind {
    use Kind::*;
    match lexeme {
        Lexeme::Other(kind) => kind,
        Lexeme::Code(Word | LongWord) => TokenKind::Word,
        Lexeme::Code(Number) => TokenKind::Number,
        Lexeme::Code(String) => TokenKind::String,
        Lexeme::Code(Name) => TokenKind::Name,
        Lexeme::Code(Macro) => TokenKind::Macro,
        Lexeme::Code(Directive) => TokenKind::Directive,
        Lexeme::Code(UnclosedString | UnclosedName | UnclosedComment | Stray) => TokenKind::Invalid,
        Lexeme::Code(_) => TokenKind::Symbol,
    }
}
