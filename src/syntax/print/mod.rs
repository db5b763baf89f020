//! The pretty-printer: turns a tree into source text, in one fixed style. The text is parsed
//! again, and must give the same tree. To keep a file's comments and layout, see `format`.
//!
//! May import `limits`, `source`, `diagnostic`, `ast`, `lex` and `parse`.

mod declarations;
mod defaults;
mod error;
mod expressions;
mod reread;
mod signature;
mod statements;
mod text;
mod types;
mod writer;

pub(crate) use defaults::default_literal;
pub use error::PrintError;

use crate::ast::Tree;
use crate::source::Dialect;
use reread::Framed;
use writer::{Print, Writer};

/// Prints a node, or a list of declarations, statements or defaults, as source text.
///
/// The text parses back to the [same](Tree::same_as) tree, apart from any parentheses and braces
/// that a built tree needed. Only doc comments and trailing comments are printed, and macros stay
/// expanded. To keep all of a file's text, use [`apply_edits`](crate::apply_edits) instead.
///
/// ```
/// use unrealscript::ast::{Builtin, Literal, Type, Var};
/// use unrealscript::{Dialect, ToSource};
///
/// let ids = Var::new(Type::array(Builtin::Int), "Ids").with_modifier("config");
/// assert_eq!(ids.to_source(Dialect::Ue2)?, "var config array<int> Ids;");
///
/// let verse = Literal::new("say \"hi\"\nand go");
/// assert_eq!(verse.to_source(Dialect::Ue3)?, r#""say \"hi\"\nand go""#);
/// assert!(verse.to_source(Dialect::Ue2).is_err());
/// # Ok::<(), unrealscript::PrintError>(())
/// ```
#[expect(private_bounds, reason = "only this crate's nodes can be printed")]
pub trait ToSource: Tree + Print + Framed {
    /// The source text, with tabs and `\n`. Fails if the dialect cannot express the tree.
    fn to_source(&self, dialect: Dialect) -> Result<String, PrintError> {
        let mut out = Writer::new(dialect);
        self.print(&mut out);
        let text = out.finish()?;
        reread::check(self, &text, dialect).map(|()| text)
    }
}

impl<T: Tree + Print + Framed + ?Sized> ToSource for T {}
