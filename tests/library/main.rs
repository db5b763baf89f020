//! The library, through its public API. One binary, a module per topic.

mod arrays;
#[cfg(feature = "load")]
#[path = "../support/check_package.rs"]
mod check_package;
#[path = "../support/code_base.rs"]
mod code_base;
mod codes;
#[cfg(feature = "packages")]
#[path = "../support/compiled_game.rs"]
mod compiled_game;
mod config;
mod corpus;
mod docs;
mod editing;
mod effective;
mod encodings;
mod enums;
#[cfg(feature = "serde")]
#[path = "../support/exercise.rs"]
mod exercise;
mod expressions;
mod fixes;
mod fixtures;
mod foreign_syntax;
mod formatting;
mod fragment_snapshots;
mod fragments;
#[cfg(feature = "serde")]
mod fuzz_finds;
mod hash_lines;
mod ide;
#[path = "../support/invariants.rs"]
mod invariants;
mod leniency;
mod licensees;
mod limits;
mod lints;
mod literals;
#[cfg(feature = "load")]
mod loading;
mod macros;
mod model;
mod on_demand;
#[cfg(feature = "packages")]
#[path = "../support/package.rs"]
mod package;
#[cfg(feature = "packages")]
mod packages;
mod printing;
mod printing_properties;
mod project;
mod properties;
#[cfg(feature = "packages")]
#[path = "../support/read_package.rs"]
mod read_package;
mod recovery;
mod sizes;
mod suggestions;
#[path = "../support/tokens.rs"]
mod tokens;
mod types;
#[path = "../support/writing.rs"]
mod writing;

use unrealscript::{Checker, Dialect, Levels, Parser, Project, Source};

const HEADER: &str = "class Lamp extends Object;\n";

fn parser(dialect: Dialect) -> Parser {
    Parser::new().dialect(dialect)
}

/// A script of the package `Mod`, in a file of its class's name.
fn script(text: &str) -> Source {
    let name = text.split([' ', '\n', ';']).nth(1).unwrap();
    Source::new(format!("Mod/Classes/{name}.uc"), text)
}

/// Checks each text as a [`script`]. A text without a header becomes the class `Lamp`.
fn project(parser: Parser, texts: &[&str]) -> Project {
    let with_header = |text: &&str| match text.starts_with("class") {
        true => script(text),
        false => script(&format!("{HEADER}{text}")),
    };
    Checker::new(parser).check(texts.iter().map(with_header))
}

fn codes_of(project: &Project) -> Vec<&'static str> {
    project.diagnostics().map(|diagnostic| diagnostic.code().as_str()).collect()
}

/// The codes that a class body gets.
fn codes(dialect: Dialect, body: &str) -> Vec<&'static str> {
    codes_of(&project(parser(dialect), &[body]))
}

fn strict_codes(dialect: Dialect, body: &str) -> Vec<&'static str> {
    codes_of(&project(parser(dialect).levels(Levels::new().strict(true)), &[body]))
}

fn defaults(lines: &str) -> String {
    format!("\ndefaultproperties\n{{\n{lines}\n}}\n")
}

const NONE: [&str; 0] = [];

/// The snapshots that the command's tests take.
const FORMAT_SNAPSHOTS: &str = "check-human check-json check-sarif parse-json doc symbols-declarations symbols-json symbols-table defaults-json defaults-table explain";
