//! The text of `Tree::outline` and `Tree::dump`, with one line per node: `field: Kind start..end details`.

use super::{Block, Defaults, Node, Replication, Tree, ValueForm, Visitor, Walk, spelling};
use crate::source::escape_controls;

/// Indentation stops growing here, or a long operator chain would print quadratically many spaces.
const DEEPEST_INDENT: usize = 80;

pub(super) fn of(tree: &(impl Tree + ?Sized), has_spans: bool) -> String {
    let mut printer = Printer { text: String::new(), has_spans, fields: Vec::new() };
    tree.walk(&mut printer);
    printer.text
}

struct Printer {
    text: String,
    has_spans: bool,
    /// For each open node, the field names of its unvisited children, in reverse order.
    fields: Vec<Vec<&'static str>>,
}

impl<'a> Visitor<'a> for Printer {
    fn enter(&mut self, node: Node<'a>) -> Walk {
        let field = self.fields.last_mut().and_then(Vec::pop);
        // Plural fields are lists, whose items need no name.
        let field = field.filter(|field| {
            matches!(*field, "extends" | "class" | "constructor_arguments") || !field.ends_with('s')
        });
        let role = match field {
            Some("ty") => "type: ".to_owned(),
            Some("form" | "code") | None => String::new(),
            Some(field) => format!("{field}: "),
        };
        let span = if self.has_spans { format!(" {:?}", node.span()) } else { String::new() };
        let line = format!("{role}{}{span} {}", node.kind(), details(node));
        self.text.extend(std::iter::repeat_n("  ", self.fields.len().min(DEEPEST_INDENT)));
        self.text.push_str(&escape_controls(line.trim_end()));
        self.text.push('\n');

        let mut fields = Vec::new();
        node.each_child(&mut |field, _| fields.push(field));
        fields.reverse();
        self.fields.push(fields);
        // A path's own line shows its parts.
        if matches!(node, Node::Path(_)) { Walk::Skip } else { Walk::Children }
    }

    fn leave(&mut self, _node: Node<'a>) {
        self.fields.pop();
    }
}

/// The data of a node that its children do not show.
fn details(node: Node<'_>) -> String {
    let mut parts: Vec<String> = match node {
        Node::ClassHeader(header) => vec![flag(header.is_interface, "interface")],
        Node::Import(import) => vec![spelling(import.kind)],
        Node::EnumValue(value) => vec![format!("ordinal={}", value.ordinal)],
        Node::MetadataValue(value) => vec![format!("{:?}", value.text)],
        Node::Var(var) => vec![flag(var.categories.is_some(), "editable")],
        Node::Function(function) => vec![
            spelling(function.kind),
            function.precedence.map(|number| format!("precedence={number}")).unwrap_or_default(),
            flag(function.is_const, "const"),
        ],
        Node::State(state) => {
            vec![flag(state.is_editable, "editable"), flag(state.is_skipped, "skipped")]
        }
        Node::Replication(Replication { is_skipped, .. })
        | Node::Block(Block { is_skipped, .. })
        | Node::Defaults(Defaults { is_skipped, .. }) => vec![flag(*is_skipped, "skipped")],
        Node::ReplicationRule(rule) => vec![
            flag(rule.is_reliable == Some(true), "reliable"),
            flag(rule.is_reliable == Some(false), "unreliable"),
            flag(rule.is_always, "always"),
        ],
        Node::BuiltinType(builtin) => vec![builtin.kind.to_string()],
        Node::Path(path) => vec![path.to_string()],
        Node::Jump(jump) => vec![spelling(jump.kind)],
        Node::Literal(literal) => vec![format!("{} {}", literal.value.kind(), literal.value)],
        Node::Ident(ident) => vec![ident.to_string()],
        Node::Scoped(scoped) => vec![spelling(scoped.scope)],
        Node::Unary(unary) => {
            vec![unary.operator.symbol.to_string(), flag(unary.is_postfix, "postfix")]
        }
        Node::Binary(binary) => vec![binary.operator.symbol.to_string()],
        Node::Group(group) => vec![flag(group.is_braced, "braced")],
        Node::ArrayOperation(operation) => vec![spelling(operation.kind)],
        Node::DefaultValue(value) => vec![match &value.form {
            ValueForm::Literal(literal) => format!("{} {literal}", literal.kind()),
            ValueForm::Struct(_) => "struct".to_owned(),
            ValueForm::List(_) => "list".to_owned(),
            ValueForm::Text => format!("text {:?}", value.raw),
            ValueForm::Macro => format!("macro {:?}", value.raw),
            ValueForm::Empty => "empty".to_owned(),
        }],
        Node::CppText(cpp) => vec![format!("{:?}", cpp.text.trim())],
        Node::Directive(directive) => vec![directive.text.to_string()],
        Node::MacroCall(call) => vec![call.text.to_string()],
        _ => Vec::new(),
    };
    parts.extend(node.doc().map(|doc| format!("doc={:?}", doc.text())));
    // A trailing comment that is the doc too is shown once.
    let trailing = node.trailing_comment().filter(|&comment| node.doc() != Some(comment));
    parts.extend(trailing.map(|comment| format!("trailing={:?}", comment.text())));
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}

fn flag(is_set: bool, word: &str) -> String {
    if is_set { word.to_owned() } else { String::new() }
}
