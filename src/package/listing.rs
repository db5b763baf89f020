//! One class of a package: the members that the tables list, and its script, which is read only when it
//! is asked for. So most of a compressed package is never expanded.

use std::sync::Arc;

use super::classes::Class;
use super::file::OpenFile;
use super::format::Reference;
use super::modifiers;
use super::signatures::{self, BASE_INTERFACE};
use super::tables::{Kind, Tables};
use crate::ast::Name;
use crate::source::{Dialect, Source};

/// One class of a compiled package.
#[derive(Debug, Clone)]
pub(crate) struct StoredClass {
    pub(super) file: Arc<OpenFile>,
    pub(super) class: Arc<Class>,
}

/// The kinds of member that the tables tell apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MemberKind {
    Var,
    Const,
    Enum,
    Struct,
    Function,
    State,
}

impl StoredClass {
    /// A script that has only the class's name, its parent, and whether it is native.
    pub fn stub(&self) -> Source {
        let (tables, class) = (self.tables(), &self.class);
        let export = tables.export(class.reference);
        let is_interface = self.dialect() == Dialect::Ue3
            && (class.name == BASE_INTERFACE || tables.name_of(export.parent) == BASE_INTERFACE);
        let mut text = signatures::opening(tables, class.reference, is_interface);
        text += if modifiers::is_native(export.flags, self.dialect()) { "native;" } else { ";" };
        self.source(text)
    }

    /// What [`Package::scripts`](super::Package::scripts) gives for the class. The package keeps the
    /// reason for a `None`.
    pub fn script(&self) -> Option<Source> {
        Some(self.source(self.file.script_of(&self.class)?))
    }

    pub(super) fn source(&self, text: String) -> Source {
        let path = self.file.path.join(format!("{}.uc", self.class.name));
        Source::compiled(path, text, self.dialect(), Arc::new(self.clone()))
    }

    pub fn has_parent(&self) -> bool {
        self.tables().export(self.class.reference).parent != Reference::NONE
    }

    /// The names of the class's members of one kind.
    pub fn names(&self, wanted: MemberKind) -> impl Iterator<Item = Name> {
        self.members(wanted).map(|member| self.tables().name_of(member))
    }

    /// The values of the class's enums, or `None` if the package's enums cannot be read.
    pub fn enum_values(&self) -> Option<Vec<Name>> {
        let mut names = Vec::new();
        for declared in self.members(MemberKind::Enum) {
            let values = self.file.values_of(declared)?;
            names.extend(values.iter().map(|&value| self.tables().name(value)));
        }
        Some(names)
    }

    /// The compiler names an operator after its symbol and its operands, as in `Dot_VectorVector`.
    pub fn may_declare_operator(&self) -> bool {
        self.names(MemberKind::Function).any(|name| name.contains('_'))
    }

    fn members(&self, wanted: MemberKind) -> impl Iterator<Item = Reference> {
        let is_wanted = move |kind| match kind {
            Kind::Property(_) => wanted == MemberKind::Var,
            Kind::Const => wanted == MemberKind::Const,
            Kind::Enum => wanted == MemberKind::Enum,
            Kind::Struct => wanted == MemberKind::Struct,
            Kind::Function => wanted == MemberKind::Function,
            Kind::State => wanted == MemberKind::State,
            Kind::Class | Kind::Text => false,
        };
        self.class.members.iter().filter(move |it| is_wanted(it.0)).map(|it| it.1)
    }

    fn dialect(&self) -> Dialect {
        self.tables().header.format.dialect()
    }

    fn tables(&self) -> &Tables {
        &self.file.tables
    }
}
