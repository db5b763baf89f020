use nom::IResult;
use nom::error::{ErrorKind, ParseError};

use super::Tokens;
use crate::lex::Kind;

pub type Res<'a, T> = IResult<Tokens<'a>, T, Miss>;

/// Why a rule failed. It is put into words only if nothing else matches.
#[derive(Debug, Clone, Copy)]
pub struct Miss {
    /// The end of the last token that fitted. Lexing from here finds the one that did not.
    pub after: u32,
    pub expected: Expected,
}

#[derive(Debug, Clone, Copy)]
pub enum Expected {
    Token(Kind),
    /// The bracket that closes the one at an offset.
    Closer(Kind, u32),
    /// Something in the language's terms, such as "a type".
    Part(&'static str),
    /// The same, for what starts a list's item: then the token is at fault, not a gap before it.
    Item(&'static str),
    LessNesting,
    ShorterChain,
    FewerParts,
}

impl Miss {
    #[inline]
    pub fn new(input: Tokens<'_>, expected: Expected) -> Self {
        Self { after: input.previous_end, expected }
    }

    pub fn of(error: nom::Err<Self>, input: Tokens<'_>) -> Self {
        match error {
            nom::Err::Error(miss) | nom::Err::Failure(miss) => miss,
            nom::Err::Incomplete(_) => Self::from_error_kind(input, ErrorKind::Complete),
        }
    }
}

#[inline]
pub fn fail<'a, T>(input: Tokens<'a>, expected: Expected) -> Res<'a, T> {
    Err(nom::Err::Error(Miss::new(input, expected)))
}

impl ParseError<Tokens<'_>> for Miss {
    fn from_error_kind(input: Tokens<'_>, _: ErrorKind) -> Self {
        Self::new(input, Expected::Item("something else"))
    }

    fn append(_: Tokens<'_>, _: ErrorKind, other: Self) -> Self {
        other
    }

    /// The alternative that got furthest knows best.
    fn or(self, other: Self) -> Self {
        if other.after >= self.after { other } else { self }
    }
}
