//! `uscript.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use miette::{LabeledSpan, MietteDiagnostic};
use serde::Deserialize;
use toml::Spanned;
use unrealscript::{Code, FormatStyle, Levels, Source, escape_controls};

use super::files;
use super::paths::{native, real_path};
use crate::args::{DialectChoice, MACRO_NAME_RULE, is_macro_name};
use crate::output::Failure;

pub const FILE_NAME: &str = "uscript.toml";

/// A settings file's contents, with its paths made relative to where the command runs.
#[derive(Default)]
pub struct Settings {
    pub dialect: Option<DialectChoice>,
    pub defines: Vec<(String, String)>,
    pub include_dirs: Vec<PathBuf>,
    pub globals: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    pub ini: Vec<PathBuf>,
    pub levels: Levels,
    pub is_complete: bool,
    pub skips_types: bool,
    pub style: FormatStyle,
    folder: PathBuf,
    excluded: GlobSet,
}

/// The file as written. A later release may add keys, and keeps the meaning of these.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    dialect: Option<DialectChoice>,
    defines: Vec<Spanned<String>>,
    include_dirs: Vec<Spanned<PathBuf>>,
    globals: Vec<Spanned<PathBuf>>,
    references: Vec<Spanned<PathBuf>>,
    ini: Vec<Spanned<PathBuf>>,
    exclude: Vec<Spanned<String>>,
    complete: bool,
    types: Option<bool>,
    strict: bool,
    deny_warnings: bool,
    levels: BTreeMap<Spanned<String>, LevelChoice>,
    format: WrittenStyle,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenStyle {
    indent: IndentChoice,
    indent_width: Option<Spanned<i64>>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "lowercase")]
enum IndentChoice {
    #[default]
    Tabs,
    Spaces,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum LevelChoice {
    Allow,
    Warn,
    Deny,
}

/// What is wrong, and where in the file.
type Mistake = (String, Range<usize>);

/// The nearest settings file in or above a folder.
pub fn find(folder: &Path) -> Option<PathBuf> {
    let folder = real_path(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let found =
        folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file())?;
    let here = real_path(Path::new("."));
    Some(found.strip_prefix(here).map_or_else(|_| found.clone(), Path::to_owned))
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let source = files::read(path)?;
        let written = toml::from_str(source.text())
            .map_err(|error| (error.message().to_owned(), error.span().unwrap_or(0..0)));
        let folder = path.parent().unwrap_or(Path::new(""));
        written
            .and_then(|written| Self::resolve(written, folder))
            .map_err(|mistake| pointing_at(source, mistake))
    }

    fn resolve(written: Written, folder: &Path) -> Result<Self, Mistake> {
        let paths = |paths: &[Spanned<PathBuf>]| -> Result<Vec<PathBuf>, Mistake> {
            let existing = |path: &Spanned<PathBuf>| {
                let joined = native(&folder.join(path.get_ref()));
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
            dialect: written.dialect,
            defines: written.defines.iter().map(definition).collect::<Result<_, _>>()?,
            include_dirs: paths(&written.include_dirs)?,
            globals: paths(&written.globals)?,
            references: paths(&written.references)?,
            ini: paths(&written.ini)?,
            levels,
            is_complete: written.complete,
            skips_types: written.types == Some(false),
            style: style(&written.format)?,
            folder: real_path(&folder.join(".")),
            excluded: exclusions(&written.exclude)?,
        })
    }

    /// Whether a pattern matches the file, or a folder that it is in.
    pub fn excludes(&self, file: &Path) -> bool {
        !self.excluded.is_empty()
            && real_path(file)
                .strip_prefix(&self.folder)
                .is_ok_and(|inside| inside.ancestors().any(|part| self.excluded.is_match(part)))
    }
}

fn style(written: &WrittenStyle) -> Result<FormatStyle, Mistake> {
    let checked = |width: &Spanned<i64>| {
        let known = u8::try_from(*width.get_ref())
            .ok()
            .filter(|width| (1..=FormatStyle::WIDEST).contains(width));
        known.ok_or_else(|| {
            (format!("the width must be from 1 to {}", FormatStyle::WIDEST), width.span())
        })
    };
    let width = written.indent_width.as_ref().map_or(Ok(4), checked)?;
    Ok(match written.indent {
        IndentChoice::Tabs => FormatStyle::new().tabs(width),
        IndentChoice::Spaces => FormatStyle::new().spaces(width),
    })
}

fn definition(written: &Spanned<String>) -> Result<(String, String), Mistake> {
    let (name, text) = written.get_ref().split_once('=').unwrap_or((written.get_ref(), "1"));
    is_macro_name(name)
        .then(|| (name.to_owned(), text.to_owned()))
        .ok_or((MACRO_NAME_RULE.to_owned(), written.span()))
}

/// As in `.gitignore`, a pattern without a slash matches at any depth.
fn exclusions(patterns: &[Spanned<String>]) -> Result<GlobSet, Mistake> {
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

fn pointing_at(source: Source, (message, place): Mistake) -> Failure {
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
    source
        .slice(line)
        .replace("\\\\", "")
        .split('"')
        .skip(1)
        .step_by(2)
        .any(|quoted| quoted.contains('\\'))
}
