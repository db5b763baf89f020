//! Finds the word or literal at a position.

use unrealscript::ast::{File, Node, Tree, Visitor, Walk};
use unrealscript::{Source, Span};

pub struct Cursor<'a> {
    /// An `Ident`, a `Literal`, or a `DefaultValue` that is a literal.
    pub leaf: Node<'a>,
    /// The nodes around it, outermost first.
    pub around: Vec<Node<'a>>,
    /// The word at the position, which may be a part of the leaf or empty.
    pub word: Span,
}

/// A cursor just behind a word counts as on it.
pub fn at<'a>(file: &'a File, source: &'a Source, offset: u32) -> Option<Cursor<'a>> {
    let word = word_at(source.text(), offset as usize)?;
    let find = |offset| {
        let mut finder = Finder { source, offset, word, around: Vec::new(), found: None };
        file.walk(&mut finder);
        finder.found
    };
    find(offset).or_else(|| (word.start < offset).then(|| find(offset - 1)).flatten())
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
    found: Option<Cursor<'a>>,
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
            self.found = Some(Cursor { leaf: node, around: self.around.clone(), word: self.word });
        }
        self.around.push(node);
        if is_candidate { Walk::Children } else { Walk::Skip }
    }

    fn leave(&mut self, _node: Node<'a>) {
        self.around.pop();
    }
}
