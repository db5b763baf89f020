//! Statements and function bodies.

use nom::Parser;
use nom::sequence::{delimited, terminated};

use super::control_flow::{
    case, do_loop, for_loop, foreach_loop, if_chain, is_call_statement, orphan_else, switch,
    while_loop,
};
use super::declarations;
use super::expressions::full_expression;
use super::operands::starts_operand;
use super::variables::local;
use crate::ast::{
    Assert, Assignment, Block, Empty, Expr, ExprStatement, Jump, JumpKind, Label, LocalDeclaration,
    Statement,
};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::kit::lookahead::{self, ends_code, starts_line_afresh};
use crate::parse::kit::{
    Expected, Res, Tokens, any_word, fail, leading, nested, spanned, token, when,
};
use crate::parse::recover::braces::{block_of, repaired, unread};
use crate::parse::recover::habits::{
    meant_statement, mistaken_statement, not_assignable, parenthesized_index,
};
use crate::parse::recover::report::{or_invalid, semicolon};
use crate::parse::recover::skip::skip_statement;
use crate::parse::validate::placement::{Place, check_locals_come_first, check_place};

/// A function's `{ … }`.
pub fn body(input: Tokens<'_>) -> Res<'_, Block> {
    if input.cx.mode.skips_bodies {
        return spanned(unread(ends_code))
            .map(|(_, span)| Block { span, statements: Vec::new(), is_skipped: true })
            .parse_complete(input);
    }
    let (rest, block) = repaired(block, ends_code)(input)?;
    check_locals_come_first(input.cx, &block.statements);
    Ok((rest, block))
}

/// `{ … }`
pub fn block(input: Tokens<'_>) -> Res<'_, Block> {
    spanned(block_of(any_statement, ends_code))
        .map(|(statements, span)| Block { span, statements, is_skipped: false })
        .parse_complete(input)
}

/// A statement, or the text that should have been one.
pub fn any_statement(input: Tokens<'_>) -> (Tokens<'_>, Statement) {
    or_invalid(statement, skip_statement, Statement::Invalid)(input)
}

fn statement(input: Tokens<'_>) -> Res<'_, Statement> {
    match input.token.kind {
        Kind::Word => match lookahead::statement(input) {
            Some(keyword) => statement_of(input, keyword),
            None if input.following_byte() == b':' => label(input),
            None if lookahead::declaration(input).is_some() => declaration(input),
            None => plain_statement(input),
        },
        Kind::OpenBrace => nested(block).map(Statement::Block).parse_complete(input),
        Kind::Semicolon => Ok((input.advance(), Statement::Empty(Empty { span: input.span() }))),
        Kind::Directive => declaration(input),
        Kind::Macro | Kind::OpenParen | Kind::Step => plain_statement(input),
        _ if starts_operand(input) => plain_statement(input),
        _ => fail(input, Expected::Item("a statement")),
    }
}

pub fn statement_of(input: Tokens<'_>, keyword: Keyword) -> Res<'_, Statement> {
    match keyword {
        Keyword::If => nested(if_chain)(input),
        Keyword::Local => {
            local.map(|local| Statement::Local(Box::new(local))).parse_complete(input)
        }
        Keyword::Return => jump(input, keyword, JumpKind::Return),
        Keyword::Break => jump(input, keyword, JumpKind::Break),
        Keyword::Continue => jump(input, keyword, JumpKind::Continue),
        Keyword::Stop => jump(input, keyword, JumpKind::Stop),
        Keyword::Goto => jump(input, keyword, JumpKind::Goto),
        Keyword::For => nested(for_loop)(input),
        Keyword::Foreach => nested(foreach_loop)(input),
        Keyword::While => nested(while_loop)(input),
        Keyword::Do => nested(do_loop)(input),
        Keyword::Switch if is_call_statement(input) => plain_statement(input),
        Keyword::Switch => nested(switch)(input),
        Keyword::Case | Keyword::Default => case(input, keyword),
        Keyword::Assert => assert(input),
        Keyword::Else => nested(orphan_else)(input),
        _ => plain_statement(input),
    }
}

/// `A = B;` or `Pop();`
fn plain_statement(input: Tokens<'_>) -> Res<'_, Statement> {
    let mark = input.cx.mark();
    let (end, mut statement) = assignment_or_expression(input)?;
    let rest = match end.token.kind {
        Kind::Semicolon => end.advance(),
        // An unknown macro may bring its own `;`.
        _ if ends_in_macro(&statement) => end,
        _ => match mistaken_statement(input, end) {
            Some(meant) => {
                input.cx.roll_back(mark);
                return meant_statement(input, meant);
            }
            None => semicolon(end)?.0,
        },
    };
    if let Statement::Assignment(assignment) = &mut statement {
        assignment.span = rest.since(input);
    } else if let Statement::Expression(expression) = &mut statement {
        expression.span = rest.since(input);
    }
    Ok((rest, statement))
}

#[inline]
pub fn assignment_or_expression(input: Tokens<'_>) -> Res<'_, Statement> {
    let (rest, expression) = full_expression(input)?;
    if !rest.is(Kind::Equals) {
        return Ok((
            rest,
            Statement::Expression(ExprStatement { span: expression.span(), expression }),
        ));
    }
    let (rest, value) = full_expression(rest.advance())?;
    match &expression {
        Expr::Call(call) if call.arguments.len() == 1 => {
            input.cx.error(input.offset(), || parenthesized_index(input, call, &call.arguments[0]));
        }
        Expr::Call(_) | Expr::Literal(_) => {
            input.cx.error(input.offset(), || not_assignable(&expression))
        }
        _ => {}
    }
    Ok((
        rest,
        Statement::Assignment(Box::new(Assignment {
            span: rest.since(input),
            target: expression,
            value,
        })),
    ))
}

pub fn ends_in_macro(statement: &Statement) -> bool {
    match statement {
        Statement::Expression(ExprStatement { expression: Expr::Macro(_), .. }) => true,
        Statement::Expression(ExprStatement { expression: Expr::Unary(unary), .. }) => {
            unary.is_postfix && unary.operator.symbol.starts_with('`')
        }
        _ => false,
    }
}

/// `Begin:`
fn label(input: Tokens<'_>) -> Res<'_, Statement> {
    spanned(terminated(any_word, token(Kind::Colon)))
        .map(|(name, span)| Statement::Label(Label { span, name }))
        .parse_complete(input)
}

/// `const Cap = 9;`, or a declaration that cannot stand among statements.
fn declaration(input: Tokens<'_>) -> Res<'_, Statement> {
    let (rest, declaration) = nested(declarations::declaration)(input)?;
    check_place(input, &declaration, Place::Code);
    Ok((
        rest,
        Statement::Declaration(Box::new(LocalDeclaration {
            span: declaration.span(),
            declaration,
        })),
    ))
}

/// `return N;`, `goto 'Begin';`, `break;`
fn jump(input: Tokens<'_>, keyword: Keyword, kind: JumpKind) -> Res<'_, Statement> {
    let has_value = |next: Tokens<'_>| match kind {
        JumpKind::Return => !follows_bare_return(next),
        _ => kind == JumpKind::Goto,
    };
    spanned(delimited(leading(keyword), when(has_value, full_expression), semicolon))
        .map(|(value, span)| Statement::Jump(Jump { span, kind, value }))
        .parse_complete(input)
}

/// Also where the `;` is missing, and the next line is a statement of its own.
fn follows_bare_return(input: Tokens<'_>) -> bool {
    matches!(input.token.kind, Kind::Semicolon | Kind::CloseBrace | Kind::End)
        || starts_line_afresh(input)
        || (input.is_word() && input.starts_line() && input.advance().is(Kind::Equals))
}

/// `assert(C);`
fn assert(input: Tokens<'_>) -> Res<'_, Statement> {
    spanned(delimited(leading(Keyword::Assert), full_expression, semicolon))
        .map(|(condition, span)| Statement::Assert(Assert { span, condition }))
        .parse_complete(input)
}
