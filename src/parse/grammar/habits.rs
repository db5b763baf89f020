//! A keyword that is missing or misspelt, and other languages' habits. These run only after a slip.

use nom::Parser;

use super::declarations::declaration_of;
use super::statements::statement_of;
use super::variables::local_without_keyword;
use super::{functions, types, variables};
use crate::ast::{Call, Declaration, Expr, Statement};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role, is_word_byte};
use crate::parse::kit::lookahead::{self, MOST_MODIFIERS, after_known_modifiers, misspelling_of};
use crate::parse::kit::{Expected, Res, Tokens, fail, rehearse};
use crate::source::Span;

/// A declaration whose keyword is missing or misspelt.
#[cold]
pub(super) fn mistaken_declaration(input: Tokens<'_>) -> Res<'_, Declaration> {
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
    if !input.cx.is_explaining() || input.cx.has_error_from(input.offset()) {
        return unknown;
    }
    let head = after_known_modifiers(input);
    let has_modifiers = head.offset() > input.offset();
    let meant = misspelling_of(
        head,
        if has_modifiers { &[Function, Event, Delegate, Operator, State] } else { FIRST },
    );
    let is_variable =
        starts_variable(input) && !(meant == Some(Const) && head.advance().following_byte() == b'=');
    if is_variable
        && meant != Some(Ignores)
        && meant != Some(Class)
        && !(meant == Some(Var) && lookahead::type_and_name(head.advance()))
    {
        input.cx.error(input.offset(), || missing_keyword(input, "var", "a member variable"));
        return variables::var_from(input, input).map(|(rest, var)| (rest, Declaration::Var(Box::new(var))));
    }
    if let Some(keyword) = meant {
        let mark = input.cx.mark();
        match declaration_of(input, head, keyword) {
            Ok(found) => return Ok(found),
            Err(_) => input.cx.roll_back(mark),
        }
    }
    let name = rehearse(head, types::ty).filter(|name| name.is_word() && !name.starts_line());
    let has_body = || {
        head.onward()
            .take(256)
            .find(|next| next.is(Kind::CloseParen))
            .is_some_and(|closer| closer.following_byte() == b'{')
    };
    let is_function =
        name.unwrap_or(head).following_byte() == b'(' && (name.is_some() || has_modifiers || has_body());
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
fn starts_variable(input: Tokens<'_>) -> bool {
    let ty = input.onward().take(MOST_MODIFIERS).find(|word| !word.token.word.modifies(Role::Var));
    let is_inline = |ty: &Tokens<'_>| matches!(ty.keyword(), Keyword::Enum | Keyword::Struct);
    let after_type = ty.filter(|ty| !is_inline(ty) && lookahead::statement(*ty).is_none()).and_then(|ty| {
        let rest = rehearse(ty, types::ty)?;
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
    let finding =
        Finding::new(Code::MissingKeyword, input.span(), format!("{what} is declared with `{keyword}`"))
            .label(format!("expected `{keyword}` before this"))
            .help("a type and a name alone declare nothing");
    // A word that is not surely a type may be a stray one.
    match input.keyword().is_builtin_type() || matches!(input.keyword(), Keyword::Array | Keyword::Class) {
        true => finding
            .fix("Insert the keyword", [(Span::at(input.span().start), format!("{keyword} ").as_str())]),
        false => finding,
    }
}

/// For a statement that stopped short at `end`: the keyword that it nearly has, or `Other` for a
/// declaration that lacks its `local`.
#[cold]
pub(super) fn mistaken_statement(input: Tokens<'_>, end: Tokens<'_>) -> Option<Keyword> {
    use Keyword::*;
    if !input.cx.is_explaining() || input.cx.has_error_from(input.offset()) {
        return Option::None;
    }
    let goes_on = !end.starts_line() || end.is(Kind::OpenBrace) || end.indentation() > input.indentation();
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

pub(super) fn meant_statement(input: Tokens<'_>, meant: Keyword) -> Res<'_, Statement> {
    if meant != Keyword::Other {
        return statement_of(input, meant);
    }
    input.cx.error(input.offset(), || missing_keyword(input, "local", "a function's variable"));
    let has_value =
        input.onward().take(64).find(|next| matches!(next.token.kind, Kind::Equals | Kind::Semicolon));
    input.cx.stay_quiet_through(has_value.map_or(0, Tokens::offset));
    local_without_keyword.map(|local| Statement::Local(Box::new(local))).parse_complete(input)
}

pub(super) fn parenthesized_index(input: Tokens<'_>, call: &Call, index: &Expr) -> Finding {
    let span = Span::new(call.callee.span().end.min(index.span().start), call.span.end);
    let finding =
        Finding::new(Code::ParenthesizedIndex, span, "in code, an array element is written with `[ ]`")
            .label("this is a call, which cannot be assigned to")
            .help("round brackets index an array only in `defaultproperties`");
    let opener =
        input.onward().take(256).find(|next| next.is(Kind::OpenParen) && next.span().start >= span.start);
    match opener.filter(|_| {
        span.end > span.start
            && call.name().is_some_and(|name| is_declared_as_array(input.cx.text, &name.text))
    }) {
        Some(opener) => finding
            .fix("Use square brackets", [(opener.span(), "["), (Span::new(span.end - 1, span.end), "]")]),
        None => finding,
    }
}

/// Whether the file shows that a name is an array's, and not a function's or a type's.
fn is_declared_as_array(text: &str, name: &str) -> bool {
    let text = &text.as_bytes()[..text.len().min(1 << 20)];
    memchr::memmem::find_iter(text, name).take(64).any(|at| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let follows_type =
            before.trim_ascii_end().ends_with(b">") && matches!(after, [b';' | b',' | b')', ..]);
        !before.last().copied().is_some_and(is_word_byte) && (after.starts_with(b"[") || follows_type)
    })
}

/// `elseif` or `elif`, which is read as the two words.
pub(super) fn is_joined_else_if(input: Tokens<'_>) -> bool {
    let is_joined = input.is(Kind::Word)
        && ["elseif", "elsif", "elif"].iter().any(|word| input.text().eq_ignore_ascii_case(word))
        && input.following_byte() == b'(';
    if is_joined {
        input.cx.error(input.offset(), || {
            Finding::new(Code::MisspelledKeyword, input.span(), "`else if` is two words")
                .label("read as `else if`")
                .suggest(Some("else if"))
                .fix("Write `else if`", [(input.span(), "else if")])
        });
    }
    is_joined
}

/// The `int` of `for (int I = 0; …)`. Gives the text after the type.
pub(super) fn loop_variable_type(input: Tokens<'_>) -> Res<'_, ()> {
    if !input.is_before_word() || !starts_variable(input) {
        return Ok((input, ()));
    }
    input.cx.error(input.offset(), || {
        Finding::new(Code::MissingKeyword, input.span(), "a `for` loop cannot declare its variable")
            .label("remove the type")
            .help("declare it with `local` at the top of the function")
    });
    types::ty.map(drop).parse_complete(input)
}

pub(super) fn not_assignable(target: &Expr) -> Finding {
    Finding::new(Code::UnexpectedToken, target.span(), "this cannot be assigned to")
        .label("expected a variable")
        .help("only a variable, a member or an array element can stand before `=`")
}
