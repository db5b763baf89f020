//! The values that a package stores, and a script's over them.

use unrealscript::{Checker, Dialect, Package, Project};

use crate::compiled_game::{core, engine};
use crate::effective::listed;
use crate::package::Builder;
use crate::package::stored_values::Stored::*;
use crate::{defaults, parser, script};

const GUN: &str = "class Gun extends Actor;
enum EMode { M_Single, M_Auto };
struct Shot { var int Damage; var EMode Mode; };
var float Weight; var bool bLoud; var EMode Mode; var name Slot; var string Title;
var int Clips[3]; var Shot Main; var vector Muzzle; var array<Shot> Shots; var Actor Scope;";

pub fn guns(dialect: Dialect) -> Builder {
    let shot =
        |damage| Struct("Shot", vec![("Damage", 0, Int(damage)), ("Mode", 0, Enum("M_Auto", 1))]);
    let muzzle = ["X", "Y", "Z"].map(|name| (name, 0, Float(if name == "Y" { 2.0 } else { 0.0 })));
    Builder::new(dialect).script("Gun", "Engine.Actor", GUN).defaults(
        "Gun",
        &[
            ("Health", 0, Int(-5)),
            ("Weight", 0, Float(1.5)),
            ("bLoud", 0, Bool(true)),
            ("Mode", 0, Enum("M_Auto", 1)),
            ("Slot", 0, Name("Hip")),
            ("Title", 0, Str("Größe \"9\"")),
            ("Clips", 2, Int(30)),
            ("Main", 0, shot(20)),
            ("Muzzle", 0, Struct("Vector", muzzle.into())),
            ("Shots", 0, Array(vec![shot(1), shot(2)])),
            ("Skin", 0, Object("Texture", "Props.Walls.Brick")),
        ],
    )
}

fn with_game(dialect: Dialect, guns: Builder, rifle: &str) -> Project {
    let checker = Checker::new(parser(dialect));
    let files = [("Core", core(dialect)), ("Engine", engine(dialect)), ("Guns", guns)];
    let classes = files.into_iter().flat_map(|(name, package)| {
        Package::from_bytes(format!("{name}.u"), package.bytes()).unwrap().scripts().unwrap()
    });
    let rifle = script(&format!("class Rifle extends Gun;{}", defaults(rifle)));
    checker
        .project(classes.map(|it| checker.reference_on_demand(it)).chain([checker.script(rifle)]))
}

#[test]
fn a_script_inherits_each_kind_of_stored_value() {
    for &dialect in Dialect::ALL {
        let project = with_game(dialect, guns(dialect), "Clips(0)=5\nMain=(Damage=45)");
        let mut values = listed(&project.model().class("Rifle").unwrap().defaults());
        values.sort();
        assert_eq!(
            values,
            [
                "Clips=(5,0,30) from Rifle:4",
                "Health=-5 from Gun",
                "Main=(Damage=45,Mode=M_Auto) from Rifle:5",
                "Mode=M_Auto from Gun",
                "Muzzle=(X=0.0,Y=2.0,Z=0.0) from Gun",
                "Shots=((Damage=1,Mode=M_Auto),(Damage=2,Mode=M_Auto)) from Gun",
                "Skin=Texture'Props.Walls.Brick' from Gun",
                "Slot=\"Hip\" from Gun",
                r#"Title="Größe \"9\"" from Gun"#,
                "Weight=1.5 from Gun",
                "bLoud=True from Gun",
            ],
            "{dialect}"
        );
    }
}

#[test]
fn a_script_edits_a_compiled_subobject() {
    let guns = Builder::new(Dialect::Ue3)
        .script("Gun", "Engine.Actor", GUN)
        .subobject("Gun", "Gun", "Lens")
        .with_values(&[("Health", 0, Int(7)), ("Weight", 0, Float(1.0))])
        .defaults("Gun", &[("Scope", 0, Object("Gun", "Default__Gun.Lens"))]);
    let project = with_game(Dialect::Ue3, guns, "Begin Object Name=Lens\nHealth=9\nEnd Object");
    let scope = |class| {
        project.model().class(class).unwrap().defaults().get("Scope").unwrap().subobject().unwrap()
    };
    assert_eq!(listed(&scope("Gun")), ["Health=7 from Gun", "Weight=1.0 from Gun"]);
    assert_eq!(listed(&scope("Rifle")), ["Health=9 from Rifle:5", "Weight=1.0 from Gun"]);
}

#[test]
fn bytes_that_do_not_fit_their_declaration_are_unknown() {
    let wrong = [("Shots", 0, Array(vec![Bool(true)])), ("Weight", 0, Float(2.0))];
    let guns =
        Builder::new(Dialect::Ue3).script("Gun", "Engine.Actor", GUN).defaults("Gun", &wrong);
    let project = with_game(Dialect::Ue3, guns, "");
    let rifle = project.model().class("Rifle").unwrap().defaults();
    assert_eq!(["Shots", "Weight"].map(|name| rifle.get(name).unwrap().to_string()), ["?", "2.0"]);
}

#[test]
fn no_damaged_byte_in_the_values_panics() {
    for &dialect in Dialect::ALL {
        let sound = guns(dialect).bytes();
        assert_eq!(crate::read_package::every_part(&sound).ok(), Some(1));
        for (at, byte) in (0..sound.len()).step_by(2).zip([0x00, 0x7F, 0xFF].into_iter().cycle()) {
            let mut damaged = sound.clone();
            damaged[at] = byte;
            _ = crate::read_package::every_part(&damaged);
        }
    }
}

#[test]
fn a_stored_struct_keeps_its_members_where_its_variable_is_not_given() {
    let bulk = [("Bulk", 0, Struct("Shot", vec![("Damage", 0, Int(3))]))];
    let guns = Builder::new(Dialect::Ue2).script("Gun", "Engine.Actor", GUN).defaults("Gun", &bulk);
    let project = with_game(Dialect::Ue2, guns, "");
    let bulk = project.model().class("Gun").unwrap().defaults().get("Bulk").unwrap();
    assert_eq!(bulk.to_string(), "(Damage=3,Mode=?)");
}
