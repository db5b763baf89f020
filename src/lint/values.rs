//! Puts into words what the importer drops or garbles of the values in defaults and config files.

use super::linter::Linter;
use super::wording::shown;
use super::{arrays, conversions, enums, overrides};
use crate::ast::{self, Builtin, DefaultValue, Name};
use crate::diagnostic::{Code, Finding, Level, findings, quoted};
use crate::model::{Const, Kind, Symbol};
use crate::semantic::import::{Destination, Fault, Malformed, Problem, Unfit};
use crate::semantic::quoted::holds_class;
use crate::source::{Games, Span};
use crate::syntax::parse::{infinite_float, wrapped_int};

pub(super) fn check(cx: &mut Linter<'_>) {
    for &(value, to) in &cx.analysis.default_references {
        #[cfg(feature = "packages")]
        super::objects::check_default(cx, value, to.ty);
        cx.report(handler(cx, value, to));
        let is_class = || to.key.is_some_and(|key| holds_class(key.name()));
        value
            .literal()
            .into_iter()
            .for_each(|text| super::quoted::check_text(cx, text, value.span, is_class));
    }
    for &problem in &cx.analysis.import_problems {
        // These hold however the code around them is meant.
        let is_sure = matches!(
            problem.fault,
            Fault::NoEnumValue { .. }
                | Fault::EarlyMax(..)
                | Fault::EarlyConstant(Some(_))
                | Fault::OutOfBounds(_)
        );
        match is_sure {
            true if cx.findings.len() < 20 * cx.options.levels.most_reports => {
                cx.findings.extend(finding_of(cx, problem))
            }
            false if cx.has_room() => cx.report(finding_of(cx, problem)),
            _ => {}
        }
    }
}

fn finding_of(cx: &Linter<'_>, Problem { span, to, fault }: Problem<'_>) -> Option<Finding> {
    let name = || quoted(to.key.map_or("the member", Symbol::name));
    let finding = match fault {
        // The parser has reported the text after the value.
        Fault::Unfit(value, _) if value.junk.is_some() => return None,
        Fault::Unfit(index, Unfit::Index) => no_index(span, quoted(&*index.raw)),
        Fault::Unfit(value, unfit) => unfit_value(cx, value, to, unfit),
        Fault::UnseenWord(value) if cx.options.is_complete => {
            unfit_value(cx, value, to, Unfit::Number)
        }
        Fault::UnseenWord(_) => return None,
        Fault::CutNumber(written, read) => {
            let is_float = to.ty.builtin() == Some(Builtin::Float);
            let help =
                if is_float { "write one number, with a dot" } else { "write a whole number" };
            return Some(partly_read(span, name(), shown(to.ty), quoted(written), read).help(help));
        }
        Fault::ByteOutOfRange(number) => conversions::byte_out_of_range(number, span)?,
        Fault::TooLarge(written, Some(kept)) => {
            return Some(wrapped_int(span, quoted(written), kept));
        }
        Fault::TooLarge(written, None) => return Some(infinite_float(span, quoted(written))),
        // Shipped code has dozens.
        Fault::LostFraction(kept) => lost_fraction(span, name(), shown(to.ty), kept).off(),
        Fault::EarlyConstant(constant) => return Some(early_constant(span, constant)),
        Fault::EarlyNamedIndex(number) => {
            return Some(named_index(span, number).fine_in(Games::UNREAL_227));
        }
        Fault::NoEnumValue { declared, word, may_be_constant } => {
            let is_meant = !may_be_constant || enums::resembles_value(declared, word);
            return is_meant.then(|| enums::unknown_value(declared, word, span));
        }
        Fault::EarlyMax(declared, word) => {
            return Some(enums::max_before_ue3(span, quoted(word), declared.count()));
        }
        Fault::NumberAsEnum(meant) => {
            number_as_enum(span, quoted(meant.enumeration().name()), quoted(meant.name()))
        }
        Fault::QualifiedEnumValue(meant) => qualified_value(span, quoted(meant.name())),
        Fault::SingleQuotes(name) => {
            let meant = format!("\"{name}\"");
            single_quotes(span, quoted(meant))
        }
        Fault::UnrelatedObject { found, is_stored } => {
            let level = if is_stored { Level::Off } else { Level::Warning };
            conversions::unrelated_literal(span, shown(to.ty), shown(found)).at_most(level)
        }
        Fault::NoArray if to.var().is_some_and(|var| var.array().is_some()) => {
            no_dynamic_array(span, name())
        }
        Fault::NoArray => indexed_non_array(span, name(), quoted(format!("{}=…", to.key?.name()))),
        Fault::OutOfBounds(index) => {
            return Some(cx.failing_ue2(arrays::out_of_bounds(to.key?.into(), index, span)?));
        }
        Fault::DottedMember => dotted_member(span, quoted(format!("{}=(…)", to.key?.name()))),
        Fault::EarlyDynamicArray => early_dynamic_array(span, name()).fine_in(Games::UNREAL_227),
        Fault::BlankBeforeEquals => {
            return Some(blank_before_equals(span).fine_in(Games::UNREAL_227));
        }
        Fault::BlankAfterEquals => {
            return Some(blank_after_equals(span).fine_in(Games::UNREAL_227));
        }
        Fault::LoadedElsewhere if cx.options.is_dialect_assumed => return None,
        Fault::LoadedElsewhere => match to.var()?.is_config() {
            true => not_from_defaults(span, name(), "config", "config"),
            false => not_from_defaults(span, name(), "localized", "localisation"),
        },
        Fault::Malformed(slip) => return Some(malformed(cx, span, slip)),
    };
    Some(to.key.into_iter().fold(finding, Finding::declared_here))
}

