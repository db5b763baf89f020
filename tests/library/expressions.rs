use unrealscript::Dialect::Ue3;
use unrealscript::Parser;
use unrealscript::ast::{Expr, Node, Tree};

use crate::{NONE, codes_of, parser, project};

/// The text with brackets around every operation.
fn bracketed(expression: &Expr, text: &str) -> String {
    let inner = |operand| bracketed(operand, text);
    match expression {
        Expr::Binary(binary) => {
            format!("({} {} {})", inner(&binary.left), binary.operator.symbol, inner(&binary.right))
        }
        Expr::Conditional(choice) => {
            format!(
                "({} ? {} : {})",
                inner(&choice.condition),
                inner(&choice.then),
                inner(&choice.otherwise)
            )
        }
        Expr::Unary(unary) if unary.is_postfix => {
            format!("({}{})", inner(&unary.operand), unary.operator.symbol)
        }
        Expr::Unary(unary) => format!("({}{})", unary.operator.symbol, inner(&unary.operand)),
        other => text[other.span().range()].to_owned(),
    }
}

fn shape(text: &str) -> String {
    bracketed(&text.parse().unwrap(), text)
}

#[test]
fn every_pair_of_operators_groups_by_its_levels() {
    let levels = [
        "**",
        "* / dot cross",
        "%",
        "+ -",
        "<< >> >>>",
        "< > <= >= == ~= ClockwiseFrom",
        "!=",
        "& ^ |",
        "&& ^^",
        "||",
        "*= /= += -=",
        "$ @",
        "$= @=",
    ];
    let operators = levels
        .iter()
        .enumerate()
        .flat_map(|(level, symbols)| symbols.split(' ').map(move |symbol| (level, symbol)));
    for (first_level, first) in operators.clone() {
        for (second_level, second) in operators.clone() {
            let expected = match first_level <= second_level {
                true => format!("((A {first} B) {second} C)"),
                false => format!("(A {first} (B {second} C))"),
            };
            assert_eq!(shape(&format!("A {first} B {second} C")), expected);
        }
    }
}

#[test]
fn a_conditional_tests_the_operand_or_comparison_before_it() {
    assert_eq!(shape("A || B ? C : D"), "(A || (B ? C : D))");
    assert_eq!(shape("A *= B ? C : D"), "(A *= (B ? C : D))");
    assert_eq!(shape("A + B ? C : D"), "(A + (B ? C : D))");
    assert_eq!(shape("A + 1 > B * 2 ? C : D"), "(((A + 1) > (B * 2)) ? C : D)");
    assert_eq!(shape("S $ A != B ? C : D"), "(S $ ((A != B) ? C : D))");
    assert_eq!(shape("!A ? C : D"), "((!A) ? C : D)");
}

#[test]
fn a_conditionals_last_branch_runs_to_the_end() {
    assert_eq!(shape("A $ B ? C : D $ E"), "(A $ (B ? C : (D $ E)))");
    assert_eq!(shape("A * B ? C : D + E @ F"), "(A * (B ? C : ((D + E) @ F)))");
    assert_eq!(shape("A ? B : C ? D : E"), "(A ? B : (C ? D : E))");
}

#[test]
fn signs_and_unary_operators() {
    assert_eq!(shape("N -1"), "(N - 1)");
    assert_eq!(shape("1.5e-2"), "(1.5e - 2)");
    assert_eq!(shape("-A ** !B++"), "((-A) ** (!(B++)))");
    assert_eq!(shape("Class < A"), "(Class < A)");
}

#[test]
fn leftover_text_is_an_error() {
    for text in ["A B", "A +", "A = B", "(A", "A)"] {
        assert_eq!(Parser::new().expression(text).diagnostics().len(), 1, "{text}");
    }
}

const DECLARER: &str = "class Base extends Object;
function Early() { A = B Inside C + D; }
final operator(24) bool Inside (int A, int B);
final operator(23) int : (int A, int B);
final operator(99) int + (name A, name B);";

#[test]
fn a_new_operator_has_its_declared_precedence_and_a_known_one_keeps_its_own() {
    let text = format!(
        "{DECLARER} function F() {{ X = A + B : C Inside D; X = A ? B : C; switch (A) {{ case 1: }} }}"
    );
    let file = parser(Ue3).file(text.as_str()).into_result().unwrap();
    let values = file.descendants().filter_map(|node| {
        if let Node::Assignment(assignment) = node {
            Some(bracketed(&assignment.value, &text))
        } else {
            None
        }
    });
    assert_eq!(
        values.collect::<Vec<_>>(),
        ["(B Inside (C + D))", "(((A + B) : C) Inside D)", "(A ? B : C)"]
    );
}

#[test]
fn only_descendants_inherit_an_operator() {
    let user =
        |parent: &str| format!("class User extends {parent}; function F() {{ X = A Inside B; }}");
    assert_eq!(
        codes_of(&project(parser(Ue3), &[&user("Middle"), "class Middle extends Base;", DECLARER])),
        NONE
    );
    assert_eq!(
        codes_of(&project(parser(Ue3), &[&user("Object"), DECLARER])),
        ["missing-semicolon"]
    );
}
