//! What an editor asks: completion, hover, navigation, rename and the like, in spans.
//!
//! Each answer comes from a [`Document`], which is one file of a [`Project`](crate::Project). After
//! an edit, [update](crate::Project::update) the project and make a new document. Offsets are bytes
//! of the source's text, and one just behind a word counts as on it.
//!
//! ```
//! use unrealscript::ide::Document;
//! use unrealscript::{Checker, Source};
//!
//! let lamp = Source::from("class Lamp; var int Watts; function Dim(Lamp Next) { Next.Wa");
//! let project = Checker::default().check([&lamp]);
//! let document = Document::new(&project, &lamp);
//!
//! let offered = document.complete(lamp.span().end);
//! assert_eq!(offered.items[0].label(), "Watts");
//! assert_eq!(offered.items[0].detail().unwrap(), "var int Watts");
//! ```

// May import every layer from `source` to `check`. Each feature has a file or a folder, and builds on
// these shared parts, each of which imports only the earlier ones: `kind`, `words`, `document`,
// `macros`, `override_family`, `names`, `typing`.

mod codemod;
mod colors;
mod complete;
mod default_value;
mod definition;
mod document;
mod folds;
mod formatting;
mod hover;
mod impact;
mod kind;
mod macros;
mod names;
mod outline;
mod override_family;
mod references;
mod rename;
mod search;
mod signature;
mod typing;
mod words;

pub use codemod::CodemodError;
pub use colors::{Colored, is_keyword};
pub use complete::{Completion, Completions};
pub use document::{Document, Location};
pub use folds::Fold;
pub use hover::Hover;
pub use impact::Surface;
pub use kind::Kind;
pub use names::Usage;
pub use outline::Item;
pub use references::Occurrence;
pub use rename::{FileChange, Refusal, Rename};
pub use search::search;
pub use signature::{Signature, SignatureHelp};
