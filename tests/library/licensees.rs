//! The forms of single games: their nodes, their names and types, and when they are reported.

use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};
use unrealscript::ast::{Declaration, Expr, Node, Tree};
use unrealscript::{Checker, Parser, Project, Source};

use crate::{NONE, parser};

const OBJECT: &str = "class Object native;";
const MINUS: &str = "native static final operator(20) int - (int A, int B);";
const ACTOR: &str = "class Actor extends Object native;";

/// The engine's classes, each with these further lines, and the scripts of a mod.
fn game(
    dialect: impl Into<Option<Dialect>>,
    engine: Option<[&str; 2]>,
    scripts: &[&str],
) -> Project {
    let checker = Checker::new(Parser::new().dialect(dialect));
    let named = |package: &str, text: &str| {
        let name = text.split([' ', ';']).nth(1).unwrap();
        Source::new(format!("{package}/Classes/{name}.uc"), text)
    };
    let engine = engine.into_iter().flat_map(|[object, actor]| {
        [
            named("Core", &format!("{OBJECT}\n{object}\n{MINUS}")),
            named("Engine", &format!("{ACTOR}\n{actor}")),
        ]
    });
    let scripts = scripts.iter().map(|text| checker.script(named("Mod", text)));
    checker.project(engine.map(|source| checker.reference(source)).chain(scripts))
}

fn problems(project: &Project) -> Vec<String> {
    let shown =
        project.diagnostics().filter(|found| found.severity() > unrealscript::Severity::Note);
    shown.map(|found| format!("{} {}", found.severity(), found.code())).collect()
}

const STOCK: Option<[&str; 2]> = Some(["", ""]);
const VENGEANCE: Option<[&str; 2]> =
    Some(["overloaded function Construct();", "overloaded function Construct(int Size);"]);

fn in_vengeance(scripts: &[&str]) -> Vec<String> {
    problems(&game(Ue2, VENGEANCE, scripts))
}

#[test]
fn without_the_engine_a_form_is_one_warning_that_names_its_games() {
    let cases = [
        (Ue2, "class A extends B; import class Engine.Pawn;", "Tribes: Vengeance and SWAT 4"),
        (Ue2, "class A extends B implements IHot, Kitchen.IWet;", "SWAT 4"),
        (Ue2, "class A extends B; function F() { G(new class'B'(1,,2)); }", "SWAT 4"),
        (Ue2, "class A extends B; var Core.Class<Engine.Pawn> K;", "SWAT 4"),
        (Ue2, "class A extends B; function overloaded F();", "SWAT 4"),
        (
            Ue2,
            "class A extends B; function name F(string S) { return name(S); }",
            "SWAT 4 and XIII",
        ),
        (Ue2, "class A extends B; ignores Bump;", "XIII"),
        (Ue2, "class A extends B; state S { 1830: F(); }", "Splinter Cell"),
        (Ue2, "class A extends B; state @S { }", "Unreal II"),
        (Ue2, "interface A;", "SWAT 4"),
        (Ue1, "class A extends B; event simulated function int F();", "Wheel of Time"),
        (
            Ue1,
            "class A extends B; function F() { G(, [Speed] 2, 3); }",
            "Undying and Harry Potter 2",
        ),
        (Ue1, "class A based on B;", "Harry Potter 2"),
        (
            Ue1,
            "class A extends B; var int V; replication { reliable always if (true) V; }",
            "Klingon",
        ),
        (Ue1, "class A extends B; var array<A,6> V;", "UT 469"),
        (Ue1, "class A extends B; function F(out int V[]);", "UT 469"),
        (Ue1, "class A extends B imports(B);", "UT 469"),
        (Ue3, "class A extends B; var array<class<A>> V;", "A Hat in Time"),
    ];
    for (dialect, text, games) in cases {
        let found: Vec<_> = game(dialect, None, &[text])
            .diagnostics()
            .filter(|own| own.code().as_str() != "missing-classes")
            .collect();
        assert!(
            matches!(&found[..], [only] if !only.is_error() && only.help().contains(games)),
            "{text}: {found:#?}"
        );
        assert!(!game(None, None, &[text]).diagnostics().any(|own| own.is_error()), "{text}");
    }
}

