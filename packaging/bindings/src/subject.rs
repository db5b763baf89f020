//! [`Subject`]: a text or a project, and what it can be asked.

use std::collections::HashMap;
use std::path::PathBuf;

use rayon::prelude::*;
use serde::Deserialize;
use unrealscript::load::LoadError;
use unrealscript::model::{Class, Symbol};
use unrealscript::{Diagnostic, Project, Severity, Source, load};

use crate::answers::{self, Indexing};
use crate::data::{Data, object};
use crate::options::{Kind, Options, Result, from_json, wrong_usage};
use crate::text::{self, Text};
use crate::tree;

/// A file as the caller passed it.
pub struct Input {
    pub bytes: Vec<u8>,
    /// Whether the bytes are the UTF-8 of a string, which spans must then index.
    pub is_string: bool,
}

pub struct Subject {
    content: Content,
    indexing: Indexing,
}

enum Content {
    Text {
        text: Box<dyn Text>,
        source: Source,
        kind: Kind,
    },
    /// A class's number is its script's place in `scripts`.
    Project {
        project: Box<Project>,
        scripts: Vec<Source>,
        problems: Vec<LoadError>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Summary,
    Diagnostics,
    Tree,
    Tokens,
    /// The number of the class with this name.
    Find(String),
    /// About the class with this number. A text has only the class 0.
    Class(usize, ClassQuestion),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ClassQuestion {
    Doc,
    Enums,
    Consts,
    Vars,
    Settings,
    Subobjects,
    Setting(String),
}

impl Input {
    fn has_mark(&self) -> bool {
        self.is_string && self.bytes.starts_with("\u{FEFF}".as_bytes())
    }

    fn into_source(self, options: &Options) -> (Source, Indexing) {
        let path = PathBuf::from(options.name.as_deref().unwrap_or("<text>"));
        let marked = self.has_mark().then(|| path.clone()).into_iter().collect();
        (Source::from_bytes(path, self.bytes), Indexing { unit: options.unit, marked })
    }
}

impl Subject {
    pub fn of_text(input: Input, options: &str) -> Result<Self> {
        let options: Options = from_json(options)?;
        let (parser, (source, indexing)) = (options.parser()?, input.into_source(&options));
        let kind = options.kind.unwrap_or_else(|| text::kind_of(&parser, &source));
        Ok(Self {
            content: Content::Text { text: text::read(parser, &source, kind), source, kind },
            indexing,
        })
    }

    pub fn of_files(
        files: Vec<(String, Input)>,
        references: Vec<(String, Input)>,
        options: &str,
    ) -> Result<Self> {
        let options: Options = from_json(options)?;
        let marked = files.iter().chain(&references).filter(|(_, input)| input.has_mark());
        let indexing =
            Indexing { unit: options.unit, marked: marked.map(|(path, _)| path.into()).collect() };
        let [files, references] =
            [files, references].map(|all| all.into_iter().map(|(path, it)| (path, it.bytes)));
        Ok(Self::of_project(
            load::Options::new().parser(options.parser()?).of_files(files, references),
            indexing,
        ))
    }

    /// `places` has the game, the references and the config files.
    #[cfg(feature = "python")]
    pub fn of_paths(paths: Vec<PathBuf>, places: load::Options, options: &str) -> Result<Self> {
        let options: Options = from_json(options)?;
        let indexing = Indexing { unit: options.unit, marked: Default::default() };
        Ok(Self::of_project(places.parser(options.parser()?).load(paths), indexing))
    }

    fn of_project((project, problems): (Project, Vec<LoadError>), indexing: Indexing) -> Self {
        let scripts = project.model().classes().map(|class| class.source().clone()).collect();
        Self { content: Content::Project { project: project.into(), scripts, problems }, indexing }
    }

    pub fn ask(&self, question: &str) -> Result<Data> {
        let indexing = &self.indexing;
        Ok(match (&self.content, from_json(question)?) {
            (Content::Text { text, source, kind }, question) => match question {
                Question::Summary => object!(
                    "Summary",
                    kind: tree::data(kind, &Default::default()),
                    dialect: text.dialect().as_str(),
                    diagnostics: indexing.diagnostics(&text.diagnostics()),
                    text: ["\u{FEFF}".repeat(indexing.marked.len()), source.text().to_owned()].concat(),
                ),
                Question::Tree => text.tree(&indexing.offsets(source)),
                Question::Tokens => {
                    let offsets = indexing.offsets(source);
                    Data::list(text.tokens().iter().map(|token| {
                        object!("Token", kind: format!("{:?}", token.kind).to_lowercase(), span: offsets.span(token.span))
                    }))
                }
                Question::Class(_, question) => about(text.class(), question),
                _ => return Err(wrong_usage("only a project has that")),
            },
            (Content::Project { project, scripts, problems }, question) => match question {
                Question::Summary => summary(project, problems),
                Question::Diagnostics => {
                    let sources = Vec::from_iter(project.sources()).into_par_iter();
                    indexing.diagnostics(
                        &sources.flat_map_iter(|it| project.diagnostics_of(it)).collect::<Vec<_>>(),
                    )
                }
                Question::Find(name) => {
                    let found =
                        project.model().class(&name).map(|class| class.source().text().as_ptr());
                    scripts
                        .iter()
                        .position(|it| Some(it.text().as_ptr()) == found)
                        .map(|it| it as u32)
                        .into()
                }
                Question::Class(number, question) => {
                    about(scripts.get(number).and_then(|it| project.class_of(it)), question)
                }
                _ => return Err(wrong_usage("only a text has that")),
            },
        })
    }
}

fn summary(project: &Project, problems: &[LoadError]) -> Data {
    let numbers = HashMap::<_, u32>::from_iter(project.model().classes().zip(0..));
    let classes = project.model().classes().map(|class| {
        object!(
            "Summary",
            name: class.name(),
            package: class.package(),
            file: answers::path(class.source().path()),
            parent: class.parent().and_then(|parent| numbers.get(&parent).copied()),
            is_reference: class.is_reference(),
        )
    });
    let messages = |is_error: bool| {
        let chosen = problems.iter().filter(|it| (it.severity() == Severity::Error) == is_error);
        Data::list(chosen.map(ToString::to_string))
    };
    object!(
        "Summary",
        dialect: project.dialect().as_str(),
        classes: Data::list(classes),
        errors: messages(true),
        notes: messages(false),
    )
}

fn about(class: Option<Class<'_>>, question: ClassQuestion) -> Data {
    match (class, question) {
        (None, ClassQuestion::Doc | ClassQuestion::Setting(_)) => Data::Null,
        (None, _) => Data::List(Vec::new()),
        (Some(class), ClassQuestion::Doc) => Symbol::Class(class).doc().into(),
        (Some(class), ClassQuestion::Enums) => answers::enums(class),
        (Some(class), ClassQuestion::Consts) => answers::consts(class),
        (Some(class), ClassQuestion::Vars) => answers::vars(class),
        (Some(class), ClassQuestion::Settings) => answers::settings(&class.defaults()),
        (Some(class), ClassQuestion::Subobjects) => answers::subobjects(&class.defaults()),
        (Some(class), ClassQuestion::Setting(path)) => {
            class.defaults().get(&path).as_ref().map(answers::setting).into()
        }
    }
}

pub fn literal(input: Input, options: &str) -> Result<Data> {
    let options: Options = from_json(options)?;
    let (source, indexing) = input.into_source(&options);
    let literal = options.parser()?.literal(source).require();
    literal
        .map(|it| answers::literal(&it.value))
        .map_err(|it| parse_error(it.diagnostics(), &indexing))
}

/// The formatted text, in the encoding of the input.
pub fn format(input: Input, options: &str) -> Result<Vec<u8>> {
    let (options, bytes): (Options, _) = (from_json(options)?, input.bytes.clone());
    let (parser, style, (source, indexing)) =
        (options.parser()?, options.style()?, input.into_source(&options));
    let kind = options.kind.unwrap_or_else(|| text::kind_of(&parser, &source));
    let formatted = text::read(parser, &source, kind)
        .format(&style)
        .map_err(|it| parse_error(it.diagnostics(), &indexing))?;
    let is_whole = source.encode(source.text()) == Some(bytes);
    let encoded = source.encode(&formatted).filter(|_| is_whole);
    encoded.ok_or_else(|| {
        wrong_usage("some bytes are invalid in the text's encoding, and would be lost")
    })
}

fn parse_error(diagnostics: &[Diagnostic], indexing: &Indexing) -> Data {
    object!("ParseError", diagnostics: indexing.diagnostics(diagnostics))
}
