//! A class's script, coloured, with a link on each name that the site covers.

use maud::html;
use unrealscript::ide::Document;
use unrealscript::model::Symbol;
use unrealscript::semantic::Target;

use crate::commands::doc::html::code::{Name, Piece, pieces};
use crate::commands::doc::html::layout::Layout;
use crate::commands::doc::html::{Page, color, visible};

const ROOT: &str = "../";

pub fn page(Page { site, class }: Page<'_, '_>, document: &Document<'_>) -> String {
    let mut names = Vec::new();
    document.each_name(|span, target| {
        let symbol = if let Target::Symbol(symbol) = target { Some(symbol) } else { None };
        let link = symbol.and_then(|symbol| site.link(symbol));
        names.push(Name { span, color: symbol.and_then(color), link });
    });
    let text = class.source().text();
    let pieces = pieces(text, &document.parsed().tokens(), &names);
    let title = format!("{}.uc", class.name());
    let package = class.source().compiled_package().and_then(|path| path.file_name());
    let main = html! {
        div.title {
            h1 { span.kind { "Source of " } (title) }
            @if let Some(link) = site.link(Symbol::Class(class)) { a href={ (ROOT) (link) } { "Class" } }
        }
        @if let Some(package) = package {
            p.note { "From the compiled package " (visible(&package.to_string_lossy())) "." }
        }
        pre.source tabindex="0" {
            @for (number, line) in (1..).zip(lines(&pieces)) {
                span id=(number) { @for piece in line { (piece) } "\n" }
            }
        }
    };
    Layout { title: &title, root: ROOT, sidebar: None, main }.render(site)
}

/// The pieces of each line, without the line breaks.
fn lines<'a>(pieces: &[Piece<'a>]) -> Vec<Vec<Piece<'a>>> {
    let (mut lines, mut line, mut follows_return) = (Vec::new(), Vec::new(), false);
    for piece in pieces {
        for part in piece.text.split_inclusive(['\r', '\n']) {
            let text = part.trim_end_matches(['\r', '\n']);
            line.extend((!text.is_empty()).then_some(Piece { text, root: ROOT, ..*piece }));
            if text.len() < part.len() && !(follows_return && part == "\n") {
                lines.push(std::mem::take(&mut line));
            }
            follows_return = part.ends_with('\r');
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}
