//! Structural comparison of trees, which ignores spans.

use super::{DocComment, Literal, LiteralValue, Name, Node, ValueForm};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Likeness {
    Exact,
    /// The second tree was parsed from the first tree's printed text, so it may have more brackets.
    /// Comments are ignored, since a declaration may come to share its neighbour's comment.
    Reread,
}

/// The first node of `ours` that is missing or different in `theirs`, or else their first extra node.
pub(crate) fn difference<'a>(
    ours: Vec<Node<'a>>,
    theirs: Vec<Node<'a>>,
    likeness: Likeness,
) -> Option<Node<'a>> {
    let pending = |roots: Vec<Node<'a>>| -> Vec<Child<'a>> {
        roots.into_iter().rev().filter(|&node| counts(node)).map(|node| ("", node)).collect()
    };
    let (mut ours, mut theirs) = (pending(ours), pending(theirs));
    if ours.len() != theirs.len() {
        return ours.last().or(theirs.last()).map(|&(_, node)| node);
    }
    while let (Some((our_field, our)), Some((their_field, mut their))) = (ours.pop(), theirs.pop())
    {
        if likeness == Likeness::Reread && our.kind() != their.kind() {
            their = without_brackets(their);
        }
        let is_alike = our_field == their_field
            && says_the_same(our, their, likeness)
            && (likeness == Likeness::Reread || comments(our) == comments(their));
        if !is_alike || push_children(our, &mut ours) != push_children(their, &mut theirs) {
            return Some(our);
        }
    }
    None
}

/// A node with the name of the field that holds it.
type Child<'a> = (&'static str, Node<'a>);

/// Pushes a node's children in reverse order, and gives their number.
fn push_children<'a>(node: Node<'a>, pending: &mut Vec<Child<'a>>) -> usize {
    let first = pending.len();
    node.each_child(&mut |field, child| pending.extend(counts(child).then_some((field, child))));
    pending[first..].reverse();
    pending.len() - first
}

fn counts(node: Node<'_>) -> bool {
    !matches!(node, Node::Junk(_))
}

fn without_brackets(node: Node<'_>) -> Node<'_> {
    match (node, &node.children()[..]) {
        (Node::Group(_) | Node::Block(_), &[inner]) => inner,
        _ => node,
    }
}

/// Whether two nodes are equal apart from their spans, children and comments.
fn says_the_same(our: Node<'_>, their: Node<'_>, likeness: Likeness) -> bool {
    macro_rules! by_fields {
        ($($kind:ident [$($($field:ident).+),*])*) => {
            match (our, their) {
                $((Node::$kind(our), Node::$kind(their)) => $(our.$($field).+ == their.$($field).+)&&*,)*
                (Node::Var(our), Node::Var(their)) => our.categories.is_some() == their.categories.is_some(),
                (Node::DefaultValue(our), Node::DefaultValue(their)) => match (&our.form, &their.form) {
                    (ValueForm::Struct(_), ValueForm::Struct(_)) | (ValueForm::List(_), ValueForm::List(_)) => true,
                    // A struct without members is spelled like an empty list.
                    (ValueForm::Struct(_), ValueForm::List(none)) | (ValueForm::List(none), ValueForm::Struct(_)) => none.is_empty(),
                    // Before UE3, a name is printed in double quotes.
                    (ValueForm::Literal(LiteralValue::Name(our)), ValueForm::Literal(LiteralValue::String(their))) => {
                        likeness == Likeness::Reread && *our == Name::new(their)
                    }
                    (ValueForm::Text | ValueForm::Macro, _) => our.form == their.form && our.raw == their.raw,
                    _ => our.form == their.form,
                },
                (Node::Literal(Literal { value: LiteralValue::Identifier(our), .. }), Node::Ident(their)) => {
                    likeness == Likeness::Reread && *our == their.text
                }
                _ => our.kind() == their.kind(),
            }
        };
    }
    by_fields! {
        ClassHeader [is_interface]
        Import [kind]
        MetadataValue [text]
        Function [kind, precedence, is_const]
        State [is_editable, is_skipped]
        Replication [is_skipped]
        ReplicationRule [is_reliable, is_always]
        BuiltinType [kind]
        Block [is_skipped]
        Jump [kind]
        Literal [value]
        Ident [text]
        Scoped [scope]
        Unary [operator.symbol, is_postfix]
        Binary [operator.symbol]
        Group [is_braced]
        Defaults [is_skipped]
        ArrayOperation [kind]
        CppText [text]
        Directive [text]
        MacroCall [text]
    }
}

/// The text of a node's doc comment and of its trailing comment.
fn comments(node: Node<'_>) -> [Option<String>; 2] {
    [node.doc(), node.trailing_comment()].map(|comment| comment.map(DocComment::text))
}
