//! Turns expressions into steps, in the order in which they run.

use super::statements::Builder;
use super::{BlockId, Slot, Step};
use crate::ast::{Assignment, Binary, Call, Expr, Ident, Node, Scope};
use crate::limits;
use crate::model::{Kind, Parameter, Symbol};
use crate::semantic::{ArrayMethod, Callee, Target};

impl<'a> Builder<'a, '_> {
    pub(super) fn assignment(&mut self, Assignment { target, value, .. }: &'a Assignment) {
        match self.local(target) {
            Some((slot, word)) => {
                self.expression(value);
                self.push(Step::Assign(slot, word, value));
            }
            None => {
                let root = self.place(target);
                self.expression(value);
                self.push(root.map_or(Step::Store, Step::Update));
            }
        }
    }

    /// Ends the block with a way for a true test and one for a false.
    pub(super) fn condition(&mut self, test: &'a Expr, [then, otherwise]: [BlockId; 2]) {
        match test.ungrouped() {
            Expr::Unary(not) if not.operator.symbol == "!" => {
                _ = self.deeper(|builder| builder.condition(&not.operand, [otherwise, then]))
            }
            Expr::Binary(both) if matches!(both.operator.symbol.as_str(), "&&" | "||") => {
                let right = self.new_block();
                let is_and = both.operator.symbol == "&&";
                self.deeper(|builder| {
                    builder.condition(
                        &both.left,
                        if is_and { [right, otherwise] } else { [then, right] },
                    )
                });
                self.enter(right);
                self.condition(&both.right, [then, otherwise]);
            }
            other => {
                self.expression(other);
                let Some((slot, is_equal)) = self.none_test(other) else {
                    return self.branch([then, otherwise]);
                };
                let ways = [(); 2].map(|()| self.new_block());
                self.branch(ways);
                for (way, is_none, next) in
                    [(ways[0], is_equal, then), (ways[1], !is_equal, otherwise)]
                {
                    self.enter(way);
                    self.push(Step::Assume { slot, is_none, test: other });
                    self.branch([next; 2]);
                }
            }
        }
    }

    /// A chain of operators or members is as deep as it is long. Past the limit, the body is not known.
    #[inline]
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        let result = (self.depth <= limits::FLOW_DEPTH).then(|| work(self));
        self.depth -= 1;
        self.has_unknown_part |= result.is_none();
        result
    }

    /// The object of `A == None` or `None != A`, and whether the operator is `==`.
    fn none_test(&mut self, test: &'a Expr) -> Option<(Slot, bool)> {
        let Expr::Binary(test) = test else { return None };
        let object =
            match (test.operator.symbol.as_str(), test.left.is_none(), test.right.is_none()) {
                ("==" | "!=", false, true) => &test.left,
                ("==" | "!=", true, false) => &test.right,
                _ => return None,
            };
        let slot = self.slot_of_object(object).or_else(|| {
            let slot = self.graph.locals.len() + self.graph.tested.len();
            let is_kept = slot < limits::FLOW_VARIABLES && self.analysis.is_pure(object);
            is_kept.then(|| self.graph.tested.push(object)).map(|()| slot)
        })?;
        Some((slot, test.operator.symbol == "=="))
    }

    fn slot_of_object(&self, object: &'a Expr) -> Option<Slot> {
        self.local(object).map(|(slot, _)| slot).or_else(|| {
            let is_same = |&tested: &&Expr| self.analysis.is_same_value(tested, object);
            Some(self.graph.locals.len() + self.graph.tested.iter().position(is_same)?)
        })
    }

    fn local(&self, expression: &'a Expr) -> Option<(Slot, &'a Ident)> {
        self.graph.local(self.analysis, expression)
    }

    /// Most operands are leaves, which take no call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn expression(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Literal(_) | Expr::Omitted(_) => {}
            Expr::Ident(word) => match self.graph.slot_of(self.analysis, word) {
                Some(slot) => self.push(Step::Read(slot, word)),
                None => self.has_unknown_part |= word.is_macro(),
            },
            _ => _ = self.deeper(|builder| builder.compound(expression)),
        }
    }

    fn compound(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Member(access) => {
                self.expression(&access.object);
                self.access(&access.object, &access.member);
            }
            Expr::Scoped(access) => {
                for object in access.object.iter().filter(|_| access.scope != Scope::Const) {
                    self.expression(object);
                    self.access(object, &access.member);
                }
            }
            Expr::Index(_) => _ = self.parts(expression, Self::expression),
            Expr::Call(call) => self.call(call),
            Expr::Cast(cast) => self.expression(&cast.value),
            Expr::TypeCast(cast) => self.update(&cast.value),
            Expr::Group(group) => self.expression(&group.inner),
            Expr::NamedArgument(named) => self.update(&named.value),
            Expr::Unary(unary) => {
                self.has_unknown_part |= unary.operator.symbol.starts_with('`');
                match self.analysis.written_by(Node::Unary(unary)) {
                    Some(target) => self.update(target),
                    None => self.expression(&unary.operand),
                }
            }
            Expr::Binary(binary) => self.binary(expression, binary),
            Expr::Conditional(choice) => {
                let [then, otherwise, after] = [(); 3].map(|()| self.new_block());
                self.condition(&choice.condition, [then, otherwise]);
                for (way, value) in [(then, &choice.then), (otherwise, &choice.otherwise)] {
                    self.enter(way);
                    self.expression(value);
                    self.branch([after; 2]);
                }
                self.enter(after);
            }
            Expr::New(new) => {
                let all = new.arguments.iter().chain([&new.class]).chain(&new.template);
                all.chain(&new.constructor_arguments).for_each(|part| self.expression(part));
                self.push(Step::Store);
            }
            Expr::Construct(it) => it.arguments.iter().for_each(|it| self.expression(&it.value)),
            _ => self.has_unknown_part = true,
        }
    }

    fn binary(&mut self, whole: &'a Expr, binary: &'a Binary) {
        let Binary { left, operator, right, .. } = binary;
        match operator.symbol.as_str() {
            "&&" | "||" => {
                let after = self.new_block();
                self.condition(whole, [after; 2]);
                self.enter(after);
            }
            "<" | ">" | "<=" | ">=" | "==" | "!=" => {
                for operand in [left, right] {
                    self.expression(operand);
                    if let Some(&Step::Read(slot, _)) = self.graph.steps.last() {
                        self.push(Step::Compare(slot));
                    }
                }
            }
            symbol => {
                self.has_unknown_part |= symbol.starts_with('`');
                let declared = self.analysis.overload_of(operator);
                // A mod's own operator may write to either side.
                let mut written =
                    declared.into_iter().flat_map(|it| it.parameters()).map(Parameter::is_written);
                let writes_left = written
                    .next()
                    .unwrap_or(self.analysis.written_by(Node::Binary(binary)).is_some());
                for (operand, is_written) in
                    [(left, writes_left), (right, written.next() == Some(true))]
                {
                    if is_written { self.update(operand) } else { self.expression(operand) }
                }
            }
        }
    }

    /// A constant or an enum behind a dot needs no object.
    fn access(&mut self, object: &'a Expr, member: &Ident) {
        let is_constant = || {
            matches!(
                self.analysis.target_of(member),
                Some(Target::Symbol(Symbol::Const(_) | Symbol::Enum(_)))
            )
        };
        let slot = match self.graph.steps.last() {
            Some(&Step::Read(slot, word))
                if object.as_ident().is_some_and(|it| std::ptr::eq(it, word)) =>
            {
                Some(slot)
            }
            _ => self.slot_of_object(object),
        };
        if let Some(slot) = slot.filter(|_| !is_constant()) {
            self.push(Step::Access(slot, object));
        }
    }

    /// Runs the array of an element through `array`, and then the index.
    fn parts<T>(&mut self, element: &'a Expr, array: fn(&mut Self, &'a Expr) -> T) -> Option<T> {
        let Expr::Index(element) = element else { return None };
        let result = array(self, &element.array);
        self.expression(&element.index);
        if let Some((slot, _)) = self.local(&element.index) {
            self.push(Step::Index(slot, element));
        }
        Some(result)
    }

    /// Finds a place that is written to, and gives the local that it may be a part of.
    fn place(&mut self, target: &'a Expr) -> Option<Slot> {
        match target.ungrouped() {
            element @ Expr::Index(_) => {
                self.deeper(|builder| builder.parts(element, Self::place))??
            }
            Expr::Member(access) if self.may_hold_parts(&access.object) => {
                let root = self.deeper(|builder| builder.place(&access.object))?;
                self.access(&access.object, &access.member);
                root
            }
            other => self.local(other).map(|(slot, _)| slot).or_else(|| {
                self.expression(other);
                None
            }),
        }
    }

    fn may_hold_parts(&self, holder: &Expr) -> bool {
        let ty = self.analysis.type_of(holder);
        ty.array().is_some() || matches!(ty.kind, Kind::Struct(_) | Kind::Unknown)
    }

    pub(super) fn update(&mut self, target: &'a Expr) {
        let root = self.place(target);
        self.push(root.map_or(Step::Store, Step::Update));
    }

    fn call(&mut self, call: &'a Call) {
        let arguments = || call.arguments.iter();
        match (self.analysis.callee_of(call), &call.callee) {
            (Some(Callee::ArrayCount), _) => {}
            (_, Expr::Ident(word)) if word.text == "NameOf" || word.text == "ArrayCount" => {}
            (Some(Callee::Cast(_)), _) => arguments().for_each(|value| self.expression(value)),
            (Some(Callee::Method(method)), Expr::Member(access)) => {
                arguments().for_each(|value| self.expression(value));
                match method {
                    ArrayMethod::Find => self.expression(&access.object),
                    _ => self.update(&access.object),
                }
            }
            (Some(Callee::Function(function)), callee) if !function.is_uncertain() => {
                self.expression(callee);
                // An `out` argument is written only once all are worked out.
                let mut written = Vec::new();
                for (value, parameter) in function.bind(&call.arguments) {
                    match parameter.is_none_or(Parameter::is_written) {
                        true => written.extend(self.place(value)),
                        false => self.expression(value),
                    }
                }
                self.push(Step::Call(call));
                written.into_iter().for_each(|slot| self.push(Step::Update(slot)));
            }
            (_, callee) => {
                // What is called on a value of an unknown type may be an array's method.
                match callee {
                    Expr::Member(access) if self.may_hold_parts(&access.object) => {
                        self.update(callee)
                    }
                    _ => self.expression(callee),
                }
                arguments().for_each(|value| self.update(value));
                self.push(Step::Call(call));
            }
        }
    }
}
