//! Renders diagnostics as text, in a file for each kind of `--format`. Each escapes the user's
//! text, so that no terminal or CI runner acts on it. This folder imports only `crate::paths`.

pub mod human;
pub mod json;
pub mod lines;
pub mod sarif;
pub mod table;

use unrealscript::ast::FunctionKind;
use unrealscript::model::Symbol;

/// Escapes control characters in source text. Tabs stay, since UnrealScript reads `\t` as `t`.
pub fn escape_all_but_tabs(text: &str) -> String {
    text.split('\t').map(unrealscript::escape_controls).collect::<Vec<String>>().join("\t")
}

/// The word for a kind of declaration, in listings and pages.
pub fn kind_of(symbol: Symbol<'_>) -> &'static str {
    match symbol {
        Symbol::Class(class) if class.is_interface() => "interface",
        Symbol::Class(_) => "class",
        Symbol::Enum(_) => "enum",
        Symbol::EnumValue(_) => "value",
        Symbol::Const(_) => "constant",
        Symbol::Struct(_) => "struct",
        Symbol::State(_) => "state",
        Symbol::Function(function) => match function.kind() {
            FunctionKind::Event => "event",
            FunctionKind::Delegate => "delegate",
            kind if kind.is_operator() => "operator",
            _ => "function",
        },
        _ => "variable",
    }
}
