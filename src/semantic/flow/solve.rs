//! What holds on the paths of a graph. Each answer visits a block a bounded number of times.

use super::{BlockId, ENTRY, Graph, Slot, Slots, Step};
use crate::limits;

impl<'a> Graph<'a> {
    /// For each block, whether a path leads there. No path goes on past a block that `ends` it.
    pub fn reached(&self, ends: impl Fn(BlockId) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.blocks.len()];
        let mut pending = Vec::from_iter(self.entries.iter().copied().chain([ENTRY]));
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut reached[block], true) && !ends(block) {
                pending.extend(self.next(block));
            }
        }
        reached
    }

    /// For each block, whether a path leads from it to a goal.
    pub fn leads_to(&self, is_goal: impl Fn(BlockId) -> bool) -> Vec<bool> {
        let sets = self.backward(|block, after| after | Slots::from(is_goal(block)));
        (0..self.blocks.len()).map(|block| sets[block] != 0 || is_goal(block)).collect()
    }

    /// For each slot, the first step that `uses` it while it is in the set on every path. `after` gives
    /// the set after a step, and only a test or an assignment may add to it.
    ///
    /// A sweep follows the text, and only a jump back calls for another. A set only shrinks, so a sweep
    /// without a use is the last. Code that takes more sweeps than loops can nest gives no answer.
    pub fn uses_on_every_path(
        &self,
        start: Slots,
        after: impl Fn(Step<'a>, Slots) -> Slots,
        uses: impl Fn(Step<'a>) -> Option<Slot>,
    ) -> Vec<usize> {
        // Each block's set, and whether it has changed since the block was passed.
        let mut sets = vec![(None, false); self.blocks.len()];
        self.entries.iter().for_each(|&entry| sets[entry].0 = Some(0));
        sets[ENTRY].0 = Some(start);
        for _ in 0..limits::NESTING {
            let (mut found, mut used) = (Vec::new(), 0);
            for &block in &self.order {
                let (Some(mut set), _) = sets[block] else { continue };
                sets[block].1 = false;
                for (at, &step) in self.blocks[block].steps.clone().zip(self.steps_of(block)) {
                    if set == 0 && !matches!(step, Step::Assume { .. } | Step::Assign(..)) {
                        continue;
                    }
                    if let Some(slot) = uses(step).filter(|slot| set & !used & 1 << slot != 0) {
                        used |= 1 << slot;
                        found.push(at);
                    }
                    set = after(step, set);
                }
                for next in self.next(block) {
                    let met = Some(sets[next].0.map_or(set, |known: Slots| known & set));
                    sets[next] = (met, sets[next].1 || sets[next].0 != met);
                }
            }
            if found.is_empty() || self.order.iter().all(|&block| !sets[block].1) {
                return found;
            }
        }
        Vec::new()
    }

    /// For each block, the union of the sets at the starts of those that follow it. `before` gives the
    /// set at a block's start from that at its end.
    pub fn backward(&self, before: impl Fn(BlockId, Slots) -> Slots) -> Vec<Slots> {
        let all = 0..self.blocks.len();
        let mut edges =
            Vec::from_iter(all.flat_map(|from| self.next(from).map(move |to| (to, from))));
        edges.sort_unstable();
        let (mut sets, mut pending) = (vec![0; self.blocks.len()], self.order.clone());
        while let Some(block) = pending.pop() {
            let set = before(block, sets[block]);
            let later = &edges[edges.partition_point(|&(to, _)| to < block)..];
            for &(_, from) in later.iter().take_while(|&&(to, _)| to == block) {
                if set & !sets[from] != 0 {
                    sets[from] |= set;
                    pending.push(from);
                }
            }
        }
        sets
    }
}
