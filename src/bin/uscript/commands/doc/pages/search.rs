//! The index of all classes and members. It is a script, since a page in a folder may fetch no file.

use rayon::prelude::*;
use unrealscript::model::{Class, Symbol};

use crate::commands::doc::html::comment::summary;
use crate::commands::doc::site::Site;
use crate::formats::{json, kind_of};

pub const INDEX: &str = "search-index.js";

/// `site.js` has the types of the entries. Their order is that of the hierarchy's nodes.
pub fn index(site: &Site<'_>) -> String {
    let classes = Vec::from_iter(site.hierarchy.classes());
    let entries: Vec<String> =
        classes.par_iter().map(|&(place, class)| entry(site, place, class)).collect();
    format!(
        "document.dispatchEvent(new CustomEvent(\"search-index\", {{ detail: [\n{}]}}));",
        entries.join(",")
    )
}

fn entry<'m>(site: &Site<'m>, place: usize, class: Class<'m>) -> String {
    let member = |symbol: Symbol<'m>| {
        let anchor = site.link(symbol).map_or("", |link| link.anchor);
        let name = [symbol.container(), Some(symbol)].into_iter().flatten().map(Symbol::name);
        let name = Vec::from_iter(name).join(".");
        let anchor = (anchor != name).then(|| anchor.to_owned());
        Vec::from_iter([kind_of(symbol).to_owned(), name].into_iter().chain(anchor))
    };
    let own = Symbol::Class(class);
    json::line(&(
        (kind_of(own), class.name(), site.package_of(class).name),
        &site.addresses.pages[place][0],
        site.hierarchy.nodes[place].parent,
        class.is_reference(),
        summary(own.doc()),
        Vec::from_iter(class.symbols().filter(|&symbol| symbol != own).map(member)),
    ))
}
