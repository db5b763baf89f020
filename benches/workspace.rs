//! How `uscript lsp` copes with a large mod: what ten times the input costs a rename and a burst of
//! changed files, and how long a key waits while the whole mod is checked.
//!
//! `cargo bench --bench workspace` makes its own input. It fails if a cost grows more than
//! twelvefold, or if the keys wait for the check.

mod support;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use unrealscript::Source;

use support::generate::{Tree, write};
use support::server::{Result, Server, position, uri_of};

const MOST_GROWTH: f64 = 12.0;
const ROUNDS: usize = 9;
const SCRIPTS: usize = 1000;

const BASE_PATH: &str = "Pack/Classes/Base.uc";
/// The open document, which declares what is renamed.
const BASE: &str = "class Base extends Object config(Game);\nvar config int Watts;\n\
                    var array<string> Rows;\nfunction Glow(int By)\n{\n\tWatts = By;\n}\n";

/// Makes a mod of a given size.
type Shape = fn(usize) -> Tree;

fn main() -> Result<()> {
    println!("{:<36}{:>12}{:>12}{:>8}", "the median round of", "input", "ten times", "ratio");
    let shapes: [(&str, Shape, usize); 6] = [
        ("rename, uses in one script", uses, 2000),
        ("rename, a table of defaults", table, 4000),
        ("rename, uses in macro calls", macro_calls, 2000),
        ("rename, uses in strings", strings, 2000),
        ("rename, lines of a config file", config, 4000),
        ("rename, many scripts", scripts, 100),
    ];
    let mut worst = 0.0_f64;
    for (name, shape, size) in shapes {
        let folders = [lay_out(&shape(size))?, lay_out(&shape(10 * size))?];
        let [growth] = growth([name], |large| Ok([Mod::open(&folders[large])?.rename()?]))?;
        worst = worst.max(growth);
    }
    let empty = lay_out(&Tree::new())?;
    let names = ["files created at once", "files changed at once", "files deleted at once"];
    let of_files = growth(names, |large| Mod::open(&empty)?.churn([SCRIPTS, 10 * SCRIPTS][large]))?;
    type_during_check()?;
    match of_files.into_iter().fold(worst, f64::max) {
        worst if worst > MOST_GROWTH => Err(format!("a cost grew {worst:.1} times").into()),
        _ => Ok(()),
    }
}

/// A round has one large measure amid ten small ones, so that both sizes meet the same load for as
/// long. Gives the ratio of the median round. Each measure has a new server, since a user renames once.
fn growth<const N: usize>(
    names: [&str; N],
    mut measure: impl FnMut(usize) -> Result<[Duration; N]>,
) -> Result<[f64; N]> {
    let mut rounds = [[[Duration::ZERO; 2]; ROUNDS]; N];
    for round in 0..ROUNDS {
        for size in [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0] {
            for (row, time) in rounds.iter_mut().zip(measure(size)?) {
                row[round][size] += time / [10, 1][size];
            }
        }
    }
    let ratio = |[small, large]: &[Duration; 2]| large.div_duration_f64(*small);
    Ok(std::array::from_fn(|row| {
        rounds[row].sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let middle @ [small, large] = &rounds[row][ROUNDS / 2];
        println!("{:<36}{small:>12.2?}{large:>12.2?}{:>8.1}", names[row], ratio(middle));
        ratio(middle)
    }))
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// A saved change of a signature breaks every script, and the keys are typed while that is found.
fn type_during_check() -> Result<()> {
    let folder = lay_out(&scripts(SCRIPTS))?;
    let Mod { mut server, base, .. } = Mod::open(&folder)?;
    let at = |word: &str, after: usize| {
        let (line, column) = position(&base, BASE.find(word).unwrap_or_default() as u32);
        json!({ "line": line, "character": column + after })
    };
    let (typed, deleted) = (
        json!({ "range": { "start": at("By;", 0), "end": at("By;", 0) }, "text": " " }),
        json!({ "range": { "start": at("By;", 0), "end": at("By;", 1) }, "text": "" }),
    );
    let mut keys = [typed, deleted].into_iter().cycle();
    let mut key = |server: &mut Server| {
        std::thread::sleep(Duration::from_millis(5));
        server.edit(&keys.next().unwrap_or_default())
    };
    server.edit(
        &json!({ "range": { "start": at(")\n", 0), "end": at(")\n", 0) }, "text": ", int More" }),
    )?;
    fs::write(base.path(), BASE.replace(")\n", ", int More)\n"))?;
    server.save()?;
    if !server.troubled.is_empty() {
        return Err("the mod had errors before the change".into());
    }
    while server.troubled.is_empty() {
        server.receive()?;
    }
    let (start, mut busy) = (Instant::now(), Vec::new());
    while server.troubled.len() < SCRIPTS {
        busy.push(key(&mut server)?);
    }
    let check = start.elapsed();
    let idle = median((0..100).map(|_| key(&mut server)).collect::<Result<_>>()?);
    let (keys, slowest) = (busy.len(), busy.iter().copied().max().unwrap_or(check));
    let median = median(busy);
    println!(
        "\nThe check of {SCRIPTS} scripts took {check:.0?}, and {keys} keys were answered meanwhile.\n\
         Their median was {median:.2?}, {:.1} times that of an idle server; the slowest took 1/{:.0} of the check.",
        median.div_duration_f64(idle),
        check.div_duration_f64(slowest),
    );
    server.stop()?;
    if slowest > check / 4 { Err("a key waited for the check".into()) } else { Ok(()) }
}

struct Mod<'a> {
    server: Server,
    base: Source,
    folder: &'a TempDir,
}

