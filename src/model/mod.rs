//! What declarations mean across classes: types, signatures, states, ordinals, constants, array
//! sizes and starting contents.
//!
//! A [`Model`] comes from a [`Project`](crate::Project), over anything from one file to a whole
//! game. What the given files cannot settle is `None`, never a guess.
//!
//! ```
//! use unrealscript::Checker;
//!
//! let project = Checker::default().check([
//!     "class Light; enum EMode { MODE_Off, MODE_On }; var array<name> Tags;",
//!     "class Lamp extends Light; var int Watts[MODE_MAX];",
//! ]);
//! let lamp = project.model().class("Lamp").unwrap();
//! assert_eq!(lamp.var("Watts").unwrap().size(), Some(2));
//! ```

// The model is built from class data, and never looks at code. It may import `limits`,
// `source`, `syntax` with its `ast`, `package`, `install` and `decl`.

// What a model stores.
mod array;
mod configs;
mod hierarchy;
mod inherited;
mod intrinsic;
mod lookup;
mod slots;
mod spelling;
mod store;

// Its handles and types.
mod handles;
mod triple;
mod ty;

// Their methods. `scope` has the rules of lookup.
mod access;
mod ancestry;
mod arguments;
mod class;
mod enums;
mod functions;
mod members;
#[cfg(feature = "packages")]
mod objects;
mod resolve_type;
mod scope;
mod search;
mod sections;
mod symbol;

pub use array::{ArrayKind, DynamicArray, Value};
pub use handles::{Class, Const, Enum, EnumValue, Function, Parameter, State, Struct, Symbol, Var};
pub(crate) use inherited::Inherited;
pub(crate) use intrinsic::Intrinsic;
pub(crate) use lookup::Lookup;
#[cfg(feature = "packages")]
pub(crate) use objects::{Answer, Objects, Wanted};
pub(crate) use scope::{Place, Scope};
pub(crate) use slots::{Origin, Part, Parts, Slot, Slots, SubobjectSlots};
pub(crate) use store::Entry;
pub use store::Model;
pub(crate) use triple::Triple;
pub use ty::Ty;
pub(crate) use ty::{ClassRef, Kind};
