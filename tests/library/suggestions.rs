//! Each "did you mean" has an edit, which `--fix` does not apply.

use unrealscript::Dialect::Ue3;
use unrealscript::{Checker, Levels, Source, apply_edits};

const BASE: &str =
    "class Light extends Object; enum EMode { MODE_Off, MODE_On }; struct Plug { var int Volts; };
    var config int Watts; var EMode Mode; var array<int> Levels; function Shine(string Text);";

/// The text after the one suggestion that it gets.
fn suggested(path: &str, text: &str) -> String {
    let (base, source) = (Source::new("Mod/Classes/Light.uc", BASE), Source::new(path, text));
    let parser = crate::parser(Ue3).levels(Levels::new().strict(true));
    let project =
        Checker::new(parser).complete(true).check([base, "class Object;".into()]).with(&source);
    let found = project.diagnostics_of(&source);
    let suggestions: Vec<_> = found.iter().filter_map(|own| own.suggestion()).collect();
    assert_eq!(suggestions.len(), 1, "{text}: {found:?}");
    assert!(found.iter().all(|own| own.fix().is_none()), "{text}");
    apply_edits(&source, suggestions[0].edits()).unwrap()
}

/// `[wrong|right]` marks the slip.
fn versions(marked: &str) -> [String; 2] {
    let (before, slip) = marked.rsplit_once('[').unwrap();
    let (slip, after) = slip.split_once(']').unwrap();
    let (wrong, right) = slip.split_once('|').unwrap();
    [wrong, right].map(|word| format!("{before}{word}{after}"))
}

#[test]
fn only_the_misspelt_word_is_replaced() {
    for members in [
        "function F() { [Wats|Watts] = 1; }",
        "function F(Light L) { L.[Shien|Shine](\"Shien\"); }",
        "function F() { Mode = EMode.[MODE_Of|MODE_Off]; }",
        "function F() { Levels.[Lenght|Length] = 0; }",
        "function F(class<Light> K) { K = class'Mod.[Ligth|Light]'; }",
        "function F() { super([Ligth|Light]).Shine(\"\"); }",
        "`define Say(x, y) Shine(`y); Watts = `x\nfunction F() { `Say([Wats|Watts], \"Wats\"); }",
        "state S { Again: goto '[Agian|Again]'; }",
        "var [Plgu|Plug] P;",
        "var [trasient|transient] int A;",
        "#[exce|exec] TEXTURE IMPORT NAME=A",
        "function F() { [Whine|while] (true) {} }",
        "var int A; // uscript: allow([missing-semicolin|missing-semicolon])",
        "var int Max[|,] Health;",
        "defaultproperties\n{\n[Wats|Watts]=1\n}",
        "defaultproperties\n{\nMode=[MODE_Of|MODE_Off]\n}",
    ] {
        let [wrong, right] = versions(&format!("class Lamp extends Light;\n{members}"));
        assert_eq!(suggested("Mod/Classes/Lamp.uc", &wrong), right);
    }
}

#[test]
fn keys_and_sections_of_config_files_have_suggestions() {
    assert_eq!(suggested("Game.ini", "[Mod.Light]\nWats=1"), "[Mod.Light]\nWatts=1");
    assert_eq!(suggested("Game.ini", "[Mod.Ligth]\nWatts=1"), "[Mod.Light]\nWatts=1");
}
