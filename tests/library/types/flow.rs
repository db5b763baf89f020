//! The rules about paths, and the plain slips.

use unrealscript::{Checker, Code, Dialect, Levels};

use super::{Lamp, in_each_generation, lamp};
use crate::parser;

fn asking_for(code: Code) -> Lamp {
    let checker = Checker::new(parser(Dialect::Ue3).levels(Levels::new().warn(code)));
    Lamp { checker, ..lamp(Dialect::Ue3) }
}

#[test]
fn an_object_that_is_surely_none() {
    in_each_generation(|lamp| {
        lamp.gives(
            "warning accessed-none",
            &[
                "local Actor X; X.Touch(A); X.Touch(A);",
                "local Actor X; if (bOn) X = A; else O = X.Owner;",
                "local Actor X; X = A; X = None; X.Owner = A;",
                "local class<Actor> X; I = X.static.Price(1);",
                "if (A == None) A.Touch(A);",
                "if (A == None && A.Role == ROLE_None) return;",
                "if (None != A || Self.a.Owner != None) return;",
                "if (!(A != None)) { Log(\"lost\"); O = A.Owner; }",
                "if (A.Owner != None) return; O = A.Owner.Owner;",
                "if (Pawn(A) == None) O = Pawn(A).Owner;",
                "if (Touching[I] == None) O = Touching[I].Owner;",
                "local Actor X; for (X = A; X != None; X = X.Owner) I++; O = X.Owner;",
                "local Actor X; X = A; if (X == None) { Touch(A); O = X.Owner; }",
            ],
        )
        .allows(&[
            "local Actor X; if (bOn) X = A; O = X.Owner;",
            "local Actor X; while (bOn) { if (I > 0) O = X.Owner; X = A; }",
            "local Actor X; foreach AllActors(class'Actor', X) O = X.Owner;",
            "local Actor X; if (Trace(V, X)) O = X.Owner;",
            "local Hit X; X.Damage = 1; I = X.Damage;",
            "local Actor X; I = ArrayCount(X.Touching);",
            "local Actor X; if (X != None) O = X.Owner;",
            "if (A == None || A.Owner == None) return;",
            "if (A == None) A = Owner; O = A.Owner;",
            "if (A == None) { Touch(A); O = A.Owner; }",
            "if (Touching[I] == None) { I++; O = Touching[I].Owner; }",
            "local Actor X; Again: if (bOn) O = X.Owner; X = A; if (I++ < 2) goto Again;",
            "local Actor X; switch (I) { case 0: X = A; case 1: O = X.Owner; }",
        ]);
    });
    lamp(Dialect::Ue3)
        .gives("warning accessed-none", &["O = A == None ? A.Owner : A;"])
        .allows(&["O = A == None ? A : A.Owner;"])
        .gives("unknown-variable", &["local Actor Other; Othr = A; O = Other.Owner;"])
        .gives("note missing-macros", &["local Actor X; `Fill(X); O = X.Owner;"]);
    assert_eq!(
        lamp(Dialect::Ue2).says("if (A == None) O = A.Owner;"),
        "`A` is always `None` here; check the `==`, `!=`, `&&` and `||` of the test"
    );
}

