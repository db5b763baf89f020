//! A declaration's signature, in which each type and constant is a link.

use maud::{Markup, html};
use unrealscript::ast::{Declaration, DelegateType, Expr, Ident, Node, Path, Tree, Type};
use unrealscript::model::Symbol;
use unrealscript::{Parsed, Parser};

use super::code::{Name, pieces};
use super::{Page, color, visible};

/// A function that is wider than this has a line for each parameter.
const WIDTH: usize = 100;

/// The signature is parsed, since only its tree says which of the words in `Pawn Pawn` is the type.
pub fn signature<'m>(page: Page<'_, 'm>, symbol: Symbol<'m>) -> Markup {
    let end = if matches!(symbol, Symbol::Enum(_) | Symbol::Struct(_) | Symbol::State(_)) {
        "{}"
    } else {
        ";"
    };
    let parser = Parser::new().dialect(page.site.project_of(page.class).dialect());
    let parse = |text: &str| parser.declarations([text, end].concat());
    let mut text = visible(&symbol.signature()).into_owned();
    let mut parsed = parse(&text);
    if let Some(broken) = (text.len() > WIDTH).then(|| with_line_breaks(&text, &parsed)).flatten() {
        (parsed, text) = (parse(&broken), broken);
    }
    let mut tokens = parsed.tokens();
    tokens.retain(|token| token.span.range().end <= text.len());
    let mut names = Vec::new();
    let mut add = |word: &Ident, target: Option<Symbol<'m>>| {
        let link = target.and_then(|target| page.link(target));
        names.push(Name { span: word.span, color: target.and_then(color), link });
    };
    let class = symbol.class();
    let type_named = |path: &Path| class.lookup_type(&Type::Named(path.clone()));
    let nodes = Vec::from_iter(parsed.tree().descendants());
    // A word's first meaning counts, and a node comes before its children.
    for node in nodes {
        let mut add_values = |values: Vec<&Expr>| {
            for node in values.into_iter().flat_map(Tree::descendants) {
                if let Node::Ident(word) = node {
                    add(word, class.lookup(&word.text));
                }
            }
        };
        match (node, symbol) {
            (Node::Modifier(modifier), Symbol::Class(_)) if names_classes(&modifier.name) => {
                add_values(modifier.arguments.iter().collect())
            }
            (Node::Const(constant), _) => add_values(constant.value.iter().collect()),
            (Node::Parameter(parameter), _) => {
                add_values(parameter.default.as_deref().into_iter().collect())
            }
            (Node::Declarator(declarator), _) => {
                add_values(declarator.size.as_deref().into_iter().collect())
            }
            _ => {}
        }
        match (node, symbol) {
            (Node::Path(path), Symbol::State(state)) => {
                add(&path.name, state.parent().map(Symbol::State))
            }
            (Node::ClassHeader(header), _) => header
                .extends
                .iter()
                .for_each(|path| add(&path.name, class.parent().map(Symbol::Class))),
            (Node::DelegateType(delegate @ DelegateType { signature, .. }), _) => {
                add(&signature.name, class.resolve(&Type::Delegate(delegate.clone())).symbol())
            }
            (Node::Path(path), _) => add(&path.name, type_named(path)),
            _ => {}
        }
        match declared_name(node) {
            Some(word)
                if matches!(symbol, Symbol::Function(_)) && matches!(node, Node::Declarator(_)) =>
            {
                add(word, None)
            }
            Some(word) => add(word, Some(symbol)),
            None => {}
        }
    }
    names.sort_by_key(|name| name.span);
    let own = page.link(symbol);
    names
        .iter_mut()
        .filter(|name| name.link.is_some() && name.link == own)
        .for_each(|name| name.color = Some("d"));
    html! { code { @for piece in pieces(&text, &tokens, &names) { (piece) } } }
}

fn names_classes(modifier: &Ident) -> bool {
    ["within", "implements", "dependson", "extends"].iter().any(|&word| modifier.text == word)
}

fn declared_name(node: Node<'_>) -> Option<&Ident> {
    Some(match node {
        Node::ClassHeader(header) => &header.name,
        Node::Const(constant) => &constant.name,
        Node::Enum(declared) => &declared.name,
        Node::Struct(declared) => &declared.name,
        Node::Declarator(declarator) => &declarator.name,
        Node::Function(function) => &function.name,
        Node::State(state) => &state.name,
        _ => return None,
    })
}

fn with_line_breaks(text: &str, parsed: &Parsed<Vec<Declaration>>) -> Option<String> {
    let [Declaration::Function(function)] = &parsed.tree()[..] else { return None };
    let (mut broken, mut end) = (String::new(), 0);
    for parameter in &function.parameters {
        let span = parameter.span.range();
        broken.extend([text.get(end..span.start)?.trim_end(), "\n    ", text.get(span.clone())?]);
        end = span.end;
    }
    (end > 0).then(|| broken + "\n" + &text[end..])
}
