//! Rules about the uses of a local: a read before any assignment, a value that is never read, and a call by its name.

use foldhash::HashSet;

use super::Flow;
use crate::ast::{Expr, Name, Node, Tree};
use crate::diagnostic::{Code, findings, quoted};
use crate::semantic::flow::{Slots, Step};
use crate::semantic::{Callee, Target};

impl Flow<'_, '_> {
    pub(super) fn check_values(&mut self) {
        let levels = self.cx.options.levels;
        if self.graph.locals.is_empty() || self.cx.class.is_fragment() {
            return;
        }
        self.check_calls();
        if levels.asks_for(Code::UnassignedLocal) {
            self.check_reads();
        }
        if levels.asks_for(Code::UnreadValue) {
            self.check_assignments();
        }
    }

    /// A call of a function that has a local's name.
    fn check_calls(&mut self) {
        let (graph, analysis) = (self.graph, self.cx.analysis);
        for &call in &graph.calls {
            if let Expr::Ident(word) = &call.callee
                && let Some(&local) =
                    graph.locals.iter().find(|it| it.declarator().name.text == word.text)
                && matches!(analysis.callee_of(call), Some(Callee::Function(it)) if !it.is_delegate())
            {
                self.cx.report(
                    hidden_by_local(word.span, quoted(&word.text))
                        .declared_here(Target::Local(local)),
                );
            }
        }
    }

    fn check_reads(&mut self) {
        let graph = self.graph;
        let at_start = graph.locals_where(|_, it| !it.is_parameter() && !it.ty().is_dynamic());
        let after =
            |step: Step<'_>, set: Slots| step.written().map_or(set, |slot| set & !(1 << slot));
        let uses = |step| if let Step::Read(slot, _) = step { Some(slot) } else { None };
        for at in graph.uses_on_every_path(at_start, after, uses) {
            // `objects` reports the use of a member.
            if let Step::Read(slot, word) = graph.steps[at]
                && !(matches!(graph.steps.get(at + 1), Some(Step::Access(..)))
                    && graph.locals[slot].ty().is_reference())
            {
                self.cx.suspect(unassigned(word.span, quoted(&word.text)));
            }
        }
    }

    fn check_assignments(&mut self) {
        let graph = self.graph;
        let needed_before = |needed: Slots, step: &Step<'_>| match *step {
            Step::Read(slot, _) | Step::Update(slot) => needed | 1 << slot,
            Step::Assign(slot, ..) => needed & !(1 << slot),
            _ => needed,
        };
        let sets = graph
            .backward(|block, set| graph.steps_of(block).iter().rev().fold(set, needed_before));
        let (reached, mut skipped) = (graph.reached(|_| false), None);
        let ever_read = graph.steps.iter().fold(0, |set, step| set | needed_before(0, step));
        for block in graph.order.iter().copied().filter(|&block| reached[block]) {
            let mut needed = sets[block];
            for step in graph.steps_of(block).iter().rev() {
                if let Step::Assign(slot, word, value) = *step
                    && needed & 1 << slot == 0
                    && (ever_read & 1 << slot == 0 || !is_starting_value(value))
                    && !skipped
                        .get_or_insert_with(|| {
                            HashSet::<Name>::from_iter(self.cx.text.skipped_words(self.span))
                        })
                        .contains(&word.text)
                {
                    let finding = unread(word.span, quoted(&word.text));
                    self.cx.suspect(match graph.locals[slot].is_parameter() {
                        true => finding.help("the caller sees it only if the parameter is `out`"),
                        false => finding,
                    });
                }
                needed = needed_before(needed, step);
            }
        }
    }
}

/// `Count = 0;` before the real value is a habit, and no slip.
fn is_starting_value(value: &Expr) -> bool {
    !value.descendants().any(|node| matches!(node, Node::Ident(_)))
}

findings! {
    hidden_by_local(name) HiddenFunction "a local hides the function {name}",
        "the compiler may take this for the local", "rename the local";
    unassigned(name) UnassignedLocal "{name} is read before anything is assigned to it",
        "this is still zero, empty or `None`", "assign it first, or use the variable that was meant";
    unread(name) UnreadValue "this value of {name} is never read", "assigned in vain",
        "use the value, or remove the assignment";
}
