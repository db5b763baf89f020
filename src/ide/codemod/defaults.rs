//! Sets a default, and adds an element to an array.

use super::layout::{indent, line_after, line_before, line_break, margin};
use super::{CodemodError, Document, Made, refuse};
use crate::ast::{ArrayOperationKind, Declaration, DefaultsEntry, Name, Property, ValueForm};
use crate::diagnostic::quoted;
use crate::model::{Class, Symbol, Value, Var};
use crate::semantic::import::{Importer, Problems};
use crate::semantic::{ObjectDefaults, print_value};
use crate::source::{Dialect, Edit, Span};
use crate::syntax::lex::words::is_word;
use crate::syntax::parse::Parser;

/// The lines of a class's defaults or of one of its subobjects, and the variable that is to change.
struct Target<'d> {
    document: &'d Document<'d>,
    class: Class<'d>,
    object: ObjectDefaults<'d>,
    /// The block or the subobject, if the script has one.
    block: Option<(Span, &'d [DefaultsEntry])>,
    is_subobject: bool,
    name: Name,
    var: Option<Var<'d>>,
    index: Option<&'d str>,
}

impl Document<'_> {
    /// The edits that give a variable a value in the script's defaults. `key` is `Damage`, `Damage[1]`,
    /// or `Mesh0.Scale` for a variable in the script's own `Begin Object Name=Mesh0`.
    ///
    /// A line that sets the key gets the new value, and keeps the rest. Otherwise a line is added, and
    /// a block too if there is none. A value that the compiler would not read for the variable is refused.
    ///
    /// ```
    /// use unrealscript::{Checker, Source, apply_edits, ide::Document};
    ///
    /// let gun = Source::from("class Gun; var int Damage;\ndefaultproperties\n{\n  Damage=20 // per shot\n}");
    /// let project = Checker::default().check([&gun]);
    /// let edits = Document::new(&project, &gun).set_default("Damage", 25)?;
    /// assert!(apply_edits(&gun, &edits)?.ends_with("{\n  Damage=25 // per shot\n}"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_default(
        &self,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<Vec<Edit>, CodemodError> {
        let target = Target::find(self, key)?;
        let value = print_value(target.var, &value.into(), target.class.dialect())?;
        let line = target.assignment(target.index, &value);
        target.check(&line)?;
        Ok(vec![match target.line_to_change() {
            Some(old) if self.parsed().is_from_macro(old.name.span) => {
                return refuse(format!("a macro sets {}", quoted(key)));
            }
            Some(old) => Edit::new(old.value.span, value),
            None => target.add_line(&line),
        }])
    }

    /// The edits that add an element after all that an array holds, inherited ones too. `key` is as for
    /// [`set_default`](Self::set_default), without an index.
    ///
    /// The element is written as the script writes the array's last: in its list, with its index, or with `.Add`.
    pub fn add_element(
        &self,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<Vec<Edit>, CodemodError> {
        let target = Target::find(self, key)?;
        if target.index.is_some() || target.var.is_some_and(|var| var.array().is_none()) {
            return refuse(format!("{} is no array", quoted(key)));
        }
        let (dialect, name) = (target.class.dialect(), &target.name);
        let value = print_value(target.var, &value.into(), dialect)?;
        let is_dynamic = target.var.is_none_or(Var::is_dynamic);
        let length = target.object.get(name).and_then(|all| match all.value() {
            Value::Array(elements) => Some(elements.len()),
            _ => None,
        });
        let line = match (target.lines().last(), length) {
            (Some(DefaultsEntry::Property(list @ Property { index: None, .. })), _)
                if is_dynamic =>
            {
                target.check(&target.assignment(None, &format!("({value})")))?;
                return target.extend_list(list, &value);
            }
            (Some(DefaultsEntry::Operation(_)) | None, _) | (_, None)
                if is_dynamic && dialect >= Dialect::Ue3 =>
            {
                format!("{name}.{:?}({value})", ArrayOperationKind::Add)
            }
            (None, Some(0)) if is_dynamic && dialect == Dialect::Ue1 => {
                target.assignment(None, &format!("({value})"))
            }
            (_, Some(length)) => target.assignment(Some(&length.to_string()), &value),
            (_, None) => {
                return refuse(format!(
                    "the given files do not settle the length of {}",
                    quoted(key)
                ));
            }
        };
        target.check(&line)?;
        Ok(vec![target.add_line(&line)])
    }
}

