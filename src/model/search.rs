//! Searches the indexes of names: in one class, up its ancestors, or across all classes.
//!
//! The answers are the same whether or not a class is lazy, and none depends on the order of the classes.

use super::store::ClassesByName;
use super::{Class, Const, Enum, EnumValue, Function, Lookup, Model, State, Struct, Symbol, Var};
use crate::ast::{Ident, Name};
use crate::decl::{Declarer, Gap, IMPLICIT_VALUE, Kinds, LISTED, Lazy, NameIndex, Provider, Slot};
use crate::decl::{equal_range, name_hash};

/// Up to this depth, lazy ancestors are asked one by one. Below a longer line of ancestors it is
/// cheaper to read all lazy classes once. Real games are a quarter as deep.
const CLIMBED_DEPTH: u32 = 64;

impl<'m> Class<'m> {
    /// The class's own declarations of a name, one list for each wanted kind.
    #[inline]
    fn own_lists(
        self,
        name: &Name,
        kinds: Kinds,
    ) -> impl Iterator<Item = &'m [Declarer]> + use<'m> {
        let (id, entry) = (self.entry.id.unwrap_or(0), self.entry);
        let index = match entry.is_fragment || entry.provider.lazy.is_some() {
            true => entry
                .cache
                .names
                .get_or_init(|| NameIndex::of([(id, self.data())].into_iter()).into()),
            false => &self.model.names,
        };
        index.get(name, kinds).map(move |list| in_class(list, id))
    }

    /// The class's own declarations of a name.
    pub(crate) fn own(self, name: &Name, kinds: Kinds) -> impl Iterator<Item = Slot> + use<'m> {
        self.own_lists(name, kinds).flatten().map(|&(_, slot)| slot)
    }

    /// The first declaration of a name in one of the class's enums or states.
    pub(super) fn own_in(self, owner: u32, name: &Name, kind: Kinds) -> Option<Slot> {
        let list = self.own_lists(name, kind).next()?;
        Some(equal_range(list, |(_, slot)| slot.owner.cmp(&owner)).first()?.1)
    }

    /// The symbol that this very word declares.
    pub(crate) fn declared_by(self, word: &Ident, kinds: Kinds) -> Option<Symbol<'m>> {
        let symbol = |&(_, slot): &Declarer| self.symbol(slot);
        let start = |declarer: &Declarer| symbol(declarer).map(|found| found.span().start);
        self.own_lists(&word.text, kinds).find_map(|list| {
            symbol(equal_range(list, |it| start(it).cmp(&Some(word.span.start))).first()?)
        })
    }

    /// The declaration of a name in the class, or else in its nearest ancestor that has one.
    #[inline]
    pub(super) fn nearest(mut self, name: &Name, kinds: Kinds) -> Option<(Self, Slot)> {
        while !self.link().is_indexed {
            if self.link().depth > CLIMBED_DEPTH && !self.is_fragment() {
                let lazy = self.model.all_lazy_names(true).get(name, kinds);
                return self.nearest_among(self.model.names.get(name, kinds).chain(lazy));
            } else if let Some(slot) = self.own(name, kinds).next() {
                return Some((self, slot));
            }
            self = self.parent()?;
        }
        self.nearest_among(self.model.names.get(name, kinds))
    }

    /// Climbs the ancestors while that is cheaper than going through a whole list of declarers.
    #[inline]
    fn nearest_among(self, lists: impl Iterator<Item = &'m [Declarer]>) -> Option<(Self, Slot)> {
        let (id, hierarchy) = (self.entry.id?, &self.model.hierarchy);
        // A class has a higher number than all its ancestors.
        let number = |&(class, _): &Declarer| hierarchy.ranges[class as usize][0];
        let mut nearest: Option<&Declarer> = None;
        let mut offer = |declarer: &'m Declarer| {
            nearest = nearest.filter(|it| number(it) >= number(declarer)).or(Some(declarer));
        };
        for list in lists {
            // A step up costs as much as eight entries of the list.
            let steps = if list.len() > 32 { list.len() / 8 } else { 0 };
            let own = |class: Self| in_class(list, class.entry.id?).first();
            match self.lineage().take(steps).find_map(own) {
                Some(first) => offer(first),
                None if steps > self.depth() => {}
                None => list.iter().filter(|it| hierarchy.is_within(id, it.0)).for_each(&mut offer),
            }
        }
        nearest.map(|&(class, slot)| (self.model.class_at(class as usize), slot))
    }

    /// All declarations of a name in the class and its ancestors, nearest first.
    pub(super) fn all_inherited(
        self,
        name: &Name,
        kind: Kinds,
    ) -> impl Iterator<Item = Symbol<'m>> {
        let next = move |(class, _): &(Self, Slot)| class.parent()?.nearest(name, kind);
        std::iter::successors(self.nearest(name, kind), next).flat_map(move |(class, _)| {
            class.own(name, kind).filter_map(move |slot| class.symbol(slot))
        })
    }

    /// What a slot of this class declares. An implicit last value gives its enum.
    #[inline]
    pub(crate) fn symbol(self, Slot { kind, index, owner }: Slot) -> Option<Symbol<'m>> {
        let (class, all, place) = (self, self.data(), index as usize);
        Some(match kind {
            Kinds::VAR => Symbol::Var(Var { class, data: &all.vars[place] }),
            Kinds::CONST => Symbol::Const(Const { class, data: &all.consts[place] }),
            Kinds::STRUCT => Symbol::Struct(Struct { class, data: &all.structs[place] }),
            Kinds::STATE => Symbol::State(State { class, data: &all.states[place] }),
            Kinds::ENUM | Kinds::EARLY_MAX | Kinds::MAX => {
                Symbol::Enum(Enum { class, data: &all.enums[place] })
            }
            Kinds::ENUM_VALUE => {
                let owner = Enum { class, data: &all.enums[owner as usize] };
                Symbol::EnumValue(EnumValue { owner, ordinal: index })
            }
            Kinds::IMPORT => return self.import(&all.imports[place]).found(),
            Kinds::LABEL | Kinds::HIDDEN => return None,
            _ => Symbol::Function(Function { class, data: &all.functions[place] }),
        })
    }
}

