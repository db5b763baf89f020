//! A declaration or statement whose keyword is missing or misspelt.

use nom::Parser;

use crate::ast::{Declaration, Statement};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::grammar::declarations::declaration_of;
use crate::parse::grammar::statements::statement_of;
use crate::parse::grammar::variables::local_without_keyword;
use crate::parse::grammar::{functions, types, variables};
use crate::parse::kit::lookahead::{self, MOST_MODIFIERS, after_known_modifiers, misspelling_of};
use crate::parse::kit::{Expected, Miss, Res, Tokens, fail, speculate};
use crate::source::Span;

/// A declaration whose keyword is missing or misspelt.
#[cold]
pub fn mistaken_declaration(input: Tokens<'_>) -> Res<'_, Declaration> {
    use Keyword::*;
    const FIRST: &[Keyword] = &[
        Var,
        Const,
        Enum,
        Struct,
        Class,
        Interface,
        Ignores,
        Replication,
        DefaultProperties,
        StructDefaultProperties,
        CppText,
        StructCppText,
        Function,
        Event,
        Delegate,
        Operator,
        State,
    ];
    let unknown = fail(input, Expected::Item("a declaration"));
    if !input.cx.may_guess() || input.cx.has_error_from(input.offset()) {
        return unknown;
    }
    let head = after_known_modifiers(input);
    let has_modifiers = head.offset() > input.offset();
    let meant = misspelling_of(
        head,
        if has_modifiers { &[Function, Event, Delegate, Operator, State] } else { FIRST },
    );
    let is_variable = starts_variable(input)
        && !(meant == Some(Const) && head.advance().following_byte() == b'=');
    if is_variable
        && meant != Some(Ignores)
        && meant != Some(Class)
        && !(meant == Some(Var) && lookahead::type_and_name(head.advance()))
    {
        input.cx.error(input.offset(), || missing_keyword(input, "var", "a member variable"));
        return variables::var_from(input, input)
            .map(|(rest, var)| (rest, Declaration::Var(Box::new(var))));
    }
    if let Some(keyword) = meant {
        let mark = input.cx.mark();
        match declaration_of(input, head, keyword) {
            Ok(found) => return Ok(found),
            Err(error) => input.cx.discard(mark, input.offset(), Miss::of(error, input).after),
        }
    }
    let name = speculate(head, types::ty).filter(|name| name.is_word() && !name.starts_line());
    let has_body = || {
        head.onward()
            .take(256)
            .find(|next| next.is(Kind::CloseParen))
            .is_some_and(|closer| closer.following_byte() == b'{')
    };
    let is_function = name.unwrap_or(head).following_byte() == b'('
        && (name.is_some() || has_modifiers || has_body());
    if is_function && lookahead::statement(head).is_none() {
        input.cx.error(input.offset(), || match head.text().eq_ignore_ascii_case("void") {
            true => missing_keyword(head, "function", "a function")
                .fix("Write `function`", [(head.span(), "function")]),
            false => missing_keyword(head, "function", "a function"),
        });
        return functions::function(head, Option::None)
            .map(|function| Declaration::Function(Box::new(function)))
            .parse_complete(input);
    }
    unknown
}

/// Whether `int X;` or `private Actor A = …` starts here, on one line.
pub fn starts_variable(input: Tokens<'_>) -> bool {
    let ty = input.onward().take(MOST_MODIFIERS).find(|word| !word.token.word.modifies(Role::Var));
    let is_inline = |ty: &Tokens<'_>| matches!(ty.keyword(), Keyword::Enum | Keyword::Struct);
    let after_type =
        ty.filter(|ty| !is_inline(ty) && lookahead::statement(*ty).is_none()).and_then(|ty| {
            let rest = speculate(ty, types::ty)?;
            let is_sized = ty.keyword().is_builtin_type() && rest.is(Kind::OpenBracket);
            if is_sized {
                rest.onward().take(3).find(|next| next.is(Kind::CloseBracket)).map(Tokens::advance)
            } else {
                Some(rest)
            }
        });
    after_type.is_some_and(|name| {
        name.is(Kind::Word)
            && !name.starts_line()
            && matches!(name.following_byte(), b';' | b',' | b'[' | b'=')
    })
}

fn missing_keyword(input: Tokens<'_>, keyword: &str, what: &str) -> Finding {
    let finding = Finding::new(
        Code::MissingKeyword,
        input.span(),
        format!("{what} is declared with `{keyword}`"),
    )
    .label(format!("expected `{keyword}` before this"))
    .help("a type and a name alone declare nothing");
    // A word that is not surely a type may be a stray one.
    match input.keyword().is_builtin_type()
        || matches!(input.keyword(), Keyword::Array | Keyword::Class)
    {
        true => finding.fix(
            "Insert the keyword",
            [(Span::at(input.span().start), format!("{keyword} ").as_str())],
        ),
        false => finding,
    }
}

/// For a statement that stopped short at `end`: the keyword that it nearly has, or `Other` for a
/// declaration that lacks its `local`.
#[cold]
pub fn mistaken_statement(input: Tokens<'_>, end: Tokens<'_>) -> Option<Keyword> {
    use Keyword::*;
    if !input.cx.may_guess() || input.cx.has_error_from(input.offset()) {
        return Option::None;
    }
    if input.keyword() == Default && end.previous_end == input.token.span.end {
        return Some(Default);
    }
    let goes_on =
        !end.starts_line() || end.is(Kind::OpenBrace) || end.indentation() > input.indentation();
    let is_one_word = end.previous_end == input.token.span.end;
    let candidates: &[Keyword] = match input.following_byte() {
        b'(' if goes_on && end.is(Kind::OpenBrace) => &[If, While, Switch],
        b'(' if goes_on && end.is_word() => &[If, While],
        _ if is_one_word && goes_on => &[Local, Return, Else, Foreach, Case, Do, Goto],
        _ => &[],
    };
    let meant = misspelling_of(input, candidates);
    let is_variable = starts_variable(input) && !matches!(meant, Some(Return | Else | Goto));
    if is_variable { Some(Other) } else { meant }
}

pub fn meant_statement(input: Tokens<'_>, meant: Keyword) -> Res<'_, Statement> {
    if meant != Keyword::Other {
        return statement_of(input, meant);
    }
    input.cx.error(input.offset(), || missing_keyword(input, "local", "a function's variable"));
    let has_value = input
        .onward()
        .take(64)
        .find(|next| matches!(next.token.kind, Kind::Equals | Kind::Semicolon));
    input.cx.stay_quiet_through(has_value.map_or(0, Tokens::offset));
    local_without_keyword.map(|local| Statement::Local(Box::new(local))).parse_complete(input)
}
