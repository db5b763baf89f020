//! Effective defaults: what each variable holds, and where that comes from.

mod codemods;
mod importing;
mod inheriting;
mod round_trip;

#[path = "../../../examples/weapon_table.rs"]
#[expect(dead_code, reason = "its `main` is not run")]
mod example;

use unrealscript::semantic::ObjectDefaults;

/// `Name=value from Class:line` for each variable that is set.
pub fn listed(object: &ObjectDefaults<'_>) -> Vec<String> {
    let line = |setting: &unrealscript::semantic::Setting<'_>| {
        let origin = setting.origin().unwrap();
        let line = origin.line().map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}={setting} from {}{line}", setting.name(), origin.class.name())
    };
    object.settings().iter().map(line).collect()
}

#[test]
fn the_example_prints_a_weapon_table_in_under_30_lines() {
    let with = |header: &str, lines| format!("{header}{}", crate::defaults(lines));
    let texts = [
        "class Weapon; var string ItemName; var class<Fire> FireModeClass[2];".to_owned(),
        with("class Fire; var float FireRate; var class AmmoClass;", "FireRate=0.5"),
        with("class Burst extends Fire;", "AmmoClass=class'Mod.Shells'"),
        with("class Rifle extends Weapon;", "ItemName=\"A|B\"\nFireModeClass(0)=Burst"),
    ];
    let project = crate::project(
        crate::parser(unrealscript::Dialect::Ue2),
        &texts.each_ref().map(String::as_str),
    );
    assert_eq!(
        example::table(&project).lines().nth(2),
        Some(r#"| Rifle | "A\|B" | 0.5 | class'Mod.Shells' |"#)
    );
    assert!(include_str!("../../../examples/weapon_table.rs").lines().count() < 30);
}
