//! What a text or a project can be asked, and the answers about one of its classes.

use serde::Deserialize;
use unrealscript::model::{Class, Symbol};

use crate::answers;
use crate::data::Data;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// The fields that an object has from the start.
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
pub enum ClassQuestion {
    Doc,
    Enums,
    Consts,
    Vars,
    Settings,
    Subobjects,
    Setting(String),
}

pub fn about(class: Option<Class<'_>>, question: ClassQuestion) -> Data {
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
