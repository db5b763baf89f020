//! Names, which compare without regard to case, and the nodes that are made of them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use compact_str::CompactString;

use crate::source::Span;

/// An identifier or the value of a name literal. It keeps its spelling, and compares and hashes
/// without regard to case, also against `str`.
///
/// ```
/// use unrealscript::ast::Name;
///
/// assert_eq!(Name::new("LOBBY"), Name::new("Lobby"));
/// assert!(Name::new("") == "None");
/// ```
#[derive(Clone)]
pub struct Name(CompactString);

impl Name {
    /// The name with this spelling. The empty name is `None`.
    #[inline]
    pub fn new(text: &str) -> Self {
        Self(CompactString::new(if text.is_empty() { "None" } else { text }))
    }

    /// The first `length` bytes of a text, which are some. A copy of fixed size needs no call.
    #[inline(always)]
    pub(crate) fn at_start_of(text: &str, length: usize) -> Self {
        const INLINE: usize = size_of::<CompactString>() - 1;
        let Some(head) = text.get(..INLINE).filter(|_| (1..=INLINE).contains(&length)) else {
            return Self::new(&text[..length]);
        };
        let mut name = CompactString::new(head);
        name.truncate(length);
        Self(name)
    }

    /// The name as it was spelled.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl Eq for Name {}

impl PartialEq for Name {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.as_bytes(), other.as_bytes());
        // Most names differ in length, and most equal ones have one spelling.
        a.len() == b.len() && (a.len() <= 16 && ends(a) == ends(b) || a.eq_ignore_ascii_case(b))
    }
}

impl PartialEq<str> for Name {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.as_bytes().eq_ignore_ascii_case(other.as_bytes())
    }
}

impl PartialEq<&str> for Name {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl Hash for Name {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Setting this bit in each byte folds case eight letters at a time.
        const LOWER_CASE: u128 = u128::from_ne_bytes([0x20; 16]);
        let mut rest = self.as_bytes();
        while let Some((head, tail @ [_, ..])) = rest.split_first_chunk() {
            state.write_u128(u128::from_ne_bytes(*head) | LOWER_CASE);
            rest = tail;
        }
        state.write_u128(ends(rest) | LOWER_CASE);
    }
}

/// The first and the last bytes of a text, without a loop. With its length they settle a text of up to 16 bytes.
#[inline(always)]
fn ends(bytes: &[u8]) -> u128 {
    let [first, last] = if let Some((first, last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        [*first, *last].map(u64::from_ne_bytes)
    } else if let Some((first, last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        [*first, *last].map(|piece| u32::from_ne_bytes(piece).into())
    } else if let ([first, ..], [.., last]) = (bytes, bytes) {
        [u64::from(*first) << 8 | u64::from(bytes[bytes.len() / 2]), u64::from(*last)]
    } else {
        [0; 2]
    };
    u128::from(first) << 64 | u128::from(last)
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

tree_types! {
    /// `Watts`: a word where it is written. An unknown macro in its place keeps its backtick.
    pub struct Ident {
        /// The whole node.
        pub span: Span,
        /// The word.
        pub text: Name,
    }

    /// `Slot` or `Crate.Slot`: the name of a type, perhaps with its class or package.
    pub struct Path {
        /// The whole node.
        pub span: Span,
        /// The parts before the last dot.
        pub qualifiers: Vec<Ident>,
        /// The last part.
        pub name: Ident,
    }
}

impl Ident {
    /// Whether this stands for a macro that was not found.
    #[inline]
    pub fn is_macro(&self) -> bool {
        self.text.contains('`')
    }
}

impl Path {
    /// The class or package right before the name.
    pub(crate) fn qualifier(&self) -> Option<&str> {
        self.qualifiers.last().map(|part| part.text.as_str())
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.qualifiers.iter().try_for_each(|part| write!(f, "{part}."))?;
        write!(f, "{}", self.name)
    }
}
