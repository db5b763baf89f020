//! The parts that pages are made of. All are maud templates, which escape every text that is put in.

pub mod code;
pub mod comment;
pub mod layout;
pub mod signature;
pub mod value;

use std::borrow::Cow;

use maud::{Markup, html};
use unrealscript::model::{Class, Symbol};

use super::addresses::Link;
use super::site::Site;
use crate::formats::escape_all_but_tabs;

/// The class's page that is being written.
#[derive(Clone, Copy)]
pub struct Page<'s, 'm> {
    pub site: &'s Site<'m>,
    pub class: Class<'m>,
}

impl<'s, 'm> Page<'s, 'm> {
    /// A link within the page needs only its anchor.
    pub fn link(self, symbol: Symbol<'m>) -> Option<Link<'s>> {
        let is_here = symbol.class() == self.class && !matches!(symbol, Symbol::Class(_));
        self.site.link(symbol).map(|link| if is_here { Link { page: "", ..link } } else { link })
    }

    pub fn anchor(self, symbol: Symbol<'m>) -> &'s str {
        self.site.link(symbol).map_or("", |link| link.anchor)
    }

    /// A symbol's name as a link.
    pub fn name(self, symbol: Symbol<'m>) -> Markup {
        linked(self.link(symbol), color(symbol), symbol.name())
    }

    /// Another version of a function or state, as a link: `Lamp`, or `Lamp.Idle` for one in a state.
    pub fn version(self, symbol: Symbol<'m>) -> Markup {
        let state = if let Symbol::State(_) = symbol { Some(symbol) } else { symbol.container() };
        let parts = [symbol.class().name()].into_iter().chain(state.map(Symbol::name));
        linked(self.link(symbol), None, &Vec::from_iter(parts).join("."))
    }

    /// The address of the line of a class's source that has an offset.
    pub fn source_line(self, class: Class<'m>, offset: u32) -> Option<String> {
        let page = self.site.addresses.source(class)?;
        Some(format!("{page}#{}", class.source().position(offset).line))
    }
}

impl maud::Render for Link<'_> {
    fn render_to(&self, out: &mut String) {
        let mark = if self.anchor.is_empty() { "" } else { "#" };
        [self.page, mark, self.anchor].iter().for_each(|part| part.render_to(out));
    }
}

pub fn linked(link: Option<Link<'_>>, color: Option<&str>, text: &str) -> Markup {
    match link {
        Some(link) => html! { a class=[color] href=(link) { (text) } },
        None => html! { (text) },
    }
}

pub fn class_link<'m>(site: &Site<'m>, class: Class<'m>) -> Markup {
    linked(site.link(Symbol::Class(class)), color(Symbol::Class(class)), class.name())
}

/// The CSS class of a name. They are short, since a game's sources have a million names.
pub fn color(symbol: Symbol<'_>) -> Option<&'static str> {
    match symbol {
        Symbol::Class(_) | Symbol::Enum(_) | Symbol::Struct(_) => Some("t"),
        Symbol::Function(_) | Symbol::State(_) => Some("f"),
        Symbol::Const(_) | Symbol::EnumValue(_) => Some("n"),
        _ => None,
    }
}

/// A line without the characters that would hide or reorder text.
pub fn visible(line: &str) -> Cow<'_, str> {
    match line.bytes().all(|byte| matches!(byte, b'\t' | b' '..=b'~')) {
        true => line.into(),
        false => escape_all_but_tabs(line).into(),
    }
}

/// The start of a text, with `…` if it has more than `length` characters.
pub fn clipped(text: &str, length: usize) -> Cow<'_, str> {
    text.char_indices()
        .nth(length)
        .map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}
