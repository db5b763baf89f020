use unrealscript::Dialect::{Ue1, Ue2, Ue3};
use unrealscript::{Checker, Source};

use super::{IN_227, game, in_each_generation, lamp, verdict};

#[test]
fn t1_a_bare_name_is_sought_in_locals_the_state_parents_and_outer_classes() {
    in_each_generation(|lamp| {
        lamp.allows(&["local int Own; Own = I; A = Owner; N = Name;"])
            .gives(
                "unknown-variable",
                &["I = Helth;", "Health = 1;", "Lost = 1; Lost = Lost;", "A = Pawn;"],
            )
            .gives("unknown-function", &["Tuoch(A);", "Yawn();", "I = Ids(0, 1);"])
            .declarations(&[
                ("state Idle { function Run() { Yawn(); } }", ""),
                ("state Dozing extends Idle { function Run() { Yawn(); } }", ""),
                ("state Busy { function Run() { Yawn(); } }", "unknown-function"),
                ("state Dozing extends Idel {}", "unknown-state"),
            ]);
    });
    let inner = lamp(Ue3).headed("class Lamp extends Object within Shade;");
    inner
        .beside("class Shade extends Object within Pawn; var int Tint;")
        .allows(&["I = Tint + Health;"]);
}

#[test]
fn t2_a_member_is_sought_in_the_class_before_the_dot() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "P.Health = A.MaxTouching;",
            "P.Mood = P.EMood.MOOD_Calm;",
            "N = K.Name; bOn = K.IsA('A');",
        ])
        .gives(
            "unknown-member",
            &["P.Helth = 1;", "I = A.Health;", "F = V.W;", "I = I.X;", "A = K.Owner;"],
        )
        .gives("unknown-function", &["P.Tuoch(A);", "K.Price(1);"]);
    });
    lamp(Ue2)
        .beside("class Shade extends Object within Pawn;")
        .with("var Shade Own;")
        .allows(&["I = Own.Health;"]);
}

#[test]
fn the_help_names_the_nearest_name_or_the_missing_cast() {
    let lamp = lamp(Ue2);
    assert_eq!(
        lamp.says("A = null;"),
        "there is no variable `null` here; no object is written `None`"
    );
    assert_eq!(lamp.says("P.Helth = 1;"), "`Pawn` has no member `Helth`; did you mean `Health`?");
    assert_eq!(
        lamp.says("local int Count; Cuont = 1;"),
        "there is no variable `Cuont` here; did you mean `Count`?"
    );
    assert_eq!(
        lamp.says("I = A.Health;"),
        "`Actor` has no member `Health`; `Pawn` has one; cast to it first: `Pawn(…).Health`"
    );
    assert_eq!(lamp.says("P = A;"), "expected `Pawn`, and this is `Actor`; cast it: `Pawn(A)`");
    assert_eq!(
        lamp.says("if (P) I = 1;"),
        "a condition must be `bool`, and this is `Pawn`; write `P != None`"
    );
    assert_eq!(
        lamp.says("K.Price(1);"),
        "`class<Actor>` has no member `Price`; this is a class, not an object; write `.static.Price`"
    );
    assert_eq!(
        lamp.says("Touch();"),
        "`Touch` takes 1 to 2 arguments, not 0; its parameters are `(Actor Other, optional int Force)`"
    );
}

#[test]
fn t3_hiding_is_allowed_and_repeating_is_not() {
    in_each_generation(|lamp| {
        lamp.allows(&["local string I; I = S;"]).declarations(&[
            ("var int Owner, Touch; function Run() { I = Owner + Touch; Touch(A); }", ""),
            ("function Run(int Own, int Own);", "duplicate-local"),
            ("function Run(int Own) { local string OWN; Own = S; }", "duplicate-local"),
        ]);
    });
}

#[test]
fn t4_a_cast_or_a_call() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "local Pawn Pawn; Pawn = Pawn(A);",
            "Trigger(A).bArmed = true;",
            "Trigger(P);",
            "A.Trigger(A);",
        ])
        .gives("unknown-member", &["A.Trigger(A).bArmed = true;"])
        .gives("unknown-variable", &["A = Engine.Pawn;"]);
    });
}

#[test]
fn t5_before_ue3_a_value_needs_its_enum_to_be_expected() {
    for lamp in [Ue1, Ue2].map(lamp) {
        lamp.allows(&[
            "P.Mood = MOOD_Calm;",
            "bOn = P.Mood == MOOD_Calm;",
            "switch (P.Mood) { case MOOD_Calm: }",
            "I = EMood.MOOD_Calm;",
        ])
        .gives("warning unqualified-enum-value", &["I = MOOD_Calm;", "bOn = ROLE_None == Role;"])
        .gives("unknown-enum-value", &["P.Mood = MOOD_Clam;", "Role = ERole.Boss;"]);
    }
}

