use unrealscript::Dialect::{Ue1, Ue2, Ue3};

use super::{IN_227, in_each_generation, lamp};

#[test]
fn t17_the_members_that_the_language_has_itself() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "Ids.Length = ArrayCount(Pair) + ERole.EnumCount; Ids.Insert(0, 1); Ids.Remove(0, 1);",
        ])
        .gives("static-array-length", &["I = Pair.Length;"])
        .gives("array-count-argument", &["I = ArrayCount(Ids);", "I = ArrayCount(I);"])
        .gives("type-mismatch", &["Ids.Insert(S, 1);", "S = Ids.Length;"]);
    });
    lamp(Ue3)
        .with("var array<Pawn> Pawns; function int ByAge(Actor X, Actor Y);")
        .allows(&[
            "I = Ids.Add(1) + Ids.AddItem(1) + Ids.InsertItem(0, 1) + Ids.RemoveItem(1);",
            "I = Pawns.Find(A) + Hits.Find('Victim', P); Pawns.Sort(ByAge); I = ROLE_MAX; N = NameOf(Touch);",
        ])
        .gives("type-mismatch", &["Ids.AddItem(S);", "Pawns.AddItem(A);", "I = Hits.Find('Damage', S);"])
        .gives("argument-count", &["Ids.AddItem();", "Ids.InsertItem(1);"])
        .gives("delegate-mismatch", &["Ids.Sort(ByAge);"])
        .gives("unknown-function", &["Ids.Push(1);"])
        .gives("unknown-member", &["I = Ids.Count;", "I = Hits.Damage;", "I = Hits.Find('Damgae', 1);"]);
}

#[test]
fn the_later_methods_need_ue3() {
    let later = ["Ids.AddItem(1);", "I = Ids.Find(1);", "foreach Ids(I) F = I;"];
    lamp(Ue2).gives("later-array-method", &later);
    lamp(Ue1).gives("warning later-array-method", &later);
    lamp(Ue1).beside(IN_227).allows(&later).allows(&["I = Ids.Size() + Hits.Find(Damage, 1);"]);
}

#[test]
fn only_a_whole_element_can_be_set_past_the_end() {
    lamp(Ue2)
        .with("var array<Pawn> Pawns;")
        .allows(&[
            "Hits[Hits.Length] = Hits[Hits.Length - 1];",
            "Hits[Ids.Length].Damage = 1;",
            "Trace(V, A, Ids[Ids.Length]);",
        ])
        .gives(
            "warning member-past-end",
            &["Hits[Hits.Length].Damage = 1;", "Self.hits[self.Hits.Length].Damage++;"],
        )
        .gives(
            "warning read-past-end",
            &["I = Ids[Ids.Length];", "Pawns[Pawns.Length].Health = 1;"],
        );
}

#[test]
fn a_variable_is_no_element_type() {
    lamp(Ue2).declarations(&[("var int Watts; var array<Watts> All;", "warning variable-as-type")]);
    lamp(Ue2)
        .complete()
        .declarations(&[("var int Watts; var array<Watts> All;", "variable-as-type")]);
    lamp(Ue2)
        .declarations(&[("var Absent Absent; var array<Absent> All;", "note missing-classes")]);
}

#[test]
fn ue3_has_no_property_text() {
    lamp(Ue3)
        .gives("property-text-in-ue3", &["SetPropertyText(S, S);", "S = P.GetPropertyText(S);"]);
    let orphan = |dialect| lamp(dialect).headed("class Lamp extends Absent;");
    orphan(Ue3)
        .gives("note missing-classes, warning property-text-in-ue3", &["SetPropertyText(S, S);"]);
    orphan(Ue2).gives("note missing-classes", &["SetPropertyText(S, S);"]);
}

#[test]
fn a_bound_is_checked_however_the_array_is_reached() {
    lamp(Ue2).with("var Lamp Other; function Lamp Me();").gives(
        "warning index-out-of-bounds",
        &[
            "I = Other.Pair[9];",
            "I = Me().Pair[9];",
            "I = Other.default.Pair[9];",
            "I = (Other).Pair[9];",
        ],
    );
}
