//! Rules about the sections of a config file, and about lines that are no assignments.

use crate::ast::{DefaultsEntry, Name};
use crate::decl::Flag;
use crate::diagnostic::{Finding, Level, findings, nearest, quoted};
use crate::lint::unknown_types::is_likely_typo;
use crate::model::{Class, Model, Symbol};
use crate::source::{Dialect, Span};
use crate::syntax::ini::{Fault, Section};
use crate::syntax::preprocess::conflicts;

pub(super) fn malformed(&(span, fault): &(Span, Fault)) -> Finding {
    match fault {
        Fault::MergeMarker => conflicts::marker(span).at_most(Level::Warning),
        Fault::BrokenHeader => broken_header(span),
        Fault::NoAssignment => no_assignment(span),
        Fault::SpaceAfterContinuation => space_after_continuation(span)
            .level_in(Dialect::Ue1, Level::Off)
            .level_in(Dialect::Ue2, Level::Off),
    }
}

/// Native code has sections of its own, and a package may be given in part. So only a near miss counts.
pub(super) fn misspelt(model: &Model, section: &Section) -> Option<Finding> {
    let (package, name) = section.name.rsplit_once('.').filter(|_| !section.name.contains(' '))?;
    let is_typo = |written: &str, meant: &str| {
        nearest(written, [meant]).is_some() && is_likely_typo(model, written, meant)
    };
    let in_package =
        |class: &str| model.class(&format!("{package}.{class}")).filter(|_| is_typo(name, class));
    let is_near = |class: &Class<'_>| class.package().is_some_and(|meant| is_typo(package, meant));
    let in_other = || model.class(name).filter(is_near);
    let is_given_twice = model.has_class_in(package, &Name::new(name));
    let meant = model.types_like(name).find_map(in_package).or_else(in_other);
    let meant = meant.filter(|_| !is_given_twice)?;
    let finding = no_class(section.span, quoted(&section.name)).declared_here(Symbol::Class(meant));
    let meant = format!("{}.{}", meant.package().unwrap_or(package), meant.name());
    Some(finding.suggest(&section.name, Some(&meant)))
}

pub(super) fn emptied_arrays<'m>(
    class: Class<'m>,
    section: &Section,
) -> impl Iterator<Item = Finding> {
    let arrays =
        class.lineage().flat_map(Class::vars).filter(|var| var.is_config() && var.is_dynamic());
    let read_here = arrays.filter(move |var| !var.has(Flag::GlobalConfig) || var.class() == class);
    let unlisted = read_here.filter(move |&array| class.has_section_without(array));
    unlisted.filter_map(move |array| {
        let sets = |line: &&DefaultsEntry| line.key().is_some_and(|key| key.text == *array.key());
        let first_line =
            |owner: Class<'m>| owner.data().defaults.entries(owner.dialect()).iter().find(sets);
        let (owner, entry) = class.lineage().find_map(|owner| Some((owner, first_line(owner)?)))?;
        let label = "these defaults never take effect";
        let finding = emptied_array(section.span, quoted(array.name()));
        Some(finding.related_in(owner.source(), entry.span(), label))
    })
}

findings! {
    broken_header() MalformedConfigLine
        "this is no header, since the line does not end with its `]`",
        "the lines below go to the section above",
        "write `[Package.Class]`, and put any comment on a line of its own";
    no_assignment() MalformedConfigLine "this line sets nothing", "expected `Key=Value`",
        "start a comment with `;`; to go on with the line above, end that with `\\\\`";
    space_after_continuation() MalformedConfigLine
        "white space follows the `\\\\`, so the line does not continue", "the value ends here",
        "remove the white space at the end of the line";
    no_class(name) UnknownConfigSection "there is no class {name}", "no class reads these lines";
    emptied_array(name) ConfigEmptiesArray
        "this section has no {name} line, which empties the array", "the defaults are dropped",
        "list the elements in this section, one line each";
}
