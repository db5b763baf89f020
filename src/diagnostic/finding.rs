//! Findings: what the rules report, before the dialect and the user's levels make diagnostics of them.

use std::borrow::Cow;

use super::suggest::Suggestion;
use super::{Code, Fix, Label, Level};
use crate::limits;
use crate::source::{Dialect, Edit, Extension, Games, Source, Span, escape_controls};

type Wording = Cow<'static, str>;

/// A diagnostic before the dialect is known. Rules make these; `finalize` decides which count.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub code: Code,
    pub span: Span,
    pub(super) levels: [Level; 3],
    pub(super) message: Wording,
    pub(super) label: Option<Wording>,
    pub(super) help: Option<Wording>,
    pub(super) related: Vec<Label>,
    pub(super) fix: Option<Fix>,
    pub(super) suggestion: Option<Box<Suggestion>>,

    /// What all findings share that a run need show only once.
    pub(super) cause: Option<Wording>,
    /// The compiler extension under which the code is fine.
    pub extension: Option<Box<Extension>>,
    /// Whether that extension only makes it a warning.
    is_only_milder: bool,
}

impl Finding {
    pub fn new(code: Code, span: Span, message: impl Into<Wording>) -> Self {
        let (levels, message) = (code.entry().levels, message.into());
        Self {
            code,
            span,
            levels,
            message,
            label: None,
            help: None,
            related: Vec::new(),
            fix: None,
            suggestion: None,

            cause: None,
            extension: None,
            is_only_milder: false,
        }
    }

    /// This finding under another code, with that code's levels.
    pub fn with_code(self, code: Code) -> Self {
        Self { code, levels: code.entry().levels, ..self }
    }

    pub fn label(mut self, label: impl Into<Wording>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn help(mut self, help: impl Into<Wording>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// If a word was meant in place of the `written` one, replaces the help with "did you mean".
    pub fn suggest(self, written: &str, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        let suggestion = Suggestion::Word { written: written.to_owned(), meant: meant.to_owned() };
        Self { suggestion: Some(Box::new(suggestion)), ..self }
            .help(format!("did you mean {}?", quoted(meant)))
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { message: message.into(), span, source: None });
        self
    }

    pub fn related_in(mut self, source: &Source, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { message: message.into(), span, source: Some(source.clone()) });
        self
    }

    /// Whether a "did you mean" names the word that was probably meant.
    pub fn has_suggestion(&self) -> bool {
        matches!(self.suggestion.as_deref(), Some(Suggestion::Word { .. }))
    }

    pub fn has_related_file(&self) -> bool {
        self.related.iter().any(|label| label.source.is_some())
    }

    /// Attaches an edit. Only for edits that are certain: `--fix` applies them unasked.
    pub fn fix<'a>(
        mut self,
        title: &'static str,
        edits: impl IntoIterator<Item = (Span, &'a str)>,
    ) -> Self {
        self.fix = Some(Fix::new(
            title,
            edits.into_iter().map(|(span, text)| Edit::new(span, text)).collect(),
        ));
        self
    }

    /// Makes the fix a suggestion, which a person must choose.
    pub fn uncertain(mut self) -> Self {
        if let Some(fix) = self.fix.take() {
            self.suggestion = Some(Box::new(Suggestion::Edits(fix)));
        }
        self
    }

    pub fn drop_fix_if(&mut self, is_unsafe: impl Fn(Span) -> bool) {
        let is_unsafe = |fix: &Fix| fix.edits().iter().any(|edit| is_unsafe(edit.span()));
        self.fix.take_if(|fix| is_unsafe(fix));
        self.suggestion.take_if(|own| matches!(&**own, Suggestion::Edits(fix) if is_unsafe(fix)));
    }

    /// Overrides the code's level for this one finding.
    pub fn level_in(mut self, dialect: Dialect, level: Level) -> Self {
        self.levels[dialect as usize] = level;
        self
    }

    /// Gives every generation the level of this one, which is then no guess.
    pub fn settled_in(mut self, dialect: Dialect) -> Self {
        self.levels = [self.levels[dialect as usize]; 3];
        self
    }

    /// Whether the finding is no error in a dialect, and not reported there either.
    pub fn is_hidden(&self, dialect: Dialect, chosen: &super::Levels) -> bool {
        let own = self.levels[dialect as usize];
        own != Level::Error && chosen.severity(self.code, own).is_none()
    }

    /// Marks what some games' compilers take, and names those games in the help.
    pub fn of_extension(mut self, extension: Extension) -> Self {
        if extension.games != Games::NONE {
            let advice = self.help.as_deref().unwrap_or(self.code.reason());
            self.help = Some(format!("{advice} (it is fine in {})", extension.games).into());
        }
        self.unless(extension)
    }

    /// [`of_extension`](Self::of_extension) without the games' names, for what elsewhere is a plain mistake.
    pub fn unless(self, mut extension: Extension) -> Self {
        extension.games = extension.games.and(self.extension.map_or(Games::NONE, |it| it.games));
        Self { extension: Some(Box::new(extension)), ..self }
    }

