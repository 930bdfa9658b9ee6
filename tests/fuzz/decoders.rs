#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| packlens_drill::decoders(data));
