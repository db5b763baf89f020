//! What follows a dot.

use super::Resolver;
use super::expressions::Found;
use super::words::{may_be_variable, member_of_type};
use crate::ast::{Builtin, Ident, Member, Name, Path, Scope, Scoped};
use crate::model::{Class, ClassRef, Function, Kind, Slot, State, Symbol, Ty};
use crate::semantic::Sought;
use crate::source::Dialect;

impl<'a> Resolver<'a> {
    /// `A.B`, where it is not called.
    pub(super) fn member(&mut self, owner: Found<'a>, access: &'a Member) -> Found<'a> {
        match owner {
            Found::Value(ty) => self.member_of(ty, &access.member),
            Found::Type(owner) => self.member_of_type(owner, access),
        }
    }

    pub(super) fn member_of(&mut self, owner: Ty<'a>, word: &Ident) -> Found<'a> {
        let name = &word.text;
        let found = match owner.single() {
            None if *name == "Length" => return Found::Value(Builtin::Int.into()),
            Some(Kind::Struct(declared)) => (declared.var(name).map(Symbol::Var))
                .or_else(|| declared.constant(name).map(Symbol::Const)),
            _ => self.in_object(owner, name, Slot::is_value).or_else(|| {
                self.in_object(owner, name, |slot| {
                    slot.is_function() || matches!(slot, Slot::Enum(_))
                })
            }),
        };
        let Some(symbol) = found else {
            self.miss_member(owner, word, false);
            return Found::UNKNOWN;
        };
        let (declared, class) = (self.named(word, symbol), self.class.with_members_of(owner));
        if class.is_some_and(|class| may_be_variable(symbol, class)) {
            return Found::UNKNOWN;
        }
        class.and_then(|class| self.narrowed(symbol, class)).map_or(declared, Found::Value)
    }

    /// `EGear.G_Top`. Only in a size can a class or struct stand before a member.
    pub(super) fn member_of_type(&mut self, owner: Symbol<'a>, access: &'a Member) -> Found<'a> {
        let word = &access.member;
        let is_near = owner.class() == self.class || self.is_whole;
        match (owner, member_of_type(owner, &word.text)) {
            (Symbol::Enum(_), Some(symbol)) if word.text == "EnumCount" => {
                self.refer(word, symbol);
                return Found::Value(Builtin::Int.into());
            }
            (Symbol::Enum(_), Some(symbol)) | (_, Some(symbol @ Symbol::Enum(_))) => {
                return self.named(word, symbol);
            }
            (_, Some(symbol)) if self.is_constant || self.takes_types => {
                return self.named(word, symbol);
            }
            // An absent class may declare a namesake of the enum, or a variable.
            (Symbol::Enum(of), None) if of.is_whole() && (is_near || self.class.is_complete()) => {
                self.miss(word, Sought::EnumValue { of, is_certain: is_near })
            }
            (Symbol::Enum(_), None) => {}
            _ => self.misused_type(owner, access.object.last_word()),
        }
        Found::UNKNOWN
    }

    fn misused_type(&mut self, found: Symbol<'a>, word: Option<&Ident>) {
        if let Some(word) = word.filter(|word| !self.is_constant && self.surely_lacks(&word.text)) {
            self.miss(word, Sought::Misused { is_call: false, found: found.into() });
        }
    }

    pub(super) fn in_object(
        &self,
        owner: Ty<'a>,
        name: &Name,
        is_wanted: impl Fn(Slot) -> bool + Copy,
    ) -> Option<Symbol<'a>> {
        let class = self.class.with_members_of(owner)?;
        self.view_of(class)
            .surely_in_scope(name, is_wanted)
            .or_else(|| self.of_root(name, is_wanted))
    }

    /// A fragment adds its own members to the class that it stands in.
    fn view_of(&self, class: Class<'a>) -> Class<'a> {
        if class == self.class.self_class() { self.class } else { class }
    }

    pub(super) fn miss_member(&mut self, of: Ty<'a>, word: &Ident, is_call: bool) {
        let name = &word.text;
        let is_certain = match of.single() {
            // Unreal 227's arrays have methods of their own.
            None => self.dialect > Dialect::Ue1 || !of.is_dynamic(),
            Some(Kind::Object(ClassRef::Given(class))) => self.has_no_more(class, name),
            Some(Kind::Class(_)) => {
                self.class.model().root().is_some_and(|root| self.has_no_more(root, name))
            }
            Some(Kind::Struct(declared)) => declared.is_whole(),
            Some(Kind::Unknown | Kind::Object(_) | Kind::Asset(_)) => false,
            Some(
                Kind::Nothing | Kind::None | Kind::Builtin(_) | Kind::Enum(_) | Kind::Delegate(_),
            ) => true,
        };
        if is_certain {
            self.miss(word, Sought::Member { of, is_call });
        }
    }

    pub(super) fn has_no_more(&self, class: Class<'a>, name: &Name) -> bool {
        let is_settled = |own: Class<'a>| {
            own.is_whole()
                && !own.lacks_outer()
                && !own.may_hide(name)
                && !own.lacks_adopted_class()
        };
        self.view_of(class).scopes().all(is_settled)
    }

    /// `default.V`, `K.const.C`, or a function that is named and not called.
    pub(super) fn scoped_value(&mut self, owner: Found<'a>, access: &'a Scoped) -> Ty<'a> {
        let Some((symbol, class)) = self.scoped(owner, access, false) else { return Ty::UNKNOWN };
        let declared = self.named(&access.member, symbol).ty();
        match may_be_variable(symbol, class) {
            true => Ty::UNKNOWN,
            false => self.narrowed(symbol, class.self_class()).unwrap_or(declared),
        }
    }

    /// The member, with the class that it is taken from.
    pub(super) fn scoped(
        &mut self,
        owner: Found<'a>,
        access: &'a Scoped,
        is_call: bool,
    ) -> Option<(Symbol<'a>, Class<'a>)> {
        let (word, name) = (&access.member, &access.member.text);
        let class = match (&access.object, owner) {
            (None, _) if access.scope == Scope::Super => {
                return Some((Symbol::Function(self.overridden(access)?), self.class));
            }
            (None, _) => self.class,
            (Some(_), Found::Value(ty)) => {
                self.class_behind(ty, word, is_call).map(|class| self.view_of(class))?
            }
            (Some(_), Found::Type(Symbol::Class(class)))
                if self.is_constant || self.takes_types =>
            {
                class
            }
            (Some(object), Found::Type(found)) => {
                self.misused_type(found, object.last_word());
                return None;
            }
        };
        let find = |is_wanted: fn(Slot) -> bool| {
            class.surely_in_scope(name, is_wanted).or_else(|| self.of_root(name, is_wanted))
        };
        let found = match is_call || matches!(access.scope, Scope::Static | Scope::Global) {
            true => find(Slot::is_function).or_else(|| find(Slot::is_value)),
            false => find(Slot::is_value).or_else(|| find(Slot::is_in_class_scope)),
        };
        let is_loose = matches!(
            owner.ty().kind,
            Kind::Asset(_)
                | Kind::Object(ClassRef::Intrinsic(_))
                | Kind::Class(ClassRef::Intrinsic(_))
        );
        if found.is_none() && !is_loose && self.has_no_more(class, name) {
            self.miss(word, Sought::Scoped { of: class, is_call });
        }
        Some((found?, class))
    }

    /// The class whose defaults and static functions follow a class value or an object.
    fn class_behind(&mut self, value: Ty<'a>, word: &Ident, is_call: bool) -> Option<Class<'a>> {
        match value.single() {
            Some(Kind::Class(limit)) => self.class.with_members_of(Kind::Object(limit).into()),
            Some(Kind::Object(_) | Kind::Asset(_) | Kind::Unknown) => {
                self.class.with_members_of(value)
            }
            _ => {
                self.miss(word, Sought::Member { of: value, is_call });
                None
            }
        }
    }

    /// `super.F` starts above the state or the class, and `super(Base).F` at `Base`.
    fn overridden(&mut self, access: &'a Scoped) -> Option<Function<'a>> {
        let (word, name) = (&access.member, &access.member.text);
        let own = self.class.self_class();
        let (state, class) = match (&access.ancestor, self.state) {
            (Some(path), _) => self.ancestor(path)?,
            (None, Some(state)) => (state.parent(), Some(self.class)),
            (None, None) => (None, self.class.parent()),
        };
        let in_state = self
            .state
            .and_then(|state| class?.state(state.name()))
            .filter(|_| access.ancestor.is_some());
        let found = (state.or(in_state).and_then(|state| state.function_named(name)))
            .or_else(|| class?.function_named(name))
            .or_else(|| {
                own.outer()
                    .filter(|_| own.is_rooted())?
                    .surely_in_scope(name, Slot::is_function)?
                    .as_function()
            });
        let is_certain = || {
            self.surely_lacks(name)
                && state.is_none_or(|state| state.is_whole())
                && class.is_none_or(|class| self.has_no_more(class, name))
        };
        if let (None, Some(of)) = (found, class)
            && is_certain()
        {
            self.miss(word, Sought::Scoped { of, is_call: true });
        }
        found
    }

    /// The compilers do not ask that the class in `super(…)` be an ancestor. From UE3 on, a state can
    /// stand there too.
    fn ancestor(&mut self, path: &Path) -> Option<(Option<State<'a>>, Option<Class<'a>>)> {
        let name = &path.name.text;
        let mut lineage = self.class.scopes().flat_map(Class::lineage);
        if let Some(class) = lineage.find(|class| {
            *name == class.name() && (*class != self.class || path.qualifiers.is_empty())
        }) {
            self.refer(&path.name, Symbol::Class(class));
            return Some((None, Some(class)));
        } else if let Some(state) = self.class.state_named(name) {
            self.refer(&path.name, Symbol::State(state));
            return Some((Some(state), Some(self.class)));
        }
        let other = self.class.find_class(path.qualifier(), name);
        self.refer_if_found(&path.name, other.map(Symbol::Class));
        match other {
            _ if !self.surely_lacks(name) => {}
            _ if self.dialect >= Dialect::Ue3 => self.miss(&path.name, Sought::Ancestor),
            Some(_) => {}
            None => self.miss_type(path.qualifier(), name, path.name.span, Sought::Class),
        }
        Some((None, Some(other?)))
    }
}
