//! `uscript lsp`: the language server. It answers one message at a time, in order.
//!
//! `frames`, `incoming`, `queue` and `client` carry the messages, and `server` routes them. `editor`
//! lays the open `document`s over the workspace and publishes their `diagnostics`. `features`
//! translates between requests and the library's `ide`, through a `view` of one file.

mod client;
mod diagnostics;
mod document;
mod editor;
mod features;
mod frames;
mod incoming;
mod markup;
mod offers;
mod paths;
mod positions;
mod queue;
mod server;
mod view;

use std::ops::ControlFlow;

use crate::args::Shared;
use crate::output::{Failure, Outcome};
use queue::Queue;
use server::Server;

pub fn run(shared: &Shared) -> Result<Outcome, Failure> {
    let unreadable = |error| Failure::new(format!("cannot read standard input: {error}"));
    let (mut server, mut queue) = (Server::new(shared), Queue::start().map_err(unreadable)?);
    while let Some(message) = queue.next().map_err(unreadable)? {
        if server.receive(message) == ControlFlow::Break(()) {
            break;
        }
    }
    // The protocol asks for status 1 if the end comes without a `shutdown`.
    let outcome = Outcome::of(!server.is_shut_down());
    // The system frees a whole game's model faster than dropping it does.
    std::mem::forget(server);
    Ok(outcome)
}
