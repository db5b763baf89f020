//! The language's rules for what a name means: bare, after a dot, after `super`, as a type or as a key.
//!
//! The resolver, the lints, the editor and the public handles all ask here.

use super::Lookup::{self, Absent, Found, Unknown};
use super::{Class, ClassRef, Function, Intrinsic, Kind, State, Struct, Symbol, Ty, Var};
use crate::ast::{self, LiteralValue, Name, Path};
use crate::decl::{Flag, Gap, Kinds};
use crate::limits;
use crate::source::Dialect;

/// Where a name is written: in a class, and perhaps in one of its structs or states.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope<'m> {
    pub class: Class<'m>,
    pub owner: Option<Struct<'m>>,
    pub state: Option<State<'m>>,
}

/// What the place of a bare word calls for, which decides between namesakes.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Any,
    Number,
    BeforeDot,
}

impl<'m> Scope<'m> {
    /// What a bare word in code means, unless it is a local. Variables and constants come first.
    #[inline]
    pub fn word(self, name: &Name, place: Place) -> Lookup<Symbol<'m>> {
        let (class, value) = (self.class, || self.enum_value(name));
        let function = || self.function(name).map(Symbol::Function);
        class.in_scope(name, Kinds::VALUE).or_else(|| match place {
            Place::Any => function().or_else(value),
            Place::Number => value().or_else(function),
            Place::BeforeDot => (class.in_scope(name, Kinds::TYPE))
                .or_else(|| class.model.exported(name, Kinds::ENUM))
                .or_find(|| class.bare_type(name).found())
                .or_gap(|| value().gap()),
        })
    }

    /// What a bare word means where nothing is known of its place: a value, or else a type.
    pub fn any_word(self, name: &Name) -> Lookup<Symbol<'m>> {
        self.word(name, Place::Any).or_else(|| self.class.bare_type(name))
    }

    /// The function that a bare word calls. A state's own comes first.
    pub fn function(self, name: &Name) -> Lookup<Function<'m>> {
        let in_state = self.state.map_or(Absent, |state| state.function_named(name));
        in_state.or_else(|| self.class.in_scope(name, Kinds::FUNCTION).and_then(as_function))
    }

    /// Why a declaration of any kind may have this name here, unseen.
    pub fn gap_for(self, name: &Name) -> Option<Gap> {
        self.class.scope_gap_for(name).or_else(|| self.state?.gap())
    }

    /// What a word means in a size, a constant or the defaults. A struct's own members come first.
    pub fn constant(self, name: &Name) -> Lookup<Symbol<'m>> {
        (self.near_constant(name).or_else(|| self.class.model.exported(name, Kinds::ENUM)))
            .or_else(|| self.enum_value(name))
            .or_else(|| self.class.model.anywhere(name, Kinds::ENUM))
    }

    /// [`constant`](Self::constant), without the enums of unrelated classes.
    pub fn near_constant(self, name: &Name) -> Lookup<Symbol<'m>> {
        let outer = self.class.in_scope(name, Kinds::VALUE | Kinds::ENUM | Kinds::ENUM_VALUE);
        match self.owner.and_then(|owner| owner.member(name).found()) {
            // A member may share its name with the class's constant that sizes it.
            Some(Symbol::Var(_)) if outer.found().is_some_and(|it| it.as_var().is_none()) => outer,
            own => own.map_or(outer, Found),
        }
    }

    /// `K_Left` or `EKind.K_Left` in the defaults, with its last word.
    pub fn named_in_defaults(self, value: &LiteralValue) -> Option<(Symbol<'m>, &Name)> {
        match value {
            LiteralValue::Identifier(word) => Some((self.constant(word).found()?, word)),
            LiteralValue::Object(dotted) if dotted.class.is_none() => {
                let [owner, word] = dotted.path.as_slice() else { return None };
                Some((self.class.bare_type(owner).found()?.qualified(word).found()?, word))
            }
            _ => None,
        }
    }

    /// A value of the nearest enum that has it, or else of the only one. An implicit last value gives its enum.
    fn enum_value(self, name: &Name) -> Lookup<Symbol<'m>> {
        let (class, model) = (self.class, self.class.model);
        let is_early = class.dialect() < Dialect::Ue3;
        let max = if is_early { Kinds::EARLY_MAX | Kinds::MAX } else { Kinds::MAX };
        let implicit = || class.in_scope(name, max).or_else(|| model.exported(name, max));
        let far = || {
            model
                .exported(name, Kinds::ENUM_VALUE)
                .if_absent(|| implicit().or_else(|| model.anywhere(name, max | Kinds::ENUM_VALUE)))
        };
        let lookup = class.in_scope(name, Kinds::ENUM_VALUE).or_else(far);
        // A search of all classes is worth its time only if the word would otherwise be reported.
        lookup.or_gap(|| {
            lookup.below_object().is_absent().then_some(())?;
            let other_spelling = model.is_declared(name, Kinds::EARLY_MAX);
            let hidden =
                || name.contains('_').then(|| model.hidden_anywhere(name, Kinds::ENUM_VALUE))?;
            other_spelling.then_some(Gap::Ambiguous).or_else(hidden)
        })
    }

    /// Where `super.` starts to look: above the state or the class. `super(Base).` starts at `Base`.
    pub fn above(self, base: Option<Symbol<'m>>) -> Option<Self> {
        let (state, class) = match (base, self.state) {
            (Some(Symbol::State(state)), _) => (Some(state), self.class),
            (Some(base), state) => {
                (state.and_then(|it| base.class().state(it.name())), base.class())
            }
            (None, Some(state)) => (state.parent(), self.class),
            (None, None) => (None, self.class.parent()?),
        };
        Some(Self { state, ..class.scope() })
    }

    /// The functions of the state and its parents.
    pub fn state_functions(self) -> impl Iterator<Item = Symbol<'m>> {
        self.state
            .into_iter()
            .flat_map(State::lineage)
            .flat_map(State::functions)
            .map(Symbol::Function)
    }

    /// All that a bare word can name but the types of unrelated classes, nearest first.
    pub fn visible(self) -> impl Iterator<Item = Symbol<'m>> {
        self.state_functions().chain(self.class.ancestry().flat_map(Class::members))
    }
}

