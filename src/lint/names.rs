//! Names that were not found, and operators that do not apply.

use foldhash::HashSet;

use super::conversions::shown;
use super::linter::{Linter, declared_here};
use super::{calls, elements, enums};
use crate::ast::{Builtin, FunctionKind, Name};
use crate::diagnostic::{Code, Finding, Level, nearest, quoted};
use crate::lex::words::words_in;
use crate::model::{Class, Enum, Kind, Parameter, Slot, State, Symbol, Ty};
use crate::semantic::{ArrayMethod, Fit, Miss, Sought, Target, fit};
use crate::source::{Dialect, Span};

/// How many names are searched for the one that was meant.
const MOST_CANDIDATES: usize = 8192;

pub(super) fn check(cx: &mut Linter<'_>) {
    let mut seen = HashSet::default();
    for miss in &cx.analysis.misses {
        let body = cx.analysis.bodies_at(miss.span.start).next().map(|body| body.span);
        // A declaration that is lost or misspelt is one mistake, however often the function uses it.
        let is_word = miss.sought.is_bare_word() || matches!(miss.sought, Sought::Member { .. });
        let key = is_word.then_some((&miss.name, body));
        if !cx.has_room()
            || key.is_some_and(|key| seen.contains(&key))
            || body.is_some_and(|body| is_dropped_in(cx, body, miss))
        {
            continue;
        }
        match miss.sought {
            Sought::EnumValue { of, is_certain } => check_enum_value(cx, miss, of, is_certain),
            _ if cx.options.checks_types => {
                let finding = finding(cx, miss);
                seen.extend(key.filter(|_| finding.is_some()));
                cx.report(finding);
            }
            _ => {}
        }
    }
}

/// Whether a branch of the function that was dropped may declare the name.
fn is_dropped_in(cx: &Linter<'_>, body: Span, miss: &Miss<'_>) -> bool {
    let is_own = !matches!(
        miss.sought,
        Sought::Member { .. } | Sought::Scoped { .. } | Sought::Operator { .. }
    );
    let mut words = cx.doubts.dropped_in(body).iter().flat_map(|branch| words_in(&branch.text));
    is_own && words.any(|word| miss.name == word)
}

/// Where the word may be an absent member, only a near miss that nothing declares counts.
fn check_enum_value<'a>(cx: &mut Linter<'a>, miss: &Miss<'a>, of: Enum<'a>, is_certain: bool) {
    let unknown = || enums::unknown_value(of, &miss.name, miss.span);
    if is_certain && cx.options.checks_types {
        let variable = nearest_in_scope(cx, miss, false).filter(|own| own.is_variable());
        cx.report(
            match variable.is_some() || !enums::resembles_value(of, &miss.name) && is_bare(cx, miss)
            {
                true => Some(unknown_word(cx, miss, false)),
                // From UE3 on, an absent class may declare another enum of this name.
                false
                    if cx.dialect >= Dialect::Ue3
                        && !cx.options.is_complete
                        && of.class() != cx.class
                        && !enums::is_nearly_value(of, &miss.name) =>
                {
                    Some(unknown())
                }
                false => Some(unknown().always_error()),
            },
        );
    } else if enums::is_nearly_value(of, &miss.name)
        && !cx.class.is_declared_anywhere(&miss.name, Slot::is_member)
    {
        cx.findings.push(unknown());
    }
}

fn is_bare(cx: &Linter<'_>, miss: &Miss<'_>) -> bool {
    !cx.class.source().slice(Span::new(0, miss.span.start)).trim_end().ends_with('.')
}

