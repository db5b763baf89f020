//! Evaluates constants and array sizes.

use super::{Analysis, Callee, Target};
use crate::ast::{DefaultValue, Expr, LiteralValue, Name, Tree};
use crate::limits;
use crate::model::{Class, Const, Scope, Symbol, Var};

/// Why a constant has no value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// The constant's value names the constant itself, at once or through others.
    Recursive,
    /// The value names another constant that is recursive.
    NamesRecursive,
    /// The evaluation takes more than [`limits::CONSTANT_STEPS`].
    Limit,
}

/// One evaluation in progress.
struct Evaluator {
    steps_left: u32,
    /// The addresses of the constants whose values are being worked out, outermost first.
    open: Vec<usize>,
    stop: Option<Stop>,
}

impl<'m> Class<'m> {
    /// The value of a constant expression in this class, such as a constant's value or an array's size.
    pub fn evaluate(self, expression: &Expr) -> Option<LiteralValue> {
        Evaluator::new().value_in(self.scope(), expression)
    }
}

impl<'m> Const<'m> {
    /// Its value, with other constants, enum values and `ArrayCount` resolved. A word that the
    /// given files do not settle stays an [`Identifier`](LiteralValue::Identifier).
    pub fn value(self) -> Option<LiteralValue> {
        let word = || Some(self.data.declared.value.as_ref()?.as_ident()?.text.clone());
        Evaluator::new().constant(self).or_else(|| word().map(LiteralValue::Identifier))
    }

    pub(crate) fn stop(self) -> Option<Stop> {
        let mut evaluator = Evaluator::new();
        evaluator.constant(self);
        evaluator.stop
    }
}

impl<'m> Var<'m> {
    /// The size of a static array, through any constants and enums.
    pub fn size(self) -> Option<i32> {
        Evaluator::new().size_of_var(self)
    }
}

impl Symbol<'_> {
    /// The value of a constant, or the number of an enum's value. `word` is what led to the symbol.
    pub(crate) fn constant_value(self, word: &Name) -> Option<LiteralValue> {
        Evaluator::new().symbol(self, word)
    }
}

impl<'m> Scope<'m> {
    /// The value of a word in the defaults.
    pub(crate) fn value_named(self, name: &Name) -> Option<LiteralValue> {
        self.constant(name).found()?.constant_value(name)
    }

    /// An index in defaults: `2`, `K_Left`, `EKind.K_Left`, or a macro's `0.0`.
    pub(crate) fn default_index(self, index: &DefaultValue) -> Option<i32> {
        let literal = index.literal()?;
        match self.named_in_defaults(literal) {
            Some((symbol, word)) => symbol.constant_value(word)?.whole_number(),
            None => literal.whole_number(),
        }
    }
}

impl Analysis<'_> {
    /// The value of an expression of the tree, if it is constant.
    pub fn value_of(&self, expression: &Expr) -> Option<LiteralValue> {
        Evaluator::new().value(self, expression)
    }

    /// The value of an array's size, where an enum's name stands for its number of values.
    pub(crate) fn size_of(&self, expression: &Expr) -> Option<i32> {
        Evaluator::new().size(self, expression)
    }
}

impl Evaluator {
    fn new() -> Self {
        Self { steps_left: limits::CONSTANT_STEPS, open: Vec::new(), stop: None }
    }

    fn stop<T>(&mut self, reason: Stop) -> Option<T> {
        self.stop.get_or_insert(reason);
        None
    }

    fn step(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1).or_else(|| self.stop(Stop::Limit))?;
        Some(())
    }

    /// Resolves an expression of a declaration, unless it is longer than the steps that are left.
    fn analyze<'a>(&mut self, scope: Scope<'a>, expression: &'a Expr) -> Option<Analysis<'a>> {
        match expression.descendants().nth(2 * self.steps_left as usize) {
            Some(_) => self.stop(Stop::Limit),
            None => Some(Analysis::of_constant(scope, expression)),
        }
    }

    fn value_in(&mut self, scope: Scope<'_>, expression: &Expr) -> Option<LiteralValue> {
        match expression {
            Expr::Literal(literal) => Some(literal.value.clone()),
            Expr::Ident(word) => {
                self.step()?;
                self.symbol(scope.constant(&word.text).found()?, &word.text)
            }
            _ => self.analyze(scope, expression).and_then(|types| self.value(&types, expression)),
        }
    }

    fn size_of_var(&mut self, var: Var<'_>) -> Option<i32> {
        match var.written_size()? {
            Expr::Literal(literal) => literal.value.whole_number(),
            size => self.analyze(var.scope(), size).and_then(|analysis| self.size(&analysis, size)),
        }
    }

    fn size(&mut self, analysis: &Analysis<'_>, expression: &Expr) -> Option<i32> {
        match analysis.named_by(expression) {
            Some(Target::Symbol(Symbol::Enum(declared))) => declared.known_count(),
            _ => self.value(analysis, expression)?.whole_number(),
        }
    }

    fn value(&mut self, analysis: &Analysis<'_>, expression: &Expr) -> Option<LiteralValue> {
        use LiteralValue::{Float, Int};
        self.step()?;
        match expression {
            Expr::Literal(literal) => Some(literal.value.clone()),
            Expr::Ident(_) | Expr::Member(_) | Expr::Scoped(_) => {
                self.symbol(analysis.named_by(expression)?.symbol()?, &expression.last_word()?.text)
            }
            Expr::Call(call) if matches!(analysis.callee_of(call), Some(Callee::ArrayCount)) => {
                let array = analysis.named_by(call.arguments.first()?)?;
                array.as_var().map_or_else(|| array.size(), |var| self.size_of_var(var)).map(Int)
            }
            Expr::Group(group) => self.value(analysis, &group.inner),
            Expr::Unary(unary) => {
                match (unary.operator.symbol.as_str(), self.value(analysis, &unary.operand)?) {
                    ("-", Int(number)) => Some(Int(number.wrapping_neg())),
                    ("-", Float(number)) => Some(Float(-number)),
                    ("~", Int(number)) => Some(Int(!number)),
                    _ => None,
                }
            }
            Expr::Binary(binary) => {
                let (left, right) =
                    (self.value(analysis, &binary.left)?, self.value(analysis, &binary.right)?);
                let (Int(left), Int(right)) = (left, right) else { return None };
                arithmetic(left, &binary.operator.symbol, right).map(Int)
            }
            _ => None,
        }
    }

    /// `word` is what led to the symbol. An enum's `EnumCount` and its implicit last value lead to the enum.
    fn symbol(&mut self, symbol: Symbol<'_>, word: &Name) -> Option<LiteralValue> {
        let number = match symbol {
            Symbol::Const(constant) => return self.constant(constant),
            Symbol::EnumValue(value) => {
                value.enumeration().known_count().map(|_| value.ordinal() as i32)
            }
            Symbol::Enum(declared) if *word != declared.name() => declared.known_count(),
            _ => None,
        };
        number.map(LiteralValue::Int)
    }

    fn constant(&mut self, constant: Const<'_>) -> Option<LiteralValue> {
        let written = constant.data.declared.value.as_ref()?;
        let address = std::ptr::from_ref(constant.data).addr();
        match (written, self.open.iter().position(|&open| open == address)) {
            (Expr::Literal(literal), _) => return Some(literal.value.clone()),
            (_, Some(0)) => return self.stop(Stop::Recursive),
            (_, Some(_)) => return self.stop(Stop::NamesRecursive),
            (_, None) => self.open.push(address),
        }
        let value = self.value_in(constant.scope(), written);
        self.open.pop();
        value
    }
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
