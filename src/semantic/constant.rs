//! The values of constants and array sizes.

use crate::ast::{self, DefaultValue, Expr, LiteralValue, Name};
use crate::model::{Class, Const, Enum, Scope, Struct, Symbol, Var};

/// Bounds the work on one expression, so that constants that name each other end as unknown.
const STEPS: u32 = 128;

impl Class<'_> {
    /// The value of a constant expression in this class, such as a constant's value or an array's size.
    pub fn evaluate(self, expression: &Expr) -> Option<LiteralValue> {
        self.scope().evaluate(expression)
    }
}

impl Const<'_> {
    /// Its value, with other constants, enum values and `ArrayCount` resolved. A word that the
    /// given files do not settle stays an [`Identifier`](LiteralValue::Identifier).
    pub fn value(self) -> Option<LiteralValue> {
        let written = self.summary.value.as_ref()?;
        self.scope()
            .evaluate(written)
            .or_else(|| Some(LiteralValue::Identifier(written.as_ident()?.text.clone())))
    }
}

impl Var<'_> {
    /// The size of a static array, through any constants and enums.
    pub fn size(self) -> Option<i32> {
        self.scope.size(self.summary.size.as_ref()?)
    }
}

impl<'m> Scope<'m> {
    pub fn evaluate(self, expression: &Expr) -> Option<LiteralValue> {
        self.value(expression, &mut { STEPS })
    }

    /// As a size, an enum's name stands for its number of values.
    pub fn size(self, expression: &Expr) -> Option<i32> {
        self.size_within(expression, &mut { STEPS })
    }

    pub fn value_named(self, name: &Name) -> Option<LiteralValue> {
        self.word(name, &mut { STEPS })
    }

    /// An index in defaults: `2`, `K_Left`, `EKind.K_Left`, or a macro's `0.0`.
    pub fn default_index(self, index: &DefaultValue) -> Option<i32> {
        match index.literal()? {
            LiteralValue::Identifier(word) => self.value_named(word)?.whole_number(),
            LiteralValue::Object(dotted) => match dotted.path.as_slice() {
                [owner, name] => {
                    value_of(self.class.bare_type(owner)?.member(name)?, Some(name), &mut {
                        STEPS
                    })?
                    .whole_number()
                }
                _ => None,
            },
            number => number.whole_number(),
        }
    }

