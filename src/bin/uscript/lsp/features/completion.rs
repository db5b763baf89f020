//! Completion. A long list has only names, and the editor asks for the rest of the item that it shows.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, Documentation,
    TextDocumentPositionParams, TextEdit,
};
use unrealscript::escape_controls;
use unrealscript::ide::{Completion, Kind};

use crate::lsp::view::{Scene, View};
use crate::lsp::{markup, positions};

/// Up to this many items come with their declarations.
const MOST_DESCRIBED: usize = 256;

pub fn list(view: &View<'_>, asked: CompletionParams) -> Option<CompletionList> {
    let offset = view.offset(asked.text_document_position.position);
    if asked.context.and_then(|own| own.trigger_character).is_some_and(|typed| typed == "'")
        && closes_quote(view, offset)
    {
        return None;
    }
    let offered = view.file.complete(offset);
    let (word, is_short) = (view.range(offered.span), offered.items.len() <= MOST_DESCRIBED);
    let translate = |(place, own): (usize, &Completion<'_>)| {
        // For a plain word the editor's own habit decides whether the rest of the old one stays.
        let is_plain = own.kind() != Kind::Macro
            && own.text() == own.label()
            && !own.text().contains(['.', ' ']);
        let item = CompletionItem {
            label: own.label().to_owned(),
            kind: Some(kind(own.kind())),
            sort_text: Some(format!("{place:05}")),
            text_edit: (!is_plain).then(|| TextEdit::new(word, own.text().to_owned()).into()),
            additional_text_edits: own
                .extra_edit()
                .map(|edit| positions::edits(view.source(), [edit])),
            ..CompletionItem::default()
        };
        if is_short { described(view, own, item) } else { item }
    };
    Some(CompletionList {
        is_incomplete: offered.is_partial,
        items: offered.items.iter().enumerate().map(translate).collect(),
    })
}

/// Typing goes on behind the place where the list was asked for, so that gives the same list again.
pub fn resolve(
    scene: Scene<'_>,
    last: Option<&TextDocumentPositionParams>,
    item: CompletionItem,
) -> CompletionItem {
    let describe = |asked: &TextDocumentPositionParams| {
        scene.with_view(&asked.text_document.uri, |view| {
            let offered = view.file.complete(view.offset(asked.position)).items;
            let own = offered
                .iter()
                .find(|own| own.label() == item.label && Some(kind(own.kind())) == item.kind)?;
            Some(described(view, own, item.clone()))
        })?
    };
    last.filter(|_| item.detail.is_none()).and_then(describe).unwrap_or(item)
}

fn described(view: &View<'_>, own: &Completion<'_>, item: CompletionItem) -> CompletionItem {
    let doc = own.symbol().and_then(|symbol| symbol.doc());
    let card = |doc| markup::card(view.scene.offers.markdown_completions, None, &[Some(doc)]);
    CompletionItem {
        detail: own
            .detail()
            .map(|detail| escape_controls(&detail.replace(['\t', '\r', '\n'], " "))),
        documentation: doc.map(card).map(Documentation::MarkupContent),
        ..item
    }
}

fn closes_quote(view: &View<'_>, offset: u32) -> bool {
    let line =
        view.source().text()[..offset as usize].rsplit(['\n', '\r']).next().unwrap_or_default();
    let outside_strings = line.split('"').step_by(2);
    outside_strings.flat_map(|code| code.matches('\'')).count().is_multiple_of(2)
}

fn kind(kind: Kind) -> CompletionItemKind {
    match kind {
        Kind::Class => CompletionItemKind::CLASS,
        Kind::Interface => CompletionItemKind::INTERFACE,
        Kind::Enum => CompletionItemKind::ENUM,
        Kind::EnumValue => CompletionItemKind::ENUM_MEMBER,
        Kind::Struct => CompletionItemKind::STRUCT,
        Kind::Const => CompletionItemKind::CONSTANT,
        Kind::Var => CompletionItemKind::FIELD,
        Kind::Local | Kind::Parameter => CompletionItemKind::VARIABLE,
        Kind::Function => CompletionItemKind::METHOD,
        Kind::Event => CompletionItemKind::EVENT,
        Kind::Operator => CompletionItemKind::OPERATOR,
        Kind::State => CompletionItemKind::MODULE,
        Kind::Macro => CompletionItemKind::FUNCTION,
        Kind::Keyword => CompletionItemKind::KEYWORD,
        _ => CompletionItemKind::REFERENCE,
    }
}
