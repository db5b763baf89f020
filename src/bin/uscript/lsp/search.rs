//! Workspace symbols.

use std::collections::HashSet;

use lsp_types::{OneOf, SymbolKind, WorkspaceSymbol};
use unrealscript::model::{Class, Symbol};

use super::editor::Editor;
use super::outline;

/// A whole game has over 100,000 names, and editors ask again with each key.
const MOST: usize = 1000;

/// The names that hold the query in any case: whole matches, then prefixes, then the rest.
pub fn symbols(editor: &Editor, query: &str) -> Vec<WorkspaceSymbol> {
    let classes = editor.projects().flat_map(|project| project.model().classes());
    let mut found: Vec<(u8, Symbol<'_>)> = classes
        .flat_map(declared_in)
        .filter_map(|symbol| Some((rank(symbol.name(), query)?, symbol)))
        .collect();
    found.sort_by_key(|&(rank, _)| rank);
    let described = found.into_iter().filter_map(|(_, symbol)| describe(symbol, editor));
    // Several groups may have the same references.
    let mut seen = HashSet::new();
    let is_new = |symbol: &WorkspaceSymbol| match &symbol.location {
        OneOf::Left(at) => seen.insert((
            at.uri.clone(),
            at.range.start.line,
            at.range.start.character,
            symbol.name.clone(),
        )),
        OneOf::Right(_) => true,
    };
    described.filter(is_new).take(MOST).collect()
}

/// The class, and all that it declares outside its functions and states.
fn declared_in(class: Class<'_>) -> impl Iterator<Item = Symbol<'_>> {
    let fields = class.structs().flat_map(|declared| declared.vars());
    std::iter::once(Symbol::Class(class))
        .chain(class.consts().map(Symbol::Const))
        .chain(class.enums().map(Symbol::Enum))
        .chain(class.enums().flat_map(|declared| declared.values()).map(Symbol::EnumValue))
        .chain(class.structs().map(Symbol::Struct))
        .chain(class.vars().chain(fields).map(Symbol::Var))
        .chain(class.functions().map(Symbol::Function))
}

fn rank(name: &str, query: &str) -> Option<u8> {
    if query.is_empty() {
        return Some(0);
    }
    let at = name
        .as_bytes()
        .windows(query.len())
        .position(|part| part.eq_ignore_ascii_case(query.as_bytes()))?;
    Some(u8::from(name.len() > query.len()) + u8::from(at > 0))
}

fn describe(symbol: Symbol<'_>, editor: &Editor) -> Option<WorkspaceSymbol> {
    let class = symbol.class();
    let kind = match symbol {
        Symbol::Class(_) if class.header()?.is_interface => SymbolKind::INTERFACE,
        Symbol::Class(_) => SymbolKind::CLASS,
        Symbol::Enum(_) => SymbolKind::ENUM,
        Symbol::EnumValue(_) => SymbolKind::ENUM_MEMBER,
        Symbol::Const(_) => SymbolKind::CONSTANT,
        Symbol::Struct(_) => SymbolKind::STRUCT,
        Symbol::Function(function) => outline::function_kind(function.kind()),
        _ => SymbolKind::FIELD,
    };
    let container =
        if matches!(symbol, Symbol::Class(_)) { class.package() } else { Some(class.name()) };
    Some(WorkspaceSymbol {
        name: symbol.name().to_owned(),
        kind,
        tags: None,
        container_name: container.map(str::to_owned),
        location: OneOf::Left(editor.location(class.source(), symbol.span())?),
        data: None,
    })
}
