//! What every kind of declaration has in a listing: its words, its comment and its place.

use serde::Serialize;
use unrealscript::Span;
use unrealscript::ast::Modifier;
use unrealscript::model::Symbol;

#[derive(Serialize)]
pub struct About {
    pub signature: String,
    modifiers: Vec<String>,
    doc: Option<String>,
    line: u32,
    column: u32,
    span: Span,
}

impl About {
    pub fn new(symbol: Symbol<'_>) -> Self {
        let position = symbol.class().source().position(symbol.span().start);
        Self {
            signature: symbol.signature(),
            modifiers: modifiers(symbol.modifiers()),
            doc: symbol.doc(),
            line: position.line,
            column: position.column,
            span: symbol.span(),
        }
    }
}

/// `config(Game)` for `Config( Game )`: programs compare the word, and scripts spell it in any case.
pub fn modifiers(written: &[Modifier]) -> Vec<String> {
    let in_lower_case = |modifier: &Modifier| {
        let mut text = modifier.signature();
        text.get_mut(..modifier.name.text.len()).into_iter().for_each(str::make_ascii_lowercase);
        text
    };
    written.iter().map(in_lower_case).collect()
}
