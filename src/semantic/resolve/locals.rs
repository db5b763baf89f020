//! The names that a function or state declares itself, which hide those of its class.

use foldhash::HashMap;

use super::Resolver;
use crate::ast::{self, Declarator, Modifier, Name, Type};
use crate::model::{Slot, Symbol, Ty};
use crate::semantic::analysis::Body;
use crate::semantic::{Local, Target};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Locals<'a> {
    by_name: HashMap<&'a Name, Own<'a>>,
    /// Each with whether any code names it.
    declared: Vec<(Local<'a>, bool)>,
    pub has_unknown_macro: bool,
    /// Whether such a macro stands where it may declare more.
    pub may_be_hidden: bool,
    /// Those of the state around a function.
    outer: Option<Box<Self>>,
}

#[derive(Clone, Copy)]
enum Own<'a> {
    /// With its place among the declared ones.
    Variable(usize, Ty<'a>),
    Constant(Symbol<'a>),
}

impl<'a> Locals<'a> {
    /// What a name means here. A constant's type is left to the caller.
    pub fn get(&self, name: &Name) -> Option<(Target<'a>, Ty<'a>)> {
        match self.by_name.get(name) {
            Some(&Own::Variable(place, ty)) => Some((Target::Local(self.declared[place].0), ty)),
            Some(&Own::Constant(symbol)) => Some((symbol.into(), Ty::UNKNOWN)),
            None => self.outer.as_ref()?.get(name),
        }
    }

    /// The same, for a word in code.
    pub fn take_use(&mut self, name: &Name) -> Option<(Target<'a>, Ty<'a>)> {
        match self.by_name.get(name) {
            Some(&Own::Variable(place, ty)) => {
                let (local, is_used) = &mut self.declared[place];
                *is_used = true;
                Some((Target::Local(*local), ty))
            }
            Some(_) => self.get(name),
            None => self.outer.as_mut()?.take_use(name),
        }
    }
}

impl<'a> Resolver<'a> {
    /// Resolves a function or a state, with locals of its own.
    pub(super) fn body(&mut self, span: Span, resolve: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.locals);
        let had_unknown_macro = outer.has_unknown_macro;
        self.locals.outer = (!outer.by_name.is_empty()).then(|| Box::new(outer));
        resolve(self);
        let Locals { declared, outer, has_unknown_macro, .. } = std::mem::take(&mut self.locals);
        self.locals = outer.map(|outer| *outer).unwrap_or_default();
        self.locals.has_unknown_macro = had_unknown_macro;
        self.out.bodies.push(Body { span, state: self.state, locals: declared, has_unknown_macro });
    }

    /// Declares the parameters and locals, and passes over the code.
    pub(super) fn variables_of(&mut self, function: &'a ast::Function) {
        for ast::Parameter { modifiers, ty, declarator, .. } in &function.parameters {
            self.declare(modifiers, ty, declarator, true);
        }
        for statement in function.body.iter().flat_map(|body| &body.statements) {
            if let ast::Statement::Local(local) = statement {
                self.local(local);
            }
        }
    }

    pub(super) fn local(&mut self, local: &'a ast::Local) {
        self.written_type(&local.ty);
        for declarator in &local.declarators {
            self.declare(&local.modifiers, &local.ty, declarator, false);
        }
    }

    pub(super) fn declare(
        &mut self,
        modifiers: &'a [Modifier],
        written: &'a Type,
        declarator: &'a Declarator,
        is_parameter: bool,
    ) -> Ty<'a> {
        let size = declarator.size.as_deref().and_then(|size| {
            self.constant(size);
            self.out.size_of(size)
        });
        let local = Local { class: self.class, declarator, written, modifiers, size, is_parameter };
        let (Locals { by_name, declared, .. }, ty) = (&mut self.locals, local.ty());
        by_name
            .entry(&declarator.name.text)
            // Code may mean either of two locals of one name.
            .and_modify(|own| {
                if let Own::Variable(_, first) = own {
                    *first = if *first == ty { ty } else { Ty::UNKNOWN };
                }
            })
            .or_insert(Own::Variable(declared.len(), ty));
        declared.push((local, false));
        self.refer(&declarator.name, Target::Local(local));
        ty
    }

    /// Another function may have a constant of the same name.
    pub(super) fn local_constant(&mut self, constant: &'a ast::Const) {
        if let Some(symbol) = self.declared(&constant.name, |slot| matches!(slot, Slot::Const(_))) {
            self.locals.by_name.insert(&constant.name.text, Own::Constant(symbol));
        }
        constant.value.iter().for_each(|value| self.constant(value));
    }
}
