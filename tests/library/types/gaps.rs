//! What is absent or broken causes no report, and all else is still checked.

use unrealscript::Dialect::{Ue2, Ue3};
use unrealscript::ast::{Expr, Statement};
use unrealscript::{Checker, Code, Diagnostic, limits};

use super::{against_game, in_each_generation, lamp, script, verdict};
use crate::parser;

const NOTE: &str = "note missing-classes";

#[test]
fn t16_an_absent_parent_hides_names_and_not_the_rest() {
    in_each_generation(|lamp| {
        let lamp = lamp.headed("class Lamp extends Absent;");
        lamp.gives(
            NOTE,
            &[
                "Lost = Other(1, 2).More + 1;",
                "P = Self; Hum = Outer;",
                "super.Lost(); GotoState('Lost');",
                "V = V + 1;",
            ],
        )
        .defaults(NOTE, &["Lost=1"])
        .gives(
            "note missing-classes, type-mismatch",
            &["I = S;", "I = Lost == 1;", "I = S $ Lost;", "P = A;"],
        )
        .gives("note missing-classes, unknown-member", &["P.Helth = Lost;"])
        .gives("note missing-classes, argument-count", &["Run(Lost);", "Log();"]);
    });
}

#[test]
fn without_any_game_the_languages_own_types_are_checked() {
    let check = |code: &str| {
        let text = format!("class Lamp extends Object; function Run(int I, string S) {{ {code} }}");
        verdict(&Checker::default().check([script(&text)]))
    };
    assert_eq!(
        ["Log(S); I = I * 2 + Rand(I);", "S = I + 1;", "I = S $ I;"].map(check),
        ["", "type-mismatch", "type-mismatch"]
    );
}

#[test]
fn an_unknown_class_is_an_error_only_if_nothing_is_absent() {
    let uses = [
        "var Absent One, Two; var Missing Three;",
        "function Run() { Absent(A).Lost = class'Missing'; }",
    ];
    for text in uses {
        lamp(Ue3).declarations(&[(text, NOTE)]);
        assert!(lamp(Ue3).complete().project(text).diagnostics().all(|found| found.is_error()));
    }
    lamp(Ue3).declarations(&[
        ("var Pwan One; var Pwan Two;", "warning unknown-type"),
        ("var flaot One;", "warning unknown-type"),
        ("var xPawn One; var Pawns Two; var Pawn2 Three;", NOTE),
    ]);
    lamp(Ue3).complete().declarations(&[
        ("var Pwan One;", "unknown-type"),
        ("function Run() { O = Pwan(A); }", "unknown-type"),
    ]);
}

#[test]
fn a_word_may_belong_to_an_absent_enum_or_be_a_cast() {
    let maybe = ["I = GEAR_Top;", "I = EGear.Top;", "I = EGear(1);", "O = Touch(A);"];
    lamp(Ue3)
        .gives(NOTE, &maybe)
        .gives("unknown-function", &["bOn = Trcae(V, A);", "bOn = IsAA(N);"]);
    for code in maybe {
        assert_eq!(
            lamp(Ue3)
                .complete()
                .project(&format!("function Run() {{ {code} }}"))
                .diagnostics()
                .filter(Diagnostic::is_error)
                .count(),
            1
        );
    }
}

#[test]
fn an_unknown_macro_may_declare_anything() {
    let note = "note missing-macros";
    lamp(Ue3).with("`include(Lost.uci)").gives(note, &["Lost = 1;"]);
    lamp(Ue3).gives(note, &["`LOCALS; Lost = 1;", "Touch(`NOBODY_AND_FORCE, 1, 2);", "I = `LOST;"]);
    lamp(Ue3).gives("note missing-macros, unknown-variable", &["I = 1; `Say(1); Lost = 1;"]);
}

#[test]
fn a_dropped_branch_may_declare_its_words() {
    let members = "struct Cell { var int X;\n`if(`MORE)\nvar int Y;\n`endif\n}; var Cell Own;
`if(`isdefined(MORE))\nvar int Extra;\n`endif
function Dim(int By `if(`MORE), int Time `endif);";
    let lamp = lamp(Ue3)
        .with(members)
        .beside("class Spot extends Lamp; function Use(Lamp L) { L.Extra = Extra; }");
    lamp.allows(&["Own.Y = Extra; Dim(1, 2);", "`if(`MORE)\nlocal int Inner;\n`endif\nInner = 1;"])
        .gives("unknown-variable", &["Lost = 1;"])
        .gives("warning unknown-variable", &["`if(`notdefined(MORE))\nLost = 1;\n`endif\n"]);
    let off = Checker::new(parser(Ue3).define("MORE", "0"));
    let text = "class Lamp extends Actor;\n`if(`MORE)\nvar int Extra;\n`endif\nfunction Run() { Extra = 1; }";
    assert_eq!(verdict(&against_game(&off, &[text])), "unknown-variable");
}

