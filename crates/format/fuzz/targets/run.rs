#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for run in [false, true].into_iter().flat_map(|widen| sokoforge_format::Run::parse(text, widen))
    {
        run.level.start().run(&run.steps);
    }
    sokoforge_format_fuzz::exercise(text);
});
