//! Reports the macro calls that fail, and the macros that are missing.

use super::expand::{Abort, Conditional, Expander, Use, layers};
use super::syntax::BadArguments;
use super::wording;
use crate::diagnostic::{Finding, nearest, quoted};
use crate::source::Span;

/// How many of the missing names the file's one note lists.
const NAMES_SHOWN: usize = 3;

impl Expander<'_> {
    /// Reports why a call failed, and leaves it to the grammar as an unknown macro.
    pub(super) fn give_up(
        &mut self,
        abort: Abort,
        found: Use<'_>,
        out: &mut String,
    ) -> Option<usize> {
        let span = self.call.span;
        let finding = match abort {
            Abort::Arguments(bad, Some(opener)) if opener >= span.end => {
                self.findings.push(bad_arguments(&bad, opener));
                self.call.definition = None;
                out.push_str(found.written);
                return Some((opener - span.end) as usize + bad.likely_end);
            }
            Abort::Arguments(..) => wording::unclosed_inner_call(span),
            Abort::Limit(message) => wording::past_limit(span, message),
        };
        self.findings.push(match self.call.definition.take() {
            Some((source, at)) => finding.related_in(&source, at, "it is defined here"),
            None => finding,
        });
        None
    }

    pub(super) fn report_unclosed(&mut self, open: &[Conditional]) {
        self.findings.extend(open.first().map(|_| wording::unclosed(self.call.span)));
    }

    pub(super) fn invalid(&mut self, message: String) {
        self.findings.push(wording::invalid(self.call.span, message));
    }

    pub(super) fn note_missing(&mut self, name: &str) {
        let name = name.trim_matches(['`', '{', '}']);
        if self.missing.len() <= NAMES_SHOWN
            && !self.missing.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            self.missing.push((name.to_owned(), self.call.span));
        }
    }

    /// The first missing macro, if it is one slip from a defined one. A missing include may define any.
    pub(super) fn misspelt_macro(&self) -> Option<Finding> {
        let (name, span) = self.missing.first().filter(|_| !self.lacks_include)?;
        let layers = layers(&self.own, &self.globals, self.environment).into_iter().flatten();
        let mut names = Vec::from_iter(layers.flat_map(|layer| {
            layer.iter().filter(|(_, it)| it.is_some()).map(|(name, _)| name.as_str())
        }));
        names.retain(|known| known.len().abs_diff(name.len()) <= 1 && name.len() > 3);
        names.sort_unstable();
        let meant = nearest(name, names).filter(|meant| {
            strsim::osa_distance(&meant.to_ascii_lowercase(), &name.to_ascii_lowercase()) == 1
        })?;
        Some(wording::unknown(*span, quoted(name)).suggest(name, Some(meant)))
    }

    pub(super) fn missing_note(&self) -> Option<Finding> {
        let &(_, span) = self.missing.first()?;
        let names: Vec<String> =
            self.missing.iter().take(NAMES_SHOWN).map(|(name, _)| quoted(name)).collect();
        let more = if self.missing.len() > NAMES_SHOWN { " and more" } else { "" };
        Some(wording::missing(span, format!("{}{more}", names.join(", "))))
    }
}

fn bad_arguments(bad: &BadArguments, opener: u32) -> Finding {
    let end = opener + bad.likely_end as u32;
    match bad.open_quote {
        Some(quote) => wording::open_string(Span::new(opener + quote as u32, end)),
        None => wording::open_arguments(Span::at(end), Span::new(opener, opener + 1)),
    }
}
