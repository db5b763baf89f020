//! Renaming and formatting.

use serde_json::{Value, json};

use crate::editor::*;

const FILES: [(&str, &str); 7] = [
    ("Game/Core/Classes/Object.uc", "class Object; var name Name; function Tick();"),
    ("Mods/Toys/uscript.toml", "references = ['../../Game']"),
    (
        "Mods/Toys/Classes/Toy.uc",
        "class Toy extends Object config(Game);\nvar config int Size;\nfunction Tick() { Size = 1; Name = 'Size'; }\n",
    ),
    ("Mods/Toys/Config/DefaultGame.ini", "[Toys.Toy]\nsize=3\n"),
    ("Mods/Balls/uscript.toml", "references = ['../../Game', '../Toys']"),
    (
        "Mods/Balls/Classes/Ball.uc",
        "class Ball extends Toy;\nvar int Air;\nfunction Tick() { Air = Size;\n",
    ),
    ("Mods/Balls/Classes/Net.uc", "class Net extends Object;"),
];
const TOY: (&str, &str) = FILES[2];
const BALL: (&str, &str) = FILES[5];

fn rename(editor: &mut Editor, (path, script): (&str, &str), marked: &str, name: &str) -> Value {
    let document = json!({ "uri": editor.uri(path) });
    editor.request(
        "textDocument/rename",
        json!({ "textDocument": document, "position": place(script, marked), "newName": name }),
    )
}

/// Each changed text, or a file's new name.
fn outcome(reply: &Value) -> Vec<String> {
    let apply = |change: &Value| match FILES
        .iter()
        .find(|(path, _)| text(&change["textDocument"]["uri"]).ends_with(path))
    {
        Some((_, script)) => edited(script, &change["edits"]),
        None => format!("{} to {}", file_name(&change["oldUri"]), file_name(&change["newUri"])),
    };
    items(&reply["result"]["documentChanges"]).map(apply).collect()
}

#[test]
fn a_rename_finds_a_use_that_no_watcher_reported() {
    let mut editor = Editor::within("Mods", &FILES, &[]);
    editor.open(BALL.0, BALL.1);
    editor.published();
    editor.write("Mods/Balls/Classes/Net.uc", "class Net; function F(Ball B) { B.Air = 1; }");
    let reply = rename(&mut editor, BALL, "int |Air", "Gas");
    let changed = items(&reply["result"]["documentChanges"])
        .map(|own| file_name(&own["textDocument"]["uri"]));
    assert_eq!(changed.collect::<Vec<_>>(), ["Ball.uc", "Net.uc"]);
}

#[test]
fn a_rename_outside_the_open_folders_says_what_it_left_out() {
    let mut editor = Editor::within("Game", &FILES, &[]);
    editor.open(BALL.0, BALL.1);
    rename(&mut editor, BALL, "int |Air", "Gas");
    assert!(
        text(&editor.received("window/showMessage")[0]["message"]).contains("in no open folder")
    );
}

#[test]
fn a_rename_reaches_every_mod_of_the_workspace_from_either() {
    let mut editor = Editor::within("Mods", &FILES, &[]);
    editor.open(BALL.0, BALL.1);
    assert_eq!(editor.at("prepareRename", BALL.0, place(BALL.1, "S|ize")), range(2, 24, 28));
    for (file, marked) in [(BALL, "|Size"), (TOY, "int |Size")] {
        let reply = rename(&mut editor, file, marked, "Width");
        let expected = [
            BALL.1.replace("Size", "Width"),
            TOY.1.replacen("Size", "Width", 2),
            "[Toys.Toy]\nWidth=3\n".to_owned(),
        ];
        assert_eq!(outcome(&reply), expected);
        let versions = items(&reply["result"]["documentChanges"])
            .map(|own| own["textDocument"]["version"].as_i64());
        assert_eq!(versions.collect::<Vec<_>>(), [Some(1), None, None]);
        let shown = editor.received("window/showMessage");
        assert_eq!(
            shown[0]["message"],
            "The old name stays in 1 place where its meaning is unknown: Toy.uc:3"
        );
    }
    let uses = json!({ "position": place(TOY.1, "int |Size"), "context": { "includeDeclaration": false } });
    assert_eq!(
        places(&editor.ask("references", TOY.0, uses)),
        ["Toy.uc:3", "DefaultGame.ini:2", "Ball.uc:3"]
    );
}

#[test]
fn a_class_takes_its_file_along() {
    let mut editor = Editor::within("Mods", &FILES, &[]);
    let renamed = |script: &str| script.replace(" Toy", " Game").replace(".Toy", ".Game");
    assert_eq!(
        outcome(&rename(&mut editor, TOY, "class |Toy", "Game")),
        [renamed(BALL.1), renamed(TOY.1), renamed(FILES[3].1), "Toy.uc to Game.uc".to_owned()]
    );
}

#[test]
fn a_refusal_gives_its_reason() {
    let mut editor = Editor::within("Mods", &FILES, &[]);
    for (marked, name, reason) in [
        ("|Tick", "Tock", "`Tick` is declared in `Object`, one of the game's classes"),
        ("int |Size", "Air", "`Air` would clash with `var int Air` in `Ball`"),
        ("int |Size", "2nd", "`2nd` is no name"),
        ("|function", "Width", "no name with a known declaration stands here"),
    ] {
        let error = rename(&mut editor, TOY, marked, name)["error"].take();
        assert!(error["code"] == -32803 && text(&error["message"]).starts_with(reason), "{error}");
    }
}

