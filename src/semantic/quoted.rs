//! Names in quotes, which the game looks up as it runs: `SetTimer(1, false, 'Pop')`.
//!
//! No type says what such a name refers to. The name of the parameter or variable that takes it
//! does, by the engine's convention: `inTimerFunc`, `ClassName`, `InitialState`, `VarName`.

use crate::ast::Name;
use crate::model::{Class, Scope, State, Symbol};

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
        const ENDINGS: [(&str, NameKind); 8] = [
            ("func", NameKind::Function),
            ("funcname", NameKind::Function),
            ("functionname", NameKind::Function),
            ("state", NameKind::State),
            ("statename", NameKind::State),
            ("classname", NameKind::Class),
            ("varname", NameKind::Var),
            ("propertyname", NameKind::Var),
        ];
        let holder = holder.to_ascii_lowercase();
        ENDINGS.iter().find(|(ending, _)| holder.ends_with(ending)).map(|&(_, kind)| kind)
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

/// The class of a string such as `"Lights.Lamp"`, which the game can load.
pub(crate) fn class_in<'a>(text: &str, user: Class<'a>) -> Option<Class<'a>> {
    let (package, name) = text.split_once('.')?;
    let class = user.find_class(Some(package), &Name::new(name)).found()?;
    class.package().is_some().then_some(class)
}
