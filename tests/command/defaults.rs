//! `uscript defaults`

use serde_json::json;
use unrealscript::Dialect;

use crate::package::stored_values::Stored;
use crate::{Folder, assert_snapshot, compiled_game};

const GUN: &str = "class Gun extends Object config(Game);
enum EMode { M_Single, M_Auto };
struct Shot { var int Damage; var EMode Mode; };
var float Weight; var EMode Mode; var Shot Shots[2]; var string Title; var Gun Scope;
var config int Price; var localized string Hint;
defaultproperties
{
    Weight=8
    Shots(0)=(Damage=20)
    Title=\"Gun\"
}";
const RIFLE: &str = "class Rifle extends Gun;
defaultproperties
{
    Mode=M_Auto
    Shots(1)=(Damage=-45,Mode=M_Auto)
    Title=\" =1+1;@A, \\\"x\\\"\"
    Begin Object Class=Gun Name=Lens
        Weight=`Light
    End Object
    Scope=Lens
}";

fn guns() -> Folder {
    Folder::with(&[
        ("Guns/Classes/Gun.uc", GUN),
        ("Guns/Classes/Rifle.uc", RIFLE),
        ("Guns/Classes/Stone.uc", "class Stone extends Object;"),
        ("Config/DefaultGame.ini", "[Guns.Gun]\nPrice=50"),
        ("Config/Guns.int", "[Rifle]\nHint=\"Aim\""),
    ])
}

#[test]
fn the_table_and_the_json_have_their_snapshots() {
    let run =
        |format| guns().run(&format!("defaults Guns --class rifle --ini Config --format {format}"));
    assert_snapshot(
        "defaults-table",
        &run("table").stdout.replace("\\C", "/C").replace("\\R", "/R"),
    );
    let json = run("json");
    assert_eq!((json.status, json.json().len()), (0, 1));
    let mode = &json.json()[0]["values"]["Mode"];
    assert_eq!(
        (&mode["value"], &mode["from"]),
        (&json!({"kind": "identifier", "value": "M_Auto", "ordinal": 1}), &json!("Rifle"))
    );
    assert_snapshot(
        "defaults-json",
        &serde_json::to_string_pretty(&json.json()[0]).unwrap().replace("\\\\", "/"),
    );
}

#[test]
fn csv_has_a_row_for_each_subclass_and_no_formula() {
    let run = guns().run("defaults Guns --class Gun --subclasses --format csv --column Title,Shots[1].Damage,Price,Scope.Mode");
    assert_eq!(
        Vec::from_iter(run.stdout.lines()),
        [
            r#""class","package","Title","Shots[1].Damage","Price","Scope.Mode""#,
            r#""Gun","Guns","Gun",0,"?","""#,
            r#""Rifle","Guns","' =1+1;@A, ""x""",-45,"?","M_Single""#,
        ]
    );
    let all = guns().run("defaults Guns --format csv").stdout;
    assert_eq!(
        all.lines().next(),
        Some(r#""class","package","Weight","Shots","Title","Mode","Scope""#)
    );
    assert_eq!(all.lines().count(), 4);
}

#[test]
fn the_summary_counts_the_classes_with_unknown_values() {
    for (flags, count) in [("", 1), ("--column Weight", 0), ("--define Light=2", 0)] {
        let stderr = guns().run(format!("defaults Guns {flags}").trim()).stderr;
        assert_eq!(stderr.matches("every value of 1 class;").count(), count, "{flags}: {stderr}");
    }
}

#[test]
fn a_class_or_a_column_that_does_not_exist_is_wrong_usage() {
    for (flags, words) in
        [("--class Rifel", "no class `Rifel`"), ("--column Wieght", "no listed class has `Wieght`")]
    {
        let run = guns().run(&format!("defaults Guns {flags}"));
        assert!(run.status == 2 && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_mod_inherits_from_its_installed_game_and_a_package_lists_its_own() {
    let folder = Folder::with(&[("Mod/Classes/Imp.uc", "class Imp extends Actor;")]);
    compiled_game::install(&folder.path(""), Dialect::Ue2);
    let engine =
        compiled_game::engine(Dialect::Ue2).defaults("Actor", &[("Health", 0, Stored::Int(100))]);
    folder.write("System/Engine.u", engine.bytes());
    for arguments in ["Mod", "Mod --class Engine.Actor", "System/Engine.u --class Actor"] {
        let listed = folder.run(&format!("defaults {arguments} --format json")).json();
        let health = &listed[0]["values"]["Health"];
        assert_eq!(
            (&health["value"]["value"], &health["from"], &health["line"]),
            (&json!(100), &json!("Actor"), &json!(null)),
            "{arguments}"
        );
    }
}

#[test]
fn a_folder_without_scripts_stands_for_its_packages() {
    let folder = Folder::with(&[]);
    compiled_game::install(&folder.path(""), Dialect::Ue2);
    let run = folder.run("defaults System --class Actor --format json");
    assert_eq!((run.status, &run.json()[0]["package"]), (0, &json!("Engine")));
}

#[test]
fn what_an_absent_class_leaves_open_is_unknown_or_counted() {
    let sight = "class Sight extends Part; var Lens Glass;\ndefaultproperties\n{\nBegin Object Class=Lens Name=Own\nZoom=2\nEnd Object\nGlass=Own\n}";
    let folder = guns();
    folder.write("Guns/Classes/Sight.uc", sight);
    let run = folder.run("defaults Guns --class Sight --format csv --column Glass.Zoom,Mounts[1]");
    assert_eq!((run.status, run.stdout.lines().last()), (0, Some(r#""Sight","Guns","?","?""#)));
    let stderr = folder.run("defaults Guns --class Gun --subclasses").stderr;
    assert!(stderr.starts_with("1 class left out may descend"), "{stderr}");
}
