//! The class header.

use nom::Parser;
use nom::combinator::success;
use nom::sequence::{preceded, terminated};

use super::modifiers::modifiers;
use super::operands::dotted_name;
use super::text::doc;
use super::types::path;
use crate::ast::{ClassHeader, Ident, Modifier, Path};
use crate::diagnostic::{Code, Finding};
use crate::lex::words::{Keyword, Role};
use crate::parse::Sign;
use crate::parse::kit::lookahead::{self, misspelling_of};
use crate::parse::kit::{
    Expected, Res, Since, Tokens, any_word, fail, leading, name, spanned, when,
};
use crate::parse::recover::habits::{end_of_header, is_foreign_extends};

/// `class Lid extends Part within Crate config(Game);` or `interface Openable;`
pub fn header<'a>(keyword: Keyword) -> impl Fn(Tokens<'a>) -> Res<'a, ClassHeader> {
    move |input| {
        let is_interface = keyword == Keyword::Interface;
        let parts = preceded(leading(keyword), (class_name, extends, class_modifiers));
        let (rest, ((doc, (name, extends, modifiers)), span)) =
            spanned((doc, terminated(parts, end_of_header)))(input)?;
        if is_interface {
            input.cx.note_later_syntax(input.span(), Since::Ue3, "interfaces need UE3");
        }
        modifiers.iter().filter_map(sign_of).for_each(|sign| input.cx.note(sign));
        Ok((rest, ClassHeader { span, doc, is_interface, name, extends, modifiers }))
    }
}

/// In `class extends Box;` the name is missing.
fn class_name(input: Tokens<'_>) -> Res<'_, Ident> {
    const WHAT: &str = "the class's name";
    if input.keyword() == Keyword::Extends {
        fail(input, Expected::Part(WHAT))
    } else {
        name(WHAT)(input)
    }
}

/// `extends Pack.Box`, `expands Box`, or nothing.
pub fn extends(input: Tokens<'_>) -> Res<'_, Option<Path>> {
    let keyword = match input.keyword() {
        Keyword::Extends => Keyword::Extends,
        Keyword::Expands => {
            input.cx.note(Sign::Ue1);
            let finding =
                Finding::new(Code::RemovedSyntax, input.span(), "`expands` belongs to UE1")
                    .label("later compilers may refuse it");
            input.cx.report(
                finding.help("write `extends`").fix("Write `extends`", [(input.span(), "extends")]),
            );
            Keyword::Expands
        }
        _ if input.is_before_word() && misspelling_of(input, &[Keyword::Extends]).is_some() => {
            Keyword::Extends
        }
        other if is_foreign_extends(input) => other,
        _ => return success(None).parse_complete(input),
    };
    preceded(leading(keyword), path("the parent's name")).map(Some).parse_complete(input)
}

/// Every word up to the `;`, unless it starts the next declaration.
fn class_modifiers(mut input: Tokens<'_>) -> Res<'_, Vec<Modifier>> {
    let takes_class =
        |word: Tokens<'_>| matches!(word.keyword(), Keyword::Within | Keyword::Extends);
    let is_plain = |word: Tokens<'_>| {
        !takes_class(word)
            && !word.keyword().is_builtin_type()
            && lookahead::declaration(word).is_none()
    };
    let mut found = Vec::new();
    loop {
        let (rest, (plain, related)) =
            (modifiers(Some(Role::Class), is_plain), when(takes_class, related_class))
                .parse_complete(input)?;
        found.extend(plain);
        let Some(related) = related else { return Ok((rest, found)) };
        found.push(related);
        input = rest;
    }
}

/// `within Crate`, or Unreal 227's second `extends FHook`.
fn related_class(input: Tokens<'_>) -> Res<'_, Modifier> {
    spanned((any_word, dotted_name("a class name")))
        .map(|((name, class), span)| Modifier { span, name, arguments: vec![class], cpp: None })
        .parse_complete(input)
}

fn sign_of(modifier: &Modifier) -> Option<Sign> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| modifier.name.text == *word);
    if is_one_of(&[
        "placeable",
        "notplaceable",
        "hidecategories",
        "editinlinenew",
        "collapsecategories",
    ]) {
        Some(Sign::SinceUe2)
    } else if is_one_of(&[
        "implements",
        "inherits",
        "classgroup",
        "dllbind",
        "autoexpandcategories",
    ]) {
        Some(Sign::Ue3)
    } else if is_one_of(&["cacheexempt", "exportstructs", "safereplace"]) {
        Some(Sign::BeforeUe3)
    } else {
        is_one_of(&["nousercreate", "runtimestatic"]).then_some(Sign::Ue1)
    }
}
