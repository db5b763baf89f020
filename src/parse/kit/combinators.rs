//! Single tokens, and the few shapes that nom does not have.

use nom::Parser;

use super::lookahead::starts_line_with_declaration;
use super::{Expected, Miss, Res, Tokens, fail};
use crate::ast::Ident;
use crate::diagnostic::{Code, Finding, quoted};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::limits;
use crate::source::Span;

/// A grammar rule that gives a `T`.
pub trait Reads<'a, T>: Parser<Tokens<'a>, Output = T, Error = Miss> {}

impl<'a, T, P: Parser<Tokens<'a>, Output = T, Error = Miss>> Reads<'a, T> for P {}

/// One token of a kind.
#[inline]
pub fn token<'a>(kind: Kind) -> impl Fn(Tokens<'a>) -> Res<'a, ()> {
    move |input| {
        if input.is(kind) { Ok((input.advance(), ())) } else { fail(input, Expected::Token(kind)) }
    }
}

/// One given word, in any case.
#[inline]
pub fn keyword<'a>(wanted: Keyword) -> impl Fn(Tokens<'a>) -> Res<'a, ()> {
    move |input| match input.keyword() == wanted {
        true => Ok((input.advance(), ())),
        false => fail(input, Expected::Item("a keyword")),
    }
}

/// The word for which the caller chose this rule. If that was a guess at a misspelling, it is reported.
#[inline]
pub fn leading<'a>(wanted: Keyword) -> impl Fn(Tokens<'a>) -> Res<'a, ()> {
    move |input| {
        if input.keyword() != wanted {
            input.cx.error(input.offset(), || misspelt(input, &wanted.spelling()));
        }
        Ok((input.advance(), ()))
    }
}

#[cold]
fn misspelt(word: Tokens<'_>, keyword: &str) -> Finding {
    let finding = Finding::new(
        Code::MisspelledKeyword,
        word.span(),
        format!("{} is not a keyword", quoted(word.text())),
    )
    .label(format!("read as `{keyword}`"))
    .suggest(Some(keyword));
    // `Whine` or `Vent` may well be a name. A jumble of the keyword's own letters, or lower case, is not.
    let letters = |text: &str| {
        let mut letters = text.to_ascii_lowercase().into_bytes();
        letters.sort_unstable();
        letters
    };
    let is_certain = letters(word.text()) == letters(keyword)
        || !word.text().bytes().any(|byte| byte.is_ascii_uppercase());
    if is_certain { finding.fix("Correct the keyword", [(word.span(), keyword)]) } else { finding }
}

/// The next token as a name, whatever it is.
#[inline]
pub fn any_word(input: Tokens<'_>) -> Res<'_, Ident> {
    // The name first: moving its bytes right after they are written would stall the processor.
    let ident = input.ident();
    Ok((input.advance(), ident))
}

/// Any word, since none is reserved, except one that opens the next line's declaration.
#[inline]
pub fn name<'a>(what: &'static str) -> impl Fn(Tokens<'a>) -> Res<'a, Ident> {
    move |input| match input.is_word() && !starts_line_with_declaration(input) {
        true => any_word(input),
        false => fail(input, Expected::Part(what)),
    }
}

/// A rule's output with the span of what it consumed.
#[inline]
pub fn spanned<'a, T>(mut rule: impl Reads<'a, T>) -> impl FnMut(Tokens<'a>) -> Res<'a, (T, Span)> {
    move |input| {
        rule.parse_complete(input).map(|(rest, output)| (rest, (output, rest.since(input))))
    }
}

/// An optional part: absent unless the test holds, and required if it does.
#[inline]
pub fn when<'a, T>(
    test: impl Fn(Tokens<'a>) -> bool,
    mut rule: impl Reads<'a, T>,
) -> impl FnMut(Tokens<'a>) -> Res<'a, Option<T>> {
    move |input| match test(input) {
        true => rule.parse_complete(input).map(|(rest, output)| (rest, Some(output))),
        false => Ok((input, None)),
    }
}

/// The test for [`when`] that the next token is of a kind.
#[inline]
pub fn at(kind: Kind) -> impl Fn(Tokens<'_>) -> bool {
    move |input| input.is(kind)
}

/// A rule between brackets. A missing closer remembers its opener.
#[inline]
pub fn bracketed<'a, T>(
    open: Kind,
    mut inside: impl Reads<'a, T>,
    close: Kind,
) -> impl FnMut(Tokens<'a>) -> Res<'a, T> {
    move |opener| {
        let (input, ()) = token(open)(opener)?;
        let (input, output) = inside.parse_complete(input)?;
        if input.is(close) {
            Ok((input.advance(), output))
        } else {
            fail(input, Expected::Closer(close, opener.offset()))
        }
    }
}

/// `( … )`
#[inline]
pub fn parenthesized<'a, T>(inside: impl Reads<'a, T>) -> impl FnMut(Tokens<'a>) -> Res<'a, T> {
    bracketed(Kind::OpenParen, inside, Kind::CloseParen)
}

/// Runs a rule one level deeper. Every cycle in the grammar passes through this.
#[inline]
pub fn nested<'a, T>(mut rule: impl Reads<'a, T>) -> impl FnMut(Tokens<'a>) -> Res<'a, T> {
    move |input| {
        let depth = input.cx.depth.get();
        if depth >= limits::NESTING {
            return Err(nom::Err::Failure(Miss::new(input, Expected::LessNesting)));
        }
        input.cx.depth.set(depth + 1);
        let result = rule.parse_complete(input);
        input.cx.depth.set(depth);
        result
    }
}

/// Where a rule would end, without anything that it would report.
pub fn speculate<'a, T>(input: Tokens<'a>, mut rule: impl Reads<'a, T>) -> Option<Tokens<'a>> {
    let (mark, links) = (input.cx.mark(), input.cx.links.get());
    let rest =
        rule.parse_complete(input).map(|(rest, _)| rest).map_err(|error| Miss::of(error, input));
    let is_clean = input.cx.mark().errors == mark.errors;
    input.cx.discard(
        mark,
        input.offset(),
        rest.map_or_else(|miss| miss.after, |rest| rest.previous_end),
    );
    input.cx.links.set(links);
    rest.ok().filter(|_| is_clean)
}
