//! `uscript lsp`: the language server. It answers one message at a time, in order.
//!
//! `frames`, `incoming` and `client` carry the messages, and `server` routes them. `workspace` and
//! `group` hold the classes, and `editor` lays the open `document`s over them. The rest are features.

mod client;
mod cursor;
mod definition;
mod diagnostics;
mod document;
mod editor;
mod frames;
mod group;
mod hover;
mod incoming;
mod markdown;
mod outline;
mod paths;
mod positions;
mod search;
mod server;
mod workspace;

use std::io;
use std::ops::ControlFlow;

use crate::args::Shared;
use crate::output::{Failure, Outcome};
use server::Server;

pub fn run(shared: &Shared) -> Result<Outcome, Failure> {
    let mut server = Server::new(shared.clone());
    let mut input = io::stdin().lock();
    let unreadable = |error| Failure::new(format!("cannot read standard input: {error}"));
    while let Some(frame) = frames::read(&mut input).map_err(unreadable)? {
        if server.receive(incoming::decode(frame)) == ControlFlow::Break(()) {
            break;
        }
    }
    // The protocol asks for status 1 if the end comes without a `shutdown`.
    let outcome = Outcome::of(!server.is_shut_down());
    // The system frees a whole game's model faster than dropping it does.
    std::mem::forget(server);
    Ok(outcome)
}
