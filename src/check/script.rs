//! The first pass: what a script declares.

use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::compiler::{is_of_engine, quirks_of};
use crate::ast::{Declaration, File};
use crate::model::Summary;
use crate::parse::{Detail, Draft, Operators, Parser};
use crate::preprocess::Flags;
use crate::source::{Dialect, Quirk, Signs, Source};

/// One file whose declarations have been read, ready for a [`Project`](crate::Project). Cloning is
/// cheap, so several projects can share a game's references.
#[derive(Debug, Clone)]
pub struct Script {
    pub(super) summary: Arc<Summary>,
    pub(super) reading: Reading,
}

/// How a script was read.
#[derive(Debug, Clone)]
pub(super) struct Reading {
    pub signs: Signs,
    /// Whether the signs are those of the bodies and defaults too.
    pub has_all_signs: bool,
    /// The new operators that it declares.
    pub operators: Operators,
    /// The generation whose values its strings have, if that makes a difference.
    pub read_as: Option<Dialect>,
    /// The flags that it was read under, and those that it sets, if it has `#if` or `#define` lines.
    pub flags: Option<(Arc<Flags>, Arc<Flags>)>,
    /// The quirks that it uses, if it is one of the engine's classes.
    pub quirks: Option<Vec<Quirk>>,
}

impl Script {
    pub(super) fn read(
        parser: &Parser,
        source: Source,
        dialect: Option<Dialect>,
        is_reference: bool,
    ) -> Self {
        let read = |detail| parser.draft::<File>(&source, dialect, Operators::default(), detail);
        let (mut draft, mut operators) = read(Detail::Outline);
        let is_whole = needs_bodies(&draft, &source);
        if is_whole {
            (draft, operators) = read(Detail::Whole);
        }
        let mut summary =
            Summary::new(source, File::or_empty(draft.tree).declarations, &draft.doubts);
        (summary.is_reference, summary.skips_defaults) =
            (is_reference, parser.detail < Detail::Whole);
        let reading = Reading {
            signs: draft.signs,
            // A reference's bodies have no vote, since a large game would be slow to read.
            has_all_signs: is_whole || is_reference || parser.detail < Detail::Whole,
            operators,
            read_as: draft.depends_on_dialect.then(|| dialect.unwrap_or(Dialect::Ue3)),
            flags: draft.flags.map(|own| (parser.environment.flags.clone(), Arc::new(own))),
            quirks: is_of_engine(&summary).then(|| quirks_of(draft.findings)),
        };
        Self { summary: Arc::new(summary), reading }
    }

    /// The file's text.
    pub fn source(&self) -> &Source {
        &self.summary.source
    }
}

/// Only a body's statements show which of its braces is wrong, and a constant in one belongs to the class.
fn needs_bodies(draft: &Draft<Option<File>>, source: &Source) -> bool {
    let declarations = draft.tree.as_ref().map_or(&[][..], |file| &file.declarations);
    !draft.doubts.slips().is_empty() || may_declare_constant(declarations, source)
}

fn may_declare_constant(declarations: &[Declaration], source: &Source) -> bool {
    static FINDERS: LazyLock<[Finder<'static>; 2]> =
        LazyLock::new(|| ["onst", "ONST"].map(Finder::new));
    declarations.iter().any(|declaration| match declaration {
        Declaration::State(state) => may_declare_constant(&state.members, source),
        Declaration::Function(function) => function.body.as_ref().is_some_and(|body| {
            let text = source.slice(body.span).as_bytes();
            let mut ends =
                FINDERS.iter().flat_map(|finder| finder.find_iter(text)).map(|at| at + 4);
            ends.any(|end| text.get(end).is_some_and(u8::is_ascii_whitespace))
        }),
        _ => false,
    })
}
