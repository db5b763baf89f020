//! `uscript parse` and `uscript literal`: print the syntax tree of each text, or a literal's value.

use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use unrealscript::ast::Tree;
use unrealscript::{Checker, Diagnostic, Dialect, Parsed, Parser, Source, escape_controls};

use super::summary::{no_scripts, report_failures};
use crate::args::{Kind, Literal, LiteralFormat, Parse, Rules, Shared, TreeFormat};
use crate::failure::{Failure, of_errors};
use crate::formats::{escape_all_but_tabs, json};
use crate::input::files::{self, ARGUMENT, FileSearch};
use crate::input::game::GameCache;
use crate::input::home::{Home, Homes};
use crate::input::setup::Options;
use crate::output::{Outcome, Output};

/// How many trees are held at once.
const BATCH: usize = 64;

/// Each file is parsed as it would be alone.
pub fn run(arguments: &Parse, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let mut found = files::with_input(&arguments.paths, |paths| FileSearch::new(paths, &["uc"]));
    let mut failures = Vec::from_iter(of_errors(std::mem::take(&mut found.errors)));
    found.files.extend(arguments.text.is_some().then(|| ARGUMENT.into()));
    if found.files.is_empty() && failures.is_empty() {
        return Err(no_scripts());
    }
    let (mut homes, mut parsers, mut files) = (Homes::default(), HashMap::new(), Vec::new());
    for path in &found.files {
        let parser: &Parser = match parsers.entry(homes.of(path, shared)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let parser = parser_for(new.key(), shared)?;
                new.insert(parser)
            }
        };
        files.push((path, parser.clone()));
    }
    let has_titles = found.files != arguments.paths || files.len() > 1;
    let has_titles = has_titles && arguments.text.is_none();
    let mut outcome = Outcome::Clean;
    for batch in files.chunks(BATCH) {
        let parse = |(path, parser): &(&PathBuf, Parser)| {
            let (source, usual_kind) = match &arguments.text {
                Some(text) => (Source::new(ARGUMENT, &**text), Kind::Auto),
                None => (files::read(path)?, Kind::File),
            };
            let kind = arguments.kind.unwrap_or(usual_kind).resolve(parser, &source);
            Ok(Printer { kind, format: arguments.format, has_titles }.parse(parser, source))
        };
        for result in batch.par_iter().map(parse).collect::<Vec<_>>() {
            match result {
                Ok((text, diagnostics)) => {
                    output.print(&text);
                    output.diagnostics_aside(&diagnostics);
                    outcome =
                        outcome.max(Outcome::of(diagnostics.iter().any(Diagnostic::is_error)));
                }
                Err(failure) => failures.push(failure),
            }
        }
    }
    Ok(outcome.max(report_failures(&failures, output)))
}

pub fn literal(arguments: &Literal, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let source = Source::new(ARGUMENT, &*arguments.text);
    let parsed = parser_for(&Homes::default().of(source.path(), shared), shared)?.literal(source);
    if let Some(literal) = parsed.tree().as_ref().filter(|_| !parsed.has_errors()) {
        let value = &literal.value;
        output.print(&match arguments.format {
            LiteralFormat::Text => escape_all_but_tabs(&format!("{} {value}", value.kind())) + "\n",
            LiteralFormat::Json => json::line(value),
        });
    }
    output.diagnostics_aside(parsed.diagnostics());
    Ok(Outcome::of(parsed.has_errors()))
}

fn parser_for(home: &Home, shared: &Shared) -> Result<Parser, Failure> {
    let options = Options::read(home, shared, &Rules::default())?;
    // The references only lend their includes here, so one that cannot be read is no failure.
    Ok(options.set_up(&GameCache::default(), &[], &mut Vec::new()).parser)
}

struct Printer {
    kind: Kind,
    format: TreeFormat,
    /// Whether a tree stands under its file's name.
    has_titles: bool,
}

#[derive(Serialize)]
struct Document<'a, T> {
    file: &'a str,
    encoding: &'static str,
    dialect: Dialect,
    #[serde(rename = "as")]
    kind: Kind,
    tree: &'a T,
    diagnostics: &'a [Diagnostic],
}

impl Printer {
    fn parse(&self, parser: &Parser, source: Source) -> (String, Vec<Diagnostic>) {
        match self.kind {
            // A project knows that the parent is absent, and so may declare operators.
            Kind::File => self.print(Checker::new(parser.clone()).check([&source]).parse(&source)),
            Kind::Declarations | Kind::Auto => self.print(parser.declarations(source)),
            Kind::Type => self.print(parser.ty(source)),
            Kind::Literal => self.print(parser.literal(source)),
            Kind::Expression => self.print(parser.expression(source)),
            Kind::Statements => self.print(parser.statements(source)),
            Kind::Defaults => self.print(parser.defaults(source)),
        }
    }

    fn print<T: Tree + Serialize>(&self, parsed: Parsed<T>) -> (String, Vec<Diagnostic>) {
        let (tree, diagnostics, source) = (parsed.tree(), parsed.diagnostics(), parsed.source());
        let (file, encoding) = (&source.path().to_string_lossy(), source.encoding().as_str());
        let (dialect, kind) = (parsed.dialect(), self.kind);
        let text = match self.format {
            TreeFormat::Tree if self.has_titles => {
                format!("{}:\n{}\n", escape_controls(file), tree.outline())
            }
            TreeFormat::Tree => tree.outline(),
            TreeFormat::Json => {
                json::line(&Document { file, encoding, dialect, kind, tree, diagnostics })
            }
        };
        (text, parsed.into_parts().1)
    }
}
