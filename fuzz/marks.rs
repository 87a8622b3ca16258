#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outjudge::fuzzing::marks(bytes));
