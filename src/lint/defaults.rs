//! Default values that the engine drops or misreads.

use foldhash::HashMap;

use super::{arrays, enums};
use crate::ast::{Builtin, DefaultValue, DefaultsEntry, LiteralValue, Name, Property, ValueForm};
use crate::diagnostic::{Code, Finding, Findings, nearest, quoted};
use crate::model::{Class, Enum, Symbol, Var};
use crate::source::{Dialect, Span};

/// How many members of two struct values are compared, which takes the square of that.
const MEMBERS_COMPARED: usize = 64;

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
                let index = property.index.as_ref().map(|index| {
                    match index.literal().and_then(LiteralValue::whole_number) {
                        Some(number) => Ok(number),
                        None => Err(Name::new(&index.raw)),
                    }
                });
                let before = operations.get(&property.name.text).copied().unwrap_or(0);
                if let Some((first, _)) = seen
                    .insert((&property.name.text, index), (property, before))
                    .filter(|&(first, then)| then == before && overlap(first, property))
                {
                    findings.push(duplicate_key(
                        &property.name.text,
                        property.name.span,
                        first.name.span,
                    ));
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
        Some(entries.iter().take(MEMBERS_COMPARED).filter_map(|entry| {
            if let DefaultsEntry::Property(member) = entry { Some(member) } else { None }
        }))
    }
    let index = |member: &Property| member.index.as_ref().map(|index| index.raw.clone());
    match (members(&first.value), members(&second.value)) {
        (Some(mut these), Some(those)) => these.any(|a| {
            those
                .clone()
                .find(|b| a.name.text == b.name.text && index(a) == index(b))
                .is_some_and(|b| overlap(a, b))
        }),
        _ => first.span != second.span,
    }
}

pub(super) fn duplicate_key(key: &Name, span: Span, first: Span) -> Finding {
    Finding::new(Code::DuplicateKey, span, format!("{} is set twice", quoted(key)))
        .label("set again")
        .related(first, "set here before")
        .help("only one value takes effect; remove the other")
}

pub(super) fn check_class(class: Class<'_>, findings: &mut Findings) {
    let mut values = Values { class, findings };
    values.entries(&class.summary().defaults.checked, Symbol::Class(class));
    for declared in class.structs() {
        values.entries(&declared.summary().defaults, Symbol::Struct(declared));
    }
}

/// Checks values against their variables, in the class that writes them.
pub(super) struct Values<'m, 'f> {
    pub class: Class<'m>,
    pub findings: &'f mut Findings,
}

impl<'m> Values<'m, '_> {
    fn entries(&mut self, entries: &[DefaultsEntry], owner: Symbol<'m>) {
        let var = |name: &Name| match owner {
            Symbol::Class(class) => class.property(name),
            other => other.member(name)?.as_var(),
        };
        for entry in entries {
            match entry {
                DefaultsEntry::Property(property) if may_be_wrong(property) => {
                    self.property(property, var(&property.name.text))
                }
                DefaultsEntry::Operation(operation)
                    if operation.kind != crate::ast::ArrayOperationKind::RemoveIndex =>
                {
                    let array = var(&operation.name.text);
                    operation.arguments.iter().for_each(|value| self.value(value, array));
                }
                DefaultsEntry::Subobject(subobject) => {
                    let name = subobject.class().and_then(|path| path.rsplit('.').next());
                    if let Some(class) =
                        name.and_then(|name| self.class.class_named(None, &name.into()))
                    {
                        self.entries(&subobject.entries, class);
                    }
                }
                _ => {}
            }
        }
    }

    fn property(&mut self, property: &Property, var: Option<Var<'m>>) {
        if let Some((var, index)) =
            var.zip(property.index.as_ref()).filter(|(var, _)| var.summary.size.is_some())
        {
            let number = self.class.scope().default_index(index);
            self.findings
                .extend(number.and_then(|number| arrays::out_of_bounds(var, number, index.span)));
        }
        self.value(&property.value, var);
    }

    pub fn value(&mut self, value: &DefaultValue, var: Option<Var<'m>>) {
        let declared = || var?.named_type();
        match &value.form {
            ValueForm::List(elements) => {
                elements.iter().for_each(|element| self.value(element, var))
            }
            ValueForm::Struct(members)
                if members.iter().any(
                    |member| matches!(member, DefaultsEntry::Property(own) if may_be_wrong(own)),
                ) =>
            {
                if let Some(owner @ Symbol::Struct(_)) = declared() {
                    self.entries(members, owner);
                }
            }
            ValueForm::Literal(LiteralValue::Identifier(word)) => {
                let finding = match declared() {
                    Some(Symbol::Enum(declared)) => self.enum_value(declared, word, value.span),
                    Some(_) => None,
                    None => self.constant(word, var, value.span),
                };
                self.findings.extend(finding);
            }
            _ => {}
        }
    }

    fn enum_value(&self, declared: Enum<'m>, word: &Name, span: Span) -> Option<Finding> {
        if !declared.is_complete() || declared.value(word).is_some() {
            return None;
        } else if declared.has_max_named(word) {
            return Some(enums::implicit_max_of(declared, word, span));
        }
        // From UE3 on the word may be a constant, also of a parent that is not given.
        let meaning = self.class.value_named(word);
        let looks_like_value = || {
            let prefix = |name: &str| name.split_once('_').map(|(prefix, _)| Name::new(prefix));
            declared.value_at(0).is_some_and(|first| {
                prefix(first.name()).is_some() && prefix(first.name()) == prefix(word)
            }) || nearest(
                word,
                declared.values().take(enums::MOST_VALUES).map(|value| value.name()),
            )
            .is_some()
        };
        let may_be_constant = match meaning {
            Some(symbol) => matches!(symbol, Symbol::Const(_)),
            None => !self.class.is_complete() && !looks_like_value(),
        };
        (!may_be_constant || self.class.dialect() < Dialect::Ue3)
            .then(|| enums::unknown_value(declared, word, span))
    }

    fn constant(&self, word: &Name, var: Option<Var<'m>>, span: Span) -> Option<Finding> {
        // A name or an object may share a constant's name by chance.
        let takes_number = var.is_none_or(|var| {
            var.element_type().builtin().is_some_and(|kind| kind != Builtin::Name)
        });
        let constant @ Symbol::Const(declared) =
            self.class.value_named(word).filter(|_| takes_number)?
        else {
            return None;
        };
        let finding =
            Finding::new(Code::ConstInDefaults, span, "before UE3, defaults do not know constants")
                .fine_in_227()
                .label("the variable does not get the constant's value")
                .related_in(
                    constant.class().source(),
                    constant.span(),
                    "the constant is declared here",
                );
        Some(match declared.value() {
            Some(value) => {
                finding.help(format!("write the value itself: {}", quoted(value.to_string())))
            }
            None => finding.help("write the value itself"),
        })
    }
}

/// Whether the variable is worth looking up.
fn may_be_wrong(property: &Property) -> bool {
    let is_plain = matches!(&property.value.form, ValueForm::Literal(literal) if !matches!(literal, LiteralValue::Identifier(_)));
    property.members.is_empty() && (property.index.is_some() || !is_plain)
}
