//! What grammar rules are built from: the input, the error, small combinators and recovery.
//!
//! A rule looks at the next token, then commits. One that fails gives a [`Miss`], which is plain
//! data; the nearest list reports it, skips to its next item and goes on.

pub(super) mod braces;
mod combinators;
pub(super) mod conflicts;
mod context;
pub(super) mod detect;
mod explain;
mod foreign;
mod input;
pub(super) mod list;
pub(super) mod lookahead;
mod miss;
pub(super) mod openers;
pub(super) mod operators;
pub(super) mod recover;
pub(super) mod skip;

pub(super) use combinators::*;
pub(super) use context::{Context, Mode, Since};
pub(super) use input::Tokens;
pub(super) use miss::{Expected, Miss, Res, fail};
