//! Finds what a name means in a class.

use super::class::Home;
use super::hierarchy::only;
use super::summary::Slot;
use super::{Class, Const, Enum, Function, Struct, Symbol, Var};
use crate::ast::{Name, Path};
use crate::source::Dialect;

/// Past this many declarations of one name, none can be told to be the one.
const MOST_NAMESAKES: usize = 256;
/// An enum declares its implicit value in two spellings, so this many show whether two enums do.
const MOST_SPELLINGS: usize = 4;
/// How many `within` steps are followed. Outer classes may form a ring.
const MOST_OUTERS: usize = 8;

impl<'m> Class<'m> {
    /// The variable that a key in defaults or config sets. Only variables can be keys, so none is hidden.
    pub(crate) fn property(self, name: &Name) -> Option<Var<'m>> {
        self.inherited(name, |slot| matches!(slot, Slot::Var(_)))?.as_var()
    }

    /// What a word in code or in a size can be: anything in scope but a function, or any enum's value.
    pub(crate) fn value_named(self, name: &Name) -> Option<Symbol<'m>> {
        let is_value =
            |slot| !matches!(slot, Slot::Function(_) | Slot::Struct(_) | Slot::ImplicitMax(..));
        self.in_scope(name, is_value).or_else(|| {
            self.anywhere(name, |slot| matches!(slot, Slot::Enum(_) | Slot::EnumValue(..)))
        })
    }

    /// The enum whose implicit last value has this name, in either generation's spelling.
    pub(crate) fn enum_with_max(self, name: &Name) -> Option<Enum<'m>> {
        let own_spelling = |slot| matches!(slot, Slot::ImplicitMax(_, which) if which == 1 || self.dialect() < Dialect::Ue3);
        let (class, slot) = self.nearest_in_scope(name, own_spelling).or_else(|| {
            let declarers =
                self.model.declarers.get(name)?.iter().filter(|&&(_, slot)| own_spelling(slot));
            let mut enums: Vec<(usize, u32)> = declarers
                .take(MOST_SPELLINGS)
                .filter_map(|&(id, slot)| Some((id, slot.enum_index()?)))
                .collect();
            enums.dedup();
            only(enums.into_iter()).map(|(id, index)| (self.model.class_at(id), Slot::Enum(index)))
        })?;
        Some(Enum { class, summary: &class.summary().enums[slot.enum_index()? as usize] })
    }

    /// Whether any given class declares this name, as anything. Too many to look through count as one that does.
    pub(crate) fn is_declared_anywhere(self, name: &Name) -> bool {
        let is_declared = |&(_, slot): &(usize, Slot)| !matches!(slot, Slot::ImplicitMax(..));
        let declarers = self.model.declarers.get(name).map_or(&[][..], Vec::as_slice);
        declarers.len() > MOST_NAMESAKES || declarers.iter().any(is_declared) || self.declares(name)
    }

    pub(super) fn declares(self, name: &Name) -> bool {
        self.own(name).any(|slot| !matches!(slot, Slot::ImplicitMax(..)))
    }

    pub(crate) fn type_named(self, path: &Path) -> Option<Symbol<'m>> {
        let Some(qualifier) = path.qualifiers.last() else {
            return self.bare_type(&path.name.text);
        };
        let owner =
            self.model.hierarchy.find(&self.model.summaries, None, &qualifier.text, self.id());
        let member =
            owner.and_then(|id| self.model.class_at(id).inherited(&path.name.text, Slot::is_type));
        member.or_else(|| self.class_named(Some(&qualifier.text), &path.name.text))
    }

    /// Enums and structs are visible everywhere, as classes are.
    pub(crate) fn bare_type(self, name: &Name) -> Option<Symbol<'m>> {
        self.in_scope(name, Slot::is_type)
            .or_else(|| self.class_named(None, name))
            .or_else(|| self.anywhere(name, Slot::is_type))
    }

    pub(crate) fn class_named(self, package: Option<&str>, name: &Name) -> Option<Symbol<'m>> {
        let id = self.model.hierarchy.find(&self.model.summaries, package, name, self.id())?;
        Some(Symbol::Class(self.model.class_at(id)))
    }

    pub(super) fn in_scope(
        self,
        name: &Name,
        is_wanted: impl Fn(Slot) -> bool + Copy,
    ) -> Option<Symbol<'m>> {
        let (class, slot) = self.nearest_in_scope(name, is_wanted)?;
        class.symbol(slot)
    }

    fn nearest_in_scope(
        self,
        name: &Name,
        is_wanted: impl Fn(Slot) -> bool + Copy,
    ) -> Option<(Self, Slot)> {
        let outers = std::iter::successors(Some(self), |class| {
            class.link()?.outer.map(|id| self.model.class_at(id))
        });
        outers.take(MOST_OUTERS).find_map(|class| class.nearest(name, is_wanted))
    }

    pub(super) fn inherited(
        self,
        name: &Name,
        is_wanted: impl Fn(Slot) -> bool,
    ) -> Option<Symbol<'m>> {
        let (class, slot) = self.nearest(name, is_wanted)?;
        class.symbol(slot)
    }

    /// Climbs the parents, but no further than going through the name's declarers would take.
    fn nearest(self, name: &Name, is_wanted: impl Fn(Slot) -> bool) -> Option<(Self, Slot)> {
        let id = match self.home {
            Home::Script(id) => id,
            Home::Fragment(_) => {
                let own = self.own(name).find(|&slot| is_wanted(slot)).map(|slot| (self, slot));
                return own.or_else(|| self.parent()?.nearest(name, is_wanted));
            }
        };
        let (declarers, hierarchy) = (self.model.declarers.get(name)?, &self.model.hierarchy);
        let in_class = |class: Self| {
            Some((class, slots_of(declarers, class.id()?).find(|&slot| is_wanted(slot))?))
        };
        let climbed = self.lineage().take(declarers.len()).find_map(in_class);
        if climbed.is_some() || declarers.len() > hierarchy.links[id].depth {
            return climbed;
        }
        let inherited = declarers
            .iter()
            .rev()
            .filter(|&&(other, slot)| hierarchy.is_within(id, other) && is_wanted(slot));
        inherited
            .max_by_key(|&&(other, _)| hierarchy.links[other].depth)
            .map(|&(other, slot)| (self.model.class_at(other), slot))
    }

    fn own(self, name: &Name) -> impl Iterator<Item = Slot> + use<'m> {
        let (in_script, in_fragment) = match self.home {
            Home::Script(id) => {
                (self.model.declarers.get(name).map(|all| slots_of(all, id)), &[][..])
            }
            Home::Fragment(guest) => (None, guest.slots_of(name)),
        };
        in_script.into_iter().flatten().chain(in_fragment.iter().copied().take(MOST_NAMESAKES))
    }

    pub(super) fn anywhere(
        self,
        name: &Name,
        is_wanted: impl Fn(Slot) -> bool,
    ) -> Option<Symbol<'m>> {
        let is_declared = |slot: Slot| !matches!(slot, Slot::ImplicitMax(..));
        let declarers = self.model.declarers.get(name)?.iter().take(MOST_NAMESAKES);
        let &(id, slot) =
            only(declarers.filter(|&&(_, slot)| is_declared(slot) && is_wanted(slot)))?;
        self.model.class_at(id).symbol(slot)
    }

    fn symbol(self, slot: Slot) -> Option<Symbol<'m>> {
        let summary = self.summary();
        let enumeration =
            |index: u32| Enum { class: self, summary: &summary.enums[index as usize] };
        Some(match slot {
            Slot::Enum(index) | Slot::ImplicitMax(index, _) => Symbol::Enum(enumeration(index)),
            Slot::EnumValue(index, ordinal) => {
                Symbol::EnumValue(enumeration(index).value_at(ordinal as i32)?)
            }
            Slot::Const(index) => {
                Symbol::Const(Const { class: self, summary: &summary.consts[index as usize] })
            }
            Slot::Struct(index) => Symbol::Struct(Struct { class: self, index: index as usize }),
            Slot::Var(index) => {
                Symbol::Var(Var { scope: self.scope(), summary: &summary.vars[index as usize] })
            }
            Slot::Function(index) => Symbol::Function(Function {
                class: self,
                summary: &summary.functions[index as usize],
            }),
        })
    }
}

fn slots_of(declarers: &[(usize, Slot)], class: usize) -> impl Iterator<Item = Slot> {
    let first = declarers.partition_point(|&(declarer, _)| declarer < class);
    declarers[first..]
        .iter()
        .take(MOST_NAMESAKES)
        .take_while(move |&&(declarer, _)| declarer == class)
        .map(|&(_, slot)| slot)
}

impl Slot {
    pub(super) fn is_member(self) -> bool {
        !matches!(self, Self::EnumValue(..) | Self::ImplicitMax(..))
    }

    fn is_type(self) -> bool {
        matches!(self, Self::Enum(_) | Self::Struct(_))
    }

    fn enum_index(self) -> Option<u32> {
        match self {
            Self::Enum(index) | Self::EnumValue(index, _) | Self::ImplicitMax(index, _) => {
                Some(index)
            }
            _ => None,
        }
    }
}
