//! Structs, standalone and inline, and Unreal 227's bit masks.

use nom::Parser;
use nom::sequence::{preceded, terminated};

use super::class::extends;
use super::declarations::member;
use super::modifiers::words_before_name;
use super::text::{cpp_in_brackets, doc};
use crate::ast::{BitMask, Declaration, Struct};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::lookahead::ends_code;
use crate::parse::kit::{Res, Tokens, leading, name, nested, parenthesized, spanned, when};
use crate::parse::recover::braces::{block_of, repaired};
use crate::parse::recover::habits::end_of_type;
use crate::parse::validate::placement::Place;

/// `struct Slot { var int Id; };`
pub fn standalone_struct(input: Tokens<'_>) -> Res<'_, Struct> {
    spanned(terminated(structure, end_of_type(input)))
        .map(|(declared, span)| Struct { span, ..declared })
        .parse_complete(input)
}

/// `struct {FBig} native Big extends Slot { var int Id; }`
pub fn structure(input: Tokens<'_>) -> Res<'_, Struct> {
    let is_cpp_name = |next: Tokens<'_>| {
        next.is(Kind::OpenBrace) && !matches!(next.advance().keyword(), Keyword::Var)
    };
    let header = (
        when(is_cpp_name, cpp_in_brackets),
        words_before_name(Some(Role::Struct)),
        name("the struct's name"),
        extends,
    );
    spanned((doc, preceded(leading(Keyword::Struct), header), members))
        .map(|((doc, (cpp_name, modifiers, name, extends), members), span)| Struct {
            span,
            doc,
            cpp_name,
            modifiers,
            name,
            extends,
            members,
        })
        .parse_complete(input)
}

/// `cppbitmask(Bits) { var bool bHot; }`
pub fn bit_mask(input: Tokens<'_>) -> Res<'_, BitMask> {
    spanned(preceded(
        leading(Keyword::CppBitMask),
        (parenthesized(name("the mask's name")), members),
    ))
    .map(|((name, members), span)| BitMask { span, name, members })
    .parse_complete(input)
}

fn members(input: Tokens<'_>) -> Res<'_, Vec<Declaration>> {
    nested(repaired(block_of(member(Place::Struct), ends_code), ends_code))(input)
}
