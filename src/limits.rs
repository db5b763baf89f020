//! The bounds that keep any input quick and safe to read.
//!
//! Each is far above anything in shipped code. Input past one gets the diagnostic
//! [`limit-exceeded`](crate::Code::LimitExceeded): an error if the text cannot be read, and a note
//! if only a name or a type stays unchecked. A later release may raise the bounds.

/// The largest text that is parsed, in bytes.
pub const FILE_SIZE: usize = 32 << 20;

/// How deep brackets, statements, types and default values may nest, and how many dotted parts a type may have.
///
/// A lookup also follows this many parents of a struct or a state, outer classes, imported classes,
/// and ancestors whose subobject a class may edit. The ancestors of a class are not bounded.
pub const NESTING: usize = 64;

/// The longest word in code, in bytes.
pub const WORD: usize = 1024;

/// How many operators, calls, indexes and member accesses one expression may hold.
pub const CHAIN: usize = 1000;

/// How many bytes the macros and includes of one file may read and write in all.
pub const MACRO_EXPANSION: usize = 16 << 20;

/// How deep macro calls may nest.
pub const MACRO_DEPTH: usize = 64;

/// How deep includes may nest.
pub const INCLUDE_DEPTH: usize = 16;

/// The largest array index in defaults and config files.
pub const ARRAY_INDEX: usize = 1_048_575;

/// How many steps the defaults of a class and its ancestors may take: a step pads, copies, moves or
/// compares one value. Past it, each further large array or struct is unknown.
pub const CONTENTS: usize = 1 << 22;

/// How many declarations of one operator or `overloaded` function are compared for one use.
pub const OVERLOADS: usize = 256;

/// How many states or labels of one name are searched for one that a subclass adds.
pub const NAMESAKES: usize = 2048;

/// How many new operators a class and its parents may declare.
pub const OPERATORS: usize = 1024;

/// How many parameters a function may have if a call names one of them.
pub const PARAMETERS: usize = 256;

/// How many structs inside a struct, at any depth, are searched for the struct itself.
pub const STRUCT_PARTS: usize = 256;

/// How many names and operators are followed to work out one constant.
pub const CONSTANT_STEPS: u32 = 128;

/// How many locals and tested objects of one function the rules about its paths follow.
pub const FLOW_VARIABLES: usize = 128;

/// How long a chain of operators or members those rules follow. They pass over a function with a longer one.
pub const FLOW_DEPTH: usize = 128;

/// How many bytes of a declaration's comments are read for its description.
pub const DESCRIPTION: usize = 64 << 10;

/// How many diagnostics one file reports. Errors are kept before warnings.
pub const REPORTS: usize = 200;

/// How many diagnostics of one file a [filter](crate::Project::filtered_report) gets to see.
pub const FILTERED_REPORTS: usize = 10_000;

/// How many names, imports or exports a compiled package may have.
pub const PACKAGE_ENTRIES: u32 = 1 << 20;

/// How many bytes may be read, expanded and written for the tables of a compiled package, and again
/// for its classes. Its other objects are never read, and may have any size.
pub const PACKAGE_BYTES: u64 = 512 << 20;

/// [`PACKAGE_BYTES`] as a multiple of the file's size, so that a small file cannot claim much.
pub const PACKAGE_EXPANSION: u64 = 64;

/// How many bytes of names in one `var` share a comment. The names further from it have none.
pub const SHARED_COMMENT: usize = 512;
