//! Effective defaults: what each variable holds, and where that comes from.

mod codemods;
mod importing;
mod inheriting;
mod round_trip;

#[cfg(feature = "load")]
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
#[cfg(feature = "load")]
fn the_example_prints_a_weapon_table_in_under_30_lines() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/weapons");
    let (project, _) = unrealscript::load::Options::new().load([folder]);
    assert_eq!(example::table(&project), include_str!("../../../fixtures/weapons/table.md"));
    assert!(include_str!("../../../examples/weapon_table.rs").lines().count() < 30);
}
