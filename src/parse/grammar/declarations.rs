//! Lists of declarations, and the choice of the rule for each.

use nom::Parser;

use super::text::{cpp_block, directive, macro_call};
use super::{
    class, constants, defaults, enums, functions, replication, states, structs, variables,
};
use crate::ast::{Declaration, Defaults, DefaultsEntry, Empty, Junk};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::kit::lookahead::{MOST_MODIFIERS, after_modifier};
use crate::parse::kit::{Expected, Res, Tokens, fail};
use crate::parse::recover::habits::mistaken_declaration;
use crate::parse::recover::openers::{early_closer, leaves_closer, unmatched_brace};
use crate::parse::recover::report::or_invalid;
use crate::parse::recover::skip::{skip_declaration, skip_member};
use crate::parse::validate::placement::{Order, Place, check_place};

/// Everything up to the end of the text.
pub fn class_members(mut input: Tokens<'_>) -> Vec<Declaration> {
    let mut members: Vec<Declaration> =
        Vec::with_capacity(input.bytes().len().min(1 << 16) / 256 + 2);
    let (mut order, mut is_in_class_braces) = (Order::default(), false);
    while !input.is(Kind::End) {
        if is_in_class_braces && input.is(Kind::CloseBrace) {
            // The header's error covers this `}` too.
            is_in_class_braces = false;
            input.cx.stay_quiet_through(input.offset());
        } else if let Some(Declaration::Defaults(block)) = members.last_mut()
            && is_leftover(input)
            && !input.is(Kind::UnclosedComment)
        {
            input = junk_after_defaults(input, block);
            continue;
        }
        let (rest, member) = class_member(input, is_in_class_braces);
        check_place(input, &member, Place::Class);
        order.check(input, &member);
        is_in_class_braces |= matches!(member, Declaration::Class(_))
            && input.cx.text[..rest.previous_end as usize].ends_with('{');
        members.push(member);
        input = rest;
    }
    members
}

/// The engine stops reading at the defaults' brace, so nothing after it can be an error.
fn junk_after_defaults<'a>(input: Tokens<'a>, block: &mut Defaults) -> Tokens<'a> {
    let rest = skip_declaration(input, input);
    let span = rest.since(input);
    input.cx.report(defaults::ignored_text(span));
    block.entries.extend((!block.is_skipped).then_some(DefaultsEntry::Junk(Junk { span })));
    block.span = block.span.to(span);
    rest
}

/// One declaration in a class. A function or state that ends too early is read again.
#[inline]
fn class_member(input: Tokens<'_>, is_in_class_braces: bool) -> (Tokens<'_>, Declaration) {
    let mark = input.cx.mark();
    let (rest, member) = any_declaration(input);
    let is_suspect = match member {
        Declaration::State(_) if rest.indentation() > input.indentation() => true,
        Declaration::Function(_) | Declaration::State(_) => {
            input.cx.mark().errors > mark.errors || is_leftover(rest)
        }
        _ => false,
    };
    if is_suspect && !is_in_class_braces && input.cx.may_guess() && leaves_closer(input, rest) {
        drop(member);
        input.cx.discard(mark, input.offset(), rest.offset());
        return with_spare_closer(input, rest);
    }
    (rest, member)
}

fn any_declaration(input: Tokens<'_>) -> (Tokens<'_>, Declaration) {
    or_invalid(declaration, skip_declaration, Declaration::Invalid)(input)
}

/// The second reading of a function or state that ended at `early_end`, with a `}` still to come.
#[cold]
fn with_spare_closer<'a>(input: Tokens<'a>, early_end: Tokens<'a>) -> (Tokens<'a>, Declaration) {
    let cx = input.cx;
    cx.spare_closer.set(early_closer(input, early_end).map(Tokens::offset));
    let (rest, member) = any_declaration(input);
    cx.spare_closer.set(None);
    // A slip that swallowed a `{` explains the code that is left over.
    if rest.offset() == early_end.offset() && is_leftover(rest) && cx.has_error_from(input.offset())
    {
        cx.stay_quiet_through(rest.offset());
    }
    (rest, member)
}

