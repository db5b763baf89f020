use unrealscript::ide::{Document, Rename};
use unrealscript::{Checker, Dialect, Includes, Source, apply_edits};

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
fn a_quoted_state_is_that_of_the_object_whose_variable_holds_it() {
    check(&[
        "class Lamp extends Actor; var name InitialState; state |@ {}",
        "class Fan extends Actor; state Old {} function F(Lamp L) { L.InitialState = '@'; GotoState('Old'); }",
    ]);
}

#[test]
fn an_animation_keeps_the_function_that_it_calls() {
    check(&[
        "class Lamp extends Actor;\n#exec MESH NOTIFY MESH=Old SEQ=Old FUNCTION=@\nfunction |@();",
    ]);
}

#[test]
fn a_branch_that_is_not_taken_keeps_what_it_declares() {
    check(&["class Lamp extends Actor; var int |@;
        `if(`isdefined(DEBUG))\nstruct S { var int Old; };\n`endif
        function F() {\n`if(`isdefined(DEBUG))\n@ = 1;\n`endif\n}"]);
}

#[test]
fn what_may_keep_the_old_name_is_told() {
    let marked = Marked::new(&["class |Lamp extends Actor;\n`define UNUSED Lamp(Owner)
        function F() { Find(\"a Lamp\"); Find(\"Map?Mutator=Mod.Lamp\");\nFind(\"set Lamp Watts 3\"); }"]);
    let rename = marked.document().rename(marked.offset, "Bulb").unwrap();
    let lines = rename.doubts.iter().map(|own| own.source.position(own.span.start).line);
    assert_eq!(lines.collect::<Vec<u32>>(), [2, 3, 4]);
    assert_eq!(rename.cautions, ["Maps that name `Lamp` are not changed"]);

    let marked = Marked::new(&["class Lamp extends Absent; function |Timer();"]);
    assert_eq!(
        marked.document().rename(marked.offset, "Pop").unwrap().cautions,
        ["`Absent` is not given. If it has `Timer`, that is no longer overridden"]
    );
}

#[test]
fn an_objects_path_keeps_naming_its_class_and_member() {
    check(&[
        "class Lamp extends Actor; var bool |@; defaultproperties\n{\nOwner=BoolProperty'@'\nFirst=(Item=Sound'Old')\n}",
        "class Fan extends Actor; var bool Old; function F() { Owner = BoolProperty'Mod.Lamp.@'; }
        defaultproperties\n{\nOwner=BoolProperty'Lamp.@'\nFirst=(Item=BoolProperty'Old')\n}",
    ]);
    check(&[
        "class |@ extends Actor; delegate OnPop(); function Pop(); defaultproperties\n{\nOnPop=@.Pop
        Begin Object Class=Actor Name=Inner\nEnd Object\nOwner=Actor'Mod.@.Inner'
        Slots(0)=(Item=Function'Mod.@.Pop')\nSlots(1)=(Item=Sound'Mod.Old.Click')\n}",
    ]);
}

fn doubts(rename: &Rename) -> Vec<String> {
    let places = rename.doubts.iter().map(|own| (&own.source, own.span.start));
    places
        .map(|(file, at)| format!("{}:{}", file.path().display(), file.position(at).line))
        .collect()
}

#[test]
fn uses_in_includes_and_files_outside_the_project_are_told() {
    struct Files([Source; 2]);
    impl Includes for Files {
        fn find(&self, _: &Source, path: &str) -> Option<Source> {
            self.0.iter().find(|own| own.path().ends_with(path)).cloned()
        }
    }
    let files = Files([
        Source::new("Debug.uci", "// Watts\n`define DUMP Log(Watts)\n`include(More.inc)"),
        Source::new("More.inc", "`include(Debug.uci)\nfunction G() { Watts = 0; }"),
    ]);
    let text = "class Lamp; var int Watts;\n`if(`isdefined(DEBUG))\n`include(Debug.uci)\n`endif";
    let lamp = Source::new("Lamp.uc", text);
    let project = Checker::new(crate::parser(Dialect::Ue3).includes(files)).check([&lamp]);
    let mut rename = Document::new(&project, &lamp).rename(20, "Power").unwrap();
    rename.add_doubts_in(&Source::new(
        "Old.uc",
        "class Old;\nfunction F() { Log(\"few Watts\");\nL.WATTS++; }",
    ));
    rename.add_doubts_in(&Source::new("Mod.int", "[Lamp]\n; Watts\nWatts=1"));
    assert_eq!(doubts(&rename), ["Debug.uci:2", "More.inc:2", "Old.uc:3", "Mod.int:3"]);
}

#[test]
fn a_word_without_a_known_meaning_is_told_unless_it_is_only_a_label() {
    let marked = Marked::new(&[
        "class Lamp extends Actor; exec function |Dim(); var(Dim) int A<ToolTip=Dim>;
        function F() { Find(\"Dim 5\"); }
        cpptext { void G() { Dim(); } }",
        "[Engine.Input]\nK=Dim 5\n",
    ]);
    let rename = marked.document().rename(marked.offset, "Fade").unwrap();
    assert_eq!(
        doubts(&rename),
        ["Mod/Classes/Lamp.uc:2", "Mod/Classes/Lamp.uc:3", "DefaultGame.ini:2"]
    );
}

#[test]
fn console_lines_and_subobjects_of_a_package_by_another_name_are_told() {
    let marked = Marked::new(&["class |Lamp extends Actor;
        function F() { Find(\"admin set Lamp Watts 3\");
        Find(\"summon Lamp\");
        ConsoleCommand( \"kill all of Lamp\");
        Find(\"The Lamp is set\"); Owner = Actor'Lamp.Skins.Red'; Owner = Actor'Mod.Lamp';
        Owner = Actor'Mod_v2.Lamp.Inner'; }"]);
    let rename = marked.document().rename(marked.offset, "Bulb").unwrap();
    assert_eq!(doubts(&rename), [2, 3, 4, 6].map(|line| format!("Mod/Classes/Lamp.uc:{line}")));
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
        (
            "var int |W; function F(int A) {\n`if(`isdefined(DEBUG))\nW = A;\n`endif\n}",
            "A",
            "would mean something else",
        ),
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

#[test]
fn a_settings_variable_is_renamed_in_its_strings() {
    check(&[
        "class Lamp extends Actor; var config int |@; static function AddSetting(string Group, string PropertyName);
        static function Fill(Lamp Info) { Info.AddSetting(\"Old\", \"@\"); }
        static function int Describe(string PropName) { switch (PropName) { case \"@\": return 1; } }",
    ]);
}
