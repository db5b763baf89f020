//! What happens when a rule fails.

pub mod braces;
mod explain;
pub mod habits;
pub mod list;
pub mod openers;
pub mod report;
pub mod skip;
