#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    stadium_fuzz::READERS.chan(bytes);
});
