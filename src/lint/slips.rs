//! Rules about code that compiles, and that nobody would write on purpose.

use super::linter::Linter;
use crate::ast::{Assignment, Binary, Builtin, Expr, If, LiteralValue, Statement};
use crate::diagnostic::{Finding, findings, quoted};
use crate::model::Kind;
use crate::source::Span;

/// How many earlier operands of `A && B && C` each one is compared with.
const OPERANDS_COMPARED: usize = 16;

/// `if (bOn);`. With an `else`, it only spares a negation.
pub(super) fn empty_branch(cx: &Linter<'_>, choice: &If) -> Option<Finding> {
    let branch = choice.branches.last().filter(|_| choice.otherwise.is_none())?;
    ends_early(cx, branch.span, &branch.body, "`if`")
}

/// Authors fill an empty branch, or an unused part of a `for`, with `A = A`. So that is no slip.
pub(super) fn check_statements(cx: &mut Linter<'_>, code: &[Statement], is_branch: bool) {
    for statement in code.iter().filter(|_| !is_branch || code.len() > 1) {
        if let Statement::Assignment(assignment) = statement {
            cx.suspect(self_assignment(cx, assignment));
        }
    }
    check_empty_loops(cx, code);
}

/// `for (…); { … }`. Without a block after it, the header may do all the work.
fn check_empty_loops(cx: &mut Linter<'_>, code: &[Statement]) {
    for pair in code.windows(2) {
        let body = match pair {
            [Statement::For(it), Statement::Block(_)] => &it.body,
            [Statement::While(it), Statement::Block(_)] => &it.body,
            [Statement::Foreach(it), Statement::Block(_)] => &it.body,
            _ => continue,
        };
        cx.suspect(ends_early(cx, pair[0].span(), body, "loop"));
    }
}

/// A macro or a dropped branch may have stood before the `;`.
fn ends_early(cx: &Linter<'_>, whole: Span, body: &Statement, what: &str) -> Option<Finding> {
    let Statement::Empty(semicolon) = body else { return None };
    (!semicolon.span.is_empty() && cx.text.skipped_words(whole).next().is_none())
        .then(|| stray_semicolon(semicolon.span, what))
}

/// Assigning a struct to itself has it replicated.
fn self_assignment(
    cx: &Linter<'_>,
    Assignment { target, value, .. }: &Assignment,
) -> Option<Finding> {
    let has_effect =
        || matches!(cx.analysis.type_of(target).kind, Kind::Delegate(_) | Kind::Struct(_));
    (cx.analysis.is_same_value(target, value)
        && !matches!(target.ungrouped(), Expr::Literal(_))
        && !has_effect())
    .then(|| {
        assigned_to_itself(target.span().to(value.span()), quoted(cx.text.excerpt(target.span())))
    })
}

pub(super) fn binary(cx: &Linter<'_>, binary: &Binary) -> Option<Finding> {
    let Binary { left, operator, right, .. } = binary;
    let finding = match operator.symbol.as_str() {
        // `1.0 / 0.0` is the way to write infinity.
        "/" if matches!(left, Expr::Literal(it) if matches!(it.value, LiteralValue::Float(-1.0 | 0.0 | 1.0))) =>
        {
            return None;
        }
        "/" | "%" | "/=" if is_zero(cx, right) => by_zero(right.span()),
        "==" | "!="
            if matches!(left, Expr::Unary(not) if not.operator.symbol == "!")
                && !is_negated(right) =>
        {
            let is_truth = cx.analysis.type_of(right).builtin() == Some(Builtin::Bool);
            // Where the types are known and differ, no operator takes them.
            is_truth.then(|| negates_left(left.span(), &operator.symbol))?
        }
        "&&" | "||" => repeated_operand(cx, binary)?,
        "==" | "!=" | "~=" | "<" | ">" | "<=" | ">=" | "-" | "/" | "%" | "^" | "^^" | "&" | "|" => {
            cx.analysis.is_same_value(left, right).then_some(())?;
            // `F != F` finds NaN, and `1 == 1` is a way to write `True`.
            let may_be_float = matches!(
                cx.analysis.type_of(left).kind,
                Kind::Builtin(Builtin::Float) | Kind::Unknown
            );
            let finds_nan = may_be_float && matches!(operator.symbol.as_str(), "==" | "!=");
            (!finds_nan && cx.analysis.value_of(left.ungrouped()).is_none())
                .then(|| same_operands(right.span(), quoted(&operator.symbol), left.span()))?
        }
        _ => return None,
    };
    Some(finding)
}