#[test]
fn a_form_is_an_error_in_a_generation_where_no_game_has_it() {
    let cases = [
        (Ue3, "function F(optional int A); function G() { F([A] 1); }", "error licensee-syntax"),
        (Ue3, "ignores Bump;", "error misplaced-declaration"),
        (Ue2, "var array<int,6> V;", "error unexpected-token"),
        (Ue2, "var array<class<A>> V;", "error joined-angle-brackets"),
    ];
    for (dialect, body, expected) in cases {
        assert_eq!(
            problems(&game(dialect, None, &[&format!("class A extends B;\n{body}")])),
            [expected],
            "{body}"
        );
    }
}

#[test]
fn what_several_of_the_engines_classes_use_is_not_reported() {
    let user = "class A extends Actor; frosted function F();";
    let (frosted, other) = ("frosted function G();", "frosted function H();");
    assert_eq!(problems(&game(Ue2, Some([frosted, other]), &[user])), NONE);
    assert_eq!(problems(&game(Ue2, Some([frosted, ""]), &[user])), ["warning unknown-modifier"]);
    // Neither another kind of declaration nor a mod's own classes count.
    assert_eq!(
        problems(&game(
            Ue2,
            Some([frosted, other]),
            &["class A extends Actor; var frosted int V;"]
        ))
        .len(),
        1
    );
    assert_eq!(problems(&game(Ue2, STOCK, &[user, &user.replace("class A", "class B")])).len(), 2);
}

#[test]
fn the_engines_bodies_count_and_so_do_later_changes() {
    let call = "function G(optional int N); function H() { G([N] 1); }";
    let mut project = game(Ue1, Some([call, call]), &[&format!("class A extends Actor; {call}")]);
    assert_eq!(problems(&project), NONE);
    project
        .update(Checker::new(parser(Ue1)).reference(Source::new("Engine/Classes/Actor.uc", ACTOR)));
    assert_eq!(problems(&project), ["warning licensee-syntax"]);
}

#[test]
fn a_looser_rule_follows_from_declarations_and_never_from_uses() {
    let cast = "function name G(string S) { return name(S); }";
    let user = format!("class A extends Actor; {cast}");
    assert_eq!(in_vengeance(&[&user]), NONE);
    assert_eq!(problems(&game(Ue2, Some([cast, cast]), &[&user])), ["error impossible-cast"]);
    let peek =
        ["class A extends Actor; var private int V;", "class B extends A; function F() { V = 1; }"];
    assert_eq!(
        (in_vengeance(&peek).len(), problems(&game(Ue2, STOCK, &peek))),
        (0, vec!["error inaccessible-member".to_owned()])
    );
}

#[test]
fn interfaces_do_not_make_vengeance_ue3() {
    let scripts =
        ["interface I;", "interface J;", "interface K;", "class A extends Actor implements I;"];
    assert_eq!(
        [&scripts[..], &scripts[..3]].map(|some| game(None, None, some).dialect()),
        [Ue2, Ue3]
    );
}

