//! Turns paths, flags and `uscript.toml` into checked projects, for the commands and the server.
//!
//! Start at `workspace`. A *group* is the scripts that share a settings file and an install, and
//! becomes one project. The *game* is what a group builds on: the install, and what `--reference` names.
//!
//! This folder may import `args`, `failure`, `paths` and `save`, and prints only a progress bar.
//! Its files import neither `baseline/` nor `live/`.

pub mod baseline;
pub mod files;
pub mod game;
pub mod git;
pub mod group;
pub mod home;
pub mod includes;
pub mod layout;
pub mod live;
mod own_configs;
pub mod progress;
mod selection;
pub mod settings;
pub mod setup;
pub mod workspace;
