//! Tells the heading of a group of declarations from a comment on the first of them.

use super::prose::Prose;

/// The most words of a heading.
const MOST_WORDS: usize = 5;

/// The words that headings end with, as in `Network functions`.
#[rustfmt::skip]
const GROUPS: &[&str] = &[
    "accessors", "callbacks", "constants", "consts", "declarations", "definitions", "delegates", "enums",
    "events", "flags", "functions", "helpers", "interface", "members", "methods", "natives",
    "notifications", "operators", "options", "overrides", "parameters", "properties", "related",
    "routines", "section", "settings", "states", "structs", "structures", "stuff", "support", "variables",
    "vars",
];

/// Words that make a sentence of a few words, as in `Halves the light`.
#[rustfmt::skip]
const SMALL_WORDS: &[&str] = &[
    "a", "all", "an", "are", "at", "by", "can", "how", "if", "in", "is", "it", "its", "no", "not", "off", "on",
    "our", "per", "the", "this", "to", "we", "what", "when", "whether", "who",
];

/// The text of a block, unless it only heads a group. `is_followed` says that further declarations
/// share the block, with no empty line or comment before them.
pub(super) fn without_heading(mut prose: Prose, name: &str, is_followed: bool) -> Option<String> {
    let place =
        Place { has_rule: prose.has_rule, is_followed: is_followed && prose.paragraphs.len() == 1 };
    if let Some([line]) = prose.paragraphs.first().map(Vec::as_slice)
        && is_heading(line, &name.to_lowercase(), place)
    {
        prose.paragraphs.remove(0);
    }
    prose.text()
}

#[derive(Clone, Copy)]
struct Place {
    has_rule: bool,
    is_followed: bool,
}

/// `name` is in lower case.
fn is_heading(line: &str, name: &str, Place { has_rule, is_followed }: Place) -> bool {
    let written = line.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(written.clone().take(MOST_WORDS + 1).map(str::to_lowercase));
    let (Some(first), Some(last)) = (words.first(), words.last()) else {
        return has_rule || is_followed;
    };

    // `Fuel left` is about `FuelLevel`, and `Physics` about `bPhysical`.
    let is_in_name = |word: &String| word.len() > 2 && name.contains(word.get(..4).unwrap_or(word));
    let names_group = GROUPS.contains(&&**last) && !is_in_name(last);
    let starts_with_verb = words.len() > 1 && has_ending_s(first) && !names_group;
    let is_sentence = starts_with_verb
        || line.contains(" = ")
        || words.iter().any(|word| SMALL_WORDS.contains(&&**word));
    // `Sound effects` heads `SoundOn` and the lines below it.
    let is_plural = has_ending_s(last) && !name.contains(last);
    // `Physics` and `Main Gun` are titles, and `Max speed` is not.
    let is_title = line.is_ascii()
        && (words.len() == 1
            || written.into_iter().all(|word| !word.starts_with(char::is_lowercase)));
    match words.len() {
        _ if is_sentence => false,
        ..=3 if names_group || is_followed && is_plural => true,
        _ if words.iter().any(is_in_name) => false,
        ..=3 => (has_rule || is_followed && is_title) && (words.len() < 3 || !line.ends_with('.')),
        4..=MOST_WORDS => names_group && (has_rule || is_followed),
        _ => false,
    }
}

/// `bots` and `counts`, but not `class` or `status`.
fn has_ending_s(word: &str) -> bool {
    word.len() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us")
}
