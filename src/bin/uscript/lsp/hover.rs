//! What a name or literal is, and its value.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use unrealscript::ast::{LiteralValue, Type};
use unrealscript::model::{ArrayKind, EnumValue, Symbol, Var};
use unrealscript::semantic::{Local, Target};

use super::editor::View;
use super::{cursor, markdown, positions};
use crate::output::counted;

/// A declaration as code, a sentence on it, and its doc comment.
#[derive(Default)]
struct Card {
    code: String,
    fact: Option<String>,
    doc: Option<String>,
}

pub fn at(view: &View<'_>, position: Position) -> Option<Hover> {
    let cursor = cursor::at(view, position)?;
    let card = match (cursor.target(&view.analysis()?), cursor.literal()) {
        (Some(Target::Symbol(symbol)), _) => Card { doc: symbol.doc(), ..symbol_card(symbol)? },
        (Some(Target::Local(own)), _) => local(own),
        (_, None | Some(LiteralValue::Identifier(_))) => return None,
        (_, Some(value @ (LiteralValue::None | LiteralValue::SelfRef))) => {
            Card::new(value.to_string())
        }
        (_, Some(value)) => Card::new(format!("{} {value}", value.kind())),
    };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value: card.markdown(),
        }),
        range: Some(positions::range(view.source(), cursor.leaf.span())),
    })
}

impl Card {
    fn new(code: String) -> Self {
        Self { code, ..Self::default() }
    }

    fn saying(self, fact: String) -> Self {
        Self { fact: Some(fact), ..self }
    }

    fn markdown(&self) -> String {
        let paragraphs = self.fact.iter().chain(&self.doc).filter(|text| !text.is_empty());
        paragraphs
            .fold(markdown::code(&self.code), |all, text| all + "\n\n" + &markdown::text(text))
    }
}

fn symbol_card(symbol: Symbol<'_>) -> Option<Card> {
    let name = symbol.name();
    Some(match symbol {
        Symbol::Class(_) | Symbol::Struct(_) | Symbol::State(_) | Symbol::Function(_) => {
            Card::new(symbol.signature())
        }
        Symbol::Enum(declared) => {
            Card::new(symbol.signature()).saying(counted(declared.count(), "value"))
        }
        Symbol::EnumValue(value) => enum_value(value),
        Symbol::Const(declared) => constant(name, declared.value()),
        Symbol::Var(var) => member(var),

        _ => return None,
    })
}

fn enum_value(value: EnumValue<'_>) -> Card {
    Card::new(format!("{}.{} = {}", value.enumeration().name(), value.name(), value.ordinal()))
        .saying(format!("Shown as {}", value.display_name()))
}

fn constant(name: &str, value: Option<LiteralValue>) -> Card {
    match value {
        Some(value) => Card::new(format!("const {name} = {value}")),
        None => Card::new(format!("const {name}")).saying("Its value is unknown".to_owned()),
    }
}

fn member(var: Var<'_>) -> Card {
    variable("var", var.element_type(), var.name(), var.array(), var.size())
}

fn local(own: Local<'_>) -> Card {
    variable("local", own.element_type(), own.name(), own.ty().array(), own.size())
}

fn variable(
    keyword: &str,
    element: &Type,
    name: &str,
    array: Option<ArrayKind>,
    size: Option<i32>,
) -> Card {
    let (code, fact) = match (array, size) {
        (None, _) => return Card::new(format!("{keyword} {element} {name}")),
        (Some(ArrayKind::Dynamic), _) => {
            let padding =
                if matches!(element, Type::Class(_) | Type::Delegate(_)) { " " } else { "" };
            (format!("array<{element}{padding}> {name}"), "Dynamic array".to_owned())
        }
        (_, Some(size)) => {
            (format!("{element} {name}[{size}]"), format!("Static array of size {size}"))
        }
        (_, None) => (format!("{element} {name}[?]"), "Static array of unknown size".to_owned()),
    };
    Card::new(format!("{keyword} {code}")).saying(fact)
}
