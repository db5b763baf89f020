//! The offers, filtered by what is typed.

use foldhash::HashSet;

use crate::ast::Name;
use crate::ide::Kind;
use crate::ide::words::position_in;
use crate::model::{Class, Model, Symbol};
use crate::source::{Edit, Span};

/// From this many letters on, a name of the whole game is also found by its middle.
const LETTERS_FOR_MIDDLE: usize = 3;

/// What can be written at an offset.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Completions<'p> {
    /// The word that an offer replaces, which may be empty.
    pub span: Span,
    /// The offers, the likeliest first.
    pub items: Vec<Completion<'p>>,
    /// Whether typing more of the word may bring others, so that the editor should ask again.
    pub is_partial: bool,
}

/// One thing that can be written.
#[derive(Debug, Clone)]
pub struct Completion<'p> {
    label: Name,
    kind: Kind,
    /// A list may have thousands, so a symbol is looked up again only when it is described.
    declared: Option<(Class<'p>, Span)>,
    extra: Option<Box<Extra>>,
}

#[derive(Debug, Clone, Default)]
struct Extra {
    detail: Option<String>,
    text: Option<String>,
    edit: Option<Edit>,
    cursor: Option<usize>,
}

/// More than a name, as it is written for an offer.
#[derive(Default)]
pub(super) struct Insertion {
    pub text: String,
    pub edit: Option<Edit>,
    pub cursor: Option<usize>,
}

impl<'p> Completion<'p> {
    /// The name, which the editor shows and filters by.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What replaces the word. It is the label, or more, such as a whole function.
    pub fn text(&self) -> &str {
        self.extra.as_ref().and_then(|extra| extra.text.as_deref()).unwrap_or(&self.label)
    }

    /// The byte of the [`text`](Self::text) at which typing goes on, if that is not its end. For an
    /// override, it is in the body.
    pub fn cursor(&self) -> Option<usize> {
        self.extra.as_ref()?.cursor
    }

    /// An edit before the word that belongs to it, such as a modifier that an override needs.
    pub fn extra_edit(&self) -> Option<&Edit> {
        self.extra.as_ref()?.edit.as_ref()
    }

    /// The declaration in one line.
    pub fn detail(&self) -> Option<String> {
        let given = self.extra.as_ref().and_then(|extra| extra.detail.clone());
        given.or_else(|| self.symbol().map(Symbol::signature))
    }

    /// Its declaration, if a class has that.
    pub fn symbol(&self) -> Option<Symbol<'p>> {
        let (class, span) = self.declared?;
        class.symbols().find(|own| {
            own.span() == span && Kind::from(*own) == self.kind && self.label.ends_with(own.name())
        })
    }
}

pub(super) struct List<'p> {
    pub model: &'p Model,
    typed: Vec<u8>,
    out: Completions<'p>,
    /// A function and a variable of one name do not hide each other, and neither hides a type.
    seen: HashSet<(Name, u8)>,
}

impl<'p> List<'p> {
    pub fn new(model: &'p Model, span: Span, typed: &str) -> Self {
        let out = Completions { span, items: Vec::new(), is_partial: false };
        Self { model, typed: typed.as_bytes().to_vec(), out, seen: HashSet::default() }
    }

