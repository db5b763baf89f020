//! The cases in `fixtures/fragments`, each with its tree, its meaning and its report in every dialect.
//!
//! A file has a case per line, with `⏎` for a line break, under `#` headings. What follows a
//! `⇒` stands in a block of defaults. Its folder says what
//! a case is parsed as, except that `uses.*` holds declarations. Its name gives the verdict of the
//! most lenient dialect, with every rule on: `sound`, `odd` (a warning or note) or `broken`.

use std::fs;
use std::path::{Path, PathBuf};

use unrealscript::ast::{Declaration, Enum, Literal, Tree, Type};
use unrealscript::model::Class;
use unrealscript::{Checker, Diagnostic, Dialect, Fragment, Levels, Severity};

use crate::fixtures::reports;
use crate::{invariants, parser};

/// What one dialect makes of a case.
struct Reading {
    parts: [String; 3],
    worst: Option<Severity>,
}

fn read<T: Fragment>(text: &str, dialect: Dialect) -> Reading {
    let checker = Checker::new(parser(dialect).levels(Levels::new().strict(true)));
    let checked = checker.fragment::<T>(text);
    let (parsed, diagnostics) = (checked.parsed(), checked.diagnostics());
    invariants::check_tree(parsed.tree(), parsed.source()).unwrap();
    invariants::check_diagnostics(diagnostics).unwrap();
    Reading {
        parts: [parsed.tree().outline(), meaning(checked.class()), reports(diagnostics)],
        worst: diagnostics.iter().map(Diagnostic::severity).max(),
    }
}

fn meaning(class: Class<'_>) -> String {
    let known = |value: Option<String>| value.unwrap_or_else(|| "unknown".to_owned());
    let enums = class.enums().map(|declared| {
        let last = declared.max_name().unwrap_or("no implicit value");
        format!("= {} counts {}; {last}\n", declared.name(), declared.count())
    });
    let constants = class.consts().map(|constant| {
        format!(
            "= {} is {}\n",
            constant.name(),
            known(constant.value().map(|value| value.to_string()))
        )
    });
    let arrays = class.vars().filter_map(|var| {
        let shown = match var.array()? {
            unrealscript::model::ArrayKind::Static => {
                format!("has size {}", known(var.size().map(|size| size.to_string())))
            }
            _ => {
                let elements =
                    var.contents()?.elements().iter().map(ToString::to_string).collect::<Vec<_>>();
                format!("starts as [{}]", elements.join(", "))
            }
        };
        Some(format!("= {} {shown}\n", var.name()))
    });
    let settings = class.defaults().settings().into_iter().map(|setting| {
        let ordinal = setting.ordinal().map(|it| format!(" ({it})")).unwrap_or_default();
        format!("= {} is {setting}{ordinal}\n", setting.name())
    });
    enums.chain(constants).chain(arrays).chain(settings).collect()
}

/// Each part once, or once for each group of dialects that agree on it.
fn show(readings: &[Reading]) -> String {
    let mut shown = String::new();
    for part in 0..3 {
        let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
        for (reading, dialect) in readings.iter().zip(Dialect::ALL) {
            match groups.iter_mut().find(|(text, _)| *text == reading.parts[part]) {
                Some((_, dialects)) => dialects.push(dialect.to_string()),
                None => groups.push((&reading.parts[part], vec![dialect.to_string()])),
            }
        }
        for (text, dialects) in &groups {
            if groups.len() > 1 && !text.is_empty() {
                shown += &format!("--- in {}:\n", dialects.join(" and "));
            }
            shown += &text.replace("\n\n", "\n");
        }
    }
    shown
}

fn snapshot_of(path: &Path) -> String {
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let (topic, file) = (name(path.parent().unwrap()), name(path));
    let (subject, verdict) = file.split_once('.').unwrap();
    let read = match (topic.as_str(), subject) {
        (_, "uses") | ("variables" | "defaults", _) => read::<Vec<Declaration>>,
        ("literals", _) => read::<Literal>,
        ("enums", _) => read::<Enum>,
        ("types", _) => read::<Type>,
        _ => panic!("{topic} is no topic"),
    };
    let mut snapshot = String::new();
    for line in fs::read_to_string(path).unwrap().lines() {
        if line.starts_with('#') {
            snapshot += &format!("{line}\n\n");
            continue;
        }
        let text = line.replace(" ⇒ ", "⏎defaultproperties⏎{⏎").replace('⏎', "\n");
        let text = if line.contains(" ⇒ ") { text + "\n}" } else { text };
        let mut readings: Vec<Reading> =
            Dialect::ALL.iter().map(|&dialect| read(&text, dialect)).collect();
        // The cases of defaults are about values, and the other folders show such trees.
        readings.iter_mut().filter(|_| topic == "defaults").for_each(|it| it.parts[0].clear());
        let found = match readings.iter().map(|reading| reading.worst).min().unwrap() {
            None => "sound",
            Some(Severity::Error) => "broken",
            Some(_) => "odd",
        };
        assert_eq!(found, verdict, "{line}\n{}", show(&readings));
        snapshot += &format!("> {}\n{}\n", text.replace('\n', "\n> "), show(&readings));
    }
    snapshot
}

#[test]
fn each_case_has_its_verdict_and_its_snapshot() {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::glob!("../../fixtures/fragments", "*/*.txt", |path| {
            insta::assert_snapshot!("fragment", snapshot_of(path));
        });
    });
}

fn files() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/fragments");
    walkdir::WalkDir::new(folder)
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .collect()
}

pub fn snapshot_names() -> impl Iterator<Item = String> {
    files().into_iter().map(|path| {
        let topic = path.parent().unwrap().file_name().unwrap();
        format!("fragment@{}__{}", topic.display(), path.file_name().unwrap().display())
    })
}
