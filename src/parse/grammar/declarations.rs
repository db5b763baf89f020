//! Chooses the rule for a declaration, and checks that it stands where it may.

use nom::Parser;

use super::text::{cpp_block, directive, macro_call};
use super::{class, constants, defaults, enums, functions, replication, states, structs, types, variables};
use crate::ast::{Declaration, DefaultsEntry, Empty, Junk};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role};
use crate::parse::kit::braces::early_closer;
use crate::parse::kit::lookahead::{
    self, MOST_MODIFIERS, after_known_modifiers, after_modifier, misspelling_of,
};
use crate::parse::kit::recover::or_invalid;
use crate::parse::kit::skip::{skip_declaration, skip_member};
use crate::parse::kit::{Expected, Res, Tokens, fail, rehearse};
use crate::source::Span;

/// What a declaration stands in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Class,
    Struct,
    State,
    Code,
}

/// Everything up to the end of the text.
pub(super) fn class_members(mut input: Tokens<'_>) -> Vec<Declaration> {
    let mut members: Vec<Declaration> = Vec::with_capacity(input.bytes().len().min(1 << 16) / 256 + 2);
    let (mut order, mut previous) = (Order::default(), input);
    let mut next = or_invalid(declaration, skip_declaration, Declaration::Invalid);
    while !input.is(Kind::End) {
        match members.last_mut() {
            Some(Declaration::Defaults(block)) if is_leftover(input) && !input.is(Kind::UnclosedComment) => {
                // The engine stops reading at the defaults' brace, so nothing after it can be an error.
                let rest = skip_declaration(input, input);
                let span = rest.since(input);
                input.cx.report(defaults::ignored_text(span));
                block.entries.extend((!block.is_skipped).then_some(DefaultsEntry::Junk(Junk { span })));
                (block.span, input) = (block.span.to(span), rest);
                continue;
            }
            Some(Declaration::Function(_) | Declaration::State(_)) if is_leftover(input) => {
                blame_surplus_brace(previous, input)
            }
            _ => {}
        }
        let (rest, member) = next(input);
        check_place(input, &member, Place::Class);
        order.check(input, &member);
        members.push(member);
        (previous, input) = (input, rest);
    }
    members
}

/// One declaration in a struct or a state.
pub(super) fn member<'a>(place: Place) -> impl FnMut(Tokens<'a>) -> (Tokens<'a>, Declaration) {
    move |input| {
        let (rest, member) = or_invalid(declaration, skip_member, Declaration::Invalid)(input);
        check_place(input, &member, place);
        (rest, member)
    }
}

