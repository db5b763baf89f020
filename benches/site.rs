//! `cargo bench --bench site [-- FOLDER…]`: what `uscript doc` costs, and whether its links hold.
//!
//! For each folder: the time beside that of a check, peak memory, the site's size beside the scripts',
//! and the broken links. With no folder: the same for generated classes, and for ten times as many.
//! The bench fails if a link is broken.

#[path = "../tests/support/site.rs"]
mod site;
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use support::generate;
use support::process::{self, best_of};

const ROUNDS: usize = 3;

fn main() -> ExitCode {
    let scratch = tempfile::tempdir().expect("a folder can be made");
    let mut folders = Vec::from_iter(support::arguments().into_iter().map(PathBuf::from));
    if folders.is_empty() {
        for count in [300, 3000] {
            let class = |n| (format!("C{n}.uc"), generate::class(n, "Object", 20));
            let shapes =
                [("classes", (0..count).map(class).collect()), ("chain", generate::chain(count))];
            for (name, files) in shapes {
                folders.push(scratch.path().join(format!("{name}-{count}")));
                generate::write(&folders[folders.len() - 1], &files)
                    .expect("scripts can be written");
            }
        }
    }
    let out = |index: usize| scratch.path().join(format!("site-{index}"));
    // A child's peak memory starts at its parent's, so all is run before any site is read.
    let costs = Vec::from_iter(folders.iter().enumerate().map(|(index, folder)| {
        best_of(ROUNDS, |is_doc| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_uscript"));
            if is_doc == 1 {
                _ = fs::remove_dir_all(out(index));
                command.arg("doc").arg("--out").arg(out(index));
            } else {
                command.arg("check");
            }
            process::run(command.arg(folder))
        })
    }));
    println!(
        "{:18} {:>12} {:>8} {:>8} {:>15} {:>9} {:>7}",
        "", "time ÷ check", "peak MB", "site MB", "site ÷ scripts", "links", "broken"
    );
    let mut is_sound = true;
    for (index, (folder, [check, doc])) in folders.iter().zip(costs).enumerate() {
        let site = site::Site::read(&out(index));
        let ((links, broken), size) = (site.links(), site.bytes() as f64);
        println!(
            "{:18} {:12.2} {:8.0} {:8.1} {:15.1} {links:9} {:7}",
            folder.file_name().unwrap_or_default().to_string_lossy(),
            doc.wall / check.wall,
            doc.megabytes,
            size / 1e6,
            size / size_of_scripts(folder),
            broken.len()
        );
        broken.iter().take(10).for_each(|link| eprintln!("  {link}"));
        is_sound &= broken.is_empty();
    }
    if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn size_of_scripts(folder: &Path) -> f64 {
    let size = |path: PathBuf| fs::metadata(path).expect("the script is there").len();
    support::script_paths(folder).into_iter().map(size).sum::<u64>() as f64
}
