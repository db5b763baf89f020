//! What the benches share: their arguments, their input, and a tokenizer that is not the parser's.

#![allow(dead_code, reason = "each bench uses a part")]

#[path = "../../tests/support/code_base.rs"]
mod code_base;
pub mod declared;
pub mod generate;
pub mod process;
pub mod seeds;
#[cfg(feature = "cli")]
pub mod server;
pub mod stored;
#[path = "../../tests/support/tokens.rs"]
pub mod tokens;
pub mod values;

use unrealscript::{Parser, Source};

#[allow(unused_imports, reason = "each bench uses a part")]
pub use code_base::{CodeBase, script_paths};

/// The arguments after `--`, less the `--bench` that cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect()
}

/// A number from the environment.
pub fn setting(name: &str, usual: usize) -> usize {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(usual)
}

impl CodeBase {
    /// One for each `FOLDER[=DIALECT[+GAME]]` argument, or else one that is generated.
    pub fn from_arguments() -> Vec<Self> {
        let named: Vec<Self> = arguments().iter().map(|argument| Self::read(argument)).collect();
        if !named.is_empty() {
            return named;
        }
        let scripts = (0..400)
            .map(|index| Source::new(format!("C{index}.uc"), generate::class(index, "Object", 20)));
        vec![Self {
            name: "generated".to_owned(),
            parser: Parser::new(),
            scripts: scripts.collect(),
            references: Vec::new(),
        }]
    }

    pub fn megabytes(&self) -> f64 {
        self.scripts.iter().map(|script| script.text().len()).sum::<usize>() as f64 / 1e6
    }
}
