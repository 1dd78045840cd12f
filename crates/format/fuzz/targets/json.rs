#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    sokoforge_format_fuzz::exercise(&format!("{{\"levels\": [{{\"board\": {text}}}]}}"));
});
