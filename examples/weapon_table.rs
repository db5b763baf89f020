//! Prints UT2004's weapons as a Markdown table: `cargo run --example weapon_table -- SCRIPTS`

use unrealscript::{Project, escape_controls, load, model::Class};

const COLUMNS: [&str; 3] = ["ItemName", "FireModeClass[0].FireRate", "FireModeClass[0].AmmoClass"];

fn main() {
    let (project, errors) = load::Options::new().load(std::env::args_os().skip(1));
    errors.iter().for_each(|error| eprintln!("{error}"));
    print!("{}", table(&project));
}

/// A row for each class that descends from `Weapon`.
pub fn table(project: &Project) -> String {
    let is_weapon = |class: &Class<'_>| class.ancestors().any(|it| it.name() == "Weapon");
    let row = |weapon: Class<'_>| {
        let cell = |path| weapon.defaults().get(path).map_or(String::new(), |it| it.to_string());
        let cells = COLUMNS.map(|path| escape_controls(&cell(path)).replace('|', "\\|"));
        format!("| {} | {} |\n", weapon.name(), cells.join(" | "))
    };
    let rows: String = project.model().classes().filter(is_weapon).map(row).collect();
    format!("| Class | {} |\n| --- | --- | --- | --- |\n{rows}", COLUMNS.join(" | "))
}
