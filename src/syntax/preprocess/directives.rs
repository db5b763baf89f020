//! Conditionals, definitions and includes.

use std::sync::Arc;

use nom::Offset;

use super::expand::{
    Abort, Conditional, Expander, Frame, Outcome, Use, is_active, is_assumed, offset_in,
};
use super::macros::Macro;
use super::syntax;
use crate::ast::Name;
use crate::diagnostic::{Code, Finding, quoted};
use crate::limits;
use crate::source::Span;
use crate::syntax::lex::macro_name;

impl Expander<'_> {
    /// Whether a macro stands for an `if`, `else` or `endif`, perhaps through the macro that it starts with.
    pub(super) fn is_conditional(&mut self, known: &Arc<Macro>) -> bool {
        let first_call = |alias: &Arc<Macro>| {
            let (_, name) = macro_name(alias.body.as_bytes()).ok()?;
            self.lookup(&Name::new(&String::from_utf8_lossy(name)))
        };
        let aliases = std::iter::successors(Some(Arc::clone(known)), first_call);
        aliases.take(limits::MACRO_DEPTH).any(|alias| alias.is_unbalanced)
    }

    /// `` `if(…) ``, `` `else `` and `` `endif ``
    pub(super) fn conditional(
        &mut self,
        name: &Name,
        found: Use<'_>,
        frame: Frame<'_>,
        open: &mut Vec<Conditional>,
    ) -> Outcome {
        let span = self.call.span;
        // Some games' compilers or globals have these two.
        let tests_definition =
            (*name == "ifdef" || *name == "ifndef") && self.lookup(name).is_none();
        if *name == "if" || tests_definition {
            let is_outer_active = is_active(open);
            let (condition, used) = self.operand(found)?;
            self.has_missed = false;
            let is_true = is_outer_active
                && match tests_definition {
                    true => self.is_defined(condition, frame)? == (*name == "ifdef"),
                    false => self.is_true(condition, frame)?,
                };
            let is_assumed = self.has_missed || is_assumed(open);
            open.push(Conditional { span, is_true, is_outer_active, is_assumed });
            return Ok(Some(used));
        }
        let is_misspelt_end =
            *name == "end" && frame.depth == 0 && !open.is_empty() && self.lookup(name).is_none();
        if is_misspelt_end {
            let finding = Finding::new(Code::UnclosedConditional, span, "`end` stands for `endif`");
            self.findings
                .push(finding.label("read as `endif`").help("only `endif` closes a condition"));
        } else if *name != "else" && *name != "endif" {
            return Ok(None);
        }
        let follows_absent_if = open.is_empty()
            && self.has_absent_macro
            && (*name == "endif" || self.has_endif(found.rest)?);
        match open.last_mut() {
            Some(innermost) if *name == "else" => innermost.is_true = !innermost.is_true,
            Some(_) => {
                let closed = open.pop().filter(|closed| closed.is_assumed && !is_assumed(open));
                let whole = closed.filter(|_| frame.depth == 0).map(|closed| closed.span.to(span));
                self.branches.assumed.extend(whole);
            }
            // Of the two branches of an absent macro's conditional, the first was read.
            None if follows_absent_if && *name == "else" => open.push(Conditional {
                span,
                is_true: false,
                is_outer_active: true,
                is_assumed: true,
            }),
            None if follows_absent_if => {}
            None => self.invalid(format!("{} has no `if` to belong to", quoted(name))),
        }
        Ok(Some(0))
    }

    fn has_endif(&mut self, text: &str) -> Result<bool, Abort> {
        let found = syntax::called_names(text.as_bytes())
            .find(|(_, name)| name.eq_ignore_ascii_case(b"endif"));
        self.spend(found.map_or(text.len(), |(at, _)| at))?;
        Ok(found.is_some())
    }

    /// A condition is text, and true if any is left of it. Flags are also set to `0` or `false` to
    /// turn them off, but a macro that tests for an argument means any argument.
    fn is_true(&mut self, condition: &str, frame: Frame<'_>) -> Result<bool, Abort> {
        let text = self.argument(condition, Frame { is_condition: true, ..frame })?;
        let is_off =
            frame.parameters.is_empty() && (text == "0" || text.eq_ignore_ascii_case("false"));
        Ok(!is_off && text.bytes().any(|byte| !b"|&() \t".contains(&byte)))
    }

    fn is_defined(&mut self, operand: &str, frame: Frame<'_>) -> Result<bool, Abort> {
        let operand = self.argument(operand, Frame { is_condition: false, ..frame })?;
        Ok(self.lookup(&subject(&operand)).is_some())
    }

    pub(super) fn directive(
        &mut self,
        name: &Name,
        found: Use<'_>,
        frame: Frame<'_>,
        out: &mut String,
    ) -> Outcome {
        if *name == "#" {
            out.push_str(&frame.arguments.len().to_string());
            return Ok(Some(0));
        }
        if !syntax::WITH_OPERAND.iter().any(|directive| name == directive) {
            return Ok(None);
        }
        let (operand, used) = self.operand(found)?;
        if *name == "isdefined" || *name == "notdefined" {
            out.extend((self.is_defined(operand, frame)? == (*name == "isdefined")).then_some('1'));
            return Ok(Some(used));
        }
        let operand = self.argument(operand, Frame { is_condition: false, ..frame })?;
        if *name == "include" {
            let call = [found.written, &found.rest[..used]].concat();
            self.include(operand.trim_matches('"'), &call, frame, out)?;
        } else {
            self.own.insert(subject(&operand), None);
        }
        Ok(Some(used))
    }

    pub(super) fn define(&mut self, found: Use<'_>, frame: Frame<'_>, is_assumed: bool) -> usize {
        let Ok((after, definition)) = syntax::definition(found.rest.as_bytes()) else {
            self.invalid("`define` is not followed by a name".to_owned());
            return crate::source::line_end(found.rest, 0);
        };
        let name = |bytes: &[u8]| Name::new(&String::from_utf8_lossy(bytes));
        let origin = frame.source.and_then(|source| {
            let start = offset_in(source, definition.name)?;
            Some((source.clone(), Span::new(start, start + definition.name.len() as u32)))
        });
        let defined = Macro {
            parameters: definition
                .parameters
                .map(|parameters| parameters.into_iter().map(name).collect()),
            body: String::from_utf8_lossy(&definition.body).trim_matches([' ', '\t']).to_owned(),
            origin,
            is_assumed,
            is_unbalanced: syntax::is_unbalanced(&definition.body),
        };
        self.own.insert(name(definition.name), Some(Arc::new(defined)));
        found.rest.len() - after.len()
    }

    /// An include that is not found stays in the text, like any unknown macro.
    fn include(
        &mut self,
        path: &str,
        call: &str,
        frame: Frame<'_>,
        out: &mut String,
    ) -> Result<(), Abort> {
        if frame.include_depth >= limits::INCLUDE_DEPTH {
            return Err(Abort::Limit(format!(
                "includes nest more than {} deep",
                limits::INCLUDE_DEPTH
            )));
        }
        let Some(source) = self.environment.find(self.script, path) else {
            self.note_missing(path);
            self.lacks_include = true;
            out.push_str(call);
            return Ok(());
        };
        if let Some(macros) = self.environment.plain_definitions(&source) {
            self.spend(macros.len() * 8)?;
            self.own.extend(macros.iter().map(|(name, known)| (name.clone(), known.clone())));
            return Ok(());
        }
        if frame.depth == 0 {
            self.call.definition = Some((source.clone(), Span::at(0)));
        }
        let (depth, include_depth) = (frame.depth + 1, frame.include_depth + 1);
        self.expand(
            source.content(),
            Frame { source: Some(&source), depth, include_depth, ..Frame::default() },
            out,
        )?;
        out.push('\n');
        Ok(())
    }

    /// All that a directive's parentheses hold, and their length.
    fn operand<'t>(&mut self, found: Use<'t>) -> Result<(&'t str, usize), Abort> {
        let Some((arguments, used)) = self.arguments(found)? else {
            self.invalid(format!("{} is not followed by `(`", quoted(found.name)));
            return Ok(("", 0));
        };
        Ok((&found.rest[found.rest.offset(arguments[0])..used - 1], used))
    }
}

/// The macro that a directive's operand names.
fn subject(operand: &str) -> Name {
    Name::new(operand.trim_matches(['`', '{', '}']))
}
