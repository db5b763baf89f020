//! The properties and values of defaults and config files, which are not spelled like code.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{digit0, digit1};
use nom::combinator::{consumed, not, opt};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};

use super::default_strings::string;
use super::default_text::*;
use crate::ast::{
    DefaultValue, DefaultsEntry, Ident, Junk, LiteralValue, MacroCall, Name, ObjectRef, Property,
    ValueForm,
};
use crate::limits;
use crate::source::{Span, is_line_break};
use crate::syntax::lex::located::{Scan, byte, byte_if, lexeme, locate, offset, run_length, skip};
use crate::syntax::lex::number::{self, Magnitude};
use crate::syntax::lex::trivia::blanks;
use crate::syntax::lex::words::{Keyword, Word, is_word, is_word_byte};
use crate::syntax::parse::kit::Context;
use crate::syntax::parse::wording;

/// `Heat=1`, `Slot(2)=1`, `Slot[K_Left]=1`, `Pos.X=1`
pub fn property(input: Text<'_>) -> Read<'_, Property> {
    let (rest, name) = ident(input)?;
    let (rest, (index, members)) = if rest.starts_with('=') {
        (skip(rest, 1), Selectors::default())
    } else {
        selectors(rest)?
    };
    let (rest, value) = value(rest);
    Ok((rest, Property { span: name.span.to(value.span), name, index, members, value }))
}

type Selectors = (Option<Box<DefaultValue>>, Box<[Ident]>);

/// `(2).X=`: what follows a property's name, up to and with the `=`.
#[inline(never)]
fn selectors(input: Text<'_>) -> Read<'_, Selectors> {
    if !matches!(after_gap(input).as_bytes(), [b'=' | b'(' | b'[' | b'.', ..]) {
        return Err(nom::Err::Error(()));
    }
    let members = fold_many0(preceded(punct(b'.'), ident), Vec::new, |mut members, member| {
        members.push(member);
        members
    });
    terminated((opt(index.map(Box::new)), members.map(Box::from)), punct(b'='))
        .parse_complete(input)
}

/// `(2)`, `[K_Left]`
fn index(input: Text<'_>) -> Read<'_, DefaultValue> {
    let between = |open: u8, close: u8| delimited(punct(open), index_value, punct(close));
    let (rest, index) = alt((between(b'(', b')'), between(b'[', b']'))).parse_complete(input)?;
    let digits = &index.raw[..index.raw.bytes().take_while(u8::is_ascii_digit).count()];
    if !digits.is_empty()
        && !digits.parse().is_ok_and(|number: usize| number <= limits::ARRAY_INDEX)
    {
        input.extra.state.cx.reports.add(wording::index_too_large(index.span, limits::ARRAY_INDEX));
    }
    Ok((rest, index))
}

/// A value that fills the span, as in a config file.
pub fn lone_value(cx: &Context<'_>, span: Span) -> DefaultValue {
    let form = value(locate(
        cx.text,
        span,
        Layout { is_braced: true, is_config: true, ..Layout::lines(cx) },
    ))
    .1
    .form;
    DefaultValue { span, raw: cx.raw(span), form, junk: None }
}

/// What follows a `=`. It never fails: text that is no value is junk.
#[cfg_attr(not(debug_assertions), inline(always))]
fn value(after_equals: Text<'_>) -> (Text<'_>, DefaultValue) {
    let input = after_gap(after_equals);
    let (rest, form) = form(input).unwrap_or((input, ValueForm::Empty));
    let (rest, form, junk) = match (rest.as_bytes(), input.extra.state.within) {
        ([b'\r' | b'\n', ..], _) | ([b',' | b')', ..], Within::Parentheses) => (rest, form, None),
        _ => with_leftover(rest, form),
    };
    let (start, rest) =
        if rest.len() == input.len() { (after_equals, after_equals) } else { (input, rest) };
    (rest, node(start, rest, form, junk))
}

/// Text after a value is junk, unless it makes the value a macro or a string without quotes.
#[inline(never)]
fn with_leftover(rest: Text<'_>, form: ValueForm) -> (Text<'_>, ValueForm, Option<Junk>) {
    let (Layout { cx, within, .. }, leftover) = (rest.extra.state, after_gap(rest));
    let spacing = &rest.as_bytes()[..rest.len() - leftover.len()];
    let is_next_member = || {
        leftover.starts_with('`')
            || (!spacing.is_empty() && (ident, selectors).parse_complete(leftover).is_ok())
    };
    let extra = match within {
        _ if spacing.iter().copied().any(is_line_break) => "",
        Within::Line => junk(leftover, b",;|"),
        Within::Parentheses if is_next_member() => "",
        Within::Parentheses => junk(leftover, b",)"),
        Within::Header if spacing.is_empty() => junk(leftover, b" \t"),
        Within::Header => "",
    };
    let extra = extra.trim_ascii_end();
    if extra.is_empty() {
        return (rest, form, None);
    }
    let is_word = matches!(form, ValueForm::Literal(LiteralValue::Identifier(_)) | ValueForm::Text);
    let is_prose =
        is_word && !spacing.is_empty() && (extra.contains('(') || !extra.contains(['=', ')']));
    let after = skip(leftover, extra.len());
    if form == ValueForm::Macro || extra.contains('`') {
        (after, ValueForm::Macro, None)
    } else if is_prose || form == ValueForm::Empty {
        (after, ValueForm::Text, None)
    } else {
        (after, form, Some(reported_junk(cx, Span::new(offset(&leftover), offset(&after)))))
    }
}

#[inline(always)]
fn node(start: Text<'_>, rest: Text<'_>, form: ValueForm, junk: Option<Junk>) -> DefaultValue {
    let (cx, span) = (start.extra.state.cx, Span::new(offset(&start), offset(&rest)));
    DefaultValue { span: cx.span(span), raw: cx.raw(span), form, junk }
}

/// `2`, `K_Left`, `EKind.K_Left`: what stands between an index's brackets.
fn index_value(input: Text<'_>) -> Read<'_, DefaultValue> {
    let start = after_gap(input);
    let (rest, form) = alt((macro_call.map(|_| ValueForm::Macro), scalar)).parse_complete(start)?;
    Ok((rest, node(start, rest, form, None)))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn form(input: Text<'_>) -> Read<'_, ValueForm> {
    match input.as_bytes() {
        [b'(', ..] => parentheses(input),
        [b'{', ..] => braces(input),
        [b'"', ..] => string(input),
        [b'\'', ..] => path_in_quotes
            .map(|name| ValueForm::Literal(LiteralValue::Name(Name::new(name))))
            .parse_complete(input),
        [b'`', ..] => macro_call.map(|_| ValueForm::Macro).parse_complete(input),
        _ => scalar(input),
    }
}

/// `3`, `True`, `K_Left`, `Pack.Box`, `Mesh'Pack.Box'`, `Rear-Left`
#[cfg_attr(not(debug_assertions), inline(always))]
fn scalar(input: Text<'_>) -> Read<'_, ValueForm> {
    if !input.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && let Ok((rest, number)) = number(input.as_bytes())
    {
        return Ok((skip(input, input.len() - rest.len()), ValueForm::Literal(number)));
    }
    let (text, after) = input.fragment().split_at(bare_length(input.as_bytes()));
    match blanks(after.as_bytes())? {
        _ if text.is_empty() => Err(nom::Err::Error(())),
        ([b'\'', ..], spacing) => object(text, skip(input, text.len() + spacing.len())),
        _ => Ok((skip(input, text.len()), bare(text))),
    }
}

#[inline(never)]
fn bare_length(input: &[u8]) -> usize {
    run_length(input, |byte| is_word_byte(byte) | (byte == b'.') | (byte == b'-'))
}

/// `'Pack.Box'` after the name of its class.
fn object<'a>(class: &str, input: Text<'a>) -> Read<'a, ValueForm> {
    let (rest, path) = path_in_quotes(input)?;
    let object = ObjectRef::parse(Some(Name::new(class)), path);
    Ok((rest, ValueForm::Literal(LiteralValue::Object(object))))
}

/// `True`, `K_Left`, `Pack.Box`, `Rear-Left`
fn bare(text: &str) -> ValueForm {
    ValueForm::Literal(match Word::of(text.as_bytes()).keyword {
        Keyword::True => LiteralValue::Bool(true),
        Keyword::False => LiteralValue::Bool(false),
        Keyword::None => LiteralValue::None,
        Keyword::SelfRef => LiteralValue::SelfRef,
        _ if is_word(text) => LiteralValue::Identifier(Name::new(text)),
        _ if text.contains('.') && !text.split('.').any(str::is_empty) => {
            LiteralValue::Object(ObjectRef::parse(None, text))
        }
        _ => return ValueForm::Text,
    })
}

/// `+003.5`, `.5`, `1e-3`, `2.f`, `0xFF`. Defaults use the C library's rule, not the compiler's.
fn number(input: &[u8]) -> Scan<'_, LiteralValue> {
    let sign = || opt(byte_if(|byte| matches!(byte, b'+' | b'-')));
    let exponent = (number::exponent_letter, sign(), digit1);
    let (digits, leading) = sign().parse_complete(input)?;
    let (rest, (text, (whole, fraction, exponent))) =
        consumed((digit0, opt(preceded(byte(b'.'), digit0)), opt(exponent)))
            .parse_complete(digits)?;
    let (rest, magnitude) = match (whole, fraction, exponent) {
        ([], None | Some([]), _) => return Err(nom::Err::Error(())),
        (_, None, None) => alt((number::hexadecimal, number::decimal)).parse_complete(digits)?,
        _ => (rest, Magnitude::Float(number::float(text))),
    };
    let is_suffix = |byte| b"fF".contains(&byte) || fraction.is_some() && b"dD".contains(&byte);
    let (rest, _) = opt(byte_if(is_suffix)).parse_complete(rest)?;
    // Without a dot, a letter after the digits makes a name, such as `3rd` or `1P_Arms.Idle`.
    if fraction.is_none() {
        not(byte_if(is_word_byte)).parse_complete(rest)?;
    }
    Ok((rest, magnitude.signed(leading == Some(b'-'))))
}

/// `'Pack.Box'`, giving what is between the quotes.
fn path_in_quotes(input: Text<'_>) -> Read<'_, &str> {
    let inside = take_till(|byte| matches!(byte, b'\'' | b',' | b'}') || is_line_break(byte));
    let (rest, ((_, inside, closer), _)) = lexeme((byte(b'\''), inside, opt(byte(b'\''))))(input)?;
    Ok((
        if closer.is_none() { unclosed(input, rest) } else { rest },
        &input.fragment()[1..=inside.len()],
    ))
}

/// Reports that the bracket or quote at `opener` is not closed, and goes on from `rest`.
fn unclosed<'a>(opener: Text<'a>, rest: Text<'a>) -> Text<'a> {
    let cx = opener.extra.state.cx;
    cx.reports.add(wording::unclosed_default(cx.byte_at(offset(&opener)), &opener[..1]));
    rest
}

/// `{ … }`: a value that may span lines.
fn braces(input: Text<'_>) -> Read<'_, ValueForm> {
    let outer = input.extra.state;
    let inside =
        laid_out(skip(input, 1), Layout { is_braced: true, within: Within::Parentheses, ..outer });
    let (rest, mut items) = deeper(inside, items)?;
    let closer = (opt(punct(b')')), punct(b'}')).parse_complete(rest);
    let rest = closer.map_or_else(|_| unclosed(input, rest), |(rest, _)| rest);
    let form = match (items.len(), items.pop()) {
        (1, Some(Item::Element(only))) if only.junk.is_none() => only.form,
        (_, last) => group_of(items.into_iter().chain(last).collect()),
    };
    Ok((laid_out(rest, outer), form))
}

/// `(X=1,Y=2)` or `(1,2)`
fn parentheses(input: Text<'_>) -> Read<'_, ValueForm> {
    items_in_parentheses.map(group_of).parse_complete(input)
}

/// The arguments of an array operation.
pub fn elements(input: Text<'_>) -> Read<'_, Vec<DefaultValue>> {
    let start = after_gap(input);
    let (rest, items) = items_in_parentheses(start)?;
    match group_of(items) {
        ValueForm::List(elements) => Ok((rest, elements.into_vec())),
        members => Ok((rest, vec![node(start, rest, members, None)])),
    }
}

fn items_in_parentheses(input: Text<'_>) -> Read<'_, Vec<Item>> {
    let outer = input.extra.state;
    let (inside, _) = lexeme(byte(b'('))(input)?;
    let (rest, items) =
        deeper(laid_out(inside, Layout { within: Within::Parentheses, ..outer }), items)?;
    let rest = punct(b')')(rest).map_or_else(|_| unclosed(input, rest), |(rest, ())| rest);
    Ok((laid_out(rest, outer), items))
}

enum Item {
    Member(DefaultsEntry),
    Element(DefaultValue),
}

/// `X=1, Y=2` or `1, , 3`, up to a closing bracket or the line's end.
fn items(mut input: Text<'_>) -> (Text<'_>, Vec<Item>) {
    let (mut found, mut is_after_item) = (Vec::new(), false);
    loop {
        let next = after_gap(input);
        (input, is_after_item) = match next.as_bytes() {
            [] | [b')' | b'}' | b'\r' | b'\n', ..] | [b'/', b'/' | b'*', ..] => {
                return (input, found);
            }
            [b',', ..] => {
                found.extend(
                    (!is_after_item)
                        .then(|| Item::Element(node(input, input, ValueForm::Empty, None))),
                );
                (skip(next, 1), false)
            }
            _ => match item(next, is_after_item) {
                Ok((rest, item)) if rest.len() < next.len() => {
                    found.push(item);
                    (rest, true)
                }
                _ => return (input, found),
            },
        };
    }
}

fn item(input: Text<'_>, is_after_item: bool) -> Read<'_, Item> {
    // An unknown macro after a member may stand for more members, comma and all.
    if is_after_item && input.starts_with('`') {
        return macro_call
            .map(|call| Item::Member(DefaultsEntry::Macro(call)))
            .parse_complete(input);
    }
    match property(input) {
        Ok((rest, member)) => Ok((rest, Item::Member(DefaultsEntry::Property(member)))),
        Err(_) => Ok(value(input)).map(|(rest, element)| (rest, Item::Element(element))),
    }
}

/// A struct if any item is named, and else a list.
fn group_of(items: Vec<Item>) -> ValueForm {
    if items.iter().all(|item| matches!(item, Item::Element(_))) {
        let element = |item| if let Item::Element(element) = item { Some(element) } else { None };
        return ValueForm::List(items.into_iter().filter_map(element).collect());
    }
    let last = items.iter().rposition(|item| matches!(item, Item::Member(_)));
    let member = |(place, item)| match item {
        Item::Member(member) => Some(member),
        Item::Element(DefaultValue { form: ValueForm::Empty, .. }) if Some(place) > last => None,
        Item::Element(DefaultValue { form: ValueForm::Macro, span, raw, .. }) => {
            Some(DefaultsEntry::Macro(MacroCall { span, text: raw }))
        }
        Item::Element(stray) => Some(DefaultsEntry::Junk(Junk { span: stray.span })),
    };
    ValueForm::Struct(items.into_iter().enumerate().filter_map(member).collect())
}
