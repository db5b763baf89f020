//! Rules about the arguments of calls: their number, omitted arguments, and overloads.

use super::linter::Linter;
use super::wording::{parameter_list, shown};
use crate::ast::{Call, Expr};
use crate::decl::Flag;
use crate::diagnostic::{Code, Finding, Level, findings, quoted};
use crate::model::{Function, Kind, Parameter, Symbol, Ty};
use crate::semantic::{Fit, fit};
use crate::source::{Dialect, Span};
use crate::syntax::parse::CONSTRUCTOR_ARGUMENTS;

pub(super) fn check_arguments<'a>(cx: &mut Linter<'a>, call: &Call, function: Function<'a>) {
    let finding = match function.takes(&call.arguments) {
        true => skipped(call, function),
        false => Some(count(call, function)),
    };
    if let Some(finding) = finding && !function.is_uncertain()
// An unknown macro may stand for any number of arguments.
&& !call.arguments.iter().any(|argument| matches!(argument, Expr::Macro(_)))
&& cx.text.unreliable.dropped_in(call.span).is_empty()
    {
        cx.report(finding.declared_here(Symbol::Function(function)));
    }
}

fn count(call: &Call, function: Function<'_>) -> Finding {
    let most = function.parameters().len();
    let required =
        function.parameters().enumerate().filter(|(_, parameter)| !parameter.is_optional());
    let least = required.last().map_or(0, |(last, _)| last + 1);
    let range = match (least, most) {
        (_, 0) => "no arguments".to_owned(),
        (1, 1) => "1 argument".to_owned(),
        _ if least == most => format!("{most} arguments"),
        _ => format!("{least} to {most} arguments"),
    };
    let (span, label) = match function.surplus(&call.arguments) {
        Some(surplus) => (surplus.span(), "one too many".to_owned()),
        None => {
            let start = call.name().map_or(call.span, |name| name.span).start;
            let lacking = function.lacking(&call.arguments).map_or("", Parameter::name);
            (Span::new(start, call.span.end), format!("{} is missing", quoted(lacking)))
        }
    };
    let (name, given) = (quoted(function.name()), call.arguments.len());
    wrong_count(span, name, range, given, label, parameter_list(function))
}

fn skipped(call: &Call, function: Function<'_>) -> Option<Finding> {
    let gaps =
        function.bind(&call.arguments).filter(|(value, _)| matches!(value, Expr::Omitted(_)));
    let mut gaps = gaps.filter_map(|(gap, parameter)| Some((gap, parameter?)));
    let (gap, parameter) = gaps.find(|(_, parameter)| !parameter.is_optional())?;
    let ty = quoted(parameter.declaration().ty.to_string());
    Some(not_optional(gap.span(), quoted(parameter.name()), ty))
}

/// The arguments that the function may write to.
pub(super) fn written_arguments<'a>(
    call: &'a Call,
    function: Function<'a>,
) -> impl Iterator<Item = &'a Expr> {
    let is_sure = !function.is_uncertain() && function.takes(&call.arguments);
    let written = function
        .bind(&call.arguments)
        .filter(move |(_, parameter)| is_sure && parameter.is_some_and(Parameter::is_written));
    written.map(|(argument, _)| argument)
}

/// A call or a `new` that none of the functions of one name fits.
pub(super) fn no_overload(
    cx: &Linter<'_>,
    span: Span,
    nearest: Function<'_>,
    arguments: &[Expr],
) -> Finding {
    const SHOWN: usize = 8;
    let name = &nearest.declaration().name.text;
    let all = || nearest.class().functions_named(name);
    let given = arguments.iter().take(SHOWN).map(|value| match cx.analysis.type_of(value) {
        Ty::UNKNOWN => "…".to_owned(),
        ty => shown(ty),
    });
    let given = Some(given.collect::<Vec<String>>().join(", ")).filter(|list| !list.is_empty());
    let given = given.as_deref().unwrap_or("no arguments");
    let is_count_right = all().any(|function| function.takes(arguments));
    let lists: Vec<String> = all().take(SHOWN).map(parameter_list).collect();
    none_fits(span, quoted(name), given, lists.join(" or "))
        .with_code(if is_count_right { Code::TypeMismatch } else { Code::ArgumentCount })
        .declared_here(Symbol::Function(nearest))
}

