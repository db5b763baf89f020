//! An index from a name to its declarations, for one class or for many.

use std::cmp::Ordering;
use std::ops::BitOr;

use foldhash::HashMap;

use super::class::ClassData;
use crate::ast::{FunctionKind, Name};

/// A set of kinds of declaration: what a lookup is after.
///
/// Where one class declares a name in two ways, the kind that is listed first wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kinds(u16);

impl Kinds {
    pub const VAR: Self = Self(1);
    pub const CONST: Self = Self(1 << 1);
    pub const ENUM: Self = Self(1 << 2);
    pub const STRUCT: Self = Self(1 << 3);
    pub const FUNCTION: Self = Self(1 << 4);
    /// A delegate is listed as a function too.
    pub const DELEGATE: Self = Self(1 << 5);
    pub const OPERATOR: Self = Self(1 << 6);
    pub const STATE_FUNCTION: Self = Self(1 << 7);
    pub const STATE: Self = Self(1 << 8);
    pub const ENUM_VALUE: Self = Self(1 << 9);
    /// An enum's implicit last value as the compilers before UE3 spell it, if UE3 spells it otherwise.
    pub const EARLY_MAX: Self = Self(1 << 10);
    pub const MAX: Self = Self(1 << 11);
    pub const LABEL: Self = Self(1 << 12);
    pub const IMPORT: Self = Self(1 << 13);
    /// One of a class's `hidden_names`.
    pub const HIDDEN: Self = Self(1 << 14);

    pub const VALUE: Self = Self(Self::VAR.0 | Self::CONST.0);
    pub const TYPE: Self = Self(Self::ENUM.0 | Self::STRUCT.0);
    pub const ANY_FUNCTION: Self =
        Self(Self::FUNCTION.0 | Self::DELEGATE.0 | Self::STATE_FUNCTION.0);
    pub const MEMBER: Self = Self(Self::VALUE.0 | Self::TYPE.0 | Self::FUNCTION.0);
    /// What an enum puts into its class's scope.
    pub const ENUMERATOR: Self = Self(Self::ENUM_VALUE.0 | Self::EARLY_MAX.0 | Self::MAX.0);

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where in a class's data a name is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    /// Exactly one kind.
    pub kind: Kinds,
    /// The place in the list of that kind. For an enum's value or a label, the place in its owner.
    pub index: u32,
    /// The enum of a value, or the state of a function or label. Otherwise 0.
    pub owner: u32,
}

/// A class's id, and its declaration of a name.
pub(crate) type Declarer = (u32, Slot);

impl ClassData {
    /// Every name that the class declares. Those of one kind come in text order.
    pub fn each_slot<'a>(&'a self, mut found: impl FnMut(&'a Name, Slot)) {
        let mut add = |name: &'a Name, kind, index, owner| found(name, Slot { kind, index, owner });
        for (var, index) in self.vars.iter().zip(0..) {
            add(&var.declarator.name.text, Kinds::VAR, index, 0);
        }
        for (constant, index) in self.consts.iter().zip(0..) {
            add(&constant.declared.name.text, Kinds::CONST, index, 0);
        }
        for data in &self.structs {
            add(&data.declared.name.text, Kinds::STRUCT, data.index, 0);
        }
        for data in &self.enums {
            add(&data.declared.name.text, Kinds::ENUM, data.index, 0);
            for value in &data.declared.values {
                add(&value.name.text, Kinds::ENUM_VALUE, value.ordinal, data.index);
            }
            let [early, late] = &data.max_names;
            if early != late {
                add(early, Kinds::EARLY_MAX, data.index, 0);
            }
            add(late, Kinds::MAX, data.index, 0);
        }
        for data in &self.functions {
            let (name, kind) = (&data.declared.name.text, data.declared.kind);
            match data.state {
                _ if kind.is_operator() => add(name, Kinds::OPERATOR, data.index, 0),
                Some(state) => add(name, Kinds::STATE_FUNCTION, data.index, state),
                None => add(name, Kinds::FUNCTION, data.index, 0),
            }
            if kind == FunctionKind::Delegate && data.state.is_none() {
                add(name, Kinds::DELEGATE, data.index, 0);
            }
        }
        for data in &self.states {
            add(&data.declared.name.text, Kinds::STATE, data.index, 0);
            for (label, index) in data.labels.iter().zip(0..) {
                add(&label.text, Kinds::LABEL, index, data.index);
            }
        }
        for (import, index) in self.imports.iter().zip(0..).filter(|(it, _)| it.from.is_some()) {
            add(&import.name.name.text, Kinds::IMPORT, index, 0);
        }
        self.hidden_names.iter().for_each(|name| add(name, Kinds::HIDDEN, 0, 0));
    }
}