impl<'d> Target<'d> {
    fn find(document: &'d Document<'_>, key: &'d str) -> Made<Self> {
        let declarations = &document.sound_tree()?.tree().declarations;
        let Some(class) = document.class else { return refuse("the script is not in the project") };
        let mut block = declarations.iter().rev().find_map(|declaration| match declaration {
            Declaration::Defaults(block) => Some((block.span, &block.entries[..])),
            _ => None,
        });
        let (subobject, variable) = key.split_once('.').map_or((None, key), |(a, b)| (Some(a), b));
        let mut object = class.defaults();
        if let Some(name) = subobject.map(Name::new) {
            let own = block.into_iter().flat_map(|(_, lines)| lines).find_map(|line| match line {
                DefaultsEntry::Subobject(own) if name == own.name()? => {
                    Some((own.span, &own.entries[..]))
                }
                _ => None,
            });
            let Some((own, values)) = own.zip(object.own_subobject(&name)) else {
                return refuse(format!("the script has no subobject {}", quoted(&name)));
            };
            (block, object) = (Some(own), values);
        }
        let indexed =
            variable.strip_suffix([']', ')']).and_then(|rest| rest.split_once(['[', '(']));
        let (name, index) = indexed.map_or((variable, None), |(name, index)| (name, Some(index)));
        let is_index = |text: &str| is_word(text) || text.parse::<u32>().is_ok();
        let setting = object.get(name).filter(|_| is_word(name) && index.is_none_or(is_index));
        let Some(setting) = setting else {
            return refuse(format!(
                "{} has no variable {}",
                quoted(object.name()),
                quoted(variable)
            ));
        };
        let (name, var, is_subobject) =
            (Name::new(setting.name()), setting.var(), subobject.is_some());
        Ok(Self { document, class, object, block, is_subobject, name, var, index })
    }

