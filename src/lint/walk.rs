//! The single walk over a tree, which hands each node to the rules for its kind.

use super::linter::Linter;
use super::statements::{self, Nesting};
use super::{
    access, arrays, calls, casts, class, constants, conversions, defaults, enums, members, values,
};
use crate::ast::*;
use crate::semantic::Callee;
use crate::source::Dialect;

pub(super) struct Walker<'a, 'c> {
    cx: &'c mut Linter<'a>,
    nesting: Nesting<'a>,
    past_end: arrays::PastEnd<'a>,
    /// The function's `return` statements so far.
    returns: Vec<&'a Jump>,
    /// Where the last statement without an effect ends.
    last_no_effect: Option<u32>,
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
            Node::Member(access) => cx.report(arrays::static_length(cx, access)),
            Node::Scoped(access) => cx.report(access::through_class(cx, nesting, access)),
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
                self.write(&assignment.target);
            }
            Node::Binary(binary) => self.operation(node, &binary.operator),
            Node::Unary(unary) => self.operation(node, &unary.operator),
            Node::Conditional(choice) => cx.report(conversions::branches(cx, choice)),
            Node::ExprStatement(statement) => self.check_effect(statement),
            Node::Jump(jump) if jump.kind == JumpKind::Return => self.returns.push(jump),
            Node::Jump(jump) => cx.report(statements::jump(nesting, jump)),
            Node::Foreach(repeat) => cx.report(statements::not_an_iterator(cx, &repeat.iterator)),
            Node::Function(_) => self.returns.clear(),
            Node::Var(var) => {
                cx.findings.extend(members::type_as_modifier(cx.class, var));
                cx.report(values::config_object(cx, var));
            }
            Node::Declarator(Declarator { size: Some(size), .. }) => {
                cx.findings.extend(arrays::bad_size(cx.analysis, size))
            }
            Node::Const(constant) => cx.findings.extend(constants::check(cx.analysis, constant)),
            Node::Enum(declared) => {
                enums::check(declared, cx.options.levels, &mut cx.findings);
                return Walk::Skip;
            }
            Node::ArrayType(array) => cx.findings.extend(arrays::bad_element(cx, array)),
            Node::ReplicationRule(rule) => {
                for name in &rule.names {
                    cx.findings.extend(arrays::replicated(cx.analysis, name));
                    cx.report(class::foreign_replication(cx, name));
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
        }
    }
}

impl<'a, 'c> Walker<'a, 'c> {
    pub fn new(cx: &'c mut Linter<'a>) -> Self {
        let (nesting, past_end) = Default::default();
        Self { cx, nesting, past_end, returns: Vec::new(), last_no_effect: None }
    }

    /// A stray `;` makes two useless statements of `Fade; (Watts);`, so a line has only one report.
    fn check_effect(&mut self, statement: &ExprStatement) {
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
            None => cx.report(calls::property_text(cx, call)),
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
