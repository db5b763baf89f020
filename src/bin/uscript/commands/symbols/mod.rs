//! `uscript symbols`: lists what each class declares. `entries`, `functions` and `about` have the
//! data, and `table` draws it. This folder imports what `commands` may.

mod about;
mod entries;
mod functions;
mod table;

use unrealscript::model::Class;

use super::listing::{Listed, Listing};
use crate::args::{Rules, Shared, Symbols, SymbolsFormat};
use crate::failure::Failure;
use crate::formats::json;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output};
use entries::{ClassEntry, ValueBudget};

pub fn run(arguments: &Symbols, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let rules = Rules { ini: arguments.ini.clone(), ..Rules::default() };
    let mut workspace = Workspace::find_with_packages(&arguments.input, shared, &rules);
    let mut listing = Listing::new(output);
    workspace.each_group(|group, failures| {
        let (texts, list) = (group.texts(), |class: Class<'_>| listed(class, arguments));
        listing.add_texts((group, failures), &texts, list, |text| output.print(&text));
    })?;
    Ok(listing.finish("listed", workspace))
}

fn listed(class: Class<'_>, arguments: &Symbols) -> Listed<String> {
    let budget = ValueBudget::default();
    let entry = ClassEntry::new(class, arguments.inherited, &budget);
    let content = match arguments.format {
        SymbolsFormat::Table => table::table(&entry),
        SymbolsFormat::Json => json::line(&entry),
    };
    Listed { content, is_whole: !budget.is_full() && !class.defaults().is_past_limit() }
}