fn unfit_value(
    cx: &Linter<'_>,
    value: &DefaultValue,
    to: Destination<'_>,
    unfit: Unfit,
) -> Finding {
    let advice = match unfit {
        Unfit::Truth => "write `True` or `False`",
        Unfit::Number | Unfit::Index => "write a number",
        Unfit::Decimal => "write the number in decimal",
        Unfit::Quoted => "put it in double quotes",
        Unfit::EnumValue => "write one of the enum's values",
        Unfit::Object => "write an object, or `None`",
        Unfit::Members => "write its members in parentheses, as in `(X=1,Y=2)`",
        Unfit::NamedMembers => "name each member, as in `(X=1,Y=2)`",
        Unfit::NoMembers => "only a struct takes members in parentheses",
        Unfit::OneValue => "write one value, without parentheses",
        Unfit::Elements => "give the element its index, or write all elements in parentheses",
        Unfit::Arguments => "give the operation one element; `Replace` takes two",
    };
    let result = match unfit {
        Unfit::Truth if cx.is_config => ", so it is read as `False` or not at all",
        Unfit::Number if cx.is_config => ", so it is read as 0",
        Unfit::Decimal => ", so it is read as 0",
        _ => "",
    };
    let ty = to.var().filter(|_| unfit == Unfit::Elements).map_or(to.ty, |var| var.ty());
    let name = quoted(to.key.map_or("the member", Symbol::name));
    wrong_value(value.span, quoted(&*value.raw), name, quoted(ty.to_string()), result).help(advice)
}

fn early_constant(span: Span, constant: Option<Const<'_>>) -> Finding {
    let Some(constant) = constant else {
        return enum_value_as_number(span).fine_in(Games::UNREAL_227);
    };
    let finding = constant_before_ue3(span)
        .fine_in(Games::UNREAL_227)
        .related_to(Symbol::Const(constant), "the constant is declared here");
    match constant.value() {
        Some(value) => {
            finding.help(format!("write the value itself: {}", quoted(value.to_string())))
        }
        None => finding,
    }
}

fn malformed(cx: &Linter<'_>, span: Span, slip: Malformed) -> Finding {
    let finding = match slip {
        Malformed::NoEqualsSign => no_equals_sign(span),
        Malformed::NoComma => no_comma(span),
        Malformed::SpareComma => spare_comma(span),
        Malformed::EarlyCloser => closed_early(span),
    };
    if cx.is_config { finding.with_code(Code::MalformedConfigLine) } else { finding }
}

