//! A default without a report has a value, and printing and importing that gives the same value.

use fastrand::Rng;
use unrealscript::model::Value;
use unrealscript::{Checker, Dialect, Project};

use crate::{codes_of, defaults, parser, script};

const DECLARATIONS: &str = "class Lamp extends Object;
const Most = 3; const Word = \"w\";
enum EMode { M_Off, M_On, M_Dim };
struct Inner { var byte B; var name N; };
struct Outer { var int I; var string S; var EMode E; var Inner In; var float Pair[2]; var array<int> Ints; };
var int I; var byte B; var float F; var bool T; var string S; var name N; var EMode E;
var Lamp O; var class<Lamp> C; var vector V; var rotator R; var Outer Out;
var int Pair[2]; var EMode Modes[2]; var array<int> Ints; var array<string> Texts; var array<Outer> Outs;";

const OBJECT: &str = "class Object; struct Vector { var float X, Y, Z; }; struct Rotator { var int Pitch, Yaw, Roll; };";

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "-7",
    "+3",
    "255",
    "256",
    "2.5",
    "-.5",
    "1e3",
    "0.1f",
    "0x1F",
    "2147483647",
    "16777217.0",
    "3rd",
    "Most",
    "\"4\"",
];
const TEXTS: &[&str] = &[
    r#""""#,
    r#""a b""#,
    r#""a\"b""#,
    r#""a\\b""#,
    r#""\n""#,
    r#""\r\t""#,
    r#""\41""#,
    r#""é,)""#,
    r#""a "b" c""#,
    "\"a // b\"",
    "Bare",
    "a-b",
    "two words",
    "'Post'",
    "Word",
    "None",
    "",
];
const WORDS: &[&str] =
    &["M_On", "m_dim", "\"M_Off\"", "EMode.M_On", "M_MAX", "True", "false", "yes", "9"];
const OBJECTS: &[&str] = &[
    "None",
    "Lamp",
    "Mod.Lamp",
    "class'Lamp'",
    "Lamp'Map.Own'",
    "\"Map.Own\"",
    "'Map.Own'",
    "Self",
];

fn pick(rng: &mut Rng, texts: &[&str]) -> String {
    texts[rng.usize(..texts.len())].to_owned()
}

/// Mostly a value of the key's type, and sometimes of any other.
fn value(rng: &mut Rng, key: &str, depth: usize) -> String {
    let key = if rng.u8(..8) == 0 {
        pick(rng, &["I", "S", "E", "O", "V", "Ints"])
    } else {
        key.to_owned()
    };
    let members: &[&str] = match &*key {
        "S" | "N" | "Texts[]" => return pick(rng, TEXTS),
        "E" | "T" | "Modes" | "Modes[]" => return pick(rng, WORDS),
        "O" | "C" => return pick(rng, OBJECTS),
        "V" => &["X", "Y", "Z"],
        "R" => &["Pitch", "Roll"],
        "In" => &["B", "N"],
        "Out" | "Outs[]" => &["I", "S", "E", "In", "Pair[1]", "Ints"],
        "Ints" | "Texts" | "Outs" => &[""],
        _ => return pick(rng, NUMBERS),
    };
    let items = (0..rng.usize(..4_usize.saturating_sub(depth).max(1))).map(|_| {
        match &*pick(rng, members) {
            "" => value(rng, &format!("{key}[]"), depth + 1),
            member => format!("{member}={}", value(rng, member, depth + 1)),
        }
    });
    format!("({})", Vec::from_iter(items).join(","))
}

/// A variable, and a line that sets it.
fn line(rng: &mut Rng) -> (String, String) {
    let key = pick(
        rng,
        &[
            "I", "B", "F", "T", "S", "N", "E", "O", "C", "V", "R", "Out", "Pair", "Modes", "Ints",
            "Texts", "Outs",
        ],
    );
    let element = format!("{key}[]");
    let line = match if key.len() > 3 { rng.u8(..4) } else { 0 } {
        0 => format!("{key}={}", value(rng, &key, 0)),
        1 => format!("{key}.Add({})", value(rng, &element, 0)),
        _ => format!("{key}({})={}", rng.u8(..3), value(rng, &element, 0)),
    };
    (key, line)
}

/// No class is absent, so none may declare what a word means.
fn lamp(dialect: Dialect, lines: &str) -> Project {
    let scripts = [OBJECT, &(DECLARATIONS.to_owned() + &defaults(lines))].map(script);
    Checker::new(parser(dialect)).complete(true).check(scripts)
}

#[test]
fn a_default_without_a_report_has_a_value_that_prints_and_reads_back() {
    let mut rng = Rng::with_seed(27);
    for &dialect in Dialect::ALL {
        let mut clean = 0;
        for _ in 0..700 {
            let (key, line) = line(&mut rng);
            let first = lamp(dialect, &line);
            let setting = first.model().class("Lamp").unwrap().defaults().get(&key).unwrap();
            if codes_of(&first).is_empty() {
                clean += 1;
                assert!(setting.value().is_known(), "{dialect}: {line}");
                assert!(
                    setting.origin().is_some() || line.ends_with(['=', '"']),
                    "{dialect}: {line} is dropped"
                );
                assert!(setting.to_source().is_ok(), "{dialect}: {line}");
            }
            let Ok(printed) = setting.to_source() else { continue };
            let second = lamp(dialect, &printed);
            let again: Value =
                second.model().class("Lamp").unwrap().defaults().get(&key).unwrap().value().clone();
            assert_eq!(again, *setting.value(), "{dialect}: {line} was printed as {printed}");
        }
        assert!(clean > 200, "{dialect}: only {clean} lines had no report");
    }
}
