//! `--write-baseline` and `--baseline`.

use std::fs;

use crate::{Folder, SUSPECT};

/// Users have stored files like this one. Every later release must read it.
const VERSION_1: &str = include_str!("../../fixtures/baselines/version-1.json");

const LAMP: &str = "class Lamp extends Object config;
const Lumens = 1e3; // bright
var int Watts[2];
var string Title;
function Dim(Lamp Other)
{
    Other.Wats = 1;
}
state Idle { function Rest() { Dim(self) } }
defaultproperties
{
    Watts(2)=1
    Watts(0)=1
}
";

fn old_mod() -> Folder {
    Folder::with(&[
        (
            "Mod/uscript.toml",
            "dialect = 'ue2'\nini = ['Config']\nreferences = ['Core']\nbaseline = 'old.json'",
        ),
        ("Mod/Core/Object.uc", "class Object;"),
        ("Mod/Classes/Lamp.uc", LAMP),
        ("Mod/Config/Lamps.ini", "[Mod.Lamp]\nTitle=Größe\n"),
        ("Mod/old.json", VERSION_1),
    ])
}

/// Each report as its line and code.
fn shown(folder: &Folder, path: &str) -> Vec<String> {
    let run = folder.run(&format!("check {path} --format json"));
    run.json()
        .iter()
        .map(|own| format!("{} {}", own["line"], own["code"].as_str().unwrap()))
        .collect()
}

#[test]
fn todays_reports_are_recorded_and_then_hidden() {
    let folder = old_mod();
    fs::remove_file(folder.path("Mod/old.json")).unwrap();
    let run = folder.run("check Mod --write-baseline Mod/old.json");
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
    assert_eq!(run.stderr, "checked 2 files as ue2: recorded 5 reports in Mod/old.json\n");
    assert_eq!(folder.read("Mod/old.json"), VERSION_1);
    let run = folder.run("check Mod --deny-warnings");
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
    assert_eq!(run.stderr, "checked 2 files as ue2: 0 errors, 0 warnings; the baseline hides 5\n");
    assert_eq!(folder.run("check Mod --no-baseline").status, 1);
}

#[test]
fn a_baseline_survives_moves_reformatting_and_another_checkout() {
    let folder = old_mod();
    let changed = LAMP
        .replace("const Lumens = 1e3; // bright\n", "")
        .replace("var string Title;", "var string Title;\n\n// Größe\nconst Lumens=1e3;")
        .replace(
            "Dim(Lamp Other)\n{\n    Other.Wats = 1;\n}",
            "Dim(Lamp Other) { Rest(); Other\n. Wats /* ! */=1; }",
        )
        .replace("function Dim", "function Rest();\nfunction Dim")
        .replace("state Idle", "state Waiting")
        .replace("(0)=1", "(1)=5")
        .replace('\n', "\r\n");
    fs::remove_dir_all(folder.path("Mod/Classes")).unwrap();
    let wide =
        format!("\u{FEFF}{changed}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    folder.write("Mod/classes/LAMP.UC", wide);
    folder.write("Mod/Config/Lamps.ini", b"\r\n[Mod.Lamp]\r\nTitle = Gr\xF6\xDFe\r\n");
    folder.write("Mod/old.json", format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n")));
    fs::create_dir(folder.path("Other")).unwrap();
    fs::rename(folder.path("Mod"), folder.path("Other/Mod")).unwrap();
    assert_eq!(shown(&folder, "Other/Mod"), [""; 0]);
    let run = folder.run_inside("Other/Mod/classes", "check LAMP.UC --baseline ../old.json");
    assert!(run.stderr.ends_with("the baseline hides 5\n"), "{}", run.stderr);
}

#[test]
fn a_new_report_of_the_same_code_shows_and_the_old_one_does_not() {
    for (old, new, expected) in [
        (
            "function Dim",
            "function Up(Lamp Other) { Other.Wats = 1; }\nfunction Dim",
            "5 unknown-member",
        ),
        ("    Other.Wats = 1;", "    Other.Wats = 2;\n    Other.Wats = 1;", "7 unknown-member"),
        ("Dim(self) }", "Dim(self) }\nfunction Wake() { Dim(self) }", "10 missing-semicolon"),
        ("Other.Wats", "Other.Heat", "7 unknown-member"),
        ("const Lumens", "const Candela = 1e3;\nconst Lumens", "2 exponent-without-dot"),
    ] {
        let folder = old_mod();
        folder.write("Mod/Classes/Lamp.uc", LAMP.replace(old, new));
        assert_eq!(shown(&folder, "Mod"), [expected], "{new}");
    }
}

#[test]
fn old_reports_do_not_use_up_a_files_limit() {
    let script = |last: usize| {
        (0..=last).fold("class Lamp;".to_owned(), |text, n| text + &format!("\nconst C{n} = 1e3;"))
    };
    let folder = Folder::with(&[("Lamp.uc", &script(1500))]);
    folder.run("check . --write-baseline old.json");
    folder.write("Lamp.uc", script(1501));
    assert_eq!(shown(&folder, ". --baseline old.json"), ["1503 exponent-without-dot"]);
}

#[test]
fn recording_one_package_keeps_the_others_and_drops_what_is_gone() {
    let folder = Folder::with(&[
        ("A/Lamp.uc", SUSPECT),
        ("Ü/Lamp.uc", SUSPECT),
        ("C/Lamp.uc", SUSPECT),
        ("ci/Read.me", ""),
    ]);
    folder.run("check . --write-baseline ci/old.json");
    folder.write("A/Lamp.uc", "class Lamp;");
    fs::remove_dir_all(folder.path("C")).unwrap();
    folder.run("check A --write-baseline ci/old.json");
    let stored: serde_json::Value = serde_json::from_str(&folder.read("ci/old.json")).unwrap();
    let files: Vec<_> =
        stored["reports"].as_array().unwrap().iter().map(|own| &own["file"]).collect();
    assert_eq!(files, ["../Ü/Lamp.uc"]);
}

#[test]
fn what_is_no_baseline_is_neither_used_nor_overwritten() {
    let folder = Folder::with(&[("Lamp.uc", SUSPECT), ("later.json", r#"{"version": 2}"#)]);
    for (flag, said) in [
        ("--baseline absent.json", "cannot use the baseline absent.json"),
        ("--baseline later.json", "it has version 2"),
        ("--write-baseline later.json", "it has version 2"),
        ("--write-baseline Lamp.uc", "no baseline"),
    ] {
        let run = folder.run(&format!("check . {flag}"));
        assert!(run.status == 2 && run.stderr.contains(said), "{flag}: {}", run.stderr);
    }
    assert_eq!(folder.read("Lamp.uc"), SUSPECT);
}
