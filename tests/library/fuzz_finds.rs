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
fn a_semicolon_that_a_comment_or_directive_would_swallow_is_no_fix() {
    for text in
        ["class A;\nfunction F(int A ? /* B\n", "class A;\nfunction F(? #exec A\nstate S {}"]
    {
        let parsed = unrealscript::Parser::new().file(text);
        assert_eq!(
            parsed.diagnostics().iter().map(|found| found.fix()).collect::<Vec<_>>(),
            [None]
        );
        in_every_mode(exercise::scripts, text);
    }
}

#[test]
fn a_keyword_that_an_expansion_lacks_is_not_put_before_the_call() {
    let parsed = unrealscript::Parser::new().file("class A;\n`define Two var int A; int B;\n`Two");
    let found: Vec<_> =
        parsed.diagnostics().iter().map(|found| (found.code().as_str(), found.fix())).collect();
    assert_eq!(found, [("missing-keyword", None)]);
    in_every_mode(exercise::macros, "`include(uci)§\nfunction F({\nint W,");
}

#[test]
fn fixes_land_in_their_place_in_text_that_still_has_its_byte_order_mark() {
    let text = "\u{FEFF}class A\nvar int B;";
    let parsed = unrealscript::Parser::new().file(text);
    assert_eq!(
        unrealscript::apply_fixes(text, parsed.diagnostics()).0,
        "\u{FEFF}class A;\nvar int B;"
    );
    exercise::macros("\u{FEFF}c u(MD)\n".as_bytes());
}

#[test]
fn a_prefix_that_ends_in_open_metadata_is_an_error() {
    let text = "enum E rray<class<X> rray<class<X> \0";
    let (rest, parsed) = unrealscript::Parser::new().prefix::<unrealscript::ast::Declaration>(text);
    assert_eq!(rest, text);
    assert_eq!(parsed.diagnostics()[0].code().as_str(), "unexpected-token");
    in_every_mode(exercise::scripts, text);
}

#[test]
fn every_fixture_passes_each_fuzzers_checks() {
    for fixture in fixtures::all() {
        for entry in [exercise::scripts, exercise::macros, exercise::config] {
            entry(fixture.source.text().as_bytes());
        }
    }
}

#[test]
fn white_space_does_not_decide_whether_a_file_is_binary() {
    let is_text = |padding: &str, controls: usize| {
        let text = format!("class A;{padding}// {}", "\x05".repeat(controls));
        !unrealscript::Parser::new().file(text).has_errors()
    };
    for padding in [" ".to_owned(), " ".repeat(100), "\n".repeat(300)] {
        assert_eq!([is_text(&padding, 8), is_text(&padding, 9)], [true, false]);
    }
}
