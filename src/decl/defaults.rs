//! The defaults of a class or struct. They stay text until something asks for them, since most of
//! a game's memory would otherwise go to them.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::ast::{Defaults, DefaultsEntry, DefaultsText, Name};
use crate::source::Dialect;
#[cfg(feature = "packages")]
use crate::source::RawText;
use crate::syntax::parse::defaults_again;

#[derive(Debug, Default)]
pub(crate) struct StoredDefaults {
    bodies: Vec<DefaultsText>,
    /// A fragment's lines, which have no block to be read from again.
    lines: Vec<DefaultsEntry>,
    whole: OnceLock<Box<Whole>>,
    /// The class of each outermost subobject that names one.
    subobjects: OnceLock<Box<HashMap<Name, Name>>>,
}

#[derive(Debug)]
struct Whole {
    entries: Vec<DefaultsEntry>,
    has_macro: bool,
}

impl StoredDefaults {
    pub fn add(&mut self, block: Defaults) {
        self.bodies.push(*block.body);
    }

    pub fn add_lines(&mut self, lines: Vec<DefaultsEntry>) {
        self.lines.extend(lines);
    }

    /// The blocks as they are written.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.bodies.iter().map(|body| body.text.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty() && self.lines.is_empty()
    }

    /// The lines, which are parsed once and then kept.
    pub fn entries(&self, dialect: Dialect) -> &[DefaultsEntry] {
        &self.whole(dialect).entries
    }

    /// The variables that are set or changed, in order.
    pub fn keys(&self, dialect: Dialect) -> impl Iterator<Item = &Name> {
        self.entries(dialect).iter().filter_map(|entry| Some(&entry.key()?.text))
    }

    /// Whether an unknown macro may stand for more lines.
    pub fn has_macro(&self, dialect: Dialect) -> bool {
        self.whole(dialect).has_macro
    }

    /// What follows `Class=` in the subobject of this name.
    pub fn class_of_subobject(&self, name: &Name, dialect: Dialect) -> Option<&Name> {
        let named = |entry: DefaultsEntry| match entry {
            DefaultsEntry::Subobject(object) => {
                Some((object.name()?.into(), object.class()?.into()))
            }
            _ => None,
        };
        let classes = || Box::new(self.read(dialect).filter_map(named).collect());
        self.subobjects.get_or_init(classes).get(name)
    }

    /// The subobjects at every depth, without their contents. Only their first lines are parsed.
    #[cfg(feature = "packages")]
    pub fn subobject_headers(
        &self,
        dialect: Dialect,
    ) -> impl Iterator<Item = Box<crate::ast::Subobject>> {
        let lines = self.bodies.iter().flat_map(|body| lines_with_begin(&body.text));
        lines.flat_map(move |line| defaults_again(&line, &[], dialect)).filter_map(|entry| {
            match entry {
                DefaultsEntry::Subobject(object) => Some(object),
                _ => None,
            }
        })
    }

    /// The lines, which are parsed anew.
    pub fn read(&self, dialect: Dialect) -> impl Iterator<Item = DefaultsEntry> {
        let in_blocks = self
            .bodies
            .iter()
            .flat_map(move |body| defaults_again(&body.text, &body.segments, dialect));
        in_blocks.chain(self.lines.iter().cloned())
    }

    fn whole(&self, dialect: Dialect) -> &Whole {
        self.whole.get_or_init(|| {
            let entries: Vec<DefaultsEntry> = self.read(dialect).collect();
            Box::new(Whole { has_macro: entries.iter().any(DefaultsEntry::is_macro), entries })
        })
    }
}

/// The rest of each line from the word `Begin` on, outside comments.
#[cfg(feature = "packages")]
fn lines_with_begin(block: &RawText) -> impl Iterator<Item = RawText> {
    use crate::source::{Span, line_end};
    let ((whole, part), mut end) = (block.place(), 0);
    let mut comments = crate::syntax::lex::trivia::comments(whole, part).peekable();
    // Of the word's letters, `g` is the rarest.
    memchr::memchr2_iter(b'g', b'G', block.as_bytes()).filter_map(move |at| {
        let start = at.checked_sub(2).filter(|&start| start >= end)?;
        block.get(start..start + 5).filter(|word| word.eq_ignore_ascii_case("begin"))?;
        let base = part.start as usize;
        while comments.next_if(|comment| comment.range().end <= base + start).is_some() {}
        comments.peek().is_none_or(|next| base + start < next.range().start).then(|| {
            end = line_end(block, start);
            RawText::new(whole, Span::of(base + start..base + end))
        })
    })
}
