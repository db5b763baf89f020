//! The preprocessor's messages.

use crate::diagnostic::findings;

findings! {
    missing(names) MissingMacros "cannot find {names}", "what this expands to is not checked",
        "give `--include-dir` or `--define`";
    unknown(name) UnknownMacro "there is no macro {name}", "not defined", "define it, or name another";
    unclosed() UnclosedConditional "this `if` has no `endif`", "it governs all that follows",
        "end the conditional text with `endif`";
    invalid(problem) InvalidMacro "{problem}", "in this directive";
    unclosed_inner_call() InvalidMacro "a call inside this macro has no closing `)`",
        "while expanding this";
    past_limit(limit) LimitExceeded "{limit}", "while expanding this",
        "look for a macro or an include that uses itself";
    open_string() UnterminatedString "this string is not closed on its line", "no closing `\"`";
    open_arguments() UnclosedBracket "missing `)` after the macro's arguments", "expected `)`",
        opener => "to close this";
}
