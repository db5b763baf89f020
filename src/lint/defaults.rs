//! Rules about lines of `defaultproperties` that change nothing: a key that is set twice, and a value
//! that is inherited anyway.

use foldhash::HashMap;

use super::linter::Linter;
use crate::ast::{
    Declaration, DefaultValue, DefaultsEntry, LiteralValue, Name, Property, ValueForm,
};
use crate::diagnostic::{Code, Findings, findings, quoted};

/// An index as a number, or else as it is written.
type Index = Result<i32, Name>;

/// A key set twice in one block or subobject.
pub(super) fn check_duplicates(entries: &[DefaultsEntry], findings: &mut Findings) {
    // By variable and index, with the number of array operations that came before.
    let mut seen: HashMap<(&Name, Option<Index>), (&Property, usize)> = HashMap::default();
    let mut operations: HashMap<&Name, usize> = HashMap::default();
    seen.reserve(entries.len());
    for entry in entries {
        match entry {
            DefaultsEntry::Property(property)
                if property.members.is_empty() && !property.name.is_macro() =>
            {
                let name = &property.name;
                let index = property.index.as_ref().map(|index| {
                    let number = index.literal().and_then(LiteralValue::whole_number);
                    number.ok_or_else(|| Name::new(&index.raw))
                });
                let before = operations.get(&name.text).copied().unwrap_or(0);
                if let Some((first, then)) = seen.insert((&name.text, index), (property, before))
                    && then == before
                    && overlap(first, property)
                {
                    findings.push(duplicate_key(name.span, quoted(&name.text), first.name.span));
                }
            }
            DefaultsEntry::Operation(operation) => {
                *operations.entry(&operation.name.text).or_default() += 1
            }
            DefaultsEntry::Subobject(subobject) => check_duplicates(&subobject.entries, findings),
            _ => {}
        }
    }
}

/// Two struct values add up, unless they set the same member to a plain value.
fn overlap(first: &Property, second: &Property) -> bool {
    fn members(value: &DefaultValue) -> Option<impl Iterator<Item = &Property> + Clone> {
        let ValueForm::Struct(entries) = &value.form else { return None };
        Some(entries.iter().filter_map(|entry| {
            if let DefaultsEntry::Property(member) = entry { Some(member) } else { None }
        }))
    }
    fn key(member: &Property) -> (&Name, Option<&str>) {
        (&member.name.text, member.index.as_ref().map(|index| &*index.raw))
    }
    match (members(&first.value), members(&second.value)) {
        (Some(mut earlier), Some(later)) => {
            let later: HashMap<_, _> = later.map(|member| (key(member), member)).collect();
            earlier.any(|a| later.get(&key(a)).is_some_and(|b| overlap(a, b)))
        }
        _ => first.span != second.span,
    }
}

/// `lines` are those of a fragment, which have no block.
pub(super) fn check_repeats<'a>(
    cx: &mut Linter<'a>,
    members: &'a [Declaration],
    lines: &'a [DefaultsEntry],
) {
    if !cx.options.levels.asks_for(Code::RedundantDefault) {
        return;
    }
    let blocks = members.iter().filter_map(|member| match member {
        Declaration::Defaults(block) => Some(&block.entries[..]),
        _ => None,
    });
    for (line, earlier) in cx.class.repeated_defaults(blocks.chain([lines]).flatten()) {
        let name = quoted(line.key().map_or("", |key| &key.text));
        let finding = redundant(line.span(), name);
        cx.report(match earlier.and_then(|origin| Some((origin.span?, origin.source))) {
            Some((span, source)) => finding.related_in(&source, span, "it is set here"),
            None => finding,
        });
    }
}

findings! {
    redundant(key) RedundantDefault "{key} inherits this value anyway", "this changes nothing",
        "remove the line, unless it is to stay when the parent changes";
    duplicate_key(key) DuplicateKey "{key} is set twice", "set again",
        "only one value takes effect; remove the other", first => "set here before";
}