    /// Adds games whose compilers accept the code.
    pub fn fine_in(mut self, games: Games) -> Self {
        let extension =
            self.extension.get_or_insert_with(|| Extension::looser_rule("", games).into());
        extension.games = extension.games.and(games);
        self
    }

    /// Names games whose builds go on after the mistake.
    pub fn milder_in(self, games: Games) -> Self {
        Self { is_only_milder: true, ..self.fine_in(games) }
    }

    /// Whether the finding stays where the engine's classes show its extension.
    pub fn stays_with_extension(&mut self) -> bool {
        self.levels = self.levels.map(|own| if own == Level::Error { Level::Warning } else { own });
        self.is_only_milder
    }

    /// Whether the finding stays once the compiler is known. A whole community writes for Unreal 227,
    /// and `--strict` tells it what stock UE1 lacks, so that compiler only turns a finding off.
    pub fn stays_under(&mut self, compiler: Games) -> bool {
        let is_accepted = self.extension.as_ref().is_some_and(|it| it.games.overlaps(compiler));
        let is_turned_off = is_accepted && compiler == Games::UNREAL_227;
        if is_turned_off {
            self.levels[Dialect::Ue1 as usize] = Level::Off;
        }
        !is_accepted || is_turned_off
    }

    /// Marks what one fact explains wherever it occurs, such as an absent class.
    pub fn caused_by(mut self, cause: impl Into<Wording>) -> Self {
        self.cause = Some(cause.into());
        self
    }

    /// Makes the extension the cause of a warning that only some compilers deserve. A warning with a
    /// "did you mean" is more likely about a typo.
    pub fn blame_compiler(&mut self, dialect: Dialect) {
        let name = self.extension.as_ref().map(|it| &it.name).filter(|name| !name.is_empty());
        let form = name.or(self.label.as_ref().filter(|_| dialect == Dialect::Ue1));
        let is_warning = self.levels[dialect as usize] == Level::Warning;
        if let Some(form) = form.filter(|_| is_warning && !self.has_suggestion()) {
            self.cause.get_or_insert_with(|| format!("{} {form}", self.code).into());
        }
    }

    /// Turns the finding off until it is asked for, for a form that does no harm.
    pub fn off(mut self) -> Self {
        self.levels =
            self.levels.map(|own| if own == Level::Inapplicable { own } else { Level::Off });
        self
    }

    /// Lowers an error to `level`, for a finding that the given text cannot prove.
    pub fn at_most(mut self, level: Level) -> Self {
        self.levels = self.levels.map(|own| if own == Level::Error { level } else { own });
        self
    }

    pub fn always_error(mut self) -> Self {
        self.levels = [Level::Error; 3];
        self
    }

    pub fn is_always_error(&self) -> bool {
        self.levels == [Level::Error; 3]
    }
}

/// The findings of one file, with a bound on each code so that memory does not follow the damage.
#[derive(Debug, Clone)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    counts: [u32; Code::ALL.len()],
    per_code: u32,
}

impl Findings {
    /// The bound lies above the report limit, so that silenced findings do not crowd out the rest.
    pub fn new(most_reports: usize) -> Self {
        Self { list: Vec::new(), counts: [0; Code::ALL.len()], per_code: 5 * most_reports as u32 }
    }

    pub fn push(&mut self, finding: Finding) {
        if !self.is_full(finding.code) {
            self.counts[finding.code as usize] += 1;
            self.list.push(finding);
        }
    }

    pub fn has(&self, code: Code, span: Span) -> bool {
        self.counts[code as usize] > 0
            && self.list.iter().any(|own| own.code == code && own.span == span)
    }

    pub fn is_full(&self, code: Code) -> bool {
        self.counts[code as usize] >= self.per_code
    }

    pub fn has_after(&self, len: usize, code: Code) -> bool {
        self.list[len..].iter().any(|finding| finding.code == code)
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Takes the fixes from the findings after the first `len`.
    pub fn drop_fixes_after(&mut self, len: usize) {
        self.list.iter_mut().skip(len).for_each(|finding| finding.fix = None);
    }

    /// Takes back what an abandoned parse reported.
    pub fn truncate(&mut self, len: usize) {
        for finding in self.list.drain(len.min(self.list.len())..) {
            self.counts[finding.code as usize] -= 1;
        }
    }

    pub fn into_vec(self) -> Vec<Finding> {
        self.list
    }
}

impl Default for Findings {
    fn default() -> Self {
        Self::new(limits::REPORTS)
    }
}

impl Extend<Finding> for Findings {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}

/// A user's text as it may stand in a message: in backticks, short, and free of control characters.
pub(crate) fn quoted(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    match text.char_indices().nth(72) {
        Some((cut, _)) => format!("`{}…`", escape_controls(&text[..cut])),
        None => format!("`{}`", escape_controls(text)),
    }
}
