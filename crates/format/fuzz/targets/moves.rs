#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(steps) = sokoforge_format::parse_moves(text) {
        assert!(steps.len() as u64 <= sokoforge_format::MAX_MOVES);
    }
});
