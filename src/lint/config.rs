//! Lines of a config file that do not reach a variable.

use foldhash::{HashMap, HashSet};

use super::wording::declared_here;
use super::{arrays, defaults, values};
use crate::ast::Name;
use crate::diagnostic::{Code, Finding, Findings, nearest, quoted};
use crate::ini::{Action, ConfigFile, Line, Section};
use crate::limits;
use crate::model::{Class, Model, Symbol, Var};
use crate::parse::index_too_large;
use crate::source::{Dialect, Span};

/// How many classes, and how many of their keys, are searched for the one that was meant.
const PARENTS_SEARCHED: usize = 64;
const KEYS_SEARCHED: usize = 1024;

pub(crate) fn check_config(model: &Model, file: &ConfigFile) -> Vec<Finding> {
    let mut findings = Findings::default();
    findings.extend(file.refusal.clone());
    let mut seen: HashMap<(&Name, &Name, Option<usize>), Span> = HashMap::default();
    let mut seen_sections: HashSet<&Name> = HashSet::default();
    for section in &file.sections {
        let too_large = section
            .lines
            .iter()
            .filter_map(|line| line.index)
            .filter(|&(index, _)| index > limits::ARRAY_INDEX);
        findings.extend(too_large.map(|(_, span)| index_too_large(span, limits::ARRAY_INDEX)));
        let Some(class) = class_of(model, section) else { continue };
        for line in &section.lines {
            let Some(var) = class.property(&line.key).filter(|var| var.is_config()) else {
                if !findings.is_full(Code::UnknownConfigKey) {
                    findings.extend(unknown_key(class, line));
                }
                continue;
            };
            if let Some((index, span)) =
                line.index.filter(|&(index, _)| index <= limits::ARRAY_INDEX)
            {
                findings.extend(arrays::out_of_bounds(Symbol::Var(var).into(), index as i32, span));
            }
            let holds_one_value =
                line.action == Action::Set && (line.index.is_some() || !var.is_dynamic());
            let key = (&section.name, &line.key, line.index.map(|(index, _)| index));
            if let Some(first) = holds_one_value.then(|| seen.insert(key, line.key_span)).flatten()
            {
                findings.push(defaults::duplicate_key(&line.key, line.key_span, first));
            }
            if !matches!(line.action, Action::Clear | Action::Remove) && var.named_type().is_some()
            {
                values::check_setting(class, var, &file.value(line), &mut findings);
            }
        }
        if model.dialect() < Dialect::Ue3
            && !section.name.contains(' ')
            && seen_sections.insert(&section.name)
        {
            findings.extend(emptied_arrays(class, section));
        }
    }
    findings.into_vec()
}

/// `[Package.Class]`, or `[Object Class]` for a class that is configured per object.
fn class_of<'m>(model: &'m Model, section: &Section) -> Option<Class<'m>> {
    match section.name.rsplit_once(' ') {
        Some((_, name)) => {
            let is_per_object = |class: Class<'_>| {
                class.header().is_some_and(|header| header.has_modifier("perobjectconfig"))
            };
            model.class(name).filter(|class| class.lineage().any(is_per_object))
        }
        None => model.class(&section.name).filter(|_| section.name.contains('.')),
    }
}

fn unknown_key(class: Class<'_>, line: &Line) -> Option<Finding> {
    let finding = |message: String| {
        Finding::new(Code::UnknownConfigKey, line.key_span, message).label("this line is ignored")
    };
    match class.property(&line.key) {
        // Localisation files have the same form.
        Some(var) if var.has_modifier("localized") => None,
        Some(var) => {
            let finding = finding(format!("{} is not a `config` variable", quoted(var.name())));
            Some(
                declared_here(finding, Symbol::Var(var))
                    .help("declare it `var config`, or remove the line"),
            )
        }
        // Native code may read any key, and a parent that is not given may declare it.
        None if !class.is_complete() || class.header()?.has_modifier("native") => None,
        None => {
            let keys = class
                .lineage()
                .take(PARENTS_SEARCHED)
                .flat_map(Class::vars)
                .filter(|var| var.is_config())
                .map(Var::name);
            let finding =
                finding(format!("{} has no variable {}", quoted(class.name()), quoted(&line.key)));
            Some(
                finding
                    .help("remove the line, or declare the variable with `var config`")
                    .suggest(nearest(&line.key, keys.take(KEYS_SEARCHED))),
            )
        }
    }
}

fn emptied_arrays<'m>(class: Class<'m>, section: &Section) -> impl Iterator<Item = Finding> {
    let arrays =
        class.lineage().flat_map(Class::vars).filter(|var| var.is_config() && var.is_dynamic());
    let own = arrays.filter(move |var| !var.has_modifier("globalconfig") || var.class() == class);
    own.filter(move |&array| class.has_section_without(array)).filter_map(move |array| {
        let (owner, entry) = class
            .lineage()
            .find_map(|owner| Some((owner, owner.defaults_of(array.key()).next()?)))?;
        let message =
            format!("this section has no {} line, which empties the array", quoted(array.name()));
        let finding = Finding::new(Code::ConfigEmptiesArray, section.span, message)
            .label("the defaults are dropped");
        // A macro would have moved the entry, but none can stand there before UE3.
        let span = Some(entry.span())
            .filter(|&span| !owner.source().slice(span).is_empty())
            .unwrap_or_default();
        let finding = finding.related_in(owner.source(), span, "these defaults never take effect");
        Some(finding.help("list the elements in this section, one line each"))
    })
}
