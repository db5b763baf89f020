//! Rules about access to members: `private`, `protected`, `const`, and use in a static function.

use super::linter::Linter;
use super::statements::Nesting;
use crate::ast::{Expr, FunctionKind, Ident, Member, Scope, Scoped};
use crate::decl::Flag;
use crate::diagnostic::{Finding, Level, findings, quoted};
use crate::model::{Function, Kind, Symbol, Ty};
use crate::semantic::{Callee, Target};
use crate::source::{Dialect, Extension, Games, Span};

#[inline]
pub(super) fn check_word(cx: &mut Linter<'_>, nesting: &Nesting<'_>, word: &Ident) {
    if nesting.static_modifier.is_none() && !cx.analysis.names_guarded_member {
        return;
    }
    let member = cx.analysis.target_of(word).and_then(Target::symbol);
    let Some(member @ (Symbol::Var(_) | Symbol::Function(_))) = member else { return };
    // The name in a member's declaration resolves to the member too, but is no use of it.
    let is_own = member.class() == cx.class;
    if is_own && member.span() == word.span {
        return;
    }
    if member.has(Flag::Deprecated) && !nesting.is_only_named(word) {
        cx.report(deprecated(word.span, quoted(&word.text)).declared_here(member));
    }
    let finding = member.bars_use(cx.class).map(|flag| restricted(member.into(), word.span, flag));
    let is_sure = |_: &Finding| !is_own || !cx.text.may_lack_modifier(member.span().start);
    cx.report(finding.or_else(|| instance_in_static(nesting, member, word).filter(is_sure)));
}

/// A use of a member that the modifier `flag` forbids.
fn restricted(target: Target<'_>, span: Span, flag: Flag) -> Finding {
    const PRIVATE: Extension = Extension::looser_rule("private variables", Games::VENGEANCE);
    let is_private = matches!(flag, Flag::Private | Flag::PrivateWrite);
    let below = if is_private { "" } else { " and the classes below it" };
    let verb = if matches!(flag, Flag::Private | Flag::Protected) { "use" } else { "write to" };
    let (name, owner) = (quoted(target.name()), quoted(target.class().name()));
    let finding = inaccessible(span, name, flag.spelling(), owner, below, verb)
        .declared_here(target)
        .fine_in(Games::UNREAL_227);
    match (target.is_variable(), flag) {
        // Published UT99 mods call the private functions of other classes.
        (false, _) => finding.level_in(Dialect::Ue1, Level::Off),
        (true, Flag::Private) => finding.unless(PRIVATE),
        (true, _) => finding,
    }
}

fn instance_in_static(nesting: &Nesting<'_>, member: Symbol<'_>, word: &Ident) -> Option<Finding> {
    let modifier = nesting.static_modifier?;
    (nesting.is_bare(word) && !nesting.is_only_named(word)).then_some(())?;
    let finding = match member {
        Symbol::Var(var) if var.owner().is_none() => {
            let default = quoted(format!("default.{word}"));
            instance_variable(word.span, quoted(&word.text), default, modifier.span)
        }
        Symbol::Function(function) if needs_object(function) && nesting.is_called(word) => {
            instance_function(word.span, quoted(&word.text), modifier.span)
        }
        _ => return None,
    };
    Some(finding.declared_here(member))
}

fn needs_object(function: Function<'_>) -> bool {
    !function.has(Flag::Static) && !function.is_uncertain()
}

/// `K.static.F()`, and `super.F()` in a static function.
pub(super) fn through_class(
    cx: &Linter<'_>,
    nesting: &Nesting<'_>,
    access: &Scoped,
) -> Option<Finding> {
    let (word, target) = (&access.member, cx.analysis.target_of(&access.member)?);
    let function = target.symbol()?.as_function().filter(|&function| needs_object(function))?;
    let finding = match access.scope {
        Scope::Super | Scope::Global => {
            let modifier = nesting.static_modifier?.span;
            instance_function(word.span, quoted(&word.text), modifier).help("call it on an object")
        }
        Scope::Static if function.kind() != FunctionKind::Delegate && nesting.is_called(word) => {
            not_static(word.span, quoted(&word.text))
        }
        _ => return None,
    };
    Some(finding.declared_here(target))
}

/// `Player.Name`, where the player's class declares a function `Name`. UE1 takes the nearest member of any kind.
#[inline]
pub(super) fn hidden_by_function(
    cx: &Linter<'_>,
    nesting: &Nesting<'_>,
    access: &Member,
) -> Option<Finding> {
    let word = Some(&access.member)
        .filter(|word| cx.dialect == Dialect::Ue1 && !nesting.is_called(word))?;
    let (var, of) = (
        cx.analysis.target_of(word)?.as_var()?,
        cx.class.with_members_of(cx.analysis.type_of(&access.object))?,
    );
    let function = (of != var.class()).then(|| of.function_named(&word.text).found())??;
    (function.class() != var.class() && function.class().descends_from(var.class())).then(|| {
        let cast = quoted(var.class().name());
        hidden_variable(word.span, quoted(&word.text), quoted(function.class().name()), cast)
            .related_to(Symbol::Function(function), "the function is declared here")
            .fine_in(Games::UNREAL_227)
    })
}

pub(super) fn self_in_static(nesting: &Nesting<'_>, span: Span) -> Option<Finding> {
    nesting.static_modifier.map(|modifier| no_self(span, modifier.span))
}

