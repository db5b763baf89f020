//! Lays statements out as blocks, and joins those by their jumps.

use foldhash::HashMap;

use super::{Block, BlockId, END, ENTRY, EXIT, Graph, Loop, Step};
use crate::ast::{Case, Expr, If, Jump, JumpKind, LiteralValue, Name, Statement};
use crate::semantic::Analysis;

pub(super) struct Builder<'a, 'g> {
    pub graph: &'g mut Graph<'a>,
    pub analysis: &'g Analysis<'a>,
    is_state: bool,
    /// The block that takes the next step.
    current: BlockId,
    /// The loops and switches around the next step, outermost first.
    open: Vec<Open>,
    /// Each label's block, and whether the label has been passed.
    labels: HashMap<&'a Name, (BlockId, bool)>,
    /// How many `return`, `goto` and `stop` statements there have been.
    leaps: usize,
    /// How many operands are open.
    pub depth: usize,
    pub has_unknown_part: bool,
}

struct Open {
    after: BlockId,
    is_left: bool,
    /// For a loop, where `continue` leads. For a switch, the block that makes its next comparison.
    again: BlockId,
    is_switch: bool,
}

/// The parts that the four kinds of loop are made of.
struct Round<'a> {
    before: Option<&'a Expr>,
    body: &'a Statement,
    step: &'a [Statement],
    until: Option<&'a Expr>,
}

impl<'a, 'g> Builder<'a, 'g> {
    pub fn new(graph: &'g mut Graph<'a>, analysis: &'g Analysis<'a>, is_state: bool) -> Self {
        graph.blocks.resize(EXIT + 1, Block::default());
        graph.order.push(ENTRY);
        let (open, labels) = Default::default();
        Self {
            graph,
            analysis,
            is_state,
            current: ENTRY,
            open,
            labels,
            leaps: 0,
            depth: 0,
            has_unknown_part: false,
        }
    }

    pub fn code(mut self, code: &'a [Statement]) -> Option<()> {
        self.all(code);
        self.go_on_at(END);
        self.go_on_at(EXIT);
        // A state may jump to a label of its parent.
        for &(block, _) in self.labels.values().filter(|(_, is_passed)| !is_passed) {
            self.is_state.then_some(())?;
            self.graph.blocks[block].next[0] = Some(EXIT);
        }
        (!self.has_unknown_part).then_some(())
    }

    pub fn new_block(&mut self) -> BlockId {
        self.graph.blocks.push(Block::default());
        self.graph.blocks.len() - 1
    }

    #[inline(always)]
    pub fn push(&mut self, step: Step<'a>) {
        match step {
            Step::Access(slot, _) => self.graph.accessed |= 1 << slot,
            Step::Assume { slot, .. } => self.graph.meeting_none |= 1 << slot,
            Step::Assign(slot, _, value) if value.is_none() => self.graph.meeting_none |= 1 << slot,
            Step::Call(call) => self.graph.calls.push(call),
            _ => {}
        }
        self.graph.steps.push(step);
        self.graph.blocks[self.current].steps.end += 1;
    }

    /// Ends the current block. The next step needs a block to be entered.
    pub fn branch(&mut self, next: [BlockId; 2]) {
        self.graph.blocks[self.current].next =
            [Some(next[0]), (next[0] != next[1]).then_some(next[1])];
    }

    pub fn enter(&mut self, block: BlockId) {
        let start = self.graph.steps.len();
        (self.current, self.graph.blocks[block].steps) = (block, start..start);
        self.graph.order.push(block);
    }

    pub fn go_on_at(&mut self, block: BlockId) {
        self.branch([block; 2]);
        self.enter(block);
    }

    /// What follows a jump has no way into it.
    fn jump_to(&mut self, block: BlockId) {
        self.branch([block; 2]);
        let rest = self.new_block();
        self.enter(rest);
    }

