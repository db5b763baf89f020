//! Rules about types that no given class is or declares. Most people check a mod without all of its
//! game, so such a name is a mistake only if the user says that nothing is absent, or if it looks
//! like a typo.

use foldhash::HashSet;

use super::linter::Linter;
use super::suggestions::{is_absent_type, nearest_type};
use super::wording::and_more;
use crate::ast::Name;
use crate::diagnostic::{Code, Finding, findings, nearest, quoted};
use crate::model::{Class, Model, Symbol};
use crate::semantic::{Miss, Sought, is_named_like_enum};
use crate::source::Span;

/// How many of the missing names the file's one note lists.
const NAMES_SHOWN: usize = 3;

/// Reports the mistaken types, and returns the names of the types that are taken to be absent.
pub(super) fn check(cx: &mut Linter<'_>) -> Vec<Name> {
    let (mut seen, mut absent, mut missing) = (HashSet::default(), HashSet::default(), Vec::new());
    let names_sought = |is_wanted: fn(Sought<'_>) -> bool| -> HashSet<&Name> {
        let misses = cx.analysis.misses.iter();
        misses.filter(|miss| is_wanted(miss.sought)).map(|miss| &miss.name).collect()
    };
    let mistaken = names_sought(|sought| matches!(sought, Sought::Value | Sought::Function));
    let classes =
        names_sought(|sought| matches!(sought, Sought::Class | Sought::Type | Sought::LoadedClass));
    for miss in &cx.analysis.misses {
        let body = cx.analysis.bodies_at(miss.span.start).next().map(|body| body.span);
        // `class<Kind>` of a variable `Kind` has its own warning.
        if absent.contains(&miss.name) || cx.findings.has(Code::ClassLimitIsVariable, miss.span) {
            continue;
        }
        let is_type = match miss.sought {
            Sought::ValueOrEnum { .. } | Sought::FunctionOrCast { .. } | Sought::Delegate => {
                seen.len() < cx.options.levels.most_reports
                    && !mistaken.contains(&miss.name)
                    && is_absent_type(cx, miss)
            }
            Sought::ResultOrCast(_) => !cx.options.is_complete,
            other => other.is_type(),
        };
        if is_type && seen.insert((&miss.name, body)) {
            // In `Shop.Item` the first word is a package, or else the absent class that declares the second.
            let owner = miss.qualifier.as_ref().filter(|&qualifier| {
                matches!(miss.sought, Sought::Type)
                    && (classes.contains(qualifier) || is_named_like_enum(&miss.name))
            });
            match mistake(cx, miss) {
                Some(finding) if finding.code == Code::UnknownType && is_surely_given(cx, miss) => {
                    cx.report(finding.caused_by(cause(owner.unwrap_or(&miss.name))))
                }
                Some(finding) => cx.report(finding),
                None => {
                    absent.insert(&miss.name);
                    missing.push((miss.name.clone(), miss.span));
                }
            }
        }
    }
    if cx.class.is_fragment() || cx.options.is_complete {
        return Vec::new();
    }
    let ancestor = cx.class.absent_ancestor().filter(|name| {
        name.text != "Object"
            && !name.is_macro()
            && !absent.contains(&name.text)
            && !seen.contains(&(&name.text, None))
    });
    if let Some((name, header)) = ancestor.zip(cx.class.header()) {
        let span = header.extends.as_ref().map_or(header.name.span, |path| path.span);
        missing.insert(0, (name.text.clone(), span));
    }
    cx.findings.extend(note(cx, &missing));
    missing.into_iter().map(|(name, _)| name).collect()
}

/// The cause that all reports about one absent type share, so that a run shows it once.
pub(super) fn cause(name: &Name) -> String {
    format!("type {}", name.to_ascii_lowercase())
}

/// Whether the type would be among the given classes if it existed: nothing is absent, or only the
/// listed packages are, and the class is written with another package.
fn is_surely_given(cx: &Linter<'_>, miss: &Miss<'_>) -> bool {
    let has_package =
        matches!(miss.sought, Sought::Class | Sought::LoadedClass) && miss.qualifier.is_some();
    cx.options.is_complete || cx.options.is_otherwise_complete && has_package
}

fn mistake(cx: &Linter<'_>, miss: &Miss<'_>) -> Option<Finding> {
    if miss.qualifier.as_ref().is_some_and(|name| cx.options.absent_packages.contains(name)) {
        return None;
    }
    // A macro that was not found may declare the type.
    let is_certain = is_surely_given(cx, miss)
        && (cx.class.is_known_below_object()
            || !cx.class.is_rooted() && cx.class.data().gaps.first().is_none());
    let is_doubtful = !is_certain || matches!(miss.sought, Sought::LoadedClass);
    // Many variables are named after their class, so only `array<Name>` is taken for a mistake.
    if let Sought::TypeNotVariable { variable, is_element } = miss.sought
        && (is_certain || variable.class() == cx.class && is_element)
    {
        let finding = variable_as_type(miss.span, quoted(&miss.name));
        return Some(finding.declared_here(variable).warning_if(is_doubtful));
    }
    let meant = nearest_type(cx.class, miss)
        .filter(|meant| is_certain || is_likely_typo(cx.class.model(), &miss.name, meant));
    (is_certain || meant.is_some()).then(|| {
        no_type(miss.span, quoted(&miss.name)).suggest(&miss.name, meant).warning_if(is_doubtful)
    })
}

