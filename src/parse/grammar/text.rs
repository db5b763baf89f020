//! What is kept as raw text: doc comments, C++, `#exec` lines and unknown macros.

use crate::ast::{CppText, Directive, DocComment, MacroCall};
use crate::diagnostic::{Code, Finding, nearest, quoted};
use crate::lex::Kind;
use crate::lex::regions::balanced;
use crate::lex::trivia::doc_comment;
use crate::lex::words::{Keyword, is_word_byte};
use crate::parse::Sign;
use crate::parse::kit::lookahead::{declaration, ends_code};
use crate::parse::kit::{Expected, Res, Tokens, fail, leading};
use crate::parse::recover::braces::unread;
use crate::source::Span;

/// The `/** … */` before the next token.
#[inline]
pub fn doc(input: Tokens<'_>) -> Res<'_, Option<DocComment>> {
    let gap = Span::new(input.previous_end, input.offset());
    let found = (gap.range().len() > 4).then(|| doc_comment(input.cx.text, gap)).flatten();
    Ok((input, found.map(|span| DocComment { span: input.cx.span(span), raw: input.cx.raw(span) })))
}

/// `cpptext { void Pop(); }`
pub fn cpp_block<'a>(keyword: Keyword) -> impl Fn(Tokens<'a>) -> Res<'a, CppText> {
    fn ends_cpp(input: Tokens<'_>) -> bool {
        input.starts_line() && (ends_code(input) || declaration(input) == Some(Keyword::Var))
    }
    move |start| {
        let (input, ()) = leading(keyword)(start)?;
        let (rest, inside) = unread(ends_cpp)(input)?;
        Ok((rest, CppText { span: rest.since(start), text: input.cx.raw(inside) }))
    }
}

/// `{TArray<FHull*>}`, `<FHull*>` or `(FHook)` within a declaration.
pub fn cpp_in_brackets(input: Tokens<'_>) -> Res<'_, CppText> {
    let (open, close, closer) = match input.bytes() {
        [b'<', ..] => (b'<', b'>', Kind::Greater),
        [b'(', ..] => (b'(', b')', Kind::CloseParen),
        _ => (b'{', b'}', Kind::CloseBrace),
    };
    let statement = &input.bytes()[..input.bytes().len().min(4096)];
    let statement = &statement[..memchr::memchr(b';', statement).unwrap_or(statement.len())];
    let Ok((_, text)) = balanced(open, close)(statement) else {
        let line = input
            .advance()
            .onward()
            .take(256)
            .find(|next| next.is(Kind::Semicolon) || next.starts_line());
        return fail(line.unwrap_or(input.advance()), Expected::Closer(closer, input.offset()));
    };
    let (start, end) = (input.offset(), input.offset() + text.len() as u32);
    let rest = input.resume(end);
    Ok((
        rest,
        CppText { span: rest.since(input), text: input.cx.raw(Span::new(start + 1, end - 1)) },
    ))
}

/// `#exec AUDIO IMPORT FILE=Snd\pop.wav`
pub fn directive(input: Tokens<'_>) -> Res<'_, Directive> {
    const KNOWN: [&str; 7] =
        ["exec", "forceexec", "alwaysexec", "call", "error", "linenumber", "include"];
    let line = input.text()[1..].trim_ascii_start();
    let word = &line[..line.bytes().take_while(|&byte| is_word_byte(byte)).count()];
    if word.eq_ignore_ascii_case("exec") {
        input.cx.note(Sign::BeforeUe3);
    } else if !KNOWN.iter().any(|known| known.eq_ignore_ascii_case(word)) {
        let finding = Finding::new(
            Code::UnknownDirective,
            input.span(),
            format!("unknown directive {}", quoted(word)),
        );
        let finding = finding
            .label("this line is not checked")
            .help("there is no C preprocessor; UE3 macros start with a backtick");
        input.cx.report(finding.suggest(nearest(word, KNOWN)));
    }
    Ok((input.advance(), Directive { span: input.span(), text: input.cx.raw(input.token.span) }))
}

/// `` `Say("hi",,'Tag') ``: the arguments need not be expressions, so they stay unread.
pub fn macro_call(input: Tokens<'_>) -> Res<'_, MacroCall> {
    let mut rest = input.advance();
    if rest.is(Kind::OpenParen) && !rest.starts_line() {
        let Some(Ok((_, arguments))) =
            input.cx.has_fuel().then(|| balanced(b'(', b')')(rest.bytes()))
        else {
            let reach = if input.cx.has_fuel() { 1024 } else { 0 };
            input.cx.burn_fuel(rest.bytes().len());
            let end = rest
                .advance()
                .onward()
                .take(reach)
                .find(|next| next.is(Kind::Semicolon) || next.token.kind.is_unclosed_quote());
            return fail(
                end.unwrap_or(rest.advance()),
                Expected::Closer(Kind::CloseParen, rest.offset()),
            );
        };
        rest = rest.resume(rest.offset() + arguments.len() as u32);
    }
    Ok((
        rest,
        MacroCall {
            span: rest.since(input),
            text: input.cx.raw(Span::new(input.offset(), rest.previous_end)),
        },
    ))
}
