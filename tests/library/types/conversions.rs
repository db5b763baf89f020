use unrealscript::Dialect::{Ue1, Ue2, Ue3};

use super::{IN_227, in_each_generation, lamp};

#[test]
fn t19_spawn_gives_its_arguments_class() {
    in_each_generation(|lamp| {
        let lamp = lamp.with("native final function coerce Object Make(class Kind);");
        lamp.allows(&[
            "P = Spawn(class'Pawn');",
            "I = Spawn(class'Pawn').Health;",
            "P = Make(class'Pawn');",
        ])
        .gives(
            "type-mismatch",
            &["P = Spawn(K);", "K = DynamicLoadObject(S, class'Class');", "P = Spawn(A);"],
        )
        .gives("argument-count", &["P = Spawn();"]);
    });
}

#[test]
fn t20_an_iterator_narrows_its_object() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "foreach AllActors(class'Pawn', P) I++;",
            "foreach AllActors(class'Pawn', A) I++;",
        ])
        .gives(
            "type-mismatch",
            &[
                "foreach AllActors(class'Pawn', I) I++;",
                "foreach AllActors(class'Trigger', P) I++;",
            ],
        );
    });
    let lamp = lamp(Ue3).with("var array<Pawn> Pawns;");
    lamp.allows(&["foreach Pawns(P) I++;", "foreach Self.Pawns(A, I) I++;"])
        .gives("type-mismatch", &["foreach Ids(S) I++;", "foreach Pawns(P, S) I++;"])
        .gives("argument-count", &["foreach Ids() I++;"]);
}

#[test]
fn t21_new_gives_its_class() {
    in_each_generation(|lamp| {
        lamp.allows(&["P = new class'Pawn';", "A = new(Self, 'Own') K;", "P = new P.Class();"])
            .gives("type-mismatch", &["P = new K;", "O = new I;"]);
    });
    lamp(Ue3).allows(&["A = new K(A);", "P = new P.Class(P);"]);
}

#[test]
fn t22_an_object_literal_may_be_of_any_subclass() {
    in_each_generation(|lamp| {
        lamp.with("var Texture Skin;")
            .allows(&["Skin = Material'Goo';", "I = Material'Goo'.Width;", "K = class'Pawn';"])
            .gives(
                "unrelated-object-literal",
                &["Skin = Pawn'Map.Bob';", "K = class'Texture';", "Skin = class'Texture';"],
            );
    });
}

#[test]
fn t23_the_table_of_conversions() {
    in_each_generation(|lamp| {
        lamp.allows(&[
            "I = F; F = B; B = I; I = Role; F = Role;",
            "bOn = bool(I); I = int(bOn); S = string(F); F = float(S); bOn = bool(N); S = string(N);",
            "V = vector(R); R = rotator(V); V = vector(S); S = string(R); bOn = bool(V); S = string(K); bOn = bool(A);",
            "Log(I); Log(V); Log(A); Log(N);",
        ])
        .gives("type-mismatch", &["I = S;", "bOn = I;", "S = N;", "N = S;", "V = R;", "I = A;", "Log(Hits[0]);", "I = Ids;", "I = Touch(A, 1);", "I = Pair[S];", "I = I[0];", "N = None;"])
        .gives("impossible-cast", &["I = int(N);", "F = float(V);", "N = name(I);", "S = string(Hits[0]);", "I = int(A);"])
        .gives("needless-cast", &["I = int(I);", "S = string(S);"]);
    });
    lamp(Ue3).allows(&["N = name(S);"]);
    lamp(Ue2).gives("impossible-cast", &["N = name(S);"]);
}

#[test]
fn t24_numbers_become_enums_by_cast() {
    in_each_generation(|lamp| {
        lamp.allows(&["Role = ERole(I);", "Role = ERole(Role);"]).gives(
            "warning enum-mismatch",
            &["Role = I;", "Role = P.Mood;", "Role = EMood.MOOD_Calm;"],
        );
    });
    lamp(Ue3)
        .allows(&["Role = 1;", "Role = 255;"])
        .gives("warning enum-mismatch", &["Role = MOOD_Calm;"]);
    lamp(Ue2).gives("warning enum-mismatch", &["Role = 1;"]);
}

