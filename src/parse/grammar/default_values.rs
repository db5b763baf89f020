//! The values of defaults and config files, which are not spelled like those in code.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while, take_while1};
use nom::character::complete::{digit0, digit1};
use nom::combinator::{consumed, not, opt, recognize};
use nom::multi::many1_count;
use nom::sequence::preceded;
use nom::{IResult, Input, Parser};

use super::defaults::{deeper, key, property, reported_junk, span_between, unclosed};
use super::literals::{object_value, signed, word_value};
use crate::ast::{
    DefaultValue, DefaultsEntry, Ident, Junk, LiteralValue, MacroCall, Name, ValueForm,
};
use crate::lex::located::{Located, Scan, byte, byte_if, lexeme, locate, offset};
use crate::lex::number::{self, Magnitude};
use crate::lex::regions::balanced;
use crate::lex::trivia::{blanks, block_comment, trivia};
use crate::lex::words::{Word, is_word_byte, word};
use crate::lex::{macro_name, quoted};
use crate::parse::kit::Context;
use crate::source::{Span, is_line_break};

pub type Text<'a> = Located<'a, Layout<'a>>;
pub type Read<'a, T> = IResult<Text<'a>, T, ()>;

/// What surrounds the text being read.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub cx: &'a Context<'a>,
    /// In `{ }` a line break is white space. Elsewhere it ends every open bracket and quote.
    is_braced: bool,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Line,
    Parentheses,
    /// The `Begin Object` line, where white space ends a value.
    Header,
}

impl<'a> Layout<'a> {
    pub fn lines(cx: &'a Context<'a>) -> Self {
        Self { cx, is_braced: false, place: Place::Line }
    }

    pub fn header(cx: &'a Context<'a>) -> Self {
        Self { place: Place::Header, ..Self::lines(cx) }
    }
}

fn laid_out<'a>(input: Text<'a>, layout: Layout<'a>) -> Text<'a> {
    input.map_extra(|origin| origin.with_state(layout))
}

/// A value that fills the span, as in a config file.
pub fn lone_value(cx: &Context<'_>, span: Span) -> DefaultValue {
    let form = value(locate(cx.text, span, Layout { is_braced: true, ..Layout::lines(cx) }))
        .map_or(ValueForm::Text, |(_, value)| value.form);
    DefaultValue { span, raw: cx.raw(span), form, junk: None }
}

