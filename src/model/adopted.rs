//! Functions that a class can call, though neither it nor an ancestor declares them.

use super::{Class, Function};
use crate::ast::{Expr, Ident, Name};
use crate::limits;
use crate::source::Dialect;

impl<'m> Class<'m> {
    /// A static function of a class in UT 469's `imports(…)`, or in UE2 a function of an interface
    /// that an abstract class leaves to its children.
    pub(crate) fn adopted_function(self, name: &Name) -> Option<Function<'m>> {
        let mut functions =
            self.adopted_classes().flatten().filter_map(|own| own.function_named(name));
        functions.find(|own| own.class().is_interface() || own.has_modifier("static"))
    }

    /// Whether an absent class may give it such a function.
    pub(crate) fn lacks_adopted_class(self) -> bool {
        self.adopted_classes().any(|class| class.is_none())
    }

    /// The class names in the parentheses of one of the header's modifiers.
    pub(crate) fn names_after(self, word: &str) -> impl Iterator<Item = &'m Ident> {
        let modifiers = self.header().into_iter().flat_map(|header| &header.modifiers);
        let lists = modifiers.filter(move |modifier| modifier.name.text == word);
        lists.flat_map(|list| &list.arguments).filter_map(Expr::last_word)
    }

    pub(crate) fn is_abstract(self) -> bool {
        self.header().is_some_and(|header| header.has_modifier("abstract"))
    }

    /// `None` stands for a class that is not given.
    fn adopted_classes(self) -> impl Iterator<Item = Option<Self>> {
        let word = move |class: Self| match self.dialect() {
            Dialect::Ue1 => Some("imports"),
            Dialect::Ue2 if class.is_abstract() => Some("implements"),
            _ => None,
        };
        let depth = if self.dialect() < Dialect::Ue3 { limits::NESTING } else { 0 };
        let all = self.lineage().take(depth).flat_map(move |class| {
            let names = word(class).into_iter().flat_map(move |word| class.names_after(word));
            names.map(move |name| class.find_class(None, &name.text))
        });
        // Past this many, the rest count as absent, so that a lookup stays quick.
        let most = limits::NESTING;
        all.take(most + 1).enumerate().map(move |(place, class)| class.filter(|_| place < most))
    }
}
