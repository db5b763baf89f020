//! Enum values and parameters: lists in which a slip costs one item, never the list.

use super::report::{report, report_missing_comma};
use crate::diagnostic::{Code, Finding};
use crate::lex::Kind;
use crate::parse::kit::lookahead::starts_line_with_declaration;
use crate::parse::kit::{Expected, Miss, Res, Tokens, speculate, token};

/// `{ item, item, }` or `( item, item )`. Only braces may end with a comma.
pub fn comma_list<'a, T>(
    open: Kind,
    item: fn(Tokens<'a>) -> Res<'a, T>,
    close: Kind,
) -> impl Fn(Tokens<'a>) -> Res<'a, Vec<T>> {
    move |opener| {
        let (mut input, ()) = token(open)(opener)?;
        let mut list = List { opener, close, has_semicolons: false };
        let (mut items, mut wants_item) = (Vec::new(), false);
        while wants_item || !input.is(close) {
            let miss = match item(input) {
                Ok((rest, found)) => {
                    items.push(found);
                    wants_item = rest.is(Kind::Comma) && close == Kind::CloseParen;
                    input = if rest.is(Kind::Comma) { rest.advance() } else { rest };
                    if list.ends_item(rest) {
                        continue;
                    } else if list.is_separated_by_semicolon(rest) {
                        list.report_semicolon(rest);
                        input = rest.advance();
                        continue;
                    } else if !is_outside(rest)
                        && rest.cx.has_fuel()
                        && speculate(rest, item).is_some_and(|next| list.ends_item(next))
                    {
                        report_missing_comma(rest);
                        continue;
                    }
                    list.unclosed(rest)
                }
                Err(_) if !wants_item && is_outside(input) => list.unclosed(input),
                Err(error) => Miss::of(error, input),
            };
            match list.recover(miss) {
                Ok(rest) => (input, wants_item) = (rest, false),
                Err(rest) => return Ok((rest, items)),
            }
        }
        Ok((input.advance(), items))
    }
}

struct List<'a> {
    opener: Tokens<'a>,
    close: Kind,
    has_semicolons: bool,
}

impl<'a> List<'a> {
    fn ends_item(&self, input: Tokens<'_>) -> bool {
        input.is(Kind::Comma) || input.is(self.close)
    }

    /// `{ A; B; }`, as a struct's members are written.
    fn is_separated_by_semicolon(&self, input: Tokens<'_>) -> bool {
        let next = input.advance();
        let goes_on = match next.token.kind {
            Kind::Word => b";,<}".contains(&next.following_byte()),
            Kind::CloseBrace => {
                self.has_semicolons || next.indentation() == self.opener.indentation()
            }
            _ => false,
        };
        self.close == Kind::CloseBrace && input.is(Kind::Semicolon) && goes_on
    }

    /// It is one habit, however many items have it.
    fn report_semicolon(&mut self, semicolon: Tokens<'_>) {
        if !std::mem::replace(&mut self.has_semicolons, true) {
            semicolon.cx.error(semicolon.offset(), || {
                Finding::new(
                    Code::MissingComma,
                    semicolon.span(),
                    "an enum's values are separated by `,`, not `;`",
                )
                .label("expected `,`")
                .help("write `enum EGear { G_Low, G_Top };`")
            });
        }
    }

    fn unclosed(&self, input: Tokens<'_>) -> Miss {
        Miss::new(input, Expected::Closer(self.close, self.opener.offset()))
    }

    /// Reports the miss, and gives the next item or the closer; or else, as an error, what follows the list.
    #[cold]
    fn recover(&self, miss: Miss) -> Result<Tokens<'a>, Tokens<'a>> {
        let fault = self.opener.resume(miss.after);
        let Some(closer) = self.closer_ahead(fault) else {
            let last = report(fault, miss);
            // The name after an inline enum still belongs to its `var`.
            let is_name = self.close == Kind::CloseBrace
                && fault.is_word()
                && last.offset() == fault.offset();
            let rest = if is_name {
                fault
            } else {
                last.onward().find(|&next| is_outside(next)).unwrap_or(last)
            };
            // What was passed over may have held the declaration's `;`.
            fault.cx.stay_quiet_through(rest.offset());
            return Err(rest);
        };
        let separators = if self.close == Kind::CloseBrace { "`,` or `}`" } else { "`,` or `)`" };
        match miss.expected {
            Expected::Closer(_, opener) if opener == self.opener.offset() => {
                report(fault, Miss { expected: Expected::Item(separators), ..miss })
            }
            _ => report(fault, miss),
        };
        fault.cx.stay_quiet_through(closer.offset());
        let next =
            fault.onward().find(|next| next.is(Kind::Comma) || next.offset() >= closer.offset());
        Ok(next.filter(|next| next.is(Kind::Comma)).map_or(closer, Tokens::advance))
    }

    /// The list's own closer, if it comes before the next declaration or body.
    fn closer_ahead(&self, fault: Tokens<'a>) -> Option<Tokens<'a>> {
        let mut depth = 0;
        for next in fault
            .onward()
            .take_while(|&next| fault.cx.has_fuel() && !starts_line_with_declaration(next))
        {
            fault.cx.burn_fuel((next.token.span.end - next.previous_end) as usize);
            depth += i32::from(next.is(self.opener.token.kind)) - i32::from(next.is(self.close));
            let after = next.advance();
            if depth < 0 {
                return Some(next);
            }
            let ends_header = next.is(Kind::OpenBrace)
                && self.close == Kind::CloseParen
                && !after.is(Kind::Comma);
            let ends_declaration = next.is(Kind::Semicolon)
                && (after.is(Kind::CloseBrace) || self.close == Kind::CloseParen);
            if (ends_header
                && (next.starts_line() || after.starts_line() || after.is(Kind::CloseBrace)))
                || (ends_declaration
                    && after.starts_line()
                    && after.indentation() < self.opener.indentation().max(1))
            {
                break;
            }
        }
        None
    }
}

fn is_outside(input: Tokens<'_>) -> bool {
    matches!(input.token.kind, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::End)
        || starts_line_with_declaration(input)
}
