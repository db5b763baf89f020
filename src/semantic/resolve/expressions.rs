//! Works out the type of each expression.

use super::Resolver;
use crate::ast::{
    Builtin, Call, Construct, Expr, FunctionKind, Ident, Index, Literal, LiteralValue, Name, New,
    ObjectRef, Operator,
};
use crate::decl::{Gap, Kinds};
use crate::limits;
use crate::model::{ArrayKind, Class, ClassRef, Kind, Lookup, Symbol, Ty};
use crate::semantic::overload::{Choice, choose};
use crate::semantic::{Callee, Site, Sought};
use crate::source::{Dialect, Span};

/// How deep operands are resolved, so that the stack holds. Operators nest them without any bracket.
const DEEPEST: usize = limits::NESTING * 3 / 2;

/// What is done with an expression.
#[derive(Clone, Copy)]
pub(super) enum Use<'a> {
    /// Used as a value, with the type that its place expects, if any.
    Value(Option<Ty<'a>>),
    /// Turned into text, whatever its type: by `$`, `@`, `string(…)` or a `coerce string` parameter.
    Text,
    /// A dot and this word follow.
    Owner(&'a Ident),
    Statement,
    Iterator,
}

/// What an expression stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Value(Ty<'a>),
    /// A class, struct or enum itself.
    Type(Symbol<'a>),
}

impl<'a> Meaning<'a> {
    pub const UNKNOWN: Self = Self::Value(Ty::UNKNOWN);

    pub fn ty(self) -> Ty<'a> {
        match self {
            Self::Value(ty) => ty,
            Self::Type(_) => Ty::UNKNOWN,
        }
    }
}

