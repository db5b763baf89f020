//! The entry points. They run the same rules as whole files do, and leftover text is an error.

use nom::Parser;

use super::declarations::class_members;
use super::{defaults, enums, expressions, literals, statements, types, variables};
use crate::ast::{Declaration, DefaultsEntry, Enum, Expr, File, Literal, Statement, Type, Var};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::kit::{Expected, Miss, Reads, Res, Tokens, fail};
use crate::parse::recover::report::{report, report_missing};
use crate::source::Span;

pub fn file(input: Tokens<'_>) -> File {
    let declarations = class_members(input);
    let may_precede_header = |declaration: &&Declaration| {
        matches!(declaration, Declaration::Directive(_) | Declaration::Empty(_))
    };
    let first = declarations.iter().find(|declaration| !may_precede_header(declaration));
    let has_header =
        declarations.iter().any(|declaration| matches!(declaration, Declaration::Class(_)));
    if !has_header && !matches!(first, Some(Declaration::Invalid(_) | Declaration::Macro(_))) {
        let span = Span::at(first.map_or(0, |declaration| declaration.span().start));
        let finding = Finding::new(Code::MissingClassHeader, span, "the file has no class header")
            .label("expected `class`");
        input.cx.report(finding.help("start the file with `class Name extends Parent;`"));
    }
    File {
        span: Span::new(0, input.cx.span(Span::at(input.cx.text.len() as u32)).end),
        declarations,
    }
}

pub fn declarations(input: Tokens<'_>) -> Vec<Declaration> {
    class_members(input)
}

pub fn enumeration(input: Tokens<'_>) -> Option<Enum> {
    whole(input, starting_with(Keyword::Enum, "`enum`", enums::standalone_enum))
}

pub fn variable(input: Tokens<'_>) -> Option<Var> {
    whole(input, starting_with(Keyword::Var, "`var`", variables::var))
}

pub fn ty(input: Tokens<'_>) -> Option<Type> {
    whole(input, types::ty)
}

pub fn literal(input: Tokens<'_>) -> Option<Literal> {
    whole(input, literals::lone_literal)
}

pub fn expression(input: Tokens<'_>) -> Option<Expr> {
    whole(input, expressions::full_expression)
}

pub fn statements(mut input: Tokens<'_>) -> Vec<Statement> {
    let mut found = Vec::new();
    while !input.is(Kind::End) {
        let (rest, statement) = statements::any_statement(input);
        found.push(statement);
        input = rest;
    }
    crate::parse::validate::placement::check_locals_come_first(input.cx, &found);
    found
}

pub fn defaults(input: Tokens<'_>) -> Vec<DefaultsEntry> {
    match input.keyword() {
        Keyword::DefaultProperties | Keyword::StructDefaultProperties => {
            let block =
                whole(input, defaults::defaults(input.keyword()).map(|block| block.entries));
            block.unwrap_or_default()
        }
        _ => defaults::lone_entries(input),
    }
}

fn starting_with<'a, T>(
    keyword: Keyword,
    what: &'static str,
    rule: fn(Tokens<'a>) -> Res<'a, T>,
) -> impl Fn(Tokens<'a>) -> Res<'a, T> {
    move |input| {
        if input.keyword() == keyword { rule(input) } else { fail(input, Expected::Item(what)) }
    }
}

fn whole<'a, T>(input: Tokens<'a>, mut rule: impl Reads<'a, T>) -> Option<T> {
    let mark = input.cx.mark();
    match rule.parse_complete(input) {
        Ok((rest, found)) => {
            if !rest.is(Kind::End) {
                report_missing(rest, Expected::Item("nothing more"));
            }
            Some(found)
        }
        Err(error) => {
            if input.cx.mark().errors == mark.errors {
                report(input, Miss::of(error, input));
            }
            None
        }
    }
}
