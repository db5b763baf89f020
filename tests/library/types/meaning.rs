//! A name means the same however the text around it is spelled, and however much there is of it.

use unrealscript::Dialect::{Ue1, Ue2, Ue3};
use unrealscript::{Checker, Gap, Project, limits};

use super::{against_game, in_each_generation, lamp, verdict};
use crate::{parser, script};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

fn checked(scripts: &[String]) -> Project {
    let scripts: Vec<&str> = scripts.iter().map(String::as_str).collect();
    against_game(&Checker::new(parser(Ue3)), &scripts)
}

#[test]
fn a_constant_in_a_function_is_found_in_any_case_and_from_a_macro() {
    in_each_generation(|lamp| _ = lamp.allows(&["CONst Lids = 3; I = Lids;"]));
    lamp(Ue3).declarations(&[
        ("`define Three(x) CONst `x = 3;\nfunction G() { `Three(Lids) I = Lids; }", ""),
        ("function G() { cOnSt Lids = 3; } function H() { S = Lids; }", "type-mismatch"),
    ]);
}

#[test]
fn a_comment_is_no_dot() {
    let lamp = lamp(Ue3).with("enum EMode { M_On }; var EMode Mode;");
    assert_eq!(lamp.says("Mode = // Set it.\n Nothing;"), lamp.says("Mode = Nothing;"));
}

#[test]
fn self_names_the_same_array() {
    lamp(Ue2).gives(
        "warning read-past-end",
        &["I = Ids[Ids.Length];", "I = Self.Ids[Ids.Length];", "I = Ids[Self.Ids.Length];"],
    );
}

#[test]
fn a_modifier_does_not_hide_a_variable_as_an_element_type() {
    lamp(Ue2).with("var int Cnt;").wrapped(
        "var array<…> All;",
        "warning variable-as-type",
        &["Cnt", "const Cnt"],
    );
}

#[test]
fn a_misspelt_keyword_in_a_reference_gives_the_mod_no_error() {
    let checker = Checker::new(parser(Ue3));
    for (broken, code) in [
        ("strcut Box { var int W; }; var Box B;", "B.W = 1; B.H = 2;"),
        ("strcut Box { var int W; };", "local Box B; B.W = 1;"),
        ("enmu EFar { F_A, F_B }; var EFar Far;", "Far = F_B;"),
    ] {
        for read in [Checker::reference, Checker::reference_on_demand] {
            let game = ["class Object;".to_owned(), format!("class Base extends Object; {broken}")];
            let own = script(&format!("class Lamp extends Base; function F() {{ {code} }}"));
            let game = game.map(|text| read(&checker, script(&text)));
            let project = checker.project(game.into_iter().chain([checker.script(own)]));
            assert_eq!(verdict(&project), "", "{broken}");
        }
    }
}

#[test]
fn a_misspelt_enum_means_the_same_whether_it_is_read_lazily_or_not() {
    let checker = Checker::new(parser(Ue3));
    let own = "class Lamp extends Object; function F(EFar Far, name N) { N = Far; N = F_A; }";
    let [eager, lazy] = [Checker::reference, Checker::reference_on_demand].map(|read| {
        let game = ["class Object;", "class Other extends Object; enmu EFar { F_A, F_B };"];
        let game = game.map(|text| read(&checker, script(text)));
        verdict(&checker.project(game.into_iter().chain([checker.script(script(own))])))
    });
    assert_eq!([eager, lazy], ["type-mismatch, type-mismatch"; 2]);
}

