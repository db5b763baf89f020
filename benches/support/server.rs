//! An editor's side of `uscript lsp`, with one open document.

use std::collections::HashSet;
use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use unrealscript::Source;
use url::Url;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: Option<Url>,
    version: i32,
    /// The URIs of the files that show a diagnostic, by the messages that were read so far.
    pub troubled: HashSet<String>,
}

impl Server {
    pub fn start(workspace: &Path, game: &Path) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_uscript"));
        command.args(["lsp", "--reference"]).arg(game);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = process.stdin.take().ok_or("no input")?;
        let output = BufReader::new(process.stdout.take().ok_or("no output")?);
        let mut server =
            Self { process, input, output, uri: None, version: 0, troubled: HashSet::new() };
        let watching = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
        let params =
            json!({ "rootUri": uri_of(workspace)?, "capabilities": { "workspace": watching } });
        server.request("initialize", params)?;
        server.notify("initialized", json!({}))?;
        Ok(server)
    }

    pub fn open(&mut self, source: &Source) -> Result<()> {
        self.uri = Some(uri_of(source.path())?);
        let document = json!({ "uri": self.uri, "languageId": "unrealscript", "version": self.version, "text": source.text() });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        self.await_diagnostics().map(drop)
    }

    /// The time from an edit to its diagnostics.
    pub fn edit(&mut self, change: &Value) -> Result<Duration> {
        self.version += 1;
        let params = json!({ "textDocument": { "uri": self.uri, "version": self.version }, "contentChanges": [change] });
        let start = Instant::now();
        self.notify("textDocument/didChange", params)?;
        Ok(self.await_diagnostics()? - start)
    }

    pub fn save(&mut self) -> Result<()> {
        self.notify("textDocument/didSave", json!({ "textDocument": { "uri": self.uri } }))
    }

    /// A request about a place in the document.
    pub fn ask(
        &mut self,
        method: &str,
        (line, character): (u32, usize),
        mut params: Value,
    ) -> Result<(Duration, Value)> {
        params["textDocument"] = json!({ "uri": self.uri });
        params["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Gives the time to the reply's last byte, and the reply.
    pub fn request(&mut self, method: &str, params: Value) -> Result<(Duration, Value)> {
        let start = Instant::now();
        self.send(json!({ "id": 1, "method": method, "params": params }))?;
        loop {
            let (arrival, reply) = self.receive()?;
            if reply.get("method").is_none() {
                reply.get("result").ok_or_else(|| format!("{method}: {reply}"))?;
                return Ok((arrival - start, reply));
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        self.send(json!({ "method": method, "params": params }))
    }

    /// The next message, with the time of its last byte.
    pub fn receive(&mut self) -> Result<(Instant, Value)> {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            if self.output.read_line(&mut header)? == 0 {
                return Err("the server ended".into());
            }
        }
        let mut body = vec![0; header.trim().trim_start_matches("Content-Length: ").parse()?];
        self.output.read_exact(&mut body)?;
        let (arrival, message) = (Instant::now(), serde_json::from_slice::<Value>(&body)?);
        let params = &message["params"];
        if let Some((uri, found)) = params["uri"].as_str().zip(params["diagnostics"].as_array()) {
            match found.is_empty() {
                true => self.troubled.remove(uri),
                false => self.troubled.insert(uri.to_owned()),
            };
        }
        Ok((arrival, message))
    }

    pub fn stop(mut self) -> Result<()> {
        self.request("shutdown", Value::Null)?;
        self.notify("exit", Value::Null)?;
        self.process.wait()?;
        Ok(())
    }

    fn await_diagnostics(&mut self) -> Result<Instant> {
        loop {
            let (arrival, message) = self.receive()?;
            if message["params"]["version"] == self.version {
                return Ok(arrival);
            }
        }
    }

    fn send(&mut self, mut message: Value) -> Result<()> {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        Ok(self.input.write_all(frame.as_bytes())?)
    }
}

pub fn uri_of(path: &Path) -> Result<Url> {
    Ok(Url::from_file_path(path).map_err(|()| "the path has no URI")?)
}

/// The protocol's line and column of an offset.
pub fn position(source: &Source, offset: u32) -> (u32, usize) {
    let line = source.position(offset).line;
    let start = source.line(line).unwrap_or_default().start;
    (line - 1, source.text()[start as usize..offset as usize].encode_utf16().count())
}
