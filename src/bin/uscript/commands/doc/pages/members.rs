//! One member on its class's page.

use foldhash::HashMap;
use maud::{Markup, html};
use unrealscript::ast::{File, Metadata, Name, ReplicationRule};
use unrealscript::model::{ArrayKind, Const, Enum, State, Struct, Symbol, Value, Var};
use unrealscript::semantic::{ObjectDefaults, Setting};

use crate::commands::doc::html::comment::comment;
use crate::commands::doc::html::signature::signature;
use crate::commands::doc::html::value::{self, Room};
use crate::commands::doc::html::{Page, clipped, visible};
use crate::commands::doc::site::predecessors;
use crate::output::counted;

/// A longer list of overriders is folded.
const MOST_UNFOLDED: usize = 6;

/// The most characters of a condition or a constant's value.
const MOST_CHARACTERS: usize = 240;

pub struct Members<'s, 'm> {
    page: Page<'s, 'm>,
    defaults: ObjectDefaults<'m>,
    /// What is said of each replicated name.
    replication: HashMap<Name, Markup>,
}

impl<'s, 'm> Members<'s, 'm> {
    pub fn new(page: Page<'s, 'm>, tree: &File) -> Self {
        let mut replication = HashMap::default();
        for rule in tree.replication_rules() {
            let fact = replicated(page, rule);
            replication.extend(rule.names.iter().map(|name| (name.text.clone(), fact.clone())));
        }
        Self { page, defaults: page.class.defaults(), replication }
    }

    pub fn item(&self, symbol: Symbol<'m>) -> Markup {
        match symbol {
            Symbol::Const(constant) => self.entry(symbol, constant_value(constant), html! {}),
            Symbol::Enum(declared) => self.entry(symbol, html! {}, self.values(declared)),
            Symbol::Struct(declared) => self.entry(symbol, html! {}, self.struct_members(declared)),
            Symbol::State(state) => {
                self.entry(symbol, self.state_facts(state), self.state_members(state))
            }
            Symbol::Var(var) => {
                self.entry(symbol, html! { (var_facts(var)) (self.default(var)) }, html! {})
            }
            _ => self.entry(symbol, html! {}, html! {}),
        }
    }

    /// `facts` are list items. `inside` follows the comment.
    fn entry(&self, symbol: Symbol<'m>, facts: Markup, inside: Markup) -> Markup {
        let page = self.page;
        let is_sent =
            symbol.container().is_none() && matches!(symbol, Symbol::Var(_) | Symbol::Function(_));
        let replication =
            is_sent.then(|| self.replication.get(&Name::new(symbol.name()))).flatten();
        let facts =
            html! { (facts) @if let Some(fact) = replication { (fact) } (self.relations(symbol)) };
        let tooltip = if let Symbol::Var(var) = symbol { var.tooltip() } else { None };
        html! {
            section id=(page.anchor(symbol)) {
                h3 { (signature(page, symbol)) a.note href=[page.source_line(page.class, symbol.span().start)] { "source" } }
                (comment(with_tooltip(symbol.doc(), tooltip)))
                @if !facts.0.is_empty() { ul.facts { (facts) } }
                (inside)
            }
        }
    }

    /// A variable that nothing sets shows its null value, where that has a name.
    fn default(&self, var: Var<'m>) -> Markup {
        let setting = self.defaults.get(var.name());
        let is_null_array =
            |it: &Setting<'_>| it.origin().is_none() && var.array() == Some(ArrayKind::Static);
        let setting =
            setting.and_then(|it| if is_null_array(&it) { it.element(0) } else { Some(it) });
        let has_name =
            |it: &Setting<'_>| it.origin().is_some() || *it.value() != Value::Struct(Vec::new());
        html! {
            @if let Some(setting) = setting.filter(has_name) { li {
                @let shown = value::value(self.page, &setting, Room::OWN);
                @let from = html! { @if let Some(it) = setting.origin() { " from " (value::origin(self.page, &it)) } };
                @match setting.value() {
                    Value::Array(elements) if !elements.is_empty() => { "Default" (from) ": " (shown) },
                    _ => { "Default " (shown) (from) },
                }
            } }
        }
    }

