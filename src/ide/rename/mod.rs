//! Gives a declaration and all its uses another name, or says why not.
//!
//! `refusal` and `clash` check the declaration. `trial` then parses the changed files again, and
//! requires every name in them to keep its meaning. `unrenamed_uses` lists what a rename may miss.
//!
//! May import every layer from `source` to `check`, and the shared parts that `ide/mod.rs` lists.

mod clash;
mod refusal;
mod trial;
mod unrenamed_uses;

use std::path::PathBuf;

use foldhash::HashSet;

pub use refusal::Refusal;

use super::references::{NameQuery, Reach};
use super::words::{offsets_of, word_at};
use super::{Document, Location};
use crate::ast::Name;
use crate::decl::implicit_max;
use crate::model::Symbol;
use crate::semantic::Target;
use crate::source::{Edit, Source, Span};
use unrenamed_uses::OldName;

/// All that a rename changes. Nothing is written.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Rename {
    /// The files that change.
    pub changes: Vec<FileChange>,
    /// Places where the old name stands and may refer to the renamed declaration, though nothing
    /// shows that: in quotes, after an object of unknown class, in an include, or in code that
    /// cannot be parsed. These are left as they are.
    pub doubts: Vec<Location>,
    /// What else may go by the old name and cannot be searched, such as a map, each as a sentence.
    pub cautions: Vec<String>,
    /// Whether the name is a local's or a parameter's, which no other file can use.
    pub is_local: bool,
    old_names: Vec<OldName>,
}

impl Rename {
    /// Adds to the [`doubts`](Self::doubts) the places where a file outside the project has the old
    /// name, such as an excluded script. A file that is named neither `.uc`
    /// nor `.uci` is read as a config file if it starts with a `[Section]` or a `;`.
    pub fn add_doubts_in(&mut self, file: &Source) {
        let is_code = file.has_extension("uc") || file.has_extension("uci");
        let is_config = !is_code && file.text().trim_start().starts_with(['[', ';']);
        for name in &self.old_names {
            let spans = name.written_in(file, is_config);
            self.doubts.extend(spans.into_iter().map(|span| Location::new(file, span)));
        }
    }
}

/// The part of a [`Rename`] in one file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FileChange {
    /// The file as it is now.
    pub source: Source,
    /// The edits, in order.
    pub edits: Vec<Edit>,
    /// Where the file moves after the edits, since a class's file has the class's name.
    pub new_path: Option<PathBuf>,
}

/// What is looked for, and what it becomes.
struct Plan {
    /// The name, and an enum's implicit last value if that changes with it.
    words: Vec<(NameQuery, String)>,
    /// The old names of `words`, for the search in text whose names cannot be resolved.
    old_names: Vec<OldName>,
    /// A class's file, with its new path.
    moved: Option<(Source, PathBuf)>,
    cautions: Vec<String>,
    is_local: bool,
    /// Where the name is declared.
    start: u32,
}

impl Document<'_> {
    /// The word at an offset, if it can be renamed at all.
    pub fn renamable(&self, offset: u32) -> Result<Span, Refusal> {
        self.with_renamable(offset, |span, _| Ok(span))
    }

    /// Renames what is named at an offset: in code, overrides, replication, defaults and config
    /// files. Every use gets the new name as it is spelled here.
    ///
    /// ```
    /// use unrealscript::{Checker, Source, apply_edits, ide::Document};
    ///
    /// let lamp = Source::from("class Lamp; var int Watts, Heat; function Dim() { watts = Heat; }");
    /// let project = Checker::default().check([&lamp]);
    /// let document = Document::new(&project, &lamp);
    ///
    /// let text = apply_edits(&lamp, &document.rename(20, "Power")?.changes[0].edits)?;
    /// assert_eq!(text, "class Lamp; var int Power, Heat; function Dim() { Power = Heat; }");
    /// assert!(document.rename(20, "Heat").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rename(&self, offset: u32, new_name: &str) -> Result<Rename, Refusal> {
        let plan = self.with_renamable(offset, |_, target| {
            if !target.name().eq_ignore_ascii_case(new_name) {
                refusal::check_spelling(new_name, self.project.dialect())?;
                clash::check(self, target, new_name)?;
            }
            Ok(Plan::new(target, new_name))
        })?;
        let (cautions, old_names) = (plan.cautions.clone(), plan.old_names.clone());
        let is_local = plan.is_local;
        let mut rename = Rename { cautions, is_local, old_names, ..Rename::default() };
        let names = [plan.words[0].0.name.as_str(), new_name];
        let (mut examined, mut includes, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        for document in self.within(plan.words[0].0.reach.min(Reach::Scripts)) {
            if document.is_code() {
                let from = if is_local { plan.start } else { 0 };
                unrenamed_uses::add_includes(&document, from, &mut seen, &mut includes);
                let globals = self.project.parser().environment.own_globals(&document.source);
                includes.extend(globals.filter(|file| !is_local && seen.insert(file.identity())));
            }
            if plan.affects(&document) {
                plan.add_changes(&document, &mut rename);
                examined.push(trial::Bindings::of(&document, names));
            }
        }
        includes.iter().for_each(|include| rename.add_doubts_in(include));
        trial::check(self.project, &examined, &rename.changes, names)?;
        Ok(rename)
    }

    fn with_renamable<T>(
        &self,
        offset: u32,
        mut answer: impl FnMut(Span, Target<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.macro_word(offset).is_some() {
            return Err(Refusal::new("a macro cannot be renamed, since any text may call it"));
        }
        let answered = self.with_name_at(offset, |mention, target| {
            refusal::check_declaration(mention.word, target)?;
            answer(mention.span, target)
        });
        answered
            .unwrap_or_else(|| Err(Refusal::new("no name with a known declaration stands here")))
    }
}

