//! Works out what kind of fragment a text is.

use unrealscript::ast::{Declaration, DefaultsEntry, Node, Tree, Type, ValueForm};
use unrealscript::{Parsed, Parser, Source};

use crate::args::Kind;

/// The kind that was asked for, or with `auto` the one that the text shows.
pub fn resolve(kind: Kind, parser: &Parser, source: &Source) -> Kind {
    if kind != Kind::Auto {
        return kind;
    }
    let (declarations, statements) = (parser.declarations(source), parser.statements(source));
    let members = declarations.tree();
    let is_local = |member: &Declaration| matches!(member, Declaration::Local(_));
    match members.first() {
        _ if !declarations.has_errors() => return Kind::Declarations,
        Some(first) if is_local(first) => return Kind::Statements,
        Some(Declaration::Invalid(_)) | None => {}
        // Code may start with these too.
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
    // The reading that gets furthest wins, and of equals the last.
    let readings = [
        (Kind::Defaults, if is_defaults(&parser.defaults(source)) { WHOLE } else { (0, false) }),
        (Kind::Statements, progress(&statements)),
        (Kind::Expression, progress(&parser.expression(source))),
        (Kind::Declarations, progress(&declarations)),
        (
            Kind::Literal,
            Some(progress(&parser.literal(source)))
                .filter(|&read| read == WHOLE)
                .unwrap_or_default(),
        ),
    ];
    let best =
        readings.into_iter().filter(|&(_, read)| read != (0, false)).max_by_key(|&(_, read)| read);
    best.map_or(Kind::Declarations, |(kind, _)| kind)
}

const WHOLE: (u32, bool) = (u32::MAX, true);

/// The offset of the first error, and whether the tree is complete all the same.
fn progress<T: Tree>(parsed: &Parsed<T>) -> (u32, bool) {
    let Some(error) = parsed.diagnostics().iter().find(|found| found.is_error()) else {
        return WHOLE;
    };
    let mut nodes = parsed.tree().descendants().peekable();
    (
        error.span().start,
        nodes.peek().is_some() && !nodes.any(|node| matches!(node, Node::Invalid(_))),
    )
}

/// A plain name is rather a literal. `array<int` is a broken type, though it would compare two names.
fn is_type(parsed: &Parsed<Option<Type>>) -> bool {
    let text = parsed.source().text().trim();
    let opens_type = text.split_once('<').is_some_and(|(word, _)| {
        ["array", "class", "delegate", "map"]
            .iter()
            .any(|ty| ty.eq_ignore_ascii_case(word.trim_end()))
    });
    let is_keyword =
        matches!(parsed.tree(), Some(ty) if !matches!(ty, Type::Named(_))) && !parsed.has_errors();
    is_keyword || (opens_type && !text.contains(['(', ';']))
}

/// Defaults forgive anything, so only lines with plain values count.
fn is_defaults(parsed: &Parsed<Vec<DefaultsEntry>>) -> bool {
    let is_plain = |line: &DefaultsEntry| !matches!(line, DefaultsEntry::Property(set) if set.value.form == ValueForm::Text);
    let has_junk = parsed.tree().descendants().any(|node| matches!(node, Node::Junk(_)));
    !has_junk && !parsed.source().text().contains(';') && parsed.tree().iter().all(is_plain)
}