/// `class'Botpack.Actor'`. A package that is not given may have a namesake, or be the name under which
/// the mod is built.
pub(super) fn other_package(
    cx: &Linter<'_>,
    miss: &Miss<'_>,
    found: Class<'_>,
    is_in_defaults: bool,
) -> Option<Finding> {
    let (model, written, actual) = (cx.class.model(), miss.qualifier.as_ref()?, found.package()?);
    #[cfg(feature = "packages")]
    if model.objects().is_some_and(|objects| objects.loads_class(written, &miss.name)) {
        return None;
    }
    let is_given = model.has_package(written);
    let is_certain = cx.options.is_otherwise_complete
        && (is_given || cx.options.is_complete && found.is_reference());
    let is_slip = nearest(written, [actual]).is_some() && is_likely_typo(model, written, actual);
    (is_given || is_certain || is_slip).then(|| {
        let (old, new) = (format!("{written}.{}", miss.name), format!("{actual}.{}", miss.name));
        in_other_package(miss.span, quoted(&miss.name), quoted(actual), quoted(written))
            .suggest(&old, Some(&new))
            .declared_here(Symbol::Class(found))
            .warning_if(is_in_defaults || !is_certain)
    })
}

/// `class<vector>`. A class that is not given may be, or declare, a namesake of the right kind. That is
/// unlikely for a class's name, and for a type of `Object` or of the script itself.
pub(super) fn other_kind(
    cx: &Linter<'_>,
    miss: &Miss<'_>,
    found: Option<Symbol<'_>>,
    wants_class: bool,
) -> Option<Finding> {
    let is_near = |found: Symbol<'_>| found.class() == cx.class || found.class().is_root();
    let (what, is_likely) = match found {
        None => ("a built-in type", true),
        Some(Symbol::Class(_)) => ("a class", true),
        Some(found @ Symbol::Enum(_)) => ("an enum", is_near(found)),
        Some(found) => ("a struct", is_near(found)),
    };
    let wanted = if wants_class { "a class" } else { "a struct" };
    let finding = wrong_kind(miss.span, quoted(&miss.name), what, wanted);
    let finding = found.into_iter().fold(finding, Finding::declared_here);
    (cx.options.is_complete || is_likely).then(|| finding.warning_if(!cx.options.is_complete))
}

/// Games name their classes in families, such as `Tank1` and `Tank2`, or `HudB` and `HudC`, so a word
/// one edit from a name is a typo only if the edit lies among that name's small letters. Code may
/// spell a name in any case, so a class's capitals are taken from its file's name.
pub(super) fn is_likely_typo(model: &Model, written: &str, meant: &str) -> bool {
    let file = model.class(meant).and_then(|class| class.source().class_name());
    let file = file.filter(|file| file.eq_ignore_ascii_case(meant)).map(str::as_bytes);
    let is_enum = is_named_like_enum(meant);
    let [written, meant] = [written, meant].map(|word| word.as_bytes().to_ascii_lowercase());
    let same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let start = written.iter().zip(&meant).take_while(same).count();
    let end =
        written[start..].iter().rev().zip(meant[start..].iter().rev()).take_while(same).count();
    match (&written[start..written.len() - end], &meant[start..meant.len() - end]) {
        ([_, _], [_, _]) => true,
        (b"s", []) | ([], b"s") if end == 0 => false,
        _ if written.len() <= 3 || start == 0 => false,
        (typed, _) if !typed.iter().all(u8::is_ascii_lowercase) => false,
        ([added], []) if *added == written[start - 1] => true,
        _ if !file.unwrap_or(&meant).get(start).is_some_and(u8::is_ascii_lowercase) => false,
        // Without a file, the `M` of `EMode` and the second `T` of `LootTable` are taken for capitals.
        _ => file.is_some() || meant[start] != meant[start - 1] && !(is_enum && start == 1),
    }
}

fn note(cx: &Linter<'_>, missing: &[(Name, Span)]) -> Option<Finding> {
    let &(_, span) = missing.first()?;
    let names: Vec<String> =
        missing.iter().take(NAMES_SHOWN).map(|(name, _)| quoted(name)).collect();
    let help = match cx.class.model().has_references() {
        true => "it is in none of the references; add its package to them",
        false => "give the game's folder with `--game`, or its scripts with `--reference`",
    };
    Some(not_found(span, names.join(", "), and_more(missing.len() - names.len())).help(help))
}

findings! {
    variable_as_type(name) VariableAsType "{name} is a variable, not a type", "expected a type",
        "write the variable's own type";
    no_type(name) UnknownType "there is no class, struct or enum {name}",
        "not among the given classes", "declare it, or give its package with `--reference`";
    wrong_kind(name, what, wanted) UnknownType "{name} is {what}, not {wanted}", "expected {wanted}",
        "name {wanted} here";
    in_other_package(name, actual, written) WrongPackage "{name} is in {actual}, not in {written}",
        "not in this package";
    not_found(names, more) MissingClasses "cannot find {names}{more}",
        "what depends on this is not checked";
}
