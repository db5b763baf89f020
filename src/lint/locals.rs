//! The names that a function or state declares itself, which hide those of its class.

use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashMap;

use super::question::{Place, Root};
use crate::ast::{Declarator, Expr, Ident, Literal, LiteralValue, Name, Type};
use crate::model::Variable;

#[derive(Default)]
pub(super) struct Locals<'a> {
    of_function: HashMap<&'a Name, Own<'a>>,
    of_state: HashMap<&'a Name, Own<'a>>,
    /// Copies that outlive the tree, by the address of the original: one each, however many questions ask.
    types: RefCell<HashMap<*const Type, Arc<Type>>>,
    variables: RefCell<HashMap<*const Declarator, Arc<Variable>>>,
}

#[derive(Clone, Copy)]
pub(super) enum Own<'a> {
    Variable(&'a Type, &'a Declarator),
    Constant,
}

impl<'a> Locals<'a> {
    pub fn declare(&mut self, ty: &'a Type, declarator: &'a Declarator, is_in_function: bool) {
        let scope = if is_in_function { &mut self.of_function } else { &mut self.of_state };
        scope.insert(&declarator.name.text, Own::Variable(ty, declarator));
    }

    pub fn declare_constant(&mut self, name: &'a Name) {
        self.of_function.insert(name, Own::Constant);
    }

    pub fn leave_function(&mut self) {
        // Clearing costs the capacity, which one huge function would leave to all the others.
        if self.of_function.capacity() > 256 {
            self.of_function = HashMap::default()
        } else {
            self.of_function.clear()
        }
    }

    pub fn leave_state(&mut self) {
        self.of_state = HashMap::default();
    }

    pub fn get(&self, name: &Name) -> Option<Own<'a>> {
        self.of_function.get(name).or_else(|| self.of_state.get(name)).copied()
    }

    /// The bare word, if it is not one of the function's own.
    pub fn outer_word<'e>(&self, expression: &'e Expr) -> Option<&'e Ident> {
        expression.as_ident().filter(|word| self.get(&word.text).is_none())
    }

    /// The way to the variable that an expression stands for.
    pub fn place(&self, expression: &Expr) -> Option<Place> {
        let (mut members, mut step) = (Vec::new(), expression);
        let root = loop {
            step = match step {
                Expr::Index(access) => &access.array,
                Expr::Member(access)
                    if matches!(
                        &access.object,
                        Expr::Literal(Literal { value: LiteralValue::SelfRef, .. })
                    ) =>
                {
                    break Root::Member(access.member.text.clone());
                }
                Expr::Member(access) if members.len() < 8 => {
                    if let cast @ Expr::Call(_) = access.object.ungrouped() {
                        let class = class_named_by(cast)?;
                        break Root::OfClass(Box::new((class.clone(), access.member.text.clone())));
                    }
                    members.push(access.member.text.clone());
                    &access.object
                }
                Expr::Scoped(access) if access.object.is_none() => {
                    break Root::Member(access.member.text.clone());
                }
                Expr::Scoped(access) => {
                    let class = class_named_by(access.object.as_ref()?)?;
                    break Root::OfClass(Box::new((class.clone(), access.member.text.clone())));
                }
                Expr::Ident(word) => match self.get(&word.text) {
                    Some(Own::Variable(ty, declarator)) => {
                        break Root::Local(self.variable(ty, declarator)?);
                    }
                    Some(Own::Constant) => return None,
                    None => break Root::Member(word.text.clone()),
                },
                _ => return None,
            };
        };
        members.reverse();
        Some(Place { root, members, is_indexed: matches!(expression, Expr::Index(_)) })
    }

    fn variable(&self, ty: &'a Type, declarator: &'a Declarator) -> Option<Arc<Variable>> {
        // A size that names a function's constant means nothing to the model.
        if declarator.size.as_ref().and_then(|size| self.get(&size.as_ident()?.text)).is_some() {
            return None;
        }
        let copy = || {
            let ty = Arc::clone(
                self.types.borrow_mut().entry(ty).or_insert_with(|| Arc::new(ty.clone())),
            );
            Arc::new(Variable::local(ty, declarator))
        };
        Some(Arc::clone(self.variables.borrow_mut().entry(declarator).or_insert_with(copy)))
    }
}

/// The `Lamp` of `class'Lamp'`, `class<Lamp>(Kind)` or what may be the cast `Lamp(Owner)`.
fn class_named_by(object: &Expr) -> Option<&Name> {
    match object.ungrouped() {
        Expr::Literal(Literal { value: LiteralValue::Object(class), .. }) => class.path.last(),
        Expr::Cast(cast) => match &cast.ty {
            Type::Class(class) => Some(&class.limit.as_ref()?.name.text),
            _ => None,
        },
        Expr::Call(call) if call.arguments.len() == 1 => Some(&call.callee.as_ident()?.text),
        _ => None,
    }
}