    /// A name that is typed in full comes first, so that accepting the first offer keeps it.
    pub fn finish(mut self) -> Completions<'p> {
        let is_typed =
            |own: &Completion<'_>| own.label.as_bytes().eq_ignore_ascii_case(&self.typed);
        if let Some(place) = self.out.items.iter().position(is_typed) {
            self.out.items[..=place].rotate_right(1);
        }
        self.out
    }

    /// Makes each offer so far end with `'`.
    pub fn close_quote(&mut self) {
        for item in &mut self.out.items {
            let text = format!("{}'", item.text());
            item.extra.get_or_insert_default().text = Some(text);
        }
    }

    /// Drops the offers so far that do not start with what is typed. Where any word may stand, a
    /// name that only holds its letters is hardly meant.
    pub fn keep_continuations(&mut self) {
        let typed = &self.typed;
        self.out.items.retain(|own| {
            own.label
                .as_bytes()
                .get(..typed.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(typed))
        });
        self.out.is_partial = true;
    }

    pub fn is_untyped(&self) -> bool {
        self.typed.is_empty()
    }

    /// Whether a name holds the typed letters in their order.
    pub fn matches(&self, name: &str) -> bool {
        let mut letters = name.bytes();
        self.typed.iter().all(|typed| letters.any(|own| own.eq_ignore_ascii_case(typed)))
    }

    pub fn symbol(&mut self, symbol: Symbol<'_>) {
        self.labelled(symbol.name(), symbol);
    }

    pub fn symbols<'a>(&mut self, symbols: impl Iterator<Item = Symbol<'a>>) {
        symbols.for_each(|symbol| self.symbol(symbol));
    }

    /// The same for names from all over the game. Nearly every one holds a given letter, so they
    /// must start as typed, or hold all that is typed in one piece.
    pub fn far_symbols<'a>(&mut self, symbols: impl Iterator<Item = Symbol<'a>>) {
        self.out.is_partial |= self.typed.len() < LETTERS_FOR_MIDDLE;
        let typed = String::from_utf8_lossy(&self.typed).into_owned();
        let is_near = |symbol: &Symbol<'_>| {
            let name = symbol.name();
            typed.bytes().zip(name.bytes()).next().is_none_or(|(a, b)| a.eq_ignore_ascii_case(&b))
                || typed.len() >= LETTERS_FOR_MIDDLE && position_in(name, &typed).is_some()
        };
        self.symbols(symbols.filter(is_near));
    }

    /// Says that more is offered once a letter is typed.
    pub fn hold_back(&mut self) {
        self.out.is_partial = true;
    }

    /// The label ends with the symbol's name.
    pub fn labelled(&mut self, label: &str, symbol: Symbol<'_>) -> bool {
        let is_new = self.add(label, symbol.into());
        if let Some(item) = self.out.items.last_mut().filter(|_| is_new) {
            item.declared = symbol.class().id().map(|id| (self.model.class_at(id), symbol.span()));
        }
        is_new
    }

    /// A symbol for which more than its name is written.
    pub fn written(&mut self, symbol: Symbol<'_>, insertion: impl FnOnce() -> Insertion) {
        if self.labelled(symbol.name(), symbol) {
            let Insertion { text, edit, cursor } = insertion();
            self.extend_last(Extra { text: Some(text), edit, cursor, detail: None });
        }
    }

    pub fn described(&mut self, label: &str, kind: Kind, detail: impl FnOnce() -> String) {
        if self.add(label, kind) {
            self.extend_last(Extra { detail: Some(detail()), ..Extra::default() });
        }
    }

    pub fn keywords(&mut self, words: &[&str]) {
        words.iter().for_each(|word| _ = self.add(word, Kind::Keyword));
    }

    /// Says whether the label matches and is new.
    pub fn add(&mut self, label: &str, kind: Kind) -> bool {
        if label.is_empty() || !self.matches(label) || label.contains('`') {
            return false;
        }
        let family = match kind {
            Kind::Function | Kind::Event => 0,
            Kind::Class | Kind::Interface | Kind::Struct | Kind::Enum => 1,
            _ => 2,
        };
        let label = Name::new(label);
        let is_new = self.seen.insert((label.clone(), family));
        self.out.items.extend(is_new.then_some(Completion {
            label,
            kind,
            declared: None,
            extra: None,
        }));
        is_new
    }

    fn extend_last(&mut self, extra: Extra) {
        if let Some(item) = self.out.items.last_mut() {
            item.extra = Some(Box::new(extra));
        }
    }
}