/// `OnDim=Dimmed`. Shipped code has parameters of other classes here, so only their number counts.
fn handler(cx: &Linter<'_>, value: &DefaultValue, to: Destination<'_>) -> Option<Finding> {
    let delegate = to.key?.as_function()?;
    let function = cx.analysis.target_of_default(value)?.symbol()?.as_function()?;
    (delegate.parameters().len() != function.parameters().len()).then_some(())?;
    Some(overrides::delegate_mismatch(function, delegate, value.span)?.at_most(Level::Warning))
}

/// `var config Actor Target;`
pub(super) fn config_object(cx: &Linter<'_>, var: &ast::Var) -> Option<Finding> {
    let is_config = |word: &Name| *word == "config" || *word == "globalconfig";
    let modifier = var.modifiers.iter().find(|modifier| is_config(&modifier.name.text))?;
    let is_object = matches!(cx.class.resolve(&var.ty).kind, Kind::Object(_));
    (is_object && !cx.options.is_dialect_assumed)
        .then(|| object_in_config(modifier.span, var.ty.span()))
}

findings! {
    indexed_non_array(name, plain) InvalidDefault "{name} is no array", "it has no such element",
        "write {plain}";
    no_dynamic_array(name) InvalidDefault "{name} is a static array", "it has no such operation",
        "set each element by its index";
    no_index(index) InvalidDefault "{index} is no index", "this line is ignored",
        "write the element's number";
    dotted_member(whole) InvalidDefault "defaults cannot set a member after a dot",
        "this line is ignored", "write the member in parentheses: {whole}";
    early_dynamic_array(name) InvalidDefault "UE1 does not store single elements of the dynamic array {name}",
        "the array is left empty", "write all elements in one pair of parentheses, or use a static array";
    blank_before_equals() InvalidDefault "UE1 does not read a line with white space before its `=`",
        "this line is ignored", "remove the white space";
    blank_after_equals() InvalidDefault "UE1 takes the white space after the `=` for the value",
        "the variable does not get this", "remove the white space, or put it inside the quotes";
    constant_before_ue3() ConstInDefaults "before UE3, defaults do not know constants",
        "the variable does not get the constant's value", "write the value itself";
    enum_value_as_number() ConstInDefaults "before UE3, defaults do not read an enum's value as a number",
        "the variable gets 0", "write the number itself";
    named_index(number) ConstInDefaults "before UE3, an index in defaults must be a number",
        "this name is not looked up", "write {number}";
    wrong_value(written, name, ty, result) InvalidDefault
        "{written} is no value for {name}, which is {ty}{result}", "the variable does not get this";
    partly_read(name, ty, written, read) InvalidDefault
        "{name} is {ty}, so {written} is read as {read}", "only its start is read";
    lost_fraction(name, ty, kept) InvalidDefault "{name} is {ty}, so it loses this fraction",
        "it becomes {kept}", "write a whole number, or declare the variable as `float`";
    number_as_enum(name, value) EnumMismatch "before UE3, a number is not read as a value of {name}",
        "a number", "write {value}";
    qualified_value(value) InvalidDefault "defaults do not read an enum's name before its value",
        "this line is ignored", "write {value}";
    single_quotes(name) InvalidDefault "before UE3, defaults do not read a name in single quotes",
        "the variable gets the name `'`", "write {name}";
    no_equals_sign() InvalidDefault "this member of the struct has no `=`",
        "its value is lost", "write each member as `Name=Value`";
    no_comma() InvalidDefault "missing `,` between two members",
        "the members after this are lost", "put a `,` here";
    spare_comma() InvalidDefault "there is no member before this `,`",
        "the members after this are lost", "remove the `,`";
    closed_early() InvalidDefault "this `)` ends the struct before its last members",
        "the members after this are lost", "remove it, or add the `(` that it was meant to close";
    not_from_defaults(name, modifier, file) ConfigInDefaults
        "{name} is `{modifier}`, so UE3 does not take it from the defaults", "this line is ignored",
        "set it in the class's {file} file";
    object_in_config() ConfigObject "from UE3 on, an object variable cannot be `config`",
        "not for an object",
        "keep the object's path in a `config string`, and load it with `DynamicLoadObject`",
        ty => "this is a class";
}
