#![no_main]

#[path = "../../tests/support/writing.rs"]
mod writing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| writing::exercise(bytes));
