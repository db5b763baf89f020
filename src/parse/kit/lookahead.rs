//! What the next few tokens start. No word is reserved, so a keyword counts only before what fits it.

use super::Tokens;
use crate::diagnostic::nearest;
use crate::lex::Kind;
use crate::lex::words::{Keyword, Role, Word};

/// More than any real declaration has. The bound keeps a long run of words linear.
pub const MOST_MODIFIERS: usize = 16;

/// The keyword of the declaration that starts here, after any known modifiers.
#[inline]
pub fn declaration(input: Tokens<'_>) -> Option<Keyword> {
    if input.token.word == Word::PLAIN {
        return None;
    }
    declaration_keyword(input).or_else(|| {
        let head = declaration_keyword(after_known_modifiers(input))?;
        (head.declares_function() || head == Keyword::State).then_some(head)
    })
}

#[inline]
pub fn starts_line_with_declaration(input: Tokens<'_>) -> bool {
    input.token.word != Word::PLAIN
        && input.starts_line()
        && declaration(input).is_some_and(|head| is_unmistakable(input, head))
}

/// `const Slot S` may be a parameter, and `class Kind` a variable's type and name.
fn is_unmistakable(input: Tokens<'_>, head: Keyword) -> bool {
    match head {
        Keyword::Const => input.advance().following_byte() == b'=',
        Keyword::Class
        | Keyword::Interface
        | Keyword::Function
        | Keyword::State
        | Keyword::Enum
        | Keyword::Struct => {
            input.keyword() != head
                || !matches!(input.advance().following_byte(), b',' | b')' | b';')
        }
        _ => true,
    }
}

/// Whether what starts here ends a function body that lacks its `}`.
#[inline]
pub fn ends_code(input: Tokens<'_>) -> bool {
    declaration(input).is_some_and(|head| head.declares_function() || is_class_section(head))
        && !is_in_sound_body(input)
}

/// Whether what starts here ends a state that lacks its `}`.
pub fn ends_state(input: Tokens<'_>) -> bool {
    declaration(input).is_some_and(is_class_section) && !is_in_sound_body(input)
}

fn is_in_sound_body(input: Tokens<'_>) -> bool {
    input.offset() < input.cx.sound_until.get()
}

fn is_class_section(head: Keyword) -> bool {
    matches!(head, Keyword::State | Keyword::DefaultProperties | Keyword::Replication)
}

pub fn declaration_keyword(input: Tokens<'_>) -> Option<Keyword> {
    use Keyword::*;
    let is_before_name = || {
        input.is_before_word() && !matches!(input.advance().keyword(), Dot | Cross | ClockwiseFrom)
    };
    let fits = match input.keyword() {
        Class | Interface | Const | Enum | Local | Ignores | Function | Event | Delegate => {
            is_before_name()
        }
        Var => input.is_before_word() || input.following_byte() == b'(',
        Struct => is_before_name() || input.following_byte() == b'{',
        State => {
            is_before_name()
                || (input.following_byte() == b'(' && input.advance().following_byte() == b')')
        }
        Operator => {
            input.following_byte() == b'(' && input.advance().following_byte().is_ascii_digit()
        }
        PreOperator | PostOperator | DefaultProperties | StructDefaultProperties | CppBitMask => {
            true
        }
        Replication | CppText | StructCppText | CppStruct => input.following_byte() == b'{',
        _ => false,
    };
    fits.then(|| input.keyword())
}

/// Passes `simulated native(12) final`.
pub fn after_known_modifiers(mut input: Tokens<'_>) -> Tokens<'_> {
    for _ in 0..MOST_MODIFIERS {
        if !input.token.word.modifies(Role::Function) && !input.token.word.modifies(Role::State) {
            break;
        }
        input = after_modifier(input);
    }
    input
}

/// Passes one word, and one token in brackets after it.
pub fn after_modifier(input: Tokens<'_>) -> Tokens<'_> {
    let rest = input.advance();
    let closer = match rest.token.kind {
        Kind::OpenParen => b')',
        Kind::OpenBrace => b'}',
        _ => return rest,
    };
    let inside = rest.advance();
    if inside.following_byte() == closer { inside.advance().advance() } else { rest }
}

/// Whether a type and then a name start here.
#[inline]
pub fn type_and_name(input: Tokens<'_>) -> bool {
    use Keyword::*;
    input.is_word()
        && match input.following_byte() {
            b'<' => matches!(
                input.keyword(),
                Array | Class | Delegate | Map | Pointer | LazyArray | Button
            ),
            b'{' => matches!(input.keyword(), Map | Struct),
            b'[' => matches!(input.keyword(), String | Int | Float | Byte | Bool),
            b'.' => true,
            _ if input.is_before_word_and(b";,)") => true,
            _ => input.is_before_word() && !starts_line_with_declaration(input.advance()),
        }
}

/// The keyword of the statement that starts here. `Switch = 1` and `Stop()` have none.
#[inline]
pub fn statement(input: Tokens<'_>) -> Option<Keyword> {
    use Keyword::*;
    let is_used_as_variable = || {
        let next = input.advance();
        matches!(next.token.kind, Kind::Equals | Kind::Dot | Kind::OpenBracket | Kind::Operator)
    };
    let fits = match input.keyword() {
        If | While | For | Until | Assert => {
            input.following_byte() == b'('
                || input.is_before_word()
                || input.following_byte() == b'!'
        }
        Return | Case | Else | Foreach | Goto | Do => {
            !matches!(input.following_byte(), b'=' | b'.' | b'[')
        }
        Break | Continue | Stop => {
            matches!(input.following_byte(), b';' | b'}' | 0) || input.is_before_word()
        }
        Switch => {
            !is_used_as_variable() && (input.following_byte() == b'(' || input.is_before_word())
        }
        Local => input.is_before_word(),
        Default => input.following_byte() == b':',
        _ => false,
    };
    fits.then(|| input.keyword())
}

/// Whether a new line starts a statement or a declaration here, and so cannot go on with the last one.
pub fn starts_line_afresh(input: Tokens<'_>) -> bool {
    input.token.word != Word::PLAIN
        && input.starts_line()
        && (statement(input).is_some() || starts_line_with_declaration(input))
}

/// The keyword among `candidates` that the next word is nearly.
pub fn misspelling_of(input: Tokens<'_>, candidates: &[Keyword]) -> Option<Keyword> {
    if !input.is(Kind::Word) || input.token.word != Word::PLAIN {
        return None;
    }
    let spellings: Vec<String> = candidates.iter().map(|keyword| keyword.spelling()).collect();
    Some(Word::of(nearest(input.text(), spellings.iter().map(String::as_str))?.as_bytes()).keyword)
}