#[derive(Debug, Default)]
pub(crate) struct NameIndex {
    /// The kinds that each name has, and its declarers by kind and then by class.
    names: HashMap<Name, (Kinds, Vec<Declarer>)>,
    /// The names whose declarers [`sort`](Self::sort) has yet to put in order.
    unsorted: Vec<Name>,
}

impl NameIndex {
    pub fn of<'a>(classes: impl Iterator<Item = (u32, &'a ClassData)> + Clone) -> Self {
        let mut index = Self::default();
        let members = classes.clone().map(|(_, data)| data.vars.len() + data.functions.len());
        index.names.reserve(members.sum::<usize>() * 2 / 3);
        classes.for_each(|(class, data)| index.add(class, data));
        index.sort();
        index
    }

    /// [`sort`](Self::sort) must follow before the next search.
    pub fn add(&mut self, class: u32, data: &ClassData) {
        data.each_slot(|name, slot| match self.names.get_mut(name) {
            Some((kinds, list)) => {
                if list.last().is_some_and(|last| order(last) > (slot.kind, class)) {
                    self.unsorted.push(name.clone());
                }
                *kinds = *kinds | slot.kind;
                list.push((class, slot));
            }
            None => _ = self.names.insert(name.clone(), (slot.kind, vec![(class, slot)])),
        });
    }

    pub fn sort(&mut self) {
        for name in foldhash::HashSet::from_iter(self.unsorted.drain(..)) {
            self.names.get_mut(&name).into_iter().for_each(|(_, list)| list.sort_by_key(order));
        }
    }

    pub fn remove(&mut self, class: u32, data: &ClassData) {
        data.each_slot(|name, _| {
            let lists = self.names.get_mut(name).into_iter();
            lists.for_each(|(_, list)| list.retain(|&(declarer, _)| declarer != class));
        });
    }

    /// Lowers the ids above a class that has gone.
    pub fn close_up(&mut self, class: u32) {
        let declarers = self.names.values_mut().flat_map(|(_, list)| list);
        declarers.for_each(|(declarer, _)| *declarer -= u32::from(*declarer > class));
    }

    /// The declarers of a name: one list for each wanted kind, in the order of the classes' ids.
    #[inline]
    pub fn get(&self, name: &Name, wanted: Kinds) -> impl Iterator<Item = &[Declarer]> + use<'_> {
        let found = self.names.get(name);
        let (kinds, list) = found.map_or((0, &[][..]), |(kinds, list)| (kinds.0, &list[..]));
        let mut left = kinds & wanted.0;
        std::iter::from_fn(move || {
            let kind = (left != 0).then(|| 1 << left.trailing_zeros())?;
            left ^= kind;
            Some(if kind == kinds { list } else { equal_range(list, |it| it.1.kind.0.cmp(&kind)) })
        })
    }
}

fn order(&(class, slot): &Declarer) -> (Kinds, u32) {
    (slot.kind, class)
}

/// The part of a sorted list for which `compare` gives `Equal`.
#[inline]
pub(crate) fn equal_range<T>(list: &[T], compare: impl Fn(&T) -> Ordering) -> &[T] {
    let rest = &list[list.partition_point(|item| compare(item).is_lt())..];
    &rest[..rest.partition_point(|item| compare(item).is_eq())]
}
