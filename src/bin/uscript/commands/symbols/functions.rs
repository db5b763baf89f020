//! What `uscript symbols` lists of functions and states.

use serde::Serialize;
use unrealscript::ast::{FunctionKind, LiteralValue};
use unrealscript::model::{ArrayKind, Function, Parameter, State, Symbol};

use super::about::{About, modifiers};

#[derive(Serialize)]
pub struct FunctionEntry<'m> {
    pub name: &'m str,
    kind: FunctionKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    precedence: Option<u8>,
    return_type: Option<String>,
    parameters: Vec<ParameterEntry<'m>>,
    is_const: bool,
    has_body: bool,
    overrides: Option<Version<'m>>,
    #[serde(flatten)]
    pub about: About,
}

/// Where another function of the same name is declared.
#[derive(Serialize)]
struct Version<'m> {
    class: &'m str,
    state: Option<&'m str>,
}

/// Its type, `array` and `size` are given as a variable's.
#[derive(Serialize)]
struct ParameterEntry<'m> {
    name: &'m str,
    #[serde(rename = "type")]
    ty: String,
    array: Option<ArrayKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Option<i32>>,
    modifiers: Vec<String>,
    default: Option<String>,
}

#[derive(Serialize)]
pub struct StateEntry<'m> {
    name: &'m str,
    extends: Option<String>,
    is_editable: bool,
    category: Option<&'m str>,
    ignores: Vec<&'m str>,
    labels: Vec<&'m str>,
    pub functions: Vec<FunctionEntry<'m>>,
    #[serde(flatten)]
    pub about: About,
}

impl<'m> FunctionEntry<'m> {
    pub fn new(function: Function<'m>) -> Self {
        let declared = function.declaration();
        let version = |other: Function<'m>| Version {
            class: other.class().name(),
            state: other.state().map(State::name),
        };
        Self {
            name: function.name(),
            kind: function.kind(),
            precedence: declared.precedence,
            return_type: function.return_type().map(ToString::to_string),
            parameters: function.parameters().map(|it| ParameterEntry::new(it, function)).collect(),
            is_const: declared.is_const,
            has_body: declared.body.is_some(),
            overrides: function.overridden().map(version),
            about: About::new(Symbol::Function(function)),
        }
    }
}

impl<'m> ParameterEntry<'m> {
    fn new(parameter: Parameter<'m>, function: Function<'m>) -> Self {
        let declared = parameter.declaration();
        let size =
            declared.declarator.size.as_deref().map(|size| match function.class().evaluate(size) {
                Some(LiteralValue::Int(size)) => Some(size),
                _ => None,
            });
        let element = declared.ty.element();
        Self {
            name: parameter.name(),
            ty: element.unwrap_or(&declared.ty).to_string(),
            array: size.map(|_| ArrayKind::Static).or(element.map(|_| ArrayKind::Dynamic)),
            size,
            modifiers: modifiers(&declared.modifiers),
            default: declared.default.as_ref().map(|value| value.signature()),
        }
    }
}

impl<'m> StateEntry<'m> {
    pub fn new(state: State<'m>) -> Self {
        let declared = state.declaration();
        Self {
            name: state.name(),
            extends: declared.extends.as_ref().map(ToString::to_string),
            is_editable: declared.is_editable,
            category: declared.category.as_ref().map(|name| name.text.as_str()),
            ignores: state.ignored().map(|name| name.text.as_str()).collect(),
            labels: state.labels().iter().map(|label| label.text.as_str()).collect(),
            functions: state.functions().map(FunctionEntry::new).collect(),
            about: About::new(Symbol::State(state)),
        }
    }
}
