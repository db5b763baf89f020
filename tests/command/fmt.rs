use std::fs;

use crate::{BROKEN, Folder};

const MESSY: &str = "class Lamp;\r\nfunction Dim( int N )\r\n{\r\nif(N>1) N=N+1; // é\r\n}\r\n";
const TIDY: &str =
    "class Lamp;\r\nfunction Dim(int N)\r\n{\r\n\tif (N > 1) N = N + 1; // é\r\n}\r\n";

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
    assert_eq!((folder.read("A.uc").as_str(), folder.run("fmt --diff B.uc").status), (MESSY, 0));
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
    assert_eq!(folder.read("Bad.uc"), BROKEN);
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
        ["Lamp.uc", "Old/A.uc", "Game/B.uc"].map(|path| folder.read(path)),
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
    assert!(folder.read("Lamp.uc").contains("return 1 <=> 2;"));
}

#[test]
fn a_literal_keeps_its_tab() {
    assert_eq!(
        Folder::with(&[]).run_with(&["literal", "\"a\tb\""], "").stdout,
        "string \"a\tb\"\n"
    );
}

#[test]
fn the_indentation_comes_from_the_settings_then_editorconfig_then_the_file() {
    let script = |indent: &str| format!("class Lamp;\nfunction F()\n{{\n{indent}F();\n}}\n");
    for (settings, config, before, after) in [
        ("", "", "  ", "  "),
        ("", "", "\t\t", "\t"),
        ("", "", "", "\t"),
        ("", "indent_style = tab", "  ", "\t"),
        ("", "indent_style = space", "  ", "  "),
        ("", "indent_style = space", "\t", "    "),
        ("", "indent_style = space\nindent_size = 3", "\t", "   "),
        ("", "indent_size = 3", "  ", "   "),
        ("", "indent_size = 3", "\t", "\t"),
        ("", "tab_width = 8", "  ", "  "),
        ("", "indent_style = tab\n[Classes/*.uc]\nindent_style = unset", "  ", "  "),
        ("indent = 'tabs'", "indent_style = space", "  ", "\t"),
        ("indent = 'spaces'", "", "  ", "    "),
        ("indent-width = 5", "indent_style = space\nindent_size = 3", "\t", "     "),
    ] {
        let folder = Folder::with(&[
            ("uscript.toml", &format!("[format]\n{settings}")),
            (".editorconfig", &format!("root = true\n[*]\n{config}")),
            ("Classes/Lamp.uc", &script(before)),
        ]);
        folder.run_inside("Classes", "fmt ../Classes");
        assert_eq!(
            folder.read("Classes/Lamp.uc"),
            script(after),
            "{settings} | {config} | {before:?}"
        );
    }
}

#[test]
fn editorconfig_gives_the_line_ends_and_never_the_encoding() {
    for (config, after) in [
        (
            "end_of_line = crlf\ninsert_final_newline = true",
            &b"class A;\r\n/* \xE9\r\n*/\r\nvar int B;\r\n"[..],
        ),
        ("end_of_line = lf\ncharset = utf-8", b"class A;\n/* \xE9\n*/\nvar int B;"),
        ("trim_trailing_whitespace = false", b"class A; \r\n/* \xE9\n*/\nvar int B;"),
    ] {
        let folder = Folder::with(&[(".editorconfig", &format!("root = true\n[*.uc]\n{config}"))]);
        folder.write("A.uc", b"class  A; \r\n/* \xE9\n*/\nvar int B;");
        folder.run("fmt .");
        assert_eq!(fs::read(folder.path("A.uc")).unwrap(), after, "{config}");
        assert_eq!(folder.run("fmt --check .").status, 0);
    }
}

#[test]
fn a_broken_editorconfig_is_named_once_and_nothing_is_formatted_by_guess() {
    let folder =
        Folder::with(&[(".editorconfig", "[*]\nindent_size 2"), ("A.uc", MESSY), ("B.uc", MESSY)]);
    let run = folder.run("fmt .");
    assert!(
        run.status == 2 && run.stderr.matches(".editorconfig:2").count() == 1,
        "{}",
        run.stderr
    );
    assert_eq!(folder.read("A.uc"), MESSY);
}

#[test]
fn a_setting_keeps_the_spaces_in_parentheses() {
    let folder = Folder::with(&[
        ("uscript.toml", "[format]\nspaces-in-parentheses = 'keep'"),
        ("A.uc", MESSY),
    ]);
    folder.run("fmt .");
    assert_eq!(folder.read("A.uc"), TIDY.replace("(int N)", "( int N )"));
}

#[test]
fn a_file_with_two_names_or_the_longest_name_is_formatted() {
    let long = format!("{}.uc", "L".repeat(252));
    let folder = Folder::with(&[("A.uc", MESSY), (&long, MESSY)]);
    fs::hard_link(folder.path("A.uc"), folder.path("B.uc")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&long, folder.path("C.uc")).unwrap();
    let run = folder.run("fmt .");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(["A.uc", "B.uc", &long].map(|path| folder.read(path)), [TIDY; 3]);
}

#[test]
fn one_run_settles_a_column_that_stands_by_chance() {
    let folder = Folder::with(&[
        ("uscript.toml", "[format]\nindent = 'tabs'\nindent-width = 2"),
        (
            "Lamp.uc",
            "class Lamp;\nfunction F()\n{\nLightBulb.GlowColor.G = \t255;\n     \
             LightBulb.XOffset = 20.0/1024.0 * Size;\n\tLightBulb.FadeFactor = 1.0;\n}\n",
        ),
    ]);
    assert_eq!(folder.run("fmt .").stderr, "changed 1 of 1 file\n");
    assert_eq!(folder.run("fmt --check .").status, 0, "{}", folder.read("Lamp.uc"));
}

#[test]
fn an_editorconfig_may_be_saved_as_windows_editors_do() {
    let rules = "[*]\r\nindent_style = tab\r\n";
    let wide = format!("\u{FEFF}{rules}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{FEFF}{rules}").into_bytes();
    for bytes in [[b"# caf\xE9\r\n", rules.as_bytes()].concat(), marked, wide] {
        let folder = Folder::with(&[("A.uc", "class A;\nfunction F()\n{\n  F();\n}\n")]);
        folder.write(".editorconfig", bytes);
        folder.run("fmt .");
        assert_eq!(folder.read("A.uc"), "class A;\nfunction F()\n{\n\tF();\n}\n");
    }
}

#[test]
fn spaces_stay_where_only_continued_lines_have_them() {
    let folder = Folder::with(&[("A.uc", "class A extends Object\n    config(Game);\n")]);
    assert_eq!(folder.run("fmt .").stderr, "changed 0 of 1 file\n");
}
