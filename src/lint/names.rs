//! Turns each name that the analysis did not find (a [`Miss`]) into the finding for its place.

use foldhash::{HashMap, HashSet};

use super::linter::Linter;
use super::suggestions::{MOST_CANDIDATES, is_absent_type, members_of, nearest_in_scope};
use super::unknown_members::{unknown_in, unknown_member};
use super::unknown_words::{is_predefined, misused, perhaps_type, unknown_word};
use super::wording::parameter_list;
use super::{calls, enums, operators};
use crate::ast::Name;
use crate::decl::Kinds;
use crate::diagnostic::{Finding, Level, findings, nearest, quoted};
use crate::model::{Class, Enum, Parameter, State, Symbol};
use crate::semantic::{Miss, Sought, Target};
use crate::source::{Dialect, Games, Span};
use crate::syntax::parse::{PREDEFINED_NAME, QUALIFIED_CAST};

pub(super) fn check(cx: &mut Linter<'_>) {
    let mut seen = HashSet::default();
    // For each function, the words in its dropped `` `if `` branches, which may declare them.
    let mut dropped: HashMap<Span, HashSet<Name>> = HashMap::default();
    for miss in cx.analysis.misses.iter().filter(|miss| !miss.sought.is_type()) {
        let body = cx.analysis.bodies_at(miss.span.start).next().map(|body| body.span);
        // A declaration that is lost or misspelt is one mistake, however often the function uses it.
        let is_word = miss.sought.is_bare_word() || matches!(miss.sought, Sought::Member { .. });
        let key = is_word.then_some((&miss.name, body));
        let may_be_local = !matches!(
            miss.sought,
            Sought::Member { .. } | Sought::Scoped { .. } | Sought::Operator { .. }
        );
        let is_dropped = |body| {
            let words = || cx.text.dropped_words(body).collect();
            may_be_local && dropped.entry(body).or_insert_with(words).contains(&miss.name)
        };
        if !cx.has_room()
            || key.is_some_and(|key| seen.contains(&key))
            || body.is_some_and(is_dropped)
        {
            continue;
        }
        match miss.sought {
            Sought::EnumValue { of, is_certain: true, is_bare } if cx.options.checks_types => {
                cx.report(unknown_enum_value(cx, miss, of, is_bare))
            }
            // Where the word may be an absent member, only a near miss that nothing declares counts.
            Sought::EnumValue { of, .. } => {
                let is_typo = enums::is_nearly_value(of, &miss.name)
                    && !cx.class.model().is_declared(&miss.name, Kinds::MEMBER);
                cx.findings
                    .extend(is_typo.then(|| enums::unknown_value(of, &miss.name, miss.span)));
            }
            _ if cx.options.checks_types => {
                let finding = finding(cx, miss);
                seen.extend(key.filter(|_| finding.is_some()));
                cx.report(finding);
            }
            _ => {}
        }
    }
}

/// A word in a place that expects the enum `of`. It may as well be meant as a variable.
fn unknown_enum_value<'a>(
    cx: &Linter<'a>,
    miss: &Miss<'a>,
    of: Enum<'a>,
    is_bare: bool,
) -> Finding {
    let is_near_variable = nearest_in_scope(cx, miss, false).is_some_and(Target::is_variable);
    // From UE3 on, an absent class may declare another enum of this name.
    let may_have_namesake =
        cx.dialect >= Dialect::Ue3 && !cx.options.is_complete && of.class() != cx.class;
    let unknown = enums::unknown_value(of, &miss.name, miss.span);
    if is_near_variable || is_bare && !enums::resembles_value(of, &miss.name) {
        unknown_word(cx, miss, false)
    } else if may_have_namesake && !enums::is_nearly_value(of, &miss.name) {
        unknown
    } else {
        unknown.always_error()
    }
}

