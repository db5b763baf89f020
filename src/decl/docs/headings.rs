//! Tells the heading of a group of declarations from a comment on the first of them.

use super::prose::Prose;

/// The most words of a heading.
const LONGEST: usize = 5;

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
    "our", "the", "this", "to", "we", "what", "when", "whether", "who",
];

/// The text of a block, unless it only heads a group. `is_followed` says that further declarations
/// share the block, with no empty line or comment before them.
pub(super) fn without_heading(mut prose: Prose, name: &str, is_followed: bool) -> Option<String> {
    let is_followed = is_followed && prose.paragraphs.len() == 1;
    let is_heading = |line: &str| {
        let words = line.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let words = Vec::from_iter(words.take(LONGEST + 1).map(str::to_lowercase));
        // `Fuel left` is about `FuelLevel`, and `Physics` about `bPhysical`.
        let name = name.to_lowercase();
        let is_in_name =
            |word: &String| word.len() > 2 && name.contains(word.get(..4).unwrap_or(word));
        let names_group = words.last().is_some_and(|it| GROUPS.contains(&&**it) && !is_in_name(it));
        // `Sound effects` heads `SoundOn` and the lines below it.
        let is_plural = words.last().is_some_and(|it| {
            it.ends_with('s') && !it.ends_with("ss") && it.len() > 3 && !name.contains(it)
        });
        let starts_with_verb =
            words.len() > 1 && words[0].ends_with('s') && !names_group && line.ends_with('.');
        match words.len() {
            _ if starts_with_verb || words.iter().any(|word| SMALL_WORDS.contains(&&**word)) => {
                false
            }
            0..=3 if names_group || is_followed && is_plural => true,
            _ if words.iter().any(is_in_name) => false,
            0..=2 => prose.has_rule || is_followed,
            3 => (prose.has_rule || is_followed) && !line.ends_with('.'),
            4..=LONGEST => names_group && (prose.has_rule || is_followed),
            _ => false,
        }
    };
    if prose
        .paragraphs
        .first()
        .is_some_and(|lines| matches!(&lines[..], [line] if is_heading(line)))
    {
        prose.paragraphs.remove(0);
    }
    prose.text()
}
