//! Reads a number as the C library does: as far as it goes.

use super::scalars::text_of;
use super::{Destination, Fault, Importer, Observer, Patch, Unfit};
use crate::ast::{Builtin, DefaultValue, LiteralValue};
use crate::decl::Kinds;
use crate::model::Symbol;
use crate::source::Dialect;

impl<'a, O: Observer<'a>> Importer<'a, '_, O> {
    /// `kind` is `byte`, `int` or `float`.
    pub(super) fn number(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        kind: Builtin,
        named: Option<Symbol<'a>>,
    ) -> Patch<'a> {
        let text = text_of(value);
        let is_hexadecimal =
            || matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'x' | b'X', ..]);
        let number = match value.literal() {
            Some(LiteralValue::Int(_))
                if is_hexadecimal() && (self.dialect < Dialect::Ue3 || kind == Builtin::Float) =>
            {
                self.unfit(value, to, Unfit::Decimal);
                0.into()
            }
            Some(number @ LiteralValue::Int(_))
                if !self.is_config && kind != Builtin::Float || is_hexadecimal() =>
            {
                number.clone()
            }
            Some(number @ LiteralValue::Float(_)) if !self.is_config && kind == Builtin::Float => {
                number.clone()
            }
            _ if starts_number(text) => self.leading_number(value, to, kind),
            _ => match named.or_else(|| self.far_constant(value)) {
                Some(Symbol::Const(_)) if self.is_config => return self.zero(value, to, kind),
                named @ Some(_) => match self.constant(value, to, named) {
                    Some(LiteralValue::Identifier(_)) | None => return Patch::Unknown,
                    Some(number) => number,
                },
                None => return self.zero(value, to, kind),
            },
        };
        self.check_range(value, to, kind, &number);
        match (kind, number.whole_number()) {
            (Builtin::Float, Some(_)) => number.real_number().map(LiteralValue::Float).into(),
            (Builtin::Byte, Some(whole)) => {
                if u8::try_from(whole).is_err() {
                    self.refuse(value.span, to, Fault::ByteOutOfRange(whole));
                }
                Patch::Literal((whole & 0xFF).into())
            }
            (_, Some(whole)) => Patch::Literal(whole.into()),
            (_, None) => self.unfit(value, to, Unfit::Number),
        }
    }

    /// `1e50`, `99999999999`, and `2.9` for an int.
    fn check_range(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        kind: Builtin,
        read: &LiteralValue,
    ) {
        let fault = match (read, value.literal()) {
            (&LiteralValue::Float(number), _) if number.is_infinite() => {
                Fault::TooLarge(&value.raw, None)
            }
            (&LiteralValue::Int(number), Some(LiteralValue::Float(written)))
                if kind != Builtin::Float && written.fract() != 0.0 && !self.is_config =>
            {
                Fault::LostFraction(number)
            }
            // A number up to 2³² stands for its bits, as a colour does.
            (&LiteralValue::Int(number), _)
                if value.raw.len() >= 10
                    && value.raw.parse::<f64>().is_ok_and(|it| {
                        !(f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&it)
                    }) =>
            {
                Fault::TooLarge(&value.raw, Some(number))
            }
            _ => return,
        };
        self.refuse(value.span, to, fault);
    }

    /// Text that is no number is read as 0.
    fn zero(&mut self, value: &'a DefaultValue, to: Destination<'a>, kind: Builtin) -> Patch<'a> {
        match self.unresolved(value, to, Unfit::Number) {
            Patch::Unknown if self.reads_constants() => Patch::Unknown,
            _ => Patch::Literal(if kind == Builtin::Float { 0.0.into() } else { 0.into() }),
        }
    }

    /// The compiler finds a constant of any class that it has loaded.
    fn far_constant(&self, value: &DefaultValue) -> Option<Symbol<'a>> {
        let Some(LiteralValue::Identifier(word)) = value.literal() else { return None };
        let class = self.scope.class;
        (!self.is_config && class.gaps().first().is_none() && self.reads_constants())
            .then_some(())?;
        let declarers = class.model().declarers(word, Kinds::CONST);
        let mut constants = declarers.filter_map(|(class, slot)| class.symbol(slot));
        let first = constants.next()?;
        let agrees = |other: Symbol<'_>| other.constant_value(word) == first.constant_value(word);
        let mut others = constants.take(crate::limits::NESTING).enumerate();
        others
            .all(|(place, other)| place + 1 < crate::limits::NESTING && agrees(other))
            .then_some(first)
    }

    /// `1.5` for an int, `1,5`, `10x`. The parser reports what follows a number in the defaults.
    fn leading_number(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        kind: Builtin,
    ) -> LiteralValue {
        let text = text_of(value).split([';', '/', ' ', '\t']).next().unwrap_or_default();
        let (read, rest) = text.split_at(number_length(text, kind));
        let rest = rest.trim_end_matches(['f', 'F']);
        let is_literal =
            matches!(value.literal(), Some(LiteralValue::Int(_) | LiteralValue::Float(_)));
        let is_harmless = rest.trim_start_matches('.').bytes().all(|digit| digit == b'0')
            || rest == ","
            || !self.is_config
                && is_literal
                && (value.junk.is_some() || !rest.contains(['e', 'E']));
        if !is_harmless {
            self.refuse(value.span, to, Fault::CutNumber(text, read));
        }
        match kind {
            Builtin::Float => (read.parse::<f64>().unwrap_or(0.0) as f32).into(),
            _ => (read.parse::<i64>().unwrap_or(0) as i32).into(),
        }
    }
}

pub(super) fn starts_number(text: &str) -> bool {
    text.trim_start_matches(['+', '-', '.', ' ']).starts_with(|first: char| first.is_ascii_digit())
}

/// The length of the number that a text starts with.
fn number_length(text: &str, kind: Builtin) -> usize {
    use nom::Parser;
    use nom::character::complete::{digit1, one_of};
    use nom::combinator::{opt, recognize};
    let read: nom::IResult<&str, &str, ()> = match kind {
        Builtin::Float => nom::number::complete::recognize_float(text),
        _ => recognize((opt(one_of("+-")), digit1)).parse_complete(text),
    };
    read.map_or(0, |(_, number)| number.len())
}
