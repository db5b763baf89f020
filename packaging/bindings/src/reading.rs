//! [`Reading`]: one text, read as a script or as one kind of fragment.

use std::sync::OnceLock;

use serde::Serialize;
use unrealscript::ast::{Declaration, DefaultsEntry, Expr, File, Literal, Statement, Tree, Type};
use unrealscript::model::Class;
use unrealscript::{Checked, Checker, Diagnostic, Dialect, Error, FormatStyle, Fragment};
use unrealscript::{Parsed, Parser, Project, Source, TextKind, Token};

use crate::data::Data;
use crate::offsets::Offsets;
use crate::tree;

pub trait Reading: Send + Sync {
    fn dialect(&self) -> Dialect;
    fn diagnostics(&self) -> Vec<Diagnostic>;
    fn syntax(&self) -> &dyn Syntax;
    fn format(&self, style: &FormatStyle) -> Result<String, Error>;
    fn class(&self) -> Option<Class<'_>>;
}

/// A [`Parsed`] of any kind of tree.
pub trait Syntax {
    fn tree(&self, offsets: &Offsets) -> Data;
    fn tokens(&self) -> Vec<Token>;
}

pub fn read(parser: Parser, source: &Source, kind: TextKind) -> Box<dyn Reading> {
    let checker = Checker::new(parser);
    match kind {
        TextKind::File => Box::new(Script {
            project: checker.check([source]),
            source: source.clone(),
            parsed: OnceLock::new(),
        }),
        TextKind::Declarations => Box::new(checker.fragment::<Vec<Declaration>>(source)),
        TextKind::Type => Box::new(checker.fragment::<Type>(source)),
        TextKind::Literal => Box::new(checker.fragment::<Literal>(source)),
        TextKind::Expression => Box::new(checker.fragment::<Expr>(source)),
        TextKind::Statements => Box::new(checker.fragment::<Vec<Statement>>(source)),
        TextKind::Defaults => Box::new(checker.fragment::<Vec<DefaultsEntry>>(source)),
    }
}

/// A script, in a project of its own.
struct Script {
    project: Project,
    source: Source,
    parsed: OnceLock<Parsed<File>>,
}

impl Script {
    fn parsed(&self) -> &Parsed<File> {
        self.parsed.get_or_init(|| self.project.parse(&self.source))
    }
}

impl Reading for Script {
    fn dialect(&self) -> Dialect {
        self.project.dialect()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.project.diagnostics_of(&self.source)
    }

    fn syntax(&self) -> &dyn Syntax {
        self.parsed()
    }

    fn format(&self, style: &FormatStyle) -> Result<String, Error> {
        self.parsed().format(style)
    }

    fn class(&self) -> Option<Class<'_>> {
        self.project.class_of(&self.source)
    }
}

impl<T: Fragment + Serialize + Send + Sync> Reading for Checked<'static, T> {
    fn dialect(&self) -> Dialect {
        self.parsed().dialect()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics().to_vec()
    }

    fn syntax(&self) -> &dyn Syntax {
        self.parsed()
    }

    fn format(&self, style: &FormatStyle) -> Result<String, Error> {
        self.parsed().format(style)
    }

    fn class(&self) -> Option<Class<'_>> {
        Some(self.class())
    }
}

impl<T: Tree + Serialize> Syntax for Parsed<T> {
    fn tree(&self, offsets: &Offsets) -> Data {
        tree::data(self.tree(), offsets)
    }

    fn tokens(&self) -> Vec<Token> {
        self.tokens()
    }
}
