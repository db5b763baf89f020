//! The ways to print a diagnostic. In each, a user's text stays text.

pub mod diff;
pub mod human;
pub mod json;
pub mod lines;
mod paths;
pub mod sarif;