fn finding<'a>(cx: &Linter<'a>, miss: &Miss<'a>) -> Option<Finding> {
    let (name, span) = (quoted(&miss.name), miss.span);
    Some(match miss.sought {
        _ if cx.dialect >= Dialect::Ue3 && calls::is_property_text(&miss.name) => return None,
        Sought::Value => unknown_word(cx, miss, false),
        Sought::Function => unknown_word(cx, miss, true),
        Sought::ValueOrEnum | Sought::FunctionOrCast { .. } if is_absent_type(cx, miss) => {
            return None;
        }
        Sought::ValueOrEnum if cx.options.is_complete => unknown_word(cx, miss, false),
        Sought::ValueOrEnum => unknown_word(cx, miss, false).at_most(Level::Warning),
        Sought::ResultOrCast(_) if !cx.options.is_complete => return None,
        Sought::ResultOrCast(function) => {
            let finding = Finding::new(Code::TypeMismatch, span, format!("{name} gives no value"));
            declared_here(finding.label("a value is needed here"), Symbol::Function(function))
                .help("call it as a statement of its own")
        }
        Sought::FunctionOrCast { .. } => unknown_word(cx, miss, true),
        Sought::Misused { is_call, found } => misused(miss, is_call, found),
        Sought::Qualifier(value) => {
            let owner = value.enumeration().name();
            let message =
                format!("before UE3, {name} is known only where {} is expected", quoted(owner));
            let finding = Finding::new(Code::UnqualifiedEnumValue, span, message)
                .label("its enum is not expected here");
            let help = format!("write {}", quoted(format!("{owner}.{}", value.name())));
            declared_here(finding, Symbol::EnumValue(value)).fine_in_227().help(help)
        }
        Sought::Member { of, is_call } => unknown_member(cx, miss, of, is_call),
        Sought::Scoped { of, is_call } => unknown_in(miss, Symbol::Class(of), is_call),
        Sought::Property { of } => {
            let message = format!("{} has no variable {name}", quoted(of.name()));
            let keys = members_of(of).filter(|own| {
                own.as_var().is_some()
                    || own.as_function().is_some_and(|own| own.kind() == FunctionKind::Delegate)
            });
            let finding =
                Finding::new(Code::UnknownProperty, span, message).label("this is ignored");
            suggest(
                finding.help("remove it, or declare the variable"),
                miss,
                keys.map(Target::from),
            )
        }
        Sought::Ancestor => {
            Finding::new(Code::UnknownType, span, format!("{name} is no ancestor of this class"))
                .label("expected a parent class")
                .help("name a class that this one extends, or write `super.`")
                .suggest(nearest(
                    &miss.name,
                    cx.class.lineage().take(MOST_CANDIDATES).map(Class::name),
                ))
        }
        Sought::Delegate if is_absent_type(cx, miss) => return None,
        Sought::Delegate => {
            let finding =
                Finding::new(Code::UnknownType, span, format!("there is no delegate {name}"))
                    .label("not declared");
            let delegates =
                members_of(Symbol::Class(cx.class)).filter(|own| own.as_function().is_some());
            suggest(
                finding.help("declare it, or name its class: `delegate<Class.Name>`"),
                miss,
                delegates.map(Target::from),
            )
        }
        Sought::ParentState => unknown_state(miss, cx.class),
        // An absent subclass may have it, and the object be of that class.
        Sought::State { of, is_own } => {
            let finding = unknown_state(miss, of).at_most(Level::Warning);
            (is_own || cx.options.is_complete || !finding.has_no_related()).then_some(finding)?
        }
        Sought::Handler => unknown_word(cx, miss, true).at_most(Level::Warning),
        Sought::Subobject => {
            Finding::new(Code::UnknownType, span, format!("no parent has a subobject {name}"))
                .label("this subobject has no class")
                .help("give it one with `Class=`, or name a subobject of a parent")
        }
        Sought::Label { of } => unknown_label(cx, miss, of),
        Sought::Ignored => unknown_word(cx, miss, true).at_most(Level::Warning),
        Sought::Replicated => {
            let finding = Finding::new(
                Code::ForeignReplication,
                span,
                format!("this class does not declare {name}"),
            );
            let finding = finding
                .label("not one of its members")
                .help("a class replicates only its own variables and functions");
            suggest(finding, miss, cx.class.members().map(Target::from))
        }
        Sought::Operator { left, right } => operator(cx, miss, left, right),
        Sought::EnumValue { .. }
        | Sought::Type
        | Sought::Class
        | Sought::TypeNotVariable(_)
        | Sought::LoadedClass => return None,
    })
}

