//! Finds a package's assets by their own names.

use super::format::Reference;
use super::tables::Tables;
use crate::ast::Name;

/// How much the lengths of a name and its misspelling may differ.
const NEAR: usize = 3;

/// An object of a [`Package`](super::Package) that is no class and no part of one's script.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Asset {
    /// The package, the groups, and the object's own name.
    pub path: Vec<Name>,
    /// The name of the object's class.
    pub class: Name,
}

/// Which objects a search is after, by their own names.
#[derive(Clone, Copy)]
pub(crate) enum Names<'a> {
    All,
    Exactly(&'a Name),
    /// Those whose length is near enough for a "did you mean".
    Near(&'a Name),
}

/// The assets in the order of their names' lengths, and then of the names.
#[derive(Debug)]
pub(super) struct AssetIndex(Vec<(Name, Reference)>);

impl Names<'_> {
    pub fn admits(self, name: &Name) -> bool {
        match self {
            Self::All => true,
            Self::Exactly(wanted) => name == wanted,
            Self::Near(written) => name.len().abs_diff(written.len()) <= NEAR,
        }
    }
}

impl AssetIndex {
    pub fn of(tables: &Tables) -> Self {
        let mut assets =
            Vec::from_iter(tables.assets().map(|object| (tables.name_of(object), object)));
        assets.sort_by(|(a, _), (b, _)| {
            a.len().cmp(&b.len()).then_with(|| letters(a).cmp(letters(b)))
        });
        Self(assets)
    }

    pub fn get<'a>(&'a self, names: Names<'a>) -> impl Iterator<Item = Reference> {
        let order = move |name: &Name| match names {
            Names::Exactly(wanted) => {
                name.len().cmp(&wanted.len()).then_with(|| letters(name).cmp(letters(wanted)))
            }
            Names::Near(written) if !names.admits(name) => name.len().cmp(&written.len()),
            _ => std::cmp::Ordering::Equal,
        };
        let later = &self.0[self.0.partition_point(|(name, _)| order(name).is_lt())..];
        later.iter().take_while(move |(name, _)| names.admits(name)).map(|&(_, object)| object)
    }
}

impl Asset {
    pub(crate) fn dotted(&self) -> String {
        dotted(&self.path)
    }
}

pub(crate) fn dotted(path: &[Name]) -> String {
    Vec::from_iter(path.iter().map(Name::as_str)).join(".")
}

fn letters(name: &Name) -> impl Iterator<Item = u8> {
    name.bytes().map(|byte| byte.to_ascii_lowercase())
}
