//! The module `load`: projects from folders, and from files in memory.

use unrealscript::load::Options;
use unrealscript::{Dialect, Project, Severity};

use crate::compiled_game::{self, write};
use crate::{codes_of, parser};

const LAMP: &str = "class Lamp extends Actor config(Lamps);\nvar config int Watts;\n\
                    function Dim() { Wats = 1; }\ndefaultproperties\n{\nWatts=60\n}\n";
const CONFIG: &str = "[Mod.Lamp]\nWatts=100\n";

fn parent_and_watts(project: &Project) -> (Option<&str>, String) {
    let lamp = project.model().class("Mod.Lamp").unwrap();
    (lamp.parent().map(|it| it.name()), lamp.defaults().get("Watts").unwrap().to_string())
}

fn first_constant(project: &Project, class: &str) -> String {
    project.model().class(class).unwrap().consts().next().unwrap().value().unwrap().to_string()
}

#[test]
fn a_mod_is_read_with_the_game_above_it_and_its_config() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    compiled_game::install(root, Dialect::Ue2);
    write(&root.join("Mod/Classes/Lamp.uc"), LAMP);
    write(&root.join("Lamps.ini"), CONFIG);
    let (project, errors) = Options::new().config(root.join("Lamps.ini")).load([root.join("Mod")]);
    assert_eq!(errors, []);
    assert_eq!(parent_and_watts(&project), (Some("Actor"), "100".to_owned()));
    assert_eq!((project.dialect(), codes_of(&project)), (Dialect::Ue2, vec!["unknown-variable"]));
}

#[test]
fn a_path_that_cannot_be_read_is_an_error_and_the_others_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["Mod", "Absent", "Cut.u", "Empty"].map(|name| folder.path().join(name));
    write(&paths[0].join("Classes/Lamp.uc"), LAMP);
    write(&paths[2], &compiled_game::engine(Dialect::Ue2).bytes()[..40]);
    write(&paths[3].join("Notes.txt"), "");
    let (project, errors) = Options::new().load(&paths);
    assert_eq!(parent_and_watts(&project), (None, "60".to_owned()));
    let mut failed = Vec::from_iter(errors.iter().map(|it| (it.path(), it.severity())));
    failed.sort();
    assert_eq!(failed, Vec::from_iter(paths[1..].iter().map(|it| (&**it, Severity::Error))));
}

#[test]
fn files_in_memory_are_told_apart_by_their_extensions() {
    let files =
        [("Mod\\Classes\\..\\Notes.txt", ""), ("Mod/Classes/Lamp.UC", LAMP), ("Lamps.ini", CONFIG)];
    let references =
        [("Core.u", compiled_game::core as fn(_) -> _), ("Engine.u", compiled_game::engine)]
            .map(|(name, package)| (name, package(Dialect::Ue2).bytes()));
    let files = files.map(|(path, text)| (path, text.as_bytes().to_vec()));
    let (project, errors) = Options::new().of_files(files, references);
    assert_eq!(errors, []);
    assert_eq!(parent_and_watts(&project), (Some("Actor"), "100".to_owned()));
    assert!(project.model().class("Actor").unwrap().is_reference());
}

#[test]
fn an_include_in_memory_is_the_one_nearest_to_its_script() {
    let script = |name: &str| format!("class {name};\n`include(Sizes.uci)\nconst Size = `SIZE;");
    let files = [
        ("A/Classes/One.uc", script("One")),
        ("A/sizes.uci", "`define SIZE 1".to_owned()),
        ("B/Classes/Two.uc", script("Two")),
        ("B/Sizes.uci", "`define SIZE 2".to_owned()),
    ];
    let (project, _) = Options::new().parser(parser(Dialect::Ue3)).of_files(files, []);
    assert_eq!(["One", "Two"].map(|name| first_constant(&project, name)), ["1", "2"]);
}

#[test]
fn each_package_in_memory_has_its_own_globals_last() {
    let script = |name: &str| format!("class {name};\nconst Size = `SIZE;");
    let files = [
        ("A/Classes/One.uc", script("One")),
        ("A/Globals.uci", "`define SIZE 1".to_owned()),
        ("B/Classes/Two.uc", script("Two")),
        ("B/Globals.uci", "`define SIZE 2".to_owned()),
    ];
    let (project, _) = Options::new().parser(parser(Dialect::Ue3)).of_files(files, []);
    assert_eq!(["One", "Two"].map(|name| first_constant(&project, name)), ["1", "2"]);
}

#[test]
fn a_script_that_is_only_included_needs_no_header() {
    let files = [
        ("Mod/Classes/Lamp.uc", "class Lamp;\n#include Parts\\Size.uc\n"),
        ("Mod/Parts/Size.uc", "const Size = 3;"),
        ("Mod/Parts/Stray.uc", "const Stray = 4;"),
    ];
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(path, text)| write(&folder.path().join(path), text));
    let options = Options::new().parser(parser(Dialect::Ue2));
    for (project, _) in [options.of_files(files, []), options.load([folder.path()])] {
        assert_eq!(first_constant(&project, "Lamp"), "3");
        let [only] = &Vec::from_iter(project.diagnostics())[..] else { panic!("one report") };
        assert_eq!(only.code().as_str(), "missing-class-header");
        assert!(only.source().path().ends_with("Stray.uc"));
    }
}

#[test]
fn a_folder_of_packages_counts_beside_a_folder_of_scripts() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["Mod", "Packages"].map(|name| folder.path().join(name));
    write(&paths[0].join("Classes/Lamp.uc"), LAMP);
    write(&paths[1].join("Engine.u"), compiled_game::engine(Dialect::Ue2).bytes());
    let (project, errors) = Options::new().load(&paths);
    assert_eq!(errors, []);
    assert_eq!(parent_and_watts(&project), (Some("Actor"), "60".to_owned()));
}

#[cfg(unix)]
#[test]
fn a_mod_that_is_linked_into_a_game_finds_it() {
    let folder = tempfile::tempdir().unwrap();
    let [game, store] = ["Game", "Store/Mod"].map(|name| folder.path().join(name));
    compiled_game::install(&game, Dialect::Ue2);
    write(&store.join("Classes/Lamp.uc"), LAMP);
    std::os::unix::fs::symlink(store, game.join("Mod")).unwrap();
    assert_eq!(parent_and_watts(&Options::new().load([game.join("Mod")]).0).0, Some("Actor"));
}

#[test]
fn in_a_complete_project_an_unknown_class_is_an_error() {
    let files = [("Lamp.uc", "class Lamp; var Shade Cover;")];
    let codes = |options: Options| codes_of(&options.of_files(files, []).0);
    assert_eq!(codes(Options::new()), ["missing-classes"]);
    assert_eq!(codes(Options::new().complete(true)), ["unknown-type"]);
}

#[test]
fn a_path_in_memory_may_have_backslashes_and_needs_its_extension() {
    let (project, errors) =
        Options::new().of_files([("C:\\Game\\Mod\\Classes\\Lamp.uc", "class Lamp;")], []);
    assert_eq!((errors, codes_of(&project)), (vec![], vec![]));
    assert_eq!(project.model().class("Lamp").unwrap().package(), Some("Mod"));
    let (_, errors) = Options::new().of_files([("Lamp", "class Lamp;")], []);
    assert_eq!(
        errors[0].to_string(),
        "cannot use Lamp: no file is named like a script, as `Lamp.uc` is"
    );
}