/// Whether a word that may be either is taken for an absent type, and not for a misspelt member.
pub(super) fn is_absent_type(cx: &Linter<'_>, miss: &Miss<'_>) -> bool {
    let is_call = matches!(miss.sought, Sought::FunctionOrCast { .. } | Sought::Delegate);
    let is_meant =
        |meant: Target<'_>| match (miss.sought, meant.symbol().and_then(Symbol::as_function)) {
            (Sought::FunctionOrCast { argument, is_value }, Some(function)) => {
                // A game's types share prefixes, as `UIScreen` and `EUIState` do, which its functions lack.
                let starts_alike = miss
                    .name
                    .bytes()
                    .zip(function.name().bytes())
                    .take(2)
                    .all(|(a, b)| a.eq_ignore_ascii_case(&b));
                let takes_it = |first: Parameter<'_>| match fit(argument, first.ty(), cx.dialect) {
                    Fit::Cast => first.has_modifier("coerce"),
                    fit => fit < Fit::Unknown,
                };
                starts_alike
                    && function.parameters().next().is_some_and(takes_it)
                    && function.parameters().skip(1).all(Parameter::is_optional)
                    && (function.return_type().is_some() || !is_value)
            }
            (Sought::Delegate, function) => function.is_some_and(|own| own.as_delegate().is_some()),
            _ => enums::prefix_of(&miss.name) == enums::prefix_of(meant.name()),
        };
    let meant = || nearest_in_scope(cx, miss, is_call);
    match cx.options.is_complete {
        true => {
            matches!(miss.sought, Sought::FunctionOrCast { .. })
                && meant().is_none()
                && nearest_type(cx.class, miss).is_some()
        }
        false => !meant().is_some_and(is_meant),
    }
}

/// The type whose name is one slip from a word, and that can stand in its place.
pub(super) fn nearest_type<'a>(class: Class<'a>, miss: &Miss<'_>) -> Option<&'a str> {
    let wants_class = match miss.sought {
        Sought::FunctionOrCast { argument, .. } => !argument.is_number(),
        other => matches!(other, Sought::Class | Sought::LoadedClass),
    };
    let is_class = |name: &str| {
        class.model().has_class_named(&name.into()) || class.sourceless(&name.into()).is_some()
    };
    let alike = class.model().types_like(&miss.name).filter(|name| !wants_class || is_class(name));
    let mut near = alike.filter(|name| {
        strsim::osa_distance(&name.to_ascii_lowercase(), &miss.name.to_ascii_lowercase()) == 1
    });
    near.next()
}

fn candidates<'a>(
    cx: &Linter<'a>,
    miss: &Miss<'_>,
    is_call: bool,
) -> impl Iterator<Item = Target<'a>> + use<'a> {
    let is_function = |own: &Target<'_>| matches!(own, Target::Symbol(Symbol::Function(_)));
    let (all, at) = (cx.analysis, miss.span.start);
    let wanted = all.visible_at(at).filter(move |own| is_function(own) == is_call);
    wanted.chain(all.visible_at(at).filter(move |own| !is_call && is_function(own)))
}

fn nearest_in_scope<'a>(cx: &Linter<'a>, miss: &Miss<'_>, is_call: bool) -> Option<Target<'a>> {
    nearest_of(miss, candidates(cx, miss, is_call))
}

fn nearest_of<'a>(
    miss: &Miss<'_>,
    candidates: impl Iterator<Item = Target<'a>>,
) -> Option<Target<'a>> {
    let is_similar = |own: &Target<'_>| own.name().len().abs_diff(miss.name.len()) <= 3;
    let similar: Vec<Target<'a>> = candidates.take(MOST_CANDIDATES).filter(is_similar).collect();
    let name = nearest(&miss.name, similar.iter().map(|own| own.name()))?;
    similar.into_iter().find(|own| own.name() == name)
}

fn suggest<'a>(
    finding: Finding,
    miss: &Miss<'_>,
    candidates: impl Iterator<Item = Target<'a>>,
) -> Finding {
    match nearest_of(miss, candidates) {
        Some(meant) => {
            let label = format!("{} is declared here", quoted(meant.name()));
            finding.suggest(Some(meant.name())).related_in(
                meant.class().source(),
                meant.span(),
                label,
            )
        }
        None => finding,
    }
}