impl Plan {
    fn new(target: Target<'_>, new_name: &str) -> Self {
        let mut words = vec![(NameQuery::of(target.name(), target), new_name.to_owned())];
        words.extend(implicit_value(target, new_name));
        let source = target.class().source();
        let is_class = matches!(target, Target::Symbol(Symbol::Class(_)));
        let stem = source.class_name().filter(|stem| {
            is_class && stem.eq_ignore_ascii_case(target.name()) && *stem != new_name
        });
        let file_name = source.path().file_name().and_then(|name| name.to_str());
        let moved = stem.zip(file_name).map(|(stem, file_name)| {
            let new_file_name = [new_name, &file_name[stem.len()..]].concat();
            (source.clone(), source.path().with_file_name(new_file_name))
        });
        let function = target.symbol().and_then(Symbol::as_function);
        let is_command = function.is_some_and(|function| function.has_modifier("exec"));
        let old_name = |(old, _): &(NameQuery, _)| OldName { word: old.name.clone(), is_command };
        Self {
            old_names: words.iter().map(old_name).collect(),
            words,
            moved,
            cautions: unrenamed_uses::cautions(target),
            is_local: matches!(target, Target::Local(_)),
            start: target.span().start,
        }
    }

    /// Whether a file holds an old or a new name, even if only a macro brings it.
    fn affects(&self, document: &Document<'_>) -> bool {
        let holds = |text: &str| {
            let mut words = self.words.iter().flat_map(|(old, new)| [&old.name, new]);
            words.any(|word| !offsets_of(text, word).is_empty())
        };
        let expanded = || document.project.parser().environment.expanded(&document.source);
        holds(document.text())
            || document.is_code() && !self.is_local && expanded().is_some_and(|text| holds(&text))
    }

    fn add_changes(&self, document: &Document<'_>, rename: &mut Rename) {
        let mut edits = Vec::new();
        for ((old, new), old_name) in self.words.iter().zip(&self.old_names) {
            let mut named = Vec::new();
            document.each_named(&old.name, |mention| {
                named.push(word_at(document.text(), mention.span.start));
                if old.is(&mention) {
                    edits.push(Edit::new(mention.span, new));
                } else if mention.target.is_none() && !self.is_local {
                    rename.doubts.push(document.location(mention.span));
                }
            });
            if !self.is_local {
                named.sort_unstable();
                let unresolved = old_name.unresolved_in(document, &named);
                rename.doubts.extend(unresolved.into_iter().map(|span| document.location(span)));
            }
        }
        edits.sort_by_key(Edit::span);
        if !edits.is_empty() {
            let source = document.source.clone();
            let moved = self.moved.clone().filter(|(old, _)| old.identity() == source.identity());
            rename.changes.push(FileChange {
                source,
                edits,
                new_path: moved.map(|(_, path)| path),
            });
        }
    }
}

/// An enum's `_MAX` is named after its values, or else after the enum.
fn implicit_value(target: Target<'_>, new_name: &str) -> Option<(NameQuery, String)> {
    let (declared, ordinal) = match target.symbol()? {
        Symbol::Enum(declared) => (declared, None),
        Symbol::EnumValue(value) => (value.enumeration(), Some(value.ordinal() as usize)),
        _ => return None,
    };
    let mut changed = declared.declaration().clone();
    match ordinal {
        Some(ordinal) => changed.values.get_mut(ordinal)?.name.text = Name::new(new_name),
        None => changed.name.text = Name::new(new_name),
    }
    let (old, new) = (declared.max_name()?, implicit_max(&changed, declared.class().dialect()));
    (new != old).then(|| (NameQuery::of(old, Symbol::Enum(declared).into()), new.to_string()))
}
