//! Prints UT2004's weapons as a Markdown table: `cargo run --example weapon_table -- SCRIPTS`

use unrealscript::{Checker, Project, Source, escape_controls, model::Class};

const COLUMNS: [&str; 3] = ["ItemName", "FireModeClass[0].FireRate", "FireModeClass[0].AmmoClass"];

fn main() {
    let files = walkdir::WalkDir::new(std::env::args().nth(1).expect("give a folder of scripts"));
    let paths = files.sort_by_file_name().into_iter().flatten().map(|file| file.into_path());
    let scripts = paths.filter(|path| path.extension() == Some("uc".as_ref()));
    print!("{}", table(&Checker::default().check(scripts.flat_map(Source::read))));
}

/// A row for each class that descends from `Weapon`.
pub fn table(project: &Project) -> String {
    let is_weapon = |class: &Class<'_>| {
        std::iter::successors(class.parent(), |it| it.parent()).any(|it| it.name() == "Weapon")
    };
    let row = |weapon: Class<'_>| {
        let cell = |path| weapon.defaults().get(path).map_or(String::new(), |it| it.to_string());
        let cells = COLUMNS.map(|path| escape_controls(&cell(path)).replace('|', "\\|"));
        format!("| {} | {} |\n", weapon.name(), cells.join(" | "))
    };
    let rows: String = project.model().classes().filter(is_weapon).map(row).collect();
    format!("| Class | {} |\n| --- | --- | --- | --- |\n{rows}", COLUMNS.join(" | "))
}
