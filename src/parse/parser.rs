use std::str::FromStr;
use std::sync::Arc;

use super::grammar::{Rule, fragments};
use super::kit::Mode;
use super::run::{Draft, run};
use super::{Operators, Parsed, Sign, detect};
use crate::ast::{Declaration, DefaultsEntry, Enum, Expr, File, Literal, Statement, Type, Var};
use crate::diagnostic::{Code, Error, Generation, Levels, finalize};
use crate::preprocess::{Environment, Includes};
use crate::source::{Dialect, Source};

/// Parses files and fragments. Set it up once; it can be shared between threads.
///
/// ```
/// use unrealscript::{Dialect, Parser};
///
/// let parser = Parser::new().dialect(Dialect::Ue2);
/// let parsed = parser.declarations("var int Watts\nvar array<name> Tags;");
/// assert_eq!(parsed.tree().len(), 2);
/// assert_eq!(parsed.diagnostics()[0].code().as_str(), "missing-semicolon");
/// ```
///
/// It reports what the text alone shows. [`Checker`](crate::Checker) adds the lints.
#[derive(Debug, Clone, Default)]
pub struct Parser {
    pub(crate) dialect: Option<Dialect>,
    pub(crate) skips_bodies: bool,
    pub(crate) levels: Levels,
    environment: Environment,
}

impl Parser {
    /// A parser that works the dialect out from each text, and reads no include.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fixes the generation. With `None` it is worked out, and no error rests on that guess alone.
    pub fn dialect(mut self, dialect: impl Into<Option<Dialect>>) -> Self {
        self.dialect = dialect.into();
        self
    }

    /// Passes over the bodies of functions, states, replication blocks and defaults, which is faster.
    /// Their nodes keep their spans and say `is_skipped`.
    pub fn declarations_only(mut self, skips_bodies: bool) -> Self {
        self.skips_bodies = skips_bodies;
        self
    }

    /// Defines a macro in every file.
    pub fn define(mut self, name: &str, text: &str) -> Self {
        self.environment.define(name, text);
        self
    }

    /// Says where included files come from.
    pub fn includes(mut self, includes: impl Includes + 'static) -> Self {
        self.environment.set_includes(Arc::new(includes));
        self
    }

    /// Changes which codes are reported, and as what.
    pub fn levels(mut self, levels: Levels) -> Self {
        self.levels = levels;
        self
    }

    /// A whole script: `class Lamp extends Actor; …`
    pub fn file(&self, source: impl Into<Source>) -> Parsed<File> {
        self.finish(source.into(), |source, dialect| {
            self.draft_file(source, dialect, Operators::default(), self.skips_bodies).0
        })
    }

    /// Declarations that need no class header: `const A = 1; var int B;`
    pub fn declarations(&self, source: impl Into<Source>) -> Parsed<Vec<Declaration>> {
        self.finish(source.into(), |source, dialect| {
            let read = |operators: &Operators| {
                self.draft(source, dialect, operators, fragments::declarations)
            };
            with_own_operators(Operators::default(), read, Vec::as_slice).0
        })
    }

    /// One enum: `enum EGear { G_Low, G_Top };`
    pub fn enumeration(&self, source: impl Into<Source>) -> Parsed<Option<Enum>> {
        self.fragment(source.into(), fragments::enumeration)
    }

    /// One member variable: `var config int Ids[8], Count;`. For a `local`, use [`statements`](Self::statements).
    pub fn variable(&self, source: impl Into<Source>) -> Parsed<Option<Var>> {
        self.fragment(source.into(), fragments::variable)
    }

    /// One type: `array<class<Lamp> >`
    pub fn ty(&self, source: impl Into<Source>) -> Parsed<Option<Type>> {
        self.fragment(source.into(), fragments::ty)
    }

    /// One literal, or a bare word: `0xC0FFEE`, `vect(0,0,1)`, `MODE_Off`
    pub fn literal(&self, source: impl Into<Source>) -> Parsed<Option<Literal>> {
        self.fragment(source.into(), fragments::literal)
    }

    /// One expression: `A % B * C`
    pub fn expression(&self, source: impl Into<Source>) -> Parsed<Option<Expr>> {
        self.fragment(source.into(), fragments::expression)
    }

    /// The inside of a function: `local int I; I = 1;`
    pub fn statements(&self, source: impl Into<Source>) -> Parsed<Vec<Statement>> {
        self.fragment(source.into(), fragments::statements)
    }

    /// Lines of defaults, with or without `defaultproperties { }` around them: `Watts=60`
    pub fn defaults(&self, source: impl Into<Source>) -> Parsed<Vec<DefaultsEntry>> {
        self.fragment(source.into(), fragments::defaults)
    }

    /// Gives the operators in force too: the inherited ones and the file's own.
    pub(crate) fn draft_file(
        &self,
        source: &Source,
        dialect: Option<Dialect>,
        operators: Operators,
        skips_bodies: bool,
    ) -> (Draft<File>, Operators) {
        let read = |operators: &Operators| {
            run(
                source,
                &self.environment,
                Mode { dialect, skips_bodies, operators },
                fragments::file,
            )
        };
        let (mut draft, operators) = with_own_operators(operators, read, |file| &file.declarations);
        // An include is part of a class, and has no header of its own.
        if source.has_extension("uci") {
            draft.findings.retain(|finding| finding.code != Code::MissingClassHeader);
        }
        (draft, operators)
    }

    fn draft<T>(
        &self,
        source: &Source,
        dialect: Option<Dialect>,
        operators: &Operators,
        rule: Rule<T>,
    ) -> Draft<T> {
        run(
            source,
            &self.environment,
            Mode { dialect, skips_bodies: self.skips_bodies, operators },
            rule,
        )
    }

    fn fragment<T>(&self, source: Source, rule: Rule<T>) -> Parsed<T> {
        self.finish(source, |source, dialect| {
            self.draft(source, dialect, &Operators::default(), rule)
        })
    }

    fn finish<T>(
        &self,
        source: Source,
        read: impl Fn(&Source, Option<Dialect>) -> Draft<T>,
    ) -> Parsed<T> {
        let mut draft = read(&source, self.dialect);
        let dialect =
            self.dialect.or_else(|| detect(std::iter::once(draft.signs))).unwrap_or(Dialect::Ue3);
        let generation = Generation {
            dialect,
            is_guess: self.dialect.is_none(),
            uses_227: draft.signs.has(Sign::Unreal227),
        };
        if generation.is_guess && draft.depends_on_dialect && dialect < Dialect::Ue3 {
            draft = read(&source, Some(dialect));
        }
        let diagnostics = finalize(draft.findings, &source, generation, &self.levels);
        Parsed { tree: draft.tree, diagnostics, source, dialect }
    }
}

/// A class may use an operator above its declaration, so one that declares a new one is read again.
fn with_own_operators<T>(
    mut operators: Operators,
    read: impl Fn(&Operators) -> Draft<T>,
    declarations: fn(&T) -> &[Declaration],
) -> (Draft<T>, Operators) {
    let draft = read(&operators);
    let has_new = operators.merge(&Operators::declared_in(declarations(&draft.tree)));
    (if has_new { read(&operators) } else { draft }, operators)
}

/// `text.parse()` is the strict form of each entry point: any error fails it.
macro_rules! from_str {
    ($($node:ty: $entry:ident $strict:ident,)*) => {$(
        impl FromStr for $node {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Parser::new().$entry(text).$strict()
            }
        }
    )*};
}

from_str! {
    File: file into_result,
    Enum: enumeration require,
    Var: variable require,
    Type: ty require,
    Literal: literal require,
    Expr: expression require,
}
