//! Modifiers. Licensees add their own, so a word's place decides that it is one, not a list.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::separated_list1;

use super::expressions::full_expression;
use super::text::{cpp_in_brackets, macro_call};
use crate::ast::{Ident, Modifier, Name};
use crate::diagnostic::{Code, Finding, nearest, quoted};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::lookahead::{
    self, MOST_MODIFIERS, after_modifier, starts_line_with_declaration, type_and_name,
};
use crate::parse::kit::{
    Expected, Res, Tokens, any_word, fail, parenthesized, spanned, token, when,
};

/// As many modifiers as `is_modifier` sees. A word that is not known for the role is a warning.
#[inline]
pub fn modifiers<'a>(
    role: Option<Role>,
    is_modifier: impl Fn(Tokens<'a>) -> bool,
) -> impl Fn(Tokens<'a>) -> Res<'a, Vec<Modifier>> {
    move |mut input| {
        let mut found = Vec::new();
        while input.is_word() && is_modifier(input) {
            if let Some(role) =
                role.filter(|&role| input.is(Kind::Word) && !input.token.word.modifies(role))
                && input.cx.is_reporting(Code::UnknownModifier)
            {
                input.cx.report(unknown_modifier(input, role));
            }
            let (rest, modifier) = modifier(input, role)?;
            found.reserve_exact(usize::from(found.is_empty()) * 2);
            found.push(modifier);
            input = rest;
        }
        Ok((input, found))
    }
}

/// `transient`, `config(Game)`, `hidecategories(A, B)`, `public{private}`, `inherits(FHook)`
fn modifier(input: Tokens<'_>, role: Option<Role>) -> Res<'_, Modifier> {
    if input.is(Kind::Macro) {
        let (rest, call) = macro_call(input)?;
        let name = Ident { span: call.span, text: Name::new(&call.text) };
        return Ok((rest, Modifier { span: call.span, name, arguments: Vec::new(), cpp: None }));
    }
    let is_cpp = |next: Tokens<'_>| match next.token.kind {
        Kind::OpenParen => input.keyword() == Keyword::Inherits,
        Kind::OpenBrace => matches!(role, Some(Role::Var | Role::Function)),
        _ => false,
    };
    let has_arguments = |next: Tokens<'_>| next.is(Kind::OpenParen) && !is_cpp(next);
    spanned((any_word, when(has_arguments, arguments), when(is_cpp, cpp_in_brackets)))
        .map(|((name, arguments, cpp), span)| Modifier {
            span,
            name,
            arguments: arguments.unwrap_or_default(),
            cpp,
        })
        .parse_complete(input)
}

/// `(Movement, Collision)`
fn arguments(input: Tokens<'_>) -> Res<'_, Vec<crate::ast::Expr>> {
    parenthesized(|inside| {
        let list = separated_list1(token(Kind::Comma), cut(full_expression));
        let is_filled =
            |next: Tokens<'_>| !matches!(next.token.kind, Kind::CloseParen | Kind::Semicolon);
        let (rest, arguments) = when(is_filled, list)(inside)?;
        match rest.is(Kind::Word) && matches!(rest.following_byte(), b',' | b')') {
            true => fail(rest, Expected::Token(Kind::Comma)),
            false => Ok((rest, arguments.unwrap_or_default())),
        }
    })(input)
}

/// The modifiers of a variable or parameter: the words before the last two, which are its type and name.
pub fn words_before_type<'a>(role: Role) -> impl Fn(Tokens<'a>) -> Res<'a, Vec<Modifier>> {
    modifiers(Some(role), move |input| match input.token.word.modifies(role) {
        true => is_known_before_type(input),
        false if role == Role::Parameter => {
            is_unknown_before_type(input) && is_whole_parameter(input.advance())
        }
        false => is_unknown_before_type(input),
    })
}

/// Only the words that are known for variables, as in a `local` or between `array<` and `>`.
pub fn known_words_before_type(input: Tokens<'_>) -> Res<'_, Vec<Modifier>> {
    modifiers(None, |input| input.token.word.modifies(Role::Var) && is_known_before_type(input))(
        input,
    )
}

/// In `var Input Config;` the known word is the type, since only a name follows it.
#[inline]
fn is_known_before_type(input: Tokens<'_>) -> bool {
    if !input.is_before_word() {
        return matches!(input.following_byte(), b'(' | b'{');
    }
    let next = input.advance();
    type_and_name(next)
        || matches!(next.keyword(), Keyword::Int | Keyword::Float | Keyword::Bool | Keyword::Byte)
        || next.following_byte() == b'>'
        || (next.token.word.modifies(Role::Var)
            && matches!(next.following_byte(), b'(' | b'{')
            && after_modifier(next).is_word())
}

/// A built-in type or a declaration keyword is never a modifier.
#[inline]
pub fn is_unknown_before_type(input: Tokens<'_>) -> bool {
    let keyword = input.keyword();
    if keyword.is_builtin_type()
        || matches!(keyword, Keyword::Enum | Keyword::Struct | Keyword::Class | Keyword::Map)
        || input.is_before_word_and(b";,)")
    {
        return false;
    }
    let next = match input.following_byte() {
        b'(' if input.is(Kind::Macro) => {
            return macro_call(input).is_ok_and(|(rest, _)| type_and_name(rest));
        }
        b'(' => after_modifier(input),
        _ if input.is_before_word() => input.advance(),
        _ => return false,
    };
    type_and_name(next)
        && !starts_line_with_declaration(next)
        && lookahead::declaration_keyword(input).is_none()
}

/// `(Actor A Actor B)` lacks a comma; it does not have two unknown modifiers.
fn is_whole_parameter(input: Tokens<'_>) -> bool {
    let mut words = input.onward().take(MOST_MODIFIERS).skip_while(|word| {
        word.token.word.modifies(Role::Parameter) && is_known_before_type(*word)
    });
    words.next().is_some_and(|ty| !ty.is_before_word() || !ty.advance().is_before_word())
}

/// The modifiers of a struct or enum: all words but the last.
pub fn words_before_name<'a>(role: Option<Role>) -> impl Fn(Tokens<'a>) -> Res<'a, Vec<Modifier>> {
    modifiers(role, |input| {
        input.is_before_word() && {
            let next = input.advance();
            let is_misspelt_extends = || {
                lookahead::misspelling_of(next, &[Keyword::Extends]).is_some()
                    && next.is_before_word()
            };
            let is_after_name =
                matches!(next.keyword(), Keyword::Extends | Keyword::Expands | Keyword::Var);
            !is_after_name
                && !is_misspelt_extends()
                && next.following_byte() != b','
                && !starts_line_with_declaration(next)
        }
    })
}

#[cold]
fn unknown_modifier(word: Tokens<'_>, role: Role) -> Finding {
    let other_reading = match role {
        Role::Class => "if it is the parent, `extends` is missing; ",
        Role::Var | Role::Parameter => "if it is a type, a `,` is missing between the names; ",
        _ => "",
    };
    Finding::new(
        Code::UnknownModifier,
        word.span(),
        format!("unknown {} modifier {}", role.noun(), quoted(word.text())),
    )
    .label("read as a modifier")
    .help(format!("{other_reading}if your game's compiler has it, allow this code"))
    .suggest(nearest(word.text(), role.modifiers().iter().copied()))
}
