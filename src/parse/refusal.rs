//! Files that are not parsed at all.

use super::wording;
use crate::diagnostic::Finding;
use crate::limits;
use crate::source::{Source, Span};

/// The one error for a file that is too large, or no text.
pub(crate) fn refusal(source: &Source) -> Option<Finding> {
    let (size, start) = (source.span().range().len(), Span::at(source.span().start));
    if size > limits::FILE_SIZE {
        return Some(wording::file_too_large(start, limits::FILE_SIZE >> 20));
    }
    let bytes = source.content().as_bytes();
    let is_all_nul = bytes.is_empty() && size > 4;
    (is_all_nul || is_binary(bytes) && !has_bytes_only_in_defaults(bytes))
        .then(|| wording::binary_file(start))
}

/// The warning for the first NUL of a script that was not refused.
pub(super) fn raw_bytes(source: &Source) -> Option<Finding> {
    let at = source.span().start + memchr::memchr(0, source.content().as_bytes())? as u32;
    Some(wording::raw_bytes(Span::new(at, at + 1)))
}

/// Whether there is a NUL, or more than a few control characters among the first bytes.
fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(256)];
    controls(head) > 8 + head.len() / 32 || memchr::memchr(0, bytes).is_some()
}

/// Exporters write native data as it is.
#[cold]
fn has_bytes_only_in_defaults(bytes: &[u8]) -> bool {
    const KEYWORD: &[u8] = b"defaultproperties";
    let start = bytes.windows(KEYWORD.len()).position(|word| word.eq_ignore_ascii_case(KEYWORD));
    start.is_some_and(|start| {
        !is_binary(&bytes[..start]) && controls(bytes) <= 256 + bytes.len() / 32
    })
}

fn controls(bytes: &[u8]) -> usize {
    // Without branches, so that many bytes are tested at once.
    let is_control = |byte: u8| (byte < 32) & !(9..=13).contains(&byte) & (byte != 27);
    bytes.iter().map(|&byte| u32::from(is_control(byte))).sum::<u32>() as usize
}
