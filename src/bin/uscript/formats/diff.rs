//! A unified diff, as `patch -p0` and `git apply -p0` read it.

use std::fmt::Write;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};
use unrealscript::{Encoding, Source, escape_controls};

use super::escape_all_but_tabs;
use super::paths::with_slashes;

/// Past this the search for the shortest diff stops, and a longer one is given.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn unified(old: &Source, new: &str) -> String {
    let has_mark =
        old.encoding() == Encoding::Utf8 && old.encode("").is_some_and(|mark| !mark.is_empty());
    let [before, after] =
        [old.text(), new].map(|text| [if has_mark { "\u{FEFF}" } else { "" }, text].concat());
    let [before, after] =
        [&before, &after].map(|text| text.split_inclusive('\n').collect::<Vec<&str>>());
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&before, &after);
    let path = with_slashes(old.path().strip_prefix(".").unwrap_or(old.path()));
    // A tab ends a name that has spaces.
    let name = escape_controls(&path) + if path.contains(' ') { "\t" } else { "" };
    let mut out = format!("--- {name}\n+++ {name}\n");
    for hunk in diff.unified_diff().iter_hunks() {
        _ = writeln!(out, "{}", hunk.header());
        hunk.iter_changes().for_each(|change| line(change.tag(), change.value(), &mut out));
    }
    out
}

fn line(tag: ChangeTag, text: &str, out: &mut String) {
    let body = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
    let end = body.map_or("\n\\ No newline at end of file\n", |body| &text[body.len()..]);
    let body = escape_all_but_tabs(body.unwrap_or(text));
    // After white space alone, `::` would start a command to a CI runner.
    let is_command = tag == ChangeTag::Equal && body.trim_start().starts_with("::");
    _ = write!(
        out,
        "{tag}{}{end}",
        if is_command { body.replacen("::", ":\u{2236}", 1) } else { body }
    );
}
