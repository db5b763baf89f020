//! Whose each comment is, and what its text is.

use unrealscript::Dialect::Ue3;
use unrealscript::ast::{Declaration, Enum, State, Var};
use unrealscript::model::Symbol;

use crate::{parser, project};

/// The doc of each name, or `-`.
fn docs(body: &str, names: &str) -> Vec<String> {
    let project = project(parser(Ue3), &[body]);
    let class = project.model().class("Lamp").unwrap();
    let doc = |name| class.lookup(name).and_then(Symbol::doc).unwrap_or_else(|| "-".to_owned());
    names.split(' ').map(doc).collect()
}

#[test]
fn a_doc_comment_that_ends_a_line_belongs_to_that_line() {
    for line_break in ["\n", "\r\n", "\r"] {
        let body = "var int A; /** a */\nconst B = 1;\t/** b */\nenum C { X }; /** c */\nstruct D {}; /** d */\n\
                    var int E;\nfunction F(); /** f */\nfunction G() {} /** g */\nfunction H();";
        assert_eq!(
            docs(&body.replace('\n', line_break), "A B C D E F G H"),
            ["a", "b", "c", "d", "-", "f", "g", "-"]
        );
    }
    assert_eq!(docs("function F() {}; /** f */\nfunction G();", "F G"), ["f", "-"]);
    assert_eq!(docs("class Lamp; /** lamp */\nvar int A;", "Lamp A"), ["lamp", "-"]);
    assert_eq!(docs("var int A; /* x */ /** a */\n/** b */\nvar int B;", "A B"), ["a", "b"]);
}

#[test]
fn a_doc_comment_before_something_on_its_line_belongs_to_that() {
    assert_eq!(docs("var int A; /** b */ var int B;", "A B"), ["-", "b"]);
    assert_eq!(
        docs("enum E { /** x */\nX, /** y */ Y /** not z */, Z };", "X Y Z"),
        ["x", "y", "-"]
    );
    assert_eq!(docs("enum E { X /** x */, Y, /**< y */\nZ, /** z */ };", "X Y Z"), ["x", "y", "z"]);
}

#[test]
fn a_trailing_comment_of_any_kind_is_kept_and_stands_in_for_a_doc() {
    let var: Var = "/** doc */ var int A; // note".parse().unwrap();
    assert_eq!([var.doc.unwrap().text(), var.trailing_comment.unwrap().text()], ["doc", "note"]);
    let gear: Enum = "enum E {\nX, // x\n// not y\nY /* y */\n};".parse().unwrap();
    let trailing = gear.values.iter().map(|value| value.trailing_comment.as_ref().unwrap().text());
    assert_eq!(trailing.collect::<Vec<_>>(), ["x", "y"]);
    assert!(gear.values.iter().all(|value| value.doc.is_none()));

    assert_eq!(
        docs("var int A, B, // ab\n  C; // c\nconst D = 1; /// d", "A B C D"),
        ["ab", "ab", "c", "d"]
    );
    assert_eq!(
        docs("var int A; // a,\n\t\t\t// more\n\t// b\nvar int B;", "A B"),
        ["a,\nmore", "b"]
    );
    assert_eq!(docs("var int A,\n  B; // b", "A B"), ["-", "b"]);
    assert_eq!(
        docs("/****/\nvar int A; // a\nvar int B; // uscript: allow(empty-enum)", "A B"),
        ["a", "-"]
    );
    assert_eq!(docs("function F() {} // end of F", "F"), ["-"]);
}

#[test]
fn a_doc_keeps_its_inner_indentation() {
    let text =
        |comment: &str| format!("{comment} var int A;").parse::<Var>().unwrap().doc.unwrap().text();
    assert_eq!(text("/**\n * Use:\n *     A = 1;\n *\n * Done.\n */"), "Use:\n    A = 1;\n\nDone.");
    assert_eq!(text("/** Use:\r\n\t *   A = 1; */"), "Use:\n  A = 1;");
    assert_eq!(text("/**\n\tUse:\n\t\tA = 1;\n*/"), "Use:\n\tA = 1;");
    assert_eq!(text("/**\n * One.\n *@return two\n */"), "One.\n@return two");
    assert_eq!(text("/**One\n * two\n */"), "One\ntwo");
}

