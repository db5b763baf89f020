//! `uscript tree`

use unrealscript::Dialect;

use crate::{Folder, compiled_game};

fn lamps() -> Folder {
    Folder::with(&[
        ("Game/Object.uc", "class Object;"),
        ("Game/Actor.uc", "class Actor extends Object;"),
        ("Game/Pawn.uc", "class Pawn extends Actor;"),
        ("Mod/Torch.uc", "class Torch extends Lamp;"),
        ("Mod/Lamp.uc", "class Lamp extends Actor;"),
        ("Mod/Wick.uc", "class Wick extends Actor;"),
        ("Mod/Menu.uc", "class Menu extends Page;"),
    ])
}

#[test]
fn the_classes_stand_under_their_ancestors() {
    let run = lamps().run("tree Mod --reference Game");
    let expected = "Object  (Game)\n└─ Actor  (Game)\n   ├─ Lamp  (Mod)\n   │  └─ Torch  (Mod)\n   └─ Wick  (Mod)\n\
                    Page  (not given)\n└─ Menu  (Mod)\n";
    assert_eq!((run.status, &*run.stdout), (0, expected), "{}", run.stderr);
}

#[test]
fn a_class_has_its_ancestors_and_its_descendants() {
    let names = |class: &str| {
        let lines =
            lamps().run(&format!("tree Mod --reference Game --format json --class {class}")).json();
        Vec::from_iter(
            lines
                .iter()
                .map(|line| format!("{}{}", line["depth"], line["class"].as_str().unwrap())),
        )
    };
    assert_eq!(names("lamp"), ["0Object", "1Actor", "2Lamp", "3Torch"]);
    assert_eq!(names("Game.Pawn"), ["0Object", "1Actor", "2Pawn"]);
    let run = lamps().run("tree Mod --class Lump");
    assert!(run.status == 2 && run.stderr.contains("no class `Lump`"), "{}", run.stderr);
}

#[test]
fn a_package_is_listed_and_a_ring_of_parents_ends() {
    let folder =
        Folder::with(&[("P/A.uc", "class A extends B;"), ("P/B.uc", "class B extends A;")]);
    let ring = folder.run("tree P").stdout;
    assert!(ring.contains("A  (P)") && ring.contains("B  (P)"), "{ring}");
    compiled_game::install(&folder.path("Game"), Dialect::Ue1);
    let run = folder.run("tree Game/System/Engine.u --class Texture");
    assert_eq!(run.stdout, "Object  (Core)\n└─ Texture  (Engine)\n   └─ FireTexture  (Engine)\n");
}
