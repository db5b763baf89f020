//! Runs directives and replaces calls.

use std::sync::Arc;

use nom::Offset;

use super::macros::{self, Macro, Macros};
use super::map::{Call, SourceMap};
use super::syntax::{self, Backticks, BadArguments};
use super::{Environment, Expansion};
use crate::ast::Name;
use crate::diagnostic::{Code, Finding, Findings, quoted};
use crate::lex::macro_name;
use crate::lex::trivia::trivia;
use crate::limits;
use crate::source::{Source, Span, is_line_break};

pub(super) struct Expander<'a> {
    script: &'a Source,
    environment: &'a Environment,
    globals: Option<Arc<Macros>>,
    own: Macros,
    /// The bytes read and written below the file's own text.
    spent: usize,
    /// The call in the file that is being expanded, and what it expands.
    call: Call,
    /// What was not found, each with the first call that wanted it.
    missing: Vec<(String, Span)>,
    findings: Findings,
    /// Whether the result so far depends on what was defined before.
    has_looked_up: bool,
}

/// A text being expanded: the file, an include, a macro's body or an argument.
#[derive(Clone, Copy, Default)]
struct Frame<'a> {
    /// The file that the text is part of, if it is not a macro's body.
    source: Option<&'a Source>,
    parameters: &'a [Name],
    arguments: &'a [String],
    depth: usize,
    include_depth: usize,
    /// In a condition, an unknown macro is empty.
    is_condition: bool,
}

/// An open `` `if ``.
struct Conditional {
    span: Span,
    is_true: bool,
    is_outer_active: bool,
}

/// One backtick with its name, and the text after that.
#[derive(Clone, Copy)]
struct Use<'a> {
    written: &'a str,
    name: &'a str,
    rest: &'a str,
    is_in_string: bool,
}

/// What gives up on the whole call in the file.
enum Abort {
    Limit(String),
    Arguments(BadArguments, usize),
}

/// The bytes of [`Use::rest`] that were consumed, or `None` if the use stays as it is.
type Outcome = Result<Option<usize>, Abort>;

impl<'a> Expander<'a> {
    pub fn new(script: &'a Source, environment: &'a Environment, globals: Option<Arc<Macros>>) -> Self {
        Self {
            script,
            environment,
            globals,
            own: Macros::default(),
            spent: 0,
            call: Call { span: Span::default(), definition: None },
            missing: Vec::new(),
            findings: Findings::default(),
            has_looked_up: false,
        }
    }

    /// Expands the script itself, noting where each piece of the result came from.
    pub fn file(mut self, expands_strings: bool, findings: &mut Findings) -> Expansion {
        let text = self.script.content();
        let frame = Frame { source: Some(self.script), ..Frame::default() };
        let (mut out, mut map) = (String::with_capacity(text.len() + 256), SourceMap::default());
        let (mut first_use, mut has_changed_string) = (None, false);
        let (mut uses, mut open, mut copied, mut from) = (Backticks::new(text), Vec::new(), 0, 0);
        while let Some((at, found)) = next_use(&mut uses, text, from) {
            from = at + found.written.len();
            if (found.is_in_string && !expands_strings) || self.spent > limits::MACRO_EXPANSION {
                continue;
            }
            self.call = Call { span: Span::of(at..from), definition: None };
            first_use = first_use.or((!found.is_in_string).then_some(self.call.span));
            map.copied(out.len(), Span::of(copied..at));
            copy(&text[copied..at], &open, &mut out);
            copied = at;
            let start = out.len();
            let used = self.apply(found, frame, &mut open, &mut out).unwrap_or_else(|abort| {
                out.truncate(start);
                self.give_up(abort, found, &mut out)
            });
            let Some(used) = used else { continue };
            from += used;
            copied = from;
            has_changed_string |= found.is_in_string;
            map.expanded(start, Call { span: Span::of(at..from), definition: self.call.definition.take() });
        }
        map.copied(out.len(), Span::of(copied..text.len()));
        copy(&text[copied..], &open, &mut out);
        self.findings.extend(open.iter().map(|conditional| unclosed(conditional.span)));
        findings.extend(self.missing_note().into_iter().chain(self.findings.into_vec()));
        Expansion { text: Arc::new(out), map, first_use, has_changed_string }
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
    fn expand(&mut self, text: &str, frame: Frame<'_>, out: &mut String) -> Result<(), Abort> {
        if frame.depth > limits::MACRO_DEPTH {
            return Err(Abort::Limit(format!("macros nest more than {} deep", limits::MACRO_DEPTH)));
        }
        self.spend(text.len())?;
        let (mut uses, mut open, mut copied, mut from) = (Backticks::new(text), Vec::new(), 0, 0);
        while let Some((at, found)) = next_use(&mut uses, text, from) {
            copy(&text[copied..at], &open, out);
            (copied, from) = (at, at + found.written.len());
            if let Some(used) = self.apply(found, frame, &mut open, out)? {
                from += used;
                copied = from;
            }
        }
        copy(&text[copied..], &open, out);
        self.findings.extend(open.first().map(|_| unclosed(self.call.span)));
        Ok(())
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
            let skipped =
                (name == "define").then(|| syntax::definition(found.rest.as_bytes()).ok()).flatten();
            return Ok(skipped.map(|(after, _)| found.rest.len() - after.len()));
        }
        if let Some(index) = frame.parameters.iter().position(|parameter| *parameter == name) {
            let argument = frame.arguments.get(index).map_or("", String::as_str);
            self.spend(argument.len())?;
            out.push_str(argument);
            return Ok(Some(0));
        }
        if takes_directives && let Some(used) = self.directive(&name, found, frame, out)? {
            return Ok(Some(used));
        }
        match self
            .lookup(&name)
            .filter(|known| takes_directives || known.origin.is_some() || known.parameters.is_none())
        {
            Some(known) => self.call(&known, found, frame, out),
            None if frame.is_condition => Ok(Some(0)),
            None if found.is_in_string => Ok(None),
            None => {
                self.note_missing(found.written);
                Ok(None)
            }
        }
    }