#[test]
fn t6_in_ue3_values_are_global_and_the_expected_enum_comes_first() {
    let lamp = lamp(Ue3).with("enum EAct { Touch, MOOD_Calm, Bright }; var EAct Act;");
    lamp.allows(&[
        "I = MOOD_Angry;",
        "I = Pair[MOOD_Angry];",
        "Act = Touch;",
        "Act = MOOD_Calm; P.Mood = MOOD_Calm;",
    ])
    .gives("unknown-enum-value", &["Act = Brihgt;"]);
}

#[test]
fn t7_t8_types_are_sought_in_the_class_and_then_everywhere() {
    in_each_generation(|lamp| {
        lamp.complete().declarations(&[
            ("var Hit Own; var Pawn.EMood Mood; var Engine.Pawn Other; function Run() { Mood = EMood(I); }", ""),
            ("var Nowhere Own;", "unknown-type"),
            ("var class<Nowhere> Own;", "unknown-type"),
            ("function Run() { K = class'Nowhere'; }", "unknown-type"),
        ]);
    });
    let twins =
        lamp(Ue3).complete().beside("class One extends Object; struct Twin { var int X; };");
    let twins = twins.beside("class Two extends Object; struct Twin { var int Y; };");
    twins.with("var EMood Mood; var Twin Own;").allows(&["Mood = MOOD_Calm; Own.X = Own.Y;"]);
}

#[test]
fn t9_a_constant_is_its_literal_in_the_whole_class() {
    in_each_generation(|lamp| {
        let lamp = lamp.with("const Title = \"Lamp\"; function Other() { const Inner = 2; }");
        let lamp = lamp.beside("class Spot extends Lamp; function Use() { I = Inner; }");
        lamp.allows(&["S = Title; I = Inner;"]).gives("type-mismatch", &["I = Title;"]);
    });
    let lamp = lamp(Ue3)
        .headed("class Lamp extends Actor implements(Lit);")
        .beside("interface Lit; const Lux = 1;");
    lamp.allows(&["I = K.const.MaxTouching + class'Lit'.const.Lux;"])
        .gives("unknown-variable", &["I = Lux;"]);
}

#[test]
fn t10_super_and_global() {
    in_each_generation(|lamp| {
        lamp.allows(&["super.Touch(A);", "super(Actor).Touch(A);", "global.Touch(A);"])
            .gives(
                "unknown-function",
                &["super.Run();", "super(Object).Touch(A);", "global.Yawn();"],
            )
            .gives("warning unknown-type", &["super(Atcor).Touch(A);"])
            .declarations(&[(
                "state Idle { function Yawn() { super.Yawn(); super.Touch(A); } }",
                "",
            )]);
    });
    lamp(Ue2)
        .allows(&["super(Pawn).Touch(A);"])
        .gives("unknown-function", &["super(Pawn).Run();"])
        .gives("note missing-classes", &["super(Shade).Run();"]);
    lamp(Ue3).gives("warning unknown-type", &["super(Pawn).Touch(A);"]);
    assert!(lamp(Ue3).says("super(Idel).Yawn();").ends_with("did you mean `Idle`?"));
    lamp(Ue3).declarations(&[("state Busy { function Run() { super(Idle).Yawn(); } }", "")]);
    lamp(Ue3).headed("class Lamp extends Object within Pawn;").allows(&["super.Touch(A);"]);
}

#[test]
fn t11_defaults_and_static_functions_follow_a_class_or_an_object() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "A = K.default.Owner;",
            "P.default.Health = K.static.Price(1) + P.static.Price(1);",
            "default.I = 1;",
        ])
        .gives("unknown-member", &["I = K.default.Health;", "I = default.Lost;"]);
    });
}

#[test]
fn t12_a_class_may_share_its_name_with_one_of_another_package() {
    let twin = "class Pawn extends Engine.Pawn; var int Armor;";
    let lamp = lamp(Ue2).beside(twin).with("var Engine.Pawn Stock;");
    lamp.allows(&["I = P.Armor + P.Health; Stock = P;"])
        .gives("unknown-member", &["I = Stock.Armor;"]);
}

#[test]
fn a_checked_script_replaces_the_reference_of_its_package_and_name() {
    let checker = Checker::new(crate::parser(Ue3));
    let own = [
        Source::new(
            "Patch/engine/Classes/Pawn.uc",
            "class Pawn extends Actor; enum EMood { MOOD_Calm }; var int Armor;",
        ),
        Source::new(
            "Mod/Classes/Lamp.uc",
            "class Lamp extends Pawn; function Run(EMood M) { Armor = MOOD_Calm; Health = M.X; }",
        ),
    ];
    let project = checker.project(
        game(|own| checker.reference(own)).into_iter().chain(own.map(|own| checker.script(own))),
    );
    assert_eq!(verdict(&project), "unknown-variable, unknown-member");
    assert_eq!(project.model().classes().filter(|class| class.name() == "Pawn").count(), 1);
    assert!(project.model().class("Pawn").unwrap().var("Armor").is_some());
}

