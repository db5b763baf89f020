//! The parts of config files that a class reads.

use super::{Class, Var};
use crate::ini::{ConfigFile, Line, Section};

impl<'m> Class<'m> {
    /// The `[Package.Class]` sections that the class reads, in the order of the files.
    pub(crate) fn sections(self) -> impl Iterator<Item = (&'m ConfigFile, &'m Section)> {
        let places = self.header().and_then(|header| self.model.sections.get(&header.name.text));
        let sections = places.into_iter().flatten().map(move |&(file, index)| {
            let file = &self.model.configs[file];
            (file, &file.sections[index])
        });
        sections.filter(move |(_, section)| self.is_in_package_of(section))
    }

    /// The lines of those sections that have the array's key.
    pub(crate) fn lines_of(
        self,
        array: Var<'m>,
    ) -> impl Iterator<Item = (&'m ConfigFile, &'m Line)> {
        self.model.configs.iter().flat_map(move |file| {
            let own = file
                .lines(self.name(), array.key())
                .filter(move |(section, _)| self.is_in_package_of(section));
            own.map(move |(_, line)| (file, line))
        })
    }

    fn is_in_package_of(self, section: &Section) -> bool {
        let package = section.name.rsplit_once('.').map(|(package, _)| package);
        package
            .is_some_and(|named| self.package().is_none_or(|own| own.eq_ignore_ascii_case(named)))
    }

    /// Whether the class has a section and none has a line for the array, which before UE3 empties it.
    pub(crate) fn has_section_without(self, array: Var<'m>) -> bool {
        self.sections().next().is_some() && self.lines_of(array).next().is_none()
    }
}
