//! Runs [`fuzz::sgf`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::sgf(bytes));
