//! Rules about where paths end: code that none reaches, code that none leaves, and a missing result.

use super::Flow;
use crate::ast::{self, Call, Declaration, Expr, JumpKind, Node, Statement, Tree};
use crate::decl::Flag;
use crate::diagnostic::{Code, Finding, findings, quoted};
use crate::model::Symbol;
use crate::semantic::flow::{BlockId, END, EXIT, Loop, Step};
use crate::semantic::{Callee, is_self};
use crate::source::Span;

/// These end a state's code, and let a function's name mean another function.
const STATE_CHANGES: [&str; 4] = ["GotoState", "PushState", "PopState", "Destroy"];

/// The most bytes of a called function that are searched for a change of state.
const SHORT_FUNCTION: usize = 512;

impl<'a> Flow<'a, '_> {
    pub(super) fn check_ends(&mut self, has_bad_loop: bool) {
        let (graph, levels) = (self.graph, self.cx.options.levels);
        self.cx.suspect(self.function.and_then(|function| self.recursion(function)));
        let endless = (graph.may_be_endless && !has_bad_loop).then(|| self.endless()).flatten();
        if endless.is_none() && levels.asks_for(Code::UnreachableCode) {
            self.check_unreached();
        }
        self.cx.suspect(endless);
        let asked = self.function.filter(|_| levels.asks_for(Code::IncompleteReturn));
        self.cx.suspect(asked.and_then(|function| self.lost_result(function)));
    }

    fn statements(&self) -> impl Iterator<Item = &'a Statement> + use<'a, '_> {
        statements_among(&self.graph.steps)
    }

    fn calls(&self, block: BlockId) -> impl Iterator<Item = &'a Call> + use<'a, '_> {
        self.graph
            .steps_of(block)
            .iter()
            .filter_map(|step| if let Step::Call(call) = step { Some(*call) } else { None })
    }

    /// A stretch of such code gets one report. A spare `break` or `return` is a habit, and gets none.
    fn check_unreached(&mut self) {
        let (graph, reached, mut is_reported) = (self.graph, self.graph.reached(|_| false), false);
        for &block in &graph.order {
            for statement in statements_among(graph.steps_of(block)) {
                if reached[block] {
                    is_reported = false;
                } else if !matches!(statement, Statement::Jump(_))
                    && !std::mem::replace(&mut is_reported, true)
                {
                    self.cx.suspect(unreached(self.cx.text.first_word(statement.span())));
                }
            }
        }
    }

    /// A loop or `goto` from which no path leads out, or in code that can wait, to a call that may.
    fn endless(&self) -> Option<Finding> {
        let reached = self.graph.reached(|_| false);
        let can_wait = self.function.is_none_or(|function| function.has_modifier("latent"));
        let is_end =
            |block| block == EXIT || can_wait && self.calls(block).any(|call| self.may_pause(call));
        let ends = self.graph.leads_to(is_end);
        let stuck = self.graph.order.iter().filter(|&&block| reached[block] && !ends[block]);
        let last_jump = stuck
            .flat_map(|&block| statements_among(self.graph.steps_of(block)))
            .rfind(|it| is_jump(it, JumpKind::Goto));
        // The code before the endless loop is stuck too, and may have loops that end.
        let is_endless = |it: &&Loop<'a>| reached[it.top] && !ends[it.top] && !reached[it.after];
        let statement =
            last_jump.or_else(|| Some(self.graph.loops.iter().find(is_endless)?.statement))?;
        let span = self.cx.text.first_word(statement.span());
        Some(if can_wait { never_waits(span) } else { never_left(span) })
    }

    /// Whether a call may wait or change the state. Only this script shows what a function does.
    fn may_pause(&self, call: &Call) -> bool {
        let script_of = |call: &Call| match self.cx.analysis.callee_of(call) {
            Some(Callee::Function(it))
                if it.has(Flag::Latent) || it.is_uncertain() || changes_state(call) =>
            {
                Err(())
            }
            Some(Callee::Function(it)) => Ok(Some(it).filter(|it| !it.has_modifier("native"))),
            Some(_) => Ok(None),
            None => Err(()),
        };
        let Ok(Some(function)) = script_of(call) else { return script_of(call).is_err() };
        let (all, span) = (self.cx.declarations, function.declaration().name.span);
        let holder = all
            .get(all.partition_point(|it| it.span().end < span.end))
            .filter(|_| function.class() == self.cx.class);
        let Some(Declaration::Function(own)) = holder else { return true };
        let is_quiet = |node: Node<'_>| match node {
            Node::Call(inner) => script_of(inner) == Ok(None),
            other => !matches!(other, Node::MacroCall(_)),
        };
        own.span.range().len() > SHORT_FUNCTION || !own.descendants().all(is_quiet)
    }

    /// A `singular` function does not run inside itself.
    fn recursion(&self, function: &ast::Function) -> Option<Finding> {
        let analysis = self.cx.analysis;
        let is_own = |call: &&Call| {
            let is_on_self = || match &call.callee {
                Expr::Member(access) => is_self(&access.object),
                other => matches!(other, Expr::Ident(_)),
            };
            let own = || analysis.target_of(&function.name)?.symbol().and_then(Symbol::as_function);
            call.name().is_some_and(|name| name.text == function.name.text)
                && is_on_self()
                && matches!(analysis.callee_of(call), Some(Callee::Function(called)) if own() == Some(called))
        };
        let blocks = || self.graph.order.iter().copied();
        let first = self.graph.calls.iter().copied().find(is_own)?;
        let reached = self.graph.reached(|block| self.calls(block).any(|call| is_own(&call)));
        let mut passed = blocks().filter(|&block| reached[block]);
        let may_end = reached[EXIT] || passed.any(|block| self.calls(block).any(changes_state));
        let is_called =
            blocks().any(|block| reached[block] && self.calls(block).any(|it| is_own(&it)));
        (is_called && !may_end && !function.has_modifier("singular"))
            .then(|| calls_itself(first.callee.span(), quoted(&function.name.text)))
    }

    /// `statements` reports a function without any `return`.
    fn lost_result(&self, function: &ast::Function) -> Option<Finding> {
        let (ty, end) = (function.return_type.as_ref()?, function.body.as_ref()?.span.end);
        let has_value = |statement: &Statement| match statement {
            Statement::Jump(jump) => jump.kind == JumpKind::Return && jump.value.is_some(),
            _ => false,
        };
        (self.graph.reached(|_| false)[END] && self.statements().any(has_value)).then(|| {
            no_result(Span::new(end.saturating_sub(1), end), quoted(&function.name.text), ty.span())
        })
    }
}

