//! What surrounds every page: the bar with the search, and the sidebar.

use maud::{DOCTYPE, Markup, html};

use super::visible;
use crate::commands::doc::addresses::{HOME, TREE};
use crate::commands::doc::site::Site;

pub const STYLE: &str = "site.css";
pub const SCRIPT: &str = "site.js";

pub struct Layout<'a> {
    pub title: &'a str,
    /// The way from the page's folder to the site's.
    pub root: &'a str,
    pub sidebar: Option<Markup>,
    pub main: Markup,
}

impl Layout<'_> {
    pub fn render(self, site: &Site<'_>) -> String {
        let Self { title, root, sidebar, main } = self;
        let page = html! {
            (DOCTYPE)
            html lang="en" data-root=(root) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width,initial-scale=1";
                    title { @if !title.is_empty() { (visible(title)) " – " } (visible(&site.title)) }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href={ (root) (STYLE) };
                    script src={ (root) (SCRIPT) } {}
                }
                body {
                    a.skip href="#-main" { "Skip to the content" }
                    header {
                        @if sidebar.is_some() {
                            button.menu type="button" aria-expanded="false" aria-label="Contents" { "☰" }
                        }
                        a.home href={ (root) (HOME) } { (visible(&site.title)) }
                        (search())
                        a href={ (root) (TREE) } { "Tree" }
                        button.theme type="button" aria-label="Switch between light and dark" { "◐" }
                    }
                    div.columns {
                        @if let Some(sidebar) = &sidebar { nav.sidebar aria-label="Contents" { (sidebar) } }
                        main id="-main" class=[sidebar.is_none().then_some("wide")] { (main) }
                    }
                }
            }
        };
        page.into_string()
    }
}

fn search() -> Markup {
    html! {
        div.search role="search" {
            input type="search" placeholder="Search (press /)" aria-label="Search classes and members"
                role="combobox" aria-controls="-results" aria-expanded="false"
                autocomplete="off" autocapitalize="off" spellcheck="false";
            div.results id="-results" role="listbox" aria-label="Results" hidden {}
        }
    }
}
