//! The subcommands but `lsp`, each with a `run` function, and the helpers that only they use. This
//! folder may import every other module except `lsp`.

pub mod check;
mod choice;
pub mod defaults;
mod diff;
pub mod doc;
pub mod explain;
mod fix;
pub mod fmt;
mod gaps;
mod hierarchy;
pub mod init;
mod listing;
pub mod parse;
mod repeats;
mod summary;
pub mod symbols;
pub mod tree;

use clap::CommandFactory;

use crate::args::Arguments;
use crate::output::{Outcome, Output};

pub fn completions(shell: clap_complete::Shell, output: &Output) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "uscript", &mut script);
    output.print(&String::from_utf8_lossy(&script));
    Outcome::Clean
}
