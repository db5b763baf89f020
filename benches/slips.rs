//! `cargo bench --bench slips -- FOLDER[=DIALECT]…`: how well one slip is reported.
//!
//! It deletes, inserts or swaps one token at a seeded random place, until `SLIPS` (default 5000)
//! slips of each kind have given an error that needs no names or types. A slip is reported well if
//! it gives exactly one error of any kind, within a line of the slip or, for a lost `}`, of the block that lost it. `SEED` picks another
//! sample, and `SHOW=N` prints the first N of each kind that are not reported well. Each script is checked alone,
//! or with `GAME=1` among its code base, where all its names are known.

mod support;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use support::{CodeBase, setting, tokens};
use unrealscript::{Checker, Code, Diagnostic, Project, Source};

/// One edit, and the part of the edited text that an error may blame.
struct Slip {
    name: &'static str,
    replaced: Range<usize>,
    replacement: String,
    blamed: RangeInclusive<usize>,
}

type Maker = fn(&str, &[Range<usize>], usize, &mut Rng) -> Option<Slip>;

#[derive(Default)]
struct Tally {
    broken: usize,
    single: usize,
    near: usize,
    /// Slips that only the checks of names and types caught.
    mistyped: usize,
    /// Slips that gave no error: valid code still, or text in the defaults, which only warn.
    unnoticed: usize,
}

fn main() {
    let bases = CodeBase::from_arguments();
    let checkers: Vec<Checker> =
        bases.iter().map(|base| Checker::new(base.parser.clone())).collect();
    // A script is drawn in proportion to its size, so that every token is about as likely.
    let (mut scripts, mut size) = (Vec::new(), 0);
    let game = |(base, checker): (&CodeBase, &Checker)| {
        (setting("GAME", 0) > 0).then(|| checker.check(&base.scripts))
    };
    let mut games: Vec<Option<Project>> = bases.iter().zip(&checkers).map(game).collect();
    for (index, base) in bases.iter().enumerate() {
        scripts.extend(base.scripts.iter().map(|script| (script, index)).map(|entry| {
            size += entry.0.text().len();
            (size, entry)
        }));
    }
    println!(
        "{:12} {:>8} {:>10} {:>14} {:>10} {:>9}",
        "slip", "broken", "one error", "one, and near", "types only", "no error"
    );
    for (kind, make) in [
        ("deletions", deletion as Maker),
        ("openers", opener),
        ("insertions", insertion),
        ("swaps", swap),
    ] {
        let (mut rng, mut shown) = (Rng::with_seed(setting("SEED", 1) as u64), 0);
        let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
        while tallies.get(kind).is_none_or(|all| all.broken < setting("SLIPS", 5000)) {
            let drawn = rng.usize(..size);
            let (_, (script, index)) = scripts[scripts.partition_point(|&(end, _)| end <= drawn)];
            let tokens = tokens::list(script.text());
            let Some(slip) = (0..64)
                .find_map(|_| make(script.text(), &tokens, rng.usize(..tokens.len()), &mut rng))
            else {
                continue;
            };
            let mut text = script.text().to_owned();
            text.replace_range(slip.replaced.clone(), &slip.replacement);
            let edited = Source::new(script.path(), text);
            let mut errors = errors_of(&edited, script, &checkers[index], games[index].as_mut());
            let is_typed = |error: &Diagnostic| {
                error.code() >= Code::UnknownVariable || error.code() == Code::UnknownEnumValue
            };
            let is_mistyped = !errors.is_empty() && errors.iter().all(is_typed);
            errors.retain(|_| !is_mistyped);
            let line = |offset: usize| edited.position(offset as u32).line;
            let lines = line(*slip.blamed.start()) - 1..=line(*slip.blamed.end()) + 1;
            let is_near = matches!(&errors[..], [only] if lines.contains(&only.position().line));
            for name in [kind.to_owned(), format!("{kind} {}", slip.name)]
                .into_iter()
                .take(1 + usize::from(!slip.name.is_empty()))
            {
                let tally = tallies.entry(name).or_default();
                tally.broken += usize::from(!errors.is_empty());
                tally.single += usize::from(errors.len() == 1);
                tally.near += usize::from(is_near);
                tally.mistyped += usize::from(is_mistyped);
                tally.unnoticed += usize::from(errors.is_empty() && !is_mistyped);
            }
            if !errors.is_empty() && !is_near && shown < setting("SHOW", 0) {
                shown += 1;
                show(script, &slip, &errors);
            }
        }
        for (name, Tally { broken, single, near, mistyped, unnoticed }) in tallies {
            let share = |count: usize| 100.0 * count as f64 / broken.max(1) as f64;
            println!(
                "{name:12} {broken:8} {:9.1}% {:13.1}% {mistyped:10} {unnoticed:9}",
                share(single),
                share(near)
            );
        }
    }
}

