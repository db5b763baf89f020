//! What is said of references that give nothing, too little, or the wrong game.

use crate::{CLEAN, Folder};

const PACKAGE: &[u8] = b"\xC1\x83\x2A\x9E\x45\0\0\0class";

#[test]
fn a_reference_that_gives_nothing_is_named() {
    let folder = Folder::with(&[
        ("Lamp.uc", CLEAN),
        ("Game/Object.uc", "class Object;"),
        ("Empty/Read.me", ""),
    ]);
    ["System/Lib.u", "Game/Left.u"].iter().for_each(|path| folder.write(path, PACKAGE));
    for (references, status, said) in [
        ("System/Lib.u", 2, "error: cannot use the reference System"),
        ("System", 2, "Lib.u: it is cut short"),
        ("Game", 0, "warning: cannot use the reference Game"),
        ("Empty", 0, "warning: cannot use the reference Empty: it holds no script"),
    ] {
        let run = folder.run(&format!("check Lamp.uc --reference {references}"));
        assert!(run.status == status && run.stderr.contains(said), "{references}: {}", run.stderr);
    }
}

#[test]
fn references_that_were_given_are_not_asked_for() {
    let folder = Folder::with(&[
        ("Lamp.uc", "class Lamp extends Light;"),
        ("Game/Object.uc", "class Object;"),
    ]);
    let run = folder.run("check Lamp.uc --reference Game");
    assert!(run.stderr.contains("for lack of Light; no reference holds such"), "{}", run.stderr);
    assert!(!(run.stdout + &run.stderr).contains("--reference"));
}

#[test]
fn a_game_that_does_not_fit_is_named() {
    let folder = Folder::with(&[
        ("Mod/Gun.uc", "class Gun extends KitWeapon; var int Ammo<ToolTip=Left>;"),
        ("Game/Object.uc", "class Object;\n#exec A"),
    ]);
    let run = folder.run("check Mod --reference Game");
    assert_eq!(
        run.stderr.matches("warning: the game does not fit the mod").count(),
        1,
        "{}",
        run.stderr
    );
}

#[test]
fn a_game_of_another_generation_is_named_in_a_small_mod_and_fixes_nothing() {
    let gun = "class Gun extends Object; var int Ammo<ToolTip=Left>;\nvar int Heat\nvar int Range;";
    let folder = Folder::with(&[
        ("Mod/Gun.uc", gun),
        ("Mod/Clip.uc", "class Clip extends Object; var int Size<ToolTip=Rounds>;"),
        ("Game/Object.uc", "class Object;\n#exec A"),
    ]);
    let run = folder.run("check --fix Mod --reference Game");
    assert!(run.status == 2 && run.stderr.contains("another engine"), "{}", run.stderr);
    assert_eq!(folder.read("Mod/Gun.uc"), gun);
}

#[test]
fn the_signs_of_both_later_generations_count_against_a_ue1_game() {
    let folder = Folder::with(&[
        ("Mod/Gun.uc", "class Gun extends Object; delegate OnFire();"),
        ("Mod/Clip.uc", "class Clip extends Object; var int Size<ToolTip=Rounds>;"),
        ("Game/Object.uc", "class Object;\n#exec A"),
        ("Game/Actor.uc", "class Actor expands Object;"),
    ]);
    let run = folder.run("check Mod --reference Game");
    assert!(run.stderr.contains("its classes are ue1"), "{}", run.stderr);
}
