//! Goes through a text, and replaces each call.

use std::ops::Range;
use std::sync::Arc;

use nom::Offset;

use super::environment::Globals;
use super::hash::Pasted;
use super::macros::{self, Macro, Macros};
use super::map::{Call, SourceMap};
use super::syntax::{self, Backticks, BadArguments, is_directive};
use super::wording::unclosed;
use super::{Branches, Dropped, Environment, Expansion};
use crate::ast::Name;
use crate::diagnostic::Findings;
use crate::limits;
use crate::source::{RawText, Source, Span, is_line_break};
use crate::syntax::lex::macro_name;
use crate::syntax::lex::trivia::trivia;

pub(super) struct Expander<'a> {
    pub script: &'a Source,
    pub environment: &'a Environment,
    pub globals: Globals,
    pub own: Macros,
    /// The bytes read and written below the file's own text.
    pub spent: usize,
    /// The call in the file that is being expanded, and what it expands.
    pub call: Call,
    /// The macros and includes that were not found, each with the first call that wanted it.
    pub missing: Vec<(String, Span)>,
    pub lacks_include: bool,
    pub findings: Findings,
    /// Whether the result so far depends on what was defined before.
    pub has_looked_up: bool,
    /// Whether the last condition asked for a macro that is not defined.
    pub has_missed: bool,
    /// Whether a macro was called that is not defined. It may have opened a conditional.
    pub has_absent_macro: bool,
    pub branches: Branches,
}

/// A text being expanded: the file, an include, a macro's body or an argument.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame<'a> {
    /// The file that the text is part of, if it is not a macro's body.
    pub source: Option<&'a Source>,
    pub parameters: &'a [Name],
    pub arguments: &'a [String],
    pub depth: usize,
    pub include_depth: usize,
    /// In a condition, an unknown macro is empty.
    pub is_condition: bool,
}

/// An open `` `if ``.
pub(super) struct Conditional {
    pub span: Span,
    pub is_true: bool,
    pub is_outer_active: bool,
    /// Whether this condition or an outer one rests on a flag that nothing defines.
    pub is_assumed: bool,
}

/// One backtick with its name, and the text after that.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub written: &'a str,
    pub name: &'a str,
    pub rest: &'a str,
    pub is_in_string: bool,
}

/// A reason to give up on the file's whole macro call.
pub(super) enum Abort {
    Limit(String),
    /// With the offset of the `(` in the file, if the call stands there.
    Arguments(BadArguments, Option<u32>),
}

/// The bytes of [`Use::rest`] that were consumed, or `None` if the use stays as it is.
pub(super) type Outcome = Result<Option<usize>, Abort>;

impl<'a> Expander<'a> {
    pub fn new(script: &'a Source, environment: &'a Environment, globals: Globals) -> Self {
        Self {
            script,
            environment,
            globals,
            own: Macros::default(),
            spent: 0,
            call: Call { span: Span::default(), definition: None },
            missing: Vec::new(),
            lacks_include: false,
            findings: Findings::default(),
            has_looked_up: false,
            has_missed: false,
            has_absent_macro: false,
            branches: Branches::default(),
        }
    }

    /// Expands the script itself, noting where each piece of the result came from.
    pub fn file(
        mut self,
        pasted: &[Pasted],
        expands_strings: bool,
        findings: &mut Findings,
    ) -> Expansion {
        let (text, first) = self.script.content_in_text();
        let frame = Frame { source: Some(self.script), ..Frame::default() };
        let (mut out, mut map) =
            (String::with_capacity((text.len() - first) * 5 / 4), SourceMap::default());
        let (mut first_use, mut has_changed_string) = (None, false);
        let (mut uses, mut open, mut copied, mut from) =
            (Backticks::new(text), Vec::new(), first, first);
        let mut pasted = pasted.iter().peekable();
        loop {
            let next = next_use(&mut uses, text, from);
            let is_due =
                |include: &&Pasted| next.is_none_or(|(at, _)| (include.span.start as usize) < at);
            while let Some(Pasted { span, source, text: included }) = pasted.next_if(is_due) {
                if is_active(&open) && copied <= span.start as usize {
                    map.copied(out.len(), Span::new(copied as u32, span.start));
                    out.push_str(&text[copied..span.start as usize]);
                    map.expanded(
                        out.len(),
                        Call { span: *span, definition: Some((source.clone(), Span::at(0))) },
                    );
                    out.push_str(included);
                    copied = span.end as usize;
                }
            }
            let Some((at, found)) = next else { break };
            from = at + found.written.len();
            if (found.is_in_string && !expands_strings) || self.spent > limits::MACRO_EXPANSION {
                continue;
            }
            self.call = Call { span: Span::of(at..from), definition: None };
            first_use = first_use.or((!found.is_in_string).then_some(self.call.span));
            map.copied(out.len(), origin_of_copy(copied..at, &open));
            self.copy(&text[copied..at], frame, &open, &mut out);
            copied = at;
            let (start, opened) = (out.len(), open.len());
            let used = self.apply(found, frame, &mut open, &mut out).unwrap_or_else(|abort| {
                out.truncate(start);
                open.truncate(opened);
                self.give_up(abort, found, &mut out)
            });
            let Some(used) = used else { continue };
            from += used;
            copied = from;
            has_changed_string |= found.is_in_string;
            map.expanded(
                start,
                Call { span: Span::of(at..from), definition: self.call.definition.take() },
            );
        }
        map.copied(out.len(), origin_of_copy(copied..text.len(), &open));
        self.copy(&text[copied..], frame, &open, &mut out);
        self.findings.extend(open.iter().map(|conditional| unclosed(conditional.span)));
        findings.extend(self.misspelt_macro());
        findings.extend(self.missing_note().into_iter().chain(self.findings.into_vec()));
        Expansion {
            text: Arc::new(out),
            map,
            first_use,
            has_changed_string,
            branches: self.branches,
        }
    }

