//! Decodes a file's bytes to text, and encodes text back to the same bytes.

use encoding_rs::{UTF_8, UTF_16LE, WINDOWS_1252};

/// How a file's bytes stand for its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8, which plain ASCII also is.
    Utf8,
    /// Any other 8-bit text. Each byte maps to one character and back, so no code page loses data.
    Windows1252,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

impl Encoding {
    /// The encoding's standard name: `utf-8`, `windows-1252`, `utf-16le` or `utf-16be`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Windows1252 => "windows-1252",
            Self::Utf16Le => "utf-16le",
            Self::Utf16Be => "utf-16be",
        }
    }
}

/// Gives the text, its encoding, and whether a byte order mark led it. UTF-16 needs the mark.
pub(super) fn decode(mut bytes: Vec<u8>) -> (String, Encoding, bool) {
    let (marked, mark_length) = encoding_rs::Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let has_mark = mark_length > 0;
    bytes.drain(..mark_length);
    if marked != UTF_8 {
        // A tool that appends a one-byte NUL or Ctrl-Z leaves half a unit.
        let is_odd = bytes.len() % 2 == 1;
        bytes.pop_if(|last| is_odd && matches!(last, 0 | 0x1A));
        let encoding = if marked == UTF_16LE { Encoding::Utf16Le } else { Encoding::Utf16Be };
        return (marked.decode_without_bom_handling(&bytes).0.into_owned(), encoding, has_mark);
    }
    match String::from_utf8(bytes) {
        Ok(text) => (text, Encoding::Utf8, has_mark),
        Err(error) => {
            let text = WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0;
            (text.into_owned(), Encoding::Windows1252, has_mark)
        }
    }
}

pub(super) fn encode(text: &str, encoding: Encoding, has_mark: bool) -> Option<Vec<u8>> {
    let units = has_mark.then_some(0xFEFF).into_iter().chain(text.encode_utf16());
    let mark: &[u8] = if has_mark { b"\xEF\xBB\xBF" } else { b"" };
    match encoding {
        Encoding::Utf8 => Some([mark, text.as_bytes()].concat()),
        Encoding::Windows1252 => {
            let (bytes, _, is_lossy) = WINDOWS_1252.encode(text);
            (!is_lossy).then(|| [mark, &bytes].concat())
        }
        Encoding::Utf16Le => Some(units.flat_map(u16::to_le_bytes).collect()),
        Encoding::Utf16Be => Some(units.flat_map(u16::to_be_bytes).collect()),
    }
}
