//! What a word means, by the part that it plays in the tree.

use std::ptr;

use unrealscript::ast::{Declaration, Expr, Ident, LiteralValue, Modifier, Name, Node, Path, Type};
use unrealscript::model::{Class, Symbol};

use super::{Meaning, Site};
use crate::lsp::search::declared_in;

/// Bounds the climb through a class's parents.
const DEEPEST: usize = 256;

impl<'a> Site<'a> {
    pub(super) fn ident(&self, ident: &'a Ident) -> Option<Meaning<'a>> {
        let is = |other: &Ident| ptr::eq(ident, other);
        let (parent, grandparent) = (self.around().next()?, self.around().nth(1));
        let symbol = match (parent, grandparent) {
            (Node::Declarator(one), Some(Node::Local(local))) if is(&one.name) => {
                return Some(Meaning::Local(&local.ty, one));
            }
            (Node::Declarator(one), Some(Node::Parameter(parameter))) if is(&one.name) => {
                return Some(Meaning::Local(&parameter.ty, one));
            }
            (Node::Const(constant), Some(Node::LocalDeclaration(_))) if is(&constant.name) => {
                return Some(Meaning::LocalConst(constant));
            }
            (Node::State(_), _) | (Node::Function(_), Some(Node::State(_))) => {
                return Some(Meaning::InState(ident));
            }
            (Node::Path(_), Some(Node::State(_))) => return self.state_named(&ident.text),
            (Node::Call(call), _) if call.callee.as_ident().is_some_and(is) => {
                return self.callee(&ident.text);
            }
            (Node::Member(access), _) if is(&access.member) => self.member(access),
            (Node::Scoped(access), _) if is(&access.member) => self.scoped(access),
            (Node::Path(path), _) if is(&path.name) => self.path(path, grandparent?),
            (Node::Path(_), _) => self.class_named(&ident.text),
            (Node::Property(_) | Node::ArrayOperation(_), _) => self.default_key(ident),
            (Node::Modifier(modifier), _) => self.in_modifier(modifier, ident),
            (Node::ConstructArgument(argument), Some(Node::Construct(value)))
                if argument.name.as_ref().is_some_and(is) =>
            {
                self.type_named(&value.ty)?.member(&ident.text)
            }
            (Node::Var(_) | Node::Label(_) | Node::MetadataEntry(_) | Node::GenericType(_), _) => {
                None
            }
            _ => {
                return self
                    .declared(ident)
                    .map(Meaning::Symbol)
                    .or_else(|| self.value(&ident.text));
            }
        };
        symbol.map(Meaning::Symbol)
    }

    /// The symbol that this very word declares.
    pub(super) fn declared(&self, name: &Ident) -> Option<Symbol<'a>> {
        declared_in(self.class)
            .find(|symbol| symbol.span() == name.span && name.text == symbol.name())
    }

    /// The class of this name, the nearest of several, even if a member has the same name.
    pub(super) fn class_named(&self, name: &str) -> Option<Symbol<'a>> {
        let nearest = self.class.lookup(name).filter(|symbol| matches!(symbol, Symbol::Class(_)));
        nearest.or_else(|| self.model.class(name).map(Symbol::Class))
    }

    /// `Lamp` or `Package.Lamp`
    pub(super) fn class_at(&self, path: &[Name]) -> Option<Symbol<'a>> {
        match path {
            [name] => self.class_named(name),
            [package, name] => {
                let qualified = self.model.class(&format!("{package}.{name}"));
                qualified.map(Symbol::Class).or_else(|| self.class_named(name))
            }
            _ => None,
        }
    }

    pub(super) fn type_named(&self, path: &Path) -> Option<Symbol<'a>> {
        self.class.lookup_type(&Type::Named(path.clone()))
    }

    /// `Lamp` in `class'Lamp'`, and `Sound` in `Sound'Beep'`.
    pub(super) fn in_literal(&self, literal: &LiteralValue) -> Option<Symbol<'a>> {
        let LiteralValue::Object(object) = literal else { return None };
        match object.class.as_ref()? {
            class if *class == "class" => self.class_at(&object.path),
            class if *class == self.word() => self.class_named(class),
            _ => None,
        }
    }

    fn path(&self, path: &Path, holder: Node<'a>) -> Option<Symbol<'a>> {
        match (holder, path.qualifiers.last()) {
            (Node::ClassHeader(_), _) => self.class.parent().map(Symbol::Class),
            (Node::DelegateType(_), Some(owner)) => {
                self.class_named(&owner.text)?.member(&path.name.text)
            }
            (Node::DelegateType(_), None) => self.class.lookup(&path.name.text),
            _ => self.type_named(path),
        }
    }

    /// Other modifiers take words that name nothing, as `config(Game)` does.
    fn in_modifier(&self, modifier: &Modifier, ident: &Ident) -> Option<Symbol<'a>> {
        let takes_classes = ["within", "dependson", "implements", "extends"]
            .iter()
            .any(|word| modifier.name.text == *word);
        let is_argument =
            modifier.arguments.iter().filter_map(Expr::as_ident).any(|one| ptr::eq(one, ident));
        (takes_classes && is_argument).then(|| self.class_named(&ident.text)).flatten()
    }

    fn state_named(&self, name: &Name) -> Option<Meaning<'a>> {
        let Node::File(file) = self.around().last()? else { return None };
        file.declarations.iter().find_map(|declaration| match declaration {
            Declaration::State(state) if state.name.text == *name => {
                Some(Meaning::InState(&state.name))
            }
            _ => None,
        })
    }
}

/// The nearest member of the wanted kind, past any of another kind that has its name.
pub(super) fn inherited<'a>(
    class: Class<'a>,
    name: &str,
    is_wanted: fn(&Symbol<'a>) -> bool,
) -> Option<Symbol<'a>> {
    let lineage = std::iter::successors(Some(class), |class| class.parent()).take(DEEPEST);
    lineage.map_while(|class| class.member(name)).find(is_wanted)
}