    fn all(&mut self, code: &'a [Statement]) {
        code.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Local(_) | Statement::Declaration(_) | Statement::Empty(_) => return,
            Statement::Block(block) => return self.all(&block.statements),
            Statement::Case(case) => return self.case(case),
            Statement::Label(label) => return self.label(&label.name.text),
            _ => self.push(Step::Statement(statement)),
        }
        let round = |before, body, until| Round { before, body, step: &[], until };
        match statement {
            Statement::Assignment(assignment) => self.assignment(assignment),
            Statement::Expression(effect) => self.expression(&effect.expression),
            Statement::If(choice) => self.choice(choice),
            Statement::While(it) => {
                self.repeat(statement, round(Some(&it.condition), &it.body, it.until.as_ref()))
            }
            Statement::DoUntil(it) => match &it.condition {
                Some(until) => self.repeat(statement, round(None, &it.body, Some(until))),
                // No compiler documents what such a block does.
                None => self.has_unknown_part = true,
            },
            Statement::For(it) => {
                self.all(&it.init);
                self.repeat(
                    statement,
                    Round { step: &it.step, ..round(it.condition.as_ref(), &it.body, None) },
                )
            }
            Statement::Foreach(it) => self.repeat(statement, round(None, &it.body, None)),
            Statement::Switch(switch) => {
                self.expression(&switch.subject);
                let [first, after] = [(); 2].map(|()| self.new_block());
                self.jump_to(first);
                self.open.push(Open { after, is_left: false, again: first, is_switch: true });
                self.all(&switch.body.statements);
                let unmatched = self.open.pop().map_or(first, |open| open.again);
                self.branch([after; 2]);
                self.enter(unmatched);
                self.go_on_at(after);
            }
            Statement::Jump(jump) => self.jump(jump),
            Statement::Assert(assert) => {
                // A failed assertion ends the game, so it is a way out that returns nothing.
                let holds = self.new_block();
                self.test(&assert.condition, [holds, EXIT]);
                self.enter(holds);
            }
            Statement::Delete(delete) => self.update(&delete.object),
            _ => self.has_unknown_part = true,
        }
    }

    fn choice(&mut self, choice: &'a If) {
        let after = self.new_block();
        for branch in &choice.branches {
            let [then, otherwise] = [(); 2].map(|()| self.new_block());
            self.condition(&branch.condition, [then, otherwise]);
            self.enter(then);
            self.statement(&branch.body);
            self.branch([after; 2]);
            self.enter(otherwise);
        }
        choice.otherwise.iter().for_each(|body| self.statement(body));
        self.go_on_at(after);
    }

    fn repeat(&mut self, statement: &'a Statement, Round { before, body, step, until }: Round<'a>) {
        let [top, inside, again, after] = [(); 4].map(|()| self.new_block());
        self.go_on_at(top);
        let (start, leaps) = (self.graph.steps.len(), self.leaps);
        match (before, statement) {
            (Some(condition), _) => self.test(condition, [inside, after]),
            (_, Statement::Foreach(each)) => {
                self.expression(&each.iterator);
                self.branch([inside, after]);
            }
            _ => self.branch([inside; 2]),
        }
        self.graph.may_be_endless |= matches!(statement, Statement::For(_)) && before.is_none();
        self.enter(inside);
        let body_start = self.graph.steps.len();
        self.open.push(Open { after, is_left: false, again, is_switch: false });
        self.statement(body);
        let is_left = self.open.pop().is_some_and(|open| open.is_left);
        let body = body_start..self.graph.steps.len();
        self.go_on_at(again);
        self.all(step);
        match until {
            Some(condition) => self.test(condition, [after, top]),
            None => self.branch([top; 2]),
        }
        let (steps, has_exit) = (start..self.graph.steps.len(), is_left || self.leaps > leaps);
        let condition = before.xor(until);
        self.graph.loops.push(Loop { statement, condition, steps, body, top, after, has_exit });
        self.enter(after);
    }

    /// The test of a loop, which may be constant. A constant `if` only turns code off, and keeps both ways.
    fn test(&mut self, condition: &'a Expr, [then, otherwise]: [BlockId; 2]) {
        let value = |it: &Expr| self.analysis.value_of(it.ungrouped());
        let truth = match condition.ungrouped() {
            Expr::Binary(it)
                if it.operator.symbol == "==" && matches!(it.left, Expr::Literal(_)) =>
            {
                value(&it.left).zip(value(&it.right)).map(|(a, b)| a == b)
            }
            Expr::Literal(_) | Expr::Ident(_) => match value(condition) {
                Some(LiteralValue::Bool(truth)) => Some(truth),
                _ => None,
            },
            _ => None,
        };
        match truth {
            Some(truth) => {
                self.graph.may_be_endless = true;
                self.branch([if truth { then } else { otherwise }; 2])
            }
            None => self.condition(condition, [then, otherwise]),
        }
    }

    fn case(&mut self, case: &'a Case) {
        let Some(place) = self.open.iter().rposition(|open| open.is_switch) else {
            return self.has_unknown_part = true;
        };
        let [body, next] = [(); 2].map(|()| self.new_block());
        self.branch([body; 2]);
        let comparison = std::mem::replace(&mut self.open[place].again, next);
        self.enter(comparison);
        case.value.iter().for_each(|value| self.expression(value));
        self.branch([body, if case.value.is_some() { next } else { body }]);
        self.enter(body);
    }

    fn block_of(&mut self, label: &'a Name) -> &mut (BlockId, bool) {
        let blocks = &mut self.graph.blocks;
        self.labels.entry(label).or_insert_with(|| {
            blocks.push(Block::default());
            (blocks.len() - 1, false)
        })
    }

    fn label(&mut self, name: &'a Name) {
        let (block, is_passed) = self.block_of(name);
        let (block, is_repeated) = (*block, std::mem::replace(is_passed, true));
        if is_repeated {
            return self.has_unknown_part = true;
        }
        self.graph.entries.extend(self.is_state.then_some(block));
        self.go_on_at(block);
    }

    fn jump(&mut self, jump: &'a Jump) {
        let target = match (jump.kind, jump.value.as_ref().map(Expr::ungrouped)) {
            (JumpKind::Break, _) => self.open.last_mut().map(|open| {
                open.is_left = true;
                open.after
            }),
            (JumpKind::Continue, _) => {
                self.open.iter().rfind(|it| !it.is_switch).map(|it| it.again)
            }
            (JumpKind::Goto, Some(Expr::Ident(word))) => Some(self.block_of(&word.text).0),
            (JumpKind::Goto, Some(Expr::Literal(it))) => match &it.value {
                LiteralValue::Name(name) => Some(self.block_of(name).0),
                _ => None,
            },
            (JumpKind::Goto, _) if !self.is_state => None,
            (_, value) => {
                value.into_iter().for_each(|value| self.expression(value));
                Some(EXIT)
            }
        };
        self.leaps += usize::from(!matches!(jump.kind, JumpKind::Break | JumpKind::Continue));
        self.graph.may_be_endless |= jump.kind == JumpKind::Goto;
        self.has_unknown_part |= target.is_none();
        self.jump_to(target.unwrap_or(EXIT));
    }
}