/// One declaration in a struct or a state.
pub fn member<'a>(place: Place) -> impl FnMut(Tokens<'a>) -> (Tokens<'a>, Declaration) {
    move |input| {
        let (rest, member) = or_invalid(declaration, skip_member, Declaration::Invalid)(input);
        check_place(input, &member, place);
        (rest, member)
    }
}

pub fn declaration(input: Tokens<'_>) -> Res<'_, Declaration> {
    match input.token.kind {
        Kind::Word => match head(input) {
            Some((head, keyword)) => declaration_of(input, head, keyword),
            None => mistaken_declaration(input),
        },
        Kind::Semicolon => Ok((input.advance(), Declaration::Empty(Empty { span: input.span() }))),
        Kind::Directive => directive.map(Declaration::Directive).parse_complete(input),
        Kind::Macro => macro_call.map(Declaration::Macro).parse_complete(input),
        Kind::CloseBrace => {
            input.cx.error(input.offset(), || unmatched_brace(input.span()));
            fail(input, Expected::Item("a declaration"))
        }
        _ => fail(input, Expected::Item("a declaration")),
    }
}

/// The keyword that says what is declared. A function's or state's may follow modifiers, known or not.
fn head(input: Tokens<'_>) -> Option<(Tokens<'_>, Keyword)> {
    use Keyword::*;
    match input.keyword() {
        Const
            if input.advance().keyword().declares_function()
                && input.advance().is_before_word() => {}
        keyword @ (Var
        | Const
        | Enum
        | Struct
        | Class
        | Interface
        | Local
        | Ignores
        | Replication
        | DefaultProperties
        | StructDefaultProperties
        | CppText
        | StructCppText
        | CppStruct
        | CppBitMask) => return Some((input, keyword)),
        _ => {}
    }
    std::iter::successors(Some(input), |&word| Some(after_modifier(word)))
        .take(MOST_MODIFIERS)
        .take_while(|word| {
            word.is_word()
                && !word.keyword().is_builtin_type()
                && !matches!(word.keyword(), Var | Enum | Struct)
        })
        .find(|word| word.keyword().declares_function() || word.keyword() == State)
        .map(|head| (head, head.keyword()))
}

pub fn declaration_of<'a>(
    input: Tokens<'a>,
    head: Tokens<'a>,
    keyword: Keyword,
) -> Res<'a, Declaration> {
    fn boxed<T>(variant: fn(Box<T>) -> Declaration) -> impl Fn(T) -> Declaration {
        move |node| variant(Box::new(node))
    }
    use Keyword::*;
    match keyword {
        Var => variables::var.map(boxed(Declaration::Var)).parse_complete(input),
        Const => constants::constant.map(boxed(Declaration::Const)).parse_complete(input),
        Enum => enums::standalone_enum.map(boxed(Declaration::Enum)).parse_complete(input),
        Struct => structs::standalone_struct.map(boxed(Declaration::Struct)).parse_complete(input),
        Class | Interface => {
            class::header(keyword).map(boxed(Declaration::Class)).parse_complete(input)
        }
        Local => variables::local.map(boxed(Declaration::Local)).parse_complete(input),
        State => states::state(head).map(boxed(Declaration::State)).parse_complete(input),
        Ignores => states::ignores.map(Declaration::Ignores).parse_complete(input),
        Replication => replication::replication.map(Declaration::Replication).parse_complete(input),
        DefaultProperties | StructDefaultProperties => {
            defaults::defaults(keyword).map(Declaration::Defaults).parse_complete(input)
        }
        CppText | StructCppText | CppStruct => {
            cpp_block(keyword).map(Declaration::CppText).parse_complete(input)
        }
        CppBitMask => structs::bit_mask.map(boxed(Declaration::BitMask)).parse_complete(input),
        _ => functions::function(head, Some(keyword))
            .map(boxed(Declaration::Function))
            .parse_complete(input),
    }
}

/// Whether the text here is no declaration at all.
fn is_leftover(input: Tokens<'_>) -> bool {
    match input.token.kind {
        Kind::Word => input.keyword() == Keyword::Local || head(input).is_none(),
        kind => !matches!(kind, Kind::Semicolon | Kind::Directive | Kind::Macro),
    }
}
