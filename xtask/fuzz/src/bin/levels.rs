//! Runs [`fuzz::levels`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::levels(bytes));
