//! `--fix`: applies the edits that are certain, and changes no other byte.

use std::fs;
use std::io::{self, Write};

use rayon::prelude::*;
use tempfile::NamedTempFile;
use unrealscript::{Source, apply_fixes};

use crate::input::group::{Group, Text};
use crate::output::Failure;

/// One fix can uncover another, and a file reports only so many at once.
const MOST_ROUNDS: usize = 1000;

/// Mends each file until nothing is left to mend, and gives the number of fixes.
pub fn fix_all(group: &mut Group, failures: &mut Vec<Failure>) -> usize {
    let has_fix =
        |text: &Text<'_>| group.diagnostics_of(*text).iter().any(|found| found.fix().is_some());
    let fixable = group.texts().into_par_iter().filter(has_fix);
    let fixable: Vec<(Source, bool)> =
        fixable.map(|text| (text.source.clone(), text.is_fragment)).collect();
    let mut total = 0;
    for (original, is_fragment) in fixable {
        let fixed = mend(group, Text { source: &original, is_fragment })
            .and_then(|(mended, count)| replace(&original, mended.text()).map(|()| count));
        match fixed {
            Ok(count) => total += count,
            Err(error) => {
                failures.push(Failure::cannot("fix", original.path(), error));
                group.update(original);
            }
        }
    }
    total
}

fn mend(group: &mut Group, text: Text<'_>) -> io::Result<(Source, usize)> {
    let (mut current, mut total) = (text.source.clone(), 0);
    for _ in 0..MOST_ROUNDS {
        let diagnostics = group.diagnostics_of(Text { source: &current, ..text });
        let (mended, count) = apply_fixes(current.text(), &diagnostics);
        if count == 0 {
            return Ok((current, total));
        }
        (current, total) = (Source::new(current.path(), mended), total + count);
        group.update(current.clone());
    }
    Err(io::Error::other(format!("it still has fixes after {MOST_ROUNDS} rounds")))
}

/// Writes a new file beside the old one, then renames it, so that a crash leaves one or the other.
fn replace(original: &Source, text: &str) -> io::Result<()> {
    // Through a link, the file is replaced and the link stays.
    let path = fs::canonicalize(original.path())?;
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    if original.encode(original.text()) != Some(fs::read(&path)?) {
        return Err(io::Error::other(
            "it has changed, or holds bytes that would not survive being written back",
        ));
    }
    let bytes = original
        .encode(text)
        .ok_or_else(|| io::Error::other("its encoding cannot hold the new text"))?;
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(&bytes)?;
    new.as_file().set_permissions(metadata.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
