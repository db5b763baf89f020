//! What the editor can do, from its capabilities. An unusual one is only taken as absent.

use serde_json::Value;

#[derive(Default)]
pub struct Offers {
    pub watching: bool,
    pub markdown_hovers: bool,
    pub markdown_completions: bool,
    pub markdown_signatures: bool,
    pub parameter_offsets: bool,
    pub nested_symbols: bool,
    pub versioned_edits: bool,
    pub file_renames: bool,
    pub rename_checks: bool,
    pub game_status: bool,
}

impl Offers {
    pub fn read(capabilities: &Value) -> Self {
        let has = |path: &str| capabilities.pointer(path) == Some(&Value::Bool(true));
        let list =
            |path: &str| capabilities.pointer(path).and_then(Value::as_array).into_iter().flatten();
        // The formats stand in the order of preference.
        let prefers_markdown =
            |path: &str| list(path).next().is_some_and(|format| format == "markdown");
        let versioned_edits = has("/workspace/workspaceEdit/documentChanges");
        let signatures = "/textDocument/signatureHelp/signatureInformation";
        Self {
            watching: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            markdown_hovers: prefers_markdown("/textDocument/hover/contentFormat"),
            markdown_completions: prefers_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            markdown_signatures: prefers_markdown(&format!("{signatures}/documentationFormat")),
            parameter_offsets: has(&format!(
                "{signatures}/parameterInformation/labelOffsetSupport"
            )),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            versioned_edits,
            file_renames: list("/workspace/workspaceEdit/resourceOperations")
                .any(|own| own == "rename"),
            rename_checks: has("/textDocument/rename/prepareSupport"),
            game_status: has("/experimental/gameStatus"),
        }
    }
}
