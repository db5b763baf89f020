//! Follows a path such as `Modes[1].Range` through effective defaults.

use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use nom::combinator::all_consuming;
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::apply::Applier;
use super::object::ObjectDefaults;
use super::setting::Setting;
use super::values::member_of;
use crate::ast::{LiteralValue, Name};
use crate::model::{Class, Kind, Part, Slot, Triple, Value, Var};

enum Step<'t> {
    /// A number, or the name of a constant or of an enum's value.
    Element(&'t str),
    Member(&'t str),
}

/// `Modes[1].Range`, `Modes(M_Auto)`
fn steps(path: &str) -> IResult<&str, (&str, Vec<Step<'_>>), ()> {
    let word = || take_while1(|next: char| next.is_ascii_alphanumeric() || next == '_');
    let index = |open, close| delimited(char(open), word(), char(close)).map(Step::Element);
    let step =
        alt((index('[', ']'), index('(', ')'), preceded(char('.'), word()).map(Step::Member)));
    all_consuming((word(), many0(step))).parse_complete(path)
}

pub(super) fn follow<'m>(start: &ObjectDefaults<'m>, path: &str) -> Option<Setting<'m>> {
    let (_, (first, steps)) = steps(path.trim()).ok()?;
    steps.iter().try_fold(start.variable(&first.into())?, |setting, step| match *step {
        Step::Element(index) => setting.element(setting.index_named(index)?),
        Step::Member(name) => setting.member(&name.into()),
    })
}

impl<'m> Setting<'m> {
    fn index_named(&self, index: &str) -> Option<usize> {
        let named = || self.owner.holder.scope().value_named(&index.into())?.whole_number();
        index.parse().ok().or_else(|| named()?.try_into().ok())
    }

    fn is_array(&self) -> bool {
        self.var().and_then(Var::array).is_some() && !matches!(self.part_of, Some((_, true)))
    }

    /// One element of an array. A static array has all its elements, also those that nothing sets.
    pub fn element(&self, index: usize) -> Option<Self> {
        let var = self.var();
        let is_inside = || {
            var.filter(|it| !it.is_dynamic())
                .and_then(Var::size)
                .map(|size| index < size.max(0) as usize)
        };
        let value = match self.value() {
            Value::Array(elements) if index < elements.len() => elements[index].clone(),
            Value::Array(_) => is_inside()?.then(|| Applier::default().element(var))?,
            Value::Unknown if var.is_none() || self.is_array() && is_inside() != Some(false) => {
                Value::Unknown
            }
            _ if var.is_none() && index > 0 => Value::Unknown,
            plain => (index == 0).then(|| plain.clone())?,
        };
        Some(self.part(&Part::Element(index), (var, true), value))
    }

    pub(crate) fn member(&self, name: &Name) -> Option<Self> {
        let member = member_of(self.var(), name);
        let has_no_members =
            || matches!(self.var().map(|it| it.ty().kind), Some(Kind::Builtin(_) | Kind::Enum(_)));
        let value = match self.value() {
            _ if self.is_array() || has_no_members() => return None,
            Value::Struct(members) => match members.iter().find(|(own, _)| own == name) {
                Some((_, value)) => value.clone(),
                None if member.is_none() && self.var().is_some_and(|it| it.ty().is_known()) => {
                    return None;
                }
                None => Applier::default().initial(member),
            },
            Value::Literal(LiteralValue::Object(_)) => {
                let named = self.subobject().or_else(|| Some(self.named_class()?.defaults()));
                return named.map_or_else(|| Some(self.unknown(name)), |it| it.variable(name));
            }
            Value::Literal(LiteralValue::Identifier(_))
                if self.var().is_none_or(|it| it.ty().is_unknown()) =>
            {
                return Some(self.unknown(name));
            }
            Value::Literal(other) => {
                Triple::split(other)?.into_iter().find(|(own, _)| name == own)?.1.into()
            }
            _ => return Some(self.unknown(name)),
        };
        Some(self.part(&Part::Member(name.clone()), (member, false), value))
    }

    fn unknown(&self, name: &Name) -> Self {
        Self { part_of: Some((None, false)), ..Self::unset(&self.owner, name, Value::Unknown) }
    }

    /// The given class that a value such as `class'Pack.Shot'` names.
    pub fn named_class(&self) -> Option<Class<'m>> {
        let Value::Literal(LiteralValue::Object(object)) = self.value() else { return None };
        let is_limited = || matches!(self.var().map(|var| var.ty().kind), Some(Kind::Class(_)));
        object.class.as_ref().map_or_else(is_limited, |class| *class == "Class").then_some(())?;
        let (name, outers) = object.path.split_last()?;
        self.origin()?.class.find_class(outers.last().map(Name::as_str), name).found()
    }

    fn part(&self, part: &Part, of: (Option<Var<'m>>, bool), value: Value) -> Self {
        let origin = match &self.slot.parts {
            Some(parts) => parts.origins.get(part).or(parts.rest.as_ref()).cloned(),
            None => self.slot.origin.clone(),
        };
        let name = match part {
            Part::Member(name) => of.0.map_or(name, Var::key).clone(),
            Part::Element(_) => self.slot.name.clone(),
        };
        let slot = Slot { name, value, origin, parts: None, written: None, ..*self.slot };
        Self { owner: self.owner.clone(), slot: Arc::new(slot), part_of: Some(of) }
    }
}
