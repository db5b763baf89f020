//! Embeds the parser, and shows its errors through miette. That needs miette's `fancy` feature.
//!
//! `cargo run --example show_errors -- Lamp.uc`

use miette::{IntoDiagnostic, Report, WrapErr, miette};
use unrealscript::{Parser, Source};

fn main() -> miette::Result<()> {
    let path = std::env::args().nth(1).ok_or_else(|| miette!("give the path of a script"))?;
    let parsed = Parser::new().file(Source::read(&path).into_diagnostic().wrap_err(path)?);

    // The tree is there even if the text is broken.
    println!("read {} declarations as {}", parsed.tree().declarations.len(), parsed.dialect());
    if !parsed.has_errors() {
        parsed
            .diagnostics()
            .iter()
            .for_each(|warning| eprintln!("{:?}", Report::new(warning.clone())));
    }
    // One error value carries every diagnostic, each with its source.
    parsed.into_result()?;
    Ok(())
}
