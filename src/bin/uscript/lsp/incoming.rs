//! Tells what a frame holds.

use lsp_server::{ErrorCode, Message, ResponseError};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::frames::Frame;

/// A frame that is no message. The id is null unless it has one.
pub struct Malformed {
    pub id: Value,
    pub error: ResponseError,
}

pub fn decode(frame: Frame) -> Result<Message, Malformed> {
    let unparsed =
        |reason: String| Malformed { id: Value::Null, error: error(ErrorCode::ParseError, reason) };
    let body = frame.map_err(|reason| unparsed(reason.to_owned()))?;
    let value: Value = serde_json::from_slice(&body)
        .map_err(|reason| unparsed(format!("invalid JSON: {reason}")))?;
    let id =
        value.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
    message(value)
        .map_err(|reason| Malformed { id, error: error(ErrorCode::InvalidRequest, reason) })
}

/// Goes by the keys, since `Message` would take a request with a bad id or method for another kind.
fn message(value: Value) -> Result<Message, String> {
    let has = |key: &str| value.get(key).is_some();
    let message = match (has("method"), has("id")) {
        (true, true) => serde_json::from_value(value).map(Message::Request),
        (true, false) => serde_json::from_value(value).map(Message::Notification),
        (false, true) if has("result") || has("error") => {
            serde_json::from_value(value).map(Message::Response)
        }
        (false, _) => return Err("a request is an object with a method".to_owned()),
    };
    message.map_err(|reason| format!("invalid request: {reason}"))
}

pub fn params<P: DeserializeOwned>(params: Value) -> Result<P, ResponseError> {
    serde_json::from_value(params)
        .map_err(|reason| error(ErrorCode::InvalidParams, format!("invalid params: {reason}")))
}

pub fn error(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}
