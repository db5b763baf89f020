use std::fs;

use unrealscript::Dialect::{Ue2, Ue3};
use unrealscript::ast::{Node, Tree};
use unrealscript::{IncludeFolders, Parser, Source};

use crate::{codes, parser};

/// The words and literals that are left after expansion.
fn words(parser: &Parser, text: impl Into<Source>) -> String {
    let parsed = parser.statements(text);
    assert!(!parsed.has_errors(), "{:?}", parsed.diagnostics());
    let word = |node| match node {
        Node::Ident(ident) => Some(ident.to_string()),
        Node::Literal(literal) => Some(literal.value.to_string()),
        Node::MacroCall(call) => Some(call.text.to_string()),
        _ => None,
    };
    parsed.tree().descendants().filter_map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn macros_expand_as_text() {
    let cases = [
        ("`define A 1 // note\nF(`a);", "F 1"),
        ("`define Two(x, y) G(`y, `x)\n`Two(H(1, 2), \"a,b\");", "G \"a,b\" H 1 2"),
        ("`define K Int\nSet`{K}Value('`{K}', \"`K `Who`\");", "SetIntValue 'Int' \"Int \\`Who`\""),
        ("`define Both A(); \\\r\n B();\n`Both", "A B"),
        ("`define F G\n`F(1);", "G 1"),
        ("`define Ready IsReady()\nX = `Ready();", "X IsReady"),
        ("`define N(a, b, c) `#\nX = `N(p, q);", "X 2"),
        (
            "`define Say(m, t) `log(`m, `if(`t), `t`endif)\n`Say(A, 'T'); `Say(B);",
            "log A 'T' log B",
        ),
        ("// `define A 1\nX = `A;", "X `A"),
        ("`define A 1\n`undefine(A)\nX = `A;", "X `A"),
        ("`log(M, // why\n C, 'T'); `warn(M); `logd(M); `assert(C);", "C log M 'T' warn M C"),
    ];
    for (text, expected) in cases {
        assert_eq!(words(&parser(Ue3), text), expected, "{text}");
    }
}

#[test]
fn exactly_one_branch_is_taken() {
    let parser = parser(Ue3).define("ON", "1").define("OFF", "0").define("BLANK", "");
    let cases = [
        ("`ON", "A"),
        ("`OFF", "B"),
        ("`BLANK", "B"),
        ("`UNSET", "B"),
        ("`isdefined(BLANK)", "A"),
        ("`notdefined(ON)", "B"),
        ("`isdefined(X) || `isdefined(Y)", "B"),
    ];
    for (condition, expected) in cases {
        let text = format!("`if ({condition}) `if(`ON) A(); `else ((( `endif `else B(); `endif");
        assert_eq!(words(&parser, text), expected, "{condition}");
    }
    assert_eq!(words(&parser.define("final_release", "1"), "`log(M);"), "");
}

#[test]
fn an_error_in_an_expansion_points_at_the_call_and_the_definition() {
    for body in ["F(`x 1)", "`x +", "F(`x"] {
        let parsed = parser(Ue3).statements(format!("`define Bad(x) {body}\n`Bad(2);"));
        let [error] = parsed.diagnostics() else { panic!("{parsed:?}") };
        assert_eq!(
            (parsed.source().slice(error.span()), parsed.source().slice(error.related()[0].span())),
            ("`Bad(2)", "Bad")
        );
    }
}

#[test]
fn a_fix_never_edits_an_expansion() {
    let parsed = parser(Ue3).declarations("`define Kinds array<class<A>>\nvar `Kinds B;");
    assert_eq!(
        parsed
            .diagnostics()
            .iter()
            .map(|found| (found.code().as_str(), found.fix()))
            .collect::<Vec<_>>(),
        [("joined-angle-brackets", None)]
    );
}

#[test]
fn an_unknown_macro_may_hold_a_header_with_its_parentheses() {
    let text = "if `Lit(A) B(); while `Dark { C(); } for `Each(I) D(); switch `Mode { case 1: }";
    assert_eq!(words(&parser(Ue3), text), "`Lit(A) B `Dark C `Each(I) D `Mode 1");
}

#[test]
fn before_ue3_a_backtick_in_a_string_is_text() {
    assert_eq!(words(&parser(Ue2).define("K", "1"), "F(\"`K\");"), "F \"\\`K\"");
    assert_eq!(codes(Ue2, "function F() { `log(1); `log(2); }"), ["macro-before-ue3"]);
}

#[test]
fn includes_are_found_in_any_case_but_only_inside_the_tree() {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    };
    write("Src/Core/Globals.uci", "`define FromCore 1\n`define Own 0");
    write("Src/Other/Globals.uci", "`define FromOther 2\n`define Own 0");
    write("Src/Mod/globals.UCI", "`define Own 3");
    write("Src/Mod/Defs.uci", "`define A 4");
    write("Src/Mod/Classes/Near.uci", "Included();");
    write("Src/Other/Classes/Far.uci", "`define B 5");
    write("Secret.uci", "Leaked();");
    let script = |text: &str| Source::new(root.path().join("Src/Mod/Classes/Lamp.uc"), text);
    let parser = parser(Ue3).includes(IncludeFolders::new());

    let text = "`include(DEFS.uci)\n`include( near.uci )\n`include(other\\classes/Far.uci)\nF(`FromCore, `FromOther, `Own, `A, `B, '`{ClassName}');";
    assert_eq!(words(&parser, script(text)), "Included F 1 2 3 4 5 'Lamp'");
    let mut outside = vec![
        "../Secret.uci".to_owned(),
        "..\\..\\..\\Secret.uci".to_owned(),
        root.path().join("Secret.uci").display().to_string(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(
            root.path().join("Secret.uci"),
            root.path().join("Src/Link.uci"),
        )
        .unwrap();
        outside.push("Link.uci".to_owned());
    }
    for path in outside {
        assert_eq!(
            words(&parser, script(&format!("`include({path})"))),
            format!("`include({path})")
        );
    }
    let wider = parser.includes(IncludeFolders::new().folder(root.path()));
    assert_eq!(words(&wider, script("`include(Secret.uci)")), "Leaked");
}

#[test]
fn an_include_needs_no_class_header() {
    let has_errors =
        |path: &str| parser(Ue3).file(Source::new(path, "`define A 1\nvar int B;")).has_errors();
    assert_eq!([has_errors("Defs.UCI"), has_errors("Defs.uc")], [false, true]);
}

#[test]
fn arguments_are_split_before_their_conditionals_are_read() {
    let say = "`define Say(m, c) `log(`m `if(`c), `c`endif, 'T')\n";
    assert_eq!(words(&parser(Ue3), format!("{say}`Say(A);")), "log A 'T'");
    assert_eq!(words(&parser(Ue3), format!("{say}`Say(A, C);")), "C log A 'T'");
    assert_eq!(codes(Ue3, "function F() { `log(A `if(1), B); }"), ["unclosed-conditional"]);
}

#[test]
fn a_macro_may_open_or_close_a_conditional() {
    let own = "`define IfSet(f) `if(`isdefined(`f))\n`define Otherwise `else\n`define Done `endif\n`define IfOn `IfSet(ON)\n`define Over `Done\n";
    let cases = [
        ("`ifdef(ON) A(); `else B(); `endif", "A"),
        ("`ifndef(ON) A(); `else B(); `endif", "B"),
        ("`if(`OFF) `ifndef(OFF) A(); `endif B(); `endif C();", "C"),
        ("`IfSet(ON) A(); `Otherwise B(); `Done C();", "A C"),
        ("`IfSet(OFF) A(); `IfSet(ON) D(); `Done `Otherwise B(); `Done C();", "B C"),
        ("`IfOn A(); `Over `IfSet(OFF) `IfOn B(); `Over `Over C();", "A C"),
        ("`if(`OFF) `OnConsole A(); `endif `endif C();", "C"),
        ("`OnConsole\nA(); `else B(); `endif C();", "`OnConsole A C"),
    ];
    for (text, expected) in cases {
        assert_eq!(
            words(&parser(Ue3).define("ON", "1"), format!("{own}{text}")),
            expected,
            "{text}"
        );
    }
    assert_eq!(codes(Ue3, "var int A;\n`endif"), ["invalid-macro"]);
    let stray = "function F() { `Gone(1); }\n`else\nvar int A[0];";
    assert!(
        ["invalid-macro", "non-positive-array-size"]
            .iter()
            .all(|code| codes(Ue3, stray).contains(code))
    );
}
