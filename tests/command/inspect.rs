//! `literal`, `parse`, `symbols`, `explain` and `completions`.

use crate::{Folder, assert_snapshot};

#[test]
fn a_literal_prints_its_kind_and_value() {
    let cases = [
        ("0x1F", r#"{"kind":"int","value":31}"#),
        ("-0.1", r#"{"kind":"float","value":-0.1}"#),
        ("tRuE", r#"{"kind":"bool","value":true}"#),
        (r#""a\"b""#, r#"{"kind":"string","value":"a\"b"}"#),
        ("''", r#"{"kind":"name","value":"None"}"#),
        ("Sound ' Pack . Beep '", r#"{"kind":"object","class":"Sound","value":["Pack","Beep"]}"#),
        ("vect(1,2,3)", r#"{"kind":"vector","value":[1.0,2.0,3.0]}"#),
        ("rot(1,2,3)", r#"{"kind":"rotator","value":[1,2,3]}"#),
        ("rng(1,2)", r#"{"kind":"range","value":[1.0,2.0]}"#),
        ("None", r#"{"kind":"none"}"#),
        ("Self", r#"{"kind":"self"}"#),
        ("MODE_Off", r#"{"kind":"identifier","value":"MODE_Off"}"#),
    ];
    let folder = Folder::with(&[]);
    for (text, json) in cases {
        let run = folder.run_with(&["literal", text, "--format", "json"], "");
        assert_eq!((run.status, run.stdout.trim_end()), (0, json));
    }
    let (octal, split) = (folder.run("literal 017x"), folder.run("literal 1.5e-2"));
    assert!(
        octal.status == 0
            && octal.stdout == "int 15\n"
            && octal.stderr.contains("accidental-octal")
    );
    assert!(split.status == 1 && split.stdout.is_empty() && split.stderr.contains("1.5 minus 2"));
}

#[test]
fn each_kind_of_fragment_is_parsed() {
    let cases = [
        ("file", "class A;", "File 0..8"),
        ("declarations", "const A = 1;", "Const 0..12"),
        ("type", "array<int>", "ArrayType 0..10"),
        ("literal", "-1", "Literal 0..2 int -1"),
        ("expression", "A % B * C", "Binary 0..9 %"),
        ("statements", "local int I;", "Local 0..12"),
        ("defaults", "A(1)=2", "Property 0..6"),
    ];
    let folder = Folder::with(&[]);
    for (kind, text, first) in cases {
        let run = folder.run_with(&["parse", "--as", kind, "-e", text], "");
        assert_eq!((run.status, run.stdout.lines().next()), (0, Some(first)));
    }
    let broken = folder.run_with(&["parse", "-"], "class A; var int B");
    assert!(
        broken.status == 1
            && broken.stdout.contains("Var 9..18")
            && broken.stderr.contains("missing-semicolon")
    );
}

#[test]
fn the_json_of_every_kind_of_node_is_pinned() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let files = [
        "enums.ue3",
        "declarations.ue1",
        "Pourable.ue3",
        "arrays.ue3",
        "expressions.ue3",
        "statements.ue2",
        "additions.ue1",
        "defaults.ue3",
        "UnknownMacros.ue3",
    ];
    let files = files
        .map(|name| format!("valid/{name}.uc"))
        .into_iter()
        .chain(["suspect/defaults.ue3.uc", "invalid/statements.ue3.uc"].map(str::to_owned));
    // The shape is what is promised: each object's fields.
    let mut shapes = std::collections::BTreeSet::new();
    for file in files {
        collect_shapes(
            "document",
            &crate::run_in(&root, &["parse", &file, "--format", "json"], "").json()[0],
            &mut shapes,
        );
    }
    let example = Folder::with(&[])
        .run_with(&["parse", "-e", "var int A[2];", "--format", "json"], "")
        .stdout;
    assert_snapshot(
        "parse-json",
        &(example + "\n" + &shapes.into_iter().collect::<Vec<_>>().join("\n")),
    );
}

fn collect_shapes(
    field: &str,
    value: &serde_json::Value,
    shapes: &mut std::collections::BTreeSet<String>,
) {
    match value {
        serde_json::Value::Array(items) => {
            items.iter().for_each(|item| collect_shapes(field, item, shapes))
        }
        serde_json::Value::Object(fields) => {
            let name = fields
                .get("node")
                .and_then(|node| node.as_str())
                .map_or(format!(".{field}"), str::to_owned);
            let names: Vec<&str> =
                fields.keys().map(String::as_str).filter(|key| *key != "node").collect();
            shapes.insert(format!("{name}: {}", names.join(" ")));
            fields.iter().for_each(|(key, inner)| collect_shapes(key, inner, shapes));
        }
        _ => {}
    }
}

#[test]
fn symbols_are_listed_as_json_and_as_a_table() {
    let lamp = "class Lamp extends Light config;
enum EMode { MODE_Off<DisplayName=Switched off>, MODE_On };
const Slots = 2;
struct Pair { var enum ESide { S_Left, S_MAX } Side; };
var EMode Mode;
var int Levels[Slots], Unsure[Unseen];
var array<name> Tags;
var config array<string> Rooms;
var array<Pair> Pairs;
defaultproperties\n{\nTags(1)=Red\nPairs(0)=(Side=S_Left)\nWatts.Add(60)\n}";
    let light =
        "class Light extends Actor; var array<int> Watts;\ndefaultproperties\n{\nWatts(0)=40\n}";
    let folder = Folder::with(&[
        ("Mod/Lamp.uc", lamp),
        ("Mod/Light.uc", light),
        ("Mod.ini", "[Mod.Lamp]\n+Rooms=Hall"),
    ]);
    let output = |format: &str| {
        folder
            .run(&format!("symbols Mod/Lamp.uc Mod/Light.uc --ini Mod.ini --format {format}"))
            .stdout
    };
    assert_snapshot("symbols-json", &output("json"));
    assert_snapshot("symbols-table", &output("table"));
}

#[test]
fn explain_shows_one_code_or_lists_all() {
    let folder = Folder::with(&[]);
    assert_snapshot("explain", &folder.run("explain nested-array").stdout);
    assert_eq!(folder.run("explain").stdout.lines().count(), unrealscript::Code::ALL.len());
    let unknown = folder.run("explain nested-aray");
    assert!(unknown.status == 2 && unknown.stderr.contains("did you mean `nested-array`?"));
}

#[test]
fn completions_know_the_flags() {
    assert!(Folder::with(&[]).run("completions powershell").stdout.contains("--deny-warnings"));
}

#[test]
fn symbols_stop_listing_a_class_whose_arrays_are_past_the_limit() {
    let lines = |line: &str| (0..40).map(|n| line.replace('#', &n.to_string())).collect::<String>();
    let (vars, values) = (lines("var array<int> L#;\n"), lines("L#(999999)=1\n"));
    let text = format!("class Lamp;\n{vars}defaultproperties\n{{\n{values}}}");
    let run = Folder::with(&[("Lamp.uc", &text)]).run("symbols Lamp.uc");
    assert_eq!(
        (run.status, run.stdout.matches("1000000 elements").count()),
        (1, 5),
        "{}",
        run.stdout
    );
    assert!(
        run.stderr.starts_with("Lamp.uc: error: its arrays hold more than 4194304 values"),
        "{}",
        run.stderr
    );
}

#[test]
fn parse_lets_an_absent_parent_declare_operators() {
    let folder =
        Folder::with(&[("Lamp.uc", "class Lamp extends Light; function F(int N) { N |= 4; }")]);
    let run = folder.run("parse Lamp.uc");
    assert!(run.status == 0 && run.stdout.contains("|="), "{}{}", run.stdout, run.stderr);
}

#[test]
fn parse_takes_many_files_and_goes_on_after_one_that_is_missing() {
    let folder = Folder::with(&[
        ("P/A.uc", "class A;"),
        ("P/B.uc", "class B; var int C"),
        ("D.uc", "class D;"),
    ]);
    let run = folder.run("parse D.uc Gone.uc P --format json");
    let alone = ["D.uc", "P/A.uc", "P/B.uc"]
        .map(|path| folder.run(&format!("parse {path} --format json")).stdout);
    assert_eq!((run.status, run.stdout), (2, alone.concat()));
    assert!(run.stderr.contains("Gone.uc") && run.stderr.contains("missing-semicolon"));
    let run = folder.run("parse D.uc P/B.uc");
    assert!(
        run.status == 1
            && run.stdout.starts_with("D.uc:\nFile 0..8")
            && run.stdout.contains("B.uc:\nFile")
    );
    assert!(folder.run("parse D.uc").stdout.starts_with("File 0..8"));
}

#[test]
fn symbols_give_whole_declarations() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let arguments = ["symbols", "site", "--reference", "game", "--inherited", "--format", "json"];
    let [headlamp, lamp, ..] = &crate::run_in(&root, &arguments, "").json()[..] else { panic!() };
    let parts = [&lamp["vars"][2], &lamp["functions"][2], &lamp["states"][0]];
    assert_snapshot("symbols-declarations", &format!("{:#}", serde_json::json!(parts)));
    assert_eq!(headlamp["ancestors"], serde_json::json!(["Torch", "Lamp", "Actor", "Object"]));
    let from = |name: &str| {
        let members = headlamp["inherited_members"].as_array().unwrap().iter();
        Vec::from_iter(
            members.filter(|it| it["name"] == name).map(|it| it["from"].as_str().unwrap()),
        )
    };
    assert_eq!(
        ["Toggle", "Fuel", "Empty", "EMode"].map(from),
        [["Torch"], ["Lamp"], ["Lamp"], ["Lamp"]]
    );
    assert!(from("Watts").is_empty() && from("MODE_Off").is_empty());
}