#[test]
fn a_state_keeps_its_category() {
    let category = |text: &str| {
        let state: State = text.parse().unwrap();
        (state.is_editable, state.category.map(|name| name.to_string()))
    };
    assert_eq!(category("auto state(Moves) Idle {}"), (true, Some("Moves".to_owned())));
    assert_eq!(
        [category("state() Idle {}"), category("state Idle {}")],
        [(true, None), (false, None)]
    );
    let skipped = parser(Ue3).declarations_only(true).declarations("state(Moves) Idle {}");
    assert!(matches!(&skipped.tree()[0], Declaration::State(state) if state.category.is_some()));
}

#[test]
fn an_empty_line_or_a_directive_ends_a_trailing_comment() {
    for line_break in ["\n", "\r\n", "\r"] {
        let body = "var int A; // a\n\n\t\t\t// not a\nvar int B; // b\n#if 1\t\t// not b\nvar int C;\n#endif";
        assert_eq!(docs(&body.replace('\n', line_break), "A B C"), ["a", "b", "-"]);
    }
}

/// The doc of the class that a text leads, or `-`.
fn class_doc(leading: &str) -> String {
    let project =
        unrealscript::Checker::default().check([format!("{leading}\nclass Lamp extends Light;")]);
    Symbol::Class(project.model().class("Lamp").unwrap()).doc().unwrap_or_else(|| "-".to_owned())
}

#[test]
fn the_comments_right_above_a_declaration_document_it() {
    let cases = [
        ("// How far it shines,\n// in units.\nvar int Reach;", "How far it shines,\nin units."),
        ("//\n// Turns it down.\n//\nfunction Reach();", "Turns it down."),
        ("/* Reach()\n   Turns it down.\n*/\n\nfunction Reach();", "Turns it down."),
        (
            "//=========\n// Reach\n//---------\n// Turns it down.\n//=========\nfunction Reach();",
            "Turns it down.",
        ),
        ("// ---- It has run out of fuel ----\nstate Reach {}", "It has run out of fuel"),
        ("/// <summary>\n/// Turns it down.\n/// </summary>\nfunction Reach();", "Turns it down."),
        (
            "/*******************\n * Turns it down.  *\n *******************/\nfunction Reach() {}",
            "Turns it down.",
        ),
        ("// Call it so:\n//     Reach(2);\nfunction Reach(int N);", "Call it so:\n    Reach(2);"),
        ("// How far it shines.\nvar() enum Reach { R_Near } Range;", "How far it shines."),
        ("enum E {\n  R_Near,\n  // As far as it goes.\n  Reach,\n};", "As far as it goes."),
        ("var int A,\n  // How far it shines.\n  Reach;", "How far it shines."),
        ("// A row of numbers.\nvar int Reach; // How far.", "How far."),
        ("native function Reach(); // Slow!", "Slow!"),
        ("function Reach(int N) // Slow!\n{\n}", "Slow!"),
        ("state Reach { // Out of fuel\n}", "Out of fuel"),
        ("enum Reach // How far\n{\nR_Near\n};", "How far"),
        ("/** How far. */\n\nvar int Reach;", "How far."),
        (
            "var int A; // One\n\t\t\t// and two.\n// How far it shines.\nvar int Reach;",
            "How far it shines.",
        ),
    ];
    for line_break in ["\n", "\r\n", "\r"] {
        for (body, expected) in cases {
            let project = project(parser(Ue3), &[&body.replace('\n', line_break)]);
            let reach =
                project.model().class("Lamp").unwrap().symbols().find(|it| it.name() == "Reach");
            assert_eq!(reach.unwrap().doc().as_deref(), Some(expected), "{body}");
        }
    }
}

