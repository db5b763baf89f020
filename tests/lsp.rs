//! Drives the real `uscript lsp` over standard input and output, as an editor does.

#![cfg(feature = "cli")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

const LIGHT_PATH: &str = "Lamps/Classes/Light.uc";
const LIGHT: &str = r#"class Light;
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

const LAMP_PATH: &str = "Lamps/Classes/Lamp.uc";
const LAMP: &str = r#"class Lamp extends LIGHT;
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

struct Editor {
    server: Child,
    messages: Receiver<Value>,
    folder: TempDir,
    last_id: i32,
    /// What the server sent of its own accord.
    unasked: Vec<Value>,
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
    fn spawn(files: &[(&str, &str)], flags: &[&str]) -> Self {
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
        let editor = Self { server, messages, folder, last_id: 0, unasked: Vec::new() };
        files.iter().for_each(|(path, text)| editor.write(path, text));
        editor
    }

    /// Starts a server whose workspace is the folder `root` among these files.
    fn within(root: &str, files: &[(&str, &str)], flags: &[&str]) -> Self {
        let mut editor = Self::spawn(files, flags);
        editor.initialize(json!({ "rootUri": editor.uri(root), "capabilities": {} }));
        editor
    }

    fn start(files: &[(&str, &str)]) -> Self {
        Self::within("", files, &[])
    }

    fn with_lamp() -> Self {
        let mut editor = Self::start(&[(LIGHT_PATH, LIGHT), (LAMP_PATH, LAMP)]);
        editor.open(LAMP_PATH, LAMP);
        editor
    }