    /// `` `if(…) ``, `` `else `` and `` `endif ``
    fn conditional(
        &mut self,
        name: &Name,
        found: Use<'_>,
        frame: Frame<'_>,
        open: &mut Vec<Conditional>,
    ) -> Outcome {
        let span = self.call.span;
        if *name == "if" {
            let is_outer_active = is_active(open);
            let (condition, used) = self.operand(found)?;
            let is_true = is_outer_active && self.is_true(condition, frame)?;
            open.push(Conditional { span, is_true, is_outer_active });
            return Ok(Some(used));
        }
        let is_misspelt_end =
            *name == "end" && frame.depth == 0 && !open.is_empty() && self.lookup(name).is_none();
        if is_misspelt_end {
            let finding = Finding::new(Code::UnclosedConditional, span, "`end` stands for `endif`");
            self.findings.push(finding.label("read as `endif`").help("only `endif` closes a condition"));
        } else if *name != "else" && *name != "endif" {
            return Ok(None);
        }
        match open.last_mut() {
            Some(innermost) if *name == "else" => innermost.is_true = !innermost.is_true,
            Some(_) => _ = open.pop(),
            None => self.invalid(format!("{} has no `if` to belong to", quoted(name))),
        }
        Ok(Some(0))
    }

    /// A condition is text, and true if any is left of it. Flags are also set to `0` or `false` to
    /// turn them off, but a macro that tests for an argument means any argument.
    fn is_true(&mut self, condition: &str, frame: Frame<'_>) -> Result<bool, Abort> {
        let text = self.argument(condition, Frame { is_condition: true, ..frame })?;
        let is_off = frame.parameters.is_empty() && (text == "0" || text.eq_ignore_ascii_case("false"));
        Ok(!is_off && text.bytes().any(|byte| !b"|&() \t".contains(&byte)))
    }

    fn directive(&mut self, name: &Name, found: Use<'_>, frame: Frame<'_>, out: &mut String) -> Outcome {
        if *name == "define" {
            return Ok(Some(self.define(found, frame)));
        }
        if *name == "#" {
            out.push_str(&frame.arguments.len().to_string());
            return Ok(Some(0));
        }
        if !["isdefined", "notdefined", "undefine", "include"].iter().any(|directive| name == directive) {
            return Ok(None);
        }
        let (operand, used) = self.operand(found)?;
        let operand = self.argument(operand, Frame { is_condition: false, ..frame })?;
        let subject = Name::new(operand.trim_matches(['`', '{', '}']));
        if *name == "include" {
            let call = [found.written, &found.rest[..used]].concat();
            self.include(operand.trim_matches('"'), &call, frame, out)?;
        } else if *name == "undefine" {
            self.own.insert(subject, None);
        } else if self.lookup(&subject).is_some() == (*name == "isdefined") {
            out.push('1');
        }
        Ok(Some(used))
    }

