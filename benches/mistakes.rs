//! `cargo bench --bench mistakes -- FOLDER[=DIALECT]…`: how well one wrong name or type is reported.
//!
//! Each folder is a whole game. The bench seeds one mistake into a script, until `MISTAKES` (default
//! 300) of each kind have been tried, and checks that script against the rest with `complete`. A
//! mistake is reported well if it adds exactly one error or warning, on its line. It also counts the
//! expressions whose type is known. `SEED` picks another sample, `SHOW=N` prints N unknown expressions
//! and failures of each kind, and `PARTIAL=1` checks without `complete`.

mod support;

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use support::seeds::{self, Seed};
use support::{CodeBase, setting, values};
use unrealscript::{Checker, Diagnostic, Project, Severity, Source};

fn main() {
    for base in CodeBase::from_arguments() {
        let checker = Checker::new(base.parser.clone()).complete(setting("PARTIAL", 0) == 0);
        let mut project = checker.check(&base.scripts);
        let (mut seeds, mut unknown, mut all) =
            (BTreeMap::<&str, Vec<(usize, Seed)>>::new(), Vec::new(), 0);
        let mut rng = Rng::with_seed(setting("SEED", 1) as u64);
        for (index, script) in base.scripts.iter().enumerate() {
            let parsed = project.parse(script);
            let analysis = project.analyze(&parsed).expect("the script is in the project");
            let values = values::in_tree(parsed.tree(), &analysis);
            all += values.len();
            let lacking = values.iter().filter(|value| !analysis.type_of(value).is_known());
            unknown.extend(lacking.map(|value| (script, value.span())));
            for seed in seeds::in_tree(&parsed, &analysis, &mut rng) {
                seeds.entry(seed.kind).or_default().push((index, seed));
            }
        }
        println!(
            "\n{}: {:.2}% of {all} expressions have a known type",
            base.name,
            share(all - unknown.len(), all)
        );
        for &(script, span) in rng.choose_multiple(unknown.iter(), setting("SHOW", 0)) {
            let (path, line) = (script.path().display(), script.position(span.start).line);
            println!("      {path}:{line}: {:?}", script.slice(span));
        }
        let (mut good, mut tried) = (0, 0);
        for (kind, mut seeds) in seeds {
            rng.shuffle(&mut seeds);
            seeds.truncate(setting("MISTAKES", 300));
            let failures: Vec<String> = (seeds.iter())
                .filter_map(|(index, seed)| {
                    try_seed(&checker, &mut project, &base.scripts[*index], seed).err()
                })
                .collect();
            println!(
                "  {kind:24} {:5} {:6.1}%",
                seeds.len(),
                share(seeds.len() - failures.len(), seeds.len())
            );
            failures
                .iter()
                .take(setting("SHOW", 0))
                .for_each(|failure| println!("      {failure}"));
            (good, tried) = (good + seeds.len() - failures.len(), tried + seeds.len());
        }
        println!("  {:24} {tried:5} {:6.1}%", "all", share(good, tried));
    }
}

fn share(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

fn try_seed(
    checker: &Checker,
    project: &mut Project,
    script: &Source,
    seed: &Seed,
) -> Result<(), String> {
    let key = |found: &Diagnostic| (found.position().line, found.code());
    let before: HashSet<_> = project.diagnostics_of(script).iter().map(key).collect();
    let mut text = script.text().to_owned();
    text.replace_range(seed.replaced.range(), &seed.replacement);
    let edited = Source::new(script.path(), text);
    project.update(checker.script(&edited));
    let mut added = project.diagnostics_of(&edited);
    added.retain(|found| found.severity() > Severity::Note && !before.contains(&key(found)));
    project.update(checker.script(script));

    let line = script.position(seed.replaced.start).line;
    if matches!(&added[..], [only] if only.position().line == line) {
        return Ok(());
    }
    let reports: Vec<String> =
        added.iter().take(3).map(|found| format!("{}: {found}", found.position().line)).collect();
    let (old, path) = (script.slice(seed.replaced), script.path().display());
    Err(format!("{path}:{line}: «{old}→{}» {reports:?}", seed.replacement))
}
