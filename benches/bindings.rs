//! `cargo bench --bench bindings -- PYTHON FOLDER`: the Python example's weapon table beside the command's.
//!
//! `PYTHON` is an interpreter that has the package. The bench fails if the two tables differ in their
//! classes, or if Python takes more than one and a half times as long.

mod support;

use std::process::{Command, ExitCode};

use support::process::{self, best_of};

const EXAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/python/examples/weapon_table.py");
const COLUMNS: &str = "ItemName,FireModeClass[0].FireRate,FireModeClass[0].AmmoClass";
const ROUNDS: usize = 21;
const MOST: f64 = 1.5;

fn main() -> ExitCode {
    let [python, folder] = &support::arguments()[..] else {
        println!("give a Python that has the package, and a folder of UT2004's scripts");
        return ExitCode::SUCCESS;
    };
    let program = |is_python: usize| {
        let mut command = Command::new([env!("CARGO_BIN_EXE_uscript"), python][is_python]);
        let of_command = [
            "defaults",
            "--class",
            "Weapon",
            "--subclasses",
            "--format",
            "csv",
            "--column",
            COLUMNS,
        ];
        command.args([&of_command[..], &[EXAMPLE]][is_python]).arg(folder);
        command
    };
    let [from_command, from_python] = [0, 1].map(|index| classes(&mut program(index)));
    assert!(
        from_python.len() > 1 && from_python == from_command,
        "{from_python:?}\n{from_command:?}"
    );
    let [command, python] = best_of(ROUNDS, |index| process::run(&mut program(index)));
    let ratio = python.wall / command.wall;
    println!(
        "{} rows; Python ÷ the command: {ratio:.2} in time, {:.2} in memory",
        from_python.len(),
        python.megabytes / command.megabytes
    );
    if ratio <= MOST { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The first word of each row, without the heads. Only the command lists `Weapon` itself.
fn classes(program: &mut Command) -> Vec<String> {
    let table = String::from_utf8(program.output().expect("the program starts").stdout)
        .expect("it prints UTF-8");
    let words = table
        .lines()
        .skip(1)
        .filter_map(|row| row.split([',', '|', ' ', '"']).find(|it| !it.is_empty()));
    let mut classes =
        Vec::from_iter(words.filter(|word| !["---", "Weapon"].contains(word)).map(str::to_owned));
    classes.sort();
    classes
}
