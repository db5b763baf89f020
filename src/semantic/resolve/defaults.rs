//! Writes down what the importer finds in the defaults, and the class of each subobject.

use super::{Resolver, literal_word};
use crate::ast::{DefaultValue, DefaultsEntry, Ident, LiteralValue, Name, Property, Subobject};
use crate::decl::Gap;
use crate::limits;
use crate::model::{Class, Kind, Lookup, Symbol};
use crate::semantic::Sought;
use crate::semantic::import::{Destination, Importer, Observer, Problem};
use crate::syntax::lex::words::is_word_byte;

impl<'a> Resolver<'a> {
    pub(super) fn defaults(&mut self, entries: &'a [DefaultsEntry]) {
        let owner = self.scope.owner.map_or(Symbol::Class(self.class), Symbol::Struct);
        self.entries(entries, Some(owner));
    }

    /// `owner` is the class or struct whose variables are set, if that is known.
    fn entries(&mut self, entries: &'a [DefaultsEntry], owner: Option<Symbol<'a>>) {
        let is_own = self.depth == 0 && self.scope.owner.is_none();
        for entry in entries {
            match entry {
                DefaultsEntry::Subobject(object) => {
                    let class = self.subobject_class(object);
                    self.refer_if_found(&**object, class);
                    self.depth += 1;
                    self.entries(&object.entries, class);
                    self.depth -= 1;
                }
                line if is_own => _ = Importer::new(self.scope, self).own_line(line),
                line => _ = Importer::new(self.scope, self).line(line, owner),
            }
        }
    }

    /// From UE3 on, a subobject without a class edits a parent class's subobject of the same name.
    fn subobject_class(&mut self, object: &'a Subobject) -> Option<Symbol<'a>> {
        let Some(written) = object.header_property("Class") else {
            return self.inherited_subobject(object.header_property("Name")?);
        };
        let path = object.class()?;
        let name = last_part(path);
        let class = self.class_named(None, &name);
        self.refer_if_found(&written.value, class);
        if class.is_none() && name.bytes().all(is_word_byte) {
            self.miss_type(package_of(path), &name, written.value.span, Sought::Class);
            self.out.gaps.add(self.class.find_class(None, &name).gap().unwrap_or(Gap::AbsentClass));
        }
        class
    }

    /// A delegate's function. In a subobject too, it is one of the class around it.
    fn handler(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        word: &Name,
        found: Option<Symbol<'a>>,
    ) {
        if found.is_some() {
            self.out.default_references.push((value, to));
        } else if self.surely_lacks(&literal_word(word, value.span)) {
            self.miss_at(word, value.span, Sought::DefaultHandler);
        }
    }

    fn inherited_subobject(&mut self, named: &Property) -> Option<Symbol<'a>> {
        let (name, dialect) = (Name::new(named.value.raw.trim_matches('"')), self.dialect);
        let parents = || self.class.lineage().skip(1).take(limits::NESTING);
        let found = parents().find_map(|parent| {
            Some((parent, parent.data().defaults.class_of_subobject(&name, dialect)?))
        });
        let gap_of = |parent: Class<'_>| {
            let has_macro = || parent.has_hidden_defaults().then_some(Gap::UnreadText);
            parent.data().defaults_gap.or_else(has_macro)
        };
        let lookup = Lookup::of(found, || {
            (self.class_gap.or((self.class.depth() > limits::NESTING).then_some(Gap::Limit)))
                // A nested subobject edits a subobject of the enclosing object's class.
                .or((self.depth > 0).then_some(Gap::NoScript))
                .or_else(|| parents().find_map(gap_of))
        });
        let (parent, path) =
            self.require(lookup, &literal_word(&name, named.value.span), Sought::Subobject)?;
        parent.find_class(None, &last_part(path)).found().map(Symbol::Class)
    }
}

impl<'a> Observer<'a> for Resolver<'a> {
    fn key(&mut self, word: &'a Ident, owner: Symbol<'a>, found: Lookup<Symbol<'a>>) {
        if let Some(member) = self.require(found, word, Sought::Property { of: owner }) {
            self.named(word, member);
        }
    }

    fn value(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        mut named: Option<Symbol<'a>>,
    ) {
        match (value.literal(), to.ty.kind) {
            (Some(LiteralValue::Object(dotted)), Kind::Delegate(_)) if dotted.class.is_none() => {
                // In `Menu.OnOk`, the first word may also be a subobject with functions of its own.
                match &dotted.path[..] {
                    [owner, word] if *owner == self.class.name() => {
                        self.handler(value, to, word, named)
                    }
                    _ => {}
                }
            }
            (Some(LiteralValue::Object(object)), _) => {
                named = self.object(object, value.span, Sought::LoadedClass).or(named);
                self.out.default_references.push((value, to));
            }
            (Some(LiteralValue::String(text)), _) if text.contains('.') => {
                self.out.default_references.push((value, to))
            }
            (Some(LiteralValue::Identifier(word)), Kind::Delegate(_)) => {
                self.handler(value, to, word, named)
            }
            _ => {}
        }
        self.refer_if_found(value, named);
    }

    fn problem(&mut self, problem: Problem<'a>) {
        self.out.import_problems.push(problem);
    }
}

/// The `Lamp` of `Lights.Lamp` and `Class'Lights.Lamp'`.
fn last_part(path: &str) -> Name {
    Name::new(path.trim_end_matches('\'').rsplit(['.', '\'']).next().unwrap_or(path))
}

/// The `Lights` of `Lights.Lamp` and `Class'Lights.Lamp'`.
fn package_of(path: &str) -> Option<&str> {
    path.rsplit_once('.')?.0.rsplit(['"', '\'']).next()
}
