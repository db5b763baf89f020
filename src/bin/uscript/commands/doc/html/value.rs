//! A default value, and where it was set.

use maud::{Markup, html};
use unrealscript::ast::LiteralValue;
use unrealscript::model::{Symbol, Value};
use unrealscript::semantic::{ObjectDefaults, Setting, ValueOrigin};

use super::{Page, clipped, linked, visible};
use crate::commands::doc::addresses::word;
use crate::output::counted;

/// How much of a value is shown. A line of defaults can pad an array to a million elements.
#[derive(Clone, Copy)]
pub struct Room {
    /// With none, an array stands in one line.
    elements: usize,
    characters: usize,
}

impl Room {
    /// On the page of the class that sets the value.
    pub const OWN: Self = Self { elements: 256, characters: 2000 };
    /// On the pages of its subclasses.
    pub const INHERITED: Self = Self { elements: 0, characters: 160 };
}

/// The most parts that a value may have to be printed at all.
const LARGEST: usize = 4096;

pub fn value<'m>(page: Page<'_, 'm>, setting: &Setting<'m>, room: Room) -> Markup {
    let (Value::Array(elements), 1..) = (setting.value(), room.elements) else {
        return single(page, setting, room);
    };
    // Of a long array, the elements that only pad it would hide those that are set.
    let is_padding = |it: &Setting<'_>| elements.len() > room.elements && it.origin().is_none();
    let all = (0..elements.len()).filter_map(|index| Some((index, setting.element(index)?)));
    let set = all.filter(|(_, it)| !is_padding(it)).take(room.elements);
    let shown = Vec::from_iter(set.take_while(|(_, it)| is_small(it.value())));
    html! {
        @if elements.is_empty() { "empty" } @else {
            ol.elements {
                @for (index, element) in &shown { li value=(index) { (single(page, element, room)) } }
            }
            @if shown.len() < elements.len() { span.note { (shown.len()) " of " (counted(elements.len(), "element")) " shown" } }
        }
    }
}

/// A member of a struct's own defaults.
pub fn plain(value: &Value) -> Markup {
    html! { @if is_small(value) { code { (text(value, Room::OWN)) } } @else { (TOO_LARGE) } }
}

const TOO_LARGE: &str = "too large to show";

fn single<'m>(page: Page<'_, 'm>, setting: &Setting<'m>, room: Room) -> Markup {
    let named = match setting.value() {
        Value::Unknown => {
            let written = setting.written().map(|line| text(&clipped(line, room.characters), room));
            return html! { span.note { "unknown" @if let Some(line) = written { ", written as " code { (line) } } } };
        }
        value if !is_small(value) => return html! { span.note { (TOO_LARGE) } },
        Value::Literal(LiteralValue::Identifier(name)) => {
            setting.var().and_then(|var| var.ty().element().symbol()?.member(name))
        }
        _ => setting.named_class().map(Symbol::Class),
    };
    let text = text(setting, room);
    let subobject = setting.subobject().and_then(|object| subobject_address(page, &object));
    html! { code {
        @if let Some(address) = subobject { a href=(address) { (text) } }
        @else { (linked(named.and_then(|it| page.link(it)), named.and_then(super::color), &text)) }
    } }
}

fn text(value: &impl ToString, room: Room) -> String {
    visible(&clipped(&value.to_string(), room.characters)).into_owned()
}

fn is_small(value: &Value) -> bool {
    fn fits(value: &Value, room: &mut usize) -> bool {
        let size = match value {
            Value::Literal(LiteralValue::String(text)) => 1 + text.len() / 16,
            _ => 1,
        };
        room.checked_sub(size).map(|left| *room = left).is_some()
            && match value {
                Value::Struct(members) => members.iter().all(|(_, member)| fits(member, room)),
                Value::Array(elements) => elements.iter().all(|element| fits(element, room)),
                _ => true,
            }
    }
    fits(value, &mut { LARGEST })
}

pub fn subobject_anchor(object: &ObjectDefaults<'_>) -> String {
    format!("-object.{}", word(object.name()))
}

/// A subobject stands on the page of the class that last changed it.
fn subobject_address<'m>(page: Page<'_, 'm>, object: &ObjectDefaults<'m>) -> Option<String> {
    let class = page.site.link(Symbol::Class(object.origin()?.class))?;
    Some(format!("{}#{}", class.page, subobject_anchor(object)))
}

/// `line 12` or `Lamp.uc:12` as a link, or `Lamps.ini:3`.
pub fn origin<'m>(page: Page<'_, 'm>, origin: &ValueOrigin<'m>) -> Markup {
    let is_in_script = origin.source.path() == origin.class.source().path();
    let file = origin.source.path().file_name().unwrap_or_default().to_string_lossy();
    let address = origin
        .span
        .filter(|_| is_in_script)
        .and_then(|span| page.source_line(origin.class, span.start));
    html! {
        @match (origin.line(), address) {
            (Some(line), Some(address)) if origin.class == page.class => a href=(address) { "line " (line) },
            (Some(line), Some(address)) => a href=(address) { (visible(&file)) ":" (line) },
            (Some(line), None) => { (visible(&file)) ":" (line) },
            (None, _) => (page.name(Symbol::Class(origin.class))),
        }
    }
}
