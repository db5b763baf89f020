//! Lists the names in a syntax tree, each with its declaration and its usage.

use foldhash::HashMap;

use super::paths::declared_parts;
use super::{Mention, Usage};
use crate::ast::{
    Binary, Builtin, Call, DefaultValue, Directive, Expr, Ident, LiteralValue, MetadataEntry, Name,
    Node, ObjectRef, Operator, Property, Statement, Switch, Tree, Visitor, Walk,
};
use crate::ide::words::{offsets_of, words_within};
use crate::model::{Class, Symbol};
use crate::semantic::quoted::{NameKind, class_in};
use crate::semantic::{Analysis, Callee, Target};
use crate::source::{Source, Span};
use crate::syntax::lex::words::is_word;

#[derive(Default)]
pub(super) struct Mentions<'a> {
    pub mentions: Vec<Mention<'a>>,
    /// Code that has no tree: unknown macros, and what could not be read.
    pub unparsed: Vec<Span>,
}

impl<'a> Mentions<'a> {
    /// With `offsets`, only the nodes that hold one are read.
    pub fn add(
        &mut self,
        tree: &'a impl Tree,
        analysis: &Analysis<'a>,
        source: &'a Source,
        offsets: Option<&[u32]>,
    ) {
        let hints = HashMap::default();
        tree.walk(&mut Collector { analysis, source, offsets, out: self, hints });
    }
}

struct Collector<'a, 'o> {
    analysis: &'o Analysis<'a>,
    source: &'a Source,
    offsets: Option<&'o [u32]>,
    out: &'o mut Mentions<'a>,
    /// Hints that parent nodes leave for the words and literals below them, by address.
    hints: HashMap<usize, Hint<'a>>,
}

#[derive(Clone, Copy)]
enum Hint<'a> {
    Written,
    /// A modifier or a category.
    NoName,
    /// A name in quotes, with the class of the object that it is looked up in.
    Quoted(NameKind, Class<'a>),
}

impl<'a> Visitor<'a> for Collector<'a, '_> {
    fn enter(&mut self, node: Node<'a>) -> Walk {
        if self.offsets.is_some_and(|offsets| !node.span().holds_any(offsets)) {
            return Walk::Skip;
        }
        self.analysis.written_by(node).into_iter().for_each(|place| self.written(place));
        match node {
            Node::Ident(word) => self.word(word),
            Node::Literal(literal) => {
                let (target, hint) =
                    (self.analysis.target_of_literal(literal), self.take_hint(literal));
                self.literal(&literal.value, literal.span, target, hint);
            }
            Node::DefaultValue(value) => self.default_value(value),
            Node::Modifier(modifier) => self.set_hint(&modifier.name, Hint::NoName),
            Node::Var(var) => {
                var.categories.iter().flatten().for_each(|word| self.set_hint(word, Hint::NoName))
            }
            Node::MetadataEntry(entry) => return self.metadata(entry),
            Node::Assignment(assignment) => self.held(&assignment.target, &assignment.value),
            Node::Binary(binary) => self.binary(binary),
            Node::Unary(unary) => self.operator(&unary.operator),
            Node::Call(call) => self.call(call),
            Node::Switch(switch) => self.switch(switch),
            Node::Property(property) => self.property(property),
            Node::ArrayOperation(operation) => self.set_hint(&operation.name, Hint::Written),
            Node::Directive(directive) => self.directive(directive),
            Node::MacroCall(_) | Node::Invalid(_) => self.out.unparsed.push(node.span()),
            _ => {}
        }
        Walk::Children
    }
}

