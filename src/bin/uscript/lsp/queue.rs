//! The messages that wait. Those that came in while the server worked can make earlier ones needless.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, json};

use super::frames;
use super::incoming::{self, Incoming, Refused, error};

/// How many messages are looked at beyond the next.
const AHEAD: usize = 256;
const CHANGE: &str = "textDocument/didChange";

pub struct Queue {
    arrivals: Receiver<io::Result<Incoming>>,
    waiting: VecDeque<io::Result<Incoming>>,
}

impl Queue {
    /// Reads standard input on a thread of its own.
    pub fn start() -> io::Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(AHEAD);
        std::thread::Builder::new().spawn(move || {
            let mut input = io::stdin().lock();
            let frames = std::iter::from_fn(|| frames::read(&mut input).transpose());
            frames
                .map(|frame| frame.map(incoming::decode))
                .all(|message| sender.send(message).is_ok())
        })?;
        Ok(Self { arrivals, waiting: VecDeque::new() })
    }

    /// Gives `None` at the end of the input.
    pub fn next(&mut self) -> io::Result<Option<Incoming>> {
        let Some(first) = self.waiting.pop_front().or_else(|| self.arrivals.recv().ok()) else {
            return Ok(None);
        };
        self.waiting.extend(self.arrivals.try_iter().take(AHEAD - self.waiting.len()));
        Ok(Some(match first? {
            Ok(Message::Request(request)) => match self.why_stale(&request) {
                Some((code, reason)) => {
                    Err(Refused { id: json!(request.id), error: error(code, reason) })
                }
                None => Ok(request.into()),
            },
            Ok(Message::Notification(change)) if change.method == CHANGE => {
                Ok(self.with_next_changes(change).into())
            }
            other => other,
        }))
    }

    /// The editor has cancelled it, or has changed the text and asked again.
    fn why_stale(&self, request: &Request) -> Option<(ErrorCode, &'static str)> {
        let mut is_changed = false;
        let is_alike =
            |params: &Value| uri(params).is_some() && uri(params) == uri(&request.params);
        for later in self.waiting.iter().flatten().flatten() {
            match later {
                Message::Notification(cancel)
                    if cancel.method == "$/cancelRequest"
                        && cancel.params["id"] == json!(request.id)
                        && request.method != "initialize" =>
                {
                    return Some((ErrorCode::RequestCanceled, "cancelled"));
                }
                Message::Notification(change) => {
                    is_changed |= change.method == CHANGE && is_alike(&change.params)
                }
                Message::Request(again)
                    if is_changed && again.method == request.method && is_alike(&again.params) =>
                {
                    return Some((ErrorCode::ContentModified, "the text has changed since"));
                }
                _ => {}
            }
        }
        None
    }

    /// Edits of one document that follow each other are checked once.
    fn with_next_changes(&mut self, mut change: Notification) -> Notification {
        while let Some(Ok(Ok(Message::Notification(next)))) = self.waiting.front_mut()
            && next.method == CHANGE
            && uri(&next.params) == uri(&change.params)
            && let (Some(earlier), Some(later)) =
                (edits(&mut change.params), edits(&mut next.params))
        {
            earlier.append(later);
            change.params["textDocument"] = next.params["textDocument"].take();
            self.waiting.pop_front();
        }
        change
    }
}

fn uri(params: &Value) -> Option<&Value> {
    params.pointer("/textDocument/uri")
}

fn edits(params: &mut Value) -> Option<&mut Vec<Value>> {
    params.get_mut("contentChanges")?.as_array_mut()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken(messages: &[(Option<i32>, &str, Value)]) -> Vec<String> {
        let (sender, arrivals) = mpsc::channel();
        for (id, method, params) in messages {
            let mut message = json!({ "method": method, "params": params });
            id.iter().for_each(|id| message["id"] = json!(id));
            sender.send(Ok(incoming::decode(Ok(message.to_string().into_bytes())))).unwrap();
        }
        drop(sender);
        let mut queue = Queue { arrivals, waiting: VecDeque::new() };
        let brief = |message: Incoming| match message {
            Ok(Message::Request(request)) => format!("answer {}", request.id),
            Ok(Message::Notification(Notification { params, .. })) => {
                format!("{} {}", params["textDocument"]["version"], params["contentChanges"])
            }
            Ok(Message::Response(_)) => "response".to_owned(),
            Err(refused) => format!("{} for {}", refused.error.code, refused.id),
        };
        std::iter::from_fn(|| queue.next().unwrap()).map(brief).collect()
    }

    fn hover(id: i32, uri: &str) -> (Option<i32>, &'static str, Value) {
        (Some(id), "textDocument/hover", json!({ "textDocument": { "uri": uri } }))
    }

    fn change(version: i32, uri: &str) -> (Option<i32>, &'static str, Value) {
        (
            None,
            CHANGE,
            json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [version] }),
        )
    }

    #[test]
    fn cancelled_and_overtaken_requests_are_dropped() {
        let cancel = (None, "$/cancelRequest", json!({ "id": 2 }));
        assert_eq!(
            taken(&[
                hover(1, "a"),
                hover(2, "b"),
                hover(3, "b"),
                change(7, "a"),
                hover(4, "a"),
                hover(5, "b"),
                cancel
            ]),
            [
                "-32801 for 1",
                "-32800 for 2",
                "answer 3",
                "7 [7]",
                "answer 4",
                "answer 5",
                "null null"
            ]
        );
    }

    #[test]
    fn only_neighbouring_edits_of_one_document_are_joined() {
        assert_eq!(
            taken(&[change(1, "a"), change(2, "a"), change(3, "b"), hover(1, "b"), change(4, "b")]),
            ["2 [1,2]", "3 [3]", "answer 1", "4 [4]"]
        );
    }
}