    fn define(&mut self, found: Use<'_>, frame: Frame<'_>) -> usize {
        let Ok((after, definition)) = syntax::definition(found.rest.as_bytes()) else {
            self.invalid("`define` is not followed by a name".to_owned());
            return crate::source::line_end(found.rest, 0);
        };
        let name = |bytes: &[u8]| Name::new(&String::from_utf8_lossy(bytes));
        let origin = frame.source.and_then(|source| {
            let start = definition.name.as_ptr().addr().checked_sub(source.text().as_ptr().addr())?;
            (start < source.text().len())
                .then(|| (source.clone(), Span::of(start..start + definition.name.len())))
        });
        let defined = Macro {
            parameters: definition.parameters.map(|parameters| parameters.into_iter().map(name).collect()),
            body: String::from_utf8_lossy(&definition.body).trim_matches([' ', '\t']).to_owned(),
            origin,
        };
        self.own.insert(name(definition.name), Some(Arc::new(defined)));
        found.rest.len() - after.len()
    }

    /// An include that is not found stays in the text, like any unknown macro.
    fn include(&mut self, path: &str, call: &str, frame: Frame<'_>, out: &mut String) -> Result<(), Abort> {
        if frame.include_depth >= limits::INCLUDE_DEPTH {
            return Err(Abort::Limit(format!("includes nest more than {} deep", limits::INCLUDE_DEPTH)));
        }
        let Some(source) = self.environment.find(self.script, path) else {
            self.note_missing(path);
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

    fn call(&mut self, known: &Macro, found: Use<'_>, frame: Frame<'_>, out: &mut String) -> Outcome {
        let (mut arguments, mut used) = (Vec::new(), 0);
        if known.parameters.is_some() {
            match self.arguments(found)? {
                Some((written, length)) => {
                    for argument in written.iter().filter(|_| written != [""]) {
                        arguments.push(self.argument(argument, frame)?);
                    }
                    used = length;
                }
                None if found.is_in_string => return Ok(None),
                None => {}
            }
        }
        if frame.depth == 0 {
            self.call.definition.clone_from(&known.origin);
        }
        let parameters = known.parameters.as_deref().unwrap_or_default();
        let body = Frame { source: None, parameters, arguments: &arguments, depth: frame.depth + 1, ..frame };
        self.expand(&known.body, body, out)?;
        Ok(Some(used))
    }

    /// An argument is expanded where it is written, and pasted without a second look.
    fn argument(&mut self, written: &str, frame: Frame<'_>) -> Result<String, Abort> {
        let mut text = String::with_capacity(written.len());
        let frame = Frame { depth: frame.depth + 1, ..frame };
        self.expand(syntax::without_comments(written).trim_ascii(), frame, &mut text)?;
        text.truncate(text.trim_ascii_end().len());
        text.drain(..text.len() - text.trim_ascii_start().len());
        Ok(text)
    }

    /// The arguments in the parentheses that follow on the same line, and their length.
    fn arguments<'t>(&mut self, found: Use<'t>) -> Result<Option<(Vec<&'t str>, usize)>, Abort> {
        let list = found.rest.trim_start_matches([' ', '\t']);
        let gap = found.rest.offset(list);
        if !list.starts_with('(') {
            return Ok(None);
        }
        match syntax::arguments(list) {
            Ok((arguments, length)) => Ok(Some((arguments, gap + length))),
            Err(bad) => {
                self.spend(bad.searched)?;
                if found.is_in_string { Ok(None) } else { Err(Abort::Arguments(bad, gap)) }
            }
        }
    }

    /// All that a directive's parentheses hold, and their length.
    fn operand<'t>(&mut self, found: Use<'t>) -> Result<(&'t str, usize), Abort> {
        let Some((arguments, used)) = self.arguments(found)? else {
            self.invalid(format!("{} is not followed by `(`", quoted(found.name)));
            return Ok(("", 0));
        };
        Ok((&found.rest[found.rest.offset(arguments[0])..used - 1], used))
    }

