//! A game's classes start from their packages' tables, and a script is read when a lookup needs it.

use unrealscript::Dialect::{self, Ue1, Ue3};
use unrealscript::load::{LoadError, internal};
use unrealscript::{Checker, Project, Severity};

use super::Game;
use crate::check_package::check;
use crate::compiled_game::ACTOR;
use crate::package::Member::{Const, Enum, Function, State, Struct, Var};
use crate::package::{Builder, Compression, with_damaged_text};
use crate::{NONE, codes_of};

const DOOR: &str = "class DOOR extends Actor;
const Hinges = 2;
enum ESwing { SWING_In, SWING_Out };
struct Latch { var int Turns; };
var int Width;
function Slam();
final operator(20) int Plus(int A, int B);
state Ajar { Creak: }
";
const KNOB: &str = "class Knob extends Object within Door;\n";
const FAN: &str = "class Fan extends Actor;\nvar int Blades;\n";

fn engine(dialect: Dialect) -> Builder {
    let int = |name| Var("Int", name, 0, 1, "");
    // The package spells some names in another case than the scripts do.
    let door = [
        int("Width"),
        Const("Hinges", "2"),
        Enum("ESwing", &["SWING_In", "SWING_Out"]),
        Struct("latch", vec![int("Turns")]),
        Function("Slam", 0, vec![]),
        Function("Plus_IntInt", 0x1001, vec![]),
        State("Ajar", &["Creak"], vec![]),
    ];
    let interface = |name, extends| format!("interface {name}{extends};\nfunction Open();");
    let package = Builder::new(dialect)
        .class("Actor", "Core.Object", ACTOR, &[int("Health")])
        .class("Door", "Actor", DOOR, &door)
        .script("Knob", "Core.Object", KNOB)
        .script("BrassKnob", "Knob", "class BrassKnob extends Knob;\n")
        .class("Fan", "Actor", FAN, &[int("Blades")]);
    match dialect {
        Ue3 => package.script("Opens", "Core.Interface", &interface("Opens", "")).script(
            "Swings",
            "Opens",
            &interface("Swings", " extends Opens"),
        ),
        _ => package,
    }
}

fn engine_file(dialect: Dialect) -> &'static str {
    if dialect == Ue3 { "UDKGame/CookedPC/Engine.u" } else { "System/Engine.u" }
}

fn game(dialect: Dialect, engine: Vec<u8>, lamp: &str) -> Game {
    Game::new(dialect).with(engine_file(dialect), engine).with("Mod/Classes/Lamp.uc", lamp)
}

fn load(game: &Game) -> (Project, Vec<LoadError>) {
    check(internal::Game::open(Some(&game.path("")), &[]).0, game.path("Mod/Classes/Lamp.uc"))
}

fn damaged(dialect: Dialect, text: &str) -> Vec<u8> {
    with_damaged_text(engine(dialect).bytes(), text)
}

#[test]
fn the_reports_are_those_of_a_game_that_is_read_in_full() {
    let cases: &[(&str, &[&str])] = &[
        ("Actor; var Latch L; var ESwing S; function F() { S = SWING_Out; L.Turns = 1; }", &NONE),
        ("Actor; var Latsh L;", &["unknown-type"]),
        ("Actor; var Dooor D;", &["unknown-type"]),
        ("Actor; function F() { Health = SWING_Up; }", &["unknown-variable"]),
        (
            "Actor; function F(Actor A) { A.Width = 1; A.Slam(); }",
            &["unknown-member", "unknown-function"],
        ),
        ("Actor; function F(Door D) { Health = D; }", &["type-mismatch"]),
        ("Actor; function F(Actor A) { A.GotoState('Ajar'); }", &NONE),
        ("Actor; function F(Actor A) { A.GotoState('Shut'); }", &["unknown-state"]),
        ("Door; function F() { Width = Width Plus Hinges; GotoState('Ajar', 'Creak'); }", &NONE),
        ("Door; function F() { GotoState('Ajar', 'Crack'); }", &["unknown-label"]),
        ("BrassKnob; function F() { Width = 1; Outer.Slam(); }", &NONE),
    ];
    for dialect in [Ue1, Dialect::Ue2, Ue3] {
        for (rest, expected) in cases {
            let lamp = format!("class Lamp extends {rest}");
            let bytes = match dialect {
                Ue3 => engine(dialect).compressed(Compression::Lzo),
                _ => engine(dialect).bytes(),
            };
            let object = "class Object;\nvar Object Outer;\nfinal function GotoState(name To, optional name Label);";
            let game = game(dialect, bytes, &lamp).with(
                &engine_file(dialect).replace("Engine", "Core"),
                Builder::new(dialect).script("Object", "", object).bytes(),
            );
            let (on_demand, errors) = load(&game);
            let in_full = game.project(Checker::default(), &game.script(&lamp));
            let reports = |project: &Project| {
                let all = project.diagnostics();
                Vec::from_iter(all.map(|it| (it.to_string(), it.help().to_owned())))
            };
            assert!(errors.is_empty());
            assert_eq!(codes_of(&on_demand), *expected, "{dialect} {rest}");
            assert_eq!(reports(&on_demand), reports(&in_full), "{dialect} {rest}");
        }
    }
}

