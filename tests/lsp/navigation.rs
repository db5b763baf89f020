//! What a name is, and where else it stands.

use serde_json::{Value, json};

use crate::editor::*;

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
        (
            "= |watts",
            "var int Watts[4]",
            "\n\nStatic array of size 4\n\nDefault in Lamp\\: \\(0\\,16\\)",
        ),
        ("|Lost", "var int Lost[?]", "\n\nStatic array of unknown size"),
        (
            "|Spares[0]",
            "var array<Socket> Spares",
            "\n\nDynamic array\n\nDefault in Lamp\\: \\(\\(Volts\\=6\\)\\)",
        ),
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

const FAMILY: [(&str, &str); 5] = [
    ("Toys/Classes/Toy.uc", "class Toy config(Game);\nvar config int Size;\nfunction Play();\n"),
    (
        "Toys/Classes/Ball.uc",
        "class Ball extends Toy;\nfunction Play()\n{\n\tSize = `TWO;\n\tsuper.Play();\n}\ndefaultproperties\n{\n\tSize=1\n}\n",
    ),
    (
        "Toys/Classes/Kite.uc",
        "class Kite extends Toy;\n`include(Wind.uci)\nstate Up { function Play() { Gust = Size; Play(\n",
    ),
    ("Toys/Globals.uci", "\n`define TWO 2\n"),
    ("Toys/Config/DefaultGame.ini", "[Toys.Ball]\nSize=3\n"),
];

fn family() -> Editor {
    let editor = Editor::spawn(&FAMILY, &[]);
    editor.write("Toys/Classes/Wind.uci", "\n\nvar int Gust;\n");
    let mut editor = editor;
    editor.initialize(json!({ "rootUri": editor.uri("") }));
    editor
}

#[test]
fn macros_includes_and_config_keys_have_definitions_without_being_open() {
    let mut editor = family();
    for (file, marked, expected) in [
        (1, "`|TWO", "Globals.uci:2"),
        (2, "|Wind.uci", "Wind.uci:1"),
        (2, "|Gust", "Wind.uci:3"),
        (4, "|Size", "Toy.uc:2"),
        (4, "|Ball", "Ball.uc:1"),
    ] {
        let (path, script) = FAMILY[file];
        assert_eq!(
            places(&json!([editor.at("definition", path, place(script, marked))])),
            [expected],
            "{marked}"
        );
    }
}

#[test]
fn uses_are_found_in_code_defaults_config_files_and_half_typed_text() {
    let (mut editor, (path, script)) = (family(), FAMILY[1]);
    let mut uses = |marked, has_declaration| {
        let asked = json!({ "position": place(script, marked), "context": { "includeDeclaration": has_declaration } });
        places(&editor.ask("references", path, asked))
    };
    assert_eq!(
        uses("|Size = ", true),
        ["Ball.uc:4", "Ball.uc:9", "Kite.uc:3", "Toy.uc:2", "DefaultGame.ini:2"]
    );
    assert_eq!(uses("super.|Play", false), ["Ball.uc:5", "Kite.uc:3"]);
    let highlights = editor.at("documentHighlight", path, place(script, "super.|Play"));
    assert_eq!(
        highlights,
        json!([{ "range": range(1, 9, 13), "kind": 3 }, { "range": range(4, 7, 11), "kind": 2 }])
    );
}

#[test]
fn overrides_and_classes_are_walked_up_and_down() {
    let (mut editor, [toy, ball, ..]) = (family(), FAMILY);
    assert_eq!(
        places(&editor.at("implementation", toy.0, place(toy.1, "|Play"))),
        ["Ball.uc:2", "Kite.uc:3"]
    );
    assert_eq!(
        places(&json!([editor.at("declaration", ball.0, place(ball.1, "function |Play"))])),
        ["Toy.uc:3"]
    );
    let start = editor.at("prepareTypeHierarchy", ball.0, position(2, 0));
    let above =
        editor.request("typeHierarchy/supertypes", json!({ "item": start[0] }))["result"].take();
    let below =
        editor.request("typeHierarchy/subtypes", json!({ "item": above[0] }))["result"].take();
    let names = |list: &Value| {
        items(list).map(|one| text(&one["name"]).to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([&start, &above, &below].map(names), ["Ball", "Toy", "Ball Kite"]);
}

#[test]
fn names_have_colours_and_blocks_fold() {
    let script = "class Box;\nconst A = 1;\n`if(`NO)\nvar int Old;\n`endif\nfunction F(int P)\n{\n\tP = A;\n\tP = \n";
    let mut editor = Editor::spawn(&[], &["-D", "NO="]);
    let result = editor.initialize(json!({}));
    let legend = &result["capabilities"]["semanticTokensProvider"]["legend"];
    editor.open("Box.uc", script);
    let data: Vec<usize> = serde_json::from_value(
        editor.ask("semanticTokens/full", "Box.uc", json!({}))["data"].take(),
    )
    .unwrap();
    let (mut line, mut column) = (0, 0);
    let describe = |token: &[usize]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let modifiers = items(&legend["tokenModifiers"])
            .enumerate()
            .filter(|(bit, _)| token[4] >> bit & 1 == 1);
        let word = &script.lines().nth(line).unwrap()[column..column + token[2]];
        modifiers
            .fold(format!("{word}: {}", text(&legend["tokenTypes"][token[3]])), |all, (_, own)| {
                all + " " + text(own)
            })
    };
    assert_eq!(
        data.chunks(5).map(describe).collect::<Vec<String>>(),
        [
            "Box: class declaration",
            "A: variable declaration readonly",
            "var int Old;: comment",
            "F: method declaration",
            "P: parameter declaration",
            "P: parameter modification",
            "A: variable readonly",
        ]
    );
    let folds = editor.ask("foldingRange", "Box.uc", json!({}));
    assert_eq!(folds, json!([{ "startLine": 2, "endLine": 3 }, { "startLine": 5, "endLine": 7 }]));
}
