//! `cargo bench --bench defaults -- CHECKOUT[,REFERENCE…]…`: compares the defaults that are worked out
//! from scripts with those that the compiler stored.
//!
//! A checkout holds compiled packages and their sources. A reference is a folder with the scripts of
//! the game. Each class whose script matches the text in its package is compared in both directions:
//! every variable that its script sets, and every variable that its package stores. The subobjects
//! count too. The bench prints each difference, and then the sums.

mod support;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use support::stored::{Difference, difference};
use unrealscript::ast::Name;
use unrealscript::model::Class;
use unrealscript::semantic::{ObjectDefaults, Setting};
use unrealscript::{Checker, IncludeFolders, Package, Parser, Source};

#[derive(Default)]
struct Tally {
    packages: usize,
    classes: usize,
    /// By generation: how many values agree, and how many differ in each way.
    values: BTreeMap<(String, Option<Difference>), usize>,
}

fn main() {
    let mut tally = Tally::default();
    for argument in support::arguments() {
        let folders = Vec::from_iter(argument.split(',').map(PathBuf::from));
        let read = |folder| files(folder, "uc").into_iter().filter_map(|it| Source::read(it).ok());
        let own = Vec::from_iter(read(&folders[0]));
        let scripts =
            Vec::from_iter(own.iter().cloned().chain(folders[1..].iter().flat_map(|it| read(it))));
        let packages = Vec::from_iter(
            files(&folders[0], "u").into_iter().filter_map(|it| Package::open(it).ok()),
        );
        let parser = Parser::new()
            .includes(folders.iter().fold(IncludeFolders::new(), IncludeFolders::folder));
        for package in &packages {
            let checker = Checker::new(parser.clone().dialect(package.dialect()));
            let beside = surroundings(package, &packages, &scripts);
            examine(
                &checker,
                package,
                [&own, &beside, &baked_into(package, &folders[0])],
                &mut tally,
            );
        }
    }
    let Tally { packages, classes, values } = tally;
    let all: usize = values.values().sum();
    let same: usize =
        values.iter().filter(|((_, how), _)| how.is_none()).map(|(_, count)| count).sum();
    for ((dialect, how), count) in &values {
        println!(
            "{dialect} {count:>8} {}",
            how.map_or("agree".to_owned(), |how| format!("{how:?}"))
        );
    }
    let share = 100.0 * same as f64 / all as f64;
    println!("{packages} packages, {classes} classes, {all} values, {share:.3}% agree");
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let has_it =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    entries.map(walkdir::DirEntry::into_path).filter(has_it).collect()
}

fn stem(source: &Source) -> Name {
    Name::new(&source.path().file_stem().unwrap_or_default().to_string_lossy())
}

/// The classes that a package builds on: as scripts where there are any, and else compiled.
fn surroundings(package: &Package, packages: &[Package], scripts: &[Source]) -> Vec<Source> {
    let scripted: HashSet<Name> =
        scripts.iter().filter_map(Source::package).map(Name::from).collect();
    let (mut wanted, mut seen) = (package.dependencies(), HashSet::from([package.name().clone()]));
    let mut all = Vec::from_iter(
        scripts
            .iter()
            .filter(|it| it.package().is_some_and(|own| *package.name() != *own))
            .cloned(),
    );
    while let Some(name) = wanted.pop() {
        let namesakes = packages.iter().filter(|other| *other.name() == name);
        let nearest =
            namesakes.max_by_key(|other| other.path().parent() == package.path().parent());
        if let Some(other) = nearest.filter(|_| seen.insert(name.clone())) {
            wanted.extend(other.dependencies());
            all.extend(other.scripts().into_iter().flatten().filter(|_| !scripted.contains(&name)));
        }
    }
    all
}

/// Cooking stores the values of the game's localisation files, and of the config files that the
/// engine has generated.
fn baked_into(package: &Package, checkout: &Path) -> Vec<Source> {
    let is_in = |path: &Path, folder: &str| path.parent().is_some_and(|it| it.ends_with(folder));
    let configs = files(checkout, "ini").into_iter().filter(|path| is_in(path, "Config"));
    let generated = configs.flat_map(Source::read).filter(|it| it.text().contains("[IniVersion]"));
    let all = generated.chain(files(checkout, "int").into_iter().flat_map(Source::read));
    if is_in(package.path(), "CookedPC") { all.collect() } else { Vec::new() }
}

/// Whether a package's text is that of a script. UE3 stores it with its macros expanded.
fn is_text_of(stored: &Source, script: &Source) -> bool {
    let code = |source: &Source| {
        let lines = source
            .text()
            .lines()
            .map(|line| line.trim().trim_start_matches(['/', ' ', '\t']).trim());
        let lines = lines.take_while(|line| {
            !line.to_ascii_lowercase().contains("defaultproperties")
                && !line.starts_with("`uscript")
        });
        String::from_iter(lines.flat_map(|line| line.chars().filter(char::is_ascii_alphanumeric)))
    };
    let is_rewritten =
        ["`", "cpptext"].iter().any(|it| script.text().to_ascii_lowercase().contains(it));
    is_rewritten && stored.text().len() > 1 || code(stored) == code(script)
}