/// What follows a `=`. It never fails: text that is no value is junk.
pub fn value(after_equals: Text<'_>) -> Read<'_, DefaultValue> {
    let input = gap(after_equals);
    let (rest, form) = form(input).unwrap_or((input, ValueForm::Empty));
    let (rest, form, junk) = match (rest.as_bytes(), input.extra.state.place) {
        ([b'\r' | b'\n', ..], _) | ([b',' | b')', ..], Place::Parentheses) => (rest, form, None),
        _ => with_leftover(rest, form),
    };
    match rest.len() == input.len() {
        true => Ok((after_equals, node(after_equals, after_equals, form))),
        false => Ok((rest, DefaultValue { junk, ..node(input, rest, form) })),
    }
}

/// Text after a value is junk, unless it makes the value a macro or a string without quotes.
fn with_leftover(rest: Text<'_>, form: ValueForm) -> (Text<'_>, ValueForm, Option<Junk>) {
    let (Layout { cx, place, .. }, leftover) = (rest.extra.state, gap(rest));
    let spacing = &rest.as_bytes()[..rest.len() - leftover.len()];
    let is_next_member =
        || leftover.starts_with('`') || (!spacing.is_empty() && key(leftover).is_ok());
    let extra = match place {
        _ if spacing.iter().copied().any(is_line_break) => "",
        Place::Line => junk(leftover, b",;|"),
        Place::Parentheses if is_next_member() => "",
        Place::Parentheses => junk(leftover, b",)"),
        Place::Header if spacing.is_empty() => junk(leftover, b" \t"),
        Place::Header => "",
    };
    let extra = extra.trim_ascii_end();
    if extra.is_empty() {
        return (rest, form, None);
    }
    let is_word = matches!(form, ValueForm::Literal(LiteralValue::Identifier(_)) | ValueForm::Text);
    let is_prose =
        is_word && !spacing.is_empty() && (extra.contains('(') || !extra.contains(['=', ')']));
    let after = leftover.take_from(extra.len());
    if form == ValueForm::Macro || extra.contains('`') {
        (after, ValueForm::Macro, None)
    } else if is_prose || form == ValueForm::Empty {
        (after, ValueForm::Text, None)
    } else {
        (after, form, Some(reported_junk(cx, Span::new(offset(&leftover), offset(&after)))))
    }
}

fn node(start: Text<'_>, rest: Text<'_>, form: ValueForm) -> DefaultValue {
    let (cx, span) = (start.extra.state.cx, Span::new(offset(&start), offset(&rest)));
    DefaultValue { span: cx.span(span), raw: cx.raw(span), form, junk: None }
}

/// `2`, `K_Left`, `EKind.K_Left`: what stands between an index's brackets.
pub fn index_value(input: Text<'_>) -> Read<'_, DefaultValue> {
    let start = gap(input);
    let (rest, form) = alt((macro_call.map(|_| ValueForm::Macro), scalar)).parse_complete(start)?;
    Ok((rest, node(start, rest, form)))
}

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
fn scalar(input: Text<'_>) -> Read<'_, ValueForm> {
    if !input.starts_with(|first: char| first.is_ascii_alphabetic())
        && let Ok((rest, (number, _))) = lexeme::<_, _, ()>(number)(input)
    {
        return Ok((rest, ValueForm::Literal(number)));
    }
    let (rest, (bare, _)) =
        lexeme(take_while1(|byte| is_word_byte(byte) || matches!(byte, b'.' | b'-')))(input)?;
    let text = &input.fragment()[..bare.len()];
    if let ([b'\'', ..], spacing) = blanks(rest.as_bytes())? {
        let quote = rest.take_from(spacing.len());
        return path_in_quotes
            .map(|path| ValueForm::Literal(object_value(Some(Name::new(text)), path)))
            .parse_complete(quote);
    }
    let literal = match word(bare) {
        Ok(([], _)) => word_value(Word::of(bare).keyword)
            .unwrap_or_else(|| LiteralValue::Identifier(Name::new(text))),
        _ if text.contains('.') && !text.split('.').any(str::is_empty) => object_value(None, text),
        _ => return Ok((rest, ValueForm::Text)),
    };
    Ok((rest, ValueForm::Literal(literal)))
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
        (_, None, None) => {
            alt((number::hexadecimal, number::integer(10))).parse_complete(digits)?
        }
        _ => (rest, Magnitude::Float(number::float(text))),
    };
    let (rest, _) = opt(byte_if(|byte| matches!(byte, b'f' | b'F'))).parse_complete(rest)?;
    // Without a dot, a letter after the digits makes a name, such as `3rd` or `1P_Arms.Idle`.
    if fraction.is_none() {
        not(byte_if(is_word_byte)).parse_complete(rest)?;
    }
    Ok((rest, signed(magnitude, leading == Some(b'-'))))
}

/// `"text"`
fn string(input: Text<'_>) -> Read<'_, ValueForm> {
    let cx = input.extra.state.cx;
    let (rest, ((_, inside, closer), _)) =
        lexeme((byte(b'"'), quoted::string_text, opt(byte(b'"'))))(input)?;
    let text = &input.fragment()[1..=inside.len()];
    if closer.is_none() {
        cx.report(unclosed(
            span_between(input, input.take_from(1)),
            "this string is not closed on its line",
        ));
    }
    cx.has_newline_escape
        .set(cx.has_newline_escape.get() || quoted::newline_escape(text).is_some());
    Ok((rest, ValueForm::Literal(LiteralValue::String(quoted::unescape(text, cx.mode.values())))))
}

/// `'Pack.Box'`, giving what is between the quotes.
fn path_in_quotes(input: Text<'_>) -> Read<'_, &str> {
    let inside = take_till(|byte| matches!(byte, b'\'' | b',' | b'}') || is_line_break(byte));
    let (rest, ((_, inside, closer), _)) = lexeme((byte(b'\''), inside, opt(byte(b'\''))))(input)?;
    if closer.is_none() {
        input
            .extra
            .state
            .cx
            .report(unclosed(span_between(input, input.take_from(1)), "this `'` is not closed"));
    }
    Ok((rest, &input.fragment()[1..=inside.len()]))
}

/// `{ … }`: a value that may span lines.
fn braces(input: Text<'_>) -> Read<'_, ValueForm> {
    let outer = input.extra.state;
    let inside = laid_out(
        input.take_from(1),
        Layout { is_braced: true, place: Place::Parentheses, ..outer },
    );
    let (rest, mut items) = deeper(inside, items)?;
    let rest = match punct(b'}')(rest)
        .or_else(|_| (punct(b')'), punct(b'}')).map(drop).parse_complete(rest))
    {
        Ok((rest, ())) => rest,
        Err(_) => {
            outer.cx.report(unclosed(
                span_between(input, input.take_from(1)),
                "this `{` is not closed",
            ));
            rest
        }
    };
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
    let start = gap(input);
    let (rest, items) = items_in_parentheses(start)?;
    Ok((
        rest,
        match group_of(items) {
            ValueForm::List(elements) => elements.into_vec(),
            members => vec![node(start, rest, members)],
        },
    ))
}

fn items_in_parentheses(input: Text<'_>) -> Read<'_, Vec<Item>> {
    let outer = input.extra.state;
    let (inside, _) = lexeme(byte(b'('))(input)?;
    let (rest, items) =
        deeper(laid_out(inside, Layout { place: Place::Parentheses, ..outer }), items)?;
    let rest = punct(b')')(rest).map(|(rest, ())| rest).unwrap_or_else(|_| {
        outer.cx.report(unclosed(span_between(input, inside), "this `(` is not closed"));
        rest
    });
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
        let next = gap(input);
        (input, is_after_item) = match next.as_bytes() {
            [] | [b')' | b'}' | b'\r' | b'\n', ..] | [b'/', b'/' | b'*', ..] => {
                return (input, found);
            }
            [b',', ..] => {
                found.extend(
                    (!is_after_item).then(|| Item::Element(node(input, input, ValueForm::Empty))),
                );
                (next.take_from(1), false)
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
        Err(_) => value.map(Item::Element).parse_complete(input),
    }
}

/// A struct if any item is named, and else a list.
fn group_of(items: Vec<Item>) -> ValueForm {
    if items.iter().all(|item| matches!(item, Item::Element(_))) {
        let element = |item| if let Item::Element(element) = item { Some(element) } else { None };
        return ValueForm::List(items.into_iter().filter_map(element).collect());
    }
    let member = |item| match item {
        Item::Member(member) => Some(member),
        Item::Element(DefaultValue { form: ValueForm::Empty, .. }) => None,
        Item::Element(DefaultValue { form: ValueForm::Macro, span, raw, .. }) => {
            Some(DefaultsEntry::Macro(MacroCall { span, text: raw }))
        }
        Item::Element(stray) => Some(DefaultsEntry::Junk(Junk { span: stray.span })),
    };
    ValueForm::Struct(items.into_iter().filter_map(member).collect())
}

/// A key, or a word that unknown macros are pasted into.
pub fn ident(input: Text<'_>) -> Read<'_, Ident> {
    let (rest, (text, span)) = match lexeme::<_, _, ()>(word)(input) {
        Ok(found @ (rest, _)) if !rest.starts_with('`') => found,
        _ => lexeme(recognize((
            opt(word),
            macro_name,
            opt(many1_count(alt((macro_name, take_while1(is_word_byte))))),
        )))(input)?,
    };
    Ok((
        rest,
        Ident {
            span: input.extra.state.cx.span(span),
            text: Name::new(&input.fragment()[..text.len()]),
        },
    ))
}

/// `` `Extra(,B="x") ``
pub fn macro_call(input: Text<'_>) -> Read<'_, MacroCall> {
    let cx = input.extra.state.cx;
    let (mut rest, _) = lexeme((macro_name, take_while(is_word_byte)))(input)?;
    if rest.starts_with('(') && cx.has_fuel() {
        match lexeme::<_, _, ()>(balanced(b'(', b')'))(rest) {
            Ok((after, _)) => rest = after,
            Err(_) => cx.burn_fuel(rest.len()),
        }
    }
    let span = Span::new(offset(&input), offset(&rest));
    Ok((rest, MacroCall { span: cx.span(span), text: cx.raw(span) }))
}

/// One punctuation byte, after any gap.
#[inline]
pub fn punct<'a>(wanted: u8) -> impl Fn(Text<'a>) -> Read<'a, ()> {
    move |input| lexeme(byte(wanted))(gap(input)).map(|(rest, _)| (rest, ()))
}

/// Passes white space and comments, but a line break only in braces.
#[inline]
pub fn gap(input: Text<'_>) -> Text<'_> {
    if input.as_bytes().first().is_none_or(|&byte| byte > b' ' && byte != b'/') {
        input
    } else {
        long_gap(input)
    }
}

fn long_gap(input: Text<'_>) -> Text<'_> {
    let mut rest = input.as_bytes();
    if input.extra.state.is_braced {
        rest = trivia(rest).map_or(rest, |(rest, ())| rest);
    } else {
        while let Ok((after, _)) =
            alt((take_while1(|byte| matches!(byte, b' ' | b'\t')), block_comment))
                .parse_complete(rest)
        {
            rest = after;
        }
    }
    input.take_from(input.len() - rest.len())
}

/// The text up to the line's end, a comment, a `}` that it did not open, or a stop outside brackets and quotes.
pub fn junk<'a>(input: Text<'a>, stops: &[u8]) -> &'a str {
    let (bytes, mut at, mut depth) = (input.fragment().as_bytes(), 0, 0_usize);
    loop {
        at += match &bytes[at..] {
            [] | [b'\r' | b'\n', ..] | [b'/', b'/' | b'*', ..] => break,
            [first, ..] if depth == 0 && (*first == b'}' || stops.contains(first)) => break,
            // A stray quote, as in `"a"",B=1`, must not pair with the next value's.
            rest @ [b'"', next, ..] if !stops.contains(next) => {
                quoted::string_or_stray(rest).map_or(1, |(_, string)| string.len())
            }
            [bracket, ..] => {
                depth = (depth + usize::from(b"({".contains(bracket)))
                    .saturating_sub(usize::from(b")}".contains(bracket)));
                1
            }
        };
    }
    &input.fragment()[..at]
}