/// Checks a target that is assigned to, changed by an operator, or passed as an `out` argument.
pub(super) fn write(cx: &Linter<'_>, target: &Expr, is_argument: bool) -> Option<Finding> {
    // The compilers do not look at the modifiers of an array that is passed whole.
    if is_argument && cx.analysis.type_of(target).array().is_some() {
        return not_a_variable(cx, target.ungrouped(), is_argument);
    }
    // A struct's member and an array's element are parts of the variable that holds them.
    let (mut part, mut is_in_dynamic_array) = (target, false);
    loop {
        part = part.ungrouped();
        let named =
            part.last_word().and_then(|word| Some((word.span, cx.analysis.target_of(word)?)));
        if let Some((span, variable)) = named.filter(|(_, named)| named.is_variable())
            && let Some(finding) = bad_write(cx, variable, span, is_in_dynamic_array)
        {
            let is_dynamic = cx.dialect < Dialect::Ue3 && cx.analysis.type_of(part).is_dynamic();
            return Some(finding.warning_if(is_in_dynamic_array || is_dynamic));
        }
        let is_holder = |ty: Ty<'_>| ty.array().is_some() || matches!(ty.kind, Kind::Struct(_));
        part = match (part, named) {
            (Expr::Index(element), _) => &element.array,
            (Expr::Member(access), _) if is_holder(cx.analysis.type_of(&access.object)) => {
                &access.object
            }
            (_, Some((span, named @ Target::Symbol(Symbol::Const(_) | Symbol::EnumValue(_)))))
                if cx.analysis.type_of(part).is_known() =>
            {
                return Some(constant(named, span));
            }
            _ if std::ptr::eq(part, target.ungrouped()) => {
                return not_a_variable(cx, part, is_argument);
            }
            _ => return None,
        };
        is_in_dynamic_array |= cx.analysis.type_of(part).is_dynamic();
    }
}

/// A write that a variable's modifier forbids. Before UE3, `const` does not reach a dynamic array's elements.
fn bad_write(cx: &Linter<'_>, var: Target<'_>, span: Span, is_element: bool) -> Option<Finding> {
    match (var.has(Flag::Const), cx.dialect) {
        (false, _) => Some(restricted(var, span, var.symbol()?.bars_write(cx.class)?)),
        (true, Dialect::Ue1 | Dialect::Ue2) if is_element => None,
        // Many UT99 mods are built with a compiler that has this check patched out.
        (true, Dialect::Ue1) => Some(constant(var, span).caused_by("const in UE1")),
        (true, _) => Some(constant(var, span)),
    }
}

fn constant(target: Target<'_>, span: Span) -> Finding {
    let finding = match target.is_variable() {
        true => const_variable(span, quoted(target.name())).level_in(Dialect::Ue1, Level::Warning),
        false => const_value(span, quoted(target.name())),
    };
    finding.declared_here(target)
}

fn not_a_variable(cx: &Linter<'_>, part: &Expr, is_argument: bool) -> Option<Finding> {
    let is_value = match part {
        Expr::Literal(_) | Expr::New(_) => true,
        Expr::Call(call) => matches!(cx.analysis.callee_of(call), Some(Callee::Function(_))),
        Expr::Binary(binary) => {
            !binary.operator.symbol.ends_with('=')
                && cx.analysis.overload_of(&binary.operator).is_some()
        }
        _ => match cx.analysis.named_by(part) {
            Some(Target::Symbol(Symbol::Function(function))) => {
                let is_certain = cx.analysis.type_of(part).is_known()
                    && function.class().gaps().first().is_none();
                is_certain && !function.is_delegate()
            }
            _ => false,
        },
    };
    is_value
        .then(|| if is_argument { value_as_out(part.span()) } else { not_assignable(part.span()) })
}

findings! {
    deprecated(name) DeprecatedVariable "{name} is deprecated", "its class means to drop this",
        "use what has replaced it";
    hidden_variable(name, class, parent) TypeMismatch "in {class}, a function hides the variable {name}",
        "this names the function", "read it through a variable of the type {parent}";
    inaccessible(name, modifier, owner, below, verb) InaccessibleMember "{name} is `{modifier}`",
        "only {owner}{below} can {verb} this",
        "go through one of the class's functions, or change the declaration";
    instance_variable(name, default) InstanceInStatic
        "a static function cannot use the instance variable {name}", "no object runs this code",
        "read {default}, pass an object, or drop `static`", modifier => "it is static";
    instance_function(name) InstanceInStatic
        "a static function cannot use the instance function {name}", "no object runs this code",
        "call it on an object, or make both functions static or neither",
        modifier => "it is static";
    not_static(name) InstanceInStatic "{name} is not static", "this needs an object",
        "call it on an object, or declare it `static`";
    no_self() SelfInStatic "a static function has no `Self`", "no object runs this code",
        "pass the object as a parameter, or drop `static`", modifier => "it is static";
    const_variable(name) ConstAssignment "{name} is constant", "this cannot be written to",
        "change a copy, or call a function that sets it, such as `SetLocation` for `Location`";
    const_value(name) ConstAssignment "{name} is constant", "this cannot be written to",
        "use a variable";
    value_as_out() OutArgument "an `out` argument must be a variable",
        "the function writes to this", "put the value into a local, and pass that";
    not_assignable() NotAssignable "only a variable can be given a value", "not a variable",
        "to compare, write `==`";
}
