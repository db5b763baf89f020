//! `cargo bench --bench throughput [-- FOLDER…]`: MB/s in CPU time on one core, files in memory,
//! beside a byte loop that only counts tokens.

mod support;

use std::hint::black_box;

use cpu_time::ProcessTime;
use support::{CodeBase, tokens};
use unrealscript::Checker;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 7;

fn main() {
    println!(
        "{:18} {:>6} {:>13} {:>13} {:>11} {:>11}",
        "MB/s", "MB", "count tokens", "declarations", "full parse", "with lints"
    );
    for base in CodeBase::from_arguments() {
        let (declarations, checker) =
            (base.parser.clone().declarations_only(true), Checker::new(base.parser.clone()));
        let runs: [&dyn Fn() -> usize; 4] = [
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
        ];
        // The runs take turns, so that a busy moment touches all alike.
        let mut best = [f64::MAX; 4];
        for _ in 0..ROUNDS {
            runs.iter().zip(&mut best).for_each(|(run, best)| *best = best.min(seconds(run)));
        }
        let [count, declarations, full, check] = best.map(|seconds| base.megabytes() / seconds);
        println!(
            "{:18} {:6.1} {count:13.0} {declarations:13.0} {full:11.0} {check:11.0}",
            base.name,
            base.megabytes()
        );
    }
}

fn seconds(run: &dyn Fn() -> usize) -> f64 {
    let start = ProcessTime::now();
    black_box(run());
    start.elapsed().as_secs_f64()
}