/// Each token of a class is deleted in turn. If that is a syntax error, nothing else is reported anywhere.
#[test]
fn a_syntax_slip_causes_no_report_about_names_or_types() {
    let base = "class Base extends Actor ; enum EGear { G_Low , G_Top } ; struct Cell { var int X , Y ; } ; \n\
        var EGear Gear ; \n var array < Cell > Cells ; \n const Most = 2 ; \n\
        static function int Count ( int From , optional out int Ids [ 2 ] ) \n { \n local int Sum ; \n\
        if ( From < Most ) \n { \n Sum = From ; \n } \n return Sum ; \n } \n\
        state Busy \n { \n function Work ( ) \n { \n Gear = G_Top ; \n } \n Begin : \n Work ( ) ; \n } \n";
    let user = "class User extends Base; var Cell Own; static function int Count(int From, out int Ids[2]);
        state Busy { function Work() { super.Work(); Gear = G_Low; Own.Y = Cells[Most].X + class'Base'.static.Count(1); } }";
    let (checker, tokens) =
        (Checker::new(parser(Ue2)).complete(true), base.split(' ').collect::<Vec<_>>());
    assert_eq!(verdict(&against_game(&checker, &[base, user])), "");
    let mut broken = 0;
    for at in 0..tokens.len() {
        let text = [&tokens[..at], &tokens[at + 1..]].concat().join(" ");
        let own = [unrealscript::Source::new("Mod/Classes/Base.uc", text.as_str()), script(user)];
        if parser(Ue2).file(&own[0]).has_errors() {
            broken += 1;
            let project = checker.project(
                super::game(|own| checker.reference(own))
                    .into_iter()
                    .chain(own.map(|own| checker.script(own))),
            );
            let typed = project.diagnostics().find(|found| found.code() >= Code::UnknownVariable);
            assert!(typed.is_none(), "without token {at}, `{}`: {}", tokens[at], typed.unwrap());
        }
    }
    assert!(broken > 70, "{broken}");
}

#[test]
fn a_slip_leaves_the_other_functions_checked() {
    let text = "var int Own\nfunction One() { I = ; Lost = 1; }\nfunction Two() { Lost = 1; }";
    lamp(Ue2).declarations(&[(text, "missing-semicolon, unexpected-token, unknown-variable")]);
}

