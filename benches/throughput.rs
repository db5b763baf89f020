//! `cargo bench --bench throughput [-- FOLDER…]`: MB/s in CPU time on one core, files in memory,
//! beside a byte loop that only counts tokens. The last column is the time to load the classes and
//! work out all their defaults, over that of a check.

mod support;

use std::hint::black_box;

use cpu_time::ProcessTime;
use support::{CodeBase, tokens};
use unrealscript::Checker;
use unrealscript::model::Class;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 7;

fn main() {
    println!(
        "{:18} {:>6} {:>13} {:>13} {:>11} {:>11} {:>17}",
        "MB/s",
        "MB",
        "count tokens",
        "declarations",
        "full parse",
        "with lints",
        "defaults ÷ check"
    );
    for base in CodeBase::from_arguments() {
        let (declarations, checker) =
            (base.parser.clone().declarations_only(true), Checker::new(base.parser.clone()));
        let runs: [&dyn Fn() -> usize; 5] = [
            &|| base.scripts.iter().map(|script| tokens::count(script.text().as_bytes())).sum(),
            &|| {
                base.scripts
                    .iter()
                    .map(|script| declarations.file(script).tree().declarations.len())
                    .sum()
            },
            &|| {
                base.scripts
                    .iter()
                    .map(|script| base.parser.file(script).tree().declarations.len())
                    .sum()
            },
            &|| checker.check(&base.scripts).diagnostics().count(),
            &|| all_defaults(&checker, &base),
        ];
        // The runs take turns, so that a busy moment touches all alike.
        let mut best = [f64::MAX; 5];
        for _ in 0..ROUNDS {
            runs.iter().zip(&mut best).for_each(|(run, best)| *best = best.min(seconds(run)));
        }
        let [count, declarations, full, check, defaults] =
            best.map(|seconds| base.megabytes() / seconds);
        println!(
            "{:18} {:6.1} {count:13.0} {declarations:13.0} {full:11.0} {check:11.0} {:17.2}",
            base.name,
            base.megabytes(),
            check / defaults
        );
    }
}

/// Counts each value of each class and of its subobjects, inherited ones too.
fn all_defaults(checker: &Checker, base: &CodeBase) -> usize {
    let project = checker.project(base.scripts.iter().map(|script| checker.script(script)));
    let objects = project.model().classes().map(Class::defaults);
    objects
        .flat_map(|it| it.subobjects().into_iter().chain([it]))
        .map(|it| it.settings().len())
        .sum()
}

fn seconds(run: &dyn Fn() -> usize) -> f64 {
    let start = ProcessTime::now();
    black_box(run());
    start.elapsed().as_secs_f64()
}