    /// The macros that a package's implicit includes leave defined.
    pub fn globals(mut self, sources: &[Source]) -> Macros {
        for source in sources {
            let frame = Frame { source: Some(source), depth: 1, ..Frame::default() };
            // What a broken file fails to define is reported as missing where it is used.
            _ = self.expand(source.content(), frame, &mut String::new());
        }
        self.own
    }

    pub fn plain_definitions(mut self) -> Option<Macros> {
        let (frame, mut out) =
            (Frame { source: Some(self.script), depth: 1, ..Frame::default() }, String::new());
        // At the depth limit, a nested include gives up at once.
        let frame = Frame { include_depth: limits::INCLUDE_DEPTH, ..frame };
        self.expand(self.script.content(), frame, &mut out).ok()?;
        let is_blank = trivia(out.as_bytes()).is_ok_and(|(rest, ())| rest.is_empty());
        (is_blank && !self.has_looked_up && self.findings.len() == 0).then_some(self.own)
    }

    /// Expands text below the file's own.
    pub(super) fn expand(
        &mut self,
        text: &str,
        frame: Frame<'_>,
        out: &mut String,
    ) -> Result<(), Abort> {
        let mut open = Vec::new();
        self.expand_within(text, frame, &mut open, out)?;
        self.report_unclosed(&open);
        Ok(())
    }

    /// Expands text whose conditionals may open before it, or close after it.
    pub(super) fn expand_within(
        &mut self,
        text: &str,
        frame: Frame<'_>,
        open: &mut Vec<Conditional>,
        out: &mut String,
    ) -> Result<(), Abort> {
        if frame.depth > limits::MACRO_DEPTH {
            return Err(Abort::Limit(format!(
                "macros nest more than {} deep",
                limits::MACRO_DEPTH
            )));
        }
        self.spend(text.len())?;
        let (mut uses, mut copied, mut from) = (Backticks::new(text), 0, 0);
        while let Some((at, found)) = next_use(&mut uses, text, from) {
            self.copy(&text[copied..at], frame, open, out);
            (copied, from) = (at, at + found.written.len());
            if let Some(used) = self.apply(found, frame, open, out)? {
                from += used;
                copied = from;
            }
        }
        self.copy(&text[copied..], frame, open, out);
        Ok(())
    }

    /// Of a branch that is not taken only a line break is kept, since defaults are read by line.
    fn copy(&mut self, text: &str, frame: Frame<'_>, open: &[Conditional], out: &mut String) {
        if is_active(open) {
            return out.push_str(text);
        } else if text.bytes().any(is_line_break) {
            out.push('\n');
        }
        let Some(source) = frame.source else { return };
        let Some(start) = offset_in(source, text.as_bytes()) else { return };
        let part = Span::new(start, start + text.len() as u32);
        self.branches.unread.extend((frame.depth == 0).then_some(part));
        if is_assumed(open) {
            let span = if frame.depth == 0 { part } else { self.call.span };
            self.branches
                .dropped
                .push(Dropped { span, text: RawText::new(source.shared_text(), part) });
        }
    }

