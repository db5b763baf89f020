//! `--fix`: applies the edits that are certain, and changes no other byte.

use std::fs;
use std::io::{self, Write};

use rayon::prelude::*;
use tempfile::NamedTempFile;
use unrealscript::{Source, apply_fixes};

use crate::input::group::Group;
use crate::output::Failure;

/// One fix can uncover another, and a file reports only so many at once.
const MOST_ROUNDS: usize = 1000;

/// Mends each file until nothing is left to mend, and gives the number of fixes.
pub fn fix_all(group: &mut Group, failures: &mut Vec<Failure>) -> usize {
    let sources: Vec<&Source> = group.sources();
    let has_fix = |source: &&Source| {
        group.diagnostics_of(source).iter().any(|diagnostic| diagnostic.fix().is_some())
    };
    let fixable: Vec<Source> = sources.into_par_iter().filter(has_fix).cloned().collect();
    let mut total = 0;
    for original in fixable {
        let fixed = mend(group, &original)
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

fn mend(group: &mut Group, original: &Source) -> io::Result<(Source, usize)> {
    let (mut current, mut total) = (original.clone(), 0);
    for _ in 0..MOST_ROUNDS {
        let (text, count) = apply_fixes(current.text(), &group.diagnostics_of(&current));
        if count == 0 {
            return Ok((current, total));
        }
        (current, total) = (Source::new(original.path(), text), total + count);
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
