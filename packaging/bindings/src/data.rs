//! [`Data`]: an answer on its way to the other language.

use std::fmt::Write;

/// An object that lies deeper than this is written before the rest, and referred to by its number.
/// A chain of a thousand operators would otherwise overflow the stack of Python's JSON reader.
const DEEPEST: usize = 16;

pub type Fields = Vec<(&'static str, Data)>;

pub enum Data {
    Null,
    Bool(bool),
    Int(i64),
    Float(f32),
    Text(String),
    List(Vec<Data>),
    /// An instance of the package's class of this name.
    Object(&'static str, Fields),
}

/// `object!("Span", start: 1, end: 2)`
macro_rules! object {
    ($class:expr $(, $field:ident: $value:expr)* $(,)?) => {
        $crate::data::Data::Object($class, vec![$((stringify!($field), $value.into())),*])
    };
}
pub(crate) use object;

impl Data {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A line of JSON for each part, the last of which is the whole. An object has its class under
    /// `$`, and `{"$":"Part","index":0}` stands for an earlier part.
    pub fn into_json(self) -> String {
        let mut parts = Vec::new();
        add_part(self, &mut parts);
        parts.join("\n")
    }
}

fn add_part(data: Data, parts: &mut Vec<String>) {
    let mut text = String::new();
    write(data, 0, &mut text, parts);
    parts.push(text);
}

fn write(data: Data, depth: usize, out: &mut String, parts: &mut Vec<String>) {
    // Writing to a string cannot fail.
    _ = match data {
        Data::Null => out.write_str("null"),
        Data::Bool(value) => write!(out, "{value}"),
        Data::Int(number) => write!(out, "{number}"),
        // JSON has no infinity, but both readers make one of a number that is too large.
        Data::Float(number) if number.is_infinite() => write!(out, "{}e999", number.signum()),
        Data::Float(number) => out.write_str(&json(&number)),
        Data::Text(text) => out.write_str(&json(&text)),
        Data::Object(..) if depth > DEEPEST => {
            add_part(data, parts);
            write!(out, r#"{{"$":"Part","index":{}}}"#, parts.len() - 1)
        }
        Data::List(items) => {
            out.push('[');
            for (place, item) in items.into_iter().enumerate() {
                out.extend((place > 0).then_some(','));
                write(item, depth + 1, out, parts);
            }
            out.write_char(']')
        }
        Data::Object(class, fields) => {
            out.extend([r#"{"$":""#, class, "\""]);
            for (name, value) in fields {
                out.extend([",\"", name, "\":"]);
                write(value, depth + 1, out, parts);
            }
            out.write_char('}')
        }
    };
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

macro_rules! conversions {
    ($($from:ty => $variant:ident,)*) => {$(
        impl From<$from> for Data {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! { bool => Bool, i32 => Int, u32 => Int, &str => Text, String => Text, }

impl<T: Into<Data>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
