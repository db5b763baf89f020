//! The class header.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, peek, value};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::docs::{Outside, documented};
use super::modifiers::modifier;
use super::names::{class_reference, parent};
use crate::ast::{ClassHeader, Modifier};
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::{
    Res, Tokens, checked, expect, fail, keyword, lookahead, name, spanned, word,
};
use crate::parse::recover::{forgive, habits, semicolon};
use crate::parse::validate::generations;
use crate::parse::wording::Part;

/// `class Lid extends Part within Crate config(Game);` or `interface Openable;`
pub fn header(input: Tokens<'_>) -> Res<'_, ClassHeader> {
    let is_interface =
        alt((value(false, keyword(Keyword::Class)), value(true, keyword(Keyword::Interface))));
    let name =
        expect(Part::ClassName, preceded(not(keyword(Keyword::Extends)), name(Part::ClassName)));
    let parts = (is_interface, name, parent, many0(alt((related_class, class_modifier))));
    let header = documented(terminated(parts, (forgive(habits::class_braces), semicolon))).map(
        |((is_interface, name, extends, modifiers), Outside { span, doc, .. })| ClassHeader {
            span,
            doc,
            is_interface,
            name,
            extends,
            modifiers,
        },
    );
    checked(header, generations::header).parse(input)
}

/// `config(Game)`: any word, unless it starts the next declaration.
fn class_modifier(input: Tokens<'_>) -> Res<'_, Modifier> {
    match input.is_word()
        && !input.keyword().is_builtin_type()
        && lookahead::declaration(input).is_none()
    {
        true => cut(modifier(Some(Role::Class))).parse(input),
        false => fail(input, Part::Other),
    }
}

/// `within Crate`, or Unreal 227's second `extends FHook`.
fn related_class(input: Tokens<'_>) -> Res<'_, Modifier> {
    let start = alt((keyword(Keyword::Within), keyword(Keyword::Extends)));
    spanned(preceded(peek(start), (word, cut(class_reference))))
        .map(|((name, class), span)| Modifier { span, name, arguments: vec![class], cpp: None })
        .parse(input)
}
