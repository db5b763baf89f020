//! The game: the install, the references and the includes that a mod builds on. Mods with the same game share it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use unrealscript::load::internal as load;
use unrealscript::{Dialect, IncludeFolders, Install, Parser, Source};

use super::includes::{IncludeLog, LoggedIncludes};
use crate::failure::{Failure, of_errors};
use crate::paths::{aliases, as_given, real_path};

/// How many games are cached for later mods. Each may hold thousands of classes.
const KEPT: usize = 4;

/// All that reading a reference depends on.
#[derive(Clone, Default, PartialEq)]
pub struct GameInputs {
    pub dialect: Option<Dialect>,
    pub declarations_only: bool,
    pub defines: Vec<(String, String)>,
    pub include_dirs: Vec<PathBuf>,
    pub globals: Vec<PathBuf>,
    pub game: Option<PathBuf>,
    pub references: Vec<PathBuf>,
}

pub struct Game {
    pub parser: Parser,
    pub inputs: GameInputs,
    /// Where includes are looked for.
    include_folders: Vec<PathBuf>,
    /// The real paths of the references, as they were named.
    pub folders: Vec<PathBuf>,
    /// The links to folders that lie among the references: each real target, then where its link lies.
    pub links: Vec<(PathBuf, PathBuf)>,
    pub files: Arc<load::Game>,
}

#[derive(Default)]
pub struct GameCache {
    /// The games that were last asked for, latest last.
    kept: Mutex<Vec<(GameInputs, Arc<Game>)>>,
    /// `None` outside the language server.
    pub editor_includes: Option<EditorIncludes>,
}

/// What an editor adds to the reading of includes.
#[derive(Default)]
pub struct EditorIncludes {
    /// The includes that are open in the editor.
    pub unsaved: Vec<Source>,
    pub log: IncludeLog,
}

impl GameCache {
    /// Finds or reads a game. Includes may lie below `folders`, which the user named and which are
    /// equal in every call.
    pub fn get(
        &self,
        inputs: &GameInputs,
        folders: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> Arc<Game> {
        let real = |paths: &[PathBuf]| paths.iter().map(|path| real_path(path)).collect();
        let key = GameInputs {
            include_dirs: real(&inputs.include_dirs),
            globals: real(&inputs.globals),
            game: inputs.game.as_deref().map(real_path),
            references: real(&inputs.references),
            ..inputs.clone()
        };
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            kept.iter().position(|(other, _)| *other == key).map(|place| kept.remove(place).1);
        let game = known.unwrap_or_else(|| {
            Arc::new(Game::new(inputs, folders, self.editor_includes.as_ref(), failures))
        });
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((key, Arc::clone(&game)));
        game
    }

    /// Drops the cached includes. A game's classes are kept only if `changed` gives the real paths
    /// of all the files that differ, and none of those files is the game's.
    pub fn renewed(self, editor_includes: EditorIncludes, changed: Option<&[PathBuf]>) -> Self {
        let renew = |(key, game): (GameInputs, Arc<Game>)| {
            let (changed, mut game) = (changed?, Arc::into_inner(game)?);
            let is_used = |file: &PathBuf| {
                let mut includes = key.include_dirs.iter().chain(&key.globals);
                game.holds(file)
                    || game.files.has_loaded(file)
                    || includes.any(|path| file.starts_with(path))
            };
            (!changed.iter().any(is_used)).then_some(())?;
            game.parser = parser(&game.inputs, &game.include_folders, Some(&editor_includes));
            Some((key, Arc::new(game)))
        };
        let kept =
            self.kept.into_inner().unwrap_or_default().into_iter().filter_map(renew).collect();
        Self { kept: Mutex::new(kept), editor_includes: Some(editor_includes) }
    }
}

impl Game {
    fn new(
        inputs: &GameInputs,
        folders: &[PathBuf],
        editor_includes: Option<&EditorIncludes>,
        failures: &mut Vec<Failure>,
    ) -> Self {
        // Which folder lies above the game's depends on the links through which the user named it.
        let folder = inputs.game.as_deref().map(|folder| match Install::near(as_given(folder)) {
            Some(install) => install.folder().to_owned(),
            None => folder.to_owned(),
        });
        let (files, errors) = load::Game::open(folder.as_deref(), &inputs.references);
        failures.extend(of_errors(errors));
        let given = inputs.include_dirs.iter().chain(folders);
        let include_folders: Vec<PathBuf> = given.chain(files.include_folders()).cloned().collect();
        let (parser, found) = (parser(inputs, &include_folders, editor_includes), files.scripts());
        let folders = found.named.iter().map(|path| real_path(path)).collect();
        let located = |link: &PathBuf| {
            Some((real_path(link), real_path(link.parent()?).join(link.file_name()?)))
        };
        let links = found.links.iter().filter_map(located).collect();
        Self {
            parser,
            inputs: inputs.clone(),
            include_folders,
            folders,
            links,
            files: Arc::new(files),
        }
    }

    /// Whether a file is one of the references, or has come to lie among them.
    pub fn holds(&self, file: &Path) -> bool {
        let is_inside =
            |alias: &PathBuf| self.folders.iter().any(|folder| alias.starts_with(folder));
        !self.folders.is_empty()
            && (self.files.scripts().holds(file) || aliases(file).iter().any(is_inside))
    }
}

fn parser(inputs: &GameInputs, folders: &[PathBuf], editor: Option<&EditorIncludes>) -> Parser {
    let folders = folders.iter().fold(IncludeFolders::new(), IncludeFolders::folder);
    let folders = inputs.globals.iter().fold(folders, IncludeFolders::globals_file);
    let parser = Parser::new().dialect(inputs.dialect).declarations_only(inputs.declarations_only);
    let parser = match editor {
        Some(EditorIncludes { unsaved, log }) => {
            let folders = unsaved.iter().cloned().fold(folders, IncludeFolders::unsaved);
            parser.includes(LoggedIncludes { folders, log: log.clone() })
        }
        None => parser.includes(folders),
    };
    inputs.defines.iter().fold(parser, |parser, (name, text)| parser.define(name, text))
}