impl<'m> Class<'m> {
    pub(crate) fn scope(self) -> Scope<'m> {
        Scope { class: self, owner: None, state: None }
    }

    /// A member of the class or an ancestor.
    #[inline]
    pub(crate) fn inherited(self, name: &Name, kinds: Kinds) -> Lookup<Symbol<'m>> {
        Lookup::of(self.nearest_symbol(name, kinds), || self.gap_for(name))
    }

    #[inline]
    fn nearest_symbol(self, name: &Name, kinds: Kinds) -> Option<Symbol<'m>> {
        self.nearest(name, kinds).and_then(|(class, slot)| class.symbol(slot))
    }

    /// A member of the class, an ancestor or an outer class, or a function that the class adopts.
    #[inline]
    pub(crate) fn in_scope(self, name: &Name, kinds: Kinds) -> Lookup<Symbol<'m>> {
        self.nearest_symbol(name, kinds).map_or_else(|| self.beyond_ancestors(name, kinds), Found)
    }

    fn beyond_ancestors(self, name: &Name, kinds: Kinds) -> Lookup<Symbol<'m>> {
        // An absent parent may well hide an outer class's variable or function, and hardly its type.
        let passes_gap = kinds.overlaps(Kinds::TYPE | Kinds::ENUMERATOR);
        let is_passed = |(inner, _): &(Self, Self)| passes_gap || inner.is_rooted();
        let mut outers = self.scopes().zip(self.scopes().skip(1)).take_while(is_passed);
        // Every class inherits from `Object`. An absent parent may declare a function of that class
        // again with more optional parameters, unless the function is final.
        let of_root = || {
            let root = self.model.root().filter(|&root| !self.descends_from(root))?;
            let member = root.nearest_symbol(name, kinds)?;
            member.as_function().is_none_or(|it| it.has(Flag::Final)).then_some(member)
        };
        let adopted = || {
            let mut classes = self.adopted_classes().filter_map(Lookup::found);
            classes.find_map(|class| {
                let function = class.nearest_symbol(name, Kinds::FUNCTION)?;
                (function.class().is_interface() || function.has(Flag::Static)).then_some(function)
            })
        };
        let found = (outers.find_map(|(_, outer)| outer.nearest_symbol(name, kinds)))
            .or_else(of_root)
            .or_else(|| kinds.overlaps(Kinds::FUNCTION).then(adopted)?);
        Lookup::of(found, || self.scope_gap_for(name))
    }

    fn scope_gap_for(self, name: &Name) -> Option<Gap> {
        let mut gaps = self.scope_gaps();
        for class in self.scopes() {
            gaps.add(class.may_hide(name).then_some(Gap::UnreadText));
            gaps.add(class.adopted_classes().find_map(|adopted| adopted.gap()));
        }
        gaps.first()
    }

    /// The classes in UT 469's `imports(…)`, or in UE2 the interfaces that an abstract class leaves to
    /// its children. Their functions can be called though no ancestor declares them.
    fn adopted_classes(self) -> impl Iterator<Item = Lookup<Self>> {
        let first = (self.dialect() < Dialect::Ue3).then(|| self.adopter()).flatten();
        let word = if self.dialect() == Dialect::Ue1 { "imports" } else { "implements" };
        let all = std::iter::successors(first, |class| class.parent()?.adopter());
        let named = all.flat_map(move |class| class.names_after(word).map(move |it| (class, it)));
        named.take(limits::NESTING + 1).enumerate().map(|(place, (class, name))| match place {
            limits::NESTING => Unknown(Gap::Limit),
            _ => class.find_class(None, &name.text).or_gap(|| Some(Gap::AbsentClass)),
        })
    }

    /// What a name means after a value and a dot, in this class's code.
    pub(crate) fn member_of(self, value: Ty<'m>, name: &Name, kinds: Kinds) -> Lookup<Symbol<'m>> {
        let gap = match value.single() {
            Some(Kind::Struct(declared)) => return declared.member(name),
            Some(Kind::Object(ClassRef::Given(_)) | Kind::Class(_)) => None,
            Some(
                Kind::Object(ClassRef::Absent) | Kind::Asset(ClassRef::Absent) | Kind::Unknown,
            ) => {
                return Unknown(Gap::AbsentClass);
            }
            Some(Kind::Object(_) | Kind::Asset(_)) => Some(Gap::NoScript),
            // Unreal 227's arrays have methods of their own.
            None if value.is_dynamic() && self.dialect() == Dialect::Ue1 => {
                return Unknown(Gap::NoScript);
            }
            _ => return Absent,
        };
        let Some(class) = self.with_members_of(value) else { return Unknown(Gap::AbsentObject) };
        class.in_scope(name, kinds).or_gap(|| gap)
    }

    /// The class whose members a value has. A class value is an object too, with those of `Object`.
    pub(crate) fn with_members_of(self, value: Ty<'m>) -> Option<Self> {
        let class = match value.single()? {
            Kind::Object(class) | Kind::Asset(class) => class,
            Kind::Class(_) => self.root_ref(),
            _ => return None,
        };
        match class {
            // A fragment adds its own members to the class that it stands in.
            ClassRef::Given(class) => Some(if class == self.self_class() { self } else { class }),
            ClassRef::Intrinsic(it) => {
                self.find_class(None, &it.scripted_ancestor().into()).found()
            }
            ClassRef::Absent => None,
        }
    }

    /// The class whose defaults and static functions follow a class value or an object.
    pub(crate) fn with_defaults_of(self, value: Ty<'m>) -> Option<Self> {
        match value.single()? {
            Kind::Class(limit) => self.with_members_of(Kind::Object(limit).into()),
            _ => self.with_members_of(value),
        }
    }

    /// The variable that a key in a config file sets.
    pub(crate) fn var_named(self, name: &Name) -> Lookup<Var<'m>> {
        self.inherited(name, Kinds::VAR).and_then(|found| found.as_var().map_or(Absent, Found))
    }

    pub(crate) fn function_named(self, name: &Name) -> Lookup<Function<'m>> {
        self.inherited(name, Kinds::FUNCTION).and_then(as_function)
    }

    /// All the functions of a name in the class and its parents, nearest first.
    pub(crate) fn functions_named(self, name: &Name) -> impl Iterator<Item = Function<'m>> {
        self.all_inherited(name, Kinds::FUNCTION).filter_map(Symbol::as_function)
    }

    /// The operators of a symbol that the class, its parents, its outer classes and `Object` declare.
    pub(crate) fn operators_named(self, symbol: &Name) -> impl Iterator<Item = Function<'m>> {
        let root = self.model.root().filter(|&root| !self.descends_from(root));
        let classes = self.scopes().chain(root);
        classes
            .flat_map(|it| it.all_inherited(symbol, Kinds::OPERATOR))
            .filter_map(Symbol::as_function)
    }

    pub(crate) fn state_named(self, name: &Name) -> Lookup<State<'m>> {
        self.inherited(name, Kinds::STATE).and_then(|found| found.as_state().map_or(Absent, Found))
    }

    pub(crate) fn find_class(self, package: Option<&str>, name: &Name) -> Lookup<Self> {
        let found = self.model.hierarchy.find(&self.model.classes, package, name, self.entry.id);
        found.map(|id| self.model.class_at(id as usize))
    }

    /// `Slot`, `Crate.Slot` or `Engine.Actor`
    pub(crate) fn type_named(self, path: &Path) -> Lookup<Symbol<'m>> {
        let (name, Some(qualifier)) = (&path.name.text, path.qualifiers.last()) else {
            return self.bare_type(&path.name.text);
        };
        let owner = self.find_class(None, &qualifier.text);
        (owner.and_then(|owner| owner.in_scope(name, Kinds::TYPE)))
            .or_else(|| self.find_class(Some(&qualifier.text), name).map(Symbol::Class))
    }

    /// Enums and structs are visible everywhere, as classes are. So `Absent` says that neither the
    /// engine nor any given class has the type. A class that is not given may have it all the same.
    pub(crate) fn bare_type(self, name: &Name) -> Lookup<Symbol<'m>> {
        let near = self.nearest_symbol(name, Kinds::TYPE);
        let of_outer = || self.outer().and_then(|_| self.in_scope(name, Kinds::TYPE).found());
        Lookup::of(near.or_else(of_outer), || None)
            .or_else(|| self.find_class(None, name).map(Symbol::Class))
            .or_find(|| self.nearest_symbol(name, Kinds::IMPORT))
            .or_else(|| self.model.exported(name, Kinds::TYPE))
            .if_absent(|| match Intrinsic::named(name) {
                Some(Intrinsic::OBJECT) => Unknown(Gap::AbsentObject),
                Some(_) => Unknown(Gap::NoScript),
                None if Intrinsic::is_of_object(name) => Unknown(Gap::AbsentObject),
                None if Intrinsic::is_plain_type(name) => Absent,
                None => self
                    .model
                    .anywhere(name, Kinds::TYPE)
                    .or_gap(|| self.model.hidden_anywhere(name, Kinds::TYPE)),
            })
    }

    /// The enum or struct that an `import … from …` names.
    pub(crate) fn import(self, import: &ast::Import) -> Lookup<Symbol<'m>> {
        let from = import.from.as_ref().map(|it| self.find_class(it.qualifier(), &it.name.text));
        let from = from.unwrap_or(Absent).or_gap(|| Some(Gap::AbsentClass));
        from.and_then(|owner| owner.in_scope(&import.name.name.text, Kinds::TYPE))
    }

    /// `OnPop` or `Crate.OnPop`
    pub(crate) fn delegate_named(self, path: &Path) -> Lookup<Function<'m>> {
        let Some(owner) = path.qualifiers.last() else {
            return self.scope().function(&path.name.text);
        };
        let owner = self.find_class(None, &owner.text).or_gap(|| Some(Gap::AbsentClass));
        owner.and_then(|owner| owner.function_named(&path.name.text))
    }
}

