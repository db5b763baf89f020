//! From paths and settings to checked projects.

pub mod files;
pub mod game;
pub mod group;
pub mod kind;
pub mod live;
pub mod members;
pub mod paths;
mod progress;
pub mod settings;
pub mod setup;
pub mod workspace;
