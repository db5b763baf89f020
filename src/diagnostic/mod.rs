//! Diagnostics as data: codes, severities, labels and fixes, and their miette implementations.
//!
//! May import `limits` and `source`.

mod catalog;
mod code;
mod compiler_messages;
mod finalize;
mod finding;
mod fix;
mod levels;
#[cfg(feature = "render")]
mod render;
mod report;
mod snippet;
mod suggest;
mod suppress;
pub(crate) mod table;

use std::fmt;

pub use catalog::Code;
pub use code::{Example, UnknownCode};
pub(crate) use finalize::{Generation, cut_to_limit, finalize, first_error};
pub(crate) use finding::{Finding, Findings, quoted};
pub use fix::{Fix, apply_fixes};
pub use levels::{Level, Levels};
#[cfg(feature = "render")]
pub(crate) use render::render_all;
pub use report::Error;
pub(crate) use suggest::nearest;
pub(crate) use suppress::unused_suppressions;
pub(crate) use table::findings;

use crate::source::{Position, Source, Span};

/// How much a diagnostic matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Severity {
    /// Something could not be checked, such as a missing include.
    Note,
    /// The code compiles but does not do what it says, or only some compilers accept it.
    Warning,
    /// No compiler of the generation accepts the code.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One problem in a script, together with the script's source. Implements [`miette::Diagnostic`].
///
/// The code is stable; the wording may improve between releases.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    finding: Finding,
    severity: Severity,
    source: Source,
}

impl Diagnostic {
    fn new(mut finding: Finding, severity: Severity, source: &Source) -> Self {
        for label in &mut finding.related {
            label.source.take_if(|other| other.identity() == source.identity());
        }
        Self(Box::new(Details { finding, severity, source: source.clone() }))
    }

    /// The rule that was broken.
    pub fn code(&self) -> Code {
        self.0.finding.code
    }

    /// The severity under the dialect and levels in force.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// One line that says what is wrong. Control characters from the script are escaped.
    pub fn message(&self) -> &str {
        &self.0.finding.message
    }

    /// What really happens, and what to write instead.
    pub fn help(&self) -> &str {
        self.0.finding.help.as_deref().unwrap_or(self.code().reason())
    }

    /// The text that the diagnostic is about.
    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The place of the problem. The span is empty where something is missing.
    pub fn span(&self) -> Span {
        self.0.finding.span
    }

    /// The line and column at which the span starts.
    pub fn position(&self) -> Position {
        self.source().position(self.span().start)
    }

    /// The related places, such as an opening bracket or a first definition.
    pub fn related(&self) -> &[Label] {
        &self.0.finding.related
    }

    /// The edit that fixes the problem, if that edit is certain.
    pub fn fix(&self) -> Option<&Fix> {
        self.0.finding.fix.as_ref()
    }

    /// An edit that probably fixes the problem, such as a "did you mean". Apply the edit only if a
    /// person chooses it. A diagnostic that has a [`fix`](Self::fix) has no suggestion.
    ///
    /// ```
    /// use unrealscript::{Checker, apply_edits};
    ///
    /// let project = Checker::default().check(["class Object; var int Watts; function F() { Wats = 1; }"]);
    /// let found = project.diagnostics().next().unwrap();
    /// let text = apply_edits(found.source(), found.suggestion().unwrap().edits())?;
    /// assert!(text.ends_with("{ Watts = 1; }"));
    /// # Ok::<(), unrealscript::EditError>(())
    /// ```
    pub fn suggestion(&self) -> Option<Fix> {
        let suggestion = self.0.finding.suggestion.as_ref().filter(|_| self.fix().is_none())?;
        suggestion.fix(self.source(), self.span())
    }

    /// A key that all diagnostics with one cause share, such as an absent class or a compiler
    /// extension. A tool that lists a whole run need show only one diagnostic per key. Compare keys
    /// within a run, and do not store them. A code that was given a level in [`Levels`] has no key.
    ///
    /// ```
    /// let checker = unrealscript::Checker::default().complete(true);
    /// let project = checker.check(["class Lamp extends Light;", "class Torch extends Light;"]);
    /// let found: Vec<_> = project.diagnostics().collect();
    /// assert!(found[0].cause().is_some() && found[0].cause() == found[1].cause());
    /// assert!(found[0].clone().standing_for(2).message().ends_with("(and 1 more like it)"));
    /// ```
    pub fn cause(&self) -> Option<&str> {
        self.0.finding.cause.as_deref()
    }

    /// This diagnostic, with a message which says that it stands for `count` diagnostics in all.
    pub fn standing_for(mut self, count: usize) -> Self {
        if count > 1 {
            self.0.finding.message.to_mut().push_str(&format!(" (and {} more like it)", count - 1));
        }
        self
    }
}

/// A place related to a [`Diagnostic`]. It may lie in another file, as a macro's definition does.
#[derive(Debug, Clone)]
pub struct Label {
    message: String,
    span: Span,
    source: Option<Source>,
}

impl Label {
    /// What this place has to do with the diagnostic.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The file that holds the place, if it is not the diagnostic's own.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }
}

#[cfg(feature = "serde")]
mod json {
    use serde::ser::{Serialize, SerializeMap, Serializer};

    use super::{Diagnostic, Label, Source};

    impl Serialize for Diagnostic {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let position = self.position();
            let related: Vec<Located<'_>> = self
                .related()
                .iter()
                .map(|label| Located(label, label.source().unwrap_or(self.source())))
                .collect();
            let mut map = serializer.serialize_map(Some(11))?;
            map.serialize_entry("file", &self.source().path().to_string_lossy())?;
            map.serialize_entry("encoding", self.source().encoding().as_str())?;
            map.serialize_entry("severity", &self.severity())?;
            map.serialize_entry("code", self.code().as_str())?;
            map.serialize_entry("message", self.message())?;
            map.serialize_entry("line", &position.line)?;
            map.serialize_entry("column", &position.column)?;
            map.serialize_entry("span", &self.span())?;
            map.serialize_entry("help", &self.help())?;
            map.serialize_entry("related", &related)?;
            map.serialize_entry("fix", &self.fix())?;
            map.end()
        }
    }

    struct Located<'a>(&'a Label, &'a Source);

    impl Serialize for Located<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self(label, source) = self;
            let position = source.position(label.span.start);
            let mut map = serializer.serialize_map(Some(6))?;
            map.serialize_entry("file", &source.path().to_string_lossy())?;
            map.serialize_entry("encoding", source.encoding().as_str())?;
            map.serialize_entry("message", label.message())?;
            map.serialize_entry("line", &position.line)?;
            map.serialize_entry("column", &position.column)?;
            map.serialize_entry("span", &label.span)?;
            map.end()
        }
    }
}
