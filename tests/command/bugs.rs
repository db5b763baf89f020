//! What the command adds to the rules about bugs: finding localisation files, and the compiler's messages.

use unrealscript::Dialect;

use crate::{Folder, compiled_game};

const LAMP: &str = "class Lamp extends Object; var localized string Title; var string NextClass;
defaultproperties\n{\nNextClass=\"Mod.Torch\"\n}";

#[test]
fn a_mods_localisation_files_are_checked_and_only_english_gives_values() {
    let folder = Folder::with(&[
        ("Mod/Classes/Lamp.uc", LAMP),
        ("Mod/Classes/Torch.uc", "class Torch extends Lamp;"),
        ("Mod/Mod.int", "[Lamp]\nTitle=Lamp"),
        ("System/Mod.det", "[Lamp]\nTitle=Lampe\nTitel=Lampe"),
        ("System/Other.int", "[Lamp]\nTitel=Lamp"),
    ]);
    let files = |paths| {
        Vec::from_iter(
            folder
                .run(&format!("check {paths} --format json"))
                .json()
                .iter()
                .map(|it| (it["code"].clone(), it["line"].clone())),
        )
    };
    assert_eq!(files("Mod System"), [("unknown-config-key".into(), 3.into())]);
    assert_eq!(files("Mod"), []);
    let title =
        folder.run("defaults Mod --class Lamp --ini Mod --ini System --column Title --format csv");
    assert!(title.stdout.ends_with("\"Lamp\"\n"), "{}", title.stdout);
    compiled_game::install(&folder.path(""), Dialect::Ue2);
    assert_eq!(files("Mod"), [("unknown-config-key".into(), 3.into())]);
}

#[test]
fn a_class_in_a_string_is_sought_among_the_scripts_that_are_not_checked() {
    let folder = Folder::with(&[("Mod/Classes/Lamp.uc", LAMP)]);
    let reports = || folder.run("check Mod/Classes/Lamp.uc --format short").stdout;
    assert!(reports().contains("`Mod` has no class `Torch`"), "{}", reports());
    folder.write("Mod/Classes/TORCH.uc", "class Torch extends Lamp;");
    assert_eq!(reports(), "");
}

#[test]
fn explain_takes_a_message_of_the_compiler() {
    let folder = Folder::with(&[]);
    let run = folder.run("explain Lamp.uc(3) : Error, Missing ';' before 'var'");
    assert!(run.status == 0 && run.stdout.starts_with("missing-semicolon: "), "{}", run.stdout);
    assert!(run.stdout.contains("may also mean:\n\nunknown-variable  "), "{}", run.stdout);
    let run = folder.run("explain Out of cheese");
    assert!(run.status == 2 && run.stderr.contains("no code is known"), "{}", run.stderr);
}
