//! Building, changing, comparing and printing trees.

use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};
use unrealscript::ast::*;
use unrealscript::{ToSource, limits};

use crate::{fixtures, parser, writing};

fn printed(tree: &(impl ToSource + ?Sized)) -> String {
    tree.to_source(Ue3).unwrap()
}

fn refusal(tree: &impl ToSource, dialect: Dialect) -> String {
    tree.to_source(dialect).unwrap_err().to_string()
}

fn word(text: &str) -> Expr {
    Ident::new(text).into()
}

fn expression(text: &str) -> Expr {
    text.parse().unwrap()
}

#[test]
fn each_sound_fixture_prints_whole_and_node_by_node() {
    let mut kinds = std::collections::BTreeSet::new();
    for fixture in fixtures::all() {
        let parsed = parser(fixture.dialect).file(&fixture.source);
        if parsed.has_errors() {
            continue;
        }
        if let Err(error) = parsed.tree().to_source(fixture.dialect) {
            assert_eq!(error.to_string(), "no literal is inf", "{}", fixture.name);
            continue;
        }
        writing::check_printing(&parsed, |source| parser(fixture.dialect).file(source))
            .unwrap_or_else(|fault| panic!("{}: {fault}", fixture.name));
        for node in parsed.tree().descendants() {
            match node.to_source(fixture.dialect) {
                Ok(_) => _ = kinds.insert(node.kind()),
                // An operator's symbol and a key of metadata are words only in their place.
                Err(_) if matches!(node, Node::Ident(word) if !word.text.chars().all(char::is_alphabetic)) =>
                    {}
                // A tooltip's lines are several strings, which no literal alone can be.
                Err(error)
                    if error.to_string().contains("Chr(10)")
                        && matches!(node, Node::Literal(_)) => {}
                Err(error) => panic!("{}: {}: {error}", fixture.name, node.outline()),
            }
        }
    }
    assert!(kinds.len() >= 65, "{kinds:?}");
}

#[test]
fn a_file_prints_in_one_style() {
    let text = "/** A lamp. */ class Lamp extends Actor config(Game); const A=1; const B=2; // b\n\
        var() enum EMode{M_Off<DisplayName=Off>,// off\nM_On,} Mode;\n\
        function Dim(int N){local int I; for(I=0;I<N;I++){F(I,,-N);} if(N>1)return;else if(!B)N=1;else{}\n\
        switch(N){case 1:break;default:}} auto state Idle{ignores Dim;Begin:Sleep(1);}\n\
        defaultproperties\n{\nA(0)=+01.50\nB={( X=1, Y=(1,2) )}\nBegin Object Name=O\nC=\"c\"\nEnd Object\n}";
    assert_eq!(
        printed(parser(Ue3).file(text).tree()).replace('\t', "  "),
        "/** A lamp. */
class Lamp extends Actor config(Game);

const A = 1;
const B = 2; // b

var() enum EMode
{
  M_Off<DisplayName=Off>, // off
  M_On
} Mode;

function Dim(int N)
{
  local int I;
  for (I = 0; I < N; I++)
  {
    F(I,, -N);
  }
  if (N > 1)
    return;
  else if (!B)
    N = 1;
  else
  {
  }
  switch (N)
  {
  case 1:
    break;
  default:
  }
}

auto state Idle
{
  ignores Dim;

Begin:
  Sleep(1);
}

defaultproperties
{
  A(0)=+01.50
  B=(X=1,Y=(1,2))
  Begin Object Name=O
    C=\"c\"
  End Object
}
"
    );
}

