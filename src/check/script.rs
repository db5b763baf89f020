//! The first pass: parses one script's outline, and lowers it to class data.

use crate::diagnostic::Finding;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::exported_names;
use crate::ast::{Declaration, File};
use crate::decl::{ClassData, Provider, name_hash};
use crate::source::{Dialect, Evidence, Extension, Signs, Source};
use crate::syntax::parse::{Detail, Operators, Parser, UnreliableRegions, plain_header, refusal};
use crate::syntax::preprocess::Flags;

/// One file whose declarations have been read, ready for a [`Project`](crate::Project). Cloning is
/// cheap, so several projects can share a game's references.
#[derive(Debug, Clone)]
pub struct Script {
    pub(super) class: Provider,
    pub(super) facts: ScriptFacts,
}

/// What a project needs to know of a script, beside its class data.
#[derive(Debug, Clone, Default)]
pub(super) struct ScriptFacts {
    /// The signs of a dialect in the script's declarations.
    pub signs: Signs,
    /// The signs of the whole script, bodies and defaults included. Filled when first needed.
    pub all_signs: OnceLock<Signs>,
    /// The new operators that the script declares.
    pub operators: Operators,
    /// The generation whose values the script's strings have, if that makes a difference.
    read_as: Option<Dialect>,
    /// For a script with `#if` or `#define`: the flags that it was parsed under, and the flags it
    /// sets.
    pub flags: Option<(Arc<Flags>, Arc<Flags>)>,
    /// The compiler extensions that the script uses, if it is one of the engine's classes.
    pub extensions: Option<Vec<Extension>>,
    /// The rest of a lazy reference. The other fields then know only its header.
    lazy: Option<Arc<LazyReference>>,
}

/// A reference that is parsed when first needed. All projects that hold it share the one parse.
#[derive(Debug)]
struct LazyReference {
    /// A script may cross a `catch_unwind`, and a parse that panics leaves nothing behind.
    parser: AssertUnwindSafe<Parser>,
    source: Source,
    script: OnceLock<Script>,
}

impl LazyReference {
    fn script(&self) -> &Script {
        self.script.get_or_init(|| self.read(self.parser.dialect))
    }

    fn data(&self, dialect: Dialect) -> Arc<ClassData> {
        match self.script() {
            script if script.facts.has_other_values(dialect) => self.read(Some(dialect)).class.head,
            script => Arc::clone(&script.class.head),
        }
    }

    fn read(&self, dialect: Option<Dialect>) -> Script {
        Script::read(&self.parser, self.source.clone(), dialect, true)
    }
}

impl ScriptFacts {
    /// The facts of the whole script. A lazy reference is parsed here.
    pub fn whole(&self) -> &Self {
        self.lazy.as_ref().map_or(self, |lazy| &lazy.script().facts)
    }

    /// Whether this dialect would give the script's strings other values.
    pub fn has_other_values(&self, dialect: Dialect) -> bool {
        self.read_as.is_some_and(|old| old != dialect && old.max(dialect) >= Dialect::Ue3)
    }
}

impl Script {
    pub(super) fn read(
        parser: &Parser,
        source: Source,
        dialect: Option<Dialect>,
        is_reference: bool,
    ) -> Self {
        let read =
            |detail| parser.raw_parse::<File>(&source, dialect, Operators::default(), detail);
        let (mut raw, mut operators) = read(Detail::Outline);
        // Only a body's statements show which of its braces is wrong.
        let is_whole = !raw.unreliable.syntax_errors().is_empty();
        if is_whole {
            (raw, operators) = read(Detail::Whole);
        }
        let declarations = File::or_empty(raw.tree).declarations;
        let mut data = ClassData::lower(source, declarations, &raw.unreliable);
        data.is_reference = is_reference;
        data.skips_defaults = parser.detail < Detail::Whole;
        (data.signs, data.is_dialect_given) = (raw.signs, parser.dialect.is_some());
        let text =
            (is_reference && is_whole).then(|| parser.environment.plainly_expanded(&data.source));
        let names = text.as_ref().and_then(|text| exported_names::of(text.as_ref()?));
        data.exported =
            names.map(|all| all.into_iter().map(|name| name_hash(&name.into())).collect());
        // A reference's bodies have no vote, since a large game would be slow to parse.
        let has_all_signs = is_whole || is_reference || parser.detail < Detail::Whole;
        let facts = ScriptFacts {
            signs: raw.signs,
            all_signs: if has_all_signs { raw.signs.into() } else { OnceLock::new() },
            operators,
            read_as: raw.depends_on_dialect.then(|| dialect.unwrap_or(Dialect::Ue3)),
            flags: raw.flags.map(|set| (parser.environment.flags.clone(), Arc::new(set))),
            extensions: is_of_engine(&data).then(|| extensions_of(raw.findings)),
            lazy: None,
        };
        Self { class: Provider::eager(data), facts }
    }

    /// A reference of which only the header is parsed, unless more of it bears on the whole project.
    pub(super) fn lazy(parser: &Parser, source: &Source) -> Option<Self> {
        let is_plain = source.span().start == 0 && refusal(source).is_none();
        let header = vec![Declaration::Class(Box::new(is_plain.then(|| plain_header(source))??))];
        let text = parser.environment.plainly_expanded(source)?;
        let exported = exported_names::of(&text)?;
        let mut head = ClassData::lower(source.clone(), header, &UnreliableRegions::default());
        head.hidden_names.is_empty().then_some(())?;
        head.is_reference = true;
        let (parser, source) = (AssertUnwindSafe(parser.clone()), source.clone());
        let lazy = Arc::new(LazyReference { parser, source, script: OnceLock::new() });
        let extensions = is_of_engine(&head).then(Vec::new);
        let facts = ScriptFacts { extensions, lazy: Some(Arc::clone(&lazy)), ..Default::default() };
        let class = Provider::lazy(head, &exported, Box::new(move |dialect| lazy.data(dialect)));
        Some(Self { class, facts })
    }

    /// The file's text.
    pub fn source(&self) -> &Source {
        &self.class.head.source
    }
}

/// Whether a class came with the game's engine: it is in `Core` or `Engine`, or has native code.
fn is_of_engine(data: &ClassData) -> bool {
    let is_native = |word| data.header.as_ref().is_some_and(|header| header.has_modifier(word));
    is_in_engine_package(data) || is_native("native") || is_native("intrinsic")
}

pub(super) fn is_in_engine_package(data: &ClassData) -> bool {
    let package = data.package.as_deref().unwrap_or_default();
    package.eq_ignore_ascii_case("Core") || package.eq_ignore_ascii_case("Engine")
}

/// The extensions that one of the engine's classes uses, by its parser's findings.
pub(super) fn extensions_of(findings: Vec<Finding>) -> Vec<Extension> {
    let used = findings.into_iter().filter_map(|finding| finding.extension.map(|boxed| *boxed));
    let mut extensions = Vec::from_iter(used.filter(|used| used.evidence != Evidence::None));
    extensions.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    extensions.dedup();
    extensions
}
