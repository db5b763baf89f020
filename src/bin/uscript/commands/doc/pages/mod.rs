//! The files of a site.

mod class;
mod defaults;
mod members;
mod overview;
mod search;
mod source;

use unrealscript::ide::Document;

use super::addresses::{HOME, TREE};
use super::html::Page;
use super::html::layout::{SCRIPT, STYLE};
use super::site::Site;

/// Files that are made together.
pub enum Part {
    Assets,
    Search,
    Home,
    Tree,
    /// By its place among the packages.
    Package(usize),
    /// A class's page and its source, by its place in the hierarchy.
    Class(usize),
}

impl Part {
    pub fn all(site: &Site<'_>) -> Vec<Self> {
        ([Self::Assets, Self::Search, Self::Home, Self::Tree].into_iter())
            .chain((0..site.packages.len()).map(Self::Package))
            .chain((0..site.addresses.pages.len()).map(Self::Class))
            .collect()
    }

    pub fn names<'s>(&self, site: &'s Site<'_>) -> Vec<&'s str> {
        match *self {
            Self::Assets => vec![STYLE, SCRIPT],
            Self::Search => vec![search::INDEX],
            Self::Home => vec![HOME],
            Self::Tree => vec![TREE],
            Self::Package(place) => vec![&site.packages[place].page],
            Self::Class(place) => site.addresses.pages[place].iter().map(String::as_str).collect(),
        }
    }

    /// The text of each of the [`names`](Self::names).
    pub fn contents(&self, site: &Site<'_>) -> Vec<String> {
        match *self {
            Self::Assets => {
                // A checkout on Windows may have other line ends.
                let assets =
                    [include_str!("../assets/site.css"), include_str!("../assets/site.js")];
                assets.map(|text| text.trim_end().replace('\r', "")).into()
            }
            Self::Search => vec![search::index(site)],
            Self::Home => vec![overview::home(site)],
            Self::Tree => vec![overview::tree(site)],
            Self::Package(place) => vec![overview::package(site, &site.packages[place])],
            Self::Class(place) => {
                let pages = site.hierarchy.nodes[place].class.map(|class| {
                    let (page, project) = (Page { site, class }, site.project_of(class));
                    let document = Document::new(project, class.source());
                    [class::page(page, document.parsed().tree()), source::page(page, &document)]
                });
                pages.into_iter().flatten().collect()
            }
        }
    }
}
