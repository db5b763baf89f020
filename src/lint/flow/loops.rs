//! Rules about the counters and the conditions of loops.

use super::Flow;
use crate::ast::{Expr, For, Ident, Index, Node, Statement, Tree};
use crate::diagnostic::{Finding, findings, quoted};
use crate::model::{ArrayKind, Symbol};
use crate::semantic::flow::{Loop, Slot, Step};
use crate::semantic::{Callee, Target};

/// The parts of `for (I = Start; I < Bound; I++)`.
struct Counter<'a> {
    slot: Slot,
    word: &'a Ident,
    start: &'a Expr,
    comparison: &'a str,
    bound: &'a Expr,
}

impl<'a> Flow<'a, '_> {
    /// Says whether a loop was found not to end.
    pub(super) fn check_loops(&mut self) -> bool {
        let mut has_endless = false;
        for repeat in &self.graph.loops {
            let counted = match repeat.statement {
                Statement::For(it) => self.counter(it).map(|counter| (counter, &it.step[..])),
                _ => None,
            };
            let endless =
                counted.as_ref().and_then(|(counter, step)| self.bad_step(repeat, counter, step));
            let endless = endless.or_else(|| self.fixed_condition(repeat));
            has_endless |= endless.is_some();
            let past_end =
                || counted.and_then(|(counter, step)| self.past_end(repeat, &counter, step));
            endless.or_else(past_end).into_iter().for_each(|finding| self.cx.suspect(finding));
        }
        has_endless
    }

    fn local(&self, expression: &'a Expr) -> Option<(Slot, &'a Ident)> {
        self.graph.local(self.cx.analysis, expression)
    }

    fn counter(&self, repeat: &'a For) -> Option<Counter<'a>> {
        let ([Statement::Assignment(init)], Expr::Binary(test)) =
            (&repeat.init[..], repeat.condition.as_ref()?.ungrouped())
        else {
            return None;
        };
        let (slot, word) = self.local(&test.left)?;
        let (comparison, start) = (test.operator.symbol.as_str(), &init.value);
        (self.local(&init.target)?.0 == slot && matches!(comparison, "<" | "<=" | ">" | ">="))
            .then_some(Counter { slot, word, start, comparison, bound: &test.right })
    }

    /// The local of `I++` or `I--`, and whether it goes up.
    fn stepped(&self, step: &'a [Statement]) -> Option<(Slot, &'a Ident, bool)> {
        let [Statement::Expression(step)] = step else { return None };
        let Expr::Unary(step) = &step.expression else { return None };
        let (slot, word) = self.local(&step.operand)?;
        matches!(step.operator.symbol.as_str(), "++" | "--").then_some((
            slot,
            word,
            step.operator.symbol == "++",
        ))
    }

    fn writes(&self, steps: &std::ops::Range<usize>, slot: Slot) -> bool {
        self.graph.written_in(steps) & 1 << slot != 0
    }

    fn bad_step(
        &self,
        repeat: &Loop<'a>,
        counter: &Counter<'a>,
        step: &'a [Statement],
    ) -> Option<Finding> {
        let (slot, word, goes_up) = self.stepped(step)?;
        let name = quoted(&counter.word.text);
        if slot != counter.slot {
            let is_bound = |node: Node<'a>| matches!(node, Node::Ident(it) if it.text == word.text);
            return (!self.writes(&repeat.steps, counter.slot)
                && !counter.bound.descendants().any(is_bound))
            .then(|| other_counter(word.span, name, quoted(&word.text), counter.word.span));
        }
        let moves_away = goes_up == counter.comparison.starts_with('>');
        (moves_away && !self.writes(&repeat.body, slot))
            .then(|| wrong_way(step[0].span(), name, counter.word.span))
    }

    /// `while (I < 8)`, where nothing changes `I` and nothing leaves the loop.
    fn fixed_condition(&self, repeat: &Loop<'a>) -> Option<Finding> {
        let condition = repeat.condition.filter(|_| !repeat.has_exit)?;
        let (analysis, written, mut first) =
            (self.cx.analysis, self.graph.written_in(&repeat.steps), None);
        // This spares the walk of most tests.
        if matches!(condition, Expr::Binary(test) if self.local(&test.left).is_some_and(|(slot, _)| written & 1 << slot != 0))
        {
            return None;
        }
        let is_fixed = |node: Node<'a>| match node {
            Node::Ident(word) => match self.graph.slot_of(analysis, word) {
                Some(slot) => {
                    first.get_or_insert(word);
                    written & 1 << slot == 0
                }
                None => matches!(analysis.target_of(word), Some(Target::Symbol(Symbol::Const(_)))),
            },
            Node::Literal(_) | Node::Group(_) | Node::Binary(_) | Node::Unary(_) => true,
            _ => false,
        };
        // Only the engine's own operators are known to give the same answer each time.
        (condition.descendants().all(is_fixed) && analysis.is_pure(condition)).then_some(())?;
        Some(unchanged(condition.span(), quoted(&first?.text)))
    }

    /// `for (I = 0; I <= List.Length; I++)` or `for (I = List.Length; I >= 0; I--)`, with a `List[I]`.
    fn past_end(
        &self,
        repeat: &Loop<'a>,
        counter: &Counter<'a>,
        step: &'a [Statement],
    ) -> Option<Finding> {
        let (slot, _, goes_up) = self.stepped(step).filter(|it| it.0 == counter.slot)?;
        let (highest, is_reached) = if goes_up {
            (counter.bound, counter.comparison == "<=")
        } else {
            (counter.start, true)
        };
        let is_guard = |step: &&Step<'a>| matches!(step, Step::Compare(own) if *own == slot);
        let unguarded =
            self.graph.steps[repeat.body.clone()].iter().take_while(|step| !is_guard(step));
        let number = self.cx.analysis.value_of(highest).and_then(|it| it.whole_number());
        let number = number.map(|number| number.saturating_sub(i32::from(!is_reached)));
        let is_outside =
            |element: &Index| match (self.cx.analysis.type_of(&element.array).array(), number) {
                (Some(ArrayKind::Static), Some(number)) => self
                    .cx
                    .analysis
                    .named_by(&element.array)
                    .and_then(Target::size)
                    .is_some_and(|size| (1..=number).contains(&size)),
                _ => is_reached && self.is_length_of(highest, &element.array),
            };
        let element = unguarded.into_iter().find_map(|step| match *step {
            Step::Index(own, element) if own == slot && is_outside(element) => Some(element),
            _ => None,
        })?;
        let array = quoted(self.cx.text.excerpt(element.array.span()));
        (!self.writes(&repeat.body, slot)).then(|| overrun(highest.span(), array, element.span))
    }

    fn is_length_of(&self, length: &Expr, array: &Expr) -> bool {
        let analysis = self.cx.analysis;
        match length.ungrouped() {
            Expr::Member(access) => {
                access.member.text == "Length" && analysis.is_same_place(&access.object, array)
            }
            Expr::Call(call) if matches!(analysis.callee_of(call), Some(Callee::ArrayCount)) => {
                call.arguments.first().is_some_and(|counted| analysis.is_same_place(counted, array))
            }
            _ => false,
        }
    }
}

findings! {
    other_counter(counter, stepped) EndlessLoop "this loop tests {counter}, and steps {stepped}",
        "expected {counter}", "step the variable that the loop tests", test => "nothing in the loop changes this";
    wrong_way(counter) EndlessLoop "{counter} moves away from the end of its loop", "this goes the wrong way",
        "swap `++` and `--`, or turn the test around", test => "it is tested here";
    unchanged(name) EndlessLoop "once this loop runs, nothing ends it", "no round changes {name}",
        "change the variable inside the loop, or leave with `break`";
    overrun(array) ReadPastEnd "this loop goes past the end of {array}", "the counter gets too large",
        "the last index is one less than the number of elements", element => "it is used here";
}
