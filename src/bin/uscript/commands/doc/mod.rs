//! `uscript doc`: writes a static site in which to browse classes.
//!
//! Each part imports only the earlier ones: `addresses` names the files and anchors, `site` knows what is
//! covered, `html` has the parts of pages, `pages` the pages, and `folder` writes them. `assets` holds
//! the style and the script. This folder imports what `commands` may.

mod addresses;
mod folder;
mod html;
mod pages;
mod site;

use rayon::prelude::*;

use super::listing::Listing;
use crate::args::{Doc, Input, Rules, Shared};
use crate::failure::Failure;
use crate::input::progress::Progress;
use crate::input::workspace::Workspace;
use crate::output::{Outcome, Output, counted};
use crate::save;
use folder::Folder;
use pages::Part;
use site::Site;

/// How many parts of a site are written before Ctrl-C is obeyed.
const BATCH: usize = 128;

pub fn run(arguments: &Doc, shared: &Shared, output: &Output) -> Result<Outcome, Failure> {
    let rules = Rules { ini: arguments.ini.clone(), reads_localization: true, ..Rules::default() };
    let input = Input::of_scripts(arguments.paths.clone());
    let mut workspace = Workspace::find_with_packages(&input, shared, &rules);
    let (mut groups, mut listing) = (workspace.all_groups()?, Listing::new(output));
    for group in &mut groups {
        let texts = group.texts();
        listing.check((group, &mut workspace.failures), &texts);
    }
    let site =
        Site::new(groups.iter().map(|group| &group.project).collect(), arguments.title.clone());
    // After a mistyped path, an earlier site would lose the pages of that path.
    if site.packages.is_empty() || !workspace.failures.iter().all(Failure::is_warning) {
        let outcome = listing.finish("wrote nothing after reading", workspace);
        return Ok(outcome.max(Outcome::Unusable));
    }
    let files = write(&site, arguments)?;
    let outcome = listing.finish("documented", workspace);
    let start =
        unrealscript::escape_controls(&arguments.out.join(addresses::HOME).to_string_lossy());
    output.status(&format!("the site has {}, and starts at {start}", counted(files, "file")));
    Ok(outcome)
}

/// Gives the number of files.
fn write(site: &Site<'_>, arguments: &Doc) -> Result<usize, Failure> {
    let parts = Part::all(site);
    let names = Vec::from_iter(parts.iter().flat_map(|part| part.names(site)));
    let folder = Folder::claim(&arguments.out, &names)?;
    let progress = Progress::new("writing");
    let write_part = |part: &Part| {
        let mut files = part.names(site).into_iter().zip(part.contents(site));
        files.try_for_each(|(name, text)| {
            folder.write(name, text).map(|()| progress.step(names.len()))
        })
    };
    for batch in parts.chunks(BATCH) {
        save::deferred(|| batch.par_iter().with_max_len(1).try_for_each(write_part))?;
    }
    folder.remove_stale()?;
    Ok(names.len())
}