    fn apply(
        &mut self,
        found: Use<'_>,
        frame: Frame<'_>,
        open: &mut Vec<Conditional>,
        out: &mut String,
    ) -> Outcome {
        let name = Name::new(found.name);
        // A string in a script may hold run-time placeholders, so only defined macros count there.
        let takes_directives = !found.is_in_string || frame.source.is_none();
        if takes_directives && let Some(used) = self.conditional(&name, found, frame, open)? {
            return Ok(Some(used));
        }
        if !is_active(open) {
            match self.lookup(&name) {
                Some(known) if self.is_conditional(&known) => {
                    return self.call(&known, found, frame, open, out);
                }
                None if frame.depth == 0 && !found.is_in_string && !is_directive(&name) => {
                    self.has_absent_macro = true
                }
                _ => {}
            }
            let skipped = (name == "define")
                .then(|| syntax::definition(found.rest.as_bytes()).ok())
                .flatten();
            return Ok(skipped.map(|(after, _)| found.rest.len() - after.len()));
        }
        if let Some(index) = frame.parameters.iter().position(|parameter| *parameter == name) {
            let argument = frame.arguments.get(index).map_or("", String::as_str);
            self.spend(argument.len())?;
            out.push_str(argument);
            return Ok(Some(0));
        }
        if takes_directives && name == "define" {
            return Ok(Some(self.define(found, frame, is_assumed(open))));
        }
        if takes_directives && let Some(used) = self.directive(&name, found, frame, out)? {
            return Ok(Some(used));
        }
        match self.lookup(&name).filter(|known| {
            takes_directives || known.origin.is_some() || known.parameters.is_none()
        }) {
            Some(known) => self.call(&known, found, frame, open, out),
            None if frame.is_condition => Ok(Some(0)),
            None if found.is_in_string => Ok(None),
            None => {
                self.has_absent_macro = true;
                self.note_missing(found.written);
                Ok(None)
            }
        }
    }

    pub(super) fn lookup(&mut self, name: &Name) -> Option<Arc<Macro>> {
        self.has_looked_up = true;
        let layers = layers(&self.own, &self.globals, self.environment);
        let defined = |name: &Name| layers.iter().flatten().find_map(|layer| layer.get(name));
        if let Some(known) = defined(name) {
            self.has_missed |= known.as_ref().is_some_and(|known| known.is_assumed);
            return known.clone();
        }
        if let Some(text) = macros::script_name(name, self.script) {
            return Some(Macro::plain(&text));
        }
        let builtin =
            macros::builtin(name, |flag| defined(&Name::new(flag)).is_some_and(Option::is_some));
        self.has_missed |= builtin.is_none();
        builtin
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Abort> {
        // An empty macro takes time too.
        self.spent += bytes + 4;
        if self.spent > limits::MACRO_EXPANSION {
            let size = limits::MACRO_EXPANSION >> 20;
            return Err(Abort::Limit(format!("macros expand to more than {size} MiB")));
        }
        Ok(())
    }
}

/// Where a slice lies in a source's text, if it is part of it.
pub(super) fn offset_in(source: &Source, part: &[u8]) -> Option<u32> {
    let start = part.as_ptr().addr().checked_sub(source.text().as_ptr().addr())?;
    (start < source.text().len()).then_some(start as u32)
}

fn next_use<'t>(
    uses: &mut Backticks<'_>,
    text: &'t str,
    mut from: usize,
) -> Option<(usize, Use<'t>)> {
    loop {
        let (at, is_in_string) = uses.next_from(from)?;
        from = at + 1;
        if let Ok((rest, name)) = macro_name(&text.as_bytes()[at..]) {
            let (start, end) = (text.as_bytes().offset(name), text.len() - rest.len());
            let (written, name) = (&text[at..end], &text[start..start + name.len()]);
            return Some((at, Use { written, name, rest: &text[end..], is_in_string }));
        }
    }
}

pub(super) fn is_assumed(open: &[Conditional]) -> bool {
    open.last().is_some_and(|innermost| innermost.is_assumed)
}

pub(super) fn is_active(open: &[Conditional]) -> bool {
    open.last().is_none_or(|innermost| innermost.is_true && innermost.is_outer_active)
}

/// The line break that stands for a branch that is not taken is no copy of any of its bytes.
fn origin_of_copy(part: Range<usize>, open: &[Conditional]) -> Span {
    if is_active(open) { Span::of(part) } else { Span::at(part.end as u32) }
}

/// The macros that a script sees, nearest first.
pub(super) fn layers<'a>(
    own: &'a Macros,
    globals: &'a Globals,
    environment: &'a Environment,
) -> [Option<&'a Macros>; 4] {
    [Some(own), globals[0].as_deref(), globals[1].as_deref(), Some(&environment.defines)]
}
