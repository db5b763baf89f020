//! Reads single objects of a package, and follows the lists of members.

use foldhash::HashSet;

use super::assets::dotted;
use super::error::{Fault, PackageError};
use super::fields::{self, Body, Field, whole};
use super::format::Reference;
use super::storage::Storage;
use super::tables::{Export, Kind, Tables};

pub(super) struct Reader<'t> {
    pub tables: &'t Tables,
    pub storage: Storage,
    /// The exports that have been read as members. A list that meets one again has no end.
    members_read: HashSet<usize>,
}

/// A field with its entry in the table.
pub(super) struct Member<'t> {
    pub reference: Reference,
    pub export: &'t Export,
    pub field: Field,
}

impl<'t> Reader<'t> {
    pub fn new(tables: &'t Tables, storage: Storage) -> Self {
        Self { tables, storage, members_read: HashSet::default() }
    }

    pub fn text(&mut self, object: Reference) -> Result<String, PackageError> {
        self.parse(object, |tables, _, bytes| whole(fields::text(tables), bytes))
    }

    pub fn field(&mut self, object: Reference) -> Result<Field, PackageError> {
        self.parse(object, |tables, export, bytes| {
            let kind = tables.kind_of(export).ok_or(nom::Err::Error(Fault::Layout))?;
            whole(fields::field(tables, kind), bytes)
        })
    }

    /// The members of a scope, in the compiler's order.
    pub fn members(
        &mut self,
        scope: Reference,
        field: &Field,
    ) -> Result<Vec<Member<'t>>, PackageError> {
        let (mut members, mut next) = (Vec::new(), field.first_member);
        while next != Reference::NONE {
            let member = self.member(scope, next)?;
            next = member.field.next;
            members.push(member);
        }
        Ok(members)
    }

    /// A member of a scope, or the element of an array. Since it must lie in its owner, members
    /// nest no deeper than paths do.
    pub fn member(
        &mut self,
        owner: Reference,
        reference: Reference,
    ) -> Result<Member<'t>, PackageError> {
        let is_new = |&place: &usize| {
            self.tables.exports[place].outer == owner && self.members_read.insert(place)
        };
        let place = reference.export().filter(is_new).ok_or_else(|| self.misread(owner))?;
        Ok(Member { reference, export: &self.tables.exports[place], field: self.field(reference)? })
    }

    /// Reads every object that the compiler made of scripts, and gives their number.
    pub fn verify(&mut self) -> Result<usize, PackageError> {
        let mut count = 0;
        for (object, export) in self.tables.exports().filter(|(_, export)| export.size > 0) {
            let Some(kind) = self.tables.kind_of(export) else { continue };
            count += 1;
            if kind == Kind::Text {
                self.text(object)?;
            } else if let Body::Class(class) = self.field(object)?.body
                && class.defaults != Reference::NONE
            {
                self.parse(class.defaults, |tables, _, bytes| {
                    whole(fields::object(tables), bytes).map(drop)
                })?;
                count += 1;
            }
        }
        Ok(count)
    }

    pub fn misread(&self, object: Reference) -> PackageError {
        misread(self.tables, object)
    }

    pub fn parse<T>(
        &mut self,
        object: Reference,
        rule: impl FnOnce(&Tables, &Export, &[u8]) -> Result<T, nom::Err<Fault>>,
    ) -> Result<T, PackageError> {
        let tables = self.tables;
        let export = &tables.exports[object.export().ok_or_else(|| self.misread(object))?];
        let bytes = self.storage.read(export.offset.into(), export.size.into())?;
        let result = rule(tables, export, &bytes);
        result.map_err(|error| blame(tables, object, error.into()))
    }
}

/// The error for an object that reads, and makes no sense.
pub(super) fn misread(tables: &Tables, object: Reference) -> PackageError {
    blame(tables, object, Fault::Layout.into())
}

fn blame(tables: &Tables, object: Reference, error: PackageError) -> PackageError {
    error.in_object(&dotted(&tables.path(object)))
}
