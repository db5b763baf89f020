//! `uscript tree`: prints the class hierarchy.

use serde::Serialize;
use unrealscript::model::Class;
use unrealscript::{escape_controls, limits};

use super::choice::Choice;
use super::hierarchy::{Hierarchy, Visit};
use super::listing::Listing;
use crate::args::{Input, Rules, Shared, Tree, TreeFormat};
use crate::failure::Failure;
use crate::formats::json;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output};

#[derive(Serialize)]
struct Entry<'m> {
    class: &'m str,
    package: Option<&'m str>,
    file: Option<String>,
    encoding: Option<&'static str>,
    parent: Option<&'m str>,
    depth: usize,
    is_reference: bool,
}

pub fn run(arguments: &Tree, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let input = Input::of_scripts(arguments.paths.clone());
    let mut workspace = Workspace::find_with_packages(&input, shared, &Rules::default());
    let (mut listing, mut choice) = (Listing::new(output), Choice::new(&arguments.class, true));
    let (mut groups, mut texts) = (workspace.all_groups()?, Vec::new());
    for group in &mut groups {
        let chosen = choice.texts(group);
        listing.check((group, &mut workspace.failures), &chosen);
        texts.push(chosen);
    }
    let mut classes = Vec::new();
    for (group, texts) in groups.iter().zip(&texts) {
        classes.extend(texts.iter().filter_map(|text| group.project.class_of(&text.source)));
        classes.extend(choice.references(group));
    }
    let hierarchy = Hierarchy::of(classes.into_iter().filter(|class| class.header().is_some()));
    let mut branches = Vec::new();
    for visit in hierarchy.walk() {
        let entry = Entry::new(&hierarchy, visit);
        output.print(&match arguments.format {
            TreeFormat::Tree => line(&entry, visit, &mut branches),
            TreeFormat::Json => json::line(&entry),
        });
    }
    workspace.failures.extend(choice.unknown().map(Failure::new));
    Ok(listing.finish("listed", workspace))
}

impl<'m> Entry<'m> {
    fn new(hierarchy: &Hierarchy<'m>, Visit { place, depth, .. }: Visit) -> Self {
        let node = &hierarchy.nodes[place];
        let source = node.class.map(Class::source);
        Self {
            class: node.name,
            package: node.class.and_then(Class::package),
            file: source.map(|source| source.path().to_string_lossy().into_owned()),
            encoding: source.map(|source| source.encoding().as_str()),
            parent: node.parent.map(|parent| hierarchy.nodes[parent].name),
            depth,
            is_reference: node.class.is_none_or(Class::is_reference),
        }
    }
}

/// `branches` has a column for each ancestor, with a line where that one has a further child.
fn line(entry: &Entry<'_>, visit: Visit, branches: &mut Vec<&'static str>) -> String {
    let (own, below) = match (visit.depth, visit.is_last_child) {
        (0, _) => ("", ""),
        (_, true) => ("└─ ", "   "),
        (_, false) => ("├─ ", "│  "),
    };
    branches.truncate(visit.depth);
    let margin = branches[..visit.depth.min(limits::NESTING)].concat();
    branches.push(below);
    let note = if entry.file.is_some() { entry.package } else { Some("not given") };
    let note = note.map(|note| format!("  ({note})")).unwrap_or_default();
    escape_controls(&format!("{margin}{own}{}{note}", entry.class)) + "\n"
}
