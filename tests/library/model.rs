use unrealscript::Dialect::{Ue1, Ue2, Ue3};
use unrealscript::ast::LiteralValue::{Identifier, Int};
use unrealscript::{Checker, DialectOrigin, Parser, Source};

use crate::{NONE, codes_of, parser, project};

#[test]
fn sizes_resolve_through_parents_outers_and_qualified_names() {
    let given = [
        "class Base extends Object; const Three = 3; enum EGear { G_A, G_B, G_C, G_D }; var int Five[5];",
        "class Shell extends Object; const Six = 6; enum EOwn { O_A, O_MAX, O_C };",
    ];
    let cases = [
        ("0x10", Some(16)),
        ("three", Some(3)),
        ("Alias", Some(3)),
        ("Six", Some(6)),
        ("EGear", Some(4)),
        ("EGear.EnumCount", Some(4)),
        ("EGear.G_MAX", Some(4)),
        ("Base.EGear.EnumCount", Some(4)),
        ("G_MAX", Some(4)),
        ("G_C", Some(2)),
        ("EOwn.O_MAX", Some(1)),
        ("O_MAX", Some(1)),
        ("ArrayCount(Five)", Some(5)),
        ("class'Shell'.const.Six", Some(6)),
        ("Unseen", None),
        ("Ring", None),
        ("ArrayCount(A)", None),
    ];
    for (size, expected) in cases {
        let own = format!(
            "class Lamp extends Base within Shell; const Alias = Three; const Ring = Ring; var int A[{size}];"
        );
        let project = project(parser(Ue3), &[given[0], given[1], &own]);
        assert_eq!(
            project.model().class("Lamp").unwrap().var("A").unwrap().size(),
            expected,
            "{size}"
        );
        assert_eq!(codes_of(&project), ["recursive-constant"], "{size}");
    }
}

#[test]
fn constants_have_their_resolved_values() {
    let text = "enum E { G_A, G_B }; var int Lanes[5]; const A = G_MAX; const B = ArrayCount(Lanes); const C = {(1 | 4) & ~1}; const D = Unseen;";
    let project = project(parser(Ue3), &[text]);
    let values: Vec<_> = project
        .model()
        .class("Lamp")
        .unwrap()
        .consts()
        .map(|constant| constant.value().unwrap())
        .collect();
    assert_eq!(values, [Int(2), Int(5), Int(4), Identifier("Unseen".into())]);
}

#[test]
fn the_nearest_member_hides_the_others() {
    let texts = [
        "class A; const N = 1; var int E;",
        "class B extends A; const n = 2; enum E { E_X };",
        "class C extends B; var int V[N];",
        "class D extends A; var int V[N];",
    ];
    let project = project(parser(Ue3), &texts);
    let class = |name| project.model().class(name).unwrap();
    assert_eq!(
        [class("C"), class("D")].map(|class| class.var("V").unwrap().size()),
        [Some(2), Some(1)]
    );
    assert_eq!([class("C"), class("D")].map(|class| class.var("E").is_some()), [false, true]);
}

#[test]
fn a_class_may_extend_its_namesake_in_another_package() {
    let check = |parent: &str| {
        Checker::new(parser(Ue2)).check([
            Source::new(
                "Engine/Classes/Console.uc",
                "class Console extends Object; const Rows = 4;",
            ),
            Source::new(
                "Mod/Console.uc",
                format!("class Console extends {parent}; var int Lines[Rows];"),
            ),
        ])
    };
    let project = check("Engine.Console");
    let own = project.model().class("Mod.Console").unwrap();
    assert_eq!(
        (own.parent().unwrap().package(), own.var("Lines").unwrap().size()),
        (Some("Engine"), Some(4))
    );
    assert!(project.model().class("Console").is_none());
    assert_eq!(codes_of(&project), NONE);
    assert_eq!(codes_of(&check("mod.Console")), ["cyclic-inheritance"]);
}

#[test]
fn an_update_replaces_one_script() {
    let checker = Checker::new(parser(Ue3));
    let mut project = checker.check([
        Source::new("A.uc", "class A; const N = 1;"),
        Source::new("B.uc", "class B extends A; var int V[N];"),
    ]);
    let size = |project: &unrealscript::Project| {
        project.model().class("B").unwrap().var("V").unwrap().size()
    };
    project.update(checker.script(Source::new("A.uc", "class A extends Z; var int X;")));
    assert_eq!(size(&project), None);
    project
        .update(checker.reference(Source::new("Z.uc", "class Z; const N = 7; var bool bBad[2];")));
    assert_eq!(
        (size(&project), project.sources().count(), codes_of(&project)),
        (Some(7), 2, vec![])
    );
}

#[test]
fn the_dialect_is_voted_on() {
    let (ue1, ue2) =
        ("class A expands Object;", "class A extends B placeable;\n#exec OBJ LOAD FILE=A\n");
    let ue3 = "class A extends B; var int X<UIMin=0>;";
    let cases: [(&[&str], _, _); 5] = [
        (&[ue1], Ue1, DialectOrigin::Detected),
        (&[ue2], Ue2, DialectOrigin::Detected),
        (&[ue3], Ue3, DialectOrigin::Detected),
        (&[ue2, ue2, ue3], Ue2, DialectOrigin::Detected),
        (&["class A extends B;"], Ue3, DialectOrigin::Assumed),
    ];
    for (texts, dialect, origin) in cases {
        let project = project(Parser::new(), texts);
        assert_eq!((project.dialect(), project.dialect_origin()), (dialect, origin), "{texts:?}");
        assert!(!project.diagnostics().any(|found| found.is_error()));
    }
    assert_eq!(
        codes_of(&project(Parser::new(), &[ue2, ue2, ue3, "class B;"])),
        ["metadata-before-ue3"]
    );
    assert!(project(parser(Ue2), &[ue3, "class B;"]).diagnostics().all(|found| found.is_error()));
}

#[test]
fn results_can_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Parser, Checker, unrealscript::Project, unrealscript::Script)>();
    is_shareable::<(
        unrealscript::Parsed<unrealscript::ast::File>,
        unrealscript::Diagnostic,
        unrealscript::Error,
    )>();
}

#[test]
fn a_constant_in_a_function_belongs_to_the_class() {
    let project = Checker::default().check(["class Lamp; function F() { const Bulbs = 5; }"]);
    let constants = project.model().class("Lamp").unwrap().consts();
    let listed = constants.map(|it| format!("{} = {}", it.name(), it.value().unwrap()));
    assert_eq!(Vec::from_iter(listed), ["Bulbs = 5"]);
}