fn unknown_word(cx: &Linter<'_>, miss: &Miss<'_>, is_call: bool) -> Finding {
    let (code, what, help) = match is_call {
        true => {
            (Code::UnknownFunction, "function", "declare it, or call it on an object that has it")
        }
        false => (Code::UnknownVariable, "variable", "declare it with `local` or `var`"),
    };
    let message = format!("there is no {what} {} here", quoted(&miss.name));
    let finding = Finding::new(code, miss.span, message).label("not declared");
    let finding = match miss.name.to_ascii_lowercase().as_str() {
        "log" | "warn" if is_call && cx.dialect >= Dialect::Ue3 => {
            finding.help("from UE3 on it is a macro: put a backtick before it")
        }
        "null" | "nullptr" | "nil" => finding.help("no object is written `None`"),
        "this" => finding.help("the running object is `Self`"),
        _ => suggest(finding.help(help), miss, candidates(cx, miss, is_call)),
    };
    // A fragment may be cut from a function, whose locals it does not show.
    let may_be_local = cx.class.is_fragment() && !is_call && finding.has_no_related();
    let is_global = |slot| matches!(slot, Slot::Function(_) | Slot::Const(_));
    match cx.class.is_declared_anywhere(&miss.name, is_global) {
        _ if may_be_local => finding.at_most(Level::Warning),
        // Unreal 227 finds static functions and constants in any class.
        true => finding.fine_in_227(),
        false
            if is_call
                && cx.options.uses_227
                && !cx.options.is_complete
                && finding.has_no_related() =>
        {
            finding.at_most(Level::Warning)
        }
        false => finding,
    }
}

fn misused(miss: &Miss<'_>, is_call: bool, found: Target<'_>) -> Finding {
    let name = &miss.name;
    let (what, help) = match found.symbol() {
        Some(Symbol::Struct(_)) if is_call && (*name == "vector" || *name == "rotator") => (
            "a type",
            "its literal is `vect(X, Y, Z)` or `rot(Pitch, Yaw, Roll)`, of numbers".to_owned(),
        ),
        Some(Symbol::Class(_) | Symbol::Struct(_) | Symbol::Enum(_)) if is_call => {
            ("a type", "a cast takes exactly one value".to_owned())
        }
        Some(Symbol::Class(_)) => (
            "a class",
            format!(
                "write {0}, or for its members {1} and {2}",
                quoted(format!("class'{name}'")),
                quoted(format!("class'{name}'.default.")),
                quoted(format!("class'{name}'.static."))
            ),
        ),
        Some(Symbol::Struct(_)) => ("a struct", "declare a variable of this type".to_owned()),
        Some(Symbol::Function(_)) => {
            ("a function", format!("to call it, write {}", quoted(format!("{name}()"))))
        }
        _ => (
            "a variable",
            "an element is written with `[]`, and `foreach` takes only a dynamic array".to_owned(),
        ),
    };
    let (code, wanted) = if is_call {
        (Code::UnknownFunction, "function")
    } else {
        (Code::UnknownVariable, "variable")
    };
    let finding =
        Finding::new(code, miss.span, format!("{} is {what}, not a {wanted}", quoted(name)));
    declared_here(finding.label(format!("expected a {wanted}")), found).help(help)
}

fn members_of(owner: Symbol<'_>) -> impl Iterator<Item = Symbol<'_>> {
    let (class, declared) = match owner {
        Symbol::Class(class) => (Some(class), None),
        Symbol::Struct(declared) => (None, Some(declared)),
        _ => (None, None),
    };
    let of_class =
        class.into_iter().flat_map(Class::scopes).flat_map(Class::lineage).flat_map(Class::members);
    let of_struct = declared.into_iter().flat_map(|own| own.lineage()).flat_map(|own| own.vars());
    of_class.filter(|own| !matches!(own, Symbol::EnumValue(_))).chain(of_struct.map(Symbol::Var))
}

fn unknown_in(miss: &Miss<'_>, owner: Symbol<'_>, is_call: bool) -> Finding {
    let (code, what) =
        if is_call { (Code::UnknownFunction, "function") } else { (Code::UnknownMember, "member") };
    let finding = Finding::new(
        code,
        miss.span,
        format!("{} has no {what} {}", quoted(owner.name()), quoted(&miss.name)),
    )
    .label("not declared there");
    let is_below = |&(class, slot): &(Class<'_>, Slot)| {
        slot.is_member() && matches!(owner, Symbol::Class(own) if class.descends_from(own))
    };
    let finding = match owner.class().declarers(&miss.name).find(is_below) {
        Some((below, _)) => finding.help(format!(
            "{} has one; cast to it first: {}",
            quoted(below.name()),
            quoted(format!("{}(…).{}", below.name(), miss.name))
        )),
        None => {
            let like = members_of(owner).filter(|own| own.as_function().is_some() == is_call);
            suggest(
                finding.help("check the spelling, and the type before the dot"),
                miss,
                like.map(Target::from),
            )
        }
    };
    if finding.has_no_related() { declared_here(finding, owner) } else { finding }
}

fn unknown_member<'a>(cx: &Linter<'a>, miss: &Miss<'a>, of: Ty<'a>, is_call: bool) -> Finding {
    if let Some(owner @ (Symbol::Class(_) | Symbol::Struct(_))) = of.symbol() {
        return unknown_in(miss, owner, is_call);
    }
    let (code, name) =
        (if is_call { Code::UnknownFunction } else { Code::UnknownMember }, &miss.name);
    let subject =
        if of.kind == Kind::Nothing { "a call without a result".to_owned() } else { shown(of) };
    let finding =
        Finding::new(code, miss.span, format!("{subject} has no member {}", quoted(name)))
            .label("not declared there");
    match of.class_limit().and_then(|limit| limit.member(name)) {
        Some(member) => {
            let word = match member {
                Symbol::Function(_) => "static",
                Symbol::Const(_) if cx.dialect >= Dialect::Ue3 => "const",
                _ => "default",
            };
            declared_here(finding, member).help(format!(
                "this is a class, not an object; write {}",
                quoted(format!(".{word}.{name}"))
            ))
        }
        None if of.is_dynamic() && *name == "Length" => {
            finding.help("`Length` is no function: drop the `()`")
        }
        None if of.array().is_some() => {
            let own = ArrayMethod::ALL
                .iter()
                .map(|&(own, _)| own)
                .chain(["Length"])
                .filter(|_| of.is_dynamic());
            let finding = finding
                .help("for an element's member, give an index first")
                .suggest(nearest(name, own));
            if is_call && of.is_dynamic() { elements::unless_ue1(finding) } else { finding }
        }
        None => finding.help("only objects and structs have members"),
    }
}