fn statements_among<'a>(
    steps: &[Step<'a>],
) -> impl DoubleEndedIterator<Item = &'a Statement> + Clone {
    steps.iter().filter_map(|step| if let Step::Statement(it) = step { Some(*it) } else { None })
}

fn is_jump(statement: &Statement, kind: JumpKind) -> bool {
    matches!(statement, Statement::Jump(jump) if jump.kind == kind)
}

fn changes_state(call: &Call) -> bool {
    call.name().is_some_and(|name| STATE_CHANGES.iter().any(|known| name.text == *known))
}

findings! {
    unreached() UnreachableCode "this code never runs", "no path leads here",
        "remove it, or the jump above it";
    never_left() EndlessLoop "this loop never ends", "no path leads out",
        "leave it with `break` or `return`; the engine ends the game for a runaway loop";
    never_waits() EndlessLoop "this state's code loops without waiting", "no path leads out, or to a latent call",
        "call `Sleep` inside the loop; the engine ends the game for a runaway loop";
    calls_itself(name) EndlessRecursion "{name} always calls itself", "every path calls it again",
        "to call the parent's function, write `Super.` before it";
    no_result(name) IncompleteReturn "{name} can end without a `return`", "a path ends here, with a null value",
        "end the function with a `return`", result => "the result is declared here";
}
