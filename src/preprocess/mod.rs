//! UE3's backtick macros, expanded as text, with a map back to the file.
//!
//! Real macros paste into identifiers and strings, and `` `if `` branches split function headers,
//! so they cannot be nodes. A macro that is not known stays in the text for the grammar to accept.

pub(crate) mod conflicts;
mod directives;
mod environment;
mod expand;
mod folders;
mod hash;
mod macros;
mod map;
mod problems;
mod syntax;

use std::sync::Arc;

pub(crate) use environment::Environment;
pub use environment::Includes;
pub use folders::IncludeFolders;
pub(crate) use hash::{Flags, HashLines};
pub(crate) use map::{Calls, SourceMap};

use crate::diagnostic::Findings;
use crate::source::{RawText, Source, Span};

/// A file after preprocessing.
pub(crate) struct Expansion {
    pub text: Arc<String>,
    pub map: SourceMap,
    /// The first backtick outside strings and comments.
    pub first_use: Option<Span>,
    /// Whether a string changed, which it would not before UE3.
    pub has_changed_string: bool,
    pub branches: Branches,
}

/// The conditionals that rest on a flag that nothing defines. The real build may define it.
#[derive(Debug, Default)]
pub(crate) struct Branches {
    /// Each from its `if` to its `endif`, in text order.
    pub assumed: Vec<Span>,
    /// In text order.
    pub dropped: Vec<Dropped>,
    /// Whether an `#include` was not found, so that any text may be missing.
    pub lacks_include: bool,
    /// Whether an `#if` asked for a flag that nothing defines.
    pub lacks_flag: bool,
}

impl Branches {
    /// Joins those of the `#` lines with those of the macros.
    pub fn and(mut self, other: Self) -> Self {
        self.assumed.extend(other.assumed);
        self.assumed.sort_unstable();
        self.assumed.dedup_by(|later, earlier| earlier.contains(*later));
        self.dropped.extend(other.dropped);
        self.dropped.sort_by_key(|branch| branch.span.start);
        self
    }
}

/// What one of them left out.
#[derive(Debug)]
pub(crate) struct Dropped {
    /// Its place in the file, or that of the call that brought it.
    pub span: Span,
    pub text: RawText,
}

/// Gives `None` for a text that starts its file and has no macro or include to expand. A later range is always
/// copied, so that the grammar sees nothing of what precedes it.
pub(crate) fn preprocess(
    source: &Source,
    lines: &HashLines,
    environment: &Environment,
    expands_strings: bool,
    findings: &mut Findings,
) -> Option<Expansion> {
    let has_macros = syntax::Backticks::new(source.content()).next_from(0).is_some();
    (has_macros || !lines.pasted.is_empty() || source.span().start > 0).then(|| {
        let globals = if has_macros { environment.globals(source) } else { Default::default() };
        expand::Expander::new(source, environment, globals).file(
            &lines.pasted,
            expands_strings,
            findings,
        )
    })
}
