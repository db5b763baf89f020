//! The expressions that should have a type.

use unrealscript::ast::{Expr, File, Node, Tree};
use unrealscript::model::Symbol;
use unrealscript::semantic::{Analysis, Target};

/// Every expression of the code, but for what is called, the name of a type, and a gap among arguments.
pub fn in_tree<'a>(file: &'a File, analysis: &Analysis<'_>) -> Vec<&'a Expr> {
    let is_type = |value: &Expr| {
        let word =
            if let Expr::Member(access) = value { Some(&access.member) } else { value.as_ident() };
        matches!(word.and_then(|word| Some((word, analysis.target_of(word)?))),
            Some((word, Target::Symbol(named @ (Symbol::Enum(_) | Symbol::Class(_))))) if word.text == named.name())
    };
    let values = file.descendants().flat_map(operands);
    values.filter(|value| !matches!(value, Expr::Omitted(_)) && !is_type(value)).collect()
}

fn operands(node: Node<'_>) -> Vec<&Expr> {
    match node {
        Node::Assignment(assignment) => vec![&assignment.target, &assignment.value],
        Node::ExprStatement(statement) => vec![&statement.expression],
        Node::Branch(branch) => vec![&branch.condition],
        Node::While(repeat) => vec![&repeat.condition],
        Node::DoUntil(repeat) => repeat.condition.iter().collect(),
        Node::For(repeat) => repeat.condition.iter().collect(),
        Node::Foreach(repeat) => vec![&repeat.iterator],
        Node::Switch(switch) => vec![&switch.subject],
        Node::Case(case) => case.value.iter().collect(),
        Node::Jump(jump) => jump.value.iter().collect(),
        Node::Assert(assert) => vec![&assert.condition],
        Node::ReplicationRule(rule) => vec![&rule.condition],
        Node::Parameter(parameter) => parameter.default.as_deref().into_iter().collect(),
        Node::Member(access) => vec![&access.object],
        Node::Scoped(access) => access.object.iter().collect(),
        Node::Index(access) => vec![&access.array, &access.index],
        Node::Call(call) => call.arguments.iter().collect(),
        Node::Cast(cast) => vec![&cast.value],
        Node::Unary(unary) => vec![&unary.operand],
        Node::Binary(binary) => vec![&binary.left, &binary.right],
        Node::Conditional(choice) => vec![&choice.condition, &choice.then, &choice.otherwise],
        Node::Group(group) => vec![&group.inner],
        Node::New(new) => new.arguments.iter().chain([&new.class]).chain(&new.template).collect(),
        Node::ConstructArgument(argument) => vec![&argument.value],
        _ => Vec::new(),
    }
}
