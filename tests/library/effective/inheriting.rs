//! Values through ancestors, structs, subobjects and files.

use unrealscript::Dialect::{self, Ue2, Ue3};
use unrealscript::{Checker, Levels, Project, Source};

use super::listed;
use crate::{codes_of, defaults, parser, project};

const GUN: &str = "class Gun extends Object config(Game);
enum EMode { M_Single, M_Auto };
struct Shot { var int Damage; var float Range; var EMode Mode; };
var float Weight; var EMode Mode; var Shot Main; var Shot Spare[2]; var array<Shot> Shots;
var Lens Scope; var class<Lens> Kind; var config int Price; var localized string Title;
delegate OnFire(); function Bang();";

fn guns(dialect: Dialect, gun: &str, rifle: &str) -> Project {
    let lens = format!(
        "class Lens extends Object; var float Zoom, Tint; var vector At;{}",
        defaults("Tint=0.5\nAt=(X=1)")
    );
    let rifle = format!("class Rifle extends Gun;{}", defaults(rifle));
    project(parser(dialect), &[&lens, &(GUN.to_owned() + &defaults(gun)), &rifle])
}

/// What a path gives in `Rifle`, with the class that set it.
fn got(project: &Project, path: &str) -> String {
    project.model().class("Rifle").unwrap().defaults().get(path).map_or("none".to_owned(), |it| {
        format!("{it} {}", it.origin().map_or("unset", |origin| origin.class.name()))
    })
}

#[test]
fn each_value_has_the_class_and_the_line_that_set_it() {
    let project =
        guns(Ue2, "Weight=8\nMain=(Damage=1,Range=2)\nOnFire=Bang", "Mode=M_Auto\nMain=(Damage=3)");
    let rifle = project.model().class("Rifle").unwrap().defaults();
    assert_eq!(
        listed(&rifle),
        [
            "Weight=8.0 from Gun:9",
            "Main=(Damage=3,Range=2.0) from Rifle:5",
            "OnFire=Bang from Gun:11",
            "Mode=M_Auto from Rifle:4"
        ]
    );
    assert_eq!(rifle.get("mode").unwrap().ordinal(), Some(1));
}

#[test]
fn a_line_after_a_macro_keeps_its_number() {
    let lines = "`define TWO Weight=1\\\\\n  ;Mode=M_Auto\n`TWO\n`if(`NEVER)\nWeight=9\n`endif\nMain=(Damage=3)".replace("\\\\\n", "");
    let project = guns(Ue3, "", &lines);
    assert_eq!(
        listed(&project.model().class("Rifle").unwrap().defaults()),
        ["Weight=1.0 from Rifle:5", "Mode=M_Auto from Rifle:5", "Main=(Damage=3) from Rifle:9"]
    );
}

#[test]
fn a_path_leads_to_parts_and_through_classes() {
    let project = guns(
        Ue2,
        "Shots(0)=(Damage=1)\nMain=(Range=2)\nKind=Lens",
        "Shots(1)=(Damage=2)\nMain=(Damage=3)",
    );
    let cases = [
        ("Shots[0].Damage", "1 Gun"),
        ("Shots(M_Auto).Damage", "2 Rifle"),
        ("Main.Range", "2.0 Gun"),
        ("Main.Mode", "M_Single unset"),
        ("Spare[1].Range", "0.0 unset"),
        ("Kind.At.X", "1.0 Lens"),
        ("Weight", "0.0 unset"),
        ("Shots[2]", "none"),
        ("Spare[2]", "none"),
        ("Scope.Zoom", "none"),
        ("Main.Nope", "none"),
        ("Nope", "none"),
        ("Main..Range", "none"),
    ];
    assert_eq!(cases.map(|(path, _)| got(&project, path)), cases.map(|(_, expected)| expected));
}

#[test]
fn struct_defaults_fill_variables_elements_and_other_structs() {
    let text = "class Rifle extends Object;
        struct Shot { var int Damage, Range;\nstructdefaultproperties\n{\nRange=9\n} };
        struct Burst extends Shot { var Shot Last;\nstructdefaultproperties\n{\nDamage=2\n} };
        var Burst Main; var Shot Pair[2]; var array<Shot> Shots;";
    let project = project(
        parser(Ue3),
        &[&(text.to_owned() + &defaults("Shots(1)=(Damage=1)\nShots.Add((Range=0))"))],
    );
    assert_eq!(
        ["Main", "Pair", "Shots"].map(|path| got(&project, path)),
        [
            "(Range=9,Last=(Range=9),Damage=2) Rifle",
            "((Range=9),(Range=9)) Rifle",
            "((Range=9),(Range=9,Damage=1),(Range=0)) Rifle"
        ]
    );
}

#[test]
fn what_the_files_do_not_settle_is_unknown() {
    let project = guns(
        Ue3,
        "Weight=8\nMode=M_Auto\nMain=(Range=2)",
        "Mode=M_Auto\n`More\nMain=(Damage=3)\nKind=None",
    );
    assert_eq!(
        ["Weight", "Mode", "Main", "Kind", "Scope", "Price"].map(|path| got(&project, path)),
        ["? Gun", "? Rifle", "(Damage=3,Range=?,Mode=?) Rifle", "None Rifle", "? unset", "? unset"]
    );
    let alone = crate::project(
        parser(Ue3),
        &[&format!("class Rifle extends Gun; var int Own;{}", defaults("Weight=8"))],
    );
    assert_eq!(
        ["Weight", "Other", "Own"].map(|path| got(&alone, path)),
        ["? Rifle", "? unset", "0 unset"]
    );
    assert_eq!(
        alone.model().class("Rifle").unwrap().defaults().get("Weight").unwrap().written(),
        Some("8")
    );
}