#[test]
fn a_loop_that_cannot_end() {
    in_each_generation(|lamp| {
        lamp.gives(
            "warning endless-loop",
            &[
                "local int X, Y; for (X = 0; X < 4; Y++) I += X;",
                "local int X; for (X = 4; X >= 0; X++) I += X;",
                "local int X; for (X = 0; X < I; X--) I += X;",
                "local int X; while (X < 4) I++;",
                "local int X; do { I++; } until (X == 4);",
                "while (True) { switch (I) { case 1: break; } }",
                "while (I < 4) I++; while (1 == 1) { while (bOn) break; }",
                "Again: I++; goto Again;",
            ],
        )
        .allows(&[
            "local int X, Y; for (X = 0; X < 4; Y++) X += Y;",
            "local int X, Y; Y = 9; for (X = 0; X < Y; Y--) I += X;",
            "local int X; for (X = 0; X < 4; X--) X += 2;",
            "local int X; while (X < 4) Trace(V, A, X);",
            "local int X; while (X < 4) { if (bOn) return; }",
            "while (I < 4) Touch(A);",
            "while (True) { if (bOn) break; }",
        ]);
        lamp.wrapped(
            "function Count() { I++; } function Leave() { GotoState('Idle'); } state Busy { Begin: … }",
            "warning endless-loop",
            &["I++; goto 'Begin';", "Sleep(1); Again: Log(S); Goto('Again');", "while (True) Count();"],
        )
        .wrapped(
            "function Leave() { GotoState('Idle'); } state Busy extends Idle { Again: … }",
            "",
            &["Sleep(1); goto 'Again';", "if (bOn) GotoState('Idle'); goto 'Again';", "Leave(); goto 'Again';", "goto 'Begin';", "if (I++ < 9) goto 'Again';"],
        );
    });
}

#[test]
fn a_loop_that_goes_past_the_end() {
    lamp(Dialect::Ue2)
        .gives(
            "warning read-past-end",
            &[
                "local int X; for (X = 0; X <= Ids.Length; X++) I += Ids[X];",
                "local int X; for (X = Hits.Length; X >= 0; X--) I += Hits[X].Damage;",
                "local int X; for (X = 0; X <= ArrayCount(Pair); X++) Pair[X] = 0;",
                "local int X; for (X = 0; X < MaxTouching; X++) Pair[X] = 0;",
            ],
        )
        .allows(&[
            "local int X; for (X = 0; X < Ids.Length; X++) I += Ids[X];",
            "local int X; for (X = 1; X <= Ids.Length; X++) I += Ids[X - 1];",
            "local int X; for (X = 0; X <= Ids.Length; X++) I += Hits[X].Damage;",
            "local int X; for (X = Ids.Length - 1; X >= 0; X--) I += Ids[X];",
            "local int X; for (X = 0; X <= Ids.Length; X++) if (X < Ids.Length) I += Ids[X];",
            "local int X; for (X = 0; X <= 1; X++) Pair[X] = 0;",
        ]);
}

#[test]
fn a_function_that_always_calls_itself() {
    in_each_generation(|lamp| {
        lamp.gives(
            "warning endless-recursion",
            &["Run();", "I++; Self.Run();", "if (bOn) Run(); else { I++; Run(); }"],
        )
        .allows(&[
            "if (bOn) Run();",
            "if (bOn) return; Run();",
            "Lamp(A).Run();",
            "GotoState('Idle'); Run();",
        ])
        .declarations(&[
            ("function Trigger(Actor Other) { Super.Trigger(Other); }", ""),
            ("function bool Get() { return bOn && Get(); }", ""),
            ("function Run(); state Busy { function Run() { Global.Run(); } }", ""),
        ]);
    });
}

#[test]
fn what_is_off_until_asked_for() {
    asking_for(Code::UnreachableCode)
        .gives(
            "warning unreachable-code",
            &[
                "return; I++; I++;",
                "while (bOn) { break; I++; }",
                "if (bOn) return; else return; I++;",
            ],
        )
        .allows(&[
            "if (False) I++;",
            "switch (I) { case 1: return; break; case 2: I++; }",
            "goto Later; Later: I++;",
        ]);
    asking_for(Code::IncompleteReturn)
        .wrapped(
            "function int Get() { … }",
            "warning incomplete-return",
            &["if (bOn) return 1;", "switch (I) { case 1: return 1; }"],
        )
        .wrapped(
            "function int Get() { … }",
            "",
            &[
                "if (bOn) return 1; else return 2;",
                "while (True) { if (bOn) return 1; }",
                "switch (I) { case 1: default: return 1; }",
                "if (bOn) return 1; assert(False);",
            ],
        );
    asking_for(Code::UnassignedLocal)
        .gives(
            "warning unassigned-local",
            &["local int X; I = X; X = 1;", "local Actor X; Touch(X);"],
        )
        .allows(&[
            "local int X; if (bOn) X = 1; I = X;",
            "local int X; X++; I = X;",
            "local array<int> X; X[X.Length] = 1;",
        ]);
    asking_for(Code::UnreadValue)
        .gives(
            "warning unread-value",
            &["local int X; X = 1;", "local int X; X = I; X = 2; I = X;"],
        )
        .allows(&[
            "local int X; X = 0; X = I; F = X;",
            "local int X; while (bOn) { I = X; X = I + 1; }",
        ])
        .declarations(&[
            ("function Dim(int W) { W = 1; }", "warning unread-value"),
            ("function Dim(out int W) { W = 1; }", ""),
        ]);
}

