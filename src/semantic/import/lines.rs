//! Reads the key, the index and the brackets of a line.

use super::members::first_slip;
use super::scalars::blanks_at_equals;
use super::{Action, Change, Destination, Fault, Importer, Malformed, Observer, Patch, Unfit};
use crate::ast::{
    ArrayOperation, ArrayOperationKind, Builtin, DefaultValue, DefaultsEntry, Ident, Property,
    ValueForm,
};
use crate::decl::Flag;
use crate::limits;
use crate::model::{ArrayKind, Kind, Lookup, Symbol, Triple, Ty, Var};
use crate::source::{Dialect, Span};

impl<'a, O: Observer<'a>> Importer<'a, '_, O> {
    /// A line of a class's own defaults.
    pub fn own_line(&mut self, entry: &'a DefaultsEntry) -> Option<Change<'a>> {
        let change = self.line(entry, Some(Symbol::Class(self.scope.class)))?;
        let is_loaded = |var: Var<'_>| var.is_config() || var.has(Flag::Localized);
        match (entry, change.key.and_then(Symbol::as_var)) {
            (DefaultsEntry::Property(line), Some(var))
                if self.dialect >= Dialect::Ue3 && is_loaded(var) =>
            {
                self.refuse(line.name.span, Destination::of(change.key), Fault::LoadedElsewhere);
                Some(change)
            }
            _ => Some(change),
        }
    }

    /// What a line does to a variable of `owner`, a class or struct that may be unknown. A line that
    /// surely names no variable does nothing.
    pub fn line(
        &mut self,
        entry: &'a DefaultsEntry,
        owner: Option<Symbol<'a>>,
    ) -> Option<Change<'a>> {
        self.line_of(entry, owner, Ty::UNKNOWN)
    }

