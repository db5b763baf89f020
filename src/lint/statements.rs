//! Rules about single statements: misplaced jumps and calls, `return`, and statements without an effect.

use super::linter::Linter;
use super::wording::shown;
use crate::ast::{self, Call, Expr, Ident, Jump, JumpKind, Modifier, Node, Tree};
use crate::decl::Flag;
use crate::diagnostic::{Finding, findings, quoted};
use crate::model::{Function, Parameter, Symbol};
use crate::semantic::Callee;
use crate::source::{Dialect, Span};

/// The constructs around the node being visited. Outside a function or state they are unknown.
#[derive(Default)]
pub(super) struct Nesting<'a> {
    function: Option<&'a ast::Function>,
    pub static_modifier: Option<&'a Modifier>,
    is_singular: bool,
    is_in_state: bool,
    loops: usize,
    switches: usize,
    /// What each `foreach` goes through.
    iterators: Vec<&'a Expr>,
    /// The member's name in each enclosing access, such as the `B` of `A.B`.
    members: Vec<&'a Ident>,
    /// The function's name in the last call.
    called: Option<&'a Ident>,
    /// The last `NameOf(…)` or `ArrayCount(…)`.
    naming: Option<Span>,
}

impl<'a> Nesting<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter(&mut self, node: Node<'a>) {
        match node {
            Node::Member(access) => self.members.push(&access.member),
            Node::Scoped(access) => self.members.push(&access.member),
            Node::Call(call) => {
                self.called = call.name();
                let takes_name = |name: &Ident| name.text == "NameOf" || name.text == "ArrayCount";
                if self.called.is_some_and(takes_name) {
                    self.naming = Some(call.span);
                }
            }
            Node::Function(function) => {
                (self.function, self.is_singular) =
                    (Some(function), function.has_modifier("singular"));
                self.static_modifier =
                    function.modifiers.iter().find(|word| word.name.text == "static");
            }
            Node::State(_) => self.is_in_state = true,
            Node::While(_) | Node::DoUntil(_) | Node::For(_) => self.loops += 1,
            Node::Foreach(repeat) => self.iterators.push(&repeat.iterator),
            Node::Switch(_) => self.switches += 1,
            _ => {}
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&mut self, node: Node<'a>) {
        match node {
            Node::Member(_) | Node::Scoped(_) => _ = self.members.pop(),
            Node::Function(_) => {
                (self.function, self.static_modifier, self.is_singular) = (None, None, false)
            }
            Node::State(_) => self.is_in_state = false,
            Node::While(_) | Node::DoUntil(_) | Node::For(_) => self.loops -= 1,
            Node::Foreach(_) => _ = self.iterators.pop(),
            Node::Switch(_) => self.switches -= 1,
            _ => {}
        }
    }

    /// Whether no dot precedes the word.
    pub fn is_bare(&self, word: &Ident) -> bool {
        self.members.last().is_none_or(|member| !std::ptr::eq(*member, word))
    }

    /// Whether the compiler takes only the word's name or size, and needs no object for that.
    pub fn is_only_named(&self, word: &Ident) -> bool {
        self.naming.is_some_and(|call| call.contains(word.span))
    }

    pub fn is_called(&self, word: &Ident) -> bool {
        self.called.is_some_and(|called| std::ptr::eq(called, word))
    }

    /// Whether a call has the name of the function around it, or of one of its parameters.
    pub fn calls_own_name(&self, call: &Call) -> bool {
        let called = call.name().filter(|_| !matches!(call.callee, Expr::Scoped(_)));
        self.function.zip(called).is_some_and(|(function, called)| {
            let parameters = function
                .parameters
                .iter()
                .take(crate::limits::FLOW_VARIABLES)
                .map(|it| &it.declarator.name);
            parameters.chain([&function.name]).any(|name| name.text == called.text)
        })
    }

    pub fn is_body(&self, block: &ast::Block) -> bool {
        self.function.and_then(|it| it.body.as_ref()).is_some_and(|body| std::ptr::eq(body, block))
    }

