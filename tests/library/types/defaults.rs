use unrealscript::Dialect::{Ue1, Ue2, Ue3};

use super::{IN_227, in_each_generation, lamp};

#[test]
fn t48_a_key_is_a_variable_whatever_its_access() {
    in_each_generation(|lamp| {
        let fails = lamp.project("").dialect() == Ue2;
        lamp.defaults("", &["Secret=1\nLocation=(X=1)\nHits=((Damage=1))"]).defaults(
            if fails { "unknown-property" } else { "warning unknown-property" },
            &["Helth=1", "V=(W=1)", "Hits=((Damgae=1))", "Touch=None"],
        );
    });
    let own = "delegate OnDim(); function Dimmed();";
    lamp(Ue3).with(own).defaults("", &["OnDim=Dimmed", "__OnDim__Delegate=Dimmed"]);
}

#[test]
fn a_subobject_has_the_keys_of_its_class() {
    let part = |header: &str, line: &str| format!("Begin Object {header}\n{line}\nEnd Object");
    lamp(Ue2).defaults("", &[&part("Class=Pawn Name=Own", "Health=1")]);
    lamp(Ue2).defaults("unknown-property", &[&part("Class=Engine.Pawn Name=Own", "I=1")]);
    let base = "class Base extends Actor;\ndefaultproperties\n{\nBegin Object Class=Pawn Name=Own\nEnd Object\n}";
    let child = lamp(Ue3).headed("class Lamp extends Base;").beside(base);
    child
        .defaults("", &[&part("Name=Own", "Health=1")])
        .defaults("warning unknown-property", &[&part("Name=Own", "Helth=1")]);
}

#[test]
fn t49_a_value_fits_its_variable() {
    in_each_generation(|lamp| {
        lamp.defaults(
            "warning invalid-default",
            &["I=True", "F=\"far\"", "bOn=Maybe", "V=1", "I=(X=1)", "A=3", "Ids=(Many)"],
        )
        .defaults("warning unknown-enum-value", &["Role=ROLE_Nome"])
        .defaults("warning byte-out-of-range", &["B=300"]);
    });
}

#[test]
fn t50_t51_only_an_objects_class_can_be_checked() {
    in_each_generation(|lamp| {
        lamp.complete()
            .defaults("", &["A=Pawn'Map.Nobody'", "K=class'Pawn'", "Hum=Sound'Pack.Hum'"])
            .defaults("warning unknown-type", &["K=class'Nowhere'"])
            .defaults("", &["K=class'Texture'"]);
    });
    lamp(Ue1).defaults("", &["A=Texture'Pack.Skin'"]);
    lamp(Ue2).defaults(
        "warning unrelated-object-literal",
        &["A=Texture'Pack.Skin'", "K=Texture'Pack.Skin'"],
    );
}

#[test]
fn t52_t58_config_variables_in_ue3() {
    let own = "var config int Kept; var localized string Title;";
    lamp(Ue2)
        .with(own)
        .defaults("", &["Kept=1\nTitle=\"a\""])
        .declarations(&[("var config Actor Own;", "")]);
    let configured = || lamp(Ue3).headed("class Lamp extends Actor config(Game);");
    configured().with(own).defaults("warning config-in-defaults", &["Kept=1", "Title=\"a\""]);
    configured().declarations(&[
        ("var config Actor Own;", "warning config-object"),
        ("var config class<Actor> Own;", ""),
    ]);
}

#[test]
fn t53_nothing_is_set_twice() {
    lamp(Ue3)
        .defaults("warning duplicate-key", &["I=1\nI=2"])
        .defaults("warning duplicate-defaults", &["I=1\n}\ndefaultproperties\n{\nF=1"]);
}

#[test]
fn t54_a_subobject_has_a_class_and_its_own_name() {
    let part = "Begin Object Class=Pawn Name=Own\nEnd Object\n";
    for lamp in [Ue2, Ue3].map(lamp) {
        lamp.complete()
            .defaults("unknown-type", &[&part.replace("Pawn", "Nowhere")])
            .defaults("duplicate-subobject", &[&part.repeat(2)]);
    }
}

#[test]
fn t55_constants_are_read_in_ue3_and_227() {
    let tools = "class Tools extends Object; const Most = 3;";
    lamp(Ue3).beside(tools).defaults("", &["I=MaxTouching", "I=Most"]);
    lamp(Ue1).beside(IN_227).defaults("", &["I=MaxTouching"]);
    lamp(Ue2).defaults("warning const-in-defaults", &["I=MaxTouching"]);
}

#[test]
fn t56_the_importer_takes_more_than_code_does() {
    let loose = [
        "I=1.5",
        "bOn=1",
        "Role=1",
        "I=ROLE_Authority",
        "S=Bare",
        "A=\"Map.Own\"",
        "I(0)=1",
        "Pair=1",
    ];
    lamp(Ue3).defaults("", &loose);
    lamp(Ue2).defaults("warning enum-mismatch", &["Role=1"]);
}

#[test]
fn t57_a_config_file_never_has_an_error() {
    let mut project = lamp(Ue3)
        .headed("class Lamp extends Actor config(Game);")
        .with("var config int Kept; var config ERole Own;")
        .project("");
    project.add_config("[Mod.Lamp]\nKept=0x10\nLost=1\nOwn=ROLE_Nome");
    assert_eq!(super::verdict(&project), "warning unknown-config-key, warning unknown-enum-value");
}

#[test]
fn a_line_that_the_importer_cannot_use_is_one_warning() {
    let lamp = lamp(Ue3).with("delegate OnDim();");
    lamp.defaults("warning invalid-default", &["V=(1,2,3)", "I(2)=1", "I.Add(1)"])
        .defaults("warning ignored-defaults-text", &["V=vect(1,2,3)"])
        .defaults("warning unknown-function", &["OnDim=Lost"])
        .defaults("warning delegate-mismatch", &["OnDim=Touch"])
        .defaults("unknown-type", &["Begin Object Name=Lost\nEnd Object"]);
}

#[test]
fn a_number_may_name_a_subobject() {
    let seven = "Begin Object Class=Pawn Name=7\nEnd Object\n";
    lamp(Ue2)
        .defaults("", &[&format!("{seven}P=7")])
        .defaults("warning invalid-default", &[&format!("{seven}P=8")]);
}
