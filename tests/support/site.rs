//! Reads a site that `uscript doc` wrote, and follows its links.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

/// The text of each file, by its path from the site's folder.
pub struct Site(pub BTreeMap<String, String>);

impl Site {
    pub fn read(folder: &Path) -> Self {
        let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
            let name =
                entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
            (name, std::fs::read_to_string(entry.path()).unwrap())
        });
        Self(files.collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.values().map(String::len).sum()
    }

    /// How many links the pages and the search index have, and those that lead nowhere.
    pub fn links(&self) -> (usize, Vec<String>) {
        let pages = || self.0.iter().filter(|(name, _)| name.ends_with(".html"));
        let ids: HashMap<&str, HashSet<&str>> = self
            .0
            .iter()
            .map(|(name, text)| (&**name, attributes(text, " id=\"").collect()))
            .collect();
        let (mut count, mut broken) = (0, Vec::new());
        let mut follow = |from: &str, link: &str| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = match (file, from.rsplit_once('/')) {
                ("", _) => from.to_owned(),
                (_, Some((folder, _))) => {
                    file.strip_prefix("../").map_or(format!("{folder}/{file}"), Into::into)
                }
                (_, None) => file.to_owned(),
            };
            count += 1;
            if !ids.get(&*file).is_some_and(|ids| anchor.is_empty() || ids.contains(anchor)) {
                broken.push(format!("{from}: {link}"));
            }
        };
        for (name, text) in pages() {
            let links = attributes(text, " href=\"").chain(attributes(text, " src=\""));
            links.filter(|&link| link != "data:,").for_each(|link| follow(name, link));
        }
        let index = self.0["search-index.js"].split_once("detail: ").unwrap().1;
        let index: serde_json::Value =
            serde_json::from_str(index.rsplit_once("}));").unwrap().0).unwrap();
        for class in index.as_array().unwrap() {
            let anchors = class[5].as_array().unwrap().iter().map(|it| it.get(2).unwrap_or(&it[1]));
            for anchor in anchors.map(|anchor| anchor.as_str().unwrap()).chain([""]) {
                follow("search-index.js", &format!("{}#{anchor}", class[1].as_str().unwrap()));
            }
        }
        (count, broken)
    }
}

/// A `"` in a page's text is escaped, so each `start` is in a tag.
fn attributes<'a>(page: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(start).skip(1).map(|rest| rest.split('"').next().unwrap())
}
