//! Some classes and their ancestors as one tree, for `tree` and `doc`.

use foldhash::HashMap;
use unrealscript::model::Class;

/// The nodes stand in the order of their names, so nothing depends on the order of the files.
pub struct Hierarchy<'m> {
    pub nodes: Vec<Node<'m>>,
    /// Each class's node. The groups of a run each have their own copy of a class that they share.
    pub places: HashMap<Class<'m>, usize>,
}

pub struct Node<'m> {
    pub name: &'m str,
    /// `None` for a parent that is not given.
    pub class: Option<Class<'m>>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// A node on the way through the tree.
#[derive(Clone, Copy)]
pub struct Visit {
    pub place: usize,
    pub depth: usize,
    pub is_last_child: bool,
}

impl<'m> Hierarchy<'m> {
    pub fn of(chosen: impl IntoIterator<Item = Class<'m>>) -> Self {
        let (mut places, mut classes) = (HashMap::default(), Vec::new());
        for class in chosen {
            let line = std::iter::once(class).chain(class.ancestors());
            classes.extend(line.take_while(|&class| places.insert(class, 0).is_none()));
        }
        let key = |class: &Class<'m>| {
            let package = class.package().map(str::to_ascii_lowercase);
            (class.name().to_ascii_lowercase(), package, class.source().text())
        };
        classes.sort_by_cached_key(|class| (key(class), class.is_reference()));
        let mut nodes = Vec::new();
        for copies in classes.chunk_by(|a, b| key(a) == key(b)) {
            places.extend(copies.iter().map(|&class| (class, nodes.len())));
            nodes.push(Node::new(copies[0].name(), Some(copies[0])));
        }
        let mut absent = HashMap::default();
        for (place, class) in
            Vec::from_iter(nodes.iter().filter_map(|it| it.class)).iter().enumerate()
        {
            let written = class.header().and_then(|header| header.extends.as_ref());
            let parent = class.parent().map(|parent| places[&parent]).or_else(|| {
                let name = &written?.name.text;
                Some(*absent.entry(name).or_insert_with(|| {
                    nodes.push(Node::new(name, None));
                    nodes.len() - 1
                }))
            });
            nodes[place].parent = parent;
            parent.into_iter().for_each(|parent| nodes[parent].children.push(place));
        }
        Self { nodes, places }
    }

    /// The given classes, by name, each with its place.
    pub fn classes(&self) -> impl Iterator<Item = (usize, Class<'m>)> {
        self.nodes.iter().map_while(|node| node.class).enumerate()
    }

    /// Every node, each before its children.
    pub fn walk(&self) -> impl Iterator<Item = Visit> {
        let visits = |places: &[usize], depth| {
            let last_first = places.iter().rev().enumerate();
            Vec::from_iter(last_first.map(|(n, &place)| Visit {
                place,
                depth,
                is_last_child: n == 0,
            }))
        };
        let roots = (0..self.nodes.len()).filter(|&place| self.nodes[place].parent.is_none());
        let mut roots = Vec::from_iter(roots);
        roots.sort_by_cached_key(|&place| self.nodes[place].name.to_ascii_lowercase());
        let mut open = visits(&roots, 0);
        std::iter::from_fn(move || {
            let next = open.pop()?;
            open.extend(visits(&self.nodes[next.place].children, next.depth + 1));
            Some(next)
        })
    }
}

impl<'m> Node<'m> {
    fn new(name: &'m str, class: Option<Class<'m>>) -> Self {
        Self { name, class, parent: None, children: Vec::new() }
    }
}
