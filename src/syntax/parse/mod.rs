//! The parser: text to tree. It may import `limits`, `source`, `diagnostic`, `ast`, `lex` and
//! `preprocess`. Each of its folders imports only from the earlier ones:
//!
//! | Folder | Its job |
//! | --- | --- |
//! | `kit` | The input, the error and the basic combinators |
//! | `validate` | What parses, but is wrong |
//! | `recover` | What happens when the text is wrong |
//! | `grammar` | The language |
//!
//! They share `wording`, which has the messages, and `operators`, which has a class's own operators.
//! The other files run a parse from end to end.

mod operators;
mod wording;

mod kit;

mod validate;

mod recover;

mod grammar;

mod fragment;
mod kind;
mod parsed;
mod parser;
mod refusal;
mod run;
mod unparsed;
mod unreliable;

pub use fragment::Fragment;
pub(crate) use grammar::entry_points::{Content, EntryPoint};
pub use kind::TextKind;
pub(crate) use kit::Detail;
pub(crate) use operators::{Operators, is_new as is_new_operator};
pub use parsed::Parsed;
pub use parser::Parser;
pub(crate) use refusal::refusal;
pub(crate) use run::{RawParse, config_value, defaults_again, defaults_in_comment, plain_header};
pub(crate) use unparsed::UnparsedText;
pub(crate) use unreliable::{Neighbor, UnreliableRegions};
pub(crate) use validate::comments::check as check_comments;
pub(crate) use validate::licensees::{CONSTRUCTOR_ARGUMENTS, PREDEFINED_NAME, QUALIFIED_CAST};
pub(crate) use wording::{index_too_large, infinite_float, non_literal_component, wrapped_int};