impl<'a> Use<'a> {
    pub fn expected(self) -> Option<Ty<'a>> {
        match self {
            Self::Value(expected) => expected,
            Self::Text => Some(Builtin::String.into()),
            _ => None,
        }
    }

    /// Whether what the expression gives is used.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Value(_) | Self::Text | Self::Owner(_))
    }

    /// What an operation does with its first operand.
    fn within(operation: &'a Expr) -> Self {
        let member = match operation {
            Expr::Binary(binary) if joins_text(&binary.operator) => return Self::Text,
            Expr::Call(call) => call.name(),
            other => other.last_word(),
        };
        member.map_or(Self::Value(None), Self::Owner)
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn expression(&mut self, expression: &'a Expr, expected: Option<Ty<'a>>) -> Ty<'a> {
        self.operand(expression, Use::Value(expected)).ty()
    }

    pub(super) fn effect(&mut self, expression: &'a Expr) {
        self.operand(expression, Use::Statement);
    }

    pub(super) fn iterator(&mut self, expression: &'a Expr) {
        self.operand(expression, Use::Iterator);
    }

    /// A constant's value or an array's size.
    pub(super) fn constant(&mut self, expression: &'a Expr) {
        self.is_constant = true;
        self.expression(expression, None);
        self.is_constant = false;
    }

    /// A chain such as `A.B.C + D + E` leans left, and may be long. So it is climbed in a loop.
    pub(super) fn operand(&mut self, whole: &'a Expr, usage: Use<'a>) -> Meaning<'a> {
        if self.depth == DEEPEST {
            self.note_gap(Some(Gap::Limit), whole.span());
            return Meaning::UNKNOWN;
        }
        self.depth += 1;
        let (base, mut current) = (self.spine.len(), whole);
        while let Some(first) = first_operand(current) {
            self.spine.push(std::mem::replace(&mut current, first));
        }
        let mut found = Meaning::UNKNOWN;
        loop {
            let outer = (self.spine.len() > base).then(|| self.spine.pop()).flatten();
            found = self.step(current, found, outer.map_or(usage, Use::within));
            match found {
                Meaning::Value(ty) if !ty.is_unknown() => self.out.types.insert(current, ty),
                // Any gap of the class may be the reason, and the rules above note the others.
                Meaning::Value(_) if !self.is_constant && !matches!(current, Expr::Omitted(_)) => {
                    self.note_gap(self.class_gap, current.span())
                }
                _ => {}
            }
            let Some(outer) = outer else { break };
            current = outer;
        }
        self.depth -= 1;
        found
    }

    /// `first` is what the [`first_operand`] stands for.
    fn step(&mut self, expression: &'a Expr, first: Meaning<'a>, usage: Use<'a>) -> Meaning<'a> {
        Meaning::Value(match expression {
            Expr::Ident(word) => return self.word(word, usage),
            Expr::Member(access) => return self.member(first, access),
            Expr::Group(group) if group.is_braced => self.braced_constant(group, usage.expected()),
            Expr::Group(group) => return self.operand(&group.inner, usage),
            Expr::NamedArgument(named) => return self.operand(&named.value, usage),
            Expr::Scoped(access) => self.scoped_value(first, access),
            Expr::Literal(literal) => self.literal(literal),
            Expr::Call(call) => self.call(first, call, usage),
            Expr::Index(access) => self.element(first.ty(), access),
            Expr::TypeCast(cast) => self.type_cast(cast),
            Expr::Cast(cast) => {
                let is_text = cast.ty.builtin() == Some(Builtin::String);
                self.operand(&cast.value, if is_text { Use::Text } else { Use::Value(None) });
                self.written_type(&cast.ty)
            }
            Expr::Unary(unary) if unary.is_postfix => {
                self.operation(&unary.operator, FunctionKind::PostOperator, &[first.ty()])
            }
            Expr::Unary(unary) => {
                self.operation(&unary.operator, FunctionKind::PreOperator, &[first.ty()])
            }
            Expr::Binary(binary) => self.binary(first.ty(), binary),
            Expr::Conditional(choice) => self.conditional(choice, usage),
            Expr::New(new) => self.new_object(new),
            Expr::Construct(value) => self.construct(value),
            Expr::Macro(_) => {
                self.locals.has_unknown_macro = true;
                self.out.gaps.add(Gap::UnreadText);
                Ty::UNKNOWN
            }
            Expr::Omitted(_) | Expr::Invalid(_) => Ty::UNKNOWN,
        })
    }

    fn element(&mut self, array: Ty<'a>, access: &'a Index) -> Ty<'a> {
        let may_be_map = array.is_unknown();
        if may_be_map && let Some(value) = self.map_entry(access) {
            return value;
        }
        self.convert_to(&access.index, Builtin::Int.into(), Site::Index { may_be_map });
        if array.array() == Some(ArrayKind::Static) && matches!(access.index, Expr::Literal(_)) {
            let is_unsized = self.out.named_by(&access.array).is_some_and(|it| it.size().is_none());
            self.out.gaps.add(is_unsized.then_some(Gap::AbsentClass));
        }
        array.array().map_or(Ty::UNKNOWN, |_| array.element())
    }

    pub(super) fn operation(
        &mut self,
        operator: &'a Operator,
        kind: FunctionKind,
        operands: &[Ty<'a>],
    ) -> Ty<'a> {
        if self.is_constant || operator.symbol.starts_with('`') {
            return Ty::UNKNOWN;
        }
        let key = (&operator.symbol, kind, [operands[0], operands[operands.len() - 1]]);
        let choose = || choose((self.class, self.class_gap), (operator, kind), operands);
        match *self.choices.entry(key).or_insert_with(choose) {
            Choice::Declared(function) => {
                self.refer(operator, Symbol::Function(function));
                self.result_of(function, operator.span)
            }
            Choice::Undeclared(result, gap) => {
                let gap = gap.filter(|&gap| result.is_unknown() || gap == Gap::Limit);
                self.note_gap(gap, operator.span);
                result
            }
            Choice::Inapplicable => {
                let left = operands.first().copied().filter(|_| kind != FunctionKind::PreOperator);
                let right = operands.last().copied().filter(|_| kind != FunctionKind::PostOperator);
                self.miss_at(&operator.symbol, operator.span, Sought::Operator { left, right });
                Ty::UNKNOWN
            }
        }
    }

    fn new_object(&mut self, new: &'a New) -> Ty<'a> {
        for argument in new.arguments.iter().chain(&new.template) {
            self.expression(argument, None);
        }
        let (class, values) = match &new.class {
            Expr::Call(call) if self.is_class_variable(call) => {
                if self.dialect == Dialect::Ue2 && !call.arguments.is_empty() {
                    self.out.callees.insert(&**call, Callee::Constructor);
                }
                (&call.callee, &call.arguments)
            }
            class => (class, &new.constructor_arguments),
        };
        let any_class = Kind::Class(self.class.root_ref()).into();
        let limit = match self.convert_to(class, any_class, Site::Operand).single() {
            Some(Kind::Class(limit)) => Some(limit),
            _ => None,
        };
        let exact = limit.filter(|_| matches!(class, Expr::Literal(_))).and_then(ClassRef::given);
        self.construct_with(exact, values);
        limit.map_or(Ty::UNKNOWN, |limit| Kind::Object(limit).into())
    }

    /// In `new Kind(Other)`, whether `Kind` is a variable, and no function or cast.
    fn is_class_variable(&self, call: &Call) -> bool {
        let is_variable = |name: &Name| match &call.callee {
            Expr::Ident(_) => self.scope.function(name).found().is_none(),
            _ => !self.class.model().is_declared(name, Kinds::FUNCTION),
        };
        // `Class(DynamicLoadObject(…))` casts, though there is a variable of that name.
        let is_cast = call.callee.as_ident().is_some_and(|word| word.text == "Class")
            && call.arguments.len() == 1
            && self.dialect < Dialect::Ue3;
        (call.arguments.len() <= 1 || self.dialect == Dialect::Ue2)
            && !is_cast
            && call.name().is_none_or(|name| is_variable(&name.text))
    }

    fn construct(&mut self, value: &'a Construct) -> Ty<'a> {
        let ty = self.type_path(&value.ty, false);
        for argument in &value.arguments {
            let member = argument.name.as_ref().map(|name| self.member_of(ty, None, name).ty());
            self.convert_to(&argument.value, member.unwrap_or(Ty::UNKNOWN), Site::Operand);
        }
        ty
    }

    pub(super) fn literal(&mut self, literal: &'a Literal) -> Ty<'a> {
        if let LiteralValue::Object(object) = &literal.value {
            let named = self.object(object, literal.span, Sought::Class);
            self.refer_if_found(literal, named);
        }
        type_of_literal(self.class, &literal.value)
    }

    /// The class or enum that a literal names, or else the class of its object.
    pub(super) fn object(
        &mut self,
        object: &ObjectRef,
        span: Span,
        sought: Sought<'a>,
    ) -> Option<Symbol<'a>> {
        let (class, (last, before)) = (object.class.as_ref()?, object.path.split_last()?);
        let (package, name) = match class {
            _ if *class == "enum" => return self.enum_literal(last, span, sought),
            _ if *class == "class" => (before.last().map(Name::as_str), last),
            _ => (None, class),
        };
        let found = self.class_named(package, name);
        if found.is_none() && *name != "None" {
            self.miss_type(package, name, span, sought);
        }
        found
    }

    fn enum_literal(&mut self, name: &Name, span: Span, sought: Sought<'a>) -> Option<Symbol<'a>> {
        let lookup = self.class.bare_type(name);
        if matches!(lookup, Lookup::Absent) && *name != "None" {
            let sought = if matches!(sought, Sought::Class) { Sought::Type } else { sought };
            self.miss_type(None, name, span, sought);
        }
        lookup.found()
    }
}

pub(crate) fn type_of_literal<'a>(class: Class<'a>, value: &LiteralValue) -> Ty<'a> {
    let of_root = |name: &str| {
        let root = class.model().root().unwrap_or(class);
        root.bare_type(&Name::new(name)).found().map_or(Kind::Unknown, Kind::of_type)
    };
    Ty::from(match value {
        LiteralValue::Int(_) => Kind::Builtin(Builtin::Int),
        LiteralValue::Float(_) => Kind::Builtin(Builtin::Float),
        LiteralValue::Bool(_) => Kind::Builtin(Builtin::Bool),
        LiteralValue::String(_) => Kind::Builtin(Builtin::String),
        LiteralValue::Name(_) => Kind::Builtin(Builtin::Name),
        LiteralValue::Vector(_) => of_root("Vector"),
        LiteralValue::Rotator(_) => of_root("Rotator"),
        LiteralValue::Range(_) => of_root("Range"),
        LiteralValue::None => Kind::None,
        LiteralValue::SelfRef if class.is_fragment() && class.parent().is_none() => {
            Kind::Object(ClassRef::Absent)
        }
        LiteralValue::SelfRef => Kind::Object(ClassRef::Given(class.self_class())),
        LiteralValue::Object(object) => match (&object.class, object.path.split_last()) {
            (Some(word), Some((name, before))) if *word == "class" => {
                Kind::Class(class.class_ref(before.last().map(Name::as_str), name))
            }
            (Some(word), _) => Kind::Asset(class.class_ref(None, word)),
            (None, _) => Kind::Unknown,
        },
        LiteralValue::Identifier(_) => Kind::Unknown,
    })
}

/// The operand that is resolved before the operation itself.
fn first_operand(expression: &Expr) -> Option<&Expr> {
    match expression {
        Expr::Member(access) => Some(&access.object),
        Expr::Scoped(access) => access.object.as_ref(),
        Expr::Index(access) => Some(&access.array),
        Expr::Unary(unary) => Some(&unary.operand),
        Expr::Binary(binary) => Some(&binary.left),
        Expr::Call(call) => match &call.callee {
            Expr::Ident(_) => None,
            Expr::Member(_) | Expr::Scoped(_) => first_operand(&call.callee),
            callee => Some(callee),
        },
        _ => None,
    }
}

pub(super) fn joins_text(operator: &Operator) -> bool {
    matches!(operator.symbol.as_str(), "$" | "@" | "$=" | "@=")
}
