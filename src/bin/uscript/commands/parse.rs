//! `uscript parse` and `uscript literal`

use std::path::Path;

use serde::Serialize;
use unrealscript::ast::Tree;
use unrealscript::{Diagnostic, Dialect, Parsed, Parser, Source, escape_controls};

use crate::args::{Fragment, Literal, LiteralFormat, Parse, Rules, Shared, TreeFormat};
use crate::formats::json;
use crate::input::files;
use crate::input::workspace::{Setup, settings_of};
use crate::output::{Failure, Outcome, Output};

/// What text from the command line is called in reports.
const TEXT_NAME: &str = "<text>";

pub fn run(arguments: &Parse, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let (source, usual_kind) = match &arguments.path {
        Some(path) => (files::read(&files::native(path))?, Fragment::File),
        None => (
            Source::new(TEXT_NAME, arguments.text.clone().unwrap_or_default()),
            Fragment::Declarations,
        ),
    };
    let parser = parser_for(source.path(), shared)?;
    let printer =
        Printer { kind: arguments.kind.unwrap_or(usual_kind), format: arguments.format, output };
    Ok(match printer.kind {
        Fragment::File => printer.print(&parser.file(source)),
        Fragment::Declarations => printer.print(&parser.declarations(source)),
        Fragment::Type => printer.print(&parser.ty(source)),
        Fragment::Literal => printer.print(&parser.literal(source)),
        Fragment::Expression => printer.print(&parser.expression(source)),
        Fragment::Statements => printer.print(&parser.statements(source)),
        Fragment::Defaults => printer.print(&parser.defaults(source)),
    })
}

pub fn literal(arguments: &Literal, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let parsed =
        parser_for(Path::new(TEXT_NAME), shared)?.literal(Source::new(TEXT_NAME, &arguments.text));
    if let Some(literal) = parsed.tree().as_ref().filter(|_| !parsed.has_errors()) {
        output.print(&match arguments.format {
            LiteralFormat::Text => {
                format!(
                    "{} {}\n",
                    literal.value.kind(),
                    escape_controls(&literal.value.to_string())
                )
            }
            LiteralFormat::Json => json::line(&literal.value),
        });
    }
    output.diagnostics_aside(parsed.diagnostics());
    Ok(Outcome::of(parsed.has_errors()))
}

fn parser_for(path: &Path, shared: &Shared) -> Result<Parser, Failure> {
    Ok(Setup::new(settings_of(path, shared), shared, &Rules::default(), &[])?.parser)
}

struct Printer<'a> {
    kind: Fragment,
    format: TreeFormat,
    output: &'a Output,
}

#[derive(Serialize)]
struct Document<'a, T> {
    file: &'a str,
    dialect: Dialect,
    #[serde(rename = "as")]
    kind: Fragment,
    tree: &'a T,
    diagnostics: &'a [Diagnostic],
}

impl Printer<'_> {
    fn print<T: Tree + Serialize>(&self, parsed: &Parsed<T>) -> Outcome {
        let (tree, diagnostics) = (parsed.tree(), parsed.diagnostics());
        let file = &parsed.source().path().to_string_lossy();
        self.output.print(&match self.format {
            TreeFormat::Tree => tree.outline(),
            TreeFormat::Json => json::line(&Document {
                file,
                dialect: parsed.dialect(),
                kind: self.kind,
                tree,
                diagnostics,
            }),
        });
        self.output.diagnostics_aside(diagnostics);
        Outcome::of(parsed.has_errors())
    }
}
