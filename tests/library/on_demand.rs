//! References that are read when they are first needed. `types` runs each of its cases that way too.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use unrealscript::{Checker, Dialect, Includes, Parser, Project, Source};

use crate::{NONE, codes_of, parser};

const ROOTS: [&str; 2] =
    ["class Object; final function GotoState(name S);", "class Actor extends Object;"];

fn project(checker: &Checker, game: &[&str], lamp: &str) -> Project {
    let game = ROOTS.iter().chain(game).map(|&text| checker.reference_on_demand(text));
    checker.project(game.chain([checker.script(lamp)]))
}

#[test]
fn a_type_or_value_is_found_however_it_is_declared() {
    let checker = Checker::new(parser(Dialect::Ue3)).complete(true);
    for (declared, size) in [
        ("eNuM /* } */ Far { F_A, // }\n F_B };", "F_B"),
        ("var() enum Far { F_A, F_B } Mode;", "F_MAX"),
        ("enum Far { F_A<ToolTip=a } b>, F_B };", "F_B"),
        ("enum Far<ToolTip=x> { F_A, F_B };", "F_B"),
        ("`define Kind(x) enum Far { `{x}_A, `{x}_B };\n`Kind(F)", "F_B"),
        ("`define More , F_B\nenum Far { F_A `More };", "F_B"),
        (
            "struct {FFar<int>} native Far extends Near { var int X; }; struct Near { var int Y; };",
            "1",
        ),
        ("struct Outer { struct\n// a comment\nFar { var int X; }; var Far Y; };", "1"),
    ] {
        let other = format!("class Other extends Object;\n{declared}");
        let lamp = format!("class Lamp extends Actor; var Far A[{size}];");
        let project = project(&checker, &[&other], &lamp);
        assert!(project.diagnostics().all(|own| !own.is_error()), "{declared}");
        let var = project.model().class("Lamp").unwrap().var("A").unwrap();
        assert_eq!(var.size(), Some(if size == "F_MAX" { 2 } else { 1 }), "{declared}");
    }
}

#[test]
fn an_operator_a_subclasses_state_and_a_broken_parent_count() {
    let checker = Checker::new(parser(Dialect::Ue2)).complete(true);
    let game = [
        "class Base extends Actor; final operator(20) int Plus(int A, int B);",
        "class Heir extends Base; auto state(Moves) Idle {}",
        "class Broken extends Actor; var int Lost Found(;",
    ];
    let lamp = "class Lamp extends Base; function F(int A, Base B, Broken C)
        { A = A Plus A; B.GotoState('Idle'); C.Unseen = 1; }";
    assert_eq!(codes_of(&project(&checker, &game, lamp)), NONE);
    let wrong = lamp.replace("'Idle'", "'Busy'").replace("C.Unseen", "B.Unseen");
    assert_eq!(codes_of(&project(&checker, &game, &wrong)), ["unknown-state", "unknown-member"]);
}

#[test]
fn a_member_is_found_far_up_a_line_of_references() {
    let line = (1..200).map(|at| format!("class C{at} extends C{}; var int V{at};", at - 1));
    let line: Vec<String> =
        line.chain(["class C0 extends Actor; var name V5;".to_owned()]).collect();
    let line: Vec<&str> = line.iter().map(String::as_str).collect();
    let lamp = "class Lamp extends C199; function F() { V5 = V199; V200 = 1; }";
    assert_eq!(codes_of(&project(&Checker::default(), &line, lamp)), ["unknown-variable"]);
}

#[test]
fn a_class_that_nothing_needs_is_not_read() {
    /// Each reading of a script with a macro asks for the globals.
    struct Counter(Arc<AtomicUsize>);

    impl Includes for Counter {
        fn find(&self, _: &Source, _: &str) -> Option<Source> {
            None
        }

        fn globals(&self, _: &Source) -> Vec<Source> {
            self.0.fetch_add(1, Relaxed);
            Vec::new()
        }
    }

    let readings = Arc::<AtomicUsize>::default();
    let checker =
        Checker::new(Parser::new().dialect(Dialect::Ue3).includes(Counter(readings.clone())));
    let other = "class Other extends Object; var int W; function F() { `assert(true); }";
    for (code, expected) in [("O = None;", 0), ("O.W = 1;", 1)] {
        let lamp = format!("class Lamp extends Actor; var Other O; function F() {{ {code} }}");
        let project = project(&checker, &[other], &lamp);
        readings.store(0, Relaxed);
        assert_eq!((codes_of(&project).len(), readings.load(Relaxed)), (0, expected), "{code}");
    }
}

#[test]
fn a_mod_does_not_outvote_a_sample_of_its_game() {
    let checker = Checker::default();
    let game = (0..1000).map(|at| format!("class G{at}; var int A<ToolTip=a>;"));
    let own = (0..200).map(|at| format!("class M{at} placeable;\n#exec OBJ LOAD FILE=A"));
    let game = game.map(|text| checker.reference_on_demand(text));
    assert_eq!(
        checker.project(game.chain(own.map(|text| checker.script(text)))).dialect(),
        Dialect::Ue3
    );
}
