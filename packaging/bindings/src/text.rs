//! One text: its questions, its value as a literal, and its formatted form.

use unrealscript::{Diagnostic, Source, TextKind};

use crate::answers::{self, Indexing};
use crate::data::{Data, object};
use crate::input::Input;
use crate::offsets::Unit;
use crate::options::{Options, Result, wrong_usage};
use crate::question::{Question, about};
use crate::reading::{self, Reading};
use crate::tree;

pub struct Text {
    reading: Box<dyn Reading>,
    source: Source,
    kind: TextKind,
    indexing: Indexing,
}

impl Text {
    pub fn new(input: Input, options: &Options, unit: Unit) -> Result<Self> {
        let (source, indexing) = input.into_source(options.name.as_deref(), unit);
        let parser = options.parser()?;
        let kind = options.kind.unwrap_or_else(|| parser.kind_of(&source));
        Ok(Self { reading: reading::read(parser, &source, kind), source, kind, indexing })
    }

    pub fn ask(&self, question: Question) -> Result<Data> {
        let Self { reading, source, kind, indexing } = self;
        Ok(match question {
            Question::Summary => object!(
                "Fields",
                kind: tree::word(kind),
                dialect: reading.dialect().as_str(),
                diagnostics: indexing.diagnostics(&reading.diagnostics()),
                text: ["\u{FEFF}".repeat(indexing.marked.len()), source.text().to_owned()].concat(),
            ),
            Question::Tree => match reading.syntax().tree(&indexing.offsets(source)) {
                // A list of which nothing could be read is empty.
                Data::Null if is_list(*kind) => Data::List(Vec::new()),
                tree => tree,
            },
            Question::Tokens => {
                let offsets = indexing.offsets(source);
                let mark = (!indexing.marked.is_empty()).then(
                    || object!("Token", kind: "space", span: object!("Span", start: 0, end: 1)),
                );
                Data::list(mark.into_iter().chain(reading.syntax().tokens().iter().map(|token| {
                    object!("Token", kind: tree::word(&token.kind), span: offsets.span(token.span))
                })))
            }
            Question::Class(_, question) => about(reading.class(), question),
            _ => return Err(wrong_usage("only a project has that")),
        })
    }
}

fn is_list(kind: TextKind) -> bool {
    matches!(kind, TextKind::Declarations | TextKind::Statements | TextKind::Defaults)
}

pub fn literal(input: Input, options: &str, unit: Unit) -> Result<Data> {
    let parser = Options::read(options, &[])?.parser()?;
    let (source, indexing) = input.into_source(None, unit);
    let literal = parser.literal(source).require();
    literal
        .map(|it| answers::literal(&it.value))
        .map_err(|it| parse_error(it.diagnostics(), &indexing))
}

/// The formatted text, in the encoding of the input.
pub fn format(input: Input, options: &str, unit: Unit) -> Result<Vec<u8>> {
    let (options, bytes) =
        (Options::read(options, &["kind", "indent", "width"])?, input.bytes.clone());
    let (style, Text { reading, source, indexing, .. }) =
        (options.style()?, Text::new(input, &options, unit)?);
    let formatted =
        reading.format(&style).map_err(|it| parse_error(it.diagnostics(), &indexing))?;
    let is_whole = source.encode(source.text()) == Some(bytes);
    let encoded = source.encode(&formatted).filter(|_| is_whole);
    encoded.ok_or_else(|| {
        wrong_usage("some bytes are invalid in the text's encoding, and would be lost")
    })
}

fn parse_error(diagnostics: &[Diagnostic], indexing: &Indexing) -> Data {
    object!("ParseError", diagnostics: indexing.diagnostics(diagnostics))
}
