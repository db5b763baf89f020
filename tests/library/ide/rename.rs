use unrealscript::apply_edits;

use super::Marked;

/// `@` stands where the name must change, and `Old` where it must stay.
fn check(texts: &[&str]) {
    let old: Vec<String> = texts.iter().map(|text| text.replace('@', "Old")).collect();
    let marked = Marked::new(&old.iter().map(String::as_str).collect::<Vec<&str>>());
    let changes = marked.document().rename(marked.offset, "Fresh").unwrap().changes;
    let mut found: Vec<String> =
        changes.iter().map(|own| apply_edits(&own.source, &own.edits).unwrap()).collect();
    let mut expected: Vec<String> =
        texts.iter().map(|text| text.replace('|', "").replace('@', "Fresh")).collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn a_variable_is_renamed_everywhere_and_its_namesakes_nowhere() {
    check(&[
        "class Lamp extends Actor; var config int |@[2]; replication { if (@[0] > 0) @; }
        `define Say(x) F(`x)
        function F(int Old) { Old = self.@[0] + default.@[1]; } function G() { `Say(@[0]); /* Old */ }
        defaultproperties\n{\n@(1)=2\n}",
        "class Fan extends Actor; var int Old; function F() { Old = class'Lamp'.default.@[0]; }
        defaultproperties\n{\nOld=1\nBegin Object Class=Lamp Name=L\n@(0)=1\nEnd Object\n}",
        "[Mod.Lamp]\n@[0]=1\n[Mod.Fan]\nOld=1\n",
    ]);
}

#[test]
fn a_function_is_renamed_with_all_its_versions() {
    check(&[
        "interface Lit; function @();",
        "class Lamp extends Actor implements(Lit); function @() { SetTimer(1, '@'); } state S { ignores @; }",
        "class Torch extends Lamp; function |@() { super.@(); } state T { function @() { global.@(); } }",
    ]);
}

#[test]
fn other_kinds_of_names_are_renamed() {
    check(&[
        "class Lamp extends Actor; enum E { |@, B }; var E V; var int A[E]; function F() { V = E.@; } defaultproperties\n{\nV=@\nA[@]=1\n}",
    ]);
    check(&[
        "class Lamp extends Actor; struct S { var int |@; }; var config S V; defaultproperties\n{\nV=(@=1)\n}",
        "[Mod.Lamp]\nV=(@=2)\n",
    ]);
    check(&[
        "class Lamp extends Actor; state |@ {} state T extends @ {} function F() { GotoState('@'); }",
    ]);
    check(&[
        "class |@ extends Actor; var class<@> K; function F() { K = class'Mod.@'; Find(\"Mod.@\"); }",
        "[Mod.@]\nbHidden=True\n",
    ]);
}

#[test]
fn a_variable_may_have_the_name_of_an_inherited_struct() {
    let marked = Marked::new(&["class Lamp extends Actor; var Color |Tint;"]);
    assert_eq!(marked.document().rename(marked.offset, "Color").unwrap().changes[0].edits.len(), 1);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    for (members, name, reason) in [
        ("event |Tick(float Delta);", "Tock", "declared in `Actor`, one of the game's classes"),
        ("native; event |Popped();", "Burst", "known to the game's engine"),
        ("`define V var int W;\n`V\nfunction F() { |W = 1; }", "Watts", "comes from a macro"),
        (
            "var int |W;\n`define RESET W = 0\nfunction F() { `RESET; }",
            "Watts",
            "comes from a macro",
        ),
        ("var int |W;", "Owner", "would clash with `var Actor Owner` in `Actor`"),
        ("function |F();", "Tick", "would clash with `event Tick(float Delta)`"),
        ("function F(int |A, int B);", "b", "in the same function"),
        ("var int W; function F(int |A) { A = W; }", "W", "would mean something else"),
        ("var int |W; function F(int A) { A = W; }", "A", "would mean something else"),
        ("var int |W;", "if", "is a keyword"),
    ] {
        let header = if members.starts_with("native") {
            "class Lamp extends Actor "
        } else {
            "class Lamp extends Actor;\n"
        };
        let marked = Marked::new(&[&format!("{header}{members}")]);
        let refusal = marked.document().rename(marked.offset, name).expect_err(members).to_string();
        assert!(refusal.contains(reason), "{members}: {refusal}");
    }
}
