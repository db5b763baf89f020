//! A class's page.

use maud::{Markup, html};
use unrealscript::ast::File;
use unrealscript::limits;
use unrealscript::model::{Class, Symbol};

use super::defaults;
use super::members::Members;
use super::overview::tree_anchor;
use crate::commands::doc::addresses::TREE;
use crate::commands::doc::html::comment::comment;
use crate::commands::doc::html::layout::Layout;
use crate::commands::doc::html::signature::signature;
use crate::commands::doc::html::{Page, class_link, visible};
use crate::formats::kind_of;
use crate::output::counted;

/// The sections of members, by the [kind](kind_of) that each holds. Events count as functions.
const SECTIONS: [(&str, &str); 8] = [
    ("constant", "Constants"),
    ("enum", "Enums"),
    ("struct", "Structs"),
    ("variable", "Variables"),
    ("delegate", "Delegates"),
    ("function", "Functions"),
    ("operator", "Operators"),
    ("state", "States"),
];

/// A longer list of classes is folded at first.
const MOST_UNFOLDED: usize = 40;

struct Section {
    title: &'static str,
    content: Markup,
    /// Its entries in the sidebar.
    entries: Markup,
}

impl Section {
    fn plain(title: &'static str, content: Markup) -> Self {
        Self { title, content, entries: html! {} }
    }
}

pub fn page(page: Page<'_, '_>, tree: &File) -> String {
    let (Page { site, class }, own) = (page, Symbol::Class(page.class));
    let (package, members) = (site.package_of(class), Members::new(page, tree));
    let of_members =
        SECTIONS.into_iter().zip(by_section(class)).map(|((_, title), symbols)| Section {
            title,
            content: html! { @for &symbol in &symbols { (members.item(symbol)) } },
            entries: entries(page, symbols),
        });
    let values = defaults::Sections::new(page);
    let implementers = site.successors(own).iter().map(|it| it.class()).collect();
    let mut sections = vec![
        Section::plain("Subclasses", subclasses(page)),
        Section::plain("Implementers", classes(page, implementers)),
    ];
    sections.extend(of_members);
    sections.extend([
        Section::plain("Defaults", values.own),
        Section::plain("Subobjects", values.subobjects),
        Section::plain("Inherited members", inherited(page)),
        Section::plain("Inherited defaults", values.inherited),
    ]);
    sections.retain(|section| !section.content.0.is_empty());
    let sidebar = html! {
        h2 { a href="#-main" { (class.name()) } }
        p.note { "in " a href=(package.page) { (visible(package.name)) } }
        h3 { "Sections" }
        ul { @for section in &sections { li { a href={ "#" (anchor(section.title)) } { (section.title) } } } }
        @for section in sections.iter().filter(|section| !section.entries.0.is_empty()) {
            h3 { (section.title) }
            (section.entries)
        }
    };
    let main = html! {
        div.title {
            h1 {
                span.kind { @if class.is_interface() { "Interface " } @else { "Class " } }
                a.kind href=(package.page) { (visible(package.name)) } span.kind { "." } wbr; (class.name())
            }
            a href=[site.addresses.source(class)] { "Source" }
        }
        (ancestry(page))
        pre.header { (signature(page, own)) }
        (comment(own.doc()))
        @if class.is_reference() {
            p.note { "This site covers only some of the game's classes, so the game may have more subclasses and overrides than it lists." }
        }
        @for section in &sections { h2 id=(anchor(section.title)) { (section.title) } (section.content) }
    };
    Layout { title: class.name(), root: "", sidebar: Some(sidebar), main }.render(site)
}

fn anchor(title: &str) -> String {
    format!("-{}", title.to_lowercase().replace(' ', "-"))
}

/// The class's members in each of the [`SECTIONS`]. The others stand inside those.
fn by_section(class: Class<'_>) -> [Vec<Symbol<'_>>; SECTIONS.len()] {
    let mut sections = SECTIONS.map(|_| Vec::new());
    for symbol in
        class.symbols().filter(|it| it.container().is_none() || matches!(it, Symbol::Const(_)))
    {
        let kind = Some(kind_of(symbol)).filter(|&kind| kind != "event").unwrap_or("function");
        let place = SECTIONS.iter().position(|&(held, _)| held == kind);
        place.into_iter().for_each(|place| sections[place].push(symbol));
    }
    sections
}

fn entries<'m>(page: Page<'_, 'm>, mut symbols: Vec<Symbol<'m>>) -> Markup {
    symbols.sort_by_cached_key(|symbol| symbol.name().to_ascii_lowercase());
    symbols.dedup_by_key(|symbol| symbol.name());
    html! { ul { @for symbol in symbols { li { a href=[page.link(symbol)] { (symbol.name()) } } } } }
}

fn ancestry(Page { site, class }: Page<'_, '_>) -> Markup {
    let (nodes, place) = (&site.hierarchy.nodes, site.hierarchy.places[&class]);
    let line = std::iter::successors(nodes[place].parent, |&above| nodes[above].parent);
    let line = Vec::from_iter(line.take(limits::NESTING).map(|above| &nodes[above]));
    html! {
        nav.ancestry aria-label="Ancestry" {
            @if line.last().is_some_and(|top| top.parent.is_some()) { "… › " }
            @for node in line.iter().rev() {
                @match node.class {
                    Some(ancestor) => (class_link(site, ancestor)),
                    None => { (node.name) " " span.note { "(not given)" } },
                }
                " › "
            }
            (class.name()) " "
            a.note href={ (TREE) "#" (tree_anchor(site, place).unwrap_or_default()) } { "show in the tree" }
        }
    }
}

fn subclasses(page: Page<'_, '_>) -> Markup {
    let hierarchy = &page.site.hierarchy;
    let children = &hierarchy.nodes[hierarchy.places[&page.class]].children;
    classes(page, children.iter().filter_map(|&child| hierarchy.nodes[child].class).collect())
}

fn classes<'m>(page: Page<'_, 'm>, classes: Vec<Class<'m>>) -> Markup {
    let list =
        html! { ul.names { @for &class in &classes { li { (class_link(page.site, class)) } } } };
    html! {
        @if classes.len() > MOST_UNFOLDED { details { summary { (counted(classes.len(), "class")) } (list) } }
        @else if !classes.is_empty() { (list) }
    }
}

/// The script lists an ancestor's members from the search index. In the page itself, `Actor`'s
/// would stand a thousand times.
fn inherited(Page { site, class }: Page<'_, '_>) -> Markup {
    let has_members = |ancestor: &Class<'_>| ancestor.symbols().nth(1).is_some();
    html! {
        @for ancestor in class.ancestors().take(limits::NESTING).filter(has_members) {
            details.inherited data-class=(site.hierarchy.places[&ancestor]) data-heir=(site.hierarchy.places[&class]) {
                summary { "From " (class_link(site, ancestor)) }
            }
        }
    }
}
