//! The layer between the library and its packages for Python and JavaScript.
//!
//! A package opens a text or a project as a `Subject`, and asks it `Question`s. Each answer is
//! JSON in which an object names its class, so one small function in each language builds them all.

// Each module imports only from the earlier ones.
mod data;
mod offsets;

mod tree;

mod answers;
mod options;

mod input;
mod question;
mod reading;

mod project;
mod text;

mod subject;

#[cfg(feature = "python")]
mod python;
#[cfg(feature = "wasm")]
mod wasm;