impl Model {
    /// The declarations of a name in all classes, in no fixed order. One may come twice.
    ///
    /// Whoever stops at an enum, an enum value, a struct or a state reads only the lazy classes that
    /// may export the name. Going on to the end reads all of them, except those whose package lists their members.
    pub(crate) fn declarers<'m>(
        &'m self,
        name: &Name,
        kinds: Kinds,
    ) -> impl Iterator<Item = (Class<'m>, Slot)> {
        self.exporters(name, kinds).chain(self.lazy_declarers(name, kinds))
    }

    /// Whether any class declares a name in one of these ways.
    pub(crate) fn is_declared(&self, name: &Name, kinds: Kinds) -> bool {
        self.declarers(name, kinds).next().is_some()
    }

    /// Why a type or an enum value of this name may be declared in text that was not parsed.
    pub(super) fn hidden_anywhere(&self, name: &Name, kinds: Kinds) -> Option<Gap> {
        // `kinds` leads to the listed classes that should have the name.
        let mut declarers = self.declarers(name, kinds | Kinds::HIDDEN);
        declarers.any(|(_, slot)| slot.kind == Kinds::HIDDEN).then_some(Gap::UnreadText)
    }

    /// The one enum, enum value or struct of a name in any class.
    ///
    /// A declaration that a reference does not export counts only if there is no other, since nothing
    /// short of parsing every lazy class would find `enmu EFar { … }`.
    pub(super) fn anywhere(&self, name: &Name, kinds: Kinds) -> Lookup<Symbol<'_>> {
        self.exported(name, kinds).if_absent(|| {
            let eager = self.indexed(&self.names, name, kinds);
            only_symbol(eager.chain(self.lazy_declarers(name, kinds)))
        })
    }

    /// [`anywhere`](Self::anywhere), among the names that are found without a parse.
    pub(super) fn exported(&self, name: &Name, kinds: Kinds) -> Lookup<Symbol<'_>> {
        let is_exported = |(class, slot): &(Class<'_>, Slot)| {
            let is_implicit = slot.kind.overlaps(Kinds::EARLY_MAX | Kinds::MAX);
            let hash =
                || name_hash(&if is_implicit { IMPLICIT_VALUE.into() } else { name.clone() });
            class.data().exported.as_ref().is_none_or(|names| names.contains(&hash()))
        };
        only_symbol(self.exporters(name, kinds).filter(is_exported))
    }

    /// The declarers among the eager classes, and among the lazy ones that may export the name.
    fn exporters<'m>(
        &'m self,
        name: &Name,
        kinds: Kinds,
    ) -> impl Iterator<Item = (Class<'m>, Slot)> {
        let lists =
            if self.hierarchy.has_lazy { self.candidates(name, kinds) } else { Default::default() };
        let ids = (0..lists.len()).flat_map(move |place| {
            let is_new =
                move |id: &&u32| lists[..place].iter().all(|it| it.binary_search(id).is_err());
            lists[place].iter().filter(is_new)
        });
        let lazy = ids.map(|&id| self.class_at(id as usize));
        let lazy = lazy.filter(|class| !class.link().is_replaced);
        let slots =
            lazy.flat_map(move |class| class.own(name, kinds).map(move |slot| (class, slot)));
        self.indexed(&self.names, name, kinds).chain(slots)
    }

    /// The ids of the lazy classes that may declare a name, from each index that is built without a parse.
    fn candidates(&self, name: &Name, kinds: Kinds) -> [&[u32]; 2 + LISTED.len()] {
        let exporters = || self.by_hash(|_, lazy| lazy.exported.clone());
        let is_implicit = kinds.overlaps(Kinds::EARLY_MAX | Kinds::MAX)
            && name.to_ascii_uppercase().ends_with(IMPLICIT_VALUE);
        let index = |place: usize| match place {
            0 => Some(self.lazy.exporters.get_or_init(exporters)),
            1 => is_implicit.then(|| self.implicit_values()),
            _ => kinds.overlaps(LISTED[place - 2]).then(|| self.listed_members(place - 2))?,
        };
        let hash = name_hash(name);
        std::array::from_fn(|place| {
            index(place).and_then(|it| it.get(&hash)).map_or(&[][..], |ids| ids)
        })
    }

    /// The index of the kind at this place in [`LISTED`].
    fn listed_members(&self, place: usize) -> Option<&ClassesByName> {
        let build = || {
            let mut is_whole = true;
            let index = self.by_hash(|_, lazy| {
                let names =
                    lazy.listed.as_ref().map_or(Some(Vec::new()), |list| list(LISTED[place]));
                is_whole &= names.is_some();
                names.iter().flatten().map(name_hash).collect()
            });
            is_whole.then_some(index)
        };
        self.lazy.listed[place].get_or_init(build).as_ref()
    }

    /// The declarers that only a parse finds. Listed classes are parsed only for what their packages do not list, such as labels.
    fn lazy_declarers<'m>(
        &'m self,
        name: &Name,
        kinds: Kinds,
    ) -> impl Iterator<Item = (Class<'m>, Slot)> {
        let is_unlisted =
            move |(place, &kind)| kinds.overlaps(kind) && self.listed_members(place).is_none();
        let all = std::iter::once_with(move || {
            self.all_lazy_names(
                kinds.overlaps(Kinds::LABEL) || LISTED.iter().enumerate().any(is_unlisted),
            )
        });
        all.flat_map(move |index| self.indexed(index, name, kinds))
    }

    fn indexed<'m>(
        &'m self,
        index: &'m NameIndex,
        name: &Name,
        kinds: Kinds,
    ) -> impl Iterator<Item = (Class<'m>, Slot)> + use<'m> {
        let all = index.get(name, kinds).flatten();
        let all = all.map(|&(id, slot)| (self.class_at(id as usize), slot));
        all.filter(|(class, _)| !class.link().is_replaced)
    }

    fn all_lazy_names(&self, with_listed: bool) -> &NameIndex {
        let is_wanted = move |class: &Provider| {
            class.lazy.is_some() && (with_listed || class.listed().is_none())
        };
        let lazy = (0..).zip(&self.classes).filter(move |(_, class)| is_wanted(class));
        let read = || NameIndex::of(lazy.map(|(id, class)| (id, class.whole(self.dialect))));
        self.lazy.all[usize::from(with_listed && self.hierarchy.has_listed)].get_or_init(read)
    }

    fn implicit_values(&self) -> &ClassesByName {
        let with_enum = name_hash(&Name::new(IMPLICIT_VALUE));
        let names = |class: Class<'_>, lazy: &Lazy| match lazy.exported.contains(&with_enum) {
            true => class.enums().flat_map(|it| &it.data.max_names).map(name_hash).collect(),
            false => Vec::new(),
        };
        self.lazy.implicit_values.get_or_init(|| self.by_hash(names))
    }

    fn by_hash(&self, mut hashes: impl FnMut(Class<'_>, &Lazy) -> Vec<u64>) -> ClassesByName {
        let mut index = ClassesByName::default();
        for (class, id) in self.scripts().zip(0..) {
            for hash in class.entry.provider.lazy.iter().flat_map(|it| hashes(class, it)) {
                let ids = index.entry(hash).or_default();
                ids.extend((ids.last() != Some(&id)).then_some(id));
            }
        }
        index
    }
}

#[inline]
fn in_class(list: &[Declarer], id: u32) -> &[Declarer] {
    equal_range(list, |(class, _)| class.cmp(&id))
}

fn only_symbol<'m>(declarers: impl Iterator<Item = (Class<'m>, Slot)>) -> Lookup<Symbol<'m>> {
    Lookup::only(declarers.filter_map(|(class, slot)| class.symbol(slot)))
}
