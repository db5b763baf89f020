//! The parts of config files that a class reads.

use crate::decl::Flag;
use std::path::Path;

use super::{Class, Model, Struct, Symbol, Var};
use crate::ast::{Modifier, Name};
use crate::source::Dialect;
use crate::syntax::ini::{ConfigFile, Line, Section};

impl Model {
    /// The config files of a path, spelled as it was given.
    pub(crate) fn configs_at(&self, path: &Path) -> impl Iterator<Item = &ConfigFile> + use<'_> {
        let places = self.configs.paths.get(path.as_os_str());
        places.into_iter().flatten().map(|&place| &self.configs.files[place])
    }

    /// `[Package.Class]`, or `[Object Class]` for a class that is configured per object. A localisation file has `[Class]`.
    pub(crate) fn class_of_section(
        &self,
        file: &ConfigFile,
        section: &Section,
    ) -> Option<Class<'_>> {
        match section.name.rsplit_once(' ') {
            _ if file.is_localization() => {
                let package = file.source.path().file_stem()?.to_str()?;
                self.class(&format!("{package}.{}", section.name))
                    .filter(|it| it.package().is_some_and(|it| file.localizes(it)))
            }
            Some((_, name)) => {
                let is_per_object = |class: Class<'_>| class.has_modifier("perobjectconfig");
                self.class(name).filter(|class| class.lineage().any(is_per_object))
            }
            None => self.class(&section.name).filter(|_| section.name.contains('.')),
        }
    }
}

impl<'m> Class<'m> {
    /// The class's sections, each with the number of its file: `[Package.Class]` in a config file, and
    /// `[Class]` in its package's localisation file.
    pub(crate) fn sections(self) -> impl Iterator<Item = (usize, &'m Section)> {
        let configs = &self.model.configs;
        let places = self.header().and_then(|header| configs.sections.get(&header.name.text));
        let sections = places
            .into_iter()
            .flatten()
            .map(|&[file, place]| (file, &configs.files[file].sections[place]));
        sections.filter(move |&(file, section)| {
            self.is_in_package_of(section) || self.is_localized_by(file, section)
        })
    }

    /// The lines that the class reads for a variable, in the order in which they apply.
    pub(crate) fn lines_of(self, var: Var<'m>) -> Vec<(&'m ConfigFile, &'m Line)> {
        let configs = &self.model.configs;
        let places = configs.lines.get(&(Name::new(self.name()), var.key().clone()));
        let is_own = |&&[file, place, _]: &&[usize; 3]| {
            self.loads(var, file, &configs.files[file].sections[place])
        };
        let mut places: Vec<&[usize; 3]> = places.into_iter().flatten().filter(is_own).collect();
        places.sort_by_key(|&&[file, ..]| configs.order().rank(file));
        let line = |&[file, place, index]: &[usize; 3]| {
            (&configs.files[file], &configs.files[file].sections[place].lines[index])
        };
        places.into_iter().map(line).collect()
    }

    /// Whether one of the class's sections may set a variable.
    pub(crate) fn reads_section_for(self, var: Var<'m>) -> bool {
        self.sections().any(|(file, section)| self.loads(var, file, section))
    }

    fn loads(self, var: Var<'m>, file: usize, section: &Section) -> bool {
        match self.is_localized_by(file, section) {
            true => var.is_localized(),
            false => var.is_config() && self.is_in_package_of(section) && self.reads(file, var),
        }
    }

    fn is_localized_by(self, file: usize, section: &Section) -> bool {
        let file = &self.model.configs.files[file];
        // Of a folder's languages, English counts.
        let applies = !file.is_found_by_name || file.source.has_extension("int");
        applies
            && section.name == self.name()
            && self.package().is_some_and(|package| file.localizes(package))
    }

    /// Whether the class reads a section for the array, and no line. Before UE3 that empties it.
    pub(crate) fn has_section_without(self, array: Var<'m>) -> bool {
        array.is_config() && self.reads_section_for(array) && self.lines_of(array).is_empty()
    }

    /// Whether a file that it reads for the array is a patch on one that is not given.
    pub(crate) fn lacks_base_file(self, array: Var<'m>) -> bool {
        self.sections().any(|(file, section)| {
            self.model.configs.order().lacks_base(file) && self.loads(array, file, section)
        })
    }

    /// `config(Name)` names the files: that of the variable, or else of the nearest class that has one.
    fn reads(self, file: usize, var: Var<'m>) -> bool {
        let named = |modifiers: &'m [Modifier]| {
            let is_config = |word: &&Modifier| word.name.text == "config";
            Some(&modifiers.iter().find(is_config)?.arguments.first()?.last_word()?.text)
        };
        let classes = || self.lineage().filter_map(|class| named(&class.header()?.modifiers));
        let (order, is_early) = (self.model.configs.order(), self.dialect() < Dialect::Ue3);
        match named(var.modifiers()).or_else(|| classes().next()) {
            _ if !self.model.configs.files[file].is_found_by_name => true,
            Some(name) if is_early && *name == "System" => order.is_read(file, None),
            Some(name) => name.contains('`') || order.is_read(file, Some(name)),
            // An absent parent may name any.
            None => !is_early || !self.is_rooted() || order.is_read(file, None),
        }
    }

    fn is_in_package_of(self, section: &Section) -> bool {
        let package = section.name.rsplit_once('.').map(|(package, _)| package);
        package.is_some_and(|named| {
            self.package().is_none_or(|package| package.eq_ignore_ascii_case(named))
        })
    }
}

impl Var<'_> {
    /// A struct with a `localized` member is read from the localisation file as a whole.
    pub(crate) fn is_localized(self) -> bool {
        let declared = self.ty().element_struct().and_then(Symbol::as_struct);
        let members = declared.into_iter().flat_map(Struct::lineage).flat_map(Struct::vars);
        std::iter::once(self).chain(members).any(|var| var.has(Flag::Localized))
    }
}
