//! The rule about a member of an object that is surely `None`.

use super::Flow;
use crate::ast::Expr;
use crate::decl::Flag;
use crate::diagnostic::{Finding, findings, quoted};
use crate::semantic::Callee;
use crate::semantic::flow::{Slot, Slots, Step};

impl<'a> Flow<'a, '_> {
    pub(super) fn check_objects(&mut self) {
        let (graph, accessed) = (self.graph, self.graph.accessed);
        let at_start = graph.locals_where(|slot, it| {
            accessed & 1 << slot != 0 && !it.is_parameter() && it.ty().is_reference()
        });
        if at_start | accessed & graph.meeting_none == 0 {
            return;
        }
        let uses = |step| if let Step::Access(slot, _) = step { Some(slot) } else { None };
        for at in graph.uses_on_every_path(at_start, |step, set| self.none_after(step, set), uses) {
            if let Step::Access(slot, object) = graph.steps[at] {
                self.cx.suspect(self.finding(slot, object, at));
            }
        }
    }

    /// The objects that are surely `None` after a step, given those before it.
    #[inline]
    fn none_after(&self, step: Step<'a>, set: Slots) -> Slots {
        let locals = !Slots::MAX.unbounded_shl(self.graph.locals.len() as u32);
        match step {
            Step::Assume { slot, is_none, .. } => set & !(1 << slot) | Slots::from(is_none) << slot,
            Step::Assign(slot, _, value) => {
                set & locals & !(1 << slot) | Slots::from(value.is_none()) << slot
            }
            Step::Update(slot) => set & locals & !(1 << slot),
            Step::Store => set & locals,
            Step::Call(call) if set & !locals != 0 => match self.cx.analysis.callee_of(call) {
                // `Log`, `Max` and their kin change no object.
                Some(Callee::Function(it))
                    if it.class().is_root()
                        && it.has(Flag::Static)
                        && !it.parameters().any(|it| it.is_written()) =>
                {
                    set
                }
                _ => set & locals,
            },
            _ => set,
        }
    }

    /// The reason is the nearest test or assignment above the step `at`.
    fn finding(&self, slot: Slot, object: &Expr, at: usize) -> Finding {
        let (span, name) = (object.span(), quoted(self.cx.text.excerpt(object.span())));
        let reason = self.graph.steps[..at].iter().rev().find_map(|&step| match step {
            Step::Assume { slot: own, test, .. } if own == slot => {
                Some(tested(span, &name, test.span()))
            }
            Step::Assign(own, _, value) if own == slot && value.is_none() => {
                Some(cleared(span, &name, value.span()))
            }
            _ => None,
        });
        reason.unwrap_or_else(|| never_set(span, &name))
    }
}

findings! {
    never_set(name) AccessedNone "{name} is still `None` here", "nothing has been assigned to this",
        "give it an object first, or use the variable that was meant";
    tested(name) AccessedNone "{name} is always `None` here", "this has no members",
        "check the `==`, `!=`, `&&` and `||` of the test", test => "this test shows it";
    cleared(name) AccessedNone "{name} is always `None` here", "this has no members",
        "use the object before the variable is cleared", value => "it is cleared here";
}
