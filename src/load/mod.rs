//! Reads a mod or a game from its folders, as the command does. This needs the feature `load`.
//!
//! ```no_run
//! use unrealscript::load::Options;
//!
//! let (project, errors) = Options::new().reference("UT2004/Src").load(["MyMod"]);
//! errors.iter().for_each(|error| eprintln!("{error}"));
//! println!("{} reports", project.diagnostics().count());
//! ```
//!
//! The project is the one that `uscript defaults` reads, except that no `uscript.toml` counts. Files are
//! read on rayon's current pool, whose threads need a stack of 2 MiB.

// May import every earlier layer. Its files import only the earlier ones of these.
mod paths;

mod error;

mod search;

mod game;
mod installs;

mod configs;
mod loader;
mod memory;

mod options;

pub use error::LoadError;
pub use options::Options;

/// The parts from which the command builds a workspace of many mods. Any release may change them.
#[doc(hidden)]
pub mod internal {
    pub use super::configs::add_configs;
    pub use super::game::Game;
    pub use super::installs::InstallSearch;
    pub use super::loader::{Loader, Reading, package_folders};
    pub use super::search::FileSearch;

    pub mod paths {
        pub use crate::load::paths::*;
    }
}
