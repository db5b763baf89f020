//! Writes a value as the defaults of a generation do, so that the importer reads it back.

use super::values::{member_of, null_of};
use crate::ast::{LiteralValue, Name};
use crate::model::{ArrayKind, Triple, Value, Var};
use crate::source::Dialect;
use crate::syntax::lex::words::is_word;
use crate::syntax::print::{PrintError, default_literal};

pub(super) struct Printer {
    dialect: Dialect,
    pub text: String,
    /// The first part that has no text.
    error: Option<PrintError>,
}

/// The value of a variable or of one of its elements, as it stands after the `=`.
pub(crate) fn print_value(
    var: Option<Var<'_>>,
    value: &Value,
    dialect: Dialect,
) -> Result<String, PrintError> {
    let mut printer = Printer::new(dialect);
    printer.value(var, value);
    printer.finish()
}

impl Printer {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, text: String::new(), error: None }
    }

    pub fn finish(self) -> Result<String, PrintError> {
        self.error.map_or(Ok(self.text), Err)
    }

    /// A static array takes a line for each element.
    pub fn lines(&mut self, name: &Name, var: Option<Var<'_>>, is_element: bool, value: &Value) {
        match value {
            Value::Array(elements) if !is_element && !var.is_some_and(Var::is_dynamic) => {
                self.elements(name, var, elements, ["(", ")=", "\n"])
            }
            _ => {
                self.text.extend([name, "="]);
                self.value(var, value);
            }
        }
    }

    pub fn value(&mut self, var: Option<Var<'_>>, value: &Value) {
        match value {
            Value::Literal(literal) => match Triple::split(literal) {
                Some(parts) => self.members(None, &parts.map(|(k, v)| (k.into(), v.into()))),
                None => self.literal(literal),
            },
            Value::Struct(members) => self.members(var, members),
            Value::Array(elements) => {
                self.text.push('(');
                for (place, element) in elements.iter().enumerate() {
                    self.text.extend((place > 0).then_some(','));
                    self.value(var, element);
                }
                self.text.push(')');
            }
            Value::Unknown => {
                self.text.push('?');
                self.error.get_or_insert_with(|| PrintError::new("the value is unknown"));
            }
        }
    }

    fn literal(&mut self, literal: &LiteralValue) {
        let (text, error) = default_literal(literal, self.dialect);
        self.text += &text;
        self.error = self.error.take().or(error);
    }

    fn members(&mut self, var: Option<Var<'_>>, members: &[(Name, Value)]) {
        self.text.push('(');
        for (place, (name, value)) in members.iter().enumerate() {
            self.text.extend((place > 0).then_some(','));
            if !is_word(name) {
                self.error.get_or_insert_with(|| PrintError::new("a member's name is no word"));
            }
            let member = member_of(var, name);
            match (value, member.and_then(Var::array)) {
                (Value::Array(none), Some(ArrayKind::Static)) if none.is_empty() => {
                    self.elements(name, member, &[null_of(member)], ["[", "]=", ","])
                }
                (Value::Array(elements), Some(ArrayKind::Static)) => {
                    self.elements(name, member, elements, ["[", "]=", ","])
                }
                _ => {
                    self.text.extend([name, "="]);
                    self.value(member, value);
                }
            }
        }
        self.text.push(')');
    }

    /// Each element with its index.
    fn elements(
        &mut self,
        name: &Name,
        var: Option<Var<'_>>,
        elements: &[Value],
        [open, close, separator]: [&str; 3],
    ) {
        for (index, element) in elements.iter().enumerate() {
            self.text.extend((index > 0).then_some(separator));
            self.text.extend([name, open, &index.to_string(), close]);
            self.value(var, element);
        }
    }
}
