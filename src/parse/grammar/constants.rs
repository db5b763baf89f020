//! `const`.

use nom::sequence::{delimited, preceded};

use super::expressions::full_expression;
use super::modifiers::modifiers;
use super::text::doc;
use super::types::ty;
use crate::ast::Const;
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::lookahead::type_and_name;
use crate::parse::kit::{Res, Tokens, at, leading, name, spanned, token, when};
use crate::parse::recover::report::semicolon;

/// `const Lids = 3;`, and the documented but useless `const EGear Start;`
pub fn constant(input: Tokens<'_>) -> Res<'_, Const> {
    let modifiers =
        modifiers(None, |word| word.token.word.modifies(Role::Var) && word.is_before_word());
    let value = when(at(Kind::Equals), preceded(token(Kind::Equals), full_expression));
    let parts = (modifiers, when(type_and_name, ty), name("the constant's name"), value);
    let (rest, ((doc, (modifiers, ty, name, value)), span)) =
        spanned((doc, delimited(leading(Keyword::Const), parts, semicolon)))(input)?;
    if let (Some(ty), Some(_)) = (&ty, &value) {
        let finding = Finding::new(Code::UnexpectedToken, ty.span(), "a constant takes no type")
            .label("remove this");
        input.cx.report(finding.help("its value gives the type: `const Lids = 3;`"));
    }
    Ok((rest, Const { span, doc, modifiers, ty, name, value }))
}
