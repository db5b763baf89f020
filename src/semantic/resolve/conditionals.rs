//! Resolves `C ? A : B`, where only types show how much of the text before the `?` is the test.

use super::Resolver;
use super::expressions::{Use, joins_text};
use crate::ast::{Binary, Builtin, Conditional, Expr, FunctionKind, Operator};
use crate::model::{Kind, Ty};
use crate::semantic::{Conversion, Site, Sought, fit};

/// What stands on the right of a binary operator.
enum Right<'a> {
    Operand(Ty<'a>),
    /// A conditional whose author meant the operation as its test. This is the type of the whole.
    Result(Ty<'a>),
}

impl<'a> Resolver<'a> {
    pub(super) fn binary(&mut self, left: Ty<'a>, binary: &'a Binary) -> Ty<'a> {
        match self.right_operand(left, binary) {
            Right::Operand(right) => {
                self.operation(&binary.operator, FunctionKind::Operator, &[left, right])
            }
            Right::Result(whole) => whole,
        }
    }

    fn right_operand(&mut self, left: Ty<'a>, binary: &'a Binary) -> Right<'a> {
        let Binary { operator, right: operand, .. } = binary;
        let question = self.before_question.take_if(|(last, _)| std::ptr::eq(*last, binary));
        let is_text = left.as_enum().is_none() && !left.is_unknown() && joins_text(operator);
        let right =
            self.operand(operand, if is_text { Use::Text } else { Use::Value(Some(left)) }).ty();
        if let Some((_, choice)) = question {
            if takes_test_alone(left, operator, right) {
                return Right::Operand(self.branches(choice, Use::Value(Some(left))));
            }
            self.before_question = question;
        }
        let Some(choice) = last_conditional(operand) else { return Right::Operand(right) };
        let test = self.out.type_of(&choice.condition);
        if matches!(operator.symbol.as_str(), "&&" | "||" | "^^") && !is_bool(right) {
            // Of `A || B && C ? 1 : 0`, only the `&&` is reported.
            if right.is_known() && matches!(operand, Expr::Conditional(_)) {
                let meant = self.operation(operator, FunctionKind::Operator, &[left, test]);
                if meant.is_known() || !left.is_known() || !test.is_known() {
                    self.miss_at(&operator.symbol, operator.span, Sought::WholeTest);
                }
            }
            return Right::Result(right);
        }
        // The test of `Flags & 4 ? "on" : "off"` has its own report.
        if test.is_known() && !is_bool(test) { Right::Result(right) } else { Right::Operand(right) }
    }

    /// The tree takes the whole comparison of `I < bBig ? 6 : 9` for the test. Since `bBig` is a
    /// `bool`, it is `I < (bBig ? 6 : 9)`.
    pub(super) fn conditional(&mut self, choice: &'a Conditional, usage: Use<'a>) -> Ty<'a> {
        let last = binaries_at_end(&choice.condition).last();
        let outer = std::mem::replace(&mut self.before_question, last.map(|last| (last, choice)));
        let test = self.expression(&choice.condition, Some(Builtin::Bool.into()));
        if std::mem::replace(&mut self.before_question, outer).is_none() && last.is_some() {
            return test;
        }
        let (value, wanted) = (&choice.condition, Builtin::Bool.into());
        self.note_conversion(Conversion { value, found: test, wanted, site: Site::Condition });
        let ty = self.branches(choice, usage);
        let may_be_regrouped = last.is_some_and(|last| self.out.type_of(&last.right).is_unknown());
        if may_be_regrouped { Ty::UNKNOWN } else { ty }
    }

    /// The type of a branch that fits the place.
    fn branches(&mut self, choice: &'a Conditional, usage: Use<'a>) -> Ty<'a> {
        if matches!(usage, Use::Statement) {
            let then = self.operand(&choice.then, usage).ty();
            self.effect(&choice.otherwise);
            return then;
        }
        let expected = usage.expected();
        let then = self.expression(&choice.then, expected);
        let like_then = expected.filter(|ty| ty.as_enum().is_some()).or(Some(then));
        let otherwise = self.expression(&choice.otherwise, like_then);
        let fits = |ty| expected.is_none_or(|wanted| fit(ty, wanted, self.dialect).is_implicit());
        match then.kind {
            _ if otherwise.is_unknown() => otherwise,
            // The compiler takes the type from the first branch, and `None` fits every class.
            Kind::None if !fits(otherwise) => then,
            Kind::None => otherwise,
            _ if !fits(then) && fits(otherwise) => otherwise,
            _ => then,
        }
    }
}

/// The expression if it is a binary operation, then its right operand if that is one, and so on.
fn binaries_at_end(expression: &Expr) -> impl Iterator<Item = &Binary> {
    fn as_binary(operand: &Expr) -> Option<&Binary> {
        if let Expr::Binary(binary) = operand { Some(binary) } else { None }
    }
    std::iter::successors(as_binary(expression), |binary| as_binary(&binary.right))
}

/// The conditional that an expression is, or ends with outside any brackets.
fn last_conditional(expression: &Expr) -> Option<&Conditional> {
    match binaries_at_end(expression).last().map_or(expression, |binary| &binary.right) {
        Expr::Conditional(choice) => Some(choice),
        _ => None,
    }
}

fn is_bool(ty: Ty<'_>) -> bool {
    ty.builtin() == Some(Builtin::Bool)
}

/// Whether the operator's right operand is the whole test of the `?` that follows it.
fn takes_test_alone(left: Ty<'_>, operator: &Operator, right: Ty<'_>) -> bool {
    let may_compare_bools =
        matches!(operator.symbol.as_str(), "==" | "!=") && (!left.is_known() || is_bool(left));
    is_bool(right) && !may_compare_bools
}