#[test]
fn a_literal_must_fit_a_byte() {
    lamp(Ue2)
        .allows(&["B = 0; B = 255;"])
        .gives("warning byte-out-of-range", &["B = 256;", "B = -1;"]);
}

#[test]
fn t25_objects_convert_upward_and_are_cast_downward() {
    in_each_generation(|lamp| {
        lamp.allows(&["A = P; O = K; P = Pawn(A); K = class<Actor>(O); K = class<Pawn>(K); A = None; K = None;"])
            .gives("type-mismatch", &["P = A;", "K = O;", "A = K;", "K = A;"])
            .gives("needless-cast", &["A = Actor(P);", "P = Pawn(P);"])
            .gives("impossible-cast", &["O = Texture(P);", "O = class<Texture>(K);"]);
    });
}

#[test]
fn t26_interfaces_convert_freely() {
    let lamp = lamp(Ue3).beside("interface Lit;").with("var Lit Own;");
    lamp.allows(&[
        "Own = P; O = Own; P = Pawn(Own); Own = Lit(P); N = Own.Name; bOn = Own == None;",
    ])
    .gives("type-mismatch", &["I = Own;"]);
}

#[test]
fn t27_a_struct_converts_to_its_parent_and_its_child() {
    in_each_generation(|lamp| {
        lamp.with("var Plane Flat;")
            .allows(&["V = Flat; Flat = V;"])
            .gives("type-mismatch", &["V = Hits[0];"]);
    });
}

#[test]
fn t28_arrays_are_covariant_in_objects_alone() {
    in_each_generation(|lamp| {
        lamp.with("var array<Actor> Actors; var array<Pawn> Pawns; var array<float> Sizes; function Take(int Two[2]);")
            .allows(&["Actors = Pawns;", "Take(Pair);", "I = Pair[F] + Ids[Role];"])
            .gives("type-mismatch", &["Pawns = Actors;", "Sizes = Ids;", "Ids = Sizes;", "Pair = Pair;", "Pair = 1;", "Take(Ids);"]);
    });
}

#[test]
fn t29_a_condition_is_bool_and_a_case_fits_its_subject() {
    let truthy = ["if (A) I++;", "while (I) I++;", "for (I = 0; N; I++) I++;", "assert(K);"];
    in_each_generation(|lamp| {
        lamp.gives("type-mismatch", &truthy)
            .gives("operator-mismatch", &["if (!A) I++;"])
            .allows(&["switch (S) { case \"a\": } switch (F) { case 1: } switch (K) { case class'Pawn': case None: }"])
            .gives("type-mismatch", &["switch (N) { case \"a\": }"]);
    });
    lamp(Ue1).beside(IN_227).allows(&truthy).allows(&["if (!A && I) I++;"]);
}

#[test]
fn t30_an_out_argument_is_a_variable_of_the_very_type() {
    in_each_generation(|lamp| {
        lamp.with("function Read(const out Vector At);")
            .allows(&[
                "Trace(V, A, I);",
                "Trace(V, Hits[0].Victim, Ids[0]);",
                "Read(vect(0, 0, 1)); Read(Location);",
            ])
            .gives(
                "out-argument",
                &[
                    "Trace(vect(0, 0, 1), A);",
                    "Trace(V, A, F);",
                    "Trace(V, A, I + 1);",
                    "Trace(V, Spawn(K));",
                ],
            )
            .gives("warning out-argument", &["Trace(V, P);"]);
    });
    let any = "struct Template { var byte B; }; native function int Count(array<Template> Any);";
    lamp(Ue1).with(any).allows(&["I = Count(Ids) + Count(Hits);"]);
}

#[test]
fn t31_only_optional_arguments_may_be_left_out() {
    in_each_generation(|lamp| {
        lamp.allows(&["Touch(A);", "Touch(A,);", "Trace(V, A,);", "GotoState(, 'Begin');"])
            .gives("argument-count", &["Touch();", "Touch(A, 1, 2);", "Trace(A);", "Run(1);"])
            .gives("skipped-argument", &["Touch(, 1);", "Trace(V,, I);"])
            .gives("type-mismatch", &["Touch(I);"]);
    });
    lamp(Ue3)
        .with("function Dim(int By = 1);")
        .allows(&["Dim();"])
        .declarations(&[("function Tint(int Hue = \"red\");", "type-mismatch")]);
}