fn is_negated(value: &Expr) -> bool {
    matches!(value, Expr::Unary(not) if not.operator.symbol == "!")
}

fn is_zero(cx: &Linter<'_>, value: &Expr) -> bool {
    let value =
        Some(value.ungrouped()).filter(|it| matches!(it, Expr::Literal(_) | Expr::Ident(_)));
    value.and_then(|it| cx.analysis.value_of(it)?.real_number()) == Some(0.0)
}

/// `A || B || A`. A call between the two may change the answer.
fn repeated_operand(
    cx: &Linter<'_>,
    Binary { left, operator, right, .. }: &Binary,
) -> Option<Finding> {
    let mut rest = left;
    for _ in 0..OPERANDS_COMPARED {
        let (earlier, before) = match rest.ungrouped() {
            Expr::Binary(chain) if chain.operator.symbol == operator.symbol => {
                (&chain.right, Some(&chain.left))
            }
            _ => (rest, None),
        };
        if cx.analysis.is_same_value(earlier, right) && !is_habit(right) {
            return Some(same_operands(right.span(), quoted(&operator.symbol), earlier.span()));
        }
        rest = before.filter(|_| cx.analysis.is_pure(earlier))?;
    }
    None
}

/// `Pawn == Texture`. An interface may be any object's.
pub(super) fn unrelated_objects(
    cx: &Linter<'_>,
    Binary { left, operator, right, .. }: &Binary,
) -> Option<Finding> {
    (matches!(operator.symbol.as_str(), "==" | "!=") && !matches!(right, Expr::Literal(_)))
        .then_some(())?;
    let class_of = |side| match cx.analysis.type_of(side).single()? {
        Kind::Object(class) => class.given().filter(|it| !it.is_interface() && it.is_rooted()),
        _ => None,
    };
    let (a, b) = (class_of(left)?, class_of(right)?);
    (a.is_a(b) == Some(false) && b.is_a(a) == Some(false))
        .then(|| never_equal(operator.span, quoted(a.name()), quoted(b.name())))
}

/// `True`, and either half of `Tag == '' || Tag == 'None'`.
fn is_habit(operand: &Expr) -> bool {
    match operand.ungrouped() {
        Expr::Binary(test) => {
            matches!(&test.right, Expr::Literal(it) if it.value == LiteralValue::Name("None".into()))
        }
        other => matches!(other, Expr::Literal(_)),
    }
}

findings! {
    stray_semicolon(what) MissingStatement "this `;` ends the {what}", "nothing is run",
        "remove it, so that the code below belongs to the {what}";
    assigned_to_itself(name) SelfAssignment "{name} is assigned to itself", "this changes nothing",
        "one side is probably meant to be another variable, or that of another object";
    by_zero() DivisionByZero "this divides by zero", "zero", "divide by another number";
    negates_left(symbol) NegatedComparison "this `!` applies to the left operand alone", "negated before the comparison",
        "write `!(A {symbol} B)` or `(!A) {symbol} B`";
    same_operands(symbol) EqualOperands "{symbol} has the same operand twice", "the same again",
        "one of them is probably meant to be another value", first => "this is the first";
    never_equal(left, right) FixedComparison "no object is both a {left} and a {right}", "equal only if both are `None`",
        "compare another member, such as the pawn's controller";
}
