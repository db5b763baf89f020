//! The files that are not open, and what is said of the setup.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::editor::*;

const BROKEN: &str = "class Zed; var int A\nvar int B;";
const SUSPECT: &str = "const A = 1e3;";

#[test]
fn a_saved_change_shows_in_the_scripts_that_it_breaks() {
    let base = "class Base; function Dim(int By);";
    let user = "class User; function F(Base B) { B.Dim(1); }";
    let mut editor = Editor::start(&[("Base.uc", base), ("User.uc", user), ("Zed.uc", BROKEN)]);
    assert_eq!(editor.problems_up_to("Zed.uc"), ["Zed.uc: missing-semicolon"]);
    editor.open("Base.uc", base);
    for (version, new, expected) in [
        (2, base.replace("int By", ""), "User.uc: argument-count"),
        (3, base.to_owned(), "User.uc:"),
    ] {
        editor.change("Base.uc", version, json!([{ "text": new }]));
        editor.write("Base.uc", &new);
        editor.tell("didSave", "Base.uc");
        assert_eq!(editor.problems_up_to("User.uc"), [expected]);
    }
}

#[test]
fn a_closed_script_keeps_the_problems_of_its_file_until_that_goes() {
    let mut editor = Editor::start(&[("Zed.uc", BROKEN)]);
    editor.problems_up_to("Zed.uc");
    editor.open("Zed.uc", "class Zed;");
    editor.tell("didClose", "Zed.uc");
    assert_eq!(editor.published(), ["Zed.uc:", "Zed.uc: missing-semicolon"]);
    fs::remove_file(editor.folder.path().join("Zed.uc")).unwrap();
    editor.watched("Zed.uc", 3);
    assert_eq!(editor.problems_up_to("Zed.uc"), ["Zed.uc:"]);
}

#[test]
fn the_games_classes_stay_out_however_the_game_is_given() {
    let suspect = |name: &str| format!("class {name}; {SUSPECT}");
    let (object, gun, lamp) = (suspect("Object"), suspect("Gun"), suspect("Lamp"));
    let files = [
        ("Game/Core/Classes/Object.uc", &*object),
        ("Game/Guns/Classes/Gun.uc", &gun),
        ("Mod/Classes/Lamp.uc", &lamp),
        ("Mod/Classes/Zed.uc", BROKEN),
    ];
    for (settings, flags) in [
        (("Mod/uscript.toml", "references = ['../Game']"), &[][..]),
        (("uscript.toml", "references = ['Game']"), &[]),
        (("uscript.toml", ""), &["--reference", "Game"]),
        (("uscript.toml", ""), &["--reference", "."]),
        (("uscript.toml", ""), &[]),
    ] {
        let mut editor = Editor::within("", &[&files[..], &[settings]].concat(), flags);
        let expected = ["Lamp.uc: exponent-without-dot", "Zed.uc: missing-semicolon"];
        assert_eq!(editor.problems_up_to("Zed.uc"), expected, "{settings:?} {flags:?}");
    }
}

#[test]
fn a_package_beside_the_engines_shows_its_warnings_once_it_is_edited() {
    let mut editor = Editor::start(&[
        ("Core/Classes/Object.uc", "class Object;"),
        ("Mod/Classes/Lamp.uc", &format!("class Lamp; {SUSPECT}")),
        ("Mod/Classes/Zed.uc", BROKEN),
    ]);
    assert_eq!(editor.problems_up_to("Zed.uc"), ["Zed.uc: missing-semicolon"]);
    editor.open("Mod/Classes/Zed.uc", BROKEN);
    editor.change("Mod/Classes/Zed.uc", 2, json!([{ "text": "class Zed;" }]));
    editor.tell("didSave", "Mod/Classes/Zed.uc");
    assert_eq!(editor.problems_up_to("Lamp.uc"), ["Lamp.uc: exponent-without-dot"]);
}

#[test]
fn a_baseline_hides_its_reports_and_is_followed() {
    let lamp = format!("class Lamp; {SUSPECT}");
    let mut editor =
        Editor::spawn(&[("Lamp.uc", &lamp), ("uscript.toml", "baseline = 'old.json'")], &[]);
    let record = |editor: &Editor| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_uscript"));
        command.args(["check", ".", "--write-baseline", "old.json"]).current_dir(&editor.folder);
        assert!(command.output().unwrap().status.success());
    };
    record(&editor);
    editor.write("Lamps.ini", "[Lamp]\nno setting");
    editor.write("Zed.uc", BROKEN);
    editor.initialize(json!({ "rootUri": editor.uri("") }));
    assert_eq!(editor.problems_up_to("Zed.uc"), ["Zed.uc: missing-semicolon"]);
    editor.open("Lamp.uc", &format!("class Lamp;\nconst B = 1e3;\n{SUSPECT}"));
    let found = editor.received(PUBLISH)[0]["diagnostics"].take();
    assert_eq!(items(&found).map(|own| &own["range"]).collect::<Vec<_>>(), [&range(1, 10, 13)]);
    record(&editor);
    editor.watched("old.json", 2);
    assert_eq!(editor.problems_up_to("Zed.uc"), ["Zed.uc:"]);
}

#[test]
fn a_game_of_another_generation_is_named_once_and_not_used() {
    let gun = "class Gun extends KitWeapon; var int Ammo<ToolTip=Left>; function F(Actor A) { A.WorldInfo = None; }";
    let files = [
        ("Game/Core/Classes/Object.uc", "class Object;\n#exec A"),
        ("Game/Engine/Classes/Actor.uc", "class Actor extends Object placeable;\n#exec B"),
        ("Mod/Classes/Gun.uc", gun),
    ];
    let mut editor = Editor::within("Mod", &files, &["--reference", "Game"]);
    editor.open(files[2].0, gun);
    editor.tell("didSave", files[2].0);
    assert_eq!(editor.published(), ["Gun.uc:"]);
    let shown = editor.shown();
    assert!(
        shown.len() == 1
            && shown[0].starts_with("The game does not fit the mod: its classes are ue2"),
        "{shown:?}"
    );
}

#[test]
fn help_names_settings_and_no_flags() {
    let named = json!({ "settingNames": { "references": "mods.game" } });
    for (options, expected) in [
        (json!(null), "with `references` in uscript.toml"),
        (named, "with the setting `mods.game` or `references` in uscript.toml"),
    ] {
        let mut editor = Editor::spawn(&[], &[]);
        editor.initialize(json!({ "rootUri": editor.uri(""), "initializationOptions": options }));
        editor.open("Lamp.uc", "class Lamp extends Light;\n`include(Absent.uci)");
        let found = editor.received(PUBLISH)[0]["diagnostics"].take();
        let messages: String = items(&found).map(|own| text(&own["message"])).collect();
        assert!(
            messages.contains(expected)
                && messages.contains("`defines` in")
                && !messages.contains("--"),
            "{messages}"
        );
    }
}
