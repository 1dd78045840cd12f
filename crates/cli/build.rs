//! Lets the tests that need reference data show as ignored where there is none.

fn main() {
    println!("cargo::rerun-if-env-changed=SOKOFORGE_SHARED");
    println!("cargo::rustc-check-cfg=cfg(reference_data)");
    if std::env::var_os("SOKOFORGE_SHARED").is_some() {
        println!("cargo::rustc-cfg=reference_data");
    }
}
