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
//! [`Options`] is all that most programs need. It is built from the other types, which let a program
//! share one [`Game`] among mods, or add to a project later. Files are read on rayon's current pool,
//! whose threads need a stack of 2 MiB. No `uscript.toml` is read.

// May import every earlier layer. Its files import only the earlier ones of these.
mod paths;

mod error;

mod search;

mod game;

mod configs;
mod loader;
mod memory;

mod options;

pub use configs::add_configs;
pub use error::LoadError;
pub use game::Game;
pub use loader::{Loader, package_folders};
pub use options::Options;
pub use paths::{has_extension, is_macos_metadata, is_named, real_path};
pub use search::FileSearch;
