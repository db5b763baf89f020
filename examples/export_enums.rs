//! Exports a game's enums as tab-separated values, with ordinals and display names.
//!
//! `cargo run --example export_enums -- FOLDER`

use unrealscript::{Parser, load};

fn main() {
    // Bodies hold no enums, and passing over them is several times as fast.
    let options = load::Options::new().parser(Parser::new().declarations_only(true));
    let (project, errors) = options.load(std::env::args_os().skip(1));
    errors.iter().for_each(|error| eprintln!("{error}"));

    println!("class\tenum\tordinal\tvalue\tdisplay name");
    for class in project.model().classes().filter(|class| !class.is_reference()) {
        for value in class.enums().flat_map(|declared| declared.values()) {
            let (owner, shown) =
                (value.enumeration().name(), value.display_name().replace('\t', " "));
            println!("{}\t{owner}\t{}\t{}\t{shown}", class.name(), value.ordinal(), value.name());
        }
    }
}
