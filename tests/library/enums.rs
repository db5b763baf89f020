use unrealscript::Dialect::{Ue2, Ue3};
use unrealscript::ast::{Enum, Type, Var};

use crate::{NONE, codes, parser, project};

#[test]
fn values_are_numbered_by_position_and_may_end_with_a_comma() {
    for text in ["enum E { _A, B2, Event };", "ENUM E{_A,B2,Event,};"] {
        let declared: Enum = text.parse().unwrap();
        let values: Vec<_> =
            declared.values.iter().map(|value| (value.name.text.as_str(), value.ordinal)).collect();
        assert_eq!(values, [("_A", 0), ("B2", 1), ("Event", 2)]);
        assert_eq!(declared.span.range(), 0..text.len());
    }
}

#[test]
fn malformed_enums_are_errors() {
    for text in [
        "enum E { A }",
        "enum E { 1A };",
        "enum E { A,, B };",
        "enum E { , };",
        "enum { A };",
        "enum E { A }; x",
        "var int X;",
    ] {
        assert!(text.parse::<Enum>().is_err(), "{text}");
    }
}

#[test]
fn metadata_keeps_its_order_and_spans() {
    let text = "enum E { A< DisplayName = Uniformly Scaled | Hidden | Tip=\"a > b\" > };";
    let declared: Enum = text.parse().unwrap();
    let entries = &declared.values[0].metadata.as_ref().unwrap().entries;
    let pairs: Vec<_> = entries
        .iter()
        .map(|entry| (&text[entry.key.span.range()], entry.text(), &text[entry.span.range()]))
        .collect();
    let expected = [
        ("DisplayName", "Uniformly Scaled", "DisplayName = Uniformly Scaled"),
        ("Hidden", "", "Hidden"),
        ("Tip", "a > b", "Tip=\"a > b\""),
    ];
    assert_eq!(pairs, expected);
}

#[test]
fn doc_comments_attach_to_the_enum_and_each_value() {
    let declared: Enum =
        "/**\n * Gears.\n * Two.\n */\nenum E { /** Low. */ A, /* plain */ B, /**/ C };"
            .parse()
            .unwrap();
    assert_eq!(declared.doc.unwrap().text(), "Gears.\nTwo.");
    let docs: Vec<_> =
        declared.values.iter().map(|value| value.doc.as_ref().map(|doc| doc.text())).collect();
    assert_eq!(docs, [Some("Low.".to_owned()), None, None]);
}

#[test]
fn an_inline_enum_types_every_name() {
    let var: Var = "var enum E { X, Y } A, B[2];".parse().unwrap();
    assert!(matches!(&var.ty, Type::Enum(inline) if inline.values.len() == 2));
    assert_eq!(
        var.declarators.iter().map(|name| name.size.is_some()).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn shipped_forms_that_the_documents_forbid_are_read() {
    let long = "L".repeat(103);
    let text = format!(
        "enum EGear <DisplayName=Gears> {{ G_Low, G_{long} }};\nvar int Of[G_MAX];\nfunction F() {{ Of[G_Low + 1] = EGear(1); }}"
    );
    assert_eq!(codes(Ue3, &text), NONE);
    assert_eq!(codes(unrealscript::Dialect::Ue1, "enum noexport EGear { G_Low };"), NONE);
    assert!(parser(Ue2).declarations("const EGear Start;").diagnostics().is_empty());
}

#[test]
fn values_are_found_by_number_and_by_name() {
    let project = project(parser(Ue3), &["enum EGear { G_Low<DisplayName=Low gear>, G_Top };"]);
    let gear = project.model().class("lamp").unwrap().enums().next().unwrap();
    assert_eq!(gear.count(), 2);
    assert_eq!(
        [-1, 0, 1, 2].map(|number| gear.value_at(number).map(|value| value.name())),
        [None, Some("G_Low"), Some("G_Top"), None]
    );
    assert_eq!(gear.value("g_top").map(|value| value.ordinal()), Some(1));
    assert_eq!(
        gear.values().map(|value| value.display_name()).collect::<Vec<_>>(),
        ["Low gear", "G_Top"]
    );
}

#[test]
fn the_implicit_max_follows_the_generation() {
    let cases = [
        ("A_B_One, A_B_Two", Some("A_MAX"), Some("A_B_MAX")),
        ("A_Bat, A_Bar", Some("A_MAX"), Some("A_MAX")),
        ("A_One, B_Two", Some("A_MAX"), Some("E_MAX")),
        ("Red, Rose", Some("Red_MAX"), Some("E_MAX")),
        ("A_One, a_max", None, None),
    ];
    for (values, before, since) in cases {
        for (dialect, expected) in [(Ue2, before), (Ue3, since)] {
            let project = project(parser(dialect), &[&format!("enum E {{ {values} }};")]);
            assert_eq!(
                project.model().class("Lamp").unwrap().enums().next().unwrap().max_name(),
                expected,
                "{values}"
            );
        }
    }
}
