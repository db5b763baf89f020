//! What a caller says about how to read and to format, as JSON.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use unrealscript::{Dialect, FormatStyle, Levels, Parser, TextKind, load};

use crate::data::{Data, object};

/// An error is the exception to raise.
pub type Result<T> = std::result::Result<T, Data>;

#[derive(Deserialize)]
pub struct Options {
    pub kind: Option<TextKind>,
    pub name: Option<String>,
    dialect: Option<String>,
    #[serde(default)]
    strict: bool,
    complete: Option<bool>,
    #[serde(default)]
    defines: BTreeMap<String, String>,
    indent: Option<Indent>,
    width: Option<i64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Indent {
    Tabs,
    Spaces,
}

impl Options {
    /// Every call takes `dialect` and `defines`, and beside them only its `own` options.
    pub fn read(json: &str, own: &[&str]) -> Result<Self> {
        let known = [&["dialect", "defines"], own].concat();
        let given: BTreeMap<String, IgnoredAny> = from_json(json)?;
        match given.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(wrong_usage(format!(
                "unknown option `{name}`; this call takes {}",
                known.join(", ")
            ))),
            None => from_json(json),
        }
    }

    pub fn loading(&self, places: load::Options) -> Result<load::Options> {
        Ok(self.complete.into_iter().fold(places.parser(self.parser()?), load::Options::complete))
    }

    pub fn parser(&self) -> Result<Parser> {
        let dialect =
            self.dialect.as_deref().map(str::parse::<Dialect>).transpose().map_err(wrong_usage)?;
        let parser = Parser::new().dialect(dialect).levels(Levels::new().strict(self.strict));
        Ok(self.defines.iter().fold(parser, |parser, (name, text)| parser.define(name, text)))
    }

    /// What is not chosen follows the text, as in the command.
    pub fn style(&self) -> Result<FormatStyle> {
        let width = u8::try_from(self.width.unwrap_or(4))
            .ok()
            .filter(|it| (1..=FormatStyle::WIDEST).contains(it));
        let width = width.ok_or_else(|| {
            wrong_usage(format!("`width` must be from 1 to {}", FormatStyle::WIDEST))
        })?;
        Ok(match self.indent {
            Some(Indent::Spaces) => FormatStyle::new().spaces(width),
            Some(Indent::Tabs) => FormatStyle::new().tabs(width),
            None => {
                FormatStyle::new().tabs(width).keep_spaces(true).keep_width(self.width.is_none())
            }
        })
    }
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    // Through a value, the message names no line and column of a text that the caller never saw.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(wrong_usage)
}

pub fn wrong_usage(message: impl Display) -> Data {
    object!("WrongUsage", message: message.to_string())
}
