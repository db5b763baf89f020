//! What keys and values mean in defaults.

use std::{iter, ptr};

use unrealscript::ast::{Builtin, Ident, LiteralValue, Name, Node};
use unrealscript::model::Symbol;

use super::Site;
use super::names::inherited;

impl<'a> Site<'a> {
    pub(super) fn default_key(&self, key: &Ident) -> Option<Symbol<'a>> {
        self.target(Some(key))
    }

    pub(super) fn default_value(&self, value: &LiteralValue) -> Option<Symbol<'a>> {
        match value {
            LiteralValue::Identifier(word) => self.default_word(word),
            LiteralValue::Object(object) if object.class.is_none() => self.dotted(&object.path),
            other => self.in_literal(other),
        }
    }

    fn default_word(&self, word: &Name) -> Option<Symbol<'a>> {
        let target = self.target(None).filter(|_| !self.is_index());
        let is_text = matches!(target, Some(Symbol::Var(var))
            if matches!(var.element_type().builtin(), Some(Builtin::Name | Builtin::String)));
        // The variable's own enum settles a value that several enums have.
        let of_type = target
            .and_then(|var| var.member(word))
            .filter(|own| matches!(own, Symbol::EnumValue(_)));
        match of_type.or_else(|| self.class.lookup(word)) {
            constant @ Some(Symbol::Const(_)) => constant,
            _ if is_text => None,
            Some(Symbol::Var(_)) | None => self.class_named(word),
            other => other,
        }
    }

    /// `EKind.K_Left` or `Package.Lamp`
    fn dotted(&self, path: &[Name]) -> Option<Symbol<'a>> {
        let [owner, name] = path else { return None };
        match self.class.lookup(owner) {
            Some(owner @ Symbol::Enum(_)) if *name == self.word() => owner.member(name),
            owner @ Some(Symbol::Enum(_)) => owner,
            _ => self.model.class(&format!("{owner}.{name}")).map(Symbol::Class),
        }
    }

    fn is_index(&self) -> bool {
        matches!((self.around().next(), self.cursor.leaf), (Some(Node::Property(property)), Node::DefaultValue(value))
            if property.index.as_deref().is_some_and(|index| ptr::eq(index, value)))
    }

    /// The variable that is set here, followed from the class through subobjects and struct values,
    /// but no further than the key `last`.
    fn target(&self, last: Option<&Ident>) -> Option<Symbol<'a>> {
        let mut target = Some(Symbol::Class(self.class));
        for &node in &self.cursor.around {
            match node {
                Node::Struct(declared) => target = self.declared(&declared.name),
                Node::Subobject(object) => {
                    let path: Vec<Name> = object.class()?.split('.').map(Name::new).collect();
                    target = self.class_at(&path);
                }
                _ => {}
            }
            for key in keys(node) {
                target = target.and_then(|owner| variable(owner, &key.text));
                if last.is_some_and(|last| ptr::eq(last, key)) {
                    return target;
                }
            }
        }
        target
    }
}

fn keys(node: Node<'_>) -> Vec<&Ident> {
    match node {
        Node::Property(property) => iter::once(&property.name).chain(&property.members).collect(),
        Node::ArrayOperation(operation) => vec![&operation.name],
        _ => Vec::new(),
    }
}

/// Only variables and delegates can be keys.
fn variable<'a>(owner: Symbol<'a>, name: &str) -> Option<Symbol<'a>> {
    let var = match owner {
        Symbol::Class(class) => inherited(class, name, |symbol| matches!(symbol, Symbol::Var(_))),
        _ => None,
    };
    var.or_else(|| owner.member(name))
}
