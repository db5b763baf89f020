//! An error or warning about the run itself, such as an unreadable file or a bad setting.

use std::path::Path;

use miette::{MietteDiagnostic, Severity};
use unrealscript::escape_controls;
use unrealscript::load::LoadError;

/// A problem with the run itself, where a `Diagnostic` is a problem with a script.
pub struct Failure(pub miette::Report);

impl Failure {
    pub fn new(message: String) -> Self {
        Self(miette::Report::msg(escape_controls(&message)))
    }

    /// This failure as a warning, which does not change the exit status.
    pub fn as_warning(&self) -> Self {
        Self(MietteDiagnostic::new(self.0.to_string()).with_severity(Severity::Warning).into())
    }

    /// This failure as a note on what could not be checked.
    pub fn as_note(&self) -> Self {
        Self(MietteDiagnostic::new(self.0.to_string()).with_severity(Severity::Advice).into())
    }

    /// Whether this is a warning or a note.
    pub fn is_warning(&self) -> bool {
        self.label() != "error"
    }

    pub fn label(&self) -> &'static str {
        match self.0.severity() {
            Some(Severity::Advice) => "note",
            Some(Severity::Warning) => "warning",
            _ => "error",
        }
    }

    /// `uscript.toml:2: unknown field …`, for where no excerpt can be shown.
    pub fn in_one_line(&self) -> String {
        let place = || {
            let label = self.0.labels()?.next()?;
            let excerpt = self.0.source_code()?.read_span(label.inner(), 0, 0).ok()?;
            Some(format!("{}:{}: ", excerpt.name()?, excerpt.line() + 1))
        };
        let help = self.0.help().map(|help| format!("; {help}"));
        format!("{}{}{}", place().unwrap_or_default(), self.0, help.unwrap_or_default())
    }

    pub fn cannot(verb: &str, path: &Path, reason: impl std::fmt::Display) -> Self {
        Self::about(path, format!("cannot {verb} {}: {reason}", path.display()))
    }

    fn about(path: &Path, message: String) -> Self {
        const QUOTE_HINT: &str = "; Windows reads `\\\"` as a quote inside the argument, \
                                  so leave out the backslash at the path's end";
        let has_stray_quote = path.to_string_lossy().contains('"') && !path.exists();
        Self::new(message + if has_stray_quote { QUOTE_HINT } else { "" })
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let failure = Self::about(error.path(), error.to_string());
        match error.severity() {
            unrealscript::Severity::Warning => failure.as_warning(),
            unrealscript::Severity::Note => failure.as_note(),
            _ => failure,
        }
    }
}

/// Each of the library's errors as a failure.
pub fn of_errors(errors: Vec<LoadError>) -> impl Iterator<Item = Failure> {
    errors.into_iter().map(Failure::from)
}
