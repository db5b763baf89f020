//! Array declarations, and what is done with arrays.

use super::enums;
use crate::ast::{ArrayType, Builtin, Expr, Ident, Type};
use crate::diagnostic::{Code, Finding, Findings, quoted};
use crate::model::{Class, Scope, Struct, Symbol, Var};
use crate::source::Span;

/// `array<bool>`
pub(super) fn of_bool(array: &ArrayType) -> Option<Finding> {
    (array.element.builtin() == Some(Builtin::Bool)).then(|| {
        Finding::new(
            Code::DynamicBoolArray,
            array.span,
            "before UE3, what is written to an `array<bool>` is lost",
        )
        .label("it compiles, but holds nothing")
        .help("use `array<byte>`, with 0 and 1")
    })
}

pub(super) fn check_sizes(class: Class<'_>, findings: &mut Findings) {
    let vars = class.vars().chain(class.structs().flat_map(Struct::vars));
    findings.extend(vars.filter_map(|var| bad_size(var.scope, var.summary.size.as_ref()?)));
}

pub(super) fn bad_size(scope: Scope<'_>, size: &Expr) -> Option<Finding> {
    let span = size.span();
    if enums::is_count(size) {
        let finding = Finding::new(
            Code::EnumCountAsSize,
            span,
            "`EnumCount` can size an array only from UE3 on",
        );
        return Some(
            finding
                .label("known only at run time")
                .help("write the number of values, or a constant"),
        );
    }
    match (scope.resolve(size), scope.size(size)) {
        (Some(symbol @ Symbol::Var(_)), _) => Some(variable_size(span).related_in(
            symbol.class().source(),
            symbol.span(),
            "the variable is declared here",
        )),
        // An empty enum has its own error.
        (Some(Symbol::Enum(_)), _) => None,
        (_, Some(number @ ..=0)) => Some(
            Finding::new(
                Code::NonPositiveArraySize,
                span,
                format!("an array cannot have {number} elements"),
            )
            .label("not positive")
            .help("give it at least one, or write `array<T>` for one that starts empty"),
        ),
        _ => None,
    }
}

pub(super) fn variable_size(span: Span) -> Finding {
    Finding::new(Code::VariableArraySize, span, "a variable cannot be an array's size")
        .label("not known when the class is compiled")
        .help("use a number or a `const`, or `array<T>` for one that grows")
}

/// A class that is not given may have the same name, so this is only a warning.
pub(super) fn limit_is_variable(class: Class<'_>, limit: &Ident) -> Option<Finding> {
    let var = class.property(&limit.text).filter(|var| var.class() == class)?;
    let Type::Class(own) = &*var.summary.ty else { return None };
    // `var class<Weapon> Weapon;` shows that the class exists.
    let names_itself = own.limit.as_ref().is_some_and(|own| own.name.text == limit.text);
    (!names_itself
        && !class.model().has_class_named(&limit.text)
        && class.bare_type(&limit.text).is_none())
    .then(|| {
        Finding::new(
            Code::ClassLimitIsVariable,
            limit.span,
            format!("{} is a variable, and `class<…>` takes a class", quoted(&limit.text)),
        )
        .label("expected a class's name")
        .related(var.summary.name.span, "the variable is declared here")
        .help(format!("write {}, the variable's own type", quoted(var.summary.ty.to_string())))
    })
}

pub(super) fn out_of_bounds(array: Var<'_>, index: i32, span: Span) -> Option<Finding> {
    let size = array.size().filter(|&size| size > 0 && !(0..size).contains(&index))?;
    let message =
        format!("{} has {size} elements, so it has none at index {index}", quoted(array.name()));
    let finding = Finding::new(Code::IndexOutOfBounds, span, message).label("out of bounds");
    Some(declared_here(finding, array).help(format!("its indexes run from 0 to {}", size - 1)))
}

pub(super) fn element_access(array: Var<'_>, span: Span) -> Option<Finding> {
    array.is_dynamic().then(|| {
        Finding::new(Code::Ue1ArrayAccess, span, "stock UE1 cannot index a dynamic array")
            .label("this needs a patched engine")
            .help("use a static array, unless the mod is for Unreal 227 or UT 469 alone")
    })
}

pub(super) fn length_change(array: Var<'_>, span: Span) -> Option<Finding> {
    array.is_dynamic().then(|| {
        Finding::new(Code::LengthCompoundAssignment, span, "only `=` resizes a dynamic array")
            .label("this changes the count alone, which may crash the game")
            .help(format!(
                "write it out, as in {}",
                quoted(format!("{0}.Length = {0}.Length + 1", array.name()))
            ))
    })
}

pub(super) fn method_arguments(array: Var<'_>, method: &Ident, count: usize) -> Option<Finding> {
    array.is_dynamic().then(|| {
        Finding::new(
            Code::ArrayMethodArguments,
            method.span,
            format!("{} takes 2 arguments, not {count}", quoted(&method.text)),
        )
        .fine_in_227()
        .label("expected an index and a count")
        .help(format!("for one element, write {}", quoted(format!("{}(Index, 1)", method.text))))
    })
}

pub(super) fn replicated(array: Var<'_>, name: &Ident) -> Option<Finding> {
    array.is_dynamic().then(|| {
        let message =
            format!("{} is a dynamic array, which is never replicated", quoted(&name.text));
        let finding =
            Finding::new(Code::ReplicatedDynamicArray, name.span, message).label("nothing is sent");
        declared_here(finding, array)
            .help("use a static array, or send the elements through a function")
    })
}

pub(super) fn declared_here(finding: Finding, var: Var<'_>) -> Finding {
    finding.related_in(var.class().source(), var.summary.name.span, "it is declared here")
}
