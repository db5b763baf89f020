//! Setting a default and adding an element, in a file's own layout.

use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};
use unrealscript::ast::LiteralValue;
use unrealscript::ide::{CodemodError, Document};
use unrealscript::model::Value;
use unrealscript::{Checker, Edit, apply_edits};

use crate::{parser, script};

const GUN: &str = "class Gun extends Object; enum EMode { M_Single, M_Auto };
var int Damage, Pair[2]; var float Weight; var string Title; var EMode Mode; var vector At;
var array<int> List, Fresh; var Gun Part;
defaultproperties\n{\nList=(1,2)\n}";
const HEADER: &str = "class Rifle extends Gun;";

/// What follows the header after an edit, or the reason for a refusal.
fn edited(
    dialect: Dialect,
    rest: &str,
    edit: impl Fn(&Document<'_>) -> Result<Vec<Edit>, CodemodError>,
) -> String {
    let rifle = script(&format!("{HEADER}{rest}"));
    let project = Checker::new(parser(dialect)).check([&script(GUN), &rifle]);
    match edit(&Document::new(&project, &rifle)) {
        Ok(edits) => apply_edits(&rifle, &edits).unwrap()[HEADER.len()..].to_owned(),
        Err(refusal) => refusal.to_string(),
    }
}

/// The same for the lines of a block.
fn in_block(
    dialect: Dialect,
    lines: &str,
    edit: impl Fn(&Document<'_>) -> Result<Vec<Edit>, CodemodError>,
) -> String {
    let text = edited(dialect, &crate::defaults(lines), edit);
    text.trim_start_matches("\ndefaultproperties\n{\n").trim_end_matches("\n}\n").to_owned()
}

#[test]
fn setting_a_default_changes_its_line_or_adds_one_like_the_others() {
    let cases = [
        ("  damage = 1 ; // note", "Damage", "  damage = 5 ; // note"),
        ("Damage=1/2", "Damage", "Damage=5"),
        ("Damage=", "Damage", "Damage=5"),
        ("Pair=1\nPair[1]=2", "Pair[0]", "Pair=5\nPair[1]=2"),
        ("\tPair[0]=1 // a\n\tWeight=2", "Pair(1)", "\tPair[0]=1 // a\n\tPair[1]=5\n\tWeight=2"),
        ("   Weight = 2\n   // end", "damage", "   Weight = 2\n   // end\n   Damage = 5"),
        ("List(0)=1\nList.Empty", "List[0]", "List(0)=1\nList.Empty\nList(0)=5"),
        (
            "`if(`A)\nWeight=1\n`else\nWeight=2\n`endif",
            "Damage",
            "`if(`A)\nWeight=1\n`else\nWeight=2\n`endif\nDamage=5",
        ),
        (
            " Begin Object Class=Gun Name=P\n  Weight=1\n End Object",
            "P.Damage",
            " Begin Object Class=Gun Name=P\n  Weight=1\n  Damage=5\n End Object",
        ),
    ];
    for (lines, key, expected) in cases {
        assert_eq!(in_block(Ue3, lines, |it| it.set_default(key, 5)), expected);
    }
}

#[test]
fn a_missing_or_empty_block_is_made_with_the_files_line_breaks() {
    let set = |rest| edited(Ue2, rest, |it| it.set_default("Title", "a \"b\""));
    assert_eq!(
        set("\r\nfunction F()\r\n{\r\n  return;\r\n}"),
        "\r\nfunction F()\r\n{\r\n  return;\r\n}\r\n\r\ndefaultproperties\r\n{\r\n  Title=\"a \\\"b\\\"\"\r\n}\r\n"
    );
    assert_eq!(
        set("\ndefaultproperties\n{}"),
        "\ndefaultproperties\n{\n\tTitle=\"a \\\"b\\\"\"\n}"
    );
}

#[test]
fn an_element_is_added_as_the_arrays_last_is_written() {
    let cases = [
        (Ue3, "Weight=1", "List", "Weight=1\nList.Add(9)"),
        (Ue2, "Weight=1", "List", "Weight=1\nList(2)=9"),
        (Ue1, "Weight=1", "Fresh", "Weight=1\nFresh=(9)"),
        (Ue3, "List(2)=3\nWeight=1", "List", "List(2)=3\nList(3)=9\nWeight=1"),
        (Ue2, "List=(4, 5) // all", "List", "List=(4, 5, 9) // all"),
        (Ue3, "List={(\n  4,\n  5\n)}", "List", "List={(\n  4,\n  5,\n  9\n)}"),
        (Ue3, "List=()", "List", "List=(9)"),
        (Ue1, "Pair(0)=1", "Pair", "Pair(0)=1\nPair(1)=9"),
    ];
    for (dialect, lines, key, expected) in cases {
        assert_eq!(in_block(dialect, lines, |it| it.add_element(key, 9)), expected);
    }
}

#[test]
fn what_the_compiler_would_not_store_is_refused() {
    let word = |text: &str| Value::from(LiteralValue::Identifier(text.into()));
    let set =
        |key, value: Value| in_block(Ue2, "Pair(1)=1", |it| it.set_default(key, value.clone()));
    assert_eq!(
        set("At", LiteralValue::Vector([1.0, 0.0, 0.5]).into()),
        "Pair(1)=1\nAt=(X=1.0,Y=0.0,Z=0.5)"
    );
    assert_eq!(set("Damge", 1.into()), "`Rifle` has no variable `Damge`");
    assert_eq!(set("Mode", word("M_Burst")), "the compiler would not store `Mode=M_Burst`");
    assert_eq!(set("Pair[2]", 1.into()), "the compiler would not store `Pair(2)=1`");
    assert_eq!(set("Part", word("A;Damage=1")), "`A;Damage=1` is no word and no object");
    assert!(set("Title", "a\nDamage=1".into()).contains("no string literal holds"));
    assert_eq!(in_block(Ue2, "", |it| it.add_element("Damage", 1)), "`Damage` is no array");
    assert!(edited(Ue2, " var int", |it| it.set_default("Damage", 1)).contains("syntax error"));
}
