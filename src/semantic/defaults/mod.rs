//! Effective defaults: what each variable holds when an object is made.
//!
//! | Files | Their job |
//! | --- | --- |
//! | `values`, `apply` | Null values and equality; laying one change over a value |
//! | `layer`, `inherit`, `subobjects` | One class's changes over its parent's values |
//! | `object`, `setting`, `path`, `contents` | The public views |
//! | `repeats` | The lines that only repeat an inherited value |
//! | `print`, `json` | A value as defaults write it, and as JSON |
//!
//! May import `limits`, `source`, `syntax` with its `ast`, `decl`, `model`, `import`, and the files of `semantic`.

mod apply;
mod contents;
mod inherit;
#[cfg(feature = "serde")]
mod json;
mod layer;
mod object;
mod path;
mod print;
mod repeats;
mod setting;
mod subobjects;
mod values;

pub use object::ObjectDefaults;
pub(crate) use print::print_value;
pub use setting::{Setting, ValueOrigin};
