//! Text to tree. `grammar` holds the language, a file per area; `kit` holds what its rules are
//! built from; the files here run a parse from end to end.

mod grammar;
mod kit;

mod parsed;
mod parser;
mod run;

pub(crate) use grammar::{index_too_large, non_literal_component};
pub(crate) use kit::detect::{Sign, Signs, detect};
pub(crate) use kit::operators::Operators;
pub use parsed::Parsed;
pub use parser::Parser;
pub(crate) use run::{config_value, defaults_again, refusal};
