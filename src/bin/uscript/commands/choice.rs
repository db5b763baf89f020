//! Picks the classes that `--class` and `--subclasses` ask for.

use std::collections::HashMap;

use unrealscript::model::Class;

use crate::input::group::{Group, Text};

pub struct Choice<'a> {
    /// Each `--class`, and whether a group has had it.
    names: Vec<(&'a str, bool)>,
    takes_subclasses: bool,
    /// How many classes were left out whose line of parents ends at one that is not given.
    pub unplaced: usize,
}

impl<'a> Choice<'a> {
    pub fn new(names: &'a [String], takes_subclasses: bool) -> Self {
        let names = names.iter().map(|name| (name.as_str(), false)).collect();
        Self { names, takes_subclasses, unplaced: 0 }
    }

    /// The chosen scripts among the paths. Without `--class`, all scripts and fragments are chosen.
    pub fn texts(&mut self, group: &Group) -> Vec<Text> {
        let (mut texts, mut known) = (group.texts(), HashMap::new());
        if !self.names.is_empty() {
            texts.retain(|text| {
                group.project.class_of(&text.source).is_some_and(|it| self.has(it, &mut known))
            });
        }
        texts
    }

    /// The references that are named, and that no earlier group has listed.
    pub fn references<'m>(&mut self, group: &'m Group) -> Vec<Class<'m>> {
        let mut classes = Vec::new();
        for (name, is_found) in self.names.iter_mut().filter(|(_, is_found)| !is_found) {
            let class = group.project.model().class(name);
            *is_found = class.is_some();
            classes.extend(class.filter(|class| !classes.contains(class)));
        }
        classes
    }

    /// A message for each name that no group has had.
    pub fn unknown(&self) -> impl Iterator<Item = String> {
        self.names.iter().filter(|(_, is_found)| !is_found).map(|(name, _)| {
            format!("--class: there is no class `{name}` among the paths and references")
        })
    }

    /// `known` has the answers so far, so that a long line of classes is climbed once. An absent
    /// ancestor leaves the answer open.
    fn has<'m>(&mut self, class: Class<'m>, known: &mut HashMap<Class<'m>, Option<bool>>) -> bool {
        let takes_subclasses = self.takes_subclasses;
        let parent = |class: &Class<'m>| class.parent().filter(|_| takes_subclasses);
        let lineage = || std::iter::successors(Some(class), parent);
        let open = Vec::from_iter(lineage().take_while(|it| !known.contains_key(it)));
        let lacks_parent = |top: &Class<'_>| {
            let written = top.header().and_then(|header| header.extends.as_ref());
            takes_subclasses && written.is_some_and(|path| path.name.text != "Object")
        };
        let mut is_chosen = match lineage().nth(open.len()) {
            Some(ancestor) => known[&ancestor],
            None => Some(false).filter(|_| !open.last().is_some_and(lacks_parent)),
        };
        for class in open.into_iter().rev() {
            is_chosen = self.names(class).then_some(true).or(is_chosen);
            known.insert(class, is_chosen);
        }
        self.unplaced += usize::from(is_chosen.is_none());
        is_chosen == Some(true)
    }

    fn names(&mut self, class: Class<'_>) -> bool {
        let fits = |written: &str| match written.rsplit_once('.') {
            Some((package, name)) => {
                class.package().is_some_and(|it| it.eq_ignore_ascii_case(package))
                    && class.name().eq_ignore_ascii_case(name)
            }
            None => class.name().eq_ignore_ascii_case(written),
        };
        let fitting = self.names.iter_mut().filter(|(name, _)| fits(name));
        fitting.map(|(_, is_found)| *is_found = true).count() > 0
    }
}