#[test]
fn only_the_members_of_a_dropped_branch_leave_their_namesakes_untyped() {
    let branch = "var Actor World; struct Up { var int Stats; }; var array<Up> Ups;
        `if(`isdefined(Tools))\n// Player stats, for the World;
        function Draw(Actor World, int I) { local int S; }\nvar float B;\n`endif";
    lamp(Ue3).with(branch).gives("unknown-member", &["World.Ownerr = None;"]);
    lamp(Ue3)
        .with(branch)
        .gives("type-mismatch", &["I = S;", "N = Ups[0].Stats;"])
        .allows(&["B = S;"]);
}

#[test]
fn a_function_of_very_many_states_is_found_in_each() {
    let states =
        lines(600, |at| format!("state S{at} {{ function G(bool B) {{ if (B) G(False); }} }}"));
    assert_eq!(verdict(&checked(&[format!("class Lamp extends Actor;\n{states}")])), "");
}

#[test]
fn outer_classes_are_followed_up_to_the_limit_and_then_said_to_be_too_many() {
    let chain = |depth: usize| {
        let inner = (1..depth).map(|at| format!("class C{at} extends Object within C{};", at - 1));
        let ends = [
            "class C0 extends Object; var int Far;".to_owned(),
            format!("class Lamp extends Object within C{}; function F() {{ Far = 1; }}", depth - 1),
        ];
        verdict(&checked(&inner.chain(ends).collect::<Vec<String>>()))
    };
    assert_eq!([chain(20), chain(limits::NESTING + 1)], ["", "note limit-exceeded"]);
}

#[test]
fn word_operators_are_all_known_up_to_the_limit() {
    let class = |count: usize| {
        let declared = lines(count, |at| format!("final operator(20) int Op{at}(int A, int B);"));
        let code = format!("function F(int A) {{ A = A Op{} A; }}", count - 1);
        verdict(&checked(&[format!("class Lamp extends Actor;\n{declared}{code}")]))
    };
    assert_eq!([class(limits::OPERATORS), class(limits::OPERATORS + 1)], ["", "limit-exceeded"]);
}

#[test]
fn a_name_with_very_many_declarers_is_found_far_up() {
    let others = (0..4300).map(|at| format!("class X{at} extends Object; var name W;"));
    let line = (1..80).map(|at| format!("class C{at} extends C{};", at - 1));
    let ends = [
        "class C0 extends Object; var int W;".to_owned(),
        "class Lamp extends C79; function F() { W = 1; W = 'A'; }".to_owned(),
    ];
    let all: Vec<String> = others.chain(line).chain(ends).collect();
    assert_eq!(verdict(&checked(&all)), "type-mismatch");
}

#[test]
fn each_constant_of_a_ring_is_reported() {
    lamp(Ue3).declarations(&[(
        "const Low = High; const High = Low; const Outside = Low;",
        "warning recursive-constant, warning recursive-constant",
    )]);
}

#[test]
fn the_class_that_a_hint_names_does_not_depend_on_the_order_of_files() {
    let (bulb, tube) =
        ("class Bulb extends Actor; var int Watts;", "class Tube extends Actor; var int Watts;");
    let [first, second] = [[bulb, tube], [tube, bulb]]
        .map(|[one, other]| lamp(Ue3).beside(one).beside(other).says("A.Watts = 1;"));
    assert!(first == second && first.contains("Bulb"), "{first}\n{second}");
}

#[test]
fn each_reason_for_an_unchecked_name_is_in_the_report() {
    let (twice, broken) =
        ("struct Box { var int W; };", "class Other extends Actor; var int V W(;");
    for (others, code, expected) in [
        (vec![], "A = Owner;", None),
        (vec![], "local Gone G; G.W = 1;", Some(Gap::AbsentClass)),
        (vec![broken.to_owned()], "Other(A).X = 1;", Some(Gap::BrokenDeclaration)),
        (vec![], "A = `Gone;", Some(Gap::UnreadText)),
        (vec![], "local Font F; F.Size = 1;", Some(Gap::NoScript)),
        (
            ["One", "Two"].map(|name| format!("class {name} extends Actor; {twice}")).to_vec(),
            "local Box B; B.W = 1;",
            Some(Gap::Ambiguous),
        ),
    ] {
        let own = format!("class Lamp extends Actor; function F(Actor A) {{ {code} }}");
        let project = checked(&[vec![own], others].concat());
        let gaps: Vec<Gap> = project.report(project.sources().next().unwrap()).gaps().collect();
        assert_eq!(gaps, Vec::from_iter(expected), "{code}");
    }
}

