//! What a name or literal is, and its value.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use unrealscript::ast::{Declarator, DocComment, Expr, FunctionKind, LiteralValue, Type};
use unrealscript::model::{ArrayKind, Class, EnumValue, Function, Symbol, Var};

use super::editor::View;
use super::resolve::{Meaning, Site};
use super::{markdown, positions};
use crate::output::counted;

/// A declaration as code, a sentence on it, and its doc comment.
#[derive(Default)]
struct Card {
    code: String,
    fact: Option<String>,
    doc: Option<String>,
}

pub fn at(view: &View<'_>, position: Position) -> Option<Hover> {
    let site = Site::at(view, position)?;
    let card = match site.meaning()? {
        Meaning::Symbol(symbol) => Card { doc: symbol.doc(), ..symbol_card(symbol)? },
        Meaning::Local(ty, declarator) => local(&site, ty, declarator),
        Meaning::LocalConst(own) => {
            let value = own.value.as_ref().and_then(|value| site.class.evaluate(value));
            Card { doc: own.doc.as_ref().map(DocComment::text), ..constant(&own.name.text, value) }
        }
        Meaning::Literal(LiteralValue::Identifier(_)) | Meaning::InState(_) => return None,
        Meaning::Literal(value @ (LiteralValue::None | LiteralValue::SelfRef)) => {
            Card::new(value.to_string())
        }
        Meaning::Literal(value) => Card::new(format!("{} {value}", value.kind())),
    };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value: card.markdown(),
        }),
        range: Some(positions::range(view.source(), site.span())),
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
        Symbol::Class(declared) => class(declared)?,
        Symbol::Enum(declared) => {
            Card::new(format!("enum {name}")).saying(counted(declared.count(), "value"))
        }
        Symbol::EnumValue(value) => enum_value(value),
        Symbol::Const(declared) => constant(name, declared.value()),
        Symbol::Struct(_) => Card::new(format!("struct {name}")),
        Symbol::Var(var) => member(var),
        Symbol::Function(declared) => function(declared),
        _ => return None,
    })
}

fn class(class: Class<'_>) -> Option<Card> {
    let header = class.header()?;
    let keyword = if header.is_interface { "interface" } else { "class" };
    let parent =
        header.extends.as_ref().map(|parent| format!(" extends {parent}")).unwrap_or_default();
    Some(Card::new(format!("{keyword} {}{parent}", header.name)))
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

fn function(function: Function<'_>) -> Card {
    let keyword = match function.kind() {
        FunctionKind::Event => "event",
        FunctionKind::Delegate => "delegate",
        _ => "function",
    };
    let result = function.return_type().map(|ty| format!("{ty} ")).unwrap_or_default();
    Card::new(format!("{keyword} {result}{}", function.name()))
}

fn member(var: Var<'_>) -> Card {
    variable("var", var.element_type(), var.name(), var.array(), var.size())
}

fn local<'a>(site: &Site<'a>, ty: &Type, declarator: &'a Declarator) -> Card {
    let size = declarator.size.as_deref();
    let array = size.map(|_| ArrayKind::Static).or(ty.element().map(|_| ArrayKind::Dynamic));
    let size = size.and_then(|size| local_size(site, size));
    variable("local", ty.element().unwrap_or(ty), &declarator.name.text, array, size)
}

/// As a size, an enum stands for its number of values, and a float is cut down.
fn local_size<'a>(site: &Site<'a>, size: &'a Expr) -> Option<i32> {
    let value = match site.named_by(size) {
        Some(Meaning::Symbol(Symbol::Enum(declared))) => {
            let is_complete = declared.values().all(|value| !value.declaration().name.is_macro());
            return i32::try_from(declared.count()).ok().filter(|_| is_complete);
        }
        Some(Meaning::LocalConst(constant)) => constant.value.as_ref()?,
        _ => size,
    };
    match site.class.evaluate(value)? {
        LiteralValue::Int(number) => Some(number),
        LiteralValue::Float(number) => Some(number as i32),
        _ => None,
    }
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
