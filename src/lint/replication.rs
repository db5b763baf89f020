//! Rules about what a class replicates.

use foldhash::HashMap;

use super::linter::Linter;
use crate::ast::{Declaration, Ident, Name, ReplicationEntry};
use crate::diagnostic::{Finding, findings, quoted};
use crate::model::Symbol;
use crate::source::{Dialect, Span};

/// Only the last `replication` block is compiled.
pub(super) fn check(cx: &mut Linter<'_>, members: &[Declaration]) {
    let blocks = members.iter().filter_map(|member| match member {
        Declaration::Replication(block) => Some(block),
        _ => None,
    });
    let mut replaced = Vec::from_iter(blocks);
    let last = replaced.pop();
    for (block, last) in replaced.iter().zip(last.iter().cycle()) {
        cx.findings
            .push(replaced_block(cx.text.first_word(block.span), cx.text.first_word(last.span)));
    }
    cx.uncompiled = replaced.iter().map(|block| block.span).collect();
    let (mut names, mut is_whole) =
        (HashMap::<&Name, Span>::default(), last.is_none_or(|it| !it.is_skipped));
    for entry in last.iter().flat_map(|block| &block.entries) {
        let ReplicationEntry::Rule(rule) = entry else {
            is_whole = false;
            continue;
        };
        for name in &rule.names {
            is_whole &= !name.is_macro();
            if let Some(first) = names.insert(&name.text, name.span).filter(|_| !name.is_macro()) {
                cx.report(twice(name.span, quoted(&name.text), first));
            }
        }
    }
    if is_whole && cx.dialect >= Dialect::Ue3 {
        check_notifications(cx, &names);
    }
}

/// A block that has a mistake, or that a build may add to, may be meant to list more.
fn check_notifications(cx: &mut Linter<'_>, replicated: &HashMap<&Name, Span>) {
    let (class, whole) = (cx.class, cx.class.source().span());
    let mut silent = class
        .vars()
        .filter(|var| var.has_modifier("repnotify") && !replicated.contains_key(var.key()))
        .peekable();
    let is_open = || {
        let has_typo = cx
            .analysis
            .misses
            .iter()
            .any(|miss| matches!(miss.sought, crate::semantic::Sought::Replicated));
        has_typo
            || class.is_fragment()
            || class.has_modifier("nativereplication")
            || class.data().gaps.first().is_some()
            || cx.text.unreliable.has_error_in(whole)
    };
    if silent.peek().is_some() && !is_open() {
        let dropped = foldhash::HashSet::from_iter(cx.text.dropped_words(whole));
        for var in silent.filter(|var| !dropped.contains(var.key())) {
            cx.report(never_notified(Symbol::Var(var).span(), quoted(var.name())));
        }
    }
}

/// A function that the class overrides is replicated as its first declaration says.
pub(super) fn foreign(cx: &Linter<'_>, name: &Ident) -> Option<Finding> {
    let member = cx.analysis.target_of(name).filter(|member| member.class() != cx.class)?;
    cx.class.own_gap_for(&name.text).is_none().then(|| {
        not_replicable(name.span, quoted(&name.text), quoted(member.class().name()))
            .declared_here(member)
    })
}

findings! {
    replaced_block() DuplicateReplication "a later `replication` block replaces this one",
        "its rules have no effect", "move the rules that are still needed into the last block",
        last => "only this block is compiled";
    twice(name) ReplicatedTwice "{name} already has a rule", "listed again",
        "list it once, and join the conditions with `||`", first => "listed here before";
    never_notified(name) UnreplicatedNotify "{name} is `repnotify`, and is not replicated",
        "no client ever hears of this", "list it in the class's `replication` block, or drop `repnotify`";
    not_replicable(name, owner) ForeignReplication
        "{name} belongs to {owner}, so only that class can replicate it", "inherited",
        "remove it here, or replicate a member of this class instead";
}
