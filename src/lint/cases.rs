//! Rules about the labels of a `switch`.

use foldhash::HashMap;

use super::linter::Linter;
use crate::ast::{Expr, LiteralValue, Scope, Statement, Switch};
use crate::diagnostic::findings;
use crate::source::Span;

pub(super) fn check(cx: &mut Linter<'_>, switch: &Switch) {
    let (mut seen, mut default) = (HashMap::<String, Span>::default(), None);
    for statement in &switch.body.statements {
        let case = match statement {
            Statement::Case(case) => case,
            other => {
                cx.findings.extend(leading_default(other).map(taken_for_label));
                continue;
            }
        };
        if let Some(first) = default.take() {
            cx.findings.push(after_default(cx.text.first_word(case.span), first));
        }
        let Some(value) = &case.value else {
            default = Some(cx.text.first_word(case.span));
            continue;
        };
        let key = match cx.analysis.value_of(value.ungrouped()) {
            Some(text @ LiteralValue::String(_)) => text.to_string(),
            Some(other) => other.to_string().to_ascii_lowercase(),
            None => continue,
        };
        if let Some(first) = seen.insert(key, value.span()) {
            cx.suspect(repeated_case(value.span(), first));
        }
    }
}

/// The first word of a statement such as `default.Count = 1;`.
fn leading_default(statement: &Statement) -> Option<Span> {
    let mut first = match statement {
        Statement::Assignment(it) => &it.target,
        Statement::Expression(it) => &it.expression,
        _ => return None,
    };
    loop {
        first = match first {
            Expr::Member(it) => &it.object,
            Expr::Index(it) => &it.array,
            Expr::Call(it) => &it.callee,
            Expr::Binary(it) => &it.left,
            Expr::Unary(it) if it.is_postfix => &it.operand,
            Expr::Scoped(it) if it.object.is_none() => {
                return (it.scope == Scope::Default).then_some(it.span);
            }
            Expr::Scoped(it) => it.object.as_ref()?,
            _ => return None,
        };
    }
}

findings! {
    repeated_case() DuplicateCase "this `case` is repeated, so it never matches", "the same again",
        "give it the value that was meant, or remove it", first => "this one matches first";
    after_default() MisplacedCase "no `case` may follow `default`", "too late",
        "move `default` to the end of the `switch`", first => "this must come last";
    taken_for_label() MisplacedCase "in a `switch`, a leading `default` is taken for the label", "the compiler expects a `:` after the first word",
        "write `Class.default.` instead, or put the statement in braces";
}
