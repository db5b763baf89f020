//! What code means: the declaration that each name refers to, and the type of each expression.
//!
//! An [`Analysis`] comes from [`Project::analyze`](crate::Project::analyze) or, for a fragment,
//! from [`Checked::analysis`](crate::Checked::analysis).
//!
//! ```
//! use unrealscript::ast::{Expr, Node, Tree};
//! use unrealscript::{Checker, Source};
//!
//! let lamp = Source::from("class Lamp; var float Watts; function Dim(Lamp Next) { Watts = Next.Watts; }");
//! let project = Checker::default().check([&lamp]);
//! let parsed = project.parse(&lamp);
//! let analysis = project.analyze(&parsed).unwrap();
//!
//! let Some(Node::Assignment(copy)) = parsed.tree().descendants().find(|node| node.kind() == "Assignment")
//! else { panic!() };
//! assert_eq!(analysis.type_of(&copy.value).to_string(), "float");
//!
//! let Expr::Member(access) = &copy.value else { panic!() };
//! let declared = analysis.target_of(&access.member).unwrap();
//! assert_eq!((declared.name(), declared.span().start), ("Watts", 22));
//! ```

// May import `limits`, `source`, `syntax` with its `ast`, `package`, `decl` and `model`.

mod analysis;
mod constant;
mod convert;
mod defaults;
pub(crate) mod flow;
pub(crate) mod import;
mod node_map;
mod overload;
mod places;
pub(crate) mod quoted;
mod records;
mod resolve;
mod target;

pub use analysis::Analysis;
pub(crate) use analysis::Body;
pub(crate) use constant::Stop;
pub(crate) use convert::{Fit, fit};
pub(crate) use defaults::print_value;
pub use defaults::{ObjectDefaults, Setting, ValueOrigin};
pub(crate) use places::is_self;
pub(crate) use records::{ArrayMethod, Callee, Conversion, Miss, Site, Sought};
pub(crate) use resolve::{is_named_like_enum, type_of_literal};
pub use target::{Local, Target};
