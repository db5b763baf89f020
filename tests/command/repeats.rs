//! Reports that share a cause, and packages that are known to be absent.

use crate::{Folder, Run};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/game");

/// A mod that uses the class `Shade`, of the absent package `Shades`, in many ways.
fn dependent(settings: &str) -> Folder {
    let lamp = "class Lamp extends Actor;
function Dim(Actor Other) { Shade(Other).Fold(); }
function Lift() { local Shade Own; Own.Mode = FOLD_Up; }";
    Folder::with(&[
        ("uscript.toml", settings),
        ("Mod/Classes/Lamp.uc", lamp),
        (
            "Mod/Classes/Spot.uc",
            "class Spot extends Actor;\nvar Shades.Shade Own;\nvar Shade.EFold Fold;",
        ),
        (
            "Mod/Classes/Torch.uc",
            "class Torch extends Actor;\nfunction F() { Spawn(class'Engine.Wick'); }",
        ),
    ])
}

fn check(folder: &Folder, flags: &[&str]) -> Run {
    let usual = ["check", "Mod", "--format", "short", "--dialect", "ue2", "--reference", GAME];
    let run = folder.run_with(&[&usual, flags].concat(), "");
    Run { stdout: run.stdout.replace('\\', "/"), ..run }
}

#[test]
fn an_absent_class_gets_one_error_for_the_run() {
    let folder = dependent("complete = true");
    let run = check(&folder, &[]);
    assert_eq!(
        run.stdout,
        "Mod/Classes/Lamp.uc:3:25: error[unknown-type]: there is no class, struct or enum `Shade` (and 3 more like it)\n\
         Mod/Classes/Lamp.uc:3:47: warning[unknown-variable]: there is no variable `FOLD_Up` here\n\
         Mod/Classes/Torch.uc:2:22: error[unknown-type]: there is no class, struct or enum `Wick`\n"
    );
    assert!(run.stderr.ends_with("2 errors, 1 warning\n") && run.status == 1, "{}", run.stderr);
    assert!(
        run.stderr.contains("add --deny unknown-function --deny unknown-type\n"),
        "{}",
        run.stderr
    );
    let each = check(&folder, &["--deny", "unknown-type", "--deny", "unknown-function"]);
    assert_eq!(each.stdout.lines().count(), 6);
}

#[test]
fn an_absent_package_spares_all_but_the_classes_of_other_packages() {
    let by_file = check(&dependent("complete = true\nabsent-packages = [\"shades\"]"), &[]);
    let by_flags = check(&dependent(""), &["--complete", "--absent-package", "Shades"]);
    let errors: Vec<&str> = by_file.stdout.lines().filter(|line| line.contains("error[")).collect();
    assert!(matches!(errors[..], [only] if only.ends_with("`Wick`")), "{}", by_file.stdout);
    assert_eq!(by_flags.stdout, by_file.stdout);
}

#[test]
fn a_form_of_some_compilers_is_shown_once_in_each_format() {
    let script = |name: &str| {
        format!("class {name} extends Actor;\nvar int V[2];\ndefaultproperties {{\nV(2)=1\n}}")
    };
    let folder =
        Folder::with(&[("A.uc", &script("A")), ("B.uc", &script("B")), ("C.uc", &script("C"))]);
    let count = |flags: &str, text: &str| {
        folder.run(&format!("check . --dialect ue1 {flags}")).stdout.matches(text).count()
    };
    for format in ["human", "short", "json", "ucc", "github", "sarif"] {
        assert_eq!(
            count(&format!("--format {format}"), "all the defaults are skipped"),
            1,
            "{format}"
        );
        assert_eq!(count(&format!("--format {format}"), "(and 2 more like it)"), 1, "{format}");
    }
    assert_eq!(count("--format short", "[index-out-of-bounds]"), 3);
    assert_eq!(
        count("--format short --warn brace-on-defaults-line", "[brace-on-defaults-line]"),
        3
    );
}

#[test]
fn a_baseline_holds_each_use_so_that_a_new_one_shows() {
    let folder = dependent("complete = true");
    check(&folder, &["--write-baseline", "old.json"]);
    assert_eq!(check(&folder, &["--baseline", "old.json"]).stdout, "");
    folder.write("Mod/Classes/Wall.uc", "class Wall extends Shade;");
    let run = check(&folder, &["--baseline", "old.json"]);
    assert!(
        run.stdout.starts_with("Mod/Classes/Wall.uc:1:20") && run.stdout.ends_with("`Shade`\n")
    );
}
