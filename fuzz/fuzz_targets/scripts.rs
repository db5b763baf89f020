#![no_main]

#[path = "../../tests/support/exercise.rs"]
mod exercise;
#[path = "../../tests/support/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::scripts(bytes));
