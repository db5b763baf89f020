//! The search for a `{` that is missing, or a `}` too many.
//!
//! Where a block is required, the `{` is missed at once. After an `if` or a loop it is optional, so
//! a function that leaves a `}` over is read again, and the statement that lines up with it takes it.
//! If none does, that `}` is passed over.

use super::braces::Ends;
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::lex::words::Keyword;
use crate::parse::kit::lookahead::{declaration, statement};
use crate::parse::kit::{Expected, Miss, Res, Tokens};
use crate::source::{Span, indentation};

/// `{`, or the report that it is missing where its `}` is not.
#[inline]
pub fn open(input: Tokens<'_>, ends: Ends) -> Res<'_, ()> {
    if input.is(Kind::OpenBrace) {
        Ok((input.advance(), ()))
    } else {
        lost_opener(input, ends).map(|_| (input, ()))
    }
}

/// Reports that a block starts here without its `{`, and gives its `}`.
#[cold]
pub fn lost_opener(input: Tokens<'_>, ends: Ends) -> Result<Tokens<'_>, nom::Err<Miss>> {
    let miss = nom::Err::Error(Miss::new(input, Expected::Token(Kind::OpenBrace)));
    let closer = closer_without_opener(input, ends).ok_or(miss)?;
    report_lost_opener(input, closer);
    Ok(closer)
}

pub fn report_lost_opener(input: Tokens<'_>, closer: Tokens<'_>) {
    input.cx.error(input.offset(), || {
        Finding::new(Code::MissingBrace, input.after_previous(), "missing `{`")
            .label("expected `{`")
            .related(closer.span(), "to open the block that this closes")
            .help("add the `{`, or remove the `}`")
    });
}

/// The `}` of a block that starts on this line without its `{`. It lines up with the header before it.
pub fn closer_without_opener(input: Tokens<'_>, ends: Ends) -> Option<Tokens<'_>> {
    let header = indentation(input.cx.text, input.previous_end as usize);
    may_start_block(input)
        .then(|| spare_closer(input, ends))?
        .filter(|closer| closer.indentation() >= header)
}

fn may_start_block(input: Tokens<'_>) -> bool {
    input.starts_line()
        && (input.is_word() || matches!(input.token.kind, Kind::CloseBrace | Kind::Step))
}

/// The first `}` from here on that nothing from here on opens.
fn spare_closer<'a>(input: Tokens<'a>, ends: impl Fn(Tokens<'a>) -> bool) -> Option<Tokens<'a>> {
    let mut depth = 0;
    input.onward().take_while(|&next| input.cx.has_fuel() && !ends(next)).find(|next| {
        input.cx.burn_fuel(2 * (next.token.span.end - next.previous_end) as usize);
        depth += i32::from(next.is(Kind::OpenBrace)) - i32::from(next.is(Kind::CloseBrace));
        depth < 0
    })
}

/// Whether a `}` is left over after the function or state from `start` to `rest`.
pub fn leaves_closer(start: Tokens<'_>, rest: Tokens<'_>) -> bool {
    let depth = start.indentation();
    let is_next_member = |next: Tokens<'_>| match declaration(next) {
        None | Some(Keyword::Local | Keyword::Const) => false,
        Some(head) => !head.declares_function() || next.indentation() <= depth,
    };
    spare_closer(rest, is_next_member).is_some()
}

/// Whether the spare `}` that a second reading looks for ends a block that starts here.
#[inline]
pub fn takes_spare_closer(input: Tokens<'_>) -> bool {
    input.cx.spare_closer.get().is_some_and(|closer| is_indented_up_to(input, closer))
}

#[cold]
fn is_indented_up_to(input: Tokens<'_>, closer: u32) -> bool {
    let depth = indentation(input.cx.text, closer as usize);
    let is_outdented = |next: Tokens<'_>| {
        let is_label = || {
            matches!(statement(next), Some(Keyword::Case | Keyword::Default))
                || next.following_byte() == b':'
        };
        next.offset() != closer && next.starts_line() && next.indentation() <= depth && !is_label()
    };
    may_start_block(input)
        && spare_closer(input, is_outdented).is_some_and(|found| found.offset() == closer)
}

/// Reports the spare `}` if it stands here, where no statement took it. The block then goes on.
#[inline]
pub fn is_spare_closer(input: Tokens<'_>) -> bool {
    let is_spare = input.cx.spare_closer.get() == Some(input.offset());
    if is_spare {
        input.cx.error(input.offset(), || unmatched_brace(input.span()));
    }
    is_spare
}

pub fn unmatched_brace(span: Span) -> Finding {
    Finding::new(Code::UnmatchedBrace, span, "this `}` has no `{` of its own")
        .label("one too many")
        .help("remove it, or add the `{` that is missing above")
}

/// The first `}` in a function or state that is indented deeper than the `{` it closes: one too many, or the
/// mate of a `{` that is missing.
pub fn early_closer<'a>(start: Tokens<'a>, rest: Tokens<'a>) -> Option<Tokens<'a>> {
    let (mut open, mut indentation, mut suspect) = (Vec::new(), start.indentation(), None);
    for input in start.onward().take_while(|input| input.offset() < rest.offset()) {
        if input.starts_line() {
            indentation = input.indentation();
        }
        match input.token.kind {
            Kind::OpenBrace => open.push(indentation),
            Kind::CloseBrace => {
                let is_early = open.pop()? < indentation;
                // A real one displaces the closer of every block around it. If one of those fits, it was only sloppy.
                suspect = match suspect {
                    Some((closer, depth)) if open.len() < depth => {
                        is_early.then_some((closer, open.len()))
                    }
                    None if is_early => Some((input, open.len())),
                    earlier => earlier,
                };
            }
            _ => {}
        }
    }
    suspect.map(|(closer, _)| closer)
}