#[test]
fn a_class_shows_its_own_text_and_header() {
    let game = game(Ue3, engine(Ue3).compressed(Compression::Zlib), "class Lamp extends Actor;");
    let (project, _) = load(&game);
    let class = |name| project.model().class(name).unwrap();
    assert_eq!((class("Door").name(), class("Door").source().text()), ("DOOR", DOOR));
    assert_eq!(project.class_of(class("Door").source()), Some(class("Door")));
    assert!(class("Knob").header().unwrap().within().is_some());
    assert_eq!(class("BrassKnob").outer(), Some(class("Door")));
    let interfaces = project.model().classes().filter(|class| class.is_interface());
    assert_eq!(Vec::from_iter(interfaces.map(|class| class.name())), ["Opens", "Swings"]);
    assert_eq!(class("Opens").parent(), None);
}

#[test]
fn a_script_that_nothing_needs_is_not_read() {
    let lamp =
        "class Lamp extends Door; var Fan F; var Latsh L; function G() { Helth = SWING_Up; }";
    for dialect in [Ue1, Ue3] {
        let (project, errors) = load(&game(dialect, damaged(dialect, KNOB), lamp));
        assert!(errors.is_empty(), "{errors:?}");
        assert_eq!(codes_of(&project), ["unknown-type", "unknown-variable", "unknown-variable"]);
    }
}

#[test]
fn a_damaged_script_is_a_note_and_makes_its_package_absent() {
    for (text, rest) in [
        (FAN, "Actor; function G(Fan F) { F.Blades = 3; }"),
        (KNOB, "Knob; function G() { Outer.Slam(); }"),
        (DOOR, "Door; function G() { Width = Width Plus Hinges; }"),
        (DOOR, "Actor; var Latch L; function G() { Health = ESwing; }"),
    ] {
        for dialect in [Ue1, Ue3] {
            let lamp = format!("class Lamp extends {rest}");
            let (project, errors) = load(&game(dialect, damaged(dialect, text), &lamp));
            let [error] = &errors[..] else { panic!("{errors:?}") };
            assert_eq!(error.severity(), Severity::Note);
            assert!(error.to_string().contains(".ScriptText` is damaged"), "{error}");
            assert!(project.diagnostics().all(|report| !report.is_error()), "{dialect} {rest}");
            assert!(project.model().class("Actor").is_none());
            assert_eq!(project.absent_packages(), ["Engine"]);
        }
    }
}

#[test]
fn a_damaged_script_fails_a_named_plain_file_always_and_a_folder_when_needed() {
    for (used, in_folder) in [("Door", &[][..]), ("Fan", &[Severity::Error])] {
        let game = game(Ue1, damaged(Ue1, FAN), "");
        let folder = tempfile::tempdir().unwrap();
        let lamp = folder.path().join("Lamp.uc");
        std::fs::write(&lamp, format!("class Lamp extends {used};")).unwrap();
        let severities = |reference| {
            let (_, errors) =
                check(internal::Game::open(None, &[game.path(reference)]).0, lamp.clone());
            Vec::from_iter(errors.iter().map(LoadError::severity))
        };
        assert_eq!(severities("System"), in_folder);
        assert_eq!(severities("System/Engine.u"), [Severity::Error]);
    }
}

#[test]
fn a_named_file_that_is_compressed_is_expanded_only_where_needed() {
    let bytes = with_damaged_text(engine(Ue3).compressed(Compression::Lzo), "class Fan");
    for (parent, failures) in [("Door", 0), ("Fan", 1)] {
        let game = game(Ue3, bytes.clone(), &format!("class Lamp extends {parent};"));
        let named = internal::Game::open(None, &[game.path(engine_file(Ue3))]).0;
        assert_eq!(check(named, game.path("Mod/Classes/Lamp.uc")).1.len(), failures);
    }
}
