//! Rules about the headers of classes, variables, functions and states.

use super::linter::Linter;
use crate::ast::{self, ClassHeader, Declaration, FunctionKind, Modifier, Type};
use crate::diagnostic::{Code, Finding, findings, quoted};
use crate::model::{Class, Kind, Symbol};
use crate::source::{Dialect, Games};

const MOST_PARAMETERS: usize = 16;

fn modifier<'t>(modifiers: &'t [Modifier], word: &str) -> Option<&'t Modifier> {
    modifiers.iter().find(|modifier| modifier.name.text == word)
}

pub(super) fn class(cx: &mut Linter<'_>, header: &ClassHeader) {
    let name = &header.name;
    if cx.options.levels.asks_for(Code::ClassNameDigit)
        && name.text.ends_with(|it: char| it.is_ascii_digit())
    {
        cx.findings.push(ends_in_digit(name.span, quoted(&name.text)));
    }
    cx.findings.extend(
        modifier(&header.modifiers, "localized")
            .filter(|_| cx.dialect > Dialect::Ue1)
            .map(|it| localized_class(it.span)),
    );
    cx.report(without_parent(cx.class, header).filter(|_| cx.options.is_otherwise_complete));
    // Only the engine's classes show that its `Object` is as the others are.
    let is_doubtful = cx.class.model().root().is_none();
    let lacking = without_config_file(cx.class).filter(|_| !cx.options.is_dialect_assumed);
    cx.report(lacking.map(|finding| finding.warning_if(is_doubtful)));
}

/// `class Lamp;`. Outside a whole game, such a script may be an excerpt, or the root of its own tree.
fn without_parent(class: Class<'_>, header: &ClassHeader) -> Option<Finding> {
    let name = &header.name;
    let is_bare = header.extends.is_none()
        && !header.is_interface
        && name.text != "Object"
        && !name.is_macro()
        && !header.modifiers.iter().any(|it| it.name.is_macro());
    let has_engine = || {
        class.model().class("Actor").and_then(Class::header).is_some_and(|it| it.extends.is_some())
    };
    let is_sound = class.data().gaps.first().is_none() && !class.is_fragment();
    (is_bare && is_sound && has_engine()).then(|| no_parent(name.span, quoted(&name.text)))
}

/// UE3's `Object` names no file, unlike the earlier ones.
fn without_config_file(class: Class<'_>) -> Option<Finding> {
    let var =
        (class.dialect() >= Dialect::Ue3).then(|| class.vars().find(|var| var.is_config()))??;
    let names_file = |it: Class<'_>| {
        it.has_modifier("config")
            || it.header().is_none_or(|it| it.modifiers.iter().any(|it| it.name.is_macro()))
    };
    let is_lacking = class.is_known_below_object()
        && class.is_rooted()
        && !class.lineage().take(crate::limits::NESTING).any(names_file);
    let has_own_file =
        var.modifiers().iter().any(|it| it.name.text == "config" && !it.arguments.is_empty());
    (is_lacking && !has_own_file && class.depth() < crate::limits::NESTING)
        .then(|| no_config_file(Symbol::Var(var).span(), quoted(var.name()), quoted(class.name())))
}

pub(super) fn var(cx: &Linter<'_>, var: &ast::Var) -> Option<Finding> {
    let has = |word| modifier(&var.modifiers, word);
    // A `native` variable only holds the place of what C++ declares.
    if let Type::Generic(map) = &var.ty
        && map.name.text == "map"
        && map.cpp.is_none()
        && has("native").is_none()
        && cx.dialect > Dialect::Ue1
    {
        return Some(no_maps(map.span));
    }
    if let Some(word) = has("serializetext").filter(|_| has("native").is_none()) {
        return Some(only_for(word.span, "`serializetext`", "a `native` variable"));
    }
    let word = has("repretry")?;
    let ty = cx.class.resolve(&var.ty);
    (ty.is_known() && !matches!(ty.kind, Kind::Struct(_)))
        .then(|| only_for(word.span, "`repretry`", "a struct"))
}

/// `struct Box { var(Size) int Width; };`
pub(super) fn struct_category(cx: &Linter<'_>, declared: &ast::Struct) -> Option<Finding> {
    let category = declared.members.iter().filter(|_| cx.dialect < Dialect::Ue3).find_map(
        |member| match member {
            Declaration::Var(var) => var.categories.as_ref()?.first(),
            _ => None,
        },
    );
    Some(early_category(category?.span).fine_in(Games::UNREAL_227))
}

pub(super) fn function(function: &ast::Function) -> Option<Finding> {
    let (name, count) = (&function.name, function.parameters.len());
    if let Some(surplus) = function.parameters.get(MOST_PARAMETERS) {
        return Some(
            too_many(surplus.span, quoted(&name.text), count, MOST_PARAMETERS)
                .fine_in(Games::UNREAL_227),
        );
    }
    let (operands, wanted) = match function.kind {
        FunctionKind::Operator => (2, "two parameters"),
        FunctionKind::PreOperator | FunctionKind::PostOperator => (1, "one parameter"),
        _ => return None,
    };
    (count != operands).then(|| operand_count(name.span, quoted(&name.text), wanted, count))
}

/// `state Sleep`. A function of the same class has its own report.
pub(super) fn state(cx: &Linter<'_>, state: &ast::State) -> Option<Finding> {
    let function =
        cx.class.function_named(&state.name.text).found().filter(|it| it.class() != cx.class)?;
    cx.class.parent()?.state_named(&state.name.text).below_object().is_absent().then(|| {
        named_like_function(state.name.span, quoted(&state.name.text))
            .declared_here(Symbol::Function(function))
    })
}

/// `state Idle { Begin: Sleep(1); };`
pub(super) fn check_state_ends(cx: &mut Linter<'_>, members: &[Declaration]) {
    for pair in members.windows(2) {
        if let [Declaration::State(state), Declaration::Empty(semicolon)] = pair
            && !state.code.is_empty()
        {
            cx.report(after_state_code(semicolon.span));
        }
    }
}

findings! {
    ends_in_digit(name) ClassNameDigit "{name} ends in a digit", "the engine numbers a class's objects",
        "end the name with a letter, so that no object has the name of another class's";
    no_parent(name) MissingParent "{name} extends no class", "only `Object` has no parent",
        "add `extends Object`, or the class that it builds on";
    localized_class() RemovedSyntax "only UE1 has `localized` on a class", "no longer needed", "remove it";
    no_config_file(name, class) MissingConfigFile "{name} is `config`, and {class} has no config file",
        "no file can set this", "add `config(Game)` or another name to the class's header";
    no_maps() Unreal227Syntax "only Unreal 227 has maps", "not in this generation", "use an array of structs";
    early_category() LaterSyntax "a category for a member of a struct needs UE3", "not in this generation's stock compiler", "write `var()`";
    only_for(word, what) MisplacedModifier "{word} is only for {what}", "not for this variable", "remove it";
    too_many(name, count, most) TooManyParameters "{name} has {count} parameters, and the most is {most}",
        "one too many", "pass some of them in a struct";
    operand_count(name, wanted, count) InvalidOperator "this kind of operator takes {wanted}, and {name} has {count}",
        "this operator", "an `operator` has two operands; a `preoperator` or `postoperator` has one";
    named_like_function(name) StateNamedLikeFunction "the state {name} has the name of an inherited function",
        "the compiler finds the function", "rename the state";
    after_state_code() SemicolonAfterState "a `;` follows a state that has code", "the compiler may refuse this", "remove it";
}
