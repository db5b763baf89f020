//! A mod in its installed game: each generation's layout, `--game` and `uscript init`.

use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};

use crate::Folder;
use crate::compiled_game::{ACTOR, assets, config, core, engine, install, with_actor};
use crate::package::{Member, with_damaged_text};

/// A script with an unknown member, an unknown class and an unknown object.
const FAULTY: &str = "class Lamp extends Actor;
var Shadow Cast;
function F() { Helth = 1; PlaySound(Sound'Props.Belle'); }
";
const WITHOUT_WHOLE_GAME: [&str; 3] =
    ["error unknown-variable", "error unknown-object", "note missing-classes"];
const SHADED: &str = "class Lamp extends Actor;\nvar Shade Cover;\n";

fn game(dialect: Dialect, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    install(&folder.path("Game"), dialect);
    folder
}

/// `severity code` of each report of a check that runs inside a folder.
fn check(folder: &Folder, inside: &str, flags: &str) -> Vec<String> {
    let run = folder.run_inside(inside, format!("check --format json {flags}").trim());
    run.found().iter().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

fn all_three(dialect: Dialect) -> [&'static str; 3] {
    let object = if dialect == Ue3 { "warning unknown-object" } else { "error unknown-object" };
    ["error unknown-type", "error unknown-variable", object]
}

#[test]
fn a_mod_in_its_game_needs_no_flag_and_no_settings() {
    for (dialect, own) in [(Ue1, "Game/Mod"), (Ue2, "Game/Mod"), (Ue3, "Game/Development/Src/Mod")]
    {
        let folder = game(dialect, &[(&format!("{own}/Classes/Lamp.uc"), FAULTY)]);
        assert_eq!(check(&folder, own, ""), all_three(dialect));
        assert_eq!(check(&folder, &format!("{own}/Classes"), "Lamp.uc"), all_three(dialect));
        let run = folder.run(&format!("check {own}"));
        assert!(run.stderr.contains(&format!("checked 1 file as {dialect}")), "{}", run.stderr);
        assert!(run.stderr.contains("used the game in Game\n"), "{}", run.stderr);
        assert_eq!(check(&folder, own, "--no-game"), ["note missing-classes"]);
    }
}

#[test]
fn a_mod_elsewhere_names_its_game() {
    let folder = game(Ue2, &[("Mod/Classes/Lamp.uc", FAULTY)]);
    assert_eq!(check(&folder, "Mod", "--game ../Game"), all_three(Ue2));
    assert_eq!(check(&folder, "Mod", "--game ../Game/System"), all_three(Ue2));
    assert_eq!(folder.run("check Mod --game Nowhere").status, 2);
    folder.write("Mod/uscript.toml", "game = '../Game'");
    assert_eq!(check(&folder, "", "Mod"), all_three(Ue2));
    folder.write("Mod/uscript.toml", "game = '../Game'\ncomplete = false");
    assert_eq!(check(&folder, "", "Mod"), WITHOUT_WHOLE_GAME);
}

#[test]
fn a_folder_of_exported_scripts_serves_as_the_game() {
    let folder = Folder::with(&[
        ("Exported/Core/Classes/Object.uc", "class Object;"),
        ("Exported/Engine/Classes/Actor.uc", ACTOR),
        ("Mod/Classes/Lamp.uc", "class Lamp extends Actor; function F() { Helth = 1; }"),
    ]);
    assert_eq!(check(&folder, "Mod", "--game ../Exported"), ["error unknown-variable"]);
}

#[test]
fn letter_case_in_paths_is_ignored() {
    let paths = "[core.system]\npaths=..\\MORE\\*.uax\n";
    let folder = Folder::with(&[
        ("Game/SYSTEM/ut.INI", &[paths, &config(&["SHADES"]).replace("Core.System", "x")].concat()),
        ("Game/Mod/classes/Lamp.uc", &FAULTY.replace("Shadow", "Shade")),
    ]);
    folder.write("Game/SYSTEM/core.U", core(Ue1).bytes());
    folder.write("Game/SYSTEM/ENGINE.u", engine(Ue1).bytes());
    folder.write("Game/SYSTEM/shades.u", with_actor(Ue1, "Shade"));
    folder.write("Game/more/props.UAX", assets(Ue1).bytes());
    assert_eq!(check(&folder, "Game/Mod", ""), all_three(Ue1)[1..]);
}

#[test]
fn a_mods_own_config_gives_the_order() {
    let patch = "[Editor.EditorEngine]\n+EditPackages=Mod\n+EditPackages=Shades\n";
    // `ucc make -ini=..\Mod\make.ini`, and `ucc make -mod=Total`.
    for (path, text) in [
        ("Game/Mod/make.ini", &*config(&["Mod", "Shades"])),
        ("Game/Total/System/Default.ini", patch),
    ] {
        let folder = game(Ue2, &[("Game/Mod/Classes/Lamp.uc", SHADED), (path, text)]);
        folder.write("Game/System/Shades.u", with_actor(Ue2, "Shade"));
        assert_eq!(check(&folder, "Game/Mod", ""), ["error package-order"], "{path}");
    }
}

#[test]
fn a_backup_of_the_config_gives_no_error() {
    let (right, wrong) = (config(&["Shades", "Mod"]), config(&["Mod", "Shades"]));
    let folder =
        game(Ue1, &[("Game/Mod/Classes/Lamp.uc", SHADED), ("Game/System/Game.ini", &right)]);
    folder.write("Game/System/Shades.u", with_actor(Ue1, "Shade"));
    folder.write("Game/System/Backup.ini", &wrong);
    assert_eq!(check(&folder, "Game/Mod", ""), [""; 0]);
    // The program shows which file is in use.
    for (path, text) in [("Game.exe", ""), ("Game.ini", &wrong), ("Backup.ini", &right)] {
        folder.write(&format!("Game/System/{path}"), text);
    }
    let report = &folder.run("check Game/Mod --format json").json()[0];
    assert_eq!(report["help"], "list `Shades` before `Mod` in `Game.ini`, or move what both need");
}

#[test]
fn a_path_in_the_config_may_be_absolute() {
    let text = "class Lamp extends Actor;\nfunction F() { PlaySound(Sound'Far.Belle'); }";
    let folder = game(Ue2, &[("Game/Mod/Classes/Lamp.uc", text)]);
    folder.write("Shared/Far.uax", assets(Ue2).bytes());
    let run = folder.run("check Game/Mod");
    assert!(
        run.status == 0 && run.stderr.contains("for lack of the objects in Far\n"),
        "{}",
        run.stderr
    );
    let line = format!("[Core.System]\nPaths={}", folder.path("Shared/*.uax").display());
    folder.write("Game/System/Game.ini", line);
    assert_eq!(check(&folder, "Game/Mod", ""), ["error unknown-object"]);
}

#[test]
fn ut3_builds_in_the_users_folder_on_exported_scripts() {
    let engine = "[Editor.EditorEngine]\nEditPackages=Core\nEditPackages=Engine\n";
    let folder = Folder::with(&[
        ("UT3/UTGame/Config/UTEngine.ini", engine),
        ("UT3/UTGame/Config/UTEditor.ini", "[ModPackages]\nModPackages=Mod\nModPackages=Shades\n"),
        ("UT3/UTGame/ExportedScript/Core/Object.uc", "class Object;"),
        ("UT3/UTGame/ExportedScript/Engine/Actor.uc", ACTOR),
        ("UT3/UTGame/Src/Shades/Classes/Shade.uc", "class Shade extends Actor;"),
        ("UT3/UTGame/Src/Mod/Classes/Lamp.uc", SHADED),
    ]);
    for flags in ["", "--game ../../ExportedScript"] {
        assert_eq!(check(&folder, "UT3/UTGame/Src/Mod", flags), ["error package-order"]);
    }
}

#[test]
fn udk_layers_its_config_files_and_prefers_its_sources() {
    let base = "[UnrealEd.EditorEngine]\nEditPackages=Core\nEditPackages=Engine\n";
    let own = |first: &str, second: &str| {
        format!(
            "[Configuration]\nBasedOn=..\\Engine\\Config\\BaseEngine.ini\n\
             [UnrealEd.EditorEngine]\n+ModEditPackages={first}\n+ModEditPackages={second}\n"
        )
    };
    let folder = game(
        Ue3,
        &[
            ("Game/Engine/Config/BaseEngine.ini", base),
            ("Game/Development/Src/Shades/Classes/Shade.uc", "class Shade extends Actor;"),
            ("Game/Development/Src/Mod/Classes/Lamp.uc", SHADED),
        ],
    );
    folder.write("Game/UDKGame/Script/Shades.u", with_actor(Ue3, "Stale"));
    folder.write("Game/UDKGame/Config/DefaultEngine.ini", own("Shades", "Mod"));
    assert_eq!(check(&folder, "Game/Development/Src/Mod", ""), [""; 0]);
    folder.write("Game/UDKGame/Config/DefaultEngine.ini", own("Mod", "Shades"));
    assert_eq!(check(&folder, "Game/Development/Src/Mod", ""), ["error package-order"]);
}

#[test]
fn xcom_builds_on_its_original_sources_with_the_mods_config() {
    let engine = "[UnrealEd.EditorEngine]\n+EditPackages=Core\n+EditPackages=Engine\n";
    let folder = Folder::with(&[
        ("SDK/XComGame/Config/DefaultEngine.ini", engine),
        ("SDK/Development/SrcOrig/Core/Classes/Object.uc", "class Object;"),
        ("SDK/Development/SrcOrig/Core/Globals.uci", "`define ONE 1"),
        ("SDK/Development/SrcOrig/Engine/Classes/Actor.uc", ACTOR),
        ("SDK/Development/Src/Engine/Classes/Actor.uc", "class Actor extends Object;"),
        ("Mod/Config/XComEditor.ini", "[ModPackages]\n+ModPackages=Lamps\n+ModPackages=Shades\n"),
        ("Mod/Src/Shades/Classes/Shade.uc", "class Shade extends Actor;"),
        ("Mod/Src/Lamps/Classes/Lamp.uc", &format!("{SHADED}function F() {{ Health = `ONE; }}")),
    ]);
    assert_eq!(check(&folder, "Mod", "--game ../SDK"), ["error package-order"]);
}

#[test]
fn one_script_is_checked_with_the_others_of_its_package() {
    let folder = game(
        Ue1,
        &[
            ("Game/Mod/Classes/Lamp.uc", SHADED),
            ("Game/Mod/Classes/Shade.uc", "class Shade extends Actor; var Nothing Broken;"),
        ],
    );
    assert_eq!(check(&folder, "Game/Mod", "Classes/Lamp.uc"), [""; 0]);
}

#[test]
fn an_unreadable_or_missing_package_leaves_classes_unknown() {
    let folder = game(Ue1, &[("Game/Mod/Classes/Lamp.uc", SHADED)]);
    folder.write("Game/System/Default.ini", config(&["Shades", "Mod"]));
    let run = folder.run("check Game/Mod");
    assert!(
        run.status == 0 && run.stderr.contains("the game's folder has no readable Shades"),
        "{}",
        run.stderr
    );
    folder.write("Game/System/Shades.u", &with_actor(Ue1, "Shade")[..150]);
    let run = folder.run("check Game/Mod");
    assert_eq!(run.status, 0);
    assert!(
        run.stderr.contains("Shades.u: it is cut short; its classes are unknown"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_package_that_nothing_needs_is_not_opened() {
    let folder = game(
        Ue1,
        &[
            ("Game/Mod/Classes/Lamp.uc", "class Lamp extends Actor;"),
            ("Game/System/Broken.u", "no package"),
            ("Game/Textures/Broken.utx", "no package"),
        ],
    );
    let run = folder.run("check Game/Mod");
    assert!(run.status == 0 && !(run.stdout + &run.stderr).contains("Broken"));
}

/// A game whose class `Fan` has a damaged script, with a mod that needs the class and one that does not.
fn with_damaged_fan() -> Folder {
    const FAN: &str = "class Fan extends Actor; var int Blades;";
    let folder = game(
        Ue1,
        &[
            ("A/Classes/Lamp.uc", "class Lamp extends Actor;"),
            ("A/uscript.toml", ""),
            ("B/Classes/Blower.uc", "class Blower extends Fan; function F() { Blades = 3; }"),
            ("B/uscript.toml", ""),
        ],
    );
    let blades = [Member::Var("Int", "Blades", 0, 1, "")];
    let bytes = engine(Ue1).class("Fan", "Actor", FAN, &blades).bytes();
    folder.write("Game/System/Engine.u", with_damaged_text(bytes, FAN));
    folder
}

#[test]
fn a_damaged_script_is_reported_once_any_mod_needs_it() {
    let folder = with_damaged_fan();
    for (command, status, is_named) in [
        ("check A --game Game", 0, false),
        ("check A B --game Game", 0, true),
        ("check A --reference Game/System", 0, false),
        ("check A B --reference Game/System", 2, true),
        ("check B A --reference Game/System", 2, true),
        ("check A --fix --game Game", 0, true),
        ("tree A --reference Game/System", 2, true),
    ] {
        let run = folder.run(command);
        let found = (run.status, run.stderr.contains("`Fan.ScriptText` is damaged"));
        assert_eq!(found, (status, is_named), "{command}: {}", run.stderr);
    }
}

#[test]
fn the_mods_config_files_are_found_and_the_games_are_left_alone() {
    let section = "[Mod.Lamp]\nWats=1\n";
    let folder = game(
        Ue2,
        &[
            (
                "Game/Mod/Classes/Lamp.uc",
                "class Lamp extends Actor config(Lamps);\nvar config int Watts;",
            ),
            ("Game/System/Lamps.ini", section),
            ("Game/System/User.ini", "[Engine.Actor]\nNope=1\n"),
        ],
    );
    let run = folder.run_inside("Game/Mod", "check --format json");
    assert_eq!(run.found(), ["../System/Lamps.ini warning unknown-config-key"]);
    assert_eq!(check(&folder, "Game/Mod", "Classes/Lamp.uc"), [""; 0]);
}

#[test]
fn init_writes_down_the_game_and_never_overwrites() {
    let folder =
        game(Ue1, &[("Game/Mod/Classes/Lamp.uc", FAULTY), ("It's/Classes/Lamp.uc", FAULTY)]);
    assert_eq!(folder.run_inside("Game/Mod", "init").status, 0);
    assert_eq!(folder.read("Game/Mod/uscript.toml"), "game = '..'\ndialect = 'ue1'\n");
    folder.write("Game/Mod/uscript.toml", "# mine");
    assert_eq!(folder.run_inside("Game/Mod", "init").status, 2);
    assert_eq!(folder.read("Game/Mod/uscript.toml"), "# mine");

    assert_eq!(folder.run_inside("It's", "init --game ../Nowhere").status, 2);
    assert!(!folder.path("It's/uscript.toml").exists());
    std::fs::rename(folder.path("Game"), folder.path("Tom's")).unwrap();
    assert_eq!(folder.run_inside("It's", "init --game ../Tom's").status, 0);
    assert_eq!(check(&folder, "It's", ""), all_three(Ue1));
}

#[test]
fn init_without_a_game_says_where_to_name_it() {
    let folder = Folder::with(&[("Classes/Lamp.uc", "class Lamp expands Actor;")]);
    assert!(folder.run("init").stderr.contains("no game lies above this folder"));
    let text = folder.read("uscript.toml");
    assert!(text.contains("# game = ") && text.ends_with("dialect = 'ue1'\n"), "{text}");
    assert_eq!(folder.run("check").status, 0);
}

#[test]
fn packages_are_references_alone_or_in_a_folder() {
    let folder = game(Ue2, &[("Mod/Classes/Lamp.uc", FAULTY)]);
    let named = "--reference ../Game/System/Core.u --reference ../Game/System/Engine.u \
                 --reference ../Game/Sounds/Props.uax";
    for flags in [named, "--reference ../Game"] {
        assert_eq!(check(&folder, "Mod", flags), WITHOUT_WHOLE_GAME);
    }
}

#[test]
fn scripts_win_over_the_package_of_their_name() {
    let folder = game(
        Ue2,
        &[
            ("Src/Engine/Classes/Actor.uc", "class Actor extends Object; var int Helth;"),
            ("Game/Mod/Classes/Lamp.uc", "class Lamp extends Actor; function F() { Helth = 1; }"),
        ],
    );
    assert_eq!(check(&folder, "", "Game/Mod"), ["error unknown-variable"]);
    assert_eq!(check(&folder, "", "Game/Mod --reference Src"), [""; 0]);
}

#[test]
fn a_named_package_that_cannot_be_read_fails_the_run() {
    let folder = Folder::with(&[("Lamp.uc", crate::CLEAN), ("Lib/Lib.u", "no package")]);
    folder.write("Props.uax", &assets(Ue1).bytes()[..150]);
    for (reference, reason) in
        [("Lib", "Lib.u: it is no Unreal package"), ("Props.uax", "Props.uax: it is cut short")]
    {
        let run = folder.run(&format!("check Lamp.uc --reference {reference}"));
        assert!(run.status == 2 && run.stderr.contains(reason), "{}", run.stderr);
    }
}

#[test]
fn symbols_lists_the_classes_of_a_package() {
    let folder = game(Ue1, &[("Cut.u", "")]);
    let classes = folder.run("symbols Game/System/Engine.u --format json").json();
    let names = Vec::from_iter(classes.iter().map(|class| class["class"].as_str().unwrap()));
    assert_eq!(names, ["Actor", "Texture", "FireTexture"]);
    assert_eq!(
        (&classes[0]["package"], &classes[0]["vars"][2]["name"]),
        (&"Engine".into(), &"Health".into())
    );
    assert_eq!(folder.run("symbols Cut.u").status, 2);
    let run = folder.run("check Game/System/Engine.u");
    assert!(run.status == 2 && run.stderr.contains("it is a compiled package"), "{}", run.stderr);
}
