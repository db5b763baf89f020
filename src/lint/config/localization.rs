//! Rules about localisation files. Scripts may read any section and key through `Localize`, so only
//! what is meant for a class counts.

use foldhash::HashMap;

use crate::decl::Flag;
use crate::diagnostic::{Finding, Findings, findings, nearest, quoted};
use crate::lint::suggestions::MOST_CANDIDATES;
use crate::lint::unknown_types::is_likely_typo;
use crate::lint::{defaults, quoted::class_path};
use crate::model::{Class, Model, Symbol, Var};
use crate::source::Span;
use crate::syntax::ini::{ConfigFile, Fault, Line, Section};

pub(super) fn check(model: &Model, file: &ConfigFile, findings: &mut Findings) {
    let is_header =
        |(_, fault): &&(Span, Fault)| matches!(fault, Fault::BrokenHeader | Fault::MergeMarker);
    let faults = file.sections.iter().flat_map(|section| &section.faults).chain(&file.faults);
    findings.extend(faults.filter(is_header).map(super::sections::malformed));
    let mut seen = HashMap::default();
    for section in &file.sections {
        let lines = section.lines.iter().filter(|line| !line.is_stray);
        let Some(class) = model.class_of_section(file, section) else {
            findings.extend(misspelt(model, file, section));
            let objects = lines.filter(|line| section.name == "Public" && line.key == "Object");
            findings.extend(objects.filter_map(|line| object(model, file, line)));
            continue;
        };
        for line in lines {
            let Some(var) = class.var_named(&line.key).found().filter(|var| var.is_localized())
            else {
                findings.extend(unread_key(class, line));
                continue;
            };
            let key = (&section.name, &line.key, line.index.as_ref().map(|index| &index.text));
            if let Some(first) =
                seen.insert(key, line.key_span).filter(|_| !var.is_dynamic() || key.2.is_some())
            {
                findings.push(defaults::duplicate_key(line.key_span, quoted(&line.key), first));
            }
            findings.extend(open_quote(file, line));
        }
    }
}

fn misspelt(model: &Model, file: &ConfigFile, section: &Section) -> Option<Finding> {
    let (package, name) = (file.source.path().file_stem()?.to_str()?, &section.name);
    let is_meant = |meant: &&str| {
        model.has_class_in(package, &(*meant).into())
            && nearest(name, [*meant]).is_some()
            && is_likely_typo(model, name, meant)
    };
    let meant =
        model.types_like(name).find(is_meant).filter(|_| !model.has_class_in(package, name))?;
    Some(super::sections::no_class(section.span, quoted(name)).suggest(name, Some(meant)))
}

fn unread_key(class: Class<'_>, line: &Line) -> Option<Finding> {
    if let Some(var) = class.var_named(&line.key).found() {
        return Some(
            not_localized(line.key_span, quoted(var.name())).declared_here(Symbol::Var(var)),
        );
    }
    class.var_named(&line.key).below_object().is_absent().then_some(())?;
    let keys = class
        .lineage()
        .flat_map(Class::vars)
        .take(MOST_CANDIDATES)
        .filter(|var| var.has(Flag::Localized));
    let meant = nearest(&line.key, keys.map(Var::name));
    let finding =
        no_text(line.key_span, quoted(class.name()), quoted(&line.key)).suggest(&line.key, meant);
    Some(if meant.is_some() { finding } else { finding.off() })
}

/// The game takes the quotes off only if both are there.
fn open_quote(file: &ConfigFile, line: &Line) -> Option<Finding> {
    let text = file.text(line).trim_ascii();
    (text.starts_with('"') && text.matches('"').count() == 1).then(|| unclosed(line.value))
}

/// `Object=(Name=Guns.Rifle,Class=Class,MetaClass=Engine.Weapon)`, by which a menu lists a class.
fn object(model: &Model, file: &ConfigFile, line: &Line) -> Option<Finding> {
    let text = file.text(line);
    let members = || {
        text.trim_ascii()
            .trim_start_matches('(')
            .split([',', ')'])
            .filter_map(|it| it.split_once('='))
    };
    let member = |key: &str| {
        members()
            .find(|(own, _)| own.trim_ascii().eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim_ascii().trim_matches('"'))
    };
    if text.starts_with('(') && !text.contains(')') {
        return Some(unclosed_object(line.value));
    }
    let lists_class = member("Class").is_some_and(|class| class.eq_ignore_ascii_case("Class"));
    [member("Name").filter(|_| lists_class), member("MetaClass")].into_iter().flatten().find_map(
        |path| {
            let start = line.value.start + (path.as_ptr().addr() - text.as_ptr().addr()) as u32;
            class_path(model, path, Span::new(start, start + path.len() as u32), false)
        },
    )
}

findings! {
    not_localized(name) UnknownConfigKey "{name} is not a `localized` variable", "this line is ignored",
        "declare it `var localized`, or remove the line";
    no_text(class, key) UnknownConfigKey "{class} has no variable {key}", "no variable gets this text",
        "remove the line, unless a script reads it with `Localize`";
    unclosed() MalformedConfigLine "this text is not closed on its line", "no closing `\"`", "end it with a `\"`";
    unclosed_object() MalformedConfigLine "missing `)` at the end of this object", "not closed", "end the line with a `)`";
}
