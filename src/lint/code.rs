//! The one walk over a tree, which hands each node to its rules.

use super::locals::{Locals, Own};
use super::{Examination, Question, arrays, constants, defaults, enums};
use crate::ast::*;
use crate::diagnostic::{Code, Finding};
use crate::lex::words::{Role, Word};
use crate::parse::non_literal_component;
use crate::source::Span;

pub(super) struct Walker<'a, 'e, 's> {
    out: &'e mut Examination<'s>,
    locals: Locals<'a>,
    function: Option<&'a Function>,
    /// What the enclosing `switch` statements compare.
    subjects: Vec<&'a Expr>,
}

impl<'a> Visitor<'a> for Walker<'a, '_, '_> {
    #[inline]
    fn enter(&mut self, node: Node<'a>) -> Walk {
        match node {
            Node::Ident(word) if self.out.may_precede_ue3 && word.text.len() > 4 => {
                self.ask_about_max(word)
            }
            Node::Literal(Literal { value: LiteralValue::SelfRef, span }) => self.check_self(*span),
            Node::Member(access) => self.ask_about_qualified_value(access),
            Node::Call(call) => self.call(call),
            Node::Index(access) => self.index(access),
            Node::Assignment(assignment) => {
                self.ask_about_enum(&assignment.target, &assignment.value)
            }
            Node::Binary(binary) => match binary.operator.symbol.as_str() {
                "==" | "!=" => self.ask_about_enum(&binary.left, &binary.right),
                "+=" | "-=" | "*=" | "/=" => {
                    self.ask_about_length(&binary.left, binary.operator.span)
                }
                _ => {}
            },
            Node::Unary(unary) if matches!(unary.operator.symbol.as_str(), "++" | "--") => {
                self.ask_about_length(&unary.operand, unary.operator.span);
            }
            Node::Cast(cast)
                if self.out.levels.asks_for(Code::EnumToString)
                    && cast.ty.builtin() == Some(Builtin::String) =>
            {
                self.ask(
                    self.locals
                        .place(&cast.value)
                        .map(|place| Question::ToString(place, cast.span)),
                );
            }
            Node::Switch(switch) => self.subjects.push(&switch.subject),
            Node::Case(Case { value: Some(value), .. }) => {
                if let Some(&subject) = self.subjects.last() {
                    self.ask_about_enum(subject, value);
                }
            }
            Node::Var(Var { modifiers, ty: Type::Named(_), .. }) => {
                let unknown = modifiers
                    .iter()
                    .find(|modifier| !Word::of(modifier.name.text.as_bytes()).modifies(Role::Var));
                self.ask(unknown.map(|modifier| Question::TypeAsModifier(modifier.name.clone())));
            }
            Node::Function(function) => self.function = Some(function),
            Node::Parameter(parameter) => self.declare(&parameter.ty, &parameter.declarator),
            Node::Local(local) => {
                local.declarators.iter().for_each(|declarator| self.declare(&local.ty, declarator))
            }
            Node::Const(constant) => {
                self.out.findings.extend(constants::check(constant));
                if self.function.is_some() {
                    self.locals.declare_constant(&constant.name.text);
                }
            }
            Node::Enum(declared) => {
                enums::check(declared, self.out.levels, &mut self.out.findings);
                return Walk::Skip;
            }
            Node::ArrayType(array) => {
                self.out
                    .findings
                    .extend(arrays::of_bool(array).filter(|_| self.out.may_precede_ue3));
                if let Type::Class(ClassType { limit: Some(limit), .. }) = &array.element {
                    self.ask(
                        limit
                            .qualifiers
                            .is_empty()
                            .then(|| Question::ClassLimit(limit.name.clone())),
                    );
                }
            }
            Node::ReplicationRule(rule) => {
                self.out.questions.extend(rule.names.iter().cloned().map(Question::Replicated))
            }
            Node::Defaults(block) => {
                defaults::check_duplicates(&block.entries, &mut self.out.findings);
                return Walk::Skip;
            }
            Node::Property(_) | Node::ArrayOperation(_) | Node::Subobject(_) => return Walk::Skip,
            Node::Modifier(_) | Node::Path(_) | Node::Metadata(_) => return Walk::Skip,
            _ => {}
        }
        Walk::Children
    }

    #[inline]
    fn leave(&mut self, node: Node<'a>) {
        match node {
            Node::Switch(_) => _ = self.subjects.pop(),
            Node::State(_) => self.locals.leave_state(),
            Node::Function(_) => {
                self.function = None;
                self.locals.leave_function();
            }
            _ => {}
        }
    }
}

impl<'a, 'e, 's> Walker<'a, 'e, 's> {
    pub fn new(out: &'e mut Examination<'s>) -> Self {
        Self { out, locals: Locals::default(), function: None, subjects: Vec::new() }
    }

    fn ask(&mut self, question: Option<Question>) {
        self.out.questions.extend(question);
    }

    fn declare(&mut self, ty: &'a Type, declarator: &'a Declarator) {
        let size = declarator.size.as_ref();
        match size.and_then(|size| Some((size.span(), self.locals.get(&size.as_ident()?.text)?))) {
            Some((span, Own::Variable(..))) => self.out.findings.push(arrays::variable_size(span)),
            Some((_, Own::Constant)) => {}
            None => self.ask(size.cloned().map(Question::Size)),
        }
        self.locals.declare(ty, declarator, self.function.is_some());
    }