/// An iterator gives objects of the class that it is passed, so its variable must be able to hold one.
pub(super) fn iterator_variable<'a>(
    cx: &Linter<'a>,
    call: &Call,
    function: Function<'a>,
) -> Option<Finding> {
    let [class, variable, ..] = &call.arguments[..] else { return None };
    (function.has(Flag::Iterator) && function.parameters().nth(1)?.is_written()).then_some(())?;
    let Kind::Class(limit) = cx.analysis.type_of(class).single()? else { return None };
    let found = cx.analysis.type_of(variable);
    // Some iterators give classes.
    (!matches!(function.parameters().nth(1)?.ty().kind, Kind::Class(_))).then_some(())?;
    let given = Ty::from(Kind::Object(limit));
    let level = match fit(given, found, cx.dialect) {
        Fit::Never if found.is_reference() => Level::Error,
        Fit::Cast if found.is_reference() => Level::Warning,
        _ => return None,
    };
    Some(wrong_variable(variable.span(), shown(given), shown(found), class.span()).at_most(level))
}

/// `new Kind(A, B)`, once `Kind` is known to be a variable.
pub(super) fn constructor_arguments(cx: &Linter<'_>, call: &Call) -> Option<Finding> {
    let span = Span::new(call.callee.span().end.min(call.span.end), call.span.end);
    cx.analysis.type_of(&call.callee).is_known().then(|| CONSTRUCTOR_ARGUMENTS.finding(span))
}

pub(super) fn is_property_text(name: &str) -> bool {
    name.eq_ignore_ascii_case("SetPropertyText") || name.eq_ignore_ascii_case("GetPropertyText")
}

/// UE3 dropped `SetPropertyText` and `GetPropertyText`. A licensee may have put them back, so a
/// call is an error only if the given classes surely lack the function.
pub(super) fn property_text(cx: &Linter<'_>, call: &Call) -> Option<Finding> {
    let name =
        call.name().filter(|name| cx.dialect >= Dialect::Ue3 && is_property_text(&name.text))?;
    cx.has_room().then_some(())?;
    let is_certain = cx.analysis.misses_in(name.span).next().is_some();
    (is_certain || !cx.options.is_dialect_assumed)
        .then(|| removed_in_ue3(name.span, quoted(&name.text)).warning_if(!is_certain))
}

/// `NameOf("Dim")`
pub(super) fn name_of(cx: &Linter<'_>, call: &Call) -> Option<Finding> {
    let [argument] = &call.arguments[..] else { return None };
    let is_value = matches!(argument, Expr::Literal(_) | Expr::Binary(_));
    (is_value && cx.dialect >= Dialect::Ue3 && call.callee.as_ident()?.text == "NameOf")
        .then(|| nameless(argument.span()))
}

findings! {
    nameless() TypeMismatch "`NameOf` takes a variable or a function", "this has no name",
        "write the member itself, without quotes";
    wrong_count(name, range, given, label, parameters) ArgumentCount
        "{name} takes {range}, not {given}", "{label}", "its parameters are {parameters}";
    not_optional(name, ty) SkippedArgument "{name} is not `optional`, so it cannot be left out",
        "expected {ty}", "give it a value";
    none_fits(name, given, parameters) TypeMismatch "no {name} takes {given}", "none fits",
        "its parameters are {parameters}";
    wrong_variable(given, found) TypeMismatch
        "this gives objects of {given}, and the variable is {found}",
        "this cannot hold every {given}", "give the variable and the class argument the same class",
        class => "the class is given here";
    removed_in_ue3(name) PropertyTextInUe3 "UE3 has no {name}", "only UE1 and UE2 declare this",
        "use the variable itself; for an enum, compare the text with each `GetEnum`";
}
