//! Checks a mod against packages whose scripts are read on demand, as `uscript check` does. The fuzzer
//! and the tests share it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unrealscript::load::LoadError;
use unrealscript::load::internal::{Game, Loader, Reading};
use unrealscript::{Checker, Project};

/// Each unknown name makes the model search the package's tables for another kind of member.
const MOD: &str = "class Mod extends Lamp;
var Sockt Plug;
var int Slots[Bulb];
function F() { Slots[M_Onn] = Wats; Dimm(); GotoState('Idle', 'Begn'); }
";

/// The project of one script, once its report needs nothing more.
pub fn check(game: Game, script: PathBuf) -> (Project, Vec<LoadError>) {
    let mut loader = Loader::new(Arc::new(game), Checker::default()).reading(Reading::ReadOnDemand);
    let mut project = loader.project(&[script], &[], None, drop);
    loop {
        let report = project.report(project.sources().next().unwrap());
        if !loader.add_needed(&mut project, report.needed_references().to_vec()) {
            return (project, loader.take_errors());
        }
    }
}

/// Whether some bytes are refused as a package. `folder` is for the files.
pub fn is_refused(folder: &Path, bytes: &[u8]) -> bool {
    let (script, references) = (folder.join("Mod.uc"), folder.join("Packages"));
    let file = references.join("Pack.u");
    fs::create_dir_all(&references).unwrap();
    fs::write(&file, bytes).and(fs::write(&script, MOD)).unwrap();
    let (project, errors) = check(Game::open(None, &[references]).0, script);
    for class in project.model().classes().filter(|class| class.is_reference()).take(4) {
        assert!(errors.is_empty(), "a refused package has left a class");
        assert_eq!(class.source().compiled_package(), Some(&*file));
        assert!(class.symbols().all(|it| it.span().end as usize <= class.source().text().len()));
        _ = (class.outer(), class.is_interface(), class.inherited_members().count());
    }
    !errors.is_empty()
}
