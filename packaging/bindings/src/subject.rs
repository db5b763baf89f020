//! [`Subject`]: a text or a project, as a package opens and asks it.

use unrealscript::load;

use crate::answers::Indexing;
use crate::data::Data;
use crate::input::Input;
use crate::offsets::Unit;
use crate::options::{Options, Result, from_json};
use crate::project::Loaded;
use crate::text::Text;

/// The options of a project, beside those of every call.
const OF_PROJECT: &[&str] = &["strict", "complete"];

pub enum Subject {
    Text(Text),
    Project(Box<Loaded>),
}

impl Subject {
    pub fn of_text(input: Input, options: &str, unit: Unit) -> Result<Self> {
        Text::new(input, &Options::read(options, &["kind", "name", "strict"])?, unit)
            .map(Self::Text)
    }

    pub fn of_files(
        files: Vec<(String, Input)>,
        references: Vec<(String, Input)>,
        options: &str,
        unit: Unit,
    ) -> Result<Self> {
        let options = Options::read(options, OF_PROJECT)?.loading(load::Options::new())?;
        let marked = files.iter().chain(&references).filter(|(_, input)| input.has_mark());
        let indexing = Indexing {
            unit,
            marked: marked.map(|(path, _)| path.replace('\\', "/").into()).collect(),
        };
        let [files, references] =
            [files, references].map(|all| all.into_iter().map(|(path, it)| (path, it.bytes)));
        Ok(Self::Project(Loaded::new(options.of_files(files, references), indexing).into()))
    }

    /// `places` has the game, the references and the config files.
    #[cfg(feature = "python")]
    pub fn of_paths(
        paths: Vec<std::path::PathBuf>,
        places: load::Options,
        options: &str,
        unit: Unit,
    ) -> Result<Self> {
        let read = Options::read(options, OF_PROJECT)?.loading(places)?.load(paths);
        Ok(Self::Project(Loaded::new(read, Indexing { unit, marked: Default::default() }).into()))
    }

    pub fn ask(&self, question: &str) -> Result<Data> {
        match self {
            Self::Text(text) => text.ask(from_json(question)?),
            Self::Project(project) => project.ask(from_json(question)?),
        }
    }
}