impl<'a> Collector<'a, '_> {
    fn set_hint<T>(&mut self, node: &T, hint: Hint<'a>) {
        self.hints.insert(std::ptr::from_ref(node).addr(), hint);
    }

    fn take_hint<T>(&mut self, node: &T) -> Option<Hint<'a>> {
        self.hints.remove(&std::ptr::from_ref(node).addr())
    }

    fn add(&mut self, word: &'a str, span: Span, target: Option<Target<'a>>, usage: Usage) {
        self.out.mentions.push(Mention { word, span, target, usage });
    }

    /// A word that is only a part of its node's text.
    fn add_part(&mut self, word: &'a str, node: Span, is_last: bool, target: Option<Target<'a>>) {
        let text = self.source.slice(node);
        let places = if text.starts_with('`') { Vec::new() } else { offsets_of(text, word) };
        let start = if is_last { places.last() } else { places.first() }.map(|at| node.start + at);
        let span = start.map_or(node, |start| Span::new(start, start + word.len() as u32));
        self.add(word, span, target, Usage::Read);
    }

    fn word(&mut self, word: &'a Ident) {
        let target = self.analysis.target_of(word);
        let here = (word.span, self.analysis.class());
        let is_declared = target.is_some_and(|target| (target.span(), target.class()) == here);
        let usage = match (is_declared, self.take_hint(word)) {
            (_, Some(Hint::NoName)) => return,
            (true, _) => Usage::Declaration,
            (_, Some(Hint::Written)) => Usage::Write,
            _ => Usage::Read,
        };
        match target {
            Some(named) if word.text.starts_with("__") && word.text != named.name() => {
                self.add_part(named.name(), word.span, false, target)
            }
            _ => self.add(&word.text, word.span, target, usage),
        }
    }

    fn operator(&mut self, operator: &'a Operator) {
        if let Some(declared) = self.analysis.overload_of(operator) {
            let target = Symbol::Function(declared).into();
            self.add(&operator.symbol, operator.span, Some(target), Usage::Read);
        }
    }

    fn literal(
        &mut self,
        value: &'a LiteralValue,
        span: Span,
        target: Option<Target<'a>>,
        hint: Option<Hint<'a>>,
    ) {
        let class = self.analysis.class();
        let by_hint = |name: &Name| match hint? {
            Hint::Quoted(kind, of) => {
                let state = self.analysis.scope(span.start).state.filter(|_| of == class);
                kind.find(name, of, state).map(Target::Symbol)
            }
            _ => None,
        };
        match value {
            LiteralValue::Name(name) | LiteralValue::Identifier(name) => {
                self.add_part(name, span, true, target.or_else(|| by_hint(name)))
            }
            LiteralValue::String(text) if is_word(text) => {
                self.add_part(text, span, true, target.or_else(|| by_hint(&Name::new(text))))
            }
            LiteralValue::String(text) => {
                if let Some(named) = class_in(text, class) {
                    self.add_part(named.name(), span, true, Some(Symbol::Class(named).into()));
                }
            }
            LiteralValue::Object(object) => match (&object.class, &object.path[..]) {
                // In `Sound'Beep'` only the first word is declared in a script.
                (Some(word), _) if *word != "class" && *word != "enum" => {
                    self.add_part(word, span, false, target);
                    self.path(object, span);
                }
                // `EMode.M_On`, or a delegate's `Menu.OnOk`.
                (None, [first, last]) => {
                    let is_function = matches!(target, Some(Target::Symbol(Symbol::Function(_))));
                    let is_owner = |symbol: &Symbol<'_>| match symbol {
                        Symbol::Class(named) => is_function && class.descends_from(*named),
                        other => other.as_enum().is_some(),
                    };
                    if let Some(owner) = class.bare_type(first).found().filter(is_owner) {
                        self.add_part(first, span, false, Some(owner.into()));
                    }
                    let loaded =
                        || Some(Symbol::Class(class_in(&object.to_string(), class)?).into());
                    self.add_part(last, span, true, target.or_else(loaded));
                }
                (_, [.., last]) => self.add_part(last, span, true, target),
                (_, []) => {}
            },
            _ => {}
        }
    }

    fn path(&mut self, object: &'a ObjectRef, span: Span) {
        for (place, symbol) in declared_parts(object, self.analysis.class()) {
            let word = object.path[place].as_str();
            // The first word is the class before the quote. A macro's text has the span of the call.
            let written = words_within(self.source.text(), span).nth(place + 1);
            let written =
                written.filter(|&part| self.source.slice(part).eq_ignore_ascii_case(word));
            self.add(word, written.unwrap_or(span), symbol.map(Target::Symbol), Usage::Read);
        }
    }

    fn default_value(&mut self, value: &'a DefaultValue) {
        let (target, hint) = (self.analysis.target_of_default(value), self.take_hint(value));
        let end = value.junk.as_ref().map_or(value.span.end, |junk| junk.span.start);
        let span = Span::new(value.span.start, end);
        value.literal().into_iter().for_each(|literal| self.literal(literal, span, target, hint));
    }

    /// `<EditCondition=bLit>` names a variable.
    fn metadata(&mut self, entry: &'a MetadataEntry) -> Walk {
        if let Some(value) = entry.value.as_ref().filter(|_| entry.key.text == "EditCondition") {
            let word = value.text.trim_start_matches('!');
            let var = self.analysis.class().var_named(&Name::new(word)).found();
            self.add_part(word, value.span, true, var.map(|var| Symbol::Var(var).into()));
        }
        Walk::Skip
    }

    /// `#exec MESH NOTIFY … FUNCTION=Step` has an animation call a function.
    fn directive(&mut self, directive: &'a Directive) {
        let line = directive.text.as_str();
        let pairs = line.split_ascii_whitespace().filter_map(|pair| pair.split_once('='));
        for (_, word) in pairs.filter(|(key, _)| key.eq_ignore_ascii_case("function")) {
            let called = self.analysis.class().function(word).map(Symbol::Function);
            self.add_part(word, directive.span, true, called.map(Target::Symbol));
        }
    }

    fn written(&mut self, mut place: &'a Expr) {
        while let Expr::Index(element) = place.ungrouped() {
            place = &element.array;
        }
        place.last_word().into_iter().for_each(|word| self.set_hint(word, Hint::Written));
    }

    fn binary(&mut self, Binary { left, operator, right, .. }: &'a Binary) {
        self.operator(operator);
        if matches!(operator.symbol.as_str(), "==" | "!=") {
            self.held(left, right);
            self.held(right, left);
        }
    }

    fn switch(&mut self, switch: &'a Switch) {
        for statement in &switch.body.statements {
            if let Statement::Case(case) = statement {
                case.value.iter().for_each(|value| self.held(&switch.subject, value));
            }
        }
    }

    /// `value` is assigned to `holder`, or compared with it.
    fn held(&mut self, holder: &'a Expr, value: &'a Expr) {
        let named = if let Expr::Call(call) = holder { &call.callee } else { holder };
        if let Some(kind) = named.last_word().and_then(|word| NameKind::held_by(&word.text))
            && let Some((literal, _)) = kind.name_in(value)
            && let Some(of) = self.analysis.owner_of(named)
        {
            self.set_hint(literal, Hint::Quoted(kind, of));
        }
    }

    fn call(&mut self, call: &'a Call) {
        let Some(Callee::Function(function)) = self.analysis.callee_of(call) else { return };
        for quoted in self.analysis.quoted_arguments(call, function) {
            self.set_hint(quoted.literal, Hint::Quoted(quoted.kind, quoted.of));
        }
    }

    fn property(&mut self, property: &'a Property) {
        let key = property.members.last().unwrap_or(&property.name);
        self.set_hint(key, Hint::Written);
        let var = self.analysis.target_of(key).and_then(Target::as_var);
        if let Some(var) = var.filter(|var| var.element_type().builtin() == Some(Builtin::Name))
            && let Some(kind) = NameKind::held_by(var.name())
        {
            self.set_hint(&property.value, Hint::Quoted(kind, self.analysis.class()));
        }
    }
}
