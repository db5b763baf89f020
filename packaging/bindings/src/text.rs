//! One text, read as a script or as one kind of fragment.

use serde::Serialize;
use unrealscript::ast::{Declaration, DefaultsEntry, Expr, File, Literal, Statement, Type};
use unrealscript::model::Class;
use unrealscript::{Checked, Checker, Diagnostic, Dialect, Error, FormatStyle, Fragment};
use unrealscript::{FragmentKind, Parsed, Parser, Project, Source, Token};

use crate::data::Data;
use crate::offsets::Offsets;
use crate::options::Kind;
use crate::tree;

pub trait Text: Send + Sync {
    fn dialect(&self) -> Dialect;
    fn diagnostics(&self) -> Vec<Diagnostic>;
    fn tree(&self, offsets: &Offsets) -> Data;
    fn tokens(&self) -> Vec<Token>;
    fn format(&self, style: &FormatStyle) -> Result<String, Error>;
    fn class(&self) -> Option<Class<'_>>;
}

pub fn kind_of(parser: &Parser, source: &Source) -> Kind {
    match (!parser.is_script(source)).then(|| parser.fragment_kind(source)) {
        None => Kind::File,
        Some(FragmentKind::Declarations) => Kind::Declarations,
        Some(FragmentKind::Type) => Kind::Type,
        Some(FragmentKind::Literal) => Kind::Literal,
        Some(FragmentKind::Expression) => Kind::Expression,
        Some(FragmentKind::Statements) => Kind::Statements,
        Some(FragmentKind::Defaults) => Kind::Defaults,
    }
}

pub fn read(parser: Parser, source: &Source, kind: Kind) -> Box<dyn Text> {
    let checker = Checker::new(parser);
    match kind {
        Kind::File => Box::new(Script(checker.check([source]), source.clone())),
        Kind::Declarations => Box::new(checker.fragment::<Vec<Declaration>>(source)),
        Kind::Type => Box::new(checker.fragment::<Type>(source)),
        Kind::Literal => Box::new(checker.fragment::<Literal>(source)),
        Kind::Expression => Box::new(checker.fragment::<Expr>(source)),
        Kind::Statements => Box::new(checker.fragment::<Vec<Statement>>(source)),
        Kind::Defaults => Box::new(checker.fragment::<Vec<DefaultsEntry>>(source)),
    }
}

/// A script, in a project of its own.
struct Script(Project, Source);

impl Script {
    fn parsed(&self) -> Parsed<File> {
        self.0.parse(&self.1)
    }
}

impl Text for Script {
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

impl<T: Fragment + Serialize + Send + Sync> Text for Checked<'static, T> {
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
