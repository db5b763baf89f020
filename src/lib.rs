//! A parser and checker for UnrealScript, the language of Unreal Engine 1, 2 and 3.
//!
//! One line parses a fragment strictly. The error is a [`miette::Diagnostic`].
//!
//! ```
//! use unrealscript::ast::{Enum, Literal, LiteralValue};
//!
//! let literal: Literal = "010".parse()?;
//! assert_eq!(literal.value, LiteralValue::Int(10));
//!
//! let gear: Enum = "enum EGear { G_Low<DisplayName=Low gear>, G_Top, };".parse()?;
//! assert_eq!(gear.values[0].display_name(), "Low gear");
//! # Ok::<(), unrealscript::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | get a tree and all its diagnostics, also from broken text | [`Parser`] |
//! | lint and model a fragment, alone or in a class's scope | [`Checker::fragment`], [`Project::fragment_in`] |
//! | parse a part of a larger text | [`Source::range`], [`Parser::prefix`] |
//! | go through a tree | [`ast::Tree`], [`ast::Visitor`] |
//! | build, change or print a tree | [`ast`], [`ast::TreeMut`], [`ToSource`] |
//! | edit or format a file, and keep the rest of it | [`Parsed::tokens`], [`apply_edits`], [`Parsed::format`], [`Source::save`] |
//! | check one file or a whole game with every lint | [`Checker`] |
//! | read a mod or a game from its folders | the module `load` |
//! | learn an expression's type, a name's declaration, or what is in scope | [`semantic`] |
//! | learn signatures, ordinals, constants, array sizes and contents | [`model`] |
//! | learn the values that a class starts with | [`model::Class::defaults`] |
//! | set a default, or add an element or an enum value | [`ide::Document::set_default`] |
//! | complete, navigate and rename, as an editor does | [`ide`] |
//! | decode a file's bytes, or find a line and column | [`Source`] |
//!
//! To read the grammar, start with its heart, four short files of nom combinators in
//! `src/syntax/parse/grammar/`: [`literals.rs`], [`enums.rs`], [`types.rs`] and [`variables.rs`].
//!
//! [`literals.rs`]: ../src/unrealscript/syntax/parse/grammar/literals.rs.html
//! [`enums.rs`]: ../src/unrealscript/syntax/parse/grammar/enums.rs.html
//! [`types.rs`]: ../src/unrealscript/syntax/parse/grammar/types.rs.html
//! [`variables.rs`]: ../src/unrealscript/syntax/parse/grammar/variables.rs.html
//!
//! The default feature `cli` builds the `uscript` command; a library user turns it off. The feature
//! `serde` makes trees, diagnostics and values `Serialize`, and trees `Deserialize` too. The feature
//! `packages` reads compiled packages (`Package`), finds an installed game (`Install`) and looks objects up. The feature
//! `render` gives a report as a string, and `load` reads folders as the command does.

// In the order of the pipeline. Each module imports only from the earlier ones.
pub mod limits;

mod source;

mod diagnostic;

mod syntax;

#[cfg(feature = "packages")]
#[cfg_attr(not(feature = "load"), allow(dead_code, reason = "a part is for the loader"))]
mod package;

#[cfg(feature = "packages")]
#[cfg_attr(not(feature = "load"), allow(dead_code, reason = "a part is for the loader"))]
mod install;

mod decl;

pub mod model;

pub mod semantic;

mod lint;

mod check;

pub mod ide;

#[cfg(feature = "load")]
pub mod load;

pub use check::{Checked, Checker, DialectOrigin, Misfit, Project, Report, Script};
pub use decl::Gap;
pub use diagnostic::{
    Code, Diagnostic, Error, Example, Fix, Label, Level, Levels, Severity, UnknownCode, apply_fixes,
};
#[cfg(feature = "packages")]
pub use install::{Install, Packages};
#[cfg(feature = "packages")]
pub use package::{Asset, Package, PackageError};
pub use source::{
    Dialect, Edit, EditError, Encoding, Position, RawText, Source, Span, UnknownDialect,
    apply_edits, escape_controls,
};
pub use syntax::ast;
pub use syntax::format::FormatStyle;
pub use syntax::parse::{Fragment, Parsed, Parser, TextKind};
pub use syntax::preprocess::{IncludeFolders, Includes};
pub use syntax::print::{PrintError, ToSource};
pub use syntax::tokens::{Token, TokenKind};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/types.md")]
struct TypesExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/tools.md")]
struct ToolsExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/defaults.md")]
struct DefaultsExamples;
