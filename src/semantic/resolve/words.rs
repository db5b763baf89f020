//! What a bare word in code means, and which type that gives it.

use super::Resolver;
use super::expressions::{Meaning, Use, type_of_literal};
use crate::ast::{Builtin, Expr, Ident, Type};
use crate::decl::{Gap, Kinds};
use crate::model::{Class, ClassRef, Const, Kind, Lookup, Place, Symbol, Ty};
use crate::semantic::{Sought, Stop, Target};
use crate::source::{Dialect, Span};

impl<'a> Resolver<'a> {
    /// The expected enum's values come first, then locals, then what the scope has.
    pub(super) fn word(&mut self, word: &'a Ident, usage: Use<'a>) -> Meaning<'a> {
        let (name, expected) = (&word.text, usage.expected());
        if let Some(value) = expected.and_then(|ty| ty.as_enum()?.value_named(name).found()) {
            return self.named(word, Symbol::EnumValue(value));
        }
        match self.locals.take_use(name) {
            Some((Target::Symbol(constant), _)) => return self.named(word, constant),
            Some((local, ty)) => {
                self.refer(word, local);
                return Meaning::Value(ty);
            }
            None if self.is_constant => return self.constant_word(word),
            None => {}
        }
        let place = match usage {
            Use::Owner(_) => Place::BeforeDot,
            _ if expected.is_some_and(Ty::is_number) => Place::Number,
            _ => Place::Any,
        };
        match self.scope.word(name, place) {
            Lookup::Found(member @ (Symbol::Var(_) | Symbol::Const(_))) => {
                self.member_value(word, member, self.class.self_class())
            }
            Lookup::Found(other) => self.other_word(word, other, expected),
            lookup => self.missed_word(word, usage, self.unless_local(lookup).gap()),
        }
    }

    fn constant_word(&mut self, word: &Ident) -> Meaning<'a> {
        let lookup = self.scope.constant(&word.text);
        let lookup = self.unless_local(lookup.or_find(|| self.class.bare_type(&word.text).found()));
        let found = self.require(lookup, word, Sought::ValueOrEnum { is_untyped: false });
        found.map_or(Meaning::UNKNOWN, |symbol| self.named(word, symbol))
    }

    /// A word that names a function, an enum's value or a type.
    fn other_word(
        &mut self,
        word: &Ident,
        symbol: Symbol<'a>,
        expected: Option<Ty<'a>>,
    ) -> Meaning<'a> {
        let (found, is_early) = (self.named(word, symbol), self.dialect < Dialect::Ue3);
        match (symbol, self.class_gap) {
            _ if may_be_variable(symbol, self.class) => Meaning::UNKNOWN,
            // An absent parent may have a variable of this name.
            (Symbol::EnumValue(_), Some(_))
                if symbol.class() != self.class || is_early && !word.text.contains('_') =>
            {
                Meaning::UNKNOWN
            }
            (Symbol::EnumValue(value), None)
                if is_early
                    && expected.is_none_or(|ty| !ty.is_unknown() && ty.as_enum().is_none()) =>
            {
                self.miss(word, Sought::Qualifier(value));
                found
            }
            _ => found,
        }
    }

    /// A word that the scope lacks, or that `gap` keeps from being found.
    #[cold]
    fn missed_word(&mut self, word: &Ident, usage: Use<'a>, gap: Option<Gap>) -> Meaning<'a> {
        let (name, wanted) = (&word.text, usage.expected().and_then(Ty::as_enum));
        let model = self.class.model();
        let is_enum_value = || model.is_declared(name, Kinds::ENUM_VALUE);
        match (gap, wanted) {
            _ if self.is_type_argument(word) => {}
            // Several enums have the value. Whichever is meant, it is a byte.
            (Some(Gap::Ambiguous), None)
                if matches!(usage, Use::Value(_) | Use::Text)
                    && self.class_gap.is_none()
                    && is_enum_value() =>
            {
                return Meaning::Value(Builtin::Byte.into());
            }
            (None | Some(Gap::AbsentObject), Some(of)) => {
                let sought = Sought::EnumValue { of, is_certain: gap.is_none(), is_bare: true };
                self.require(of.value_named(name), word, sought);
            }
            (None, None) => self.absent_word(word, usage),
            _ => self.note_gap(gap, word.span),
        }
        Meaning::UNKNOWN
    }

    fn absent_word(&mut self, word: &Ident, usage: Use<'a>) {
        let (name, model) = (&word.text, self.class.model());
        let is_untyped = usage.expected().is_some_and(Ty::is_unknown);
        let may_be_of_enum = match usage {
            Use::Owner(member) => {
                member.text.contains('_')
                    || member.text == "EnumCount"
                    || is_named_like_enum(name) && !model.has_class_named(&member.text)
            }
            Use::Value(expected) => {
                is_untyped
                    || self.dialect >= Dialect::Ue3
                        && name.contains('_')
                        && expected.is_none_or(Ty::is_number)
            }
            Use::Text => self.dialect >= Dialect::Ue3 && name.contains('_'),
            _ => false,
        };
        let function = || self.scope.function(name).found().map(Symbol::Function);
        let sought = match self.class.bare_type(name).or_find(function).found() {
            // From UE3 on, an enum's name stands for its number of values.
            Some(found @ Symbol::Enum(_)) => return self.refer(word, found),
            Some(found) => Sought::Misused { is_call: false, found: found.into() },
            None if model.is_declared(name, Kinds::ENUM | Kinds::ENUMERATOR) => {
                return self.note_gap(Some(Gap::Ambiguous), word.span);
            }
            None if may_be_of_enum && !model.is_declared(name, Kinds::CONST) => {
                Sought::ValueOrEnum { is_untyped }
            }
            None => Sought::Value,
        };
        self.miss(word, sought);
    }

    /// Notes what a word names, and gives what that stands for.
    pub(super) fn named(&mut self, word: &Ident, symbol: Symbol<'a>) -> Meaning<'a> {
        self.refer_to_member(word, symbol);
        let ty = match symbol {
            Symbol::Const(constant) => self.type_of_const(constant),
            Symbol::EnumValue(value) => Kind::Enum(value.enumeration()).into(),
            Symbol::Enum(declared) if word.text != declared.name() => Kind::Enum(declared).into(),
            Symbol::Class(_) | Symbol::Struct(_) | Symbol::Enum(_) => return Meaning::Type(symbol),
            other => other.value_type(),
        };
        if !ty.is_known() && !self.is_constant {
            self.note_untyped(symbol, symbol.as_var().map(|var| var.written_type()), word.span);
        }
        Meaning::Value(ty)
    }

    /// Notes why a member's declaration, in which the type is `written`, gives no known type.
    #[cold]
    pub(super) fn note_untyped(&mut self, member: Symbol<'a>, written: Option<&Type>, span: Span) {
        let gap = match (member.gap(), written) {
            (Some(gap), _) => gap,
            // Where classes are absent, they are nearly always the reason, and asking again is dear.
            (None, Some(ty)) if !self.out.gaps.has(Gap::AbsentClass) => {
                member.class().gap_of_type(ty)
            }
            (None, _) => {
                match if let Symbol::Const(constant) = member { constant.stop() } else { None } {
                    // The constant's own declaration gets the report.
                    Some(Stop::Limit) => return self.out.gaps.add(Gap::Limit),
                    Some(_) => Gap::BrokenDeclaration,
                    None => Gap::AbsentClass,
                }
            }
        };
        self.note_gap(Some(gap), span);
    }

    fn type_of_const(&self, constant: Const<'a>) -> Ty<'a> {
        let type_of = |value| type_of_literal(constant.class, &value);
        let evaluated = || constant.value().map_or(Ty::UNKNOWN, type_of);
        match &constant.data.declared.value {
            _ if constant.data.gap.is_some() => Ty::UNKNOWN,
            Some(Expr::Literal(literal)) => type_of_literal(constant.class, &literal.value),
            // The evaluator comes here itself, and bounds its own steps.
            _ if self.is_constant => Ty::UNKNOWN,
            // The word may be an enum's value, which the evaluator gives as its number.
            Some(Expr::Ident(word)) => match constant.scope().constant(&word.text).found() {
                Some(Symbol::EnumValue(value)) => Kind::Enum(value.enumeration()).into(),
                _ => evaluated(),
            },
            _ => evaluated(),
        }
    }

    /// [`named`](Self::named), for a member of an object of the class `of`. The compiler gives `Class`
    /// and `Outer` a narrower type than they are declared with.
    #[inline]
    pub(super) fn member_value(
        &mut self,
        word: &Ident,
        member: Symbol<'a>,
        of: Class<'a>,
    ) -> Meaning<'a> {
        let declared = self.named(word, member);
        let kind = match member.as_var().filter(|var| var.class().is_root()) {
            _ if may_be_variable(member, of) => Kind::Unknown,
            Some(var) if *var.key() == "Class" && of.is_fragment() => Kind::Class(ClassRef::Absent),
            Some(var) if *var.key() == "Class" => Kind::Class(ClassRef::Given(of)),
            Some(var) if *var.key() == "Outer" => match of.outer() {
                Some(outer) => Kind::Object(ClassRef::Given(outer)),
                None if of.is_rooted() && !of.lacks_outer() => return declared,
                None => Kind::Object(ClassRef::Absent),
            },
            _ => return declared,
        };
        if !Ty::from(kind).is_known() {
            self.note_gap(of.scope_gaps().first(), word.span);
        }
        Meaning::Value(kind.into())
    }
}

/// Whether a function that is not called may be hidden by a variable that the model does not show.
#[inline]
fn may_be_variable(found: Symbol<'_>, class: Class<'_>) -> bool {
    let Symbol::Function(function) = found else { return false };
    let is_below_gap =
        function.class() == class || !class.is_rooted() && class.descends_from(function.class());
    !(is_below_gap || class.is_rooted() && class.is_known_below_object())
}

/// By convention an enum's name starts with `E`. Code may spell it in any case.
pub(crate) fn is_named_like_enum(name: &str) -> bool {
    name.starts_with(['E', 'e'])
}