fn unknown_state(miss: &Miss<'_>, of: Class<'_>) -> Finding {
    let owner = quoted(of.self_class().name());
    let finding = Finding::new(
        Code::UnknownState,
        miss.span,
        format!("{owner} has no state {}", quoted(&miss.name)),
    );
    let states = of.lineage().flat_map(Class::states).map(|own| Symbol::State(own).into());
    suggest(finding.label("not declared").help("declare the state, or name another"), miss, states)
}

/// A state's label is looked for when the game runs.
fn unknown_label(cx: &Linter<'_>, miss: &Miss<'_>, of: Option<State<'_>>) -> Finding {
    let owner = of
        .map_or("this function".to_owned(), |state| format!("the state {}", quoted(state.name())));
    let finding = Finding::new(
        Code::UnknownLabel,
        miss.span,
        format!("{owner} has no label {}", quoted(&miss.name)),
    );
    let labels = of
        .into_iter()
        .flat_map(State::lineage)
        .flat_map(State::labels)
        .map(|label| label.text.as_str());
    let finding = finding
        .label("not declared")
        .help("add the label, or name another")
        .suggest(nearest(&miss.name, labels.take(MOST_CANDIDATES)));
    if cx.class.source().slice(miss.span).starts_with('\'') {
        finding.at_most(Level::Warning)
    } else {
        finding
    }
}

fn operator<'a>(
    cx: &Linter<'a>,
    miss: &Miss<'a>,
    left: Option<Ty<'a>>,
    right: Option<Ty<'a>>,
) -> Finding {
    let operands: Vec<Ty<'a>> = left.into_iter().chain(right).collect();
    let types: Vec<String> = operands.iter().map(|&ty| shown(ty)).collect();
    let symbol: &Name = &miss.name;
    let is_logical = matches!(symbol.as_str(), "!" | "&&" | "||" | "^^");
    let any = |is: fn(Ty<'a>) -> bool| operands.iter().any(|&ty| is(ty));
    let help = match symbol.as_str() {
        _ if any(|ty| matches!(ty.kind, Kind::Delegate(_))) => "to call a function, add `()`",
        _ if any(|ty| ty.array().is_some()) => "give the array an index",
        "+" | "+=" if any(|ty| ty.builtin() == Some(Builtin::String)) => {
            "text is joined with `$` or `@`"
        }
        _ if is_logical && any(Ty::is_reference) => "compare the object with `None`",
        _ if is_logical && any(Ty::is_number) => "compare the number with 0",
        _ => "cast an operand to the type of the other",
    };
    let finding = Finding::new(
        Code::OperatorMismatch,
        miss.span,
        format!("{} does not apply to {}", quoted(symbol), types.join(" and ")),
    )
    .label("no such operator is declared")
    .help(help);
    if is_logical { cx.unless_227(finding) } else { finding }
}