#[test]
fn a_fragment_is_checked_as_far_as_its_scope_shows() {
    let project = against_game(&Checker::new(parser(Ue3)), &[]);
    let codes = |found: &[Diagnostic]| {
        found
            .iter()
            .map(|one| format!("{} {}", one.severity(), one.code()))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let in_pawn = |text: &str| {
        codes(project.fragment_in::<Vec<Statement>>("Pawn", text).unwrap().diagnostics())
    };
    assert_eq!(in_pawn("local int Own; Health = 1; Owner = Self; break; return 1;"), "");
    assert_eq!(in_pawn("Helth = 1;"), "error unknown-variable");
    assert_eq!(in_pawn("Health = Given;"), "warning unknown-variable");
    assert_eq!(in_pawn("Health = Owner;"), "error type-mismatch");
    assert_eq!(codes(project.fragment::<Expr>("Lost.More + Absent(Self)").diagnostics()), "");
    assert!("function Run(int I) { I = \"a\"; }".parse::<unrealscript::ast::Function>().is_ok());
}

#[test]
fn the_longest_chains_fit_the_stack() {
    let links = limits::CHAIN - 2;
    let nested = format!("I = {}I{};", "(I + -".repeat(20), ")".repeat(20));
    let chains = [
        format!("I = I{};", " + I".repeat(links)),
        format!("A = A{};", ".Owner".repeat(links)),
        nested,
    ];
    let work = move || _ = lamp(Ue3).allows(&chains.each_ref().map(String::as_str));
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn an_absent_parent_may_hide_what_lies_beyond_it() {
    let lamp = lamp(Ue3).headed("class Lamp extends Absent within Pawn;").with("var Lamp Other;");
    lamp.gives(
        NOTE,
        &["S = Health; Touch(); super.Touch();", "I = IsA + Other.IsA; Other.IsA = 1;"],
    );
}

#[test]
fn a_cast_to_an_absent_class_is_no_misspelt_function() {
    lamp(Ue3)
        .gives(NOTE, &["O = Torch(A);", "bOn = Prize(A) != None;"])
        .gives("unknown-function", &["I = Prize(1);"]);
}

#[test]
fn no_error_about_an_array_method_rests_on_a_guessed_dialect() {
    let text = "class Lamp extends Object; var array<int> Ids; function Run() { Ids.SetSize(Ids.Find(1, 2)); }";
    assert!(!Checker::default().check([script(text)]).diagnostics().any(|found| found.is_error()));
}

#[test]
fn a_member_that_is_declared_twice_is_one_mistake() {
    lamp(Ue2).declarations(&[
        ("var int Own; var string Own; function Run() { Own = S; }", "duplicate-member"),
        ("function Dim(); function Dim(int By); function Run() { Dim(1); }", "duplicate-member"),
    ]);
}

#[test]
fn a_function_does_not_hide_a_class_that_is_given_twice() {
    let twins = lamp(Ue2).beside("class Shade extends Actor;").beside("class Shade extends Pawn;");
    twins.with("function Actor Shade();").allows(&["A = Shade(A);"]);
}

#[test]
fn a_delegate_or_a_state_may_be_an_absent_classs() {
    lamp(Ue3)
        .declarations(&[("var delegate<OnLost> Own;", NOTE)])
        .allows(&["P.GotoState('Lost');"])
        .gives(NOTE, &["I = EGear(S);"]);
    lamp(Ue3).complete().declarations(&[("var delegate<OnLost> Own;", "unknown-type")]);
}

#[test]
fn a_short_name_or_another_kind_of_type_is_no_near_miss() {
    lamp(Ue2).gives(NOTE, &["O = Hot(A);", "O = Plain(A);", "O = class'Plate';"]);
}

#[test]
fn the_engines_classes_make_a_detected_dialect_certain() {
    let text = "class Lamp extends Actor; var int Own<UIMin=0>; function Run() { Secret = 1; }";
    assert_eq!(verdict(&against_game(&Checker::default(), &[text])), "inaccessible-member");
}

#[test]
fn one_slip_that_parses_is_one_report() {
    lamp(Ue2)
        .gives("no-effect", &["Touch; (A);"])
        .gives("return-mismatch", &["if (bOn) return 1; return 2;"]);
    lamp(Ue2)
        .gives("unknown-member", &["P.Helth = P.Helth;"])
        .gives("not-assignable", &["Run = Touch;"]);
    let text =
        "static function One() { Two(); }\nfunction Other() { I++; static }\nfunction Two();";
    lamp(Ue2).declarations(&[(text, "missing-semicolon")]);
}

#[test]
fn a_slip_leaves_the_other_statements_checked() {
    lamp(Ue2)
        .gives(
            "missing-semicolon, unknown-member",
            &["I = 1\nP.Helth = 1;", "local int Own\nP.Helth = Own;"],
        )
        .gives("unexpected-token, type-mismatch", &["I = ;\nI = S;"])
        .gives("missing-keyword", &["int Own;\nOwn = 1;"]);
}

#[test]
fn a_variable_keeps_its_type_when_a_dropped_branch_has_a_type_of_its_name() {
    let class = |dropped: &str| {
        format!(
            "class Lamp extends Actor; var Pawn Pawn;\n`if(`ABSENT)\n{dropped}\n`endif\nfunction F() {{ Pawn.Nope = 1; }}"
        )
    };
    let checker = Checker::new(parser(Ue3));
    let verdict = |dropped| verdict(&against_game(&checker, &[&class(dropped)]));
    assert_eq!(verdict("function Pawn Pick(class<Pawn> K);"), "unknown-member");
    assert_eq!(verdict("var Actor Pawn;"), "");
}

#[test]
fn an_absent_enum_may_stand_where_any_value_becomes_text() {
    let printed = [
        "S = S $ GEAR_Top;",
        "S = Shade(1) @ S;",
        "S = string(Shade(B));",
        "Print(GEAR_Top);",
        "Print(Shade(1));",
    ];
    let lamp = lamp(Ue3).with("function Print(coerce string Text);");
    lamp.gives(NOTE, &printed);
    lamp.gives("unknown-variable", &["S = GEAR_Top;"])
        .gives("unknown-function", &["S = Shade(1);"]);
    lamp.complete()
        .gives("unknown-variable", &printed[..1])
        .gives("unknown-function", &printed[1..3]);
}
