//! The pages that list classes: the home page, a package, and the tree.

use maud::{Markup, html};
use unrealscript::limits;
use unrealscript::model::Symbol;

use crate::commands::doc::addresses::{HOME, TREE};
use crate::commands::doc::html::comment::summary;
use crate::commands::doc::html::layout::Layout;
use crate::commands::doc::html::{class_link, visible};
use crate::commands::doc::site::{Package, Site};
use crate::commands::hierarchy::Visit;
use crate::output::counted;

/// How many levels of the tree are open at first.
const OPEN_LEVELS: usize = 2;

/// In a mod, a branch of up to this many classes is open too.
const OPEN_BRANCH: usize = 24;

pub fn home(site: &Site<'_>) -> String {
    let (references, own): (Vec<_>, Vec<_>) = site.packages.iter().partition(|it| it.is_reference);
    let count = own.iter().map(|package| package.classes.len()).sum();
    let list = |packages: &[&Package<'_>]| {
        html! {
            dl.list { @for package in packages {
                dt { a.f href=(package.page) { (visible(package.name)) } }
                dd { (counted(package.classes.len(), "class")) }
            } }
        }
    };
    let main = html! {
        h1 { (visible(&site.title)) }
        p {
            (counted(count, "class")) " in " (counted(own.len(), "package")) ". Browse the "
            a.f href=(TREE) { "class tree" } ", or press " kbd { "/" } " to search."
        }
        @if let [only] = own[..] { h2 { "Classes" } (classes(site, only)) } @else { h2 { "Packages" } (list(&own)) }
        @if !references.is_empty() {
            h2 { "Built on" }
            p.note { "The site has those classes of these packages that the ones above lead to." }
            (list(&references))
        }
    };
    Layout { title: "", root: "", sidebar: Some(sidebar(site, &site.packages)), main }.render(site)
}

pub fn package(site: &Site<'_>, package: &Package<'_>) -> String {
    let main = html! {
        h1 { span.kind { "Package " } (visible(package.name)) }
        p.note {
            (counted(package.classes.len(), "class"))
            @if package.is_reference { " that the site's own classes lead to" }
        }
        (classes(site, package))
    };
    // With a list of all on each, the pages of many packages would grow with their square.
    let neighbors = if site.packages.len() <= 256 { &site.packages[..] } else { &[] };
    Layout { title: package.name, root: "", sidebar: Some(sidebar(site, neighbors)), main }
        .render(site)
}

fn classes<'m>(site: &Site<'m>, package: &Package<'m>) -> Markup {
    html! {
        dl.list { @for &class in &package.classes {
            dt { (class_link(site, class)) }
            dd {
                @match (summary(Symbol::Class(class).doc()), class.parent()) {
                    (text, Some(parent)) if text.is_empty() => span.note { "extends " (parent.name()) },
                    (text, _) => (text),
                }
            }
        } }
    }
}

fn sidebar(site: &Site<'_>, packages: &[Package<'_>]) -> Markup {
    html! {
        h2 { (visible(&site.title)) }
        h3 { a href=(TREE) { "Class tree" } }
        h3 { a href=(HOME) { "Packages" } }
        ul { @for package in packages { li { a href=(package.page) { (visible(package.name)) } } } }
    }
}

/// A class's anchor in the tree: its page without the extension.
pub fn tree_anchor<'s>(site: &'s Site<'_>, place: usize) -> Option<&'s str> {
    site.addresses.pages.get(place)?[0].strip_suffix(".html")
}

pub fn tree(site: &Site<'_>) -> String {
    let visits = Vec::from_iter(site.hierarchy.walk());
    let main = html! {
        div.title {
            h1 { "Class tree" }
            button.expand type="button" { "Expand all" }
        }
        ul.tree { (branches(site, &visits, 0)) }
    };
    Layout { title: "Class tree", root: "", sidebar: Some(sidebar(site, &site.packages)), main }
        .render(site)
}

/// `visits` are whole branches that start at this depth. Browsers nest elements only so deep, so
/// the classes below the limit stand in one list.
fn branches(site: &Site<'_>, visits: &[Visit], depth: usize) -> Markup {
    let is_nested = depth < limits::NESTING;
    let is_mod = site.packages.last().is_some_and(|package| package.is_reference);
    html! {
        @for branch in visits.chunk_by(|_, next| is_nested && next.depth > depth) {
            @let (node, below) = (&site.hierarchy.nodes[branch[0].place], &branch[1..]);
            @let line = html! {
                @match node.class {
                    Some(class) => { (class_link(site, class)) " " span.note { (visible(site.package_of(class).name)) } },
                    None => { (node.name) " " span.note { "not given" } },
                }
            };
            @let is_own = |visit: &Visit| site.hierarchy.nodes[visit.place].class.is_some_and(|it| !it.is_reference());
            @let leads_to_own = node.class.is_none_or(|it| it.is_reference()) && below.iter().any(is_own);
            li id=[tree_anchor(site, branch[0].place)] {
                @if below.is_empty() { (line) } @else {
                    details open[depth < OPEN_LEVELS || leads_to_own || below.len() <= OPEN_BRANCH && is_mod] {
                        summary { (line) " " span.count { (below.len()) } }
                        ul { (branches(site, below, depth + 1)) }
                    }
                }
            }
        }
    }
}
