//! What holds on the paths of a graph. A set of slots only ever shrinks or grows at a block, so each
//! block is visited a bounded number of times.

use super::{BlockId, ENTRY, Graph, Slots, Step};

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

    /// For each block that is reached, the slots that are in the set on every path to its start.
    pub fn on_every_path(
        &self,
        start: Slots,
        after: impl Fn(Step<'a>, Slots) -> Slots,
    ) -> Vec<Option<Slots>> {
        let mut sets = vec![None; self.blocks.len()];
        let mut pending =
            Vec::from_iter(self.entries.iter().map(|&it| (it, 0)).chain([(ENTRY, start)]));
        while let Some((block, arriving)) = pending.pop() {
            let set = sets[block].map_or(arriving, |known: Slots| known & arriving);
            if sets[block].replace(set) != Some(set) {
                let leaving = self.steps_of(block).iter().fold(set, |set, &step| after(step, set));
                pending.extend(self.next(block).map(|next| (next, leaving)));
            }
        }
        sets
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
