use unrealscript::Dialect::{Ue2, Ue3};

use super::{in_each_generation, lamp};

#[test]
fn t32_the_cheapest_declared_operator_wins() {
    in_each_generation(|lamp| {
        let own = "static final operator(20) name + (Actor X, int Y); static final operator(20) string + (Pawn X, int Y);";
        lamp.gives(
            "operator-mismatch",
            &["S = S + S;", "V = V + 1;", "bOn = N == S;", "F += 1;", "I = -S;", "S++;"],
        );
        lamp.with(own)
            .allows(&["N = A + 1; N = Self + 1; S = P + 1; V = V + V;"])
            .gives("type-mismatch", &["N = P + 1;"]);
    });
}

#[test]
fn t33_enums_and_bytes_compute_as_ints() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "I = B + Role; I = F & 1;",
            "bOn = Role == 1; bOn = Role == P.Mood; bOn = P == class'Texture';",
            "S = I $ V @ N $ A;",
        ])
        .gives("operator-mismatch", &["S = S $ Hits[0];"]);
    });
}

#[test]
fn t34_structs_and_delegates_compare_without_a_declaration() {
    in_each_generation(|lamp| {
        lamp.allows(&["bOn = Hits[0] == Hits[1]; bOn = V != Location;"])
            .gives("operator-mismatch", &["bOn = V == R;"]);
    });
    let lamp = lamp(Ue3).with("var delegate<OnDim> Own; delegate OnDim();");
    lamp.allows(&["bOn = Own == None; bOn = None != OnDim; bOn = Own == OnDim; bOn = Own == Run; S = S $ Run;"]);
}

#[test]
fn t35_a_question_mark_takes_the_bool_right_before_it() {
    lamp(Ue3)
        .allows(&[
            "I = I + bOn ? 1 : -1;",
            "if (I < bOn ? 6 : 9) I++;",
            "S = I < 2 ? S : \"\";",
            "I = (bOn && !bOn) ? 1 : 2;",
            "bOn = bOn && bOn ? True : False;",
            "S = bOn ? \"-\" : N $ \",\";",
            "bOn ? Price(1) : bOn ? Price(2) : Price(3);",
        ])
        .gives("warning operator-mismatch", &["I = bOn && bOn ? 1 : 2;"])
        .gives("operator-mismatch", &["I = A && bOn ? 1 : 2;"])
        .gives("type-mismatch", &["I = I < bOn ? 6 : 9;", "I = A ? 1 : 2;"]);
}

#[test]
fn t36_either_branch_may_fit() {
    lamp(Ue3)
        .allows(&[
            "Role = bOn ? ROLE_None : ROLE_Authority;",
            "I = bOn ? B : 1;",
            "P = bOn ? K : P;",
            "P = bOn ? None : A;",
            "bOn ? Touch(A) : Touch(P);",
        ])
        .gives("warning type-mismatch", &["F = bOn ? 1 : 2.5;"])
        .gives("type-mismatch", &["I = bOn ? 1 : S;", "I = bOn ? S : S;"]);
}

#[test]
fn a_statement_must_do_something() {
    lamp(Ue2)
        .allows(&["I++; I += 1; bOn && Trace(V, A); Pawn(Spawn(K)); new K;"])
        .gives("no-effect", &["I == 1;", "I;", "P.Health;", "Run;", "I + 1;", "Pawn(A);"])
        .gives("unknown-variable", &["Lost;"]);
}

#[test]
fn an_absent_parent_may_declare_operators() {
    let cases = ["I |= 4;", "I = I Max 4;", "bOn = S <=> S;", "S = \\S;"];
    lamp(Ue2)
        .headed("class Lamp extends Shade;")
        .gives("note missing-classes, warning operator-mismatch", &cases)
        .gives("note missing-classes, unexpected-token", &["bOn = I === 4;"]);
    let own = "static final operator(24) bool <=> (string L, string R); static final preoperator string % (string L);";
    lamp(Ue2)
        .headed("class Lamp extends Shade;")
        .with(own)
        .gives("note missing-classes", &["bOn = S <=> S;", "S = S$%S;"]);
    for case in cases {
        let project = lamp(Ue2).project(&format!("function Run() {{ {case} }}"));
        assert!(project.diagnostics().any(|found| found.is_error()), "{case}");
    }
}

#[test]
fn arrays_of_structs_compare_to_no_purpose() {
    lamp(Ue3)
        .gives("warning operator-mismatch", &["bOn = Hits == Hits;"])
        .gives("operator-mismatch", &["bOn = Ids == Ids;"]);
}
