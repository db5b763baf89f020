//! `uscript init`: writes down, in a new `uscript.toml`, the game and the generation that were found.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use toml_writer::{ToTomlValue, TomlStringBuilder};
use unrealscript::{DialectOrigin, Install, escape_controls};

use crate::args::{Input, Rules, Shared};
use crate::failure::Failure;
use crate::input::home::Homes;
use crate::input::settings::FILE_NAME;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output};
use crate::paths::{from_here, with_slashes};

pub fn run(shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let path = Path::new(FILE_NAME);
    let exists = || Failure::cannot("write", path, "it exists, and is left as it is");
    if path.symlink_metadata().is_ok() {
        return Err(exists());
    }
    let above = || (!shared.no_game).then(|| Homes::default().game_above(Path::new("."))).flatten();
    let given = shared.game.clone().or_else(above);
    let install = given
        .as_deref()
        .and_then(|folder| unrealscript::Install::near(crate::paths::as_given(folder)));
    let game = install.as_ref().map(|it| it.folder().to_owned()).or(given);
    let mut text = match &game {
        Some(folder) => format!("game = {}\n", quoted(folder)),
        None => {
            "# The folder in which the game is installed.\n# game = 'C:/Games/UnrealTournament'\n"
                .to_owned()
        }
    };
    let detected = detected_dialect(shared)?;
    let dialect = shared
        .dialect
        .and_then(|it| it.dialect())
        .or_else(|| install.as_ref().and_then(Install::dialect));
    text.extend(dialect.or(detected).map(|dialect| format!("dialect = '{dialect}'\n")));
    if !shared.reference.is_empty() {
        let paths = Vec::from_iter(shared.reference.iter().map(|path| quoted(path)));
        text += &format!("references = [{}]\n", paths.join(", "));
    }
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => exists(),
        _ => Failure::cannot("write", path, error),
    })?;
    output.status(&match game {
        Some(folder) => format!(
            "wrote {FILE_NAME}, for the game in {}",
            escape_controls(&folder.to_string_lossy())
        ),
        None => format!("wrote {FILE_NAME}; no game lies above this folder, so set `game` there"),
    });
    Ok(Outcome::Clean)
}

/// What the scripts below this folder show. A game or a reference that is of no use ends the command.
fn detected_dialect(shared: &Shared) -> Result<Option<unrealscript::Dialect>, Failure> {
    let shared = Shared { settings: None, no_settings: true, ..shared.clone() };
    let mut workspace =
        Workspace::find(&Input::of_scripts(vec![PathBuf::from(".")]), &shared, &Rules::default());
    workspace.ensure_group();
    let mut dialect = None;
    workspace.each_group(|group, _| {
        let is_known = group.project.dialect_origin() != DialectOrigin::Assumed;
        dialect = dialect.or(is_known.then(|| group.project.dialect()));
    })?;
    workspace.failures.into_iter().find(|failure| !failure.is_warning()).map_or(Ok(dialect), Err)
}

/// A path as a TOML string. It is relative where it can be, so that the file holds on other machines.
fn quoted(path: &Path) -> String {
    let text = with_slashes(&from_here(path));
    let string = TomlStringBuilder::new(&text);
    string.as_literal().unwrap_or_else(|| string.as_basic()).to_toml_value()
}
