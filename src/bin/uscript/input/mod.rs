//! From paths and settings to checked projects.

pub mod files;
mod progress;
pub mod settings;
pub mod workspace;
