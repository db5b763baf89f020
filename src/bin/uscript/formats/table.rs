//! Lists a class for people: a title, and rows in aligned columns.

use unrealscript::escape_controls;

/// One very long name does not push its whole column aside.
const WIDEST_COLUMN: usize = 40;

/// A fragment has no name, and its parent is the class that it stands in.
pub fn title(name: &str, parent: Option<&str>, file: &str) -> String {
    let title = match (name, parent) {
        ("", None) => "fragment".to_owned(),
        ("", Some(scope)) => format!("fragment in {scope}"),
        (name, None) => format!("class {name}"),
        (name, Some(parent)) => format!("class {name} extends {parent}"),
    };
    format!("{title}  ({file})")
}

pub fn aligned(rows: &[[String; 3]]) -> Vec<String> {
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN)
    };
    let (first, second) = (width(0), width(1));
    rows.iter().map(|[a, b, c]| format!("    {a:first$}  {b:second$}  {c}")).collect()
}

/// Lines that are safe to print, and an empty one after them.
pub fn block(lines: &[String]) -> String {
    lines.iter().map(|line| escape_controls(line.trim_end()) + "\n").collect::<String>() + "\n"
}
