//! Works out a class's values from its parent's: struct defaults, its own defaults, then its config
//! and localisation files.

use std::sync::Arc;

use foldhash::HashSet;

use super::layer::Layer;
use crate::ast::{DefaultsEntry, Name, Subobject};
use crate::decl::Flag;
use crate::limits;
use crate::model::{Class, Slots, Symbol, Var};
use crate::semantic::import::{Change, Importer, config};
use crate::source::{Dialect, Games};
use crate::syntax::parse::defaults_in_comment;

impl<'m> Class<'m> {
    /// Each ancestor's answer is kept too, so that a long line of classes is climbed once.
    pub(super) fn slots(self) -> Arc<Slots> {
        let kept = |class: Self| class.kept_defaults().slots.get().cloned();
        let open = Vec::from_iter(
            self.lineage().take_while(|it| it.kept_defaults().slots.get().is_none()),
        );
        let mut slots = self.lineage().nth(open.len()).and_then(kept).unwrap_or_default();
        let mut has_room = true;
        for class in open.into_iter().rev() {
            let own = Arc::new(class.slots_over(&slots));
            has_room = has_room && self.model().kept_steps.admit(own.steps - slots.steps);
            slots = match has_room {
                true => Arc::clone(class.kept_defaults().slots.get_or_init(|| own)),
                false => own,
            };
        }
        slots
    }

    fn slots_over(self, inherited: &Slots) -> Slots {
        let mut layer = Layer::new(self, inherited, None);
        self.vars().for_each(|var| layer.declare(var));
        let subobjects = self.apply_defaults(&mut layer);
        if !self.model().configs().is_empty() {
            self.apply_files(&mut layer);
        }
        Slots { subobjects, ..layer.finish() }
    }

    /// Gives the subobjects of a script.
    fn apply_defaults(self, layer: &mut Layer<'_>) -> Vec<Subobject> {
        let mut subobjects = Vec::new();
        #[cfg(feature = "packages")]
        if self.source().compiled_as().is_some() {
            layer.apply_compiled(self, crate::semantic::import::compiled::of_class(self));
            return subobjects;
        }
        if self.data().skips_defaults {
            layer.pass_unread_text();
            return subobjects;
        }
        let mut commented =
            (self.dialect() == Dialect::Ue1).then(|| defaults_in_comment(self.source()));
        commented.take_if(|lines| lines.is_empty() || self.patch() == Games::UNREAL_227);
        for entry in
            commented.into_iter().flatten().chain(self.data().defaults.read(self.dialect()))
        {
            match entry {
                DefaultsEntry::Subobject(object) => subobjects.push(*object),
                line => {
                    let change = Importer::new(self.scope(), &mut ()).own_line(&line);
                    layer.apply_line(self, &line, change);
                }
            }
        }
        subobjects
    }

    fn apply_files(self, layer: &mut Layer<'_>) {
        let var_named = |name: &Name| self.var_named(name).found();
        // Only the class that declares a `globalconfig` variable has a section for it.
        let is_global = |var: &Var<'_>| var.has(Flag::GlobalConfig) && var.class() != self;
        let mut loaded = Vec::from_iter(layer.names().filter_map(var_named).filter(is_global));
        let lines = self.sections().flat_map(|(_, section)| &section.lines);
        loaded.extend(lines.filter_map(|line| var_named(&line.key)).filter(|it| !is_global(it)));
        // Before UE3, a section without an array's key empties the array.
        if self.dialect() < Dialect::Ue3 && self.sections().next().is_some() {
            let arrays = self.lineage().flat_map(Self::vars).filter(|var| var.is_dynamic());
            loaded.extend(arrays.filter(|var| var.is_config() && !is_global(var)));
        }
        let mut seen = HashSet::default();
        for var in loaded.into_iter().filter(|&var| seen.insert(var)) {
            let reader = if is_global(&var) { var.class() } else { self };
            config::load(reader, var, limits::CONTENTS, |(action, line)| {
                let origin = match line {
                    Some((file, line)) => {
                        reader.origin(&file.source, Some(line.key_span.to(line.value)))
                    }
                    None => reader.origin(reader.source(), None),
                };
                layer.apply(&Change::new(var.key(), Some(Symbol::Var(var)), action), origin, None);
            });
        }
    }
}

#[cfg(feature = "packages")]
impl Layer<'_> {
    /// Applies what a package stores, or `None` if that cannot be read.
    pub(super) fn apply_compiled(&mut self, class: Class<'_>, changes: Option<Vec<Change<'_>>>) {
        use crate::model::Value;
        use crate::semantic::import::{Action, Patch};
        let Some(changes) = changes else { return self.pass_unread_text() };
        for change in changes {
            // UE3 copies each subobject into every subclass, and stores the references to the copies.
            let is_copy = matches!((&change.action, self.current(&change.name)),
                (Action::Set(Patch::Literal(new)), Some(Value::Literal(old))) if new == old);
            if !is_copy {
                self.apply(&change, class.origin(class.source(), None), None);
            }
        }
    }
}
