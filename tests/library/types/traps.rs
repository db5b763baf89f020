//! The compilers' limits and the engine's traps, with their near misses.

use unrealscript::Dialect::{Ue1, Ue2, Ue3};
use unrealscript::{Checker, Levels, Source};

use super::{Lamp, in_each_generation, lamp, verdict};
use crate::parser;

#[test]
fn sizes_that_a_compiler_refuses() {
    let members = "struct Wide { var float A[32], B[32]; }; var Wide Box; var int Many[64], Few[63]; var string Texts[40];";
    lamp(Ue1)
        .with(members)
        .gives("oversized-member", &["I = Lamp(A).Many[0];", "F = Lamp(A).Box.A[0];", "I = class'Lamp'.default.Many[0];"])
        .allows(&["I = Self.Many[0]; F = Box.A[0]; I = Lamp(A).Few[0]; S = Lamp(A).Texts[0]; I = ArrayCount(Lamp(A).Many);"]);
    lamp(Ue2).with(members).allows(&["I = Lamp(A).Many[0];"]);
    in_each_generation(|lamp| {
        lamp.declarations(&[
            ("var int Big[2049];", "warning huge-static-array"),
            ("var int Big[2048];", ""),
            ("function Take(int X[3]); function Run() { Take(Pair); }", "type-mismatch"),
            ("function Take(int X[2]); function Run() { Take(Pair); }", ""),
        ]);
    });
}

#[test]
fn headers() {
    let parameters = |count| {
        format!(
            "function Set({});",
            Vec::from_iter((0..count).map(|at| format!("int X{at}"))).join(",")
        )
    };
    lamp(Ue2).declarations(&[
        (&parameters(17), "too-many-parameters"),
        (&parameters(16), ""),
        ("static final preoperator int Twice(int X) { return X + X; }", ""),
        ("state Busy { Begin: stop; };", "warning semicolon-after-state"),
        ("state Busy { function Run(); };", ""),
        ("state Trigger {}", "warning state-named-like-function"),
        ("state Idle {}", ""),
        ("struct Box { var() int Width; }; /* a */ /* b */ // c *//* d", ""),
        ("function array<int> Get(); function Run() { Get(); }", "warning dropped-result"),
        ("function array<int> Get(); function Run() { Ids = Get(); Price(1); }", ""),
        ("singular function One(); singular function Two() { Lamp(A).One(); }", ""),
        ("var config int Watts;", ""),
        ("function Run(int Price) { I = Price(Price); }", "warning hidden-function"),
        ("function Run(int Price) { I = A.Price(Price); }", ""),
    ]);
    lamp(Ue3).declarations(&[
        (&parameters(17), ""),
        ("state Busy { Begin: stop; };", ""),
        ("var repretry Vector Aim; var native serializetext int Count;", ""),
        ("var deprecated int Old; function Run() { N = NameOf(Old); }", ""),
        ("var globalconfig int Watts;", "missing-config-file"),
    ]);
    let child = lamp(Ue3)
        .headed("class Lamp extends Light;")
        .beside("class Light extends Actor config(Game);");
    child.declarations(&[("var config int Watts;", "")]);
    lamp(Ue3)
        .headed("class Lamp extends Absent;")
        .declarations(&[("var config int Watts;", "note missing-classes")]);
}

#[test]
fn a_function_hides_a_variable_in_ue1() {
    let with_player = |dialect| {
        lamp(dialect)
            .beside("class Guest extends Actor; function Name(string Text);")
            .with("var Guest Who;")
    };
    with_player(Ue1)
        .gives("type-mismatch", &["N = Who.Name;"])
        .allows(&["Who.Name(S); A = Who; N = A.Name;"]);
    with_player(Ue2).allows(&["N = Who.Name;"]);
}

#[test]
fn replication() {
    lamp(Ue3).with("var repnotify int Watts;").declarations(&[
        ("", "warning unreplicated-notify"),
        ("replication { if (bOn) I; }", "warning unreplicated-notify"),
        ("replication { if (bOn) I, Watts; }", ""),
        ("replication { if (bOn) Wats; }", "foreign-replication"),
        ("replication { if (bOn) Watts; if (I > 0) watts; }", "replicated-twice"),
    ]);
}

#[test]
fn ue2_fails_for_a_line_of_defaults_that_names_nothing() {
    let subobject = |line| format!("Begin Object Class=Lamp Name=Own\n{line}\nEnd Object");
    for (dialect, level) in [(Ue2, ""), (Ue3, "warning ")] {
        lamp(dialect)
            .with("delegate OnDim(); function Dimmed();")
            .defaults(
                &format!("{level}unknown-function"),
                &["OnDim=Dimed", "OnDim=Lamp.Dimed", &subobject("OnDim=Dimed")],
            )
            .defaults(
                &format!("{level}index-out-of-bounds"),
                &["Pair(2)=1", &subobject("Pair(2)=1")],
            )
            .defaults(
                "",
                &[
                    "OnDim=None",
                    "OnDim=Lamp.Dimmed",
                    &subobject("OnDim=Dimmed"),
                    &subobject("OnDim=Own.Whatever"),
                ],
            );
    }
}

#[test]
fn a_mistyped_macro_is_an_error_where_all_are_given() {
    let (typo, include) = (
        "`define WATTS 60\nconst Watts = `WATS;",
        "`include(Absent.uci)\n`define WATTS 60\nconst Watts = `WATS;",
    );
    lamp(Ue3).declarations(&[(typo, "note missing-macros")]);
    lamp(Ue3).complete().declarations(&[
        (typo, "unknown-macro"),
        (include, "note missing-macros"),
        ("const Watts = `OTHER;", "note missing-macros"),
    ]);
}