    fn index(&mut self, access: &'a Index) {
        if matches!(access.array, Expr::Index(_)) {
            return;
        }
        let may_be_outside = match &access.index {
            Expr::Literal(literal) => literal.value != LiteralValue::Int(0),
            Expr::Member(value) => {
                enums::is_count(&access.index) || self.enum_before(value).is_some()
            }
            Expr::Call(count) => {
                count.name().is_some_and(|name| name.text == "ArrayCount")
                    && count.arguments.iter().all(|array| self.locals.outer_word(array).is_some())
            }
            other => self.locals.outer_word(other).is_some(),
        };
        if may_be_outside {
            self.ask(
                self.locals
                    .place(&access.array)
                    .map(|place| Question::ConstantIndex(place, Box::new(access.index.clone()))),
            );
        }
        if self.out.may_precede_ue3 && self.out.levels.asks_for(Code::Ue1ArrayAccess) {
            self.ask(
                self.locals
                    .place(&access.array)
                    .map(|place| Question::ElementAccess(place, access.span)),
            );
        }
    }

    fn call(&mut self, call: &'a Call) {
        match (&call.callee, call.arguments.as_slice()) {
            (Expr::Member(method), arguments)
                if method.member.text == "Insert" || method.member.text == "Remove" =>
            {
                let count = arguments
                    .iter()
                    .filter(|argument| !matches!(argument, Expr::Omitted(_)))
                    .count();
                if count != 2 {
                    self.ask(
                        self.locals.place(&method.object).map(|place| {
                            Question::ArrayMethod(place, method.member.clone(), count)
                        }),
                    );
                }
            }
            (
                Expr::Ident(callee),
                [Expr::Literal(Literal { value: LiteralValue::Object(object), .. }), index],
            ) if callee.text == "GetEnum" => {
                let is_constant =
                    matches!(index, Expr::Literal(_)) || self.locals.outer_word(index).is_some();
                self.ask(
                    object
                        .path
                        .last()
                        .filter(|_| is_constant)
                        .map(|name| Question::GetEnum(name.clone(), Box::new(index.clone()))),
                );
            }
            (Expr::Ident(callee), arguments)
                if Word::of(callee.text.as_bytes()).keyword.components().is_some() =>
            {
                let words = arguments.iter().map(|argument| {
                    if let Expr::Unary(signed) = argument { &signed.operand } else { argument }
                });
                let mut words = words
                    .filter_map(Expr::as_ident)
                    .filter(|word| !matches!(self.locals.get(&word.text), Some(Own::Constant)));
                match words.clone().find(|word| self.locals.get(&word.text).is_some()) {
                    Some(variable) if callee.text != "rng" => {
                        self.out.findings.push(non_literal_component(variable.span, &callee.text))
                    }
                    _ => {
                        let first = words.next().cloned();
                        self.ask(first.map(|word| Question::Component(callee.text.clone(), word)));
                    }
                }
            }
            _ => {}
        }
    }

    fn ask_about_length(&mut self, target: &Expr, operator: Span) {
        if let Expr::Member(access) = target.ungrouped()
            && access.member.text == "Length"
        {
            self.ask(
                self.locals
                    .place(&access.object)
                    .map(|place| Question::LengthChange(place, access.member.span.to(operator))),
            );
        }
    }

    fn ask_about_enum(&mut self, variable: &Expr, value: &'a Expr) {
        if value.as_ident().is_some_and(|word| word.text.contains('_'))
            && let Some(word) = self.locals.outer_word(value)
        {
            self.ask(
                self.locals.place(variable).map(|place| Question::EnumUse(place, word.clone())),
            );
        }
    }

    /// The `EMode` of what is spelled like `EMode.MODE_On`.
    fn enum_before(&self, access: &'a Member) -> Option<&'a Ident> {
        access.member.text.contains('_').then(|| self.locals.outer_word(&access.object))?
    }

    fn ask_about_qualified_value(&mut self, access: &'a Member) {
        let owner = self.enum_before(access);
        self.ask(
            owner.map(|owner| Question::QualifiedValue(owner.text.clone(), access.member.clone())),
        );
    }

    fn ask_about_max(&mut self, word: &Ident) {
        let ending = &word.text.as_bytes()[word.text.len() - 4..];
        if ending.eq_ignore_ascii_case(b"_MAX") && self.locals.get(&word.text).is_none() {
            self.ask(Some(Question::MaxUse(word.clone())));
        }
    }

    fn check_self(&mut self, span: Span) {
        let modifiers = self.function.map_or(&[][..], |function| &function.modifiers);
        if let Some(modifier) = modifiers.iter().find(|modifier| modifier.name.text == "static") {
            let finding = Finding::new(Code::SelfInStatic, span, "a static function has no `Self`")
                .label("no object runs this code");
            let finding = finding
                .related(modifier.span, "it is static")
                .help("pass the object as a parameter, or drop `static`");
            self.out.findings.push(finding);
        }
    }
}
