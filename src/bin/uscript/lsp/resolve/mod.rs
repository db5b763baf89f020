//! What the word or literal at a position means.

mod code;
mod defaults;
mod names;

use lsp_types::{Location, Position};
use unrealscript::Span;
use unrealscript::ast::{self, Declarator, Ident, LiteralValue, Node, Type};
use unrealscript::model::{Class, Model, Symbol};

use super::cursor::{self, Cursor};
use super::editor::View;
use super::positions;

/// The model has what a class declares. What a function or state declares is only in the tree.
#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Symbol(Symbol<'a>),
    /// A local variable or a parameter.
    Local(&'a Type, &'a Declarator),
    LocalConst(&'a ast::Const),
    /// A state, or one of its functions.
    InState(&'a Ident),
    Literal(&'a LiteralValue),
}

/// A place in a class, with the names that are in scope there.
pub struct Site<'a> {
    pub class: Class<'a>,
    model: &'a Model,
    cursor: Cursor<'a>,
}

pub fn definition(view: &View<'_>, position: Position) -> Option<Location> {
    let (source, span) = match Site::at(view, position)?.meaning()? {
        Meaning::Symbol(symbol) => (symbol.class().source(), symbol.span()),
        Meaning::Local(_, declarator) => (view.source(), declarator.name.span),
        Meaning::LocalConst(constant) => (view.source(), constant.name.span),
        Meaning::InState(name) => (view.source(), name.span),
        Meaning::Literal(_) => return None,
    };
    view.editor.location(source, span)
}

impl<'a> Site<'a> {
    pub fn at(view: &View<'a>, position: Position) -> Option<Self> {
        let cursor =
            cursor::at(view.tree(), view.source(), positions::offset(view.source(), position))?;
        Some(Self { class: view.class, model: view.project.model(), cursor })
    }

    pub fn span(&self) -> Span {
        self.cursor.leaf.span()
    }

    pub fn meaning(&self) -> Option<Meaning<'a>> {
        let (literal, symbol) = match self.cursor.leaf {
            Node::Ident(ident) => return self.ident(ident),
            Node::Literal(literal) => (&literal.value, self.in_literal(&literal.value)),
            Node::DefaultValue(value) => (value.literal()?, self.default_value(value.literal()?)),
            _ => return None,
        };
        Some(symbol.map_or(Meaning::Literal(literal), Meaning::Symbol))
    }

    /// The nodes around the place, innermost first.
    fn around(&self) -> impl Iterator<Item = Node<'a>> {
        self.cursor.around.iter().rev().copied()
    }

    fn word(&self) -> &'a str {
        self.class.source().slice(self.cursor.word)
    }
}
