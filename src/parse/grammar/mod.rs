//! The language, a file per area. Each rule stands under a sample of what it reads.

mod class;
mod constants;
mod control_flow;
mod declarations;
mod default_values;
mod defaults;
mod enums;
mod expressions;
pub(super) mod fragments;
mod functions;
mod habits;
mod literals;
mod metadata;
mod modifiers;
mod operands;
mod placement;
mod replication;
mod spelling;
mod statements;
mod states;
mod structs;
mod text;
mod types;
mod variables;

pub(super) use default_values::lone_value;
pub(super) use defaults::entries_again;
pub(crate) use defaults::index_too_large;
pub(crate) use spelling::non_literal_component;

/// An entry point: it reads all of its input, and cannot fail.
pub(super) type Rule<T> = for<'a> fn(super::kit::Tokens<'a>) -> T;
