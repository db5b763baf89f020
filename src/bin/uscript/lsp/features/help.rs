//! Hover and signature help.

use lsp_types::{
    Hover, HoverContents, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation,
};
use unrealscript::ide::Signature;

use crate::lsp::editor::view::View;
use crate::lsp::protocol::capabilities::Capabilities;
use crate::lsp::protocol::markup;
use crate::lsp::protocol::positions::width;

pub fn hover(view: &View<'_>, offset: u32) -> Option<Hover> {
    let hover = view.file.hover(offset)?;
    let is_markdown = view.snapshot.supports.markdown_hovers;
    let content =
        markup::content(is_markdown, Some(&hover.code), &[hover.fact, hover.default, hover.doc]);
    Some(Hover { contents: HoverContents::Markup(content), range: Some(view.range(hover.span)) })
}

pub fn signatures(view: &View<'_>, offset: u32) -> Option<SignatureHelp> {
    let help = view.file.signature_help(offset)?;
    let fitting =
        help.signatures.iter().position(|overload| help.argument < overload.parameters.len());
    let active = fitting.unwrap_or(0);
    // An editor would take a parameter past the last for the first.
    let last = help.signatures.get(active)?.parameters.len().checked_sub(1);
    let translate = |overload| signature(overload, view.snapshot.supports);
    Some(SignatureHelp {
        signatures: help.signatures.into_iter().map(translate).collect(),
        active_signature: Some(active as u32),
        active_parameter: last.map(|last| help.argument.min(last) as u32),
    })
}

fn signature(overload: Signature, supports: &Capabilities) -> SignatureInformation {
    let (mut end, mut column) = (0, 0);
    let parameter = |range: std::ops::Range<usize>| {
        let (start, text) =
            (column + width(&overload.label[end..range.start]), &overload.label[range.clone()]);
        (end, column) = (range.end, start + width(text));
        let label = match supports.parameter_offsets {
            true => ParameterLabel::LabelOffsets([start, column]),
            false => ParameterLabel::Simple(text.to_owned()),
        };
        ParameterInformation { label, documentation: None }
    };
    SignatureInformation {
        parameters: Some(overload.parameters.into_iter().map(parameter).collect()),
        documentation: markup::documentation(supports.markdown_signatures, overload.doc),
        label: overload.label,
        active_parameter: None,
    }
}
