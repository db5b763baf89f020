//! How tightly the operators of the language bind, and which of them assign.

/// The common precedence of a binary operator of the language. A lower number binds tighter.
///
/// The compiler ties precedence to the overload, which only types can choose, so a symbol that the
/// language has keeps this number whatever a class declares.
#[inline]
pub(crate) fn precedence(symbol: &[u8]) -> Option<u8> {
    Some(match symbol {
        b"**" => 12,
        b"*" | b"/" => 16,
        b"%" => 18,
        b"+" | b"-" => 20,
        b"<<" | b">>" | b">>>" => 22,
        b"<" | b">" | b"<=" | b">=" | b"==" | b"~=" => 24,
        b"!=" => 26,
        b"&" | b"^" | b"|" => 28,
        b"&&" | b"^^" => 30,
        b"||" => 32,
        b"*=" | b"/=" | b"+=" | b"-=" => 34,
        b"$" | b"@" => CONCATENATION,
        b"$=" | b"@=" => 44,
        _ if symbol.eq_ignore_ascii_case(b"dot") || symbol.eq_ignore_ascii_case(b"cross") => 16,
        _ if symbol.eq_ignore_ascii_case(b"clockwisefrom") => 24,
        _ => return None,
    })
}

pub(crate) const CONCATENATION: u8 = 40;

/// `+=` and its kin.
pub(crate) fn is_compound_assignment(symbol: &str) -> bool {
    matches!(symbol, "+=" | "-=" | "*=" | "/=" | "$=" | "@=")
}
