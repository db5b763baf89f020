//! Which class has which name and parent. It needs only the classes' headers.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::lookup::Lookup;
use crate::ast::{ClassHeader, Name};
use crate::decl::{ClassData, Gap, Provider, equal_range};
use crate::limits;

#[derive(Debug, Default)]
pub(super) struct Hierarchy {
    /// The classes of each name, ordered by package and then by folder.
    by_name: HashMap<Name, Vec<u32>>,
    pub links: Vec<Link>,
    /// The classes are numbered parents first. A class and its descendants have this range of
    /// numbers, so that ancestry is a comparison.
    pub ranges: Vec<[u32; 2]>,
    /// The class `Object`.
    pub root: Option<u32>,
    pub has_lazy: bool,
    pub has_listed: bool,
    pub has_references: bool,
    /// The packages, each with its last class. Few scripts need this.
    pub packages: OnceLock<HashMap<Name, usize>>,
}

/// Where one class stands.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Link {
    pub parent: Option<u32>,
    /// Why the topmost given ancestor has no parent, unless that parent is `Object`.
    pub parent_gap: Option<Gap>,
    /// The topmost given ancestor, or the class itself.
    pub top: Option<u32>,
    pub depth: u32,
    /// Whether the class is an `Object` without a parent.
    pub is_root: bool,
    /// Whether the parents lead to `Object`, which need not be given itself.
    pub is_rooted: bool,
    /// Whether the model's index has the names of the class and of all its ancestors.
    pub is_indexed: bool,
    /// Whether a checked script stands in for this reference.
    pub is_replaced: bool,
    pub has_namesake: bool,
    /// Whether the class is its own ancestor. It then counts as having no parent.
    pub is_cyclic: bool,
}

impl Hierarchy {
    pub fn new(classes: &[Provider]) -> Self {
        let links = vec![Link::default(); classes.len()];
        let mut hierarchy = Self { links, ..Self::default() };
        hierarchy.has_references = classes.iter().any(|class| class.head.is_reference);
        hierarchy.has_lazy = classes.iter().any(|class| class.lazy.is_some());
        hierarchy.has_listed = classes.iter().any(|class| class.listed().is_some());
        hierarchy.add_names(classes);
        hierarchy.root = hierarchy.find(classes, None, &Name::new("Object"), None).found();
        (0..classes.len()).for_each(|id| hierarchy.links[id] = hierarchy.link(classes, id as u32));
        hierarchy.break_cycles();
        hierarchy.number(classes);
        hierarchy
    }

    /// A reference is left out if a checked script has its package and name. A compiled one also gives
    /// way to any script of its package and name, and is stale if its package is being checked.
    fn add_names(&mut self, classes: &[Provider]) {
        self.by_name.reserve(classes.len());
        let is_compiled =
            |head: &ClassData| head.is_reference && head.source.compiled_as().is_some();
        let checked = LazyCell::new(|| {
            let heads = classes.iter().map(|class| &class.head).filter(|head| !head.is_reference);
            HashSet::from_iter(heads.filter_map(|head| head.package.as_deref().map(Name::new)))
        });
        for (class, id) in classes.iter().zip(0..) {
            let package = class.head.package.as_deref().filter(|_| is_compiled(&class.head));
            if package.is_some_and(|package| checked.contains(&Name::new(package))) {
                self.links[id as usize].is_replaced = true;
            } else if let Some(header) = &class.head.header {
                self.by_name.entry(header.name.text.clone()).or_default().push(id);
            }
        }
        let head = |id: &u32| &*classes[*id as usize].head;
        let by_package = |a: &u32, b: &u32| compare_package(head(a), head(b).package.as_deref());
        for ids in self.by_name.values_mut().filter(|ids| ids.len() > 1) {
            ids.sort_by(|a, b| by_package(a, b).then_with(|| compare_folder(head(a), head(b))));
            for package in ids.chunk_by(|a, b| by_package(a, b).is_eq()) {
                let has_script = package.iter().any(|id| !head(id).is_reference);
                let first = package.iter().min_by_key(|id| is_compiled(head(id)));
                for id in package {
                    let link = &mut self.links[*id as usize];
                    link.has_namesake = true;
                    link.is_replaced = has_script && head(id).is_reference
                        || is_compiled(head(id)) && first != Some(id);
                }
            }
            ids.retain(|&id| !self.links[id as usize].is_replaced);
        }
    }

    /// What a class's own header says. [`number`](Self::number) adds what it inherits.
    fn link(&self, classes: &[Provider], id: u32) -> Link {
        let link = self.links[id as usize];
        let Some(header) = &classes[id as usize].head.header else {
            return Link { parent_gap: Some(Gap::BrokenDeclaration), ..link };
        };
        let parent = self.parent(classes, id, header);
        let is_root = header.extends.is_none() && header.name.text == "Object";
        let extends_root = header.extends.as_ref().is_some_and(|path| path.name.text == "Object");
        Link {
            parent: parent.found(),
            parent_gap: (header.extends.is_some() && !extends_root)
                .then(|| parent.gap().unwrap_or(Gap::AbsentClass)),
            top: Some(id),
            is_root,
            is_rooted: is_root || extends_root || header.extends.is_none() && header.is_interface,
            ..link
        }
    }

