//! What the server sends to the editor.

use std::io;

use lsp_server::ResponseError;
use lsp_types::{Diagnostic, MessageType, Url};
use serde::Serialize;
use serde_json::{Value, json};

use super::frames;

#[derive(Default)]
pub struct Client {
    /// Whether standard output has closed.
    pub is_gone: bool,
}

/// Borrows its params, so that an edit's diagnostics are written without a copy.
#[derive(Serialize)]
struct Notification<P> {
    jsonrpc: &'static str,
    method: &'static str,
    params: P,
}

#[derive(Serialize)]
struct Published<'a> {
    uri: &'a Url,
    diagnostics: &'a [Diagnostic],
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<i32>,
}

impl Client {
    pub fn reply(&mut self, id: impl Serialize, answer: Result<Value, ResponseError>) {
        self.send(&match answer {
            Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
            Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
        });
    }

    pub fn publish(&mut self, uri: &Url, version: Option<i32>, diagnostics: &[Diagnostic]) {
        self.notify("textDocument/publishDiagnostics", Published { uri, diagnostics, version });
    }

    pub fn show_error(&mut self, message: &str) {
        self.notify(
            "window/showMessage",
            json!({ "type": MessageType::ERROR, "message": message }),
        );
    }

    pub fn log_error(&mut self, message: &str) {
        self.notify("window/logMessage", json!({ "type": MessageType::ERROR, "message": message }));
    }

    /// Asks to be told when scripts, includes and settings change on disk.
    pub fn watch_files(&mut self) {
        let watchers = ["**/*.[uU][cC]", "**/*.[uU][cC][iI]", "**/uscript.toml"]
            .map(|pattern| json!({ "globPattern": pattern }));
        let registration = json!({
            "id": "watch",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": watchers },
        });
        self.send(&json!({
            "jsonrpc": "2.0",
            "id": "watch",
            "method": "client/registerCapability",
            "params": { "registrations": [registration] },
        }));
    }

    fn notify(&mut self, method: &'static str, params: impl Serialize) {
        self.send(&Notification { jsonrpc: "2.0", method, params });
    }

    fn send(&mut self, message: &impl Serialize) {
        if let Ok(body) = serde_json::to_vec(message) {
            self.is_gone |= frames::write(&mut io::stdout().lock(), &body).is_err();
        }
    }
}
