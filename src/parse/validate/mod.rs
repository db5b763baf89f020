//! What parses, but is wrong.

pub mod literals;
pub mod placement;
