//! The syntax tree. Every node has a [`Span`](crate::Span), and shows the syntax it stands for.
//!
//! One tree serves all three generations. Nodes and enums are `#[non_exhaustive]`, so match them
//! with `..` and a `_` arm. To go through a whole tree, see [`Tree`], and to change one,
//! [`TreeMut`].
//!
//! Each node has a `new` for the parts that it must have, and public fields for the rest. A built
//! node's span is empty. A node converts with `into()` to the enum that holds it, such as [`Expr`].

// May import `limits` and `source`.

/// Adds the derives that all tree types have. An enum serialises with its variant as `"node"`.
macro_rules! tree_types {
    () => {};
    ($(#[$attribute:meta])* pub struct $name:ident $body:tt $($rest:tt)*) => {
        #[derive(Debug, Clone, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(all(test, feature = "serde"), derive(schemars::JsonSchema))]
        #[non_exhaustive]
        $(#[$attribute])*
        pub struct $name $body
        tree_types!($($rest)*);
    };
    ($(#[$attribute:meta])* pub enum $name:ident $body:tt $($rest:tt)*) => {
        #[derive(Debug, Clone, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(tag = "node", rename_all = "snake_case"))]
        #[cfg_attr(all(test, feature = "serde"), derive(schemars::JsonSchema))]
        #[non_exhaustive]
        $(#[$attribute])*
        pub enum $name $body
        tree_types!($($rest)*);
    };
}

/// Adds the derives for an enum of keywords, which serialises as a string.
macro_rules! keyword_types {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        #[cfg_attr(all(test, feature = "serde"), derive(schemars::JsonSchema))]
        #[non_exhaustive]
        $item
    )*};
}

/// `Node Node: { methods }` gives each of several nodes the same methods.
macro_rules! shared_methods {
    ($($node:ident)*: $methods:tt) => { $(impl $node $methods)* };
}

/// The keyword that a variant of a `keyword_types!` enum stands for: `return` for `Return`.
pub(crate) fn spelling(keyword: impl std::fmt::Debug) -> String {
    format!("{keyword:?}").to_ascii_lowercase()
}

mod build;
mod compare;
mod declarations;
mod defaults;
mod enums;
mod expressions;
mod functions;
#[cfg(feature = "serde")]
mod json;
mod literals;
mod name;
mod node;
mod outline;
mod precedence;
#[cfg(all(test, feature = "serde"))]
mod schema;
mod statements;
mod text;
mod tree;
mod types;
mod visit;

pub(crate) use compare::{Likeness, difference};
pub use declarations::*;
pub use defaults::*;
pub use enums::*;
pub use expressions::*;
pub use functions::*;
pub use literals::*;
pub use name::*;
pub use node::{Node, NodeMut};
pub(crate) use precedence::*;
pub use statements::*;
pub use text::*;
pub(crate) use tree::roots_of;
pub use tree::{Tree, TreeMut};
pub use types::*;
pub use visit::{Descendants, Visitor, VisitorMut, Walk};
