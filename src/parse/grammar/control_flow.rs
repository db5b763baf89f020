//! `if`, loops and `switch`.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::expressions::{before_colon, full_expression};
use super::operands::iterator;
use super::statements::{any_statement, assignment_or_expression, block};
use super::text::macro_call;
use crate::ast::{
    Block, Branch, Case, DoUntil, Empty, Expr, For, Foreach, If, Statement, Switch, While,
};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::regions::balanced;
use crate::lex::words::Keyword;
use crate::parse::kit::lookahead::{self, ends_code, misspelling_of};
use crate::parse::kit::{
    Expected, Res, Tokens, fail, leading, parenthesized, spanned, token, when,
};
use crate::parse::recover::braces::{close, items_of};
use crate::parse::recover::habits::{
    bare_condition, do_while, end_of_clause, is_joined_else_if, loop_variable_type, stray_then,
};
use crate::parse::recover::openers::{report_lost_opener, takes_spare_closer};
use crate::parse::recover::report::or_invalid;
use crate::parse::recover::skip::skip_header;

/// `(C)`. A slip inside costs the condition, not the statement.
pub fn condition(input: Tokens<'_>) -> Res<'_, Expr> {
    Ok(or_invalid(enclosed_condition, skip_header, Expr::Invalid)(input))
}

fn enclosed_condition(input: Tokens<'_>) -> Res<'_, Expr> {
    // An unknown macro may bring its own parentheses.
    if input.is(Kind::Macro) {
        return macro_call.map(Expr::Macro).parse_complete(input);
    }
    let found = parenthesized(full_expression)(input);
    match &found {
        Ok((rest, _)) if !rest.is(Kind::Operator) => found,
        Err(_) if input.is(Kind::OpenParen) => found,
        _ => bare_condition(input).map_or(found, Ok),
    }
}

/// What an `if` or a loop runs. Shipped code leaves it out before a `}`.
fn substatement(input: Tokens<'_>) -> Res<'_, Statement> {
    if takes_spare_closer(input) {
        return spare_block(input);
    }
    if !matches!(input.token.kind, Kind::CloseBrace | Kind::End) && !ends_code(input) {
        return Ok(any_statement(input));
    }
    if input.is(Kind::End) {
        return fail(input, Expected::Part("a statement"));
    }
    if !input.cx.has_error_from(input.previous_end.saturating_sub(1)) {
        let finding = Finding::new(
            Code::MissingStatement,
            input.after_previous(),
            "nothing follows for this to run",
        )
        .label("expected a statement");
        input.cx.report(finding.help("add the statement, or remove what leads up to it"));
    }
    Ok((input, Statement::Empty(Empty { span: input.after_previous() })))
}

/// The block that the spare `}` ends. Nothing inside it may take that `}` too.
#[cold]
fn spare_block(input: Tokens<'_>) -> Res<'_, Statement> {
    report_lost_opener(input, input.resume(input.cx.spare_closer.take().unwrap_or(input.offset())));
    let (rest, statements) = items_of(input, input, any_statement, ends_code);
    let rest = close(input, rest);
    Ok((rest, Statement::Block(Block { span: rest.since(input), statements, is_skipped: false })))
}

/// `if (A) … else if (B) … else …`, read in a loop so that a long chain is not deep.
pub fn if_chain(start: Tokens<'_>) -> Res<'_, Statement> {
    let (mut input, mut keyword, mut branches) = (start, Keyword::If, Vec::with_capacity(1));
    let (rest, otherwise) = loop {
        let (rest, ((condition, body), span)) = spanned(preceded(
            leading(keyword),
            (terminated(condition, stray_then), substatement),
        ))(input)?;
        branches.push(Branch { span, condition, body });
        if lookahead::statement(rest) == Some(Keyword::Else) {
            input = rest.advance();
            if lookahead::statement(input) != Some(Keyword::If) {
                break substatement.map(|last| Some(Box::new(last))).parse_complete(input)?;
            }
        } else if is_joined_else_if(rest) {
            input = rest;
        } else {
            break (rest, None);
        }
        keyword = input.keyword();
    };
    Ok((rest, Statement::If(If { span: rest.since(start), branches, otherwise })))
}

/// An `else` that no `if` took, or a misspelt one. Its statement is still read.
pub fn orphan_else(input: Tokens<'_>) -> Res<'_, Statement> {
    let (rest, ()) = leading(Keyword::Else)(input)?;
    input.cx.error(input.offset(), || {
        Finding::new(Code::UnexpectedToken, input.span(), "this `else` follows no `if`")
            .label("no `if` ends just before this")
            .help("several statements after an `if` need braces, and no `;` may follow the `}`")
    });
    substatement(rest)
}

/// `while (C) …`
pub fn while_loop(input: Tokens<'_>) -> Res<'_, Statement> {
    spanned(preceded(leading(Keyword::While), (condition, substatement)))
        .map(|((condition, body), span)| {
            Statement::While(Box::new(While { span, condition, body }))
        })
        .parse_complete(input)
}

/// `do … until (C);`. The `;` is optional, and shipped code has a `do` with no `until`.
pub fn do_loop(input: Tokens<'_>) -> Res<'_, Statement> {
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
        Some(keyword) => {
            delimited(leading(keyword), condition.map(Some), opt(token(Kind::Semicolon)))
                .parse_complete(end)?
        }
        None => {
            let finding =
                Finding::new(Code::MissingUntil, input.span(), "this `do` has no `until`")
                    .label("nothing says when it ends");
            input.cx.report(finding.help("add `until (condition);` after the block"));
            (end, None)
        }
    };
    Ok((rest, Statement::DoUntil(Box::new(DoUntil { span: rest.since(input), body, condition }))))
}

/// `for (I = 0; I < N; I++) …`
pub fn for_loop<'a>(input: Tokens<'a>) -> Res<'a, Statement> {
    let steps = |end: Kind| {
        let list =
            separated_list1(token(Kind::Comma), nom::combinator::cut(assignment_or_expression));
        when(move |next: Tokens<'_>| !next.is(end), list).map(Option::unwrap_or_default)
    };
    let test = when(|next: Tokens<'_>| !next.is(Kind::Semicolon), full_expression);
    let clauses = (
        delimited(loop_variable_type, steps(Kind::Semicolon), end_of_clause),
        terminated(test, end_of_clause),
        steps(Kind::CloseParen),
    );
    let mut clauses = parenthesized(clauses);
    let header = |header: Tokens<'a>| match header.token.kind {
        Kind::Macro => {
            condition.map(|call| (Vec::new(), Some(call), Vec::new())).parse_complete(header)
        }
        _ => clauses(header),
    };
    let mut clauses = or_invalid(header, skip_header, |invalid| {
        (Vec::new(), Some(Expr::Invalid(invalid)), Vec::new())
    });
    spanned(preceded(leading(Keyword::For), (|header| Ok(clauses(header)), substatement)))
        .map(|(((init, condition, step), body), span)| {
            Statement::For(Box::new(For { span, init, condition, step, body }))
        })
        .parse_complete(input)
}

/// `foreach Owner.AllActors(class'Lamp', L) …`
pub fn foreach_loop(input: Tokens<'_>) -> Res<'_, Statement> {
    let mut iterator = or_invalid(iterator, skip_header, Expr::Invalid);
    spanned(preceded(leading(Keyword::Foreach), (|call| Ok(iterator(call)), substatement)))
        .map(|((iterator, body), span)| {
            Statement::Foreach(Box::new(Foreach { span, iterator, body }))
        })
        .parse_complete(input)
}

/// `switch (V) { … }`
pub fn switch(input: Tokens<'_>) -> Res<'_, Statement> {
    let subject = |next| match Tokens::is(next, Kind::OpenParen) || next.is(Kind::Macro) {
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

/// `Switch(Map);` calls a function of that name.
pub fn is_call_statement(input: Tokens<'_>) -> bool {
    let next = input.advance();
    let line = &next.bytes()[..next.bytes().len().min(1024)];
    balanced(b'(', b')')(line).is_ok_and(|(rest, _)| rest.trim_ascii_start().starts_with(b";"))
}

/// `case 1:`, `default:`
pub fn case(input: Tokens<'_>, keyword: Keyword) -> Res<'_, Statement> {
    spanned(delimited(
        leading(keyword),
        when(|_| keyword == Keyword::Case, before_colon(full_expression)),
        token(Kind::Colon),
    ))
    .map(|(value, span)| Statement::Case(Case { span, value }))
    .parse_complete(input)
}
