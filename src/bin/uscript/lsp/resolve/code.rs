//! What names mean in expressions: locals, calls, and members through types.

use unrealscript::ast::{Declaration, Expr, LiteralValue, Member, Name, Node, Scope, Scoped, Tree};
use unrealscript::model::Symbol;

use super::names::inherited;
use super::{Meaning, Site};

impl<'a> Site<'a> {
    /// What an expression names.
    pub fn named_by(&self, expression: &'a Expr) -> Option<Meaning<'a>> {
        match expression.ungrouped() {
            Expr::Ident(word) => self.value(&word.text),
            Expr::Member(access) => self.member(access).map(Meaning::Symbol),
            Expr::Scoped(access) => self.scoped(access).map(Meaning::Symbol),
            _ => None,
        }
    }

    /// A bare word: what the function, state or struct around it declares comes first.
    pub(super) fn value(&self, name: &Name) -> Option<Meaning<'a>> {
        let nearby = self.around().find_map(|node| self.declared_by(node, name));
        nearby.or_else(|| self.class.lookup(name).map(Meaning::Symbol))
    }

    /// The word before `(`. In `Pawn(Other)` it is the class, even where a variable is named `Pawn`.
    pub(super) fn callee(&self, name: &Name) -> Option<Meaning<'a>> {
        let function =
            || inherited(self.class, name, |symbol| matches!(symbol, Symbol::Function(_)));
        let global = || function().or_else(|| self.class_named(name)).map(Meaning::Symbol);
        self.state_function(name).or_else(global).or_else(|| self.value(name))
    }

    pub(super) fn member(&self, access: &'a Member) -> Option<Symbol<'a>> {
        self.owner(&access.object)?.member(&access.member.text)
    }

    pub(super) fn scoped(&self, access: &'a Scoped) -> Option<Symbol<'a>> {
        let owner = match (&access.object, &access.ancestor) {
            (_, Some(ancestor)) => self.type_named(ancestor)?,
            (Some(object), None) => self.owner(object)?,
            (None, None) if access.scope == Scope::Super => Symbol::Class(self.class.parent()?),
            (None, None) => Symbol::Class(self.class),
        };
        owner.member(&access.member.text)
    }

    /// The symbol whose members follow this expression and a dot.
    fn owner(&self, expression: &'a Expr) -> Option<Symbol<'a>> {
        let meaning = match expression.ungrouped() {
            Expr::Literal(literal) => return self.literal_owner(&literal.value),
            Expr::Index(element) => return self.owner(&element.array),
            Expr::Conditional(choice) => return self.owner(&choice.then),
            Expr::New(new) => return self.owner(&new.class),
            Expr::Cast(cast) => return self.class.lookup_type(&cast.ty),
            // The compiler gives these two a narrower type than they are declared with.
            Expr::Ident(word) if word.text == "Class" => return Some(Symbol::Class(self.class)),
            Expr::Ident(word) if word.text == "Outer" => return self.outer(),
            Expr::Call(call) => match call.callee.as_ident() {
                Some(word) => self.callee(&word.text),
                None => self.named_by(&call.callee),
            },
            other => self.named_by(other),
        };
        match meaning? {
            Meaning::Symbol(symbol) => Some(symbol),
            Meaning::Local(ty, _) => self.class.lookup_type(ty),
            _ => None,
        }
    }

    fn outer(&self) -> Option<Symbol<'a>> {
        let within = self.class.header().and_then(|header| header.within());
        within
            .and_then(|outer| self.class_named(&outer.text))
            .or_else(|| self.class.member("Outer"))
    }

    fn literal_owner(&self, literal: &LiteralValue) -> Option<Symbol<'a>> {
        match literal {
            LiteralValue::SelfRef => Some(Symbol::Class(self.class)),
            LiteralValue::Object(object) => match object.class.as_ref()? {
                class if *class == "class" => self.class_at(&object.path),
                class => self.class_named(class),
            },
            _ => None,
        }
    }

    fn declared_by(&self, holder: Node<'a>, name: &Name) -> Option<Meaning<'a>> {
        match holder {
            Node::Function(function) => function.descendants().find_map(|node| local(node, name)),
            Node::State(_) => holder.children().into_iter().find_map(|node| local(node, name)),
            Node::Struct(declared) => {
                self.declared(&declared.name)?.member(name).map(Meaning::Symbol)
            }
            _ => None,
        }
    }

    fn state_function(&self, name: &Name) -> Option<Meaning<'a>> {
        let members = self.around().find_map(|node| match node {
            Node::State(state) => Some(&state.members),
            _ => None,
        })?;
        members.iter().find_map(|member| match member {
            Declaration::Function(own) if own.name.text == *name => {
                Some(Meaning::InState(&own.name))
            }
            _ => None,
        })
    }
}

fn local<'a>(node: Node<'a>, name: &Name) -> Option<Meaning<'a>> {
    let (ty, declarators) = match node {
        Node::Parameter(parameter) => (&parameter.ty, std::slice::from_ref(&parameter.declarator)),
        Node::Local(local) => (&local.ty, local.declarators.as_slice()),
        Node::Const(constant) if constant.name.text == *name => {
            return Some(Meaning::LocalConst(constant));
        }
        _ => return None,
    };
    declarators.iter().find(|one| one.name.text == *name).map(|one| Meaning::Local(ty, one))
}
