//! Casts that are needless, or cannot succeed.

use super::linter::Linter;
use super::wording::{declared_here, shown};
use crate::ast::{Call, Cast, Expr};
use crate::diagnostic::{Code, Finding, Level};
use crate::model::{ClassRef, Kind, Ty};
use crate::semantic::{Fit, fit};
use crate::source::{Dialect, Span};

/// `int(A)`, `class<Lamp>(K)`
pub(super) fn builtin_cast(cx: &Linter<'_>, cast: &Cast) -> Option<Finding> {
    check_cast(cx, &cast.value, cx.class.resolve(&cast.ty), cast.span)
}

/// `Lamp(A)`, `vector(R)`, `EGear(N)`
pub(super) fn named_cast<'a>(cx: &Linter<'a>, call: &Call, to: Ty<'a>) -> Option<Finding> {
    check_cast(cx, call.arguments.first()?, to, call.span)
}

fn check_cast<'a>(cx: &Linter<'a>, value: &Expr, to: Ty<'a>, span: Span) -> Option<Finding> {
    let from = cx.analysis.type_of(value);
    let is_plain = |class: ClassRef<'_>| class.given().is_some_and(|own| !own.is_interface());
    let is_needless = match (fit(from, to, cx.dialect), from.kind, to.kind) {
        (Fit::Never, ..) => false,
        // To the compiler, `E.EnumCount` is a byte.
        _ if value.last_word().is_some_and(|word| word.text == "EnumCount") => return None,
        (Fit::Exact, Kind::Builtin(_), _) => true,
        (Fit::Exact | Fit::Upward(_), Kind::Object(own), Kind::Object(other))
            if is_plain(own) && is_plain(other) =>
        {
            true
        }
        _ => return None,
    };
    let finding = if is_needless {
        let message =
            format!("{} needs no cast to {}, and the compiler refuses one", shown(from), shown(to));
        Finding::new(Code::NeedlessCast, span, message).label("needless").help("remove the cast")
    } else {
        let is_class = from.is_reference() && to.is_reference();
        let help = if is_class {
            "neither class extends the other"
        } else {
            "the language has no such conversion"
        };
        let message = format!("{} cannot be cast to {}", shown(from), shown(to));
        let finding = Finding::new(Code::ImpossibleCast, span, message)
            .label("this cannot succeed")
            .help(help);
        match fit(from, to, Dialect::Ue3) {
            Fit::Never => finding,
            _ => {
                let finding = cx.unless_227(finding.level_in(Dialect::Ue3, Level::Inapplicable));
                cx.unless_string_to_name(finding.help("only UE3 has this cast"))
            }
        }
    };
    Some(cx.analysis.named_by(value).into_iter().fold(finding, declared_here))
}
