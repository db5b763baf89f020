//! What depends on all the scripts of a project: the dialect, the flags, the operators and the compiler.

use std::sync::Arc;

use super::compiler::{Compiler, is_in_engine_package, quirks_of};
use super::script::Reading;
use super::{Project, Script};
use crate::ast::File;
use crate::diagnostic::Finding;
use crate::model::Class;
use crate::parse::{Detail, Operators};
use crate::source::{Dialect, Evidence, Games, Quirk, Sign, Signs, detect, is_clear};

impl Project {
    /// Settles it, and reads again the scripts that have another meaning then.
    pub(super) fn agree(&mut self) {
        self.take_flags_of_root();
        let given = self.checker.parser.dialect;
        if given.is_none() && !is_clear(self.signs()) {
            self.read_all_signs();
        }
        self.detected = given.or_else(|| detect(self.signs()));
        let dialect = self.detected.unwrap_or(Dialect::Ue3);
        self.model.set_dialect(dialect);
        self.uses_227 = self.readings.iter().any(|own| own.signs.has(Sign::Unreal227));
        let ids = 0..self.readings.len();
        ids.clone().for_each(|id| self.refresh(id, dialect));
        self.operator_declarers =
            ids.filter(|&id| !self.readings[id].operators.is_empty()).collect();
        self.model.settle();
    }

    /// A checked `Object` wins over a reference.
    fn take_flags_of_root(&mut self) {
        let of_roots = self.readings.iter().enumerate().filter_map(|(id, reading)| {
            let ((_, own), class) = (reading.flags.as_ref()?, self.model.class_at(id));
            class.is_root().then_some((class.summary().is_reference, own))
        });
        let flags =
            of_roots.min_by_key(|&(is_reference, _)| is_reference).map(|(_, own)| Arc::clone(own));
        let (flags, current) =
            (flags.unwrap_or_default(), &mut self.checker.parser.environment.flags);
        if flags != *current {
            *current = flags;
        }
    }

    /// Reads a script again if it was read under other flags, or a dialect that gives it other values.
    fn refresh(&mut self, id: usize, dialect: Dialect) {
        let Reading { read_as, signs, has_all_signs, ref flags, .. } = self.readings[id];
        let has_old_values =
            read_as.is_some_and(|own| own != dialect && own.max(dialect) >= Dialect::Ue3);
        let has_old_flags =
            flags.as_ref().is_some_and(|(own, _)| *own != self.checker.parser.environment.flags);
        if has_old_values || has_old_flags {
            let old = self.model.class_at(id).summary();
            let mut script = Script::read(
                &self.checker.parser,
                old.source.clone(),
                Some(dialect),
                old.is_reference,
            );
            (script.reading.signs, script.reading.has_all_signs) = (signs, has_all_signs);
            self.put(id, script);
        }
    }

    fn signs(&self) -> impl Iterator<Item = Signs> + Clone {
        self.readings.iter().map(|reading| reading.signs)
    }

    /// Some signs stand only in bodies and defaults.
    fn read_all_signs(&mut self) {
        let unread =
            self.readings.iter_mut().enumerate().filter(|(_, reading)| !reading.has_all_signs);
        for (id, reading) in unread {
            let (source, operators) = (self.model.class_at(id).source(), reading.operators.clone());
            let (draft, _) =
                self.checker.parser.draft::<File>(source, None, operators, Detail::Whole);
            (reading.signs, reading.has_all_signs) = (draft.signs, true);
        }
    }

    /// The new operators of a class and its parents. Across an absent parent, any class may be one.
    pub(crate) fn operators_of(&self, class: Option<Class<'_>>) -> Operators {
        let may_be_inherited = |&&id: &&usize| {
            let declarer = self.model.class_at(id);
            class.is_some_and(|class| class.is_a(declarer) != Some(false))
        };
        let mut operators = Operators::default();
        for &id in self.operator_declarers.iter().filter(may_be_inherited) {
            operators.merge(&self.readings[id].operators);
        }
        operators
    }

    /// Drops the findings about what the game's compiler takes. `class` is the one that they are in.
    pub(super) fn drop_quirks(&self, findings: &mut Vec<Finding>, class: Option<Class<'_>>) {
        // The engine compiles, so a known game's form in it is no slip.
        let is_engine = class.is_some_and(|class| is_in_engine_package(class.summary()));
        let is_shipped = |quirk: &Quirk| {
            is_engine && quirk.games != Games::NONE && quirk.evidence != Evidence::None
        };
        findings.retain(|finding| {
            finding.quirk.as_ref().is_none_or(|quirk| !is_shipped(quirk) && !self.takes(quirk))
        });
    }

    /// The engine's bodies are read only for a quirk that its declarations leave open.
    fn takes(&self, quirk: &Quirk) -> bool {
        let [by_declarations, by_bodies] = &self.compiler;
        let read_bodies = || {
            let whole = |(class, _): (Class<'_>, _)| {
                quirks_of(self.draft(class.source(), Some(class), Detail::Whole).findings)
            };
            let quirks: Vec<Vec<Quirk>> = self.engine().map(whole).collect();
            Compiler::of(
                self.engine().zip(&quirks).map(|((class, _), own)| (class.summary(), &own[..])),
            )
        };
        let summarized = self.engine().map(|(class, quirks)| (class.summary(), quirks));
        by_declarations.get_or_init(|| Compiler::of(summarized)).takes(quirk)
            || quirk.evidence == Evidence::Bodies && by_bodies.get_or_init(read_bodies).takes(quirk)
    }

    /// The engine's classes, with the quirks of their declarations.
    fn engine(&self) -> impl Iterator<Item = (Class<'_>, &[Quirk])> {
        let readings = self.readings.iter().enumerate();
        readings.filter_map(|(id, own)| Some((self.model.class_at(id), own.quirks.as_deref()?)))
    }
}
