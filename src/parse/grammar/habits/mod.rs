//! A keyword that is missing or misspelt, and other languages' habits.
//!
//! Each rule here reports one error, and reads on as if the right thing had been written.

mod declarations;
mod keywords;
mod statements;

pub(super) use declarations::*;
pub(super) use keywords::*;
pub(super) use statements::*;
