//! The bounds that keep any input quick and safe to read.
//!
//! Each is far above anything in shipped code. Input past one gets the diagnostic
//! [`limit-exceeded`](crate::Code::LimitExceeded). A later release may raise them.

/// The largest text that is parsed, in bytes.
pub const FILE_SIZE: usize = 32 << 20;

/// How deep brackets, statements, types and default values may nest, and how many dotted parts a type may have.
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

/// How many steps working out one array's starting contents may take: a step pads, moves or compares
/// one value. Past it the contents are unknown.
pub const CONTENTS: usize = 1 << 22;

/// How many diagnostics one file reports. Errors are kept before warnings.
pub const REPORTS: usize = 200;

/// How many diagnostics of one file a [filter](crate::Project::filtered_report) gets to see.
pub const FILTERED_REPORTS: usize = 10_000;