#[test]
fn a_file_that_changed_unannounced_is_edited_as_it_is_now() {
    let mut editor = Editor::within("Mods", &FILES, &[]);
    editor.search("Ball");
    editor.write(BALL.0, &format!("\n\n{}", BALL.1));
    let reply = rename(&mut editor, TOY, "int |Size", "Width");
    assert_eq!(reply["result"]["documentChanges"][0]["edits"][0]["range"], range(4, 24, 28));
}

#[test]
fn formatting_follows_the_settings_and_leaves_broken_text_alone() {
    let script = "class Box;\nfunction F(int N)\n{\nN=1;\nN=2;\n}\n";
    let mut editor =
        Editor::start(&[("uscript.toml", "[format]\nindent = 'spaces'\nindent-width = 2")]);
    editor.open("Box.uc", script);
    let options = json!({ "tabSize": 8, "insertSpaces": false });
    let whole = editor.ask("formatting", "Box.uc", json!({ "options": options }));
    assert_eq!(edited(script, &whole), script.replace("N=", "  N = "));
    let part = editor.ask(
        "rangeFormatting",
        "Box.uc",
        json!({ "options": options, "range": range(4, 0, 4) }),
    );
    assert_eq!(edited(script, &part), script.replace("N=2", "  N = 2"));
    editor.change("Box.uc", 2, json!([{ "text": script.replace("2;", "") }]));
    assert_eq!(editor.ask("formatting", "Box.uc", json!({ "options": options })), Value::Null);
    assert!(editor.shown()[0].starts_with("Box.uc is not formatted: line 5 has a syntax error: "));
}

#[test]
fn formatting_follows_editorconfig_and_says_what_it_leaves_alone() {
    let script = "class Box;\nfunction F()\n{\nF();\n}\n";
    let mut editor = Editor::start(&[
        ("uscript.toml", "exclude = ['Old']\nreferences = ['Game']"),
        (".editorconfig", "[*.uc]\nindent_style = space\nindent_size = 3"),
        ("Game/Lid.uc", "class Lid;"),
    ]);
    editor.open("Box.uc", script);
    let edits = editor.ask("formatting", "Box.uc", json!({}));
    assert_eq!(edited(script, &edits), script.replace("\nF", "\n   F"));
    for (path, reason) in [
        ("Old/Box.uc", "excludes it"),
        ("Game/Lid.uc", "the game's"),
        ("Parts.uci", "include"),
        ("Game.ini", "config files"),
    ] {
        editor.open(path, script);
        assert_eq!(editor.ask("formatting", path, json!({})), Value::Null);
        assert!(editor.shown().concat().contains(reason), "{path}");
    }
}

#[test]
fn a_rename_changes_texts_and_lists_the_uses_in_includes_and_excluded_scripts() {
    let toy = ("Toys/Classes/Toy.uc", "class Toy; var localized string Title;");
    let mut editor = Editor::start(&[
        toy,
        ("uscript.toml", "exclude = ['Old']\nreferences = ['Game']"),
        ("Game/Core/Globals.uci", "`define SHOW Title"),
        ("Game/Core/Classes/Object.uc", "class Object;"),
        ("Toys/Debug.uci", "// Title\nfunction Dump() { Log(Title); }"),
        ("Old/Ball.uc", "class Ball extends Toy;\n\nfunction F() { Title = \"\"; }"),
        ("System/Toys.int", "[Toy]\nTitle=Toy"),
    ]);
    assert!(rename(&mut editor, toy, "|Title", "Label").to_string().contains("Toys.int"));
    let listed =
        "The old name stays in 2 places where its meaning is unknown: Ball.uc:3, Debug.uci:2";
    assert_eq!(editor.shown(), [listed]);
    // A refusal is all that is said.
    assert!(rename(&mut editor, toy, "|Title", "if")["error"].is_object());
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_rename_changes_translations_and_lists_the_uses_in_a_mod_that_lacks_the_class() {
    let toy = ("Toys/Classes/Toy.uc", "class Toy; var int Size;");
    let mut editor = Editor::start(&[
        toy,
        ("Balls/uscript.toml", ""),
        ("Balls/Classes/Ball.uc", "class Ball extends Toy;\nfunction F() { Size = 1; }"),
        ("Balls/Classes/Box.uc", "class Box extends Crate;\nfunction F() { Size = 1; }"),
        ("System/Toys.det", "[Toy]\nSize=1"),
    ]);
    assert!(rename(&mut editor, toy, "|Size", "Width").to_string().contains("Toys.det"));
    let listed = "The old name stays in 1 place where its meaning is unknown: Ball.uc:2";
    assert_eq!(editor.shown(), [listed]);
}

#[test]
fn the_log_lists_the_uses_that_a_message_has_no_room_for() {
    let toy = ("Toy.uc", "class Toy; var int Size;");
    let mut editor = Editor::start(&[toy, ("Debug.uci", &"Size++;\n".repeat(40))]);
    rename(&mut editor, toy, "|Size", "Width");
    let log = editor.received("window/logMessage");
    assert_eq!(text(&log[0]["message"]).matches("Debug.uci:").count(), 40);
}

#[test]
fn a_suggestion_is_a_quick_fix_that_is_not_preferred() {
    let script = "class Object; var int Watts; function F() { Wats = 1; }";
    let mut editor = Editor::start(&[]);
    editor.open("Object.uc", script);
    let whole = json!({ "range": range(0, 0, 99), "context": { "diagnostics": [] } });
    let action = editor.ask("codeAction", "Object.uc", whole)[0].take();
    let edits = &action["edit"]["changes"][editor.uri("Object.uc").as_str()];
    assert_eq!(edited(script, edits), script.replace("Wats", "Watts"));
    assert_eq!(
        (text(&action["title"]), &action["isPreferred"]),
        ("Change to `Watts`", &json!(false))
    );
}
