//! The control-flow graph of a function or of a state's code, with what each step reads and writes.
//!
//! `statements` and `expressions` build a [`Graph`], and `solve` answers questions about its paths.
//!
//! May import `limits`, `source`, `ast`, `decl`, `model`, and the files of `semantic`.

mod expressions;
mod solve;
mod statements;

use std::ops::Range;

use super::{Analysis, Local};
use crate::ast::{Call, Expr, Ident, Index, Statement};

/// A place among [`Graph::locals`], or after them among [`Graph::tested`].
pub(crate) type Slot = usize;
/// A set of slots, as bits.
pub(crate) type Slots = u128;
pub(crate) type BlockId = usize;

const _: () = assert!(crate::limits::FLOW_VARIABLES <= Slots::BITS as usize);

pub(crate) const ENTRY: BlockId = 0;
/// The end of the code, where a function returns without a `return`.
pub(crate) const END: BlockId = 1;
pub(crate) const EXIT: BlockId = 2;

#[derive(Default)]
pub(crate) struct Graph<'a> {
    pub steps: Vec<Step<'a>>,
    pub blocks: Vec<Block>,
    /// The blocks in the order of their steps.
    pub order: Vec<BlockId>,
    /// The variables that only this body can change. An `out` parameter is not one.
    pub locals: Vec<Local<'a>>,
    /// The other places that are compared with `None`. Any call or write may change them.
    pub tested: Vec<&'a Expr>,
    pub loops: Vec<Loop<'a>>,
    /// The labels of a state, at each of which its code may start.
    pub entries: Vec<BlockId>,
    /// Whether there is a `goto`, or a loop without a test that can end it.
    pub may_be_endless: bool,
    /// The slots with a member that is used, and those that are compared with `None` or given it.
    pub accessed: Slots,
    pub meeting_none: Slots,
    /// The calls among the steps.
    pub calls: Vec<&'a Call>,
    /// A bit for the length of each local's name, which spares most words a lookup.
    name_lengths: u64,
}

/// Steps that run one after the other, and the blocks that may follow.
#[derive(Default, Clone)]
pub(crate) struct Block {
    pub steps: Range<usize>,
    next: [Option<BlockId>; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    /// A statement starts.
    Statement(&'a Statement),
    Read(Slot, &'a Ident),
    /// `I < N`
    Compare(Slot),
    /// `List[I]`
    Index(Slot, &'a Index),
    /// `A = B`, with the word and the value.
    Assign(Slot, &'a Ident, &'a Expr),
    /// `A += 1`, `A.X = 1`, or an `out` argument, which may keep a part of the old value.
    Update(Slot),
    /// `A.B`, with the `A`.
    Access(Slot, &'a Expr),
    /// A test has shown whether the object is `None`.
    Assume {
        slot: Slot,
        is_none: bool,
        test: &'a Expr,
    },
    /// A write to something that is no local.
    Store,
    Call(&'a Call),
}

pub(crate) struct Loop<'a> {
    pub statement: &'a Statement,
    pub condition: Option<&'a Expr>,
    /// The steps of one round: the test, the body, and the step of a `for`.
    pub steps: Range<usize>,
    pub body: Range<usize>,
    /// The first block of a round, and the block after the loop.
    pub top: BlockId,
    pub after: BlockId,
    /// Whether a `break`, `return` or `goto` may leave it.
    pub has_exit: bool,
}

impl<'a> Graph<'a> {
    /// Makes this the graph of a function's code, or else of a state's. Fails for code with a part
    /// that is not known, such as an unknown macro.
    pub fn build(
        &mut self,
        analysis: &Analysis<'a>,
        locals: Option<&[(Local<'a>, bool)]>,
        code: &'a [Statement],
    ) -> Option<()> {
        self.steps.clear();
        self.blocks.clear();
        self.order.clear();
        self.locals.clear();
        self.tested.clear();
        self.loops.clear();
        self.entries.clear();
        self.calls.clear();
        (self.may_be_endless, self.accessed, self.meeting_none) = (false, 0, 0);
        let all = locals.into_iter().flatten().map(|&(local, _)| local);
        self.locals.extend(
            all.filter(|it| !(it.is_parameter() && it.has_modifier("out")))
                .take(crate::limits::FLOW_VARIABLES),
        );
        self.name_lengths = self.locals.iter().fold(0, |all, it| all | 1 << (it.name().len() % 64));
        statements::Builder::new(self, analysis, locals.is_none()).code(code)
    }

    pub fn steps_of(&self, block: BlockId) -> &[Step<'a>] {
        &self.steps[self.blocks[block].steps.clone()]
    }

    pub fn next(&self, block: BlockId) -> impl Iterator<Item = BlockId> + use<> {
        self.blocks[block].next.into_iter().flatten()
    }

    pub fn locals_where(&self, test: impl Fn(Slot, Local<'a>) -> bool) -> Slots {
        self.locals
            .iter()
            .enumerate()
            .fold(0, |set, (slot, &it)| set | Slots::from(test(slot, it)) << slot)
    }

    /// The locals that some steps write to.
    pub fn written_in(&self, steps: &Range<usize>) -> Slots {
        self.steps[steps.clone()]
            .iter()
            .filter_map(|step| step.written())
            .fold(0, |set, slot| set | 1 << slot)
    }

    /// The slot and the word of an expression that is a local.
    pub fn local(
        &self,
        analysis: &Analysis<'a>,
        expression: &'a Expr,
    ) -> Option<(Slot, &'a Ident)> {
        let word = expression.ungrouped().as_ident()?;
        Some((self.slot_of(analysis, word)?, word))
    }

    /// The slot of the local that a bare word names.
    #[inline]
    pub fn slot_of(&self, analysis: &Analysis<'a>, word: &Ident) -> Option<Slot> {
        (self.name_lengths & 1 << (word.text.len() % 64) != 0).then_some(())?;
        let super::Target::Local(local) = analysis.target_of(word)? else { return None };
        self.locals.iter().position(|&own| own == local)
    }
}

impl Step<'_> {
    pub fn written(self) -> Option<Slot> {
        match self {
            Self::Assign(slot, ..) | Self::Update(slot) => Some(slot),
            _ => None,
        }
    }
}
