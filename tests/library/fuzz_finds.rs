//! Inputs on which a fuzzer once broke an invariant.