    /// What a word is, with the struct's own members first.
    pub fn symbol(self, name: &Name) -> Option<Symbol<'m>> {
        let in_struct = self.owner.and_then(|index| {
            let (class, owner) = (self.class, Struct { class: self.class, index });
            let constant = owner
                .summary()
                .consts
                .get(name)
                .map(|&place| Const { class, summary: &class.summary().consts[place] });
            // A member may share its name with the class's constant that sizes it.
            let var = || {
                owner.var(name).filter(|_| {
                    class.value_named(name).is_none_or(|outer| outer.as_var().is_some())
                })
            };
            constant.map(Symbol::Const).or_else(|| var().map(Symbol::Var))
        });
        in_struct.or_else(|| self.class.value_named(name))
    }

    /// What `A`, `A.B`, `default.A` or `class'A'.const.B` names.
    pub fn resolve(self, expression: &Expr) -> Option<Symbol<'m>> {
        match expression {
            Expr::Ident(word) => {
                self.symbol(&word.text).or_else(|| self.class.bare_type(&word.text))
            }
            Expr::Member(access) => self.owner_of(&access.object, 0)?.member(&access.member.text),
            Expr::Scoped(access) => match &access.object {
                Some(object) => self.owner_of(object, 0)?.member(&access.member.text),
                None => self.class.member(&access.member.text),
            },
            _ => None,
        }
    }

    fn owner_of(self, expression: &Expr, depth: usize) -> Option<Symbol<'m>> {
        match expression {
            Expr::Literal(ast::Literal { value: LiteralValue::Object(object), .. }) => {
                let (name, package) = object.path.split_last()?;
                self.class.class_named(package.last().map(Name::as_str), name)
            }
            Expr::Member(access) if depth < 4 => {
                self.owner_of(&access.object, depth + 1)?.member(&access.member.text)
            }
            Expr::Ident(_) => self.resolve(expression),
            _ => None,
        }
    }

    fn size_within(self, expression: &Expr, steps: &mut u32) -> Option<i32> {
        match self.resolve(expression) {
            Some(Symbol::Enum(declared)) if !is_max_access(expression, declared) => count(declared),
            _ => self.value(expression, steps)?.whole_number(),
        }
    }

    fn value(self, expression: &Expr, steps: &mut u32) -> Option<LiteralValue> {
        *steps = steps.checked_sub(1)?;
        match expression {
            Expr::Literal(literal) => Some(literal.value.clone()),
            Expr::Ident(word) => self.word(&word.text, steps),
            Expr::Member(access) => match self.owner_of(&access.object, 0)? {
                Symbol::Enum(declared) => {
                    let name = &access.member.text;
                    let is_count = *name == "EnumCount" || declared.has_max_named(name);
                    let ordinal = declared.value(name).map(|value| value.ordinal() as i32);
                    ordinal
                        .or_else(|| is_count.then(|| count(declared)).flatten())
                        .map(LiteralValue::Int)
                }
                owner => {
                    value_of(owner.member(&access.member.text)?, Some(&access.member.text), steps)
                }
            },
            Expr::Scoped(access) => {
                value_of(self.resolve(expression)?, Some(&access.member.text), steps)
            }
            Expr::Call(call) if call.callee.as_ident()?.text == "ArrayCount" => {
                let array = self.resolve(call.arguments.first()?)?.as_var()?;
                array.scope.size_within(array.summary.size.as_ref()?, steps).map(LiteralValue::Int)
            }
            Expr::Group(group) => self.value(&group.inner, steps),
            Expr::Unary(unary) => {
                match (unary.operator.symbol.as_str(), self.value(&unary.operand, steps)?) {
                    ("-", LiteralValue::Int(number)) => {
                        Some(LiteralValue::Int(number.wrapping_neg()))
                    }
                    ("-", LiteralValue::Float(number)) => Some(LiteralValue::Float(-number)),
                    ("~", LiteralValue::Int(number)) => Some(LiteralValue::Int(!number)),
                    _ => None,
                }
            }
            Expr::Binary(binary) => {
                match (self.value(&binary.left, steps)?, self.value(&binary.right, steps)?) {
                    (LiteralValue::Int(left), LiteralValue::Int(right)) => {
                        arithmetic(left, &binary.operator.symbol, right).map(LiteralValue::Int)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn word(self, name: &Name, steps: &mut u32) -> Option<LiteralValue> {
        match self.symbol(name) {
            Some(symbol) => value_of(symbol, None, steps),
            None => count(self.class.enum_with_max(name)?).map(LiteralValue::Int),
        }
    }
}

fn is_max_access(expression: &Expr, declared: Enum<'_>) -> bool {
    matches!(expression, Expr::Member(access) if declared.has_max_named(&access.member.text))
}

/// `written` is the word after a dot, which leads to an enum if it is that enum's implicit last value.
fn value_of(symbol: Symbol<'_>, written: Option<&Name>, steps: &mut u32) -> Option<LiteralValue> {
    match symbol {
        Symbol::Const(constant) => constant.scope().value(constant.summary.value.as_ref()?, steps),
        Symbol::EnumValue(value) => {
            value.enumeration().is_complete().then(|| LiteralValue::Int(value.ordinal() as i32))
        }
        Symbol::Enum(declared) if declared.has_max_named(written?) => {
            count(declared).map(LiteralValue::Int)
        }
        _ => None,
    }
}

fn count(declared: Enum<'_>) -> Option<i32> {
    declared.is_complete().then(|| declared.count() as i32)
}

/// The integer operators of Unreal 227's braced constants.
fn arithmetic(left: i32, symbol: &str, right: i32) -> Option<i32> {
    match symbol {
        "+" => Some(left.wrapping_add(right)),
        "-" => Some(left.wrapping_sub(right)),
        "*" => Some(left.wrapping_mul(right)),
        "/" => left.checked_div(right),
        "|" => Some(left | right),
        "&" => Some(left & right),
        "^" => Some(left ^ right),
        "<<" => left.checked_shl(u32::try_from(right).ok()?),
        ">>" => left.checked_shr(u32::try_from(right).ok()?),
        _ => None,
    }
}
