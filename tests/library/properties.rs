//! Seeded, so that every run tries the same inputs.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unrealscript::Dialect::Ue3;
use unrealscript::ast::{Literal, LiteralValue};

use crate::{fixtures, invariants, parser};

const PIECES: &[&str] = &[
    "class ",
    "var ",
    "enum ",
    "struct ",
    "function ",
    "state ",
    "local ",
    "const ",
    "int ",
    "array",
    "if ",
    "else ",
    "for ",
    "case ",
    "new ",
    "A ",
    "defaultproperties",
    "cpptext",
    "Begin Object ",
    "`define ",
    "`if(",
    "`endif",
    "`log(",
    "`A",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    ";",
    ",",
    ".",
    ":",
    "?",
    "=",
    "+",
    "-",
    "\"",
    "'",
    "\\",
    "/*",
    "*/",
    "//",
    "#",
    "1",
    "0x",
    "\n",
    "\r",
    "é",
];

fn value(text: &str) -> LiteralValue {
    text.parse::<Literal>().unwrap().value
}

fn holds_invariants(text: &str) {
    for skips_bodies in [false, true] {
        let parsed = parser(Ue3).declarations_only(skips_bodies).file(text);
        invariants::check_tree(parsed.tree(), parsed.source())
            .unwrap_or_else(|fault| panic!("{fault} in {text:?}"));
        invariants::check_diagnostics(&parsed.diagnostics()[..parsed.diagnostics().len().min(2)])
            .unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_integer_reads_back_in_either_base(number: i32) {
        prop_assert_eq!(value(&number.to_string()), LiteralValue::Int(number));
        prop_assert_eq!(value(&format!("{number:#x}")), LiteralValue::Int(number));
    }

    #[test]
    fn a_float_reads_back(number in proptest::num::f32::NORMAL) {
        prop_assert_eq!(value(&format!("{}f", LiteralValue::Float(number))), LiteralValue::Float(number));
    }

    #[test]
    fn a_string_reads_back(text in "[ -_a-~é\n]{0,40}") {
        let written = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        prop_assert_eq!(value(&format!("\"{written}\"")), LiteralValue::String(text.into()));
    }

    #[test]
    fn an_enum_reads_back(values in vec(("[A-Za-z_][A-Za-z0-9_]{0,8}", proptest::option::of("[A-Za-z][ -!#-;=?-_a-{]{0,12}[a-z]")), 1..20), comma in ",?") {
        let written = values.iter().map(|(name, shown)| shown.as_ref().map_or(name.clone(), |shown| format!("{name}<DisplayName={shown}>")));
        let text = format!("enum E {{ {}{comma} }};", written.collect::<Vec<_>>().join(",\n"));
        let declared = parser(Ue3).enumeration(text).require().unwrap();
        let read = declared.values.iter().map(|value| (value.name.to_string(), value.metadata.as_ref().map(|_| value.display_name().to_owned())));
        prop_assert_eq!(read.collect::<Vec<_>>(), values);
    }

    #[test]
    fn a_variable_reads_back(
        modifiers in vec("config|const|native|transient|input", 0..4),
        ty in "int|name|Input|Pack\\.Slot|class<Actor>|array<string>|array<class<Actor> >",
        names in vec(("[A-Z][a-z]{0,5}|Config|State|Class|Event", proptest::option::of(1..999)), 1..4),
    ) {
        let written = names.iter().map(|(name, size)| size.map_or(name.clone(), |size| format!("{name}[{size}]")));
        let text = format!("var {} {ty} {};", modifiers.join(" "), written.collect::<Vec<_>>().join(", "));
        let var = parser(Ue3).variable(text.as_str()).require().unwrap();
        prop_assert_eq!(var.modifiers.iter().map(|modifier| modifier.name.to_string()).collect::<Vec<_>>(), modifiers);
        prop_assert_eq!(var.ty.to_string(), ty);
        let read = var.declarators.iter().map(|own| (own.name.to_string(), own.size.as_ref().map(|size| text[size.span().range()].parse().unwrap())));
        prop_assert_eq!(read.collect::<Vec<_>>(), names);
    }

    #[test]
    fn spans_hold_on_arbitrary_text(text in "\\PC{0,80}", pieces in vec(proptest::sample::select(PIECES), 0..60)) {
        holds_invariants(&text);
        holds_invariants(&pieces.concat());
    }
}

#[test]
fn spans_hold_on_every_prefix_of_each_fixture() {
    for fixture in fixtures::all() {
        let text = fixture.source.text();
        text.char_indices().for_each(|(end, _)| holds_invariants(&text[..end]));
    }
}
