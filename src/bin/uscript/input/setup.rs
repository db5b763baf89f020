//! Merges `uscript.toml` with the flags, and builds a group's parser, checker and project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use unrealscript::load::internal::{Loader, Reading, add_configs};
use unrealscript::{Checker, Levels, Parser, Project, Source};

use super::files;
use super::game::{Game, GameCache, GameInputs};
use super::home::Home;
use super::progress::Progress;
use super::settings::Settings;
use crate::args::{BaselineChoice, DialectChoice, Rules, Shared};
use crate::failure::{Failure, of_errors};

/// The settings of one group of files, with the flags laid over them.
pub struct Options {
    settings: Settings,
    inputs: GameInputs,
}

/// The parser, the checker and the game of one group.
pub struct Setup {
    pub parser: Parser,
    pub checker: Checker,
    pub settings: Settings,
    pub game: Arc<Game>,
    pub loader: Loader,
    /// Whether the references are read into the project.
    pub uses_references: bool,
    pub reading: Reading,
}

impl Options {
    /// Reads a settings file for a command, which stops at a bad setting or flag.
    pub fn read(home: &Home, shared: &Shared, rules: &Rules) -> Result<Self, Failure> {
        let settings = home.settings.as_deref().map(Settings::read).transpose()?;
        let options = Self::new(settings.unwrap_or_default(), home, shared, rules);
        options.missing_path(shared).map_or(Ok(options), Err)
    }

    pub fn new(mut settings: Settings, home: &Home, shared: &Shared, rules: &Rules) -> Self {
        let game = [&shared.game, &settings.game, &home.game].into_iter().flatten().next();
        let inputs = GameInputs {
            dialect: shared.dialect.or(settings.dialect).and_then(DialectChoice::dialect),
            declarations_only: shared.declarations_only,
            defines: [&settings.defines[..], &shared.define].concat(),
            include_dirs: [&shared.include_dir[..], &settings.include_dirs].concat(),
            globals: [&settings.globals[..], &shared.globals].concat(),
            game: game.filter(|_| !shared.no_game).cloned(),
            references: [&shared.reference[..], &settings.references].concat(),
        };
        settings.levels = levels(settings.levels, rules);
        settings.skips_types |= shared.no_types;
        settings.is_complete = shared.complete.then_some(true).or(settings.is_complete);
        settings.absent_packages.extend_from_slice(&shared.absent_package);
        if !rules.ini.is_empty() {
            settings.ini.clone_from(&rules.ini);
        }
        settings.reads_localization = rules.reads_localization;
        let BaselineChoice { baseline, no_baseline } = rules.baseline.clone();
        settings.baseline = baseline.or(settings.baseline).filter(|_| !no_baseline);
        Self { settings, inputs }
    }

    /// The first `--include-dir` that is no folder, or else the first file of globals that is no file.
    pub fn missing_path(&self, shared: &Shared) -> Option<Failure> {
        if let Some(folder) = shared.include_dir.iter().find(|folder| !folder.is_dir()) {
            return Some(Failure::cannot("search", folder, "it is not a folder"));
        }
        let file = self.inputs.globals.iter().find(|file| !file.is_file())?;
        Some(Failure::cannot("read", file, "it is not a file"))
    }

    /// Includes may lie below `folders`, which the user named.
    pub fn set_up(
        self,
        games: &GameCache,
        folders: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> Setup {
        let (game, settings) = (games.get(&self.inputs, folders, failures), self.settings);
        let parser = game.parser.clone().levels(settings.levels.clone());
        let checker = Checker::new(parser.clone()).types(!settings.skips_types);
        let checker = settings.is_complete.into_iter().fold(checker, Checker::complete);
        let absent = settings.absent_packages.iter();
        let checker = absent.fold(checker, |checker, name| checker.absent_package(name));
        let reading =
            if games.editor_includes.is_some() { Reading::AtOnce } else { Reading::default() };
        Setup {
            parser,
            checker,
            settings,
            game,
            loader: Loader::default(),
            uses_references: true,
            reading,
        }
    }
}

fn levels(mut levels: Levels, rules: &Rules) -> Levels {
    levels = if rules.strict { levels.strict(true) } else { levels };
    levels = if rules.deny_warnings { levels.deny_warnings(true) } else { levels };
    levels = rules.allow.iter().fold(levels, |levels, &code| levels.allow(code));
    levels = rules.warn.iter().fold(levels, |levels, &code| levels.warn(code));
    rules.deny.iter().fold(levels, |levels, &code| levels.deny(code))
}

impl Setup {
    /// Reads the scripts, the references and the config files.
    pub fn project(
        &mut self,
        scripts: &[PathBuf],
        already_read: Vec<Source>,
        earlier: Option<Project>,
        failures: &mut Vec<Failure>,
    ) -> Project {
        let is_input = |path: &PathBuf| path == Path::new(files::STANDARD_INPUT);
        let (input, scripts): (Vec<_>, Vec<_>) = scripts.iter().cloned().partition(is_input);
        let input =
            input.iter().filter_map(|path| files::read(path).map_err(|it| failures.push(it)).ok());
        let texts = Vec::from_iter(input.chain(already_read));
        let game = if self.uses_references { Arc::clone(&self.game.files) } else { Arc::default() };
        self.loader = Loader::new(game, self.checker.clone()).reading(self.reading);
        let progress = Progress::new("reading");
        let mut project =
            self.loader.project(&scripts, &texts, earlier, |count| progress.step(count));
        self.checker = self.loader.checker().clone();
        let extensions: &[&str] =
            if self.settings.reads_localization { &["ini", "int"] } else { &["ini"] };
        failures.extend(of_errors(self.loader.take_errors()));
        failures.extend(of_errors(add_configs(&mut project, &self.settings.ini, extensions)));
        project
    }

    /// See [`Loader::add_needed`].
    pub fn add_needed(
        &mut self,
        project: &mut Project,
        needed: Vec<PathBuf>,
        failures: &mut Vec<Failure>,
    ) -> bool {
        let has_changed = self.loader.add_needed(project, needed);
        failures.extend(of_errors(self.loader.take_errors()));
        has_changed
    }
}
