//! The lints: rules about code that parses but is wrong. Each file holds one family of rules, and
//! ends with the table of their messages.
//!
//! A rule is a function of a node and the [`Analysis`]. What the given classes do not settle has the
//! unknown type or no target there, so no rule can report it. No rule reads the script's text.
//!
//! May import `limits`, `source`, `diagnostic`, `syntax` with its `ast`, `package`, `decl`, `model` and `semantic`.

mod access;
mod arrays;
#[cfg(feature = "packages")]
mod build_order;
mod calls;
mod cases;
mod casts;
mod class;
mod config;
mod constants;
mod conversions;
mod defaults;
mod engine;
mod enums;
mod flow;
mod headers;
mod linter;
mod locals;
mod members;
mod names;
#[cfg(feature = "packages")]
mod objects;
mod operators;
mod overrides;
mod quoted;
mod replication;
mod sizes;
mod slips;
mod statements;
mod suggestions;
mod unknown_members;
mod unknown_types;
mod unknown_words;
mod values;
mod walk;
mod wording;

pub(crate) use config::check_config;
pub(crate) use linter::{Options, Outcome};

use crate::ast::{Declaration, DefaultsEntry, Tree};
use crate::semantic::Analysis;
use crate::syntax::parse::{UnparsedText, check_comments};
use linter::Linter;

/// The tree to check, with its top-level declarations and its lines of defaults.
pub(crate) struct Subject<'a, T> {
    pub tree: &'a T,
    pub members: &'a [Declaration],
    pub lines: &'a [DefaultsEntry],
    pub text: UnparsedText<'a>,
}

pub(crate) fn check<'a>(
    subject: Subject<'a, impl Tree>,
    analysis: &'a Analysis<'a>,
    options: Options<'a>,
) -> Outcome {
    let Subject { tree, members, lines, text } = subject;
    let (class, mut cx) = (analysis.class(), Linter::new(analysis, text, options));
    cx.declarations = members;
    check_comments(class.source(), class.dialect(), &mut cx.findings);
    members::check_duplicates(members, &mut cx.findings);
    members::check_class(class, options.levels, &mut cx.findings);
    defaults::check_duplicates(lines, &mut cx.findings);
    tree.walk(&mut walk::Walker::new(&mut cx));
    values::check(&mut cx);
    names::check(&mut cx);
    cx.report(analysis.past_limit.map(wording::past_limit));
    let mut missing = Vec::new();
    if options.checks_types {
        missing = unknown_types::check(&mut cx);
        conversions::check(&mut cx);
        locals::check(&mut cx);
        defaults::check_repeats(&mut cx, members, lines);
        overrides::check(&mut cx);
        class::check(&mut cx, members);
        replication::check(&mut cx, members);
        headers::check_state_ends(&mut cx, members);
        #[cfg(feature = "packages")]
        build_order::check(&mut cx, tree);
    }
    cx.finish(missing)
}
