//! Compares a default from a script with the one that a package stores.

use unrealscript::ast::{LiteralValue, Name};
use unrealscript::model::{ArrayKind, Value};
use unrealscript::semantic::{ObjectDefaults, Setting};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    /// A `config` or `localized` variable.
    Loaded,
    /// A `native` or `deprecated` variable.
    Unsaved,
    /// The script names an object, and the package another or none.
    Object,
    /// One side lacks a subobject.
    Subobject,
    Unknown,
    Value,
}

/// How the script's value at a path differs from the package's, if it does.
pub fn difference(sides: [&ObjectDefaults<'_>; 2], path: &str) -> Option<Difference> {
    let [Some(ours), Some(theirs)] = sides.map(|side| side.get(path)) else {
        return Some(Difference::Unknown);
    };
    let how = match (ours.value(), theirs.value()) {
        (Value::Struct(a), Value::Struct(b)) => {
            let members = a.iter().chain(b);
            members.filter_map(|(name, _)| difference(sides, &format!("{path}.{name}"))).max()?
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() || is_static(&ours) => {
            (0..a.len().max(b.len()))
                .filter_map(|at| difference(sides, &format!("{path}[{at}]")))
                .max()?
        }
        (Value::Unknown, _) | (_, Value::Unknown) => Difference::Unknown,
        (Value::Literal(a), Value::Literal(b)) => of_literals(a, b)?,
        _ => Difference::Value,
    };
    let has =
        |words: &[&str]| ours.var().is_some_and(|var| words.iter().any(|it| var.has_modifier(it)));
    Some(match how {
        _ if has(&["config", "globalconfig", "localized"]) => Difference::Loaded,
        _ if has(&["native", "deprecated"]) => Difference::Unsaved,
        other => other,
    })
}

fn is_static(setting: &Setting<'_>) -> bool {
    setting.var().and_then(|var| var.array()) == Some(ArrayKind::Static)
}

/// A script may leave out an object's package and groups, and a delegate's class.
fn of_literals(ours: &LiteralValue, theirs: &LiteralValue) -> Option<Difference> {
    let last = |path: &[Name]| Some(Name::new(path.last()?.rsplit(':').next()?));
    match (ours, theirs) {
        (LiteralValue::Object(a), LiteralValue::Object(b)) if last(&a.path) == last(&b.path) => {
            None
        }
        (LiteralValue::Object(a), LiteralValue::Identifier(b)) if a.path.last() == Some(b) => None,
        (LiteralValue::Object(_), _) => Some(Difference::Object),
        _ => (ours != theirs).then_some(Difference::Value),
    }
}