#[test]
fn names_in_quotes() {
    let members = "var string PawnClassName, Hint; var Lamp Next; var config int Watts;
        native function SetTimer(float Rate, optional name inTimerFunc, optional Object inObj);
        static function AddSetting(string Group, string PropertyName); function Pop();";
    lamp(Ue2)
        .with(members)
        .beside("class Bulb extends Lamp; function Burn();")
        .gives(
            "warning unknown-quoted-name",
            &[
                "O = DynamicLoadObject(\"Engine.Nothing\", class'Class');",
                "PawnClassName = \"Mod.Lmap\";",
                "PawnClassName = \"Engine.Lamp\";",
                "SetTimer(1, 'Bang');",
                "SetTimer(1, 'Popp', Next);",
                "AddSetting(\"Game\", \"Wats\");",
            ],
        )
        .allows(&[
            "O = DynamicLoadObject(\"Engine.Pawn\", class'Class'); O = DynamicLoadObject(\"Engine.Shade\", class'Texture');",
            "PawnClassName = \"Other.Nothing\"; PawnClassName = \"Mod.NotGiven\"; Hint = \"Engine.Nothing\";",
            "SetTimer(1, 'Pop'); SetTimer(1, 'Burn'); SetTimer(1, 'Yawn'); SetTimer(1, 'Pop', A); SetTimer(1, '');",
            "AddSetting(\"Game\", \"Watts\");",
        ])
        .defaults("warning unknown-quoted-name", &["PawnClassName=\"Engine.Pwan\""])
        .defaults("", &["PawnClassName=\"Engine.Pawn\"", "Hint=\"Engine.Pwan\""]);
}

#[test]
fn overrides_that_the_engine_relies_on() {
    let mutator = "class Mutator extends Actor; var Mutator NextMutator; function ModifyPlayer(Pawn Other); event PostNetReceive();";
    lamp(Ue2)
        .headed("class Lamp extends Mutator;")
        .beside(mutator)
        .wrapped(
            "function ModifyPlayer(Pawn Other) { … }",
            "warning broken-chain",
            &["", "P = Other;"],
        )
        .wrapped(
            "function ModifyPlayer(Pawn Other) { … }",
            "",
            &[
                "Super.ModifyPlayer(Other);",
                "if (NextMutator != None) NextMutator.ModifyPlayer(Other);",
            ],
        )
        .declarations(&[
            ("function Mutate(string Text) { S = Text; }", ""),
            ("event PostNetReceive() { I++; }", "warning not-simulated"),
            ("simulated event PostNetReceive() { I++; }", ""),
        ]);
    lamp(Ue2).declarations(&[("function ModifyPlayer(Pawn Other) { P = Other; }", "")]);
    let alone = lamp(Ue2).headed("class Lamp extends Mutator;");
    alone.declarations(&[(
        "function Mutate(string Text) { S = Text; }",
        "note missing-classes, warning broken-chain",
    )]);
}

#[test]
fn a_comment_that_silences_nothing() {
    let checker =
        Checker::new(parser(Ue3).levels(Levels::new().warn("unused-allow".parse().unwrap())));
    Lamp { checker, ..lamp(Ue3) }
        .gives(
            "warning unused-allow",
            &[
                "I = 1; // uscript: allow(self-assignment)\n",
                "I = I; // uscript: allow(self-assignment, no-effect)\n",
            ],
        )
        .allows(&[
            "I = I; // uscript: allow(self-assignment)\n",
            "I = 1; // uscript: allow(unread-value)\n",
        ]);
}

#[test]
fn localisation_files() {
    let verdict_of = |name: &str, text: &str| {
        let mut project = lamp(Ue2).with("var localized string Title, Hints[2];").project("");
        project.add_config_by_name(Source::new(name, text));
        verdict(&project)
    };
    for (text, wanted) in [
        (
            "[Lamp]\nTitle=\"Lamp\"\nHints[1]=Say \"on\nClassCaption=Lamp\n[Errors]\nAny=thing\nstray",
            "",
        ),
        ("[Lamp]\nTitel=\"Lamp\"", "warning unknown-config-key"),
        ("[Lamp]\nS=\"Lamp\"", "warning unknown-config-key"),
        ("[Lamp]\nTitle=\"Lamp", "warning malformed-config-line"),
        ("[Lamp]\nTitle=A\nTitle=B", "warning duplicate-key"),
        ("[Lmap]\nTitle=A", "warning unknown-config-section"),
        (
            "[Public]\nObject=(Name=Mod.Lamp,Class=Class,MetaClass=Engine.Actor)\nObject=(Name=Mod.Lmap,Class=Texture)",
            "",
        ),
        (
            "[Public]\nObject=(Name=Mod.Lmap,Class=Class,MetaClass=Engine.Actor)",
            "warning unknown-quoted-name",
        ),
        (
            "[Public]\nObject=(Name=Mod.Lamp,Class=Class,MetaClass=Engine.Actr)",
            "warning unknown-quoted-name",
        ),
        ("[Public]\nObject=(Name=Mod.Lamp,Class=Class", "warning malformed-config-line"),
    ] {
        assert_eq!(
            [verdict_of("Mod.int", text), verdict_of("MOD.DET", text)],
            [wanted; 2],
            "{text}"
        );
    }
    assert_eq!(verdict_of("Other.int", "[Lamp]\nTitel=A"), "");
}
