//! What all scripts of a project decide together: its dialect, its `#define` flags and its operators.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Project, Script};
use crate::ast::{File, Ident, Name};
use crate::decl::{Gap, name_hash};
use crate::model::Class;
use crate::source::{Dialect, Signs, detect, is_clear};
use crate::syntax::parse::{Detail, Operators};

/// About how many references vote on the dialect at least.
const FIRST_SAMPLE: usize = 64;

impl Project {
    /// Chooses the project's dialect, and parses again each script that reads differently in it.
    pub(super) fn resolve_dialect(&mut self) {
        self.model.finish_changes();
        self.take_flags_of_root();
        self.detected =
            self.checker.parser.dialect.or_else(|| self.compiled_as()).or_else(|| self.vote());
        let dialect = self.detected.unwrap_or(Dialect::Ue3);
        self.model.set_dialect(dialect);
        (0..self.facts.len()).for_each(|id| self.refresh(id, dialect));
        self.model.finish_changes();
        (self.compiler.patch, self.operator_declarers, self.included) = Default::default();
        #[cfg(feature = "packages")]
        self.missing_packages.take();
    }

    /// The generation of the compiled classes, which leaves nothing to vote on. `Object` comes first.
    pub(super) fn compiled_as(&self) -> Option<Dialect> {
        let of = |class: Class<'_>| class.head().source.compiled_as();
        self.model.root().map_or_else(|| self.model.scripts().filter_map(of).min(), of)
    }

    /// Detects the dialect from ever larger samples of the references, until a sample is clear. If
    /// even the declarations of all scripts leave the vote open, their bodies vote too.
    fn vote(&self) -> Option<Dialect> {
        let first = self.stride_for(FIRST_SAMPLE);
        let strides = std::iter::successors(Some(first), |stride| Some(stride / 2));
        let mut samples = strides.take_while(|&stride| stride > 1);
        samples.find_map(|stride| self.vote_of_sample(stride)).or_else(|| {
            let declared = self.facts.iter().map(|facts| facts.whole().signs);
            match is_clear(declared.clone()) {
                true => detect(declared),
                false => detect((0..self.facts.len()).map(|id| self.all_signs(id))),
            }
        })
    }

    /// The sample must be clear alone, and also where it is weighed against the checked scripts.
    fn vote_of_sample(&self, stride: usize) -> Option<Dialect> {
        let sample = self.sample_of_references(stride);
        let weighed = sample.iter().flat_map(|&signs| std::iter::repeat_n(signs, stride));
        let checked = self.scripts().filter(|(class, _)| !class.is_reference());
        let all = weighed.chain(checked.map(|(_, facts)| facts.signs));
        let is_sure = is_clear(sample.iter().copied()) && is_clear(all.clone());
        detect(sample.iter().copied()).filter(|&dialect| is_sure && detect(all) == Some(dialect))
    }

    /// The stride that takes about `count` references.
    pub(super) fn stride_for(&self, count: usize) -> usize {
        let references = self.model.scripts().filter(|class| class.is_reference());
        references.count().div_ceil(count).next_power_of_two()
    }

    /// The signs of one reference in `stride`. They are chosen by name, so that neither the order of
    /// the files nor lazy reading changes the sample.
    pub(super) fn sample_of_references(&self, stride: usize) -> Vec<Signs> {
        let is_chosen = |class: &Class<'_>| {
            class.is_reference() && name_hash(&Name::new(class.key())).is_multiple_of(stride as u64)
        };
        let chosen = self.scripts().filter(|(class, _)| is_chosen(class));
        chosen.map(|(_, facts)| facts.whole().signs).collect()
    }

    /// A script's signs of a dialect, including the signs in its bodies and defaults.
    pub(super) fn all_signs(&self, id: usize) -> Signs {
        let (facts, source) = (self.facts[id].whole(), self.model.class_at(id).source());
        let parser = &self.checker.parser;
        let parse =
            || parser.raw_parse::<File>(source, None, facts.operators.clone(), Detail::Whole);
        *facts.all_signs.get_or_init(|| parse().0.signs)
    }

    /// The flags that `Object` defines hold in every script. A checked `Object` wins over a reference.
    fn take_flags_of_root(&mut self) {
        let of_roots = self.scripts().filter_map(|(class, facts)| {
            let (_, defined) = facts.flags.as_ref()?;
            class.is_root().then_some((class.is_reference(), class.source().path(), defined))
        });
        let first = of_roots.min_by_key(|&(is_reference, path, _)| (is_reference, path));
        let flags = first.map(|(.., defined)| Arc::clone(defined)).unwrap_or_default();
        let current = &mut self.checker.parser.environment.flags;
        if flags != *current {
            *current = flags;
        }
    }

    /// Parses a script again if it was parsed under other flags, or in a dialect that gives it other values.
    fn refresh(&mut self, id: usize, dialect: Dialect) {
        let (old, parser) = (&self.facts[id], &self.checker.parser);
        let has_old_flags = old.flags.iter().any(|(flags, _)| *flags != parser.environment.flags);
        if old.has_other_values(dialect) || has_old_flags {
            let head = self.model.provider_at(id).head;
            let mut script =
                Script::read(parser, head.source.clone(), Some(dialect), head.is_reference);
            (script.facts.signs, script.facts.all_signs) = (old.signs, old.all_signs.clone());
            self.put(id, script);
        }
    }

    /// The new operators of a class and its parents. Above an absent parent, any class may be a
    /// parent.
    pub(crate) fn operators_of(&self, class: Option<Class<'_>>) -> Operators {
        let mut operators = Operators::default();
        let Some(class) = class else { return operators };
        // Every game has `Object` and `Actor`. If they might hide operators, most typos in a lone
        // script would be mere warnings.
        let is_stock = |name: &Ident| name.text == "Object" || name.text == "Actor";
        let absent = class.absent_ancestor().filter(|_| !class.is_fragment());
        operators.may_have_more = absent.is_some_and(|name| !is_stock(name));
        // A lazy reference can hold an operator only if a syntax error has changed the keyword, and a
        // compiled one has no such error.
        let needs_lazy = !class.is_rooted() || class.gaps().has(Gap::BrokenDeclaration);
        let is_compiled = |id| self.model.class_at(id).head().source.compiled_as().is_some();
        let facts = |id: usize| match needs_lazy && !is_compiled(id) {
            true => self.facts[id].whole(),
            false => &self.facts[id],
        };
        let declarers = self.operator_declarers[usize::from(needs_lazy)].get_or_init(|| {
            let mut ids: Vec<usize> = (0..self.facts.len()).collect();
            ids.retain(|&id| facts(id).may_have_operators || !facts(id).operators.is_empty());
            let class = |id| self.model.class_at(id);
            ids.sort_by_key(|&id| (Reverse(class(id).depth()), class(id).key()));
            ids
        });
        let may_inherit = |&&id: &&usize| class.is_a(self.model.class_at(id)) != Some(false);
        for &id in declarers.iter().filter(may_inherit) {
            operators.merge(&self.facts[id].whole().operators);
        }
        operators
    }
}
