//! Rules about the paths through a function or a state's code. They report only what holds on every path.
//!
//! `objects` finds uses of `None`, `values` finds locals that are never set or never read, `loops` checks
//! counters, and `ends` finds code that is never reached or never left.
//!
//! May import the files of `lint`, and every earlier layer from `source` to `semantic`.

mod ends;
mod loops;
mod objects;
mod values;

use super::linter::Linter;
use crate::ast::{self, Statement};
use crate::diagnostic::{Code, nearest};
use crate::semantic::flow::Graph;
use crate::semantic::{Body, Miss, Sought};
use crate::source::Span;

/// How many of a body's unknown names are compared with its locals.
const MISSES_COMPARED: usize = 16;

/// One body with its graph.
struct Flow<'a, 'c> {
    cx: &'c mut Linter<'a>,
    graph: &'c Graph<'a>,
    span: Span,
    /// For a state's code, `None`.
    function: Option<&'a ast::Function>,
}

/// Whether a function with plain paths needs its graph: for its locals, or for a rule that is asked for.
pub(super) fn is_worth_following(cx: &Linter<'_>, body: &ast::Block) -> bool {
    let asked = [Code::UnreachableCode, Code::IncompleteReturn, Code::UnreadValue];
    body.statements.iter().any(|it| matches!(it, Statement::Local(_)))
        || asked.into_iter().any(|code| cx.options.levels.asks_for(code))
}

/// `graph` is only kept for its memory.
pub(super) fn check<'a>(
    cx: &mut Linter<'a>,
    graph: &mut Graph<'a>,
    function: Option<&'a ast::Function>,
    code: &'a [Statement],
) {
    let Some(span) = code.first().zip(code.last()).map(|(a, b)| a.span().to(b.span())) else {
        return;
    };
    let Some(body) = cx.analysis.bodies_at(span.start).next().filter(|it| is_known(cx, it)) else {
        return;
    };
    if graph.build(cx.analysis, function.map(|_| &body.locals[..]), code).is_some() {
        let mut flow = Flow { cx, graph, span: body.span, function };
        flow.check_objects();
        flow.check_values();
        let has_bad_loop = flow.check_loops();
        flow.check_ends(has_bad_loop);
    }
}

/// Whether the tree is all of the code, and each use of a local is known.
fn is_known(cx: &Linter<'_>, body: &Body<'_>) -> bool {
    let may_mean_local = |miss: &Miss<'_>| {
        (miss.sought.is_bare_word() || matches!(miss.sought, Sought::EnumValue { .. }))
            && nearest(&miss.name, body.locals.iter().map(|(local, _)| local.name())).is_some()
    };
    cx.options.checks_types
        && cx.has_room()
        && cx.analysis.past_limit.is_none()
        && !body.has_unknown_macro
        && !cx.text.unreliable.has_error_in(body.span)
        && cx.text.unreliable.dropped_in(body.span).is_empty()
        && (body.locals.is_empty()
            || cx.analysis.misses.is_empty()
            || !cx.analysis.misses_in(body.span).take(MISSES_COMPARED).any(may_mean_local))
}
