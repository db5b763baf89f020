//! Inputs on which generated text once broke an invariant, run as the fuzzers run them.

use crate::{exercise, fixtures};

/// The entries choose the dialect and the fragment kind by the input's length.
fn in_every_mode(entry: fn(&[u8]), text: &str) {
    (0..16).for_each(|padding| entry((" ".repeat(padding) + text).as_bytes()));
}

#[test]
fn open_defaults_that_end_in_an_open_string_and_a_space() {
    in_every_mode(exercise::scripts, "class A;\ndefaultproperties\n{\nA=\"a ");
}

#[test]
fn a_dropped_branch_that_starts_with_a_wide_character() {
    let text = "class A;`if(1)`elseï\n";
    assert_eq!(unrealscript::Parser::new().file(text).tree().span.range(), 0..text.len());
    in_every_mode(exercise::scripts, text);
}

#[test]
fn a_condition_that_is_a_wide_character() {
    let text = "class A;`ifï\n";
    assert_eq!(unrealscript::Parser::new().file(text).tree().span.range(), 0..text.len());
    in_every_mode(exercise::scripts, text);
    in_every_mode(exercise::macros, text);
}

#[test]
fn every_fixture_passes_each_fuzzers_checks() {
    for fixture in fixtures::all() {
        for entry in [exercise::scripts, exercise::macros, exercise::config] {
            entry(fixture.source.text().as_bytes());
        }
    }
}
