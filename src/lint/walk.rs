//! The single walk over a tree, which hands each node to the rules for its kind.

use super::linter::Linter;
use super::statements::{self, Nesting};
use super::{
    access, arrays, calls, cases, casts, constants, conversions, defaults, engine, enums, flow,
    headers, members, quoted, replication, sizes, slips, values,
};
use crate::ast::*;
use crate::semantic::Callee;
use crate::semantic::flow::Graph;
use crate::semantic::quoted::holds_class;
use crate::source::Dialect;

pub(super) struct Walker<'a, 'c> {
    cx: &'c mut Linter<'a>,
    nesting: Nesting<'a>,
    past_end: arrays::PastEnd<'a>,
    /// The function's `return` statements so far.
    returns: Vec<&'a Jump>,
    /// Where the last statement without an effect ends.
    last_no_effect: Option<u32>,
    /// Whether the function so far has a `None`, a loop, a `goto` or a call that a rule about paths may report.
    has_paths: bool,
    graph: Graph<'a>,
}

impl<'a> Visitor<'a> for Walker<'a, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, node: Node<'a>) -> Walk {
        self.nesting.enter(node);
        let (cx, nesting) = (&mut *self.cx, &self.nesting);
        match node {
            Node::Ident(word) => {
                if cx.dialect < Dialect::Ue3 {
                    cx.findings.extend(enums::implicit_max(cx.analysis, word));
                }
                access::check_word(cx, nesting, word);
            }
            Node::Literal(Literal { value: LiteralValue::SelfRef, span }) => {
                cx.findings.extend(access::self_in_static(nesting, *span))
            }
            #[cfg(feature = "packages")]
            Node::Literal(Literal { value: LiteralValue::Object(object), span }) => {
                super::objects::check_literal(cx, object, *span)
            }
            #[cfg(feature = "packages")]
            Node::Directive(directive) => super::objects::check_exec(cx, directive),
            Node::Member(access) => {
                cx.report(arrays::static_length(cx, access));
                cx.report(sizes::oversized_member(cx, nesting, &access.object, &access.member));
                cx.report(access::hidden_by_function(cx, nesting, access));
            }
            Node::Scoped(access) => {
                cx.report(access::through_class(cx, nesting, access));
                cx.report(
                    access
                        .object
                        .as_ref()
                        .and_then(|it| sizes::oversized_member(cx, nesting, it, &access.member)),
                );
            }
            Node::Struct(declared) => cx.findings.extend(headers::struct_category(cx, declared)),
            Node::ClassHeader(header) => headers::class(cx, header),
            Node::Call(call) => self.call(call),
            Node::Cast(cast) => {
                cx.findings.extend(enums::cast_to_string(cx, cast));
                cx.report(casts::builtin_cast(cx, cast));
            }
            Node::Index(access) => {
                cx.findings.extend(arrays::bad_index(cx, access));
                cx.report(arrays::not_an_array(cx, access));
                cx.report(self.past_end.read(cx, access));
            }
            Node::Assignment(assignment) => {
                cx.report(arrays::whole_static_array(cx, assignment));
                if let Expr::Literal(text) = &assignment.value {
                    let is_class =
                        || assignment.target.last_word().is_some_and(|it| holds_class(&it.text));
                    quoted::check_text(cx, &text.value, text.span, is_class);
                }
                self.write(&assignment.target);
            }
            Node::Binary(binary) => {
                cx.suspect(
                    slips::binary(cx, binary).or_else(|| slips::unrelated_objects(cx, binary)),
                );
                self.operation(node, &binary.operator)
            }
            Node::If(choice) => cx.suspect(slips::empty_branch(cx, choice)),
            Node::Block(block) => {
                let is_branch = !nesting.is_body(block);
                slips::check_statements(cx, &block.statements, is_branch)
            }
            Node::Switch(switch) => cases::check(cx, switch),
            Node::State(state) => {
                cx.report(headers::state(cx, state));
                slips::check_statements(cx, &state.code, false);
                flow::check(cx, &mut self.graph, None, &state.code);
            }
            Node::Unary(unary) => self.operation(node, &unary.operator),
            Node::Conditional(choice) => cx.report(conversions::branches(cx, choice)),
            Node::ExprStatement(statement) => self.check_effect(statement),
            Node::Jump(jump) if jump.kind == JumpKind::Return => self.returns.push(jump),
            Node::Jump(jump) => {
                self.has_paths |= jump.kind == JumpKind::Goto;
                cx.report(statements::jump(nesting, jump))
            }
            Node::While(_)
            | Node::DoUntil(_)
            | Node::For(_)
            | Node::Literal(Literal { value: LiteralValue::None, .. }) => self.has_paths = true,
            Node::Foreach(repeat) => cx.report(statements::not_an_iterator(cx, &repeat.iterator)),
            Node::Function(function) => {
                self.returns.clear();
                cx.report(headers::function(function));
                cx.report(engine::check_override(cx, function));
                self.has_paths = false;
            }
            Node::Var(var) => {
                cx.findings.extend(members::type_as_modifier(cx.class, var));
                cx.report(values::config_object(cx, var));
                cx.report(headers::var(cx, var));
            }
            Node::Declarator(Declarator { size: Some(size), .. }) => cx.findings.extend(
                arrays::bad_size(cx.analysis, size).or_else(|| sizes::huge_array(cx, size)),
            ),
            Node::Const(constant) => cx.findings.extend(constants::check(cx.analysis, constant)),
            Node::Enum(declared) => {
                enums::check(declared, cx.options.levels, &mut cx.findings);
                return Walk::Skip;
            }
            Node::ArrayType(array) => cx.findings.extend(arrays::bad_element(cx, array)),
            Node::ReplicationRule(rule) => {
                for name in &rule.names {
                    cx.findings.extend(arrays::replicated(cx.analysis, name));
                    cx.report(replication::foreign(cx, name));
                }
                rule.condition.walk(self);
                return Walk::Skip;
            }
            Node::Defaults(block) => {
                defaults::check_duplicates(&block.entries, &mut cx.findings);
                return Walk::Skip;
            }
            Node::Property(_) | Node::ArrayOperation(_) | Node::Subobject(_) => return Walk::Skip,
            Node::Modifier(_) | Node::Path(_) | Node::Metadata(_) | Node::Ignores(_) => {
                return Walk::Skip;
            }
            _ => {}
        }
        Walk::Children
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave(&mut self, node: Node<'a>) {
        self.nesting.leave(node);
        if let Node::Function(function) = node {
            statements::check_returns(self.cx, function, &self.returns);
            if let Some(body) = &function.body
                && (self.has_paths || flow::is_worth_following(self.cx, body))
            {
                flow::check(self.cx, &mut self.graph, Some(function), &body.statements);
            }
        }
    }
}

