//! Diagnostics and their fixes, in the protocol's terms.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    NumberOrString, TextEdit, WorkspaceEdit,
};
use unrealscript::{Diagnostic, Edit, Label, Severity};

use super::editor::{Editor, View};
use super::positions;

pub fn convert(diagnostic: &Diagnostic, editor: &Editor) -> lsp_types::Diagnostic {
    let relate = |label: &Label| {
        let location =
            editor.location(label.source().unwrap_or(diagnostic.source()), label.span())?;
        Some(DiagnosticRelatedInformation { location, message: label.message().to_owned() })
    };
    let related: Vec<_> = diagnostic.related().iter().filter_map(relate).collect();
    lsp_types::Diagnostic {
        range: positions::range(diagnostic.source(), diagnostic.span()),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(diagnostic.code().as_str().to_owned())),
        source: Some("uscript".to_owned()),
        message: format!("{diagnostic}\nhelp: {}", diagnostic.help()),
        related_information: (!related.is_empty()).then_some(related),
        ..Default::default()
    }
}

/// The fixes of the diagnostics that touch the range, or that the editor names.
pub fn quick_fixes(view: &View<'_>, asked: &CodeActionParams) -> Vec<CodeAction> {
    let is_wanted =
        |kind: &CodeActionKind| [CodeActionKind::QUICKFIX, CodeActionKind::EMPTY].contains(kind);
    if asked.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return Vec::new();
    }
    let found = view.project.diagnostics_of(view.source());
    found.iter().filter_map(|diagnostic| quick_fix(diagnostic, view, asked)).collect()
}

fn quick_fix(
    diagnostic: &Diagnostic,
    view: &View<'_>,
    asked: &CodeActionParams,
) -> Option<CodeAction> {
    let (fix, shown) = (diagnostic.fix()?, convert(diagnostic, view.editor));
    let (selected, span) = (positions::span(view.source(), asked.range), diagnostic.span());
    let is_touched = span.start <= selected.end && selected.start <= span.end;
    let is_same =
        |named: &lsp_types::Diagnostic| named.range == shown.range && named.code == shown.code;
    if !is_touched && !asked.context.diagnostics.iter().any(is_same) {
        return None;
    }
    let text_edit = |edit: &Edit| {
        TextEdit::new(positions::range(view.source(), edit.span()), edit.replacement().to_owned())
    };
    let edits = fix.edits().iter().map(text_edit).collect();
    Some(CodeAction {
        title: fix.title().to_owned(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![shown]),
        edit: Some(WorkspaceEdit::new([(asked.text_document.uri.clone(), edits)].into())),
        is_preferred: Some(true),
        ..Default::default()
    })
}
