//! Text to tree. `grammar` holds the language, a file per area; `kit` holds what its rules are
//! built from; the files here run a parse from end to end.

mod conflicts;
mod grammar;
mod kit;
mod operators;
mod recover;
mod signs;
mod validate;

mod parsed;
mod parser;
mod run;

pub(crate) use grammar::{index_too_large, non_literal_component};
pub(crate) use operators::Operators;
pub use parsed::Parsed;
pub use parser::Parser;
pub(crate) use run::{config_value, defaults_again, refusal};
pub(crate) use signs::{Sign, Signs, detect};