    /// `assumed` is the type of a key that is not found.
    fn line_of(
        &mut self,
        entry: &'a DefaultsEntry,
        owner: Option<Symbol<'a>>,
        assumed: Ty<'a>,
    ) -> Option<Change<'a>> {
        let word = entry.key()?;
        let lookup = owner.map(|owner| self.key(word, owner));
        let key = lookup.and_then(Lookup::found);
        let to =
            if key.is_some() { Destination::of(key) } else { Destination { key, ty: assumed } };
        let action = match entry {
            DefaultsEntry::Property(property) => self.assignment(property, to),
            DefaultsEntry::Operation(operation) => self.operation(operation, to),
            _ => return None,
        };
        let is_absent = lookup.is_some_and(|lookup| lookup.below_object().is_absent());
        (!is_absent).then(|| Change::new(&word.text, key, action))
    }

    fn key(&mut self, word: &'a Ident, owner: Symbol<'a>) -> Lookup<Symbol<'a>> {
        let found = owner.key(&word.text);
        self.observer.key(word, owner, found);
        found
    }

    fn assignment(&mut self, property: &'a Property, to: Destination<'a>) -> Action<'a> {
        let Property { index, value, .. } = property;
        let index = index.as_ref().map(|index| self.index(index, to));
        if !property.members.is_empty() {
            return Action::Set(self.dotted(property, to));
        }
        let action = match (index, to.var().and_then(Var::array)) {
            (Some(Ok(0)), None) if to.key.is_some() => Action::Set(self.value(value, to)),
            (Some(Ok(index)), _) => Action::SetAt(index, self.value(value, to)),
            (Some(Err(patch)), _) => {
                self.value(value, to);
                Action::Set(patch)
            }
            (None, Some(ArrayKind::Dynamic)) => Action::Set(self.elements(value, to)),
            (None, Some(_)) => Action::SetAt(0, self.value(value, to)),
            (None, None) => Action::Set(self.value(value, to)),
        };
        if self.is_surely_ue1() { self.in_ue1(property, to, action) } else { action }
    }

    /// What is left of a line in UE1, which reads less than Unreal 227 and the later engines.
    fn in_ue1(
        &mut self,
        property: &'a Property,
        to: Destination<'a>,
        action: Action<'a>,
    ) -> Action<'a> {
        let (fault, left) = match &action {
            _ if blanks_at_equals(&property.value).0 => (Fault::BlankBeforeEquals, Patch::Keep),
            Action::SetAt(..) if to.var().is_some_and(Var::is_dynamic) => {
                (Fault::EarlyDynamicArray, Patch::List(Vec::new()))
            }
            _ => return action,
        };
        self.refuse(property.name.span, to, fault);
        if self.is_227() { action } else { Action::Set(left) }
    }

    /// `Pos.X=1`, which no compiler reads.
    fn dotted(&mut self, property: &'a Property, to: Destination<'a>) -> Patch<'a> {
        let member = property.members.iter().fold(to, |to, member| {
            Destination::of(to.ty.element_struct().and_then(|of| self.key(member, of).found()))
        });
        self.value(&property.value, member);
        self.refuse(property.name.span, to, Fault::DottedMember)
    }

    /// The element that an index names, or else what the line does to the whole variable.
    fn index(&mut self, index: &'a DefaultValue, to: Destination<'a>) -> Result<usize, Patch<'a>> {
        let named = index.literal().and_then(|word| Some(self.scope.named_in_defaults(word)?.0));
        let as_number = Destination { key: None, ty: Builtin::Int.into() };
        self.observer.value(index, as_number, named.filter(|it| it.as_var().is_none()));
        let Some(number) = self.scope.default_index(index) else {
            return Err(self.unresolved(index, to, Unfit::Index));
        };
        if named.is_some() && self.dialect < Dialect::Ue3 {
            self.refuse(index.span, to, Fault::EarlyNamedIndex(number));
            self.is_227().then_some(()).ok_or(Patch::Unknown)?;
        }
        let size = to.var().and_then(Var::size).filter(|&size| size > 0);
        if size.is_some_and(|size| !(0..size).contains(&number)) {
            return Err(self.refuse(index.span, to, Fault::OutOfBounds(number)));
        } else if number != 0 && is_plain(to) {
            return Err(self.refuse(index.span, to, Fault::NoArray));
        }
        match usize::try_from(number) {
            Ok(number @ ..=limits::ARRAY_INDEX) => Ok(number),
            Ok(_) => Err(Patch::Unknown),
            Err(_) => Err(self.refuse(index.span, to, Fault::Unfit(index, Unfit::Index))),
        }
    }

    fn operation(&mut self, operation: &'a ArrayOperation, to: Destination<'a>) -> Action<'a> {
        use ArrayOperationKind::*;
        let action = match (operation.kind, &operation.arguments[..]) {
            (Empty, _) => Action::Set(Patch::List(Vec::new())),
            (Add, [value]) => Action::Add(self.value(value, to)),
            (Remove, [value]) => Action::Remove(self.value(value, to)),
            (RemoveIndex, [index]) => {
                self.index(index, to).map_or_else(Action::Set, Action::RemoveAt)
            }
            (Replace, [old, new]) => Action::Replace(self.value(old, to), self.value(new, to)),
            (_, []) => Action::Add(Patch::Keep),
            (_, values @ [.., last]) => {
                values.iter().for_each(|value| _ = self.value(value, to));
                self.refuse(last.span, to, Fault::Unfit(last, Unfit::Arguments));
                Action::Set(Patch::Unknown)
            }
        };
        match is_plain(to) || to.var().and_then(Var::array) == Some(ArrayKind::Static) {
            true => Action::Set(self.refuse(operation.name.span, to, Fault::NoArray)),
            false => action,
        }
    }

    /// `(1,2)`: all of a dynamic array.
    fn elements(&mut self, value: &'a DefaultValue, to: Destination<'a>) -> Patch<'a> {
        match &value.form {
            ValueForm::List(elements) => {
                Patch::List(elements.iter().map(|element| self.value(element, to)).collect())
            }
            ValueForm::Empty => Patch::List(Vec::new()),
            ValueForm::Macro => Patch::Unknown,
            // Engines differ on what a single value does to a whole array.
            _ => {
                self.value(value, to);
                self.refuse(value.span, to, Fault::Unfit(value, Unfit::Elements));
                Patch::Unknown
            }
        }
    }

    /// The value of a plain variable, or of one element.
    pub(super) fn value(&mut self, value: &'a DefaultValue, to: Destination<'a>) -> Patch<'a> {
        let unfit = match (&value.form, to.ty.kind) {
            (ValueForm::Macro, _) => return Patch::Unknown,
            (ValueForm::Struct(members), Kind::Struct(_) | Kind::Unknown) => {
                return self.members(value, members, to);
            }
            (ValueForm::List(none), Kind::Struct(_) | Kind::Unknown) if none.is_empty() => {
                return Patch::Members(Vec::new());
            }
            (ValueForm::List(_), Kind::Unknown) => return self.elements(value, to),
            (ValueForm::Struct(_) | ValueForm::List(_), Kind::Builtin(Builtin::String)) => {
                return self.scalar(value, to);
            }
            (ValueForm::List(_), Kind::Struct(_)) => Unfit::NamedMembers,
            (ValueForm::Struct(_), _) => Unfit::NoMembers,
            // Unreal 227 works out constant expressions.
            (ValueForm::List(_), Kind::Builtin(_)) if self.is_227() => return Patch::Unknown,
            (ValueForm::List(_), _) => Unfit::OneValue,
            _ => return self.scalar(value, to),
        };
        // The names inside still count as uses.
        match &value.form {
            ValueForm::Struct(members) => _ = self.members(value, members, to),
            _ => _ = self.elements(value, Destination::of(None)),
        }
        self.unfit(value, to, unfit)
    }

    /// `(X=1,Tags=(A,B))`
    fn members(
        &mut self,
        whole: &DefaultValue,
        members: &'a [DefaultsEntry],
        to: Destination<'a>,
    ) -> Patch<'a> {
        let (owner, slip) = (to.ty.element_struct(), first_slip(members));
        let assumed = to.var().and_then(Triple::of).map_or(Ty::UNKNOWN, |it| it.component().into());
        let read = slip.map_or(members.len(), |(read, ..)| read);
        let mut changes = Vec::with_capacity(read);
        for (place, member) in members.iter().enumerate() {
            changes.extend(self.line_of(member, owner, assumed).filter(|_| place < read));
        }
        if members.iter().any(DefaultsEntry::is_macro) {
            return Patch::Unknown;
        }
        match slip {
            // In `List.Add((A=1),B=2)`, the inner parentheses look like a member without a name.
            Some((0, span, Malformed::NoEqualsSign)) if whole.raw.starts_with("((") => {
                self.malformed(Span::new(span.end - 1, span.end), to, Malformed::EarlyCloser);
                return Patch::Unknown;
            }
            Some((_, span, slip)) => self.malformed(span, to, slip),
            None => {}
        }
        Patch::Members(changes)
    }

    pub(super) fn malformed(&mut self, span: Span, to: Destination<'a>, slip: Malformed) {
        self.refuse(span, to, Fault::Malformed(slip));
    }
}

/// Whether a variable is surely no array.
fn is_plain(to: Destination<'_>) -> bool {
    to.var().is_some_and(|var| var.array().is_none() && var.ty().is_known())
}
