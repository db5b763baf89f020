//! Exports a game's enums as tab-separated values, with ordinals and display names.
//!
//! `cargo run --example export_enums -- FOLDER`

use std::path::Path;
use std::{env, fs, io};

use unrealscript::{Checker, IncludeFolders, Parser, Source};

fn main() -> io::Result<()> {
    let folder = env::args().nth(1).unwrap_or_else(|| ".".to_owned());
    // Bodies hold no enums, and passing over them is several times as fast.
    let parser =
        Parser::new().declarations_only(true).includes(IncludeFolders::new().folder(&folder));
    let project = Checker::new(parser).check(scripts_in(Path::new(&folder))?);

    println!("class\tenum\tordinal\tvalue\tdisplay name");
    for class in project.model().classes() {
        for value in class.enums().flat_map(|declared| declared.values()) {
            let (owner, shown) =
                (value.enumeration().name(), value.display_name().replace('\t', " "));
            println!("{}\t{owner}\t{}\t{}\t{shown}", class.name(), value.ordinal(), value.name());
        }
    }
    Ok(())
}

fn scripts_in(folder: &Path) -> io::Result<Vec<Source>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<fs::DirEntry>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut scripts = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            scripts.extend(scripts_in(&path)?);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("uc")) {
            scripts.push(Source::read(path)?);
        }
    }
    Ok(scripts)
}
