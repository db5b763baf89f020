use super::Marked;

fn offers(texts: &[&str]) -> Vec<String> {
    let marked = Marked::new(texts);
    marked
        .document()
        .complete(marked.offset)
        .items
        .iter()
        .map(|own| own.label().to_owned())
        .collect()
}

/// Each row has the text after a header, the first offers, and a name that must not be offered.
fn check(rows: &[(&str, &str, &str)], ends: &[&str]) {
    for ((typed, first, absent), end) in
        rows.iter().flat_map(|row| ends.iter().map(move |end| (row, end)))
    {
        let offered = offers(&[&format!("class Lamp extends Actor;\n{typed}{end}")]);
        let first: Vec<&str> = first.split_whitespace().collect();
        assert!(
            offered.len() >= first.len() && offered[..first.len()] == first,
            "{typed}{end}: {offered:?}"
        );
        assert!(
            offered.iter().all(|own| own != absent) && first.is_empty() == offered.is_empty(),
            "{typed}{end}: {offered:?}"
        );
    }
}

#[test]
fn code_is_completed_whatever_follows() {
    let rows = [
        ("Owner.Owner.Location.|", "X Y Z", "Name"),
        ("if (Find(\"a\").Slots[P + 1].|", "Item Mode", "Length"),
        ("Lamp(Owner).Loc|", "Location", "Lamp"),
        ("Owner.Se|", "SetPhysics SetTimer", "Secret"),
        ("Slots.|", "Length", "Item"),
        ("Slots.AddI|", "AddItem", "Length"),
        ("default.Ph|", "Physics", "SetPhysics"),
        ("Kind.static.|", "Count", "Tick"),
        ("class'Actor'.const.|", "Gravity", "Owner"),
        ("super.Ti|", "Tick", "First"),
        ("EPhysics.|", "PHYS_None PHYS_Falling", "Owner"),
        ("Physics = |", "PHYS_None PHYS_Falling", "Secret"),
        ("SetPhysics(|", "PHYS_None PHYS_Falling", "Secret"),
        ("switch (Physics) { case |", "PHYS_None PHYS_Falling", "Secret"),
        ("Kind = class'|", "Actor Lamp Object", "Owner"),
        ("SetTimer(1, 'Ti|", "Tick", "First"),
        ("|", "P", "Secret"),
        ("local Sl|", "Slot", "Slots"),
        ("// Owner.|", "", ""),
        ("P = \"Owner.|", "", ""),
        ("P = 1.|", "", ""),
    ];
    let texts = rows.map(|(typed, ..)| format!("function F(int P)\n{{\n\t{typed}"));
    let rows: Vec<_> =
        rows.iter().zip(&texts).map(|(row, text)| (text.as_str(), row.1, row.2)).collect();
    check(&rows, &["", "\n}\n", "\n\tP = 2;\n}\nfunction G();\n"]);
}

#[test]
fn declarations_and_defaults_are_completed() {
    check(
        &[
            ("var array<Vec|", "Vector", "Location"),
            ("var class<La|", "Lamp", "Location"),
            ("function Tic|", "Tick", "SetPhysics"),
            ("`define LOUD 1\nconst A = `LO|", "LOUD", "Location"),
            ("defaultproperties\n{\nbHi|", "bHidden", "Tick"),
            ("defaultproperties\n{\nPhysics=|", "PHYS_None PHYS_Falling", "Owner"),
            ("defaultproperties\n{\nbHidden=|", "True False", "Owner"),
            ("defaultproperties\n{\nSlots(0)=(Item=None,|", "Item Mode", "Owner"),
            ("defaultproperties\n{\nSlots.Add((Mode=|", "PHYS_None PHYS_Falling", "Owner"),
        ],
        &["", "\n}\n"],
    );
}

#[test]
fn config_files_are_completed() {
    let lamp = "class Lamp extends Actor; var config EPhysics Mode; var int Plain;";
    assert_eq!(offers(&[lamp, "[Mod.Lamp]\n+|"]), ["Mode", "bHidden"]);
    assert_eq!(offers(&[lamp, "[Mod.Lamp]\nMode=|"]), ["PHYS_None", "PHYS_Falling"]);
    assert_eq!(offers(&[lamp, "[|"]), ["Mod.Lamp", "Engine.Actor"]);
}

