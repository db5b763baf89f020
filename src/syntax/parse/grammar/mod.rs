//! The language, a file per area. Each rule stands under a sample of what it reads.
//!
//! Start with `literals`, `enums`, `types` and `variables`.
//!
//! May import what `parse` may, and its `kit`, `validate`, `recover`, `operators` and `wording`.

pub mod class;
mod constants;
mod control_flow;
mod declarations;
mod default_strings;
mod default_text;
pub mod default_values;
pub mod defaults;
mod docs;
pub mod entry_points;
mod enums;
mod expressions;
mod functions;
mod literals;
mod metadata;
mod modifiers;
mod names;
mod operands;
mod replication;
mod statements;
mod states;
mod structs;
mod text;
mod types;
mod variables;
