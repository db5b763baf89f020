//! Tries a rename on a copy of the project. Every name in the files that it bears on must keep its meaning.

use foldhash::HashMap;

use super::{FileChange, Refusal};
use crate::check::Project;
use crate::diagnostic::quoted;
use crate::ide::Document;
use crate::ide::kin::Key;
use crate::ide::names::Mention;
use crate::ide::words::offsets_of;
use crate::source::{Source, Span, splice};

/// `names` are the old and the new one.
pub(super) fn check(
    project: &Project,
    examined: &[Source],
    changes: &[FileChange],
    names: [&str; 2],
) -> Result<(), Refusal> {
    let changed = |change: &FileChange| {
        let text = splice(change.source.text(), &Vec::from_iter(&change.edits));
        let (old, path) = (change.source.span().range(), change.new_path.as_deref());
        let end = text.len() - (change.source.text().len() - old.end);
        let new = Source::new(path.unwrap_or(change.source.path()), text);
        (change.source.clone(), new.range(old.start..end).unwrap_or(new))
    };
    let pairs: Vec<(Source, Source)> = changes.iter().map(changed).collect();
    let new_sources: HashMap<usize, &Source> =
        pairs.iter().map(|(old, new)| (old.identity(), new)).collect();
    let (trial, shifts) = (project.with_changes(&pairs), Shifts::of(project, changes));
    examined.iter().try_for_each(|old| {
        let new = new_sources.get(&old.identity()).copied().unwrap_or(old);
        compare(&Document::new(project, old), &Document::new(&trial, new), &shifts, names)
    })
}

fn compare(
    old: &Document<'_>,
    new: &Document<'_>,
    shifts: &Shifts,
    names @ [_, new_name]: [&str; 2],
) -> Result<(), Refusal> {
    let (before, after) = (meanings(old, names), meanings(new, names));
    // A name without a declaration may gain one, unless an absent parent may have declared it.
    let is_whole = old.class.is_none_or(|class| class.is_complete());
    let is_same = |was: Option<Key>, is: Option<Key>| match was {
        Some(key) => is == Some(shifts.moved(key)),
        None => is.is_none() || is_whole,
    };
    let errors = |own: &Document<'_>| {
        own.class.map(|_| own.parsed().diagnostics().iter().filter(|own| own.is_error()).count())
    };
    let first = before.iter().zip(&after).position(|(was, is)| !is_same(was.1, is.1));
    let span = match first {
        Some(place) => before[place].0,
        None if before.len() != after.len() || errors(new) > errors(old) => {
            Span::at(old.source.span().start)
        }
        None => return Ok(()),
    };
    let file = old.source.path().file_name().unwrap_or_default().to_string_lossy();
    let (place, written) =
        (format!("line {} of {file}", old.source.line_number(span.start)), old.source.slice(span));
    Err(Refusal::at(
        old.location(span),
        match first {
            None => {
                format!("{} would clash with the language's own words in {file}", quoted(new_name))
            }
            Some(_) if written.contains(['`', '#']) => {
                format!("a use of the name comes from a macro or an include, in {place}")
            }
            Some(_) => format!(
                "{} would clash: {} in {place} would mean something else",
                quoted(new_name),
                quoted(written)
            ),
        },
    ))
}

/// Those of all that the compiler sees, and of the old and new name where only another build does.
fn meanings(document: &Document<'_>, names: [&str; 2]) -> Vec<(Span, Option<Key>)> {
    let mut all = Vec::new();
    let mut add = |own: Mention<'_>| all.push((own.span, own.target.map(Key::from)));
    document.each_mention(&mut add);
    if document.class.is_some() && document.text().contains(['`', '#']) {
        let mut offsets = names.map(|name| offsets_of(document.text(), name)).concat();
        offsets.sort_unstable();
        document.each_written(Some(&offsets), |own| {
            if names.iter().any(|name| name.eq_ignore_ascii_case(own.word)) {
                add(own);
            }
        });
    }
    all
}

/// For each changed class, the end of each edit with how far the text after it has moved.
struct Shifts(HashMap<Option<usize>, Vec<(u32, i64)>>);

impl Shifts {
    fn of(project: &Project, changes: &[FileChange]) -> Self {
        let of_file = |change: &FileChange| {
            let shifts = change.edits.iter().scan(0, |shift, edit| {
                *shift += edit.replacement().len() as i64 - edit.span().range().len() as i64;
                Some((edit.span().end, *shift))
            });
            Some((project.class_of(&change.source)?.id(), shifts.collect()))
        };
        Self(changes.iter().filter_map(of_file).collect())
    }

    fn moved(&self, key: Key) -> Key {
        let shifts = self.0.get(&key.class).map_or(&[][..], Vec::as_slice);
        let earlier = &shifts[..shifts.partition_point(|&(end, _)| end <= key.start)];
        Key {
            start: (i64::from(key.start) + earlier.last().map_or(0, |&(_, shift)| shift)) as u32,
            ..key
        }
    }
}
