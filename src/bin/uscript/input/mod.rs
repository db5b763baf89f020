//! From paths and settings to checked projects.

pub mod files;
pub mod game;
pub mod group;
pub mod kind;
mod progress;
pub mod settings;
pub mod setup;
pub mod workspace;
