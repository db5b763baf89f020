use crate::{BROKEN, Folder, SUSPECT};

/// The example in the manual, which holds every key. Later releases must keep reading it.
fn documented() -> String {
    let page = include_str!("../../docs/command.md");
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

#[test]
fn every_documented_key_takes_effect() {
    let lamp = "class Lamp extends Light;\n`include(Sizes.uci)\nenum Mode { M_A };\nvar int A[`SLOTS], B[`NOTHING];\nconst C = 1e3;\nvar odd int D;\nfunction F() { Pair[2] = 1; }";
    let folder = Folder::with(&[
        ("mod/uscript.toml", &documented()),
        ("mod/Src/Mod/Classes/Lamp.uc", lamp),
        ("mod/Src/Mod/Classes/Lamp_Old.uc", BROKEN),
        ("mod/Generated/Made.uc", BROKEN),
        ("mod/uscript-baseline.json", r#"{"version":1,"reports":[]}"#),
        ("mod/Include/Sizes.uci", "`define NOTHING `ZERO"),
        ("mod/Include/Everywhere.uci", "`define ZERO 0"),
        ("mod/Config/Mod.ini", "[Mod.Lamp]\nD=1"),
        ("OtherMod/Classes/Light.uc", "class Light extends Base; var bool bBad[2];"),
        ("Game/Src/Engine/Classes/Base.uc", "class Base; var int Pair[2];"),
    ]);
    let run = folder.run("check . --format json");
    let codes: Vec<String> = run
        .found()
        .iter()
        .filter(|line| line.starts_with("./mod") || line.starts_with("mod"))
        .map(|line| line.split_once(' ').unwrap().1.to_owned())
        .collect();
    let expected = [
        "warning enum-name-convention",
        "error non-positive-array-size",
        "error exponent-without-dot",
        "warning index-out-of-bounds",
        "warning unknown-config-key",
    ];
    assert_eq!(codes, expected, "{}", run.stderr);
    assert_eq!(folder.run("check mod/Generated/Made.uc").status, 0);
    assert!(folder.run("check mod").stderr.starts_with("checked 2 files as ue3: "));
}

#[test]
fn flags_override_the_file() {
    let folder = Folder::with(&[
        ("uscript.toml", "dialect = \"ue1\"\n[levels]\nexponent-without-dot = \"deny\""),
        ("a/b/Lamp.uc", SUSPECT),
    ]);
    assert_eq!(folder.run("check a/b/Lamp.uc").status, 1);
    assert_eq!(
        folder.run("check a --dialect ue2 --warn exponent-without-dot").stderr,
        "checked 1 file as ue2: 0 errors, 1 warning\n"
    );
    assert_eq!(folder.run("check a --no-settings").status, 0);
}

#[test]
fn a_reference_inside_the_checked_folder_is_reported_only_when_named() {
    let folder = Folder::with(&[
        ("uscript.toml", "references = [\"Game\"]"),
        ("Game/Light.uc", BROKEN),
        ("Mod/Lamp.uc", SUSPECT),
    ]);
    assert_eq!([folder.run("check .").status, folder.run("check Game").status], [0, 1]);
}

#[test]
fn a_mistake_is_pointed_at() {
    let cases = [
        ("\ndialekt = \"ue2\"", "uscript.toml:2:1", "unknown field `dialekt`"),
        ("dialect = \"ue4\"", "uscript.toml:1:11", "unknown variant `ue4`"),
        (
            "[levels]\nmissing-semicolin = \"allow\"",
            "uscript.toml:2:1",
            "did you mean `missing-semicolon`?",
        ),
        ("references = [\"Absent\"]", "uscript.toml:1:15", "Absent does not exist"),
        ("exclude = [\"a[\"]", "uscript.toml:1:12", "malformed"),
        ("defines = [", "uscript.toml:1:11", "unclosed array"),
    ];
    for (settings, place, message) in cases {
        let run =
            Folder::with(&[("uscript.toml", settings), ("Lamp.uc", SUSPECT)]).run("check Lamp.uc");
        assert!(
            run.status == 2 && run.stderr.contains(place) && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn outer_exclusions_and_references_hold_below_nested_settings() {
    for settings in ["exclude = ['Vendor']", "references = ['Vendor']"] {
        let folder = Folder::with(&[
            ("uscript.toml", settings),
            ("Lamp.uc", "class  Lamp;"),
            ("Vendor/Lib/uscript.toml", "dialect = 'ue2'"),
            ("Vendor/Lib/Fan.uc", "class  Fan; var int A\nvar int B;"),
            ("Vendor/Lib/Hub.uc", "class  Hub;"),
        ]);
        assert_eq!(folder.run("fmt .").stderr, "changed 1 of 1 file\n");
        assert_eq!(folder.run("check . --fix").status, 0);
        assert!(folder.read("Vendor/Lib/Fan.uc").contains("A\n"));
        // A hook names single files. That is how a reference is asked for, and no way past an exclusion.
        let named = folder.run("fmt --check Vendor/Lib/Hub.uc").status;
        assert_eq!(named, i32::from(settings.starts_with("references")));
        assert_eq!(folder.run_inside("Vendor/Lib", "check .").status, 1);
    }
}

#[test]
fn a_reference_inside_another_stays_one_when_the_mod_around_it_is_named() {
    let folder = Folder::with(&[
        ("Mod/uscript.toml", "references = ['..', 'Deps']"),
        ("Mod/Deps/Fan.uc", BROKEN),
        ("Mod/Lamp.uc", SUSPECT),
    ]);
    for path in ["Mod", "M*"] {
        let run = folder.run(&format!("check {path}"));
        assert!(run.stderr.starts_with("checked 1 file") && run.status == 0, "{}", run.stderr);
    }
}

#[test]
fn a_sweep_over_the_project_writes_to_no_reference_and_no_excluded_project() {
    let messy = "class  Lamp;\nvar int A\nvar int B;\n";
    let folder = Folder::with(&[
        ("Mod/uscript.toml", "references = ['Game']\nexclude = ['Old']"),
        ("Mod/Game/Engine/Light.uc", &messy.replace("Lamp", "Light")),
        ("Mod/Old/uscript.toml", ""),
        ("Mod/Old/Lamp.uc", messy),
        ("Mod/Lamps/Lamp.uc", messy),
    ]);
    for (place, paths) in [
        ("Mod", "**/*.uc"),
        ("Mod", "*"),
        ("", "Mod/**/*.uc"),
        ("Mod", "Game/Engine/Light.uc Lamps"),
    ] {
        let diff = folder.run_inside(place, &format!("check --diff {paths}")).stdout;
        assert!(diff.matches("+++ ").count() == 1 && diff.contains("Lamps/Lamp.uc"), "{diff}");
        let summary = folder.run_inside(place, &format!("fmt --check {paths}")).stderr;
        assert!(summary.contains("of 1 file"), "{paths}: {summary}");
    }
    assert!(folder.run_inside("Mod", "check --diff Game").stdout.contains("+++ Game/Engine"));
}

#[test]
fn extra_globals_are_found_beside_the_packages() {
    let folder = Folder::with(&[
        ("Game/Core/Globals.uci", "`define SLOTS 4"),
        ("Mod/Src/Extra_Globals.uci", "`define SLOTS 0"),
        ("Mod/Src/Pack/Classes/Lamp.uc", "class Lamp extends Object;\nvar int A[`SLOTS];"),
    ]);
    let found = folder.run("check Mod/Src/Pack/Classes/Lamp.uc -I Game --format json").found();
    assert_eq!(found, ["Mod/Src/Pack/Classes/Lamp.uc error non-positive-array-size"]);
}

#[test]
fn the_summary_names_a_dialect_once_with_its_least_certain_origin() {
    let folder = Folder::with(&[
        ("A/uscript.toml", "dialect = 'ue3'"),
        ("A/Lamp.uc", "class Lamp;"),
        ("B/Torch.uc", "class Torch;"),
    ]);
    let summary = folder.run("check .").stderr;
    assert!(summary.contains("2 files as ue3 (assumed; set --dialect): "), "{summary}");
}
