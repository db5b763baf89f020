//! A declaration's comment. It is plain text, and only `@param` and the like get a layout.

use maud::{Markup, html};

use super::{clipped, visible};

/// A line of this many characters was broken to fit the author's editor, and not by choice.
const FULL_LINE: usize = 56;

const SUMMARY_LENGTH: usize = 160;

enum Block<'a> {
    Paragraph(String),
    /// `@param Watts How bright`
    Tagged {
        label: &'a str,
        is_name: bool,
        text: String,
    },
}

pub fn comment(text: Option<String>) -> Markup {
    let Some(text) = text else { return html! {} };
    let blocks = blocks(&text);
    let are_tagged = |a: &Block<'_>, b: &Block<'_>| {
        matches!((a, b), (Block::Tagged { .. }, Block::Tagged { .. }))
    };
    html! {
        div.doc {
            @for run in blocks.chunk_by(are_tagged) {
                @if let [Block::Paragraph(text)] = run {
                    p { (text) }
                } @else {
                    dl { @for block in run {
                        @if let Block::Tagged { label, is_name, text } = block {
                            dt { @if *is_name { code { (visible(label)) } } @else { (visible(label)) } }
                            dd { (text) }
                        }
                    } }
                }
            }
        }
    }
}

/// The start of a comment, in one line.
pub fn summary(text: Option<String>) -> String {
    let text = text.unwrap_or_default();
    let lines = text.lines().map(str::trim).take_while(|it| !it.is_empty() && !it.starts_with('@'));
    let line = Vec::from_iter(lines.take(8)).join(" ");
    visible(&clipped(&line, SUMMARY_LENGTH)).into_owned()
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut previous) = (Vec::new(), "");
    for line in text.lines() {
        let is_item = !line.starts_with(|it: char| it.is_alphabetic() || "(\"'".contains(it));
        let goes_on = previous.len() >= FULL_LINE / 2
            && !previous.ends_with([':', ';'])
            && line.trim_start().starts_with(char::is_lowercase);
        let is_wrapped = goes_on && !line.ends_with(';') || !is_item && previous.len() >= FULL_LINE;
        match (tagged(line.trim()), blocks.last_mut().filter(|_| !previous.is_empty())) {
            (Some(block), _) => blocks.push(block),
            _ if line.is_empty() => {}
            (_, Some(Block::Tagged { text, .. })) => text.extend([" ", &visible(line.trim())]),
            (_, Some(Block::Paragraph(text))) if is_wrapped => {
                text.extend([" ", &visible(line.trim())])
            }
            (_, Some(Block::Paragraph(text))) => text.extend(["\n", &visible(line)]),
            (_, None) => blocks.push(Block::Paragraph(visible(line).into_owned())),
        }
        previous = line;
    }
    blocks
}

fn tagged(line: &str) -> Option<Block<'_>> {
    fn first_word(text: &str) -> (&str, &str) {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (word.trim_end_matches([':', ',']), rest.trim_start().trim_start_matches("- ").trim_start())
    }
    let (tag, rest) =
        first_word(line.strip_prefix('@').filter(|it| it.starts_with(char::is_alphabetic))?);
    let is_name = tag.eq_ignore_ascii_case("param");
    let (label, text) = if is_name { first_word(rest) } else { (tag, rest) };
    Some(Block::Tagged { label, is_name, text: visible(text).into_owned() })
}