#[test]
fn plain_slips() {
    in_each_generation(|lamp| {
        lamp.gives(
            "warning missing-statement",
            &[
                "if (bOn); I++;",
                "if (bOn) I++; else if (I > 0);",
                "for (I = 0; I < 4; I++); { F = 1; }",
            ],
        )
        .gives(
            "warning self-assignment",
            &["I = I;", "Self.Pair[I] = (Pair[I]);", "A.Owner = A.Owner;"],
        )
        .gives(
            "warning equal-operands",
            &[
                "bOn = I == I;",
                "I = A.Role - A.Role;",
                "bOn = I > 1 || F < 1 || I > 1;",
                "bOn = Pawn(A) != Pawn(A);",
            ],
        )
        .gives("warning fixed-comparison", &["bOn = P == Texture(O);"])
        .gives(
            "warning duplicate-case",
            &[
                "switch (I) { case 4: case MaxTouching: }",
                "switch (N) { case 'On': case 'ON': }",
                "switch (Role) { case ROLE_None: case ROLE_None: }",
            ],
        )
        .gives("warning division-by-zero", &["I = I / 0;", "F = F / (0.0);"])
        .gives("warning negated-comparison", &["bOn = !bOn == (I > 0);"])
        .gives(
            "warning misplaced-case",
            &["switch (I) { default: case 1: }", "switch (I) { case 1: default.I++; }"],
        )
        .allows(&[
            "if (bOn); else I++;",
            "for (A = Self; A.Owner != None; A = A.Owner); I++;",
            "for (I = I; I < 4; I++) F = 1;",
            "Pair[I++] = Pair[I++]; A.Owner = Owner;",
            "bOn = F != F; bOn = 1 == 1; I = Price(1) - Price(1);",
            "bOn = N == '' || N == 'None';",
            "bOn = P == A; bOn = O != P;",
            "if (bOn) { I = I; } else I = 2; V = V;",
            "bOn = I > 1 || Trace(V, A) || I > 1;",
            "switch (S) { case \"a\": case \"A\": default: I = default.I; }",
            "F = 1.0 / 0.0; bOn = (!bOn) == (I > 0);",
        ]);
    });
    lamp(Dialect::Ue3)
        .declarations(&[("`define Note(X)\nfunction Run() { if (bOn) `Note(I); }", "")]);
}

#[test]
fn very_many_jumps_and_locals_end() {
    let labels =
        String::from_iter((0..5000).map(|at| format!("L{}: if (bOn) goto L{at};\n", at + 1)));
    let locals = Vec::from_iter((0..300).map(|at| format!("X{at}")));
    let code = format!(
        "local Actor {}; L0: {labels}\nO = {}.Owner;",
        locals.join(","),
        locals.join(".Owner; O = ")
    );
    let found = Vec::from_iter(
        lamp(Dialect::Ue3).project(&format!("function Run() {{ {code} }}")).diagnostics(),
    );
    assert!(found.iter().all(|it| it.code() == Code::AccessedNone));
    assert_eq!(found.len(), unrealscript::limits::FLOW_VARIABLES);
}
