use unrealscript::Dialect::{Ue1, Ue2, Ue3};

use super::{IN_227, in_each_generation, lamp};

#[test]
fn t37_an_override_keeps_the_types_and_may_change_other_things() {
    in_each_generation(|lamp| {
        lamp.declarations(&[
            ("simulated singular event Touch(optional Actor Who, coerce out int Force);", ""),
            ("function Touch(Actor Other);", "override-mismatch"),
            ("function Touch(Pawn Other, int Force);", "override-mismatch"),
            ("function bool Touch(Actor Other, int Force);", "override-mismatch"),
            ("static function float Price(int Count);", "override-mismatch"),
            ("state Busy { function Touch(); }", "override-mismatch"),
            ("state Idle { function Yawn(int Long); }", "override-mismatch"),
        ]);
    });
    lamp(Ue2)
        .with("delegate OnDim(int By);")
        .beside("class Spot extends Lamp; function OnDim(int By);")
        .allows(&[""]);
}

#[test]
fn t38_final_static_and_access_are_kept() {
    in_each_generation(|lamp| {
        lamp.declarations(&[
            ("function Sleep(float Seconds);", "override-mismatch"),
            ("function int Price(int Count);", "override-mismatch"),
            ("static function string Hide();", ""),
        ]);
    });
    let narrowed = "protected function Trigger(Actor Other);";
    lamp(Ue1).declarations(&[(narrowed, "warning override-mismatch")]);
    for lamp in [Ue2, Ue3].map(lamp) {
        lamp.declarations(&[(narrowed, "override-mismatch")]);
    }
}

#[test]
fn t39_a_class_has_every_function_of_its_interfaces() {
    let lamp = lamp(Ue3).headed("class Lamp extends Actor implements(Lit);");
    let lamp =
        lamp.beside("interface Lit extends Usable; function Dim(out int By); delegate OnDim();");
    lamp.beside("interface Usable; function Trigger(Actor By);").declarations(&[
        ("function Dim(int By);", ""),
        ("", "interface-mismatch"),
        ("function Dim(float By);", "interface-mismatch"),
    ]);
}

#[test]
fn only_an_interface_can_be_implemented() {
    lamp(Ue3)
        .headed("class Lamp extends Actor implements(Pawn);")
        .gives("interface-mismatch", &[""]);
}

#[test]
fn t40_a_static_function_has_no_instance() {
    in_each_generation(|lamp| {
        let around = "static function Run(Lamp Own) { … }";
        lamp.wrapped(
            around,
            "",
            &[
                "Own.I = default.I + MaxTouching + Price(1); Own.Touch(Own);",
                "Own.I = ArrayCount(Pair);",
            ],
        )
        .wrapped(
            around,
            "instance-in-static",
            &["I = 1;", "Own.I = P.Health;", "Touch(Own);", "super.Touch(Own);"],
        )
        .gives("instance-in-static", &["K.static.Touch(A);"]);
    });
    let named = "static function Link(Lamp Own) { Own.OnDim = Dimmed; Own.N = NameOf(Dimmed); }";
    lamp(Ue3).with("delegate OnDim(); function Dimmed();").declarations(&[(named, "")]);
}

#[test]
fn t41_private_and_protected() {
    let outside = "class Shade extends Object; function Run(Actor A) { A.Guarded = 1; }";
    for lamp in [Ue2, Ue3].map(lamp) {
        lamp.allows(&["I = Guarded + P.Guarded;"])
            .gives("inaccessible-member", &["I = Secret;", "A.Hide(1);"]);
        lamp.clone().beside(outside).gives("inaccessible-member", &[""]);
        lamp.beside("class Shade extends Object within Pawn; function Run() { Guarded = 1; }")
            .allows(&[""]);
    }
    let gauge = "class Gauge extends Object; struct Cell { var private int Own; }; var Cell One; var privatewrite int Level;";
    let lamp3 = lamp(Ue3).beside(gauge).with("var Gauge G;");
    lamp3.allows(&["G.One.Own = G.Level;"]).gives("inaccessible-member", &["G.Level = 1;"]);
    lamp(Ue1).beside(outside).gives("warning inaccessible-member", &[""]);
    lamp(Ue1).allows(&["A.Hide(1);"]);
    lamp(Ue1).beside(outside).beside(IN_227).allows(&[""]);
}

#[test]
fn t42_iterators_and_latent_calls_have_their_places() {
    in_each_generation(|lamp| {
        lamp.gives("misplaced-iterator", &["AllActors(K, A);", "foreach Touch(A) I++;"])
            .gives("warning misplaced-latent-call", &["Sleep(1);"])
            .declarations(&[
                ("state Busy { Begin: while (bOn) Sleep(1); }", ""),
                (
                    "state Busy { Begin: foreach AllActors(K, A) Sleep(1); }",
                    "warning misplaced-latent-call",
                ),
            ]);
    });
}

#[test]
fn break_and_continue_need_a_loop() {
    lamp(Ue2)
        .allows(&[
            "while (bOn) { switch (I) { case 1: continue; default: break; } }",
            "foreach AllActors(K, A) break;",
        ])
        .gives(
            "jump-outside-loop",
            &["break;", "switch (I) { case 1: continue; }", "while (bOn) I++; continue;"],
        );
}

#[test]
fn t43_return_has_a_value_exactly_when_there_is_a_result() {
    in_each_generation(|lamp| {
        lamp.gives("return-mismatch", &["return 1;"]).declarations(&[
            ("function int Count() { return F; } function int Stub() {}", ""),
            ("function int Count() { return; }", "return-mismatch"),
            ("function int Count() { return S; }", "type-mismatch"),
        ]);
    });
    lamp(Ue2).declarations(&[("function int Count() { I++; }", "warning missing-return")]);
    lamp(Ue1).declarations(&[("function int Count() { I++; }", "")]);
}