    /// The lines that set or change the variable.
    fn lines(&self) -> impl Iterator<Item = &'d DefaultsEntry> {
        let all = self.block.into_iter().flat_map(|(_, lines)| lines);
        all.filter(|line| line.key().is_some_and(|key| key.text == self.name))
    }

    /// The last line for the key, unless a later one moves or changes the elements.
    fn line_to_change(&self) -> Option<&'d Property> {
        let (scope, is_dynamic) = (self.class.scope(), self.var.is_some_and(Var::is_dynamic));
        // Without an index, a line sets all of a dynamic array, and the first element of a static one.
        let whole = (!is_dynamic).then_some(0);
        let wanted = match self.index {
            Some(text) => Some(
                text.parse().ok().or_else(|| scope.value_named(&text.into())?.whole_number())?,
            ),
            None => whole,
        };
        self.lines().fold(None, |found, line| {
            let DefaultsEntry::Property(line) = line else { return None };
            match line.index.as_ref().map_or(Some(whole), |it| scope.default_index(it).map(Some)) {
                Some(index) if index == wanted && line.members.is_empty() => Some(line),
                Some(Some(_)) if wanted.is_some() => found,
                _ => None,
            }
        })
    }

    /// A line with the brackets and the white space of the block's other lines.
    fn assignment(&self, index: Option<&str>, value: &str) -> String {
        let source = &self.document.source;
        let all = self.block.into_iter().flat_map(|(_, lines)| lines).chain(self.lines());
        let selectors = Vec::from_iter(all.filter_map(|line| match line {
            DefaultsEntry::Property(line) if line.name.span.end < line.value.span.start => {
                Some(source.slice(Span::new(line.name.span.end, line.value.span.start)))
            }
            _ => None,
        }));
        let is_late = self.class.dialect() > Dialect::Ue1;
        let is_spaced = is_late && selectors.last().is_some_and(|it| it.contains(" = "));
        let opener =
            selectors.iter().rev().find_map(|it| it.trim_start().matches(['(', '[']).next());
        let index = index.map(|index| match is_late && (opener == Some("[") || is_word(index)) {
            true => format!("[{index}]"),
            false => format!("({index})"),
        });
        let equals = if is_spaced { " = " } else { "=" };
        format!("{}{}{equals}{value}", self.name, index.unwrap_or_default())
    }

    /// Refuses a line that the compiler would drop or garble.
    fn check(&self, line: &str) -> Made<()> {
        let (parsed, mut problems) =
            (Parser::new().dialect(self.class.dialect()).defaults(line), Problems::default());
        let mut importer = Importer::new(self.class.scope(), &mut problems);
        for entry in parsed.tree() {
            match self.is_subobject {
                true => importer.line(entry, self.object.class().map(Symbol::Class)),
                false => importer.own_line(entry),
            };
        }
        match problems.0 == 0 && parsed.diagnostics().is_empty() && parsed.tree().len() == 1 {
            true => Ok(()),
            false => refuse(format!("the compiler would not store {}", quoted(line))),
        }
    }

    /// A line follows the variable's other lines, or else ends the block.
    fn add_line(&self, text: &str) -> Edit {
        let source = &self.document.source;
        let Some((block, lines)) = self.block else {
            let (newline, content) = (line_break(source, 0), source.content());
            let gap = if content.ends_with(['\n', '\r']) { "" } else { newline };
            let block = ["", "defaultproperties", "{", &[indent(source), text].concat(), "}", ""];
            return Edit::insert(content.len() as u32, gap.to_owned() + &block.join(newline));
        };
        let written = source.slice(block).to_ascii_lowercase();
        let closer = match self.is_subobject {
            true => written
                .strip_suffix("object")
                .and_then(|it| it.trim_ascii_end().strip_suffix("end")),
            false => written.strip_suffix('}'),
        };
        let closer = closer.map(|before| block.start + before.len() as u32);
        // A subobject must stand above the line that names it.
        let lower_text = text.to_ascii_lowercase();
        let is_named = |name: &str| lower_text.contains(&name.to_ascii_lowercase());
        let named = lines.iter().rfind(|line| match line {
            DefaultsEntry::Subobject(own) => own.name().is_some_and(is_named),
            _ => false,
        });
        let is_above = |line: &&DefaultsEntry| named.is_some_and(|it| it.span() > line.span());
        match (self.lines().last().filter(|line| !is_above(line)), closer, lines.last()) {
            (Some(before), ..) | (_, None, Some(before)) => line_after(source, before.span(), text),
            (_, Some(closer), Some(last))
                if source.line_number(last.span().start) > source.line_number(block.start) =>
            {
                line_before(source, closer, margin(source, last.span().start), text)
            }
            (_, closer, _) => {
                let margin = [margin(source, block.start), indent(source)].concat();
                line_before(source, closer.unwrap_or(block.end), &margin, text)
            }
        }
    }

    /// Adds an element to `List=(1,2)`, set off as its last element is.
    fn extend_list(&self, list: &Property, value: &str) -> Made<Vec<Edit>> {
        let (source, parsed) = (&self.document.source, self.document.parsed());
        let elements = match &list.value.form {
            ValueForm::List(all) if !parsed.is_from_macro(list.value.span) => &all[..],
            ValueForm::Empty => &[],
            _ => return refuse(format!("{} is not written as a list", quoted(&self.name))),
        };
        let Some(last) = elements.last() else {
            return Ok(vec![Edit::new(list.value.span, format!("({value})"))]);
        };
        let before = source.slice(Span::new(list.value.span.start, last.span.start));
        let gap = match &before[before.trim_ascii_end().len()..] {
            gap if gap.contains(['\n', '\r']) => {
                [line_break(source, last.span.start), margin(source, last.span.start)].concat()
            }
            gap => gap.to_owned(),
        };
        Ok(vec![Edit::insert(last.span.end, format!(",{gap}{value}"))])
    }
}
