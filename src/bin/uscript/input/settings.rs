//! Finds, parses and validates the settings file, `uscript.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use miette::{LabeledSpan, MietteDiagnostic};
use serde::Deserialize;
use toml::Spanned;
use unrealscript::{Code, FormatStyle, Levels, Source, escape_controls};

use super::files;
use super::layout::{Indent, StyleSettings};
use crate::args::{self, DialectChoice};
use crate::failure::Failure;
use crate::paths::{aliases, native, real_path};

pub const FILE_NAME: &str = "uscript.toml";

/// A settings file's contents, with its paths made relative to where the command runs.
#[derive(Default)]
pub struct Settings {
    pub dialect: Option<DialectChoice>,
    pub defines: Vec<(String, String)>,
    pub include_dirs: Vec<PathBuf>,
    pub globals: Vec<PathBuf>,
    pub game: Option<PathBuf>,
    pub references: Vec<PathBuf>,
    pub ini: Vec<PathBuf>,
    /// Whether the folders among `ini` give their `.int` files too. Only a command sets this.
    pub reads_localization: bool,
    pub levels: Levels,
    /// `None` leaves it to the install.
    pub is_complete: Option<bool>,
    pub absent_packages: Vec<String>,
    pub skips_types: bool,
    pub style: StyleSettings,
    /// The baseline's path. The file need not exist until a check reads it.
    pub baseline: Option<PathBuf>,
    folder: PathBuf,
    excluded: GlobSet,
}

