//! One parse from end to end: check the file, expand its macros, run a rule.

use super::doubts::Doubts;
use super::grammar::{default_values, defaults};
use super::kit::{Context, Detail, Mode, Tokens};
use super::operators::Operators;
use super::wording;
use crate::ast::{DefaultValue, DefaultsEntry};
use crate::diagnostic::{Finding, Findings};
use crate::limits;
use crate::preprocess::{Branches, Calls, Environment, conflicts, preprocess};
use crate::source::{Dialect, RawText, Sign, Signs, Source, Span};

/// A tree with all that was found in it, before the dialect decides what to report.
pub(crate) struct Draft<T> {
    pub tree: T,
    pub findings: Vec<Finding>,
    pub signs: Signs,
    pub calls: Calls,
    /// Whether a string would have another value before UE3.
    pub depends_on_dialect: bool,
    pub doubts: Doubts,
}

pub fn run<T>(
    source: &Source,
    environment: &Environment,
    mode: Mode<'_>,
    read: fn(Tokens<'_>) -> T,
) -> Draft<T> {
    if let Some(refusal) = refusal(source) {
        let empty = run(&Source::from(""), environment, mode, read);
        let findings = vec![refusal];
        return Draft { doubts: Doubts::new(&findings, Branches::default()), findings, ..empty };
    }
    let mut findings = Findings::default();
    let merged = conflicts::keep_first_sides(source, &mut findings);
    let source = merged.as_ref().unwrap_or(source);
    let expansion = preprocess(source, environment, mode.values() >= Dialect::Ue3, &mut findings);
    let cx = match &expansion {
        Some(new) => Context::new(&new.text, new.text.len(), Some(&new.map), mode, findings),
        None => Context::new(source.shared_text(), source.content().len(), None, mode, findings),
    };
    if let Some(span) = expansion.as_ref().and_then(|expansion| expansion.first_use) {
        cx.note(Sign::Ue3);
        cx.reports.add(wording::early_macro(span));
    }
    let tree = read(Tokens::new(&cx));
    let (signs, findings) = (cx.signs(), cx.reports.into_findings());
    let depends_on_dialect = signs.has(Sign::NewlineEscape)
        || expansion.as_ref().is_some_and(|expansion| expansion.has_changed_string);
    let (calls, branches) = expansion
        .map(|expansion| (expansion.map.into_calls(), expansion.branches))
        .unwrap_or_default();
    let doubts = Doubts::new(&findings, branches);
    let findings = findings.into_iter().map(|finding| calls.explain(finding)).collect();
    Draft { tree, findings, signs, calls, depends_on_dialect, doubts }
}

/// The one error for a file that is not parsed at all.
pub(crate) fn refusal(source: &Source) -> Option<Finding> {
    // A file is binary if this many of its first bytes hold more than a few control characters.
    const HEAD: usize = 256;
    let (size, start) = (source.span().range().len(), Span::at(source.span().start));
    if size > limits::FILE_SIZE {
        return Some(wording::file_too_large(start, limits::FILE_SIZE >> 20));
    }
    let bytes = source.content().as_bytes();
    let head = &bytes[..bytes.len().min(HEAD)];
    // Without branches, so that many bytes are tested at once.
    let is_control = |byte: u8| (byte < 32) & !(9..=13).contains(&byte) & (byte != 27);
    let controls = usize::from(head.iter().map(|&byte| u16::from(is_control(byte))).sum::<u16>());
    let is_all_nul = bytes.is_empty() && size > 4;
    (is_all_nul || controls > 8 + head.len() / 32 || memchr::memchr(0, bytes).is_some())
        .then(|| wording::binary_file(start))
}

/// Reads a config file's value, which is spelled like a default.
pub(crate) fn config_value(text: &RawText) -> DefaultValue {
    read_part(text, Dialect::Ue3, default_values::lone_value)
}

/// Reads a block of defaults again. The spans are those of the expanded text.
pub(crate) fn defaults_again(body: &RawText, dialect: Dialect) -> Vec<DefaultsEntry> {
    read_part(body, dialect, defaults::entries_again)
}

fn read_part<T>(text: &RawText, dialect: Dialect, rule: fn(&Context<'_>, Span) -> T) -> T {
    let ((whole, part), operators) = (text.place(), Operators::default());
    let mode = Mode { dialect: Some(dialect), detail: Detail::Whole, operators: &operators };
    rule(&Context::new(whole, part.end as usize, None, mode, Findings::default()), part)
}
