//! What each generation's compiler makes of one line, and that a loss is reported.

use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};
use unrealscript::ast::{LiteralValue, Name, Property, Tree};
use unrealscript::{Source, ToSource};

use crate::{codes_of, defaults, parser, project};

const BASE: &str = "class Base extends Object config;
enum EMode { M_Off, M_On, M_Dim };
struct Jar { var string Label; var int Grams; var vector Top; };
var int I; var byte B; var float F; var bool bOn; var string S; var name Tag; var EMode Mode, Modes[2];
var array<int> List; var Jar J; var config array<Jar> Jars; var Base Next;
defaultproperties\n{\nI=7\nMode=M_Dim\nbOn=True\n}";

/// The value of the line's variable, and the codes of the reports.
fn imported(dialect: Dialect, line: &str) -> String {
    let lamp = format!("class Lamp extends Base; const Most = 3;{}", defaults(line));
    let project = project(parser(dialect), &["class Object;", BASE, &lamp]);
    let key = line.split(['=', '(', '.', ' ']).next().unwrap();
    let value = project.model().class("Lamp").unwrap().defaults().get(key).unwrap();
    [vec![&*value.to_string()], codes_of(&project)].concat().join(" ")
}

#[track_caller]
fn assert_imports(dialect: Dialect, cases: &[(&str, &str)]) {
    let found = Vec::from_iter(cases.iter().map(|&(line, _)| (line, imported(dialect, line))));
    assert_eq!(Vec::from_iter(found.iter().map(|(line, it)| (*line, &**it))), cases, "{dialect}");
}

#[test]
fn what_all_compilers_drop_is_reported_and_stays_as_it_was() {
    for &dialect in Dialect::ALL {
        assert_imports(
            dialect,
            &[
                ("B=999", "231 byte-out-of-range"),
                ("I=16777217.5", "16777217"),
                ("F=52PP", "52.0 invalid-default"),
                ("I=Many", "0 invalid-default"),
                ("I=(1)", "7 invalid-default"),
                ("bOn=Maybe", "True invalid-default"),
                ("Mode=EMode.M_On", "M_Dim invalid-default"),
                ("Mode=M_Nope", "M_Dim unknown-enum-value"),
                ("Tag=Big One", "\"Big\" invalid-default"),
                ("J=(Top=(X=1),,Grams=1)", "(Top=(X=1.0,Y=0.0,Z=0.0)) invalid-default"),
                ("J=(Label=\"a\" Grams=1)", "(Label=\"a\") invalid-default"),
                ("J=(Grams=1,,)", "(Grams=1)"),
                ("J.Grams=1", "() invalid-default"),
                ("List=(1,2)", "(1,2)"),
                ("List=1", "? invalid-default"),
                ("Next=3", "None invalid-default"),
            ],
        );
    }
}

#[test]
fn ue1_reads_one_token() {
    assert_imports(
        Ue1,
        &[
            ("Tag='Post'", "\"'\" invalid-default"),
            ("S= lit", "\" \" invalid-default"),
            ("I =1", "7 invalid-default"),
            ("I= 1", "1"),
            (r#"S="a\nPb \\ \41""#, r#""ab \\ A" invalid-default"#),
            ("Mode=1", "M_Dim enum-mismatch"),
            ("List(0)=1", "() invalid-default"),
            ("I=Most", "0 const-in-defaults"),
        ],
    );
}

#[test]
fn ue1_reads_a_block_of_defaults_in_a_comment() {
    let lamp = "class Lamp extends Object; var int I;\n/*\ndefaultproperties\n{\nI=4\n}\n*/";
    let found = Dialect::ALL.iter().map(|&dialect| {
        let project = project(parser(dialect), &[lamp]);
        let value = project.model().class("Lamp").unwrap().defaults().get("I").unwrap();
        format!("{value} {:?}", codes_of(&project))
    });
    assert!(found.eq([r#"4 ["invalid-default"]"#, "0 []", "0 []"]));
}

#[test]
fn ue2_ends_a_string_at_its_last_quote() {
    assert_imports(
        Ue2,
        &[
            (r#"S="the "Big, One". More""#, r#""the \"Big, One\". More""#),
            (r#"S="a" // "b""#, r#""a""#),
            (r#"S="a";Tag="b""#, r#""a""#),
            (r#"S="\a\n""#, r#""an""#),
            ("Modes(1)=1", "() enum-mismatch"),
            ("I=0x10", "0 invalid-default"),
            ("I=M_On", "0 const-in-defaults"),
            ("bOn=No", "True invalid-default"),
        ],
    );
}

#[test]
fn ue3_reads_constants_and_hexadecimal_escapes() {
    assert_imports(
        Ue3,
        &[
            (r#"S="\"\\\0\a\b\f\n\r\t\v""#, r#""\"\\a°f\n\rv" invalid-default"#),
            (r#"S="\r\n""#, r#""\r\n""#),
            ("Tag='Post'", "\"Post\""),
            ("I=0x10", "16"),
            ("F=Most", "3.0"),
            ("I=M_Dim", "2"),
            ("Mode=1", "M_On"),
            ("Mode=M_MAX", "M_MAX"),
            ("bOn=No", "False"),
            ("Modes.Add(M_On)", "() invalid-default"),
            ("List.Add(1,2)", "? invalid-default"),
        ],
    );
}

#[test]
fn a_config_struct_loses_the_members_after_its_slip() {
    let cases = [
        ("(Label=Oats Grams=200)", "(Label=\"Oats\")"),
        ("(Grams=1,Label,Top=(X=1))", "(Grams=1)"),
        ("(Label=Oats),Grams=200)", "(Label=\"Oats\")"),
    ];
    for (value, expected) in cases {
        let mut project = project(parser(Ue3), &[BASE]);
        project.add_config(Source::new("Mod.ini", format!("[Mod.Base]\n+Jars={value}")));
        let jar = project.model().class("Base").unwrap().defaults().get("Jars[0]").unwrap();
        assert_eq!(
            (&*jar.to_string(), codes_of(&project)),
            (expected, vec!["malformed-config-line"])
        );
    }
}

#[test]
fn a_name_is_printed_in_the_quotes_that_its_generation_reads() {
    let line = Property::new("Tag", LiteralValue::Name(Name::new("Post")));
    let printed = [Ue1, Ue2, Ue3].map(|dialect| line.to_source(dialect).unwrap());
    assert_eq!(printed, ["Tag=\"Post\"", "Tag=\"Post\"", "Tag='Post'"]);
}

#[test]
fn a_dump_ignores_the_layout() {
    let dump = |text| parser(Ue3).defaults(text).tree().dump();
    assert_eq!(dump("  List( 1 ) = (X=2) // far"), dump("List(1)=(X=2)"));
    assert_eq!(
        dump("Tag=Hot"),
        "Property\n  name: Ident Tag\n  value: DefaultValue identifier Hot\n"
    );
}
