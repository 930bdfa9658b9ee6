#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| packlens_fixtures::invariants::codecs(data));
