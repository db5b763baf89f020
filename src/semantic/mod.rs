//! What code means.

mod constant;
mod contents;
