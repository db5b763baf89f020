//! Which class extends which.

use foldhash::HashMap;

use super::Summary;
use crate::ast::Name;

/// Past this many classes of one name, none can be told to be the one.
const MOST_NAMESAKES: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Hierarchy {
    by_name: HashMap<Name, Vec<usize>>,
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Link {
    pub parent: Option<usize>,
    /// The class after `within`, which subclasses inherit.
    pub outer: Option<usize>,
    pub depth: usize,
    /// Whether every member that the class inherits is given.
    pub is_complete: bool,
    /// Whether the class is its own ancestor. It then counts as having no parent.
    pub is_cyclic: bool,
    /// The class's descendants are numbered from `first` up to `end`.
    first: usize,
    end: usize,
}

impl Hierarchy {
    pub fn new(summaries: &[Summary]) -> Self {
        let mut hierarchy = Self::default();
        hierarchy.by_name.reserve(summaries.len());
        for (id, header) in summaries
            .iter()
            .enumerate()
            .filter_map(|(id, summary)| Some((id, summary.header.as_ref()?)))
        {
            hierarchy.by_name.entry(header.name.text.clone()).or_default().push(id);
        }
        hierarchy.links = (0..summaries.len()).map(|id| hierarchy.link(summaries, id)).collect();
        hierarchy.break_cycles();
        hierarchy.number(summaries);
        hierarchy
    }

    fn link(&self, summaries: &[Summary], id: usize) -> Link {
        let Some(header) = &summaries[id].header else { return Link::default() };
        let parent = header.extends.as_ref().and_then(|path| {
            let package = path.qualifiers.last().map(|package| package.text.as_str());
            let own_package = summaries[id].package.as_deref();
            let is_own_package = package
                .zip(own_package)
                .is_some_and(|(named, own)| named.eq_ignore_ascii_case(own));
            if path.name.text != header.name.text {
                return self.find(summaries, package, &path.name.text, Some(id));
            }
            // A class may extend its namesake, but only one in another package.
            let is_elsewhere =
                |&other: &usize| other != id && summaries[other].package.as_deref() != own_package;
            let namesakes: Vec<usize> = self
                .candidates(summaries, package, &path.name.text)
                .filter(is_elsewhere)
                .take(2)
                .collect();
            match namesakes[..] {
                [] if package.is_none() || is_own_package => Some(id),
                [only] => Some(only),
                _ => None,
            }
        });
        let outer =
            header.within().and_then(|outer| self.find(summaries, None, &outer.text, Some(id)));
        Link { parent, outer, ..Link::default() }
    }

    fn candidates<'a>(
        &'a self,
        summaries: &'a [Summary],
        package: Option<&'a str>,
        name: &Name,
    ) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let is_in_package = move |&id: &usize| {
            package
                .zip(summaries[id].package.as_deref())
                .is_none_or(|(wanted, own)| wanted.eq_ignore_ascii_case(own))
        };
        self.by_name
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .take(MOST_NAMESAKES)
            .filter(is_in_package)
    }

    /// The one class of a name. Among namesakes, that of the asker's own package wins.
    pub fn find(
        &self,
        summaries: &[Summary],
        package: Option<&str>,
        name: &Name,
        asker: Option<usize>,
    ) -> Option<usize> {
        let candidates = self.candidates(summaries, package, name);
        let is_near = |&id: &usize| {
            asker.is_some_and(|asker| summaries[asker].package == summaries[id].package)
        };
        only(candidates.clone()).or_else(|| only(candidates.filter(is_near)))
    }

    pub fn has_name(&self, name: &Name) -> bool {
        self.by_name.contains_key(name)
    }

    fn break_cycles(&mut self) {
        let mut visited_from = vec![usize::MAX; self.links.len()];
        for start in 0..self.links.len() {
            let mut next = Some(start);
            while let Some(id) = next.filter(|&id| visited_from[id] == usize::MAX) {
                visited_from[id] = start;
                next = self.links[id].parent;
            }
            while let Some(id) =
                next.filter(|&id| visited_from[id] == start && !self.links[id].is_cyclic)
            {
                self.links[id].is_cyclic = true;
                next = self.links[id].parent.take();
            }
        }
    }

    /// Numbers the classes parents first, so that ancestry is a comparison.
    fn number(&mut self, summaries: &[Summary]) {
        let mut children: Vec<Vec<usize>> = vec![Vec::new(); self.links.len()];
        let mut pending: Vec<(usize, bool)> = Vec::new();
        for (id, link) in self.links.iter().enumerate() {
            match link.parent {
                Some(parent) => children[parent].push(id),
                None => pending.push((id, false)),
            }
        }
        let mut count = 0;
        while let Some((id, is_entered)) = pending.pop() {
            if is_entered {
                self.links[id].end = count;
                continue;
            }
            let parent = self.links[id].parent.map(|parent| self.links[parent].clone());
            // The root class declares nothing that the lints look for, so it need not be given.
            let is_root = |summary: &Summary| {
                summary.header.as_ref().is_some_and(|header| {
                    header.extends.as_ref().is_none_or(|path| path.name.text == "Object")
                })
            };
            let link = &mut self.links[id];
            link.is_complete = !summaries[id].has_hidden_members
                && parent.as_ref().map_or(is_root(&summaries[id]), |parent| parent.is_complete);
            link.depth = parent.as_ref().map_or(0, |parent| parent.depth + 1);
            link.outer = link.outer.or(parent.and_then(|parent| parent.outer));
            link.first = count;
            count += 1;
            pending.push((id, true));
            pending.extend(children[id].iter().map(|&child| (child, false)));
        }
    }

    /// Whether `class` is `ancestor` or descends from it.
    pub fn is_within(&self, class: usize, ancestor: usize) -> bool {
        (self.links[ancestor].first..self.links[ancestor].end).contains(&self.links[class].first)
    }
}

pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
