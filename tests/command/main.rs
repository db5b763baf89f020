//! The real binary, as a user runs it.

#![cfg(feature = "cli")]

mod baseline;
mod bugs;
mod check;
#[path = "../support/compiled_game.rs"]
mod compiled_game;
mod defaults;
mod doc;
mod fix;
mod fmt;
mod formats;
mod fragments;
mod games;
mod hooks;
mod inspect;
mod installs;
#[cfg(unix)]
mod links;
#[path = "../support/package.rs"]
mod package;
mod patches;
mod readme;
mod references;
mod repeats;
mod schemas;
mod settings;
#[path = "../support/site.rs"]
mod site;
mod tree;
mod types;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const CLEAN: &str = "class Lamp extends Object;\n";
const BROKEN: &str = "class Lamp extends Object;\nvar int Watts\nvar array<int> Levels[2];\n";
const SUSPECT: &str = "class Lamp extends Object;\nconst Lumens = 1e3;\n";

/// A temporary folder that the command runs in.
struct Folder(tempfile::TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(inside)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Runs in a folder inside, as a shell does that has gone there.
    fn run_inside(&self, folder: &str, arguments: &str) -> Run {
        run_in(&self.path(folder), &arguments.split(' ').collect::<Vec<_>>(), "")
    }

    /// Splits the arguments at spaces.
    fn run(&self, arguments: &str) -> Run {
        run_in(self.0.path(), &arguments.split(' ').collect::<Vec<_>>(), "")
    }

    fn run_with(&self, arguments: &[&str], input: &str) -> Run {
        run_in(self.0.path(), arguments, input)
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_uscript"));
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.env("PWD", folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `file severity code` for each line of `check --format json`.
    fn found(&self) -> Vec<String> {
        let field = |line: &Value, name: &str| line[name].as_str().unwrap().replace('\\', "/");
        self.json()
            .iter()
            .map(|line| ["file", "severity", "code"].map(|name| field(line, name)).join(" "))
            .collect()
    }
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("command.{name}"), text);
    });
}
