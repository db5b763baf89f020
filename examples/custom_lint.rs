//! A lint of one's own on the visitor: it finds `Spawn` calls inside loops.
//!
//! `cargo run --example custom_lint -- Lamp.uc…`

use miette::{IntoDiagnostic, LabeledSpan, Severity, WrapErr, miette};
use unrealscript::ast::{Node, Tree, Visitor, Walk};
use unrealscript::{Parser, Source, Span};

#[derive(Default)]
struct SpawnsInLoops {
    open_loops: usize,
    found: Vec<Span>,
}

impl Visitor<'_> for SpawnsInLoops {
    fn enter(&mut self, node: Node<'_>) -> Walk {
        match node {
            // Names compare without regard to case.
            Node::Call(call)
                if self.open_loops > 0 && call.name().is_some_and(|name| name.text == "Spawn") =>
            {
                self.found.push(call.span);
            }
            Node::Defaults(_) => return Walk::Skip,
            _ => self.open_loops += usize::from(is_loop(node)),
        }
        Walk::Children
    }

    fn leave(&mut self, node: Node<'_>) {
        self.open_loops -= usize::from(is_loop(node));
    }
}

fn is_loop(node: Node<'_>) -> bool {
    matches!(node, Node::For(_) | Node::Foreach(_) | Node::While(_) | Node::DoUntil(_))
}

fn main() -> miette::Result<()> {
    for path in std::env::args().skip(1) {
        let parsed = Parser::new().file(Source::read(&path).into_diagnostic().wrap_err(path)?);
        let mut lint = SpawnsInLoops::default();
        parsed.tree().walk(&mut lint);
        for span in lint.found {
            let labels = [LabeledSpan::at(span, "runs on every round")];
            let report = miette!(
                severity = Severity::Warning,
                labels = labels,
                "an actor is spawned in a loop"
            );
            println!("{:?}", report.with_source_code(parsed.source().clone()));
        }
    }
    Ok(())
}
