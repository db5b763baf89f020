//! What holds for printing and formatting any script. Tests, benches and fuzzers share it.

#![allow(dead_code, reason = "each user takes a part")]

use unrealscript::ast::{File, Tree};
use unrealscript::{Dialect, FormatStyle, Parsed, Parser, Source, ToSource, TokenKind};

/// Panics if arbitrary bytes break one of these checks. The printer may refuse a tree, but not change it.
pub fn exercise(bytes: &[u8]) {
    let (styles, choice) = (styles(), bytes.len());
    let parser = Parser::new().dialect(Dialect::ALL[choice % 3]);
    let parsed = parser.file(Source::from_bytes("Lamp.uc", bytes.to_vec()));
    check_tokens(&parsed).unwrap();
    check_formatting(&parsed, &styles[choice % styles.len()], |source| parser.file(source))
        .unwrap();
    if parsed.tree().to_source(parsed.dialect()).is_ok() && !parsed.has_errors() {
        check_printing(&parsed, |source| parser.file(source)).unwrap();
    }
}

/// The default, and the extremes.
pub fn styles() -> [FormatStyle; 7] {
    let usual = FormatStyle::new;
    let own = usual().keep_spaces(true).keep_width(true);
    let lenient = own.clone().keep_spaces_in_parentheses(true).keep_trailing_blanks(true);
    [usual(), usual().spaces(2), usual().spaces(8), usual().tabs(2), usual().tabs(8), own, lenient]
}

/// A script with some of its white space replaced. `choose(n)` gives a number below `n`.
pub fn scrambled(parsed: &Parsed<File>, mut choose: impl FnMut(usize) -> usize) -> String {
    const GAPS: [&str; 10] = [
        "  ",
        "\t",
        " \t",
        "     ",
        "\n",
        "\n\t\t",
        "\n\n\n   ",
        "\t// a\n",
        " // a\n\t\t\t// b\n\t",
        "  /* a */ ",
    ];
    let piece = |token: unrealscript::Token| {
        let text = parsed.source().slice(token.span);
        match token.kind {
            TokenKind::Space if choose(6) == 0 => {
                text[..text.rfind('\n').map_or(0, |at| at + 1)].to_owned()
                    + GAPS[choose(GAPS.len())]
            }
            _ => text.to_owned(),
        }
    };
    parsed.tokens().into_iter().map(piece).collect()
}

/// The tokens follow each other from the start of the text to its end.
pub fn check_tokens<T: Tree>(parsed: &Parsed<T>) -> Result<(), String> {
    let (source, mut end) = (parsed.source(), parsed.source().span().start);
    for token in parsed.tokens() {
        let text = source.slice(token.span);
        let is_blank =
            text.chars().all(|found| found.is_ascii_whitespace() || "\x0B\u{FEFF}".contains(found));
        if token.span.start != end || text.is_empty() || token.kind == TokenKind::Space && !is_blank
        {
            return Err(format!("{token:?} is out of place"));
        }
        end = token.span.end;
    }
    (end == source.span().end).then_some(()).ok_or(format!("the tokens end at {end}"))
}

/// Prints a tree, and reads the text back with `parse`.
pub fn check_printing(
    parsed: &Parsed<File>,
    parse: impl FnOnce(Source) -> Parsed<File>,
) -> Result<(), String> {
    let text = parsed
        .tree()
        .to_source(parsed.dialect())
        .map_err(|error| format!("{error} at {:?}", error.span()))?;
    let again = parse(Source::new(parsed.source().path(), text));
    if !again.tree().same_as(parsed.tree()) {
        return Err(format!(
            "printing changes the tree: {}",
            first_change(&bare_outline(parsed), &bare_outline(&again))
        ));
    }
    Ok(())
}

/// Formatting keeps every token, comment, line end and tree, and a second run changes nothing.
/// Gives the new text, or `None` for a script with a syntax error.
pub fn check_formatting(
    parsed: &Parsed<File>,
    style: &FormatStyle,
    parse: impl FnOnce(Source) -> Parsed<File>,
) -> Result<Option<String>, String> {
    let Ok(text) = parsed.format(style) else { return Ok(None) };
    let old = parsed.source().text();
    let visible = |text: &str| text.replace([' ', '\t', '\r', '\n'], "");
    if visible(old) != visible(&text) {
        return Err("more than white space changes".to_owned());
    }
    let again = parse(Source::new(parsed.source().path(), text.clone()));
    let second =
        again.format(style).map_err(|error| format!("formatting brings an error: {error}"))?;
    let (before, after) = (tokens(parsed), tokens(&again));
    if before != after {
        Err(format!("formatting changes a token: {}", first_change(&before, &after)))
    } else if !again.tree().same_as(parsed.tree()) {
        Err(format!(
            "formatting changes the tree: {}",
            first_change(&bare_outline(parsed), &bare_outline(&again))
        ))
    } else if second != text {
        Err(format!("a second run changes more: {}", first_change(&text, &second)))
    } else {
        Ok(Some(text))
    }
}

/// A line for each token, and for each place where a line ends.
fn tokens(parsed: &Parsed<File>) -> String {
    let lines = parsed.tokens().into_iter().filter_map(|token| {
        let text = parsed.source().slice(token.span);
        match token.kind {
            TokenKind::Space => (token.span.start > 0 && text.contains(['\r', '\n']))
                .then(|| "line end\n".to_owned()),
            TokenKind::Comment => Some(format!("{:?}\n", text.trim_end_matches([' ', '\t']))),
            kind => Some(format!("{kind:?} {text:?}\n")),
        }
    });
    lines.collect()
}

fn bare_outline(parsed: &Parsed<File>) -> String {
    let is_span =
        |word: &&str| word.split_once("..").is_some_and(|(start, _)| start.parse::<u32>().is_ok());
    let without_span = |line: &str| {
        line.split(' ').filter(|word| !is_span(word)).collect::<Vec<&str>>().join(" ") + "\n"
    };
    parsed
        .tree()
        .outline()
        .lines()
        .filter(|line| !line.contains("Junk "))
        .map(without_span)
        .collect()
}

fn first_change(before: &str, after: &str) -> String {
    let change = before.lines().zip(after.lines()).zip(1..).find(|((old, new), _)| old != new);
    change.map_or("at the end".to_owned(), |((old, new), line)| {
        format!("line {line}, {old:?} to {new:?}")
    })
}
