//! How long `uscript lsp` takes from an edit to its diagnostics and for a completion, against a bare
//! parse of the same text, and for the uses of a common member, against a check of the files that name it.
//!
//! `cargo bench --bench editing -- FOLDER [SCRIPT]` edits SCRIPT, or else the largest script in FOLDER,
//! in memory only. FOLDER is the game, given as the reference, and the script's own folder is the
//! workspace. Without a folder it makes up a game.

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;
use unrealscript::ast::{Declaration, File, Ident, Node, Tree};
use unrealscript::{Checker, IncludeFolders, Parser, Source};

use support::server::{Result, Server, position};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WARM_UP: usize = 10;
const EDITS: usize = 100;

/// A comma typed between the two words makes a second variable.
const SPARE_VARIABLE: (&str, &str) = ("var int EditingBench", "SpareOfTheBench;\n");

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut arguments = std::env::args_os().skip(1).filter(|argument| argument != "--bench");
    let folder = match arguments.next() {
        Some(folder) => fs::canonicalize(folder)?,
        None => generate(scratch.path())?,
    };
    let path = match arguments.next() {
        Some(script) => fs::canonicalize(script)?,
        None => largest_script(&folder)?,
    };
    let parser = Parser::new().includes(IncludeFolders::new().folder(&folder));
    let original = Source::from_bytes(&path, fs::read(&path)?);
    let (source, spare) = with_spare_variable(&original, parser.file(&original).tree())?;
    let statement = middle_statement(parser.file(&source).tree())
        .ok_or("the script has no code or defaults")?;

    let start = Instant::now();
    let mut server = Server::start(path.parent().unwrap_or(&folder), &folder)?;
    server.open(&source)?;
    println!(
        "{}: {} bytes, first diagnostics after {:.0?}",
        path.display(),
        source.text().len(),
        start.elapsed()
    );
    println!("{:<28}{:>16}{:>16}{:>8}", "median of", "server", "Parser::file", "ratio");
    let in_body = measure(&mut server, &parser, &source, statement, ' ')?;
    let variable = measure(&mut server, &parser, &source, spare, ',')?;
    let all = [&in_body[..], &variable].concat();
    for (name, samples) in
        [("edits in a body", in_body), ("variable edits", variable), ("all edits", all)]
    {
        report(name, &samples);
    }
    let parsed = parser.file(&source);
    let members = members_in(parsed.tree(), &source);
    for (name, typed) in [("completion at a dot", 0), ("and with two letters", 2)] {
        let offsets = members.iter().map(|word| word.span.end.min(word.span.start + typed));
        report(name, &completions(&mut server, &parser, &source, offsets.collect())?);
    }
    let words = parsed.tree().descendants().filter_map(|node| match node {
        Node::ExprStatement(statement) => Some(statement.span.start + 1),
        _ => None,
    });
    report("and of a first letter", &completions(&mut server, &parser, &source, words.collect())?);
    references(&mut server, &parser, &folder, &source, &members)?;
    server.stop()
}

/// The time to the answer, and the time of a parse.
type Sample = (Duration, Duration);

/// Types a character and deletes it, again and again. Parses alternate with edits, so that both
/// meet the same load.
fn measure(
    server: &mut Server,
    parser: &Parser,
    source: &Source,
    offset: u32,
    typed: char,
) -> Result<Vec<Sample>> {
    let (line, column) = position(source, offset);
    let at = |column: usize| json!({ "line": line, "character": column });
    let mut edited = source.text().to_owned();
    edited.insert(offset as usize, typed);
    let steps = [
        (json!({ "range": { "start": at(column), "end": at(column) }, "text": typed }), &*edited),
        (
            json!({ "range": { "start": at(column), "end": at(column + 1) }, "text": "" }),
            source.text(),
        ),
    ];
    let mut samples = Vec::new();
    for (change, text) in steps.iter().cycle().take(WARM_UP + EDITS) {
        samples.push((server.edit(change)?, time_parse(parser, Source::new(source.path(), *text))));
    }
    Ok(samples.split_off(WARM_UP))
}

/// The words that follow a dot.
fn members_in<'a>(file: &'a File, source: &Source) -> Vec<&'a Ident> {
    let is_member = |word: &Ident| source.text()[..word.span.start as usize].ends_with('.');
    let words = file
        .descendants()
        .filter_map(|node| if let Node::Ident(word) = node { Some(word) } else { None });
    words.filter(|word| is_member(word)).collect()
}

/// At places that are spread over the script.
fn completions(
    server: &mut Server,
    parser: &Parser,
    source: &Source,
    offsets: Vec<u32>,
) -> Result<Vec<Sample>> {
    let sample = |&offset: &u32| {
        let (time, _) = server.ask("completion", position(source, offset), json!({}))?;
        Ok((time, time_parse(parser, Source::new(source.path(), source.text()))))
    };
    offsets.iter().step_by(offsets.len() / EDITS + 1).map(sample).collect()
}

