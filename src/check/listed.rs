//! Makes a reference of a compiled class from its package's tables, without reading its script.

use super::script::head_of;
use super::{Checker, Script};
use crate::ast::Name;
use crate::decl::{IMPLICIT_VALUE, Kinds, name_hash};
use crate::package::{MemberKind, StoredClass};
use crate::syntax::parse::Parser;

const MEMBERS: [(MemberKind, Kinds); 6] = [
    (MemberKind::Var, Kinds::VAR),
    (MemberKind::Const, Kinds::CONST),
    (MemberKind::Enum, Kinds::ENUM),
    (MemberKind::Struct, Kinds::STRUCT),
    (MemberKind::Function, Kinds::ANY_FUNCTION),
    (MemberKind::State, Kinds::STATE),
];

impl Checker {
    /// A [`reference_on_demand`](Self::reference_on_demand) whose script is read on demand too.
    pub(crate) fn listed_reference(&self, class: &StoredClass) -> Script {
        // Every check needs `Object`, and what it shows of the compiler.
        let Some(head) = class.has_parent().then(|| head_of(&class.stub())).flatten() else {
            return read(&self.parser, class);
        };
        let has_enum = class.names(MemberKind::Enum).next().is_some();
        let exported =
            names(class, Kinds::TYPE | Kinds::STATE).chain(has_enum.then(|| IMPLICIT_VALUE.into()));
        let exported = exported.map(|name| name_hash(&name)).collect();
        let own = class.clone();
        let list = Box::new(move |kinds| match kinds {
            Kinds::ENUM_VALUE => own.enum_values(),
            _ => Some(names(&own, kinds).collect()),
        });
        let own = class.clone();
        let read = Box::new(move |parser: &Parser| read(parser, &own));
        let mut script = Script::deferred(&self.parser, head, exported, Some(list), read);
        script.facts.may_have_operators = class.may_declare_operator();
        script
    }
}

fn names(class: &StoredClass, wanted: Kinds) -> impl Iterator<Item = Name> {
    let kinds = MEMBERS.into_iter().filter(move |(_, kinds)| kinds.overlaps(wanted));
    kinds.flat_map(|(kind, _)| class.names(kind))
}

/// A damaged script leaves the stub, until the loader takes its package out of the project.
fn read(parser: &Parser, class: &StoredClass) -> Script {
    Script::read(parser, class.script().unwrap_or_else(|| class.stub()), parser.dialect, true)
}