pub(super) fn declaration(input: Tokens<'_>) -> Res<'_, Declaration> {
    match input.token.kind {
        Kind::Word => match head(input) {
            Some((head, keyword)) => declaration_of(input, head, keyword),
            None => mistaken(input),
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
        Const if input.advance().keyword().declares_function() && input.advance().is_before_word() => {}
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

fn declaration_of<'a>(input: Tokens<'a>, head: Tokens<'a>, keyword: Keyword) -> Res<'a, Declaration> {
    fn boxed<T>(variant: fn(Box<T>) -> Declaration) -> impl Fn(T) -> Declaration {
        move |node| variant(Box::new(node))
    }
    use Keyword::*;
    match keyword {
        Var => variables::var.map(boxed(Declaration::Var)).parse_complete(input),
        Const => constants::constant.map(boxed(Declaration::Const)).parse_complete(input),
        Enum => enums::standalone_enum.map(boxed(Declaration::Enum)).parse_complete(input),
        Struct => structs::standalone_struct.map(boxed(Declaration::Struct)).parse_complete(input),
        Class | Interface => class::header(keyword).map(boxed(Declaration::Class)).parse_complete(input),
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
        _ => functions::function(head, Some(keyword)).map(boxed(Declaration::Function)).parse_complete(input),
    }
}

/// A declaration whose keyword is missing or misspelt.
#[cold]
fn mistaken(input: Tokens<'_>) -> Res<'_, Declaration> {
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
pub(super) fn starts_variable(input: Tokens<'_>) -> bool {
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

pub(super) fn missing_keyword(input: Tokens<'_>, keyword: &str, what: &str) -> Finding {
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

/// Whether the text here is no declaration at all.
fn is_leftover(input: Tokens<'_>) -> bool {
    match input.token.kind {
        Kind::Word => input.keyword() == Keyword::Local || head(input).is_none(),
        kind => !matches!(kind, Kind::Semicolon | Kind::Directive | Kind::Macro),
    }
}

/// Code after a function's `}` means that a `}` inside it came too early.
#[cold]
fn blame_surplus_brace<'a>(function: Tokens<'a>, leftover: Tokens<'a>) {
    if !leftover.cx.is_explaining() {
        return;
    }
    let mut depth = 0;
    let has_spare_closer = leftover.onward().take_while(|&next| !lookahead::ends_code(next)).any(|next| {
        depth += i32::from(next.is(Kind::OpenBrace)) - i32::from(next.is(Kind::CloseBrace));
        depth < 0
    });
    let opener = function
        .onward()
        .take_while(|next| next.offset() < leftover.offset())
        .find(|next| next.is(Kind::OpenBrace));
    if has_spare_closer && leftover.cx.has_error_from(function.offset()) {
        leftover.cx.stay_quiet_through(leftover.offset());
    } else if let Some(closer) = opener.filter(|_| has_spare_closer).and_then(early_closer) {
        leftover.cx.error(leftover.offset(), || {
            unmatched_brace(closer.span()).related(leftover.span(), "so this is outside the function")
        });
    }
}

fn unmatched_brace(span: Span) -> Finding {
    Finding::new(Code::UnmatchedBrace, span, "this `}` has no `{` of its own")
        .label("one too many")
        .help("remove it, or add the `{` that is missing above")
}

pub(super) fn check_place(input: Tokens<'_>, declaration: &Declaration, place: Place) {
    let (what, homes, help): (&str, &[Place], &str) = match declaration {
        Declaration::Var(_) => {
            ("`var`", &[Place::Class, Place::Struct], "a function's variables are declared with `local`")
        }
        Declaration::Enum(_) => {
            ("an enum", &[Place::Class, Place::Struct], "move it to the top of the class")
        }
        Declaration::Struct(_) => {
            ("a struct", &[Place::Class, Place::Struct], "move it to the top of the class")
        }
        Declaration::Function(_) => {
            ("a function", &[Place::Class, Place::State], "move it out, into the class")
        }
        Declaration::Local(_) => {
            ("`local`", &[Place::State, Place::Code], "member variables are declared with `var`")
        }
        Declaration::Ignores(_) => ("`ignores`", &[Place::State], "it belongs at the top of a state"),
        Declaration::Class(_) | Declaration::State(_) | Declaration::Replication(_) => {
            ("this", &[Place::Class], "move it out, into the class")
        }
        Declaration::Defaults(_) | Declaration::CppText(_) | Declaration::BitMask(_) => {
            ("this", &[Place::Class, Place::Struct], "move it out, into the class")
        }
        _ => return,
    };
    if !homes.contains(&place) && !input.cx.has_error_from(input.offset()) {
        let place = match place {
            Place::Class => "outside a function or state",
            Place::Struct => "in a struct",
            Place::State => "in a state",
            Place::Code => "in a function",
        };
        let finding = Finding::new(
            Code::MisplacedDeclaration,
            input.span(),
            format!("{what} cannot be declared {place}"),
        );
        input.cx.report(finding.label("not allowed here").help(help));
    }
}

/// The header comes first, and types and variables before the first function or state.
#[derive(Default)]
struct Order {
    first_member: Option<Span>,
    first_code: Option<Span>,
    /// One function in the wrong place is one slip, however many variables follow it.
    has_reported: bool,
}

impl Order {
    fn check(&mut self, input: Tokens<'_>, declaration: &Declaration) {
        let broken = match declaration {
            Declaration::Class(_) => self.first_member.map(|first| {
                (first, "the class header must come first, and only once", "this comes before it")
            }),
            Declaration::Var(_) | Declaration::Enum(_) | Declaration::Struct(_) => {
                self.first_code.map(|first| {
                    (
                        first,
                        "variables, enums and structs must come before the first function or state",
                        "the first one is here",
                    )
                })
            }
            Declaration::Function(_) | Declaration::State(_) if !input.cx.has_error_from(input.offset()) => {
                self.first_code.get_or_insert_with(|| input.span());
                None
            }
            Declaration::Directive(_)
            | Declaration::Macro(_)
            | Declaration::Empty(_)
            | Declaration::Invalid(_) => return,
            _ => None,
        };
        self.first_member.get_or_insert_with(|| input.span());
        if let Some((first, message, label)) =
            broken.filter(|_| !self.has_reported && !input.cx.has_error_from(input.offset()))
        {
            self.has_reported = true;
            let finding = Finding::new(Code::MisplacedDeclaration, input.span(), message)
                .label("too late")
                .related(first, label);
            input.cx.report(finding.help("move it up"));
        }
    }
}
