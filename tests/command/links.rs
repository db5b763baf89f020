//! Settings, exclusions and references through symbolic links.

use std::os::unix::fs::symlink;

use crate::Folder;

const MESSY: &str = "class  Lamp extends Object; function F(Object O) { O.Wats = 1; }";
const OBJECT: &str = "class  Object; var int Watts;";

fn linked(files: &[(&str, &str)], links: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    for (link, target) in links {
        std::fs::create_dir_all(folder.path(link).parent().unwrap()).unwrap();
        symlink(folder.path(target), folder.path(link)).unwrap();
    }
    folder
}

#[test]
fn a_linked_package_has_the_settings_above_its_link() {
    let folder = linked(
        &[
            ("Mod/uscript.toml", "references = ['../Game']"),
            ("Game/Object.uc", OBJECT),
            ("Store/Lamps/Classes/Lamp.uc", MESSY),
        ],
        &[("Mod/Lamps", "Store/Lamps")],
    );
    for (place, path) in
        [("", "Mod"), ("Mod", "."), ("Mod", "Lamps/Classes/Lamp.uc"), ("Mod/Lamps", ".")]
    {
        let run = folder.run_inside(place, &format!("check {path} --format short"));
        assert!(run.status == 1 && run.stdout.contains("unknown-member"), "{place} {path}");
    }
}

#[test]
fn a_link_into_a_project_has_that_projects_settings() {
    let files = [("Mod/uscript.toml", "exclude = ['Lamp.uc']"), ("Mod/Lamps/Lamp.uc", MESSY)];
    let folder = linked(&files, &[("Lamps", "Mod/Lamps")]);
    assert_eq!(folder.run("fmt Lamps").stderr, "changed 0 of 0 files\n");
}

#[test]
fn linked_references_and_excluded_files_are_left_alone() {
    for (settings, links) in [
        ("references = ['Game']", &[("Mod/Game", "Store")][..]),
        ("references = ['Game']", &[("Mod/Game/Engine", "Store/Engine")]),
        ("references = ['Game']", &[("Mod/Game/Object.uc", "Store/Engine/Object.uc")]),
        ("references = ['../Store']", &[("Mod/Engine", "Store/Engine")]),
        ("references = ['..']", &[("Mod/Engine", "Store/Engine")]),
        ("exclude = ['Game']", &[("Mod/Game", "Store")]),
        ("exclude = ['Game/Engine/O*']", &[("Mod/Game", "Store")]),
    ] {
        let files = [
            ("Mod/uscript.toml", settings),
            ("Mod/Lamp.uc", MESSY),
            ("Store/Engine/Object.uc", OBJECT),
        ];
        let folder = linked(&files, links);
        assert_eq!(
            folder.run_inside("Mod", "fmt .").stderr,
            "changed 1 of 1 file\n",
            "{settings} {links:?}"
        );
        assert_eq!(folder.read("Store/Engine/Object.uc"), OBJECT);
    }
}

#[test]
fn a_reference_holds_what_its_links_lead_to_in_the_same_tree() {
    let files = [
        ("uscript.toml", "references = ['Game']"),
        ("Lamp.uc", MESSY),
        ("Store/Object.uc", OBJECT),
    ];
    assert_eq!(
        linked(&files, &[("Game/Engine", "Store")]).run("fmt .").stderr,
        "changed 1 of 1 file\n"
    );
}

#[test]
fn a_mod_that_is_linked_into_its_game_or_under_an_excluded_name_is_still_checked() {
    let folder = linked(
        &[
            ("Mod/uscript.toml", "references = ['../Game']\nexclude = ['Backup']"),
            ("Game/Engine/Classes/Object.uc", OBJECT),
            ("Mod/Lamps/Classes/Lamp.uc", MESSY),
        ],
        &[("Game/Lamps", "Mod/Lamps"), ("Mod/Backup", "Mod/Lamps")],
    );
    for path in ["Mod", "Game/Lamps"] {
        let run = folder.run(&format!("check {path}"));
        assert!(
            run.stderr.starts_with("checked 1 file") && run.status == 1,
            "{path}: {}",
            run.stderr
        );
    }
}
