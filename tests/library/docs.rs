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
        docs("var int A; // a,\n\t\t\t// more\n\t// not a\nvar int B;", "A B"),
        ["a,\nmore", "-"]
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