/// For the three members that the script names most.
fn references(
    server: &mut Server,
    parser: &Parser,
    game: &Path,
    source: &Source,
    members: &[&Ident],
) -> Result<()> {
    let scripts = support::script_paths(game)
        .into_iter()
        .map(Source::read)
        .collect::<std::io::Result<Vec<Source>>>()?;
    let checker = Checker::new(parser.clone());
    let project = checker.check(&scripts);
    let mut uses = BTreeMap::<String, Vec<u32>>::new();
    members.iter().for_each(|word| {
        uses.entry(word.text.to_ascii_lowercase()).or_default().push(word.span.start)
    });
    let mut uses = Vec::from_iter(uses);
    uses.sort_by_key(|(_, places)| usize::MAX - places.len());
    println!("{:<28}{:>16}{:>16}{:>8}", "uses, files that name it", "server", "check", "ratio");
    for (name, places) in uses.iter().take(3) {
        let names_it = |own: &&Source| {
            own.text()
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| word.eq_ignore_ascii_case(name))
        };
        let (naming, mut found): (Vec<&Source>, _) = (scripts.iter().filter(names_it).collect(), 0);
        let sample = |_| {
            let (time, reply) = server.ask(
                "references",
                position(source, places[0]),
                json!({ "context": { "includeDeclaration": true } }),
            )?;
            found = reply["result"].as_array().map_or(0, Vec::len);
            let start = Instant::now();
            naming
                .iter()
                .for_each(|&own| _ = black_box((checker.script(own), project.diagnostics_of(own))));
            Ok((time, start.elapsed()))
        };
        let samples = (0..WARM_UP).map(sample).collect::<Result<Vec<Sample>>>()?;
        report(&format!("{name}: {found}, {}", naming.len()), &samples);
    }
    Ok(())
}

/// Dropping the tree is not timed.
fn time_parse(parser: &Parser, source: Source) -> Duration {
    let start = Instant::now();
    let _parsed = black_box(parser.file(source));
    start.elapsed()
}

fn report(name: &str, samples: &[Sample]) {
    let quantile = |part: fn(&Sample) -> Duration, tenths: usize| {
        let mut times: Vec<Duration> = samples.iter().map(part).collect();
        times.sort();
        times.get(times.len() * tenths / 10).copied().unwrap_or_default()
    };
    let (answer, floor) = (quantile(|sample| sample.0, 5), quantile(|sample| sample.1, 5));
    let (ratio, slow) =
        (answer.div_duration_f64(floor), quantile(|sample| sample.0, 9).div_duration_f64(floor));
    println!("{name:<28}{answer:>16.2?}{floor:>16.2?}{ratio:>8.2}  (nine in ten below {slow:.2})");
}

/// Puts [`SPARE_VARIABLE`] before the first variable or function, and gives the offset for the comma.
fn with_spare_variable(source: &Source, file: &File) -> Result<(Source, u32)> {
    let is_member = |declaration: &&Declaration| {
        matches!(declaration, Declaration::Var(_) | Declaration::Function(_))
    };
    let offset =
        file.declarations.iter().find(is_member).ok_or("the script has no member")?.span().start;
    let mut text = source.text().to_owned();
    let (head, tail) = SPARE_VARIABLE;
    text.insert_str(offset as usize, &[head, tail].concat());
    Ok((Source::new(source.path(), text), offset + head.len() as u32))
}

/// A line of defaults counts too, since the largest scripts are often tables without code.
fn middle_statement(file: &File) -> Option<u32> {
    let is_statement = |node: &Node<'_>| {
        matches!(
            node,
            Node::Assignment(_)
                | Node::ExprStatement(_)
                | Node::Property(_)
                | Node::ArrayOperation(_)
        )
    };
    let statements: Vec<Node<'_>> = file.descendants().filter(is_statement).collect();
    statements.get(statements.len() / 2).map(|statement| statement.span().start)
}

fn largest_script(folder: &Path) -> Result<PathBuf> {
    let size = |path: &PathBuf| path.metadata().map_or(0, |metadata| metadata.len());
    Ok(support::script_paths(folder)
        .into_iter()
        .max_by_key(size)
        .ok_or("the folder has no script")?)
}

/// A tree of 500 classes, the last of which is large.
fn generate(folder: &Path) -> Result<PathBuf> {
    let classes = folder.join("Parts/Classes");
    fs::create_dir_all(&classes)?;
    for class in 1..=500 {
        let members = 0..if class == 500 { 1500 } else { 20 };
        let vars: String =
            members.clone().map(|n| format!("var int Heat{class}_{n}[4];\n")).collect();
        let function = |n| {
            format!(
                "function int Warm{n}(int By)\n{{\n\tlocal int I;\n\tfor (I = 0; I < 4; I++)\n\t\t\
                 Heat{class}_{n}[I] = Max(By * 2, I);\n\tWarm0(By);\n\treturn self.Heat{class}_{n}[0];\n}}\n"
            )
        };
        let functions: String = members.map(function).collect();
        let text = format!("class Part{class} extends Part{};\n{vars}{functions}", class / 2);
        fs::write(classes.join(format!("Part{class}.uc")), text)?;
    }
    Ok(folder.to_owned())
}
