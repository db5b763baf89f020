//! `cargo bench --bench slips -- FOLDER[=DIALECT]…`: how well one slip is reported.
//!
//! It deletes, inserts, swaps or misspells one token at a seeded random place, until `SLIPS` (default 5000)
//! slips of each kind have given an error that needs no names or types. A slip is reported well if
//! it gives exactly one error of any kind, within a line of the slip or, for a lost `}`, of the block that lost it. `SEED` picks another
//! sample, and `SHOW=N` prints the first N of each kind that are not reported well. Each script is checked alone,
//! or with `GAME=1` among its code base, where all its names are known.
//!
//! Each slip's fixes are then applied. A fix has gone astray if the tokens differ from those before
//! the slip, and the script has no report that it lacked then. `ASTRAY=N` prints the first N of each kind.

mod support;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use support::{CodeBase, setting, tokens};
use unrealscript::{Checker, Code, Diagnostic, Project, Severity, Source};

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
    fixed: usize,
    astray: usize,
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
        "{:12} {:>8} {:>10} {:>14} {:>10} {:>9} {:>7} {:>7}",
        "slip", "broken", "one error", "one, and near", "types only", "no error", "fixed", "astray"
    );
    for (kind, make) in [
        ("deletions", deletion as Maker),
        ("openers", opener),
        ("insertions", insertion),
        ("swaps", swap),
        ("lost tokens", lost_token),
        ("typos", typo),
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
            let mut examine =
                |text: &Source| examine(text, script, &checkers[index], games[index].as_mut());
            let (mut errors, fixed) = examine(&edited);
            errors.retain(Diagnostic::is_error);
            let is_astray = fixed.as_ref().is_some_and(|fixed| {
                let mut reports = |text| {
                    examine(text).0.iter().filter(|own| own.severity() > Severity::Note).count()
                };
                words(fixed.text()) != words(script.text()) && reports(fixed) <= reports(script)
            });
            if is_astray && tallies.get(kind).map_or(0, |all| all.astray) < setting("ASTRAY", 0) {
                show(script, &slip, &errors);
            }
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
                tally.fixed += usize::from(fixed.is_some());
                tally.astray += usize::from(is_astray);
                tally.mistyped += usize::from(is_mistyped);
                tally.unnoticed += usize::from(errors.is_empty() && !is_mistyped);
            }
            if !errors.is_empty() && !is_near && shown < setting("SHOW", 0) {
                shown += 1;
                show(script, &slip, &errors);
            }
        }
        for (name, Tally { broken, single, near, mistyped, unnoticed, fixed, astray }) in tallies {
            let share = |count: usize| 100.0 * count as f64 / broken.max(1) as f64;
            println!(
                "{name:12} {broken:8} {:9.1}% {:13.1}% {mistyped:10} {unnoticed:9} {fixed:7} {astray:7}",
                share(single),
                share(near)
            );
        }
    }
}

/// The reports on a version of a script, and its text after the fixes, if it has any.
fn examine(
    edited: &Source,
    original: &Source,
    checker: &Checker,
    game: Option<&mut Project>,
) -> (Vec<Diagnostic>, Option<Source>) {
    let in_project = |project: &Project| {
        let found = project.diagnostics_of(edited);
        let has_fix = found.iter().any(|own| own.is_error() && own.fix().is_some());
        (found, has_fix.then(|| Source::new(edited.path(), project.fix(edited).0)))
    };
    let Some(game) = game else { return in_project(&checker.check([edited])) };
    game.update(checker.script(edited));
    let result = in_project(game);
    game.update(checker.script(original));
    result
}

/// Without regard to case, to the two spellings of `extends`, or to a `;` that stands alone in a list.
fn words(text: &str) -> Vec<String> {
    let word = |token: Range<usize>| text[token].to_ascii_lowercase().replace("expands", "extends");
    let mut words: Vec<String> = tokens::list(text).into_iter().map(word).collect();
    words.dedup_by(|word, before| word == ";" && [";", "{", "}"].contains(&before.as_str()));
    words
}

/// A word or an operator is deleted.
fn lost_token(text: &str, tokens: &[Range<usize>], index: usize, _: &mut Rng) -> Option<Slip> {
    let token = tokens[index].clone();
    let is_other = !text[token.clone()].starts_with([';', ',', '(', ')', '[', ']', '{', '}']);
    is_other.then(|| Slip {
        name: "",
        blamed: token.start..=token.start,
        replaced: token,
        replacement: String::new(),
    })
}

/// A keyword loses a letter, or has it twice.
fn typo(text: &str, tokens: &[Range<usize>], index: usize, rng: &mut Rng) -> Option<Slip> {
    const KEYWORDS: &str = "if else while for foreach switch case do until return break continue \
        local var function event state const enum struct class extends";
    let token = tokens[index].clone();
    KEYWORDS.split(' ').find(|keyword| keyword.eq_ignore_ascii_case(&text[token.clone()]))?;
    let at = rng.usize(token);
    Some(Slip {
        name: "",
        replaced: at..at + 1,
        replacement: text[at..=at].repeat(2 * rng.usize(..2)),
        blamed: at..=at,
    })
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
    // A space keeps the second from joining the word before it.
    let pad = if text[..first.start].ends_with(char::is_alphanumeric) { " " } else { "" };
    let replacement = [pad, &text[second.clone()], gap, &text[first.clone()]].concat();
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
