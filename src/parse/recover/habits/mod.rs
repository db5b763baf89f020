//! A keyword that is missing or misspelt, and other languages' habits.
//!
//! Each rule here reports one error, and reads on as if the right thing had been written.

mod declarations;
pub mod expressions;
mod keywords;
mod statements;

pub use declarations::*;
pub use keywords::*;
pub use statements::*;
