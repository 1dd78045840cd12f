#![no_main]

use sokoforge_format::Legend;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (legend, text) = text.split_once('\n').unwrap_or(("wall=1,floor=0", text));
    if let Ok(legend) = legend.parse::<Legend>()
        && let Ok(pack) = legend.read(text)
    {
        _ = legend.write(&pack, None);
    }
});
