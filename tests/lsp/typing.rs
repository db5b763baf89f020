//! What helps with half-typed text.

use serde_json::{Value, json};

use crate::editor::*;

#[test]
fn every_position_of_a_half_typed_script_is_answered() {
    let mut editor = Editor::with_lamp();
    for cut in (0..LAMP.len()).step_by(97) {
        editor.change(LAMP_PATH, 2, json!([{ "text": &LAMP[..cut] }]));
        for method in ["documentSymbol", "semanticTokens/full", "foldingRange", "formatting"] {
            editor.ask(method, LAMP_PATH, json!({}));
        }
        let line = LAMP[..cut].matches('\n').count() as u32;
        for character in (0..50).step_by(3) {
            let asked = json!({ "position": position(line, character), "context": { "includeDeclaration": true, "triggerKind": 1 } });
            for method in [
                "hover",
                "completion",
                "signatureHelp",
                "definition",
                "declaration",
                "implementation",
                "references",
                "documentHighlight",
                "prepareTypeHierarchy",
            ] {
                editor.ask(method, LAMP_PATH, asked.clone());
            }
        }
    }
}

const TORCH: &str = "Lamps/Classes/Torch.uc";

#[test]
fn members_are_offered_in_order_with_their_declarations() {
    let mut editor = Editor::with_lamp();
    for end in ["", "\n}", "Wired = Mode;\n}"] {
        let list = editor.typing(
            "completion",
            TORCH,
            &format!("class Torch extends Light;\nfunction F()\n{{\n\tNext.Spares[0].|{end}"),
        );
        assert_eq!(labels(&list), ["Volts", "Wired"], "{end}");
        assert_eq!(
            list["items"][0],
            json!({ "label": "Volts", "kind": 5, "detail": "var int Volts", "sortText": "00000" })
        );
    }
    let list =
        editor.typing("completion", TORCH, "class Torch extends Light; function F() { Mode = |");
    assert_eq!(labels(&list)[..2], ["MODE_Off", "MODE_On"]);
    assert_eq!(
        list["items"][1]["documentation"],
        json!({ "kind": "plaintext", "value": "So *very* [bright](x) <b>" })
    );
}

#[test]
fn an_override_is_written_whole() {
    let (mut editor, script) = (Editor::with_lamp(), "class Torch extends Light;\nfunction Tw");
    let list = editor.typing("completion", TORCH, &format!("{script}|"));
    assert_eq!(
        edited(script, &json!([list["items"][0]["textEdit"]])),
        "class Torch extends Light;\nfunction Light Twin(float By)\n{\n\treturn super.Twin(By);\n}"
    );
}

#[test]
fn an_item_of_a_long_list_is_described_when_it_is_shown() {
    let members: String = (0..300).map(|n| format!("/** Lid {n} */\nvar int Lid{n};\n")).collect();
    let mut editor = Editor::start(&[("Box.uc", &format!("class Box;\n{members}"))]);
    let list =
        editor.typing("completion", "Crate.uc", "class Crate extends Box; function F() { self.|");
    assert_eq!(list["items"][8].get("detail"), None);
    editor.change("Crate.uc", 2, json!([{ "range": range(0, 99, 99), "text": "Lid" }]));
    let item = editor.request("completionItem/resolve", list["items"][8].clone())["result"].take();
    assert_eq!(
        (text(&item["detail"]), text(&item["documentation"]["value"])),
        ("var int Lid7", "Lid 7")
    );
}

#[test]
fn only_a_quote_that_opens_brings_a_list() {
    let (mut editor, script) = (Editor::with_lamp(), "class Torch; function F() { K = class'Lamp'");
    editor.open(TORCH, script);
    let mut after = |marked| {
        let context = json!({ "triggerKind": 2, "triggerCharacter": "'" });
        editor.ask(
            "completion",
            TORCH,
            json!({ "position": place(script, marked), "context": context }),
        )
    };
    assert_eq!(labels(&after("class'|")), ["Lamp", "Light", "Torch"]);
    assert_eq!(after("Lamp'|"), Value::Null);
}

#[test]
fn keys_are_offered_in_an_unsaved_config_file() {
    let mut editor = Editor::start(&[(
        "Mod/Classes/Box.uc",
        "class Box config(Game); var config int Lids; var int Plain;",
    )]);
    assert_eq!(
        labels(&editor.typing("completion", "Mod/Config/DefaultGame.ini", "[Mod.Box]\n|")),
        ["Lids"]
    );
}

#[test]
fn a_signature_marks_the_argument() {
    let mut editor = Editor::start(&[]);
    for end in ["", "2); }"] {
        let script = format!(
            "class Box; /** Packs. */ function Pack(int A, optional float B) {{ Pack(Pack(1), |{end}"
        );
        let signature = json!({
            "label": "function Pack(int A, optional float B)",
            "parameters": [{ "label": [14, 19] }, { "label": [21, 37] }],
            "documentation": { "kind": "plaintext", "value": "Packs." },
        });
        let expected =
            json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": 1 });
        assert_eq!(editor.typing("signatureHelp", "Box.uc", &script), expected);
    }
}

#[test]
fn the_marked_parameter_is_one_that_exists() {
    let mut editor = Editor::start(&[]);
    for (call, expected) in [("Two(1, 2, 3, |", json!(1)), ("Bare(|", Value::Null)] {
        let script = format!(
            "class Box; function Two(int A, int B); function Bare(); function F() {{ {call}"
        );
        assert_eq!(editor.typing("signatureHelp", "Box.uc", &script)["activeParameter"], expected);
    }
}

#[test]
fn an_override_is_a_snippet_that_spares_the_word_after_the_cursor() {
    let base = "class Base; function Say(optional string Text = \"$1}\");";
    let mut editor = Editor::spawn(&[("Base.uc", base)], &[]);
    let snippets = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    editor.initialize(json!({ "rootUri": editor.uri(""), "capabilities": snippets }));
    let list = editor.typing("completion", "Box.uc", "class Box extends Base;\nfunction Sa|Other");
    let text = "Say(optional string Text = \"\\$1\\}\")\n{\n\tsuper.Say(Text);$0\n\\}";
    assert_eq!(list["items"][0]["textEdit"], json!({ "range": range(1, 9, 11), "newText": text }));
    assert_eq!(list["items"][0]["insertTextFormat"], 2);
}
