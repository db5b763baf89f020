//! What grammar rules are built from: the input, the error, and the few combinators that nom lacks.

mod combinators;
mod context;
mod input;
pub mod lookahead;
mod miss;
mod reports;

pub use combinators::*;
pub use context::{Context, Detail, Mode, Repair};
pub use input::Tokens;
pub use miss::{Expected, Miss, Reads, Res, Rule, fail};
pub use reports::Mark;
