use unrealscript::Dialect::{self, Ue2, Ue3};
use unrealscript::{Project, Source};

use crate::arrays::shown;
use crate::{NONE, codes_of, parser, project};

const LAMP: &str = "class Lamp extends Object config;
enum EMode { MODE_Off, MODE_On };
var config array<string> List; var config int Watts, Pair[2]; var config EMode Mode; var int Plain;
defaultproperties\n{\nList(0)=\"d\"\n}";

fn configured(dialect: Dialect, scripts: &[&str], files: &[&str]) -> Project {
    let mut project = project(parser(dialect), scripts);
    files
        .iter()
        .enumerate()
        .for_each(|(index, text)| project.add_config(Source::new(format!("{index}.ini"), *text)));
    project
}

fn list(dialect: Dialect, files: &[&str]) -> String {
    shown(
        configured(dialect, &[LAMP], files)
            .model()
            .class("Lamp")
            .unwrap()
            .var("List")
            .unwrap()
            .contents(),
    )
    .replace('"', "")
}

#[test]
fn lines_and_prefixes_build_the_array() {
    let cases = [
        ("List=a\nlist = \"b\"\nList=a", "a b a"),
        ("+List=a\n+List=a\n.List=a", "a a"),
        ("List=a\nList=b\n-List=a", "b"),
        ("List=a\n!List=x\n+List=b", "b"),
        ("!List=", ""),
        ("List[2]=c", "d  c"),
        ("; List=a\nList=http://x;y", "http://x;y"),
        ("List=a \\\\\nb", "a    b"),
    ];
    for (lines, expected) in cases {
        assert_eq!(
            list(Ue3, &[&format!("[mod.LAMP]\n{lines}\n[Mod.Other]\nList=z")]),
            expected,
            "{lines}"
        );
    }
}

#[test]
fn a_later_file_patches_an_earlier_one() {
    let base = "[Mod.Lamp]\nList=a\nList=b";
    assert_eq!(list(Ue3, &[base, "[Mod.Lamp]\n-List=a\n+List=c"]), "b c");
    assert_eq!(list(Ue3, &[base, "[Mod.Lamp]\nList=c"]), "c");
    assert_eq!(
        list(Ue3, &[base, "[Configuration]\nBasedOn=..\\0.ini\n[Mod.Lamp]\n+List=c"]),
        "a b c"
    );
    assert_eq!(
        list(Ue3, &["[Configuration]\nBasedOn=..\\Absent.ini\n[Mod.Lamp]\n+List=c"]),
        "unknown"
    );
}

#[test]
fn a_section_without_the_key_empties_the_array_before_ue3() {
    let file = "[Mod.Lamp]\nWatts=1";
    assert_eq!(
        [list(Ue2, &[file]), list(Ue3, &[file]), list(Ue2, &["[Other.Lamp]\nWatts=1"])],
        ["", "d", "d"]
    );
    assert_eq!(codes_of(&configured(Ue2, &[LAMP], &[file])), ["config-empties-array"]);
    assert_eq!(codes_of(&configured(Ue3, &[LAMP], &[file])), NONE);
}

#[test]
fn lines_that_reach_no_variable_are_reported() {
    let cases: [(&str, &[&str]); 8] = [
        ("Wats=1", &["unknown-config-key"]),
        ("Plain=1", &["unknown-config-key"]),
        ("Watts=1\nwatts=2", &["duplicate-key"]),
        ("Pair[2]=1", &["index-out-of-bounds"]),
        ("Mode=MODE_Dim", &["unknown-enum-value"]),
        ("List[70000]=a", &["limit-exceeded"]),
        ("List=a\nList=a\nPair[0]=1\nPair[1]=1\nMode=MODE_On ; lit", &[]),
        ("[Mod.Unseen]\nWats=1", &[]),
    ];
    for (lines, expected) in cases {
        assert_eq!(
            codes_of(&configured(Ue3, &[LAMP], &[&format!("[Mod.Lamp]\n{lines}")])),
            expected,
            "{lines}"
        );
    }
    assert_eq!(
        codes_of(&configured(Ue3, &["class Lamp extends Unseen;"], &["[Mod.Lamp]\nWats=1"])),
        NONE
    );
}
