//! Class data: what one class declares, lowered once from its syntax tree.
//!
//! Class data is the model's only input. It keeps every declaration without its code, and says
//! nothing about other classes, so that many models can share it and an edit replaces one class.
//! May import `limits`, `source`, `diagnostic` and `syntax` with its `ast`.

mod class;
mod defaults;
mod docs;
mod flags;
mod gap;
mod lower;
mod names;
mod provider;

pub(crate) use class::{
    ClassData, ConstData, EnumData, FunctionData, StateData, StructData, Typed, VarData,
    implicit_max,
};
pub(crate) use docs::Documented;
pub(crate) use flags::Flag;
pub use gap::Gap;
pub(crate) use gap::Gaps;
pub(crate) use names::{Declarer, Kinds, NameIndex, Slot, equal_range};
pub(crate) use provider::{IMPLICIT_VALUE, LISTED, Lazy, Lister, Provider, name_hash};
