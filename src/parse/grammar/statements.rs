//! Statements and function bodies.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::declarations::{self, Place, check_place, missing_keyword, starts_variable};
use super::expressions::{before_colon, full_expression};
use super::operands::{iterator, starts_operand};
use super::variables::{local, local_without_keyword};
use crate::ast::*;
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::regions::balanced;
use crate::lex::words::Keyword;
use crate::parse::kit::braces::{block_of, close, items_of, repaired, unread};
use crate::parse::kit::lookahead::{self, ends_code, misspelling_of, starts_line_afresh};
use crate::parse::kit::recover::{or_invalid, semicolon};
use crate::parse::kit::skip::{skip_header, skip_statement};
use crate::parse::kit::{
    Context, Expected, Res, Tokens, any_word, fail, leading, nested, parenthesized, spanned, token, when,
};
use crate::source::Span;

/// A function's `{ … }`.
pub(super) fn body(input: Tokens<'_>) -> Res<'_, Block> {
    if input.cx.mode.skips_bodies {
        return spanned(unread(ends_code))
            .map(|(_, span)| Block { span, statements: Vec::new(), is_skipped: true })
            .parse_complete(input);
    }
    let (rest, block) = repaired(block, ends_code)(input)?;
    check_locals_come_first(input.cx, &block.statements);
    Ok((rest, block))
}

/// A function's code after a `{` that is missing.
pub(super) fn body_without_opener(input: Tokens<'_>) -> Res<'_, Block> {
    let (rest, statements) = items_of(input, input, any_statement, ends_code);
    let rest = close(input, rest);
    Ok((rest, Block { span: rest.since(input), statements, is_skipped: false }))
}

/// `{ … }`
fn block(input: Tokens<'_>) -> Res<'_, Block> {
    spanned(block_of(any_statement, ends_code))
        .map(|(statements, span)| Block { span, statements, is_skipped: false })
        .parse_complete(input)
}

/// A statement, or the text that should have been one.
pub(super) fn any_statement(input: Tokens<'_>) -> (Tokens<'_>, Statement) {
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

fn statement_of(input: Tokens<'_>, keyword: Keyword) -> Res<'_, Statement> {
    match keyword {
        Keyword::If => nested(if_chain)(input),
        Keyword::Local => local.map(|local| Statement::Local(Box::new(local))).parse_complete(input),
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

/// `Switch(Map);` calls a function of that name.
fn is_call_statement(input: Tokens<'_>) -> bool {
    let next = input.advance();
    let line = &next.bytes()[..next.bytes().len().min(1024)];
    balanced(b'(', b')')(line).is_ok_and(|(rest, _)| rest.trim_ascii_start().starts_with(b";"))
}

/// `A = B;` or `Pop();`
fn plain_statement(input: Tokens<'_>) -> Res<'_, Statement> {
    let mark = input.cx.mark();
    let (end, mut statement) = assignment_or_expression(input)?;
    let rest = match end.token.kind {
        Kind::Semicolon => end.advance(),
        // An unknown macro may bring its own `;`.
        _ if ends_in_macro(&statement) => end,
        _ => match mistaken(input, end) {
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

fn assignment_or_expression(input: Tokens<'_>) -> Res<'_, Statement> {
    let (rest, expression) = full_expression(input)?;
    if !rest.is(Kind::Equals) {
        return Ok((rest, Statement::Expression(ExprStatement { span: expression.span(), expression })));
    }
    let (rest, value) = full_expression(rest.advance())?;
    if let Expr::Call(call) = &expression
        && let [index] = call.arguments.as_slice()
    {
        input.cx.error(input.offset(), || parenthesized_index(input, call, index));
    }
    Ok((
        rest,
        Statement::Assignment(Box::new(Assignment { span: rest.since(input), target: expression, value })),
    ))
}

fn parenthesized_index(input: Tokens<'_>, call: &Call, index: &Expr) -> Finding {
    let span = Span::new(call.callee.span().end.min(index.span().start), call.span.end);
    let finding =
        Finding::new(Code::ParenthesizedIndex, span, "in code, an array element is written with `[ ]`")
            .label("this is a call, which cannot be assigned to")
            .help("round brackets index an array only in `defaultproperties`");
    let opener =
        input.onward().take(256).find(|next| next.is(Kind::OpenParen) && next.span().start >= span.start);
    match opener.filter(|_| span.end > span.start) {
        Some(opener) => finding
            .fix("Use square brackets", [(opener.span(), "["), (Span::new(span.end - 1, span.end), "]")]),
        None => finding,
    }
}

fn ends_in_macro(statement: &Statement) -> bool {
    match statement {
        Statement::Expression(ExprStatement { expression: Expr::Macro(_), .. }) => true,
        Statement::Expression(ExprStatement { expression: Expr::Unary(unary), .. }) => {
            unary.is_postfix && unary.operator.symbol.starts_with('`')
        }
        _ => false,
    }
}

/// For a statement that stopped short at `end`: the keyword that it nearly has, or `Other` for a
/// declaration that lacks its `local`.
#[cold]
fn mistaken(input: Tokens<'_>, end: Tokens<'_>) -> Option<Keyword> {
    use Keyword::*;
    if !input.cx.is_explaining() || input.cx.has_error_from(input.offset()) {
        return Option::None;
    }
    let goes_on = !end.starts_line() || end.is(Kind::OpenBrace) || end.indentation() > input.indentation();
    let is_one_word = end.previous_end == input.token.span.end;
    let candidates: &[Keyword] = match input.following_byte() {
        b'(' if goes_on => &[If, While, For, Switch],
        _ if is_one_word && goes_on => &[Local, Return, Else, Foreach, Case, Do, Goto],
        _ => &[],
    };
    let meant = misspelling_of(input, candidates);
    let is_variable = starts_variable(input) && !matches!(meant, Some(Return | Else | Goto));
    if is_variable { Some(Other) } else { meant }
}

fn meant_statement(input: Tokens<'_>, meant: Keyword) -> Res<'_, Statement> {
    if meant != Keyword::Other {
        return statement_of(input, meant);
    }
    input.cx.error(input.offset(), || missing_keyword(input, "local", "a function's variable"));
    let has_value =
        input.onward().take(64).find(|next| matches!(next.token.kind, Kind::Equals | Kind::Semicolon));
    input.cx.stay_quiet_through(has_value.map_or(0, Tokens::offset));
    local_without_keyword.map(|local| Statement::Local(Box::new(local))).parse_complete(input)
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
    Ok((rest, Statement::Declaration(Box::new(LocalDeclaration { span: declaration.span(), declaration }))))
}

/// `return N;`, `goto 'Begin';`, `break;`
fn jump(input: Tokens<'_>, keyword: Keyword, kind: JumpKind) -> Res<'_, Statement> {
    let has_value = |next: Tokens<'_>| match kind {
        JumpKind::Return => {
            !matches!(next.token.kind, Kind::Semicolon | Kind::CloseBrace | Kind::End)
                && !starts_line_afresh(next)
                && !(next.starts_line() && next.is_word() && next.advance().is(Kind::Equals))
        }
        _ => kind == JumpKind::Goto,
    };
    spanned(delimited(leading(keyword), when(has_value, full_expression), semicolon))
        .map(|(value, span)| Statement::Jump(Jump { span, kind, value }))
        .parse_complete(input)
}

/// `assert(C);`
fn assert(input: Tokens<'_>) -> Res<'_, Statement> {
    spanned(delimited(leading(Keyword::Assert), full_expression, semicolon))
        .map(|(condition, span)| Statement::Assert(Assert { span, condition }))
        .parse_complete(input)
}

/// `(C)`. A slip inside costs the condition, not the statement.
pub(super) fn condition(input: Tokens<'_>) -> Res<'_, Expr> {
    Ok(or_invalid(parenthesized(full_expression), skip_header, Expr::Invalid)(input))
}

/// What an `if` or a loop runs. Shipped code leaves it out before a `}`.
fn substatement(input: Tokens<'_>) -> Res<'_, Statement> {
    if !matches!(input.token.kind, Kind::CloseBrace | Kind::End) && !ends_code(input) {
        return Ok(any_statement(input));
    }
    if input.is(Kind::End) {
        return fail(input, Expected::Part("a statement"));
    }
    if !input.cx.has_error_from(input.previous_end.saturating_sub(1)) {
        let finding = Finding::new(Code::MissingStatement, input.gap(), "nothing follows for this to run")
            .label("expected a statement");
        input.cx.report(finding.help("add the statement, or remove what leads up to it"));
    }
    Ok((input, Statement::Empty(Empty { span: input.gap() })))
}

/// `if (A) … else if (B) … else …`, read in a loop so that a long chain is not deep.
fn if_chain(start: Tokens<'_>) -> Res<'_, Statement> {
    let (mut input, mut branches) = (start, Vec::with_capacity(1));
    let (rest, otherwise) = loop {
        let (rest, ((condition, body), span)) =
            spanned(preceded(leading(Keyword::If), (condition, substatement)))(input)?;
        branches.push(Branch { span, condition, body });
        if lookahead::statement(rest) != Some(Keyword::Else) {
            break (rest, None);
        }
        input = rest.advance();
        if lookahead::statement(input) != Some(Keyword::If) {
            break substatement.map(|last| Some(Box::new(last))).parse_complete(input)?;
        }
    };
    Ok((rest, Statement::If(If { span: rest.since(start), branches, otherwise })))
}

/// An `else` that no `if` took, or a misspelt one. Its statement is still read.
fn orphan_else(input: Tokens<'_>) -> Res<'_, Statement> {
    let (rest, ()) = leading(Keyword::Else)(input)?;
    input.cx.error(input.offset(), || {
        Finding::new(Code::UnexpectedToken, input.span(), "this `else` follows no `if`")
            .label("no `if` ends just before this")
            .help("several statements after an `if` need braces, and no `;` may follow the `}`")
    });
    substatement(rest)
}

/// `while (C) …`
fn while_loop(input: Tokens<'_>) -> Res<'_, Statement> {
    spanned(preceded(leading(Keyword::While), (condition, substatement)))
        .map(|((condition, body), span)| Statement::While(Box::new(While { span, condition, body })))
        .parse_complete(input)
}

/// `do … until (C);`. The `;` is optional, and shipped code has a `do` with no `until`.
fn do_loop(input: Tokens<'_>) -> Res<'_, Statement> {
    let (end, body) = preceded(leading(Keyword::Do), substatement).parse_complete(input)?;
    let closing = match end.keyword() {
        Keyword::Until => Some(Keyword::Until),
        Keyword::While if is_call_statement(end) => {
            input.cx.error(end.offset(), || do_while(end));
            Some(Keyword::While)
        }
        _ => misspelling_of(end, &[Keyword::Until]).filter(|_| end.following_byte() == b'('),
    };
    let (rest, condition) = match closing {
        Some(keyword) => delimited(leading(keyword), condition.map(Some), opt(token(Kind::Semicolon)))
            .parse_complete(end)?,
        None => {
            let finding = Finding::new(Code::MissingUntil, input.span(), "this `do` has no `until`")
                .label("nothing says when it ends");
            input.cx.report(finding.help("add `until (condition);` after the block"));
            (end, None)
        }
    };
    Ok((rest, Statement::DoUntil(Box::new(DoUntil { span: rest.since(input), body, condition }))))
}

fn do_while(word: Tokens<'_>) -> Finding {
    let finding = Finding::new(Code::DoWhile, word.span(), "a `do` loop ends with `until`, not `while`")
        .label("expected `until`")
        .help("`until` stops when its condition is true, so negate the condition");
    let opener = word.advance();
    match balanced(b'(', b')')(opener.bytes()) {
        Ok((_, condition)) => {
            let end = word.cx.span(Span::at(opener.offset() + condition.len() as u32));
            finding.fix(
                "Write `until` with the opposite condition",
                [(word.span(), "until"), (opener.span(), "(!("), (end, ")")],
            )
        }
        Err(_) => finding,
    }
}

/// `for (I = 0; I < N; I++) …`
fn for_loop(input: Tokens<'_>) -> Res<'_, Statement> {
    let steps = |end: Kind| {
        let list = separated_list1(token(Kind::Comma), nom::combinator::cut(assignment_or_expression));
        when(move |next: Tokens<'_>| !next.is(end), list).map(Option::unwrap_or_default)
    };
    let test = when(|next: Tokens<'_>| !next.is(Kind::Semicolon), full_expression);
    let clauses = (
        terminated(steps(Kind::Semicolon), token(Kind::Semicolon)),
        terminated(test, token(Kind::Semicolon)),
        steps(Kind::CloseParen),
    );
    let mut clauses = or_invalid(parenthesized(clauses), skip_header, |invalid| {
        (Vec::new(), Some(Expr::Invalid(invalid)), Vec::new())
    });
    spanned(preceded(leading(Keyword::For), (|header| Ok(clauses(header)), substatement)))
        .map(|(((init, condition, step), body), span)| {
            Statement::For(Box::new(For { span, init, condition, step, body }))
        })
        .parse_complete(input)
}

/// `foreach Owner.AllActors(class'Lamp', L) …`
fn foreach_loop(input: Tokens<'_>) -> Res<'_, Statement> {
    let mut iterator = or_invalid(iterator, skip_header, Expr::Invalid);
    spanned(preceded(leading(Keyword::Foreach), (|call| Ok(iterator(call)), substatement)))
        .map(|((iterator, body), span)| Statement::Foreach(Box::new(Foreach { span, iterator, body })))
        .parse_complete(input)
}

/// `switch (V) { … }`
fn switch(input: Tokens<'_>) -> Res<'_, Statement> {
    let subject = |next| match Tokens::is(next, Kind::OpenParen) {
        true => condition(next),
        false => {
            input.cx.note_227_syntax(input.span(), "`switch` without parentheses needs Unreal 227");
            full_expression(next)
        }
    };
    spanned(preceded(leading(Keyword::Switch), (subject, block)))
        .map(|((subject, body), span)| Statement::Switch(Box::new(Switch { span, subject, body })))
        .parse_complete(input)
}

/// `case 1:`, `default:`
fn case(input: Tokens<'_>, keyword: Keyword) -> Res<'_, Statement> {
    spanned(delimited(
        leading(keyword),
        when(|_| keyword == Keyword::Case, before_colon(full_expression)),
        token(Kind::Colon),
    ))
    .map(|(value, span)| Statement::Case(Case { span, value }))
    .parse_complete(input)
}

pub(super) fn check_locals_come_first(cx: &Context<'_>, statements: &[Statement]) {
    let is_code = |statement: &&Statement| {
        !matches!(
            statement,
            Statement::Local(_) | Statement::Empty(_) | Statement::Declaration(_) | Statement::Invalid(_)
        ) && !ends_in_macro(statement)
    };
    let mut rest = statements.iter();
    if let (Some(first), Some(late)) =
        (rest.find(is_code), rest.find(|statement| matches!(statement, Statement::Local(_))))
    {
        let finding =
            Finding::new(Code::LateLocal, late.span(), "a `local` must come before the first statement")
                .label("too late");
        cx.report(
            finding.related(first.span(), "the first statement").help("move it up to the other locals"),
        );
    }
}
