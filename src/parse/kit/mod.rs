//! What grammar rules are built from: the input, the error, small combinators and recovery.
//!
//! A rule looks at the next token, then commits. One that fails gives a [`Miss`], which is plain
//! data; the nearest list reports it, skips to its next item and goes on.

mod combinators;
mod context;
mod input;
pub mod lookahead;
mod miss;

pub use combinators::*;
pub use context::{Context, Mode, Since};
pub use input::Tokens;
pub use miss::{Expected, Miss, Res, fail};
