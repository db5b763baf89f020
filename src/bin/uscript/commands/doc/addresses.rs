//! The names of a site's files, and the anchors of declarations. They hold only letters, digits, `_`,
//! `-` and `.`, so they are safe in a URL and on every file system.

use foldhash::HashMap;
use rayon::prelude::*;
use unrealscript::model::{Class, Symbol};

use crate::commands::hierarchy::Hierarchy;

pub const HOME: &str = "index.html";
pub const TREE: &str = "tree.html";
pub const SOURCES: &str = "source/";

/// The most characters of a name in a file's name.
const LONGEST: usize = 80;

/// Where a declaration is shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Link<'s> {
    pub page: &'s str,
    /// Empty for a class.
    pub anchor: &'s str,
}

pub struct Addresses<'m> {
    /// By a class's place in the hierarchy: `Engine.Actor.html` and `source/Engine-Actor.html`.
    pub pages: Vec<[String; 2]>,
    /// The place of a declaration's class, and its anchor.
    anchors: Vec<(usize, String)>,
    /// Each declaration's place among the anchors.
    places: HashMap<Symbol<'m>, usize>,
}

/// Gives out names that differ by more than their case.
#[derive(Default)]
pub struct Unique(HashMap<String, usize>);

impl<'m> Addresses<'m> {
    pub fn new(hierarchy: &Hierarchy<'m>) -> Self {
        let (mut taken, mut sources) = (Unique::default(), Unique::default());
        let files = |(_, class): (usize, Class<'_>)| {
            let (package, name) = (package_word(class.package()), word(class.name()));
            let page = taken.name(|number| format!("{package}{number}.{name}.html"));
            [page, sources.name(|number| format!("{SOURCES}{package}{number}-{name}.html"))]
        };
        let pages = hierarchy.classes().map(files).collect();
        let places = Vec::from_iter(&hierarchy.places);
        let anchors: Vec<_> =
            places.par_iter().map(|&(&class, &place)| (place, anchors(class))).collect();
        let mut addresses = Self { pages, anchors: Vec::new(), places: HashMap::default() };
        for (class, anchors) in anchors {
            for (symbol, anchor) in anchors {
                addresses.places.insert(symbol, addresses.anchors.len());
                addresses.anchors.push((class, anchor));
            }
        }
        addresses
    }

    /// `None` for what the site does not cover.
    pub fn link(&self, symbol: Symbol<'_>) -> Option<Link<'_>> {
        let (place, anchor) = &self.anchors[*self.places.get(&symbol)?];
        Some(Link { page: &self.pages[*place][0], anchor })
    }

    /// The page with a class's source.
    pub fn source(&self, class: Class<'m>) -> Option<&str> {
        Some(&self.pages[self.anchors[*self.places.get(&Symbol::Class(class))?].0][1])
    }
}

impl Unique {
    /// `with_number` gets `""` at first, and then `-2`, `-3` and so on.
    pub fn name(&mut self, with_number: impl Fn(&str) -> String) -> String {
        let plain = with_number("");
        let count = self.0.entry(plain.to_ascii_lowercase()).or_default();
        *count += 1;
        if *count == 1 { plain } else { with_number(&format!("-{count}")) }
    }
}

/// `Watts`, or `Idle.Dim` for a function of a state. The anchors of the page itself start with `-`.
fn anchors(class: Class<'_>) -> Vec<(Symbol<'_>, String)> {
    let mut taken = Unique::default();
    let own = |symbol: Symbol<'_>| match symbol {
        Symbol::Function(function) if function.kind().is_operator() => "operator".to_owned(),
        _ => word(symbol.name()),
    };
    let anchor = |symbol| match (symbol, Symbol::container(symbol)) {
        (Symbol::Class(_), _) => (symbol, String::new()),
        (_, Some(outer)) => (symbol, taken.name(|n| format!("{}.{}{n}", own(outer), own(symbol)))),
        (_, None) => (symbol, taken.name(|number| own(symbol) + number)),
    };
    class.symbols().map(anchor).collect()
}

/// Windows has no file whose name starts with that of a device and a dot.
pub fn package_word(package: Option<&str>) -> String {
    let package = word(package.unwrap_or_default());
    let device = package.trim_end_matches(|it: char| it.is_ascii_digit()).to_ascii_lowercase();
    let is_reserved = matches!(&*device, "" | "aux" | "com" | "con" | "lpt" | "nul" | "prn");
    if is_reserved { package + "_" } else { package }
}

pub fn word(name: &str) -> String {
    name.chars().take(LONGEST).map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect()
}
