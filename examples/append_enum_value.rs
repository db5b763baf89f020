//! Appends a value to an enum of a script, and keeps every other byte of the file.
//!
//! `cargo run --example append_enum_value -- Lamp.uc EMode MODE_Dim`

use std::env;

use miette::{IntoDiagnostic, Result, bail};
use unrealscript::ide::Document;
use unrealscript::{Checker, Source, apply_edits};

fn main() -> Result<()> {
    let [_, path, owner, value] = &env::args().collect::<Vec<String>>()[..] else {
        bail!("give a script, one of its enums, and the new value");
    };
    let source = Source::read(path).into_diagnostic()?;
    source.save(&appended(&source, owner, value)?).into_diagnostic()
}

/// The script's text with the value at the end of the enum.
pub fn appended(source: &Source, owner: &str, value: &str) -> Result<String> {
    let project = Checker::default().check([source]);
    let edits = Document::new(&project, source).add_enum_value(owner, value)?;
    Ok(apply_edits(source, &edits)?)
}
