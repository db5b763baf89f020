#![no_main]

#[path = "../../tests/support/check_package.rs"]
mod check_package;

use std::sync::LazyLock;

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_package::is_refused(FOLDER.path(), bytes);
});
