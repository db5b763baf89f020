//! What hover says of a variable or a key: its default value here, and the one that it replaces.

use super::Document;
use crate::ast::{DefaultsEntry, Expr, Node, Tree, ValueForm, Visitor, Walk};
use crate::model::{Class, Symbol, Value};
use crate::semantic::{Analysis, ObjectDefaults, Setting};
use crate::source::{Dialect, Span, escape_controls};

/// The most characters shown of one value.
const LONGEST_VALUE: usize = 200;

/// Where a word stands.
#[derive(Default)]
struct Place<'a> {
    word: Span,
    /// For a key of the defaults, the subobject around it.
    subobject: Option<&'a str>,
    /// For a key of the defaults, what it sets: `Modes[1].Range`.
    path: Option<String>,
    /// Whether the key lies in a value that has no path, such as that of `.Add`.
    is_detached: bool,
    /// For a word in code, what stands before its dot.
    object: Option<&'a Expr>,
}

impl Document<'_> {
    /// `key` is what the word in this span names.
    pub(super) fn describe_default(&self, key: Symbol<'_>, word: Span) -> Option<String> {
        let is_member = key.as_var().is_some_and(|var| var.owner().is_some());
        (key.as_var().is_some() || key.as_function()?.is_delegate()).then_some(())?;
        if let Some(config) = self.config {
            let section = config.sections.iter().rfind(|it| it.span.start <= word.start)?;
            let line = section.lines.iter().find(|line| line.key_span == word)?;
            let index = line.index.as_ref().map(|it| format!("[{}]", it.text)).unwrap_or_default();
            let class = self.project.model().class_of_section(config, section)?;
            return describe(class, None, &format!("{}{index}", key.name()));
        }
        let (class, tree) = (self.class?, self.parsed().tree());
        let mut place = Place { word, ..Place::default() };
        tree.walk(&mut place);
        if let Some(path) = place.path {
            return describe(class, place.subobject, &path).filter(|_| !place.is_detached);
        }
        let offsets = [word.start];
        let analysis = place.object.map(|_| Analysis::around(class, tree, Some(&offsets)));
        let of_object = place.object.zip(analysis.as_ref()).map(|(it, known)| known.type_of(it));
        let holder = of_object.map_or(Some(class), |ty| class.with_defaults_of(ty));
        let holder = holder.filter(|it| it.descends_from(key.class())).unwrap_or(key.class());
        describe(holder, None, key.name()).filter(|_| !is_member)
    }
}

impl<'a> Visitor<'a> for Place<'a> {
    fn enter(&mut self, node: Node<'a>) -> Walk {
        if !node.span().contains(self.word) {
            return Walk::Skip;
        }
        let (key, index) = match node {
            Node::Property(line) => (&line.name, line.index.as_ref()),
            Node::ArrayOperation(line) => {
                self.is_detached |= line.name.span != self.word;
                (&line.name, None)
            }
            other => {
                match other {
                    Node::Subobject(object) => self.subobject = object.name(),
                    Node::Struct(_) => self.is_detached = true,
                    Node::DefaultValue(value) => {
                        let is_key = |it: &DefaultsEntry| it.span().contains(self.word);
                        self.is_detached |= !matches!(&value.form, ValueForm::Struct(all) if all.iter().any(is_key));
                    }
                    Node::Member(it) if it.member.span == self.word => {
                        self.object = Some(&it.object)
                    }
                    Node::Scoped(it) if it.member.span == self.word => {
                        self.object = it.object.as_ref()
                    }
                    _ => {}
                }
                return Walk::Children;
            }
        };
        let path = self.path.get_or_insert_default();
        path.extend([if path.is_empty() { "" } else { "." }, &key.text]);
        path.extend(
            index.map(|index| format!("[{}]", index.raw.rsplit('.').next().unwrap_or_default())),
        );
        Walk::Children
    }
}

fn describe(class: Class<'_>, subobject: Option<&str>, path: &str) -> Option<String> {
    let object = object_of(class, subobject)?;
    let here = object.get(path)?;
    let origin = here.origin()?;
    let mut text = format!("Default in {}: {}", object.name(), shown(&here));
    let file = origin.source.path().file_name().unwrap_or_default().to_string_lossy();
    if origin.source.path() != origin.class.source().path() {
        text += &format!(", from {file}");
    } else if origin.class != class {
        text += &format!(", from {}", origin.class.name());
    }
    // A new subobject starts from the defaults of its class.
    let parent = class.parent().filter(|_| subobject.is_none() || class.dialect() >= Dialect::Ue3);
    let inherited = parent.and_then(|parent| object_of(parent, subobject));
    let before = inherited.or_else(|| subobject.and(object.class()).map(Class::defaults));
    if let Some(before) = before.filter(|_| origin.class == class).and_then(|it| it.get(path)) {
        let from = before.origin().map(|it| format!(" from {}", it.class.name()));
        if from.is_some() || matches!(before.value(), Value::Literal(_)) {
            text += &format!(". It replaces {}{}", shown(&before), from.unwrap_or_default());
        }
    }
    Some(escape_controls(&text))
}

fn object_of<'m>(class: Class<'m>, subobject: Option<&str>) -> Option<ObjectDefaults<'m>> {
    subobject.map_or(Some(class.defaults()), |name| class.defaults().own_subobject(&name.into()))
}

fn shown(setting: &Setting<'_>) -> String {
    let text = setting.to_string();
    match text.char_indices().nth(LONGEST_VALUE) {
        _ if text == "?" => "unknown".to_owned(),
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