impl<'a, 'c> Walker<'a, 'c> {
    pub fn new(cx: &'c mut Linter<'a>) -> Self {
        let (nesting, past_end, graph) = Default::default();
        Self {
            cx,
            nesting,
            past_end,
            returns: Vec::new(),
            last_no_effect: None,
            has_paths: false,
            graph,
        }
    }

    /// A stray `;` makes two useless statements of `Fade; (Watts);`, so a line has only one report.
    fn check_effect(&mut self, statement: &ExprStatement) {
        self.cx.report(statements::dropped_array(self.cx, &statement.expression));
        let Some(finding) = statements::no_effect(self.cx, &statement.expression) else { return };
        let last = self.last_no_effect.replace(statement.span.end);
        if last.is_none_or(|end| !self.cx.text.are_on_one_line(end, statement.span.start)) {
            self.cx.report(finding);
        }
    }

    fn call(&mut self, call: &'a Call) {
        let cx = &mut *self.cx;
        match cx.analysis.callee_of(call) {
            Some(Callee::Function(function)) => {
                cx.report(statements::misplaced_call(&self.nesting, call, function));
                calls::check_arguments(cx, call, function);
                cx.report(sizes::other_size(cx, call, function));
                quoted::check_call(cx, call, function);
                self.has_paths |= self.nesting.calls_own_name(call);
                cx.report(calls::iterator_variable(cx, call, function));
                for argument in calls::written_arguments(call, function) {
                    cx.report(access::write(cx, argument, true));
                    self.past_end.allow(argument);
                }
            }
            Some(Callee::Cast(to)) => cx.report(casts::named_cast(cx, call, to)),
            Some(Callee::Method(method)) => arrays::check_method(cx, call, method),
            Some(Callee::Constructor) => cx.report(calls::constructor_arguments(cx, call)),
            Some(Callee::ArrayCount) => cx.report(arrays::array_count(cx, call)),
            Some(Callee::Elements) => cx.report(arrays::iteration(cx, call)),
            None => cx.report(calls::property_text(cx, call).or_else(|| calls::name_of(cx, call))),
        }
        cx.findings.extend(enums::get_enum_out_of_range(cx.analysis, call));
        cx.findings.extend(constants::component(cx.analysis, call));
    }

    #[inline]
    fn operation(&mut self, node: Node<'a>, operator: &Operator) {
        if let Some(target) = self.cx.analysis.written_by(node) {
            self.cx.findings.extend(arrays::length_change(self.cx.analysis, target, operator));
            self.write(target);
        }
    }

    fn write(&mut self, target: &'a Expr) {
        self.cx.report(access::write(self.cx, target, false));
        self.cx.report(self.past_end.write(self.cx, target));
    }
}
