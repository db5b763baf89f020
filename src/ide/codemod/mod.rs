//! Edits for codemods, in the layout that a file already has. `defaults` sets values and adds elements,
//! `enums` adds an enum's value, and `layout` places a new line.
//!
//! May import every layer from `source` to `check`, and the shared parts that `ide/mod.rs` lists.

mod defaults;
mod enums;
mod layout;

use std::fmt;

use super::Document;
use crate::ast::File;
use crate::diagnostic::quoted;
use crate::syntax::parse::Parsed;
use crate::syntax::print::PrintError;

/// Why an edit was not made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CodemodError(String);

type Made<T> = Result<T, CodemodError>;

fn refuse<T>(reason: impl Into<String>) -> Made<T> {
    Err(CodemodError(reason.into()))
}

impl Document<'_> {
    /// The tree of broken code may put a line in the wrong place.
    fn sound_tree(&self) -> Made<&Parsed<File>> {
        match &self.parsed().first_error {
            Some(error) => {
                refuse(format!("the script has a syntax error: {}", quoted(error.message())))
            }
            None => Ok(self.parsed()),
        }
    }
}

impl From<PrintError> for CodemodError {
    fn from(error: PrintError) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for CodemodError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CodemodError {}

impl miette::Diagnostic for CodemodError {}