fn errors_of(
    edited: &Source,
    original: &Source,
    checker: &Checker,
    game: Option<&mut Project>,
) -> Vec<Diagnostic> {
    let mut found = match game {
        Some(game) => {
            game.update(checker.script(edited));
            let found = game.diagnostics_of(edited);
            game.update(checker.script(original));
            found
        }
        None => checker.check([edited]).diagnostics().collect(),
    };
    found.retain(Diagnostic::is_error);
    found
}

fn deletion(text: &str, tokens: &[Range<usize>], index: usize, rng: &mut Rng) -> Option<Slip> {
    let token = tokens[index].clone();
    let is_quote = text[token.clone()].starts_with(['"', '\'']);
    let at = if is_quote && rng.bool() { token.end - 1 } else { token.start };
    let name = [";", ",", "\"", "'", ")", "]", "}"]
        .into_iter()
        .find(|name| text.get(at..=at) == Some(name))?;
    let mut depth = 0;
    let opener = tokens[..=index].iter().rev().find(|earlier| {
        depth += i32::from(text[earlier.start..].starts_with('}'))
            - i32::from(text[earlier.start..].starts_with('{'));
        depth == 0
    });
    Some(Slip {
        name,
        replaced: at..at + 1,
        replacement: String::new(),
        blamed: opener.map_or(at, |opener| opener.start)..=at,
    })
}

/// An opening bracket is deleted.
fn opener(text: &str, tokens: &[Range<usize>], index: usize, _: &mut Rng) -> Option<Slip> {
    let at = tokens[index].start;
    let name = ["(", "[", "{"].into_iter().find(|name| text[at..].starts_with(name))?;
    Some(Slip { name, replaced: at..at + 1, replacement: String::new(), blamed: at..=at })
}

/// A copy of another token of the same file.
fn insertion(text: &str, tokens: &[Range<usize>], index: usize, rng: &mut Rng) -> Option<Slip> {
    let (at, copied) = (tokens[index].start, &text[rng.choice(tokens)?.clone()]);
    Some(Slip { name: "", replaced: at..at, replacement: format!("{copied} "), blamed: at..=at })
}

/// A token and the next change places.
fn swap(text: &str, tokens: &[Range<usize>], index: usize, _: &mut Rng) -> Option<Slip> {
    let (first, second) = (tokens[index].clone(), tokens.get(index + 1)?.clone());
    let gap = if first.end == second.start { " " } else { &text[first.end..second.start] };
    let replacement = [&text[second.clone()], gap, &text[first.clone()]].concat();
    Some(Slip {
        name: "",
        replaced: first.start..second.end,
        replacement,
        blamed: first.start..=second.end,
    })
}

fn show(script: &Source, slip: &Slip, errors: &[Diagnostic]) {
    let place = script.position(slip.replaced.start as u32);
    let line = script.line(place.line).unwrap_or_default().range();
    let (before, after) = (
        &script.text()[line.start..slip.replaced.start],
        &script.text()[slip.replaced.end.min(line.end)..line.end],
    );
    let edit = format!(
        "{}«{}→{}»{}",
        before.trim_start(),
        &script.text()[slip.replaced.clone()],
        slip.replacement,
        after
    );
    println!(
        "{}:{}: {}",
        script.path().display(),
        place.line,
        edit.chars().take(200).collect::<String>().escape_debug()
    );
    errors.iter().take(3).for_each(|error| println!("    {}: {error}", error.position().line));
}
