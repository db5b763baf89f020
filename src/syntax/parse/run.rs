//! One parse from end to end: check the file, expand its macros, run a rule.

use super::grammar::{class, default_values, defaults};
use super::kit::{Context, Detail, Mode, Tokens};
use super::operators::Operators;
use super::recover::safe_findings;
use super::refusal::{raw_bytes, refusal};
use super::unreliable::UnreliableRegions;
use super::validate::comments::commented_defaults;
use super::wording;
use crate::ast::{ClassHeader, DefaultValue, DefaultsEntry};
use crate::diagnostic::{Code, Finding, Findings};
use crate::limits;
use crate::source::{Dialect, RawText, Segment, Sign, Signs, Source, Span};
use crate::syntax::preprocess::{
    Branches, Calls, Environment, Flags, HashLines, Replaced, SourceMap, conflicts, preprocess,
};

/// A tree with all that was found in it, before the dialect decides what to report.
pub(crate) struct RawParse<T> {
    pub tree: T,
    pub findings: Vec<Finding>,
    pub signs: Signs,
    pub calls: Calls,
    pub replaced: Replaced,
    /// Whether another generation would give a string another value, or `new` other parts.
    pub depends_on_dialect: bool,
    pub unreliable: UnreliableRegions,
    /// What the text sets with `#define`, if it has such lines or `#if` lines.
    pub flags: Option<Flags>,
}

pub fn run<T>(
    source: &Source,
    environment: &Environment,
    mode: Mode<'_>,
    read: fn(Tokens<'_>) -> T,
) -> RawParse<T> {
    let start = Span::at(source.span().start);
    let too_many = || wording::too_many(start, "class", limits::OPERATORS, "new operators");
    if let Some(refusal) = refusal(source).or_else(|| mode.operators.is_past_limit().then(too_many))
    {
        let operators = &Operators::default();
        let empty = run(&Source::from(""), environment, Mode { operators, ..mode }, read);
        let findings = vec![refusal];
        return RawParse {
            unreliable: UnreliableRegions::new(&findings, Branches::default()),
            findings,
            ..empty
        };
    }
    let mut findings = Findings::new(mode.most_reports);
    findings.extend(raw_bytes(source));
    let merged = conflicts::keep_first_sides(source, &mut findings);
    let source = merged.as_ref().unwrap_or(source);
    let lines = HashLines::read(source, environment, &mut findings);
    let source = lines.blanked.as_ref().unwrap_or(source);
    let expansion =
        preprocess(source, &lines, environment, mode.values() >= Dialect::Ue3, &mut findings);
    let mut cx = match &expansion {
        Some(new) => Context::new(&new.text, new.text.len(), Some(&new.map), mode, findings),
        None => Context::new(source.shared_text(), source.content().len(), None, mode, findings),
    };
    (cx.directives, cx.lacks_include) = (&lines.directives, lines.branches.lacks_include);
    if lines.has_conditions {
        cx.note(Sign::Vengeance);
    }
    if let Some(span) = expansion.as_ref().and_then(|expansion| expansion.first_use) {
        cx.note(Sign::Ue3);
        cx.reports.add(wording::early_macro(span));
    }
    let tree = read(Tokens::new(&cx));
    let (signs, mut findings) = (cx.signs(), safe_findings(cx));
    // The header may stand in a branch that the real build takes.
    findings.retain(|it| it.code != Code::MissingClassHeader || lines.branches.dropped.is_empty());
    let depends_on_dialect = signs.has(Sign::Dependent)
        || expansion.as_ref().is_some_and(|expansion| expansion.has_changed_string);
    let (calls, branches) = expansion
        .map(|expansion| (expansion.map.into_calls(), expansion.branches))
        .unwrap_or_default();
    let mut branches = lines.branches.and(branches);
    let replaced = Replaced {
        calls: calls.spans(),
        lines: lines.directives.iter().map(|line| line.span).collect(),
        unread: std::mem::take(&mut branches.unread),
    };
    let unreliable = UnreliableRegions::new(&findings, branches);
    let flags = lines.has_conditions.then_some(lines.flags);
    let findings = findings.into_iter().map(|finding| calls.explain(finding)).collect();
    RawParse { tree, findings, signs, calls, replaced, depends_on_dialect, unreliable, flags }
}

/// Reads a config file's value, which is spelled like a default, and says what is malformed in it.
pub(crate) fn config_value(text: &RawText, dialect: Dialect) -> (DefaultValue, Vec<Finding>) {
    read_part(text, None, dialect, default_values::lone_value)
}

/// Reads a block of defaults again. With the block's segments, the spans are those of the file.
pub(crate) fn defaults_again(
    body: &RawText,
    segments: &[Segment],
    dialect: Dialect,
) -> Vec<DefaultsEntry> {
    let map = (!segments.is_empty()).then(|| SourceMap::of(segments));
    read_part(body, map.as_ref(), dialect, defaults::entries_again).0
}

/// The lines of a block of defaults that UE1 reads in a comment.
pub(crate) fn defaults_in_comment(source: &Source) -> Vec<DefaultsEntry> {
    let body = commented_defaults(source).and_then(|block| {
        Some(Span::new(block.start + source.slice(block).find('{')? as u32 + 1, block.end))
    });
    let read = |body| defaults_again(&RawText::new(source.shared_text(), body), &[], Dialect::Ue1);
    body.map(read).unwrap_or_default()
}

/// The header that a script starts with, if it is sound and has no macro.
pub(crate) fn plain_header(source: &Source) -> Option<ClassHeader> {
    let text = RawText::new(source.shared_text(), Span::of(0..source.content().len()));
    let read = |cx: &Context<'_>, _| {
        class::header(Tokens::new(cx))
            .ok()
            .map(|(_, header)| header)
            .filter(|_| Tokens::new(cx).is_sound())
    };
    read_part(&text, None, Dialect::Ue3, read)
        .0
        .filter(|header| !source.slice(header.span).contains('`'))
}

fn read_part<T>(
    text: &RawText,
    map: Option<&SourceMap>,
    dialect: Dialect,
    rule: fn(&Context<'_>, Span) -> T,
) -> (T, Vec<Finding>) {
    let ((whole, part), operators) = (text.place(), &Operators::default());
    let mode = Mode {
        dialect: Some(dialect),
        detail: Detail::Whole,
        operators,
        most_reports: limits::REPORTS,
    };
    let cx = Context::new(whole, part.end as usize, map, mode, Findings::default());
    (rule(&cx, part), cx.reports.into_findings())
}
