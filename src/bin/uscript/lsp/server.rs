//! The life cycle, and which method goes where.

use std::ops::ControlFlow;

use lsp_server::{ErrorCode, Message, Notification, Request, ResponseError};
use lsp_types::{
    CodeActionKind, CodeActionParams, DidChangeTextDocumentParams, DidChangeWatchedFilesParams,
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, DocumentSymbolParams, TextDocumentPositionParams,
    TextDocumentSyncKind, Url, WorkspaceFolder, WorkspaceSymbolParams,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::Client;
use super::editor::{Editor, View};
use super::incoming::{Malformed, error, params};
use super::{definition, diagnostics, hover, outline, search};
use crate::args::Shared;

pub struct Server {
    client: Client,
    editor: Editor,
    phase: Phase,
    can_watch: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// The part of `initialize` that matters here, so that no unusual capability can make it fail.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    root_uri: Option<Url>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
    #[serde(default)]
    capabilities: Value,
}

type Answer = Result<Value, ResponseError>;

impl Server {
    pub fn new(shared: Shared) -> Self {
        Self {
            client: Client::default(),
            editor: Editor::new(shared),
            phase: Phase::Starting,
            can_watch: false,
        }
    }

    pub fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    pub fn receive(&mut self, message: Result<Message, Malformed>) -> ControlFlow<()> {
        match message {
            Ok(Message::Request(request)) => self.request(request),
            Ok(Message::Notification(exit)) if exit.method == "exit" => {
                return ControlFlow::Break(());
            }
            Ok(Message::Notification(Notification { method, params }))
                if self.phase == Phase::Running =>
            {
                if let Err(error) = self.notification(&method, params) {
                    self.client.log_error(&format!("{method}: {}", error.message));
                }
            }
            Ok(_) => {}
            Err(Malformed { id, error }) => self.client.reply(id, Err(error)),
        }
        if self.client.is_gone { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn request(&mut self, request: Request) {
        let answer = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => match params(request.params) {
                Ok(initialize) => {
                    // The editor need not wait while a whole game is read.
                    self.client.reply(request.id, Ok(capabilities()));
                    return self.start(initialize);
                }
                Err(error) => Err(error),
            },
            (Phase::Starting, _) => {
                Err(error(ErrorCode::ServerNotInitialized, "send initialize first"))
            }
            (Phase::ShutDown, _) => {
                Err(error(ErrorCode::InvalidRequest, "the server is shut down"))
            }
            (Phase::Running, "initialize") => {
                Err(error(ErrorCode::InvalidRequest, "already initialized"))
            }
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, method) => self.answer(method, request.params),
        };
        self.client.reply(request.id, answer);
    }

    fn start(&mut self, initialize: Initialize) {
        self.phase = Phase::Running;
        let watching =
            initialize.capabilities.pointer("/workspace/didChangeWatchedFiles/dynamicRegistration");
        self.can_watch = watching == Some(&Value::Bool(true));
        let mut folders = uris(initialize.workspace_folders.unwrap_or_default());
        if folders.is_empty() {
            folders.extend(initialize.root_uri);
        }
        self.editor.change_folders(&folders, &[], &mut self.client);
    }

    fn answer(&self, method: &str, given: Value) -> Answer {
        match method {
            "textDocument/hover" => {
                let TextDocumentPositionParams { text_document, position } = params(given)?;
                self.with_view(&text_document.uri, |view| json!(hover::at(view, position)))
            }
            "textDocument/definition" => {
                let TextDocumentPositionParams { text_document, position } = params(given)?;
                self.with_view(&text_document.uri, |view| json!(definition::at(view, position)))
            }
            "textDocument/documentSymbol" => {
                let DocumentSymbolParams { text_document, .. } = params(given)?;
                self.with_view(&text_document.uri, |view| {
                    json!(outline::of(view.tree(), view.source()))
                })
            }
            "textDocument/codeAction" => {
                let asked: CodeActionParams = params(given)?;
                self.with_view(&asked.text_document.uri, |view| {
                    json!(diagnostics::quick_fixes(view, &asked))
                })
            }
            "workspace/symbol" => {
                let WorkspaceSymbolParams { query, .. } = params(given)?;
                Ok(json!(search::symbols(&self.editor, &query)))
            }
            _ => Err(error(ErrorCode::MethodNotFound, format!("unknown method {method}"))),
        }
    }

    /// An open document that is no class has null for every answer.
    fn with_view(&self, uri: &Url, answer: impl FnOnce(&View<'_>) -> Value) -> Answer {
        self.require_open(uri)?;
        Ok(self.editor.with_view(uri, answer).unwrap_or_default())
    }

    fn require_open(&self, uri: &Url) -> Result<(), ResponseError> {
        let unknown = || error(ErrorCode::InvalidParams, format!("{uri} is not open"));
        self.editor.is_open(uri).then_some(()).ok_or_else(unknown)
    }

    fn notification(&mut self, method: &str, given: Value) -> Result<(), ResponseError> {
        match method {
            "initialized" if std::mem::take(&mut self.can_watch) => self.client.watch_files(),
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document } = params(given)?;
                self.editor.open(text_document, &mut self.client);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = params(given)?;
                self.require_open(&text_document.uri)?;
                self.editor.change(&text_document, content_changes, &mut self.client);
            }
            "textDocument/didSave" => {
                let DidSaveTextDocumentParams { text_document, .. } = params(given)?;
                self.editor.follow_disk(&[text_document.uri], &mut self.client);
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = params(given)?;
                self.editor.close(&text_document.uri, &mut self.client);
            }
            "workspace/didChangeWatchedFiles" => {
                let DidChangeWatchedFilesParams { changes } = params(given)?;
                let changed: Vec<Url> = changes.into_iter().map(|change| change.uri).collect();
                self.editor.follow_disk(&changed, &mut self.client);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = params(given)?;
                self.editor.change_folders(
                    &uris(event.added),
                    &uris(event.removed),
                    &mut self.client,
                );
            }
            _ => {}
        }
        Ok(())
    }
}

fn uris(folders: Vec<WorkspaceFolder>) -> Vec<Url> {
    folders.into_iter().map(|folder| folder.uri).collect()
}

fn capabilities() -> Value {
    json!({
        "serverInfo": { "name": "uscript", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true },
            "hoverProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}
