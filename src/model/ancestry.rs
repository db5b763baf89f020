//! Where a class stands among the others, and which gaps there are above it.

use std::sync::OnceLock;

use super::store::Cache;
use super::{Class, Lookup};
use crate::ast::{Ident, Name};
use crate::decl::{Gap, Gaps, Kinds};
use crate::limits;

impl<'m> Class<'m> {
    /// Why the class may have or inherit members that the model does not show.
    pub(crate) fn gaps(self) -> Gaps {
        let (mut gaps, _) = self.unparsed();
        gaps.add(self.link().parent_gap);
        let is_sound = |root: Self| root.unparsed().0.first().is_none();
        let has_root = self.is_rooted() && self.model.root().is_some_and(is_sound);
        gaps.add((!has_root).then_some(Gap::AbsentObject));
        gaps
    }

    /// Whether every member of the class is known, whatever it is that `Object` declares.
    pub(crate) fn is_known_below_object(self) -> bool {
        matches!(self.gaps().first(), None | Some(Gap::AbsentObject))
    }

    /// Why the class may have or inherit a member of this name that the model does not show.
    pub(super) fn gap_for(self, name: &Name) -> Option<Gap> {
        let mut gaps = self.gaps();
        gaps.add(self.may_hide(name).then_some(Gap::UnreadText));
        gaps.first()
    }

    /// Why the class itself may declare a member of this name that the model does not show.
    pub(crate) fn own_gap_for(self, name: &Name) -> Option<Gap> {
        let hidden = || self.may_hide(name).then_some(Gap::UnreadText);
        self.data().gaps.first().or_else(hidden).or(self.is_fragment().then_some(Gap::AbsentClass))
    }

    /// Whether text that was not parsed, in the class or an ancestor, has this word.
    pub(super) fn may_hide(self, name: &Name) -> bool {
        self.unparsed().1 && self.nearest(name, Kinds::HIDDEN).is_some()
    }

    /// The gaps of the class and its ancestors, and whether one of them has hidden names.
    #[inline]
    fn unparsed(self) -> (Gaps, bool) {
        self.handed_down(
            |cache| &cache.unparsed,
            Default::default(),
            |(gaps, hides), class| {
                (gaps.union(class.data().gaps), hides || !class.data().hidden_names.is_empty())
            },
        )
    }

    /// The class after the nearest `within`. A fragment has that of its scope.
    #[inline]
    pub(super) fn within(self) -> Lookup<Self> {
        let step = |above, class: Self| {
            let written =
                class.header().filter(|_| !class.is_fragment()).and_then(|it| it.within());
            written.map_or(above, |name| {
                let outer = class.find_class(None, &name.text).or_gap(|| Some(Gap::AbsentClass));
                outer.map(|outer| outer.entry.id.unwrap_or_default())
            })
        };
        let id = self.handed_down(|cache| &cache.outer, Lookup::Absent, step);
        id.map(|id| self.model.class_at(id as usize))
    }

    /// The nearest ancestor, or the class itself, that may adopt other classes' functions.
    pub(super) fn adopter(self) -> Option<Self> {
        let step = |above, class: Self| {
            let may_adopt = class.has_modifier("imports")
                || class.has_modifier("abstract") && class.has_modifier("implements");
            if may_adopt && !class.is_fragment() { class.entry.id } else { above }
        };
        let id = self.handed_down(|cache| &cache.adopter, None, step)?;
        Some(self.model.class_at(id as usize))
    }

    /// An answer that each class works out from its parent's. It is kept for each ancestor too, so that a
    /// long line of classes is climbed once.
    #[inline]
    fn handed_down<T: Copy>(
        self,
        slot: impl Fn(&Cache) -> &OnceLock<T>,
        at_top: T,
        step: impl Fn(T, Self) -> T,
    ) -> T {
        let kept = |class: Self| slot(&class.entry.cache).get().copied();
        kept(self).unwrap_or_else(|| {
            let open: Vec<Self> = self.lineage().take_while(|&it| kept(it).is_none()).collect();
            let above = self.lineage().nth(open.len()).and_then(kept).unwrap_or(at_top);
            open.into_iter().rev().fold(above, |above, class| {
                let own = step(above, class);
                *slot(&class.entry.cache).get_or_init(|| own)
            })
        })
    }

    /// The [`gaps`](Self::gaps) of the class and of its outer classes.
    pub(crate) fn scope_gaps(self) -> Gaps {
        let (mut gaps, mut count, mut last) = (Gaps::default(), 0, None);
        for class in self.scopes() {
            (gaps, count, last) = (gaps.union(class.gaps()), count + 1, Some(class));
            gaps.add(class.within().gap());
        }
        let is_ring = || self.scopes().filter(|&it| Some(it) == last).nth(1).is_some();
        gaps.add((count == limits::NESTING && !is_ring()).then_some(Gap::Limit));
        gaps
    }

    /// Whether no ancestor below `Object` is absent.
    pub(crate) fn is_rooted(self) -> bool {
        self.link().is_rooted
    }

    /// The parent or outer class that would have to be given to close a gap.
    pub(crate) fn absent_ancestor(self) -> Option<&'m Ident> {
        self.scopes().find_map(|class| {
            let within = || class.lineage().find_map(|it| it.header()?.within());
            let top = self.model.class_at(class.link().top? as usize);
            let parent = top.header()?.extends.as_ref().filter(|_| !top.is_cyclic());
            parent.map(|path| &path.name).or_else(|| class.lacks_outer().then(within).flatten())
        })
    }

    /// How many of the class's ancestors are given.
    pub(crate) fn depth(self) -> usize {
        self.link().depth as usize
    }

    pub(crate) fn lacks_outer(self) -> bool {
        self.within().gap().is_some()
    }

    pub(crate) fn is_root(self) -> bool {
        self.link().is_root
    }

    /// Whether this is the other class or descends from it. An absent ancestor may leave that open.
    pub(crate) fn is_a(self, other: Self) -> Option<bool> {
        if self.descends_from(other) || other.is_root() {
            return Some(true);
        }
        // Only a class outside the known tree can lie above the absent ancestor.
        let is_related = self.link().top.is_some() && self.link().top == other.link().top;
        let is_copy = (other.link().has_namesake || self.is_fragment())
            && self.lineage().any(|class| class.is_namesake_of(other));
        ((self.is_rooted() || is_related) && !is_copy).then_some(false)
    }

    /// Two copies of one class may be given, as in two versions of a mod.
    pub(crate) fn is_namesake_of(self, other: Self) -> bool {
        self.key().eq_ignore_ascii_case(other.key())
    }

    pub(crate) fn is_cyclic(self) -> bool {
        self.link().is_cyclic
    }

    #[inline]
    pub(crate) fn descends_from(self, ancestor: Self) -> bool {
        match (self.entry.id, ancestor.entry.id) {
            (Some(id), Some(above)) if !ancestor.is_fragment() => {
                self.model.hierarchy.is_within(id, above)
            }
            _ => self == ancestor,
        }
    }

    /// The class, then its parents.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| class.parent())
    }

    /// The class, then its outer classes.
    pub(crate) fn scopes(self) -> impl Iterator<Item = Self> {
        let outer = move |class: &Self| class.outer().filter(|it| it != class && *it != self);
        std::iter::successors(Some(self), outer).take(limits::NESTING)
    }

    /// The classes whose members a bare word can name, nearest first. `Object` counts even across an
    /// absent parent.
    pub(crate) fn ancestry(self) -> impl Iterator<Item = Self> {
        let root = self.model.root().filter(|&root| !self.descends_from(root));
        self.scopes().flat_map(Self::lineage).chain(root)
    }
}
