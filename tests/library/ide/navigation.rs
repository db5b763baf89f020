use unrealscript::ide::{Document, Usage};
use unrealscript::{Checker, Source};

use super::Marked;

#[test]
fn each_kind_of_name_leads_to_its_declaration() {
    // The declaration is the word after `/**/`.
    for text in [
        "`define /**/LOUD 1\nconst A = `|LOUD;".replace("/**/", ""),
        "state /**/Idle {} function F() { GotoState('|Idle'); }".to_owned(),
        "function /**/Pop(); function F() { SetTimer(1, '|Pop'); }".to_owned(),
        "state S { /**/Again: goto '|Again'; }".to_owned(),
        "static final operator(20) int /**/% (int A, int B); function F(int A) { A = A |% A; }"
            .to_owned(),
        "`define Twice(x) `x + `x\nfunction F(int /**/A) { A = `Twice(|A); }".to_owned(),
        "var bool /**/bLit; var int Watts<EditCondition=|bLit>;".to_owned(),
    ] {
        let marked = Marked::new(&[&format!("class Lamp extends Actor;\n{text}")]);
        let written = marked.source.text();
        let expected =
            written.find("/**/").map_or_else(|| written.find("LOUD").unwrap(), |at| at + 4);
        assert_eq!(
            marked.document().definition(marked.offset).map(|own| own.span.start as usize),
            Some(expected),
            "{text}"
        );
    }
}

#[test]
fn uses_leave_namesakes_out_and_tell_writes_from_reads() {
    let marked = Marked::new(&[
        "class Lamp extends Actor; var int |W; function F(Lamp L) { L.w++; F(L); First.Mode = W; } function G(int W) { W = 1; }",
        "class Fan extends Actor; var int W; function F() { W = Lamp(Owner).W; }",
    ]);
    let usages: Vec<Usage> =
        marked.document().references(marked.offset).iter().map(|own| own.usage).collect();
    assert_eq!(usages, [Usage::Declaration, Usage::Write, Usage::Read, Usage::Read]);
}

#[test]
fn an_edit_affects_only_the_files_that_can_see_it() {
    let base = "class Base; const N = 1; var int Lids; function F() { Lids = 1; }";
    let others = [
        "class Heir extends Base;",
        "class User; function G(Base B) { B.lids = 2; }",
        "class Far;",
    ]
    .map(Source::from);
    let surface = |text: &str| {
        let source = Source::from(text);
        Document::new(&Checker::default().check([&source]), &source).surface()
    };
    let project = Checker::default().check(others.iter().chain([&Source::from(base)]));
    for (old, new, expected) in [
        ("Lids = 1;", "local int I;\n\nI = 2;", [false, false, false]),
        ("int Lids", "name Lids", [true, true, false]),
        ("F()", "F(int P)", [true, false, false]),
        ("N = 1", "N = 2", [true, true, true]),
    ] {
        let (before, after) = (surface(base), surface(&base.replace(old, new)));
        let affected = others
            .each_ref()
            .map(|own| Document::new(&project, own).is_affected_by(&before, &after));
        assert_eq!(affected, expected, "{new}");
    }
}

fn hovered(texts: &[&str]) -> String {
    let marked = Marked::new(texts);
    marked.document().hover(marked.offset).unwrap().code
}

#[test]
fn a_word_means_the_same_in_code_and_among_an_unknown_macros_arguments() {
    for code in ["|Power = 1;", "`Gone(|Power);"] {
        let own = format!(
            "class Lamp extends Base; struct Power {{ var int W; }}; function F() {{ {code} }}"
        );
        assert_eq!(hovered(&["class Base extends Actor; var int Power;", &own]), "var int Power");
    }
}

#[test]
fn hover_keeps_all_that_a_declaration_says() {
    for (declared, shown) in [
        ("auto simulated state() |Idle {}", "auto simulated state() Idle"),
        ("struct native |Box extends Slot { var int W; };", "struct native Box extends Slot"),
        ("var(Lighting) config int |Watts;", "var(Lighting) config int Watts"),
    ] {
        assert_eq!(hovered(&[&format!("class Lamp extends Actor; {declared}")]), shown);
    }
}

#[test]
fn hover_shows_a_default_and_the_value_that_it_replaces() {
    let gun = "class Gun extends Actor; var int Damage, Pair[2]; var config int Price; var Gun Part;
        defaultproperties\n{\nDamage=20\nPair(1)=4\nBegin Object Class=Actor Name=P\nLocation=(X=1)\nEnd Object\n}";
    let shown = |texts: &[&str]| {
        let marked = Marked::new(&[&[gun], texts].concat());
        marked.document().hover(marked.offset).unwrap().default.unwrap_or_default()
    };
    let key =
        |lines: &str| shown(&[&format!("class Rifle extends Gun;{}", crate::defaults(lines))]);
    assert_eq!(key("Dam|age=45"), "Default in Rifle: 45. It replaces 20 from Gun");
    assert_eq!(key("Pa|ir(1)=5"), "Default in Rifle: 5. It replaces 4 from Gun");
    assert_eq!(
        key("First=(Mo|de=PHYS_Falling)"),
        "Default in Rifle: PHYS_Falling. It replaces PHYS_None"
    );
    assert_eq!(
        key("Begin Object Name=P\nLocation=(|X=2)\nEnd Object"),
        "Default in P: 2.0. It replaces 1.0 from Gun"
    );
    assert_eq!(key("Slots.Add((Mo|de=PHYS_Falling))"), "");
    let code = |code: &str| {
        shown(&[&format!(
            "class Rifle extends Gun; function F() {{ {code} }}{}",
            crate::defaults("Damage=45")
        )])
    };
    assert_eq!(code("Dam|age = 1;"), "Default in Rifle: 45. It replaces 20 from Gun");
    assert_eq!(code("Part.Dam|age = 1;"), "Default in Gun: 20");
    assert_eq!(code("Pa|ir[0] = 1;"), "Default in Rifle: (0,4), from Gun");
    assert_eq!(shown(&["[Mod.Gun]\nPri|ce=7"]), "Default in Gun: 7, from DefaultGame.ini");
}
