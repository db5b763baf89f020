//! Rules about the sizes that the compilers can handle.

use super::linter::Linter;
use super::statements::Nesting;
use crate::ast::{Builtin, Call, Expr, Ident};
use crate::diagnostic::{Finding, findings, quoted};
use crate::limits;
use crate::model::{ArrayKind, Function, Kind, Struct, Symbol, Var};
use crate::semantic::{Target, is_self};
use crate::source::{Dialect, Games};

const MOST_ELEMENTS: i32 = 2048;
/// The bytecode has one byte for the size of what is read of another object.
const MOST_BYTES: usize = 255;

pub(super) fn huge_array(cx: &Linter<'_>, size: &Expr) -> Option<Finding> {
    let count = cx.analysis.size_of(size).filter(|&count| count > MOST_ELEMENTS)?;
    Some(too_many_elements(size.span(), count, MOST_ELEMENTS).fine_in(Games::UNREAL_227))
}

/// `Other.Names[0]`, where all the `Names` take more than 255 bytes.
#[inline]
pub(super) fn oversized_member(
    cx: &Linter<'_>,
    nesting: &Nesting<'_>,
    object: &Expr,
    member: &Ident,
) -> Option<Finding> {
    (cx.dialect == Dialect::Ue1 && !nesting.is_only_named(member)).then_some(())?;
    let var = cx.analysis.target_of(member)?.as_var().filter(|var| var.owner().is_none())?;
    let ty = var.ty();
    (ty.array().is_some() || matches!(ty.kind, Kind::Struct(_))).then_some(())?;
    // Shipped code reads long arrays of strings.
    let is_text = ty.kind == Kind::Builtin(Builtin::String);
    let bytes = least_bytes(var, &mut { limits::STRUCT_PARTS });
    (bytes > MOST_BYTES
        && !is_text
        && !is_self(object)
        && cx.analysis.type_of(object).is_reference())
    .then(|| {
        let finding = too_large(member.span, quoted(var.name()), bytes, MOST_BYTES);
        finding.declared_here(Symbol::Var(var))
    })
}

/// Padding and bools, which share their bytes, are left out. `structs_left` bounds the work.
fn least_bytes(var: Var<'_>, structs_left: &mut usize) -> usize {
    let ty = var.ty();
    let element = match ty.kind {
        _ if ty.is_dynamic() => return 12,
        Kind::Builtin(Builtin::String) => 12,
        Kind::Builtin(Builtin::Byte) | Kind::Enum(_) => 1,
        Kind::Builtin(Builtin::Bool) | Kind::Unknown => 0,
        Kind::Struct(declared) if *structs_left > 0 => {
            *structs_left -= 1;
            let members = declared.lineage().flat_map(Struct::vars).take(MOST_BYTES + 1);
            members.fold(0, |sum, member| least_bytes(member, structs_left).saturating_add(sum))
        }
        _ => 4,
    };
    let count = ty.array().and_then(|_| usize::try_from(var.size()?).ok());
    element.saturating_mul(count.unwrap_or(1))
}

/// A static array that is passed for one of another size.
pub(super) fn other_size<'a>(
    cx: &Linter<'a>,
    call: &Call,
    function: Function<'a>,
) -> Option<Finding> {
    function.declaration().parameters.iter().find(|it| it.declarator.size.is_some())?;
    function.bind(&call.arguments).find_map(|(value, parameter)| {
        let size = parameter?.declaration().declarator.size.as_deref()?;
        (cx.analysis.type_of(value).array() == Some(ArrayKind::Static) && !function.is_uncertain())
            .then_some(())?;
        let (wanted, given) = (
            function.class().evaluate(size)?.whole_number()?,
            cx.analysis.named_by(value).and_then(Target::size)?,
        );
        (wanted != given && wanted > 0 && given > 0).then(|| {
            wrong_size(value.span(), quoted(function.name()), wanted, given)
                .declared_here(Symbol::Function(function))
        })
    })
}

findings! {
    too_many_elements(count, most) HugeStaticArray "this array has {count} elements, and most compilers take {most}",
        "too large", "use `array<T>`, or several arrays";
    too_large(name, bytes, most) OversizedMember "{name} takes {bytes} bytes or more, and of another object UE1 reads at most {most}",
        "too large to stand after a dot", "give its class a function that returns or sets one element";
    wrong_size(function, wanted, given) TypeMismatch "{function} takes an array of {wanted} elements, and this has {given}",
        "another size", "give both the same size";
}
