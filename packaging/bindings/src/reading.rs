//! [`Reading`]: one text, read as a script or as one kind of fragment.

use serde::Serialize;
use unrealscript::ast::{Declaration, DefaultsEntry, Expr, File, Literal, Statement, Type};
use unrealscript::model::Class;
use unrealscript::{Checked, Checker, Diagnostic, Dialect, Error, FormatStyle, Fragment};
use unrealscript::{Parsed, Parser, Project, Source, TextKind, Token};

use crate::data::Data;
use crate::offsets::Offsets;
use crate::tree;

pub trait Reading: Send + Sync {
    fn dialect(&self) -> Dialect;
    fn diagnostics(&self) -> Vec<Diagnostic>;
    fn tree(&self, offsets: &Offsets) -> Data;
    fn tokens(&self) -> Vec<Token>;
    fn format(&self, style: &FormatStyle) -> Result<String, Error>;
    fn class(&self) -> Option<Class<'_>>;
}

pub fn read(parser: Parser, source: &Source, kind: TextKind) -> Box<dyn Reading> {
    let checker = Checker::new(parser);
    match kind {
        TextKind::File => Box::new(Script(checker.check([source]), source.clone())),
        TextKind::Declarations => Box::new(checker.fragment::<Vec<Declaration>>(source)),
        TextKind::Type => Box::new(checker.fragment::<Type>(source)),
        TextKind::Literal => Box::new(checker.fragment::<Literal>(source)),
        TextKind::Expression => Box::new(checker.fragment::<Expr>(source)),
        TextKind::Statements => Box::new(checker.fragment::<Vec<Statement>>(source)),
        TextKind::Defaults => Box::new(checker.fragment::<Vec<DefaultsEntry>>(source)),
    }
}

/// A script, in a project of its own.
struct Script(Project, Source);

impl Script {
    fn parsed(&self) -> Parsed<File> {
        self.0.parse(&self.1)
    }
}

impl Reading for Script {
    fn dialect(&self) -> Dialect {
        self.0.dialect()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.diagnostics_of(&self.1)
    }

    fn tree(&self, offsets: &Offsets) -> Data {
        tree::data(self.parsed().tree(), offsets)
    }

    fn tokens(&self) -> Vec<Token> {
        self.parsed().tokens()
    }

    fn format(&self, style: &FormatStyle) -> Result<String, Error> {
        self.parsed().format(style)
    }

    fn class(&self) -> Option<Class<'_>> {
        self.0.class_of(&self.1)
    }
}

impl<T: Fragment + Serialize + Send + Sync> Reading for Checked<'static, T> {
    fn dialect(&self) -> Dialect {
        self.parsed().dialect()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics().to_vec()
    }

    fn tree(&self, offsets: &Offsets) -> Data {
        tree::data(self.parsed().tree(), offsets)
    }

    fn tokens(&self) -> Vec<Token> {
        self.parsed().tokens()
    }

    fn format(&self, style: &FormatStyle) -> Result<String, Error> {
        self.parsed().format(style)
    }

    fn class(&self) -> Option<Class<'_>> {
        Some(self.class())
    }
}