/// The file as written. A later release may add keys, and keeps the meaning of these.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct RawSettings {
    dialect: Option<DialectChoice>,
    defines: Vec<Spanned<String>>,
    include_dirs: Vec<Spanned<PathBuf>>,
    globals: Vec<Spanned<PathBuf>>,
    game: Option<Spanned<PathBuf>>,
    references: Vec<Spanned<PathBuf>>,
    ini: Vec<Spanned<PathBuf>>,
    exclude: Vec<Spanned<String>>,
    baseline: Option<PathBuf>,
    complete: Option<bool>,
    absent_packages: Vec<String>,
    types: Option<bool>,
    strict: bool,
    deny_warnings: bool,
    levels: BTreeMap<Spanned<String>, LevelChoice>,
    format: RawStyle,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct RawStyle {
    indent: Option<Indent>,
    indent_width: Option<Spanned<i64>>,
    spaces_in_parentheses: SpaceChoice,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
enum SpaceChoice {
    #[default]
    Remove,
    Keep,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum LevelChoice {
    Allow,
    Warn,
    Deny,
}

/// What is wrong, and where in the file.
type SettingsError = (String, Range<usize>);

/// The nearest settings file in or above a folder. A link's parents come before its target's.
pub fn find(folder: &Path) -> Option<PathBuf> {
    aliases(folder).iter().find_map(|alias| folders_with_settings(alias).next().map(file_in))
}

/// An absolute folder and its parents, nearest first, as far as they have a settings file.
pub fn folders_with_settings(folder: &Path) -> impl Iterator<Item = &Path> {
    folder.ancestors().filter(|folder| folder.join(FILE_NAME).is_file())
}

/// A folder's settings file, by one name however the folder was reached.
pub fn file_in(folder: &Path) -> PathBuf {
    let file = real_path(folder).join(FILE_NAME);
    file.strip_prefix(real_path(Path::new("."))).map_or_else(|_| file.clone(), Path::to_owned)
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let source = files::read(path)?;
        let written = toml::from_str(source.text())
            .map_err(|error| (error.message().to_owned(), error.span().unwrap_or(0..0)));
        let folder = path.parent().unwrap_or(Path::new(""));
        written
            .and_then(|written| Self::resolve(written, folder))
            .map_err(|error| pointing_at(source, error))
    }

    fn resolve(written: RawSettings, folder: &Path) -> Result<Self, SettingsError> {
        let paths = |paths: &[Spanned<PathBuf>]| -> Result<Vec<PathBuf>, SettingsError> {
            let existing = |path: &Spanned<PathBuf>| {
                let joined = folder.join(native(path.get_ref()));
                let missing = || (format!("{} does not exist", joined.display()), path.span());
                if joined.exists() { Ok(joined.clone()) } else { Err(missing()) }
            };
            paths.iter().map(existing).collect()
        };
        let mut levels = Levels::new().strict(written.strict).deny_warnings(written.deny_warnings);
        for (name, level) in &written.levels {
            let code: Code =
                name.get_ref().parse().map_err(|unknown| (format!("{unknown}"), name.span()))?;
            levels = match level {
                LevelChoice::Allow => levels.allow(code),
                LevelChoice::Warn => levels.warn(code),
                LevelChoice::Deny => levels.deny(code),
            };
        }
        Ok(Self {
            reads_localization: false,
            dialect: written.dialect,
            defines: written.defines.iter().map(definition).collect::<Result<_, _>>()?,
            include_dirs: paths(&written.include_dirs)?,
            globals: paths(&written.globals)?,
            game: paths(written.game.as_slice())?.pop(),
            references: paths(&written.references)?,
            ini: paths(&written.ini)?,
            levels,
            is_complete: written.complete,
            absent_packages: written.absent_packages,
            skips_types: written.types == Some(false),
            style: style(&written.format)?,
            baseline: written.baseline.map(|path| folder.join(native(&path))),
            folder: real_path(&folder.join(".")),
            excluded: exclusions(&written.exclude)?,
        })
    }

    /// The real path of the settings file's folder. `None` if there is no settings file.
    pub fn folder(&self) -> Option<&Path> {
        Some(&*self.folder).filter(|folder| !folder.as_os_str().is_empty())
    }

    pub fn has_exclusions(&self) -> bool {
        !self.excluded.is_empty()
    }

    /// Whether `exclude` matches one of a file's [`aliases`], or a folder above the file.
    pub fn excludes(&self, aliases: &[PathBuf]) -> bool {
        let mut inside = aliases.iter().filter_map(|alias| alias.strip_prefix(&self.folder).ok());
        inside.any(|inside| inside.ancestors().any(|part| self.excluded.is_match(part)))
    }
}

fn style(written: &RawStyle) -> Result<StyleSettings, SettingsError> {
    const WIDEST: u8 = FormatStyle::WIDEST;
    let checked = |width: &Spanned<i64>| match u8::try_from(*width.get_ref()) {
        Ok(columns @ 1..=WIDEST) => Ok(columns),
        _ => Err((format!("the width must be from 1 to {WIDEST}"), width.span())),
    };
    Ok(StyleSettings {
        indent: written.indent,
        width: written.indent_width.as_ref().map(checked).transpose()?,
        keeps_spaces_in_parentheses: written.spaces_in_parentheses == SpaceChoice::Keep,
    })
}

fn definition(written: &Spanned<String>) -> Result<(String, String), SettingsError> {
    args::definition(written.get_ref()).map_err(|rule| (rule.to_owned(), written.span()))
}

/// As in `.gitignore`, a pattern without a slash matches at any depth.
fn exclusions(patterns: &[Spanned<String>]) -> Result<GlobSet, SettingsError> {
    let mut set = GlobSetBuilder::new();
    for written in patterns {
        let pattern = written.get_ref().replace('\\', "/");
        let pattern = pattern.trim_end_matches('/');
        let anchor = if pattern.contains('/') { "" } else { "**/" };
        let pattern =
            format!("{anchor}{}", pattern.trim_start_matches("./").trim_start_matches('/'));
        let glob =
            GlobBuilder::new(&pattern).case_insensitive(true).literal_separator(true).build();
        set.add(glob.map_err(|error| {
            (format!("this pattern is malformed: {}", error.kind()), written.span())
        })?);
    }
    set.build().map_err(|error| (error.to_string(), 0..0))
}

fn pointing_at(source: Source, (message, place): SettingsError) -> Failure {
    let start = place.start.min(source.text().len().saturating_sub(1));
    let label = LabeledSpan::at(start..place.end.clamp(start, start + 100), "in this setting");
    let mut report = MietteDiagnostic::new(escape_controls(&message))
        .with_code("error[settings]")
        .with_label(label);
    if has_escaping_backslash(&source, start) {
        report = report.with_help("between double quotes `\\` starts an escape; write a path in single quotes: '..\\Game\\Src'");
    }
    Failure(miette::Report::new(report).with_source_code(source))
}

/// Whether the line at an offset has a single `\` between double quotes.
fn has_escaping_backslash(source: &Source, offset: usize) -> bool {
    let line = source.line(source.position(offset as u32).line).unwrap_or_default();
    let without_pairs = source.slice(line).replace("\\\\", "");
    without_pairs.split('"').skip(1).step_by(2).any(|quoted| quoted.contains('\\'))
}
