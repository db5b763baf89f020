//! Colours code, and links its names.

use maud::{Render, html};
use unrealscript::ide::is_keyword;
use unrealscript::{Span, Token, TokenKind};

use super::visible;
use crate::commands::doc::addresses::Link;

/// A word whose meaning is known, so that it is no keyword.
pub struct Name<'s> {
    pub span: Span,
    pub color: Option<&'static str>,
    pub link: Option<Link<'s>>,
}

/// A stretch of code in one colour.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub color: Option<&'static str>,
    pub link: Option<Link<'a>>,
    /// The way from the page's folder to the site's.
    pub root: &'static str,
}

/// The whole text in pieces. `names` are in text order, and may lie inside a token, as in `class'Lamp'`.
pub fn pieces<'a>(text: &'a str, tokens: &[Token], names: &[Name<'a>]) -> Vec<Piece<'a>> {
    let (mut pieces, mut end) = (Vec::new(), 0);
    let mut push = |span: Span, color: Option<&'static str>, link: Option<Link<'a>>| {
        if (color.is_some() || link.is_some()) && !span.is_empty() && span.start >= end {
            let plain =
                |span: Span| Piece { text: &text[span.range()], color: None, link: None, root: "" };
            pieces.extend((end < span.start).then(|| plain(Span::new(end, span.start))));
            pieces.push(Piece { color, link, ..plain(span) });
            end = span.end;
        }
    };
    let mut names = names.iter().peekable();
    for token in tokens {
        let (color, mut start) = (color_of(*token, text), token.span.start);
        while let Some(name) = names.next_if(|name| name.span.start < token.span.end) {
            if name.span.start >= start && name.span.end <= token.span.end {
                push(Span::new(start, name.span.start), color, None);
                push(name.span, name.color, name.link);
                start = name.span.end;
            }
        }
        push(Span::new(start, token.span.end), color, None);
    }
    pieces.push(Piece { text: &text[end as usize..], color: None, link: None, root: "" });
    pieces
}

fn color_of(token: Token, text: &str) -> Option<&'static str> {
    Some(match token.kind {
        TokenKind::Word if is_keyword(&text[token.span.range()]) => "k",
        TokenKind::Comment => "c",
        TokenKind::Number => "n",
        TokenKind::String | TokenKind::Name => "s",
        TokenKind::Directive | TokenKind::Macro => "m",
        TokenKind::Unread => "u",
        _ => return None,
    })
}

impl Render for Piece<'_> {
    fn render_to(&self, out: &mut String) {
        let text = if self.text.contains('\n') { self.text.into() } else { visible(self.text) };
        match (self.link, self.color) {
            (Some(link), color) => {
                html! { a class=[color] href={ (self.root) (link) } { (text) } }.render_to(out)
            }
            (None, Some(color)) => html! { span class=(color) { (text) } }.render_to(out),
            (None, None) => text.render_to(out),
        }
    }
}
