//! Quick fixes and formatting.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, Range, TextDocumentIdentifier,
    TextEdit, WorkspaceEdit,
};
use serde::Deserialize;
use unrealscript::Edit;

use crate::lsp::document::Sort;
use crate::lsp::view::View;
use crate::lsp::{diagnostics, positions};

/// The editor's options are left out, so that it formats as `uscript fmt` does.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Formatting {
    text_document: TextDocumentIdentifier,
    range: Option<Range>,
}

/// The fixes of the diagnostics that touch the range, or that the editor names.
pub fn quick_fixes(view: &View<'_>, asked: CodeActionParams) -> Vec<CodeAction> {
    let is_wanted =
        |kind: &CodeActionKind| [CodeActionKind::QUICKFIX, CodeActionKind::EMPTY].contains(kind);
    if asked.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return Vec::new();
    }
    let selected = positions::span(view.source(), asked.range);
    let quick_fix = |(diagnostic, shown): (unrealscript::Diagnostic, Diagnostic)| {
        let (fix, span) = (diagnostic.fix()?, diagnostic.span());
        let is_touched = span.start <= selected.end && selected.start <= span.end;
        let is_same = |named: &Diagnostic| named.range == shown.range && named.code == shown.code;
        (is_touched || asked.context.diagnostics.iter().any(is_same)).then_some(())?;
        let edits = positions::edits(view.source(), fix.edits());
        Some(CodeAction {
            title: fix.title().to_owned(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![shown]),
            edit: Some(WorkspaceEdit::new([(asked.text_document.uri.clone(), edits)].into())),
            is_preferred: Some(true),
            ..Default::default()
        })
    };
    diagnostics::of(view).into_iter().filter_map(quick_fix).collect()
}

/// An excluded script and an include stay as they are, as with `uscript fmt`.
pub fn format(view: &View<'_>, asked: Formatting) -> Option<Vec<TextEdit>> {
    let uri = &asked.text_document.uri;
    view.role.filter(|_| Sort::of(uri) == Sort::Script)?;
    let selected =
        asked.range.map_or(view.source().span(), |range| positions::span(view.source(), range));
    let has_mark = view.scene.documents.get(uri).is_some_and(|own| own.has_mark);
    let is_wanted = |edit: &&Edit| {
        let span = edit.span();
        selected.start <= span.end && span.start <= selected.end && !(has_mark && span.start == 0)
    };
    let edits = view.file.format(&view.group.setup.settings.style)?;
    Some(positions::edits(view.source(), edits.iter().filter(is_wanted)))
}
