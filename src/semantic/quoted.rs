//! Names in quotes, which the game looks up as it runs: `SetTimer(1, false, 'Pop')`.
//!
//! No type says what such a name refers to. The name of the parameter or variable that takes it
//! does, by the engine's convention: `inTimerFunc`, `ClassName`, `InitialState`, `VarName`.

use super::Analysis;
use crate::ast::{Call, Expr, Literal, LiteralValue, Name};
use crate::model::{Class, Function, Scope, State, Symbol};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NameKind {
    Function,
    State,
    Class,
    Var,
}

impl NameKind {
    /// What a parameter or variable of this name holds the name of.
    pub fn held_by(holder: &str) -> Option<Self> {
        const ENDINGS: [(&str, NameKind); 9] = [
            ("func", NameKind::Function),
            ("funcname", NameKind::Function),
            ("functionname", NameKind::Function),
            ("state", NameKind::State),
            ("statename", NameKind::State),
            ("classname", NameKind::Class),
            ("varname", NameKind::Var),
            ("propertyname", NameKind::Var),
            ("propname", NameKind::Var),
        ];
        ENDINGS.iter().find(|(ending, _)| ends_with(holder, ending)).map(|&(_, kind)| kind)
    }

    /// The name that a value quotes. Only a variable's is also written as a string.
    pub fn name_in(self, value: &Expr) -> Option<(&Literal, Name)> {
        let Expr::Literal(literal) = value.ungrouped() else { return None };
        match &literal.value {
            LiteralValue::Name(name) => Some((literal, name.clone())),
            LiteralValue::String(text) if self == Self::Var => Some((literal, Name::new(text))),
            _ => None,
        }
    }

    /// The declaration that a name refers to for an object of a class, which may be in a state.
    pub fn find<'a>(
        self,
        name: &Name,
        class: Class<'a>,
        state: Option<State<'a>>,
    ) -> Option<Symbol<'a>> {
        match self {
            Self::Function => Scope { state, ..class.scope() }.function(name).map(Symbol::Function),
            Self::State => class.state_named(name).map(Symbol::State),
            Self::Class => class.find_class(None, name).map(Symbol::Class),
            Self::Var => class.var_named(name).map(Symbol::Var),
        }
        .found()
    }
}

/// A name in quotes, with the class that it is looked up in.
pub(crate) struct Quoted<'a> {
    pub literal: &'a Literal,
    pub name: Name,
    pub kind: NameKind,
    pub of: Class<'a>,
}

impl<'a> Analysis<'a> {
    /// The names in quotes among a call's arguments. If the last argument is an object, as in
    /// `SetTimer(1, false, 'Pop', Other)`, they are looked up in its class. A setting is the caller's own.
    pub(crate) fn quoted_arguments(
        &self,
        call: &'a Call,
        function: Function<'a>,
    ) -> Vec<Quoted<'a>> {
        let of = || match function.bind(&call.arguments).last() {
            _ if function.name().eq_ignore_ascii_case("AddSetting") => Some(self.class),
            Some((last, Some(it)))
                if it.ty().is_reference() && !matches!(last, Expr::Omitted(_)) =>
            {
                self.class.with_members_of(self.type_of(last))
            }
            _ => self.owner_of(&call.callee),
        };
        let literals = function
            .bind(&call.arguments)
            .filter(|(value, _)| matches!(value.ungrouped(), Expr::Literal(_)));
        let quoted = literals.filter_map(|(value, parameter)| {
            let kind = NameKind::held_by(parameter?.name())?;
            let (literal, name) = kind.name_in(value)?;
            Some(Quoted { literal, name, kind, of: of()? })
        });
        quoted.collect()
    }

    /// The class of the object whose member an expression names.
    pub(crate) fn owner_of(&self, member: &Expr) -> Option<Class<'a>> {
        match member {
            Expr::Member(access) => self.class.with_members_of(self.type_of(&access.object)),
            _ => Some(self.class),
        }
    }
}

fn ends_with(word: &str, ending: &str) -> bool {
    word.len()
        .checked_sub(ending.len())
        .and_then(|at| word.get(at..))
        .is_some_and(|end| end.eq_ignore_ascii_case(ending))
}

/// Whether a string of this name holds the path of a class, as `HUDType` and `PawnClassName` do.
pub(crate) fn holds_class(holder: &str) -> bool {
    let has_class = holder.as_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"class"));
    has_class || ["Type", "Menu", "MenuName"].iter().any(|ending| ends_with(holder, ending))
}

/// The class of a string such as `"Lights.Lamp"`, which the game can load.
pub(crate) fn class_in<'a>(text: &str, user: Class<'a>) -> Option<Class<'a>> {
    let (package, name) = text.split_once('.')?;
    let class = user.find_class(Some(package), &Name::new(name)).found()?;
    class.package().is_some().then_some(class)
}
