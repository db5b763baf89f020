//! Which texts a project answers for, and whether its references fit.

use unrealscript::ide::Document;
use unrealscript::{Checker, Code, Dialect, Misfit, Project, Source, limits};

fn codes(project: &Project, source: &Source) -> Vec<&'static str> {
    project.diagnostics_of(source).iter().map(|own| own.code().as_str()).collect()
}

#[test]
fn a_script_that_is_read_twice_is_the_same_script() {
    let lamp = || Source::new("Mod/Lamp.uc", "class Lamp; var int Watts\nvar int Heat;");
    let config = || Source::new("Mod.ini", "[Mod.Lamp]\nWatts");
    let mut project = Checker::default().check([lamp()]);
    project.add_config(config());
    assert_eq!(codes(&project, &lamp()), ["missing-semicolon"]);
    assert_eq!(codes(&project, &config()), ["malformed-config-line"]);
    assert_eq!(project.class_of(&lamp()).unwrap().name(), "Lamp");
    assert_eq!(Document::new(&project, &lamp()).references(21).len(), 1);
}

#[test]
fn a_text_that_the_project_lacks_is_checked_against_it() {
    let light = "class Light extends Object; var config int Watts;";
    let others = ["class Object;".into(), light.replace("Light", "Fan").into()];
    let project =
        Checker::default().check(others.into_iter().chain([Source::new("Mod/Light.uc", light)]));
    for (path, text, code) in [
        ("Lamp.uc", "class Lamp extends Light; function F() { Wats = 1; }", "unknown-variable"),
        (
            "Mod/Light.uc",
            "class Light extends Object; function F(Light L) { L.Watts = 1; }",
            "unknown-member",
        ),
        ("<input>", "class Lamp extends Fan; function F() { Wats = 1; }", "unknown-variable"),
        ("Mod.ini", "[Mod.Light]\nWatts", "malformed-config-line"),
    ] {
        assert_eq!(codes(&project, &Source::new(path, text)), [code], "{text}");
    }
    assert_eq!(project.sources().count(), 3);
}

#[test]
fn a_filter_sees_past_the_limit_of_reports() {
    let lines: String = (0..3000).map(|n| format!("function F{n}() {{ Old{n} = 1; }}\n")).collect();
    let lamp = Source::from(format!("class Object;\n{lines}function G() {{ Fresh = 1; }}"));
    let project = Checker::default().check([&lamp]);
    let last =
        project.filtered_report(&lamp, |all| all.retain(|own| own.message().contains("Fresh")));
    assert_eq!(
        last.diagnostics().iter().map(|own| own.position().line).collect::<Vec<_>>(),
        [3002]
    );
    let all = project.filtered_report(&lamp, |_| ()).into_diagnostics();
    assert_eq!(
        (all.len(), all[limits::REPORTS].code()),
        (limits::REPORTS + 1, Code::LimitExceeded)
    );
}

#[test]
fn references_of_another_game_are_told() {
    let misfit = |texts: &[&str]| {
        let checker = Checker::default();
        let game = ["class Object;\n#exec A", "class Actor extends Object placeable;\n#exec B"];
        let scripts = texts.iter().map(|&text| checker.script(text));
        checker
            .project(game.map(|text| checker.reference(text)).into_iter().chain(scripts))
            .misfit()
    };
    let with_metadata = |header: &str| format!("class {header}; var int A<ToolTip=a>;");
    let [a, b, c] = ["A", "B", "C"].map(|name| with_metadata(&format!("{name} extends Actor")));
    assert_eq!(misfit(&[&a, &b, &c]), Some(Misfit::Generation(Dialect::Ue2)));
    assert_eq!(misfit(&[&with_metadata("A extends Gun")]), Some(Misfit::Generation(Dialect::Ue2)));
    assert_eq!(
        misfit(&["class A extends Gun;", "class B extends Hud;", "class C extends Actor;"]),
        Some(Misfit::AbsentParents(vec!["Gun".into(), "Hud".into()]))
    );
    // These are slips in a mod that fits.
    assert_eq!([misfit(&[&a]), misfit(&["class A extends Actr;"])], [None, None]);
}