    fn parent(&self, classes: &[Provider], id: u32, header: &ClassHeader) -> Lookup<u32> {
        let Some(path) = &header.extends else { return Lookup::Absent };
        let (package, head) = (path.qualifier(), &classes[id as usize].head);
        if path.name.text != header.name.text {
            return self.find(classes, package, &path.name.text, Some(id));
        }
        // A class may extend its namesake, but only one in another package.
        let is_elsewhere = |&other: &u32| classes[other as usize].head.package != head.package;
        match Lookup::only(self.candidates(classes, package, &path.name.text).filter(is_elsewhere))
        {
            Lookup::Absent if package.is_none() || compare_package(head, package).is_eq() => {
                Lookup::Found(id)
            }
            other => other,
        }
    }

    /// The classes of a name that are in a package, or in none.
    pub fn candidates<'a>(
        &'a self,
        classes: &[Provider],
        package: Option<&str>,
        name: &Name,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let all = self.by_name.get(name).map_or(&[][..], Vec::as_slice);
        let [named, loose] = match package {
            Some(_) => [package, None].map(|wanted| in_package(classes, all, wanted)),
            None => [all, &[]],
        };
        named.iter().chain(loose).copied()
    }

    /// The one class of a name. Among namesakes, the class in the asker's package wins, and among
    /// copies of that package, the one in the asker's folder. Failing that, a mod's class hides the game's.
    #[inline]
    pub fn find(
        &self,
        classes: &[Provider],
        package: Option<&str>,
        name: &Name,
        asker: Option<u32>,
    ) -> Lookup<u32> {
        let any = Lookup::only(self.candidates(classes, package, name));
        let (Lookup::Unknown(_), Some(asker)) = (any, asker) else { return any };
        let asker = &classes[asker as usize].head;
        if package.is_some() && asker.package.is_some() && compare_package(asker, package).is_ne() {
            return any;
        }
        let near = in_package(classes, &self.by_name[name], asker.package.as_deref());
        let beside = || equal_range(near, |&id| compare_folder(&classes[id as usize].head, asker));
        let is_checked = |&id: &u32| !classes[id as usize].head.is_reference && !asker.is_reference;
        any.or_else(|| Lookup::only(near.iter().copied()))
            .or_else(|| Lookup::only(beside().iter().copied()))
            .or_else(|| match self.by_name[name].len() <= limits::NESTING {
                true => Lookup::only(self.candidates(classes, package, name).filter(is_checked)),
                false => any,
            })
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
                next = self.links[id].parent.map(|parent| parent as usize);
            }
            while let Some(id) =
                next.filter(|&id| visited_from[id] == start && !self.links[id].is_cyclic)
            {
                let link = &mut self.links[id];
                (link.is_cyclic, link.parent_gap) = (true, Some(Gap::BrokenDeclaration));
                next = link.parent.take().map(|parent| parent as usize);
            }
        }
    }

    /// Numbers the classes parents first, and hands each link down from parent to child.
    fn number(&mut self, classes: &[Provider]) {
        let mut children: Vec<Vec<usize>> = vec![Vec::new(); self.links.len()];
        let mut pending: Vec<(usize, bool)> = Vec::new();
        for (id, link) in self.links.iter().enumerate() {
            match link.parent {
                Some(parent) => children[parent as usize].push(id),
                None => pending.push((id, false)),
            }
        }
        self.ranges = vec![[0; 2]; self.links.len()];
        let mut count = 0;
        while let Some((id, is_entered)) = pending.pop() {
            self.ranges[id][usize::from(is_entered)] = count;
            if is_entered {
                continue;
            }
            let mut link = Link { is_indexed: classes[id].lazy.is_none(), ..self.links[id] };
            if let Some(parent) = link.parent.map(|parent| self.links[parent as usize]) {
                let Link { parent_gap, top, is_rooted, .. } = parent;
                link = Link { parent_gap, top, is_rooted, depth: parent.depth + 1, ..link };
                link.is_indexed &= parent.is_indexed;
            }
            (self.links[id], count) = (link, count + 1);
            pending.push((id, true));
            pending.extend(children[id].iter().map(|&child| (child, false)));
        }
    }

    /// Whether `class` is `ancestor` or descends from it.
    #[inline]
    pub fn is_within(&self, class: u32, ancestor: u32) -> bool {
        let [first, end] = self.ranges[ancestor as usize];
        (first..end).contains(&self.ranges[class as usize][0])
    }
}

fn in_package<'a>(classes: &[Provider], ids: &'a [u32], package: Option<&str>) -> &'a [u32] {
    equal_range(ids, |&id| compare_package(&classes[id as usize].head, package))
}

fn compare_package(class: &ClassData, package: Option<&str>) -> Ordering {
    fn letters(package: Option<&str>) -> impl Iterator<Item = u8> {
        package.unwrap_or_default().bytes().map(|byte| byte.to_ascii_lowercase())
    }
    letters(class.package.as_deref()).cmp(letters(package))
}

fn compare_folder(a: &ClassData, b: &ClassData) -> Ordering {
    a.source.path().parent().cmp(&b.source.path().parent())
}
