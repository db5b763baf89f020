//! Checks a set of scripts together: the parser, then the model, then the lints.

mod project;

pub use project::{DialectOrigin, Project};

use crate::ast::File;
use crate::diagnostic::{Finding, Findings};
use crate::lint::{self, Examination, Question};
use crate::model::Summary;
use crate::parse::{Operators, Parser, Signs};
use crate::preprocess::Calls;
use crate::source::{Dialect, Source};

/// Checks scripts with every rule, as `uscript check` does.
///
/// ```
/// use unrealscript::{Checker, Code};
///
/// let project = Checker::default().check(["class Lamp; var int Levels[2]; defaultproperties\n{\nLevels(2)=1\n}"]);
/// let codes: Vec<Code> = project.diagnostics().map(|diagnostic| diagnostic.code()).collect();
/// assert_eq!(codes, [Code::IndexOutOfBounds]);
/// ```
///
/// To use several threads, call [`script`](Self::script) for each file in parallel, and hand the
/// results to [`project`](Self::project).
#[derive(Debug, Clone, Default)]
pub struct Checker {
    parser: Parser,
}

/// One file that has been parsed and is ready for a [`Project`]. It holds no function bodies.
#[derive(Debug)]
pub struct Script {
    summary: Summary,
    pending: Pending,
}

/// What waits for the dialect and the other classes.
#[derive(Debug)]
struct Pending {
    findings: Vec<Finding>,
    questions: Vec<Question>,
    calls: Calls,
    signs: Signs,
    /// The new operators that the file was read with.
    operators: Operators,
    /// The generation whose values its strings have, if that makes a difference.
    read_as: Option<Dialect>,
    has_syntax_errors: bool,
    is_reference: bool,
}

impl Checker {
    /// A checker with this parser's dialect, macros, includes and levels.
    pub fn new(parser: Parser) -> Self {
        Self { parser }
    }

    /// Checks these scripts, one after the other.
    pub fn check<S: Into<Source>>(&self, sources: impl IntoIterator<Item = S>) -> Project {
        self.project(sources.into_iter().map(|source| self.script(source)))
    }

    /// Parses one file, and runs the rules that need no other.
    pub fn script(&self, source: impl Into<Source>) -> Script {
        self.read(source.into(), self.parser.dialect, Operators::default(), false)
    }

    /// Reads only a file's declarations, for other scripts to build on. It is never reported on.
    pub fn reference(&self, source: impl Into<Source>) -> Script {
        self.read(source.into(), self.parser.dialect, Operators::default(), true)
    }

    /// Puts scripts together. Their order is the order of the reports.
    pub fn project(&self, scripts: impl IntoIterator<Item = Script>) -> Project {
        Project::new(self.clone(), scripts)
    }

    fn read(
        &self,
        source: Source,
        dialect: Option<Dialect>,
        inherited: Operators,
        is_reference: bool,
    ) -> Script {
        let (mut draft, operators) = self.parser.draft(
            &source,
            dialect,
            inherited,
            is_reference || self.parser.skips_bodies,
        );
        let file = File::or_empty(draft.tree);
        let may_precede_ue3 = dialect.is_none_or(|dialect| dialect < Dialect::Ue3);
        let levels = &self.parser.levels;
        let mut examination = Examination {
            source: &source,
            levels,
            may_precede_ue3,
            findings: Findings::default(),
            questions: Vec::new(),
        };
        if is_reference {
            draft.findings.clear();
        } else {
            lint::examine(&file, &mut examination);
        }
        let Examination { findings, mut questions, .. } = examination;
        draft
            .findings
            .extend(findings.into_vec().into_iter().map(|finding| draft.calls.explain(finding)));
        questions.shrink_to_fit();
        let pending = Pending {
            findings: draft.findings,
            questions,
            calls: draft.calls,
            signs: draft.signs,
            operators,
            read_as: draft.depends_on_dialect.then(|| dialect.unwrap_or(Dialect::Ue3)),
            has_syntax_errors: draft.has_syntax_errors,
            is_reference,
        };
        Script { summary: Summary::new(source, file), pending }
    }
}

impl Script {
    /// The file's text.
    pub fn source(&self) -> &Source {
        &self.summary.source
    }
}
