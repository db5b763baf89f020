//! What holds for every tree and report, broken input or not. Tests, benches and fuzzers share it.

use miette::{GraphicalReportHandler, GraphicalTheme};
use unrealscript::ast::{Expr, Node, Tree};
use unrealscript::{Diagnostic, Source, Span};

/// Children lie in order inside their parents, and no operand binds looser than its operator.
pub fn check_tree(tree: &impl Tree, source: &Source) -> Result<(), String> {
    // All that one macro call produces shares the call's span.
    let is_shared = |a: Span, b: Span| {
        a.start <= b.start
            && a.end <= b.end
            && source.slice(Span::new(b.start, a.end)).starts_with('`')
    };
    for node in tree.descendants() {
        let fault = |what: &str| {
            Err(format!("{}: {} at {:?} {what}", source.path().display(), node.kind(), node.span()))
        };
        if source.text().get(node.span().range()).is_none() {
            return fault("is no range of the text");
        }
        let mut previous = Span::new(node.span().start, node.span().start);
        for child in node.children().into_iter().map(Node::span) {
            if !node.span().contains(child) {
                return fault(&format!("does not hold its child at {child:?}"));
            } else if child.start < previous.end && !is_shared(previous, child) {
                return fault(&format!("has its child at {child:?} out of order"));
            }
            previous = child;
        }
        if !binds_properly(node) {
            return fault("has an operand that binds looser than it");
        }
    }
    Ok(())
}

fn binds_properly(node: Node<'_>) -> bool {
    let looseness = |operand: &Expr| match operand {
        Expr::Binary(binary) => binary.operator.precedence,
        Expr::Conditional(_) => u8::MAX,
        _ => 0,
    };
    match node {
        Node::Binary(binary) => {
            // A conditional may be the last operand, and then starts with its test.
            let right = match &binary.right {
                Expr::Conditional(choice) => &choice.condition,
                other => other,
            };
            looseness(&binary.left) <= binary.operator.precedence
                && looseness(right) < binary.operator.precedence.max(1)
        }
        Node::Conditional(choice) => match &choice.condition {
            Expr::Binary(test) => {
                !["+", "*", "&", "&&", "||", "+=", "$"].contains(&test.operator.symbol.as_str())
            }
            test => looseness(test) == 0,
        },
        Node::Unary(unary) => looseness(&unary.operand) == 0,
        Node::Member(access) => looseness(&access.object) == 0,
        Node::Index(access) => looseness(&access.array) == 0,
        Node::Call(call) => looseness(&call.callee) == 0,
        _ => true,
    }
}

/// Every place is in its text, and the rendered report holds no control character.
pub fn check_diagnostics(diagnostics: &[Diagnostic]) -> Result<(), String> {
    for diagnostic in diagnostics {
        let own = diagnostic.source();
        let related =
            diagnostic.related().iter().map(|label| (label.source().unwrap_or(own), label.span()));
        let edits =
            diagnostic.fix().into_iter().flat_map(|fix| fix.edits()).map(|edit| (own, edit.span()));
        let mut places = related.chain(edits).chain([(own, diagnostic.span())]);
        if let Some((_, span)) =
            places.find(|(source, span)| source.text().get(span.range()).is_none())
        {
            return Err(format!("{}: {span:?} is no range of the text", diagnostic.code()));
        }
        let report = render(diagnostic);
        if report.contains(|character: char| character.is_control() && character != '\n')
            || report.contains("Failed to read")
        {
            return Err(format!("{} renders badly: {report:?}", diagnostic.code()));
        }
    }
    Ok(())
}

pub fn render(diagnostic: &dyn miette::Diagnostic) -> String {
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor())
        .with_wrap_lines(false);
    let mut text = String::new();
    handler.render_report(&mut text, diagnostic).expect("a report can be written to a string");
    text
}
