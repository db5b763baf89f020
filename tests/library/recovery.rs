//! One slip, one error, and the rest of the file still in the tree.

use unrealscript::Dialect::Ue3;
use unrealscript::ast::{Declaration, Node, Tree};
use unrealscript::{Diagnostic, apply_fixes};

use crate::{codes, codes_of, parser, project};

const SCRIPT: &str = r#"class Lamp extends Actor
    hidecategories(Light, Sound);

enum EMode
{
    MODE_Off,
    MODE_On
};

struct Row
{
    var int Cells[2], Count;
};

var(Looks) array<Row> Rows;

replication
{
    if (bNetDirty)
        Mode, Watts;
}

function int Glow(int From, optional out float Level)
{
    local int I, Seen[4];

    for (I = From; I < 4; I++)
    {
        if (Max(Seen[I], 2) > 1)
        {
            Report("lit, at last", 'Lamp', 1);
        }
        else
        {
            Level = 0;
        }
    }
    switch (I)
    {
        case 1:
            Fade();
            break;
    }
    return I;
}

state Idle
{
    function Tick()
    {
        Fade();
    }

Begin:
    Sleep(1);
}

function Last();
"#;

#[test]
fn deleting_any_closer_or_brace_gives_one_error_at_the_slip() {
    let in_string = SCRIPT.find("lit,").unwrap() + 3;
    for (at, slip) in SCRIPT
        .match_indices([';', ',', '"', '\'', ')', ']', '}', '{'])
        .filter(|&(at, _)| at != in_string)
    {
        let parsed = parser(Ue3).file([&SCRIPT[..at], &SCRIPT[at + 1..]].concat());
        let line = parsed.source().position(at as u32).line;
        let lines: Vec<u32> =
            parsed.diagnostics().iter().map(|found| found.position().line).collect();
        assert!(
            matches!(lines[..], [only] if only.abs_diff(line) <= 1),
            "{slip} on line {line}: {:#?}",
            parsed.diagnostics()
        );
        let last = parsed.tree().declarations.last();
        assert!(
            matches!(last, Some(Declaration::Function(function)) if function.name.text == "Last"),
            "{slip} on line {line}"
        );
        let (fixed, count) = apply_fixes(parsed.source().text(), parsed.diagnostics());
        assert!(count == 0 || fixed == SCRIPT, "{slip} on line {line} is mended wrongly:\n{fixed}");
    }
}

#[test]
fn a_missing_brace_labels_the_block_that_lost_it() {
    let text =
        SCRIPT.replacen("            Level = 0;\n        }\n", "            Level = 0;\n", 1);
    let parsed = parser(Ue3).file(text);
    let [error] = parsed.diagnostics() else { panic!("{parsed:?}") };
    assert_eq!(
        (error.position().line, parsed.source().position(error.related()[0].span().start).line),
        (36, 34)
    );
    let statements = parsed
        .tree()
        .descendants()
        .find_map(|node| if let Node::Function(glow) = node { glow.body.as_ref() } else { None });
    assert_eq!(statements.unwrap().statements.len(), 4);
}

#[test]
fn a_declaration_inside_sound_braces_is_misplaced_and_no_brace_is_missing() {
    let cases = [
        ("function F()", "function G() {}", "a function cannot be declared in a function"),
        ("struct S", "function G() {}", "a function cannot be declared in a struct"),
        ("state S", "state T {}", "a state cannot be declared in a state"),
        (
            "state S",
            "Begin: Sleep(1);\n    function G() {}",
            "a state's functions must come before its code",
        ),
        (
            "struct S",
            "defaultproperties { A=1 }",
            "a struct's defaults stand in `structdefaultproperties`",
        ),
    ];
    for (header, inner, message) in cases {
        let parsed = parser(Ue3).declarations(format!("{header}\n{{\n    {inner}\n}};"));
        assert_eq!(
            parsed.diagnostics().iter().map(Diagnostic::message).collect::<Vec<_>>(),
            [message]
        );
    }
    // The function takes the state's `}`, so only the layout shows the slip.
    let unclosed = "state S\n{\n    function F()\n    {\n        A();\n    function G() {}\n}";
    assert_eq!(codes(Ue3, unclosed), ["missing-brace"]);
}

#[test]
fn a_slip_at_the_start_of_a_body_is_one_error() {
    let cases = [
        ("function F()\nx {\n    A = 1;\n}", "unexpected-token"),
        ("function F(int N {\n    local int A;\n    A = 1;\n}", "unclosed-bracket"),
        ("function F()\n{\n    } local int A;\n    local int B;\n    A = 1;\n}", "unmatched-brace"),
        (
            "state S\n{\n    function F()\n    {\n        }\n        A();\n    }\nBegin:\n    B();\n}",
            "unmatched-brace",
        ),
        ("function F()\n{\n    A = 1 B\n    ;.C = 2;\n}", "missing-semicolon"),
    ];
    for (text, code) in cases {
        assert_eq!(codes(Ue3, text), [code], "{text}");
    }
    assert_eq!(codes(Ue3, "var native pointer Hull{\n    FHull\n};"), crate::NONE);
}

