//! Keeps text from scripts from being read as Markdown.

use unrealscript::escape_controls;

/// A block with a fence that nothing in the code can close.
pub fn code(code: &str) -> String {
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}unrealscript\n{}\n{fence}", escape_controls(code))
}

/// A paragraph that shows as written: no links, images, HTML or emphasis.
pub fn text(text: &str) -> String {
    text.lines().map(line).collect::<Vec<String>>().join("  \n")
}

fn line(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in escape_controls(line.replace('\t', " ").trim()).chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