#[test]
fn overloads_are_chosen_by_their_arguments() {
    let class = |code: &str| {
        format!("class A extends Actor;
            overloaded function int Fill(int Cups); overloaded function name Fill(name Tag, optional bool bHot);
            function F(int I, name N) {{ {code} }}")
    };
    let cases: [(&str, &[&str]); 4] = [
        ("I = Fill(1); N = Fill('Tea'); N = Self.Fill(N, true);", &[]),
        ("I = Fill('Tea');", &["error type-mismatch"]),
        ("Fill(true);", &["error type-mismatch"]),
        ("Fill();", &["error argument-count"]),
    ];
    for (code, expected) in cases {
        assert_eq!(in_vengeance(&[&class(code)]), expected, "{code}");
    }
    assert_eq!(
        in_vengeance(&[&class(""), "class B extends A; overloaded function Fill(A Other);"]),
        NONE
    );
    assert_eq!(
        in_vengeance(&[&class(""), "class B extends A; overloaded function Fill(int Cups);"]),
        ["error override-mismatch"]
    );
    assert_eq!(
        in_vengeance(&[&(class("") + "overloaded function int Fill(int Pots);")]),
        ["error duplicate-member"]
    );
}

#[test]
fn a_constructor_gets_its_arguments() {
    let slip = "class Slip extends Object; overloaded function Construct(name Dish, optional int Table, optional int Seat);";
    let check = |code: &str| {
        in_vengeance(&[
            slip,
            &format!("class A extends Actor; function F(Slip S, class<Slip> K) {{ {code} }}"),
        ])
    };
    assert_eq!(
        check("S = new class'Slip'('Soup', , 2); S = new(Self) K(1, 2); S = new class'Slip'();"),
        NONE
    );
    assert_eq!(check("S = new class'Slip'(1, 2);"), ["error type-mismatch"]);
    assert_eq!(check("S = new K(S.Soup);"), ["error unknown-member"]);

    let parts = |dialect| match parser(dialect).expression("new class'Slip'(A)").into_parts().0 {
        Some(Expr::New(new)) => (new.template.is_some(), new.constructor_arguments.len()),
        other => panic!("{other:?}"),
    };
    assert_eq!([parts(Ue2), parts(Ue3)], [(false, 1), (true, 0)]);
}

#[test]
fn a_named_argument_moves_to_its_parameter() {
    let stir = "function Stir(name Spoon, optional float Speed, optional bool bLeft, optional out int Turns) { Stir('', [Speed] 1); }";
    let cases: [(&str, &[&str]); 7] = [
        ("Stir('Ladle', [bLeft] true, I);", &[]),
        ("Stir([Turns] I, [Spoon] 'Ladle');", &[]),
        ("Stir([Speed] 1);", &["error argument-count"]),
        ("Stir('Ladle', [Turns] I, 1);", &["error argument-count"]),
        ("Stir('Ladle', [bLeft] 2.0);", &["error type-mismatch"]),
        ("Stir('Ladle', [Turns] 2);", &["error out-argument"]),
        ("Stir('Ladle', [Sped] 2.0);", &["error unknown-variable"]),
    ];
    for (code, expected) in cases {
        let class = format!("class A extends Actor; function F(int I) {{ {code} }}");
        assert_eq!(problems(&game(Ue1, Some([stir, stir]), &[&class])), expected, "{code}");
    }
}

#[test]
fn an_import_chooses_among_namesakes() {
    let check = |body: &str| {
        let user = format!("class A extends Actor; {body}");
        in_vengeance(&[
            "class Stove extends Actor; enum Heat { H_Low };",
            "class Oven extends Actor; enum Heat { H_Top };",
            &user,
        ])
    };
    assert_eq!(
        check(
            "import enum Heat from Mod.Stove; import package Mod; function F(Heat H) { H = H_Low; }"
        ),
        NONE
    );
    assert_eq!(
        check("import enum Heat from Stove; function F(Heat H) { H = H_Lo; }"),
        ["error unknown-enum-value"]
    );
    assert_eq!(check("import enum Haet from Stove;"), ["error unknown-type"]);
    assert_eq!(check("function F(int I) { I = Heat(I); }"), NONE);
}

#[test]
fn bare_implements_and_qualified_names_take_part_in_types() {
    assert_eq!(
        in_vengeance(&["interface I; function Heat();", "class A extends Actor implements Mod.I;"]),
        ["error interface-mismatch"]
    );
    let check = |code: &str| {
        in_vengeance(&[&format!(
            "class A extends Actor; function F(Object O, Actor B, Core.Class<A> K) {{ {code} }}"
        )])
    };
    assert_eq!(check("B = Engine.Actor(O); K = class'A'; O = Kitchen.Stove(O);"), NONE);
    assert_eq!(check("K = Engine.Actor(O);"), ["error type-mismatch"]);
    assert_eq!(check("K = class'Actor';"), ["error type-mismatch"]);
}

#[test]
fn a_states_function_is_not_compared_with_one_further_down() {
    let (state, function) = ("state S { function G(); }", "function G(int I);");
    let check = |body: [&str; 2]| {
        problems(&game(Ue2, STOCK, &[&format!("class A extends Actor; {}", body.concat())]))
    };
    assert_eq!(
        (check([state, function]).len(), check([function, state])),
        (0, vec!["error override-mismatch".to_owned()])
    );
}

#[test]
fn odd_modifiers_and_keywords_are_no_types() {
    let text = "var() shown(label) listed(pots) Actor Pot; event function Boil(); function overloaded Fill();";
    let parsed = parser(Ue2).declarations(text);
    let [Declaration::Var(pot), Declaration::Function(boil), Declaration::Function(fill)] =
        &parsed.tree()[..]
    else {
        panic!("{parsed:?}")
    };
    assert_eq!((pot.modifiers.len(), pot.ty.to_string()), (2, "Actor".to_owned()));
    assert!(boil.return_type.is_none() && fill.return_type.is_none() && !parsed.has_errors());
    let based = parser(Ue1).file("class A based on B;");
    assert_eq!(based.tree().header().unwrap().extends.as_ref().unwrap().to_string(), "B");
}

#[test]
fn a_prefix_operator_may_come_from_beyond_an_absent_parent() {
    let user = |parent: &str| {
        format!(
            "class A extends {parent}; var array<int> L; function F(int I) {{ for (I = #L - 1; true; I = 0) {{ break; }} }}"
        )
    };
    let declared = Some(["static final preoperator int # (out array<int> A);", ""]);
    assert_eq!(problems(&game(Ue1, declared, &[&user("Absent")])), NONE);
    assert_eq!(problems(&game(Ue1, None, &[&user("Absent")])), ["warning operator-mismatch"]);
    assert_eq!(problems(&game(Ue1, STOCK, &[&user("Actor")])), ["error operator-mismatch"]);
    assert!(
        parser(Ue1)
            .file(user("Absent"))
            .tree()
            .descendants()
            .any(|node| matches!(node, Node::Unary(_)))
    );
}

#[test]
fn a_script_below_classes_is_in_the_package() {
    assert_eq!(
        Source::new("Gameplay/Classes/Vehicles/Common/Car.uc", "").package().as_deref(),
        Some("Gameplay")
    );
}

#[test]
fn an_abstract_class_leaves_its_interface_to_its_children() {
    let heat = "interface I; function Heat(Actor Dish);";
    let base = "class A extends Actor implements I abstract; function F(A Other) { Heat(Self); Other.Heat(Self); }";
    assert_eq!(in_vengeance(&[heat, base]), NONE);
    assert_eq!(
        in_vengeance(&[heat, &base.replace("Heat(Self); O", "Heat(1); O")]),
        ["error type-mismatch"]
    );
    assert_eq!(in_vengeance(&[base]), NONE);
    let child = |header: &str| {
        in_vengeance(&[heat, &format!("class B extends Actor implements I; {header};")])
    };
    assert_eq!(child("function Heat(B Dish)"), NONE);
    assert_eq!(child("function Heat(int Dish)"), ["error interface-mismatch"]);
    assert_eq!(
        in_vengeance(&[
            "class A extends Actor; enum E { E_A }; function int F() { return int(E.EnumCount); }"
        ]),
        NONE
    );
}

#[test]
fn ut_469_is_told_by_the_pointers_of_its_object() {
    let patched = Some(["var native const pointer Table;", ""]);
    let tools = "class Tools extends Object; static function Oil(); function Wipe();";
    let cases = [
        (
            "class A extends Actor imports(Tools); function F() { Oil(); }",
            "warning unknown-modifier",
        ),
        ("class A extends Actor; function int F() { return __LINE__; }", "warning licensee-syntax"),
        ("class A extends Actor; function F(out int V[]) { V[3] = 1; }", "warning licensee-syntax"),
        (
            "class A extends Actor; var int V;\ndefaultproperties {\nV=1\n}",
            "warning brace-on-defaults-line",
        ),
    ];
    for (text, in_stock) in cases {
        assert_eq!(problems(&game(Ue1, patched, &[tools, text])), NONE, "{text}");
        assert_eq!(problems(&game(Ue1, STOCK, &[tools, text])), [in_stock], "{text}");
    }
    let not_static = "class A extends Actor imports(Tools); function F() { Wipe(); }";
    assert_eq!(problems(&game(Ue1, patched, &[tools, not_static])), ["error unknown-function"]);
    assert_eq!(problems(&game(Ue1, patched, &[not_static])), NONE);
}

#[test]
fn uses_of_a_form_share_a_cause_only_where_the_compiler_is_unknown() {
    let causes = |engine| -> Vec<Option<String>> {
        let scripts = [
            "class A extends Actor; frosted function F(); frosted function G(); chilled function H();",
        ];
        let project = game(Ue2, engine, &scripts);
        let found = project.diagnostics().filter(|own| own.code().as_str() == "unknown-modifier");
        found.map(|own| own.cause().map(str::to_owned)).collect()
    };
    let unknown = causes(None);
    assert!(unknown[0].is_some() && unknown[0] == unknown[1] && unknown[1] != unknown[2]);
    assert_eq!(causes(STOCK), [None, None, None]);
}

#[test]
fn a_mods_own_code_can_show_unreal_227() {
    let remote = "class A extends Actor; reliable client function F();";
    let braced = "class B extends Actor; function int F() { return {1 + 2}; }";
    assert_eq!(problems(&game(Ue1, None, &[remote])), ["warning later-syntax"]);
    assert_eq!(problems(&game(Ue1, None, &[remote, braced])), NONE);
}