impl<'m> Symbol<'m> {
    /// What a name means after this class, struct or enum and a dot. `EnumCount` and an implicit last
    /// value give their enum.
    pub(crate) fn qualified(self, name: &Name) -> Lookup<Self> {
        match self {
            Self::Class(class) => class.inherited(name, Kinds::MEMBER | Kinds::ENUMERATOR),
            Self::Struct(declared) => declared.member(name),
            Self::Enum(declared) => declared.value_named(name).map(Self::EnumValue).or_else(|| {
                if *name == "EnumCount" || declared.has_max_named(name) {
                    Found(self)
                } else {
                    Absent
                }
            }),
            _ => Absent,
        }
    }

    /// What a key sets in the defaults of this class or struct. Only variables and delegates can be
    /// keys, so nothing else hides one.
    pub(crate) fn key(self, name: &Name) -> Lookup<Self> {
        match self {
            Self::Struct(declared) => declared.var_named(name).map(Self::Var),
            Self::Class(class) => class.inherited(name, Kinds::VAR).or_else(|| {
                // UE3 also knows the delegate `OnPop` by the name of its variable, `__OnPop__Delegate`.
                let inner = name.strip_prefix("__").and_then(|rest| rest.rsplit_once("__"));
                class.inherited(&Name::new(inner.map_or(name, |(name, _)| name)), Kinds::DELEGATE)
            }),
            _ => Absent,
        }
    }

    /// All that [`key`](Self::key) can find, the variables first.
    pub(crate) fn keys(self) -> impl Iterator<Item = Self> {
        let classes = move || self.as_class().into_iter().flat_map(Class::lineage);
        let structs = self.as_struct().into_iter().flat_map(Struct::lineage);
        let vars = classes().flat_map(Class::vars).chain(structs.flat_map(Struct::vars));
        vars.map(Self::Var).chain(classes().flat_map(Class::delegates).map(Self::Function))
    }
}

fn as_function(symbol: Symbol<'_>) -> Lookup<Function<'_>> {
    symbol.as_function().map_or(Absent, Found)
}