#[test]
fn t44_constants_cannot_be_written_to() {
    let fixed = "var const array<int> Fixed;";
    for lamp in [Ue2, Ue3].map(lamp) {
        lamp.gives(
            "const-assignment",
            &["Location = V;", "A.Location.X = 1;", "MaxTouching = 1;", "Trace(Location, A);"],
        )
        .gives("not-assignable", &["Price(1)++;", "Run = None;"])
        .declarations(&[("function Run(const int Own) { Own++; }", "const-assignment")]);
    }
    lamp(Ue2).with(fixed).allows(&["Fixed[0] = 1; Fixed.Length = 0; Fixed.Remove(0, 1);"]);
    lamp(Ue2).with(fixed).gives("warning const-assignment", &["Fixed = Ids;"]);
    lamp(Ue3)
        .with(fixed)
        .allows(&["Fixed.AddItem(1); Fixed.Remove(0, 1);"])
        .gives("warning const-assignment", &["Fixed[0] = 1;", "Fixed.Length = 0;"])
        .gives("const-assignment", &["Fixed = Ids;"]);
    lamp(Ue1).gives("warning const-assignment", &["Location = V;"]);
}

#[test]
fn t45_a_delegate_takes_a_function_of_its_signature() {
    let own = "delegate OnTouch(Actor Who, int Force); delegate int OnPrice(int Count);";
    for lamp in [Ue2, Ue3].map(lamp) {
        lamp.with(own)
            .allows(&["OnTouch = None; OnTouch = Touch; OnTouch = P.Touch; OnPrice = K.static.Price; OnTouch(A, 1);"])
            .gives("delegate-mismatch", &["OnTouch = Trigger;", "OnPrice = OnTouch;"])
            .gives("type-mismatch", &["OnTouch = A;"]);
    }
    let lamp = lamp(Ue3).with("var array<delegate<OnDim> > All; delegate int OnDim(int By);");
    lamp.allows(&["local delegate<OnDim> Own; Own = Price; I = Own(1); All.AddItem(Own);"])
        .gives("argument-count", &["local delegate<OnDim> Own; Own();"])
        .gives("delegate-mismatch", &["All.AddItem(Touch);"])
        .gives("unknown-type", &["local delegate<OnDmi> Own; Own();"]);
}

#[test]
fn t46_a_class_replicates_its_own_members_and_ignores_functions() {
    let around = "replication { reliable if (Role == ROLE_Authority) …; }";
    lamp(Ue2)
        .wrapped(around, "", &["I, F"])
        .wrapped(around, "foreign-replication", &["Owner", "Lost"])
        .declarations(&[
            ("replication { reliable if (I) F; }", "type-mismatch"),
            ("state Busy { ignores Touch; }", ""),
            ("state Busy { ignores Tuoch; }", "warning unknown-function"),
        ]);
}

#[test]
fn a_local_that_nothing_names_is_unused() {
    lamp(Ue3)
        .gives("warning unused-local", &["local int Own;", "local int Own; Self.I = 1; /* Own */"])
        .allows(&[
            "local int Own; Own = 1;",
            "local int Own; `logd(Own);",
            "local int Own;\n`if(`LATER)\nOwn = 1;\n`endif\n",
        ]);
}

#[test]
fn t44_no_modifier_guards_an_array_that_is_passed_whole() {
    let own = "var const array<int> Fixed; var Shelf Own; function Fill(out array<int> List); function array<int> All();";
    let shelf = "class Shelf extends Object; var protectedwrite array<int> Slots; var privatewrite int Count;";
    lamp(Ue2).with(own).beside("class Shelf extends Object;").allows(&["Fill(Fixed);"]);
    lamp(Ue3)
        .with(own)
        .beside(shelf)
        .allows(&["Fill(Fixed);", "Fill(Own.Slots);", "Own.Slots.Remove(0, 1);"])
        .gives("warning inaccessible-member", &["Own.Slots[0] = 1;"])
        .gives("inaccessible-member", &["Own.Slots = Ids;", "Own.Count = 1;"])
        .gives("out-argument", &["Fill(All());"]);
}

#[test]
fn t45_ue2_does_not_look_up_the_name_that_a_delegate_is_given() {
    lamp(Ue2).with("delegate OnDim();").gives("warning unknown-function", &["OnDim = Nowhere;"]);
    lamp(Ue3).with("delegate OnDim();").gives("unknown-variable", &["OnDim = Nowhere;"]);
}

#[test]
fn t46_only_the_last_replication_block_counts() {
    let block = |name: &str| format!("replication {{ reliable if (bOn) {name}; }}\n");
    lamp(Ue2).declarations(&[
        (&(block("Gone") + &block("I")), "warning duplicate-replication"),
        (&(block("I") + &block("Gone")), "warning duplicate-replication, foreign-replication"),
    ]);
}

#[test]
fn an_unknown_word_before_a_functions_name_may_be_a_modifier() {
    lamp(Ue1).declarations(&[
        ("function InMenus Run() { if (bOn) return; I++; }", "note missing-classes"),
        ("function InMenus Trigger(Actor Other) { I++; }", "note missing-classes"),
        (
            "function Shade Run() { if (bOn) return; return None; }",
            "note missing-classes, return-mismatch",
        ),
        ("function Pawn Run() { return; }", "return-mismatch"),
    ]);
}

#[test]
fn t45_a_number_passed_for_a_delegate_builds() {
    lamp(Ue3)
        .with("delegate OnDim(); function Watch(optional delegate<OnDim> Handler);")
        .gives("warning type-mismatch", &["Watch(2);"])
        .gives("type-mismatch", &["Watch(I);", "Watch(A);"]);
}
