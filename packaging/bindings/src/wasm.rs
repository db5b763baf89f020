//! The exports of the WebAssembly module. `packaging/web/src/glue.d.ts` describes them.
//!
//! A refusal is thrown as a string: an answer that holds the exception to throw.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::data::Data;
use crate::input::Input;
use crate::offsets::Unit;
use crate::{subject, text};

const UTF16: Unit = Unit(char::len_utf16);

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Input)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>, is_string: bool) {
        self.0.push((path, Input { bytes, is_string }));
    }
}

#[wasm_bindgen]
pub struct Subject(subject::Subject);

#[wasm_bindgen]
impl Subject {
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(bytes: Vec<u8>, is_string: bool, options: &str) -> Result<Self, String> {
        subject::Subject::of_text(Input { bytes, is_string }, options, UTF16)
            .map(Self)
            .map_err(Data::into_json)
    }

    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(files: Files, references: Files, options: &str) -> Result<Self, String> {
        subject::Subject::of_files(files.0, references.0, options, UTF16)
            .map(Self)
            .map_err(Data::into_json)
    }

    pub fn ask(&self, question: &str) -> Result<String, String> {
        self.0.ask(question).map(Data::into_json).map_err(Data::into_json)
    }
}

#[wasm_bindgen]
pub fn literal(bytes: Vec<u8>, is_string: bool, options: &str) -> Result<String, String> {
    text::literal(Input { bytes, is_string }, options, UTF16)
        .map(Data::into_json)
        .map_err(Data::into_json)
}

#[wasm_bindgen]
pub fn format(bytes: Vec<u8>, is_string: bool, options: &str) -> Result<Vec<u8>, String> {
    text::format(Input { bytes, is_string }, options, UTF16).map_err(Data::into_json)
}
