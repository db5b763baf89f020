use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};
use unrealscript::Span;
use unrealscript::ast::LiteralValue::{
    self, Bool, Float, Identifier, Int, Name, Range, Rotator, SelfRef, Vector,
};
use unrealscript::ast::{Expr, Literal};

use crate::parser;

fn value(text: &str) -> LiteralValue {
    let literal: Literal = text.parse().unwrap();
    assert_eq!(literal.span, Span::new(0, text.len() as u32), "{text}");
    literal.value
}

fn error(text: &str) -> &'static str {
    let error = text.parse::<Literal>().unwrap_err();
    assert_eq!(error.diagnostics().len(), 1, "{text}: {error:?}");
    error.first().code().as_str()
}

#[test]
fn integers_are_decimal_or_hexadecimal() {
    let cases = [
        ("0", 0),
        ("010", 10),
        ("0xC0FFEE", 0xC0FFEE),
        ("0X1fA0", 0x1FA0),
        ("0xFFFFFFFF", -1),
        ("-2147483648", i32::MIN),
        ("+2", 2),
        ("-0x10", -16),
    ];
    for (text, number) in cases {
        assert_eq!(value(text), Int(number), "{text}");
    }
}

#[test]
fn an_x_makes_the_c_library_read_the_number() {
    for (text, number) in [
        ("0123456789ax", 342_391),
        ("123456789ax", 123_456_789),
        ("0179x", 15),
        ("25cx", 25),
        ("0x", 0),
        ("1.5x", 1),
    ] {
        assert_eq!(value(text), Int(number), "{text}");
    }
}

#[test]
fn what_does_not_fit_a_number_is_ignored() {
    assert_eq!([value("12ab"), value("1e3"), value("3f")], [Int(12), Int(1), Int(3)]);
    assert_eq!(
        [value("1.a"), value("0.0.7"), value("0.25.f")],
        [Float(1.0), Float(0.0), Float(0.25)]
    );
    assert_eq!(value("4294967297"), Int(1));
}

#[test]
fn floats_have_a_dot_and_an_unsigned_exponent() {
    for (text, number) in [
        ("987.", 987.0),
        ("1.f", 1.0),
        ("-2.75F", -2.75),
        ("1.5e2", 150.0),
        ("1.5d2", 150.0),
        ("1.E1", 10.0),
        ("0.1", 0.1),
    ] {
        assert_eq!(value(text), Float(number), "{text}");
    }
}

#[test]
fn what_is_no_number_says_why() {
    assert_eq!(error("1.5e-2"), "signed-exponent");
    assert_eq!(error("1,5"), "decimal-comma");
    assert_eq!([error(".5"), error("1 2"), error("-"), error("")], ["unexpected-token"; 4]);
}

#[test]
fn booleans_none_and_self_ignore_case() {
    assert_eq!(
        [value("tRuE"), value("FALSE"), value("none"), value("SELF")],
        [Bool(true), Bool(false), LiteralValue::None, SelfRef]
    );
}

#[test]
fn a_bare_word_is_an_enum_value_or_a_function() {
    for word in ["MODE_Off", "Info", "Nanite", "Trueish", "Vect", "_x1"] {
        assert_eq!(value(word), Identifier(word.into()));
    }
}

#[test]
fn a_backslash_n_is_a_newline_only_in_ue3() {
    let string =
        |dialect: Dialect, text: &str| parser(dialect).literal(text).require().unwrap().value;
    for (dialect, expected) in [(Ue1, "anb"), (Ue2, "anb"), (Ue3, "a\nb")] {
        assert_eq!(string(dialect, r#""a\nb""#), LiteralValue::String(expected.into()));
        assert_eq!(string(dialect, r#""\"\\n\%é""#), LiteralValue::String("\"\\n%é".into()));
        assert_eq!(string(dialect, r#""""#), LiteralValue::String("".into()));
    }
    assert_eq!(error("\"open"), "unterminated-string");
    assert_eq!(error("\"two\nlines\""), "unterminated-string");
}

#[test]
fn a_detected_dialect_gives_strings_their_value() {
    let project = crate::project(
        unrealscript::Parser::new(),
        &["class A expands Object;", "class B extends A; const Text = \"a\\nb\";"],
    );
    let constant = project.model().class("B").unwrap().consts().next().unwrap();
    assert_eq!(
        (project.dialect(), constant.value()),
        (Ue1, Some(LiteralValue::String("anb".into())))
    );
}

#[test]
fn names_ignore_case_and_the_empty_one_is_none() {
    assert_eq!(value("''"), value("'NONE'"));
    assert_eq!(value("'Lobby'"), value("'lobby'"));
    assert_ne!(value("'Lobby'"), value("'Lobby2'"));
    for name in ["Top Hat", "a-b", "3rd"] {
        assert_eq!(value(&format!("'{name}'")), Name(name.into()));
    }
    assert_eq!(
        [error("'a$b'"), error(r"'a\b'"), error("'open")],
        ["invalid-name-character", "invalid-name-character", "unterminated-name"]
    );
}

#[test]
fn objects_allow_white_space_around_quotes_and_dots() {
    for (text, shown) in [
        ("Sound ' Pack . Beep '", "Sound'Pack.Beep'"),
        ("class'Crate'", "class'Crate'"),
        ("enum\n'EGear'", "enum'EGear'"),
        ("Texture'My-Pk.A.B'", "Texture'My-Pk.A.B'"),
    ] {
        assert_eq!(value(text).to_string(), shown);
        assert_eq!(text.parse::<Expr>().unwrap(), Expr::Literal(text.parse().unwrap()));
    }
}

#[test]
fn vectors_rotators_and_ranges_take_number_literals() {
    assert_eq!(value("vect (4, -2.5, +0.5f)"), Vector([4.0, -2.5, 0.5]));
    assert_eq!(value("ROT(0,-512,1.9)"), Rotator([0, -512, 1]));
    assert_eq!(value("rng(1,2)"), Range([1.0, 2.0]));
    assert_eq!(
        [error("vect(1,2)"), error("rng(1,2,3)"), error("rot()")],
        ["wrong-component-count"; 3]
    );
    assert_eq!(
        [error("vect(X,2,3)"), error("rot(F(),2,3)"), error("vect(1+1,2,3)")],
        ["non-literal-component"; 3]
    );
}
