//! The methods of [`Code`]: a code's name, levels, explanation and examples, from `catalog.rs`.

use std::fmt;
use std::str::FromStr;

use super::{Code, Level, nearest, quoted};
use crate::source::Dialect;

pub(super) struct Entry {
    pub name: &'static str,
    pub levels: [Level; 3],
    pub summary: &'static str,
    pub reason: &'static str,
    pub wrong: &'static str,
    pub right: &'static str,
    pub compiler_message: Option<&'static str>,
}

impl Code {
    /// The stable kebab-case name, such as `missing-semicolon`.
    pub fn as_str(self) -> &'static str {
        self.entry().name
    }

    /// The code's default level in a generation. Single findings may be milder.
    pub fn level(self, dialect: Dialect) -> Level {
        self.entry().levels[dialect as usize]
    }

    /// What the code is about, in one line.
    pub fn summary(self) -> &'static str {
        self.entry().summary
    }

    /// What really happens, and what to write instead.
    pub fn reason(self) -> &'static str {
        self.entry().reason
    }

    /// What the game's compiler prints for the same mistake, where that is on record.
    pub fn compiler_message(self) -> Option<&'static str> {
        self.entry().compiler_message
    }

    /// A script that gets this diagnostic.
    pub fn wrong_example(self) -> Example {
        self.example(self.entry().wrong)
    }

    /// The [wrong example](Self::wrong_example), corrected.
    pub fn right_example(self) -> Example {
        self.example(self.entry().right)
    }

    fn example(self, text: &'static str) -> Example {
        let applies = |dialect: &&Dialect| {
            self.level(**dialect) != Level::Inapplicable
                && (**dialect < Dialect::Ue3 || !text.contains("#exec"))
        };
        let (script, config) = text.split_at(text.find("[Mod.").unwrap_or(text.len()));
        let second = ["\nclass L", "\nclass M", "\nclass A", "\ninterface "]
            .iter()
            .find_map(|header| script.find(header));
        let (script, other) =
            script.split_at(second.filter(|_| script.starts_with("class")).unwrap_or(script.len()));
        let has_own_header = script.starts_with("class") || self == Self::MissingClassHeader;
        let header = if has_own_header { "" } else { "class Lamp extends Object;\n\n" };
        Example {
            script: format!("{header}{}\n", script.trim_end()),
            reference: other.strip_prefix('\n'),
            config: (!config.is_empty()).then_some(config),
            dialect: Dialect::ALL.iter().rev().find(applies).copied().unwrap_or(Dialect::Ue3),
        }
    }
}

/// A whole script that shows a [`Code`], as it would stand in `Mod/Classes/Lamp.uc`, or `Lamp2.uc` for that class.
#[derive(Debug, Clone)]
pub struct Example {
    script: String,
    reference: Option<&'static str>,
    config: Option<&'static str>,
    dialect: Dialect,
}

impl Example {
    /// The script's text.
    pub fn script(&self) -> &str {
        &self.script
    }

    /// The text of another class that the script needs.
    pub fn reference(&self) -> Option<&str> {
        self.reference
    }

    /// The text of the config file that goes with the script.
    pub fn config(&self) -> Option<&str> {
        self.config
    }

    /// The generation that the script is written for.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Code {
    type Err = UnknownCode;

    fn from_str(name: &str) -> Result<Self, UnknownCode> {
        let named = |code: &&Self| code.as_str().eq_ignore_ascii_case(name);
        Self::ALL.iter().find(named).copied().ok_or_else(|| UnknownCode(name.to_owned()))
    }
}

/// The error for a string that names no [`Code`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownCode(String);

impl UnknownCode {
    /// The code that was probably meant.
    pub fn nearest(&self) -> Option<Code> {
        nearest(&self.0, Code::ALL.iter().map(|code| code.as_str()))?.parse().ok()
    }
}

impl fmt::Display for UnknownCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no diagnostic code {}", quoted(&self.0))?;
        self.nearest().map_or(Ok(()), |code| write!(f, "; did you mean `{code}`?"))
    }
}

impl std::error::Error for UnknownCode {}
