//! Each JSON output against its schema in `docs/schemas`.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Folder, run_in};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const COMMANDS: [&str; 6] = ["check", "defaults", "literal", "parse", "symbols", "tree"];

fn schema(command: &str) -> Value {
    let path = format!("{ROOT}/docs/schemas/{command}.schema.json");
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A schema lets later releases add fields. This makes it refuse each field that it does not describe.
fn close(schema: &mut Value) {
    let Value::Object(keywords) = schema else { return };
    for (keyword, inner) in keywords {
        let (is_field, parts): (bool, Vec<&mut Value>) = match (&**keyword, inner) {
            ("properties", Value::Object(fields)) => (true, fields.values_mut().collect()),
            ("items" | "additionalProperties", item) => (true, vec![item]),
            ("$defs", Value::Object(definitions)) => (false, definitions.values_mut().collect()),
            ("oneOf" | "anyOf", Value::Array(choices)) => (false, choices.iter_mut().collect()),
            _ => continue,
        };
        for part in parts.into_iter().filter(|part| part.is_object()) {
            close(part);
            if is_field {
                part["unevaluatedProperties"] = json!(false);
            }
        }
    }
}

/// The first way in which some lines depart from a command's schema.
fn fault(command: &str, lines: &[Value]) -> Option<String> {
    let (mut schema, mut schemas, mut compiler) =
        (schema(command), boon::Schemas::new(), boon::Compiler::new());
    close(&mut schema);
    schema["unevaluatedProperties"] = json!(false);
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    assert!(!lines.is_empty(), "`{command}` printed nothing");
    lines.iter().find_map(|line| {
        Some(format!("{}: {:#}", line["file"], schemas.validate(line, index).err()?))
    })
}

fn output(arguments: &[&str]) -> Vec<Value> {
    run_in(&Path::new(ROOT).join("fixtures"), &[arguments, &["--format", "json"]].concat(), "")
        .json()
}

fn assert_fits(command: &str, runs: &[&[&str]]) {
    let lines = Vec::from_iter(runs.iter().flat_map(|run| output(&[&[command], *run].concat())));
    if let Some(fault) = fault(command, &lines) {
        panic!("{fault}");
    }
}

#[test]
fn the_listings_and_reports_of_the_fixtures_fit_their_schemas() {
    let (folders, site): (&[&str], &[&str]) =
        (&["valid", "suspect", "invalid"], &["site", "--reference", "game"]);
    assert_fits("check", &[folders, &["-e", "var int A"]]);
    assert_fits(
        "symbols",
        &[folders, &[site, &["--inherited"]].concat(), &["-e", "var int A[2];"]],
    );
    assert_fits("defaults", &[folders, site, &[site, &["--column", "Fuel,Pawn"]].concat()]);
    assert_fits("tree", &[&["site"], site]);
}

#[test]
fn trees_and_literals_fit_their_schemas() {
    assert_fits("parse", &[&["valid", "suspect", "invalid"]]);
    let kinds = [
        ("declarations", "const A = 1;"),
        ("type", "array<int>"),
        ("type", "<"),
        ("literal", "1"),
        ("expression", "A.B"),
        ("statements", "A++;"),
        ("defaults", "A=(1,2)"),
    ];
    let runs = kinds.map(|(kind, text)| ["--as", kind, "-e", text]);
    assert_fits("parse", &runs.each_ref().map(|run| &run[..]));
    let literals = [
        "1",
        "0.5",
        "true",
        "\"a\"",
        "'A'",
        "Sound'A.B'",
        "vect(1,2,3)",
        "rot(1,2,3)",
        "rng(1,2)",
        "None",
        "Self",
        "A",
    ];
    assert_fits("literal", &literals.each_ref().map(std::slice::from_ref));
}

#[test]
fn a_field_that_is_missing_wrong_or_undescribed_is_noticed() {
    let line = output(&["symbols", "site/Lamps/Classes/Lamp.uc"]).remove(0);
    let changes: [fn(&mut Value); 3] = [
        |line| _ = line["vars"][0].as_object_mut().unwrap().remove("doc"),
        |line| line["functions"][0]["parameters"][0]["name"] = json!(1),
        |line| line["enums"][0]["values"][0]["colour"] = json!("red"),
    ];
    for change in changes {
        let mut changed = line.clone();
        change(&mut changed);
        assert!(fault("symbols", &[changed]).is_some());
    }
}

/// Each file stands alone, so that a validator needs no other.
#[test]
fn a_definition_is_the_same_in_every_schema() {
    let mut seen = HashMap::new();
    for command in COMMANDS {
        for (name, definition) in schema(command)["$defs"].as_object().into_iter().flatten() {
            assert_eq!(
                seen.entry(name.clone()).or_insert(definition.clone()),
                definition,
                "{name} in {command}"
            );
        }
    }
}

#[test]
fn each_output_says_its_files_encoding() {
    let text = "class Lamp; // é\nvar int A";
    let wide = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter([0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(to_bytes))
    };
    let files = [
        ("utf-8", text.as_bytes().to_vec()),
        ("windows-1252", text.chars().map(|it| it as u8).collect()),
        ("utf-16le", wide(u16::to_le_bytes)),
        ("utf-16be", wide(u16::to_be_bytes)),
    ];
    for (encoding, bytes) in files {
        let folder = Folder::with(&[]);
        folder.write("Lamp.uc", bytes);
        for command in COMMANDS.into_iter().filter(|&command| command != "literal") {
            assert_eq!(
                folder.run(&format!("{command} Lamp.uc --format json")).json()[0]["encoding"],
                encoding,
                "{command}"
            );
        }
        let log: Value =
            serde_json::from_str(&folder.run("check Lamp.uc --format sarif").stdout).unwrap();
        assert_eq!(log["runs"][0]["artifacts"][0]["encoding"], encoding);
    }
}