    fn is_known(&self) -> bool {
        self.function.is_some() || self.is_in_state
    }
}

pub(super) fn jump(nesting: &Nesting<'_>, jump: &Jump) -> Option<Finding> {
    let is_in_loop = nesting.loops > 0 || !nesting.iterators.is_empty() || !nesting.is_known();
    match jump.kind {
        JumpKind::Break if !is_in_loop && nesting.switches == 0 => Some(stray_break(jump.span)),
        JumpKind::Continue if !is_in_loop => Some(stray_continue(jump.span)),
        _ => None,
    }
}

/// If no `return` agrees with the header, the header is the one mistake.
pub(super) fn check_returns(cx: &mut Linter<'_>, function: &ast::Function, returns: &[&Jump]) {
    let may_lack_result = returns.iter().all(|jump| jump.value.is_none())
        && function.return_type.as_ref().is_some_and(|word| cx.class.may_be_modifier(word));
    if may_lack_result {
        return;
    }
    let wrong: Vec<Finding> = returns.iter().filter_map(|jump| result(function, jump)).collect();
    let shown = if wrong.len() == returns.len() { 1 } else { wrong.len() };
    wrong.into_iter().take(shown).for_each(|finding| cx.report(finding));
    cx.report(returns.is_empty().then(|| missing_return(cx, function)).flatten());
}

fn result(function: &ast::Function, jump: &Jump) -> Option<Finding> {
    let name = &function.name;
    match (&function.return_type, &jump.value) {
        (Some(ty), None) => {
            Some(missing_value(jump.span, quoted(&name.text), quoted(ty.to_string()), ty.span()))
        }
        (None, Some(value)) if !matches!(value, Expr::Macro(_)) => {
            Some(surplus_value(value.span(), quoted(&name.text), name.span))
        }
        _ => None,
    }
}

fn missing_return(cx: &Linter<'_>, function: &ast::Function) -> Option<Finding> {
    let ty = function.return_type.as_ref()?;
    let body = function.body.as_ref().filter(|body| !body.is_skipped)?;
    let is_dropped = || cx.text.dropped_words(body.span).any(|word| word == "return");
    let has_macro = body.descendants().any(|node| matches!(node, Node::MacroCall(_)));
    (!has_macro && !is_dropped() && !function.has_modifier("native") && !body.statements.is_empty())
        .then(|| never_returns(function.name.span, quoted(&function.name.text), ty.span()))
}

pub(super) fn misplaced_call(
    nesting: &Nesting<'_>,
    call: &Call,
    function: Function<'_>,
) -> Option<Finding> {
    let span = call.name().map_or(call.span, |name| name.span);
    let is_iterated = || match nesting.iterators.last() {
        Some(Expr::Call(iterator)) => std::ptr::eq(&**iterator, call),
        _ => false,
    };
    let finding = if function.has(Flag::Latent)
        && (nesting.function.is_some_and(|caller| !caller.has_modifier("latent"))
            || !nesting.iterators.is_empty())
    {
        let place = if nesting.function.is_some() { "a function" } else { "`foreach`" };
        latent_call(span, quoted(function.name()), place)
    } else if function.has(Flag::Iterator) && !is_iterated() && nesting.is_known() {
        let example = quoted(format!("foreach {}(…) {{ … }}", function.name()));
        iterator_call(span, quoted(function.name()), example)
    } else if nesting.is_singular
        && matches!(call.callee, Expr::Ident(_))
        && function.has_modifier("singular")
    {
        singular_call(span, quoted(function.name()))
    } else {
        return None;
    };
    Some(finding.declared_here(Symbol::Function(function)))
}

pub(super) fn not_an_iterator(cx: &Linter<'_>, iterator: &Expr) -> Option<Finding> {
    let callee = if let Expr::Call(call) = iterator { cx.analysis.callee_of(call) } else { None };
    match (callee, cx.analysis.type_of(iterator)) {
        (Some(Callee::Function(function)), _)
            if !function.has(Flag::Iterator) && !function.is_uncertain() =>
        {
            let finding = not_iterable(iterator.span(), "a plain function");
            Some(finding.declared_here(Symbol::Function(function)))
        }
        (None, ty) if !ty.is_unknown() => Some(not_iterable(iterator.span(), shown(ty))),
        _ => None,
    }
}

