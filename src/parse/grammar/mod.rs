//! The language, a file per area. Each rule stands under a sample of what it reads.

pub mod class;
pub mod constants;
pub mod control_flow;
pub mod declarations;
pub mod default_values;
pub mod defaults;
pub mod enums;
pub mod expressions;
pub mod fragments;
pub mod functions;
pub mod literals;
pub mod metadata;
pub mod modifiers;
pub mod operands;
pub mod replication;
pub mod statements;
pub mod states;
pub mod structs;
pub mod text;
pub mod types;
pub mod variables;

pub use super::validate::literals::non_literal_component;
pub use default_values::lone_value;
pub use defaults::entries_again;
pub use defaults::index_too_large;

/// An entry point: it reads all of its input, and cannot fail.
pub type Rule<T> = for<'a> fn(super::kit::Tokens<'a>) -> T;
