//! An editor of the simplest kind, and two scripts for it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

pub const LIGHT_PATH: &str = "Lamps/Classes/Light.uc";
pub const LIGHT: &str = r#"class Light;
const Bulbs = 0x4;
/** How it shines. */
enum EMode {
    MODE_Off,
    /** So *very* [bright](x) <b> */
    MODE_On<DisplayName=Full `on`>
};
struct Socket { var int Volts; var EMode Wired; };
var int Watts[Bulbs];
var EMode Mode;
var Socket Plug;
var array<Socket> Spares;
var Light Next;
var Lamp Lamp;
var int Shade;
function Light Twin(float By);
"#;

pub const LAMP_PATH: &str = "Lamps/Classes/Lamp.uc";
pub const LAMP: &str = r#"class Lamp extends LIGHT;
const Odd = 017x;
const Fence = "a ``` b";
var class<light> Kind;
var enum ETint { TINT_Red, TINT_Blue } Tint;
var int Lost[Elsewhere.Count];
var name Tag;
replication { if (true) mode; }
function Dim(Socket Shade)
{
    local int Steps[EMode], Pair[Bulbs];
    local Light Other;
    local array<int> Many;
    Steps[0] = 010 + Shade.Volts + Pair[1] + Many[0];
    Other = Lamp(Next);
    Other.next.PLUG.volts = watts[1];
    Kind = class'Lamps.Light';
    Mode = mode_on;
    Tint = ETint.TINT_Blue;
    Steps[1] = default.Shade + Kind.default.Watts[0] + class'Light'.const.Bulbs;
    Spares[0].Wired = Twin(1.50).Mode;
    super.Twin(2);
    class<Light>(Kind).static.Twin(3);
}
state Idle { function Rest() { Rest(); } }
defaultproperties
{
    Watts(1)=0x10
    Mode=MODE_Off
    Plug=(Volts=12,Wired=MODE_On)
    Spares.Add((Volts=6))
    Kind=class'Light'
    Tag=MODE_On
    Begin Object Class=Lamp Name=Inner
        Tint=TINT_Red
    End Object
}
"#;

pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
    pub folder: TempDir,
    last_id: i32,
    /// What the server sent of its own accord.
    unasked: Vec<Value>,
    /// The URIs that were closed.
    closed: Vec<Value>,
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        output.read_line(&mut header).ok().filter(|&read| read > 0)?;
    }
    let mut body = vec![0; header.trim().strip_prefix("Content-Length: ")?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl Editor {
    pub fn spawn(files: &[(&str, &str)], flags: &[&str]) -> Self {
        let folder = tempfile::Builder::new().prefix("my mod é").tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_uscript"));
        command
            .arg("lsp")
            .args(flags)
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|one| sender.send(one))
        });
        let editor =
            Self { server, messages, folder, last_id: 0, unasked: Vec::new(), closed: Vec::new() };
        files.iter().for_each(|(path, text)| editor.write(path, text));
        editor
    }

    /// Starts a server whose workspace is the folder `root` among these files.
    pub fn within(root: &str, files: &[(&str, &str)], flags: &[&str]) -> Self {
        let mut editor = Self::spawn(files, flags);
        editor.initialize(json!({ "rootUri": editor.uri(root), "capabilities": capabilities() }));
        editor
    }

    pub fn start(files: &[(&str, &str)]) -> Self {
        Self::within("", files, &[])
    }

    pub fn with_lamp() -> Self {
        let mut editor = Self::start(&[(LIGHT_PATH, LIGHT), (LAMP_PATH, LAMP)]);
        editor.open(LAMP_PATH, LAMP);
        editor
    }

    pub fn initialize(&mut self, params: Value) -> Value {
        let result = self.request("initialize", params)["result"].take();
        self.notify("initialized", json!({}));
        result
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn uri(&self, path: &str) -> Url {
        Url::parse(path)
            .unwrap_or_else(|_| Url::from_file_path(self.folder.path().join(path)).unwrap())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn reply(&mut self) -> Value {
        loop {
            let message = self.messages.recv_timeout(Duration::from_secs(60)).expect("a reply");
            if message.get("method").is_none() {
                return message;
            }
            self.unasked.push(message);
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })
                .to_string(),
        );
        let reply = self.reply();
        assert_eq!(reply["id"], self.last_id);
        reply
    }

    /// The params of all that was sent under a method so far. The server answers in order, so one
    /// more request shows that nothing else is on its way.
    pub fn received(&mut self, method: &str) -> Vec<Value> {
        self.request("test/wait", Value::Null);
        let wanted = self.unasked.extract_if(.., |message| message["method"] == method);
        wanted.map(|mut message| message["params"].take()).collect()
    }

    /// Waits for the next message under a method that passes a test, and gives its params.
    pub fn awaited(&mut self, method: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let is_it = |message: &Value| message["method"] == method && is_wanted(&message["params"]);
        loop {
            if let Some(place) = self.unasked.iter().position(is_it) {
                return self.unasked.remove(place)["params"].take();
            }
            let next = self.messages.recv_timeout(Duration::from_secs(60));
            self.unasked
                .push(next.unwrap_or_else(|_| panic!("no {method} after {:?}", self.unasked)));
        }
    }

    /// Each publication for a document as `Lamp.uc: code code`. Those for other files come when
    /// they will, and are left out.
    pub fn published(&mut self) -> Vec<String> {
        let mut all = self.received(PUBLISH);
        let closed = std::mem::take(&mut self.closed);
        all.retain(|own| own.get("version").is_some() || closed.contains(&own["uri"]));
        all.iter().map(brief).collect()
    }

    /// The publications for files that are not open, up to the next for this one. The server goes
    /// through the files in the order of their paths.
    pub fn problems_up_to(&mut self, file: &str) -> Vec<String> {
        let mut all = Vec::<String>::new();
        while !all.last().is_some_and(|last| last.starts_with(file)) {
            all.push(brief(&self.awaited(PUBLISH, |own| own.get("version").is_none())));
        }
        all
    }

    /// The texts of the messages that were shown so far.
    pub fn shown(&mut self) -> Vec<String> {
        self.received("window/showMessage")
            .iter()
            .map(|own| text(&own["message"]).to_owned())
            .collect()
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "unrealscript", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, path: &str, version: i32, changes: Value) {
        let document = json!({ "uri": self.uri(path), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn tell(&mut self, method: &str, path: &str) {
        self.closed.extend((method == "didClose").then(|| json!(self.uri(path))));
        self.notify(
            &format!("textDocument/{method}"),
            json!({ "textDocument": { "uri": self.uri(path) } }),
        );
    }

    pub fn watched(&mut self, path: &str, kind: u8) {
        self.notify(
            "workspace/didChangeWatchedFiles",
            json!({ "changes": [{ "uri": self.uri(path), "type": kind }] }),
        );
    }

    pub fn ask(&mut self, method: &str, path: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(path) });
        let mut reply = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(reply.get("error"), None);
        reply["result"].take()
    }

    pub fn at(&mut self, method: &str, path: &str, position: Value) -> Value {
        self.ask(method, path, json!({ "position": position }))
    }

    /// Opens a text without its `|`, and asks at that.
    pub fn typing(&mut self, method: &str, path: &str, marked: &str) -> Value {
        let script = marked.replace('|', "");
        self.open(path, &script);
        self.at(method, path, place(&script, marked))
    }

    /// Each match as `Lamp.uc Name`.
    pub fn search(&mut self, query: &str) -> Vec<String> {
        let found = self.request("workspace/symbol", json!({ "query": query }));
        let brief =
            |one: &Value| format!("{} {}", file_name(&one["location"]["uri"]), text(&one["name"]));
        items(&found["result"]).map(brief).collect()
    }

    /// `None` if the server goes on.
    pub fn status_with_open_input(mut self) -> Option<i32> {
        let end = self.messages.recv_timeout(Duration::from_secs(60));
        (end == Err(mpsc::RecvTimeoutError::Disconnected))
            .then(|| self.server.wait().unwrap().code())?
    }

    pub fn status(mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub const PUBLISH: &str = "textDocument/publishDiagnostics";

fn brief(publication: &Value) -> String {
    let codes = items(&publication["diagnostics"]).map(|one| format!(" {}", text(&one["code"])));
    format!("{}:{}", file_name(&publication["uri"]), codes.collect::<String>())
}

/// Those of a modern editor.
pub fn capabilities() -> Value {
    let signatures = json!({ "parameterInformation": { "labelOffsetSupport": true } });
    let kinds = json!({ "valueSet": Vec::from_iter(1..=26) });
    json!({
        "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "signatureHelp": { "signatureInformation": signatures },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
            "completion": { "completionItemKind": kinds },
            "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true },
            "publishDiagnostics": { "relatedInformation": true },
        },
        "workspace": {
            "workspaceEdit": { "documentChanges": true, "resourceOperations": ["rename"] },
            "symbol": { "symbolKind": kinds },
        },
    })
}

/// Each location as `Lamp.uc:3`, with lines from 1.
pub fn places(locations: &Value) -> Vec<String> {
    let brief = |one: &Value| {
        format!(
            "{}:{}",
            file_name(&one["uri"]),
            one["range"]["start"]["line"].as_u64().unwrap() + 1
        )
    };
    items(locations).map(brief).collect()
}

pub fn labels(list: &Value) -> Vec<&str> {
    items(&list["items"]).map(|item| text(&item["label"])).collect()
}

/// An ASCII text after edits that are in order.
pub fn edited(script: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        let lines = script.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    let mut result = script.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        result.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            text(&edit["newText"]),
        );
    }
    result
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn file_name(uri: &Value) -> &str {
    text(uri).rsplit('/').next().unwrap()
}

pub fn position(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": position(line, start), "end": position(line, end) })
}

/// The position of the `|` in `marked`, whose text must stand once in the ASCII `script`.
pub fn place(script: &str, marked: &str) -> Value {
    let plain = marked.replace('|', "");
    assert_eq!(script.matches(&plain).count(), 1, "{marked}");
    let before = &script[..script.find(&plain).unwrap() + marked.find('|').unwrap()];
    position(before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().len() as u32)
}

pub const SMALL: &str = "class Base; var int Slots[2];";
pub const LARGE: &str = "class Base; var int Slots[9];";
pub const USER: &str = "class User extends Base;\ndefaultproperties\n{\nSlots(5)=1\n}\n";