    fn lookup(&mut self, name: &Name) -> Option<Arc<Macro>> {
        self.has_looked_up = true;
        let layers = [Some(&self.own), self.globals.as_deref(), Some(&self.environment.defines)];
        let defined = |name: &Name| layers.iter().flatten().find_map(|layer| layer.get(name));
        if let Some(known) = defined(name) {
            return known.clone();
        }
        if *name == "ClassName" {
            let mut lines = self.script.text().split(['\n', '\r']).take(1000);
            let declared = lines.find_map(|line| Some(syntax::class_name(line.as_bytes()).ok()?.1));
            let from_path =
                self.script.package().and(self.script.path().file_stem()).map(|stem| stem.as_encoded_bytes());
            let name = from_path
                .filter(|stem| stem.iter().all(|&byte| crate::lex::words::is_word_byte(byte)))
                .or(declared);
            return Some(Macro::plain(&String::from_utf8_lossy(name?)));
        }
        if *name == "PackageName" {
            let is_word = |package: &String| package.bytes().all(crate::lex::words::is_word_byte);
            return Some(Macro::plain(&self.script.package().filter(is_word)?));
        }
        macros::builtin(name, |flag| defined(&Name::new(flag)).is_some_and(Option::is_some))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Abort> {
        // An empty macro takes time too.
        self.spent += bytes + 4;
        if self.spent > limits::MACRO_EXPANSION {
            let size = limits::MACRO_EXPANSION >> 20;
            return Err(Abort::Limit(format!("macros expand to more than {size} MiB")));
        }
        Ok(())
    }

    /// Reports why a call failed, and leaves it to the grammar as an unknown macro.
    fn give_up(&mut self, abort: Abort, found: Use<'_>, out: &mut String) -> Option<usize> {
        let span = self.call.span;
        let own_arguments = syntax::arguments(found.rest.trim_start_matches([' ', '\t'])).err();
        let (finding, used) = match abort {
            Abort::Limit(message) => {
                let finding = Finding::new(Code::LimitExceeded, span, message).label("while expanding this");
                (finding.help("look for a macro or an include that uses itself"), None)
            }
            Abort::Arguments(bad, gap)
                if own_arguments.is_some() && found.rest[gap.min(found.rest.len())..].starts_with('(') =>
            {
                out.push_str(found.written);
                (bad_arguments(&bad, span.end + gap as u32), Some(gap + bad.likely_end))
            }
            Abort::Arguments(..) => {
                let message = "a call inside this macro has no closing `)`";
                (Finding::new(Code::InvalidMacro, span, message).label("while expanding this"), None)
            }
        };
        self.findings.push(match (self.call.definition.take(), used) {
            (Some((source, at)), None) => finding.related_in(&source, at, "it is defined here"),
            _ => finding,
        });
        used
    }

    fn invalid(&mut self, message: String) {
        self.findings
            .push(Finding::new(Code::InvalidMacro, self.call.span, message).label("in this directive"));
    }

    fn note_missing(&mut self, name: &str) {
        let name = name.trim_matches(['`', '{', '}']);
        if self.missing.len() <= NAMES_SHOWN
            && !self.missing.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            self.missing.push((name.to_owned(), self.call.span));
        }
    }

    fn missing_note(&self) -> Option<Finding> {
        let &(_, span) = self.missing.first()?;
        let names: Vec<String> =
            self.missing.iter().take(NAMES_SHOWN).map(|(name, _)| quoted(name)).collect();
        let more = if self.missing.len() > NAMES_SHOWN { " and more" } else { "" };
        let finding =
            Finding::new(Code::MissingMacros, span, format!("cannot find {}{more}", names.join(", ")));
        Some(finding.label("what this expands to is not checked").help("give `--include-dir` or `--define`"))
    }
}

const NAMES_SHOWN: usize = 3;

fn next_use<'t>(uses: &mut Backticks<'_>, text: &'t str, mut from: usize) -> Option<(usize, Use<'t>)> {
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

fn is_active(open: &[Conditional]) -> bool {
    open.last().is_none_or(|innermost| innermost.is_true && innermost.is_outer_active)
}

/// Of a branch that is not taken only a line break is kept, since defaults are read by line.
fn copy(text: &str, open: &[Conditional], out: &mut String) {
    if is_active(open) {
        out.push_str(text);
    } else if text.bytes().any(is_line_break) {
        out.push('\n');
    }
}

fn unclosed(span: Span) -> Finding {
    let finding = Finding::new(Code::UnclosedConditional, span, "this `if` has no `endif`");
    finding.label("it governs all that follows").help("end the conditional text with `endif`")
}

fn bad_arguments(bad: &BadArguments, opener: u32) -> Finding {
    let end = opener + bad.likely_end as u32;
    match bad.open_quote {
        Some(quote) => {
            let span = Span::new(opener + quote as u32, end);
            Finding::new(Code::UnterminatedString, span, "this string is not closed on its line")
                .label("no closing `\"`")
        }
        None => Finding::new(Code::UnclosedBracket, Span::at(end), "missing `)` after the macro's arguments")
            .label("expected `)`")
            .related(Span::new(opener, opener + 1), "to close this"),
    }
}