#[test]
fn code_headings_and_markers_document_nothing() {
    let bodies = [
        "// About nothing below.\n\nvar int Reach;",
        "//var int Old;\nvar int Reach;",
        "// How old it is.\n//var() config int Old; // in years\nvar int Reach;",
        "/** How old it is. */\n//var int Old<ToolTip=In whole years since then>;\nvar int Reach;",
        "/*\nfunction Old()\n{\n  // Do it the slow way.\n  Dim(2);\n}\n*/\nfunction Reach();",
        "//simulated function Old(int A)\n//{\n//}\nfunction Reach();",
        "/**\nfunction Old() {\n}\n*/\nfunction Reach();",
        "//#exec AUDIO IMPORT FILE=pop.wav\nvar int Reach;",
        "enum E {\n  //R_Old,\n  Reach,\n};",
        "var int Reach; //, Old;",
        "/*simulated*/ function Reach();",
        "//switch (N) {\n//case 1:\n//  Dim(2);\n//default:\n//  Dim(3);\n//}\nfunction Reach();",
        "//state Old {\n//Again:\n//  Sleep(1);\n//}\nfunction Reach();",
        "function Reach(int N, // How often\nint M) {}",
        "enum Reach { R_Near, // An arm's length\nR_Far };",
        "// Start Issue #12\nvar int Reach;",
        "// Network functions\nfunction Reach() {}",
        "//==========\n// Physics\nfunction Reach() {}",
        "// Sounds\nvar int Reach;\nvar int Other;",
        "/***********\n * Firing of the main gun\n ***********/\n\nvar int Reach;",
        "// ifdef WITH_FANS\nvar int Reach;",
        "// FANS_BEGIN\nvar int Reach;",
        "// uscript: allow(unused-local)\nfunction Reach();",
        "var int A; // About A.\nvar int Reach;",
        "var string A<ToolTip=// no comment>;\nvar int Reach;",
        "`define Two var int A; var int Reach;\n// Declares the two of them.\n`Two",
    ];
    for body in bodies {
        assert_eq!(docs(body, "Reach"), ["-"], "{body}");
    }
    let earlier_form =
        "// Turns it down a little.\n//function Reach(int A)\nfunction Reach(int A, int B);";
    assert_eq!(docs(earlier_form, "Reach"), ["Turns it down a little."]);
}

#[test]
fn the_comments_that_lead_a_file_document_its_class() {
    let cases = [
        ("//=======\n// Lamp: gives light.\n//=======", "Lamp: gives light."),
        ("//=======\n// Lamp.\n//\n// Gives light.\n//=======\n", "Gives light."),
        (
            "// Gives light.\n\n// Needs fuel.\n\n#exec OBJ LOAD FILE=Bulbs.utx",
            "Gives light.\n\nNeeds fuel.",
        ),
        ("/**\n * Gives light.\n * Copyright 2004 Wick Games.\n */", "Gives light."),
        (
            "//====\n// Gives light.\n//====\n// Night Shift 2\n// (C) 2015 Wick Games\n// - Sam",
            "Gives light.",
        ),
        ("//  FILE:    Lamp.uc\n//  AUTHOR:  Sam\n//  PURPOSE: Gives light.", "Gives light."),
        ("// By default it gives light.", "By default it gives light."),
        ("// Gives light.\n//class Lamp extends Actor;", "Gives light."),
        ("// This is free software; you may\n// pass it on.\n\n// Gives light.", "Gives light."),
        ("// This file is part of Night Shift.\n\n// Gives light.", "Gives light."),
        ("// Shows the game's copyright notice.", "Shows the game's copyright notice."),
        ("//=======\n// Torch.\n//=======", "-"),
        ("// Night Shift\n// Copyright Wick Games. All rights reserved.", "-"),
    ];
    for (leading, expected) in cases {
        assert_eq!(class_doc(leading), expected, "{leading}");
    }
}

#[test]
fn a_huge_comment_is_read_only_up_to_the_limit() {
    let doc = &docs(&("// Müh and much more.\n".repeat(20_000) + "var int A;"), "A")[0];
    assert!(
        doc.starts_with("Müh and much more.\n") && doc.len() <= unrealscript::limits::DESCRIPTION
    );
}

#[test]
fn short_prose_stays_even_where_it_looks_like_code_a_heading_or_a_marker() {
    let lines = [
        "Damage per second",
        "Max speed",
        "Counts bots",
        "Größe",
        "0 = off; 1 = on;",
        "default = 5;",
        "e.g. Dim(1);",
        "range 0..1 (default = 1);",
        "If enabled (default)",
        "Switch weapon (client side)",
        "Delegate for clicks (left button)",
        "Start of round #1",
        "END of the match time",
        "0 = START",
        "if TRUE",
    ];
    for line in lines {
        assert_eq!(docs(&format!("// {line}\nvar int Reach;\nvar int Other;"), "Reach"), [line]);
    }
}

#[test]
fn a_long_list_of_names_does_not_repeat_its_comments_for_each() {
    let names = Vec::from_iter((0..1000).map(|number| format!("N{number}"))).join(", ");
    let body =
        format!("// These are the first ones.\nvar int {names}; // These are the last ones.");
    assert_eq!(
        docs(&body, "N0 N500 N999"),
        ["These are the first ones.", "-", "These are the last ones."]
    );
}
