//! Lazy references whose package lists their members, so that a search of all classes parses none in vain.

use super::script::{ScriptFacts, head_of};
use super::{Checker, Script};
use crate::ast::Name;
use crate::decl::{ClassData, Gap, IMPLICIT_VALUE, Kinds, Listed, Provider, name_hash};
use crate::package::{MemberKind, StoredClass};
use crate::source::Source;
use crate::syntax::parse::{Parser, UnreliableRegions};

const MEMBERS: [(MemberKind, Kinds); 6] = [
    (MemberKind::Var, Kinds::VAR),
    (MemberKind::Const, Kinds::CONST),
    (MemberKind::Enum, Kinds::ENUM),
    (MemberKind::Struct, Kinds::STRUCT),
    (MemberKind::Function, Kinds::ANY_FUNCTION),
    (MemberKind::State, Kinds::STATE),
];

/// The list for a compiled class whose script has been read.
pub(super) fn beside(script: &Source) -> Option<Listed> {
    let class = script.compiled_class::<StoredClass>().filter(|it| it.has_written_names())?;
    Some(listed(class.clone(), false))
}

fn listed(class: StoredClass, is_stub: bool) -> Listed {
    let list = move |kinds| match kinds {
        // The search of a script's text has found its enum values.
        Kinds::ENUM_VALUE if is_stub => class.enum_values(),
        _ => Some(names(&class, kinds).collect()),
    };
    Listed { names: Box::new(list), is_stub }
}

fn names(class: &StoredClass, wanted: Kinds) -> impl Iterator<Item = Name> {
    let kinds = MEMBERS.into_iter().filter(move |(_, kinds)| kinds.overlaps(wanted));
    kinds.flat_map(|(kind, _)| class.names(kind))
}

impl Checker {
    /// A [`reference_on_demand`](Self::reference_on_demand) whose script is read on demand too.
    #[cfg_attr(not(feature = "load"), expect(dead_code, reason = "only the loader calls it"))]
    pub(crate) fn unread_reference(&self, class: &StoredClass) -> Script {
        // Every check needs `Object`, and what it shows of the compiler.
        let Some(head) = head_of(&class.stub()).filter(|_| class.has_parent()) else {
            return read(&self.parser, class);
        };
        let has_enum = class.names(MemberKind::Enum).next().is_some();
        let exported =
            names(class, Kinds::TYPE | Kinds::STATE).chain(has_enum.then(|| IMPLICIT_VALUE.into()));
        let exported = exported.map(|name| name_hash(&name)).collect();
        let (listed, own) = (listed(class.clone(), true), class.clone());
        let read = Box::new(move |parser: &Parser| read(parser, &own));
        let mut script = Script::deferred(&self.parser, head, exported, Some(listed), read);
        script.facts.may_have_operators = class.may_declare_operator();
        script
    }
}

fn read(parser: &Parser, class: &StoredClass) -> Script {
    let parse = |source| Script::read(parser, source, parser.dialect, true);
    class.script().map_or_else(|| unreadable(class), parse)
}

/// A class whose script is damaged keeps its name and parent, and may have any member.
fn unreadable(class: &StoredClass) -> Script {
    let stub = class.stub();
    let headless = || ClassData::lower(stub.clone(), Vec::new(), &UnreliableRegions::default());
    let mut data = head_of(&stub).unwrap_or_else(headless);
    (data.is_reference, data.defaults_gap) = (true, Some(Gap::UnreadText));
    data.gaps.add(Gap::UnreadText);
    data.hidden_names.extend(MEMBERS.iter().flat_map(|&(kind, _)| class.names(kind)));
    data.hidden_names.extend(class.enum_values().unwrap_or_default());
    Script { class: Provider::eager(data), facts: ScriptFacts::default() }
}
