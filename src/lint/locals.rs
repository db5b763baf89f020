//! Rules about locals and parameters that are declared twice, never used, or named like a member.

use foldhash::{HashMap, HashSet};

use super::linter::Linter;
use crate::ast::Name;
use crate::diagnostic::{Code, findings, nearest, quoted};
use crate::model::Symbol;
use crate::semantic::Body;
use crate::source::Span;

/// How many of a function's unknown names are compared with each unused local.
const MISSES_COMPARED: usize = 16;

pub(super) fn check(cx: &mut Linter<'_>) {
    for body in cx.analysis.bodies() {
        if cx.options.levels.asks_for(Code::HiddenMember) {
            check_hiding(cx, body);
        }
        if !check_repeats(cx, body) && !cx.class.is_fragment() && cx.has_room() {
            check_uses(cx, body);
        }
    }
}

/// Says whether any name is repeated.
fn check_repeats(cx: &mut Linter<'_>, body: &Body<'_>) -> bool {
    let mut seen: HashMap<&Name, Span> = HashMap::default();
    let names = body.locals.iter().map(|(local, _)| &local.declarator().name);
    let mut is_repeated = false;
    for name in names.filter(|name| body.locals.len() > 1 && !name.is_macro()) {
        if let Some(first) = seen.insert(&name.text, name.span) {
            is_repeated = true;
            cx.report(duplicate(name.span, quoted(&name.text), first));
        }
    }
    is_repeated
}

fn check_hiding(cx: &mut Linter<'_>, body: &Body<'_>) {
    for name in body.locals.iter().map(|(local, _)| &local.declarator().name) {
        if let Some(var) = cx.class.var_named(&name.text).found() {
            let finding = hides_member(name.span, quoted(&name.text));
            cx.report(finding.related_to(Symbol::Var(var), "the hidden member is declared here"));
        }
    }
}

fn check_uses(cx: &mut Linter<'_>, body: &Body<'_>) {
    let unused = body.locals.iter().filter(|(local, is_used)| !is_used && !local.is_parameter());
    let mut unused = unused.map(|(local, _)| &local.declarator().name).peekable();
    if body.has_unknown_macro || unused.peek().is_none() {
        return;
    }
    let skipped: HashSet<Name> = cx.text.skipped_words(body.span).collect();
    for name in unused.filter(|name| !name.is_macro() && !skipped.contains(&name.text)) {
        // A name that was not found may be the local's one use, misspelt.
        let misses = cx.analysis.misses_in(body.span).take(MISSES_COMPARED);
        let is_misspelt = nearest(&name.text, misses.map(|miss| miss.name.as_str())).is_some();
        if !is_misspelt && !cx.text.is_from_macro(name.span.start) {
            cx.report(never_used(name.span, quoted(&name.text)));
        }
    }
}

findings! {
    duplicate(name) DuplicateLocal "{name} is already declared", "declared again",
        "rename or remove one; case does not tell them apart", first => "declared here before";
    hides_member(name) HiddenMember "{name} hides a variable of the class", "in this function, the name means this",
        "rename it, unless hiding is meant";
    never_used(name) UnusedLocal "{name} is never used", "declared here", "remove it";
}
