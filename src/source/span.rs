//! [`Span`]: the place of a node or a report in a text.

use std::fmt;
use std::ops::Range;

/// A half-open byte range of a [`Source`](crate::Source)'s text.
///
/// Text that a macro or an include produced has the span of the call.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The span from `start` up to `end`.
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub(crate) const fn at(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    pub(crate) fn of(range: Range<usize>) -> Self {
        Self::new(range.start as u32, range.end as u32)
    }

    /// Whether an offset lies in or at the end of one of some spans, which are in order and apart.
    pub(crate) fn any_holds(spans: &[Self], offset: u32) -> bool {
        let next = spans.partition_point(|span| span.end < offset);
        spans.get(next).is_some_and(|span| span.start <= offset)
    }

    /// Whether one of some offsets, which are in order, lies in the span or at its end.
    pub(crate) fn holds_any(self, offsets: &[u32]) -> bool {
        let first = offsets.partition_point(|&offset| offset < self.start);
        offsets.get(first).is_some_and(|&offset| offset <= self.end)
    }

    /// The smallest span that holds both.
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// Whether `other` lies wholly inside this span.
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether the span is a place between two characters.
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// The span as an index into the text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}

impl From<Span> for miette::SourceSpan {
    fn from(span: Span) -> Self {
        span.range().into()
    }
}

/// A run of expanded text, up to the start of the next, and the part of the file that it comes from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Segment {
    pub start: u32,
    pub origin: Span,
    /// Whether the text is the file's own, and no macro's.
    pub is_copy: bool,
}
