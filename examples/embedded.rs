//! Checks the snippets in a wiki page, with reports in the page's own lines and columns.
//!
//! `cargo run --example embedded`

use miette::{Report, miette};
use unrealscript::ast::Declaration;
use unrealscript::{Checker, Source};

const PAGE: &str = "\
== Gears ==
Declare them: <uscript>enum EGear { G_Low, G_Top }; var int Ratios[EGear];</uscript>

But not like this: <uscript>enum EGear { G_Low, G_Low };</uscript>
";

fn main() -> miette::Result<()> {
    let (page, checker) = (Source::new("Gears.wiki", PAGE), Checker::default());
    for (at, tag) in page.text().match_indices("<uscript>") {
        let start = at + tag.len();
        let length = page.text()[start..].find("</uscript>");
        let snippet = length.and_then(|length| page.range(start..start + length));
        let checked =
            checker.fragment::<Vec<Declaration>>(snippet.ok_or(miette!("a tag is not closed"))?);

        for array in checked.class().vars() {
            if let Some(size) = array.size() {
                println!(
                    "line {}: {} has {size} elements",
                    page.position(start as u32).line,
                    array.name()
                );
            }
        }
        for diagnostic in checked.diagnostics() {
            println!("{:?}", Report::new(diagnostic.clone()));
        }
    }
    Ok(())
}
