//! Resolves calls of functions, delegates and iterators.

use super::Resolver;
use super::expressions::{Meaning, Use, type_of_literal};
use super::words::is_named_like_enum;
use crate::ast::{Builtin, Call, Expr, Ident, LiteralValue, Member, Name, Type};
use crate::decl::{Flag, Gap, Kinds};
use crate::limits;
use crate::model::{Class, Function, Kind, Lookup, Symbol, Ty, Var};
use crate::semantic::target::Declared;
use crate::semantic::{ArrayMethod, Callee, Local, Site, Sought, Target, fit};
use crate::source::{Dialect, Span};
use crate::syntax::lex::words::Word;

impl<'a> Resolver<'a> {
    /// `first` is what stands before the dot, or else the callee itself.
    pub(super) fn call(&mut self, first: Meaning<'a>, call: &'a Call, usage: Use<'a>) -> Ty<'a> {
        if first.ty().is_unknown()
            && let Some(ty) = self.qualified_cast(call)
        {
            return ty;
        }
        match (&call.callee, first) {
            (Expr::Ident(word), _) => self.bare_call(word, call, usage),
            (Expr::Member(access), Meaning::Value(owner)) => {
                self.method(owner, access, call, usage)
            }
            (Expr::Member(access), Meaning::Type(owner)) => {
                match self.member_of_type(owner, access) {
                    Meaning::Type(declared) => self.cast(call, Kind::of_type(declared).into()),
                    Meaning::Value(_) => self.unknown_call(call),
                }
            }
            (Expr::Scoped(access), owner) => match self.scoped(owner, access, true) {
                Some((symbol, class)) => {
                    self.call_member(&access.member, symbol, class, call, usage)
                }
                None => self.unknown_call(call),
            },
            (_, callee) => self.call_value(callee.ty(), call, usage),
        }
    }

    /// A variable hides neither a function nor a type, unless it can be called itself.
    fn bare_call(&mut self, word: &'a Ident, call: &'a Call, usage: Use<'a>) -> Ty<'a> {
        let name = &word.text;
        let local = self.locals.get(name);
        if let Some((target, ty)) = local.filter(|&(_, ty)| is_callable(ty, usage)) {
            self.locals.take_use(name);
            self.refer(word, target);
            return self.call_value(ty, call, usage);
        }
        let class = self.class;
        let var = || class.in_scope(name, Kinds::VALUE).found();
        let function = self.scope.function(name).found().or_else(|| self.logger(word));
        let is_hidden = |function: &Function<'a>| {
            matches!(usage, Use::Iterator) && !function.has(Flag::Iterator) && var().is_some()
        };
        if let Some(function) = function.filter(|function| !is_hidden(function)) {
            return self.call_or_cast(word, function, call, usage);
        } else if let Some(ty) = self.builtin_call(name, call).or_else(|| self.size_of(word, call))
        {
            return ty;
        }
        let var = var().filter(|found| found.as_var().is_some());
        let variable = local.or(var.map(|var| (var.into(), var.value_type())));
        if call.arguments.len() == 1
            && variable.is_none_or(|(_, ty)| !is_callable(ty, usage))
            && !matches!(usage, Use::Iterator)
            && let Some(ty) = self.cast_target(word)
        {
            return self.cast(call, ty);
        }
        match variable {
            // A variable of an absent class may share its name, and this be a cast.
            Some((target, ty))
                if is_callable(ty, usage) || !ty.is_known() && !has_named_type(target, ty) =>
            {
                self.locals.take_use(name);
                match target.symbol() {
                    Some(member) => _ = self.named(word, member),
                    None => self.refer(word, target),
                }
                self.call_value(ty, call, usage)
            }
            other => {
                self.unknown_call(call);
                self.miss_function(word, call, other.map(|(target, _)| target), usage);
                Ty::UNKNOWN
            }
        }
    }

    /// UE3's `` `log `` and `` `warn `` call `LogInternal` and `WarnInternal`.
    fn logger(&self, word: &Ident) -> Option<Function<'a>> {
        self.is_logging_macro(word)
            .then(|| self.scope.function(&Name::new(&format!("{word}Internal"))).found())?
    }

    fn is_logging_macro(&self, word: &Ident) -> bool {
        (word.text == "log" || word.text == "warn")
            && self.class.source().slice(word.span).starts_with('`')
    }

