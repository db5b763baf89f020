//! Hover: describes the name or literal at the cursor, and gives its value.

use super::Document;
use super::macros::macro_head;
use super::words::word_at;
use crate::ast::{Declarator, Expr, Ident, LiteralValue, Node, Tree, Visitor, Walk};
use crate::model::{ArrayKind, Symbol};
use crate::semantic::Target;
use crate::source::Span;

/// The description of a name or literal. No field holds markup.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name or literal that is described.
    pub span: Span,
    /// Its declaration or value, as code.
    pub code: String,
    /// A further fact, such as an array's size.
    pub fact: Option<String>,
    /// For a variable or a key that something sets: its default value here, and the one that it replaces.
    pub default: Option<String>,
    /// Its doc comment.
    pub doc: Option<String>,
}

impl Document<'_> {
    /// Describes the name, operator, macro or literal at an offset.
    pub fn hover(&self, offset: u32) -> Option<Hover> {
        if let Some(span) = self.macro_word(offset) {
            let known = self.macro_named(span)?;
            let head = macro_head(self.source.slice(span), &known);
            let code = format!("`define {} {}", &head[1..], known.body);
            return Some(Hover { span, code: code.trim_end().to_owned(), ..Hover::default() });
        }
        let named = self.with_name_at(offset, |mention, target| {
            let (code, fact) = describe(target, mention.word);
            let default = target.symbol().and_then(|key| self.describe_default(key, mention.span));
            Hover {
                span: mention.span,
                code,
                fact,
                default,
                doc: target.symbol().and_then(Symbol::doc),
            }
        });
        named.or_else(|| self.literal(offset))
    }

    fn literal(&self, offset: u32) -> Option<Hover> {
        self.is_code().then_some(())?;
        let at = |offset| {
            let mut finder = LiteralFinder { offset, found: None };
            self.parsed().tree().walk(&mut finder);
            finder.found.filter(|&(_, span)| !self.parsed().is_from_macro(span))
        };
        let before = || (word_at(self.text(), offset).start < offset).then(|| at(offset - 1))?;
        let (value, span) = at(offset).or_else(before)?;
        let code = match value {
            LiteralValue::Identifier(_) => return None,
            LiteralValue::None | LiteralValue::SelfRef => value.to_string(),
            _ => format!("{} {value}", value.kind()),
        };
        Some(Hover { span, code, ..Hover::default() })
    }
}

struct LiteralFinder<'a> {
    offset: u32,
    found: Option<(&'a LiteralValue, Span)>,
}

impl<'a> Visitor<'a> for LiteralFinder<'a> {
    fn enter(&mut self, node: Node<'a>) -> Walk {
        if !node.span().range().contains(&(self.offset as usize)) {
            return Walk::Skip;
        }
        let value = match node {
            Node::Literal(literal) => Some(&literal.value),
            Node::DefaultValue(value) => value.literal(),
            _ => None,
        };
        self.found = value.map(|value| (value, node.span())).or(self.found);
        Walk::Children
    }
}

/// The [code](Hover::code) and the [fact](Hover::fact) of a declaration. `word` is the name at the
/// cursor, which for an enum may be its implicit last value, such as `G_MAX`.
fn describe(target: Target<'_>, word: &str) -> (String, Option<String>) {
    let name = target.name();
    match target {
        Target::Symbol(Symbol::Enum(declared)) if !word.eq_ignore_ascii_case(name) => {
            let code = format!("{name}.{word} = {}", declared.count());
            (code, Some("The number of its values".to_owned()))
        }
        Target::Symbol(symbol @ Symbol::Enum(declared)) => {
            let ending = if declared.count() == 1 { "" } else { "s" };
            (symbol.signature(), Some(format!("{} value{ending}", declared.count())))
        }
        Target::Symbol(symbol @ Symbol::EnumValue(value)) => (
            format!("{} = {}", symbol.signature(), value.ordinal()),
            Some(format!("Shown as {}", value.display_name())),
        ),
        Target::Symbol(Symbol::Const(constant)) => match constant.value() {
            Some(value) => (format!("const {name} = {value}"), None),
            None => (format!("const {name}"), Some("Its value is unknown".to_owned())),
        },
        Target::Symbol(Symbol::Var(var)) => {
            let mut declaration = var.declaration();
            declaration.declarators[0].size = size(target, var.array());
            (declaration.signature(), array_fact(target, var.array()))
        }
        Target::Symbol(symbol) => (symbol.signature(), None),
        Target::Local(local) => {
            let array = local.ty().array();
            let declarator = Declarator { size: size(target, array), ..name.into() };
            (local.signature_with(declarator), array_fact(target, array))
        }
        Target::Label { .. } => (format!("{name}:"), None),
    }
}

/// A static array's size as a number, in place of the constant that gives it.
fn size(target: Target<'_>, array: Option<ArrayKind>) -> Option<Box<Expr>> {
    let number = || target.size().map_or("?".to_owned(), |size| size.to_string());
    (array == Some(ArrayKind::Static)).then(|| Box::new(Ident::from(number().as_str()).into()))
}

fn array_fact(target: Target<'_>, array: Option<ArrayKind>) -> Option<String> {
    Some(match (array?, target.size()) {
        (ArrayKind::Dynamic, _) => "Dynamic array".to_owned(),
        (_, Some(size)) => format!("Static array of size {size}"),
        (_, None) => "Static array of unknown size".to_owned(),
    })
}
