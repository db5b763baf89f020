//! Takes what describes a class from the comments that lead its file, which also hold copyrights,
//! licences, authors and dates.

use super::code::mentions;
use super::prose::Prose;
use crate::syntax::lex::words::{is_word, words_in};

/// The first words of the lines that are about the file, as in `Author: Sam`.
#[rustfmt::skip]
const FILE_FIELDS: &[&str] = &[
    "authors", "coded", "contact", "created", "creation", "date", "e-mail", "email",
    "file", "filename", "game", "id", "last", "modified", "owner", "package", "parent", "project",
    "revision", "updated", "version", "written",
];

/// The words that announce the description, as in `Purpose: Lights a room`.
const LABELS: &[&str] = &["brief", "desc", "description", "purpose", "summary"];

pub(super) fn description(blocks: impl Iterator<Item = Prose>, name: &str) -> Option<String> {
    let mut paragraphs = Vec::from_iter(blocks.flat_map(|block| block.paragraphs));
    paragraphs.retain(|lines| !lines.iter().any(|line| is_licence(line)));
    for lines in &mut paragraphs {
        // Around a copyright stand the names of the game and of its makers.
        let has_copyright = lines.iter().any(|line| is_copyright(line));
        let is_credit = |line: &str| has_copyright && !is_sentence(line) && !mentions(line, name);
        lines.retain(|line| !is_copyright(line) && !is_about_file(line) && !is_credit(line));
        lines.iter_mut().for_each(drop_label);
        lines.retain(|line| !line.is_empty());
    }
    paragraphs.retain(|lines| !lines.is_empty());
    Prose { paragraphs, has_rule: false }.text()
}

fn has_any(line: &str, parts: &[&str]) -> bool {
    let line = line.to_lowercase();
    parts.iter().any(|part| line.contains(part))
}

fn is_licence(line: &str) -> bool {
    has_any(
        line,
        &[
            "public license",
            "mod license",
            "mit license",
            "licensed under",
            "license agreement",
            "any warranty",
            "without warranty",
            "free software",
            "permission is hereby",
            "apache license",
            "copy of the license",
            "substantial portions",
            "this file is part of",
            "provided \"as is\"",
            "redistribution",
            "spdx-license",
        ],
    )
}

fn is_copyright(line: &str) -> bool {
    let has_year = || words_in(line).any(|word| word.len() == 4 && word.parse::<u16>().is_ok());
    let starts_so =
        words_in(line).next().is_some_and(|word| word.eq_ignore_ascii_case("copyright"));
    starts_so
        || has_any(line, &["©", "rights reserved"])
        || has_any(line, &["copyright", "(c)", ", inc.", ", inc ", ", llc", ", ltd"]) && has_year()
        || has_any(line, &["copyright", "confidential", "source code"]) && !is_sentence(line)
}

/// Names and titles have a capital in each word.
fn is_sentence(line: &str) -> bool {
    line.split_whitespace().any(|word| word.len() > 2 && word.starts_with(char::is_lowercase))
}

/// `Author: Sam`, `Created by Sam`, `$Id: … $`, `Lamp.uc`, or another class's name, left from a copy.
fn is_about_file(line: &str) -> bool {
    let line = line.trim().trim_start_matches(['$', '@']).trim_end_matches('.');
    let key = line.split_once(':').map_or(line, |(key, _)| key);
    let mut words = words_in(key);
    let first = words.next().unwrap_or_default().to_ascii_lowercase();
    let second = words.next().unwrap_or_default().to_ascii_lowercase();
    let is_field = key.len() < line.len() && words.next().is_none();
    let is_placeholder = line.starts_with('<') && has_any(line, &["description here>"]);
    let is_name =
        is_word(line.strip_suffix(".uc").unwrap_or(line)) && line.starts_with(char::is_uppercase);
    match &*first {
        "author" => true,
        "file" if line.ends_with(".uc") => true,
        "by" => !is_sentence(line),
        "class" | "name" => is_field && !is_sentence(&line[key.len()..]) || is_name,
        _ => {
            FILE_FIELDS.contains(&&*first) && (is_field || second == "by")
                || is_placeholder
                || is_name
        }
    }
}

fn drop_label(line: &mut String) {
    if let Some((label, rest)) =
        line.split_once(':').or(line.strip_prefix('@').and_then(|it| it.split_once(' ')))
        && LABELS.iter().any(|known| known.eq_ignore_ascii_case(label.trim()))
    {
        *line = rest.trim().to_owned();
    }
}
