//! Chooses an operator's declaration by the types of its operands.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::{Fit, fit};
use crate::ast::{Builtin, FunctionKind, Name, Operator};
use crate::model::{Class, Function, Kind, Parameter, Ty};
use crate::source::Dialect;

/// This many declarations of one symbol are not compared.
const MOST: usize = 256;

/// The operators that one class sees, with their types worked out once.
pub(super) struct Overloads<'a> {
    class: Class<'a>,
    /// Whether no absent class can declare another.
    is_whole: bool,
    by_symbol: HashMap<Name, Vec<Candidate<'a>>>,
}

struct Candidate<'a> {
    function: Function<'a>,
    /// Worked out when it is first compared, since an exact fit ends the search.
    operands: OnceCell<Vec<Operand<'a>>>,
}

struct Operand<'a> {
    ty: Ty<'a>,
    is_written: bool,
    is_coerced: bool,
}

pub(super) enum Choice<'a> {
    Declared(Function<'a>, Ty<'a>),
    /// The declaration is not known, or there is none. The result may still be.
    Undeclared(Ty<'a>),
    Inapplicable,
}

impl<'a> Overloads<'a> {
    pub fn new(class: Class<'a>, is_whole: bool) -> Self {
        Self { class, is_whole, by_symbol: HashMap::default() }
    }

    /// The candidate whose worst operand fits best.
    pub fn choose(
        &mut self,
        operator: &Operator,
        kind: FunctionKind,
        operands: &[Ty<'a>],
    ) -> Choice<'a> {
        let (class, symbol) = (self.class, &operator.symbol);
        if !self.by_symbol.contains_key(symbol) {
            let declared = class.operators_named(symbol).take(MOST);
            self.by_symbol.insert(symbol.clone(), declared.map(Candidate::of).collect());
        }
        let all = &self.by_symbol[symbol];
        if all.len() == MOST {
            return Choice::Undeclared(usual_result(symbol, operands));
        }
        let candidates = all.iter().filter(|own| own.function.kind() == kind);
        let (mut best, mut is_agreed, mut is_guess) = (None::<(Fit, &Candidate<'a>)>, true, false);
        for candidate in candidates.clone() {
            let Some((cost, is_unknown)) = candidate.cost(operands, class.dialect()) else {
                continue;
            };
            if cost == Fit::Exact {
                return Choice::Declared(candidate.function, candidate.result());
            }
            is_guess |= is_unknown;
            is_agreed &= best.is_none_or(|(_, other)| other.result() == candidate.result());
            best = best.filter(|&(least, _)| least <= cost).or(Some((cost, candidate)));
        }
        let usual = || Choice::Undeclared(usual_result(symbol, operands));
        // An absent class may declare a closer fit. Only the given `Object` shows that none does
        // for numbers and text: a mod's own `int % int` must not be chosen over its `float % float`.
        let is_plain = operands.iter().all(|ty| ty.is_number() || ty.builtin().is_some())
            && class.model().root().is_some();
        // The compiler groups by the chosen declaration's precedence, and the parser could not.
        let is_regrouped = |own: &Candidate<'a>| {
            own.function
                .declaration()
                .precedence
                .is_some_and(|number| number != operator.precedence)
                && !own.function.class().is_root()
        };
        match best {
            _ if candidates.clone().any(is_regrouped) => usual(),
            _ if !self.is_whole && !is_plain => usual(),
            Some((_, chosen)) if !is_guess => Choice::Declared(chosen.function, chosen.result()),
            Some((_, any)) if is_agreed => Choice::Undeclared(any.result()),
            Some(_) => usual(),
            None if is_comparable(symbol, operands, class.dialect()) => usual(),
            None if self.is_whole && operands.iter().all(|ty| *ty != Ty::UNKNOWN) => {
                Choice::Inapplicable
            }
            None => usual(),
        }
    }
}

impl<'a> Candidate<'a> {
    fn of(function: Function<'a>) -> Self {
        Self { function, operands: OnceCell::new() }
    }

    fn operands(&self) -> &[Operand<'a>] {
        let operand = |parameter: Parameter<'a>| Operand {
            ty: parameter.ty(),
            is_written: parameter.is_written(),
            is_coerced: parameter.has_modifier("coerce"),
        };
        self.operands.get_or_init(|| self.function.parameters().map(operand).collect())
    }

    fn result(&self) -> Ty<'a> {
        self.function.call_type()
    }

    /// The worst fit, if all operands fit, and whether one may not.
    fn cost(&self, given: &[Ty<'a>], dialect: Dialect) -> Option<(Fit, bool)> {
        (given.len() == self.function.parameters().len()).then_some(())?;
        self.operands().iter().zip(given).try_fold(
            (Fit::Exact, false),
            |(worst, is_unknown), (wanted, &ty)| {
                let fit = fit(ty, wanted.ty, dialect);
                let is_taken = match fit {
                    Fit::Unknown => true,
                    _ if wanted.is_written => fit < Fit::ToInt,
                    Fit::Cast => wanted.is_coerced,
                    _ => fit.is_implicit(),
                };
                is_taken.then_some((worst.max(fit), is_unknown || fit == Fit::Unknown))
            },
        )
    }
}

/// `==` and `!=` need no declaration for two structs of one type, or for delegates.
fn is_comparable(symbol: &str, operands: &[Ty<'_>], dialect: Dialect) -> bool {
    let ("==" | "!=", &[left, right]) = (symbol, operands) else { return false };
    match (left.single(), right.single()) {
        (Some(Kind::Struct(_)), Some(Kind::Struct(_))) => fit(left, right, dialect).is_implicit(),
        (Some(Kind::Delegate(_)), Some(Kind::Delegate(_) | Kind::None))
        | (Some(Kind::None), Some(Kind::Delegate(_))) => true,
        _ => false,
    }
}

/// What an operator gives in every game, for where the declarations do not settle it.
fn usual_result<'a>(symbol: &str, operands: &[Ty<'a>]) -> Ty<'a> {
    let is = |builtin: Builtin| move |ty: &Ty<'_>| ty.builtin() == Some(builtin);
    let are_numbers = operands.iter().all(|ty| ty.is_number());
    match symbol {
        "==" | "!=" | "~=" | "<=" | ">=" | "&&" | "||" | "^^" | "!" => Builtin::Bool.into(),
        "<" | ">" if are_numbers => Builtin::Bool.into(),
        "$" | "@" if operands.iter().any(is(Builtin::String)) => Builtin::String.into(),
        "+" | "-" | "*" | "/" if are_numbers && operands.iter().any(is(Builtin::Float)) => {
            Builtin::Float.into()
        }
        "+" | "-" | "*" | "/" | "&" | "|" | "^" | "~" | "<<" | ">>" | ">>>" if are_numbers => {
            Builtin::Int.into()
        }
        _ => Ty::UNKNOWN,
    }
}