#[test]
fn a_missing_opener_is_blamed_where_it_is_missing() {
    let nested = "function F()\n{\n    if (A)\n    {\n        if (B)\n        {\n            C();\n        }\n    }\n    else\n    {\n        D();\n    }\n}";
    let parsed = parser(Ue3).declarations(nested.replace("(B)\n        {", "(B)"));
    let [error] = parsed.diagnostics() else { panic!("{parsed:?}") };
    let closer = parsed.source().position(error.related()[0].span().start);
    assert_eq!((error.message(), error.position().line, closer.line), ("missing `{`", 5, 7));
    assert_eq!(codes(Ue3, "cpptext\n    void Tick();\n}"), ["missing-brace"]);
    assert_eq!(codes(Ue3, "function F() { for (I = 0; I < Len S); I++) G(); }").len(), 1);
}

#[test]
fn separate_slips_are_all_reported() {
    assert_eq!(
        codes(Ue3, "var int A\nfunction F(int A int B)\nfucntion G();"),
        ["missing-semicolon", "missing-comma", "missing-semicolon", "misspelled-keyword"]
    );
    assert_eq!(
        codes(Ue3, "function F()\n{\n A = ;\n B = ; C = ;\n}\nfunction G(;"),
        ["unexpected-token", "unexpected-token", "unexpected-token", "unclosed-bracket"]
    );
}

#[test]
fn an_unknown_word_is_a_modifier_only_inside_a_whole_declaration() {
    for text in [
        "var shiny int A;",
        "var shiny Actor A;",
        "shiny function F();",
        "function shiny int F();",
        "function F(shiny int A);",
        "struct shiny S {};",
        "shiny state S {}",
    ] {
        assert_eq!(codes(Ue3, text), ["unknown-modifier"], "{text}");
    }
    for text in [
        "var Actor A\nvar int B;",
        "var Actor A\nsimulated function F();",
        "class A extends B\nnative function F();",
        "function F()\nevent G();",
        "var Actor A\nenum E { X };",
    ] {
        let project = project(parser(Ue3), &[text, "class Actor;", "class B;"]);
        assert_eq!(codes_of(&project), ["missing-semicolon"], "{text}");
    }
    assert_eq!(codes(Ue3, "var int A B;"), ["missing-comma"]);
    assert_eq!(
        parser(Ue3).declarations("var conifg int A;").diagnostics()[0].help(),
        "did you mean `config`?"
    );
}

#[test]
fn an_edit_that_is_not_certain_is_no_fix() {
    for text in [
        "A = B\n    C;",
        "A = B C;",
        "F(A B);",
        "F(G(A, B);",
        "if (A = 1) F();",
        "Foo(1));",
        "Whine(A) Bar();",
        "Get(1) = 2;",
        "local bool config bX;",
        "local int float X;",
        "local class Actor X;",
        "local array[int] X;",
    ] {
        let parsed = parser(Ue3).statements(text);
        assert_eq!(
            parsed.diagnostics().iter().map(Diagnostic::fix).collect::<Vec<_>>(),
            [None],
            "{text}"
        );
    }
}

#[test]
fn an_unclosed_body_is_one_error_in_declarations_only_mode() {
    let text = SCRIPT.replacen("    return I;\n}", "    return I;\n", 1);
    let parsed = parser(Ue3).declarations_only(true).file(text);
    assert_eq!(
        parsed.diagnostics().iter().map(|found| found.position().line).collect::<Vec<_>>(),
        [45]
    );
    assert_eq!(parsed.tree().declarations.len(), 8);
}

#[test]
fn a_given_type_is_no_modifier() {
    assert_eq!(
        [codes(Ue3, "var Lamp A B;"), codes(Ue3, "var vector A B;")],
        [["missing-comma"]; 2]
    );
}

#[test]
fn a_stray_modifier_before_a_variable_is_blamed_and_the_variable_is_kept() {
    for var in ["var bool C;", "var() bool C;", "var(Light) bool C;"] {
        let parsed = parser(Ue3).file(format!("class A extends B; native\n{var}"));
        let found: Vec<_> =
            parsed.diagnostics().iter().map(|it| (it.code().as_str(), it.span().range())).collect();
        assert_eq!(found, [("unexpected-token", 19..25)], "{var}");
        assert!(matches!(parsed.tree().declarations.last(), Some(Declaration::Var(_))), "{var}");
    }
}

#[test]
fn defaults_that_are_not_indented_stay_in_their_struct() {
    let text =
        "struct Row\n{\nvar int Count;\ndefaultproperties\n{\nCount=1\n}\n};\nvar Row First;";
    assert_eq!(codes(Ue3, text), ["misplaced-declaration"]);
    let unclosed = "struct Row\n{\nvar int Count;\ndefaultproperties\n{\nCount=1\n}\n";
    assert_eq!(codes(Ue3, unclosed), ["missing-brace"]);
}
