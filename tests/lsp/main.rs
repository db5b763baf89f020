//! Drives the real `uscript lsp` over standard input and output, as an editor does.

#![cfg(feature = "cli")]

mod changes;
mod editor;
mod navigation;
mod problems;
mod protocol;
mod typing;
mod workspace;
