//! The pre-commit hooks, run as pre-commit runs them: the entry, its `args`, and then the files.

use std::process::Command;

use crate::{BROKEN, CLEAN, Folder};

/// A value of the hook with this id.
fn setting(id: &str, key: &str) -> Option<&'static str> {
    let mut hooks = include_str!("../../.pre-commit-hooks.yaml").split("- id: ");
    let mut lines = hooks.find(|hook| hook.starts_with(id))?.lines();
    lines.find_map(|line| line.trim_start().strip_prefix(key)?.strip_prefix(": "))
}

fn arguments(id: &str) -> String {
    let entry = setting(id, "entry").unwrap().strip_prefix("uscript ").unwrap();
    format!("{entry} {}", setting(id, "args").unwrap().trim_matches(['[', ']']))
}

fn git(folder: &Folder, arguments: &[&str]) {
    let run = Command::new("git").current_dir(folder.path("")).args(arguments).output().unwrap();
    assert!(run.status.success(), "{run:?}");
}

#[test]
fn the_check_runs_whatever_a_commit_holds() {
    assert_eq!(setting("uscript-check", "always_run"), Some("true"));
}

#[test]
fn the_check_leaves_out_what_git_ignores_and_does_not_track() {
    let folder = Folder::with(&[
        (".gitignore", "Build/\nOld*\n"),
        ("Build/uscript.toml", "no settings"),
        ("Build/Lamp.uc", BROKEN),
        ("Src/Größe/Old.uc", BROKEN),
        ("Src/Lamps/Lamp.uc", CLEAN),
        ("Src/OldLamps/Lamp.uc", CLEAN),
    ]);
    let outside = folder.run(&arguments("uscript-check"));
    assert!(outside.status == 2 && outside.stderr.contains("cannot ask Git"), "{}", outside.stderr);
    git(&folder, &["init"]);
    git(&folder, &["add", "--force", "Src/OldLamps"]);
    for run in [
        folder.run(&arguments("uscript-check")),
        folder.run_inside("Src/Lamps", "check ../.. --skip-git-ignored"),
    ] {
        assert!(run.status == 0 && run.stderr.contains("checked 2 files"), "{}", run.stderr);
    }
}

#[test]
fn a_path_that_starts_with_a_dash_is_formatted() {
    let folder = Folder::with(&[("-Old/Lamp.uc", "class  Lamp extends Object;\n")]);
    assert_eq!(folder.run(&format!("{} -Old/Lamp.uc", arguments("uscript-fmt"))).status, 0);
    assert_eq!(folder.read("-Old/Lamp.uc"), CLEAN);
}
