//! Tokens, edits and saving.

#[path = "../../examples/append_enum_value.rs"]
#[expect(dead_code, reason = "its `main` is not run")]
mod example;

use std::fs;

use unrealscript::Dialect::{Ue2, Ue3};
use unrealscript::ast::{Node, Tree};
use unrealscript::{Dialect, Edit, EditError, Source, Span, TokenKind, apply_edits};

use crate::{fixtures, parser, project, writing};

fn tokens(dialect: Dialect, text: &str) -> Vec<String> {
    let parsed = parser(dialect).declarations(text);
    writing::check_tokens(&parsed).unwrap();
    let tokens = parsed.tokens().into_iter().filter(|token| token.kind != TokenKind::Space);
    tokens.map(|token| format!("{:?} {}", token.kind, &text[token.span.range()])).collect()
}

#[test]
fn tokens_cover_each_fixture_and_its_broken_prefixes() {
    for fixture in fixtures::all() {
        let text = fixture.source.text();
        for end in text.char_indices().map(|(end, _)| end).step_by(23).chain([text.len()]) {
            writing::check_tokens(&parser(fixture.dialect).file(&text[..end]))
                .unwrap_or_else(|fault| panic!("{}: {fault}", fixture.name));
        }
    }
}

#[test]
fn text_that_is_no_code_is_one_token() {
    assert_eq!(
        tokens(
            Ue3,
            "var int A{FHull*}<Tip=Don't // stop>; /* c */ cpptext { it's }\n#exec GO \"\n\0"
        ),
        [
            "Word var",
            "Word int",
            "Word A",
            "Text {FHull*}",
            "Text <Tip=Don't // stop>",
            "Symbol ;",
            "Comment /* c */",
            "Text cpptext { it's }",
            "Directive #exec GO \"",
            "Unread \0"
        ]
    );
    assert_eq!(
        tokens(Ue2, "defaultproperties\n{\nA=(X=-1e-3,Y=Rear-Left) // c\n}")[2..],
        [
            "Word A",
            "Symbol =",
            "Symbol (",
            "Word X",
            "Symbol =",
            "Number -1e-3",
            "Symbol ,",
            "Word Y",
            "Symbol =",
            "Text Rear-Left",
            "Symbol )",
            "Comment // c",
            "Symbol }"
        ]
    );
}

#[test]
fn macros_and_dropped_branches_are_tokens_of_the_unexpanded_text() {
    assert_eq!(
        tokens(Ue3, "`define N(x) `x\nconst A = `N( 1 );`if(0) it's `endif `Odd(\"a\" , 2)"),
        [
            "Macro `define N(x) `x",
            "Word const",
            "Word A",
            "Symbol =",
            "Macro `N( 1 )",
            "Symbol ;",
            "Macro `if(0)",
            "Unread  it's ",
            "Macro `endif",
            "Macro `Odd(\"a\" , 2)"
        ]
    );
    assert_eq!(
        tokens(Ue2, "#if 0\nit's\n#endif // c"),
        ["Directive #if 0", "Unread \nit's\n", "Directive #endif", "Comment // c"]
    );
}

#[test]
fn a_range_has_only_its_own_tokens() {
    let page = Source::from("it's <b>var int A;</b>");
    let tokens = parser(Ue3).variable(page.range(8..18).unwrap()).tokens();
    assert_eq!(tokens[0].span.to(tokens[tokens.len() - 1].span), Span::new(8, 18));
}

#[test]
fn a_node_says_whether_a_macro_produced_it() {
    let parsed = parser(Ue3)
        .declarations("`define V(n) var int `n;\n`V(A) var int B;\n`define K C\nvar int `K;");
    let origins = parsed.tree().descendants().filter_map(|node| match node {
        Node::Var(var) => {
            Some([var.span, var.declarators[0].span].map(|span| parsed.is_from_macro(span)))
        }
        _ => None,
    });
    assert_eq!(origins.collect::<Vec<_>>(), [[true, true], [false, false], [false, true]]);
}

#[test]
fn edits_apply_in_any_order_or_not_at_all() {
    let (source, span) = (Source::from("abc é"), Span::new);
    let edits = [
        Edit::new(span(2, 3), "C"),
        Edit::insert(0, "1"),
        Edit::new(span(0, 1), ""),
        Edit::insert(0, "2"),
    ];
    assert_eq!(apply_edits(&source, &edits).unwrap(), "12bC é");
    let overlapping = [Edit::new(span(1, 3), ""), Edit::new(span(0, 2), "")];
    assert_eq!(apply_edits(&source, &overlapping), Err(EditError::Overlap(span(0, 2), span(1, 3))));
    for outside in [span(4, 5), span(6, 7), span(2, 1)] {
        assert_eq!(
            apply_edits(&source, &[Edit::new(outside, "")]),
            Err(EditError::Misplaced(outside))
        );
    }
}

