use unrealscript::Dialect::{Ue1, Ue2};

use super::{IN_227, Lamp, lamp};

fn patched() -> Lamp {
    lamp(Ue1).beside(IN_227)
}

#[test]
fn a_map_takes_its_key_and_gives_its_value() {
    patched()
        .with("var map<name,Pawn> Crew;")
        .allows(&[
            "Crew[N] = P; I = Crew['Cook'].Health;",
            "local map<string,int> Own; I = Own[S];",
        ])
        .gives("type-mismatch", &["Crew[I] = P;", "I = Crew[N];", "I = Ids[N];"])
        .gives("unknown-member", &["I = Crew[N].Helth;"]);
}

#[test]
fn a_type_can_be_an_argument() {
    patched()
        .with("var any Any; native function Hook(Function Old, Function Other);")
        .allows(&[
            "bOn = Any.IsType(Object) && Any.IsType(Float) && Any.IsType(Hit);",
            "I = SizeOf(Vector);",
            "Hook(Actor.Touch, Run);",
        ])
        .gives("unknown-variable", &["Touch(Pawn);"]);
    lamp(Ue1).gives("unknown-function", &["I = SizeOf(Vector);"]);
}

#[test]
fn a_braced_constant_reads_a_classs_defaults() {
    patched()
        .allows(&["I = {Pawn.Health + 1};"])
        .gives("type-mismatch", &["A = {Pawn.Health + 1};"])
        .gives("unknown-variable", &["I = Pawn.Health;"]);
}

#[test]
fn delete_and_type_cast_are_checked() {
    patched()
        .allows(&[
            "delete O;",
            "Delete(O);",
            "I = TypeCast<int>(P);",
            "O = Caller;",
            "K = TypeCast<class<Actor> >(O);",
        ])
        .gives("unknown-variable", &["delete Lost;"])
        .gives("type-mismatch", &["S = TypeCast<int>(P);"]);
    lamp(Ue1).gives("warning unreal227-syntax", &["delete O;"]);
    lamp(Ue2)
        .gives("unexpected-token", &["delete O;"])
        .gives("unknown-variable", &["O = Caller;"])
        .allows(&["local int Delete; Delete = 1;"]);
}