#[test]
fn an_override_has_the_signature_and_the_modifiers() {
    let marked = Marked::new(&["class Lamp extends Actor;\r\nFin|"]);
    let offered = marked.document().complete(marked.offset).items;
    assert_eq!(
        offered.iter().find(|own| own.label() == "Find").unwrap().text(),
        "simulated function Actor Find(coerce string Tag, optional out int Found)\r\n{\r\n\treturn super.Find(Tag, Found);\r\n}"
    );
}

#[test]
fn the_cursor_of_an_override_is_in_its_body() {
    for (typed, name, after) in
        [("Fin|", "Find", "return super.Find(Tag, Found);\n}"), ("Tic|", "Tick", "\n}")]
    {
        let marked = Marked::new(&[&format!("class Lamp extends Actor;\n{typed}")]);
        let offered = marked.document().complete(marked.offset).items;
        let own = offered.iter().find(|own| own.label() == name).unwrap();
        assert_eq!(&own.text()[own.cursor().unwrap()..], after);
    }
}

#[test]
fn a_finished_word_comes_first_and_a_new_name_gets_only_longer_ones() {
    check(
        &[
            ("var int Counter, Count2; function F() { Count|", "Count Counter", "Owner"),
            ("var int Elsewhere; function F() { if (bHidden) {} else|", "else Elsewhere", "Owner"),
            ("state IdentifyPlayer {} state IdleWalk {} state Idle|", "IdleWalk", "IdentifyPlayer"),
        ],
        &["", "\n}\n"],
    );
}

#[test]
fn a_class_is_offered_the_name_of_its_file() {
    let marked = Marked::new(&["class |Lamp extends Actor;"]);
    let source = unrealscript::Source::new(marked.source.path(), "// Light\nclass ");
    let project = marked.project.with(&source);
    let offered =
        unrealscript::ide::Document::new(&project, &source).complete(source.span().end).items;
    assert_eq!(offered.iter().map(|own| own.label()).collect::<Vec<&str>>(), ["Lamp"]);
}

#[test]
fn an_open_quote_is_closed() {
    for (typed, text) in [
        ("function F() { Kind = class'Lam|", "Lamp'"),
        ("function F() { Kind = class'Mod.Lam|; }", "Lamp'"),
        ("function F() { Kind = class'Lam|'; }", "Lamp"),
        ("function F() { SetTimer(1, 'Tic|); }", "Tick'"),
        ("defaultproperties\n{\nKind=class'Lam|\n}", "Lamp'"),
    ] {
        let marked = Marked::new(&[&format!("class Lamp extends Actor;\n{typed}")]);
        assert_eq!(marked.document().complete(marked.offset).items[0].text(), text, "{typed}");
    }
}

#[test]
fn a_static_function_is_offered_nothing_that_needs_an_object() {
    check(
        &[
            ("static function F() { Cou|", "Count", "Location"),
            ("static function F() { SetTim|", "", ""),
            ("static function F() { super.|", "Count", "Tick"),
            ("static function F(Actor A) { A.SetT|", "SetTimer", "Count"),
            ("static function F() { default.Own|", "Owner", "Count"),
            ("static function F() { ArrayCount(Slots|", "Slots", "Count"),
        ],
        &["", "\n}\n"],
    );
}

#[test]
fn the_innermost_known_call_gives_the_signature() {
    for (typed, argument) in [
        ("Owner.Find(\"a,b\", |", "optional out int Found"),
        ("Find(Absent(1, 2, |", "coerce string Tag"),
        ("SetTimer((1 + Count()|", "float Rate"),
        ("Slots.AddItem(|", "Slot Item"),
        ("`Say(1, |", "tag"),
    ] {
        let marked = Marked::new(&[&format!(
            "class Lamp extends Actor;\n`define Say(text, tag)\nfunction F() {{ {typed}"
        )]);
        let help = marked.document().signature_help(marked.offset).unwrap();
        let signature = &help.signatures[0];
        assert_eq!(
            &signature.label[signature.parameters[help.argument].clone()],
            argument,
            "{typed}"
        );
    }
}

#[test]
fn a_localisation_file_is_offered_the_localized_variables() {
    use unrealscript::{Checker, Source, ide::Document};
    let lamp = crate::script("class Lamp; var config int Watts; var localized string Title;");
    let (mut project, texts) =
        (Checker::default().check([lamp]), Source::new("Mod.det", "[Lamp]\n"));
    project.add_config_by_name(&texts);
    let offered = Document::new(&project, &texts).complete(texts.span().end).items;
    assert_eq!(Vec::from_iter(offered.iter().map(|item| item.label())), ["Title"]);
}
