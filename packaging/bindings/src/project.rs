//! A project that has been read, and its questions.

use std::collections::HashMap;

use rayon::prelude::*;
use unrealscript::load::LoadError;
use unrealscript::{Project, Severity, Source};

use crate::answers::{self, Indexing};
use crate::data::{Data, object};
use crate::options::{Result, wrong_usage};
use crate::question::{Question, about};

pub struct Loaded {
    project: Project,
    /// A class's number is its script's place here.
    scripts: Vec<Source>,
    problems: Vec<LoadError>,
    indexing: Indexing,
}

impl Loaded {
    pub fn new((project, problems): (Project, Vec<LoadError>), indexing: Indexing) -> Self {
        let scripts = project.model().classes().map(|class| class.source().clone()).collect();
        Self { project, scripts, problems, indexing }
    }

    pub fn ask(&self, question: Question) -> Result<Data> {
        let (project, model) = (&self.project, self.project.model());
        Ok(match question {
            Question::Summary => self.summary(),
            Question::Diagnostics => {
                // A package's classes have passed their compiler.
                let scripts = project.sources().filter(|it| it.compiled_package().is_none());
                let sources = Vec::from_iter(scripts).into_par_iter();
                let all: Vec<_> = sources.flat_map_iter(|it| project.diagnostics_of(it)).collect();
                self.indexing.diagnostics(&all)
            }
            Question::Find(name) => {
                let found = model.class(&name);
                model
                    .classes()
                    .zip(0u32..)
                    .find(|(class, _)| Some(*class) == found)
                    .map(|it| it.1)
                    .into()
            }
            Question::Class(number, question) => {
                about(self.scripts.get(number).and_then(|it| project.class_of(it)), question)
            }
            _ => return Err(wrong_usage("only a text has that")),
        })
    }

    fn summary(&self) -> Data {
        let model = self.project.model();
        let numbers = HashMap::<_, u32>::from_iter(model.classes().zip(0..));
        // A game has thousands of classes, and rows are read several times as fast as objects.
        let classes = model.classes().map(|class| {
            Data::List(vec![
                class.name().into(),
                class.package().into(),
                answers::path(class.source().path()),
                class.is_reference().into(),
                class.parent().and_then(|parent| numbers.get(&parent).copied()).into(),
            ])
        });
        let messages = |is_error: bool| {
            let chosen =
                self.problems.iter().filter(|it| (it.severity() == Severity::Error) == is_error);
            Data::list(chosen.map(ToString::to_string))
        };
        object!(
            "Fields",
            dialect: self.project.dialect().as_str(),
            classes: Data::list(classes),
            errors: messages(true),
            notes: messages(false),
        )
    }
}
