//! `uscript defaults`: lists each class's effective defaults. `table` and `csv` write them.
//! This folder imports what `commands` may.

mod csv;
mod table;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use serde::{Serialize, Serializer};
use unrealscript::escape_controls;
use unrealscript::model::Class;
use unrealscript::semantic::Setting;

use super::choice::Choice;
use super::listing::{Listed, Listing};
use crate::args::{Defaults, DefaultsFormat, Rules, Shared};
use crate::failure::Failure;
use crate::formats::json;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output, counted};

enum Content {
    Text(String),
    Row(csv::Row),
}

/// A `--column`, and whether any class has had it.
type Column<'a> = (&'a str, AtomicBool);

/// The JSON of a class with chosen columns.
#[derive(Serialize)]
struct Chosen<'a, 'm> {
    class: &'m str,
    package: Option<&'m str>,
    file: String,
    encoding: &'static str,
    #[serde(serialize_with = "as_object")]
    values: &'a [(&'a str, Setting<'m>)],
}

pub fn run(arguments: &Defaults, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let rules = Rules { ini: arguments.ini.clone(), reads_localization: true, ..Rules::default() };
    let mut workspace = Workspace::find_with_packages(&arguments.input, shared, &rules);
    let columns = Vec::from_iter(arguments.column.iter().map(|path| (path.trim(), false.into())));
    let (mut listing, mut choice, mut rows) =
        (Listing::new(output), Choice::new(&arguments.class, arguments.subclasses), Vec::new());
    let unsettled = AtomicUsize::new(0);
    let list = |class: Class<'_>| listed(class, &columns, arguments.format, &unsettled);
    let mut take = |content| match content {
        Content::Text(text) => output.print(&text),
        Content::Row(row) => rows.push(row),
    };
    workspace.each_group(|group, failures| {
        let texts = choice.texts(group);
        listing.add_texts((group, failures), &texts, list, &mut take);
        for class in choice.references(group).into_iter().filter(|_| !arguments.subclasses) {
            listing.add(class.source(), list(class), &mut take);
        }
    })?;
    if arguments.format == DefaultsFormat::Csv {
        csv::write(columns.iter().map(|&(path, _)| path), &rows, |line| output.print(line));
    }
    if choice.unplaced > 0 {
        let classes = counted(choice.unplaced, "class");
        output.status(&format!(
            "{classes} left out may descend from the --class, through a parent that is not given"
        ));
    }
    if let count @ 1.. = unsettled.into_inner() {
        output.status(&format!(
            "the given files do not settle every value of {}; --game, --reference, --define and --ini give more",
            counted(count, "class")
        ));
    }
    let unknown = Vec::from_iter(choice.unknown());
    let unused = columns
        .iter()
        .filter(|(_, is_used)| unknown.is_empty() && !is_used.load(Ordering::Relaxed));
    let unused =
        Vec::from_iter(unused.map(|(path, _)| format!("--column: no listed class has `{path}`")));
    workspace
        .failures
        .extend(unknown.iter().chain(&unused).map(|it| Failure::new(escape_controls(it))));
    Ok(listing.finish("listed", workspace))
}

/// `unsettled` counts the classes that are listed with an unknown value.
fn listed(
    class: Class<'_>,
    columns: &[Column<'_>],
    format: DefaultsFormat,
    unsettled: &AtomicUsize,
) -> Listed<Content> {
    let defaults = class.defaults();
    let chosen = Vec::from_iter(columns.iter().filter_map(|(path, is_used)| {
        let setting = defaults.get(path)?;
        is_used.store(true, Ordering::Relaxed);
        Some((*path, setting))
    }));
    let (chosen, file) = ((!columns.is_empty()).then_some(&chosen[..]), class.source().path());
    let is_known = |setting: &Setting<'_>| setting.value().is_known();
    let is_settled = match chosen {
        Some(chosen) => chosen.iter().all(|(_, setting)| is_known(setting)),
        None => (defaults.subobjects().iter().chain([&defaults]))
            .all(|it| it.settings().iter().all(is_known)),
    };
    unsettled.fetch_add(usize::from(!is_settled), Ordering::Relaxed);
    let content = match (format, chosen) {
        (DefaultsFormat::Table, _) => Content::Text(table::table(class, &defaults, chosen)),
        (DefaultsFormat::Csv, _) => Content::Row(csv::Row::new(class, &defaults, chosen)),
        (DefaultsFormat::Json, None) => Content::Text(json::line(&defaults)),
        (DefaultsFormat::Json, Some(values)) => {
            let file = file.to_string_lossy().into_owned();
            Content::Text(json::line(&Chosen {
                class: class.name(),
                package: class.package(),
                file,
                encoding: class.source().encoding().as_str(),
                values,
            }))
        }
    };
    Listed { content, is_whole: !defaults.is_past_limit() }
}

fn as_object<S: Serializer>(
    values: &[(&str, Setting<'_>)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(path, setting)| (path, setting)))
}
