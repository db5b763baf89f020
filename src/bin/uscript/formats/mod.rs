//! Renders diagnostics as text, in a file for each kind of `--format`. Each escapes the user's
//! text, so that no terminal or CI runner acts on it. This folder imports only `crate::paths`.

pub mod human;
pub mod json;
pub mod lines;
pub mod sarif;
pub mod table;

/// Escapes control characters in source text. Tabs stay, since UnrealScript reads `\t` as `t`.
pub fn escape_all_but_tabs(text: &str) -> String {
    text.split('\t').map(unrealscript::escape_controls).collect::<Vec<String>>().join("\t")
}
