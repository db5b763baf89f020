use std::fs;

use crate::{BROKEN, Folder};

const MESSY: &str = "class Lamp;\r\nfunction Dim( int N )\r\n{\r\nif(N>1) N=N+1; // é\r\n}\r\n";
const TIDY: &str =
    "class Lamp;\r\nfunction Dim(int N)\r\n{\r\n\tif (N > 1) N = N + 1; // é\r\n}\r\n";

fn read(folder: &Folder, path: &str) -> String {
    fs::read_to_string(folder.path(path)).unwrap()
}

#[test]
fn files_are_formatted_in_place_and_in_their_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{FEFF}{text}").into_bytes(),
        |text| text.chars().map(|found| found as u8).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::with(&[]);
        folder.write("Lamp.uc", encode(MESSY));
        let run = folder.run("fmt .");
        assert_eq!(
            (run.status, run.stdout.as_str(), run.stderr.as_str()),
            (0, "", "changed 1 of 1 file\n")
        );
        assert_eq!(fs::read(folder.path("Lamp.uc")).unwrap(), encode(TIDY));
        assert_eq!(folder.run("fmt --check .").status, 0);
    }
}

#[test]
fn check_and_diff_write_nothing() {
    let folder = Folder::with(&[("A.uc", MESSY), ("B.uc", TIDY)]);
    let check = folder.run("fmt --check A.uc B.uc");
    assert_eq!((check.status, check.stdout.as_str()), (1, "would change: A.uc\n"));
    let diff = folder.run("fmt --diff A.uc B.uc");
    assert_eq!(diff.status, 1);
    assert!(
        diff.stdout.starts_with("--- A.uc\n+++ A.uc\n") && diff.stdout.contains("\n+\tif (N > 1)"),
        "{}",
        diff.stdout
    );
    assert_eq!((read(&folder, "A.uc").as_str(), folder.run("fmt --diff B.uc").status), (MESSY, 0));
    assert_eq!(folder.run("fmt Absent.uc").status, 2);
}

#[test]
fn a_file_with_a_syntax_error_is_named_and_left_alone() {
    let folder = Folder::with(&[("Bad.uc", BROKEN), ("Good.uc", TIDY)]);
    for command in ["fmt Bad.uc Good.uc", "fmt --check Bad.uc Good.uc"] {
        let run = folder.run(command);
        assert_eq!(run.status, 0);
        assert!(
            run.stderr.starts_with("warning: Bad.uc:2:14: not formatted")
                && run.stderr.ends_with("; 1 not formatted\n"),
            "{}",
            run.stderr
        );
    }
    assert_eq!(read(&folder, "Bad.uc"), BROKEN);
}

#[test]
fn standard_input_is_printed_even_if_it_is_broken() {
    let folder = Folder::with(&[]);
    let run = folder.run_with(&["fmt", "-"], &format!("{MESSY}// ##[a]"));
    assert_eq!((run.status, run.stdout, run.stderr), (0, format!("{TIDY}// ##[a]"), String::new()));
    let broken = folder.run_with(&["fmt", "-"], BROKEN);
    assert_eq!((broken.status, broken.stdout.as_str()), (0, BROKEN));
    assert!(broken.stderr.starts_with("warning: -:2:14"));
    assert_eq!(folder.run_with(&["fmt", "--check", "-"], MESSY).status, 1);
}

#[test]
fn settings_choose_the_indentation_and_the_files() {
    let settings = "exclude = [\"Old\"]\nreferences = [\"Game\"]\n[format]\nindent = \"spaces\"\nindent-width = 2";
    let folder = Folder::with(&[
        ("uscript.toml", settings),
        ("Lamp.uc", MESSY),
        ("Old/A.uc", MESSY),
        ("Game/B.uc", MESSY),
    ]);
    assert_eq!(folder.run("fmt .").status, 0);
    assert_eq!(
        ["Lamp.uc", "Old/A.uc", "Game/B.uc"].map(|path| read(&folder, path)),
        [&TIDY.replace('\t', "  "), MESSY, MESSY]
    );
    folder.write("uscript.toml", "[format]\nindent-width = 0");
    let run = folder.run("fmt .");
    assert!(run.status == 2 && run.stderr.contains("from 1 to 16"), "{}", run.stderr);
}

#[test]
fn a_class_may_inherit_the_operators_that_it_needs_to_parse() {
    let folder = Folder::with(&[
        ("Base.uc", "class Base;\nstatic final operator(24) bool <=> (int A, int B);\n"),
        ("Lamp.uc", "class Lamp extends Base;\nfunction bool F() { return 1<=>2; }\n"),
    ]);
    assert_eq!(folder.run("fmt .").stderr, "changed 1 of 2 files\n");
    assert!(read(&folder, "Lamp.uc").contains("return 1 <=> 2;"));
}

#[test]
fn a_literal_keeps_its_tab() {
    assert_eq!(
        Folder::with(&[]).run_with(&["literal", "\"a\tb\""], "").stdout,
        "string \"a\tb\"\n"
    );
}
