//! Rules about a local that is read before any assignment, and about a value that is never read.

use foldhash::HashSet;

use super::Flow;
use crate::ast::{Expr, Name, Node, Tree};
use crate::diagnostic::{Code, findings, quoted};
use crate::semantic::flow::{Slots, Step};

impl Flow<'_, '_> {
    pub(super) fn check_values(&mut self) {
        let levels = self.cx.options.levels;
        if self.graph.locals.is_empty() || self.cx.class.is_fragment() {
            return;
        }
        if levels.asks_for(Code::UnassignedLocal) {
            self.check_reads();
        }
        if levels.asks_for(Code::UnreadValue) {
            self.check_assignments();
        }
    }

    fn check_reads(&mut self) {
        let graph = self.graph;
        let at_start =
            graph.locals.iter().rev().fold(0, |set, it| {
                set << 1 | Slots::from(!it.is_parameter() && !it.ty().is_dynamic())
            });
        let after =
            |step: Step<'_>, set: Slots| step.written().map_or(set, |slot| set & !(1 << slot));
        let (sets, mut reported): (_, Slots) = (graph.on_every_path(at_start, after), 0);
        for &block in &graph.order {
            let Some(mut set) = sets[block] else { continue };
            for at in graph.blocks[block].steps.clone() {
                if let Step::Read(slot, word) = graph.steps[at]
                    && set & !reported & 1 << slot != 0
                {
                    reported |= 1 << slot;
                    let is_accessed = matches!(graph.steps.get(at + 1), Some(&Step::Access(own, _)) if own == slot);
                    // `objects` reports that.
                    if !(is_accessed && graph.locals[slot].ty().is_reference()) {
                        self.cx.suspect(unassigned(word.span, quoted(&word.text)));
                    }
                }
                set = after(graph.steps[at], set);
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
    unassigned(name) UnassignedLocal "{name} is read before anything is assigned to it",
        "this is still zero, empty or `None`", "assign it first, or use the variable that was meant";
    unread(name) UnreadValue "this value of {name} is never read", "assigned in vain",
        "use the value, or remove the assignment";
}