#[test]
fn a_variable_that_hides_another_starts_anew() {
    let gun = format!("class Gun extends Object; var array<int> Ids;{}", defaults("Ids(1)=4"));
    let project = project(parser(Ue3), &[&gun, "class Rifle extends Gun; var float Ids;"]);
    let [gun, rifle] = ["Gun", "Rifle"].map(|name| project.model().class(name).unwrap());
    assert_eq!(
        (got(&project, "Ids"), rifle.defaults().settings().len()),
        ("0.0 unset".to_owned(), 0)
    );
    assert_eq!(rifle.contents(gun.var("Ids").unwrap()).unwrap().len(), 2);
}

#[test]
fn a_ue3_subclass_edits_a_subobject_and_a_ue2_one_defines_another() {
    let gun = "Begin Object Class=Lens Name=Glass\nZoom=2\nAt=(Y=2)\nEnd Object\nScope=Glass";
    let paths = ["Scope.Zoom", "Scope.At", "Scope.Tint"];
    let edited = guns(Ue3, gun, "Begin Object Name=Glass\nZoom=4\nEnd Object");
    assert_eq!(
        paths.map(|it| got(&edited, it)),
        ["4.0 Rifle", "(X=1.0,Y=2.0,Z=0.0) Gun", "0.5 Lens"]
    );
    let other = "Begin Object Class=Lens Name=Glass\nZoom=4\nEnd Object\n";
    assert_eq!(got(&guns(Ue2, gun, other), "Scope.Zoom"), "2.0 Gun");
    let replaced = guns(Ue2, gun, &format!("{other}Scope=Lens'Mod.Rifle.Glass'"));
    assert_eq!(
        paths.map(|it| got(&replaced, it)),
        ["4.0 Rifle", "(X=1.0,Y=0.0,Z=0.0) Lens", "0.5 Lens"]
    );
    assert_eq!(replaced.model().class("Rifle").unwrap().defaults().subobjects().len(), 2);
}

#[test]
fn config_and_localisation_files_give_the_starting_values() {
    let mut project = guns(Ue2, "Price=1\nTitle=\"Gun\"\nWeight=8", "");
    assert_eq!(got(&project, "Price"), "1 Gun");
    project.add_config(Source::new("Mod.ini", "[Mod.Gun]\nPrice=50\nWeight=1\nTitle=No"));
    project.add_config(Source::new("Mod.det", "[Rifle]\nTitle=\"Gewehr\"\nPrice=9"));
    project.add_config(Source::new("Other.det", "[Rifle]\nTitle=Falsch"));
    assert_eq!(
        ["Price", "Title", "Weight"].map(|it| got(&project, it)),
        ["50 Gun", "\"Gewehr\" Rifle", "8.0 Gun"]
    );
    let origin =
        project.model().class("Rifle").unwrap().defaults().get("Price").unwrap().origin().unwrap();
    assert_eq!((origin.source.path().to_str(), origin.line()), (Some("Mod.ini"), Some(2)));
}

#[test]
fn strict_reports_a_line_that_repeats_the_inherited_value() {
    let gun = GUN.to_owned()
        + &defaults("Weight=8\nMain=(Damage=1,Range=2)\nShots(0)=(Damage=1)\nPrice=1");
    let codes = |lines: &str| {
        let rifle = format!("class Rifle extends Gun; var int Own;{}", defaults(lines));
        let levels = Levels::new().warn(unrealscript::Code::RedundantDefault);
        codes_of(&project(
            parser(Ue2).levels(levels),
            &["class Lens extends Object;", &gun, &rifle],
        ))
    };
    for line in
        ["Weight=8.0", "Main=(Range=2)", "Shots(0)=(Damage=1)", "Mode=M_Single", "Scope=None"]
    {
        assert_eq!(codes(line), ["redundant-default"], "{line}");
    }
    for lines in [
        "Weight=9",
        "Own=0",
        "Price=1",
        "Shots(1)=()",
        "Shots=()\nShots(0)=(Damage=1)",
        "Main=(Damage=1,Range=3)",
    ] {
        assert_eq!(codes(lines), crate::NONE, "{lines}");
    }
    assert_eq!(codes_of(&guns(Ue2, "Weight=8", "Weight=8")), crate::NONE);
}

#[test]
fn long_lines_of_classes_and_rings_of_structs_end() {
    let class = |n: usize| {
        format!(
            "class C{n} extends C{}; var int V{n};{}",
            n + 1,
            defaults(&format!("V{n}={n}\nV4999={n}"))
        )
    };
    let project = Checker::new(parser(Ue3)).check((0..5000).map(class));
    let last = project.model().class("C0").unwrap().defaults();
    assert_eq!(
        (last.settings().len(), last.get("V4999").unwrap().to_string()),
        (5000, "0".to_owned())
    );

    let doubling = |n: usize| {
        format!(
            "struct S{n} {{ var S{} A, B; var int I;\nstructdefaultproperties\n{{\nI=1\n}} }};",
            (n + 1) % 200
        )
    };
    let text = format!("class Rifle; {} var S0 Top;", String::from_iter((0..200).map(doubling)));
    let project = Checker::new(parser(Ue3)).check([text]);
    assert!(
        !project.model().class("Rifle").unwrap().defaults().get("Top").unwrap().value().is_known()
    );
}