    fn miss_function(
        &mut self,
        word: &Ident,
        call: &Call,
        variable: Option<Target<'a>>,
        usage: Use<'a>,
    ) {
        let name = &word.text;
        let may_be_cast = match &call.arguments[..] {
            // A cast can stand as a statement, for the sake of a call in it.
            [only] if usage.is_value() || matches!(only, Expr::Call(_)) => {
                let ty = self.out.type_of(only);
                // From UE3 on, a number is cast to an enum to print its name.
                let may_be_enum = usage.expected().is_some_and(Ty::is_unknown)
                    || is_named_like_enum(name)
                    || matches!(usage, Use::Text) && self.dialect >= Dialect::Ue3;
                let is_text = ty.builtin() == Some(Builtin::String) && is_named_like_enum(name);
                ty.is_unknown() || ty.is_reference() || ty.is_number() && may_be_enum || is_text
            }
            _ => false,
        };
        let ty = self.class.bare_type(name);
        // Several classes may declare an enum of this name.
        let is_some_type = call.arguments.len() == 1 && ty.gap() == Some(Gap::Ambiguous);
        if is_some_type || may_be_cast && !ty.is_absent() {
            return self.note_gap(ty.gap(), word.span);
        } else if !self.surely_lacks(word) || self.is_logging_macro(word) {
            return;
        }
        self.locals.take_use(name);
        let sought = match variable.or_else(|| ty.found().map(Target::from)) {
            _ if may_be_cast => Sought::FunctionOrCast {
                argument: self.out.type_of(&call.arguments[0]),
                is_value: usage.is_value(),
            },
            Some(found) => Sought::Misused { is_call: true, found },
            None => Sought::Function,
        };
        self.miss(word, sought);
    }

    /// Resolves a function that the compiler has without a declaration, such as `ArrayCount` or
    /// `vect`.
    fn builtin_call(&mut self, name: &Name, call: &'a Call) -> Option<Ty<'a>> {
        let of_literal = |value: LiteralValue| type_of_literal(self.class, &value);
        let ty = match name.to_ascii_lowercase().as_str() {
            "arraycount" => {
                self.out.callees.insert(call, Callee::ArrayCount);
                Builtin::Int.into()
            }
            "enumcount" => Builtin::Int.into(),
            "isvalid" if self.dialect == Dialect::Ue1 => Builtin::Bool.into(),
            // A conversion of the first two generations, which only the engine's input code has a type for.
            "button" if self.dialect < Dialect::Ue3 && self.is_no_type(name) => Ty::UNKNOWN,
            "nameof" => Builtin::Name.into(),
            "vect" => of_literal(LiteralValue::Vector([0.0; 3])),
            "rot" => of_literal(LiteralValue::Rotator([0; 3])),
            "rotang" if self.dialect == Dialect::Ue1 => of_literal(LiteralValue::Rotator([0; 3])),
            "rng" => of_literal(LiteralValue::Range([0.0; 2])),
            _ => return None,
        };
        // A literal's components are constants.
        let was_constant = self.is_constant;
        self.is_constant |=
            Word::of(name.as_bytes()).keyword.components().is_some() || *name == "EnumCount";
        self.unknown_call(call);
        self.is_constant = was_constant;
        Some(ty)
    }

    fn method(
        &mut self,
        owner: Ty<'a>,
        access: &'a Member,
        call: &'a Call,
        usage: Use<'a>,
    ) -> Ty<'a> {
        let word = &access.member;
        let method = ArrayMethod::named(&word.text).filter(|_| owner.is_dynamic());
        if owner.is_dynamic()
            && self.dialect == Dialect::Ue1
            && method.is_none_or(ArrayMethod::is_from_ue3)
        {
            // Unreal 227's methods have signatures of their own, and take a struct's members as bare words.
            let before = self.out.misses.len();
            method.inspect(|&method| self.out.callees.insert(call, Callee::Method(method)));
            self.out.gaps.add(Gap::NoScript);
            self.unknown_call(call);
            self.out.misses.truncate(before);
            return Ty::UNKNOWN;
        } else if let Some(method) = method {
            return self.array_method(method, owner.element(), call);
        } else if owner.is_unknown() {
            return self.call_with_types(call);
        }
        let member = |kinds| self.class.member_of(owner, &word.text, kinds);
        let lookup = (self.of_own_state(Some(&access.object), &word.text))
            .or_else(|| member(Kinds::FUNCTION))
            .or_else(|| member(Kinds::MEMBER));
        match self.require(lookup, word, Sought::Member { of: owner, is_call: true }) {
            Some(symbol) => {
                let class = self.class.with_members_of(owner).unwrap_or(self.class);
                self.call_member(word, symbol, class, call, usage)
            }
            None => self.unknown_call(call),
        }
    }

