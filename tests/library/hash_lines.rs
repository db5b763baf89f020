//! `#if`, `#define` and `#include`.

use unrealscript::Dialect::{Ue2, Ue3};
use unrealscript::ast::{Declaration, Node, Tree};
use unrealscript::{Checker, Includes, Parser, Project, Source};

use crate::{NONE, codes, codes_of, parser};

fn vars(parser: Parser, text: &str) -> String {
    let parsed = parser.declarations(text);
    assert!(!parsed.has_errors(), "{text}: {:#?}", parsed.diagnostics());
    let names = parsed.tree().descendants().filter_map(|node| match node {
        Node::Declarator(own) => Some(own.name.to_string()),
        _ => None,
    });
    names.collect()
}

#[test]
fn exactly_one_branch_is_read() {
    let cases = [
        ("ON", "A"),
        ("!ON", "B"),
        ("OFF || ON && !(OFF)", "A"),
        ("0", "B"),
        ("Unknown", "B"),
        ("ON // || (", "A"),
        ("OFF /* a\n b */", "B"),
    ];
    for (condition, expected) in cases {
        let text = format!(
            "#define ON 1\n#define OFF 0\nvar int\n  # if {condition}\nA\n#else\nB\n#endif\n;"
        );
        assert_eq!(vars(parser(Ue2), &text), expected, "{condition}");
    }
    let chain = "#ifdef X\nvar int A;\n#elif Y\n#if 0\n ? \n#else\nvar int B;\n#endif\n#elif 1\nvar int C;\n#else\n#error no\n#endif";
    let under = |name, text| vars(parser(Ue2).define(name, text), &chain.replace('\n', "\r\n"));
    assert_eq!([under("X", "0"), under("Y", "1"), under("Y", "0")], ["A", "B", "C"]);
}

#[test]
fn the_lines_are_listed_and_those_in_comments_and_cpp_are_not() {
    let parsed = parser(Ue3).file(
        "class A;\n/*\n#if 0\n*/\ncpptext\n{\n#if 0\nvoid F();\n#endif\n}\n#define X 1 // on\n",
    );
    let lines: Vec<&str> = parsed.tree().directives.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(lines, ["#define X 1"]);
    assert!(
        matches!(&parsed.tree().declarations[1], Declaration::CppText(cpp) if cpp.text.contains("#if 0\nvoid F();"))
    );
}

#[test]
fn malformed_lines_are_reported() {
    let cases: [(&str, &[&str]); 6] = [
        ("#if 1\n#endif\n#if 1\n#endif", &["unknown-directive"]),
        ("#endif", &["invalid-macro"]),
        ("#if 1", &["unknown-directive", "unclosed-conditional"]),
        ("#if A == 1\n#endif", &["unknown-directive", "invalid-macro"]),
        ("#if 1\n#error stop\n#endif", &["unknown-directive", "error-directive"]),
        ("#if !Unknown\n#error stop\n#endif", &["unknown-directive"]),
    ];
    for (body, expected) in cases {
        assert_eq!(codes(Ue2, body), expected, "{body}");
    }
}

#[test]
fn the_flags_of_object_hold_everywhere_and_follow_its_changes() {
    let checker = Checker::new(parser(Ue2));
    let object = |value| {
        checker.reference(Source::new("Object.uc", format!("class Object;\n#define GAS {value}")))
    };
    let stove =
        "class Stove extends Object;\n#if GAS\nvar float Heat;\n#else\nvar int Heat;\n#endif";
    let heat = |project: &Project| {
        project.model().class("Stove").unwrap().var("Heat").unwrap().ty().to_string()
    };
    let mut project = checker.project([checker.script(stove), object(1)]);
    assert_eq!(heat(&project), "float");
    project.update(object(0));
    assert_eq!(heat(&project), "int");
}

#[test]
fn a_name_in_a_branch_of_an_unknown_flag_is_not_missed() {
    let check = |flag: &str| {
        let text = format!(
            "class Object;\n#if {flag}\nvar int Heat;\n#endif\nfunction F() {{ Heat = 1; }}"
        );
        codes_of(&Checker::new(parser(Ue2)).check([text]))
    };
    assert_eq!(
        [check("Unknown"), check("0")],
        [vec!["unknown-directive"], vec!["unknown-directive", "unknown-variable"]]
    );
}

struct Files;

impl Includes for Files {
    fn find(&self, _: &Source, path: &str) -> Option<Source> {
        let text = match path {
            "Classes/Ops.uci" => "static final preoperator name % (int A);\n#include More.uci\n",
            "More.uci" => "function Glaze();",
            "Loop.uci" => "#include Loop.uci\n#include Loop.uci",
            _ => return None,
        };
        Some(Source::new(path, text))
    }
}

#[test]
fn an_include_brings_its_operators_and_functions() {
    let check = |code: &str, path: &str| {
        let text =
            format!("class Object;\nfunction F(name N, int I) {{ {code} }}\n#include {path}\n");
        codes_of(&Checker::new(parser(Ue2).includes(Files)).check([text]))
    };
    assert_eq!(check("N = %1; Glaze();", "Classes/Ops.uci"), NONE);
    assert_eq!(check("I = %1; Glase();", "Classes/Ops.uci"), ["type-mismatch", "unknown-function"]);
    assert_eq!(check("I = %1; N = #0xFF; Glase();", "Absent.uci"), ["missing-macros"]);
    assert_eq!(check("", "Loop.uci"), ["limit-exceeded"]);
}

#[test]
fn an_unknown_flag_causes_no_error() {
    assert_eq!(vars(parser(Ue2), "var int A\n#if ALWAYS\n;\n#endif\nvar int B;"), "AB");
    let parent =
        "class A;\n#if !ALWAYS\nfunction F();\n#endif\n#if ALWAYS\nstatic\n#endif\nfunction G();";
    let scripts = [parent, "class B extends A; function F(int I); static function G();"];
    assert!(!Checker::new(parser(Ue2)).check(scripts).diagnostics().any(|found| found.is_error()));
}