#[test]
fn an_absent_type_of_a_family_is_no_typo_in_any_case() {
    let lamp =
        lamp(Ue3).beside("class HudB extends Actor; enum ERound { R_A }; struct LootTable {};");
    lamp.wrapped("var … X;", "note missing-classes", &["HudC", "hudc", "esound", "LOOTABLE"]);
    lamp.wrapped("var … X;", "warning unknown-type", &["HddB", "HDDB", "eruond", "LOOTTABBLE"]);
}

#[test]
fn a_syntax_error_does_not_hand_a_types_name_to_its_namesake() {
    let checker = Checker::new(parser(Ue3));
    let own = "class Lamp extends Object; function F(Item V) { V.Count = 1; }";
    for read in [Checker::reference, Checker::reference_on_demand, Checker::script] {
        let game = [
            "class Object;",
            "class Meant extends Object; struct Item { var int Count };",
            "class Other extends Object; struct Item { var int Weight; };",
        ];
        let (game, own) = (game.map(|text| read(&checker, script(text))), script(own));
        let report = checker.project(game.into_iter().chain([checker.script(&own)])).report(&own);
        assert!(
            report.diagnostics().is_empty() && report.gaps().eq([Gap::Ambiguous]),
            "{report:?}"
        );
    }
}

#[test]
fn a_ring_that_does_not_lead_back_to_its_start_is_no_limit() {
    let outers = [
        "Lamp extends Object within B; function F() { Nope = 1; }",
        "B extends Object within C;",
        "C extends Object within B;",
    ];
    assert_eq!(verdict(&checked(&outers.map(|it| format!("class {it}")))), "unknown-variable");
    lamp(Ue3).declarations(&[(
        "state X extends Y { function G() { Nope(); } } state Y extends Z {} state Z extends Y {}",
        "",
    )]);
}

#[test]
fn a_state_or_a_struct_past_a_limit_gets_the_note_and_no_false_report() {
    let structs = lines(80, |at| format!("struct S{} extends S{at} {{}};", at + 1));
    let far = format!("struct S0 extends Vector {{}};\n{structs}function F(S80 V) {{ Log(V); }}");
    let labels = lines(limits::NAMESAKES + 1, |at| format!("state S{at} {{ Far: stop; }}"));
    for text in [far, labels + "state T { Begin: goto 'Far'; }"] {
        let project = checked(&[format!("class Lamp extends Actor;\n{text}")]);
        assert_eq!(verdict(&project), "note limit-exceeded");
    }
}

#[test]
fn a_gap_in_another_class_is_in_the_report_of_the_class_that_meets_it() {
    for (other, code, gap) in [
        ("extends Gone;", "P = O;", Gap::AbsentClass),
        ("extends Actor; var int Ids[Gone];", "O.Ids[9] = 1;", Gap::AbsentClass),
        ("extends Actor; const Ring = Ring;", "P.Health = O.Ring;", Gap::BrokenDeclaration),
    ] {
        let own = format!("class Lamp extends Actor; function F(Pawn P, Other O) {{ {code} }}");
        let project = checked(&[own, format!("class Other {other}")]);
        assert!(project.report(project.sources().next().unwrap()).gaps().eq([gap]), "{code}");
    }
}

#[test]
fn repeats_of_a_patchs_form_share_their_cause_under_strict() {
    let strict = parser(Ue1).levels(unrealscript::Levels::new().strict(true));
    let text = "const Wide = {1 + 1}; var array<int> Ids; function F() { Ids.Add(1); Ids.Add(2); }";
    let project = crate::project(strict, &[text]);
    let later = project.diagnostics().filter(|found| found.code().as_str() == "later-array-method");
    let causes: Vec<String> = later.filter_map(|found| found.cause().map(str::to_owned)).collect();
    assert!(causes.len() == 2 && causes[0] == causes[1], "{causes:?}");
}

#[test]
fn the_word_const_in_a_comment_does_not_change_how_a_script_is_read() {
    let state = "state Lit { function G() { Nope = 1; } function bool H() { … returnn true; } }";
    lamp(Ue2).wrapped(state, "unknown-variable, misspelled-keyword", &["", "/* const A */"]);
}
