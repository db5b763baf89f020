//! Finds the word or literal at a position.

use lsp_types::Position;
use unrealscript::ast::{LiteralValue, Node, Tree, Visitor, Walk};
use unrealscript::model::Symbol;
use unrealscript::semantic::{Analysis, Target};
use unrealscript::{Source, Span};

use super::editor::View;
use super::positions;

pub struct Cursor<'a> {
    /// An `Ident`, a `Literal`, or a `DefaultValue` that is a literal.
    pub leaf: Node<'a>,
    /// The word at the position, which may be a part of the leaf or empty.
    word: &'a str,
}

/// A cursor just behind a word counts as on it.
pub fn at<'a>(view: &View<'a>, position: Position) -> Option<Cursor<'a>> {
    let (source, offset) = (view.source(), positions::offset(view.source(), position));
    let word = word_at(source.text(), offset as usize)?;
    let find = |offset| {
        let mut finder = Finder { source, offset, word, around: Vec::new(), found: None };
        view.tree().walk(&mut finder);
        finder.found
    };
    let leaf =
        find(offset).or_else(|| (word.start < offset).then(|| find(offset - 1)).flatten())?;
    Some(Cursor { leaf, word: source.slice(word) })
}

impl<'a> Cursor<'a> {
    pub fn literal(&self) -> Option<&'a LiteralValue> {
        match self.leaf {
            Node::Literal(literal) => Some(&literal.value),
            Node::DefaultValue(value) => value.literal(),
            _ => None,
        }
    }

    pub fn target(&self, analysis: &Analysis<'a>) -> Option<Target<'a>> {
        let target = match self.leaf {
            Node::Ident(word) => return analysis.target_of(word),
            Node::Literal(literal) => analysis.target_of_literal(literal)?,
            Node::DefaultValue(value) => analysis.target_of_default(value)?,
            _ => return None,
        };
        let Some(LiteralValue::Object(object)) = self.literal() else { return Some(target) };
        let is_here = |name: &str| name.eq_ignore_ascii_case(self.word);
        match (target, object.path.last()) {
            (Target::Symbol(Symbol::EnumValue(value)), _)
                if is_here(value.enumeration().name()) =>
            {
                Some(Symbol::Enum(value.enumeration()).into())
            }
            // In `Sound'Beep'` only the first word is the class.
            (_, last) => (is_here(target.name())
                || last.is_some_and(|last| *last == target.name()))
            .then_some(target),
        }
    }
}

fn word_at(text: &str, offset: usize) -> Option<Span> {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let (before, after) = text.split_at_checked(offset)?;
    let end = text.len() - after.trim_start_matches(is_letter).len();
    Some(Span::new(before.trim_end_matches(is_letter).len() as u32, end as u32))
}

struct Finder<'a> {
    source: &'a Source,
    offset: u32,
    word: Span,
    around: Vec<Node<'a>>,
    found: Option<Node<'a>>,
}

impl Finder<'_> {
    fn covers(&self, node: Node<'_>) -> bool {
        node.span().range().contains(&(self.offset as usize))
    }

    /// All that a macro produces has the span of its call, so the span alone does not decide.
    fn is_leaf(&self, node: Node<'_>) -> bool {
        let is_part_of_macro = || {
            self.source.slice(node.span()).starts_with('`')
                && self.around.last().is_some_and(|parent| parent.span() == node.span())
        };
        match node {
            Node::Ident(ident) => ident.text == self.source.slice(self.word),
            Node::Literal(_) => !is_part_of_macro(),
            Node::DefaultValue(value) => value.literal().is_some() && !is_part_of_macro(),
            _ => false,
        }
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn enter(&mut self, node: Node<'a>) -> Walk {
        let is_candidate = self.found.is_none() && self.covers(node);
        if is_candidate && self.is_leaf(node) {
            self.found = Some(node);
        }
        self.around.push(node);
        if is_candidate { Walk::Children } else { Walk::Skip }
    }

    fn leave(&mut self, _node: Node<'a>) {
        self.around.pop();
    }
}