impl<'a> Mod<'a> {
    fn open(folder: &'a TempDir) -> Result<Self> {
        let base = Source::new(folder.path().join(BASE_PATH), BASE);
        let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/game");
        let mut server = Server::start(folder.path(), &game)?;
        server.open(&base)?;
        Ok(Self { server, base, folder })
    }

    /// The edit is not applied, so each round does the same work.
    fn rename(mut self) -> Result<Duration> {
        let place = position(&self.base, BASE.find("Watts").unwrap_or_default() as u32);
        let (time, reply) = self.server.ask("rename", place, json!({ "newName": "Power" }))?;
        self.server.stop()?;
        let files = reply["result"]["changes"].as_object().map_or(0, |files| files.len());
        if files < 2 { Err("the rename missed the other files".into()) } else { Ok(time) }
    }

    /// The times from a watcher's report to an answer that knows of it: created, changed, deleted.
    fn churn(mut self, count: usize) -> Result<[Duration; 3]> {
        let tree = |var: &str| -> Tree {
            let class = |n| format!("class C{n} extends Base;\nvar int {var}{n};\n");
            (0..count).map(|n| (format!("Pack/Classes/C{n}.uc"), class(n))).collect()
        };
        let (folder, last) = (self.folder.path().to_owned(), count - 1);
        write(&folder, &tree("Old"))?;
        let created = self.report(&tree(""), 1, &format!("Old{last}"), 1)?;
        write(&folder, &tree("New"))?;
        let changed = self.report(&tree(""), 2, &format!("New{last}"), 1)?;
        tree("").iter().try_for_each(|(path, _)| fs::remove_file(folder.join(path)))?;
        let deleted = self.report(&tree(""), 3, &format!("New{last}"), 0)?;
        self.server.stop()?;
        Ok([created, changed, deleted])
    }

    /// `kind` is the protocol's `FileChangeType`. A search for `name` must then find `expected` symbols.
    fn report(&mut self, tree: &Tree, kind: u8, name: &str, expected: usize) -> Result<Duration> {
        let event = |(path, _): &(String, String)| {
            Ok(json!({ "uri": uri_of(&self.folder.path().join(path))?, "type": kind }))
        };
        let params = json!({ "changes": tree.iter().map(event).collect::<Result<Vec<Value>>>()? });
        let start = Instant::now();
        self.server.notify("workspace/didChangeWatchedFiles", params)?;
        let (_, reply) = self.server.request("workspace/symbol", json!({ "query": name }))?;
        match reply["result"].as_array().map(Vec::len) {
            Some(found) if found == expected => Ok(start.elapsed()),
            _ => Err(format!("the search for {name} gave {reply}").into()),
        }
    }
}

fn lay_out(tree: &Tree) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    write(folder.path(), &[(BASE_PATH.to_owned(), BASE.to_owned())])?;
    write(folder.path(), tree)?;
    Ok(folder)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn lamp(body: String) -> Tree {
    vec![("Pack/Classes/Lamp.uc".to_owned(), format!("class Lamp extends Base;\n{body}"))]
}

fn uses(count: usize) -> Tree {
    lamp(lines(count, |n| format!("function F{n}(Base B) {{ Watts = B.Watts; }}")))
}

fn table(count: usize) -> Tree {
    let rows = lines(count, |n| {
        format!("\tRows({n})=\"The text of row {n}, which is the same in every build\"")
    });
    lamp(format!("defaultproperties\n{{\n{rows}\tWatts=60\n}}\n"))
}

fn macro_calls(count: usize) -> Tree {
    let calls = lines(count, |n| format!("function F{n}() {{ `Light(Watts); }}"));
    lamp(format!("`define Light(By) Glow(`By)\n{calls}"))
}

fn strings(count: usize) -> Tree {
    let rows = lines(count, |n| format!("\tRows[{n}] = \"Watts\";"));
    lamp(format!("function Fill()\n{{\n{rows}\tWatts = 0;\n}}\n"))
}

fn config(count: usize) -> Tree {
    let sections = lines(count, |n| format!("[Room{n} Base]\nWatts={n}"));
    vec![("Config/DefaultGame.ini".to_owned(), format!("[Pack.Base]\nWatts=1\n{sections}"))]
}

/// Each has about 10 KB.
fn scripts(count: usize) -> Tree {
    let functions = lines(100, |n| {
        format!(
            "function int F{n}(Base Other, int By)\n{{\n\tif (Other != None)\n\t\tBy = Other.Rows.Length;\n\treturn By;\n}}"
        )
    });
    let class = |n| {
        let text =
            format!("class C{n} extends Base;\n{functions}function Light() {{ Glow(Watts); }}\n");
        (format!("Pack/Classes/C{n}.uc"), text)
    };
    (0..count).map(class).collect()
}
