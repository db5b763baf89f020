//! Keeps the nodes in `docs/schemas/parse.schema.json` equal to the tree's types. The definitions
//! there that start with a small letter are written by hand.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::{File, LiteralValue, Name};
use crate::source::{RawText, Span};

macro_rules! schemas {
    ($($ty:ident $schema:tt)*) => {$(
        impl JsonSchema for $ty {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($ty).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Name { "type": "string" }
    RawText { "type": "string" }
    Span { "$ref": "#/$defs/span" }
    LiteralValue { "$ref": "#/$defs/literal" }
}

#[test]
fn the_schema_of_parse_has_every_node() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/schemas/parse.schema.json");
    let stored: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    generator.subschema_for::<File>();
    let mut current = stored.clone();
    let definitions = current["$defs"].as_object_mut().unwrap();
    definitions.retain(|name, _| name.starts_with(char::is_lowercase));
    definitions.extend(generator.take_definitions(true));
    // The rest of a type's documentation is about Rust.
    for description in definitions.values_mut().filter_map(|node| node.get_mut("description")) {
        *description = description.as_str().unwrap().split("\n\n").next().into();
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, format!("{current:#}\n")).unwrap();
    } else {
        assert!(stored == current, "run `UPDATE_DOCS=1 cargo test` to update {path}");
    }
}