#[test]
fn saving_keeps_the_encoding_and_refuses_to_lose_anything() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Lamp.uc");
    let files: [(&[u8], &[u8]); 3] = [
        (b"// \xA9\r\nA", b"// \xA9\r\nBB"),
        (b"\xEF\xBB\xBFA", b"\xEF\xBB\xBFBB"),
        (b"\xFF\xFEA\0", b"\xFF\xFEB\0B\0"),
    ];
    for (before, after) in files {
        fs::write(&path, before).unwrap();
        let source = Source::read(&path).unwrap();
        source.save(&source.text().replace('A', "BB")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), after);
        assert!(source.save("C").unwrap_err().to_string().contains("has changed"));
    }
    fs::write(&path, b"\xA9").unwrap();
    assert!(Source::read(&path).unwrap().save("Ж").unwrap_err().to_string().contains("encoding"));
    assert_eq!(fs::read(&path).unwrap(), b"\xA9");
}

#[test]
fn a_plain_ascii_file_is_saved_as_the_games_read_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Lamp.uc");
    fs::write(&path, "A").unwrap();
    let refusal = Source::read(&path).unwrap().save("éЖ").unwrap_err().to_string();
    assert!(refusal.contains("U+0416") && refusal.contains("UTF-16"), "{refusal}");
    assert_eq!(fs::read(&path).unwrap(), b"A");
    Source::read(&path).unwrap().save("Größe €").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"Gr\xF6\xDFe \x80");
}

#[test]
fn the_example_appends_a_value_and_keeps_the_comments() {
    let append = |body: &str, value| {
        let text = example::appended(&Source::from(format!("class Lamp;\n{body}")), "E", value);
        text.map(|text| text["class Lamp;\n".len()..].to_owned()).map_err(|error| error.to_string())
    };
    for (before, after) in [
        ("enum E { A, B };", "enum E { A, B, New };"),
        ("var enum E { A<Tip=}>, } V;", "var enum E { A<Tip=}>, New, } V;"),
        ("enum E\r\n{\r\n\tA // a, }\r\n};", "enum E\r\n{\r\n\tA, // a, }\r\n\tNew\r\n};"),
        ("enum E\n{\n  A, /* a */\n};", "enum E\n{\n  A, /* a */\n  New,\n};"),
    ] {
        assert_eq!(append(before, "New").unwrap(), after);
    }
    assert!(append("enum E { A };", "B }; var int X").unwrap_err().contains("is no word"));
    assert!(append("enum E { A, `if(0) B `endif };", "C").unwrap_err().contains("conditional"));
    assert!(append("enum E { A };", "a").unwrap_err().contains("already"));
}

#[test]
fn a_symbol_has_a_signature_and_leads_to_its_declaration() {
    let project = project(
        parser(Ue3),
        &[
            "class Lamp extends Actor\n\tconfig(Game);\nconst Lids = 0x2;\nstruct Big extends Slot { var int A; };\n\
           var config enum EMode { M_Off } Mode, Modes[Lids]<Tip=x>; // c\n\
           static function bool Dim(optional out int By = 1, // c\n name N) { return true; }\nstate Idle extends Rest {}",
        ],
    );
    let class = project.model().class("Lamp").unwrap();
    let parsed = project.parse(class.source());
    for (name, signature, kind) in [
        ("Lamp", "class Lamp extends Actor config(Game)", "ClassHeader"),
        ("Lids", "const Lids = 2", "Const"),
        ("Big", "struct Big extends Slot", "Struct"),
        ("EMode", "enum EMode", "Enum"),
        ("M_Off", "EMode.M_Off", "EnumValue"),
        ("Modes", "var config EMode Modes[Lids]", "Var"),
        ("Dim", "static function bool Dim(optional out int By = 1, name N)", "Function"),
        ("Idle", "state Idle extends Rest", "State"),
    ] {
        let state = class.state(name).map(unrealscript::model::Symbol::State);
        let symbol = state.or(class.lookup(name)).unwrap();
        let node = symbol.declaration_in(parsed.tree()).unwrap();
        assert_eq!((symbol.signature().as_str(), node.kind()), (signature, kind));
        assert!(node.span().contains(symbol.span()));
    }
}
