//! What a value's type adds to it: its null value, its members and its equality.

use crate::ast::{Builtin, LiteralValue, Name, Type};
use crate::model::{Kind, Triple, Value, Var};
use foldhash::HashMap;

/// The null value of a variable, or of its elements. A struct's has no member set.
pub(super) fn null_of(var: Option<Var<'_>>) -> Value {
    let Some(var) = var else { return Value::Unknown };
    if let Some(triple) = Triple::of(var) {
        return triple.null().into();
    }
    Value::Literal(match var.ty().kind {
        Kind::Builtin(Builtin::Bool) => false.into(),
        Kind::Builtin(Builtin::Byte | Builtin::Int) => 0.into(),
        Kind::Builtin(Builtin::Float) => 0.0.into(),
        Kind::Builtin(Builtin::String) => "".into(),
        Kind::Builtin(Builtin::Name) => Name::new("").into(),
        Kind::Enum(declared) => declared.literal_at(0),
        Kind::Struct(_) => return Value::Struct(Vec::new()),
        Kind::Unknown if !matches!(var.element_type(), Type::Delegate(_)) => return Value::Unknown,
        _ => LiteralValue::None,
    })
}

/// The member of a struct variable, or of its elements.
pub(super) fn member_of<'m>(var: Option<Var<'m>>, name: &Name) -> Option<Var<'m>> {
    var?.ty().element_struct()?.as_struct()?.var_named(name).found()
}

/// The null value of a whole variable.
pub(super) fn empty_of(var: Option<Var<'_>>) -> Value {
    if var.and_then(Var::array).is_some() { Value::Array(Vec::new()) } else { null_of(var) }
}

/// The number of an enum's value.
pub(super) fn ordinal_of(var: Option<Var<'_>>, value: &Value) -> Option<u32> {
    let Value::Literal(LiteralValue::Identifier(word)) = value else { return None };
    let declared = var?.ty().element().as_enum()?;
    let count = declared.known_count()? as u32;
    let own = declared.value_named(word).found().map(|own| own.ordinal());
    own.or(declared.has_max_named(word).then_some(count))
}

/// Whether two values of a variable or of its elements are equal, unless an unknown part leaves that open.
pub(super) fn are_equal(var: Option<Var<'_>>, a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Unknown, _) | (_, Value::Unknown) => None,
        (Value::Struct(a), Value::Struct(b)) => {
            let one_way = |ours: &[(Name, Value)],
                           theirs: &[(Name, Value)],
                           takes_shared: bool|
             -> Option<bool> {
                let theirs: HashMap<&Name, &Value> = theirs.iter().map(|(k, v)| (k, v)).collect();
                all(ours.iter().map(|(name, own)| match (theirs.get(name), member_of(var, name)) {
                    (Some(_), _) if !takes_shared => Some(true),
                    (Some(other), member) => are_equal(member, own, other),
                    (None, member) => are_equal(member, own, &empty_of(member)),
                }))
            };
            all([one_way(a, b, true), one_way(b, a, false)].into_iter())
        }
        (Value::Array(a), Value::Array(b))
            if a.len() != b.len() && var.is_none_or(Var::is_dynamic) =>
        {
            Some(false)
        }
        (Value::Array(a), Value::Array(b)) => {
            let null = null_of(var);
            let pairs = (0..a.len().max(b.len())).map(|at| (a.get(at), b.get(at)));
            all(pairs.map(|(a, b)| are_equal(var, a.unwrap_or(&null), b.unwrap_or(&null))))
        }
        // A path may leave out its package and its groups.
        (Value::Literal(LiteralValue::Object(a)), Value::Literal(LiteralValue::Object(b))) => {
            let (short, long) = if a.path.len() <= b.path.len() { (a, b) } else { (b, a) };
            let mut parts = long.path.iter();
            let is_within = short.path.iter().all(|part| parts.any(|other| other == part));
            Some(is_within && a.path.last() == b.path.last())
        }
        _ => Some(a == b),
    }
}

fn all(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut is_open = false;
    for answer in answers {
        match answer {
            Some(false) => return Some(false),
            other => is_open |= other.is_none(),
        }
    }
    (!is_open).then_some(true)
}

/// The steps that a copy or a comparison of a value takes.
pub(super) fn weight(value: &Value) -> usize {
    1 + match value {
        Value::Struct(members) => members.iter().map(|(_, member)| weight(member)).sum(),
        Value::Array(elements) => elements.iter().map(weight).sum(),
        Value::Literal(LiteralValue::String(text)) => text.len() / size_of::<Value>(),
        Value::Literal(LiteralValue::Name(text) | LiteralValue::Identifier(text)) => {
            text.len() / size_of::<Value>()
        }
        Value::Literal(LiteralValue::Object(object)) => {
            object.path.iter().map(|part| 1 + part.len() / size_of::<Value>()).sum()
        }
        _ => 0,
    }
}
