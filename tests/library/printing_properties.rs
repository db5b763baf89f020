//! Generated literals, enums, variables and expressions print as text that reads back. Seeded.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use unrealscript::ast::*;
use unrealscript::{Dialect, Fragment, ToSource};

use crate::parser;

const WORD: &str = "[A-Z][a-z]{0,4}_[A-Za-z0-9]{0,4}";
const HOSTILE: &str = r#"([a-c é表\t\r\n\\"'`<>|=,;{}*/]|\*/|//){0,10}"#;

fn reads_back<T: Fragment + ToSource>(node: &T, dialect: Dialect) -> Result<(), TestCaseError> {
    let text = node.to_source(dialect)?;
    prop_assert!(parser(dialect).fragment::<T>(text.as_str()).require()?.same_as(node), "{text}");
    Ok(())
}

fn float() -> impl Strategy<Value = f32> {
    any::<u32>().prop_map(f32::from_bits).prop_filter("finite", |number| number.is_finite())
}

fn value() -> impl Strategy<Value = LiteralValue> {
    prop_oneof![
        prop_oneof![Just(i32::MIN), any::<i32>()].prop_map(LiteralValue::Int),
        float().prop_map(LiteralValue::Float),
        any::<bool>().prop_map(LiteralValue::Bool),
        "[ -~\té表]{0,20}".prop_map(LiteralValue::from),
        "[A-Za-z0-9_ -]{0,12}".prop_map(|text| Name::new(&text).into()),
        (WORD, vec(WORD, 1..4))
            .prop_map(|(class, path)| ObjectRef::new(class, &path.join(".")).into()),
        [float(), float(), float()].prop_map(LiteralValue::Vector),
        any::<[i32; 3]>().prop_map(LiteralValue::Rotator),
        [float(), float()].prop_map(LiteralValue::Range),
        select(vec![LiteralValue::None, LiteralValue::SelfRef]),
    ]
}

/// With metadata where the dialect has it.
fn enumeration(dialect: Dialect) -> impl Strategy<Value = Enum> {
    let value = (WORD, option::of("[ !#-\\[\\]-_a-~é]{0,12}"), option::of("[a-z][a-z \n]{0,20}"))
        .prop_map(move |(name, shown, doc)| {
            let value = doc.iter().fold(EnumValue::new(name), |value, doc| value.with_doc(doc));
            shown
                .iter()
                .filter(|_| dialect == Dialect::Ue3)
                .fold(value, |value, shown| value.with_metadata("DisplayName", shown))
        });
    (WORD, vec(value, 1..8)).prop_map(|(name, values)| Enum::new(name, values))
}

fn variable(dialect: Dialect) -> impl Strategy<Value = Var> {
    let path = || vec(WORD, 1..3).prop_map(|parts| parts.join("."));
    let element = prop_oneof![
        select(vec![Builtin::Byte, Builtin::Int, Builtin::Float, Builtin::String, Builtin::Name])
            .prop_map(Type::from),
        path().prop_map(Type::named),
        path().prop_map(Type::class),
        enumeration(dialect).prop_map(Type::from),
    ];
    let name = (prop_oneof![WORD, "Config|State|Class|Event"], option::of(2..999));
    (
        element,
        any::<bool>(),
        vec(name, 1..4),
        vec("config|const|native|transient", 0..3),
        option::of(WORD),
    )
        .prop_map(|(element, is_dynamic, names, modifiers, category)| {
            let mut var = Var::new(if is_dynamic { Type::array(element) } else { element }, "");
            let sized = |(name, size): (String, Option<i32>)| {
                size.filter(|_| !is_dynamic)
                    .into_iter()
                    .fold(Declarator::new(name), Declarator::with_size)
            };
            var.declarators = names.into_iter().map(sized).collect();
            category
                .into_iter()
                .fold(modifiers.into_iter().fold(var, Var::with_modifier), Var::with_category)
        })
}

fn expression() -> impl Strategy<Value = Expr> {
    prop_oneof![WORD.prop_map(|word| Ident::new(word).into()), (-9..9).prop_map(Expr::from)]
        .prop_recursive(4, 24, 3, |inner| {
            let operators =
                select(vec!["**", "*", "-", "+", "<", ">", "==", "&&", "+=", "$", "dot"]);
            prop_oneof![
                (inner.clone(), operators, inner.clone())
                    .prop_map(|(left, symbol, right)| Binary::new(left, symbol, right).into()),
                (select(vec!["-", "!", "--", "~"]), inner.clone())
                    .prop_map(|(symbol, operand)| Unary::new(symbol, operand).into()),
                (inner.clone(), WORD)
                    .prop_map(|(object, member)| Member::new(object, member).into()),
                (inner.clone(), inner.clone())
                    .prop_map(|(array, index)| Index::new(array, index).into()),
                (inner.clone(), inner.clone(), inner).prop_map(|(test, then, otherwise)| {
                    Conditional::new(test, then, otherwise).into()
                }),
            ]
        })
}

fn in_each_dialect<S: Strategy>(
    strategy: fn(Dialect) -> S,
) -> impl Strategy<Value = (Dialect, S::Value)> {
    select(Dialect::ALL).prop_flat_map(move |dialect| (Just(dialect), strategy(dialect)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_literal_reads_back_in_every_dialect(value in value()) {
        Dialect::ALL.iter().try_for_each(|&dialect| reads_back(&Literal::new(value.clone()), dialect))?;
    }

    #[test]
    fn an_enum_reads_back((dialect, declared) in in_each_dialect(enumeration)) {
        reads_back(&declared, dialect)?;
    }

    #[test]
    fn a_variable_reads_back((dialect, var) in in_each_dialect(variable)) {
        reads_back(&var, dialect)?;
    }

    #[test]
    fn an_expression_reads_back_but_for_its_parentheses(built in expression()) {
        let mut read: Expr = built.to_source(Dialect::Ue3)?.parse()?;
        read.walk_mut(&mut |node: NodeMut<'_>| {
            if let NodeMut::Expr(place) = node {
                *place = place.ungrouped().clone();
            }
            Walk::Children
        });
        prop_assert!(read.same_as(&built));
    }

    #[test]
    fn hostile_text_stays_text_or_is_refused(text in HOSTILE, dialect in select(Dialect::ALL)) {
        let has_no_string = text.contains('\r') || text.contains('\n') && dialect < Dialect::Ue3;
        prop_assert_eq!(reads_back(&Literal::new(text.as_str()), dialect).is_err(), has_no_string);
        let values = [EnumValue::new(text.as_str()), EnumValue::new("A").with_doc(&text), EnumValue::new("A").with_metadata("K", &text), EnumValue::new("A").with_metadata(&text, "V")];
        for declared in values.map(|value| Enum::new("E", [value])).iter().filter(|declared| declared.to_source(dialect).is_ok()) {
            reads_back(declared, dialect)?;
        }
    }
}
