//! Reads all that can be read of arbitrary bytes as a package. The fuzzer and the tests of damaged
//! packages share it.

use unrealscript::{Checker, Package, PackageError};

/// The number of classes, or the first refusal. Each part is tried, whether or not another fails.
pub fn every_part(bytes: &[u8]) -> Result<usize, PackageError> {
    let package = Package::from_bytes("System/Pack.u", bytes)?;
    assert!(package.assets().all(|asset| asset.path.len() > 1 && asset.path[0] == "Pack"));
    package.dependencies();
    let (verified, scripts, declarations) =
        (package.verify(), package.scripts(), package.declarations());
    for script in scripts.iter().chain(&declarations).flatten() {
        assert_eq!(
            script.compiled_package(),
            Some(package.path()),
            "a class's name leads out of its package"
        );
    }
    let project = Checker::default().check(scripts.iter().flatten().take(4));
    for class in project.model().classes().map(|class| class.defaults()) {
        let objects = class.subobjects().into_iter().chain([class]);
        objects.flat_map(|it| it.settings()).for_each(|setting| _ = setting.to_string());
    }
    verified.and(declarations).and(scripts).map(|scripts| scripts.len())
}