#[test]
fn hard_literals_print_and_display_as_what_reads_back() {
    for (value, text) in [
        (LiteralValue::from("a\tb\u{7f}é'"), "\"a\tb\u{7f}é'\""),
        ("\\\"`x\n".into(), r#""\\\"\`x\n""#),
        (i32::MIN.into(), "-2147483648"),
        (1e10.into(), "10000000000.0"),
        (7.038531e-26.into(), "0.00000000000000000000000007038530691851209"),
        (LiteralValue::Vector([3e9, -1.0, 0.5]), "vect(3000000000.0, -1, 0.5)"),
        (Name::new("Top Hat").into(), "'Top Hat'"),
        (ObjectRef::new("Sound", "Pack.Beep").into(), "Sound'Pack.Beep'"),
    ] {
        assert_eq!([value.to_string(), printed(&Literal::new(value.clone()))], [text, text]);
        assert_eq!(text.parse::<Literal>().unwrap().value, value);
    }
}

#[test]
fn sized_and_qualified_types_print_whole() {
    for (dialect, text) in [
        (Ue1, "string[32]"),
        (Ue1, "array<Actor,6>"),
        (Ue2, "Core.class<Engine.Pawn>"),
        (Ue3, "array<const class<Pack.Lamp> >"),
        (Ue3, "array<delegate<Lamp.OnDim> >"),
        (Ue3, "map{INT, FName}"),
    ] {
        assert_eq!(parser(dialect).ty(text).require().unwrap().to_source(dialect).unwrap(), text);
    }
}

#[test]
fn enums_and_variables_are_built_from_plain_values() {
    let mut gear = Enum::new("EGear", ["G_Low"]).with_doc("Gears.\n\nSlowest first.");
    gear.push(
        EnumValue::new("G_Top").with_metadata("DisplayName", "a > b").with_metadata("Order", "2"),
    );
    assert_eq!(
        printed(&gear),
        "/**\n * Gears.\n *\n * Slowest first.\n */\nenum EGear\n{\n\tG_Low,\n\tG_Top<DisplayName=\"a > b\"|Order=2>\n};"
    );
    let kinds = Var::new(Type::class("Pack.Lamp"), Declarator::new("Kinds").with_size(4));
    assert_eq!(
        printed(&kinds.with_category("Cargo").with_modifier("config")),
        "var(Cargo) config class<Pack.Lamp> Kinds[4];"
    );
    let lines = [
        Property::new("Tips", "a\"b").with_index(1).into(),
        DefaultsEntry::from(Property::new("bOn", true)),
    ];
    assert_eq!(printed(&lines[..]), "Tips(1)=\"a\\\"b\"\nbOn=True");
}

#[test]
fn a_whole_class_is_built() {
    let twice = Jump::new(JumpKind::Return, Expr::from(Binary::new(word("N"), "*", 2)));
    let function =
        Function::new(FunctionKind::Function, "Twice", [Parameter::new(Builtin::Int, "N")]);
    let header = ClassHeader::new("Lamp")
        .with_parent("Engine.Actor")
        .with_modifier(Modifier::new("config", [word("Game")]));
    let file = File::new([
        header.into(),
        function.with_return_type(Builtin::Int).with_body([twice.into()]).into(),
    ]);
    assert_eq!(
        printed(&file),
        "class Lamp extends Engine.Actor config(Game);\n\nfunction int Twice(int N)\n{\n\treturn N * 2;\n}\n"
    );
}

#[test]
fn a_users_text_cannot_break_out() {
    let value = |text: &str| EnumValue::new("A").with_metadata("Tip", text);
    assert!(refusal(&value("a\nb"), Ue3).contains("line break"));
    assert!(refusal(&value("`Evil"), Ue3).contains("would call a macro"));
    assert!(refusal(&value("a\">, B<Tip=\"b"), Ue3).contains("would not be read back"));
    let mut parsed: Var = "var int X<K=v>;".parse().unwrap();
    parsed.declarators[0].metadata.as_mut().unwrap().entries[0].value.as_mut().unwrap().text =
        "`Evil".into();
    assert!(refusal(&parsed, Ue3).contains("would call a macro"));
    assert!(refusal(&value("a"), Ue2).contains("metadata needs UE3"));
    assert!(
        refusal(&EnumValue::new("A").with_metadata("Tip=a|Order", "1"), Ue3)
            .contains("would not be read back")
    );
    for doc in ["a */ var int Evil; /** b", "a /* b"] {
        assert!(refusal(&EnumValue::new("A").with_doc(doc), Ue3).contains("not one doc comment"));
    }
    for name in ["A, B", "`Evil", "é"] {
        assert!(refusal(&Enum::new("E", [name]), Ue3).contains("is no word"));
    }
    assert!(refusal(&Literal::new(Name::new("a', 'b")), Ue3).contains("is no ue3 code"));
    assert!(refusal(&Literal::new("a\nb"), Ue2).contains("Chr(10)"));
    assert!(refusal(&Literal::new("a\rb"), Ue3).contains("Chr(13)"));
    assert!(refusal(&Literal::new(f32::NAN), Ue3).contains("NaN"));
    assert!(refusal(&word("None"), Ue3).contains("would not be read back"));
    assert!(refusal(&Binary::new(1, "+ Evil() +", 2), Ue3).contains("is no operator"));
    assert!(refusal(&Enum::new("E", [""; 0]), Ue3).contains("no values"));
}

#[test]
fn a_built_tree_gets_the_brackets_that_it_needs() {
    for (built, text) in [
        (
            Expr::from(Binary::new(expression("A + B"), "*", expression("C * D"))),
            "(A + B) * (C * D)",
        ),
        (Binary::new(expression("A * B"), "-", -1).into(), "A * B - -1"),
        (Unary::new("-", 1).into(), "-(1)"),
        (Unary::new("-", expression("-A")).into(), "- -A"),
        (Member::new(expression("!A"), "B").into(), "(!A).B"),
        (Member::new(1, "X").into(), "1 .X"),
        (Member::new(expression("new class'A'"), "B").into(), "(new class'A').B"),
        (
            Conditional::new(expression("A ? B : C"), 1, expression("D $ E")).into(),
            "(A ? B : C) ? 1 : D $ E",
        ),
        (Conditional::new(expression("A && B"), 1, 2).into(), "(A && B) ? 1 : 2"),
        (Conditional::new(expression("A < B"), 1, 2).into(), "A < B ? 1 : 2"),
        (Binary::new(expression("A $ B ? 1 : 2"), "$", word("C")).into(), "(A $ B ? 1 : 2) $ C"),
        (Binary::new(word("A"), "<", expression("B ? 1 : 2")).into(), "A < (B ? 1 : 2)"),
        (
            Binary::new(word("A"), Operator::new("<=>", 24), expression("B && C")).into(),
            "A <=> (B && C)",
        ),
    ] {
        assert_eq!(printed(&built), text);
    }
    let mut chain = If::new([Branch::new(word("A"), "if (B) F();".parse::<Statement>().unwrap())]);
    chain.otherwise = Some(Box::new(Jump::new(JumpKind::Return, None).into()));
    assert_eq!(printed(&chain), "if (A)\n{\n\tif (B)\n\t\tF();\n}\nelse\n\treturn;");
}

#[test]
fn what_was_not_parsed_is_not_printed() {
    let broken = parser(Ue3).declarations("var int A; ) ");
    assert!(broken.tree().to_source(Ue3).unwrap_err().to_string().contains("could not be parsed"));
    let outline = parser(Ue3).declarations_only(true).file("class A; function F() { G(); }");
    assert!(refusal(outline.tree(), Ue3).contains("passed over"));
}

#[test]
fn the_longest_chain_prints_and_a_deeper_tree_is_refused() {
    let chain = vec!["A"; limits::CHAIN + 1].join(" + ");
    assert_eq!(printed(&expression(&chain)), chain);
    let nested = (0..2000).fold(word("A"), |inner, _| Binary::new(1, "-", inner).into());
    assert!(refusal(&nested, Ue3).contains("nests more than"));
}

#[test]
fn same_as_passes_over_places_and_nothing_else() {
    let read = |text: &str| parser(Ue3).declarations(text).into_result().unwrap();
    assert!(
        read("var int A; // a\nconst B = 0x10;").same_as(&read("var  INT a;//a\n\nconst B=16;"))
    );
    let code = [
        "for (F();;);",
        "for (;;F());",
        "I++;",
        "++I;",
        "I--;",
        "A + B;",
        "A - B;",
        "(A);",
        "A;",
        "B;",
        "break;",
        "continue;",
        "A.default.B;",
        "A.static.B;",
        "F(1);",
        "F(1.0);",
    ];
    let members = [
        "var int A;",
        "var() int A;",
        "var byte A;",
        "var int A; // a",
        "/** a */ var int A;",
        "var int A<K=1>;",
        "var int A<K=2>;",
        "function F();",
        "event F();",
        "function F() const;",
        "state S {}",
        "state() S {}",
        "defaultproperties\n{A=a-b}",
        "defaultproperties\n{A=a-c}",
        "defaultproperties\n{A=1}",
    ];
    let texts: Vec<String> = code
        .iter()
        .map(|code| format!("function F() {{ {code} }}"))
        .chain(members.map(String::from))
        .collect();
    for (one, other) in texts.iter().flat_map(|one| texts.iter().map(move |other| (one, other))) {
        assert_eq!(read(one).same_as(&read(other)), one == other, "{one} {other}");
    }
}

#[test]
fn a_visitor_changes_a_tree_in_text_order() {
    let mut code =
        parser(Ue3).statements("local int Old; Old = F(Old) * Old[2];").into_result().unwrap();
    let mut count = 0;
    code.walk_mut(&mut |node: NodeMut<'_>| {
        match node {
            NodeMut::Ident(word) if word.text == "Old" => {
                (word.text, count) = (format!("New{count}").into(), count + 1)
            }
            NodeMut::Binary(binary) => binary.operator.symbol = "+".into(),
            NodeMut::Index(_) => return Walk::Skip,
            _ => {}
        }
        Walk::Children
    });
    assert_eq!(printed(&code[..]), "local int New0;\nNew1 = F(New2) + Old[2];");
}

#[cfg(feature = "serde")]
#[test]
fn the_json_of_each_fixture_reads_back() {
    for fixture in fixtures::all() {
        let (file, _) = parser(fixture.dialect).file(&fixture.source).into_parts();
        assert!(
            serde_json::from_value::<File>(serde_json::to_value(&file).unwrap()).unwrap() == file,
            "{}",
            fixture.name
        );
    }
}

#[test]
fn a_hash_prefix_keeps_touching_a_negative_number() {
    assert_eq!(printed(&expression("#0xFF0000FF")), "#(-16776961)");
}