#[test]
fn t13_dependson_is_never_demanded_but_must_exist() {
    let lamp =
        lamp(Ue3).complete().beside("class Shade extends Object; struct Tint { var int Hue; };");
    lamp.declarations(&[("var Tint Own;", "")]);
    lamp.headed("class Lamp extends Actor dependson(Nowhere);")
        .declarations(&[("", "unknown-type")]);
}

#[test]
fn t14_t15_classes_without_source() {
    in_each_generation(|lamp| {
        let lamp = lamp.complete().with("var Viewport View; var Player Own; var Font Face;");
        lamp.allows(&[
            "Hum = Sound'Pack.Hum'; O = Hum; Hum = Sound(O);",
            "Own = View; I = View.Rate + Face.Unlisted;",
            "N = GetEnum(enum'ERole', 0);",
        ])
        .gives(
            "type-mismatch",
            &[
                "Hum = O;",
                "I = Hum;",
                "A = Hum;",
                "local Texture Skin; Skin = Hum;",
                "local Mesh Shape; Shape = Hum;",
            ],
        );
    });
}

#[test]
fn t18_outer_class_and_self_have_narrow_types() {
    let lamp = lamp(Ue2).with("var class<Lamp> Own; var class<Pawn> Theirs;");
    lamp.allows(&["Own = Class; Theirs = P.Class; A = Self;"])
        .gives("type-mismatch", &["Theirs = Class;", "P = Self;", "A = Outer;"]);
    lamp.headed("class Lamp extends Object within Pawn;").allows(&["P = Outer; Outer.Touch(A);"]);
}

#[test]
fn t47_unreal_227_finds_static_functions_anywhere() {
    let lamp = lamp(Ue1).beside(
        "class Tools extends Object; const Most = 3; static function int Half(int X, int Y);",
    );
    lamp.gives("unknown-function", &["I = Half(1, 2);"]).gives("unknown-variable", &["I = Most;"]);
    lamp.beside(IN_227)
        .allows(&["I = Half(Most, 2);", "R = rotang(0, 90, 0);"])
        .gives("warning unknown-function", &["Lost();"]);
}

#[test]
fn states_and_labels() {
    in_each_generation(|lamp| {
        let lamp = lamp.beside("class Spot extends Lamp; state Below {} state Idle { Later: }");
        lamp.allows(&[
            "GotoState('Idle', 'Begin');",
            "GotoState('Below');",
            "GotoState('');",
            "goto Done; Done:",
        ])
        .gives("warning unknown-state", &["GotoState('Idel');"])
        .gives("warning unknown-label", &["GotoState('Idle', 'Begun');"])
        .gives("unknown-label", &["goto Done;"])
        .declarations(&[
            ("state Idle { Again: goto 'Begin'; goto 'Later'; goto('Again'); }", ""),
            ("state Idle { Again: goto 'Agian'; }", "warning unknown-label"),
        ]);
    });
}

#[test]
fn a_class_is_named_like_its_file() {
    let check = |path: &str| {
        verdict(&Checker::default().check([Source::new(path, "class Lamp extends Object;")]))
    };
    assert_eq!(
        ["LAMP.uc", "Lamp.old.uc", "Notes.txt", "Lantern.uc"].map(check),
        ["", "", "", "class-name-mismatch"]
    );
}

#[test]
fn what_is_knowable_has_a_type() {
    let twins = lamp(Ue3).beside("class One extends Object; enum ESide { SIDE_Left };");
    let twins = twins
        .beside("class Two extends Object; enum EHand { SIDE_Left };")
        .with("var class<Viewport> Own;");
    twins
        .allows(&["I = Pair[SIDE_Left];", "I = Own.default.Unlisted;"])
        .gives("type-mismatch", &["S = SIDE_Left;", "S = Own.default.Rate;"]);
}

#[test]
fn a_parent_or_a_limit_is_of_the_right_kind() {
    in_each_generation(|lamp| {
        let wrong = [
            "var class<Vector> Kind;",
            "var class<int> Kind;",
            "struct Slot extends Pawn { var int Id; };",
            "enum EGear { G_Low }; var class<EGear> Kind;",
        ];
        lamp.wrapped("…", "warning unknown-type", &wrong);
        lamp.clone().complete().wrapped("…", "unknown-type", &wrong);
        lamp.wrapped(
            "…",
            "",
            &["var class<Pawn> Kind;", "struct Slot extends Vector { var int Id; };"],
        );
        lamp.clone().headed("class Lamp extends Vector;").complete().wrapped(
            "…",
            "unknown-type",
            &[""],
        );
        lamp.headed("class Lamp;").complete().wrapped("…", "warning missing-parent", &[""]);
    });
}
