//! Rules about a class as a whole: its name, and repeated blocks and subobjects.

use foldhash::HashMap;

use super::linter::Linter;
use crate::ast::{Declaration, DefaultsEntry, Name};
use crate::diagnostic::{Finding, findings, quoted};
use crate::model::Class;
use crate::source::Span;

pub(super) fn check(cx: &mut Linter<'_>, members: &[Declaration]) {
    cx.report(misnamed(cx.class));
    let mut blocks = members.iter().filter_map(|member| match member {
        Declaration::Defaults(block) => Some(block),
        _ => None,
    });
    let Some(first) = blocks.next() else { return };
    check_subobject_names(cx, &first.entries);
    for later in blocks {
        cx.report(second_defaults(cx.text.first_word(later.span), cx.text.first_word(first.span)));
    }
}

fn misnamed(class: Class<'_>) -> Option<Finding> {
    let (name, source) = (&class.header()?.name, class.source());
    let file = source.class_name().filter(|file| name.text != *file)?;
    if name.is_macro() || class.is_root() || class.is_fragment() || source.span().start > 0 {
        return None;
    }
    Some(name_mismatch(name.span, quoted(&name.text), quoted(file)))
}

fn check_subobject_names(cx: &mut Linter<'_>, entries: &[DefaultsEntry]) {
    let mut seen: HashMap<Name, Span> = HashMap::default();
    for entry in entries {
        let DefaultsEntry::Subobject(object) = entry else { continue };
        let Some((name, written)) = object.name().zip(object.header_property("Name")) else {
            continue;
        };
        let span = written.value.span;
        if object.class().is_some()
            && !name.contains('`')
            && let Some(first) = seen.insert(name.into(), span)
        {
            cx.report(duplicate_subobject(span, quoted(name), first));
        }
    }
}

findings! {
    second_defaults() DuplicateDefaults "a class has only one `defaultproperties`",
        "a second block", "move its lines into the first", first => "the first is here";
    name_mismatch(class, file) ClassNameMismatch "the class is named {class}, and its file {file}",
        "expected {file}", "rename the class or the file";
    duplicate_subobject(name) DuplicateSubobject "a subobject is already named {name}",
        "named again", "give each its own name", first => "named here before";
}
