//! The first pass: parses one script's outline, and lowers it to class data.

use std::fmt;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use super::exported_names;
use crate::ast::{Declaration, File};
use crate::decl::{ClassData, Lister, Provider, name_hash};
use crate::diagnostic::Finding;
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
    /// Whether a lazy reference may have some too, which only its [whole](Self::whole) facts show.
    pub may_have_operators: bool,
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
struct LazyReference {
    /// A script may cross a `catch_unwind`, and a parse that panics leaves nothing behind.
    parser: AssertUnwindSafe<Parser>,
    read: Box<Read>,
    script: OnceLock<Script>,
}

type Read = dyn Fn(&Parser) -> Script + Send + Sync + UnwindSafe + RefUnwindSafe;

impl LazyReference {
    fn script(&self) -> &Script {
        self.script.get_or_init(|| (self.read)(&self.parser))
    }

    fn data(&self, dialect: Dialect) -> Arc<ClassData> {
        let script = self.script();
        match script.facts.has_other_values(dialect) {
            true => {
                Script::read(&self.parser, script.source().clone(), Some(dialect), true).class.head
            }
            false => Arc::clone(&script.class.head),
        }
    }
}

impl fmt::Debug for LazyReference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyReference").finish_non_exhaustive()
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
            may_have_operators: false,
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
        let head = is_plain.then(|| head_of(source))??;
        let text = parser.environment.plainly_expanded(source)?;
        let exported = exported_names::of(&text)?;
        let exported = exported.into_iter().map(|word| name_hash(&word.into())).collect();
        let source = source.clone();
        let read = move |parser: &Parser| Self::read(parser, source.clone(), parser.dialect, true);
        Some(Self::deferred(parser, head, exported, None, Box::new(read)))
    }

    /// A lazy reference, which `read` gives in full.
    pub(super) fn deferred(
        parser: &Parser,
        head: ClassData,
        exported: Vec<u64>,
        listed: Option<Box<Lister>>,
        read: Box<Read>,
    ) -> Self {
        let parser = AssertUnwindSafe(parser.clone());
        let lazy = Arc::new(LazyReference { parser, read, script: OnceLock::new() });
        let extensions = is_of_engine(&head).then(Vec::new);
        let facts = ScriptFacts { extensions, lazy: Some(Arc::clone(&lazy)), ..Default::default() };
        let data = Box::new(move |dialect| lazy.data(dialect));
        Self { class: Provider::lazy(head, exported, listed, data), facts }
    }

    /// The file's text.
    pub fn source(&self) -> &Source {
        &self.class.head.source
    }
}

/// A reference's class data up to the end of its header, if that is sound.
pub(super) fn head_of(source: &Source) -> Option<ClassData> {
    let header = vec![Declaration::Class(Box::new(plain_header(source)?))];
    let head = ClassData::lower(source.clone(), header, &UnreliableRegions::default());
    head.hidden_names.is_empty().then_some(ClassData { is_reference: true, ..head })
}

/// Whether a class came with the game's engine: it is in `Core` or `Engine`, or has native code.
fn is_of_engine(data: &ClassData) -> bool {
    let is_native = |word| data.header.as_ref().is_some_and(|header| header.has_modifier(word));
    data.is_in_engine_package() || is_native("native") || is_native("intrinsic")
}

/// The extensions that one of the engine's classes uses, by its parser's findings.
pub(super) fn extensions_of(findings: Vec<Finding>) -> Vec<Extension> {
    let used = findings.into_iter().filter_map(|finding| finding.extension.map(|boxed| *boxed));
    let mut extensions = Vec::from_iter(used.filter(|used| used.evidence != Evidence::None));
    extensions.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    extensions.dedup();
    extensions
}
