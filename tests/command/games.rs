//! What a run finds beside the scripts: references, global macros, config files and litter.

use crate::{CLEAN, Folder};

const USER: &str = "class Lamp extends Object;\nconst Watts = `WATTS;\n";

fn watts(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.run(&format!("symbols {arguments} --format json"));
    let lamps = run.json().into_iter().filter(|class| class["class"] == "Lamp");
    lamps.map(|class| class["consts"][0]["value"]["value"].to_string()).collect()
}

#[test]
fn a_games_installation_folder_gives_its_macros() {
    let folder = Folder::with(&[
        ("Game/Development/Src/Core/Classes/Object.uc", "class Object;"),
        ("Game/Development/Src/Core/Globals.uci", "`include(Core/More.uci)"),
        ("Game/Development/Src/Core/More.uci", "`define WATTS 60"),
        ("Mod/Lamps/Classes/Lamp.uc", USER),
    ]);
    assert_eq!([watts(&folder, "Mod --reference Game"), watts(&folder, ".")], [["60"], ["60"]]);
}

#[test]
fn a_further_file_of_globals_follows_the_others_but_not_the_own() {
    let folder = Folder::with(&[
        ("Src/Core/Globals.uci", "`define WATTS 1"),
        ("Src/A/Globals.uci", "`define WATTS 2"),
        ("Src/A/Classes/Lamp.uc", USER),
        ("Src/B/Classes/Lamp.uc", USER),
        ("Src/C/Globals.uci", "`define WATTS 3"),
        ("extra.uci", "`define WATTS 4"),
    ]);
    assert_eq!(
        [watts(&folder, "Src"), watts(&folder, "Src --globals extra.uci")],
        [["2", "3"], ["2", "4"]]
    );
    assert_eq!(folder.run("check Src --globals absent.uci").status, 2);
    folder.write("uscript.toml", "globals = ['extra.uci']");
    assert_eq!(watts(&folder, "Src"), ["2", "4"]);
}

#[test]
fn mods_that_share_a_game_keep_their_own_settings() {
    let folder = Folder::with(&[("Game/Light.uc", "class Light;\nconst Base = `WATTS;")]);
    for (name, watts) in [("A", 1), ("B", 2), ("C", 1)] {
        folder.write(
            &format!("Mods/{name}/uscript.toml"),
            format!("references = ['../../Game']\ndefines = ['WATTS={watts}']"),
        );
        folder.write(
            &format!("Mods/{name}/Lamp.uc"),
            "class Lamp extends Light;\nconst Watts = Base;",
        );
    }
    assert_eq!(watts(&folder, "Mods"), ["1", "2", "1"]);
}

#[test]
fn a_folder_of_config_files_applies_by_name_and_a_named_file_always() {
    let folder = Folder::with(&[
        ("Pack/Gun.uc", "class Gun extends Object config(Game);\nvar config array<int> List;"),
        ("Config/DefaultGame.ini", "[Pack.Gun]\nList=1"),
        ("Config/DefaultOther.ini", "[Pack.Gun]\nList=9"),
    ]);
    let first = |ini: &str| {
        folder.run(&format!("symbols Pack --format json --ini {ini}")).json()[0]["vars"][0]["elements"][0]["value"].clone()
    };
    assert_eq!([first("Config"), first("Config/DefaultOther.ini")], [1, 9]);
}

#[test]
fn the_litter_of_macos_is_passed_over_unless_it_is_named() {
    let folder =
        Folder::with(&[("Lamp.uc", CLEAN), ("._Lamp.uc", "\0\x05\x16\x07\0\x02\0\0Mac OS X")]);
    assert_eq!(
        ["check .", "check *.uc", "check ._Lamp.uc"].map(|command| folder.run(command).status),
        [0, 0, 1]
    );
}

#[test]
fn a_mod_sees_nothing_of_the_mod_before_it() {
    let folder = Folder::with(&[
        ("Game/Object.uc", "class Object;"),
        ("Game/Light.uc", "class Light extends Object;"),
    ]);
    for (name, body) in [("A", "enum EGear { G_Low };"), ("B", "var EGear Gear; var A Other;")] {
        folder.write(
            &format!("Mods/{name}/uscript.toml"),
            "references = ['../../Game']\ncomplete = true",
        );
        folder.write(
            &format!("Mods/{name}/{name}.uc"),
            format!("class {name} extends Light;\n{body}"),
        );
    }
    assert_eq!(
        folder.run("check Mods --format json").found(),
        ["Mods/B/B.uc error unknown-type"; 2]
    );
}