fn examine(
    checker: &Checker,
    package: &Package,
    [own, beside, baked]: [&[Source]; 3],
    tally: &mut Tally,
) {
    let compiled = package.scripts().unwrap_or_default();
    let mut by_name = HashMap::<Name, Vec<&Source>>::new();
    own.iter().for_each(|script| by_name.entry(stem(script)).or_default().push(script));
    let is_named = |script: &&&Source| script.package().is_some_and(|own| *package.name() == *own);
    // A repository's root may be the package's folder, under any name.
    let has_folder = own.iter().any(|script| is_named(&&script));
    let script_of = |stored: &Source| {
        let mut namesakes =
            by_name.get(&stem(stored))?.iter().filter(|it| !has_folder || is_named(it));
        namesakes.find(|script| is_text_of(stored, script)).copied()
    };
    let scripts = Vec::from_iter(compiled.iter().map(script_of));
    let taken: HashSet<_> =
        scripts.iter().flatten().filter_map(|script| script.package()).collect();
    if taken.is_empty() {
        return;
    }
    let moved = |script: &Source| match has_folder {
        true => script.clone(),
        false => {
            Source::new(format!("{}/Classes/{}.uc", package.name(), stem(script)), script.text())
        }
    };
    let written = Vec::from_iter(
        scripts.iter().zip(&compiled).map(|(script, stored)| script.map_or(stored.clone(), moved)),
    );
    let beside = beside.iter().filter(|it| it.package().is_some_and(|own| !taken.contains(&own)));
    let references = Vec::from_iter(beside.map(|source| checker.reference_on_demand(source)));
    let [mut from_scripts, from_package] = [&written, &compiled].map(|classes| {
        checker
            .project(references.iter().cloned().chain(classes.iter().map(|it| checker.script(it))))
    });
    baked.iter().for_each(|file| from_scripts.add_config_by_name(file));
    tally.packages += 1;
    for (script, stored) in
        written.iter().zip(&compiled).filter(|(it, _)| it.compiled_package().is_none())
    {
        let (Some(ours), Some(theirs)) =
            (from_scripts.class_of(script), from_package.class_of(stored))
        else {
            continue;
        };
        tally.classes += 1;
        let mut count = |place: String, how: Option<Difference>, shown: [String; 2]| {
            *tally.values.entry((package.dialect().to_string(), how)).or_default() += 1;
            if let (Some(how), [ours, theirs]) = (how, shown) {
                println!(
                    "{how:?}: {}/{place}: script {ours}, package {theirs}",
                    package.path().display()
                );
            }
        };
        compare([ours, theirs], &ours.defaults(), &theirs.defaults(), ours.name(), &mut count);
    }
}

/// Compares the variables that either side sets in one of `classes`, and then the subobjects.
fn compare(
    classes: [Class<'_>; 2],
    ours: &ObjectDefaults<'_>,
    theirs: &ObjectDefaults<'_>,
    place: &str,
    count: &mut impl FnMut(String, Option<Difference>, [String; 2]),
) {
    let is_own =
        |setting: &Setting<'_>| setting.origin().is_some_and(|it| classes.contains(&it.class));
    let settings = [ours, theirs].into_iter().flat_map(ObjectDefaults::settings).filter(is_own);
    for name in BTreeSet::from_iter(settings.map(|setting| setting.name().to_ascii_lowercase())) {
        let [a, b] = [ours, theirs].map(|side| side.get(&name));
        let how = difference([ours, theirs], &name);
        let shown = [a, b]
            .map(|it| it.filter(|_| how.is_some()).map_or(String::new(), |it| it.to_string()));
        count(format!("{place}.{name}"), how, shown);
    }
    let [a, b] = [ours, theirs].map(ObjectDefaults::subobjects);
    let is_own = |object: &&ObjectDefaults<'_>| {
        object.origin().is_some_and(|it| classes.contains(&it.class))
    };
    for name in BTreeSet::from_iter(
        a.iter().chain(&b).filter(is_own).map(|it| it.name().to_ascii_lowercase()),
    ) {
        let place = format!("{place}.{name}");
        match [&a, &b].map(|side| {
            let namesakes = side.iter().filter(|it| it.name().eq_ignore_ascii_case(&name));
            namesakes.max_by_key(is_own)
        }) {
            [Some(a), Some(b)] => compare(classes, a, b, &place, count),
            sides => {
                count(place, Some(Difference::Subobject), sides.map(|it| it.is_some().to_string()))
            }
        }
    }
}
