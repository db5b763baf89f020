//! Statements, and the types that they call for.

use super::Resolver;
use crate::ast::{Builtin, Declaration, Expr, Ident, Jump, JumpKind, Literal, LiteralValue};
use crate::ast::{Name, Node, Statement, Tree};
use crate::model::{Class, Slot, State, Ty};
use crate::semantic::{Site, Sought, Target};

/// What the `switch` around a statement compares.
type Subject<'a> = Option<(&'a Expr, Ty<'a>)>;

impl<'a> Resolver<'a> {
    pub(super) fn function_code(&mut self, code: &'a [Statement]) {
        self.code = Some(code);
        self.statements(code);
        (self.code, self.labels) = (None, None);
    }

    pub(super) fn statements(&mut self, code: &'a [Statement]) {
        let is_declaration = |own: &&Statement| {
            matches!(own, Statement::Local(_) | Statement::Empty(_) | Statement::Declaration(_))
        };
        self.locals.may_be_hidden =
            code.iter().find(|own| !is_declaration(own)).is_some_and(Statement::ends_in_macro);
        // A local that is declared late has its own report.
        let (declarations, rest) =
            (code.iter().filter(is_declaration), code.iter().filter(|own| !is_declaration(own)));
        declarations.chain(rest).for_each(|statement| self.statement(statement, None));
    }

    fn all(&mut self, code: &'a [Statement], subject: Subject<'a>) {
        code.iter().for_each(|statement| self.statement(statement, subject));
    }

    fn statement(&mut self, statement: &'a Statement, subject: Subject<'a>) {
        match statement {
            Statement::Local(local) => self.local(local),
            Statement::Block(block) => self.all(&block.statements, subject),
            Statement::Assignment(assignment) => {
                let (target, wanted) =
                    (&assignment.target, self.expression(&assignment.target, None));
                self.demand(&assignment.value, wanted, Site::Assignment { target });
            }
            Statement::Expression(statement) => self.effect(&statement.expression),
            Statement::If(choice) => {
                for branch in &choice.branches {
                    self.condition(&branch.condition);
                    self.statement(&branch.body, subject);
                }
                choice.otherwise.iter().for_each(|body| self.statement(body, subject));
            }
            Statement::While(repeat) => {
                self.condition(&repeat.condition);
                self.statement(&repeat.body, subject);
            }
            Statement::DoUntil(repeat) => {
                self.statement(&repeat.body, subject);
                repeat.condition.iter().for_each(|condition| self.condition(condition));
            }
            Statement::For(repeat) => {
                self.all(&repeat.init, subject);
                repeat.condition.iter().for_each(|condition| self.condition(condition));
                self.all(&repeat.step, subject);
                self.statement(&repeat.body, subject);
            }
            Statement::Foreach(repeat) => {
                self.iterator(&repeat.iterator);
                self.statement(&repeat.body, subject);
            }
            Statement::Switch(switch) => {
                let ty = self.expression(&switch.subject, None);
                self.all(&switch.body.statements, Some((&switch.subject, ty)));
            }
            Statement::Case(case) => match (&case.value, subject) {
                (Some(value), Some((subject, ty))) => {
                    _ = self.demand(value, ty, Site::Case { subject })
                }
                (Some(value), None) => _ = self.expression(value, Some(Ty::UNKNOWN)),
                (None, _) => {}
            },
            Statement::Label(label) => {
                self.refer(&label.name, Target::label(self.class, &label.name))
            }
            Statement::Jump(jump) => self.jump(jump),
            Statement::Assert(assert) => self.condition(&assert.condition),
            Statement::Declaration(local) => {
                if let Declaration::Const(constant) = &local.declaration {
                    self.local_constant(constant);
                }
            }
            Statement::Empty(_) | Statement::Invalid(_) => {}
        }
    }

    pub(super) fn condition(&mut self, condition: &'a Expr) {
        self.demand(condition, Builtin::Bool.into(), Site::Condition);
    }

    fn jump(&mut self, jump: &'a Jump) {
        let Some(value) = &jump.value else { return };
        match (jump.kind, self.result) {
            (JumpKind::Goto, _) => self.goto(value),
            (_, Some((ty, declared))) => _ = self.demand(value, ty, Site::Return { declared }),
            (_, None) => _ = self.expression(value, Some(Ty::UNKNOWN)),
        }
    }

    /// A function's label is a word. A state's is any expression that gives a name.
    fn goto(&mut self, value: &'a Expr) {
        match (value.ungrouped(), self.code, self.state) {
            (Expr::Ident(word), Some(code), _) => match self.function_label(code, &word.text) {
                Some(label) => self.refer(word, Target::label(self.class, label)),
                None => self.label_or_name(value, word, None),
            },
            (Expr::Ident(word), None, Some(state)) => match label_of(state, &word.text) {
                Some(label) => self.refer(word, label),
                None => self.label_or_name(value, word, Some(state)),
            },
            (Expr::Ident(_), None, None) => {}
            (inner, code, state) => {
                self.demand(value, Builtin::Name.into(), Site::Operand);
                if let (Expr::Literal(literal), None, Some(state)) = (inner, code, state) {
                    self.state_label(literal, state);
                }
            }
        }
    }

    fn label_or_name(&mut self, value: &'a Expr, word: &Ident, state: Option<State<'a>>) {
        let is_value = self.locals.get(&word.text).is_some()
            || self.class.in_scope(&word.text, Slot::is_value).is_some();
        if is_value {
            self.demand(value, Builtin::Name.into(), Site::Operand);
        } else if state.is_none() || self.surely_lacks(&word.text) {
            self.miss(word, Sought::Label { of: state });
        }
    }

    fn function_label(&mut self, code: &'a [Statement], name: &Name) -> Option<&'a Ident> {
        let labels = self.labels.get_or_insert_with(|| {
            let named = |node: Node<'a>| match node {
                Node::Label(label) => Some((&label.name.text, &label.name)),
                _ => None,
            };
            code.descendants().filter_map(named).collect()
        });
        labels.get(name).copied()
    }

    /// The game looks for the label in the object's own state, which may lie below this one.
    pub(super) fn state_label(&mut self, literal: &'a Literal, state: State<'a>) {
        let Literal { value: LiteralValue::Name(name), span } = literal else { return };
        if let Some(label) = label_of(state, name) {
            return self.refer(literal, label);
        }
        let is_below = |(class, slot): (Class<'a>, Slot)| match slot {
            Slot::Label(index) => class.states().nth(index as usize).is_some_and(|other| {
                other.lineage().any(|own| own.name().eq_ignore_ascii_case(state.name()))
            }),
            _ => false,
        };
        if *name != "None"
            && state.is_whole()
            && state.class().is_complete()
            && !self.class.declarers(name).any(is_below)
        {
            self.miss_at(name, *span, Sought::Label { of: Some(state) });
        }
    }
}

fn label_of<'a>(state: State<'a>, name: &Name) -> Option<Target<'a>> {
    let owner = state.owner_of_label(name)?;
    let label = owner.labels().iter().find(|label| label.text == *name)?;
    Some(Target::label(owner.class(), label))
}