pub(super) fn dropped_array(cx: &Linter<'_>, expression: &Expr) -> Option<Finding> {
    let Expr::Call(call) = expression else { return None };
    let name = call
        .name()
        .filter(|_| cx.dialect == Dialect::Ue2 && cx.analysis.type_of(expression).is_dynamic())?;
    Some(unstored_array(name.span, quoted(&name.text)))
}

/// The compiler asks for a call or an operator that writes, anywhere in the expression.
pub(super) fn no_effect(cx: &Linter<'_>, expression: &Expr) -> Option<Finding> {
    let analysis = cx.analysis;
    let is_pure = |operator: &ast::Operator| match analysis.overload_of(operator) {
        Some(found) => found.class().is_root() && !found.parameters().any(Parameter::is_written),
        None => matches!(operator.symbol.as_str(), "==" | "!=" | "<=" | ">=" | "&&" | "||" | "!"),
    };
    let may_have_effect = |node: Node<'_>| match node {
        Node::Call(call) => {
            !matches!(analysis.callee_of(call), Some(Callee::Cast(_) | Callee::ArrayCount))
        }
        Node::Binary(binary) => !is_pure(&binary.operator),
        Node::Unary(unary) => !is_pure(&unary.operator),
        Node::New(_) | Node::MacroCall(_) | Node::Invalid(_) => true,
        Node::Ident(word) => word.is_macro(),
        _ => false,
    };
    let is_plain_call = matches!(expression, Expr::Call(call) if may_have_effect(Node::Call(call)));
    let span = expression.span();
    if is_plain_call
        || !cx.has_room()
        || expression.descendants().any(may_have_effect)
        || cx.text.is_from_macro(span.start)
        || analysis.misses_in(span).next().is_some()
    {
        return None;
    }
    let help = match expression {
        Expr::Binary(binary) if binary.operator.symbol == "==" => "to assign, write `=`",
        _ if matches!(analysis.type_of(expression).symbol(), Some(Symbol::Function(_))) => {
            "to call it, add `()`"
        }
        _ => "assign its value, or remove it",
    };
    Some(does_nothing(span).help(help))
}

findings! {
    stray_break() JumpOutsideLoop "`break` stands outside any loop or `switch`",
        "there is nothing to leave", "to leave the function, write `return`";
    stray_continue() JumpOutsideLoop "`continue` stands outside any loop",
        "there is nothing to leave", "remove it, or check the braces above";
    missing_value(name, ty) ReturnMismatch "{name} must return a value", "expected {ty}",
        "write the value after `return`", result => "the result is declared here";
    surplus_value(name) ReturnMismatch "{name} has no result", "nothing can be returned",
        "remove the value, or declare the type of the result",
        header => "no type stands before its name";
    never_returns(name) MissingReturn "{name} never returns a value",
        "its callers get a null value", "end it with a `return`, or remove the type",
        result => "the result is declared here";
    latent_call(name, place) MisplacedLatentCall
        "{name} is latent, so it cannot be called in {place}", "this waits",
        "call it from a state's code, or use a timer";
    iterator_call(name, example) MisplacedIterator
        "{name} is an iterator, which only `foreach` can call", "no `foreach` stands before this",
        "write {example}";
    not_iterable(what) MisplacedIterator "`foreach` needs an iterator, and this is {what}",
        "not an iterator", "call an `iterator` function, or from UE3 on a dynamic array";
    singular_call(name) SingularCall "{name} is `singular`, and so is its caller", "this call does nothing",
        "drop `singular` from one of the two";
    unstored_array(name) DroppedResult "the array that {name} returns is not stored", "its result is dropped",
        "assign it to a variable";
    does_nothing() NoEffect "this statement does nothing", "its value is not used";
}
