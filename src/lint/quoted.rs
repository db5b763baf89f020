//! Rules about names in quotes, which the compiler does not look up and the game does not find.

use super::linter::Linter;
use super::suggestions::{MOST_CANDIDATES, is_one_typo};
use super::unknown_types::is_likely_typo;
use crate::ast::{Call, Expr, LiteralValue, Name};
use crate::decl::Kinds;
use crate::diagnostic::{Finding, findings, nearest, quoted};
use crate::limits;
use crate::model::{Class, Function, Intrinsic, Model, Var};
use crate::semantic::quoted::{NameKind, Quoted, holds_class};
use crate::source::{Dialect, Span};
use crate::syntax::lex::words::is_word;

pub(super) fn check_call<'a>(cx: &mut Linter<'a>, call: &'a Call, function: Function<'a>) {
    let literals = || {
        call.arguments
            .iter()
            .filter_map(|value| if let Expr::Literal(it) = value { Some(&it.value) } else { None })
    };
    let is_quoted =
        |value: &LiteralValue| matches!(value, LiteralValue::Name(_) | LiteralValue::String(_));
    if !literals().any(is_quoted) || !cx.has_room() {
        return;
    }
    if let Some(kind) = sure_kind(function) {
        let arguments = cx.analysis.quoted_arguments(call, function);
        arguments.iter().filter(|it| it.kind == kind).for_each(|it| cx.report(member(cx, it)));
    }
    let loads_class = || {
        literals().any(|value| matches!(value, LiteralValue::Object(it) if it.path.last().is_some_and(|it| *it == "Class")))
    };
    if literals().any(|value| matches!(value, LiteralValue::String(text) if text.contains('.'))) {
        for (value, parameter) in function.bind(&call.arguments) {
            if let Expr::Literal(literal) = value {
                check_text(cx, &literal.value, literal.span, || {
                    parameter.is_some_and(|it| holds_class(it.name())) || loads_class()
                });
            }
        }
    }
}

/// What a function's name in quotes must be. Other functions take names that may be absent on purpose.
fn sure_kind(function: Function<'_>) -> Option<NameKind> {
    match function.name() {
        name if name.contains("Timer") => Some(NameKind::Function),
        name => name.eq_ignore_ascii_case("AddSetting").then_some(NameKind::Var),
    }
}

/// `is_class` says whether the string's place takes the name of a class.
pub(super) fn check_text(
    cx: &mut Linter<'_>,
    value: &LiteralValue,
    span: Span,
    is_class: impl FnOnce() -> bool,
) {
    if let LiteralValue::String(text) = value
        && text.contains('.')
        && cx.has_room()
        && is_class()
    {
        cx.report(class_path(cx.class.model(), text, span, cx.options.is_otherwise_complete));
    }
}

/// `Guns.Rifel`. A package that is not given may hold anything, and so may one that is given in part.
pub(super) fn class_path(
    model: &Model,
    text: &str,
    span: Span,
    is_complete: bool,
) -> Option<Finding> {
    let (package, name) = text.split_once('.').filter(|&(a, b)| is_word(a) && is_word(b))?;
    let (sibling, key) = (model.class_of_package(&package.into())?, Name::new(name));
    let moved = model.class(name).and_then(Class::package);
    // UE1 has moved classes between its packages, and finds them under the old names.
    let is_found = model.has_class_in(package, &key)
        || Intrinsic::named(&key).is_some()
        || moved.is_some() && model.dialect() == Dialect::Ue1;
    // A check of single scripts is not given the others of their folder.
    let on_disk = (!is_found)
        .then(|| sibling.source().has_script_beside(name))
        .filter(|&it| it != Some(true))?;
    let is_meant = |meant: &&str| is_one_typo(name, meant) && is_likely_typo(model, name, meant);
    // A package's classes are given together, and `sibling` is the last.
    let earlier = (0..=sibling.id()?).rev().take(MOST_CANDIDATES).map(|id| model.class_at(id));
    let mut names = earlier.take_while(|it| it.package() == sibling.package()).map(Class::name);
    let near = names.find(is_meant).map(|meant| format!("{package}.{meant}"));
    let is_whole = is_complete || sibling.is_reference() || on_disk.is_some();
    (is_whole || near.is_some()).then(|| {
        let meant = near.or_else(|| Some(format!("{}.{name}", moved?)));
        no_class(span, quoted(package), quoted(name)).suggest(text, meant.as_deref())
    })
}

/// A timer's function, or a setting's variable. An object may be of a class below its variable's.
fn member<'a>(cx: &Linter<'a>, argument: &Quoted<'a>) -> Option<Finding> {
    let Quoted { literal, ref name, kind, of } = *argument;
    let (what, kinds) = match kind {
        NameKind::Function => ("function", Kinds::FUNCTION | Kinds::STATE_FUNCTION | Kinds::HIDDEN),
        _ => ("variable", Kinds::VAR | Kinds::HIDDEN),
    };
    let state = cx.analysis.scope(literal.span.start).state;
    (*name != "None"
        && !name.is_empty()
        && kind.find(name, of, state).is_none()
        && of.gaps().first().is_none())
    .then_some(())?;
    let is_related =
        |other: Class<'a>| other.is_a(of.self_class()) != Some(false) || of.descends_from(other);
    let mut declarers = cx.class.model().declarers(name, kinds);
    (!declarers.by_ref().take(limits::NAMESAKES).any(|(other, _)| is_related(other))
        && declarers.next().is_none())
    .then_some(())?;
    let own = |class: Class<'a>| {
        class
            .functions()
            .map(Function::name)
            .filter(move |_| kind == NameKind::Function)
            .chain(class.vars().map(Var::name).filter(move |_| kind == NameKind::Var))
    };
    let meant = nearest(name, of.lineage().flat_map(own).take(MOST_CANDIDATES));
    (meant.is_some() || of.self_class() == cx.class.self_class() || cx.options.is_complete).then(
        || {
            let class = quoted(of.self_class().name());
            no_member(literal.span, class, what, quoted(name)).suggest(name, meant)
        },
    )
}

findings! {
    no_class(package, name) UnknownQuotedName "{package} has no class {name}", "the game will not find this",
        "name a class of that package";
    no_member(class, what, name) UnknownQuotedName "{class} has no {what} {name}", "the game will not find this",
        "declare it, or name another";
}