    fn call_member(
        &mut self,
        word: &Ident,
        member: Symbol<'a>,
        of: Class<'a>,
        call: &'a Call,
        usage: Use<'a>,
    ) -> Ty<'a> {
        match (member, self.named(word, member)) {
            (Symbol::Function(function), _) => self.call_function(function, of, call),
            (_, Meaning::Type(declared)) => self.cast(call, Kind::of_type(declared).into()),
            (_, Meaning::Value(ty)) => {
                if ty.is_known()
                    && !is_callable(ty, usage)
                    && member.class().gaps().first().is_none()
                {
                    self.miss(word, Sought::Misused { is_call: true, found: member.into() });
                }
                self.call_value(ty, call, usage)
            }
        }
    }

    /// Calls a delegate, or goes through an array.
    fn call_value(&mut self, callee: Ty<'a>, call: &'a Call, usage: Use<'a>) -> Ty<'a> {
        match callee.single() {
            Some(Kind::Delegate(signature)) => self.call_function(signature, self.class, call),
            None if is_callable(callee, usage) => {
                self.out.callees.insert(call, Callee::Elements);
                let index = (Builtin::Int.into(), Site::Operand);
                self.operands(call, &[(callee.element(), Site::Element), index]);
                Kind::Nothing.into()
            }
            _ => self.unknown_call(call),
        }
    }

    /// `receiver` is the class of the object that runs it.
    pub(super) fn call_function(
        &mut self,
        function: Function<'a>,
        receiver: Class<'a>,
        call: &'a Call,
    ) -> Ty<'a> {
        if function.has(Flag::Overloaded) {
            return self.overloaded_call(function, call);
        } else if let Some(name) = unknown_parameter(function, call) {
            let is_long = function.parameters().len() > limits::PARAMETERS;
            let lookup =
                Lookup::<()>::of(None, || function.data.gap.or(is_long.then_some(Gap::Limit)));
            self.require(lookup, name, Sought::Parameter { of: function });
            return self.unknown_call(call);
        }
        self.out.callees.insert(call, Callee::Function(function));
        self.note_gap(function.data.gap, call.span);
        self.named_arguments(function, call);
        // With an argument too many or too few, the others may be out of step.
        let is_in_step = function.takes(&call.arguments);
        for (value, parameter) in function.bind(&call.arguments) {
            match parameter.filter(|_| is_in_step) {
                Some(parameter) => match parameter.ty() {
                    wanted if self.takes_member(wanted) => self.member_argument(value),
                    wanted => {
                        if !wanted.is_known() {
                            let written = Some(&parameter.declaration().ty);
                            self.note_untyped(Symbol::Function(function), written, value.span());
                        }
                        self.convert_to(value, wanted, Site::Argument { function, parameter })
                    }
                },
                None => self.expression(value, Some(Ty::UNKNOWN)),
            };
        }
        if function.class().is_root() {
            self.state_arguments(function, receiver, call);
        }
        match call.arguments.first().filter(|_| gives_its_argument(function)) {
            Some(class) => match (self.out.type_of(class).single(), function.call_type()) {
                (Some(Kind::Class(limit)), declared)
                    if fit(Kind::Object(limit).into(), declared, self.dialect).is_implicit() =>
                {
                    Kind::Object(limit).into()
                }
                _ => Ty::UNKNOWN,
            },
            None if !is_in_step && gives_its_argument(function) => Ty::UNKNOWN,
            None => self.result_of(function, call.span),
        }
    }

    pub(super) fn result_of(&mut self, function: Function<'a>, call: Span) -> Ty<'a> {
        let ty = function.call_type();
        if !ty.is_known() {
            self.note_untyped(Symbol::Function(function), function.return_type(), call);
        }
        ty
    }

    fn named_arguments(&mut self, function: Function<'a>, call: &'a Call) {
        for argument in &call.arguments {
            if let Expr::NamedArgument(named) = argument
                && let Some(place) = function.place_of(&named.name.text)
            {
                let parameter = &function.declaration().parameters[place];
                let (declarator, declared) =
                    (&parameter.declarator, Declared::Parameter(parameter));
                let local = Local { class: function.class(), declarator, declared, size: None };
                self.refer(&named.name, Target::Local(local));
            }
        }
    }

    pub(super) fn operands(&mut self, call: &'a Call, wanted: &[(Ty<'a>, Site<'a>)]) {
        for (place, value) in call.arguments.iter().enumerate() {
            let (ty, site) = wanted.get(place).copied().unwrap_or((Ty::UNKNOWN, Site::Operand));
            self.convert_to(value, ty, site);
        }
    }

    pub(super) fn unknown_call(&mut self, call: &'a Call) -> Ty<'a> {
        self.operands(call, &[]);
        Ty::UNKNOWN
    }
}

/// The first named argument's word that is none of the function's parameters.
fn unknown_parameter<'a>(function: Function<'_>, call: &'a Call) -> Option<&'a Ident> {
    call.arguments.iter().find_map(|argument| match argument {
        Expr::NamedArgument(named) if function.place_of(&named.name.text).is_none() => {
            Some(&named.name)
        }
        _ => None,
    })
}

fn is_callable(ty: Ty<'_>, usage: Use<'_>) -> bool {
    matches!(ty.single(), Some(Kind::Delegate(_)))
        || ty.is_dynamic() && matches!(usage, Use::Iterator)
}

/// Whether the result is an object of the class that is passed first. The compiler knows some such
/// functions by name, and others by `coerce`.
fn gives_its_argument(function: Function<'_>) -> bool {
    let declared = function.declaration();
    let takes_class =
        || declared.parameters.first().is_some_and(|first| matches!(first.ty, Type::Class(_)));
    let names = ["Spawn", "CreateDataObject", "LoadDataObject"];
    let is_known = || names.iter().any(|name| declared.name.text == *name);
    function.data.result.is_some() && takes_class() && (function.has(Flag::Coerce) || is_known())
}

fn has_named_type(variable: Target<'_>, ty: Ty<'_>) -> bool {
    let written = match variable {
        Target::Local(local) => Some(local.element_type()),
        other => other.as_var().map(Var::element_type),
    };
    ty.array().is_none() && matches!(written, Some(Type::Named(_)))
}