    fn initialize(&mut self, params: Value) -> Value {
        let result = self.request("initialize", params)["result"].take();
        self.notify("initialized", json!({}));
        result
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn uri(&self, path: &str) -> Url {
        Url::parse(path)
            .unwrap_or_else(|_| Url::from_file_path(self.folder.path().join(path)).unwrap())
    }

    fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    fn reply(&mut self) -> Value {
        loop {
            let message = self.messages.recv_timeout(Duration::from_secs(60)).expect("a reply");
            if message.get("method").is_none() {
                return message;
            }
            self.unasked.push(message);
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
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
    fn received(&mut self, method: &str) -> Vec<Value> {
        self.request("test/wait", Value::Null);
        let wanted = self.unasked.extract_if(.., |message| message["method"] == method);
        wanted.map(|mut message| message["params"].take()).collect()
    }

    /// Each publication as `Lamp.uc: code code`.
    fn published(&mut self) -> Vec<String> {
        let brief = |params: Value| {
            let codes = items(&params["diagnostics"]).map(|one| format!(" {}", text(&one["code"])));
            format!("{}:{}", file_name(&params["uri"]), codes.collect::<String>())
        };
        self.received("textDocument/publishDiagnostics").into_iter().map(brief).collect()
    }

    fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "unrealscript", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn change(&mut self, path: &str, version: i32, changes: Value) {
        let document = json!({ "uri": self.uri(path), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    fn tell(&mut self, method: &str, path: &str) {
        self.notify(
            &format!("textDocument/{method}"),
            json!({ "textDocument": { "uri": self.uri(path) } }),
        );
    }

    fn watched(&mut self, path: &str, kind: u8) {
        self.notify(
            "workspace/didChangeWatchedFiles",
            json!({ "changes": [{ "uri": self.uri(path), "type": kind }] }),
        );
    }

    fn ask(&mut self, method: &str, path: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(path) });
        let mut reply = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(reply.get("error"), None);
        reply["result"].take()
    }

    fn at(&mut self, method: &str, path: &str, position: Value) -> Value {
        self.ask(method, path, json!({ "position": position }))
    }

    /// Each match as `Lamp.uc Name`.
    fn search(&mut self, query: &str) -> Vec<String> {
        let found = self.request("workspace/symbol", json!({ "query": query }));
        let brief =
            |one: &Value| format!("{} {}", file_name(&one["location"]["uri"]), text(&one["name"]));
        items(&found["result"]).map(brief).collect()
    }

    fn status(mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn file_name(uri: &Value) -> &str {
    text(uri).rsplit('/').next().unwrap()
}

fn position(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": position(line, start), "end": position(line, end) })
}

/// The position of the `|` in `marked`, whose text must stand once in the ASCII `script`.
fn place(script: &str, marked: &str) -> Value {
    let plain = marked.replace('|', "");
    assert_eq!(script.matches(&plain).count(), 1, "{marked}");
    let before = &script[..script.find(&plain).unwrap() + marked.find('|').unwrap()];
    position(before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().len() as u32)
}

fn outline(symbols: &Value, depth: usize) -> String {
    let line = |one: &Value| {
        let head = format!(
            "{}{} {} {}",
            "  ".repeat(depth),
            one["kind"],
            text(&one["name"]),
            text(&one["detail"])
        );
        format!("{}\n{}", head.trim_end(), outline(&one["children"], depth + 1))
    };
    items(symbols).map(line).collect()
}

#[test]
fn a_whole_exchange_finds_and_fixes_a_mistake() {
    let mut editor = Editor::spawn(&[], &["--stdio"]);
    let watching =
        json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let folders = json!([{ "uri": editor.uri(""), "name": "mod" }]);
    let result =
        editor.initialize(json!({ "workspaceFolders": folders, "capabilities": watching }));
    assert_eq!(result["capabilities"]["textDocumentSync"]["change"], 2);
    let registered = editor.received("client/registerCapability");
    assert_eq!(registered[0]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    editor.send(r#"{"jsonrpc":"2.0","id":"watch","result":null}"#);

    let uri = editor.uri("Box.uc");
    editor.open("Box.uc", "class Box;\nvar int Lids;\nvar int Size;\n");
    editor.change("Box.uc", 2, json!([{ "range": range(1, 12, 13), "text": "" }]));
    let published = editor.received("textDocument/publishDiagnostics");
    assert_eq!(published[0], json!({ "uri": uri, "version": 1, "diagnostics": [] }));
    let diagnostic = &published[1]["diagnostics"][0];
    assert_eq!((&published[1]["version"], &diagnostic["severity"]), (&json!(2), &json!(1)));
    assert_eq!(diagnostic["code"], "missing-semicolon");

    let asked = |range: Value, context: Value| json!({ "range": range, "context": context });
    let actions =
        editor.ask("codeAction", "Box.uc", asked(range(1, 0, 12), json!({ "diagnostics": [] })));
    let edits = json!([{ "range": range(1, 12, 12), "newText": ";" }]);
    assert_eq!(actions[0]["edit"], json!({ "changes": { uri.as_str(): edits } }));
    assert_eq!(
        (&actions[0]["kind"], &actions[0]["diagnostics"]),
        (&json!("quickfix"), &json!([diagnostic]))
    );
    for (range, context, expected) in [
        (range(0, 0, 0), json!({ "diagnostics": [diagnostic] }), actions),
        (range(0, 0, 0), json!({ "diagnostics": [] }), json!([])),
        (range(1, 0, 12), json!({ "diagnostics": [], "only": ["refactor"] }), json!([])),
    ] {
        assert_eq!(editor.ask("codeAction", "Box.uc", asked(range, context)), expected);
    }

    editor.change("Box.uc", 3, json!([{ "range": range(1, 12, 12), "text": ";" }]));
    assert_eq!(editor.published(), ["Box.uc:"]);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "" }))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.status(), Some(0));
}

#[test]
fn diagnostics_say_what_the_library_says() {
    let script = "class Box;\nvar int Lids;\nvar int Lids;\nconst Odd = 017x;\n";
    let mut editor = Editor::start(&[]);
    editor.open("Box.uc", script);
    let project = unrealscript::Checker::default().check([script]);
    let found: Vec<_> = project.diagnostics().collect();
    let published = editor.received("textDocument/publishDiagnostics");
    let (duplicate, number) = (&published[0]["diagnostics"][0], &published[0]["diagnostics"][1]);
    assert_eq!(
        (&duplicate["code"], &duplicate["range"]),
        (&json!("duplicate-member"), &range(2, 8, 12))
    );
    let first = json!({ "uri": editor.uri("Box.uc"), "range": range(1, 8, 12) });
    let related = json!([{ "location": first, "message": found[0].related()[0].message() }]);
    assert_eq!(duplicate["relatedInformation"], related);
    assert_eq!(number["message"], format!("{}\nhelp: {}", found[1].message(), found[1].help()));
    assert_eq!((&number["severity"], &number["source"]), (&json!(2), &json!("uscript")));
}

#[test]
fn definitions_are_found_in_any_case_across_files() {
    let mut editor = Editor::with_lamp();
    let in_light = [
        ("extends |LIGHT", "class |Light"),
        ("extends LIGHT|", "class |Light"),
        ("class<|light>", "class |Light"),
        ("Lamps.|Light'", "class |Light"),
        ("class<|Light>(", "class |Light"),
        ("Kind=class'|Light'", "class |Light"),
        ("(true) |mode", "EMode |Mode"),
        ("Dim(|Socket", "struct |Socket"),
        ("Steps[|EMode]", "enum |EMode"),
        ("Pair[|Bulbs]", "const |Bulbs"),
        ("Shade.|Volts", "int |Volts"),
        ("Other.|next", "Light |Next"),
        ("PLUG.|volts", "int |Volts"),
        ("= |watts", "int |Watts"),
        ("|mode_on", "|MODE_On"),
        ("default.|Shade", "int |Shade"),
        ("Kind.default.|Watts", "int |Watts"),
        ("const.|Bulbs", "const |Bulbs"),
        ("[0].|Wired", "EMode |Wired"),
        ("|Twin(1.50)", "Light |Twin"),
        ("(1.50).|Mode", "EMode |Mode"),
        ("super.|Twin", "Light |Twin"),
        ("static.|Twin", "Light |Twin"),
        ("|Watts(1)", "int |Watts"),
        ("Mode=|MODE_Off", "|MODE_Off"),
        ("|Volts=12", "int |Volts"),
        ("Wired=|MODE_On", "|MODE_On"),
        ("|Spares.Add", "> |Spares"),
        ("|Volts=6", "int |Volts"),
    ];
    let in_lamp = [
        ("|Lamp(Next)", "class |Lamp"),
        ("|Shade.Volts", "Socket |Shade"),
        ("|Other = ", "Light |Other"),
        ("ETint.|TINT_Blue", ", |TINT_Blue"),
        ("|ETint.", "enum |ETint"),
        ("{ |Rest();", "function |Rest"),
        ("Class=|Lamp", "class |Lamp"),
        ("|Tint=", "} |Tint"),
    ];
    for (path, script, cases) in [(LIGHT_PATH, LIGHT, &in_light[..]), (LAMP_PATH, LAMP, &in_lamp)] {
        for (from, to) in cases {
            let found = editor.at("definition", LAMP_PATH, place(LAMP, from));
            let expected = (&json!(editor.uri(path)), &place(script, to));
            assert_eq!((&found["uri"], &found["range"]["start"]), expected, "{from}");
        }
    }
    for nowhere in ["Tag=|MODE_On", "Elsewhere.|Count", "|010", "|replication"] {
        assert_eq!(
            editor.at("definition", LAMP_PATH, place(LAMP, nowhere)),
            Value::Null,
            "{nowhere}"
        );
    }
}

#[test]
fn hovers_show_true_values() {
    let mut editor = Editor::with_lamp();
    for (marked, code, words) in [
        ("|017x", "int 15", ""),
        ("|010", "int 10", ""),
        ("1.|50", "float 1.5", ""),
        ("=0x|10", "int 16", ""),
        ("const |Odd", "const Odd = 15", ""),
        ("const.|Bulbs", "const Bulbs = 4", ""),
        ("Mode=|MODE_Off", "EMode.MODE_Off = 0", "\n\nShown as MODE\\_Off"),
        (
            "|mode_on",
            "EMode.MODE_On = 1",
            "\n\nShown as Full \\`on\\`\n\nSo \\*very\\* \\[bright\\]\\(x\\) \\<b\\>",
        ),
        ("Steps[|EMode]", "enum EMode", "\n\n2 values\n\nHow it shines\\."),
        ("= |watts", "var int Watts[4]", "\n\nStatic array of size 4"),
        ("|Lost", "var int Lost[?]", "\n\nStatic array of unknown size"),
        ("|Spares[0]", "var array<Socket> Spares", "\n\nDynamic array"),
        ("|Steps[0]", "local int Steps[2]", "\n\nStatic array of size 2"),
        ("|Pair[1]", "local int Pair[4]", "\n\nStatic array of size 4"),
        ("|Many[0]", "local array<int> Many", "\n\nDynamic array"),
    ] {
        let hover = editor.at("hover", LAMP_PATH, place(LAMP, marked));
        let value = format!("```unrealscript\n{code}\n```{words}");
        assert_eq!(hover["contents"], json!({ "kind": "markdown", "value": value }), "{marked}");
    }
    let fenced = editor.at("hover", LAMP_PATH, place(LAMP, "const |Fence"));
    assert_eq!(fenced["contents"]["value"], "````unrealscript\nconst Fence = \"a ``` b\"\n````");
    assert_eq!(fenced["range"], range(2, 6, 11));
}

#[test]
fn outlines_nest_and_symbols_are_searched() {
    let mut editor = Editor::with_lamp();
    let symbols = editor.ask("documentSymbol", LAMP_PATH, json!({}));
    let expected = "\
5 Lamp extends LIGHT
  14 Odd
  14 Fence
  8 Kind class<light>
  10 ETint
    22 TINT_Red 0
    22 TINT_Blue 1
  8 Tint ETint
  8 Lost int[Elsewhere.Count]
  8 Tag name
  6 Dim (Socket Shade)
  3 Idle state
    6 Rest ()
";
    assert_eq!(outline(&symbols, 0), expected);
    let constant = &symbols[0]["children"][0];
    assert_eq!(
        (&constant["range"], &constant["selectionRange"]),
        (&range(1, 0, 17), &range(1, 6, 9))
    );
    editor.open("Box.uc", "struct Lid { var int Size; };");
    assert_eq!(
        outline(&editor.ask("documentSymbol", "Box.uc", json!({})), 0),
        "23 Lid\n  8 Size int\n"
    );
    assert_eq!(
        editor.search("mode"),
        ["Light.uc Mode", "Light.uc MODE_Off", "Light.uc MODE_On", "Light.uc EMode"]
    );
}

#[test]
fn positions_count_utf16_and_every_line_break() {
    let mut editor = Editor::start(&[]);
    editor.open("Box.uc", "\u{FEFF}class Box;\r\n/*😀é*/ const A = 1;\rconst B = 2;\nconst C = A;");
    assert_eq!(editor.at("definition", "Box.uc", position(3, 10))["range"], range(1, 14, 15));
    assert_eq!(editor.at("hover", "Box.uc", position(0, 8))["range"], range(0, 7, 10));
    let changes = json!([
        { "range": range(1, 18, 19), "text": "7" },
        { "range": range(1, 2, 4), "text": "😀😀" },
        { "range": range(2, 900, 999), "text": " const D = A;" },
        { "range": range(u32::MAX, 0, u32::MAX), "text": "\r\nconst E = D" },
    ]);
    editor.change("Box.uc", 2, changes);
    assert_eq!(editor.at("definition", "Box.uc", position(2, 23))["range"], range(1, 16, 17));
    assert_eq!(editor.at("definition", "Box.uc", position(99, 99))["range"], range(2, 19, 20));
    assert_eq!(
        editor.at("hover", "Box.uc", position(4, 6))["contents"]["value"],
        "```unrealscript\nconst E = 7\n```"
    );
    assert_eq!(editor.at("hover", "Box.uc", position(1, 3)), Value::Null);
}

const SMALL: &str = "class Base; var int Slots[2];";
const LARGE: &str = "class Base; var int Slots[9];";
const USER: &str = "class User extends Base;\ndefaultproperties\n{\nSlots(5)=1\n}\n";

#[test]
fn other_documents_are_published_only_if_they_change() {
    let mut editor = Editor::start(&[("Base.uc", SMALL), ("User.uc", USER)]);
    editor.open("User.uc", USER);
    editor.open("Base.uc", SMALL);
    assert_eq!(editor.published(), ["User.uc: index-out-of-bounds", "Base.uc:"]);
    editor.change("Base.uc", 2, json!([{ "text": LARGE }]));
    assert_eq!(editor.published(), ["Base.uc:", "User.uc:"]);
    editor.change("Base.uc", 3, json!([{ "range": range(0, 29, 29), "text": " " }]));
    editor.watched("Base.uc", 2);
    assert_eq!(editor.published(), ["Base.uc:"]);
    editor.tell("didClose", "Base.uc");
    assert_eq!(editor.published(), ["Base.uc:", "User.uc: index-out-of-bounds"]);
}

#[test]
fn scripts_on_disk_are_followed() {
    let mut editor = Editor::start(&[("User.uc", USER)]);
    editor.open("User.uc", USER);
    assert_eq!(editor.published(), ["User.uc: missing-classes"]);
    for (script, kind, expected) in [
        (SMALL, 1, "User.uc: index-out-of-bounds"),
        (LARGE, 2, "User.uc:"),
        (SMALL, 2, "User.uc: index-out-of-bounds"),
    ] {
        editor.write("New/Base.uc", script);
        editor.watched("New/Base.uc", kind);
        assert_eq!(editor.published(), [expected]);
    }
    fs::rename(editor.folder.path().join("New"), editor.folder.path().join("Old")).unwrap();
    editor.watched("New", 3);
    assert_eq!(editor.search("Slots"), ["Base.uc Slots"]);
    editor.published();
    fs::remove_file(editor.folder.path().join("Old/Base.uc")).unwrap();
    editor.watched("Old/Base.uc", 3);
    assert_eq!(editor.published(), ["User.uc: missing-classes"]);
    assert_eq!(editor.search("Base"), [""; 0]);
}

#[test]
fn includes_reload_and_are_no_classes() {
    let base = "class Base; var int Slots[`SLOTS];";
    let mut editor =
        Editor::start(&[("Mod/Globals.uci", "`define SLOTS 2\n"), ("Mod/Classes/Base.uc", base)]);
    for other in ["Mod/Globals.uci", "Game.INI", "uscript.toml"] {
        editor.open(other, "[not a class");
        editor.change(other, 2, json!([{ "text": "[still none" }]));
        assert_eq!(editor.ask("documentSymbol", other, json!({})), Value::Null);
    }
    editor.open("Mod/Classes/User.uc", USER);
    assert_eq!(editor.published(), ["User.uc: index-out-of-bounds"]);
    editor.write("Mod/Globals.uci", "`define SLOTS 9\n");
    editor.tell("didSave", "Mod/Globals.uci");
    assert_eq!(editor.published(), ["User.uc:"]);
}

#[test]
fn settings_give_references_exclusions_and_levels() {
    let settings = "references = ['../Game']\nexclude = ['Old']\n";
    let files =
        [("Mod/uscript.toml", settings), ("Game/Base.uc", SMALL), ("Mod/Old/Base.uc", LARGE)];
    let mut editor = Editor::within("Mod", &files, &[]);
    editor.open("Mod/User.uc", USER);
    editor.open("Mod/Old/Base.uc", "class Base; const A = 1; const B = A");
    assert_eq!(editor.published(), ["User.uc: index-out-of-bounds", "Base.uc:"]);
    assert_eq!(
        editor.at("definition", "Mod/Old/Base.uc", position(0, 35))["range"],
        range(0, 18, 19)
    );
    let parent = editor.at("definition", "Mod/User.uc", position(0, 20));
    let real = editor.folder.path().join("Game/Base.uc").canonicalize().unwrap();
    assert_eq!(parent["uri"], Url::from_file_path(real).unwrap().as_str());

    editor.open("Game/Base.uc", "class Base; var int Slots[9]; var int");
    assert_eq!(editor.published(), ["Base.uc:", "User.uc:"]);
    editor.tell("didClose", "Game/Base.uc");
    assert_eq!(editor.published(), ["Base.uc:", "User.uc: index-out-of-bounds"]);

    editor
        .write("Mod/uscript.toml", &format!("{settings}[levels]\nindex-out-of-bounds = 'allow'\n"));
    editor.watched("Mod/uscript.toml", 2);
    assert_eq!(editor.published(), ["User.uc:"]);
}

#[test]
fn each_settings_file_has_its_dialect_unless_a_flag_gives_one() {
    let script = "class Box; var int Lids<ToolTip=Many>;";
    let files =
        [("Two/uscript.toml", "dialect = 'ue2'"), ("Three/uscript.toml", "dialect = 'ue3'")];
    for (flags, expected) in
        [(&[][..], "Box.uc: metadata-before-ue3"), (&["--dialect", "ue3"], "Box.uc:")]
    {
        let mut editor = Editor::within("", &files, flags);
        editor.open("Two/Box.uc", script);
        editor.open("Three/Box.uc", script);
        assert_eq!(editor.published(), [expected, "Box.uc:"]);
    }
}

#[test]
fn bad_settings_are_shown_and_defaults_serve() {
    let mut editor =
        Editor::start(&[("uscript.toml", "strict = true\ndialekt = 1"), ("Base.uc", SMALL)]);
    editor.open("User.uc", USER);
    let shown = editor.received("window/showMessage");
    assert_eq!((shown.len(), &shown[0]["type"]), (1, &json!(1)));
    assert!(
        text(&shown[0]["message"]).contains("uscript.toml:2: unknown field `dialekt`"),
        "{shown:?}"
    );
    assert_eq!(editor.published(), ["User.uc: index-out-of-bounds"]);
}

#[test]
fn untitled_and_outside_documents_work_and_leave_no_trace() {
    let mut editor = Editor::within("Mod", &[("Mod/Base.uc", SMALL), ("Far/User.uc", USER)], &[]);
    for (path, name) in [("untitled:Untitled-1", "untitled:Untitled-1"), ("Far/User.uc", "User.uc")]
    {
        editor.open(path, USER);
        assert_eq!(editor.published(), [format!("{name}: index-out-of-bounds")]);
        assert_eq!(editor.at("definition", path, position(0, 7))["uri"], editor.uri(path).as_str());
        editor.tell("didClose", path);
        assert_eq!(editor.published(), [format!("{name}:")]);
        assert_eq!(editor.search("User"), [""; 0]);
    }
}

#[test]
fn folders_may_come_later() {
    let mut editor = Editor::spawn(&[("Base.uc", SMALL)], &[]);
    editor.initialize(json!({ "rootUri": null, "capabilities": {} }));
    editor.open("User.uc", USER);
    assert_eq!(editor.published(), ["User.uc: missing-classes"]);
    let event = json!({ "added": [{ "uri": editor.uri(""), "name": "mod" }], "removed": [] });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.published(), ["User.uc: index-out-of-bounds"]);
}

#[cfg(unix)]
#[test]
fn a_file_opened_through_a_link_is_the_same_script() {
    let mut editor = Editor::within("Mod", &[("Mod/Base.uc", SMALL)], &[]);
    std::os::unix::fs::symlink("Mod", editor.folder.path().join("Link")).unwrap();
    editor.open("Link/Base.uc", LARGE);
    editor.open("Mod/User.uc", USER);
    assert_eq!(editor.published(), ["Base.uc:", "User.uc:"]);
    assert_eq!(
        editor.at("definition", "Mod/User.uc", position(0, 20))["uri"],
        editor.uri("Link/Base.uc").as_str()
    );
}

#[cfg(unix)]
#[test]
fn a_script_linked_into_the_workspace_stays_after_it_is_closed() {
    let mut editor = Editor::spawn(&[("Far/Base.uc", SMALL), ("Mod/User.uc", USER)], &[]);
    std::os::unix::fs::symlink("../Far", editor.folder.path().join("Mod/Link")).unwrap();
    editor.initialize(json!({ "rootUri": editor.uri("Mod") }));
    editor.open("Far/Base.uc", "class Base;");
    assert_eq!(editor.search("Slots"), [""; 0]);
    editor.tell("didClose", "Far/Base.uc");
    assert_eq!(editor.search("Slots"), ["Base.uc Slots"]);
}

#[test]
fn malformed_messages_get_errors_and_the_server_lives() {
    let mut editor = Editor::spawn(&[("Base.uc", SMALL)], &[]);
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "" }))["error"]["code"], -32002);
    assert_eq!(editor.request("initialize", json!({ "rootUri": 3 }))["error"]["code"], -32602);
    editor.initialize(json!({ "rootUri": editor.uri("") }));
    for (body, id, code) in [
        ("{nope", Value::Null, -32700),
        ("", Value::Null, -32700),
        (&"[".repeat(100_000), Value::Null, -32700),
        ("[1]", Value::Null, -32600),
        (r#"{"id":7}"#, json!(7), -32600),
        (r#"{"id":"x","method":3}"#, json!("x"), -32600),
        (r#"{"id":{},"method":"shutdown"}"#, Value::Null, -32600),
    ] {
        editor.send(body);
        let reply = editor.reply();
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (Some(&id), &json!(code)));
    }
    for frame in [&b"Content-Length: 2\r\n\r\n\xFF\xFE"[..], b"Content-Length: many\r\n\r\n{}"] {
        editor.send_bytes(frame);
        assert_eq!(editor.reply()["error"]["code"], -32700);
    }
    let unknown =
        json!({ "textDocument": { "uri": editor.uri("None.uc") }, "position": position(0, 0) });
    for (method, params, code) in [
        ("textDocument/hover", unknown, -32602),
        ("textDocument/hover", json!({ "position": 1 }), -32602),
        ("textDocument/rename", json!({}), -32601),
        ("initialize", json!({}), -32600),
    ] {
        assert_eq!(editor.request(method, params)["error"]["code"], code, "{method}");
    }
    editor.notify("textDocument/didOpen", json!(3));
    editor.change("None.uc", 2, json!([{ "text": "" }]));
    assert_eq!(editor.received("window/logMessage").len(), 2);
    assert_eq!(editor.search("Slots"), ["Base.uc Slots"]);
}

#[test]
fn every_position_of_a_half_typed_script_is_answered() {
    let mut editor = Editor::with_lamp();
    for cut in (0..LAMP.len()).step_by(97) {
        editor.change(LAMP_PATH, 2, json!([{ "text": &LAMP[..cut] }]));
        editor.ask("documentSymbol", LAMP_PATH, json!({}));
        let line = LAMP[..cut].matches('\n').count() as u32;
        for character in 0..50 {
            editor.at("hover", LAMP_PATH, position(line, character));
        }
    }
}

#[test]
fn an_end_without_shutdown_has_status_1() {
    let mut editor = Editor::start(&[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.status(), Some(1));

    // Waiting for the server closes its input.
    let mut editor = Editor::start(&[]);
    editor.send_bytes(b"Content-Length: 999999999999999\r\n\r\n{");
    assert_eq!(editor.status(), Some(1));

    let mut editor = Editor::start(&[]);
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.status(), Some(0));
}
