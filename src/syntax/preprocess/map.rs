//! The source map, which leads from the expanded text back to the user's file.

use std::cell::Cell;

use crate::diagnostic::{Finding, quoted};
use crate::source::{Segment, Source, Span};

/// Leads from offsets in expanded text back to the user's file.
#[derive(Default)]
pub(crate) struct SourceMap {
    segments: Vec<Segment>,
    calls: Calls,
    /// The grammar asks in text order, so the last answer is nearly always the next one too.
    last_used: Cell<usize>,
    /// The copied segment that was last asked for, and how far its origin lies from it.
    last_copy: Cell<(Span, u32)>,
}

/// The calls that were expanded, in text order. They outlive the map, to explain later findings.
#[derive(Debug, Clone, Default)]
pub(crate) struct Calls(Vec<Call>);

#[derive(Debug, Clone)]
pub(super) struct Call {
    pub span: Span,
    /// The macro's name in its definition, or the start of an included file.
    pub definition: Option<(Source, Span)>,
}

impl SourceMap {
    /// The map of a [`part`](Self::part).
    pub fn of(segments: &[Segment]) -> Self {
        Self { segments: segments.to_vec(), ..Self::default() }
    }

    /// The segments that a span of the expanded text touches.
    pub fn part(&self, span: Span) -> &[Segment] {
        let [first, last] =
            [span.start, span.end].map(|at| self.segments.partition_point(|it| it.start <= at));
        &self.segments[first.saturating_sub(1)..last]
    }

    pub(super) fn copied(&mut self, start: usize, origin: Span) {
        self.segments.push(Segment { start: start as u32, origin, is_copy: true });
    }

    pub(super) fn expanded(&mut self, start: usize, call: Call) {
        self.segments.push(Segment { start: start as u32, origin: call.span, is_copy: false });
        self.calls.0.push(call);
    }

    /// The part of the file that a span of expanded text came from. An empty span stays at the
    /// end of what precedes it, unless it lies inside a call.
    #[inline]
    pub fn span(&self, span: Span) -> Span {
        let (copy, shift) = self.last_copy.get();
        match copy.contains(span) && !span.is_empty() {
            true => Span::new(span.start.wrapping_add(shift), span.end.wrapping_add(shift)),
            false => self.search(span),
        }
    }

    #[inline(never)]
    fn search(&self, span: Span) -> Span {
        if !span.is_empty() {
            return Span::new(self.byte(span.start).start, self.byte(span.end - 1).end);
        }
        let after = self.byte(span.start);
        match span.start.checked_sub(1).map(|last| self.byte(last)) {
            Some(before) if before == after => before,
            Some(before) => Span::at(before.end),
            None => Span::at(after.start),
        }
    }

    fn byte(&self, offset: u32) -> Span {
        let holds = |index: usize| {
            self.segments.get(index).is_some_and(|segment| segment.start <= offset)
                && self.segments.get(index + 1).is_none_or(|next| offset < next.start)
        };
        let last = self.last_used.get();
        let near = [last, last + 1, last.saturating_sub(1), last + 2, last.saturating_sub(2)];
        self.last_used.set(near.into_iter().find(|&index| holds(index)).unwrap_or_else(|| {
            self.segments.partition_point(|segment| segment.start <= offset).saturating_sub(1)
        }));
        match self.segments.get(self.last_used.get()) {
            Some(Segment { start, origin, is_copy: true }) => {
                let next =
                    self.segments.get(self.last_used.get() + 1).map_or(u32::MAX, |it| it.start);
                let copy = Span::new(*start, next.min(start + origin.range().len() as u32));
                self.last_copy.set((copy, origin.start.wrapping_sub(*start)));
                let at = origin.start + offset.saturating_sub(*start);
                Span::new(at.min(origin.end), (at + 1).min(origin.end))
            }
            Some(call) => call.origin,
            None => Span::default(),
        }
    }

    pub fn into_calls(self) -> Calls {
        self.calls
    }
}

impl Calls {
    pub fn spans(&self) -> Vec<Span> {
        self.0.iter().map(|call| call.span).collect()
    }

    /// Adds the definition to a finding inside an expansion, and takes away a fix that would edit one.
    pub fn explain(&self, mut finding: Finding) -> Finding {
        // What belongs before a token of an expansion does not belong before the call.
        let around = self.touching(finding.span);
        finding.drop_fix_if(|edit| around.is_some() || self.touching(edit).is_some());
        match around.filter(|call| call.span.contains(finding.span)) {
            Some(Call { definition: Some((source, span)), .. }) if span.is_empty() => {
                finding.related_in(source, *span, "the text comes from this file")
            }
            Some(Call { definition: Some((source, span)), .. }) => finding.related_in(
                source,
                *span,
                format!("the macro {} is defined here", quoted(source.slice(*span))),
            ),
            _ => finding,
        }
    }

    fn touching(&self, span: Span) -> Option<&Call> {
        let first =
            self.0.partition_point(|call| call.span.end < span.start + u32::from(!span.is_empty()));
        self.0.get(first).filter(|call| call.span.start < span.end)
    }
}
