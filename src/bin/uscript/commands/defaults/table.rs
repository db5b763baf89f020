//! `uscript defaults` for people: a row for each value, with the class and the line that set it.

use unrealscript::model::{Class, Value};
use unrealscript::semantic::{ObjectDefaults, Setting};

use crate::formats::table::{aligned, block, title};
use crate::output::counted;

/// How many elements of one array get a row. JSON has them all.
const ELEMENTS_SHOWN: usize = 256;

pub fn table(
    class: Class<'_>,
    defaults: &ObjectDefaults<'_>,
    chosen: Option<&[(&str, Setting<'_>)]>,
) -> String {
    let written =
        class.header().and_then(|header| header.extends.as_ref()).map(ToString::to_string);
    let parent = written.as_deref().or(class.parent().map(Class::name));
    let mut lines = vec![title(class.name(), parent, &class.source().path().to_string_lossy())];
    let mut section = |heading: Option<String>, rows: Vec<[String; 3]>| {
        if heading.is_some() || !rows.is_empty() {
            lines.extend([String::new()].into_iter().chain(heading).chain(aligned(&rows)));
        }
    };
    if let Some(chosen) = chosen {
        section(None, chosen.iter().flat_map(|(path, it)| rows(defaults, path, it)).collect());
        return block(&lines);
    }
    let all_rows = |object: &ObjectDefaults<'_>| {
        object.settings().iter().flat_map(|it| rows(object, it.name(), it)).collect()
    };
    section(None, all_rows(defaults));
    for object in defaults.subobjects() {
        let of = object.class().map(|class| format!(" ({})", class.name())).unwrap_or_default();
        section(Some(format!("  subobject {}{of}", object.name())), all_rows(&object));
    }
    block(&lines)
}

/// The elements of an array may come from several classes, so each has a row.
fn rows(object: &ObjectDefaults<'_>, path: &str, setting: &Setting<'_>) -> Vec<[String; 3]> {
    let all = match setting.value() {
        Value::Array(all) if !all.is_empty() => all,
        _ => return vec![row(path.to_owned(), setting)],
    };
    let paths = (0..all.len().min(ELEMENTS_SHOWN)).map(|index| format!("{path}[{index}]"));
    let shown = paths.filter_map(|path| Some((object.get(&path)?, path)));
    let mut rows = Vec::from_iter(shown.map(|(element, path)| row(path, &element)));
    if all.len() > ELEMENTS_SHOWN {
        rows.push([format!("{path}[…]"), String::new(), counted(all.len(), "element")]);
    }
    rows
}

fn row(path: String, setting: &Setting<'_>) -> [String; 3] {
    let origin = setting.origin().map(|origin| {
        let is_script = origin.source.path() == origin.class.source().path();
        let file = origin.source.path().file_name().unwrap_or_default().to_string_lossy();
        let place = if is_script { origin.class.name() } else { &file };
        match (place, origin.line()) {
            ("", Some(line)) => format!("line {line}"),
            (_, Some(line)) => format!("{place}:{line}"),
            (_, None) => place.to_owned(),
        }
    });
    let value = match (setting.value(), setting.written(), setting.ordinal()) {
        (_, Some(text), _) => {
            format!("unknown, written as {}", Vec::from_iter(text.split_whitespace()).join(" "))
        }
        (Value::Unknown, ..) => "unknown".to_owned(),
        (.., Some(ordinal)) => format!("{setting} ({ordinal})"),
        _ => setting.to_string(),
    };
    [path, origin.unwrap_or_else(|| "not set".to_owned()), value]
}