fn finding<'a>(cx: &Linter<'a>, miss: &Miss<'a>) -> Option<Finding> {
    let (name, span) = (quoted(&miss.name), miss.span);
    Some(match miss.sought {
        _ if cx.dialect >= Dialect::Ue3 && calls::is_property_text(&miss.name) => return None,
        sought
            if cx.dialect == Dialect::Ue1 && sought.is_bare_word() && is_predefined(&miss.name) =>
        {
            PREDEFINED_NAME.finding(span)
        }
        Sought::Value => unknown_word(cx, miss, false),
        Sought::Function => unknown_word(cx, miss, true),
        Sought::QualifiedCast => QUALIFIED_CAST.finding(span),
        Sought::ValueOrPackage => {
            let finding = unknown_word(cx, miss, false);
            let is_sure = finding.has_suggestion() || cx.options.is_complete;
            if is_sure { finding } else { finding.unless(QUALIFIED_CAST.extension()) }
        }
        Sought::ValueOrEnum { .. } | Sought::FunctionOrCast { .. } if is_absent_type(cx, miss) => {
            return None;
        }
        Sought::ValueOrEnum { is_untyped } if cx.options.is_complete => {
            let finding = unknown_word(cx, miss, false);
            // In `Shade.Mode = FOLD_Up`, an absent `Shade` may declare the value too.
            match is_untyped && miss.name.contains('_') && !finding.has_suggestion() {
                true => finding.at_most(Level::Warning).caused_by("value of an absent enum"),
                false => perhaps_type(finding, miss),
            }
        }
        Sought::ValueOrEnum { .. } => unknown_word(cx, miss, false).at_most(Level::Warning),
        Sought::ResultOrCast(_) if !cx.options.is_complete => return None,
        Sought::ResultOrCast(function) => {
            no_result(span, name).declared_here(Symbol::Function(function))
        }
        Sought::FunctionOrCast { .. } => perhaps_type(unknown_word(cx, miss, true), miss),
        Sought::Misused { is_call, found } => misused(miss, is_call, found),
        Sought::Qualifier(value) => {
            let owner = value.enumeration().name();
            let qualified = quoted(format!("{owner}.{}", value.name()));
            unqualified_value(span, name, quoted(owner), qualified)
                .declared_here(Symbol::EnumValue(value))
                .fine_in(Games::UNREAL_227)
        }
        Sought::Member { of, is_call } => unknown_member(cx, miss, of, is_call),
        Sought::Scoped { of, is_call } => unknown_in(miss, Symbol::Class(of), is_call),
        Sought::Property { of } => cx
            .failing_ue2(no_property(span, quoted(of.name()), name).suggest_among(miss, of.keys())),
        Sought::Ancestor => {
            let states = cx.class.lineage().flat_map(Class::states).map(State::name);
            let names = cx.class.lineage().map(Class::name).chain(states).take(MOST_CANDIDATES);
            no_ancestor(span, name)
                .suggest(&miss.name, nearest(&miss.name, names))
                .at_most(Level::Warning)
        }
        Sought::Delegate if is_absent_type(cx, miss) => return None,
        Sought::Delegate => {
            let members = members_of(Symbol::Class(cx.class));
            let functions = members.filter(|member| member.as_function().is_some());
            no_delegate(span, name).suggest_among(miss, functions)
        }
        Sought::ParentState => unknown_state(miss, cx.class),
        // An absent subclass may have the state, and the object be of that class.
        Sought::State { of, is_own } => {
            let finding = unknown_state(miss, of).at_most(Level::Warning);
            (is_own || cx.options.is_complete || finding.has_suggestion()).then_some(finding)?
        }
        Sought::Handler | Sought::Ignored => unknown_word(cx, miss, true).at_most(Level::Warning),
        Sought::DefaultHandler => {
            cx.failing_ue2(unknown_word(cx, miss, true).at_most(Level::Warning))
        }
        Sought::Subobject => no_subobject(span, name),
        // The game looks for a label in quotes only when it runs.
        Sought::Label { of, is_quoted } => unknown_label(miss, of).warning_if(is_quoted),
        Sought::Replicated => not_own_member(span, name).suggest_among(miss, cx.class.members()),
        Sought::Overload { nearest, arguments } => calls::no_overload(cx, span, nearest, arguments),
        Sought::Parameter { of } => {
            let names = of.parameters().take(MOST_CANDIDATES).map(Parameter::name);
            no_parameter(span, quoted(of.name()), name, parameter_list(of))
                .declared_here(Symbol::Function(of))
                .suggest(&miss.name, nearest(&miss.name, names))
        }
        Sought::Imported { from } => {
            let types = from.enums().map(Symbol::Enum).chain(from.structs().map(Symbol::Struct));
            no_import(span, quoted(from.name()), name).suggest_among(miss, types)
        }
        Sought::Operator { left, right } => operators::mismatch(cx, miss, left, right),
        Sought::Package { found, is_in_defaults } => {
            return super::unknown_types::other_package(cx, miss, found, is_in_defaults);
        }
        Sought::OtherKind { found, wants_class } => {
            return super::unknown_types::other_kind(cx, miss, found, wants_class);
        }
        Sought::WholeTest => operators::before_conditional(miss),
        Sought::EnumValue { .. }
        | Sought::Type
        | Sought::Class
        | Sought::TypeNotVariable { .. }
        | Sought::LoadedClass => return None,
    })
}

fn unknown_state(miss: &Miss<'_>, of: Class<'_>) -> Finding {
    let states = of.lineage().flat_map(Class::states).map(Symbol::State);
    no_state(miss.span, quoted(of.self_class().name()), quoted(&miss.name))
        .suggest_among(miss, states)
}

fn unknown_label(miss: &Miss<'_>, of: Option<State<'_>>) -> Finding {
    let owner = of
        .map_or("this function".to_owned(), |state| format!("the state {}", quoted(state.name())));
    let labels = of.into_iter().flat_map(State::lineage).flat_map(State::labels);
    let names = labels.map(|label| label.text.as_str()).take(MOST_CANDIDATES);
    no_label(miss.span, owner, quoted(&miss.name)).suggest(&miss.name, nearest(&miss.name, names))
}

findings! {
    no_result(name) TypeMismatch "{name} gives no value", "a value is needed here",
        "call it as a statement of its own";
    unqualified_value(name, owner, qualified) UnqualifiedEnumValue
        "before UE3, {name} is known only where {owner} is expected",
        "its enum is not expected here", "write {qualified}";
    no_property(owner, name) UnknownProperty "{owner} has no variable {name}", "this is ignored",
        "remove it, or declare the variable";
    no_ancestor(name) UnknownType "{name} is no ancestor of this class",
        "expected a parent class or a state",
        "name a class that this one extends, or write `super.`";
    no_delegate(name) UnknownType "there is no delegate {name}", "not declared",
        "declare it, or name its class: `delegate<Class.Name>`";
    no_subobject(name) UnknownType "no parent has a subobject {name}",
        "this subobject has no class", "give it one with `Class=`, or name a subobject of a parent";
    not_own_member(name) ForeignReplication "this class does not declare {name}",
        "not one of its members", "a class replicates only its own variables and functions";
    no_parameter(function, name, parameters) UnknownVariable "{function} has no parameter {name}",
        "not declared", "its parameters are {parameters}";
    no_import(class, name) UnknownType "{class} has no enum or struct {name}", "not declared",
        "import it from the class that declares it";
    no_state(class, name) UnknownState "{class} has no state {name}", "not declared",
        "declare the state, or name another";
    no_label(owner, name) UnknownLabel "{owner} has no label {name}", "not declared",
        "add the label, or name another";
}
