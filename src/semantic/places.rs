//! Expressions as places in memory: which one a node writes to, and whether two are the same.

use super::{Analysis, Callee};
use crate::ast::{Expr, LiteralValue, Node, is_compound_assignment};
use crate::model::Parameter;

impl Analysis<'_> {
    /// What an assignment, a compound assignment, a `++` or a `--` writes to.
    #[inline]
    pub(crate) fn written_by<'t>(&self, node: Node<'t>) -> Option<&'t Expr> {
        let (operator, first) = match node {
            Node::Assignment(assignment) => return Some(&assignment.target),
            Node::Binary(binary) => (&binary.operator, &binary.left),
            Node::Unary(unary) => (&unary.operator, &unary.operand),
            _ => return None,
        };
        let declared = || self.overload_of(operator)?.parameters().next();
        let symbol = operator.symbol.as_str();
        let may_write = is_compound_assignment(symbol) || matches!(symbol, "++" | "--");
        (may_write && declared().is_none_or(Parameter::is_written)).then_some(first)
    }

    /// Whether two expressions surely name one place, as `A[I].B` and `(Self.a)[I].b` do. A call or a
    /// `++` may give another place each time.
    pub(crate) fn is_same_place(&self, mut a: &Expr, mut b: &Expr) -> bool {
        loop {
            (a, b) = (a.ungrouped(), b.ungrouped());
            if let (Some(a), Some(b)) = (a.last_word(), b.last_word())
                && (a.text != b.text || self.target_of(a) != self.target_of(b))
            {
                return false;
            }
            (a, b) = match (a, b) {
                (Expr::Ident(word), Expr::Ident(_)) => return !word.is_macro(),
                (Expr::Literal(a), Expr::Literal(b)) => return a.value == b.value,
                (Expr::Ident(_), Expr::Member(access)) | (Expr::Member(access), Expr::Ident(_)) => {
                    return is_self(&access.object);
                }
                (Expr::Member(a), Expr::Member(b)) => (&a.object, &b.object),
                (Expr::Scoped(a), Expr::Scoped(b)) if a.scope == b.scope => {
                    let Some(objects) = a.object.as_ref().zip(b.object.as_ref()) else {
                        return a.object.iter().chain(&b.object).all(is_self);
                    };
                    objects
                }
                (Expr::Index(a), Expr::Index(b)) if self.is_same_place(&a.index, &b.index) => {
                    (&a.array, &b.array)
                }
                _ => return false,
            };
        }
    }

    /// Whether an expression changes nothing, and gives the same value until something else changes.
    pub(crate) fn is_pure(&self, expression: &Expr) -> bool {
        self.is_same_value(expression, expression)
    }

    /// Whether two expressions surely give one value, and change nothing.
    #[inline]
    pub(crate) fn is_same_value(&self, a: &Expr, b: &Expr) -> bool {
        // Nearly all pairs differ in their last words.
        let (a, b) = (a.ungrouped(), b.ungrouped());
        a.last_word().map(|it| &it.text) == b.last_word().map(|it| &it.text)
            && self.have_same_parts(a, b)
    }

    fn have_same_parts(&self, mut a: &Expr, mut b: &Expr) -> bool {
        let is_pure = |node: Node<'_>, operator| {
            self.written_by(node).is_none()
                && self.overload_of(operator).is_none_or(|it| it.class().is_root())
        };
        loop {
            (a, b) = match (a.ungrouped(), b.ungrouped()) {
                (Expr::Binary(a), Expr::Binary(b))
                    if a.operator.symbol == b.operator.symbol
                        && self.is_same_value(&a.right, &b.right)
                        && is_pure(Node::Binary(a), &a.operator) =>
                {
                    (&a.left, &b.left)
                }
                (Expr::Unary(a), Expr::Unary(b))
                    if a.operator.symbol == b.operator.symbol
                        && is_pure(Node::Unary(a), &a.operator) =>
                {
                    (&a.operand, &b.operand)
                }
                (Expr::Member(a), Expr::Member(b))
                    if a.member.text == b.member.text
                        && matches!(a.object.ungrouped(), Expr::Call(_) | Expr::Member(_)) =>
                {
                    (&a.object, &b.object)
                }
                (Expr::Call(a), Expr::Call(b)) => {
                    match (self.callee_of(a), self.callee_of(b), &a.arguments[..], &b.arguments[..])
                    {
                        (Some(Callee::Cast(x)), Some(Callee::Cast(y)), [a], [b])
                            if x == y && x.is_known() =>
                        {
                            (a, b)
                        }
                        _ => return false,
                    }
                }
                (a, b) => return self.is_same_place(a, b),
            };
        }
    }
}

pub(crate) fn is_self(object: &Expr) -> bool {
    matches!(object.ungrouped(), Expr::Literal(literal) if literal.value == LiteralValue::SelfRef)
}
