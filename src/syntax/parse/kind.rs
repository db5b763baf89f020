//! Works out whether a text is a script or which kind of fragment, by parsing it as each.

use super::{Parsed, Parser};
use crate::ast::{Declaration, DefaultsEntry, Node, Tree, Type, ValueForm};
use crate::source::Source;

/// What a text holds: a whole script, or one kind of fragment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum TextKind {
    /// A script with its class header: a [`File`](crate::ast::File).
    File,
    /// Members of a class: a `Vec` of [`Declaration`].
    Declarations,
    /// A [`Type`].
    Type,
    /// A [`Literal`](crate::ast::Literal).
    Literal,
    /// An [`Expr`](crate::ast::Expr).
    Expression,
    /// Code: a `Vec` of [`Statement`](crate::ast::Statement).
    Statements,
    /// Lines of defaults: a `Vec` of [`DefaultsEntry`].
    Defaults,
}

impl Parser {
    /// A text with a class header is a file. Any other is of the kind that it starts like, or else of
    /// the one that reads furthest.
    ///
    /// ```
    /// use unrealscript::{TextKind, Parser};
    ///
    /// assert_eq!(Parser::new().kind_of("Watts = 60;"), TextKind::Statements);
    /// assert_eq!(Parser::new().kind_of("Watts=60"), TextKind::Defaults);
    /// ```
    pub fn kind_of(&self, source: impl Into<Source>) -> TextKind {
        let source = source.into();
        match self.clone().declarations_only(true).file(&source).tree().header() {
            Some(_) => TextKind::File,
            None => fragment_kind(self, &source),
        }
    }
}

fn fragment_kind(parser: &Parser, source: &Source) -> TextKind {
    use TextKind as Kind;
    let (declarations, statements) = (parser.declarations(source), parser.statements(source));
    let members = declarations.tree();
    let is_local = |member: &Declaration| matches!(member, Declaration::Local(_));
    match members.first() {
        _ if !declarations.has_errors() => return Kind::Declarations,
        Some(first) if is_local(first) => return Kind::Statements,
        Some(Declaration::Invalid(_)) | None => {}
        // Statements may start with a constant, a macro or a `;` too.
        Some(Declaration::Const(_) | Declaration::Macro(_) | Declaration::Empty(_))
            if !statements.has_errors() || members.iter().any(is_local) =>
        {
            return Kind::Statements;
        }
        Some(_) => return Kind::Declarations,
    }
    if is_type(&parser.ty(source)) {
        return Kind::Type;
    }
    // The kind that parses furthest wins. In a tie, the later kind wins.
    let readings = [
        (Kind::Defaults, if is_defaults(&parser.defaults(source)) { WHOLE } else { NOTHING }),
        (Kind::Statements, progress(&statements)),
        (Kind::Expression, progress(&parser.expression(source))),
        (Kind::Declarations, progress(&declarations)),
        (Kind::Literal, if parser.literal(source).has_errors() { NOTHING } else { WHOLE }),
    ];
    let best =
        readings.into_iter().filter(|&(_, read)| read != NOTHING).max_by_key(|&(_, read)| read);
    best.map_or(Kind::Declarations, |(kind, _)| kind)
}

const NOTHING: (u32, bool) = (0, false);
const WHOLE: (u32, bool) = (u32::MAX, true);

/// The offset of the first error, and whether the tree is complete all the same.
fn progress<T: Tree>(parsed: &Parsed<T>) -> (u32, bool) {
    let Some(error) = parsed.diagnostics().iter().find(|found| found.is_error()) else {
        return WHOLE;
    };
    let mut nodes = parsed.tree().descendants().peekable();
    let is_complete = nodes.peek().is_some() && !nodes.any(|node| matches!(node, Node::Invalid(_)));
    (error.span().start, is_complete)
}

/// A plain name is rather a literal. `array<int` is a broken type, though it would compare two names.
fn is_type(parsed: &Parsed<Option<Type>>) -> bool {
    let text = parsed.source().text().trim_end();
    let opens_type = text.trim_start().split_once('<').is_some_and(|(word, _)| {
        ["array", "class", "delegate"].iter().any(|ty| ty.eq_ignore_ascii_case(word.trim_end()))
    });
    let mut errors = parsed.diagnostics().iter().filter(|found| found.is_error());
    match parsed.tree() {
        Some(Type::Named(_)) => false,
        Some(ty) => !parsed.has_errors() || (opens_type && ty.span().end as usize == text.len()),
        None => opens_type && errors.all(|error| error.span().start as usize == text.len()),
    }
}

/// Defaults forgive anything, so only lines with plain values and no `;` after them count.
fn is_defaults(parsed: &Parsed<Vec<DefaultsEntry>>) -> bool {
    let is_plain = |line: &DefaultsEntry| {
        let after = parsed.source().text().get(line.span().end as usize..).unwrap_or_default();
        let is_prose =
            matches!(line, DefaultsEntry::Property(set) if set.value.form == ValueForm::Text);
        !is_prose && !after.trim_start().starts_with(';')
    };
    let has_junk = parsed.tree().descendants().any(|node| matches!(node, Node::Junk(_)));
    !has_junk && parsed.tree().iter().all(is_plain)
}
