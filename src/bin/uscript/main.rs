//! The `uscript` command. It uses the library's public API, and the parts of `load::internal`.
//!
//! Each module imports only from those after it: `commands` and `lsp` do the work, `input` finds
//! and reads files, `output` prints in one of the `formats`, `args` is the command line, and
//! `failure`, `paths` and `save` serve them all.

mod args;
mod commands;
mod failure;
mod formats;
mod input;
mod lsp;
mod output;
mod paths;
mod save;

use std::process::ExitCode;

use clap::Parser;

use args::{Arguments, Command};
use failure::Failure;
use output::{Outcome, Output};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The stack of each thread, equal on every system. A main thread on Windows has only 1 MiB.
const STACK_SIZE: usize = 8 << 20;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Output::new(arguments.shared.color);
    let jobs = arguments.shared.jobs.map_or(0, usize::from);
    let outcome =
        match rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_SIZE).build() {
            Ok(pool) => pool.install(|| run(&arguments, &output)),
            Err(error) => Err(Failure::new(format!("cannot start threads: {error}"))),
        };
    let outcome =
        outcome.and_then(|outcome| output.finish().map(|()| outcome)).unwrap_or_else(|failure| {
            output.failure(&failure);
            Outcome::Unusable
        });
    ExitCode::from(outcome as u8)
}

fn run(arguments: &Arguments, output: &Output) -> Result<Outcome, Failure> {
    let shared = &arguments.shared;
    match &arguments.command {
        Command::Check(check) => commands::check::run(check, shared, output),
        Command::Init => commands::init::run(shared, output),
        Command::Fmt(fmt) => commands::fmt::run(fmt, shared, output),
        Command::Parse(parse) => commands::parse::run(parse, shared, output),
        Command::Literal(literal) => commands::parse::literal(literal, shared, output),
        Command::Symbols(symbols) => commands::symbols::run(symbols, shared, output),
        Command::Defaults(defaults) => commands::defaults::run(defaults, shared, output),
        Command::Tree(tree) => commands::tree::run(tree, shared, output),
        Command::Doc(doc) => commands::doc::run(doc, shared, output),
        Command::Explain(explain) => commands::explain::run(explain, output),
        Command::Lsp(lsp) => lsp::run(lsp, shared),
        Command::Completions { shell } => Ok(commands::completions(*shell, output)),
    }
}
