//! `--diff` as a patch.

use std::fs::{self, File};

use crate::{Folder, command};

const ARGUMENTS: [&str; 3] = ["fmt", "--diff", "A.uc"];

/// What goes through a pipe, and what is said beside it.
fn piped(script: &[u8]) -> (Vec<u8>, String) {
    let folder = Folder::with(&[]);
    folder.write("A.uc", script);
    let output = command(&folder.path(""), &ARGUMENTS).output().unwrap();
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

fn redirected(script: &[u8]) -> Vec<u8> {
    let folder = Folder::with(&[]);
    folder.write("A.uc", script);
    let patch = File::create(folder.path("A.patch")).unwrap();
    command(&folder.path(""), &ARGUMENTS).stdout(patch).output().unwrap();
    fs::read(folder.path("A.patch")).unwrap()
}

/// A script with a comment, and the patch that formats it.
fn with_comment(comment: &[u8]) -> [Vec<u8>; 2] {
    let line = |start: &str| [start.as_bytes(), b" A; // ", comment, b"\r\n"].concat();
    let header = b"--- A.uc\n+++ A.uc\n@@ -1 +1 @@\n".to_vec();
    [line("class "), [header, line("-class "), line("+class")].concat()]
}

#[test]
fn a_diff_has_the_bytes_of_an_8_bit_file() {
    let [script, patch] = with_comment(&Vec::from_iter(128..=255));
    assert_eq!(piped(&script), (patch.clone(), "would change 1 of 1 file\n".to_owned()));
    assert_eq!(redirected(&script), patch);
}

#[test]
fn what_a_log_would_obey_is_escaped_in_a_pipe_and_exact_in_a_file() {
    let [script, patch] = with_comment(b"\x1B[2J\xFF ##[error]");
    let (shown, said) = piped(&script);
    assert!(!shown.contains(&0x1B) && !shown.windows(3).any(|own| own == b"##["));
    assert!(said.contains("redirect it to a file"), "{said}");
    assert_eq!(redirected(&script), patch);
}

#[test]
fn a_file_below_the_current_folder_has_its_relative_path() {
    let folder = Folder::with(&[("Mod/Classes/A.uc", "class  A;\n")]);
    for path in [&*folder.path("Mod/Classes").to_string_lossy(), "../Mod"] {
        let diff = crate::run_in(&folder.path("Mod"), &["fmt", "--diff", path], "").stdout;
        assert!(diff.starts_with("--- Classes/A.uc\n"), "{diff}");
    }
}