    fn relations(&self, symbol: Symbol<'m>) -> Markup {
        let (page, below) = (self.page, self.page.site.successors(symbol));
        let is_state = matches!(symbol, Symbol::State(_));
        let verb = |above: Symbol<'_>| match above.class().is_interface() {
            true => ["Implements that of ", "Implemented in "],
            false if is_state => ["Extends ", "Extended by "],
            false => ["Overrides that of ", "Overridden in "],
        };
        html! {
            @for above in predecessors(symbol) { li { (verb(above)[0]) (page.version(above)) } }
            @if below.len() > MOST_UNFOLDED {
                li.long { details {
                    summary { (verb(symbol)[1]) (counted(below.len(), if is_state { "state" } else { "place" })) }
                    ul.names { @for &other in below { li { (page.version(other)) } } }
                } }
            } @else if !below.is_empty() {
                li { (verb(symbol)[1]) (joined(below.iter().map(|&other| page.version(other)))) }
            }
        }
    }

    fn values(&self, declared: Enum<'m>) -> Markup {
        let has_display_names = declared.values().any(|value| value.display_name() != value.name());
        html! {
            table.values {
                thead { tr { th { "Ordinal" } th { "Name" } @if has_display_names { th { "Shown as" } } th {} } }
                @for value in declared.values() {
                    @let symbol = Symbol::EnumValue(value);
                    tr id=(self.page.anchor(symbol)) {
                        td { (value.ordinal()) }
                        td { code { (self.page.name(symbol)) } }
                        @if has_display_names { td { (visible(value.display_name())) } }
                        @let tooltip = value.declaration().metadata.as_ref().and_then(|it| it.get("ToolTip"));
                        td { (comment(with_tooltip(symbol.doc(), tooltip))) }
                    }
                }
            }
        }
    }

    fn struct_members(&self, declared: Struct<'m>) -> Markup {
        let values =
            if let Value::Struct(members) = declared.defaults() { members } else { Vec::new() };
        let values = HashMap::from_iter(values);
        html! {
            @for var in declared.vars() {
                @let default = values.get(&Name::new(var.name())).map(value::plain);
                @let facts = html! { (var_facts(var)) @if let Some(default) = default { li { "Default " (default) } } };
                (self.entry(Symbol::Var(var), facts, html! {}))
            }
        }
    }

    fn state_facts(&self, state: State<'m>) -> Markup {
        let function = |name: &str| match self.page.class.function(name) {
            Some(function) => self.page.name(Symbol::Function(function)),
            None => html! { (name) },
        };
        let ignored = joined(state.ignored().map(|name| function(&name.text)));
        let labels = state.labels().iter().map(|label| {
            html! { a href=[self.page.source_line(self.page.class, label.span.start)] { (label.text.as_str()) } }
        });
        html! {
            @if !ignored.0.is_empty() { li { "Ignores " (ignored) } }
            @if !state.labels().is_empty() { li { "Labels " (joined(labels)) } }
        }
    }

    fn state_members(&self, state: State<'m>) -> Markup {
        html! { @for function in state.functions() { (self.item(Symbol::Function(function))) } }
    }
}

/// A tooltip is a paragraph of its own, unless the comment says the same.
fn with_tooltip(doc: Option<String>, tooltip: Option<&str>) -> Option<String> {
    match (doc, tooltip) {
        (Some(doc), Some(tooltip)) if !doc.contains(tooltip) => Some(format!("{doc}\n\n{tooltip}")),
        (doc, tooltip) => doc.or(tooltip.map(str::to_owned)),
    }
}

fn joined(items: impl Iterator<Item = Markup>) -> Markup {
    html! { @for (place, item) in items.enumerate() { @if place > 0 { ", " } (item) } }
}

fn replicated(page: Page<'_, '_>, rule: &ReplicationRule) -> Markup {
    let how = rule
        .is_reliable
        .map_or("", |is_reliable| if is_reliable { " reliably" } else { " unreliably" });
    html! {
        li {
            a href=[page.source_line(page.class, rule.span.start)] { "Replicated" } (how) " if "
            code { (visible(&clipped(&rule.condition.signature(), MOST_CHARACTERS))) }
        }
    }
}

/// A constant's value and its spelling, such as `0xFF`, where the signature has another.
fn constant_value(constant: Const<'_>) -> Markup {
    let (declared, source) = (constant.declaration(), Symbol::Const(constant).class().source());
    let Some(expression) = &declared.value else { return html! {} };
    let (shown, written) = (expression.signature(), source.slice(expression.span()));
    let is_hex = written.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("0x"));
    let value = constant.value().map(|value| value.to_string()).filter(|value| *value != shown);
    html! {
        @if let Some(value) = value { li { "Value " code { (visible(&clipped(&value, MOST_CHARACTERS))) } } }
        @if is_hex { li { "Written as " code { (visible(&clipped(written, MOST_CHARACTERS))) } } }
    }
}

fn var_facts(var: Var<'_>) -> Markup {
    let categories = var.categories();
    let metadata = var.declarator().metadata.iter().flat_map(|Metadata { entries, .. }| entries);
    html! {
        @if var.array() == Some(ArrayKind::Static) {
            li { @match var.size() { Some(size) => (counted(size.max(0) as usize, "element")), None => "Size unknown" } }
        }
        @if !categories.is_empty() { li { "Category " b { (clipped(&categories.join(", "), MOST_CHARACTERS)) } } }
        @for entry in metadata.filter(|entry| entry.key.text != "ToolTip") {
            li { (visible(&entry.key.text)) " " code { (visible(entry.text())) } }
        }
    }
}
